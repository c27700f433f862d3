//! Which effects a reload offers to the entities that are there.

use super::instances::{drop_surplus, put_to_sleep, wake};
use crate::{Sim, effects, rules};
use hitwire_mechanics::Chain;
use hitwire_model::Handle;
use hitwire_rules::program::{Effect, EffectId};
use hitwire_rules::{Rules, costs};
use hitwire_state::{Account, Dormant, Instance, Sleep, State};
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
        let holder = &sim.entities()[entity];
        if holder.effects.instances.is_empty() && holder.dormant().is_empty() {
            return false;
        }
        let (mut has_moved, before) = (false, holder.effects.summaries(&|_| true));
        for Attachment { effect, .. } in self.0.iter().filter(|attachment| attachment.has_changed()) {
            let is_detached =
                |held: &Dormant| held.sleep == Sleep::Detached && held.stored.effect == effect.name;
            let is_attached = |held: &Instance| held.effect.id == effect.id && held.is_attached;
            if rules::attaches(sim, entity, effect) {
                if sim.entities()[entity].dormant().iter().any(is_detached) {
                    has_moved |= wake(sim, entity, &is_detached);
                    drop_surplus(sim, entity);
                }
            } else if !sim.state.fuel.is_stopped(effect.pack)
                && let Some(place) = effects::instances(sim, entity).iter().position(is_attached)
            {
                let held = effects::edit(sim, entity).remove(place);
                sim.state.totals.room.free(held.payer.into(), effect.costs.room);
                let dormant = put_to_sleep(&held, place, Sleep::Detached, &sim.rules, sim.now());
                sim.state.entities.edit(entity).extras_mut().dormant.push(dormant);
                has_moved = true;
            }
        }
        effects::tell_all(sim, entity, before);
        has_moved
    }

    pub fn has_changes(&self) -> bool {
        self.0.iter().any(Attachment::has_changed)
    }

    /// What attaches to each of these entities. Each pack pays for all of it first, so that a mod which cannot is
    /// suspended before any is given.
    pub fn pay(&self, sim: &mut Sim, entities: &[Handle]) -> Vec<Vec<EffectId>> {
        let (mut attaching, count) = (vec![Vec::new(); entities.len()], sim.entities().count());
        for of_pack in self.0.chunk_by(|a, b| a.effect.pack == b.effect.pack) {
            let account = Account::new(&of_pack[0].effect, None, Chain::default());
            let (pack, mut due) = (of_pack[0].effect.pack, Vec::new());
            let (mut fuel, mut events) = (0, 0);
            for attachment in of_pack {
                let (effect, price) = (&attachment.effect, effects::attach_price(&attachment.effect));
                let asking = effect.attach.as_ref().map_or(0, costs::formula) + costs::ASKING;
                if !sim.state.fuel.admits(
                    pack,
                    fuel + u64::from(asking) * entities.len() as u64,
                    events,
                    count,
                ) {
                    break;
                }
                for (place, &entity) in entities.iter().enumerate() {
                    let is_due =
                        attachment.has_changed() || attachment.offered.0 < sim.entities()[entity].life;
                    if is_due
                        && sim.entities().body(entity).is_alive()
                        && rules::attaches(sim, entity, effect)
                    {
                        due.push((place, effect.id));
                        if sim.entities()[entity].effects.position_of(effect.id).is_none() {
                            (fuel, events) = (fuel + u64::from(price.0), events + price.1);
                        }
                    }
                }
            }
            if sim.state.fuel.admits(pack, fuel, events, count) {
                sim.state.fuel.charge(account.pack, fuel);
                sim.state.fuel.count_events(account, events);
                due.into_iter().for_each(|(place, effect)| attaching[place].push(effect));
            }
            sim.state.fuel.check_budget(count, false);
        }
        attaching
    }

    /// A mod that was suspended before it had reached everyone starts over when it is resumed.
    pub fn note_unfinished(self, sim: &mut Sim) {
        for Attachment { effect, offered } in self.0 {
            if !sim.runs(&effect) {
                Arc::make_mut(&mut sim.state.totals.absent).set(&effect.name, offered);
            }
        }
    }
}

/// Notes which lives the effects of mods that have just been suspended were offered to.
pub(super) fn note_suspended(sim: &mut Sim, packs: &[usize]) {
    let Sim { state: State { totals, .. }, rules, .. } = sim;
    for effect in rules.library.attachable.iter().filter(|effect| packs.contains(&effect.pack)) {
        if totals.absent.get(&effect.name).is_none() {
            // Not the last, as a mod may be suspended in the middle of a spawn.
            let offered = (totals.lives.saturating_sub(1), effect.attach_key);
            Arc::make_mut(&mut totals.absent).set(&effect.name, offered);
        }
    }
}
