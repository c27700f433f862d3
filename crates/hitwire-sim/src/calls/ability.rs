use super::common::{finish, lookup, require};
use crate::{Sim, effects, live, rules, vitality};
use hitwire_mechanics::{Details, Strike};
use hitwire_model::print::quote;
use hitwire_model::time::Time;
use hitwire_model::{Code, Error, Event, Result, Trigger, Use, UseRefusal};
use hitwire_state::Countdown;
use std::sync::Arc;

/// Uses an ability, or returns why it cannot be used.
pub fn use_ability(sim: &mut Sim, request: &Use) -> Result<Option<UseRefusal>> {
    sim.begin_call();
    let entity = require(sim, &request.entity, "entity")?;
    let effect = sim.rules.library.require(&request.effect, "effect")?.clone();
    let Some(ability) = &effect.ability else {
        let predicate = format!(
            "is {}, which is no ability; give that effect a `use`, or name one that has it",
            quote(&effect.name)
        );
        return Err(Error::new(Code::InvalidInput, "effect", predicate));
    };
    let Some(index) = effects::instances(sim, entity).iter().position(|held| held.effect.id == effect.id)
    else {
        finish(sim);
        return Ok(Some(UseRefusal::Missing));
    };
    let target = request.target.0.as_ref().and_then(|target| lookup(sim, target));
    let point = request.point.or(Some(sim.entities().body(target.unwrap_or(entity)).position));
    let details =
        Some(Arc::new(Details { data: request.data.clone().unwrap_or_default(), point, signal: None }));
    let mut aim = Strike { source: target, details, ..Strike::none(entity, sim.chain) };

    // What a budget has spent is state, and a refusal changes none.
    let fuel = sim.rules.budget().map(|_| sim.state.fuel.clone());
    let terms = rules::terms(sim, index, &effect, ability, &mut aim, request.point.is_some());
    match &terms {
        Err(_) => fuel.into_iter().for_each(|fuel| sim.state.fuel = fuel),
        Ok(terms) => {
            let wait = Time::from_seconds(terms.seconds);
            let ready = (wait > Time::default()).then(|| sim.now() + wait);
            let ready_in = Countdown::new(terms.turns, sim.entities()[entity].is_in_turn);
            effects::change(sim, entity, index, &|instance| {
                let clocks = instance.clocks_mut();
                (clocks.ready, clocks.ready_in) = (ready.unwrap_or(clocks.ready), ready_in);
            });
            vitality::change(sim, entity, &terms.changes);
            live::settle(sim);
            sim.send(Event::Used { time_ms: sim.time_ms(), entity, effect: effect.name.clone(), target });
            rules::fire_only(sim, Trigger::Use, entity, &mut aim, &|held| held.effect.id == effect.id);
        }
    }
    finish(sim);
    Ok(terms.err())
}
