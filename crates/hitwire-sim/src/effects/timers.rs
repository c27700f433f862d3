//! Lifetimes and intervals, in time and in turns.

use super::{edit, expire, instances, telling};
use crate::fuel::{NOT_FINITE, charge, report_problem};
use crate::{Sim, rules};
use hitwire_model::Handle;
use hitwire_model::time::Time;
use hitwire_rules::costs;
use hitwire_rules::program::{Effect, Formula};
use hitwire_state::Instance;

/// The value of one of an instance's timers or limits, or `None` after reporting it.
pub(super) fn evaluate(
    sim: &mut Sim,
    entity: Handle,
    index: usize,
    effect: &Effect,
    formula: &Formula,
) -> Option<f64> {
    if formula.is_live() {
        return rules::evaluate_paid(sim, entity, index, effect, formula);
    }
    let value = formula.at_stacks(instances(sim, entity)[index].stacks);
    if value.is_none() {
        report_problem(sim, effect, formula.path(), NOT_FINITE);
    }
    value
}

/// The time between an instance's intervals.
fn period(sim: &mut Sim, entity: Handle, index: usize, effect: &Effect) -> Option<Time> {
    evaluate(sim, entity, index, effect, effect.every.as_ref()?)
        .map(|seconds| Time::from_seconds(seconds).as_timer())
}

pub(crate) fn schedule_interval(sim: &mut Sim, entity: Handle, index: usize, effect: &Effect) {
    let period = period(sim, entity, index, effect);
    sim.state.entities.set_next_interval(entity, index, period.map(|period| sim.state.clock.now + period));
    if !effect.hastes.is_empty() && instances(sim, entity)[index].clocks().period != period {
        edit(sim, entity)[index].clocks_mut().period = period;
    }
}

/// Scales what is left of an instance's interval, if a stat that its `every` reads has changed.
pub(crate) fn follow_haste(sim: &mut Sim, entity: Handle, index: usize, effect: &Effect) -> Option<()> {
    let (instance, now) = (&instances(sim, entity)[index], sim.now());
    let (due, old, account) = (
        instance.next_interval.filter(|&due| due > now)?,
        instance.clocks().period,
        instance.account(sim.chain),
    );
    charge(sim, account, effect, costs::RULE + costs::formula(effect.every.as_ref()?))?;
    let new = period(sim, entity, index, effect).filter(|&new| Some(new) != old)?;
    edit(sim, entity)[index].clocks_mut().period = Some(new);
    sim.state.entities.set_next_interval(entity, index, Some(now + (due - now).scaled(old?, new)));
    Some(())
}

/// Counts a turn of an entity's, and ends the effects that it was the last of.
pub(crate) fn pass_turn(sim: &mut Sim, entity: Handle) {
    let counts = |instance: &Instance| {
        !instance.is_remnant && (instance.clocks().turns.is_some() || instance.clocks().ready_in.left > 0)
    };
    let is_last =
        |instance: &Instance| instance.clocks().turns.is_some_and(|turns| turns.left <= 1 && !turns.skips);
    if sim.entities()[entity].extras.as_ref().is_some_and(|extras| !extras.cooling.is_empty()) {
        sim.state
            .entities
            .edit(entity)
            .extras_mut()
            .cooling
            .iter_mut()
            .for_each(|stored| stored.clocks.ready_in.pass_turn());
    }
    if !instances(sim, entity).iter().any(counts) {
        return;
    }
    telling(sim, entity, &|instance| counts(instance) && !is_last(instance), &mut |sim| {
        for clocks in
            edit(sim, entity).iter_mut().filter(|instance| counts(instance)).map(Instance::clocks_mut)
        {
            clocks.turns.iter_mut().chain([&mut clocks.ready_in]).for_each(|turns| turns.pass_turn());
        }
    });
    expire(sim, entity, &|instance| instance.clocks().turns.is_some_and(|turns| turns.left == 0));
}
