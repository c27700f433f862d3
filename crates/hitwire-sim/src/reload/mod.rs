//! Brings entities up to date with the effects that run, when the config changes or a mod is suspended or resumed.
//! Nothing is lost by that: what cannot run goes dormant, and what is clamped is remembered.

mod attach;
mod instances;
mod pools;

use crate::{Sim, differ, effects, jobs, offers, shots};
use attach::Attachments;
use hitwire_mechanics::{Mechanic, each_mechanic};
use hitwire_model::Handle;
use hitwire_rules::Rules;
use hitwire_state::Room;
use std::sync::Arc;

/// Between two chains: suspends mods until the budget is not spent, and makes their effects dormant.
#[inline]
pub(crate) fn suspend_spendthrifts(sim: &mut Sim) {
    sim.state.fuel.check_budget(sim.state.entities.count(), false);
    if sim.state.fuel.take_new_suspension() {
        reload(sim, sim.rules.clone(), false);
    }
}

/// `old` are the rules that the entities' instances are of. They may be the ones in force.
pub(crate) fn follow(sim: &mut Sim, old: Arc<Rules>) {
    reload(sim, old, true);
}

#[cold]
fn reload(sim: &mut Sim, old: Arc<Rules>, may_wake: bool) {
    let is_new_config = !Arc::ptr_eq(&old, &sim.rules);
    differ::send_suspensions(sim);
    let mut attachments = Attachments::since(sim, &old);
    let is_touched = |&entity: &Handle| {
        is_new_config
            || attachments.any()
            || may_wake && !sim.entities()[entity].dormant().is_empty()
            || instances::would_sleep(sim, entity)
    };
    let touched: Vec<Handle> = sim.entities().in_spawn_order().filter(is_touched).collect();
    if is_new_config {
        sim.state.totals.room = Room::new(&sim.rules.library);
    }
    shots::follow(sim, &old);

    // While some entities still have the old effects, no rule is asked. Keeping what is there costs no budget.
    let budget = sim.state.fuel.swap_budget(None);
    sim.is_reloading = true;
    let mut moved = Vec::with_capacity(touched.len());
    for entity in touched {
        let before = sim.entities().pools(entity);
        if is_new_config {
            each_mechanic!(|M| M::reload(sim, entity));
        }
        let has_dormancy = instances::carry_over(sim, entity, &old, may_wake);
        offers::follow(sim, entity);
        pools::settle(sim, entity, &before);
        moved.push((entity, before, has_dormancy, 0..0));
    }
    sim.state.fuel.swap_budget(budget);
    for (entity, before, has_dormancy, serials) in &mut moved {
        attachments.drop_suspended(sim);
        *has_dormancy |= attachments.wake_and_detach(sim, *entity);
        let first = sim.state.totals.serials + 1;
        instances::give_what_was_kept(sim, *entity);
        attachments.give(sim, *entity);
        *serials = first..sim.state.totals.serials + 1;
        sim.state.fuel.check_budget(sim.state.entities.count(), true);
        let budget = sim.state.fuel.swap_budget(None);
        pools::restore(sim, *entity, before, !*has_dormancy);
        sim.state.fuel.swap_budget(budget);
    }
    sim.state.entities.keep_unsettled(0);
    sim.is_reloading = false;
    attachments.drop_suspended(sim);

    // Only now, as a `start` rule may reach any entity.
    for (entity, .., serials) in moved.into_iter().filter(|moved| !moved.3.is_empty()) {
        effects::start(sim, entity, serials);
        jobs::run(sim);
    }
    jobs::run(sim);
}
