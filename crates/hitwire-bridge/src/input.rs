use crate::interned::Interned;
use hitwire_core::World;
use hitwire_model::wire::{Cell, Decode, Reader};
use hitwire_model::{Handle, Name, Tag, Tags};

/// The room for one call. One that needs more goes as JSON.
pub const CALL_CELLS: usize = 4096;
pub const MOVE_CELLS: usize = 1024;

pub(crate) struct Input<'b> {
    pub cells: &'b [Cell],
    pub interned: &'b Interned,
    pub world: &'b World,
}

impl Input<'_> {
    pub fn tag_list(&self, offset: usize) -> Option<Tags> {
        Tags::new(Vec::<Name>::decode(Cell::of_index(offset), self)?.into_iter().map(Tag::from).collect())
            .ok()
    }
}

impl Reader for Input<'_> {
    #[inline]
    fn cells(&self, offset: usize) -> &[Cell] {
        self.cells.get(offset..).unwrap_or_default()
    }

    #[inline(never)]
    fn name(&self, cell: Cell) -> Option<Name> {
        Name::from_shared(self.interned.names.get(cell.index())?.clone())
    }

    #[inline]
    fn tags(&self, cell: Cell) -> Option<Tags> {
        self.interned.tag_lists.get(cell.index()).cloned()
    }

    #[inline]
    fn entity(&self, slot: u32) -> Option<Handle> {
        self.world.in_slot(slot)
    }
}
