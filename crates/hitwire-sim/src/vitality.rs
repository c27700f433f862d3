//! Changes of health and stamina that are no hit.

use crate::{Sim, rules};
use hitwire_expr::rounding::{difference, remainder};
use hitwire_mechanics::{Mechanic, Registered, Strike, each_mechanic};
use hitwire_model::{Event, Handle, Tags, Trigger, saturate};
use hitwire_rules::program::Quantity;

/// A pool after a gain. What rounding would leave of the gap to its size is filled too.
fn filled(held: f64, gain: f64, size: f64) -> f64 {
    if remainder(size - held, gain, size) > 0.0 { (held + gain).min(size) } else { size }
}

/// Gives health back, as far as the rules of both parties let it.
#[inline]
pub(crate) fn heal(sim: &mut Sim, target: Handle, amount: f64, source: Option<Handle>, tags: &Tags) {
    let hears = |trigger| rules::hears(sim, target, trigger);
    let healer = source.filter(|&source| rules::hears(sim, source, Trigger::OutgoingHeal));
    if healer.is_none() && !hears(Trigger::IncomingHeal) && !hears(Trigger::Healed) {
        gain_health(sim, target, amount);
    } else if amount > 0.0 && sim.entities().body(target).is_alive() {
        heal_by_rules(
            sim,
            healer,
            &mut Strike {
                source,
                base: amount,
                amount,
                tags: tags.clone(),
                ..Strike::none(target, sim.chain)
            },
        );
    }
}

#[inline(never)]
fn heal_by_rules(sim: &mut Sim, healer: Option<Handle>, heal: &mut Strike) {
    healer.into_iter().for_each(|healer| rules::fire(sim, Trigger::OutgoingHeal, healer, heal));
    rules::fire(sim, Trigger::IncomingHeal, heal.target, heal);
    if !heal.is_cancelled {
        (heal.amount, heal.dealt) = gain_health(sim, heal.target, heal.amount);
        rules::fire(sim, Trigger::Healed, heal.target, heal);
    }
}

/// Returns the amount after the `healing` stat, and what was gained of it.
fn gain_health(sim: &mut Sim, entity: Handle, amount: f64) -> (f64, f64) {
    let (body, offered) = (sim.entities().body(entity), amount * sim.entities()[entity].stats().healing);
    let health = filled(body.health, offered, body.max_health);
    let amount = health - body.health;
    if body.is_alive() && amount > 0.0 {
        sim.state.entities.report_health(entity, health);
        sim.out.events.push(Event::Healed { time_ms: sim.time_ms(), entity, amount, health });
        announce_health(sim, entity);
    }
    (saturate(offered), amount)
}

/// Adds to bases and stamina. Health is only ever a cost, which leaves some.
#[inline(never)]
pub(crate) fn change(sim: &mut Sim, entity: Handle, amounts: &[(Quantity, f64)]) {
    let (before, rules) = (sim.entities().body(entity).health, sim.rules.clone());
    for &(quantity, amount) in amounts {
        let edited = sim.state.entities.edit(entity);
        match quantity {
            Quantity::Base(stat) => edited.set_base(
                stat,
                &rules.library.stats,
                difference(edited.base(stat, &rules.library.stats), -amount),
            ),
            _ if before == 0.0 => {}
            Quantity::Stamina => edited.stamina = difference(edited.stamina, -amount).max(0.0),
            Quantity::Health => sim.state.entities.set_health(entity, before + amount),
        }
    }
    sim.derive(entity);
    if sim.entities().body(entity).health != before {
        announce_health(sim, entity);
    }
}

#[inline]
pub(crate) fn heal_stamina(sim: &mut Sim, entity: Handle, amount: f64) {
    let holder = &sim.entities()[entity];
    let stamina = filled(holder.stamina, amount, holder.stats().max_stamina);
    if stamina > holder.stamina && sim.entities().body(entity).is_alive() {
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
