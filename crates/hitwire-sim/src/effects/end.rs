//! The ways in which effects end.

use super::{change, edit, follow_stacks, instances, telling};
use crate::queue::Chosen;
use crate::{Sim, rules, vitality};
use hitwire_expr::rounding::floor;
use hitwire_model::{Handle, Trigger};
use hitwire_state::Instance;

type Choice<'c> = &'c dyn Fn(&Instance) -> bool;

/// Takes the chosen instances off an entity, with no word to viewers or rules.
pub(super) fn take_off(sim: &mut Sim, entity: Handle, is_ending: Choice) {
    let instances = &mut sim.state.entities.edit(entity).effects.instances;
    instances.retain(|instance| {
        let ends = is_ending(instance);
        if ends {
            sim.state.totals.room.free(instance.payer.into(), instance.effect.costs.room);
        }
        !ends
    });
    instances.shrink_to_fit();
}

/// Fires `end` for the chosen instances and takes them off. The caller then derives the stats again.
pub(crate) fn end(sim: &mut Sim, entity: Handle, is_ending: Choice) {
    let take = |sim: &mut Sim, is_ending: Choice| {
        telling(sim, entity, is_ending, &mut |sim| take_off(sim, entity, is_ending))
    };
    if !rules::hears(sim, entity, Trigger::End) {
        return take(sim, is_ending);
    }
    // By serial, as an `end` rule may change what they were chosen by.
    let serials: Vec<u64> = instances(sim, entity)
        .iter()
        .filter(|instance| is_ending(instance))
        .map(|instance| instance.serial)
        .collect();
    let is_ending = &|instance: &Instance| serials.contains(&instance.serial);
    rules::fire_for(sim, Trigger::End, entity, is_ending);
    take(sim, is_ending);
}

/// Ends those that have run out, unless their `expire` rule renews them.
pub(crate) fn expire(sim: &mut Sim, entity: Handle, has_run_out: Choice) {
    let is_due = &|instance: &Instance| !instance.is_remnant && has_run_out(instance);
    if instances(sim, entity).iter().any(is_due) {
        rules::fire_for(sim, Trigger::Expire, entity, is_due);
        end(sim, entity, is_due);
        vitality::settle_stats(sim, entity);
    }
}

/// Takes stacks from the chosen instances, oldest first.
pub(crate) fn remove_stacks(sim: &mut Sim, entity: Handle, chosen: Chosen, stacks: f64) {
    let (mut left, mut emptied, mut lessened) = (floor(stacks), Vec::new(), None);
    for (index, instance) in instances(sim, entity).iter().enumerate() {
        if left >= 1.0 && (!instance.is_remnant || instance.is_paused()) && chosen.includes(instance) {
            if instance.stacks > left {
                lessened = Some((index, instance.stacks - left));
            } else {
                emptied.push(instance.serial);
            }
            left -= instance.stacks;
        }
    }
    if let Some((index, stacks)) = lessened {
        change(sim, entity, index, &|instance| instance.stacks = stacks);
        follow_stacks(sim, entity, index);
    } else if emptied.is_empty() {
        return;
    }
    end(sim, entity, &|instance| emptied.contains(&instance.serial));
    vitality::settle_stats(sim, entity);
}

pub(crate) fn end_at_death(sim: &mut Sim, entity: Handle) {
    if instances(sim, entity).is_empty() {
        return;
    }
    rules::fire_for(sim, Trigger::End, entity, &|instance| !instance.effect.persists);
    let now = sim.now();
    telling(sim, entity, &|_| true, &mut |sim| {
        edit(sim, entity).iter_mut().for_each(|instance| instance.stop(now))
    });
    take_off(sim, entity, &|instance| !instance.effect.keep_on_death && !instance.effect.persists);
}

/// Readies an entity for a new life: only what persists is left, and that runs again.
pub(crate) fn reset(sim: &mut Sim, entity: Handle) {
    end(sim, entity, &|instance| !instance.effect.persists || instance.is_remnant && !instance.is_paused());
    let (state, library) = (&mut sim.state, &sim.rules.library);
    state.totals.room.free_all(&state.entities[entity].effects, library);
    state.entities.streams_mut(entity).clear();
    state.totals.room.take_all(&state.entities[entity].effects, library);
    let (now, was_paused) = (sim.now(), instances(sim, entity).iter().any(Instance::is_paused));
    if was_paused {
        for index in 0..instances(sim, entity).len() {
            // A handle that has stopped is never used again.
            let serial = sim.next_serial();
            edit(sim, entity)[index].resume(now, serial);
        }
        for name in sim.entities()[entity].effects.names(&|_| true) {
            super::tell(sim, entity, &name, None);
        }
    }
}
