//! The effects that an entity holds.

use crate::Instance;
use hitwire_mechanics::Stats;
use hitwire_model::time::Time;
use hitwire_model::{Name, Names, Triggers, saturate, sort_by};
use hitwire_rules::program::{Effect, EffectId, STAT_COUNT};
use std::ops::{AddAssign, SubAssign};

/// The most effects on one entity.
pub const MAX_EFFECTS: usize = 256;

/// The memory that packs hold in a world, counted against its limits.
#[derive(Clone, Copy, Default)]
pub struct Footprint {
    /// Each instance counts once, and once more for every var.
    pub instances: usize,
    /// Each rule's gate on each instance, and each rule's stream of rolls on each entity. Unusually
    /// long text counts too, as `sync` repeats it for every instance.
    pub marks: usize,
}

impl Footprint {
    pub const MAX: Self = Self { instances: 1_000_000, marks: 4_000_000 };

    pub fn of(effect: &Effect) -> Self {
        Self {
            instances: 1 + effect.vars.len(),
            marks: effect.gates + effect.text_bytes.saturating_sub(128) / 16,
        }
    }

    pub fn fits(self) -> bool {
        self.instances <= Self::MAX.instances && self.marks <= Self::MAX.marks
    }
}

impl AddAssign for Footprint {
    fn add_assign(&mut self, other: Self) {
        self.instances += other.instances;
        self.marks += other.marks;
    }
}

impl SubAssign for Footprint {
    fn sub_assign(&mut self, other: Self) {
        self.instances -= other.instances;
        self.marks -= other.marks;
    }
}

#[derive(Clone, Default)]
pub struct Effects {
    /// In the order first gained.
    pub instances: Vec<Instance>,
    /// The rolls spent in this life, by stream, in order.
    pub streams: Vec<(u64, u64)>,
    /// Those that it gets at spawn and at each respawn.
    pub listed: Names,
}

impl Effects {
    pub fn running(&self) -> impl Iterator<Item = &Instance> {
        self.instances.iter().filter(|instance| !instance.is_remnant)
    }

    pub fn named(&self, name: &Name) -> Option<&Instance> {
        self.running().find(|instance| instance.effect.name == *name)
    }

    pub fn position_of(&self, effect: EffectId) -> Option<usize> {
        self.instances.iter().position(|instance| instance.effect.id == effect && !instance.is_remnant)
    }

    /// The extra fuel for looking through an unusually long list of them.
    #[inline]
    pub fn crowding(&self) -> u64 {
        self.instances.len().saturating_sub(8) as u64
    }

    pub fn footprint(&self) -> Footprint {
        let mut footprint = Footprint { instances: 0, marks: self.streams.len() };
        self.instances.iter().for_each(|instance| footprint += Footprint::of(&instance.effect));
        footprint
    }

    pub(crate) fn triggers(&self) -> Triggers {
        self.running().fold(Triggers::default(), |all, instance| all.with(instance.effect.triggers))
    }

    pub(crate) fn next_timer(&self) -> Time {
        let next = |instance: &Instance| {
            instance.ends.unwrap_or(Time::NEVER).min(instance.next_interval.unwrap_or(Time::NEVER))
        };
        self.instances.iter().fold(Time::NEVER, |first, instance| first.min(next(instance)))
    }

    pub(crate) fn modify(&self, stats: &mut Stats) {
        stats.is_protected |= self.running().any(|instance| instance.effect.protects);
        if self.instances.iter().all(|instance| instance.effect.stats.is_empty()) {
            return;
        }
        // Sums round, so they are taken in one order, whatever the order of gaining.
        let mut modifying: Vec<&Instance> =
            self.instances.iter().filter(|instance| !instance.effect.stats.is_empty()).collect();
        sort_by(&mut modifying, |a, b| a.effect.id.cmp(&b.effect.id));
        let floors = [stats.max_health.min(1.0), 0.0, 0.0, 0.0, 0.0];
        let all: [&mut f64; STAT_COUNT] = [
            &mut stats.max_health,
            &mut stats.scale,
            &mut stats.speed,
            &mut stats.damage,
            &mut stats.healing,
        ];
        for (index, stat) in all.into_iter().enumerate() {
            let (mut adds, mut muls) = (0.0, 1.0);
            for instance in &modifying {
                adds += instance.scaled[2 * index];
                muls *= instance.scaled[2 * index + 1];
            }
            *stat = saturate((*stat + adds) * muls).max(floors[index]);
        }
    }
}
