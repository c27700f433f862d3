use crate::fuel::burn;
use crate::{Sim, differ, effects, jobs, reindex, rules, vitality};
use hitwire_mechanics::{Chain, Mechanic, each_mechanic};
use hitwire_model::time::Time;
use hitwire_model::{Handle, Number, Result, Trigger};
use hitwire_state::Instance;

/// A tick stops between two instants once it has this many events and directives.
const FULL_OUTPUT: usize = 100_000;

/// Advances time, and returns the milliseconds that it did not run.
pub fn tick(sim: &mut Sim, dt_ms: Number) -> Result<f64> {
    sim.begin_call();
    let span = sim.state.clock.span(dt_ms.get())?;
    sim.state.clock.carry = span.carry;
    reindex::refresh(sim);
    let mut reached = span.end;
    while let now = sim.indexes.timers.next()
        && now <= span.end
    {
        run_instant(sim, now);
        if sim.out.count() >= FULL_OUTPUT || sim.state.fuel.is_call_spent() {
            reached = now;
            break;
        }
    }
    sim.state.clock.set(reached);
    differ::send_differences(sim);
    Ok((span.end - reached).ms() + span.beyond_ms)
}

fn run_instant(sim: &mut Sim, now: Time) {
    sim.state.clock.set(now);
    sim.state.fuel.begin_instant(now);
    while let Some(entity) = sim.indexes.timers.pop_due(now).and_then(|slot| sim.entities().in_slot(slot)) {
        let order = sim.entities()[entity].order;
        sim.state.entities.mark_stale(entity.slot);
        sim.indexes.waiting_from = Some(order);
        each_mechanic!(|M| M::run_timers(sim, entity));
        sim.indexes.waiting_from = Some(order + 1);
        run_intervals(sim, entity);
        run_expiries(sim, entity);
        reindex::refresh(sim);
    }
    sim.indexes.waiting_from = None;
    differ::send_differences(sim);
}

/// An entity's due intervals are one trigger, followed by the queue.
fn run_intervals(sim: &mut Sim, entity: Handle) {
    let now = Some(sim.now());
    let is_due = |instance: &Instance| instance.next_interval == now;
    if !effects::instances(sim, entity).iter().any(is_due) {
        return;
    }
    rules::fire_for(sim, Trigger::Interval, entity, Chain::default(), &is_due);
    for index in 0..effects::instances(sim, entity).len() {
        if let Some(effect) = Some(&effects::instances(sim, entity)[index])
            .filter(|held| is_due(held))
            .map(|held| held.effect.clone())
        {
            burn(sim, &effect, 1 + sim.entities()[entity].effects.crowding() / 8);
            effects::schedule_interval(sim, entity, index, &effect);
        }
    }
    jobs::run(sim);
}

fn run_expiries(sim: &mut Sim, entity: Handle) {
    let now = Some(sim.now());
    let is_due = |instance: &Instance| instance.ends == now;
    if effects::instances(sim, entity).iter().any(is_due) {
        rules::fire_for(sim, Trigger::Expire, entity, Chain::default(), &is_due);
        effects::end(sim, entity, &is_due);
        vitality::settle_stats(sim, entity);
        jobs::run(sim);
    }
}
