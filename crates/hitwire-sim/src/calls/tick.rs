use crate::fuel::charge;
use crate::{Sim, differ, effects, hit, jobs, reindex, rules};
use hitwire_mechanics::{Chain, Mechanic, each_mechanic};
use hitwire_model::memory::require_headroom;
use hitwire_model::time::Time;
use hitwire_model::{Event, Handle, Number, Result, TickResult, Trigger};
use hitwire_rules::costs;
use hitwire_state::Instance;

/// A tick stops between two instants once it has this many events and directives.
const FULL_OUTPUT: usize = 100_000;
/// An `every` up to this cost is worked out even for a pack that cannot pay, so that it keeps its pace.
const CHEAP_PERIOD: u32 = 12;

impl Sim {
    /// Advances time. A negative `dt_ms` counts as 0.
    pub fn tick(&mut self, dt_ms: Number) -> Result<TickResult<'_>> {
        require_headroom()?;
        self.begin_call();
        let span = self.state.clock.span(dt_ms.get())?;
        self.state.clock.carry = span.carry;
        self.state.totals.requests = Default::default();
        reindex::refresh(self);
        let mut reached = span.end;
        while let now = self.indexes.timers.next()
            && now <= span.end
        {
            run_instant(self, now);
            if self.out.count() >= FULL_OUTPUT + self.annotations || self.state.fuel.is_tick_full() {
                reached = now;
                break;
            }
        }
        self.state.clock.set(reached);
        self.state.fuel.pass_time(reached);
        differ::send_differences(self);
        Ok(TickResult { output: &self.out, pending_ms: (span.end - reached).ms() + span.beyond_ms })
    }
}

fn run_instant(sim: &mut Sim, now: Time) {
    sim.state.clock.set(now);
    sim.state.fuel.begin_instant(now);
    while let Some((slot, is_late)) = sim.indexes.timers.pop_due(now)
        && let Some(entity) = sim.entities().in_slot(slot)
    {
        let order = sim.entities()[entity].order;
        sim.state.entities.mark_unindexed(entity.slot);
        if is_late {
            sim.indexes.waiting_from = None;
            effects::expire(sim, entity, &|instance| instance.ends == Some(now));
            jobs::run(sim);
        } else {
            sim.indexes.waiting_from = Some(order);
            each_mechanic!(|M| M::run_timers(sim, entity));
            sim.indexes.waiting_from = Some(order + 1);
            jobs::run(sim);
            run_intervals(sim, entity);

            if sim.entities()[entity].vanishes() == Some(now) {
                sim.send(Event::Vanished { time_ms: sim.time_ms(), entity });
                hit::end_life(sim, entity);
                jobs::run(sim);
            }
        }
        reindex::refresh(sim);
    }
    sim.indexes.waiting_from = None;
    sim.state.fuel.close();
    differ::send_differences(sim);
}

/// An entity's due intervals are one trigger, followed by the queue.
fn run_intervals(sim: &mut Sim, entity: Handle) {
    let now = sim.now();
    let is_due = |instance: &Instance| !instance.is_remnant && instance.is_interval_due(now);
    if !effects::instances(sim, entity).iter().any(is_due) {
        return;
    }
    rules::fire_for(sim, Trigger::Interval, entity, &is_due);
    let mut last_pack = None;
    for index in 0..effects::instances(sim, entity).len() {
        let instance = &effects::instances(sim, entity)[index];
        if is_due(instance) {
            let is_first_of_pack = last_pack.replace(instance.payer) != Some(instance.payer);
            let crowding =
                if is_first_of_pack { sim.entities()[entity].effects.crowding(instance.payer) } else { 0 };
            next_interval(sim, entity, index, crowding);
        }
    }
    jobs::run(sim);
}

fn next_interval(sim: &mut Sim, entity: Handle, index: usize, crowding: u32) {
    let instance = &effects::instances(sim, entity)[index];
    let (effect, account, payer) =
        (instance.effect.clone(), instance.account(Chain::default()), instance.payer);
    let cost = effect.every.as_ref().map_or(0, costs::formula);
    if charge(sim, account, &effect, costs::INTERVAL + cost + crowding).is_some() {
        return effects::schedule_interval(sim, entity, index, &effect);
    }
    // Coming back is work too. So the more instances a dry pack has, the longer and more evenly they wait.
    let frames = (sim.state.totals.room.taken(payer.into()) * 8) as u64
        / sim.state.fuel.per_frame(sim.entities().count());
    let wait = Time::of_frame((frames + sim.entities()[entity].order % (frames + 1)) as i64).as_timer();
    let period = if cost <= CHEAP_PERIOD {
        effects::period(sim, entity, index, &effect)
    } else {
        Some(Time::of_frame(60))
    };
    sim.state.entities.set_next_interval(
        entity,
        index,
        period.map(|period| sim.state.clock.now + period.max(wait)),
    );
}
