//! How effects come, stack and go. Whoever asks for a change has paid for it.

mod dormant;
mod end;
mod first;
mod give;
mod room;
mod timers;

use crate::Sim;
use crate::fuel::{NOT_FINITE, report_problem};
use hitwire_model::Handle;
use hitwire_model::time::Time;
use hitwire_state::{Instance, Summary};

pub(crate) use dormant::{give_dormant, remove_dormant};
pub(crate) use end::{end_at_death, expire, remove_stacks, reset, take_off};
pub(crate) use first::{attach_price, give_first, paid_attachments, start};
pub(crate) use give::{apply, can_gain, give_late};
pub(crate) use timers::{follow_haste, pass_turn, schedule_interval};

pub(crate) fn instances(sim: &Sim, entity: Handle) -> &[Instance] {
    &sim.entities()[entity].effects.instances
}

pub(crate) fn edit(sim: &mut Sim, entity: Handle) -> &mut Vec<Instance> {
    &mut sim.state.entities.edit(entity).effects.instances
}

/// Tells viewers of an effect that they hold, if it now differs from that.
fn tell(sim: &mut Sim, entity: Handle, before: Summary) {
    match sim.entities()[entity].effects.summary(before.key) {
        Some(after) if after == before => {}
        Some(after) => sim.send(after.applied(sim.time_ms(), entity)),
        None => sim.send(before.removed(sim.time_ms(), entity)),
    }
}

/// Tells viewers how an entity's effects differ from those that they hold.
pub(crate) fn tell_all(sim: &mut Sim, entity: Handle, before: Vec<Summary>) {
    let (after, time_ms) = (sim.entities()[entity].effects.summaries(&|_| true), sim.time_ms());
    let (mut is_held, mut next) = (vec![false; after.len()], 0);
    for old in before {
        // They are mostly in the same order.
        match (next..after.len()).chain(0..next).find(|&at| after[at].key == old.key) {
            Some(at) => (is_held[at], next) = (after[at] == old, at + 1),
            None => sim.send(old.removed(time_ms, entity)),
        }
    }
    for (summary, _) in after.into_iter().zip(is_held).filter(|(_, is_held)| !is_held) {
        sim.send(summary.applied(time_ms, entity));
    }
}

/// Makes a change, and tells viewers how it has changed the effects of the chosen instances.
pub(crate) fn telling(
    sim: &mut Sim,
    entity: Handle,
    is_chosen: &dyn Fn(&Instance) -> bool,
    change: &mut dyn FnMut(&mut Sim),
) {
    let before = sim.entities()[entity].effects.summaries(is_chosen);
    change(sim);
    before.into_iter().for_each(|before| tell(sim, entity, before));
}

/// Changes one instance, and tells viewers.
pub(crate) fn change(sim: &mut Sim, entity: Handle, index: usize, change: &dyn Fn(&mut Instance)) {
    let before = sim.entities()[entity].effects.summary(instances(sim, entity)[index].effect.key);
    change(&mut edit(sim, entity)[index]);
    before.into_iter().for_each(|before| tell(sim, entity, before));
}

/// Works out an instance's stats again, and starts those of its timers that are not running.
pub(crate) fn follow_stacks(sim: &mut Sim, entity: Handle, index: usize) {
    let effect = instances(sim, entity)[index].effect.clone();
    for failed in edit(sim, entity)[index].rescale(&effect) {
        report_problem(sim, &effect, failed.path(), NOT_FINITE);
    }
    let instance = &instances(sim, entity)[index];
    if instance.next_interval.is_none() && !instance.is_remnant {
        schedule_interval(sim, entity, index, &effect);
    }
    let instance = &instances(sim, entity)[index];
    if effect.is_automatic() && instance.attempt().is_none() && !instance.is_remnant {
        sim.state.entities.set_next_attempt(entity, index, sim.state.clock.now + Time::FRAME);
    }
}
