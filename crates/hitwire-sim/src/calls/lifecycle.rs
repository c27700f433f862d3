//! Spawning, respawning and despawning.

use super::common::{finish, lookup, require, require_effect, require_stats};
use crate::fuel::earns;
use crate::{Sim, differ, lives, shots};
use hitwire_mechanics::{Mechanic, Registered, each_mechanic};
use hitwire_model::memory::require_headroom;
use hitwire_model::{
    Code, EntityRef, EntitySpec, Error, Event, Handle, Id, Output, Position, Positive, Result, check_length,
    time::Time,
};
use hitwire_state::{Entity, Fuel, MAX_ENTITIES, SavedEntity, Source};

impl Sim {
    /// Adds an entity.
    pub fn spawn(&mut self, spec: EntitySpec) -> Result<&Output> {
        require_headroom()?;
        self.begin_call();
        let (health, position) = (spec.health.map(Positive::get), spec.position.unwrap_or_default());
        let stamina = spec.stamina.map(|stamina| stamina.get().max(0.0));
        let entity = new_entity(self, spec)?;
        match (entity.owner(), &entity.kind) {
            (Some(_), Some(kind)) => self.state.totals.requests.answer(entity.root_life(), kind),
            // A summons earns nothing, or a mod could earn its own fuel.
            _ => self.state.fuel.earn(earns::SPAWN),
        }
        self.state.totals.lives = entity.life;
        let entity =
            self.state.entities.insert(SavedEntity::new(entity, position, 1.0), &self.rules.mechanics);
        self.send(differ::spawned(self, entity));
        lives::begin(self, entity, health, stamina);
        lives::fill_after_start(self, entity, health, stamina);
        finish(self);
        Ok(&self.out)
    }

    /// Starts a new life, for the living or the dead.
    pub fn respawn(&mut self, entity: impl Into<EntityRef>, position: Option<Position>) -> Result<&Output> {
        require_headroom()?;
        self.begin_call();
        let entity = require(self, &entity.into(), "id")?;
        self.state.fuel.earn(earns::SPAWN);
        lives::renew(self, entity, position, None);
        lives::fill_after_start(self, entity, None, None);
        finish(self);
        Ok(&self.out)
    }

    /// Removes an entity, if it is there.
    pub fn despawn(&mut self, entity: impl Into<EntityRef>) -> &Output {
        self.begin_call();
        if let Some(entity) = lookup(self, &entity.into()) {
            remove(self, entity);
            self.state.fuel.lose_entity();
        }
        finish(self);
        &self.out
    }

    /// Despawns all, ends every shot, and lets suspended mods run again. Time and rolls go on.
    pub fn clear(&mut self) -> &Output {
        self.begin_call();
        shots::drop_where(self, &|_, _| true);
        let all: Vec<Handle> = self.entities().in_spawn_order().collect();
        all.into_iter().for_each(|entity| remove(self, entity));
        (self.state.fuel, self.state.totals.absent) =
            (Fuel::new(&self.rules, self.now()), Default::default());
        differ::send_suspensions(self);
        finish(self);
        &self.out
    }
}

#[cold]
fn refuse_id(code: Code, id: &Id, why: &str) -> Error {
    Error::new(code, "id", format!("is {}, {why}", id.quoted()))
}

fn new_entity(sim: &Sim, spec: EntitySpec) -> Result<Entity> {
    if sim.entities().find(&spec.id).is_some() {
        return Err(refuse_id(
            Code::DuplicateEntity,
            &spec.id,
            "which an entity has already; despawn that one, or use another id",
        ));
    }
    if sim.entities().count() >= MAX_ENTITIES {
        return Err(refuse_id(
            Code::LimitExceeded,
            &spec.id,
            "but the world has its 500,000 entities; despawn some",
        ));
    }
    let name = spec.name.clone().unwrap_or_else(|| spec.id.to_name());
    let mut entity = Entity::new(spec.id.clone(), name, spec.role, sim.state.totals.lives + 1);
    each_mechanic!(
        |M| *M::of_mut(&mut entity.mechanics) = M::spawn(&spec, M::settings(&sim.rules.mechanics))?
    );
    entity.base_max_health =
        (spec.max_health.map(Positive::get).or(entity.given_max_health())).ok_or_else(|| {
            Error::new(Code::InvalidInput, "maxHealth", "is missing; add it, or a shape that gives it".into())
        })?;
    add_extras(sim, &spec, &mut entity)?;
    entity.effects.listed = spec.effects.unwrap_or_default();
    for (index, name) in entity
        .effects
        .listed
        .iter()
        .enumerate()
        .filter(|(_, name)| sim.rules.library.get(name).is_none_or(|effect| effect.shot.is_some()))
    {
        require_effect(sim, name, &format!("effects[{index}]"))?;
    }
    entity.tags = spec.tags.unwrap_or_default();
    check_length("tags", entity.tags.len())?;
    entity.kind = spec.kind.0;
    entity.set_team(spec.team);
    entity.set_radius(spec.radius);
    entity.base_max_stamina = spec.max_stamina.get();
    entity.base_scale = spec.scale.get();
    Ok(entity)
}

/// Gives a new entity its stats, its owner and its lifetime.
fn add_extras(sim: &Sim, spec: &EntitySpec, entity: &mut Entity) -> Result<()> {
    for (stat, base) in require_stats(sim, &spec.stats, "stats")? {
        entity.set_base(stat, &sim.rules.library.stats, base);
    }
    if let Some(extras) = &mut entity.extras {
        extras.spawn_bases = extras.bases.clone();
    }
    if let Some(lifetime) = spec.lifetime_ms {
        entity.extras_mut().vanishes = Some(sim.now() + Time::from_ms(lifetime.get()).as_timer());
    }
    let Some(id) = &spec.owner else { return Ok(()) };
    let [life, root_life] = [spec.owner_life, spec.root_life].map(|life| life.map(|life| life.get() as u64));
    let owner = match life {
        Some(life) => Source { id: id.clone(), life, hint: sim.entities().find(id).unwrap_or_default() },
        None => sim.entities().source(require(sim, &EntityRef::Id(id.clone()), "owner")?),
    };
    let root_life =
        root_life.or_else(|| sim.entities().resolve(&owner).map(|owner| sim.entities()[owner].root_life()));
    let extras = entity.extras_mut();
    (extras.root_life, extras.owner) = (root_life.or(Some(owner.life)), Some(owner));
    Ok(())
}

pub(super) fn remove(sim: &mut Sim, entity: Handle) {
    shots::drop_orbits(sim, entity);
    sim.send(Event::Despawned { time_ms: sim.time_ms(), entity });
    sim.state.totals.room.free_all(&sim.state.entities[entity].effects, &sim.rules.library);
    sim.state.entities.remove(entity);
}
