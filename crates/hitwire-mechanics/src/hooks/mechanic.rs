use super::{Context, Look, Stats, Strike, Tuning};
use hitwire_model::read::Read;
use hitwire_model::time::Time;
use hitwire_model::{
    DisguiseSpec, EntityPatch, EntitySpec, Event, Handle, Id, MechanicStates, Name, Report, Result, Role,
    Signal, Tags,
};
use serde::Serialize;
use std::sync::Arc;

/// A mechanic's part of the config.
pub trait Settings: Serialize + Send + Sync + 'static {
    /// Reports what no one value can show, such as a link to a missing form.
    fn check(&self, _: &mut Vec<Report>) {}

    /// Reports what is valid, but can never act.
    fn warn(&self, _: &mut Vec<Report>) {}

    /// The base of a stat that it owns.
    fn tuning(&self, _: Tuning) -> Option<f64> {
        None
    }
}

/// For a mechanic that has no part of the config.
impl Settings for () {}

/// In which roles of a hit an entity needs a mechanic's hooks. Other hits skip them.
#[derive(Clone, Copy, Default)]
pub struct Interest {
    pub as_source: bool,
    pub as_target: bool,
}

/// What a pack can ask of a mechanic.
#[derive(Clone)]
pub enum Request {
    Shape(Name),
    Evolve(Option<Name>),
    Disguise(Option<Arc<DisguiseSpec>>),
}

impl Request {
    /// The key of its action.
    pub fn verb(&self) -> &'static str {
        match self {
            Self::Shape(_) => "shape",
            Self::Evolve(_) => "evolve",
            Self::Disguise(_) => "disguise",
        }
    }
}

/// What in a snapshot could not have come about.
pub type Contradiction = &'static str;

pub const DEAD_YET_ACTIVE: Contradiction = "is dead, yet stunned, disguised, transforming or on a streak";
pub const TIMER_OUT_OF_TIME: Contradiction = "has a timer that does not fit the world's time";

/// What a snapshot's entity is checked against.
pub struct Restoring<'r, M: Mechanic> {
    pub settings: Option<&'r M::Settings>,
    pub now: Time,
    pub is_alive: bool,
}

/// A built-in mechanic. The type itself is its state on one entity, and each hook does nothing by default.
#[allow(unused_variables)]
pub trait Mechanic: Clone + Default + Send + Sync + 'static {
    /// Its key in the config, its stream of rolls, and what `explain` calls it.
    const NAME: &str;
    /// Whether its hooks run before those of the mechanics that are not.
    const IS_EARLY: bool = false;
    type Settings: Settings;
    /// State that no stat, look or timer can read, and that is therefore cheap to change.
    type Counters: Clone + Default + Send + Sync;
    /// What it remembers from one hook of a hit or a patch to a later one.
    type Notes: Default;
    /// Its keys in a snapshot's entity. Saves depend on them: add only keys that may be absent.
    type Record: Serialize + Read;

    fn record(&self, counters: &Self::Counters, now: Time) -> Self::Record;
    fn restore(record: Self::Record, world: Restoring<Self>)
    -> Result<(Self, Self::Counters), Contradiction>;

    // Checks, which come before any change.

    fn spawn(spec: &EntitySpec, settings: Option<&Arc<Self::Settings>>) -> Result<Self> {
        Ok(Self::default())
    }
    fn check_patch(&self, id: &Id, patch: &EntityPatch) -> Result<()> {
        Ok(())
    }
    fn check_signal(&self, id: &Id, signal: &Signal) -> Result<()> {
        Ok(())
    }
    // What follows from its state.

    fn interest(&self, role: Role, is_on: bool) -> Interest {
        Interest::default()
    }
    /// In place of the game's own.
    fn base_max_health(&self) -> Option<f64> {
        None
    }
    fn stats(&self, stats: &mut Stats) {}
    /// What it multiplies the base of a declared stat by, if it multiplies any.
    fn multiplier(&self, stat: &str) -> Option<f64> {
        None
    }
    fn look(&self, look: &mut Look) {}
    fn tags(&self) -> Option<&Tags> {
        None
    }
    /// The serial that it took from [`Context::next_serial`].
    fn serial(&self) -> Option<u64> {
        None
    }
    fn next_timer(&self) -> Time {
        Time::NEVER
    }
    /// With a radius, it gets [`Self::plan`] whenever it moves, or a player crosses that radius.
    fn watch_radius(&self) -> Option<f64> {
        None
    }
    fn describe(world: &mut impl Context<Self>, entity: Handle, state: &mut MechanicStates) {}

    // A hit, in the order of its phases.

    fn attack(world: &mut impl Context<Self>, strike: &mut Strike, notes: &mut Self::Notes) {}
    /// A killing blow, which it may turn aside by raising `health_after`.
    fn lethal(world: &mut impl Context<Self>, strike: &mut Strike, notes: &mut Self::Notes) {}
    fn react(world: &mut impl Context<Self>, strike: &Strike, notes: &mut Self::Notes) {}

    // All else that happens to an entity.

    fn begin_life(world: &mut impl Context<Self>, entity: Handle) {}
    fn end_life(world: &mut impl Context<Self>, entity: Handle) {}
    /// Readies it for a new life. Its counters are reset for it.
    fn respawn(world: &mut impl Context<Self>, entity: Handle) {
        *world.state_mut(entity) = Self::default();
    }
    /// Any change of health but a hit's or a patch's, if it has an interest as a target.
    fn health_changed(world: &mut impl Context<Self>, entity: Handle) {}
    /// Before the patch's stats are derived.
    fn patch(world: &mut impl Context<Self>, entity: Handle, patch: &EntityPatch, notes: &mut Self::Notes) {}
    fn patched(
        world: &mut impl Context<Self>,
        entity: Handle,
        health_changed: bool,
        notes: &mut Self::Notes,
    ) {
    }
    fn signal(world: &mut impl Context<Self>, entity: Handle, signal: &Signal) {}
    /// Does what a pack asks of a living entity, if that is its business. An `Err` says why it cannot.
    fn request(
        world: &mut impl Context<Self>,
        entity: Handle,
        request: &Request,
    ) -> Result<(), &'static str> {
        Ok(())
    }
    /// An event that a mechanic has sent.
    fn hear(world: &mut impl Context<Self>, event: &Event) {}
    /// Some timer of the entity is due, though perhaps not this mechanic's.
    fn run_timers(world: &mut impl Context<Self>, entity: Handle) {}
    fn plan(world: &mut impl Context<Self>, entity: Handle) {}
    /// The config has been replaced.
    fn reload(world: &mut impl Context<Self>, entity: Handle) {}
}
