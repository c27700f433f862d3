//! How effects come, stack and go.

use crate::fuel::{NOT_FINITE, burn, burn_output, report_problem, scaling_cost};
use crate::queue::Application;
use crate::{Sim, rules, vitality};
use hitwire_mechanics::Chain;
use hitwire_model::time::Time;
use hitwire_model::{Event, Handle, Name, Text, Trigger, YEAR_MS};
use hitwire_rules::format::StackTimer;
use hitwire_rules::program::{Effect, EffectId, Formula};
use hitwire_state::{Footprint, Instance, MAX_EFFECTS, Source, Summary};
use std::ops::Range;
use std::sync::Arc;

fn timer_span(seconds: f64) -> Time {
    Time::from_ms((seconds * 1000.0).clamp(0.0, YEAR_MS)).max(Time::FRAME)
}

/// The value of a formula that reads only the stacks, or `None` after reporting it.
fn at_stacks(sim: &mut Sim, effect: &Effect, formula: &Formula, stacks: f64) -> Option<f64> {
    burn(sim, effect, formula.expr().operations().into());
    let value = hitwire_state::at_stacks(formula, stacks);
    if value.is_none() {
        report_problem(sim, effect, formula.path(), NOT_FINITE);
    }
    value
}

pub(crate) fn instances(sim: &Sim, entity: Handle) -> &[Instance] {
    &sim.entities()[entity].effects.instances
}

pub(crate) fn edit(sim: &mut Sim, entity: Handle) -> &mut Vec<Instance> {
    &mut sim.state.entities.edit(entity).effects.instances
}

/// Adds stacks, and returns whether that began a new instance, whose `start` is yet to fire.
/// The caller derives the stats again, once for all that it gives, as each time clamps health.
fn give(sim: &mut Sim, entity: Handle, effect: &Arc<Effect>, application: Application) -> Option<bool> {
    let (effects, now) = (&sim.entities()[entity].effects, sim.now());
    let is_blocked = effects.running().any(|held| held.effect.blocks.meets(&effect.tag_set));
    if !sim.entities().body(entity).is_alive() || is_blocked || application.stacks < 1.0 {
        return None;
    }
    let held = effects.position_of(effect.id);
    let old_stacks = held.map_or(0.0, |index| effects.instances[index].stacks);
    let stacks = (old_stacks + application.stacks.floor()).min(effect.stack.max as f64);
    let lifetime = match (application.seconds, &effect.seconds) {
        (None, Some(own)) => Some(at_stacks(sim, effect, own, stacks)?),
        (seconds, _) => seconds,
    };
    let lifetime = lifetime.map(timer_span);
    let index = held.or_else(|| add_instance(sim, entity, effect))?;
    let source = application.source.map(|hint| Source {
        id: sim.entities()[hint].id.clone(),
        life: sim.entities()[hint].life,
        hint,
    });
    let instance = &mut edit(sim, entity)[index];
    let before = instance.summary();
    instance.source = source;
    instance.ends = match effect.stack.timer {
        StackTimer::Keep if held.is_some() => instance.ends,
        StackTimer::Extend if held.is_some() => {
            instance.ends.zip(lifetime).map(|(ends, more)| (ends + more).min(now + Time::YEAR))
        }
        _ => lifetime.map(|lifetime| now + lifetime),
    };
    set_stacks(sim, entity, index, stacks, before);
    Some(held.is_none())
}

fn add_instance(sim: &mut Sim, entity: Handle, effect: &Arc<Effect>) -> Option<usize> {
    let (index, mut footprint) = (instances(sim, entity).len(), sim.state.totals.footprint);
    footprint += Footprint::of(effect);
    if index >= MAX_EFFECTS || !footprint.fits() {
        let full = if index >= MAX_EFFECTS {
            "the entity has its 256 effects"
        } else {
            "the world has all the effects that it can hold"
        };
        report_problem(
            sim,
            effect,
            &Text::default(),
            &format!("{full}, so this one was not given; let some end"),
        );
        return None;
    }
    sim.state.totals.footprint = footprint;
    let instance = Instance::new(effect.clone(), sim.next_serial(), sim.now());
    let instances = edit(sim, entity);
    instances.reserve_exact(1);
    instances.push(instance);
    Some(index)
}

/// Sets an instance's stacks, and tells of it if it now differs from `before`.
fn set_stacks(sim: &mut Sim, entity: Handle, index: usize, stacks: f64, before: Summary) {
    let time_ms = sim.time_ms();
    let instance = &mut edit(sim, entity)[index];
    let is_changed = std::mem::replace(&mut instance.stacks, stacks) != stacks;
    if instance.summary() != before {
        let event = instance.applied(time_ms, entity);
        sim.send(event);
    }
    if is_changed {
        follow_stacks(sim, entity, index);
    }
}

