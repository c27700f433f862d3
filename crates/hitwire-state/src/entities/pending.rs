//! The work that changes to entities leave pending. Each kind has a list, which is emptied just before it matters.
//!
//! | an entity is | until |
//! |---|---|
//! | unsent | `differ` tells viewers the net change, as the call or the instant ends |
//! | unindexed | `reindex` brings its timer and its place in the trees up to date, as one is next used |
//! | unsettled | `live` works out the modifiers that read it, before the next action |

use super::{Change, Entities};
use crate::{Entity, Lasting};
use hitwire_model::{Handle, sort_by};
use triomphe::Arc;

impl Entities {
    #[inline(always)]
    pub(super) fn unshared(&mut self, entity: Handle) -> &mut Entity {
        debug_assert!(self.contains(entity));
        self.journal(entity);
        Arc::make_mut(&mut self.entities[entity.slot as usize])
    }

    #[inline(never)]
    pub(super) fn mark_changed(&mut self, entity: Handle) {
        self.journal(entity);
        if self.marks[entity.slot as usize].change == 0 {
            self.record_change(entity, Some(self.lasting(entity)));
        }
        self.mark_unindexed(entity.slot);
        self.unsettle(entity);
    }

    #[inline]
    pub(super) fn unsettle(&mut self, entity: Handle) {
        if self.bodies[entity.slot as usize].listeners.is_live
            && !std::mem::replace(&mut self.marks[entity.slot as usize].is_unsettled, true)
        {
            self.unsettled.push(entity);
        }
    }

    #[inline]
    pub fn unsettled(&self) -> &[Handle] {
        &self.unsettled
    }

    /// Calls for no more work on any but the first `count` of [`Self::unsettled`].
    pub fn keep_unsettled(&mut self, count: usize) {
        for entity in self.unsettled.drain(count..) {
            self.marks[entity.slot as usize].is_unsettled = false;
        }
    }

    #[inline]
    pub(super) fn record_change(&mut self, entity: Handle, before: Option<Lasting>) {
        self.changes.push(Change { entity, before });
        self.marks[entity.slot as usize].change = self.changes.len() as u32;
    }

    /// What viewers hold of an entity that has changed.
    #[inline]
    pub(super) fn held(&mut self, entity: Handle) -> Option<&mut Lasting> {
        if self.changes.is_empty() {
            return None;
        }
        let place = self.marks[entity.slot as usize].change.checked_sub(1)?;
        self.changes[place as usize].before.as_mut()
    }

    #[inline]
    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    /// The changes so far, in spawn order. Give them back to [`Self::close_changes`].
    pub fn take_changes(&mut self) -> Vec<Change> {
        let mut changes = std::mem::take(&mut self.changes);
        sort_by(&mut changes, |a, b| self[a.entity].order.cmp(&self[b.entity].order));
        changes
    }

    pub fn close_changes(&mut self, mut changes: Vec<Change>) {
        for &Change { entity, .. } in &changes {
            self.marks[entity.slot as usize].change = 0;
            if !self.contains(entity) {
                self.free.push(entity.slot);
            }
        }
        changes.clear();
        changes.shrink_to(1024);
        self.changes = changes;
    }

    #[inline]
    pub fn mark_unindexed(&mut self, slot: u32) {
        if !std::mem::replace(&mut self.marks[slot as usize].is_unindexed, true) {
            self.unindexed.push(slot);
        }
    }

    #[inline]
    pub fn unindexed(&self) -> &[u32] {
        &self.unindexed
    }

    /// Calls for no more work on the last of [`Self::unindexed`].
    pub fn pop_unindexed(&mut self) {
        if let Some(slot) = self.unindexed.pop() {
            self.marks[slot as usize].is_unindexed = false;
        }
    }
}
