//! What the built-in mechanics see of the world.

use crate::{Sim, rules, vitality};

use hitwire_mechanics::{Context, Details, Mechanic, Registered, Stats, Strike, Tuning, each_mechanic};
use hitwire_model::roll::hash;
use hitwire_model::time::Time;
use hitwire_model::{
    Credit, Directive, Event, Handle, Name, Number, Phase, Position, Role, Table, Tags, Trigger, Vitals,
};
use std::sync::Arc;

impl<M: Registered> Context<M> for Sim {
    #[inline]
    fn settings(&self) -> Option<&Arc<M::Settings>> {
        M::settings(&self.rules.mechanics)
    }

    #[inline]
    fn state(&self, entity: Handle) -> &M {
        M::of(&self.entities()[entity].mechanics)
    }

    fn state_mut(&mut self, entity: Handle) -> &mut M {
        M::of_mut(&mut self.state.entities.edit(entity).mechanics)
    }

    fn counters(&self, entity: Handle) -> &M::Counters {
        M::counters(&self.entities()[entity].counters)
    }

    #[inline]
    fn counters_mut(&mut self, entity: Handle) -> &mut M::Counters {
        M::counters_mut(self.state.entities.counters_mut(entity))
    }

    fn now(&self) -> Time {
        Self::now(self)
    }

    fn time_ms(&self) -> f64 {
        Self::time_ms(self)
    }

    fn last_frame(&self, entity: Handle) -> i64 {
        let is_waiting = self.indexes.waiting_from.is_some_and(|from| self.entities()[entity].order >= from);
        self.now().frame() - i64::from(is_waiting && self.now().is_on_frame())
    }

    #[inline]
    fn roll(&self, entity: Handle, count: u64) -> f64 {
        self.state.dice.roll(self.entities()[entity].life, const { hash(M::NAME) }, count)
    }

    fn next_serial(&mut self) -> u64 {
        Self::next_serial(self)
    }

    fn role(&self, entity: Handle) -> Role {
        self.entities().body(entity).role
    }

    fn name(&self, entity: Handle) -> &Name {
        &self.entities()[entity].name
    }

    fn position(&self, entity: Handle) -> Position {
        self.entities().body(entity).position
    }

    fn health(&self, entity: Handle) -> f64 {
        self.entities().body(entity).health
    }

    fn max_health(&self, entity: Handle) -> f64 {
        self.entities().body(entity).max_health
    }

    fn vitals(&self, entity: Handle) -> Vitals {
        self.entities().vitals(entity)
    }

    fn stats(&self, entity: Handle) -> &Stats {
        self.entities()[entity].stats()
    }

    #[inline]
    fn tuning(&self, entity: Handle, tuning: Tuning) -> f64 {
        self.entities()[entity].tuning(tuning, &self.rules.library.stats)
    }

    fn is_player_within(&mut self, entity: Handle, radius: f64) -> bool {
        let centre = self.entities().body(entity).position;
        let owner = self.entities().owner_of(entity).map(|owner| owner.slot);
        self.indexes.players.search(centre, radius, &mut |player, spot| {
            player != entity.slot
                && Some(player) != owner
                && spot.at.distance_squared(centre) < radius * radius
        })
    }

    fn derive_stats(&mut self, entity: Handle) {
        self.derive(entity);
    }

    fn set_health(&mut self, entity: Handle, health: f64) {
        debug_assert!(health > 0.0 && self.entities().body(entity).is_alive());
        self.state.entities.set_health(entity, health);
    }

    fn announce_health(&mut self, entity: Handle) {
        vitality::announce_health(self, entity);
    }

    fn heal(&mut self, entity: Handle, health: f64, stamina: f64) {
        vitality::heal(self, entity, health, None, &Tags::default());
        vitality::heal_stamina(self, entity, stamina);
    }

    fn end_life(&mut self, entity: Handle) {
        crate::hit::end_life(self, entity);
    }

    fn teleport(&mut self, entity: Handle, position: Position) {
        self.state.entities.set_position(entity, position);
        Self::show(self, Directive::Teleport { time_ms: self.time_ms(), entity, position });
    }

    fn send(&mut self, event: Event) {
        announce(self, event);
    }

    fn fire(&mut self, trigger: Trigger, holder: Handle, other: Option<Handle>, numbers: &[(&str, f64)]) {
        fire(self, trigger, holder, other, numbers);
    }

    fn show(&mut self, directive: Directive) {
        Self::show(self, directive);
    }

    fn credit(&self, id: &Name) -> Credit {
        Self::credit(self, id)
    }

    #[inline]
    fn is_explaining(&self) -> bool {
        self.steps.is_some()
    }

    #[inline]
    fn explain(&mut self, strike: &Strike, phase: Phase, fired: bool, detail: impl Fn() -> String) {
        Self::note_step(self, strike, phase, M::NAME, fired, detail);
    }
}

#[inline(never)]
fn announce(sim: &mut Sim, event: Event) {
    sim.send(event.clone());
    each_mechanic!(|M| M::hear(sim, &event));
}

#[inline(never)]
fn fire(sim: &mut Sim, trigger: Trigger, holder: Handle, other: Option<Handle>, numbers: &[(&str, f64)]) {
    if rules::hears(sim, holder, trigger) {
        let data = Table::new(
            numbers.iter().map(|&(key, value)| (Name::clipped(key), Number::clamped(value))).collect(),
        );
        rules::fire_with(sim, trigger, holder, other, Arc::new(Details { data, ..Details::default() }));
    }
}
