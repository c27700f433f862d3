//! Replaces the config of a running world.

use super::{Entity, World};
use crate::config::Loaded;
use crate::error::Result;
use hitwire_json::Node;
use std::rc::Rc;

impl Loaded {
    /// Refuses a config that has no place for one of these entities.
    pub(super) fn check_fits(&self, entities: &mut dyn Iterator<Item = &Entity>) -> Result<()> {
        for entity in entities {
            entity
                .mechanics
                .shape
                .iter()
                .try_for_each(|shape| shape.check_forms_remain(&entity.id, &self.rules))?;
        }
        Ok(())
    }
}

impl World {
    pub(crate) fn configure(&mut self, config: Node) -> Result<()> {
        let loaded = Loaded::from_node(config)?;
        loaded
            .check_fits(&mut self.entities.in_spawn_order().into_iter().map(|slot| &self.entities[slot]))?;
        self.adopt(loaded);
        self.finish_call();
        Ok(())
    }

    pub(super) fn adopt(&mut self, Loaded { rules, warnings, .. }: Loaded) {
        let old = std::mem::replace(&mut self.rules, Rc::new(rules));
        self.warnings = warnings;
        let spent = self.runtime.fuel.record(&old.library, self.clock.now);
        self.runtime.refuel(spent, &self.rules.library, self.clock.now);
        let mut new = self.rules.library.newly_attachable(&old.library);
        let mut starting = Vec::new();
        for slot in self.entities.in_spawn_order() {
            self.reload_mechanics(slot);
            starting.push((slot, self.reload_effects(slot, &mut new)));
        }
        // Only now, as a `start` rule may reach any entity.
        for (slot, serials) in starting {
            self.start_effects(slot, serials);
            self.run_queue();
        }
    }
}
