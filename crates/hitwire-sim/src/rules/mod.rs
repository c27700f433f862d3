//! Asks the rules of a trigger, in their order.

mod action;
mod context;
mod emit;
mod explain;
mod formulas;
mod queued;
mod read;
mod request;
mod search;
mod shot;

use crate::Sim;

use crate::sim::AgendaEntry;
use context::{RuleContext, modified};
use explain::Verdict;
use hitwire_mechanics::{Details, Strike};
use hitwire_model::time::Time;
use hitwire_model::{Handle, Topic, Trigger, sort_by};
use hitwire_rules::costs;
use hitwire_rules::program::Rule;
use hitwire_state::Instance;
use std::sync::Arc;

pub(crate) use formulas::{
    attaches, changed_modifier, evaluate_paid, hastener, nearest_target, of_entity, terms,
};
pub(crate) use shot::{fire_shot, is_match, nearest_match, read_numbers, schedule_shot};

/// How many intervals' rounding a cooldown forgives, so that one of three intervals is over at the third.
const GATE_SPANS: i64 = 64;

type Filter<'f> = Option<&'f dyn Fn(&Instance) -> bool>;

#[inline]
pub(crate) fn hears(sim: &Sim, holder: Handle, trigger: Trigger) -> bool {
    sim.entities().body(holder).listeners.triggers.has(trigger)
}

/// Asks a holder's rules about a hit or a heal.
#[inline]
pub(crate) fn fire(sim: &mut Sim, trigger: Trigger, holder: Handle, strike: &mut Strike) {
    ask_all(sim, trigger, holder, strike, None);
}

/// The same for some of its instances.
pub(crate) fn fire_only(
    sim: &mut Sim,
    trigger: Trigger,
    holder: Handle,
    strike: &mut Strike,
    only: &dyn Fn(&Instance) -> bool,
) {
    ask_all(sim, trigger, holder, strike, Some(only));
}

/// Asks the rules of some of a holder's instances, with no other party.
pub(crate) fn fire_for(sim: &mut Sim, trigger: Trigger, holder: Handle, only: &dyn Fn(&Instance) -> bool) {
    if hears(sim, holder, trigger) {
        fire_only(sim, trigger, holder, &mut Strike::none(holder, sim.chain), only);
    }
}

/// Asks a holder's rules about a signal or an event.
#[inline(never)]
pub(crate) fn fire_with(
    sim: &mut Sim,
    trigger: Trigger,
    holder: Handle,
    other: Option<Handle>,
    details: Arc<Details>,
) {
    fire(
        sim,
        trigger,
        holder,
        &mut Strike { source: other, details: Some(details), ..Strike::none(holder, sim.chain) },
    );
}

/// Lists and sorts the rules to ask, and returns false if a stopped pack has any.
#[inline]
fn list_rules(sim: &mut Sim, trigger: Trigger, holder: Handle, strike: &Strike, only: Filter) -> bool {
    let Sim { agenda, state, .. } = sim;
    agenda.clear();
    let ignored = if trigger.topic() == Topic::Target { &strike.ignored[..] } else { &[] };
    let is_indirect =
        !strike.is_attack && matches!(trigger, Trigger::Outgoing | Trigger::Attack | Trigger::Dealt);
    let mut is_whole = true;
    for (instance, held) in state.entities[holder].effects.instances.iter().enumerate() {
        let effect = &*held.effect;
        let mut listening = effect.listeners[trigger as usize];
        if listening == 0
            || held.is_remnant
            || !only.is_none_or(|only| only(held))
            || effect.tag_set.meets_any(ignored)
        {
            continue;
        }
        listening &= if is_indirect { effect.indirect } else { u64::MAX };
        if state.fuel.is_stopped(effect.pack) {
            is_whole &= listening == 0;
            continue;
        }
        while listening != 0 {
            let rule = listening.trailing_zeros() as usize;
            agenda.push(AgendaEntry {
                priority: effect.rules[rule].priority,
                effect: effect.id,
                rule,
                instance,
            });
            listening &= listening - 1;
        }
    }
    sort_by(agenda, |a, b| b.priority.total_cmp(&a.priority).then(a.effect.cmp(&b.effect)));
    is_whole
}

#[inline(never)]
fn ask_all(sim: &mut Sim, trigger: Trigger, holder: Handle, strike: &mut Strike, only: Filter) {
    if sim.is_reloading {
        return;
    }
    let mut is_whole = list_rules(sim, trigger, holder, strike, only);
    // The adds and muls of an attack or defend phase, which apply together at its end.
    let (rules, mut modifiers) = (sim.rules.clone(), (0.0, 1.0));
    for index in 0..sim.agenda.len() {
        let entry = sim.agenda[index];
        let effect = &rules.library[entry.effect];
        let rule = &effect.rules[entry.rule];
        let account = sim.entities()[holder].effects.instances[entry.instance].account(strike.chain);
        let is_settled = strike.is_cancelled || trigger == Trigger::Lethal && strike.health_left() > 0.0;
        let is_asked = !is_settled && concerns(rule, strike);
        let mut context = RuleContext::new(sim, effect, account, holder, strike);
        let is_paid = context.burn(costs::RULE * costs::pile(index)).is_some();
        if is_asked {
            context.enter(entry.instance, rule, modifiers);
            let verdict = if is_paid { ask(&mut context, rule) } else { Verdict::Skipped };
            is_whole &= !context.sim.state.fuel.is_stopped(effect.pack);
            modifiers = context.modifiers;
            if context.sim.steps.is_some() {
                explain::note(&mut context, rule, verdict);
            }
        }
    }
    strike.amount = modified(strike.amount, modifiers);
    // A hit meets every defence, or does not land.
    strike.is_cancelled |= !is_whole
        && matches!(trigger, Trigger::Incoming | Trigger::Defend | Trigger::Absorb | Trigger::Lethal);
}

fn concerns(rule: &Rule, strike: &Strike) -> bool {
    rule.on != Trigger::Signal
        || rule.signal.is_none()
        || rule.signal.as_ref() == strike.details.as_ref().and_then(|details| details.signal.as_ref())
}

#[inline(always)]
fn ask<'r>(context: &mut RuleContext<'r>, rule: &'r Rule) -> Verdict<'r> {
    let (now, instance) = (context.sim.now(), context.instance());
    if context.has_caused(rule) {
        return Verdict::OwnHit;
    }
    if let Some(ready) =
        rule.gate.map(|gate| instance.gates[gate]).filter(|&ready| !ready.is_about(now, GATE_SPANS))
    {
        return Verdict::Gated(ready);
    }
    let Some(refuted) = rule.condition.as_ref().map_or(Some(None), |condition| context.refute(condition))
    else {
        return Verdict::Skipped;
    };
    let roll = context.last_chance;
    if let Some(gate) = rule.gate.filter(|_| refuted.is_none()) {
        let Some(seconds) = context.number_or(&rule.cooldown, 0.0) else { return Verdict::Skipped };
        let ready = if rule.once { Time::NEVER } else { now + Time::from_seconds(seconds) };
        match context.shot {
            Some(shot) => context.sim.state.shots[shot].instance.gates[gate] = ready,
            None => context.sim.state.entities.set_gate(context.holder, context.index, gate, ready),
        }
    }
    let done = action::perform(context, if refuted.is_none() { &rule.then } else { &rule.otherwise });
    Verdict::Asked { refuted, roll, done }
}
