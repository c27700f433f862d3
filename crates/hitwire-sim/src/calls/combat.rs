//! Hits, heals and kills.

use super::common::{finish, lookup, require, unknown};
use crate::fuel::earns;
use crate::{Sim, hit, jobs, vitality};
use hitwire_mechanics::{Chain, Details, Strike};
use hitwire_model::memory::require_headroom;
use hitwire_model::{
    AreaHit, AreaResult, Blocked, DamageResult, EntityRef, Explanation, Handle, Heal, Hit, Nullable, Number,
    Outcome, Output, Result, TargetOutcome,
};
use std::sync::Arc;

#[inline(always)]
fn strike_of(sim: &Sim, hit: Hit, target: Handle) -> Strike {
    Strike {
        source: source_of(sim, &hit.source, hit.source_life),
        base: hit.amount.get(),
        indirect: hit.indirect,
        tags: hit.tags.unwrap_or_default(),
        reduction: hit.reduction.get(),
        minimum: hit.minimum.get(),
        attack_id: hit.attack_id.map(Number::get),
        details: hit.data.map(|data| Arc::new(Details { data, ..Details::default() })),
        target,
        ..Strike::default()
    }
}

#[inline]
fn source_of(sim: &Sim, source: &Nullable<EntityRef>, life: Option<Number>) -> Option<Handle> {
    lookup(sim, source.0.as_ref()?)
        .filter(|&source| life.is_none_or(|life| life.get() == sim.entities()[source].life as f64))
}

/// Notes whether a swing has struck this target before. With no `attackId`, it has struck only those in `struck`.
#[inline(never)]
fn note_swing(sim: &mut Sim, strike: &mut Strike, struck: &mut Vec<u64>) {
    let life = sim.entities()[strike.target].life;
    let struck = match strike.source.zip(strike.attack_id) {
        Some((source, id)) => {
            let swing = &mut sim.state.entities.edit(source).extras_mut().swing;
            swing.take_if(|swing| swing.0 != id);
            &mut swing.get_or_insert((id, Vec::new())).1
        }
        None => struck,
    };
    strike.is_repeat = struck.binary_search(&life).map_err(|place| struck.insert(place, life)).is_ok();
}

/// What came of a strike, in a call that began with this many `lives`. A later life was a revival.
#[inline]
fn outcome(sim: &Sim, strike: &mut Strike, blocked: Option<Blocked>, lives: u64) -> Outcome {
    let health = sim.entities().body(strike.target).health;
    let is_revived = sim.state.totals.lives > lives && sim.entities()[strike.target].life > lives;
    let killed = strike.health_before > 0.0 && (health == 0.0 || is_revived);
    Outcome {
        amount: strike.amount,
        dealt: strike.dealt,
        health,
        killed,
        blocked,
        tags: std::mem::take(&mut strike.tags),
    }
}

impl Sim {
    /// Deals a hit, and all that follows from it.
    #[inline(always)]
    pub fn damage(&mut self, hit: Hit) -> Result<DamageResult<'_>> {
        require_headroom()?;
        self.begin_call();
        let (target, lives) = (require(self, &hit.target, "target")?, self.state.totals.lives);
        self.state.fuel.earn(earns::CALL);
        let mut strike = strike_of(self, hit, target);
        if self.rules.library.counts_swings {
            note_swing(self, &mut strike, &mut Vec::new());
        }
        let blocked = hit::resolve(self, &mut strike);
        finish(self);
        Ok(DamageResult { outcome: outcome(self, &mut strike, blocked, lives), output: &self.out })
    }

    /// Deals one swing at many. All that follows from one target's hit happens before the next is struck.
    pub fn damage_all(&mut self, hit: AreaHit) -> Result<AreaResult<'_>> {
        require_headroom()?;
        self.begin_call();
        for target in &hit.targets {
            // Such a handle has no id left to tell of it by.
            if matches!(target, EntityRef::Handle(handle) if self.entities().id(*handle).is_none()) {
                return Err(unknown(target, "targets"));
            }
        }
        let (targets, hit) = hit.split();
        let (mut swing, mut hits) =
            (strike_of(self, hit, Handle::default()), Vec::with_capacity(targets.len()));
        let mut struck = Vec::new();
        for named in targets {
            hits.push(match lookup(self, &named) {
                Some(target) => {
                    self.state.fuel.earn(earns::CALL);
                    let (mut strike, lives) = (Strike { target, ..swing.clone() }, self.state.totals.lives);
                    if self.rules.library.counts_swings {
                        note_swing(self, &mut strike, &mut struck);
                    }
                    let blocked = hit::resolve(self, &mut strike);
                    jobs::run(self);
                    swing.swing = strike.swing;
                    TargetOutcome {
                        target: target.into(),
                        outcome: outcome(self, &mut strike, blocked, lives),
                    }
                }
                None => {
                    let (blocked, tags) = (Some(Blocked::Gone), swing.tags.clone());
                    TargetOutcome {
                        target: named,
                        outcome: Outcome {
                            amount: 0.0,
                            dealt: 0.0,
                            health: 0.0,
                            killed: false,
                            blocked,
                            tags,
                        },
                    }
                }
            });
        }
        finish(self);
        Ok(AreaResult { output: &self.out, hits })
    }

    /// What [`Self::damage`] would return now, and why. It deals the hit while noting its steps, and then undoes it.
    #[cold]
    pub fn explain(&mut self, hit: Hit) -> Result<Explanation<'_>> {
        let before = (self.state.totals.clone(), self.state.fuel.clone(), self.told_suspensions.clone());
        let shots = self.state.shots.clone();
        self.state.entities.start_journal();
        self.steps = Some(Vec::new());
        let outcome = self.damage(hit).map(|result| result.outcome);
        let steps = self.steps.take().unwrap_or_default();
        self.state.entities.undo();
        self.state.shots = shots;
        (self.state.totals, self.state.fuel, self.told_suspensions) = before;
        Ok(Explanation { result: DamageResult { output: &self.out, outcome: outcome? }, steps })
    }

    /// Gives back health and stamina.
    pub fn heal(&mut self, heal: &Heal) -> Result<&Output> {
        self.begin_call();
        let target = require(self, &heal.target, "target")?;
        let source = source_of(self, &heal.source, None);
        self.state.fuel.earn(earns::CALL);
        vitality::heal(self, target, heal.health.get(), source, &heal.tags.clone().unwrap_or_default());
        vitality::heal_stamina(self, target, heal.stamina.get());
        finish(self);
        Ok(&self.out)
    }

    /// Kills past all protection and every second shape.
    pub fn kill(&mut self, entity: impl Into<EntityRef>) -> Result<&Output> {
        self.begin_call();
        let entity = require(self, &entity.into(), "id")?;
        if self.entities().body(entity).is_alive() {
            self.state.fuel.earn(earns::CALL);
            self.state.entities.set_health(entity, 0.0);
            hit::die(self, &mut Strike::none(entity, Chain::default()));
        }
        finish(self);
        Ok(&self.out)
    }
}
