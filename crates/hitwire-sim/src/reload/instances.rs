//! Moves an entity's instances to the effects that run now, to sleep, and out of it.

use crate::fuel::{has_room, report_problem};
use crate::queue::Application;
use crate::{Sim, effects};
use hitwire_model::time::Time;
use hitwire_model::{Handle, Name, Text, sort_by};
use hitwire_rules::Rules;
use hitwire_rules::format::StackPer;
use hitwire_rules::program::Effect;
use hitwire_state::{Dormant, Instance, MAX_EFFECTS, NOBODY, Sleep, Stored};
use std::mem::discriminant;
use std::sync::Arc;

fn running(sim: &Sim, effect: &Name) -> Option<Arc<Effect>> {
    sim.rules.library.get(effect).filter(|effect| sim.runs(effect)).cloned()
}

fn is_suspended(sim: &Sim, pack: u16) -> bool {
    pack != NOBODY && sim.state.fuel.suspension(pack.into()).is_some()
}

/// What a suspended mod gave sleeps too, or the effect's own pack would have to pay for it.
fn must_sleep(sim: &Sim, held: &Instance) -> bool {
    !sim.runs(&held.effect) || is_suspended(sim, held.payer)
}

/// Whether a suspension concerns an entity.
pub(super) fn would_sleep(sim: &Sim, entity: Handle) -> bool {
    effects::instances(sim, entity).iter().any(|held| must_sleep(sim, held))
}

pub(super) fn put_suspended_to_sleep(sim: &mut Sim, entity: Handle) {
    let leaving =
        effects::instances(sim, entity).iter().enumerate().filter(|(_, held)| must_sleep(sim, held));
    let mut asleep: Vec<Dormant> = leaving
        .map(|(place, held)| put_to_sleep(held, place, Sleep::Absent, &sim.rules, sim.now()))
        .collect();
    let mut serials: Vec<u64> = asleep.iter().map(|held| held.stored.serial).collect();
    sort_by(&mut serials, u64::cmp);
    let is_leaving = &|held: &Instance| serials.binary_search(&held.serial).is_ok();
    effects::telling(sim, entity, is_leaving, &mut |sim| {
        let edited = sim.state.entities.edit(entity);
        for held in edited.effects.instances.extract_if(.., |held| is_leaving(held)) {
            sim.state.totals.room.free(held.payer.into(), held.effect.costs.room);
        }
        edited.extras_mut().dormant.append(&mut asleep);
    });
}

pub(super) fn put_to_sleep(held: &Instance, place: usize, sleep: Sleep, old: &Rules, now: Time) -> Dormant {
    let mut stored = held.stored(&old.library, now);
    stored.clocks.paused.get_or_insert(now);
    Dormant { stored, sleep, place, persists: Some(held.effect.persists), has_died: false }
}

/// Returns whether any instance went dormant or woke.
pub(super) fn carry_over(sim: &mut Sim, entity: Handle, old: &Arc<Rules>) -> bool {
    let before = sim.entities()[entity].effects.summaries(&|_| true);
    let mut asleep =
        if Arc::ptr_eq(old, &sim.rules) { Vec::new() } else { move_to_new_rules(sim, entity, old) };
    let has_dormancy = wake(sim, entity, &|held| held.sleep == Sleep::Absent) | !asleep.is_empty();
    if !asleep.is_empty() {
        sim.state.entities.edit(entity).extras_mut().dormant.append(&mut asleep);
    }
    drop_surplus(sim, entity);
    effects::tell_all(sim, entity, before);
    has_dormancy
}

/// Returns the instances that cannot run under them.
fn move_to_new_rules(sim: &mut Sim, entity: Handle, old: &Rules) -> Vec<Dormant> {
    let (rules, now) = (sim.rules.clone(), sim.now());
    let held = std::mem::take(effects::edit(sim, entity));
    sim.state.totals.room.take_all(&sim.state.entities[entity].effects, &rules.library);
    effects::edit(sim, entity).reserve_exact(held.len());
    let mut asleep = Vec::new();
    for (place, held) in held.into_iter().enumerate() {
        let giver = old.library.packs.get(usize::from(held.payer));
        let is_stopped = giver
            .and_then(|giver| rules.library.pack_named(&giver.id))
            .is_some_and(|giver| is_suspended(sim, giver as u16));
        let Some(effect) = running(sim, &held.effect.name).filter(|_| !is_stopped) else {
            asleep.push(put_to_sleep(&held, place, Sleep::Absent, old, now));
            continue;
        };

        let mut new = held.stored(&old.library, now).instance(&effect, &rules.library);
        // A handle that has stopped is never used again, so other shows get other handles.
        let [old_kinds, new_kinds] =
            [&held.effect, &effect].map(|effect| effect.shows.iter().map(|show| discriminant(&show.0)));
        if !old_kinds.eq(new_kinds) {
            new.serial = sim.next_serial();
        }
        if effect.costs.room > held.effect.costs.room && !fits(sim, &new) {
            asleep.push(put_to_sleep(&held, place, Sleep::Absent, old, now));
        } else if !held.is_remnant || rest(&mut new) {
            add(sim, entity, new, usize::MAX);
        }
    }
    asleep
}

