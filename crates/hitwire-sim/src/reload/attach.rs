//! Which effects a reload offers to the entities that are there.

use super::instances::{drop_surplus, put_to_sleep, wake};
use crate::{Sim, effects, rules};
use hitwire_model::Handle;
use hitwire_rules::Rules;
use hitwire_rules::program::Effect;
use hitwire_state::Sleep;
use std::sync::Arc;

/// An effect that some entities have not been offered as it is now.
struct Attachment {
    effect: Arc<Effect>,
    /// The last life that has been offered it, and under which attach key.
    offered: (u64, u64),
}

impl Attachment {
    fn has_changed(&self) -> bool {
        self.offered.1 != self.effect.attach_key
    }
}

pub(super) struct Attachments(Vec<Attachment>);

impl Attachments {
    /// Notes the effects that have stopped running, and finds those that have begun to or whose `attach` has changed.
    pub fn since(sim: &mut Sim, old: &Rules) -> Self {
        let (rules, lives, mut absent) =
            (sim.rules.clone(), sim.state.totals.lives, (*sim.state.totals.absent).clone());
        for effect in old.library.attachable.iter().filter(|_| sim.entities().count() > 0) {
            let successor = rules.library.get(&effect.name);
            if absent.get(&effect.name).is_none() && !successor.is_some_and(|new| sim.runs(new)) {
                // A mod may be suspended in the middle of a spawn.
                absent
                    .set(&effect.name, (lives.saturating_sub(successor.is_some().into()), effect.attach_key));
            }
        }
        let mut attachments = Vec::new();
        for effect in rules.library.attachable.iter().filter(|effect| sim.runs(effect)) {
            let was_running = old
                .library
                .get(&effect.name)
                .map(|old| (lives, if old.attach.is_some() { old.attach_key } else { !effect.attach_key }));
            let offered = absent.get(&effect.name).copied().or(was_running).unwrap_or((0, effect.attach_key));
            absent.remove(&effect.name);
            attachments.extend(
                Some(Attachment { effect: effect.clone(), offered })
                    .filter(|it| it.has_changed() || offered.0 < lives),
            );
        }
        sim.state.totals.absent = Arc::new(absent);
        Self(attachments)
    }

    pub fn any(&self) -> bool {
        !self.0.is_empty()
    }

    /// Follows each `attach` that has changed, for the instances that came by it. Returns whether any moved.
    pub fn wake_and_detach(&self, sim: &mut Sim, entity: Handle) -> bool {
        let mut has_moved = false;
        for Attachment { effect, .. } in self.0.iter().filter(|attachment| attachment.has_changed()) {
            let (holds, before) =
                (rules::attaches(sim, entity, effect), sim.entities()[entity].effects.summaries());
            if holds {
                has_moved |= wake(sim, entity, &|held| {
                    held.sleep == Sleep::Detached && held.stored.effect == effect.name
                });
                drop_surplus(sim, entity);
            } else if !sim.state.fuel.is_stopped(effect.pack)
                && let Some(place) = effects::instances(sim, entity)
                    .iter()
                    .position(|held| held.effect.id == effect.id && held.is_attached)
            {
                let held = effects::edit(sim, entity).remove(place);
                sim.state.totals.room.free(held.payer.into(), effect.costs.room);
                let dormant = put_to_sleep(&held, place, Sleep::Detached, &sim.rules, sim.now());
                sim.state.entities.edit(entity).extras_mut().dormant.push(dormant);
                has_moved = true;
            }
            effects::tell_all(sim, entity, before);
        }
        has_moved
    }

    pub fn give(&self, sim: &mut Sim, entity: Handle) {
        let life = sim.entities()[entity].life;
        let due = self.0.iter().filter(|attachment| attachment.has_changed() || attachment.offered.0 < life);
        let due: Vec<_> = due.map(|attachment| attachment.effect.clone()).collect();
        if sim.entities().body(entity).is_alive() {
            effects::give_first(sim, entity, &[], &due);
        }
    }

    /// A mod that was suspended before it had reached everyone starts over when it is resumed.
    pub fn drop_suspended(&mut self, sim: &mut Sim) {
        self.0.retain(|Attachment { effect, offered }| {
            if !sim.runs(effect) {
                Arc::make_mut(&mut sim.state.totals.absent).set(&effect.name, *offered);
            }
            sim.runs(effect)
        });
    }
}
