//! Every hit goes through these phases: block, attack, defend, absorb, lethal, commit, react.

use crate::{Sim, effects, rules, vitality};
use hitwire_expr::rounding::difference;
use hitwire_mechanics::{Mechanic, Notes, Registered, Strike, each_mechanic};
use hitwire_model::print::rounded_text;
use hitwire_model::{Blocked, Event, Handle, Phase, Trigger, Triggers, saturate};

/// Who listens to a hit. No effect comes or goes before it is over, so this is read once, and each
/// phase skips what is not in it.
#[derive(Clone, Copy)]
struct Audience {
    source: Triggers,
    target: Triggers,
    mechanics: u8,
}

impl Audience {
    #[inline]
    fn includes<M: Registered>(self) -> bool {
        self.mechanics & M::BIT != 0
    }

    #[inline]
    fn ask_source(self, sim: &mut Sim, trigger: Trigger, strike: &mut Strike) {
        if self.source.has(trigger)
            && let Some(source) = strike.source
        {
            rules::fire(sim, trigger, source, strike);
        }
    }

    #[inline]
    fn ask_target(self, sim: &mut Sim, trigger: Trigger, strike: &mut Strike) {
        if self.target.has(trigger) {
            rules::fire(sim, trigger, strike.target, strike);
        }
    }
}

pub(crate) fn resolve(sim: &mut Sim, strike: &mut Strike) -> Option<Blocked> {
    let target = sim.entities().body(strike.target);
    (strike.amount, strike.health_before, strike.max_health) =
        (strike.base, target.health, target.max_health);
    if !target.is_alive() {
        return block(sim, strike, Blocked::Dead);
    }
    let is_protected = target.is_protected;
    // An explanation also says why each of the others did nothing.
    let mechanics = if sim.steps.is_some() { u8::MAX } else { target.listeners.as_target };
    let mut audience = Audience { source: Triggers::default(), target: target.listeners.triggers, mechanics };
    let mut multiplier = 1.0;
    if let Some(source) = strike.source {
        let body = sim.entities().body(source);
        strike.is_attack = !strike.indirect && source != strike.target && body.is_alive();
        if strike.is_attack {
            (multiplier, audience.mechanics) = (body.damage, mechanics | body.listeners.as_source);
        }
        if strike.is_attack || strike.indirect {
            audience.source = body.listeners.triggers;
        }
    }

    if is_protected && is_beyond_packs(sim, strike.target) {
        return block(sim, strike, Blocked::Protected);
    }
    audience.ask_source(sim, Trigger::Outgoing, strike);
    if is_protected && is_shielded(sim, strike) {
        return block(sim, strike, Blocked::Protected);
    }
    audience.ask_target(sim, Trigger::Incoming, strike);
    if strike.is_cancelled {
        return block(sim, strike, Blocked::Cancelled);
    }

    let mut notes = Notes::default();
    audience.ask_source(sim, Trigger::Attack, strike);
    multiply(sim, strike, multiplier);
    each_mechanic!(|M| if audience.includes::<M>() {
        M::attack(sim, strike, M::notes(&mut notes));
    });

    reduce(sim, strike);
    if !strike.is_raw {
        audience.ask_target(sim, Trigger::Defend, strike);
        audience.ask_target(sim, Trigger::Absorb, strike);
    }

    if strike.health_left() <= 0.0 {
        audience.ask_target(sim, Trigger::Lethal, strike);
    }
    // A defence could not be asked, as its pack was stopped in the middle of this chain.
    if strike.is_cancelled {
        return block(sim, strike, Blocked::Cancelled);
    }
    if strike.health_left() > 0.0 {
        (strike.dealt, strike.health_after) = (strike.amount, strike.health_before - strike.amount);
    } else {
        (strike.dealt, strike.health_after) = (strike.health_before, 0.0);
        each_mechanic!(|M| if audience.includes::<M>() {
            M::lethal(sim, strike, M::notes(&mut notes));
        });
    }

    commit(sim, strike);

    each_mechanic!(|M| if audience.includes::<M>() {
        M::react(sim, strike, M::notes(&mut notes));
    });
    audience.ask_source(sim, Trigger::Dealt, strike);
    audience.ask_target(sim, Trigger::Damaged, strike);
    if strike.health_after == 0.0 {
        die(sim, strike);
    }
    None
}

