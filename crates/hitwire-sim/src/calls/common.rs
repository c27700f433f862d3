use crate::{Sim, differ, jobs};
use hitwire_model::{Code, EntityRef, Error, Handle, Result};

/// The entity that a call names, if it is there.
#[inline]
pub(super) fn lookup(sim: &Sim, entity: &EntityRef) -> Option<Handle> {
    match entity {
        EntityRef::Handle(handle) => Some(*handle).filter(|&handle| sim.entities().contains(handle)),
        EntityRef::Id(id) => sim.entities().find(id),
    }
}

/// The entity that the field at `path` names.
#[inline]
pub(super) fn require(sim: &Sim, entity: &EntityRef, path: &str) -> Result<Handle> {
    lookup(sim, entity).ok_or_else(|| unknown(entity, path))
}

#[cold]
fn unknown(entity: &EntityRef, path: &str) -> Error {
    let predicate = match entity {
        EntityRef::Handle(_) => "is a handle whose entity has left the world; ask find() first".into(),
        EntityRef::Id(id) => {
            format!("is {}, which no entity has; spawn it first, or ask has(id)", id.quoted())
        }
    };
    Error::new(Code::UnknownEntity, path, predicate)
}

/// Runs what packs have queued, and sends what has changed for good.
#[inline]
pub(super) fn finish(sim: &mut Sim) {
    jobs::run(sim);
    sim.state.fuel.close();
    differ::send_differences(sim);
}
