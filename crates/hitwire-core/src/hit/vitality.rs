//! Healing and dying.

use super::Strike;
use crate::api::{Event, Heal};
use crate::error::Result;
use crate::packs::{Chain, Trigger};
use crate::values::{Id, Who};
use crate::world::{Slot, World};

impl World {
    pub(crate) fn heal(&mut self, heal: Heal) -> Result<()> {
        let slot = self.find(&heal.target, "target")?;
        self.heal_health(slot, heal.health.0);
        self.heal_stamina(slot, heal.stamina.0);
        self.finish_call();
        Ok(())
    }

    pub(crate) fn heal_health(&mut self, slot: Slot, amount: f64) {
        let entity = &self.entities[slot];
        let health = (entity.health + amount * entity.stats.healing).min(entity.stats.max_health);
        let amount = health - entity.health;
        if entity.is_alive() && amount > 0.0 {
            self.entities.edit_unseen(slot).health = health;
            self.entities.told(slot, |vitals| vitals.health = health);
            self.tell(slot, |time_ms, entity| Event::Healed { time_ms, entity, amount, health });
            self.health_changed(slot);
        }
    }

    pub(crate) fn heal_stamina(&mut self, slot: Slot, amount: f64) {
        let entity = &self.entities[slot];
        let stamina = (entity.stamina + amount).min(entity.max_stamina);
        if entity.is_alive() && stamina > entity.stamina {
            self.entities.edit(slot).stamina = stamina;
        }
    }

    /// Derives an entity's stats again, and follows up if that clamps its health.
    pub(crate) fn restat(&mut self, slot: Slot) {
        let entity = self.entities.edit(slot);
        let health = entity.health;
        entity.restat();
        if entity.health != health {
            self.health_changed(slot);
        }
    }

    pub(crate) fn kill(&mut self, id: &Id) -> Result<()> {
        let slot = self.find(id, "id")?;
        if self.entities[slot].is_alive() {
            self.entities.edit(slot).health = 0.0;
            self.die(&mut Strike::none(slot, Chain::default()));
        }
        self.finish_call();
        Ok(())
    }

    /// Follows up a blow that has left its target with no health.
    #[inline(never)]
    pub(super) fn die(&mut self, blow: &mut Strike) {
        let (slot, killer) = (blow.hit.target, blow.hit.source);
        self.fire(Trigger::Death, slot, blow);
        if let Some(killer) = killer.filter(|&killer| self.entities[killer].is_alive()) {
            self.fire(Trigger::Kill, killer, blow);
        }
        let killer = killer.map(Who);
        self.tell(slot, |time_ms, entity| Event::Died { time_ms, entity, killer });
        self.entities.told(slot, |vitals| (vitals.alive, vitals.health) = (false, 0.0));
        self.end_life(slot);
    }

    /// Ends all that only the living have, whether it died or vanished.
    pub(crate) fn end_life(&mut self, slot: Slot) {
        self.entities.edit(slot).health = 0.0;
        self.mechanics_die(slot);
        self.end_effects_at_death(slot);
        self.restat(slot);
    }
}
