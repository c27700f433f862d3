//! The common hit that nothing reacts to, which needs no pipeline. The tests hold the two equal.

use crate::world::{Slot, World};

impl World {
    /// If a hit with no options would only take its amount off the target's health, deals it and
    /// returns the health that is left. Otherwise changes nothing. It writes no Output, as the one
    /// `damaged` event follows from the arguments.
    #[inline(always)]
    pub fn damage_if_plain(&mut self, source: Option<Slot>, target: Slot, amount: f64) -> Option<f64> {
        let victim = self.entities.get(target)?;
        let health = victim.health - amount;
        if health <= 0.0
            || victim.stats.protected
            || victim.effects.hears_hits()
            || !self.mechanics_ignore_wound(victim, health)
        {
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
        self.entities.edit_unseen(target).health = health;
        Some(health)
    }
}
