//! Changes of health and stamina that are no hit.

use crate::Sim;
use hitwire_expr::rounding::remainder;
use hitwire_mechanics::{Mechanic, Registered, each_mechanic};
use hitwire_model::{Event, Handle};

/// A pool after a gain. What rounding would leave of the gap to its size is filled too.
fn filled(held: f64, gain: f64, size: f64) -> f64 {
    if remainder(size - held, gain, size) > 0.0 { (held + gain).min(size) } else { size }
}

pub(crate) fn heal_health(sim: &mut Sim, entity: Handle, amount: f64) {
    let (body, healing) = (sim.entities().body(entity), sim.entities()[entity].stats().healing);
    let health = filled(body.health, amount * healing, body.max_health);
    let amount = health - body.health;
    if body.is_alive() && amount > 0.0 {
        sim.state.entities.report_health(entity, health);
        sim.out.events.push(Event::Healed { time_ms: sim.time_ms(), entity, amount, health });
        announce_health(sim, entity);
    }
}

pub(crate) fn heal_stamina(sim: &mut Sim, entity: Handle, amount: f64) {
    let vitals = sim.entities().vitals(entity);
    let stamina = filled(vitals.stamina, amount, vitals.max_stamina);
    if vitals.alive && stamina > vitals.stamina {
        sim.state.entities.edit(entity).stamina = stamina;
    }
}

pub(crate) fn announce_health(sim: &mut Sim, entity: Handle) {
    let listening = sim.entities().body(entity).listeners.as_target;
    each_mechanic!(|M| if listening & M::BIT != 0 {
        M::health_changed(sim, entity)
    });
}

/// Derives an entity's stats again, and follows up if that clamps its health.
#[inline(never)]
pub(crate) fn settle_stats(sim: &mut Sim, entity: Handle) {
    let health = sim.entities().body(entity).health;
    sim.derive(entity);
    if sim.entities().body(entity).health != health {
        announce_health(sim, entity);
    }
}
