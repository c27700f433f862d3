use super::{Slot, World};
use crate::api::Signal;
use crate::error::Result;
use crate::mechanics::Stunned;
use crate::values::Id;

impl World {
    pub(crate) fn signal(&mut self, signal: Signal) -> Result<()> {
        match signal {
            Signal::Freeze { entity, duration_ms } => {
                self.stun(self.signalled(&entity)?, Stunned::Frozen, duration_ms)
            }
            Signal::Dizzy { entity, duration_ms } => {
                self.stun(self.signalled(&entity)?, Stunned::Dizzy, duration_ms)
            }
            Signal::HitWall { entity } => self.hit_wall(self.signalled(&entity)?),
            Signal::ResetDisguise { entity } => self.one_or_all(entity, &Self::reset_disguise)?,
            Signal::ChangeShape { entity } => self.order_shape_change(self.signalled(&entity)?)?,
            Signal::BattleStarted { entity } => self.one_or_all(entity, &Self::start_battle)?,
            Signal::BattleEnded { entity } => self.one_or_all(entity, &Self::end_battle)?,
            Signal::Acted { entity } => self.count_action(self.signalled(&entity)?),
            Signal::ReachedHome { entity } => self.reach_home(self.signalled(&entity)?),
            Signal::Apply { entity, effect, source } => {
                let (slot, effect) =
                    (self.signalled(&entity)?, self.rules.library.require(&effect, "effect")?);
                self.apply_from_host(
                    slot,
                    &effect,
                    source.0.and_then(|source| self.entities.slot_of(&source)),
                );
            }
            Signal::Remove { entity, effect } => {
                let (slot, effect) =
                    (self.signalled(&entity)?, self.rules.library.require(&effect, "effect")?);
                self.remove_stacks(slot, &effect, f64::MAX);
            }
            Signal::Custom { name, entity, data } => {
                let data = data.unwrap_or_default();
                self.one_or_all(entity, &|world, slot| world.hear_signal(slot, &name, &data))?;
            }
        }
        self.finish_call();
        Ok(())
    }

    fn signalled(&self, entity: &Id) -> Result<Slot> {
        self.find(entity, "entity")
    }

    fn one_or_all(&mut self, entity: Option<Id>, deliver: &dyn Fn(&mut Self, Slot)) -> Result<()> {
        let slots = match entity {
            Some(entity) => vec![self.signalled(&entity)?],
            None => self.entities.in_spawn_order(),
        };
        for slot in slots {
            deliver(self, slot);
            self.run_queue();
        }
        Ok(())
    }
}
