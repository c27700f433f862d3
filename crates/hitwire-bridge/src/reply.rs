use crate::interned::Interned;
use hitwire_core::World;
use hitwire_model::wire::{Cell, Encode, Layout, Shaped, Writer};
use hitwire_model::{Event, Id, Name, Tag, Tags};
use std::sync::Arc;

/// A reply that took more room than this gives it back at the next call.
const KEPT_CELLS: usize = 1 << 17;

/// The first cells of a reply. `news` is none, or the offset of the row of [`NEWS`].
pub const HEADER: [&str; 2] = ["result", "news"];

/// What the shim must learn before it can read a result, in this order.
pub const NEWS: [(&str, Layout); 3] =
    [("names", <[String]>::LAYOUT), ("tagLists", <[Vec<Name>]>::LAYOUT), ("seats", <[Seat]>::LAYOUT)];

/// A slot that has been filled, or vacated.
#[derive(Encode)]
pub(crate) struct Seat {
    slot: u32,
    id: Option<Id>,
}

/// The slots that the last call filled and vacated, in order.
pub(crate) fn seats(world: &World) -> Vec<Seat> {
    let seat = |event: &Event| match *event {
        Event::Spawned { entity, .. } => Some(Seat { slot: entity.slot, id: world.id(entity).cloned() }),
        Event::Despawned { entity, .. } => Some(Seat { slot: entity.slot, id: None }),
        _ => None,
    };
    world.last_output().events.iter().filter_map(seat).collect()
}

pub(crate) struct Reply<'b> {
    cells: &'b mut Vec<Cell>,
    interned: &'b mut Interned,
    last_table: (usize, Cell),
}

impl<'b> Reply<'b> {
    #[inline]
    pub fn new(cells: &'b mut Vec<Cell>, interned: &'b mut Interned) -> Self {
        cells.clear();
        if cells.capacity() > KEPT_CELLS {
            *cells = Vec::new();
        }
        let mut reply = Self { cells, interned, last_table: (0, Cell::NONE) };
        reply.row([Cell::NONE; HEADER.len()]);
        reply
    }

    /// Fills in the header, and returns the reply's address.
    #[inline]
    pub fn finish(mut self, result: Cell, seats: &[Seat]) -> usize {
        self.cells[0] = result;
        if !seats.is_empty() || self.interned.has_news() {
            self.cells[1] = self.news(seats);
        }
        self.cells.as_ptr().expose_provenance()
    }

    #[inline(never)]
    fn news(&mut self, seats: &[Seat]) -> Cell {
        // Names go last, as the others may add to them.
        let seats = seats.encode(self);
        let names_of = |tags: &Tags| tags.iter().map(Tag::name).cloned().collect::<Vec<_>>();
        let tag_lists: Vec<_> =
            self.interned.tag_lists[self.interned.known_tag_lists..].iter().map(names_of).collect();
        let tag_lists = tag_lists.encode(self);
        let new_names = self.interned.names[self.interned.known_names..].to_vec();
        let names = new_names.encode(self);
        (self.interned.known_names, self.interned.known_tag_lists) =
            (self.interned.names.len(), self.interned.tag_lists.len());
        self.row([names, tag_lists, seats])
    }
}

#[cold]
fn grow(cells: &mut Vec<Cell>, more: usize) {
    cells.reserve(more);
}

impl Writer for Reply<'_> {
    #[inline(always)]
    fn row<const LENGTH: usize>(&mut self, cells: [Cell; LENGTH]) -> Cell {
        let offset = self.cells.len();
        if self.cells.capacity() - offset < LENGTH {
            grow(self.cells, LENGTH);
        }
        self.cells.extend_from_slice(&cells);
        Cell::of_index(offset)
    }

    #[inline]
    fn open_row(&mut self, count: usize, length: usize) -> Cell {
        let offset = self.cells.len();
        self.cells.resize(offset + length, Cell::of_index(count));
        Cell::of_index(offset)
    }

    #[inline]
    fn set(&mut self, offset: usize, cell: Cell) {
        self.cells[offset] = cell;
    }

    #[inline]
    fn name(&mut self, name: &Arc<str>) -> Cell {
        Cell::of_index(self.interned.place_of_name(name))
    }

    #[inline]
    fn tags(&mut self, tags: &Tags) -> Cell {
        Cell::of_index(self.interned.place_of_tags(tags))
    }

    #[inline]
    fn last_table(&mut self) -> &mut (usize, Cell) {
        &mut self.last_table
    }
}
