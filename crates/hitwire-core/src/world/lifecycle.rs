//! Spawning, respawning and despawning.

use super::{Entity, MAX_ENTITIES, Slot, World};
use crate::api::{Directive, EntitySpec, Event};
use crate::error::{Code, Error, Result};
use crate::mechanics::shape_changer::{Shape, refuse_own_max_health};
use crate::values::{Id, Position, Who};

impl World {
    pub(crate) fn spawn(&mut self, spec: EntitySpec) -> Result<()> {
        let health = spec.health.map(|health| health.0);
        let entity = self.check_spawn(spec)?;
        self.counters.lives = entity.life;
        let slot = self.entities.insert(entity);
        self.send_event(self.spawned_event(slot));
        self.begin_life(slot, health);
        Ok(())
    }

    fn check_spawn(&self, spec: EntitySpec) -> Result<Entity> {
        if self.has(&spec.id) {
            let predicate = format!(
                "is {}, which an entity has already; despawn that one, or use another id",
                spec.id.quoted()
            );
            return Err(Error::new(Code::DuplicateEntity, "id", predicate));
        }
        if self.entities.count() >= MAX_ENTITIES {
            let predicate =
                format!("is {}, but the world has its 500,000 entities; despawn some", spec.id.quoted());
            return Err(Error::new(Code::LimitExceeded, "id", predicate));
        }
        let mut entity = Entity::new(spec.id, spec.role, self.counters.lives + 1);
        entity.kind = spec.kind.0;
        entity.set_team(spec.team);
        entity.name = spec.name.unwrap_or(entity.name);
        entity.tags = spec.tags.unwrap_or_default();
        entity.position = spec.position.unwrap_or_default();
        entity.max_stamina = spec.max_stamina.0;
        entity.stamina = spec.stamina.unwrap_or(entity.max_stamina).min(entity.max_stamina).max(0.0);
        entity.base_scale = spec.scale.0;
        match (spec.max_health, spec.shape) {
            (Some(max_health), None) => entity.base_max_health = max_health.0,
            (None, Some(shape)) => entity.set_shape(Shape::new(shape, &self.rules)?),
            (Some(max_health), Some(_)) => return Err(refuse_own_max_health("maxHealth", max_health)),
            (None, None) => {
                return Err(Error::new(
                    Code::InvalidInput,
                    "maxHealth",
                    "is missing; add it, or a shape that gives it".into(),
                ));
            }
        }
        if let Some(disguise) = spec.disguise {
            entity.mechanics.put_on_disguise(disguise, entity.position);
        }
        for (index, name) in spec.effects.iter().flat_map(|names| names.iter()).enumerate() {
            self.rules.library.require(name, &format!("effects[{index}]"))?;
        }
        entity.effects.listed = spec.effects.unwrap_or_default();
        Ok(entity)
    }

    pub(super) fn spawned_event(&self, slot: Slot) -> Event {
        let Entity { role, kind, name, tags, position, .. } = &self.entities[slot];
        let (kind, name, tags) = (kind.clone(), name.clone(), tags.clone());
        Event::Spawned {
            time_ms: self.clock.ms,
            entity: Who(slot),
            role: *role,
            kind,
            name,
            tags,
            position: *position,
        }
    }

    /// Effects go on, health fills, the form settles, and then `start` fires.
    fn begin_life(&mut self, slot: Slot, health: Option<f64>) {
        let fill = |entity: &mut Entity| {
            entity.health = health.unwrap_or(f64::MAX);
            entity.restat();
        };
        fill(self.entities.edit(slot));
        let serials = self.give_spawn_effects(slot);
        fill(self.entities.edit(slot));
        self.settle_new_life(slot);
        self.start_effects(slot, serials);
        self.finish_call();
    }

    pub(crate) fn respawn(&mut self, id: &Id, position: Option<Position>) -> Result<()> {
        let slot = self.find(id, "id")?;
        self.reset_mechanics(slot);
        self.reset_effects(slot);
        self.counters.lives += 1;
        let entity = self.entities.edit(slot);
        entity.life = self.counters.lives;
        entity.host_protected = false;
        entity.stamina = entity.max_stamina;
        if let Some(position) = position {
            self.teleport(slot, position);
        }
        self.begin_life(slot, None);
        Ok(())
    }

    pub(crate) fn teleport(&mut self, slot: Slot, position: Position) {
        self.move_slot(slot, position);
        self.direct(slot, |time_ms, entity| Directive::Teleport { time_ms, entity, position });
    }

    pub(crate) fn despawn(&mut self, id: &Id) {
        if let Some(slot) = self.entities.slot_of(id) {
            self.remove(slot);
        }
        self.finish_call();
    }

    pub(crate) fn clear(&mut self) {
        self.entities.in_spawn_order().into_iter().for_each(|slot| self.remove(slot));
        self.finish_call();
    }

    pub(super) fn remove(&mut self, slot: Slot) {
        self.tell(slot, |time_ms, entity| Event::Despawned { time_ms, entity });
        self.counters.census -= self.entities[slot].effects.census();
        self.entities.remove(slot);
    }
}
