use super::common::{finish, require, require_stats};
use crate::Sim;
use hitwire_mechanics::{Mechanic, Notes, Registered, each_mechanic};
use hitwire_model::{Amount, EntityPatch, EntityRef, Number, Position, Positive, Result, check_length};

/// It leaves the last call's output as it is.
#[inline]
pub fn move_to(sim: &mut Sim, entity: &EntityRef, position: Position) -> Result<()> {
    sim.state.entities.set_position(require(sim, entity, "id")?, position);
    Ok(())
}

pub fn update(sim: &mut Sim, entity: &EntityRef, patch: &EntityPatch) -> Result<()> {
    sim.begin_call();
    let entity = require(sim, entity, "id")?;
    each_mechanic!(
        |M| M::of(&sim.entities()[entity].mechanics).check_patch(&sim.entities()[entity].id, patch)?
    );
    check_length("tags", patch.tags.as_ref().map_or(0, |tags| tags.len()))?;

    let bases = require_stats(sim, &patch.base_stats, "baseStats")?;

    let before = sim.entities().vitals(entity);
    let edited = sim.state.entities.edit(entity);
    if let Some(name) = &patch.name {
        edited.name = name.clone();
    }
    if let Some(tags) = &patch.tags {
        edited.tags = tags.clone();
    }
    if patch.team.is_some() {
        edited.set_team(patch.team.clone());
    }
    edited.is_host_protected = patch.protected.unwrap_or(edited.is_host_protected);
    edited.base_scale = patch.base_scale.map_or(edited.base_scale, Positive::get);
    edited.base_max_health = patch.base_max_health.map_or(edited.base_max_health, Positive::get);
    bases.into_iter().for_each(|(stat, base)| edited.set_base(stat, &sim.rules.library.stats, base));
    edited.base_max_stamina = patch.max_stamina.map_or(edited.base_max_stamina, Amount::get);
    let stamina = patch.stamina.filter(|_| before.alive).map_or(edited.stamina, Number::get);
    edited.stamina = stamina.max(0.0);
    if let Some(health) = patch.health.filter(|_| before.alive) {
        sim.state.entities.set_health(entity, health.get());
    }
    if let Some(position) = patch.position {
        sim.state.entities.set_position(entity, position);
    }

    let mut notes = Notes::default();
    each_mechanic!(|M| M::patch(sim, entity, patch, M::notes(&mut notes)));
    sim.derive(entity);
    let after = sim.entities().body(entity);
    let health_changed = after.health != before.health || after.max_health != before.max_health;
    each_mechanic!(|M| M::patched(sim, entity, health_changed, M::notes(&mut notes)));
    finish(sim);
    Ok(())
}
