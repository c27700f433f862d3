//! Uses abilities: as the game or a rule asks, and by themselves.

use crate::queue::Chosen;
use crate::{Sim, effects, jobs, live, rules, vitality};
use hitwire_mechanics::{Details, Strike};
use hitwire_model::time::Time;
use hitwire_model::{Event, Handle, Number, Position, Table, Trigger, UseRefusal};
use hitwire_rules::costs;
use hitwire_rules::format::Target;
use hitwire_rules::program::{Ability, Effect};
use hitwire_state::{Clocks, Countdown};
use std::sync::Arc;

/// How long an automatic ability waits after it has found no use.
const RETRY_MS: f64 = 250.0;

/// Whom or where an ability is aimed at.
#[derive(Clone, Default)]
pub(crate) struct Aim {
    pub target: Option<Handle>,
    pub point: Option<Position>,
    pub data: Table<Number>,
}

fn strike_of(sim: &Sim, user: Handle, effect: &Effect, Aim { target, point, data }: Aim) -> Strike {
    let point = point.or(Some(sim.entities().body(target.unwrap_or(user)).position));
    let details = Some(Arc::new(Details { data, point, signal: None }));
    Strike { source: target, details, tags: effect.tags.clone(), ..Strike::none(user, sim.chain) }
}

/// Uses the ability at an index among its user's instances. A refusal changes nothing but fuel.
pub(crate) fn try_use(
    sim: &mut Sim,
    user: Handle,
    index: usize,
    effect: &Effect,
    ability: &Ability,
    aim: Aim,
) -> Result<(), UseRefusal> {
    let (is_at_point, mut strike) = (aim.point.is_some(), strike_of(sim, user, effect, aim));
    let terms = rules::terms(sim, index, effect, ability, &mut strike, is_at_point)?;
    let wait = Time::from_seconds(terms.seconds);
    let ready = (wait > Time::default()).then(|| sim.now() + wait);
    let ready_in = Countdown::new(terms.turns, sim.entities()[user].is_in_turn);
    effects::change(sim, user, index, &|instance| {
        let clocks = instance.clocks_mut();
        (clocks.ready, clocks.ready_in) = (ready.unwrap_or(clocks.ready), ready_in);
    });
    if !terms.changes.is_empty() {
        vitality::change(sim, user, &terms.changes);
        live::settle(sim);
    }
    fire(sim, effect, &mut strike);
    Ok(())
}

fn fire(sim: &mut Sim, effect: &Effect, strike: &mut Strike) {
    let (entity, target) = (strike.target, strike.source);
    sim.send(Event::Used { time_ms: sim.time_ms(), entity, effect: effect.name.clone(), target });
    rules::fire_only(sim, Trigger::Use, entity, strike, &|held| held.effect.id == effect.id);
    if rules::hears(sim, entity, Trigger::Used) {
        rules::fire(sim, Trigger::Used, entity, strike);
    }
}

/// The places of the chosen abilities among an entity's instances.
fn chosen_abilities(sim: &Sim, entity: Handle, chosen: Chosen) -> Vec<usize> {
    let held = effects::instances(sim, entity);
    (0..held.len())
        .filter(|&index| {
            !held[index].is_remnant && held[index].effect.ability.is_some() && chosen.includes(&held[index])
        })
        .collect()
}

/// Fires abilities with no cost or cooldown. Returns `None` if none fired.
pub(crate) fn cast(sim: &mut Sim, user: Handle, chosen: Chosen, aim: &Aim) -> Option<()> {
    let mut done = None;
    for index in chosen_abilities(sim, user, chosen) {
        let effect = effects::instances(sim, user)[index].effect.clone();
        let is_aimed = aim.target.is_some() || aim.point.is_some();
        if let Some(aim) = if is_aimed {
            Some(aim.clone())
        } else {
            find_aim(sim, user, index, &effect, effect.ability.as_ref()?)
        } {
            let mut strike = strike_of(sim, user, &effect, aim);
            fire(sim, &effect, &mut strike);
            done = Some(());
        }
    }
    done
}

/// Ends cooldowns. Returns `None` if none was running.
pub(crate) fn refresh(sim: &mut Sim, entity: Handle, chosen: Chosen) -> Option<()> {
    let (now, mut done) = (sim.now(), None);
    for index in chosen_abilities(sim, entity, chosen) {
        let clocks = effects::instances(sim, entity)[index].clocks();
        if clocks.ready > now || clocks.ready_in.left > 0 {
            let attempt = clocks.attempt.map(|attempt| attempt.min(now + Time::FRAME));
            let clocks =
                Clocks { ready: clocks.ready.min(now), ready_in: Countdown::default(), attempt, ..clocks };
            effects::change(sim, entity, index, &|instance| *instance.clocks_mut() = clocks);
            done = Some(());
        }
    }
    done
}

/// Aims an ability as the world does by itself, unless there is nobody to aim at.
fn find_aim(sim: &mut Sim, user: Handle, index: usize, effect: &Effect, ability: &Ability) -> Option<Aim> {
    if ability.target == Target::User && ability.range.is_none() {
        return Some(Aim::default());
    }
    Some(Aim { target: Some(rules::nearest_target(sim, user, index, effect, ability)?), ..Aim::default() })
}

/// Tries each of an entity's automatic abilities that is due, with all that follows from it.
#[inline]
pub(crate) fn run_automatic(sim: &mut Sim, user: Handle) {
    let now = sim.now();
    while let Some(index) =
        effects::instances(sim, user).iter().position(|held| held.attempt() == Some(now) && !held.is_remnant)
    {
        attempt(sim, user, index);
        jobs::run(sim);
    }
}

#[inline(never)]
fn attempt(sim: &mut Sim, user: Handle, index: usize) {
    let (now, effect, told) =
        (sim.now(), effects::instances(sim, user)[index].effect.clone(), sim.out.events.len());
    sim.state.fuel.cover_answers();
    let is_used = effect.ability.as_ref().is_some_and(|ability| {
        find_aim(sim, user, index, &effect, ability)
            .is_some_and(|aim| try_use(sim, user, index, &effect, ability, aim).is_ok())
    });
    let held = &effects::instances(sim, user)[index];
    let (ready, account) = (held.clocks().ready, held.account(sim.chain));
    let wait = if is_used || ready > now { Time::FRAME } else { Time::from_ms(RETRY_MS) };
    sim.state.entities.set_next_attempt(user, index, ready.max(now + wait));
    let sent = (sim.out.events.len() - told) as u64;
    sim.state.fuel.count_events(account, sent.min(2) * (1 + costs::bulk(effect.costs.name_bytes)));
}
