//! The one ordered set of timers. Each entity is in it once, for whatever it has due first.

use hitwire_model::time::Time;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// When it is due, and the entity's place in spawn order.
type Due = (Time, u64);
const LATE: u64 = 1 << 62;
const IDLE: Due = (Time::NEVER, 0);

#[derive(Clone, Default)]
pub(crate) struct Timers {
    /// A changed timer is pushed again; its old entry is dropped when it comes up.
    heap: BinaryHeap<Reverse<(Due, u32)>>,
    due: Vec<Due>,
}

impl Timers {
    /// One that `is_late` comes after all others of its instant.
    pub fn set(&mut self, slot: u32, (at, is_late): (Time, bool), order: u64) {
        let order = order + u64::from(is_late) * LATE;
        let due = if at == Time::NEVER { IDLE } else { (at, order) };
        if self.due.get(slot as usize).copied().unwrap_or(IDLE) == due {
            return;
        }
        if self.due.len() <= slot as usize {
            self.due.resize(slot as usize + 1, IDLE);
        }
        self.due[slot as usize] = due;
        if self.heap.len() > 2 * self.due.len() + 16 {
            self.heap.clear();
            (0..self.due.len() as u32).for_each(|slot| self.push(slot));
        } else {
            self.push(slot);
        }
    }

    fn push(&mut self, slot: u32) {
        if self.due[slot as usize] != IDLE {
            self.heap.push(Reverse((self.due[slot as usize], slot)));
        }
    }

    /// When the first timer is due.
    pub fn next(&mut self) -> Time {
        while let Some(&Reverse((due, slot))) = self.heap.peek() {
            if self.due[slot as usize] == due {
                return due.0;
            }
            self.heap.pop();
        }
        Time::NEVER
    }

    /// Takes the first entity, in spawn order, that is due at `now`, with whether it is late.
    pub fn pop_due(&mut self, now: Time) -> Option<(u32, bool)> {
        let Reverse(((_, order), slot)) = (self.next() <= now).then(|| self.heap.pop())??;
        self.due[slot as usize] = IDLE;
        Some((slot, order >= LATE))
    }
}
