//! Carries a game's calls, and their replies, as numbers in memory that JavaScript shares.
//!
//! The shim writes a call into the input, and reads the reply from the address that
//! [`Bridge::call`] returns. The build writes that code from [`CALLS`].

mod calls;
mod input;
mod interned;
mod reply;

use hitwire_core::{Checkpoint, Error, World};
use hitwire_model::wire::Cell;
use input::Input;
use interned::Interned;

pub use calls::{CALLS, Call, Kind, MOVE};
pub use input::{CALL_CELLS, MOVE_CELLS};
pub use reply::{HEADER, NEWS};

/// What [`Bridge::call`] returns for a call that is wrong in its form. The JSON reader can say how.
pub const MALFORMED: usize = 0;
/// What it returns for a call that the world refused.
pub const REFUSED: usize = 1;

pub struct Bridge {
    pub world: World,
    checkpoints: Checkpoints,
    /// The call, and after it the moves that come before it. It never grows, so its address holds.
    input: Box<[Cell; CALL_CELLS + MOVE_CELLS]>,
    reply: Vec<Cell>,
    interned: Interned,
    refusal: Option<Error>,
}

/// By the number that the shim knows each by.
#[derive(Default)]
struct Checkpoints {
    kept: rustc_hash::FxHashMap<u32, Checkpoint>,
}

impl Bridge {
    pub fn new(world: World) -> Self {
        let input = Box::new([Cell::default(); CALL_CELLS + MOVE_CELLS]);
        Self {
            world,
            checkpoints: Checkpoints::default(),
            input,
            reply: Vec::new(),
            interned: Interned::default(),
            refusal: None,
        }
    }

    pub fn input_address(&mut self) -> usize {
        self.input.as_mut_ptr().expose_provenance()
    }

    /// Runs the moves in this many cells, and then the call. Returns the address of its reply.
    #[inline]
    pub fn call(&mut self, move_cells: usize) -> usize {
        if move_cells > 0 {
            self.run_moves(move_cells);
        }
        calls::run(self).unwrap_or(MALFORMED)
    }

    pub fn run_moves(&mut self, move_cells: usize) {
        calls::run_moves(self, move_cells);
    }

    /// Why the last call was refused.
    pub fn take_refusal(&mut self) -> Option<Error> {
        self.refusal.take()
    }

    /// Keeps a string, and returns its place.
    pub fn intern(&mut self, text: &str) -> usize {
        self.interned.keep_known_name(text.into())
    }

    /// Keeps the list of tags that the row at an offset of the input names, and returns its place.
    pub fn intern_tags(&mut self, offset: usize) -> Option<usize> {
        let tags = self.reader().tag_list(offset)?;
        Some(self.interned.keep_known_tags(tags))
    }

    /// Forgets every string and list, as the shim has.
    pub fn forget_interned(&mut self) {
        self.interned = Interned::default();
    }

    #[inline]
    fn reader(&self) -> Input<'_> {
        Input { cells: &self.input[..], interned: &self.interned, world: &self.world }
    }
}
