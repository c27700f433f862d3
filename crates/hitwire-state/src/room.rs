//! Bounds the memory that packs hold, and with it what ending all their effects at once can send.

use crate::Effects;
use hitwire_rules::program::{Library, Standing};

/// For each pack that is under no budget: in any world, for each entity, and at most.
const PER_PACK: [usize; 3] = [200_000, 100, 8_000_000];
/// The same for all mods together.
const ALL_MODS: [usize; 3] = [20_000, 400, 8_000_000];
/// For all packs that are under no budget.
const ALL_PACKS: usize = 16_000_000;

/// The room that each pack has taken: for its effects' instances, and one for each stream of rolls.
#[derive(Clone, Default)]
pub struct Room {
    /// With whether it is a mod.
    by_pack: Vec<(usize, bool)>,
    /// Of the other packs, and of the mods.
    totals: [usize; 2],
}

impl Room {
    pub fn new(library: &Library) -> Self {
        Self {
            by_pack: library.packs.iter().map(|pack| (0, pack.standing == Standing::Mod)).collect(),
            totals: [0; 2],
        }
    }

    /// The mod that has taken most, of those that `counts`.
    pub fn fullest_mod(&self, counts: &dyn Fn(usize) -> bool) -> Option<usize> {
        (0..self.by_pack.len())
            .rev()
            .filter(|&pack| self.by_pack[pack].1 && counts(pack))
            .max_by_key(|&pack| self.by_pack[pack].0)
    }

    /// Whether it is more than a world can hold.
    pub fn is_overfull(&self) -> bool {
        self.totals[0] + self.totals[1] > 3 * ALL_PACKS
    }

    /// `leaving` is what suspended mods are about to free.
    pub fn has_space(&self, pack: usize, size: usize, entities: usize, leaving: usize) -> bool {
        let limit = |[base, each, most]: [usize; 3]| (base + each * entities).min(most);
        match self.by_pack.get(pack) {
            None => true,
            Some((_, true)) => self.totals[1] + size <= limit(ALL_MODS) + leaving,
            Some((taken, _)) => taken + size <= limit(PER_PACK) && self.totals[0] + size <= ALL_PACKS,
        }
    }

    pub fn taken(&self, pack: usize) -> usize {
        self.by_pack[pack].0
    }

    pub fn take(&mut self, pack: usize, size: usize) {
        if let Some((taken, is_mod)) = self.by_pack.get_mut(pack) {
            *taken += size;
            self.totals[usize::from(*is_mod)] += size;
        }
    }

    pub fn free(&mut self, pack: usize, size: usize) {
        if let Some((taken, is_mod)) = self.by_pack.get_mut(pack) {
            *taken -= size;
            self.totals[usize::from(*is_mod)] -= size;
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
