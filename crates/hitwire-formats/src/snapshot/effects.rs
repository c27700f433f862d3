//! An entity's effects as a snapshot holds them, by name.

use super::extras::{InstanceExtras, SourceRecord};
use hitwire_mechanics::Contradiction;
use hitwire_model::roll::hex;
use hitwire_model::time::Time;
use hitwire_model::{Name, Names, Table, cosmetic};
use hitwire_rules::program::{Effect, Library};
use hitwire_state::{Effects, Instance, MAX_EFFECTS};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub(super) struct EffectsRecord {
    listed: Names,
    pub instances: Vec<InstanceRecord>,
    /// The rolls spent, by stream.
    rolls: Table<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct InstanceRecord {
    effect: Name,
    #[serde(serialize_with = "cosmetic")]
    serial: u64,
    stacks: u64,
    source: Option<SourceRecord>,
    #[serde(serialize_with = "cosmetic")]
    started: Time,
    ends: Option<Time>,
    next_interval: Option<Time>,
    vars: Table<f64>,
    /// By rule, when it may be asked again.
    cooldowns: Option<Table<Time>>,
    /// The `once` rules that have run.
    done: Option<Names>,
    /// The other pack that gave it, which only the limits depend on.
    #[serde(serialize_with = "cosmetic")]
    payer: Option<Name>,
    extras: Option<Box<InstanceExtras>>,
}

impl InstanceRecord {
    fn of(instance: &Instance, library: &Library, now: Time) -> Self {
        let (mut cooldowns, mut done) = (Vec::new(), Vec::new());
        for rule in &instance.effect.rules {
            match rule.gate.map(|gate| instance.gates[gate]) {
                Some(Time::NEVER) => done.push(rule.key.clone()),
                Some(ready) if ready > now => cooldowns.push((rule.key.clone(), ready)),
                _ => {}
            }
        }
        Self {
            effect: instance.effect.name.clone(),
            serial: instance.serial,
            stacks: instance.stacks as u64,
            source: instance.source.as_ref().map(SourceRecord::of),
            extras: InstanceExtras::of(instance),
            started: instance.started,
            ends: instance.ends,
            next_interval: instance.next_interval,
            vars: instance.named_vars(),
            cooldowns: (!cooldowns.is_empty()).then(|| Table::new(cooldowns)),
            done: (!done.is_empty()).then(|| Names::clipped(done)),
            payer: Some(usize::from(instance.payer))
                .filter(|&payer| payer != instance.effect.pack)
                .map(|payer| library.packs[payer].id.clone()),
        }
    }

    fn restore(
        self,
        effect: &Arc<Effect>,
        library: &Library,
        is_alive: bool,
        now: Time,
    ) -> Result<Instance, Contradiction> {
        if !self.vars.iter().map(|row| &row.0).eq(effect.vars.iter().map(|row| &row.0)) {
            return Err("has an effect with other vars than its pack gives it");
        }
        let mut instance = Instance::new(effect.clone(), self.serial, self.started);
        instance.stacks = self.stacks as f64;
        instance.source = self.source.map(SourceRecord::restore);
        instance.ends = self.ends;
        instance.next_interval = self.next_interval.filter(|_| effect.every.is_some());
        instance.is_remnant = !is_alive;
        if let Some(payer) = &self.payer {
            instance.payer =
                library.pack_named(payer).ok_or("has an effect from a pack that its config lacks")? as u16;
        }
        instance.vars.iter_mut().zip(self.vars.iter()).for_each(|(value, row)| *value = row.1);
        for (rule, gate) in effect.rules.iter().filter_map(|rule| Some((rule, rule.gate?))) {
            let is_done = rule.once && self.done.as_ref().is_some_and(|done| done.contains(&rule.key));
            let cooling = self
                .cooldowns
                .as_ref()
                .filter(|_| rule.cooldown.is_some())
                .and_then(|all| all.get(&rule.key));
            instance.gates[gate] = if is_done { Time::NEVER } else { cooling.copied().unwrap_or_default() };
        }
        instance.rescale(effect);
        self.extras.into_iter().for_each(|extras| extras.restore(&mut instance));
        let (first_timer, paused) =
            (self.ends.into_iter().chain(self.next_interval).min(), instance.clocks().paused);
        let is_overdue = |due| paused.map_or(due <= now, |paused| due < paused);
        if self.started > paused.unwrap_or(now) || paused > Some(now) || first_timer.is_some_and(is_overdue) {
            return Err("has an effect whose timer does not fit the world's time");
        }
        if paused.is_some() && (is_alive || !effect.persists) {
            return Err("has a paused effect, yet is alive or the effect does not persist");
        }
        if !is_alive && paused.is_none() && (first_timer.is_some() || !effect.keep_on_death) {
            return Err("is dead, yet has a running effect");
        }
        Ok(instance)
    }
}

impl EffectsRecord {
    pub fn of(
        Effects { instances, streams, listed }: &Effects,
        library: &Library,
        now: Time,
    ) -> Option<Self> {
        (!(listed.is_empty() && instances.is_empty() && streams.is_empty())).then(|| Self {
            listed: listed.clone(),
            instances: instances.iter().map(|instance| InstanceRecord::of(instance, library, now)).collect(),
            rolls: Table::new(
                streams.iter().map(|&(stream, spent)| (Name::clipped(&hex(stream)), spent)).collect(),
            ),
        })
    }

    pub fn restore(self, library: &Library, is_alive: bool, now: Time) -> Result<Effects, Contradiction> {
        let mut effects = Effects { listed: self.listed, ..Effects::default() };
        effects.instances.reserve_exact(self.instances.len().min(MAX_EFFECTS));
        for record in self.instances {
            let effect = library.get(&record.effect).ok_or("has an effect that its config lacks")?;
            let is_held =
                effects.instances.iter().any(|held| held.effect.id == effect.id && !held.is_one_of_many());
            if is_held || effects.instances.len() == MAX_EFFECTS || record.stacks == 0 {
                return Err("has an effect twice, with no stacks, or among too many");
            }
            effects.instances.push(record.restore(effect, library, is_alive, now)?);
        }
        for (key, spent) in self.rolls.iter() {
            let stream = u64::from_str_radix(key, 16).ok().filter(|&stream| hex(stream) == **key);
            effects.streams.push((stream.ok_or("has a stream of rolls with a damaged name")?, *spent));
        }
        Ok(effects)
    }
}
