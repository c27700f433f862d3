//! An entity's effects by name, as a snapshot holds them, and as they cross to a new config.

use super::instance::{Effects, Instance, Source};
use super::lifecycle::MOST_ON_ENTITY;
use super::program::{Effect, Library};
use crate::roll::hex;
use crate::time::Time;
use crate::values::{Name, Names};
use hitwire_json::Table;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct InstanceRecord {
    effect: Name,
    serial: u64,
    stacks: u64,
    source: Option<Source>,
    started: Time,
    ends: Option<Time>,
    next_interval: Option<Time>,
    vars: Table<f64>,
    /// By rule, when it may be asked again.
    cooldowns: Option<Table<Time>>,
    /// The `once` rules that have run.
    done: Option<Names>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct EffectsRecord {
    listed: Names,
    instances: Vec<InstanceRecord>,
    /// The rolls spent, by stream.
    rolls: Table<u64>,
}

impl Instance {
    pub(super) fn record(&self, now: Time) -> InstanceRecord {
        let (mut cooldowns, mut done) = (Vec::new(), Vec::new());
        for rule in &self.effect.rules {
            match rule.gate.map(|gate| self.gates[gate]) {
                Some(Time::NEVER) => done.push(rule.key.clone()),
                Some(ready) if ready > now => cooldowns.push((rule.key.0.clone(), ready)),
                _ => {}
            }
        }
        InstanceRecord {
            effect: self.effect.name.clone(),
            serial: self.serial,
            stacks: self.stacks as u64,
            source: self.source.clone(),
            started: self.started,
            ends: self.ends,
            next_interval: self.next_interval,
            vars: self.named_vars(),
            cooldowns: (!cooldowns.is_empty()).then(|| Table::new(cooldowns)),
            done: (!done.is_empty()).then(|| done.into()),
        }
    }
}

impl InstanceRecord {
    /// An instance of `effect` with all of this that it still has a place for. It needs a rescale.
    pub(super) fn into_instance(self, effect: &Rc<Effect>, is_remnant: bool) -> Instance {
        let Self { serial, stacks, source, started, ends, next_interval, .. } = self;
        let fresh = Instance::new(effect.clone(), serial, started);
        let next_interval = next_interval.filter(|_| effect.every.is_some());
        let mut instance =
            Instance { stacks: stacks as f64, source, ends, next_interval, is_remnant, ..fresh };
        for (value, (name, _)) in instance.vars.iter_mut().zip(effect.vars.iter()) {
            *value = self.vars.get(name).copied().unwrap_or(*value);
        }
        for rule in &effect.rules {
            let is_done = rule.once && self.done.as_ref().is_some_and(|done| done.has(&rule.key));
            let cooling = self
                .cooldowns
                .as_ref()
                .filter(|_| rule.cooldown.is_some())
                .and_then(|all| all.get(&rule.key));
            if let Some(gate) = rule.gate {
                instance.gates[gate] =
                    if is_done { Time::NEVER } else { cooling.copied().unwrap_or_default() };
            }
        }
        instance
    }
}

impl Effects {
    pub fn record(&self, now: Time) -> Option<EffectsRecord> {
        let is_blank = self.listed.is_empty() && self.instances.is_empty() && self.streams.is_empty();
        (!is_blank).then(|| EffectsRecord {
            listed: self.listed.clone(),
            instances: self.instances.iter().map(|instance| instance.record(now)).collect(),
            rolls: Table::new(
                self.streams.iter().map(|&(stream, spent)| (hex(stream).into(), spent)).collect(),
            ),
        })
    }
}

impl EffectsRecord {
    pub fn instance_count(&self) -> usize {
        self.instances.len()
    }

    /// The effects that it holds, or else what in it could not have come about.
    pub fn restore(self, library: &Library, is_alive: bool, now: Time) -> Result<Effects, &'static str> {
        let mut effects = Effects { listed: self.listed, ..Effects::default() };
        for record in self.instances {
            let effect = library.get(&record.effect).ok_or("has an effect that its config lacks")?;
            let is_held = effects.instances.iter().any(|held| held.effect.position == effect.position);
            if is_held || effects.instances.len() == MOST_ON_ENTITY || record.stacks == 0 {
                return Err("has an effect twice, with no stacks, or among too many");
            }
            if !record.vars.iter().map(|row| &row.0).eq(effect.vars.iter().map(|row| &row.0)) {
                return Err("has an effect with other vars than its pack gives it");
            }
            let first_timer = record.ends.into_iter().chain(record.next_interval).min();
            if record.started > now || first_timer.is_some_and(|due| due <= now) {
                return Err("has an effect whose timer does not fit the world's time");
            }
            if !is_alive && (first_timer.is_some() || !effect.keep_on_death) {
                return Err("is dead, yet has a running effect");
            }
            let mut instance = record.into_instance(effect, !is_alive);
            instance.rescale(effect);
            effects.instances.push(instance);
        }
        for (key, spent) in self.rolls.iter() {
            let stream = u64::from_str_radix(key, 16).ok().filter(|&stream| hex(stream) == **key);
            effects.streams.push((stream.ok_or("has a stream of rolls with a damaged name")?, *spent));
        }
        effects.relisten();
        Ok(effects)
    }
}
