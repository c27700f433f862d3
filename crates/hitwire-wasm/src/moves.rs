//! Moves that the shim writes straight into wasm memory, to be applied before the next call that
//! could see them. `js/src/moves.ts` is the writer.

use hitwire_core::{Position, Slot, World};

const CAPACITY: usize = 128;

/// Rows of slot, x, y and z. The first row holds only how many follow.
pub(crate) struct Moves(Vec<[f64; 4]>);

impl Moves {
    pub fn new() -> Self {
        Self(vec![[0.0; 4]; 1 + CAPACITY])
    }

    /// It never changes, as the list never grows.
    pub fn address(&mut self) -> usize {
        self.0.as_mut_ptr().expose_provenance()
    }

    #[inline(always)]
    pub fn apply(&mut self, world: &mut World) {
        if self.0[0][0] != 0.0 {
            self.apply_all(world);
        }
    }

    #[inline(never)]
    fn apply_all(&mut self, world: &mut World) {
        let count = std::mem::take(&mut self.0[0][0]) as usize;
        for &[slot, x, y, z] in self.0.get(1..=count).unwrap_or_default() {
            world.move_slot(slot as Slot, Position { x, y, z });
        }
    }
}
