//! The ways in which effects are gained.

use super::end::take_off;
use super::room::{add_instance, reclaim, vars_by_name};
use super::timers::evaluate;
use super::{edit, follow_stacks, give_dormant, instances};
use crate::queue::Application;
use crate::{Sim, live, rules, vitality};
use hitwire_expr::rounding::floor;
use hitwire_mechanics::Strike;
use hitwire_model::time::Time;
use hitwire_model::{Handle, Trigger};
use hitwire_rules::costs;
use hitwire_rules::format::{StackPer, StackTimer};
use hitwire_rules::program::{Effect, Formula, Standing};
use hitwire_state::{Countdown, Instance, Summary};
use std::sync::Arc;

/// The game's own applying of an effect is free up to this much.
const FREE_FORMULAS: u32 = 200;

fn is_refused(sim: &mut Sim, entity: Handle, effect: &Effect, application: &Application) -> bool {
    let stacks = floor(application.stacks);
    let is_guarded = application.is_attached && effect.standing == Standing::Own;
    let has_say = |held: &Instance| !is_guarded || held.effect.standing == Standing::Own;
    let effects = &sim.entities()[entity].effects;
    let is_blocked = effects.may_block
        && effects.running().any(|held| held.effect.blocks.meets(&effect.tag_set) && has_say(held));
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
    rules::fire_only(sim, Trigger::Gaining, entity, &mut gain, &|held| {
        held.effect.id != effect.id && has_say(held)
    });
    gain.is_cancelled
}

/// Whether one more stack would be a gain: nothing blocks it, and the entity has not its most already.
pub(crate) fn can_gain(sim: &mut Sim, entity: Handle, effect: &Effect) -> bool {
    let effects = &sim.entities()[entity].effects;
    if effects.may_block && effects.running().any(|held| held.effect.blocks.meets(&effect.tag_set)) {
        return false;
    }
    if effect.stack.per == StackPer::Application {
        return effects.running().filter(|held| held.effect.id == effect.id).count() < effect.stack.instances;
    }
    let Some(index) = instance_for(sim, entity, effect, &Application::one()) else { return true };
    let most = effect.stack.max.as_ref().and_then(|most| evaluate(sim, entity, index, effect, most));
    instances(sim, entity)[index].stacks < most.map_or(1.0, floor)
}

