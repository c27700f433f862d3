//! The effects that an entity holds.

use crate::Instance;
use hitwire_mechanics::Stats;
use hitwire_model::time::Time;
use hitwire_model::{Name, Names, Triggers, saturate, sort_by};
use hitwire_rules::program::{EffectId, STAT_COUNT};

/// The most instances on one entity that one pack pays for.
pub const MAX_EFFECTS_OF_PACK: usize = 256;
/// The most of all packs.
pub const MAX_EFFECTS: usize = 1024;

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

    /// The extra fuel for looking through an unusually long list of them. A pack pays only for its own.
    #[inline]
    pub fn crowding(&self, payer: u16) -> u32 {
        if self.instances.len() <= 8 {
            return 0;
        }
        self.instances
            .iter()
            .filter(|instance| instance.payer == payer)
            .map(|instance| instance.effect.costs.crowding)
            .sum()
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