/// Whether the game or a transformation protects an entity, which no pack gets past.
pub(crate) fn is_beyond_packs(sim: &Sim, entity: Handle) -> bool {
    sim.entities()[entity].unmodified_stats(&sim.rules.library.stats).is_protected
}

/// Whether a target's effects protect it, but for those that the hit ignores.
#[inline(never)]
fn is_shielded(sim: &Sim, strike: &Strike) -> bool {
    let mut held = sim.entities()[strike.target].effects.running();
    held.any(|held| held.effect.protects && !held.effect.tag_set.meets_any(&strike.ignored))
}

#[inline(never)]
fn block(sim: &mut Sim, strike: &mut Strike, blocked: Blocked) -> Option<Blocked> {
    strike.amount = 0.0;
    if sim.rules.annotates() {
        let (time_ms, entity, source) = (sim.time_ms(), strike.target, strike.source);
        sim.annotate(Event::Blocked { time_ms, entity, source, reason: blocked });
    }
    sim.note_step(strike, Phase::Block, "world", true, || match blocked {
        Blocked::Dead | Blocked::Gone => "the target is dead".into(),
        Blocked::Protected => "the target is protected".into(),
        Blocked::Cancelled => "a rule cancelled the hit".into(),
    });
    Some(blocked)
}

fn multiply(sim: &mut Sim, strike: &mut Strike, multiplier: f64) {
    if multiplier != 1.0 {
        strike.amount = saturate(strike.amount * multiplier);
        sim.note_step(strike, Phase::Attack, "damageMultiplier", true, move || {
            format!("× {}", rounded_text(multiplier))
        });
    }
}

fn reduce(sim: &mut Sim, strike: &mut Strike) {
    let (reduction, minimum) = (strike.reduction, strike.minimum);
    if reduction > 0.0 {
        strike.amount = difference(strike.amount, reduction).max(minimum.min(strike.amount));
        sim.note_step(strike, Phase::Defend, "reduction", true, move || {
            format!("− {}, down to {} at most", rounded_text(reduction), rounded_text(minimum))
        });
    }
}

fn commit(sim: &mut Sim, strike: &mut Strike) {
    let (dealt, health) = (strike.dealt, strike.health_after);

    sim.state.entities.report_health(strike.target, health);
    sim.out.events.push(Event::Damaged {
        time_ms: sim.time_ms(),
        entity: strike.target,
        source: strike.source,
        amount: strike.amount,
        dealt,
        health,
        tags: strike.tags.clone(),
        indirect: strike.indirect,
        effect: strike.effect.clone(),
    });
    sim.note_step(strike, Phase::Commit, "world", true, move || {
        format!("dealt {}, leaving {} health", rounded_text(dealt), rounded_text(health))
    });
}

/// Follows up a blow that has left its target with no health.
#[inline(never)]
pub(crate) fn die(sim: &mut Sim, blow: &mut Strike) {
    let (entity, killer) = (blow.target, blow.source);
    rules::fire(sim, Trigger::Death, entity, blow);
    if let Some(killer) = killer.filter(|&killer| sim.entities().body(killer).is_alive()) {
        rules::fire(sim, Trigger::Kill, killer, blow);
    }
    sim.send(Event::Died { time_ms: sim.time_ms(), entity, killer });
    sim.state.entities.report_death(entity);
    end_life(sim, entity);
}

/// Ends all that only the living have, whether it died or vanished.
pub(crate) fn end_life(sim: &mut Sim, entity: Handle) {
    sim.state.entities.set_health(entity, 0.0);
    each_mechanic!(|M| M::end_life(sim, entity));
    effects::end_at_death(sim, entity);
    if let Some(extras) = &mut sim.state.entities.edit(entity).extras {
        extras.vanishes = None;
        extras.clamped.remove("health");
        extras.clamped.remove("stamina");
    }
    vitality::settle_stats(sim, entity);
}
