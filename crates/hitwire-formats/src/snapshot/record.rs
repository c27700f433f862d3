//! The world as a snapshot holds it. Saves depend on these names: add only fields that may be absent.

use super::effects::EffectsRecord;
use super::extras::EntityExtras;
use super::fuel::{FuelRecord, TankRecord, hash_record};
use super::shot::ShotRecord;
use hitwire_mechanics::{Contradiction, Mechanic, Records, Registered, Restoring, with_mechanics};
use hitwire_model::read::Read;
use hitwire_model::roll::Seed;
use hitwire_model::time::Time;
use hitwire_model::{Amount, Handle, Id, Name, Position, Positive, Role, Table, Tags, Wall, cosmetic};
use hitwire_rules::Rules;
use hitwire_rules::program::Library;
use hitwire_state::{Entity, SavedEntity, State};
use serde::Serialize;
use std::sync::Arc;

/// What is cosmetic here depends on how ticks were sliced, or only names handles.
#[derive(Serialize, Read)]
pub(super) struct WorldRecord {
    #[serde(serialize_with = "cosmetic")]
    pub seed: Seed,
    pub time: Time,
    #[serde(serialize_with = "cosmetic")]
    pub carry: f64,
    pub lives: u64,
    #[serde(serialize_with = "cosmetic")]
    pub serials: u64,
    fuel: Option<TankRecord>,
    budget: Option<TankRecord>,
    pub requests: Option<Vec<RequestRecord>>,
    pub allowance: Option<FuelRecord>,
    pub absent: Option<Table<AbsenceRecord>>,
    /// The ids of its packs, if its config leaves them out.
    pub packs: Option<Vec<Name>>,
    pub walls: Option<Vec<Wall>>,
    pub shots: Option<Vec<ShotRecord>>,
}

#[derive(Serialize, Read)]
#[serde(rename_all = "camelCase")]
pub(super) struct AbsenceRecord {
    pub last_life: u64,
    pub attach_key: Name,
}

/// A summons that the game has yet to spawn.
#[derive(Serialize, Read)]
pub(super) struct RequestRecord {
    pub root: u64,
    pub kind: Name,
    pub until: Option<Time>,
}

#[derive(Serialize, Read)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityRecord {
    id: Id,
    life: u64,
    order: u64,
    role: Role,
    kind: Option<Name>,
    team: Option<Name>,
    name: Name,
    tags: Tags,
    position: Position,
    health: Amount,
    stamina: Amount,
    max_stamina: Amount,
    base_max_health: Positive,
    base_scale: Positive,
    protected: bool,
    mechanics: Records,
    pub effects: Option<EffectsRecord>,
    extras: Option<Box<EntityExtras>>,
    radius: Option<Amount>,
}

impl WorldRecord {
    /// The fuel and the shots are those of `whole`, which runs under `library`.
    pub fn of(
        State { dice, clock, totals, .. }: &State,
        whole: &State,
        library: &Library,
        packs: Option<Vec<Name>>,
    ) -> Self {
        let shots: Vec<_> = whole.shots.iter().map(|shot| ShotRecord::of(shot, library, clock.now)).collect();
        let absent = totals
            .absent
            .map(|_, _, &(last_life, key)| AbsenceRecord { last_life, attach_key: hash_record(key) });
        let requests: Vec<_> = totals
            .requests
            .all()
            .iter()
            .map(|(root, (kind, until))| RequestRecord {
                root: *root,
                kind: kind.clone(),
                until: Some(*until),
            })
            .collect();
        Self {
            seed: dice.seed.clone(),
            time: clock.now,
            carry: clock.carry,
            lives: totals.lives,
            serials: totals.serials,
            fuel: None,
            budget: None,
            requests: (!requests.is_empty()).then_some(requests),
            allowance: Some(FuelRecord::of(whole.fuel.save(library))),
            absent: (!absent.is_empty()).then_some(absent),
            packs,
            walls: (!totals.walls.is_empty()).then(|| totals.walls.to_vec()),
            shots: (!shots.is_empty()).then_some(shots),
        }
    }
}

impl EntityRecord {
    pub fn of(state: &State, rules: &Rules, entity: Handle) -> Self {
        let (body, entity, now) = (state.entities.body(entity), &state.entities[entity], state.clock.now);
        macro_rules! records {
            ($($field:ident: $type:ty,)*) => { Records($(entity.mechanics.$field.record(&entity.counters.$field, now)),*) };
        }
        Self {
            id: entity.id.clone(),
            life: entity.life,
            order: entity.order,
            role: entity.role,
            kind: entity.kind.clone(),
            team: entity.own_team().cloned(),
            name: entity.name.clone(),
            tags: entity.tags.clone(),
            position: body.position,
            health: Amount::clamped(body.health),
            stamina: Amount::clamped(entity.stamina),
            max_stamina: Amount::clamped(entity.base_max_stamina),
            base_max_health: Positive::clamped(entity.base_max_health),
            base_scale: Positive::clamped(entity.base_scale),
            protected: entity.is_host_protected,
            mechanics: with_mechanics!(records),
            effects: EffectsRecord::of(&entity.effects, &rules.library, now),
            extras: EntityExtras::of(entity, now),
            radius: entity.own_radius().map(Amount::clamped),
        }
    }

    pub fn restore(&mut self, rules: &Rules, now: Time) -> Result<SavedEntity, Contradiction> {
        let (health, is_alive) = (self.health.get(), self.health.get() > 0.0);
        let mut entity = Entity::new(self.id.clone(), self.name.clone(), self.role, self.life);
        entity.order = self.order;
        entity.kind = self.kind.take();
        entity.set_team(self.team.take());
        entity.set_radius(self.radius);
        entity.tags = self.tags.clone();
        entity.stamina = self.stamina.get();
        entity.base_max_stamina = self.max_stamina.get();
        entity.base_max_health = self.base_max_health.get();
        entity.base_scale = self.base_scale.get();
        entity.is_host_protected = self.protected;
        if let Some(effects) = &mut self.effects {
            entity.effects = effects.restore(&rules.library, is_alive, now)?;
        }
        if let Some(extras) = &mut self.extras {
            extras.restore(&mut entity, is_alive, now)?;
        }
        let records = std::mem::replace(&mut self.mechanics, Records::blank());
        macro_rules! restore {
            ($($field:ident: $type:ty,)*) => {
                let Records($($field),*) = records;
                $(let settings = <$type>::settings(&rules.mechanics).map(Arc::as_ref);
                (entity.mechanics.$field, entity.counters.$field) = <$type>::restore($field, Restoring { settings, now, is_alive })?;)*
            };
        }
        with_mechanics!(restore);
        entity.derive_stats(&rules.library.stats);
        if entity.base_max_health != self.base_max_health.get() {
            return Err("has items or a max health that do not fit its form");
        }
        if health > entity.stats().max_health || self.stamina.get() > entity.stats().max_stamina {
            return Err("has more health or stamina than its maximum");
        }
        Ok(SavedEntity::new(entity, self.position, health))
    }
}
