//! Spawning, respawning and despawning.

use super::common::{finish, lookup, require};
use crate::{Sim, differ, effects};
use hitwire_mechanics::{Counters, Mechanic, Registered, each_mechanic};
use hitwire_model::{
    Code, Directive, EntityRef, EntitySpec, Error, Event, Handle, Id, Number, Position, Positive, Result,
    check_length,
};
use hitwire_state::{Entity, MAX_ENTITIES, SavedEntity};

pub fn spawn(sim: &mut Sim, spec: EntitySpec) -> Result<()> {
    sim.begin_call();
    let (health, position) = (spec.health.map(Positive::get), spec.position.unwrap_or_default());
    let entity = new_entity(sim, spec)?;
    sim.state.totals.lives = entity.life;
    sim.state.fuel.add_spawn();
    let entity = sim.state.entities.insert(SavedEntity::new(entity, position, 1.0), &sim.rules.mechanics);
    sim.send(differ::spawned(sim, entity));
    begin_life(sim, entity, health);
    Ok(())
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
    entity.effects.listed = spec.effects.unwrap_or_default();
    if let Some(index) = entity.effects.listed.iter().position(|name| sim.rules.library.get(name).is_none()) {
        sim.rules.library.require(&entity.effects.listed[index], &format!("effects[{index}]"))?;
    }
    entity.tags = spec.tags.unwrap_or_default();
    check_length("tags", entity.tags.len())?;
    entity.kind = spec.kind.0;
    entity.set_team(spec.team);
    entity.max_stamina = spec.max_stamina.get();
    entity.stamina = spec.stamina.map_or(entity.max_stamina, Number::get).min(entity.max_stamina).max(0.0);
    entity.base_scale = spec.scale.get();
    Ok(entity)
}

/// Effects go on, health fills, the form settles, and then `start` fires.
fn begin_life(sim: &mut Sim, entity: Handle, health: Option<f64>) {
    let fill = |sim: &mut Sim| {
        sim.state.entities.set_health(entity, health.unwrap_or(f64::MAX));
        sim.derive(entity);
    };
    fill(sim);
    let (rules, listed) = (sim.rules.clone(), sim.entities()[entity].effects.listed.clone());
    let serials = effects::give_first(sim, entity, &listed, &rules.library.attachable);
    if !serials.is_empty() {
        fill(sim);
    }
    each_mechanic!(|M| M::begin_life(sim, entity));
    effects::start(sim, entity, serials);
    finish(sim);
}

pub fn respawn(sim: &mut Sim, entity: &EntityRef, position: Option<Position>) -> Result<()> {
    sim.begin_call();
    let entity = require(sim, entity, "id")?;
    each_mechanic!(|M| M::respawn(sim, entity));
    effects::reset(sim, entity);
    sim.state.totals.lives += 1;
    let edited = sim.state.entities.edit(entity);
    edited.life = sim.state.totals.lives;
    edited.counters = Counters::default();
    edited.is_host_protected = false;
    edited.stamina = edited.max_stamina;
    if let Some(position) = position {
        sim.state.entities.set_position(entity, position);
        sim.show(Directive::Teleport { time_ms: sim.time_ms(), entity, position });
    }
    begin_life(sim, entity, None);
    Ok(())
}

pub fn despawn(sim: &mut Sim, entity: &EntityRef) {
    sim.begin_call();
    if let Some(entity) = lookup(sim, entity) {
        remove(sim, entity);
    }
    finish(sim);
}

pub fn clear(sim: &mut Sim) {
    sim.begin_call();
    let all: Vec<Handle> = sim.entities().in_spawn_order().collect();
    all.into_iter().for_each(|entity| remove(sim, entity));
    finish(sim);
}

pub(super) fn remove(sim: &mut Sim, entity: Handle) {
    sim.send(Event::Despawned { time_ms: sim.time_ms(), entity });
    sim.state.totals.room.free_all(&sim.state.entities[entity].effects, &sim.rules.library);
    sim.state.entities.remove(entity);
}
