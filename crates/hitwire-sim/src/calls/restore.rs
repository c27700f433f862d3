//! Takes other rules, or becomes a saved state, and sends the difference.

use super::common::finish;
use super::lifecycle::remove;

use crate::{Sim, differ, effects, reload, shots};
use hitwire_model::Handle;
use hitwire_rules::Rules;
use hitwire_state::{Fuel, Saved, SavedEntity};
use std::sync::Arc;

impl Sim {
    /// Replaces the rules.
    pub fn set_rules(&mut self, rules: Arc<Rules>) {
        self.begin_call();
        self.state.fuel = Fuel::restored(&self.state.fuel.save(&self.rules.library), &rules, self.now());
        let old = std::mem::replace(&mut self.rules, rules);
        reload::follow(self, old);
        finish(self);
    }

    /// Becomes a state that was saved under `rules`, and goes on under `next_rules` as if [`Self::set_rules`] followed at once.
    pub fn load(&mut self, saved: &Saved, rules: &Arc<Rules>, next_rules: &Arc<Rules>) {
        self.begin_call();
        let old =
            std::mem::replace(&mut self.state.fuel, Fuel::restored(&saved.fuel, next_rules, saved.clock.now));
        if Arc::ptr_eq(next_rules, &self.rules) {
            self.state.fuel.succeed(old);
        }
        (self.state.dice, self.state.clock) = (saved.dice.clone(), saved.clock);
        let (old_shots, old_rules) = (std::mem::take(&mut self.state.shots), self.rules.clone());
        let places: Vec<_> = saved.entities.iter().map(|saved| place_of(self, saved)).collect();
        remove_all_but(self, &places);
        (self.rules, self.state.totals) = (rules.clone(), saved.totals.clone());
        let order =
            saved.entities.iter().zip(places).map(|(saved, place)| put_back(self, saved, place)).collect();
        self.state.entities.set_spawn_order(order);
        // What was saved had settled.
        self.state.entities.keep_unsettled(0);
        shots::load(self, &saved.shots);
        self.rules = next_rules.clone();
        if !Arc::ptr_eq(rules, next_rules) {
            reload::follow(self, rules.clone());
        }
        shots::send_differences(self, &old_shots, &old_rules);
        differ::send_suspensions(self);
        finish(self);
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
        let kept: rustc_hash::FxHashSet<u64> =
            kept.iter().flatten().map(|entity| entity.slot.into()).collect();
        let leaving: Vec<Handle> =
            sim.entities().in_spawn_order().filter(|entity| !kept.contains(&entity.slot.into())).collect();
        leaving.into_iter().for_each(|entity| remove(sim, entity));
    }
}

fn put_back(sim: &mut Sim, saved: &SavedEntity, place: Option<Handle>) -> Handle {
    let Some(entity) = place else {
        let entity = sim.state.entities.insert(saved.clone(), &sim.rules.mechanics);
        sim.send(differ::spawned(sim, entity));
        effects::tell_all(sim, entity, Vec::new());
        return entity;
    };
    if let Some(old) = sim.state.entities.replace(entity, saved, &sim.rules.mechanics) {
        effects::tell_all(sim, entity, old.effects.summaries(&|_| true));
    }
    entity
}
