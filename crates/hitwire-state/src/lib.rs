//! What a world holds, as plain data. It changes only through setters that record what is dirty.

mod effects;
mod entities;
mod entity;
mod fuel;
mod instance;
mod lasting;

use hitwire_model::roll::Dice;
use hitwire_model::time::Clock;

pub use {effects::*, entities::*, entity::*, fuel::*, instance::*, lasting::*};

/// The most entities in a world.
pub const MAX_ENTITIES: usize = 500_000;

/// Totals that only calls change.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    /// Spawns and respawns so far.
    pub lives: u64,
    /// Transformations and effect instances so far. Handles are made from these numbers.
    pub serials: u64,
    pub footprint: Footprint,
}

#[derive(Clone)]
pub struct State {
    pub dice: Dice,
    pub clock: Clock,
    pub totals: Totals,
    pub fuel: Fuel,
    pub entities: Entities,
}

/// A state between two calls, apart from any world. Checkpoints and snapshots both hold one.
#[derive(Clone)]
pub struct Saved {
    pub dice: Dice,
    pub clock: Clock,
    pub totals: Totals,
    pub fuel: Option<FuelSpent>,
    /// In spawn order.
    pub entities: Vec<SavedEntity>,
}

impl State {
    /// `room` is a list whose memory is reused.
    pub fn save(&self, library: &hitwire_rules::program::Library, mut room: Vec<SavedEntity>) -> Saved {
        room.clear();
        room.extend(self.entities.in_spawn_order().map(|entity| self.entities.save(entity)));
        let fuel = self.fuel.spent(library, self.clock.now);
        Saved { dice: self.dice.clone(), clock: self.clock, totals: self.totals, fuel, entities: room }
    }
}
