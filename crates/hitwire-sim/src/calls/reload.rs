//! Replaces the rules of a running world.

use super::common::finish;
use crate::fuel::report_problem;
use crate::{Sim, effects, jobs, live, vitality};
use hitwire_mechanics::{Mechanic, Registered, each_mechanic};
use hitwire_model::{Handle, Result, Text};
use hitwire_rules::Rules;
use hitwire_rules::format::StackPer;
use hitwire_rules::program::Effect;
use hitwire_state::{Account, Entity, Instance, NO_PAYER, Pools, Room, State};
use std::mem::discriminant;
use std::ops::Range;
use std::sync::Arc;

impl Sim {
    /// Replaces the rules, all or nothing.
    #[cold]
    pub fn set_rules(&mut self, rules: Arc<Rules>) -> Result<()> {
        self.begin_call();
        self.entities()
            .in_spawn_order()
            .try_for_each(|entity| check_fit(&self.entities()[entity], &rules))?;
        adopt(self, rules);
        finish(self);
        Ok(())
    }
}

/// Refuses rules that have no place for an entity.
pub(super) fn check_fit(entity: &Entity, rules: &Rules) -> Result<()> {
    each_mechanic!(|M| M::of(&entity.mechanics)
        .check_settings(&entity.id, M::settings(&rules.mechanics).map(Arc::as_ref))?);
    Ok(())
}

#[cold]
pub(super) fn adopt(sim: &mut Sim, rules: Arc<Rules>) {
    let old = std::mem::replace(&mut sim.rules, rules);
    let library = &sim.rules.library;
    sim.state.fuel = sim.state.fuel.carried_over(&old, &sim.rules, sim.now());
    sim.state.totals.room = Room::new(library);
    let budget = sim.state.fuel.suspend_budget();
    let mut new: Vec<_> =
        library.attachable.iter().filter(|effect| old.library.get(&effect.name).is_none()).cloned().collect();
    let mut starting: Vec<_> = sim.entities().in_spawn_order().map(|entity| (entity, 0..0)).collect();
    for (entity, _) in &starting {
        move_room(sim, *entity, &old);
    }
    sim.is_reloading = true;
    for (entity, serials) in &mut starting {
        let pools = sim.entities().pools(*entity);
        each_mechanic!(|M| M::reload(sim, *entity));
        *serials = reload_effects(sim, *entity, pools, &mut new);
    }
    sim.is_reloading = false;
    live::settle(sim);
    // Only now, as a `start` rule may reach any entity.
    for (entity, serials) in starting {
        effects::start(sim, entity, serials);
        jobs::run(sim);
    }
    sim.state.fuel.resume_budget(budget);
}

/// Counts an entity's effects toward the room of the new packs, at their old sizes. Those of a pack that is gone are about to end, and count toward none.
fn move_room(sim: &mut Sim, entity: Handle, old: &Rules) {
    let State { entities, totals, .. } = &mut sim.state;
    let (library, effects) = (&sim.rules.library, &mut entities.edit(entity).effects);
    for instance in &mut effects.instances {
        let payer = library.pack_named(&old.library.packs[usize::from(instance.payer)].id);
        instance.payer = payer
            .or(library.get(&instance.effect.name).map(|effect| effect.pack))
            .map_or(NO_PAYER, |pack| pack as u16);
    }
    totals.room.take_all(effects, library);
}

/// Brings an entity's effects and stats up to date, and offers it the `new` effects. Returns the
/// serials of those that it took, whose `start` is yet to fire.
fn reload_effects(sim: &mut Sim, entity: Handle, pools: Pools, new: &mut Vec<Arc<Effect>>) -> Range<u64> {
    carry_over(sim, entity);
    new.retain(|effect| !sim.state.fuel.is_dry(Account::own(effect.pack)));
    // `attach` reads the new stats, but only the final max health may clamp its health.
    let health = sim.entities().body(entity).health;
    sim.derive(entity);
    live::settle_one(sim, entity);
    let serials = if health > 0.0 { effects::give_first(sim, entity, &[], new) } else { 0..0 };
    if !serials.is_empty() {
        sim.derive(entity);
        live::settle_one(sim, entity);
    }
    sim.state.entities.set_pools(entity, &Pools { health, ..pools });
    vitality::settle_stats(sim, entity);
    serials
}

/// Moves an entity's instances to the effects of the new rules.
fn carry_over(sim: &mut Sim, entity: Handle) {
    let rules = sim.rules.clone();
    let successor = |old: &Instance| {
        rules
            .library
            .get(&old.effect.name)
            .filter(|new| new.keep_on_death || !old.is_remnant || new.persists && old.is_paused())
    };
    let (held, mut surplus) = (effects::instances(sim, entity), Vec::new());
    for (index, old) in held.iter().enumerate().filter(|(_, old)| old.is_one_of_many()) {
        let most = successor(old)
            .map_or(0, |new| if new.stack.per == StackPer::Holder { 1 } else { new.stack.instances });
        if held[index..].iter().filter(|newer| newer.effect.id == old.effect.id).count() > most {
            surplus.push(old.serial);
        }
    }
    effects::end(sim, entity, &|old| successor(old).is_none() || surplus.contains(&old.serial));
    let mut overgrown = Vec::new();
    for index in 0..effects::instances(sim, entity).len() {
        let old = &effects::instances(sim, entity)[index];
        let Some(effect) = successor(old) else { continue };
        let (payer, old_size, new_size) = (usize::from(old.payer), old.effect.costs.room, effect.costs.room);
        if new_size > old_size && !sim.has_room(payer, new_size - old_size) {
            overgrown.push(old.serial);
            report_problem(
                sim,
                effect,
                &Text::default(),
                "its pack has no room for its new size, so it was ended; let fewer hold it",
            );
            continue;
        }
        let mut new = old.carried_over(effect);
        // A handle that has stopped is never used again, so other shows get other handles.
        let [old_kinds, new_kinds] =
            [&old.effect, effect].map(|effect| effect.shows.iter().map(|show| discriminant(&show.0)));
        if !old_kinds.eq(new_kinds) {
            new.serial = sim.next_serial();
        }
        sim.state.totals.room.free(payer, old_size);
        sim.state.totals.room.take(payer, new_size);
        let before = effects::summary(sim, entity, &effect.name);
        effects::edit(sim, entity)[index] = new;
        effects::tell(sim, entity, &effect.name, before);
        effects::follow_stacks(sim, entity, index);
    }
    effects::end(sim, entity, &|old| overgrown.contains(&old.serial));
}
