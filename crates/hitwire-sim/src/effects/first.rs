//! The effects that a life begins with, or that a new config attaches.

use super::give::{give, give_or_keep, instance_for};
use super::{edit, give_dormant, instances};
use crate::fuel::{charge, charge_crowd};
use crate::queue::Application;
use crate::{Sim, rules};
use hitwire_model::{Handle, Name, Table, Trigger};
use hitwire_rules::costs;
use hitwire_rules::program::{Effect, EffectId, Standing};
use hitwire_state::{Account, Instance, Sleep};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// The fuel and the events that attaching an effect costs.
pub(crate) fn attach_price(effect: &Effect) -> (u32, u64) {
    (effect.costs.change + costs::INSTANCE, 1 + costs::bulk(effect.costs.name_bytes))
}

/// The effects that attach to a new life, which their packs pay for now.
pub(crate) fn paid_attachments(sim: &mut Sim, entity: Handle) -> Vec<EffectId> {
    let (rules, mut attaching) = (sim.rules.clone(), Vec::new());
    for effect in &rules.library.attachable {
        let ((fuel, events), account) = (attach_price(effect), Account::new(effect, None, sim.chain));
        if rules::attaches(sim, entity, effect) && charge(sim, account, effect, fuel).is_some() {
            sim.state.fuel.count_events(account, events);
            attaching.push(effect.id);
        }
    }
    attaching
}

/// Gives the `listed` effects and those that are `attaching`, and returns their instances' serials.
pub(crate) fn give_first(
    sim: &mut Sim,
    entity: Handle,
    listed: &[Name],
    attaching: &[EffectId],
) -> Range<u64> {
    let (rules, first_serial) = (sim.rules.clone(), sim.state.totals.serials + 1);
    if listed.is_empty() && attaching.is_empty() {
        return first_serial..first_serial;
    }
    edit(sim, entity).reserve_exact(listed.len() + attaching.len());
    // So that each new effect takes no search of those before it.
    let mut seen: FxHashSet<u64> = instances(sim, entity).iter().map(|held| held.effect.key).collect();
    let one = Application::one();
    for name in listed {
        let is_kept = sim.entities()[entity]
            .dormant()
            .iter()
            .any(|held| held.stored.effect == *name && (held.sleep != Sleep::Given || held.has_died));
        let Some(effect) = rules.library.get(name).filter(|effect| sim.runs(effect)) else {
            if !is_kept {
                sim.state
                    .entities
                    .edit(entity)
                    .extras_mut()
                    .dormant
                    .retain(|held| held.stored.effect != *name);
                give_dormant(sim, entity, name, &one, Table::default());
            }
            continue;
        };
        let is_new = seen.insert(effect.key);
        let has_persisted = |held: &Instance| held.effect.id == effect.id && held.serial < first_serial;
        if is_new || !(effect.persists && instances(sim, entity).iter().any(has_persisted)) {
            give_or_keep(
                sim,
                entity,
                effect,
                &one,
                if is_new { None } else { instance_for(sim, entity, effect, &one) },
            );
        }
    }
    let attached = Application { is_attached: true, ..one };
    for effect in attaching.iter().map(|&id| &rules.library[id]) {
        if !seen.insert(effect.key)
            && let Some(held) = sim.entities()[entity].effects.position_of(effect.id)
        {
            // Listing one of the game's own rules too does not make it any less so.
            edit(sim, entity)[held].is_attached |= effect.standing == Standing::Own;
            continue;
        }
        if !sim.state.fuel.is_stopped(effect.pack) && give(sim, entity, effect, &attached, None).is_some() {
            sim.counted += 1;
        }
    }
    // Some may have been refused.
    edit(sim, entity).shrink_to_fit();
    charge_crowd(sim, entity);
    first_serial..sim.state.totals.serials + 1
}

/// Fires `start` for an entity's instances with these serials.
pub(crate) fn start(sim: &mut Sim, entity: Handle, serials: Range<u64>) {
    rules::fire_for(sim, Trigger::Start, entity, &|instance| serials.contains(&instance.serial));
}
