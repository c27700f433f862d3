//! What makes an idle entity free: timers and spatial indexes. They hold nothing that the entities do not.

mod spatial;
mod timers;

use crate::shots::{Disc, Grid, WallIndex};

use rustc_hash::FxHashSet;
pub(crate) use spatial::{Spatial, Spot};
use timers::Timers;

#[derive(Clone, Default)]
pub(crate) struct Indexes {
    pub timers: Timers,
    /// Living players.
    pub players: Spatial,
    /// Those that watch for players, each reaching as far as its radius.
    pub watchers: Spatial,
    /// The living, once a pack has asked who is near.
    pub everyone: Spatial,
    /// The living, as the shots' present step found them.
    pub grid: Grid,
    /// Those near the shot that is moving. It is kept, so that a step allocates nothing.
    pub near: Vec<Disc>,
    pub walls: WallIndex,
    /// The slots of those that shots may orbit.
    pub orbited: FxHashSet<u64>,
    /// Whether the shots are taking a step.
    pub is_stepping: bool,
    /// Inside an instant of a tick: those from this place in spawn order have yet to take their turn.
    pub waiting_from: Option<u64>,
}
