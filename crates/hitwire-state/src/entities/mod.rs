//! The store of entities. All changes go through it, so it knows what to send, to index and to undo.

mod journal;
mod pending;

use crate::{ByRoot, Entity, Lasting, Listeners, Pools, SavedEntity, Source};
use hitwire_mechanics::{AllSettings, Counters};
use hitwire_model::time::Time;
use hitwire_model::{Handle, Id, Position, Role, Vitals, literal};
use hitwire_rules::Rules;
use rustc_hash::FxHashMap;
use std::ops::Index;
use triomphe::Arc;

/// What most hits and moves need of an entity. These lie side by side, as in a large world fetching
/// the entity itself would take longer than all the rest of a hit.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Body {
    /// It is alive exactly while this is above 0.
    pub health: f64,
    // These follow from the entity, as of its last `derive`.
    pub max_health: f64,
    pub damage: f64,
    pub listeners: Listeners,
    pub role: Role,
    pub is_protected: bool,
    is_watched: bool,

    is_present: bool,
    generation: u32,
    pub position: Position,
}

#[derive(Clone, Copy, Default)]
struct Marks {
    /// Its place in `changes`, from 1.
    change: u32,
    is_unindexed: bool,
    is_journaled: bool,
    is_unsettled: bool,
}

/// An entity that has changed since lasting state was last sent.
#[derive(Clone)]
pub struct Change {
    pub entity: Handle,
    /// What viewers hold, or `None` if they have not seen it yet.
    pub before: Option<Lasting>,
}

#[derive(Clone, Default)]
pub struct Entities {
    // By slot. A vacant slot keeps the id of its last entity.
    bodies: Vec<Body>,
    entities: Vec<Arc<Entity>>,
    marks: Vec<Marks>,

    free: Vec<u32>,
    by_id: FxHashMap<Id, Handle>,
    /// In spawn order, with some that have left.
    order: Vec<Handle>,
    changes: Vec<Change>,
    /// The slots whose timers or place in an index may be out of date.
    unindexed: Vec<u32>,
    /// Those whose live modifiers may be out of date.
    unsettled: Vec<Handle>,
    /// The slots of those that have an owner.
    summons: ByRoot<u32>,
    /// Whether every move makes its entity unindexed, and not only those of players and their watchers.
    pub tracks_all_moves: bool,
    /// While a hit is explained: each entity as it was before its first change.
    journal: Option<Vec<(u32, Body, Arc<Entity>)>>,
}

impl Index<Handle> for Entities {
    type Output = Entity;

    #[inline]
    fn index(&self, entity: Handle) -> &Entity {
        debug_assert_eq!(self.bodies[entity.slot as usize].generation, entity.generation);
        &self.entities[entity.slot as usize]
    }
}

impl Body {
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    fn follow(&mut self, entity: &Entity, settings: &AllSettings) {
        let stats = entity.stats();
        (self.max_health, self.damage, self.is_protected) =
            (stats.max_health, stats.damage, stats.is_protected);
        (self.role, self.listeners) = (entity.role, entity.listeners(settings));
        self.is_watched = entity.role == Role::Player || entity.watch_radius().is_some();
    }
}

impl Entities {
    // Reading.

    #[inline]
    pub fn count(&self) -> usize {
        self.by_id.len()
    }

    pub fn find(&self, id: &Id) -> Option<Handle> {
        self.by_id.get(id).copied()
    }

    /// The entity in a slot that may be vacant or out of range.
    #[inline]
    pub fn in_slot(&self, slot: u32) -> Option<Handle> {
        let body = self.bodies.get(slot as usize).filter(|body| body.is_present)?;
        Some(Handle { slot, generation: body.generation })
    }

    #[inline]
    pub fn contains(&self, entity: Handle) -> bool {
        self.in_slot(entity.slot) == Some(entity)
    }

    /// The id of an entity, even one that has left, until its slot is reused.
    pub fn id(&self, entity: Handle) -> Option<&Id> {
        let is_latest = self.bodies.get(entity.slot as usize)?.generation == entity.generation;
        is_latest.then(|| &self[entity].id)
    }

    /// The id of the entity that is in a slot, or that last was.
    pub fn id_in_slot(&self, slot: u32) -> Option<&Id> {
        self.entities.get(slot as usize).map(|entity| &entity.id)
    }

    #[inline]
    pub fn body(&self, entity: Handle) -> &Body {
        debug_assert_eq!(self.bodies[entity.slot as usize].generation, entity.generation);
        &self.bodies[entity.slot as usize]
    }

