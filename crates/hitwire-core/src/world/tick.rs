use super::{Slot, World};
use crate::error::Result;
use crate::time::Time;

/// A tick stops between two instants once it has this many events and directives.
const FULL_OUTPUT: usize = 100_000;

impl World {
    /// Advances time by a finite `dt_ms`, and returns the milliseconds that it did not run.
    pub fn tick(&mut self, dt_ms: f64) -> Result<f64> {
        self.begin_call();
        let span = self.clock.span(dt_ms)?;
        self.clock.carry = span.carry;
        self.refresh_indexes();
        let mut reached = span.end;
        while let now = self.indexes.timers.next()
            && now <= span.end
        {
            self.run_instant(now);
            if self.out.count() >= FULL_OUTPUT || self.runtime.fuel.is_call_spent() {
                reached = now;
                break;
            }
        }
        self.clock.set(reached);
        self.out.time_ms = self.clock.ms;
        Ok((span.end - reached).ms() + span.beyond_ms)
    }

    fn run_instant(&mut self, now: Time) {
        self.clock.set(now);
        self.runtime.fuel.begin_instant(now);
        while let Some(slot) = self.indexes.timers.pop_due(now) {
            self.run_timers(slot);
            self.refresh_indexes();
        }
        self.indexes.unstepped_from = None;
        self.send_differences();
    }

    fn run_timers(&mut self, slot: Slot) {
        let order = self.entities[slot].order;
        self.entities.stir(slot);
        self.indexes.unstepped_from = Some(order);
        self.run_mechanic_timers(slot);
        self.indexes.unstepped_from = Some(order + 1);
        self.run_effect_timers(slot);
    }

    /// The last frame whose disguise step an entity has taken, or has had no need to.
    pub(crate) fn last_stepped_frame(&self, slot: Slot) -> i64 {
        let is_waiting = self.indexes.unstepped_from.is_some_and(|from| self.entities[slot].order >= from);
        self.clock.now.frame() - i64::from(is_waiting && self.clock.now.is_on_frame())
    }
}
