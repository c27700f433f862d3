//! What a world holds, as plain data. It changes only through setters that record what is dirty.

mod clocks;
mod effects;
mod entities;
mod entity;
mod fuel;
mod instance;
mod lasting;
mod room;
mod stats;
mod summons;

use hitwire_model::roll::Dice;
use hitwire_model::time::Clock;

pub use {
    clocks::*, effects::*, entities::*, entity::*, fuel::*, instance::*, lasting::*, room::*, summons::*,
};

/// The most entities in a world.
pub const MAX_ENTITIES: usize = 500_000;

/// Totals that only calls change.
#[derive(Clone, Default)]
pub struct Totals {
    /// Spawns and respawns so far.
    pub lives: u64,
    /// Transformations and effect instances so far. Handles are made from these numbers.
    pub serials: u64,
    pub room: Room,
    pub requests: Requests,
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
    pub fuel: SavedFuel,
    /// In spawn order.
    pub entities: Vec<SavedEntity>,
}

impl State {
    /// `entities` is a list whose memory is reused.
    pub fn save(&self, mut entities: Vec<SavedEntity>) -> Saved {
        entities.clear();
        entities.extend(self.entities.in_spawn_order().map(|entity| self.entities.save(entity)));
        Saved {
            dice: self.dice.clone(),
            clock: self.clock,
            totals: self.totals.clone(),
            fuel: self.fuel.save(),
            entities,
        }
    }
}
