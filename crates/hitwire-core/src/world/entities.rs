//! The store of entities. All changes go through it, so it knows what to send, to index and to undo.

use super::gauges::Gauges;
use super::{Entity, Lasting};
use crate::api::{Role, Vitals};
use crate::values::{Id, Position};
use hitwire_json::sort_by;
use std::collections::HashMap;
use std::ops::Index;

/// Where an entity is stored. Slots are reused, and never affect what happens.
pub type Slot = u32;

/// An entity that has changed since lasting state was last sent.
pub(crate) struct Edit {
    pub slot: Slot,
    /// What viewers hold, or `None` if they have not seen it yet.
    pub before: Option<Lasting>,
}

#[derive(Clone, Copy, Default)]
struct Marks {
    /// Its place in `edits`, from 1.
    edit: u32,
    is_stirred: bool,
    is_journaled: bool,
}

#[derive(Default)]
pub(crate) struct Entities {
    // Boxed, so that growing the list neither copies entities nor reserves room for as many again.
    #[allow(clippy::vec_box)]
    slots: Vec<Box<Entity>>,
    marks: Vec<Marks>,
    pub gauges: Gauges,
    free: Vec<Slot>,
    by_id: HashMap<Id, Slot>,
    edits: Vec<Edit>,
    /// Those whose timers or place in an index may be out of date.
    stirred: Vec<Slot>,
    /// While a hit is explained: each entity as it was before its first change.
    journal: Option<Vec<(Slot, Entity)>>,
}

impl Index<Slot> for Entities {
    type Output = Entity;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Entity {
        &self.slots[slot as usize]
    }
}

impl Entities {
    pub fn count(&self) -> usize {
        self.by_id.len()
    }

    pub fn slot_of(&self, id: &Id) -> Option<Slot> {
        self.by_id.get(id).copied()
    }

    /// The entity in a slot that may be vacant or out of range.
    #[inline(always)]
    pub fn get(&self, slot: Slot) -> Option<&Entity> {
        self.slots.get(slot as usize).map(|entity| &**entity).filter(|entity| entity.is_present())
    }

    pub fn in_spawn_order(&self) -> Vec<Slot> {
        let mut slots: Vec<Slot> =
            (0..self.slots.len() as Slot).filter(|&slot| self[slot].is_present()).collect();
        sort_by(&mut slots, |&a, &b| self[a].order.cmp(&self[b].order));
        slots
    }

    pub fn insert(&mut self, entity: Entity) -> Slot {
        let slot = self.free.pop().unwrap_or(self.slots.len() as Slot);
        self.by_id.insert(entity.id.clone(), slot);
        match self.slots.get_mut(slot as usize) {
            Some(vacant) => **vacant = entity,
            None => {
                self.slots.push(Box::new(entity));
                self.marks.push(Marks::default());
                self.gauges.add_slot();
            }
        }
        self.record_edit(slot, None);
        self.stir(slot);
        slot
    }

    /// Vacates a slot. It is reused only after [`Self::close_edits`], once its handles have stopped.
    pub fn remove(&mut self, slot: Slot) {
        let entity = self.edit(slot);
        let id = entity.id.clone();
        *entity = Entity::new(id.clone(), Role::Neutral, 0);
        self.by_id.remove(&id);
    }

    /// An entity to change in any way.
    pub fn edit(&mut self, slot: Slot) -> &mut Entity {
        if self.marks[slot as usize].edit == 0 {
            self.record_edit(slot, Some(Lasting::of(&self[slot])));
        }
        self.stir(slot);
        self.edit_unseen(slot)
    }

    /// An entity to change in a way that no lasting directive, timer or index follows.
    #[inline(always)]
    pub fn edit_unseen(&mut self, slot: Slot) -> &mut Entity {
        if self.journal.is_some() {
            self.keep_in_journal(slot);
        }
        self.gauges.make_stale(slot);
        &mut self.slots[slot as usize]
    }

    /// Gives entities the healths that plain hits have left in their gauges. Each call starts with this.
    #[inline(always)]
    pub fn catch_up(&mut self) {
        if self.gauges.has_unwritten() {
            self.write_healths();
        }
    }

    #[inline(never)]
    fn write_healths(&mut self) {
        self.gauges.drain(|slot, health| self.slots[slot as usize].health = health);
    }

    /// Changes the vitals that viewers hold, as an event has just told them.
    #[inline(always)]
    pub fn told(&mut self, slot: Slot, tell: impl FnOnce(&mut Vitals)) {
        if !self.edits.is_empty()
            && let Some(place) = self.marks[slot as usize].edit.checked_sub(1)
            && let Some(before) = &mut self.edits[place as usize].before
        {
            tell(&mut before.vitals);
        }
    }

    /// Moves an entity, if the slot holds one.
    #[inline(always)]
    pub fn place(&mut self, slot: Slot, position: Position) -> Option<&Entity> {
        let entity = self.slots.get_mut(slot as usize).filter(|entity| entity.is_present())?;
        entity.position = position;
        Some(entity)
    }

    fn record_edit(&mut self, slot: Slot, before: Option<Lasting>) {
        self.edits.push(Edit { slot, before });
        self.marks[slot as usize].edit = self.edits.len() as u32;
    }

    #[inline(always)]
    pub fn has_edits(&self) -> bool {
        !self.edits.is_empty()
    }

    /// The edits so far, in spawn order. Give them back to [`Self::close_edits`].
    pub fn take_edits(&mut self) -> Vec<Edit> {
        let mut edits = std::mem::take(&mut self.edits);
        sort_by(&mut edits, |a, b| self[a.slot].order.cmp(&self[b.slot].order));
        edits
    }

    pub fn close_edits(&mut self, mut edits: Vec<Edit>) {
        for Edit { slot, .. } in edits.drain(..) {
            self.marks[slot as usize].edit = 0;
            if !self[slot].is_present() {
                self.free.push(slot);
            }
        }
        self.edits = edits;
    }

    #[inline(always)]
    pub fn stir(&mut self, slot: Slot) {
        if !std::mem::replace(&mut self.marks[slot as usize].is_stirred, true) {
            self.stirred.push(slot);
        }
    }

    #[inline(always)]
    pub fn stirred(&self) -> &[Slot] {
        &self.stirred
    }

    pub fn pop_stirred(&mut self) -> Option<Slot> {
        let slot = self.stirred.pop()?;
        self.marks[slot as usize].is_stirred = false;
        Some(slot)
    }

    pub fn start_journal(&mut self) {
        self.journal = Some(Vec::new());
    }

    #[cold]
    fn keep_in_journal(&mut self, slot: Slot) {
        if let Some(journal) = &mut self.journal
            && !std::mem::replace(&mut self.marks[slot as usize].is_journaled, true)
        {
            journal.push((slot, (*self.slots[slot as usize]).clone()));
        }
    }

    /// Puts back every entity as it was at [`Self::start_journal`].
    pub fn undo(&mut self) {
        for (slot, entity) in self.journal.take().unwrap_or_default() {
            *self.slots[slot as usize] = entity;
            self.marks[slot as usize].is_journaled = false;
            self.stir(slot);
        }
    }
}