    #[inline]
    pub fn vitals(&self, entity: Handle) -> Vitals {
        let (body, stamina, max_stamina) =
            (self.body(entity), self[entity].stamina, self[entity].stats().max_stamina);
        Vitals {
            alive: body.is_alive(),
            health: body.health,
            max_health: body.max_health,
            stamina,
            max_stamina,
        }
    }

    #[inline]
    pub fn lasting(&self, entity: Handle) -> Lasting {
        Lasting::of(&self[entity], self.vitals(entity))
    }

    pub fn in_spawn_order(&self) -> impl Iterator<Item = Handle> {
        self.order.iter().copied().filter(|&entity| self.contains(entity))
    }

    /// The living with their slots, in no set order.
    #[inline]
    pub fn living(&self) -> impl Iterator<Item = (u32, &Body, &Entity)> {
        let all = (0..).zip(self.bodies.iter().zip(&self.entities));
        all.filter(|(_, (body, _))| body.is_alive()).map(|(slot, (body, entity))| (slot, body, &**entity))
    }

    pub fn save(&self, entity: Handle) -> SavedEntity {
        let Body { position, health, .. } = *self.body(entity);
        SavedEntity { position, health, entity: self.entities[entity.slot as usize].clone() }
    }

    pub fn source(&self, entity: Handle) -> Source {
        Source { id: self[entity].id.clone(), life: self[entity].life, hint: entity }
    }

    /// The entity that is still in this life.
    pub fn resolve(&self, source: &Source) -> Option<Handle> {
        let is_source = |&entity: &Handle| self.contains(entity) && self[entity].life == source.life;
        Some(source.hint).filter(is_source).or_else(|| self.find(&source.id).filter(is_source))
    }

    pub fn owner_of(&self, entity: Handle) -> Option<Handle> {
        let owner = self[entity].owner()?;
        let is_tied = |&found: &Handle| (self[found].first_life()..=self[found].life).contains(&owner.life);
        self.resolve(owner).or_else(|| self.find(&owner.id).filter(is_tied))
    }

    pub fn summons_of(&self, root_life: u64) -> impl Iterator<Item = Handle> {
        self.summons.of(root_life).iter().filter_map(|entry| self.in_slot(entry.1))
    }

    pub fn pools(&self, entity: Handle) -> Pools {
        let bases = self[entity].extras.as_ref().map(|extras| extras.bases.clone()).unwrap_or_default();
        Pools { health: self.body(entity).health, stamina: self[entity].stamina, bases }
    }

    // Coming and going.

    /// Adds an entity, last in spawn order.
    pub fn insert(
        &mut self,
        SavedEntity { position, health, entity }: SavedEntity,
        settings: &AllSettings,
    ) -> Handle {
        let slot = self.free.pop().unwrap_or(self.bodies.len() as u32);
        let generation = self.bodies.get(slot as usize).map_or(1, |last| last.generation.wrapping_add(1));
        let (handle, mut body) = (
            Handle { slot, generation },
            Body { position, health, generation, is_present: true, ..Body::default() },
        );
        body.follow(&entity, settings);
        self.by_id.insert(entity.id.clone(), handle);
        self.summons.follow(slot, None, Some(&entity));
        if let Some(vacant) = self.bodies.get_mut(slot as usize) {
            (*vacant, self.entities[slot as usize]) = (body, entity);
        } else {
            self.bodies.push(body);
            self.entities.push(entity);
            self.marks.push(Marks::default());
        }
        self.order.push(handle);
        self.record_change(handle, None);
        self.mark_unindexed(slot);
        handle
    }

    /// Vacates a slot. It is reused only after [`Self::close_changes`], once its handles have stopped.
    pub fn remove(&mut self, entity: Handle) {
        self.mark_changed(entity);
        let left = &mut self.entities[entity.slot as usize];
        self.by_id.remove(&left.id);
        self.summons.follow(entity.slot, Some(left), None);
        match Arc::get_mut(left) {
            Some(left) => left.release(),
            None => *left = Arc::new(Entity::new(left.id.clone(), literal!(Name, ""), Role::Neutral, 0)),
        }
        self.bodies[entity.slot as usize] = Body { generation: entity.generation, ..Body::default() };
        if self.order.len() > 2 * self.count() + 16 {
            self.order = self.in_spawn_order().collect();
        }
    }

