//! The effects that an entity holds.

use crate::Instance;
use hitwire_model::time::Time;
use hitwire_model::{Event, Handle, Id, Name, Names, saturate};
use hitwire_rules::program::EffectId;

/// The most instances on one entity that one pack pays for.
pub const MAX_EFFECTS_OF_PACK: usize = 256;
/// The most of all packs.
pub const MAX_EFFECTS: usize = 1024;
/// The most of all mods, so that the game always has places left.
pub const MAX_EFFECTS_OF_MODS: usize = 512;
/// With more than this, looking through them costs fuel.
pub const CROWD: usize = 8;

#[derive(Clone, Default)]
pub struct Effects {
    /// In the order first gained.
    pub instances: Vec<Instance>,
    /// The rolls spent in this life, by stream, in order.
    pub streams: Vec<(u64, u64)>,
    /// Those that it gets at spawn and at each respawn.
    pub listed: Names,
    /// False if no instance has `blocks`, which saves looking.
    pub may_block: bool,
}

/// What viewers hold of an effect: the total stacks, the latest source and the latest end of its instances.
#[derive(Clone, PartialEq)]
pub struct Summary {
    /// The effect's key, which holds under any rules.
    pub key: u64,
    effect: Name,
    pub stacks: f64,
    source: Option<Id>,
    ends: Option<Time>,
    turns: Option<u32>,
    ready: Option<(Time, u32)>,
}

impl Summary {
    fn of(instance: &Instance) -> Self {
        let clocks = instance.clocks();
        Self {
            key: instance.effect.key,
            effect: instance.effect.name.clone(),
            stacks: instance.stacks,
            source: instance.source.as_ref().map(|source| source.id.clone()),
            ends: instance.ends,
            turns: clocks.turns.map(|turns| turns.left),
            ready: instance.effect.ability.as_ref().map(|_| (clocks.ready, clocks.ready_in.left)),
        }
    }

    /// Whether it differs from another in nothing but who applied it.
    pub fn differs_only_in_source(&self, other: &Self) -> bool {
        (self.stacks, self.ends, self.turns, self.ready)
            == (other.stacks, other.ends, other.turns, other.ready)
    }

    pub fn removed(self, time_ms: f64, entity: Handle) -> Event {
        Event::EffectRemoved { time_ms, entity, effect: self.effect }
    }

    pub fn applied(self, time_ms: f64, entity: Handle) -> Event {
        Event::EffectApplied {
            time_ms,
            entity,
            effect: self.effect,
            stacks: self.stacks,
            source: self.source,
            ends_ms: self.ends.map(Time::ms),
            remaining_turns: self.turns.map(f64::from),
            ready_ms: self.ready.map(|ready| ready.0.ms()),
            ready_in_turns: self.ready.map(|ready| ready.1.into()),
        }
    }
}

impl Effects {
    pub fn running(&self) -> impl Iterator<Item = &Instance> {
        self.instances.iter().filter(|instance| !instance.is_remnant)
    }

    pub fn position_of(&self, effect: EffectId) -> Option<usize> {
        self.instances.iter().position(|instance| instance.effect.id == effect && !instance.is_remnant)
    }

    pub fn stacks_of(&self, effect: EffectId) -> f64 {
        self.running()
            .filter(|instance| instance.effect.id == effect)
            .fold(0.0, |total, instance| total + instance.stacks)
    }

    pub fn summary(&self, key: u64) -> Option<Summary> {
        let mut instances = self.running().filter(|held| held.effect.key == key);
        let first = instances.next()?;
        let (mut all, mut latest) = (Summary::of(first), first);
        for instance in instances.take(if first.is_one_of_many() { usize::MAX } else { 0 }) {
            all.stacks = saturate(all.stacks + instance.stacks);
            all.ends = all.ends.zip(instance.ends).map(|(a, b)| a.max(b));
            all.turns = all.turns.and_then(|turns| Some(turns.max(instance.clocks().turns?.left)));
            latest = if latest.is_latest { latest } else { instance };
        }
        all.source = latest.source.as_ref().map(|source| source.id.clone());
        Some(all)
    }

    /// That of the effect of the instance at an index.
    pub fn summary_at(&self, index: usize) -> Option<Summary> {
        let instance = &self.instances[index];
        if instance.is_one_of_many() {
            self.summary(instance.effect.key)
        } else {
            (!instance.is_remnant).then(|| Summary::of(instance))
        }
    }

    /// The running effects that have a chosen instance, each once.
    pub fn summaries(&self, is_chosen: &dyn Fn(&Instance) -> bool) -> Vec<Summary> {
        let mut all: Vec<Summary> = Vec::new();
        for (index, instance) in self.instances.iter().enumerate() {
            let is_seen =
                || instance.is_one_of_many() && all.iter().any(|seen| seen.key == instance.effect.key);
            if !instance.is_remnant && is_chosen(instance) && !is_seen() {
                all.extend(self.summary_at(index));
            }
        }
        all
    }

    /// The extra fuel for looking through an unusually long list of them.
    #[inline]
    pub fn crowding(&self) -> u32 {
        if self.instances.len() <= CROWD { 0 } else { self.instances.len() as u32 / 2 }
    }

    /// When the next timer is due, and when the next expiry is, which waits for all others.
    pub(crate) fn next_timers(&self) -> (Time, Time) {
        let (mut early, mut late) = (Time::NEVER, Time::NEVER);
        for instance in self.running() {
            early = early.min(instance.next_interval.unwrap_or(Time::NEVER));
            early = early.min(instance.attempt().unwrap_or(Time::NEVER));
            match instance.ends {
                Some(ends) if !instance.is_interval_due(ends) => late = late.min(ends),
                ends => early = early.min(ends.unwrap_or(Time::NEVER)),
            }
        }
        (early, late)
    }
}
