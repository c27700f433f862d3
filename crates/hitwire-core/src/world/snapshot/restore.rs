use super::read::{Saved, read};
use crate::config::Loaded;
use crate::error::Result;
use crate::roll::Dice;
use crate::values::Who;
use crate::world::{Counters, Entity, World};
use hitwire_json::Node;
use std::rc::Rc;

impl World {
    /// Becomes the world of a snapshot, and sends the difference.
    pub fn restore(&mut self, snapshot: &str) -> Result<()> {
        self.begin_call();
        self.restore_with(snapshot, None)
    }

    /// The same, as if `configure` followed at once with this JSON.
    pub fn restore_configured(&mut self, snapshot: &str, config: &str) -> Result<()> {
        self.begin_call();
        self.restore_with(snapshot, Some(crate::config::parse(config)?.root()))
    }

    /// With a config: as if `configure` followed at once.
    pub(crate) fn restore_with(&mut self, snapshot: &str, config: Option<Node>) -> Result<()> {
        // For the entities, which take more room than their text.
        crate::memory::require_room_for(snapshot.len().saturating_add(snapshot.len() / 2))?;
        let saved = read(snapshot, &self.rules)?;
        let loaded = config.map(Loaded::from_node).transpose()?;
        if let Some(loaded) = &loaded {
            loaded.check_fits(&mut saved.entities.iter().map(|entity| &**entity))?;
        }
        self.become_saved(saved);
        if let Some(loaded) = loaded {
            self.adopt(loaded);
        }
        self.finish_call();
        Ok(())
    }

    fn become_saved(&mut self, Saved { rules, world, entities, positions }: Saved) {
        if !Rc::ptr_eq(&rules, &self.rules) {
            self.warnings.clear();
        }
        self.runtime.refuel(world.fuel, &rules.library, world.time);
        self.rules = rules;
        self.dice = Dice::new(world.seed);
        self.clock.set(world.time);
        self.clock.carry = world.carry;
        for slot in self.entities.in_spawn_order() {
            let old = &self.entities[slot];
            let new = positions.get(&old.id).map(|&position| &entities[position as usize]);
            if new.is_none_or(|new| new.role != old.role || new.kind != old.kind) {
                self.remove(slot);
            }
        }
        self.counters = Counters { lives: world.lives, serials: world.serials, ..Counters::default() };
        entities.into_iter().for_each(|entity| self.put_back(*entity));
    }

    /// Takes the place of the entity with its id, if any, and tells how their effects differ.
    fn put_back(&mut self, entity: Entity) {
        self.counters.census += entity.effects.census();
        let (slot, old) = match self.entities.slot_of(&entity.id) {
            Some(slot) => (slot, std::mem::replace(self.entities.edit(slot), entity).effects),
            None => {
                let slot = self.entities.insert(entity);
                self.send_event(self.spawned_event(slot));
                (slot, Default::default())
            }
        };
        for instance in old.running() {
            if self.entities[slot].effects.named(&instance.effect.name).is_none() {
                self.tell_removed(slot, instance);
            }
        }
        for instance in self.entities[slot].effects.running() {
            if old.named(&instance.effect.name).is_none_or(|old| old.told() != instance.told()) {
                self.out.events.push(instance.applied(self.clock.ms, Who(slot)));
            }
        }
    }
}