/// The instance that an application adds to.
pub(super) fn instance_for(
    sim: &Sim,
    entity: Handle,
    effect: &Effect,
    application: &Application,
) -> Option<usize> {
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

/// Adds stacks to the instance that is `held`, or to a new one. Returns its serial.
/// The caller derives the stats again, once for all that it gives, as each time clamps health.
pub(super) fn give(
    sim: &mut Sim,
    entity: Handle,
    effect: &Arc<Effect>,
    application: &Application,
    held: Option<usize>,
) -> Option<u64> {
    if is_refused(sim, entity, effect, application) {
        return None;
    }
    let effects = &sim.entities()[entity].effects;
    let before = match effect.stack.per {
        StackPer::Holder => held.and_then(|index| effects.summary_at(index)),
        _ => effects.summary(effect.key),
    };
    let index = held.or_else(|| add_instance(sim, entity, effect, application))?;
    let source = application.source.map(|source| sim.entities().source(source));
    let instance = &mut edit(sim, entity)[index];
    instance.is_attached |= application.is_attached;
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
    if application.giver.is_none_or(|giver| usize::from(giver) == effect.pack) {
        reclaim(sim, entity, index);
    }
    let is_restacked = instances(sim, entity)[index].stacks != old_stacks;
    let index = if effect.stack.per == StackPer::Holder {
        index
    } else {
        make_way(sim, entity, effect, index, application.is_by_mod)
    };
    tell_gain(sim, entity, index, before);
    if is_restacked {
        follow_stacks(sim, entity, index);
    }
    if held.is_none() && instances(sim, entity)[index].has_lifetime() {
        // Its end cannot be refused, so the events of that are counted now.
        let account = instances(sim, entity)[index].account(sim.chain);
        sim.state.fuel.count_events(account, 2 * (1 + costs::bulk(effect.costs.name_bytes)));
    }
    Some(serial)
}

/// Many auras may renew one effect at one instant. So a change of its source alone is told once, when that ends.
#[inline]
fn tell_gain(sim: &mut Sim, entity: Handle, index: usize, before: Option<Summary>) {
    let effects = &sim.state.entities[entity].effects;
    let (effect, Some(after)) = (&effects.instances[index].effect, effects.summary_at(index)) else { return };
    match before {
        Some(before) if before == after => {}
        Some(before) if before.differs_only_in_source(&after) => {
            if sim.known_new_sources.insert(effect.key ^ u64::from(entity.slot)) {
                sim.new_sources.push((entity, effect.id));
            }
        }
        _ => sim.out.events.push(after.applied(sim.state.clock.ms, entity)),
    }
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

    let instance = &mut edit(sim, entity)[index];
    let timer = match effect.stack.timer {
        _ if !was_held => StackTimer::Refresh,
        StackTimer::Refresh if application.is_by_mod && instance.is_guarded() => StackTimer::Longest,
        timer => timer,
    };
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
fn make_way(sim: &mut Sim, entity: Handle, effect: &Effect, index: usize, is_by_mod: bool) -> usize {
    let (mut count, mut oldest) = (0, None);
    for (place, sibling) in
        edit(sim, entity).iter_mut().enumerate().filter(|(_, held)| held.effect.id == effect.id)
    {
        sibling.is_latest = place == index;
        let may_go = place < index && !(is_by_mod && sibling.is_guarded());
        (count, oldest) = (count + 1, oldest.or(may_go.then_some(sibling.serial)));
    }
    let Some(oldest) = oldest.filter(|_| count > effect.stack.instances) else { return index };
    let is_oldest = &|instance: &Instance| instance.serial == oldest;
    rules::fire_for(sim, Trigger::End, entity, is_oldest);
    take_off(sim, entity, is_oldest);
    index - 1
}

/// Gives an effect as the game or a rule asks. Returns `None` if the entity does not gain it.
pub(crate) fn apply(
    sim: &mut Sim,
    entity: Handle,
    effect: &Arc<Effect>,
    application: &Application,
) -> Option<()> {
    let held = instance_for(sim, entity, effect, application);
    let serial = give_or_keep(sim, entity, effect, application, held)?;
    vitality::settle_stats(sim, entity);
    live::settle(sim);
    let trigger = if held.is_none() { Trigger::Start } else { Trigger::Reapplied };
    if effect.triggers.has(trigger) {
        let mut gain = Strike {
            source: application.source.filter(|_| held.is_some()),
            ..Strike::none(entity, sim.chain)
        };
        rules::fire_only(sim, trigger, entity, &mut gain, &|instance| instance.serial == serial);
    }
    Some(())
}

/// [`give`], unless the effect's mod is suspended: then it is kept dormant.
pub(super) fn give_or_keep(
    sim: &mut Sim,
    entity: Handle,
    effect: &Arc<Effect>,
    application: &Application,
    held: Option<usize>,
) -> Option<u64> {
    // A rule has paid for what it gives. For the game, the effect's pack pays if its formulas are unusually long.
    if application.giver.is_none() && effect.costs.formulas > FREE_FORMULAS {
        sim.state.fuel.charge(effect.pack as u16, effect.costs.formulas.into());
    }
    if sim.runs(effect) {
        return give(sim, entity, effect, application, held);
    }
    give_dormant(sim, entity, &effect.name, application, vars_by_name(effect, application));
    None
}

/// Gives an effect that was kept dormant, with no `start` yet.
pub(crate) fn give_late(sim: &mut Sim, entity: Handle, effect: &Arc<Effect>, application: &Application) {
    give_or_keep(sim, entity, effect, application, instance_for(sim, entity, effect, application));
}
