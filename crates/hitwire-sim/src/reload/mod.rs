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
    if let Some(packs) = sim.state.fuel.take_new_suspensions() {
        follow_suspensions(sim, &packs);
    }
}

#[cold]
fn follow_suspensions(sim: &mut Sim, packs: &[usize]) {
    differ::send_suspensions(sim);
    attach::note_suspended(sim, packs);
    shots::drop_suspended(sim);
    let holders: Vec<Handle> =
        sim.entities().in_spawn_order().filter(|&entity| instances::would_sleep(sim, entity)).collect();
    sim.is_reloading = true;
    for entity in holders {
        for_free(sim, &mut |sim| {
            let before = sim.entities().pools(entity);
            instances::put_suspended_to_sleep(sim, entity);
            offers::follow(sim, entity);
            pools::restore(sim, entity, &before, false);
        });
    }
    sim.state.entities.keep_unsettled(0);
    sim.is_reloading = false;
    jobs::run(sim);
}

/// Keeping what is there costs no budget.
fn for_free(sim: &mut Sim, work: &mut dyn FnMut(&mut Sim)) {
    let budget = sim.state.fuel.swap_budget(None);
    work(sim);
    sim.state.fuel.swap_budget(budget);
}

/// `old` are the rules that the entities' instances are of. They are the ones in force if a mod has been resumed.
#[cold]
pub(crate) fn follow(sim: &mut Sim, old: Arc<Rules>) {
    let is_new_config = !Arc::ptr_eq(&old, &sim.rules);
    differ::send_suspensions(sim);
    let attachments = Attachments::since(sim, &old);
    let is_touched =
        |&entity: &Handle| is_new_config || attachments.any() || !sim.entities()[entity].dormant().is_empty();
    let touched: Vec<Handle> = sim.entities().in_spawn_order().filter(is_touched).collect();
    if is_new_config {
        sim.state.totals.room = Room::new(&sim.rules.library);
        shots::follow(sim, &old);
    }

    // While some entities still have the old effects, no rule is asked.
    sim.is_reloading = true;
    let mut moved = Vec::with_capacity(touched.len());
    for_free(sim, &mut |sim| {
        for &entity in &touched {
            let before = sim.entities().pools(entity);
            if is_new_config {
                each_mechanic!(|M| M::reload(sim, entity));
            }
            let has_dormancy = instances::carry_over(sim, entity, &old);
            offers::follow(sim, entity);
            pools::settle(sim, entity, &before);
            moved.push((before, has_dormancy));
        }
    });
    if attachments.has_changes() {
        for (&entity, (_, has_dormancy)) in touched.iter().zip(&mut moved) {
            *has_dormancy |= attachments.wake_and_detach(sim, entity);
        }
    }
    let (attaching, mut started) = (attachments.pay(sim, &touched), Vec::new());
    for ((entity, (before, has_dormancy)), attaching) in touched.into_iter().zip(moved).zip(attaching) {
        let first = sim.state.totals.serials + 1;
        instances::give_what_was_kept(sim, entity);
        effects::give_first(sim, entity, &[], &attaching);
        started.push((entity, first..sim.state.totals.serials + 1));
        sim.state.fuel.check_budget(sim.state.entities.count(), true);
        for_free(sim, &mut |sim| pools::restore(sim, entity, &before, !has_dormancy));
    }
    sim.state.entities.keep_unsettled(0);
    sim.is_reloading = false;
    attachments.note_unfinished(sim);

    // Only now, as a `start` rule may reach any entity.
    for (entity, serials) in started.into_iter().filter(|started| !started.1.is_empty()) {
        effects::start(sim, entity, serials);
        jobs::run(sim);
    }
    jobs::run(sim);
}
