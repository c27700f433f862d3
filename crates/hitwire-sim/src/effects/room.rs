//! Makes a new instance, within the places and the room that its giver has.

use super::{edit, give_dormant, instances};
use crate::Sim;
use crate::fuel::{has_room, report_problem, suspend_most_held};
use crate::queue::Application;
use hitwire_model::{Handle, Table, Text};
use hitwire_rules::costs;
use hitwire_rules::program::{Effect, Standing};
use hitwire_state::{Instance, MAX_EFFECTS, MAX_EFFECTS_OF_MODS, MAX_EFFECTS_OF_PACK, NOBODY};
use std::sync::Arc;

/// Makes an instance that another pack gave its own pack's, so that the other no longer decides its fuel.
pub(super) fn reclaim(sim: &mut Sim, entity: Handle, index: usize) {
    let Instance { effect, payer, .. } = &instances(sim, entity)[index];
    let (payer, owner, size) = (usize::from(*payer), effect.pack, effect.costs.room);
    if payer != owner && sim.state.totals.room.has_space(owner, size, sim.entities().count(), 0) {
        sim.state.totals.room.free(payer, size);
        sim.state.totals.room.take(owner, size);
        edit(sim, entity)[index].payer = owner as u16;
    }
}

/// Whether a pack may give an entity one more instance. Mods that have used up their places are suspended.
fn has_place(sim: &mut Sim, entity: Handle, effect: &Effect, payer: u16) -> Result<(), &'static str> {
    let standing =
        |sim: &Sim, payer: u16| sim.rules.library.packs.get(usize::from(payer)).map(|pack| pack.standing);
    let count = |sim: &Sim, counts: &dyn Fn(u16) -> bool| {
        instances(sim, entity).iter().filter(|held| counts(held.payer)).count()
    };
    // Those of a mod that has just been suspended are about to leave.
    let staying =
        |sim: &Sim| count(sim, &|payer| payer == NOBODY || sim.state.fuel.suspension(payer.into()).is_none());
    let is_crowded = instances(sim, entity).len() >= MAX_EFFECTS_OF_PACK;
    if is_crowded && standing(sim, payer) == Some(Standing::Mod) {
        let is_of_mod = |sim: &Sim, payer: u16| {
            standing(sim, payer) == Some(Standing::Mod) && !sim.state.fuel.is_stopped(payer.into())
        };
        while is_of_mod(sim, payer)
            && (count(sim, &|payer| is_of_mod(sim, payer)) >= MAX_EFFECTS_OF_MODS
                || staying(sim) >= MAX_EFFECTS - MAX_EFFECTS_OF_PACK
                || instances(sim, entity).len() >= 2 * MAX_EFFECTS)
        {
            suspend_most_held(sim, entity, payer);
        }
    } else if is_crowded && staying(sim) >= MAX_EFFECTS {
        return Err("the entity has its 1,024 effects");
    } else if is_crowded && count(sim, &|other| other == payer) >= MAX_EFFECTS_OF_PACK {
        return Err("the entity has its 256 effects from the pack that gives this");
    }
    let fits = has_room(sim, payer, effect.costs.room) && sim.state.fuel.suspension(payer.into()).is_none();
    fits.then_some(()).ok_or("the pack that gives this has no room for more effects")
}

pub(super) fn add_instance(
    sim: &mut Sim,
    entity: Handle,
    effect: &Arc<Effect>,
    application: &Application,
) -> Option<usize> {
    let mut payer = application.giver.unwrap_or(effect.pack as u16);
    while let Err(full) = has_place(sim, entity, effect, payer) {
        if sim.state.fuel.suspension(payer.into()).is_none() {
            report_problem(
                sim,
                effect,
                &Text::default(),
                &format!("{full}, so this one was not given; let some end"),
            );
            return None;
        }
        if application.is_by_mod || application.is_attached {
            return None;
        }
        // What the game gives is not lost with the mod that has just been suspended.
        if usize::from(payer) == effect.pack {
            give_dormant(sim, entity, &effect.name, application, vars_by_name(effect, application));
            return None;
        }
        payer = effect.pack as u16;
    }
    sim.state.totals.room.take(payer.into(), effect.costs.room);
    let (mut instance, now) = (Instance::new(effect.clone(), sim.next_serial(), sim.now()), sim.now());
    instance.payer = payer;
    if application.giver.is_some() {
        sim.state.fuel.charge(payer, costs::INSTANCE.into());
    }
    let edited = sim.state.entities.edit(entity);
    if let Some(cooling) = edited.extras.as_mut().map(|extras| &mut extras.cooling)
        && let Some(at) = cooling.iter().position(|stored| stored.effect == effect.name)
    {
        Some(cooling.remove(at))
            .filter(|stored| stored.is_cooling(now))
            .iter()
            .for_each(|stored| instance.take_cooldowns(stored));
    }
    edited.effects.may_block |= !effect.blocks.is_empty();
    edited.effects.instances.reserve_exact(1);
    edited.effects.instances.push(instance);
    Some(edited.effects.instances.len() - 1)
}

pub(super) fn vars_by_name(effect: &Effect, application: &Application) -> Table<f64> {
    Table::new(
        application.vars.iter().map(|&(position, value)| (effect.vars[position].0.clone(), value)).collect(),
    )
}
