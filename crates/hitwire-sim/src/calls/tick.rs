use super::common::finish;
use crate::fuel::{charge, charge_crowd};
use crate::{Sim, abilities, differ, effects, jobs, lives, reindex, rules, shots};
use hitwire_mechanics::{Chain, Mechanic, each_mechanic};
use hitwire_model::memory::require_headroom;
use hitwire_model::time::Time;
use hitwire_model::{Handle, Number, Result, TickResult, Trigger};
use hitwire_rules::costs;
use hitwire_state::Instance;

/// A tick stops between two instants once it has this many events. Directives do not count, as peers may differ in them.
const FULL_OUTPUT: usize = 100_000;
/// An `every` up to this cost is worked out even for a pack that is stopped.
const CHEAP_PERIOD: u32 = 12;

impl Sim {
    /// Advances time. A negative `dt_ms` counts as 0.
    pub fn tick(&mut self, dt_ms: Number) -> Result<TickResult<'_>> {
        require_headroom()?;
        self.begin_call();
        let span = self.state.clock.span(dt_ms.get())?;
        self.state.clock.carry = span.carry;

        reindex::refresh(self);
        let mut reached = span.end;
        while let step = shots::next_step(self)
            && let now = self.indexes.timers.next().min(step)
            && now <= span.end
        {
            run_instant(self, now, now == step);
            if self.out.events.len() + self.shots_told >= FULL_OUTPUT + self.annotations
                || self.state.fuel.is_tick_full()
            {
                reached = now;
                break;
            }
        }
        self.state.clock.set(reached);
        self.state.totals.requests.expire(reached);
        self.state.fuel.pass_time(reached, self.state.entities.count());
        differ::send_differences(self);
        Ok(TickResult { output: &self.out, pending_ms: (span.end - reached).ms() + span.beyond_ms })
    }
}

fn run_instant(sim: &mut Sim, now: Time, is_step: bool) {
    sim.state.clock.set(now);
    sim.state.totals.requests.expire(now);
    sim.state.fuel.begin_instant(now, sim.state.entities.count());
    if is_step {
        sim.indexes.waiting_from = Some(0);
        shots::step(sim);
        reindex::refresh(sim);
    }
    while let Some((slot, is_late)) = sim.indexes.timers.pop_due(now)
        && let Some(entity) = sim.entities().in_slot(slot)
    {
        let order = sim.entities()[entity].order;
        sim.state.entities.mark_unindexed(entity.slot);
        if is_late {
            sim.indexes.waiting_from = None;
            charge_crowd(sim, entity);
            effects::expire(sim, entity, &|instance| instance.ends == Some(now));
            jobs::run(sim);
        } else {
            sim.indexes.waiting_from = Some(order);
            each_mechanic!(|M| M::run_timers(sim, entity));
            sim.indexes.waiting_from = Some(order + 1);
            jobs::run(sim);
            run_intervals(sim, entity);
            abilities::run_automatic(sim, entity);

            if sim.entities()[entity].vanishes() == Some(now) {
                lives::vanish(sim, entity);
                jobs::run(sim);
            } else if let Some((_, health)) =
                sim.entities()[entity].revives().filter(|revival| revival.0 == now)
            {
                lives::renew(sim, entity, None, Some(health));
                jobs::run(sim);
            }
        }
        reindex::refresh(sim);
    }
    sim.indexes.waiting_from = None;
    finish(sim);
    reindex::refresh(sim);
}

/// An entity's due intervals are one trigger, followed by the queue.
fn run_intervals(sim: &mut Sim, entity: Handle) {
    let now = sim.now();
    let is_due = |instance: &Instance| !instance.is_remnant && instance.is_interval_due(now);
    if !effects::instances(sim, entity).iter().any(is_due) {
        return;
    }
    sim.state.fuel.cover_answers();
    charge_crowd(sim, entity);
    // Those that a mod has sped up are its doing, so they run as a chain of its own.
    let hasted = hasted(sim, entity, &is_due);
    let is_hasted = |instance: &Instance| hasted.iter().any(|hasted| hasted.0 == instance.serial);
    fire_intervals(sim, entity, &|instance| is_due(instance) && !is_hasted(instance));
    for &(serial, pack) in &hasted {
        sim.chain = Chain { author: Some(pack), cause: Some(pack), ..Chain::default() };
        sim.state.fuel.cover_answers();
        fire_intervals(sim, entity, &|instance| instance.serial == serial);
        sim.chain = Chain::default();
    }
    jobs::run(sim);
}

/// The serials of the due instances that a mod has sped up, each with that mod.
#[inline]
fn hasted(sim: &mut Sim, entity: Handle, is_due: &dyn Fn(&Instance) -> bool) -> Vec<(u64, u16)> {
    let mut hasted = Vec::new();
    let may_be = sim.rules.written.budget.is_some() && sim.entities().body(entity).listeners.is_live;
    for index in 0..if may_be { effects::instances(sim, entity).len() } else { 0 } {
        let held = &effects::instances(sim, entity)[index];
        if let Some(period) = held.clocks().period.filter(|_| is_due(held)) {
            let (serial, effect) = (held.serial, held.effect.clone());
            hasted.extend(rules::hastener(sim, entity, index, &effect, period).map(|pack| (serial, pack)));
        }
    }
    hasted
}

fn fire_intervals(sim: &mut Sim, entity: Handle, is_chosen: &dyn Fn(&Instance) -> bool) {
    rules::fire_for(sim, Trigger::Interval, entity, is_chosen);
    for index in 0..effects::instances(sim, entity).len() {
        let instance = &effects::instances(sim, entity)[index];
        if !is_chosen(instance) {
            continue;
        }
        let (effect, account) = (instance.effect.clone(), instance.account(sim.chain));
        let cost = effect.every.as_ref().map_or(0, costs::formula);
        // A stopped pack keeps its pace, unless even that is costly to work out.
        if charge(sim, account, &effect, costs::INTERVAL + cost).is_some() || cost <= CHEAP_PERIOD {
            effects::schedule_interval(sim, entity, index, &effect);
        } else {
            sim.state.entities.set_next_interval(entity, index, Some(sim.state.clock.now + Time::SECOND));
        }
    }
}
