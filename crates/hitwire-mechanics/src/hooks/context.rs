use super::{Mechanic, Stats, Strike, Tuning};
use hitwire_model::time::Time;
use hitwire_model::{Credit, Directive, Event, Handle, Name, Phase, Position, Role, Trigger, Vitals};
use std::sync::Arc;

/// The world as the mechanic `M` sees it. Of all mechanics' settings and state, it shows only `M`'s.
pub trait Context<M: Mechanic> {
    /// `None` while the mechanic is off.
    fn settings(&self) -> Option<&Arc<M::Settings>>;
    fn state(&self, entity: Handle) -> &M;
    /// Viewers, timers and indexes follow any change by themselves. Stats wait for [`Self::derive_stats`].
    fn state_mut(&mut self, entity: Handle) -> &mut M;
    fn counters(&self, entity: Handle) -> &M::Counters;
    fn counters_mut(&mut self, entity: Handle) -> &mut M::Counters;

    fn now(&self) -> Time;
    /// The same in milliseconds, as events carry it.
    fn time_ms(&self) -> f64;
    /// The last 1/60 s at which an entity has had its turn, which inside a tick may be still to come.
    fn last_frame(&self, entity: Handle) -> i64;
    /// Roll number `count` of this mechanic in this life of an entity, from 0 up to 1.
    fn roll(&self, entity: Handle, count: u64) -> f64;
    /// A number for the handles of a new music or aura.
    fn next_serial(&mut self) -> u64;

    fn role(&self, entity: Handle) -> Role;
    fn name(&self, entity: Handle) -> &Name;
    fn position(&self, entity: Handle) -> Position;
    fn health(&self, entity: Handle) -> f64;
    fn max_health(&self, entity: Handle) -> f64;
    fn vitals(&self, entity: Handle) -> Vitals;
    fn stats(&self, entity: Handle) -> &Stats;
    fn tuning(&self, entity: Handle, tuning: Tuning) -> f64;
    /// Whether another living player, who is not its owner, is strictly nearer than `radius`.
    fn is_player_within(&mut self, entity: Handle, radius: f64) -> bool;

    /// Works out an entity's stats again, and clamps its health.
    fn derive_stats(&mut self, entity: Handle);
    /// Sets a living entity's health, which viewers get as `vitals`.
    fn set_health(&mut self, entity: Handle, health: f64);
    /// Tells every mechanic that an entity's health has changed.
    fn announce_health(&mut self, entity: Handle);
    fn heal(&mut self, entity: Handle, health: f64, stamina: f64);
    /// Ends a life with no death.
    fn end_life(&mut self, entity: Handle);
    fn teleport(&mut self, entity: Handle, position: Position);

    /// Sends an event, which every mechanic then hears.
    fn send(&mut self, event: Event);
    /// Asks a holder's rules about an event that has just been sent, with these numbers as their data.
    fn fire(&mut self, trigger: Trigger, holder: Handle, other: Option<Handle>, numbers: &[(&str, f64)]);
    fn show(&mut self, directive: Directive);
    /// Names the mod behind a directive, if the config asks for that.
    fn credit(&self, id: &Name) -> Credit;
    /// Whether a hit is being explained.
    fn is_explaining(&self) -> bool;
    /// Notes a step, if a hit is being explained.
    fn explain(&mut self, strike: &Strike, phase: Phase, fired: bool, detail: impl Fn() -> String);

    #[inline]
    fn is_alive(&self, entity: Handle) -> bool {
        self.health(entity) > 0.0
    }
}
