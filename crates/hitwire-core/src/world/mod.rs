//! Entities, the calls that change them, timers, derived state and snapshots.

mod configure;
mod differ;
mod entities;
mod entity;
mod gauges;
mod indexes;
mod lasting;
mod lifecycle;
mod patch;
mod query;
mod signal;
mod snapshot;
mod spatial;
mod tick;
mod timers;

use crate::api::{Directive, Event, Output};
use crate::config::{self, Loaded, Rules};
use crate::error::{Code, Error, Result};
use crate::hit::Step;
use crate::packs::{Census, Runtime};
use crate::roll::{Dice, Seed};
use crate::time::Clock;
use crate::values::{Id, Who};
use entities::Entities;
use hitwire_json::Writer;
use indexes::Indexes;
use serde::Serialize;
use std::rc::Rc;

pub use entities::Slot;
pub(crate) use entity::{Entity, Stats};
pub(crate) use gauges::Gauge;
pub(crate) use lasting::{Lasting, Playing, Show};

/// The most entities in a world.
const MAX_ENTITIES: usize = 500_000;

/// Totals that only calls change.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counters {
    /// Spawns and respawns so far.
    pub lives: u64,
    /// Transformations and effect instances so far. Handles are made from these numbers.
    pub serials: u64,
    pub census: Census,
}

/// One game's combat: health, rolls, timers and forms.
pub struct World {
    pub(crate) rules: Rc<Rules>,
    pub(crate) dice: Dice,
    pub(crate) clock: Clock,
    pub(crate) counters: Counters,
    pub(crate) entities: Entities,
    pub(crate) indexes: Indexes,
    pub(crate) runtime: Runtime,
    /// The output of the present call, or else of the last one.
    pub(crate) out: Output,
    /// The steps of the hit that is being explained.
    pub(crate) trace: Option<Vec<Step>>,
    warnings: Vec<String>,
}

impl World {
    /// A world with no entities. `config` is JSON: an object, or a string with the text of a file.
    /// `spare_seed` is its seed if the config has none.
    pub fn new(config: &str, spare_seed: u32) -> Result<Self> {
        crate::memory::require_headroom()?;
        let Loaded { rules, seed, warnings } = Loaded::from_node(config::parse(config)?.root())?;
        Ok(Self {
            runtime: Runtime::new(&rules.library),
            rules: Rc::new(rules),
            dice: Dice::new(seed.unwrap_or(Seed::Number(spare_seed.into()))),
            clock: Clock::default(),
            counters: Counters::default(),
            entities: Entities::default(),
            indexes: Indexes::default(),
            out: Output::default(),
            trace: None,
            warnings,
        })
    }

    /// The events and directives of the last call. A query or a refused call has none.
    #[inline(always)]
    pub fn output(&self) -> &Output {
        &self.out
    }

    #[inline(always)]
    pub(crate) fn begin_call(&mut self) {
        self.entities.catch_up();
        self.out.events.clear();
        if !self.out.directives.is_empty() {
            self.out.directives.clear();
        }
        self.runtime.fuel.begin_call();
    }

    /// Runs what packs have queued, and sends what has changed for good.
    #[inline(always)]
    pub(crate) fn finish_call(&mut self) {
        self.run_queue();
        self.send_differences();
    }

    /// The entity with the id that the field at `path` gave.
    pub(crate) fn find(&self, id: &Id, path: &str) -> Result<Slot> {
        self.entities.slot_of(id).ok_or_else(|| {
            let predicate =
                format!("is {}, which no entity has; spawn it first, or ask has(id)", id.quoted());
            Error::new(Code::UnknownEntity, path, predicate)
        })
    }

    /// JSON of any part of the last call's output. A slot keeps its id until a later call reuses it.
    pub fn json<T: Serialize + ?Sized>(&self, value: &T) -> String {
        self.json_within(None, value)
    }

    /// The same, but left unfinished once it is longer than `most_bytes`.
    pub(crate) fn json_within<T: Serialize + ?Sized>(&self, most_bytes: Option<usize>, value: &T) -> String {
        let write_id = |slot, writer: &mut Writer| writer.write(&self.entities[slot].id);
        let mut writer = Writer::resolving(&write_id);
        writer.most_bytes = most_bytes;
        writer.write(value);
        writer.text
    }

    /// Sends the event that `make` builds from the present time and an entity.
    #[inline(always)]
    pub(crate) fn tell(&mut self, slot: Slot, make: impl FnOnce(f64, Who) -> Event) {
        self.send_event(make(self.clock.ms, Who(slot)));
    }

    /// Sends the directive that `make` builds from the present time and an entity.
    #[inline(always)]
    pub(crate) fn direct(&mut self, slot: Slot, make: impl FnOnce(f64, Who) -> Directive) {
        self.send_directive(make(self.clock.ms, Who(slot)));
    }

    #[inline(never)]
    pub(crate) fn send_event(&mut self, event: Event) {
        self.out.events.push(event);
    }

    #[inline(never)]
    pub(crate) fn send_directive(&mut self, directive: Directive) {
        self.out.directives.push(directive);
    }

    pub(crate) fn next_serial(&mut self) -> u64 {
        self.counters.serials += 1;
        self.counters.serials
    }
}