/// Works out an instance's stats again, and starts its interval if none is running.
pub(crate) fn follow_stacks(sim: &mut Sim, entity: Handle, index: usize) {
    let effect = instances(sim, entity)[index].effect.clone();
    burn(sim, &effect, scaling_cost(&effect));
    for failed in edit(sim, entity)[index].rescale(&effect) {
        report_problem(sim, &effect, failed.path(), NOT_FINITE);
    }
    let instance = &instances(sim, entity)[index];
    if instance.next_interval.is_none() && !instance.is_remnant {
        schedule_interval(sim, entity, index, &effect);
    }
}

pub(crate) fn schedule_interval(sim: &mut Sim, entity: Handle, index: usize, effect: &Effect) {
    let stacks = instances(sim, entity)[index].stacks;
    let seconds = effect.every.as_ref().and_then(|every| at_stacks(sim, effect, every, stacks));
    let due = seconds.map(|seconds| sim.now() + timer_span(seconds));
    sim.state.entities.set_next_interval(entity, index, due);
}

pub(crate) fn apply(
    sim: &mut Sim,
    entity: Handle,
    effect: &Arc<Effect>,
    application: Application,
    chain: Chain,
) {
    let Some(is_new) = give(sim, entity, effect, application) else { return };
    let serial = sim.state.totals.serials;
    vitality::settle_stats(sim, entity);
    if is_new {
        rules::fire_for(sim, Trigger::Start, entity, chain, &|instance| instance.serial == serial);
    }
}

pub(crate) fn remove_stacks(sim: &mut Sim, entity: Handle, effect: EffectId, stacks: f64) {
    let Some(index) = sim.entities()[entity].effects.position_of(effect).filter(|_| stacks >= 1.0) else {
        return;
    };
    let before = instances(sim, entity)[index].summary();
    if before.0 > stacks.floor() {
        set_stacks(sim, entity, index, before.0 - stacks.floor(), before);
    } else {
        end(sim, entity, &|instance| instance.effect.id == effect);
    }
    vitality::settle_stats(sim, entity);
}

/// Takes the chosen instances off an entity, whose stats the caller then derives again.
pub(crate) fn end(sim: &mut Sim, entity: Handle, is_ending: &dyn Fn(&Instance) -> bool) {
    let mut instances = std::mem::take(edit(sim, entity));
    instances.retain(|instance| {
        let ends = is_ending(instance);
        if ends {
            sim.state.totals.footprint -= Footprint::of(&instance.effect);
            send_removed(sim, entity, instance);
        }
        !ends
    });
    instances.shrink_to_fit();
    *edit(sim, entity) = instances;
}

pub(crate) fn send_removed(sim: &mut Sim, entity: Handle, instance: &Instance) {
    if !instance.is_remnant {
        sim.send(Event::EffectRemoved {
            time_ms: sim.time_ms(),
            entity,
            effect: instance.effect.name.clone(),
        });
    }
}

pub(crate) fn end_at_death(sim: &mut Sim, entity: Handle) {
    for index in 0..instances(sim, entity).len() {
        let instance = &mut edit(sim, entity)[index];
        let effect = instance.effect.name.clone();
        (instance.is_remnant, instance.ends, instance.next_interval) = (true, None, None);
        sim.send(Event::EffectRemoved { time_ms: sim.time_ms(), entity, effect });
    }
    end(sim, entity, &|instance| !instance.effect.keep_on_death);
}

/// Readies an entity for a new life.
pub(crate) fn reset(sim: &mut Sim, entity: Handle) {
    end(sim, entity, &|_| true);
    sim.state.totals.footprint.marks -= std::mem::take(sim.state.entities.streams_mut(entity)).len();
}

/// Gives the `listed` effects and the `candidates` that attach, and returns their instances' serials.
pub(crate) fn give_first(
    sim: &mut Sim,
    entity: Handle,
    listed: &[Name],
    candidates: &[Arc<Effect>],
) -> Range<u64> {
    let (rules, first_serial) = (sim.rules.clone(), sim.state.totals.serials + 1);
    let attaching: Vec<_> = candidates.iter().filter(|effect| rules::attaches(sim, entity, effect)).collect();
    for effect in listed.iter().filter_map(|name| rules.library.get(name)) {
        give(sim, entity, effect, Application::ONE);
    }
    for effect in attaching {
        let held = &sim.entities()[entity].effects;
        if held.position_of(effect.id).is_none()
            && burn(sim, effect, held.crowding()).is_some()
            && burn_output(sim, effect, effect.text_bytes).is_some()
        {
            give(sim, entity, effect, Application::ONE);
        }
    }
    first_serial..sim.state.totals.serials + 1
}

/// Fires `start` for an entity's instances with these serials.
pub(crate) fn start(sim: &mut Sim, entity: Handle, serials: Range<u64>) {
    rules::fire_for(sim, Trigger::Start, entity, Chain::default(), &|instance| {
        serials.contains(&instance.serial)
    });
}
