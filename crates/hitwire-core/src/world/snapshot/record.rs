//! The world as a snapshot holds it. Saves depend on these names: add only fields that may be absent.

use crate::api::Role;
use crate::config::Rules;
use crate::mechanics::Mechanics;
use crate::packs::{EffectsRecord, FuelRecord};
use crate::roll::Seed;
use crate::time::Time;
use crate::values::{Amount, Id, Name, Names, Position, Positive};
use crate::world::{Entity, World};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct WorldRecord {
    pub seed: Seed,
    pub time: Time,
    pub carry: f64,
    pub lives: u64,
    pub serials: u64,
    pub fuel: Option<FuelRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityRecord {
    pub id: Id,
    life: u64,
    order: u64,
    role: Role,
    kind: Option<Name>,
    team: Option<Name>,
    name: Name,
    tags: Names,
    position: Position,
    health: Amount,
    stamina: Amount,
    max_stamina: Amount,
    base_max_health: Positive,
    base_scale: Positive,
    protected: bool,
    mechanics: Mechanics,
    pub effects: Option<EffectsRecord>,
}

impl World {
    pub(super) fn record(&self) -> WorldRecord {
        WorldRecord {
            seed: self.dice.seed.clone(),
            time: self.clock.now,
            carry: self.clock.carry,
            lives: self.counters.lives,
            serials: self.counters.serials,
            fuel: self.runtime.fuel.record(&self.rules.library, self.clock.now),
        }
    }
}

impl Entity {
    pub(super) fn record(&self, now: Time) -> EntityRecord {
        let mut mechanics = self.mechanics.clone();
        mechanics.disguise.iter_mut().for_each(|disguise| disguise.catch_up(now.frame()));
        EntityRecord {
            id: self.id.clone(),
            life: self.life,
            order: self.order,
            role: self.role,
            kind: self.kind.clone(),
            team: self.own_team(),
            name: self.name.clone(),
            tags: self.tags.clone(),
            position: self.position,
            health: Amount(self.health),
            stamina: Amount(self.stamina),
            max_stamina: Amount(self.max_stamina),
            base_max_health: Positive(self.base_max_health),
            base_scale: Positive(self.base_scale),
            protected: self.host_protected,
            mechanics,
            effects: self.effects.record(now),
        }
    }
}

impl EntityRecord {
    /// The entity that it holds, or else what in it could not have come about.
    pub fn restore(self, rules: &Rules, now: Time) -> Result<Box<Entity>, &'static str> {
        let mut entity = Box::new(Entity::new(self.id, self.role, self.life));
        entity.order = self.order;
        entity.kind = self.kind;
        entity.set_team(self.team);
        entity.name = self.name;
        entity.tags = self.tags;
        entity.position = self.position;
        entity.health = self.health.0;
        entity.stamina = self.stamina.0;
        entity.max_stamina = self.max_stamina.0;
        entity.base_max_health = self.base_max_health.0;
        entity.base_scale = self.base_scale.0;
        entity.host_protected = self.protected;
        entity.mechanics = self.mechanics;
        if let Some(effects) = self.effects {
            entity.effects = effects.restore(&rules.library, entity.is_alive(), now)?;
        }
        entity.bind_form(rules, None);
        entity.restat();

        let shape = entity.mechanics.shape.as_deref();
        if shape.is_some_and(|shape| shape.check_forms_remain(&entity.id, rules).is_err()) {
            return Err("has a form that its config lacks");
        }
        if shape.is_some_and(|shape| shape.has_excess_items())
            || entity.base_max_health != self.base_max_health.0
        {
            return Err("has items or a max health that do not fit its form");
        }
        if entity.health != self.health.0 || entity.stamina > entity.max_stamina {
            return Err("has more health or stamina than its maximum");
        }
        entity.mechanics.contradiction(entity.is_alive(), now).map_or(Ok(entity), Err)
    }
}
