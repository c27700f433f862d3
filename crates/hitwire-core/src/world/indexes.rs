//! What makes an idle entity free: timers and spatial indexes. They hold nothing that the entities
//! do not, and catch up with those that were stirred just before they are used.

use super::spatial::{Spatial, Spot};
use super::timers::Timers;
use super::{Entity, Slot, World};
use crate::api::Role;
use crate::values::Position;
use hitwire_json::sort_by;

#[derive(Default)]
pub(crate) struct Indexes {
    pub timers: Timers,
    /// Living players.
    players: Spatial,
    /// Each reaches as far as its radius.
    disguises: Spatial,
    /// The living, once a pack has asked who is near.
    everyone: Option<Spatial>,
    /// Inside an instant of a tick: those from this place in spawn order have yet to take their step.
    pub unstepped_from: Option<u64>,
}

fn living_spot(entity: &Entity) -> Option<Spot> {
    (entity.is_present() && entity.is_alive()).then_some(Spot { at: entity.position, reach: 0.0 })
}

impl World {
    /// Moves the entity in a slot. Returns false, and does nothing, if the slot is vacant.
    #[inline(always)]
    pub fn move_slot(&mut self, slot: Slot, Position { x, y, z }: Position) -> bool {
        // Adding 0 turns -0 into 0, as JSON does.
        let Some(entity) = self.entities.place(slot, Position { x: x + 0.0, y: y + 0.0, z: z + 0.0 }) else {
            return false;
        };
        if entity.role == Role::Player
            || entity.mechanics.disguise.is_some()
            || self.indexes.everyone.is_some()
        {
            self.entities.stir(slot);
        }
        true
    }

    #[inline(always)]
    pub(crate) fn refresh_indexes(&mut self) {
        if !self.entities.stirred().is_empty() {
            self.reindex_stirred();
        }
    }

    fn reindex_stirred(&mut self) {
        // Players go first, as the disguises plan by where they are.
        let mut budget = 4 * self.indexes.disguises.size() + 64;
        for index in 0..self.entities.stirred().len() {
            self.reindex_player(self.entities.stirred()[index], &mut budget);
        }
        if budget == 0 {
            self.indexes.disguises.slots().for_each(|slot| self.entities.stir(slot));
        }
        while let Some(slot) = self.entities.pop_stirred() {
            self.plan_disguise(slot);
            let entity = &self.entities[slot];
            let radius = entity.mechanics.disguise.as_ref().map(|disguise| disguise.radius.0);
            self.indexes.disguises.set(slot, radius.map(|reach| Spot { at: entity.position, reach }));
            if let Some(everyone) = &mut self.indexes.everyone {
                everyone.set(slot, living_spot(entity));
            }
            self.indexes.timers.set(slot, entity.next_timer(), entity.order);
        }
    }

    /// Stirs each disguise whose radius a player has entered or left. When so many are looked at
    /// that `budget` runs out, it is cheaper for the caller to stir them all.
    fn reindex_player(&mut self, slot: Slot, budget: &mut usize) {
        let entity = &self.entities[slot];
        let (old, new) =
            (self.indexes.players.get(slot), living_spot(entity).filter(|_| entity.role == Role::Player));
        if old == new {
            return;
        }
        self.indexes.players.set(slot, new);
        let (Some(from), Some(to)) = (old.or(new), new.or(old)) else { return };
        self.indexes.disguises.search_both(from.at, to.at, 0.0, &mut |mimic, spot| {
            let is_inside = |player: Spot| player.at.distance_squared(spot.at) < spot.reach * spot.reach;
            if old.is_some_and(is_inside) != new.is_some_and(is_inside) {
                self.entities.stir(mimic);
            }
            *budget = budget.saturating_sub(1);
            *budget == 0
        });
    }

    /// Whether another living player is strictly nearer to an entity than `radius`.
    pub(crate) fn is_player_within(&mut self, slot: Slot, radius: f64) -> bool {
        let centre = self.entities[slot].position;
        self.indexes.players.search(centre, radius, &mut |player, spot| {
            player != slot && spot.at.distance_squared(centre) < radius * radius
        })
    }

    /// The other living entities within `radius` of one: nearest first, and then in spawn order.
    pub(crate) fn neighbours(&mut self, slot: Slot, radius: f64) -> Vec<Slot> {
        if self.indexes.everyone.is_none() {
            self.indexes.everyone = Some(Spatial::default());
            self.entities.in_spawn_order().into_iter().for_each(|slot| self.entities.stir(slot));
        }
        self.refresh_indexes();
        let (centre, mut found) = (self.entities[slot].position, Vec::new());
        self.indexes.everyone.get_or_insert_default().search(centre, radius, &mut |other, _| {
            found.extend((other != slot).then_some(other));
            false
        });
        // Distances are never negative, so their bits are in their order.
        let key = |slot: Slot| {
            (self.entities[slot].position.distance_squared(centre).to_bits(), self.entities[slot].order)
        };
        sort_by(&mut found, |&a, &b| key(a).cmp(&key(b)));
        found
    }
}
