//! The ways in which effects are gained.

use super::end::take_off;
use super::timers::evaluate;
use super::{edit, follow_stacks, instances, summary, tell};
use crate::fuel::{charge, report_problem};
use crate::queue::Application;
use crate::{Sim, live, rules, vitality};
use hitwire_expr::rounding::floor;
use hitwire_mechanics::Strike;
use hitwire_model::time::Time;
use hitwire_model::{Handle, Name, Text, Trigger};
use hitwire_rules::format::{StackPer, StackTimer};
use hitwire_rules::program::{Effect, Formula};
use hitwire_state::{Account, Countdown, Instance, MAX_EFFECTS, MAX_EFFECTS_OF_PACK};
use std::ops::Range;
use std::sync::Arc;

/// The game's own applying of an effect is free up to this much, so that an ordinary one is never dropped.
const FREE_FORMULAS: u32 = 200;

fn is_refused(sim: &mut Sim, entity: Handle, effect: &Effect, application: &Application) -> bool {
    let stacks = floor(application.stacks);
    let is_blocked =
        sim.entities()[entity].effects.running().any(|held| held.effect.blocks.meets(&effect.tag_set));
    if !sim.entities().body(entity).is_alive() || is_blocked || stacks < 1.0 {
        return true;
    }
    // The entity's own listeners would miss an effect that came with this one, at spawn.
    if !sim.rules.library.triggers.has(Trigger::Gaining) {
        return false;
    }
    let mut gain = Strike {
        source: application.source,
        base: stacks,
        amount: stacks,
        tags: effect.tags.clone(),
        ..Strike::none(entity, sim.chain)
    };
    rules::fire_only(sim, Trigger::Gaining, entity, &mut gain, &|held| held.effect.id != effect.id);
    gain.is_cancelled
}

/// The instance that an application adds to.
fn instance_for(sim: &Sim, entity: Handle, effect: &Effect, application: &Application) -> Option<usize> {
    let effects = &sim.entities()[entity].effects;
    match effect.stack.per {
        StackPer::Holder => effects.position_of(effect.id),
        StackPer::Application => None,
        StackPer::Source => {
            let life = application.source.map(|source| sim.entities()[source].life);
            effects.instances.iter().position(|held| {
                held.effect.id == effect.id && held.source.as_ref().map(|source| source.life) == life
            })
        }
    }
}

/// Adds stacks, and returns the instance's serial and whether it is new.
/// The caller derives the stats again, once for all that it gives, as each time clamps health.
fn give(
    sim: &mut Sim,
    entity: Handle,
    effect: &Arc<Effect>,
    application: &Application,
) -> Option<(u64, bool)> {
    if is_refused(sim, entity, effect, application) {
        return None;
    }
    let (held, before) = (instance_for(sim, entity, effect, application), summary(sim, entity, &effect.name));
    let payer = application.giver.unwrap_or(effect.pack as u16);
    let index = held.or_else(|| add_instance(sim, entity, effect, payer))?;
    let source = application.source.map(|source| sim.entities().source(source));
    let instance = &mut edit(sim, entity)[index];
    let (serial, old_stacks) = (instance.serial, instance.stacks);
    let source = source.or_else(|| instance.source.clone());
    let old_source = std::mem::replace(&mut instance.source, source);
    let old_vars = (!application.vars.is_empty()).then(|| instance.vars.clone());
    application.vars.iter().for_each(|&(position, value)| instance.vars[position] = value);

    if stack(sim, entity, index, effect, application, held.is_some()).is_none() {
        let instance = &mut edit(sim, entity)[index];
        (instance.stacks, instance.source) = (old_stacks, old_source);
        old_vars.into_iter().for_each(|vars| instance.vars = vars);
        if held.is_none() {
            take_off(sim, entity, &|instance| instance.serial == serial);
            sim.state.totals.serials -= 1;
        }
        return None;
    }
    if usize::from(payer) == effect.pack {
        reclaim(sim, entity, index);
    }
    let is_restacked = instances(sim, entity)[index].stacks != old_stacks;
    let index =
        if effect.stack.per == StackPer::Holder { index } else { make_way(sim, entity, effect, index) };
    tell(sim, entity, &effect.name, before);
    if is_restacked {
        follow_stacks(sim, entity, index);
    }
    Some((serial, held.is_none()))
}

