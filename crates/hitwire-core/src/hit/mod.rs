//! The damage pipeline, and healing and death.

mod explain;
mod pipeline;
mod plain;
mod vitality;

use crate::api::Hit;
use crate::error::Result;
use crate::mechanics::HitNotes;
use crate::packs::Chain;
use crate::values::{Name, Names};
use crate::world::{Slot, World};
use serde::Serialize;

#[cfg(feature = "schema")]
pub(crate) use explain::Explanation;
pub(crate) use explain::{Phase, Step};

/// A checked hit, with slots for ids. Its numbers are finite, and its amounts 0 or more.
#[derive(Default)]
pub struct SlotHit {
    /// Who deals it.
    pub source: Option<Slot>,
    /// Who takes it.
    pub target: Slot,
    /// Before any multiplier.
    pub amount: f64,
    /// Whether it is poison, a trap or reflected damage.
    pub indirect: bool,
    /// Labels that packs can ask for.
    pub tags: Names,
    /// The host's armour.
    pub reduction: f64,
    /// `reduction` takes the amount no lower than this.
    pub minimum: f64,
    /// Which swing it belongs to.
    pub attack_id: Option<f64>,
    /// The life that the source had when it launched the hit.
    pub source_life: Option<f64>,
}

/// Why a hit did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Blocked {
    /// The target was dead.
    Dead,
    /// The target was protected.
    Protected,
    /// A pack's rule cancelled it.
    Cancelled,
}

/// What came of a hit.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    /// After every multiplier and reduction; 0 when blocked.
    pub amount: f64,
    /// The health that it removed.
    pub dealt: f64,
    /// The target's, once this call has settled.
    pub health: f64,
    /// Whether the target died in this call.
    pub killed: bool,
    /// Why it did nothing, if it did nothing.
    pub blocked: Option<Blocked>,
    /// The hit's, then those that mechanics added, such as `"blackFlash"`.
    pub tags: Names,
}

/// A hit on its way through the pipeline.
#[derive(Default)]
pub(crate) struct Strike {
    /// As it was asked for, but with the tags that have been added since.
    pub hit: SlotHit,
    pub amount: f64,
    pub dealt: f64,
    pub health_before: f64,
    /// What the target will have left, as the lethal phase decides it.
    pub health_after: f64,
    /// The source, if this is an attack.
    pub attacker: Option<Slot>,
    /// The triggers that each party has rules for. No effect comes or goes before the hit is over.
    pub source_hears: u16,
    pub target_hears: u16,
    pub is_cancelled: bool,
    /// Whether it skips the defend and absorb phases.
    pub is_raw: bool,
    /// The pack effect that made it.
    pub effect: Option<Name>,
    pub chain: Chain,
    pub notes: HitNotes,
}

impl Strike {
    /// A stand-in for triggers that have no hit: no other party, and zeros.
    pub fn none(holder: Slot, chain: Chain) -> Self {
        Self { hit: SlotHit { target: holder, ..SlotHit::default() }, chain, ..Self::default() }
    }
}

impl World {
    pub(crate) fn check_hit(&self, hit: Hit) -> Result<SlotHit> {
        Ok(SlotHit {
            target: self.find(&hit.target, "target")?,
            source: hit.source.0.and_then(|source| self.entities.slot_of(&source)),
            amount: hit.amount.0,
            indirect: hit.indirect,
            tags: hit.tags.unwrap_or_default(),
            reduction: hit.reduction.0,
            minimum: hit.minimum.0,
            attack_id: hit.attack_id,
            source_life: hit.source_life,
        })
    }

    /// Deals a hit whose target's slot holds an entity, and all that follows from it.
    #[inline(always)]
    pub fn damage(&mut self, mut hit: SlotHit) -> Outcome {
        self.begin_call();
        let is_source = |slot: &Slot| {
            self.entities
                .get(*slot)
                .is_some_and(|source| hit.source_life.is_none_or(|life| life == source.life as f64))
        };
        hit.source = hit.source.filter(is_source);
        let mut strike = Strike { hit, ..Strike::default() };
        let blocked = self.resolve(&mut strike);
        self.finish_call();
        let health = self.entities[strike.hit.target].health;
        let killed = strike.health_before > 0.0 && health == 0.0;
        Outcome { amount: strike.amount, dealt: strike.dealt, health, killed, blocked, tags: strike.hit.tags }
    }
}
