//! How a life begins: at a spawn, a respawn or a revival.

use crate::{Sim, effects, hit, jobs, live};
use hitwire_mechanics::{Counters, Mechanic, each_mechanic};
use hitwire_model::{Directive, Event, Handle, Position};
use hitwire_state::Pools;

/// Effects go on, health and stamina fill, the form settles, and then `start` fires.
pub(crate) fn begin(sim: &mut Sim, entity: Handle, health: Option<f64>, stamina: Option<f64>) {
    let pools = Pools {
        health: health.unwrap_or(f64::MAX),
        stamina: stamina.unwrap_or(f64::MAX),
        ..sim.entities().pools(entity)
    };
    let fill = |sim: &mut Sim| {
        sim.state.entities.set_pools(entity, &pools);
        sim.derive(entity);
    };
    fill(sim);
    let (listed, attaching) =
        (sim.entities()[entity].effects.listed.clone(), effects::paid_attachments(sim, entity));
    let serials = effects::give_first(sim, entity, &listed, &attaching);
    if !serials.is_empty() {
        fill(sim);
    }
    if sim.entities().body(entity).listeners.is_live {
        live::settle_one(sim, entity, None);
        fill(sim);
        live::settle(sim);
    }
    each_mechanic!(|M| M::begin_life(sim, entity));
    effects::start(sim, entity, serials);
}

/// Runs what `start` has queued, as a spawn or a respawn ends. Health and stamina fill what that adds to their sizes.
pub(crate) fn fill_after_start(sim: &mut Sim, entity: Handle, health: Option<f64>, stamina: Option<f64>) {
    if sim.queue.is_empty() {
        return;
    }
    let before = sim.entities().vitals(entity);
    jobs::run(sim);
    let after = sim.entities().vitals(entity);
    let fill = |held: f64, wanted: Option<f64>, sizes: [f64; 2]| {
        let [old, new] = sizes.map(|size| wanted.unwrap_or(size).min(size));
        if new <= old {
            held
        } else if held == old {
            new
        } else {
            (held + (new - old)).min(sizes[1])
        }
    };
    if after.alive && (after.max_health > before.max_health || after.max_stamina > before.max_stamina) {
        sim.state
            .entities
            .set_health(entity, fill(after.health, health, [before.max_health, after.max_health]));
        sim.state.entities.edit(entity).stamina =
            fill(after.stamina, stamina, [before.max_stamina, after.max_stamina]);
    }
}

/// Ends a life with no death, or takes a corpse away.
pub(crate) fn vanish(sim: &mut Sim, entity: Handle) {
    sim.send(Event::Vanished { time_ms: sim.time_ms(), entity });
    if sim.entities().body(entity).is_alive() {
        hit::end_life(sim, entity);
    }
    let extras = sim.state.entities.edit(entity).extras_mut();
    (extras.has_vanished, extras.revives) = (true, None);
}

/// Starts a new life, for the living or the dead. With a `health` it is a revival, to which its summons stay tied.
pub(crate) fn renew(sim: &mut Sim, entity: Handle, position: Option<Position>, health: Option<f64>) {
    each_mechanic!(|M| M::respawn(sim, entity));
    effects::reset(sim, entity);
    // Its summons that watch for players no longer pass over it.
    let summons: Vec<Handle> = sim.entities().summons_of(sim.entities()[entity].root_life()).collect();
    summons.into_iter().for_each(|summons| sim.state.entities.mark_unindexed(summons.slot));
    sim.state.totals.lives += 1;
    let edited = sim.state.entities.edit(entity);
    let first_life = health.map(|_| edited.first_life());
    if first_life.is_some() || edited.extras.is_some() {
        edited.extras_mut().first_life = first_life;
    }
    let old_life = std::mem::replace(&mut edited.life, sim.state.totals.lives);
    for source in edited
        .effects
        .instances
        .iter_mut()
        .flat_map(|instance| &mut instance.source)
        .filter(|source| source.life == old_life)
    {
        source.life = edited.life;
    }
    edited.counters = Counters::default();
    edited.is_host_protected = false;
    if let Some(extras) = &mut edited.extras {
        (extras.vanishes, extras.revives, extras.has_vanished, extras.swing) = Default::default();
        extras.clamped.remove("health");
        extras.clamped.remove("stamina");
        for (name, _) in sim.rules.library.stats.declared.iter().filter(|row| row.1.reset) {
            extras.clamped.remove(name);
            match extras.spawn_bases.get(name) {
                Some(&base) => extras.bases.set(name, base),
                None => extras.bases.remove(name),
            }
        }
    }
    if let Some(position) = position {
        sim.state.entities.set_position(entity, position);
        sim.show(Directive::Teleport { time_ms: sim.time_ms(), entity, position });
    }
    begin(sim, entity, health, None);
}
