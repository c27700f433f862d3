//! Calls that change nothing.

use super::{Lasting, Slot, World};
use crate::api::EntityState;
use crate::error::Result;
use crate::roll::hex;
use crate::values::Id;
use hitwire_json::{sort_by, to_json};

/// Keeps the first of each tag.
fn distinct(tags: Vec<&str>) -> Vec<&str> {
    let mut by_name: Vec<usize> = (0..tags.len()).collect();
    sort_by(&mut by_name, |&a, &b| tags[a].cmp(tags[b]));
    by_name.dedup_by_key(|index| tags[*index]);
    sort_by(&mut by_name, usize::cmp);
    by_name.into_iter().map(|index| tags[index]).collect()
}

impl World {
    pub(crate) fn has(&self, id: &Id) -> bool {
        self.entities.slot_of(id).is_some()
    }

    pub(crate) fn ids(&self) -> Vec<&Id> {
        self.entities.in_spawn_order().into_iter().map(|slot| &self.entities[slot].id).collect()
    }

    /// The id of the entity in a slot.
    pub fn id_in(&self, slot: Slot) -> Option<&Id> {
        self.entities.get(slot).map(|entity| &entity.id)
    }

    pub(crate) fn get(&mut self, id: &Id) -> Result<EntityState<'_>> {
        let slot = self.find(id, "id")?;
        let disguise = self.disguise_state(slot);
        let (entity, now) = (&self.entities[slot], self.clock.now);
        let Lasting { vitals, appearance, control, .. } = Lasting::of(entity);
        let mut all_tags = vec![entity.role.name()];
        let effect_tags = entity.effects.running().map(|instance| &instance.effect.tags);
        for tags in [&entity.tags].into_iter().chain(entity.mechanics.form_tags()).chain(effect_tags) {
            all_tags.extend(tags.iter().map(|tag| &**tag));
        }
        Ok(EntityState {
            id: &entity.id,
            life: entity.life,
            role: entity.role,
            kind: &entity.kind,
            team: entity.team(),
            name: &entity.name,
            position: entity.position,
            tags: &entity.tags,
            all_tags: distinct(all_tags),
            vitals,
            base_max_health: entity.base_max_health,
            base_scale: entity.base_scale,
            damage_multiplier: entity.stats.damage,
            protected: entity.stats.protected,
            stunned: entity.mechanics.stun.map(|stun| stun.kind),
            appearance,
            control,
            black_flash: entity.mechanics.black_flash.state(),
            digivolution: entity.mechanics.evolution.as_ref().map(|evolution| evolution.state(now)),
            disguise,
            shape: entity.mechanics.shape.as_ref().map(|shape| shape.state.clone()),
            effects: entity.effects.running().map(|instance| instance.state(now)).collect(),
        })
    }

    pub(crate) fn config_json(&self) -> String {
        format!("{{\"seed\":{},{}", to_json(&self.dice.seed), self.rules.json().trim_start_matches('{'))
    }

    pub(crate) fn config_hash(&self) -> String {
        hex(self.rules.hash())
    }

    pub(crate) fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
