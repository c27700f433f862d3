//! Uses abilities: as the game asks, and by themselves.

use crate::{Sim, effects, jobs, live, rules, vitality};
use hitwire_mechanics::{Details, Strike};
use hitwire_model::time::Time;
use hitwire_model::{Event, Handle, Number, Position, Table, Trigger, UseRefusal};
use hitwire_rules::costs;
use hitwire_rules::format::Target;
use hitwire_rules::program::{Ability, Effect};
use hitwire_state::Countdown;
use std::sync::Arc;

/// How long an automatic ability waits after it has found no use.
const RETRY_MS: f64 = 250.0;

/// Whom or where an ability is aimed at.
#[derive(Default)]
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
