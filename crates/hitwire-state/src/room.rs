//! Bounds the memory that packs hold, and with it what ending all their effects at once can send.

use crate::Effects;
use hitwire_rules::program::Library;

const PER_PACK: usize = 200_000;
/// With a budget, a pack should not be able to make even one frame long.
const PER_PACK_UNDER_BUDGET: usize = 20_000;
const PER_ENTITY: usize = 100;
const MAX_PER_PACK: usize = 8_000_000;
/// More than any one pack can take.
const ALL_PACKS: usize = 16_000_000;

/// Stands for a pack that a reload has taken away.
pub const NO_PAYER: u16 = u16::MAX;

/// The room that each pack has taken: for its effects' instances, and one for each stream of rolls.
#[derive(Clone, Default)]
pub struct Room {
    by_pack: Vec<usize>,
    total: usize,
}

impl Room {
    pub fn new(library: &Library) -> Self {
        Self { by_pack: vec![0; library.packs.len()], total: 0 }
    }

    pub fn taken(&self, pack: usize) -> usize {
        self.by_pack[pack]
    }

    /// Whether it is more than a world can hold.
    pub fn is_overfull(&self) -> bool {
        self.total > 2 * ALL_PACKS
    }

    pub fn has_space(&self, pack: usize, size: usize, entities: usize, has_budget: bool) -> bool {
        let limit = if has_budget { PER_PACK_UNDER_BUDGET } else { PER_PACK } + PER_ENTITY * entities;
        self.by_pack[pack] + size <= limit.min(MAX_PER_PACK) && self.total + size <= ALL_PACKS
    }

    pub fn take(&mut self, pack: usize, size: usize) {
        if let Some(taken) = self.by_pack.get_mut(pack) {
            (*taken, self.total) = (*taken + size, self.total + size);
        }
    }

    pub fn free(&mut self, pack: usize, size: usize) {
        if let Some(taken) = self.by_pack.get_mut(pack) {
            (*taken, self.total) = (*taken - size, self.total - size);
        }
    }

    pub fn take_all(&mut self, effects: &Effects, library: &Library) {
        sizes(effects, library).for_each(|(pack, size)| self.take(pack, size));
    }

    pub fn free_all(&mut self, effects: &Effects, library: &Library) {
        sizes(effects, library).for_each(|(pack, size)| self.free(pack, size));
    }
}

/// A stream whose rule is gone takes no pack's room. Only the game's reloads can leave those.
fn sizes(effects: &Effects, library: &Library) -> impl Iterator<Item = (usize, usize)> {
    let streams =
        effects.streams.iter().filter_map(|&(stream, _)| Some((library.pack_of_stream(stream)?, 1)));
    effects
        .instances
        .iter()
        .map(|instance| (instance.payer.into(), instance.effect.costs.room))
        .chain(streams)
}
