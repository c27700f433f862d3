//! Asks the rules of a trigger, in their order.

mod action;
mod emit;
mod env;
mod explain;
mod queue;

use super::format::Trigger;
use super::fuel::Fuel;
use super::instance::Instance;
use super::program::{Effect, Library, Rule};
use crate::hit::Strike;
use crate::time::{Time, YEAR_MS};
use crate::values::{Name, saturate};
use crate::world::{Slot, World};
use env::Turn;
use explain::Verdict;
use hitwire_json::{Table, sort_by};
use queue::Queue;

pub(super) use env::NOT_FINITE;
pub(crate) use queue::Chain;

/// What packs need while they run. Only the timers' fuel outlives a call.
pub(crate) struct Runtime {
    pub fuel: Fuel,
    queue: Queue,
    /// Kept between triggers, so that asking rules allocates nothing.
    agenda: Vec<Entry>,
    values: Vec<f64>,
}

impl Runtime {
    pub fn new(library: &Library) -> Self {
        Self { fuel: Fuel::new(library), queue: Queue::default(), agenda: Vec::new(), values: Vec::new() }
    }

    /// Follows a new library, in which each pack has spent what it had in this 1/60 s.
    pub fn refuel(&mut self, spent: Option<super::FuelRecord>, library: &Library, now: Time) {
        self.fuel = Fuel::restored(spent, library, now);
    }
}

/// A rule to ask.
#[derive(Clone, Copy)]
struct Entry {
    priority: f64,
    effect: usize,
    rule: usize,
    instance: usize,
}

/// A custom signal's name and numbers.
type Heard<'s> = Option<(&'s Name, &'s Table<f64>)>;

impl World {
    /// Asks a holder's rules about a hit.
    #[inline(always)]
    pub(crate) fn fire(&mut self, trigger: Trigger, holder: Slot, strike: &mut Strike) {
        self.ask_rules(trigger, holder, strike, None, None);
    }

    pub(super) fn fire_without_hit(
        &mut self,
        trigger: Trigger,
        holder: Slot,
        chain: Chain,
        only: &dyn Fn(&Instance) -> bool,
    ) {
        if self.entities[holder].effects.hears(trigger) {
            self.ask_rules(trigger, holder, &mut Strike::none(holder, chain), Some(only), None);
        }
    }

    pub(crate) fn hear_signal(&mut self, holder: Slot, name: &Name, data: &Table<f64>) {
        if self.entities[holder].effects.hears(Trigger::Signal) {
            self.ask_rules(
                Trigger::Signal,
                holder,
                &mut Strike::none(holder, Chain::default()),
                None,
                Some((name, data)),
            );
        }
    }

    pub(super) fn attaches(&mut self, holder: Slot, effect: &Effect) -> bool {
        let mut strike = Strike::none(holder, Chain::default());
        effect.attach.is_some()
            && Turn::new(self, effect, holder, &mut strike, None).holds(&effect.attach) == Some(true)
    }

    #[inline(never)]
    fn ask_rules(
        &mut self,
        trigger: Trigger,
        holder: Slot,
        strike: &mut Strike,
        only: Option<&dyn Fn(&Instance) -> bool>,
        heard: Heard,
    ) {
        let Runtime { agenda, fuel, .. } = &mut self.runtime;
        agenda.clear();
        for (instance, held) in self.entities[holder].effects.instances.iter().enumerate() {
            let effect = &held.effect;
            if effect.triggers & trigger.bit() != 0
                && !fuel.is_dry(effect.pack)
                && only.is_none_or(|only| only(held))
            {
                let mut listening = effect.listeners[trigger as usize];
                while listening != 0 {
                    let rule = listening.trailing_zeros() as usize;
                    let priority = effect.rules[rule].priority;
                    agenda.push(Entry { priority, effect: effect.position, rule, instance });
                    listening &= listening - 1;
                }
            }
        }
        if agenda.len() > 1 {
            sort_by(agenda, |a, b| b.priority.total_cmp(&a.priority).then(a.effect.cmp(&b.effect)));
        }

        let rules = self.rules.clone();
        // The adds and muls of an attack or defend phase, which apply together at its end.
        let mut modifiers = (0.0, 1.0);
        for index in 0..self.runtime.agenda.len() {
            let entry = self.runtime.agenda[index];
            // Rules that are cut short have been listed and sorted, so they cost fuel too.
            let is_settled =
                strike.is_cancelled || trigger == Trigger::Lethal && strike.amount < strike.health_before;
            let effect = &rules.library.effects[entry.effect];
            let rule = &effect.rules[entry.rule];
            if self.burn(effect, 1).is_some() && !is_settled && rule.concerns(strike, heard) {
                let mut turn = Turn::new(self, effect, holder, strike, heard);
                turn.enter(entry.instance, rule, modifiers);
                let verdict = turn.ask(rule);
                modifiers = turn.modifiers;
                if turn.world.trace.is_some() {
                    turn.explain(rule, verdict);
                }
            }
        }
        strike.amount = modified(strike.amount, modifiers);
    }
}

#[inline(always)]
fn modified(amount: f64, (adds, muls): (f64, f64)) -> f64 {
    let amount = saturate((amount + adds) * muls);
    if amount > 0.0 { amount } else { 0.0 }
}

impl Rule {
    #[inline(always)]
    fn concerns(&self, strike: &Strike, heard: Heard) -> bool {
        match self.on {
            Trigger::Outgoing | Trigger::Attack | Trigger::Dealt => {
                strike.attacker.is_some() || self.indirect
            }
            Trigger::Signal => self.signal.is_none() || self.signal.as_ref() == heard.map(|signal| signal.0),
            _ => true,
        }
    }
}

impl<'t> Turn<'t> {
    #[inline(always)]
    fn ask(&mut self, rule: &'t Rule) -> Verdict<'t> {
        let now = self.world.clock.now;
        if self.world.runtime.queue.has_caused(self.strike.chain, self.instance().serial, rule.stream) {
            return Verdict::OwnHit;
        }
        if let Some(ready) = rule.gate.map(|gate| self.instance().gates[gate]).filter(|&ready| ready > now) {
            return Verdict::Gated(ready);
        }
        let refuted = match &rule.condition {
            Some(condition) => self.refute(condition),
            None => Some(None),
        };
        let Some(refuted) = refuted else { return Verdict::Skipped };
        let roll = self.last_chance;
        if let Some(gate) = rule.gate.filter(|_| refuted.is_none()) {
            let Some(seconds) = self.number_or(&rule.cooldown, 0.0) else { return Verdict::Skipped };
            let cooled = now + Time::from_ms((seconds * 1000.0).clamp(0.0, YEAR_MS));
            self.instance_mut().gates[gate] = if rule.once { Time::NEVER } else { cooled };
        }
        let done = self.perform(if refuted.is_none() { &rule.then } else { &rule.otherwise });
        Verdict::Asked { refuted, roll, done }
    }
}
