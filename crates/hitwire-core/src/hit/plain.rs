//! The common hit that nothing reacts to, which needs no pipeline. The tests hold the two equal.

use crate::world::{Gauge, Slot, World};

impl World {
    /// If a hit with no options would only take its amount off the target's health, deals it and
    /// returns the health that is left. Otherwise changes nothing. It writes no Output, as the one
    /// `damaged` event follows from the arguments.
    #[inline(always)]
    pub fn damage_if_plain(&mut self, source: Option<Slot>, target: Slot, amount: f64) -> Option<f64> {
        let gauge = self.entities.gauges.get(target).or_else(|| self.read_gauge(target))?;
        let health = gauge.health - amount;
        if health <= gauge.floor {
            return None;
        }
        if let Some(source) = source {
            let attacker = self.entities.get(source)?;
            let is_bare_attack = source != target
                && attacker.is_alive()
                && attacker.stats.damage == 1.0
                && !attacker.effects.hears_hits();
            // Last, as it spends a roll when it holds.
            if !is_bare_attack || !self.mechanics_pass_attack(source, amount) {
                return None;
            }
        }
        if self.entities.gauges.set_health(target, health) {
            self.entities.catch_up();
        }
        Some(health)
    }

    #[inline(never)]
    fn read_gauge(&mut self, slot: Slot) -> Option<Gauge> {
        self.entities.catch_up();
        let entity = self.entities.get(slot)?;
        let reacts_to_all = entity.stats.protected || entity.effects.hears_hits();
        let floor = if reacts_to_all { f64::INFINITY } else { self.mechanics_floor(entity) };
        let gauge = Gauge { health: entity.health, floor };
        self.entities.gauges.set(slot, gauge);
        Some(gauge)
    }
}
