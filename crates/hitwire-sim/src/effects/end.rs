//! The ways in which effects end.

use super::{change, dormant, edit, follow_stacks, instances, telling};
use crate::queue::Chosen;
use crate::{Sim, rules, vitality};
use hitwire_expr::rounding::floor;
use hitwire_model::time::Time;
use hitwire_model::{Handle, Table, Trigger};
use hitwire_state::{Clocks, Instance, Stored};

/// The most effects whose cooldowns an entity keeps without holding them.
const MAX_COOLING: usize = 64;

type Choice<'c> = &'c dyn Fn(&Instance) -> bool;

/// Takes the chosen instances off an entity, with no word to viewers or rules.
pub(crate) fn take_off(sim: &mut Sim, entity: Handle, is_ending: Choice) {
    let (now, mut cooling) = (sim.now(), Vec::new());
    let instances = &mut sim.state.entities.edit(entity).effects.instances;
    instances.retain(|instance| {
        let ends = is_ending(instance);
        if ends {
            sim.state.totals.room.free(instance.payer.into(), instance.effect.costs.room);
            let is_equipment =
                instance.effect.ability.is_some() || instance.effect.persists && instance.effect.gates > 0;
            if is_equipment && !instance.is_one_of_many() {
                cooling.push(instance.stored(&sim.rules.library, now));
            }
        }
        !ends
    });
    instances.shrink_to_fit();
    cooling.into_iter().for_each(|stored| keep_cooldowns(sim, entity, stored));
}

/// Keeps the cooldowns of an ability or an item that is taken off, or putting it on again would end them.
#[cold]
fn keep_cooldowns(sim: &mut Sim, entity: Handle, stored: Stored) {
    let gates = Table::new(stored.gates.iter().filter(|gate| gate.1 != Time::NEVER).cloned().collect());
    let clocks = Clocks { ready: stored.clocks.ready, ready_in: stored.clocks.ready_in, ..Clocks::default() };
    let (stored, now) = (Stored { effect: stored.effect, gates, clocks, ..Stored::default() }, sim.now());
    if stored.is_cooling(now) {
        let cooling = &mut sim.state.entities.edit(entity).extras_mut().cooling;
        cooling.retain(|stored| stored.is_cooling(now));
        cooling.drain(..cooling.len().saturating_sub(MAX_COOLING - 1));
        cooling.push(stored);
    }
}

/// Fires `end` for the chosen instances and takes them off. The caller then derives the stats again.
fn end(sim: &mut Sim, entity: Handle, is_ending: Choice) {
    let take = |sim: &mut Sim, is_ending: Choice| {
        telling(sim, entity, is_ending, &mut |sim| take_off(sim, entity, is_ending))
    };
    if !rules::hears(sim, entity, Trigger::End) {
        return take(sim, is_ending);
    }
    // By serial, as an `end` rule may change what they were chosen by.
    let mut serials: Vec<u64> = instances(sim, entity)
        .iter()
        .filter(|instance| is_ending(instance))
        .map(|instance| instance.serial)
        .collect();
    hitwire_model::sort_by(&mut serials, u64::cmp);
    let is_ending = &|instance: &Instance| serials.binary_search(&instance.serial).is_ok();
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

/// Takes stacks from the chosen instances, oldest first, and returns `None` if there were none.
pub(crate) fn remove_stacks(
    sim: &mut Sim,
    entity: Handle,
    chosen: Chosen,
    stacks: f64,
    is_by_mod: bool,
) -> Option<()> {
    let (mut left, mut emptied, mut lessened) = (floor(stacks), Vec::new(), None);
    for (index, instance) in instances(sim, entity).iter().enumerate() {
        let is_held = !instance.is_remnant || instance.is_paused();
        if left >= 1.0 && is_held && chosen.includes(instance) && !(is_by_mod && instance.is_guarded()) {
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
        return None;
    }
    end(sim, entity, &|instance| emptied.contains(&instance.serial));
    vitality::settle_stats(sim, entity);
    Some(())
}

pub(crate) fn end_at_death(sim: &mut Sim, entity: Handle) {
    dormant::end_with_life(sim, entity);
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
    dormant::end_with_life(sim, entity);
    if let Some(extras) = &mut sim.state.entities.edit(entity).extras {
        extras
            .cooling
            .retain(|stored| sim.rules.library.get(&stored.effect).is_none_or(|effect| effect.persists));
    }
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
        super::tell_all(sim, entity, Vec::new());
    }
}
