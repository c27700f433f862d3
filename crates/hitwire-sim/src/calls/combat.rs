//! Hits, heals and kills.

use super::common::{finish, lookup, require};
use crate::{Sim, hit, vitality};
use hitwire_mechanics::{Chain, Strike};
use hitwire_model::{EntityRef, Heal, Hit, Number, Outcome, Result, Step};

#[inline(always)]
pub fn damage(sim: &mut Sim, hit: Hit) -> Result<Outcome> {
    sim.begin_call();
    let target = require(sim, &hit.target, "target")?;
    let source = hit.source.0.as_ref().and_then(|source| lookup(sim, source));
    let mut strike = Strike {
        source: source.filter(|&source| {
            hit.source_life.is_none_or(|life| life.get() == sim.entities()[source].life as f64)
        }),
        base: hit.amount.get(),
        indirect: hit.indirect,
        tags: hit.tags.unwrap_or_default(),
        reduction: hit.reduction.get(),
        minimum: hit.minimum.get(),
        attack_id: hit.attack_id.map(Number::get),
        ..Strike::none(target, Chain::default())
    };
    let blocked = hit::resolve(sim, &mut strike);
    finish(sim);
    let health = sim.entities().body(target).health;
    let killed = strike.health_before > 0.0 && health == 0.0;
    Ok(Outcome { amount: strike.amount, dealt: strike.dealt, health, killed, blocked, tags: strike.tags })
}

/// Deals a hit while noting its steps, and then undoes it. The output stays, as what it would have been.
#[cold]
pub fn explain(sim: &mut Sim, hit: Hit) -> Result<(Outcome, Vec<Step>)> {
    let before = (sim.state.totals.clone(), sim.state.fuel.clone());
    sim.state.entities.start_journal();
    sim.steps = Some(Vec::new());
    let outcome = damage(sim, hit);
    let steps = sim.steps.take().unwrap_or_default();
    sim.state.entities.undo();
    (sim.state.totals, sim.state.fuel) = before;
    Ok((outcome?, steps))
}

pub fn heal(sim: &mut Sim, heal: &Heal) -> Result<()> {
    sim.begin_call();
    let target = require(sim, &heal.target, "target")?;
    vitality::heal_health(sim, target, heal.health.get());
    vitality::heal_stamina(sim, target, heal.stamina.get());
    finish(sim);
    Ok(())
}

pub fn kill(sim: &mut Sim, entity: &EntityRef) -> Result<()> {
    sim.begin_call();
    let entity = require(sim, entity, "id")?;
    if sim.entities().body(entity).is_alive() {
        sim.state.entities.set_health(entity, 0.0);
        hit::die(sim, &mut Strike::none(entity, Chain::default()));
    }
    finish(sim);
    Ok(())
}
