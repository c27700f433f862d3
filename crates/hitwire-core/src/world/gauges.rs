//! All that a plain hit needs of its target, in one dense list. In a large world, fetching the entity
//! itself from memory would take longer than all the rest of the hit.

use super::Slot;

/// How many new healths may wait to be written to their entities.
const MOST_UNWRITTEN: usize = 256;

/// A copy of what follows from an entity.
#[derive(Clone, Copy)]
pub(crate) struct Gauge {
    pub health: f64,
    /// Nothing reacts to a hit that leaves more health than this.
    pub floor: f64,
}

impl Gauge {
    const STALE: Self = Self { health: 0.0, floor: f64::NAN };
}

#[derive(Default)]
pub(crate) struct Gauges {
    by_slot: Vec<Gauge>,
    /// The slots whose gauge has a health that their entity has yet to get.
    unwritten: Vec<Slot>,
}

impl Gauges {
    pub fn add_slot(&mut self) {
        self.by_slot.push(Gauge::STALE);
    }

    /// `None` if its entity has changed since it was set.
    #[inline(always)]
    pub fn get(&self, slot: Slot) -> Option<Gauge> {
        self.by_slot.get(slot as usize).copied().filter(|gauge| !gauge.floor.is_nan())
    }

    pub fn set(&mut self, slot: Slot, gauge: Gauge) {
        self.by_slot[slot as usize] = gauge;
    }

    /// Keeps its health, which may be unwritten.
    #[inline(always)]
    pub fn make_stale(&mut self, slot: Slot) {
        self.by_slot[slot as usize].floor = Gauge::STALE.floor;
    }

    /// Returns whether it is time to [`Self::drain`].
    #[inline(always)]
    pub fn set_health(&mut self, slot: Slot, health: f64) -> bool {
        self.by_slot[slot as usize].health = health;
        self.unwritten.push(slot);
        self.unwritten.len() >= MOST_UNWRITTEN
    }

    #[inline(always)]
    pub fn has_unwritten(&self) -> bool {
        !self.unwritten.is_empty()
    }

    #[inline(always)]
    pub fn drain(&mut self, mut write: impl FnMut(Slot, f64)) {
        self.unwritten.iter().for_each(|&slot| write(slot, self.by_slot[slot as usize].health));
        self.unwritten.clear();
    }
}
