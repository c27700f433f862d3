//! Undoes a hit that was only explained.

use super::Entities;
use hitwire_model::Handle;

impl Entities {
    pub fn start_journal(&mut self) {
        self.journal = Some(Vec::new());
    }

    #[inline]
    pub(super) fn journal(&mut self, entity: Handle) {
        if self.journal.is_some() {
            self.keep_in_journal(entity.slot);
        }
    }

    #[cold]
    fn keep_in_journal(&mut self, slot: u32) {
        if let Some(journal) = &mut self.journal
            && !std::mem::replace(&mut self.marks[slot as usize].is_journaled, true)
        {
            journal.push((slot, self.bodies[slot as usize], self.entities[slot as usize].clone()));
        }
    }

    /// Puts back every entity as it was at [`Self::start_journal`].
    pub fn undo(&mut self) {
        for (slot, body, entity) in self.journal.take().unwrap_or_default() {
            (self.bodies[slot as usize], self.entities[slot as usize]) = (body, entity);
            self.marks[slot as usize].is_journaled = false;
            self.mark_unindexed(slot);
        }
    }
}
