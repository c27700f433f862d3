use super::World;
use crate::api::EntityPatch;
use crate::error::Result;
use crate::mechanics::shape_changer::{Changed, Trail, refuse_own_max_health};
use crate::values::Id;

impl World {
    pub(crate) fn update(&mut self, id: &Id, patch: EntityPatch) -> Result<()> {
        let slot = self.find(id, "id")?;
        if let Some(max_health) =
            patch.base_max_health.filter(|_| self.entities[slot].mechanics.shape.is_some())
        {
            return Err(refuse_own_max_health("baseMaxHealth", max_health));
        }
        if let Some(shape) = &patch.shape {
            self.shape_of(slot, "shape")?.check_patch(shape)?;
        }

        let entity = self.entities.edit(slot);
        let before = entity.vitals();
        if let Some(name) = patch.name {
            entity.name = name;
        }
        if let Some(tags) = patch.tags {
            entity.tags = tags;
        }
        if patch.team.is_some() {
            entity.set_team(patch.team);
        }
        entity.position = patch.position.unwrap_or(entity.position);
        entity.host_protected = patch.protected.unwrap_or(entity.host_protected);
        entity.base_scale = patch.base_scale.map_or(entity.base_scale, |scale| scale.0);
        entity.base_max_health = patch.base_max_health.map_or(entity.base_max_health, |health| health.0);
        entity.max_stamina = patch.max_stamina.map_or(entity.max_stamina, |stamina| stamina.0);
        let terrain = patch.shape.is_some_and(|shape| entity.patch_shape(shape));
        if entity.is_alive() {
            entity.health = patch.health.map_or(entity.health, |health| health.0);
            entity.stamina = patch.stamina.unwrap_or(entity.stamina);
        }
        entity.stamina = entity.stamina.min(entity.max_stamina).max(0.0);
        entity.restat();
        let health = entity.health != before.health || entity.stats.max_health != before.max_health;

        if let Some(disguise) = patch.disguise {
            self.patch_disguise(slot, disguise);
        }
        self.settle_shape(slot, Changed { terrain, health }, &mut Trail::default());
        self.finish_call();
        Ok(())
    }
}
