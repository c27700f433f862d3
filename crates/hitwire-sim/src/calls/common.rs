use crate::{Sim, differ, jobs};
use hitwire_model::print::quote;
use hitwire_model::{Code, EntityRef, Error, Handle, Name, Number, Result, Table};
use hitwire_rules::program::Effect;
use hitwire_rules::stats::StatId;
use std::sync::Arc;

/// The entity that a call names, if it is there.
#[inline(always)]
pub(super) fn lookup(sim: &Sim, entity: &EntityRef) -> Option<Handle> {
    match entity {
        EntityRef::Handle(handle) => Some(*handle).filter(|&handle| sim.entities().contains(handle)),
        EntityRef::Id(id) => sim.entities().find(id),
    }
}

/// The entity that the field at `path` names.
#[inline(always)]
pub(super) fn require(sim: &Sim, entity: &EntityRef, path: &str) -> Result<Handle> {
    lookup(sim, entity).ok_or_else(|| unknown(entity, path))
}

#[cold]
pub(super) fn unknown(entity: &EntityRef, path: &str) -> Error {
    let predicate = match entity {
        EntityRef::Handle(_) => "is a handle whose entity has left the world; ask find() first".into(),
        EntityRef::Id(id) => {
            format!("is {}, which no entity has; spawn it first, or ask has(id)", id.quoted())
        }
    };
    Error::new(Code::UnknownEntity, path, predicate)
}

/// The stats that the field at `path` sets.
pub(super) fn require_stats(
    sim: &Sim,
    stats: &Option<Table<Number>>,
    path: &str,
) -> Result<Vec<(StatId, f64)>> {
    let (book, mut found) = (&sim.rules.library.stats, Vec::new());
    for (name, base) in stats.as_deref().unwrap_or_default() {
        let refuse = |predicate| Error::new(Code::InvalidInput, &format!("{path}.{name}"), predicate);
        let stat = book
            .id(name)
            .filter(|stat| stat.0 >= StatId::SPEED.0)
            .ok_or_else(|| refuse(book.explain_unknown(name, StatId::SPEED)))?;
        if stat.declared().is_none() && base.get() < 0.0 {
            return Err(refuse(format!(
                "is {}; make it 0 or more",
                hitwire_model::print::number_text(base.get())
            )));
        }
        found.push((stat, base.get()));
    }
    Ok(found)
}

/// Ends a call or an instant: runs what packs have queued, and sends what has changed for good.
#[inline]
pub(super) fn finish(sim: &mut Sim) {
    jobs::run(sim);
    sim.state.fuel.close();
    differ::send_differences(sim);
    // Those events count too.
    if sim.state.fuel.has_mod_worked() {
        jobs::run(sim);
        differ::send_differences(sim);
    }
}

/// The effect that the field at `path` names, or `None` if it is of a mod that is not loaded.
pub(super) fn require_effect<'s>(sim: &'s Sim, name: &Name, path: &str) -> Result<Option<&'s Arc<Effect>>> {
    match sim.rules.library.get(name) {
        None if sim.rules.expects(name) => Ok(None),
        Some(effect) if effect.shot.is_some() => Err(Error::new(
            Code::InvalidInput,
            path,
            format!("is {}, a shot, which no entity holds; give an effect that launches it", quote(name)),
        )),
        _ => sim.rules.library.require(name, path).map(Some),
    }
}

/// The same, where an entity may also hold it dormant.
pub(super) fn require_effect_of(sim: &Sim, entity: Handle, name: &Name) -> Result<Option<Arc<Effect>>> {
    match sim.rules.library.get(name) {
        Some(effect) if effect.shot.is_none() => Ok(Some(effect.clone())),
        _ if sim.entities()[entity].dormant().iter().any(|held| held.stored.effect == *name) => Ok(None),
        _ => require_effect(sim, name, "effect").map(|_| None),
    }
}
