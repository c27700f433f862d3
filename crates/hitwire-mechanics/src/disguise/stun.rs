//! Freezing and dizziness. They come from Disguise, but hold any living entity.

use super::Disguise;
use crate::hooks::Context;
use hitwire_model::time::Time;
use hitwire_model::{Handle, Milliseconds, Stunned};

#[derive(Clone, Copy)]
pub(super) struct Stun {
    pub kind: Stunned,
    pub until: Time,
}

pub(super) fn start(
    world: &mut impl Context<Disguise>,
    entity: Handle,
    kind: Stunned,
    duration: Milliseconds,
) {
    let is_frozen = world.state(entity).stun.is_some_and(|stun| stun.kind == Stunned::Frozen);
    if world.is_alive(entity) && !(is_frozen && kind == Stunned::Dizzy) {
        world.state_mut(entity).stun =
            Some(Stun { kind, until: world.now() + Time::from_ms(duration.get()) });
        end_if_due(world, entity);
    }
}

#[inline]
pub(super) fn end_if_due(world: &mut impl Context<Disguise>, entity: Handle) {
    if world.state(entity).stun.is_some_and(|stun| stun.until <= world.now()) {
        let state = world.state_mut(entity);
        state.stun = None;
        // Its height follows its countdown again.
        state.mimic.iter_mut().for_each(|mimic| mimic.pose.lifted = mimic.pose.countdown >= 0);
    }
}