    /// Puts a saved entity in the place of one with its id. Returns the old one, unless it is the very same.
    pub fn replace(
        &mut self,
        entity: Handle,
        saved: &SavedEntity,
        settings: &AllSettings,
    ) -> Option<Arc<Entity>> {
        let slot = entity.slot as usize;
        let is_same = Arc::ptr_eq(&self.entities[slot], &saved.entity);
        if !is_same || self.bodies[slot].health != saved.health {
            self.mark_changed(entity);
        }
        self.mark_unindexed(entity.slot);
        let body = &mut self.bodies[slot];
        (body.position, body.health) = (saved.position, saved.health);
        body.follow(&saved.entity, settings);
        if !is_same {
            self.summons.follow(entity.slot, Some(&self.entities[slot]), Some(&saved.entity));
        }
        (!is_same).then(|| std::mem::replace(&mut self.entities[slot], saved.entity.clone()))
    }

    pub fn set_spawn_order(&mut self, order: Vec<Handle>) {
        debug_assert!(order.len() == self.count() && order.is_sorted_by_key(|&entity| self[entity].order));
        self.order = order;
    }

    // Changes that viewers, timers and indexes follow.

    /// An entity to change in any way. Its stats follow at the next [`Self::derive`].
    pub fn edit(&mut self, entity: Handle) -> &mut Entity {
        self.mark_changed(entity);
        self.unshared(entity)
    }

    /// Works out an entity's stats and listeners again, and clamps its health.
    pub fn derive(&mut self, entity: Handle, rules: &Rules) {
        self.edit(entity).derive_stats(&rules.library.stats);
        let body = &mut self.bodies[entity.slot as usize];
        body.follow(&self.entities[entity.slot as usize], &rules.mechanics);
        if body.health > body.max_health {
            body.health = body.max_health;
        }
        self.unsettle(entity);
    }

    /// Undoes the clamping of a [`Self::derive`] that came too early.
    pub fn set_pools(&mut self, entity: Handle, pools: &Pools) {
        self.set_health(entity, pools.health);
        let edited = self.unshared(entity);
        edited.stamina = pools.stamina;
        if let Some(extras) = &mut edited.extras {
            extras.bases = pools.bases.clone();
        }
    }

    /// Sets a health that no event tells of, so that viewers get it as `vitals`.
    pub fn set_health(&mut self, entity: Handle, health: f64) {
        self.mark_changed(entity);
        self.bodies[entity.slot as usize].health = health;
    }

    /// Sets a health that a `damaged` or a `healed` event tells of.
    #[inline]
    pub fn report_health(&mut self, entity: Handle, health: f64) {
        if health == 0.0 {
            self.mark_changed(entity);
        }
        self.journal(entity);
        self.bodies[entity.slot as usize].health = health;
        self.unsettle(entity);
        if let Some(held) = self.held(entity) {
            held.vitals.health = health;
        }
    }

    /// Notes that a `died` event has told viewers of an entity's death.
    pub fn report_death(&mut self, entity: Handle) {
        if let Some(held) = self.held(entity) {
            (held.vitals.alive, held.vitals.health) = (false, 0.0);
        }
    }

    /// Notes that a `chosen` event has told viewers that an entity's offer has closed.
    pub fn report_choice(&mut self, entity: Handle) {
        self.held(entity).into_iter().for_each(|held| held.offer = None);
    }

    #[inline]
    pub fn set_position(&mut self, entity: Handle, position: Position) {
        self.journal(entity);
        let body = &mut self.bodies[entity.slot as usize];
        body.position = position;
        if body.is_watched || self.tracks_all_moves {
            self.mark_unindexed(entity.slot);
        }
    }

    pub fn set_next_interval(&mut self, entity: Handle, instance: usize, due: Option<Time>) {
        self.mark_unindexed(entity.slot);
        self.unshared(entity).effects.instances[instance].next_interval = due;
    }

    pub fn set_next_attempt(&mut self, entity: Handle, instance: usize, due: Time) {
        self.mark_unindexed(entity.slot);
        self.unshared(entity).effects.instances[instance].clocks_mut().attempt = Some(due);
    }

    // Changes to what no look, timer or index can read.

    pub fn set_in_turn(&mut self, entity: Handle, is_in_turn: bool) {
        self.unshared(entity).is_in_turn = is_in_turn;
    }

    #[inline]
    pub fn counters_mut(&mut self, entity: Handle) -> &mut Counters {
        self.unsettle(entity);
        &mut self.unshared(entity).counters
    }

    #[inline]
    pub fn vars_mut(&mut self, entity: Handle, instance: usize) -> &mut [f64] {
        self.unsettle(entity);
        &mut self.unshared(entity).effects.instances[instance].vars
    }

    pub fn set_gate(&mut self, entity: Handle, instance: usize, gate: usize, ready: Time) {
        self.unshared(entity).effects.instances[instance].gates[gate] = ready;
    }

    #[inline]
    pub fn streams_mut(&mut self, entity: Handle) -> &mut Vec<(u64, u64)> {
        &mut self.unshared(entity).effects.streams
    }
}
