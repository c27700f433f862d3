//! How effects come, stack and go. Whoever asks for a change has paid for it.

use crate::fuel::{NOT_FINITE, charge, report_problem};
use crate::queue::Application;
use crate::{Sim, rules, vitality};
use hitwire_expr::rounding::floor;
use hitwire_mechanics::Chain;
use hitwire_model::time::Time;
use hitwire_model::{Event, Handle, Name, Text, Trigger, YEAR_MS};
use hitwire_rules::format::StackTimer;
use hitwire_rules::program::{Effect, EffectId, Formula};
use hitwire_state::{Account, Instance, MAX_EFFECTS, MAX_EFFECTS_OF_PACK, Source, Summary};
use std::ops::Range;
use std::sync::Arc;

/// The game's own applying of an effect is free up to this much, so that an ordinary one is never dropped.
const FREE_FORMULAS: u32 = 200;

fn timer_span(seconds: f64) -> Time {
    Time::from_ms((seconds * 1000.0).clamp(0.0, YEAR_MS)).max(Time::FRAME)
}

/// The value of a formula that reads only the stacks, or `None` after reporting it.
fn at_stacks(sim: &mut Sim, effect: &Effect, formula: &Formula, stacks: f64) -> Option<f64> {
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
    if !sim.entities().body(entity).is_alive() || is_blocked || floor(application.stacks) < 1.0 {
        return None;
    }
    let held = effects.position_of(effect.id);
    let old_stacks = held.map_or(0.0, |index| effects.instances[index].stacks);
    let stacks = (old_stacks + floor(application.stacks)).min(effect.stack.max as f64);
    let lifetime = match (application.seconds, &effect.seconds) {
        (None, Some(own)) => Some(at_stacks(sim, effect, own, stacks)?),
        (seconds, _) => seconds,
    };
    let lifetime = lifetime.map(timer_span);
    let payer = application.giver.unwrap_or(effect.pack as u16);
    let index = held.or_else(|| add_instance(sim, entity, effect, payer))?;
    if usize::from(payer) == effect.pack {
        reclaim(sim, entity, index);
    }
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

/// Makes an instance that another pack gave its own pack's, so that the other no longer decides its fuel.
fn reclaim(sim: &mut Sim, entity: Handle, index: usize) {
    let Instance { effect, payer, .. } = &instances(sim, entity)[index];
    let (payer, owner, size) = (usize::from(*payer), effect.pack, effect.costs.room);
    if payer != owner && sim.has_room(owner, size) {
        sim.state.totals.room.free(payer, size);
        sim.state.totals.room.take(owner, size);
        edit(sim, entity)[index].payer = owner as u16;
    }
}

fn add_instance(sim: &mut Sim, entity: Handle, effect: &Arc<Effect>, payer: u16) -> Option<usize> {
    let held = instances(sim, entity);
    let index = held.len();
    let full = if index >= MAX_EFFECTS {
        Some("the entity has its 1,024 effects")
    } else if index >= MAX_EFFECTS_OF_PACK
        && held.iter().filter(|held| held.payer == payer).count() >= MAX_EFFECTS_OF_PACK
    {
        Some("the entity has its 256 effects from the pack that gives this")
    } else {
        (!sim.has_room(payer.into(), effect.costs.room))
            .then_some("the pack that gives this has no room for more effects")
    };
    if let Some(full) = full {
        report_problem(
            sim,
            effect,
            &Text::default(),
            &format!("{full}, so this one was not given; let some end"),
        );
        return None;
    }
    sim.state.totals.room.take(payer.into(), effect.costs.room);
    let mut instance = Instance::new(effect.clone(), sim.next_serial(), sim.now());
    instance.payer = payer;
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

    for failed in edit(sim, entity)[index].rescale(&effect) {
        report_problem(sim, &effect, failed.path(), NOT_FINITE);
    }
    let instance = &instances(sim, entity)[index];
    if instance.next_interval.is_none() && !instance.is_remnant {
        schedule_interval(sim, entity, index, &effect);
    }
}

/// The time between an instance's intervals.
pub(crate) fn period(sim: &mut Sim, entity: Handle, index: usize, effect: &Effect) -> Option<Time> {
    at_stacks(sim, effect, effect.every.as_ref()?, instances(sim, entity)[index].stacks).map(timer_span)
}

pub(crate) fn schedule_interval(sim: &mut Sim, entity: Handle, index: usize, effect: &Effect) {
    let due = period(sim, entity, index, effect).map(|period| sim.now() + period);
    sim.state.entities.set_next_interval(entity, index, due);
}

/// Makes a pack pay for an effect that the game applies, if its formulas are unusually long.
pub(crate) fn pay_for_game(sim: &mut Sim, effect: &Effect) -> Option<()> {
    match effect.costs.formulas {
        ..=FREE_FORMULAS => Some(()),
        cost => charge(sim, Account::own(effect.pack), effect, cost),
    }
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
    let stacks = floor(stacks);
    let Some(index) = sim.entities()[entity].effects.position_of(effect).filter(|_| stacks >= 1.0) else {
        return;
    };
    let before = instances(sim, entity)[index].summary();
    if before.0 > stacks {
        set_stacks(sim, entity, index, before.0 - stacks, before);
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
            sim.state.totals.room.free(instance.payer.into(), instance.effect.costs.room);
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
    sim.state.totals.room.free_all(&sim.state.entities[entity].effects, &sim.rules.library);
    sim.state.entities.streams_mut(entity).clear();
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
        pay_for_game(sim, effect).and_then(|()| give(sim, entity, effect, Application::ONE));
    }
    for effect in attaching {
        let held = &sim.entities()[entity].effects;
        let account = Account::own(effect.pack);
        if !sim.state.fuel.is_dry(account)
            && held.position_of(effect.id).is_none()
            && charge(sim, account, effect, effect.costs.change + held.crowding(account.pack)).is_some()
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
