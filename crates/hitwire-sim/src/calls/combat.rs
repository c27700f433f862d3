//! Hits, heals and kills.

use super::common::{finish, lookup, require, unknown};
use crate::{Sim, hit, jobs, vitality};
use hitwire_mechanics::{Chain, Details, Strike};
use hitwire_model::{
    AreaHit, Blocked, EntityRef, Handle, Heal, Hit, Nullable, Number, Outcome, Result, Step, TargetOutcome,
};
use std::sync::Arc;

/// The strike of a [`Hit`] or of an [`AreaHit`].
macro_rules! strike {
    ($sim:ident, $hit:ident, $target:expr) => {
        Strike {
            source: source_of($sim, &$hit.source, $hit.source_life),
            base: $hit.amount.get(),
            indirect: $hit.indirect,
            tags: $hit.tags.unwrap_or_default(),
            reduction: $hit.reduction.get(),
            minimum: $hit.minimum.get(),
            attack_id: $hit.attack_id.map(Number::get),
            details: $hit.data.map(|data| Arc::new(Details { data, ..Details::default() })),
            ..Strike::none($target, Chain::default())
        }
    };
}

#[inline]
fn source_of(sim: &Sim, source: &Nullable<EntityRef>, life: Option<Number>) -> Option<Handle> {
    lookup(sim, source.0.as_ref()?)
        .filter(|&source| life.is_none_or(|life| life.get() == sim.entities()[source].life as f64))
}

/// What came of a strike, in a call that began with this many `lives`. A later life was a revival.
#[inline]
fn outcome(sim: &Sim, strike: Strike, blocked: Option<Blocked>, lives: u64) -> Outcome {
    let health = sim.entities().body(strike.target).health;
    let is_revived = sim.state.totals.lives > lives && sim.entities()[strike.target].life > lives;
    let killed = strike.health_before > 0.0 && (health == 0.0 || is_revived);
    Outcome { amount: strike.amount, dealt: strike.dealt, health, killed, blocked, tags: strike.tags }
}

#[inline(always)]
pub fn damage(sim: &mut Sim, hit: Hit) -> Result<Outcome> {
    sim.begin_call();
    let (target, lives) = (require(sim, &hit.target, "target")?, sim.state.totals.lives);
    let mut strike = strike!(sim, hit, target);
    let blocked = hit::resolve(sim, &mut strike);
    finish(sim);
    Ok(outcome(sim, strike, blocked, lives))
}

/// One swing at many. All that follows from one target's hit happens before the next is struck.
pub fn damage_all(sim: &mut Sim, hit: AreaHit) -> Result<Vec<TargetOutcome>> {
    sim.begin_call();
    for target in &hit.targets {
        // Such a handle has no id left to tell of it by.
        if matches!(target, EntityRef::Handle(handle) if sim.entities().id(*handle).is_none()) {
            return Err(unknown(target, "targets"));
        }
    }
    let (mut swing, mut hits) = (strike!(sim, hit, Handle::default()), Vec::with_capacity(hit.targets.len()));
    for named in hit.targets {
        hits.push(match lookup(sim, &named) {
            Some(target) => {
                let (mut strike, lives) = (Strike { target, ..swing.clone() }, sim.state.totals.lives);
                let blocked = hit::resolve(sim, &mut strike);
                jobs::run(sim);
                swing.swing = strike.swing;
                TargetOutcome { target: target.into(), outcome: outcome(sim, strike, blocked, lives) }
            }
            None => {
                let (blocked, tags) = (Some(Blocked::Gone), swing.tags.clone());
                TargetOutcome {
                    target: named,
                    outcome: Outcome { amount: 0.0, dealt: 0.0, health: 0.0, killed: false, blocked, tags },
                }
            }
        });
    }
    finish(sim);
    Ok(hits)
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
    let source = source_of(sim, &heal.source, None);
    vitality::heal(sim, target, heal.health.get(), source, &heal.tags.clone().unwrap_or_default());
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
