//! Brings the indexes up to date with the unindexed entities, just before they are used.

use crate::Sim;
use crate::indexes::Spot;
use hitwire_expr::rounding::slack;
use hitwire_mechanics::{Mechanic, each_mechanic};
use hitwire_model::time::Time;
use hitwire_model::{Handle, Position, Role};
use hitwire_state::Body;

fn living_spot(body: &Body, order: u64) -> Option<Spot> {
    body.is_alive().then_some(Spot { at: body.position, reach: 0.0, order })
}

#[inline]
pub(crate) fn refresh(sim: &mut Sim) {
    if !sim.entities().unindexed().is_empty() {
        refresh_unindexed(sim);
    }
}

#[inline(never)]
fn refresh_unindexed(sim: &mut Sim) {
    // When it plans depends on how ticks are sliced, so planning may cost no fuel.
    let unsettled = sim.entities().unsettled().len();
    // Players go first, as the watchers plan by where they are.
    let mut budget = 4 * sim.indexes.watchers.size() + 64;
    for index in 0..sim.entities().unindexed().len() {
        refresh_player(sim, sim.entities().unindexed()[index], &mut budget);
    }
    if budget == 0 {
        sim.indexes.watchers.slots().for_each(|slot| sim.state.entities.mark_unindexed(slot));
    }
    while let Some(&slot) = sim.entities().unindexed().last() {
        let (mut watching, mut living, mut due) = (None, None, ((Time::NEVER, false), 0));
        if let Some(entity) = sim.entities().in_slot(slot) {
            let radius = sim.entities()[entity].watch_radius();
            if radius.is_some() {
                each_mechanic!(|M| M::plan(sim, entity));
            }
            let (body, entity) = (sim.entities().body(entity), &sim.entities()[entity]);
            watching = radius.map(|reach| Spot { at: body.position, reach, order: 0 });
            living = living_spot(body, entity.order).filter(|_| sim.entities().tracks_all_moves);
            due = (entity.next_timer(), entity.order);
        }
        debug_assert_eq!(sim.entities().unindexed().last(), Some(&slot), "a plan changed another entity");
        sim.state.entities.pop_unindexed();
        sim.indexes.watchers.set(slot, watching);
        sim.indexes.everyone.set(slot, living);
        sim.indexes.timers.set(slot, due.0, due.1);
    }
    sim.state.entities.keep_unsettled(unsettled);
}

/// Marks each watcher whose radius a player has entered or left. When so many are looked at that
/// `budget` runs out, it is cheaper for the caller to mark them all.
fn refresh_player(sim: &mut Sim, slot: u32, budget: &mut usize) {
    let player = sim
        .entities()
        .in_slot(slot)
        .map(|entity| sim.entities().body(entity))
        .filter(|body| body.role == Role::Player);
    let (old, new) = (sim.indexes.players.get(slot), player.and_then(|body| living_spot(body, 0)));
    if old == new {
        return;
    }
    sim.indexes.players.set(slot, new);
    let (Some(from), Some(to)) = (old.or(new), new.or(old)) else { return };
    sim.indexes.watchers.search_both(from.at, to.at, 0.0, &mut |watcher, spot| {
        let is_inside = |player: Spot| player.at.distance_squared(spot.at) < spot.reach * spot.reach;
        if old.is_some_and(is_inside) != new.is_some_and(is_inside) {
            sim.state.entities.mark_unindexed(watcher);
        }
        *budget = budget.saturating_sub(1);
        *budget == 0
    });
}

/// The first `count` of the living within `radius` of a point: nearest first, and then in spawn order.
pub(crate) fn nearest(sim: &mut Sim, centre: Position, radius: f64, count: usize) -> Vec<Handle> {
    if !std::mem::replace(&mut sim.state.entities.tracks_all_moves, true) {
        let all: Vec<Handle> = sim.entities().in_spawn_order().collect();
        all.into_iter().for_each(|entity| sim.state.entities.mark_unindexed(entity.slot));
    }
    refresh(sim);
    let slots = sim.indexes.everyone.nearest(centre, radius + slack(radius), count);
    slots.into_iter().filter_map(|slot| sim.entities().in_slot(slot)).collect()
}
