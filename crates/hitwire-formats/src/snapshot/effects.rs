//! An entity's running effects as a snapshot holds them.

use super::fuel::{hash_record, restore_hash};
use super::instance::InstanceRecord;
use hitwire_mechanics::Contradiction;
use hitwire_model::read::Read;
use hitwire_model::time::Time;
use hitwire_model::{Names, Table};
use hitwire_rules::program::{Effect, Library};
use hitwire_state::{Effects, Instance, MAX_EFFECTS, Stored};
use serde::Serialize;

#[derive(Serialize, Read)]
pub(super) struct EffectsRecord {
    listed: Names,
    instances: Vec<InstanceRecord>,
    /// The rolls spent, by stream.
    rolls: Table<u64>,
}

fn restore_instance(
    record: &mut InstanceRecord,
    library: &Library,
    is_alive: bool,
    now: Time,
) -> Result<Instance, Contradiction> {
    let stored = record.restore(now)?;
    let effect = library.get(&stored.effect).ok_or("has an effect that its config lacks")?;
    if !has_its_vars(&stored, effect) {
        return Err("has an effect with other vars than its pack gives it");
    }
    let mut instance = stored.instance(effect, library);
    instance.is_remnant = !is_alive;
    instance.rescale(effect);
    if effect.is_live && instance.is_live() {
        instance
            .modifiers_mut()
            .as_flattened_mut()
            .iter_mut()
            .zip(record.live_modifiers())
            .for_each(|(part, saved)| *part = saved.get());
    }
    if instance.is_paused() && (is_alive || !effect.persists) {
        return Err("has a paused effect, yet is alive or the effect does not persist");
    }
    if !is_alive
        && !instance.is_paused()
        && (stored.ends.or(stored.next_interval).is_some() || !effect.keep_on_death)
    {
        return Err("is dead, yet has a running effect");
    }
    Ok(instance)
}

pub(super) fn has_its_vars(stored: &Stored, effect: &Effect) -> bool {
    stored.vars.iter().map(|row| &row.0).eq(effect.vars.iter().map(|row| &row.0))
}

impl EffectsRecord {
    pub fn of(
        Effects { instances, streams, listed, .. }: &Effects,
        library: &Library,
        now: Time,
    ) -> Option<Self> {
        let record = |held: &Instance| {
            InstanceRecord::of(
                &held.stored(library, now),
                if held.is_live() { held.modifiers().as_flattened() } else { &[] },
            )
        };
        (!(listed.is_empty() && instances.is_empty() && streams.is_empty())).then(|| Self {
            listed: listed.clone(),
            instances: instances.iter().map(record).collect(),
            rolls: Table::new(streams.iter().map(|&(stream, spent)| (hash_record(stream), spent)).collect()),
        })
    }

    /// Formats 1 and 2 do not say which instances came by an `attach`. Those that nobody gave must have.
    pub fn mark_attached(&mut self) {
        for record in &mut self.instances {
            record.attached = Some(record.source.is_none() && !self.listed.contains(&record.effect));
        }
    }

    pub fn restore(
        &mut self,
        library: &Library,
        is_alive: bool,
        now: Time,
    ) -> Result<Effects, Contradiction> {
        let mut effects = Effects { listed: self.listed.clone(), ..Effects::default() };
        effects.instances.reserve_exact(self.instances.len().min(MAX_EFFECTS));
        for record in &mut self.instances {
            let new = restore_instance(record, library, is_alive, now)?;
            let is_held =
                !new.is_one_of_many() && effects.instances.iter().any(|held| held.effect.id == new.effect.id);
            if is_held || effects.instances.len() == MAX_EFFECTS || new.stacks == 0.0 {
                return Err("has an effect twice, with no stacks, or among too many");
            }
            effects.may_block |= !new.effect.blocks.is_empty();
            effects.instances.push(new);
        }
        for (key, spent) in self.rolls.iter() {
            effects.streams.push((restore_hash(key)?, *spent));
        }
        Ok(effects)
    }
}
