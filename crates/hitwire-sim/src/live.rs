//! Keeps the modifiers that read their holder up to date.

use crate::fuel::charge_crowd;
use crate::{Sim, effects, rules, vitality};
use hitwire_model::{Handle, sort_by};
use hitwire_state::Pools;

/// Settles the stats of every entity that has changed. Each round costs fuel, so this ends.
#[inline]
pub(crate) fn settle(sim: &mut Sim) {
    if !sim.entities().unsettled().is_empty() {
        settle_all(sim);
    }
}

#[inline(never)]
fn settle_all(sim: &mut Sim) {
    while let Some(&entity) = sim.entities().unsettled().last() {
        let health = sim.entities().contains(entity).then(|| sim.entities().body(entity).health);
        if health.is_some() {
            charge_crowd(sim, entity);
            settle_one(sim, entity, None);
        }
        sim.state.entities.keep_unsettled(sim.entities().unsettled().len() - 1);
        if health.is_some_and(|health| health != sim.entities().body(entity).health) {
            vitality::announce_health(sim, entity);
        }
    }
}

/// Works out an entity's live modifiers, each after those that it depends on, and then its hasted intervals.
/// Only the final stats may clamp its `pools`, which by default are as they are now.
pub(crate) fn settle_one(sim: &mut Sim, entity: Handle, mut pools: Option<Pools>) {
    if !sim.entities().body(entity).listeners.is_live {
        return;
    }
    let (rules, mut due) = (sim.rules.clone(), Vec::new());
    for (index, instance) in
        effects::instances(sim, entity).iter().enumerate().filter(|(_, instance)| instance.is_live())
    {
        let levels = instance.effect.stats.iter().map(|modifier| rules.library.stats.levels[modifier.stat.0]);
        due.extend(levels.enumerate().map(|(modifier, level)| (level, index, modifier)));
    }
    sort_by(&mut due, |a, b| a.0.cmp(&b.0));

    for level in due.chunk_by(|a, b| a.0 == b.0) {
        let mut has_changed = false;
        for &(_, index, modifier) in level {
            let instance = &effects::instances(sim, entity)[index];
            let (effect, old) = (&rules.library[instance.effect.id], instance.modifiers()[modifier]);
            if let Some(parts) =
                rules::changed_modifier(sim, entity, index, effect, &effect.stats[modifier], old)
            {
                effects::edit(sim, entity)[index].modifiers_mut()[modifier] = parts;
                has_changed = true;
            }
        }
        if has_changed {
            let pools = pools.get_or_insert_with(|| sim.entities().pools(entity));
            sim.state.entities.set_pools(entity, pools);
            sim.derive(entity);
        }
    }
    for index in 0..effects::instances(sim, entity).len() {
        let held = &effects::instances(sim, entity)[index];
        if !held.effect.hastes.is_empty() && !held.is_remnant {
            effects::follow_haste(sim, entity, index, &rules.library[held.effect.id]);
        }
    }
}