/// Whether there is room for an instance. Where there is none, it stays dormant.
fn fits(sim: &mut Sim, instance: &Instance) -> bool {
    let fits = has_room(sim, instance.payer, instance.effect.costs.room);
    if !fits && !is_suspended(sim, instance.payer) {
        let message = "its pack has no room for it, so it is dormant; let fewer hold it";
        report_problem(sim, &instance.effect, &Text::default(), message);
    }
    fits
}

/// Fits an instance to a corpse, and returns whether its effect stays on one.
fn rest(instance: &mut Instance) -> bool {
    let is_paused = instance.effect.persists && instance.is_paused();
    instance.is_remnant = true;
    if !is_paused {
        (instance.ends, instance.next_interval, *instance.clocks_mut()) = Default::default();
    }
    is_paused || instance.effect.keep_on_death
}

fn add(sim: &mut Sim, entity: Handle, mut instance: Instance, place: usize) {
    if is_suspended(sim, instance.payer) {
        instance.payer = NOBODY;
    }
    sim.state.totals.room.take(instance.payer.into(), instance.effect.costs.room);
    let effects = &mut sim.state.entities.edit(entity).effects;
    let place = place.min(effects.instances.len());
    effects.may_block |= !instance.effect.blocks.is_empty();
    effects.instances.insert(place, instance);
    effects::follow_stacks(sim, entity, place);
}

/// Wakes the chosen dormant instances whose effects run, as they were. Returns whether there were any.
pub(super) fn wake(sim: &mut Sim, entity: Handle, is_chosen: &dyn Fn(&Dormant) -> bool) -> bool {
    if sim.entities()[entity].dormant().is_empty() {
        return false;
    }
    let (rules, now, is_alive) = (sim.rules.clone(), sim.now(), sim.entities().body(entity).is_alive());
    let (mut left, all) =
        (Vec::new(), std::mem::take(&mut sim.state.entities.edit(entity).extras_mut().dormant));
    let count = all.len();
    for dormant in all {
        let effect = running(sim, &dormant.stored.effect)
            .filter(|_| is_chosen(&dormant) && effects::instances(sim, entity).len() < MAX_EFFECTS);
        let Some(mut instance) = effect
            .map(|effect| dormant.stored.instance(&effect, &rules.library))
            .filter(|instance| !is_suspended(sim, instance.payer) && fits(sim, instance))
        else {
            left.push(dormant);
            continue;
        };
        if is_alive {
            instance.resume(now, sim.next_serial());
        }
        if is_alive || rest(&mut instance) {
            add(sim, entity, instance, dormant.place);
        }
    }
    let has_woken = left.len() < count;
    sim.state.entities.edit(entity).extras_mut().dormant = left;
    has_woken
}

/// Ends the oldest instances of an effect that now allows fewer.
pub(super) fn drop_surplus(sim: &mut Sim, entity: Handle) {
    let (mut counts, mut surplus) = (rustc_hash::FxHashMap::<usize, usize>::default(), Vec::new());
    for held in effects::instances(sim, entity).iter().rev() {
        let count = counts.entry(held.effect.id.0).or_default();
        *count += 1;
        if *count > if held.effect.stack.per == StackPer::Holder { 1 } else { held.effect.stack.instances } {
            surplus.push(held.serial);
        }
    }
    if !surplus.is_empty() {
        effects::take_off(sim, entity, &|held| surplus.contains(&held.serial));
    }
}

/// Gives the living what the game gave them while it could not run.
pub(super) fn give_what_was_kept(sim: &mut Sim, entity: Handle) {
    let is_due = |held: &Dormant| held.sleep == Sleep::Given && running(sim, &held.stored.effect).is_some();
    let (due, left): (Vec<_>, _) = sim.entities()[entity].dormant().iter().cloned().partition(is_due);
    if due.is_empty() || !sim.entities().body(entity).is_alive() {
        return;
    }
    sim.state.entities.edit(entity).extras_mut().dormant = left;
    for Dormant { stored, has_died, .. } in due {
        let Stored { effect, stacks, source, started, ends, vars, clocks, .. } = stored;
        let Some(effect) = running(sim, &effect) else { continue };
        let is_listed = sim.entities()[entity].effects.listed.contains(&effect.name);
        if has_died && !effect.persists && !is_listed {
            continue;
        }
        let application = Application {
            stacks: if has_died && !effect.persists { 1.0 } else { stacks },
            seconds: ends.map(|ends| (ends - started).ms() / 1000.0),
            turns: clocks.turns.map(|turns| turns.left.into()),
            vars: vars
                .iter()
                .filter_map(|(name, value)| Some((effect.vars.position(name)?, *value)))
                .collect(),
            source: source.and_then(|source| sim.entities().resolve(&source)),
            ..Application::default()
        };
        effects::give_late(sim, entity, &effect, &application);
    }
}
