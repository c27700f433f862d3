//! Health, stamina and bases through a reload: only the final stats clamp them, and what they clamp comes back.

use crate::{Sim, live, vitality};
use hitwire_model::{Handle, Name, Table, literal, saturate};
use hitwire_state::Pools;

/// Works out an entity's stats with its pools as they were.
pub(super) fn settle(sim: &mut Sim, entity: Handle, pools: &Pools) {
    sim.state.entities.set_pools(entity, pools);
    sim.derive(entity);
    live::settle_one(sim, entity, Some(pools.clone()));
}

fn by_name(Pools { health, stamina, bases }: &Pools) -> Table<f64> {
    let mut all = bases.clone();
    all.set(&literal!(Name, "health"), *health);
    all.set(&literal!(Name, "stamina"), *stamina);
    all
}

/// Settles an entity with these values, and returns what its stats leave of them.
fn clamp(sim: &mut Sim, entity: Handle, values: &Table<f64>) -> Table<f64> {
    let mut bases = values.clone();
    let [health, stamina] = ["health", "stamina"].map(|name| {
        bases.remove(name);
        values.get(name).copied().unwrap_or_default()
    });
    settle(sim, entity, &Pools { health, stamina, bases });
    by_name(&sim.entities().pools(entity))
}

/// Gives back as much of what earlier reloads clamped as the bounds have widened by, and notes what this one clamps.
pub(super) fn restore(sim: &mut Sim, entity: Handle, before: &Pools, may_change_shape: bool) {
    let earlier =
        sim.entities()[entity].extras.as_ref().map(|extras| extras.clamped.clone()).unwrap_or_default();
    if earlier.is_empty() {
        settle(sim, entity, before);
        if sim.entities().pools(entity) == *before {
            return;
        }
    }
    let mut wanted = by_name(before);
    let mut owed = Table::<[f64; 2]>::default();
    if !earlier.is_empty() {
        let whole = wanted.map(|_, name, &value| earlier.get(name).map_or(value, |&[whole, _]| whole));
        let limits = clamp(sim, entity, &whole);
        for (name, &[whole, old_limit]) in earlier.iter().map(|row| (&row.0, &row.1)) {
            let (Some(&value), Some(&limit)) = (wanted.get(name), limits.get(name)) else { continue };
            let has_widened = (limit - old_limit) * (whole - old_limit) > 0.0;
            let gain = if has_widened { limit - old_limit } else { 0.0 };
            // Exactly the old value, if nothing has touched it meanwhile.
            wanted.set(name, if value == old_limit && has_widened { limit } else { saturate(value + gain) });
            owed.set(
                name,
                if has_widened || value == old_limit {
                    [whole, if has_widened { limit } else { old_limit }]
                } else {
                    [whole - old_limit + limit, limit]
                },
            );
        }
    }
    let kept = clamp(sim, entity, &wanted);
    for (name, &value) in wanted.iter().map(|row| (&row.0, &row.1)) {
        if let Some(&limit) = kept.get(name).filter(|&&limit| limit != value) {
            let whole = owed
                .get(name)
                .map_or(value, |&[whole, old]| if old == value { whole } else { value + (whole - old) });
            owed.set(name, [saturate(whole), limit]);
        }
    }
    let owed: Vec<(Name, _)> = owed.iter().filter(|(_, [whole, limit])| whole != limit).cloned().collect();
    if !(owed.is_empty() && earlier.is_empty()) {
        sim.state.entities.edit(entity).extras_mut().clamped = Table::new(owed);
    }
    // A form that followed health which a dormant effect had given would not follow it back.
    if may_change_shape && sim.entities().body(entity).health < before.health {
        vitality::announce_health(sim, entity);
    }
}
