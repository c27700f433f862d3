//! Orders, battles and the ways back.

use super::settings::Form;
use super::{ChangeCause, Changed, Shape, Trail};
use crate::api::Event;
use crate::error::{Code, Error, Result};
use crate::values::Name;
use crate::world::{Slot, World};
use serde::Serialize;

/// Why an order to change shape could not be obeyed.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum RefusalReason {
    Dead,
    /// It is transforming.
    Busy,
    NotCommander,
    NoOtherShape,
    /// It is past the actions that can be ordered in a battle.
    Uncontrolled,
}

impl World {
    /// The shape of the entity that the field at `path` concerns.
    pub(crate) fn shape_of(&self, slot: Slot, path: &str) -> Result<&Shape> {
        let entity = &self.entities[slot];
        entity.mechanics.shape.as_deref().ok_or_else(|| {
            Error::new(
                Code::InvalidInput,
                path,
                format!("is for {}, which has no shape; spawn it with one", entity.id.quoted()),
            )
        })
    }

    pub(crate) fn order_shape_change(&mut self, slot: Slot) -> Result<()> {
        let (entity, shape) = (&self.entities[slot], self.shape_of(slot, "entity")?);
        let controlled =
            self.rules.settings.shape_changer.as_ref().map_or(0, |settings| settings.controlled_actions);
        let reason = match self.link_of(slot, |form| &form.change_to) {
            _ if !entity.is_alive() => RefusalReason::Dead,
            _ if entity.mechanics.evolution.as_ref().is_some_and(|evolution| evolution.ends.is_some()) => {
                RefusalReason::Busy
            }
            _ if !shape.state.commander => RefusalReason::NotCommander,
            None => RefusalReason::NoOtherShape,
            _ if shape.actions.is_some_and(|actions| actions >= controlled) => RefusalReason::Uncontrolled,
            Some(to) => {
                self.count_action(slot);
                self.change_and_settle(slot, to, ChangeCause::Order);
                return Ok(());
            }
        };
        self.tell(slot, |time_ms, entity| Event::ShapeChangeRefused { time_ms, entity, reason });
        Ok(())
    }

    fn link_of(&self, slot: Slot, link: fn(&Form) -> &Option<Name>) -> Option<Name> {
        let shape = self.living_shape(slot)?;
        Trail::default().follow(&self.rules, shape, link(&shape.form).as_ref())
    }

    fn change_and_settle(&mut self, slot: Slot, to: Name, cause: ChangeCause) {
        let mut trail = Trail::default();
        self.change_form(slot, to, cause, &mut trail);
        self.settle_shape(slot, Changed::ALL, &mut trail);
    }

    pub(crate) fn count_action(&mut self, slot: Slot) {
        if let Some(shape) = &mut self.entities.edit_unseen(slot).mechanics.shape {
            shape.actions = shape.actions.map(|actions| actions + 1);
        }
    }

    pub(crate) fn start_battle(&mut self, slot: Slot) {
        if let Some(shape) = &mut self.entities.edit_unseen(slot).mechanics.shape {
            shape.actions = Some(0);
        }
    }

    pub(crate) fn end_battle(&mut self, slot: Slot) {
        let Some(shape) = &mut self.entities.edit_unseen(slot).mechanics.shape else { return };
        shape.actions = None;
        let was_temporary = std::mem::take(&mut shape.state.temporary);
        if let Some(to) = self.link_of(slot, |form| &form.after_battle) {
            self.change_and_settle(slot, to, ChangeCause::AfterBattle);
        } else if was_temporary && self.entities[slot].is_alive() {
            self.tell(slot, |time_ms, entity| Event::Vanished { time_ms, entity });
            self.end_life(slot);
        }
    }

    pub(crate) fn reach_home(&mut self, slot: Slot) {
        if let Some(to) = self.link_of(slot, |form| &form.at_home) {
            self.change_and_settle(slot, to, ChangeCause::Home);
        }
    }
}