/// Adds an application to an instance's stacks and lifetimes, unless one of their formulas fails.
fn stack(
    sim: &mut Sim,
    entity: Handle,
    index: usize,
    effect: &Effect,
    application: &Application,
    was_held: bool,
) -> Option<()> {
    let given_or = |sim: &mut Sim, given: Option<f64>, own: &Option<Formula>| match (given, own) {
        (None, Some(own)) => evaluate(sim, entity, index, effect, own).map(Some),
        _ => Some(given),
    };
    let most = given_or(sim, None, &effect.stack.max)?.map_or(1.0, |most| floor(most).max(1.0));
    let stacks = &mut edit(sim, entity)[index].stacks;
    *stacks = (*stacks + floor(application.stacks)).min(most);
    let (now, is_in_turn) = (sim.now(), sim.entities()[entity].is_in_turn);
    let ends = given_or(sim, application.seconds, &effect.seconds)?
        .map(|seconds| now + Time::from_seconds(seconds).as_timer());
    let turns =
        given_or(sim, application.turns, &effect.turns)?.map(|turns| Countdown::new(turns, is_in_turn));

    let timer = if was_held { effect.stack.timer } else { StackTimer::Refresh };
    let instance = &mut edit(sim, entity)[index];
    instance.ends = merge(timer, instance.ends, ends, |old, new| now + (old - now + (new - now)).as_timer());
    let old_turns = instance.clocks().turns;
    let turns = merge(timer, old_turns, turns, |old, new| Countdown {
        left: (old.left + new.left).min(Countdown::MOST),
        ..old
    });
    if turns != old_turns {
        instance.clocks_mut().turns = turns;
    }
    Some(())
}

/// A lifetime after another application. `None` is endless.
fn merge<T: Ord>(
    timer: StackTimer,
    old: Option<T>,
    new: Option<T>,
    add: impl FnOnce(T, T) -> T,
) -> Option<T> {
    match timer {
        StackTimer::Refresh => new,
        StackTimer::Keep => old,
        StackTimer::Extend => Some(add(old?, new?)),
        StackTimer::Longest => Some(old?.max(new?)),
    }
}

/// Marks an instance as its effect's latest, and ends the oldest if there are too many. Returns its new index.
#[inline(never)]
fn make_way(sim: &mut Sim, entity: Handle, effect: &Effect, index: usize) -> usize {
    let (mut count, mut oldest) = (0, None);
    for (place, sibling) in
        edit(sim, entity).iter_mut().enumerate().filter(|(_, held)| held.effect.id == effect.id)
    {
        sibling.is_latest = place == index;
        (count, oldest) = (count + 1, oldest.or((place < index).then_some(sibling.serial)));
    }
    let Some(oldest) = oldest.filter(|_| count > effect.stack.instances) else { return index };
    let is_oldest = &|instance: &Instance| instance.serial == oldest;
    rules::fire_for(sim, Trigger::End, entity, is_oldest);
    take_off(sim, entity, is_oldest);
    index - 1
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

/// Makes a pack pay for an effect that the game applies, if its formulas are unusually long.
pub(crate) fn pay_for_game(sim: &mut Sim, effect: &Effect) -> Option<()> {
    match effect.costs.formulas {
        ..=FREE_FORMULAS => Some(()),
        cost => charge(sim, Account::in_chain(effect.pack, sim.chain), effect, cost),
    }
}

pub(crate) fn apply(sim: &mut Sim, entity: Handle, effect: &Arc<Effect>, application: &Application) {
    let Some((serial, is_new)) = give(sim, entity, effect, application) else { return };
    vitality::settle_stats(sim, entity);
    live::settle(sim);
    let trigger = if is_new { Trigger::Start } else { Trigger::Reapplied };
    if effect.triggers.has(trigger) {
        let mut gain =
            Strike { source: application.source.filter(|_| !is_new), ..Strike::none(entity, sim.chain) };
        rules::fire_only(sim, trigger, entity, &mut gain, &|instance| instance.serial == serial);
    }
}

/// Gives the `listed` effects and the `candidates` that attach, and returns their instances' serials.
pub(crate) fn give_first(
    sim: &mut Sim,
    entity: Handle,
    listed: &[Name],
    candidates: &[Arc<Effect>],
) -> Range<u64> {
    let (rules, first_serial, one) = (sim.rules.clone(), sim.state.totals.serials + 1, Application::one());
    let attaching: Vec<_> = candidates.iter().filter(|effect| rules::attaches(sim, entity, effect)).collect();
    for effect in listed.iter().filter_map(|name| rules.library.get(name)) {
        let has_persisted = effect.persists
            && instances(sim, entity)
                .iter()
                .any(|held| held.effect.id == effect.id && held.serial < first_serial);
        if !has_persisted && pay_for_game(sim, effect).is_some() {
            give(sim, entity, effect, &one);
        }
    }
    for effect in attaching {
        let held = &sim.entities()[entity].effects;
        let account = Account::in_chain(effect.pack, sim.chain);
        if !sim.state.fuel.is_dry(account)
            && held.position_of(effect.id).is_none()
            && charge(sim, account, effect, effect.costs.change + held.crowding(account.pack)).is_some()
        {
            give(sim, entity, effect, &one);
        }
    }
    first_serial..sim.state.totals.serials + 1
}

/// Fires `start` for an entity's instances with these serials.
pub(crate) fn start(sim: &mut Sim, entity: Handle, serials: Range<u64>) {
    rules::fire_for(sim, Trigger::Start, entity, &|instance| serials.contains(&instance.serial));
}
