//! How effects come, stack and go. Whoever asks for a change has paid for it.

mod dormant;
mod end;
mod first;
mod give;
mod room;
mod timers;

use crate::Sim;
use crate::fuel::{NOT_FINITE, report_problem};
use hitwire_model::time::Time;
use hitwire_model::{Event, Handle, Name};
use hitwire_state::{Instance, Summary};

pub(crate) use dormant::{give_dormant, remove_dormant};
pub(crate) use end::{end_at_death, expire, remove_stacks, reset, take_off};
pub(crate) use first::{give_first, start};
pub(crate) use give::{apply, can_gain, give_late};
pub(crate) use timers::{follow_haste, pass_turn, schedule_interval};

pub(crate) fn instances(sim: &Sim, entity: Handle) -> &[Instance] {
    &sim.entities()[entity].effects.instances
}

pub(crate) fn edit(sim: &mut Sim, entity: Handle) -> &mut Vec<Instance> {
    &mut sim.state.entities.edit(entity).effects.instances
}

pub(crate) fn summary(sim: &Sim, entity: Handle, effect: &Name) -> Option<Summary> {
    sim.entities()[entity].effects.summary(effect)
}

/// Tells viewers of an effect, if it now differs from `before`.
pub(crate) fn tell(sim: &mut Sim, entity: Handle, effect: &Name, before: Option<Summary>) {
    let time_ms = sim.time_ms();
    match summary(sim, entity, effect) {
        after if after == before => {}
        Some(after) => sim.send(after.applied(time_ms, entity, effect)),
        None => sim.send(Event::EffectRemoved { time_ms, entity, effect: effect.clone() }),
    }
}

/// Tells viewers how an entity's effects differ from those that they hold.
pub(crate) fn tell_all(sim: &mut Sim, entity: Handle, before: Vec<(Name, Summary)>) {
    let (after, time_ms) = (sim.entities()[entity].effects.summaries(), sim.time_ms());
    // They are mostly in the same places.
    let find = |among: &[(Name, Summary)], hint: usize, name: &Name| {
        (hint.min(among.len())..among.len()).chain(0..hint.min(among.len())).find(|&at| among[at].0 == *name)
    };
    for (index, (effect, _)) in before.iter().enumerate() {
        if find(&after, index, effect).is_none() {
            sim.send(Event::EffectRemoved { time_ms, entity, effect: effect.clone() });
        }
    }
    for (index, (effect, summary)) in after.into_iter().enumerate() {
        if find(&before, index, &effect).is_none_or(|at| before[at].1 != summary) {
            sim.send(summary.applied(time_ms, entity, &effect));
        }
    }
}

/// Makes a change, and tells viewers how it has changed the effects of the chosen instances.
pub(crate) fn telling(
    sim: &mut Sim,
    entity: Handle,
    is_chosen: &dyn Fn(&Instance) -> bool,
    change: &mut dyn FnMut(&mut Sim),
) {
    let names = sim.entities()[entity].effects.names(is_chosen);
    let before: Vec<_> = names.iter().map(|name| summary(sim, entity, name)).collect();
    change(sim);
    names.iter().zip(before).for_each(|(name, before)| tell(sim, entity, name, before));
}

/// Changes one instance, and tells viewers.
pub(crate) fn change(sim: &mut Sim, entity: Handle, index: usize, change: &dyn Fn(&mut Instance)) {
    let name = instances(sim, entity)[index].effect.name.clone();
    let before = summary(sim, entity, &name);
    change(&mut edit(sim, entity)[index]);
    tell(sim, entity, &name, before);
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
