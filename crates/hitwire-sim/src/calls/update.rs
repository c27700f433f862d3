use super::common::{finish, require, require_stats};
use crate::Sim;
use crate::fuel::earns;
use hitwire_mechanics::{Mechanic, Notes, Registered, each_mechanic};
use hitwire_model::memory::require_headroom;
use hitwire_model::{
    Amount, Code, EntityPatch, EntityRef, Error, Number, Output, Position, Positive, Result, Wall,
    check_length,
};
use hitwire_state::MAX_WALLS;
use std::sync::Arc;

impl Sim {
    /// Sets only its position, and leaves the last call's output as it is.
    #[inline]
    pub fn move_to(&mut self, entity: impl Into<EntityRef>, position: Position) -> Result<()> {
        self.state.entities.set_position(require(self, &entity.into(), "id")?, position);
        Ok(())
    }

    /// Replaces the walls that shots meet.
    pub fn set_walls(&mut self, walls: Vec<Wall>) -> Result<&Output> {
        require_headroom()?;
        self.begin_call();
        if walls.len() > MAX_WALLS {
            return Err(Error::new(
                Code::LimitExceeded,
                "walls",
                format!("has {} entries; keep it within 20,000", walls.len()),
            ));
        }
        self.state.totals.walls = Arc::new(walls);
        finish(self);
        Ok(&self.out)
    }

    /// Changes an entity.
    pub fn update(&mut self, entity: impl Into<EntityRef>, patch: &EntityPatch) -> Result<&Output> {
        require_headroom()?;
        self.begin_call();
        let entity = require(self, &entity.into(), "id")?;
        each_mechanic!(
            |M| M::of(&self.entities()[entity].mechanics).check_patch(&self.entities()[entity].id, patch)?
        );
        check_length("tags", patch.tags.as_ref().map_or(0, |tags| tags.len()))?;

        let bases = require_stats(self, &patch.base_stats, "baseStats")?;

        self.state.fuel.earn(earns::CALL);
        let before = self.entities().vitals(entity);
        let edited = self.state.entities.edit(entity);
        if let Some(extras) = edited.extras.as_mut().filter(|extras| !extras.clamped.is_empty()) {
            // What the game sets is the whole of it.
            let pools =
                [patch.health.map(|_| "health"), patch.stamina.map(|_| "stamina")].into_iter().flatten();
            pools
                .chain(patch.base_stats.iter().flat_map(|bases| bases.iter().map(|row| &*row.0)))
                .for_each(|name| extras.clamped.remove(name));
        }
        if let Some(name) = &patch.name {
            edited.name = name.clone();
        }
        if let Some(tags) = &patch.tags {
            edited.tags = tags.clone();
        }
        edited.set_radius(patch.radius);
        if patch.team.is_some() {
            edited.set_team(patch.team.clone());
        }
        edited.is_host_protected = patch.protected.unwrap_or(edited.is_host_protected);
        edited.base_scale = patch.base_scale.map_or(edited.base_scale, Positive::get);
        edited.base_max_health = patch.base_max_health.map_or(edited.base_max_health, Positive::get);
        bases.into_iter().for_each(|(stat, base)| edited.set_base(stat, &self.rules.library.stats, base));
        edited.base_max_stamina = patch.max_stamina.map_or(edited.base_max_stamina, Amount::get);
        let stamina = patch.stamina.filter(|_| before.alive).map_or(edited.stamina, Number::get);
        edited.stamina = stamina.max(0.0);
        if let Some(health) = patch.health.filter(|_| before.alive) {
            self.state.entities.set_health(entity, health.get());
        }
        if let Some(position) = patch.position {
            self.state.entities.set_position(entity, position);
        }

        let mut notes = Notes::default();
        each_mechanic!(|M| M::patch(self, entity, patch, M::notes(&mut notes)));
        self.derive(entity);
        let after = self.entities().body(entity);
        let health_changed = after.health != before.health || after.max_health != before.max_health;
        each_mechanic!(|M| M::patched(self, entity, health_changed, M::notes(&mut notes)));
        finish(self);
        Ok(&self.out)
    }
}
