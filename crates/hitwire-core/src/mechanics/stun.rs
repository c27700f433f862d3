//! Freezing and dizziness. They come from Disguise, but hold any living entity.

use crate::time::Time;
use crate::values::Milliseconds;
use crate::world::{Slot, World};
use serde::{Deserialize, Serialize};

/// How an entity is stunned.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Stunned {
    Frozen,
    Dizzy,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Stun {
    pub kind: Stunned,
    pub until: Time,
}

impl World {
    pub(crate) fn stun(&mut self, slot: Slot, kind: Stunned, duration: Milliseconds) {
        let entity = &self.entities[slot];
        let is_frozen = entity.mechanics.stun.is_some_and(|stun| stun.kind == Stunned::Frozen);
        if entity.is_alive() && !(is_frozen && kind == Stunned::Dizzy) {
            self.entities.edit(slot).mechanics.stun =
                Some(Stun { kind, until: self.clock.now + Time::from_ms(duration.0) });
            self.end_stun_if_due(slot);
        }
    }

    pub(super) fn end_stun_if_due(&mut self, slot: Slot) {
        if self.entities[slot].mechanics.stun.is_some_and(|stun| stun.until <= self.clock.now) {
            let mechanics = &mut self.entities.edit(slot).mechanics;
            mechanics.stun = None;
            mechanics.disguise.iter_mut().for_each(|disguise| disguise.recover());
        }
    }
}
