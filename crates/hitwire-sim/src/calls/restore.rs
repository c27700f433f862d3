//! Becomes a saved state, from a snapshot or a checkpoint, and sends the difference.

use super::common::finish;
use super::lifecycle::remove;
use super::reload::{adopt, check_fit};
use crate::{Sim, differ, effects};
use hitwire_model::{Handle, Result};
use hitwire_rules::Rules;
use hitwire_state::{Effects, Fuel, Saved, SavedEntity};
use std::sync::Arc;

impl Sim {
    /// Becomes a saved state. `rules` are those that it was saved under. With `next_rules`: as if [`Self::set_rules`] followed at once.
    pub fn load(&mut self, saved: &Saved, rules: Arc<Rules>, next_rules: Option<Arc<Rules>>) -> Result<()> {
        self.begin_call();
        if let Some(next_rules) = &next_rules {
            saved.entities.iter().try_for_each(|saved| check_fit(&saved.entity, next_rules))?;
        }
        if Arc::ptr_eq(&rules, &self.rules) {
            self.state.fuel.rewind(saved.fuel.clone(), &rules, saved.clock.now);
        } else {
            self.state.fuel = Fuel::new(saved.fuel.clone(), &rules, saved.clock.now);
        }
        (self.state.dice, self.state.clock) = (saved.dice.clone(), saved.clock);
        let places: Vec<_> = saved.entities.iter().map(|saved| place_of(self, saved)).collect();
        remove_all_but(self, &places);
        (self.rules, self.state.totals) = (rules, saved.totals.clone());
        let order =
            saved.entities.iter().zip(places).map(|(saved, place)| put_back(self, saved, place)).collect();
        self.state.entities.set_spawn_order(order);
        // What was saved had settled.
        self.state.entities.keep_unsettled(0);
        if let Some(next_rules) = next_rules {
            adopt(self, next_rules);
        }
        finish(self);
        Ok(())
    }
}

/// The entity that viewers can take for a saved one.
fn place_of(sim: &Sim, SavedEntity { entity: saved, .. }: &SavedEntity) -> Option<Handle> {
    sim.entities().find(&saved.id).filter(|&entity| {
        let present = &sim.entities()[entity];
        present.role == saved.role && present.kind == saved.kind
    })
}

fn remove_all_but(sim: &mut Sim, kept: &[Option<Handle>]) {
    if kept.iter().flatten().count() < sim.entities().count() {
        let kept: rustc_hash::FxHashSet<Handle> = kept.iter().flatten().copied().collect();
        let leaving: Vec<Handle> =
            sim.entities().in_spawn_order().filter(|entity| !kept.contains(entity)).collect();
        leaving.into_iter().for_each(|entity| remove(sim, entity));
    }
}

fn put_back(sim: &mut Sim, saved: &SavedEntity, place: Option<Handle>) -> Handle {
    let Some(entity) = place else {
        let entity = sim.state.entities.insert(saved.clone(), &sim.rules.mechanics);
        sim.send(differ::spawned(sim, entity));
        send_effects(sim, entity, &Effects::default(), &saved.entity.effects);
        return entity;
    };
    if let Some(old) = sim.state.entities.replace(entity, saved, &sim.rules.mechanics) {
        send_effects(sim, entity, &old.effects, &saved.entity.effects);
    }
    entity
}

/// Tells how an entity's effects differ from the `old` ones that viewers hold.
fn send_effects(sim: &mut Sim, entity: Handle, old: &Effects, new: &Effects) {
    let mut names = old.names(&|instance| new.summary(&instance.effect.name).is_none());
    names.append(&mut new.names(&|_| true));
    names.iter().for_each(|name| effects::tell(sim, entity, name, old.summary(name)));
}
