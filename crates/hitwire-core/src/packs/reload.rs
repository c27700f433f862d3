//! How running effects follow a new config.

use super::instance::{Census, Instance};
use super::program::{Effect, Library};
use crate::world::{Slot, World};
use std::mem::discriminant;
use std::ops::Range;
use std::rc::Rc;

impl Library {
    /// The effects that attach, and that an `old` library lacked.
    pub fn newly_attachable(&self, old: &Self) -> Vec<Rc<Effect>> {
        self.attachable.iter().filter(|effect| old.get(&effect.name).is_none()).cloned().collect()
    }
}

impl World {
    /// Brings an entity's effects and stats up to date, and offers it the `new` effects. Returns the
    /// serials of those that it took, whose `start` is yet to fire.
    pub(crate) fn reload_effects(&mut self, slot: Slot, new: &mut Vec<Rc<Effect>>) -> Range<u64> {
        self.move_instances(slot);
        new.retain(|effect| !self.runtime.fuel.is_dry(effect.pack));
        // `attach` reads the new stats, but only the final max health may clamp its health.
        let entity = self.entities.edit(slot);
        let health = entity.health;
        entity.restat();
        let serials = if entity.is_alive() { self.give_first(slot, &[], new) } else { 0..0 };
        self.entities.edit(slot).health = health;
        self.restat(slot);
        serials
    }

    /// Moves an entity's instances to the effects of a new config.
    fn move_instances(&mut self, slot: Slot) {
        let (rules, now) = (self.rules.clone(), self.clock.now);
        let successor = |old: &Instance| {
            rules.library.get(&old.effect.name).filter(|new| new.keep_on_death || !old.is_remnant)
        };
        self.end_instances(slot, &|old| successor(old).is_none());
        let mut overgrown = Vec::new();
        for index in 0..self.entities[slot].effects.instances.len() {
            let old = &self.entities[slot].effects.instances[index];
            let Some(effect) = successor(old) else { continue };
            let mut census = self.counters.census;
            census -= Census::of(&old.effect);
            census += Census::of(effect);
            if !census.fits() {
                overgrown.push(old.serial);
                let message = "the world cannot hold its new size, so it was ended; let fewer hold it";
                self.skip_with_problem(effect, &"".into(), message);
                continue;
            }
            self.counters.census = census;
            let mut new = old.record(now).into_instance(effect, old.is_remnant);
            // A handle that has stopped is never used again, so other shows get other handles.
            let kinds =
                |effect: &Effect| effect.shows.iter().map(|show| discriminant(&show.0)).collect::<Vec<_>>();
            if kinds(&old.effect) != kinds(effect) {
                new.serial = self.next_serial();
            }
            *self.instance_mut(slot, index) = new;
            self.follow_stacks(slot, index);
        }
        self.end_instances(slot, &|old| overgrown.contains(&old.serial));
    }
}
