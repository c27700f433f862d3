//! What a world holds, as plain data. It changes only through setters that record what work is pending.

mod clocks;
mod dormant;
mod effects;
mod entities;
mod entity;
mod flat;
mod fuel;
mod instance;
mod lasting;
mod offers;
mod room;
mod shot;
mod stats;
mod summons;

use hitwire_model::roll::Dice;
use hitwire_model::time::Clock;
use hitwire_model::{Table, Wall};
use hitwire_rules::program::Library;
use std::sync::Arc;

pub use clocks::{Clocks, Countdown};
pub use dormant::{Dormant, Sleep, Stored};
pub use effects::{CROWD, Effects, MAX_EFFECTS, MAX_EFFECTS_OF_MODS, MAX_EFFECTS_OF_PACK, Summary};
pub use entities::{Body, Change, Entities};
pub use entity::{Entity, Extras, Listeners, Pools, SavedEntity};
pub use flat::Flat;
pub use fuel::{Account, Fuel, NOBODY, SavedFuel, SavedMeter};
pub use instance::{Instance, Source};
pub use lasting::Lasting;
pub use offers::{MAX_CHOICES, MAX_WAITING, Offers};
pub use room::Room;
pub use shot::{Course, Form, KeptStat, Shot, Shots};
pub use summons::{ByRoot, MAX_REQUESTS, Requests};

/// The most entities in a world.
pub const MAX_ENTITIES: usize = 500_000;
/// The most walls.
pub const MAX_WALLS: usize = 20_000;

/// Totals that only calls change.
#[derive(Clone, Default)]
pub struct Totals {
    /// Spawns and respawns so far.
    pub lives: u64,
    /// Transformations and effect instances so far. Handles are made from these numbers.
    pub serials: u64,
    pub room: Room,
    pub requests: Requests,
    /// The effects with an `attach` that have left the config or been suspended: the last life that was offered each,
    /// and its attach key. When one is back, it is offered only to later lives, unless the key has changed.
    pub absent: Arc<Table<(u64, u64)>>,
    pub walls: Arc<Vec<Wall>>,
}

#[derive(Clone)]
pub struct State {
    pub dice: Dice,
    pub clock: Clock,
    pub totals: Totals,
    pub fuel: Fuel,
    pub entities: Entities,
    pub shots: Shots,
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
    pub shots: Shots,
}

impl State {
    /// `entities` is a list whose memory is reused.
    pub fn save(&self, library: &Library, mut entities: Vec<SavedEntity>) -> Saved {
        entities.clear();
        entities.extend(self.entities.in_spawn_order().map(|entity| self.entities.save(entity)));
        Saved {
            dice: self.dice.clone(),
            clock: self.clock,
            totals: self.totals.clone(),
            fuel: self.fuel.save(library),
            entities,
            shots: self.shots.clone(),
        }
    }
}
