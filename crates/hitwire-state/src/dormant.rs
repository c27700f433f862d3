//! Instances apart from any config: those that are dormant, being reloaded or being saved.

use crate::{Clocks, Instance, NOBODY, Source};
use hitwire_model::time::Time;
use hitwire_model::{Name, Table};
use hitwire_rules::format::StackPer;
use hitwire_rules::program::{Effect, Library};
use std::sync::Arc;

/// An instance with names in place of positions.
#[derive(Clone, Default)]
pub struct Stored {
    pub effect: Name,
    pub serial: u64,
    pub stacks: f64,
    pub source: Option<Source>,
    pub started: Time,
    pub ends: Option<Time>,
    pub next_interval: Option<Time>,
    pub vars: Table<f64>,
    /// By rule: when it may be asked again, if that is still to come.
    pub gates: Table<Time>,
    pub clocks: Clocks,
    /// The other pack that gave it. It is empty once that pack has gone.
    pub payer: Option<Name>,
    pub is_latest: bool,
    pub is_attached: bool,
}

/// Why an instance is dormant, and so how it wakes.
#[derive(Clone, Copy, PartialEq)]
pub enum Sleep {
    /// Its effect left the config, or was suspended.
    Absent,
    /// A change to the config made its `attach` false.
    Detached,
    /// It was given while its effect was absent, so it has yet to start.
    Given,
}

/// An instance that an entity keeps, with its timers stopped, while it does not run.
#[derive(Clone)]
pub struct Dormant {
    pub stored: Stored,
    pub sleep: Sleep,
    /// Where it stood among the entity's instances.
    pub place: usize,
    /// Whether it outlives a death. That is not known of one that was given.
    pub persists: Option<bool>,
    /// Whether its holder has died since it last ran.
    pub has_died: bool,
}

impl Instance {
    /// `library` is the one that it runs under.
    pub fn stored(&self, library: &Library, now: Time) -> Stored {
        let now = self.clocks().paused.unwrap_or(now);
        let gates =
            self.effect.rules.iter().filter_map(|rule| {
                Some((rule.key.clone(), self.gates[rule.gate?])).filter(|gate| gate.1 > now)
            });
        let payer = library.packs.get(usize::from(self.payer)).map(|pack| pack.id.clone());
        Stored {
            effect: self.effect.name.clone(),
            serial: self.serial,
            stacks: self.stacks,
            source: self.source.clone(),
            started: self.started,
            ends: self.ends,
            next_interval: self.next_interval,
            vars: self.named_vars(),
            gates: Table::new(gates.collect()),
            clocks: self.clocks(),
            payer: (usize::from(self.payer) != self.effect.pack).then(|| payer.unwrap_or_default()),
            is_latest: self.is_latest,
            is_attached: self.is_attached,
        }
    }

    /// Takes over the cooldowns that its effect still has a place for.
    pub fn take_cooldowns(&mut self, stored: &Stored) {
        for rule in &self.effect.rules {
            let still_holds =
                |&&ready: &&Time| if ready == Time::NEVER { rule.once } else { rule.cooldown.is_some() };
            if let (Some(gate), Some(&ready)) = (rule.gate, stored.gates.get(&rule.key).filter(still_holds)) {
                self.gates[gate] = ready;
            }
        }
        let Clocks { ready, ready_in, .. } = stored.clocks;
        if self.effect.ability.is_some() && (ready, ready_in) != Default::default() {
            let clocks = self.clocks_mut();
            (clocks.ready, clocks.ready_in) = (ready, ready_in);
        }
    }
}

impl Stored {
    /// An instance with all of this that the effect still has a place for. It needs a rescale.
    pub fn instance(&self, effect: &Arc<Effect>, library: &Library) -> Instance {
        let mut instance = Instance::new(effect.clone(), self.serial, self.started);
        (instance.stacks, instance.source, instance.ends) = (self.stacks, self.source.clone(), self.ends);
        instance.next_interval = self.next_interval.filter(|_| effect.every.is_some());
        instance.is_latest = self.is_latest && effect.stack.per != StackPer::Holder;
        instance.is_attached = self.is_attached && effect.attach.is_some();
        if let Some(payer) = &self.payer {
            instance.payer = library.pack_named(payer).map_or(NOBODY, |pack| pack as u16);
        }
        for (value, (name, _)) in instance.vars.iter_mut().zip(effect.vars.iter()) {
            *value = self.vars.get(name).copied().unwrap_or(*value);
        }
        let period = self.clocks.period.filter(|_| !effect.hastes.is_empty());
        let attempt = self.clocks.attempt.filter(|_| effect.is_automatic());
        let clocks = Clocks {
            turns: self.clocks.turns,
            paused: self.clocks.paused,
            period,
            attempt,
            ..Clocks::default()
        };
        if clocks != Clocks::default() {
            *instance.clocks_mut() = clocks;
        }
        instance.take_cooldowns(self);
        instance
    }

    /// Whether it has a cooldown that is still running.
    pub fn is_cooling(&self, now: Time) -> bool {
        self.clocks.ready > now || self.clocks.ready_in.left > 0 || self.gates.iter().any(|gate| gate.1 > now)
    }
}
