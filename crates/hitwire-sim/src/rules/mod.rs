//! Asks the rules of a trigger, in their order.

mod action;
mod context;
mod emit;
mod explain;
mod read;

use crate::Sim;
use crate::fuel::charge;
use crate::sim::AgendaEntry;
use context::{CustomSignal, RuleContext, modified};
use explain::Verdict;
use hitwire_mechanics::{Chain, Strike};
use hitwire_model::time::Time;
use hitwire_model::{Handle, Trigger, YEAR_MS, sort_by};
use hitwire_rules::program::{Effect, Rule};
use hitwire_rules::{Rules, costs};
use hitwire_state::{Account, Instance};

/// How many intervals' rounding a cooldown forgives, so that one of three intervals is over at the third.
const GATE_SPANS: i64 = 64;

type Filter<'f> = Option<&'f dyn Fn(&Instance) -> bool>;

#[inline]
fn hears(sim: &Sim, holder: Handle, trigger: Trigger) -> bool {
    sim.entities().body(holder).listeners.triggers.has(trigger)
}

/// Asks a holder's rules about a hit.
#[inline]
pub(crate) fn fire(sim: &mut Sim, trigger: Trigger, holder: Handle, strike: &mut Strike) {
    ask_all(sim, trigger, holder, strike, None, None);
}

/// Asks the rules of some of a holder's instances, with no hit.
pub(crate) fn fire_for(
    sim: &mut Sim,
    trigger: Trigger,
    holder: Handle,
    chain: Chain,
    only: &dyn Fn(&Instance) -> bool,
) {
    if hears(sim, holder, trigger) {
        ask_all(sim, trigger, holder, &mut Strike::none(holder, chain), Some(only), None);
    }
}

pub(crate) fn fire_signal(sim: &mut Sim, holder: Handle, signal: CustomSignal) {
    if hears(sim, holder, Trigger::Signal) {
        ask_all(
            sim,
            Trigger::Signal,
            holder,
            &mut Strike::none(holder, Chain::default()),
            None,
            Some(signal),
        );
    }
}

pub(crate) fn attaches(sim: &mut Sim, holder: Handle, effect: &Effect) -> bool {
    let (mut strike, account) = (Strike::none(holder, Chain::default()), Account::own(effect.pack));
    !sim.state.fuel.is_dry(account)
        && RuleContext::new(sim, effect, account, holder, &mut strike, None).holds(&effect.attach)
            == Some(true)
}

/// Lists and sorts the rules to ask. Each is paid for here, as that is work even if it is then cut short.
#[inline]
fn list_rules(sim: &mut Sim, rules: &Rules, trigger: Trigger, holder: Handle, chain: Chain, only: Filter) {
    sim.agenda.clear();
    let (mut from, mut last_account) = (0, None);
    let listens = |held: &Instance| {
        held.effect.triggers.has(trigger) && !held.is_remnant && only.is_none_or(|only| only(held))
    };
    while let Some((instance, held)) =
        sim.entities()[holder].effects.instances.iter().enumerate().skip(from).find(|(_, held)| listens(held))
    {
        from = instance + 1;
        let (effect, account) = (&rules.library[held.effect.id], held.account(chain));
        let mut listening = effect.listeners[trigger as usize];
        if sim.state.fuel.is_dry(account)
            || charge(sim, account, effect, costs::RULE * listening.count_ones()).is_none()
        {
            continue;
        }
        // Hearing its own hits is part of one answer, or a pack could make its answers look many and cheap.
        if last_account.replace(account) != Some(account) && chain.author != Some(account.pack) {
            sim.state.fuel.count_answer();
        }
        while listening != 0 {
            let rule = listening.trailing_zeros() as usize;
            sim.agenda.push(AgendaEntry {
                priority: effect.rules[rule].priority,
                effect: effect.id,
                rule,
                instance,
                account,
            });
            listening &= listening - 1;
        }
    }
    if sim.agenda.len() > 1 {
        sort_by(&mut sim.agenda, |a, b| b.priority.total_cmp(&a.priority).then(a.effect.cmp(&b.effect)));
    }
}

#[inline(never)]
fn ask_all(
    sim: &mut Sim,
    trigger: Trigger,
    holder: Handle,
    strike: &mut Strike,
    only: Filter,
    signal: Option<CustomSignal>,
) {
    let rules = sim.rules.clone();
    list_rules(sim, &rules, trigger, holder, strike.chain, only);
    // The adds and muls of an attack or defend phase, which apply together at its end.
    let mut modifiers = (0.0, 1.0);
    for index in 0..sim.agenda.len() {
        let entry = sim.agenda[index];
        let effect = &rules.library[entry.effect];
        let rule = &effect.rules[entry.rule];

        let is_settled = strike.is_cancelled || trigger == Trigger::Lethal && strike.health_left() > 0.0;
        if !is_settled && !sim.state.fuel.is_dry(entry.account) && concerns(rule, strike, signal) {
            let mut context = RuleContext::new(sim, effect, entry.account, holder, strike, signal);
            context.enter(entry.instance, rule, modifiers);
            let verdict = ask(&mut context, rule);
            modifiers = context.modifiers;
            if context.sim.steps.is_some() {
                explain::note(&mut context, rule, verdict);
            }
        }
    }
    strike.amount = modified(strike.amount, modifiers);
}

fn concerns(rule: &Rule, strike: &Strike, signal: Option<CustomSignal>) -> bool {
    match rule.on {
        Trigger::Outgoing | Trigger::Attack | Trigger::Dealt => strike.is_attack || rule.indirect,
        Trigger::Signal => rule.signal.is_none() || rule.signal.as_ref() == signal.map(|signal| signal.0),
        _ => true,
    }
}

fn ask<'r>(context: &mut RuleContext<'r>, rule: &'r Rule) -> Verdict<'r> {
    let (now, instance) = (context.sim.now(), context.instance());
    if context.sim.queue.has_caused(context.strike.chain, instance.serial, rule.stream) {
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
        let ready =
            if rule.once { Time::NEVER } else { now + Time::from_ms((seconds * 1000.0).clamp(0.0, YEAR_MS)) };
        context.sim.state.entities.set_gate(context.holder, context.index, gate, ready);
    }
    let done = action::perform(context, if refuted.is_none() { &rule.then } else { &rule.otherwise });
    Verdict::Asked { refuted, roll, done }
}
