//! Calls that change nothing.

use super::common::{lookup, require};
use crate::{Sim, differ, reindex};
use hitwire_mechanics::{Look, Mechanic, each_mechanic};
use hitwire_model::print::quote;
use hitwire_model::{
    BlackFlashState, Code, EntityRef, EntityState, Error, FullOutput, Handle, Number, PackUsage, Result,
};
use hitwire_rules::program::PackInfo;
use hitwire_rules::stats::StatId;
use hitwire_state::Lasting;

#[inline]
pub fn find(sim: &Sim, entity: &EntityRef) -> Option<Handle> {
    lookup(sim, entity)
}

pub fn get(sim: &mut Sim, entity: &EntityRef) -> Result<EntityState> {
    let handle = require(sim, entity, "id")?;
    if sim.entities()[handle].watch_radius().is_some() {
        // What it senses depends on where the players are. Planning changes nothing that viewers hold.
        reindex::refresh(sim);
        differ::send_differences(sim);
    }
    let entity = &sim.entities()[handle];
    let Lasting { name, tags, vitals, look: Look { appearance, control, .. }, .. } =
        sim.entities().lasting(handle);
    let [stats, base_stats] = entity.stats_by_name(&sim.rules.library.stats);
    let mut state = EntityState {
        id: entity.id.clone(),
        life: entity.life,
        role: entity.role,
        kind: entity.kind.clone(),
        team: entity.team().name().clone(),
        name,
        position: sim.entities().body(handle).position,
        tags,
        all_tags: entity.all_tags(),
        vitals,
        base_max_health: entity.base_max_health,
        base_scale: entity.base_scale,
        damage_multiplier: entity.stats().damage,
        protected: entity.stats().is_protected,
        stunned: None,
        appearance,
        control,
        black_flash: BlackFlashState { streak: 0 },
        digivolution: None,
        disguise: None,
        shape: None,
        effects: entity.effects.running().map(|instance| instance.state(sim.now())).collect(),
        stats,
        base_stats,
        owner: entity.owner().map(|owner| owner.id.clone()),
    };
    each_mechanic!(|M| M::describe(sim, handle, &mut state));
    Ok(state)
}

/// A stat's value in force, or the fallback for a name that is not declared.
pub fn stat(sim: &Sim, entity: &EntityRef, name: &str, fallback: Option<Number>) -> Result<f64> {
    let (entity, book) = (&sim.entities()[require(sim, entity, "id")?], &sim.rules.library.stats);
    book.id(name).map(|stat| entity.stat(stat, book)).or(fallback.map(Number::get)).ok_or_else(|| {
        let predicate =
            format!("is {}, which {}", quote(name), book.explain_unknown(name, StatId::MAX_HEALTH));
        Error::new(Code::InvalidInput, "name", predicate)
    })
}

pub fn sync(sim: &Sim) -> FullOutput {
    FullOutput { output: differ::from_nothing(sim), full: true }
}

/// By pack id.
pub fn usage(sim: &Sim) -> Vec<PackUsage> {
    let usage = |(index, pack): (usize, &PackInfo)| {
        let (fuel, ran_out, balance) = sim.state.fuel.usage(index);
        PackUsage { pack: pack.id.clone(), fuel, ran_out, balance }
    };
    sim.rules.library.packs.iter().enumerate().map(usage).collect()
}
