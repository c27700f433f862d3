//! How values cross to and from JavaScript as numbers.
//!
//! Every value is one [`Cell`]. One that has parts is the offset of a row of their cells. A type's
//! [`Layout`] says which, and the build writes the JavaScript side from it.

mod values;

use crate::values::{Handle, Name, Tags};
use std::sync::Arc;

pub use hitwire_derive::{Decode, Encode};

/// Eight bytes, which hold a number, or else a whole number in the lower four.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Cell(pub u64);

impl Cell {
    /// `null`. It reads as NaN, and as -1.
    pub const NONE: Self = Self(u64::MAX);

    #[inline]
    pub fn of_number(number: f64) -> Self {
        Self(number.to_bits())
    }

    #[inline]
    pub fn of_index(index: usize) -> Self {
        Self(index as u64)
    }

    #[inline]
    pub fn number(self) -> f64 {
        f64::from_bits(self.0)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline]
    pub fn signed(self) -> i32 {
        self.0 as i32
    }
}

/// What a value's cell holds.
#[derive(Clone, Copy)]
pub enum Layout {
    Number,
    /// A whole number under 2³¹.
    Index,
    Bool,
    /// The place of an interned string.
    Name,
    /// The place of an interned list of strings, or none if it is empty.
    Tags,
    /// A row of the length in bytes, and then UTF-8.
    Text,
    /// A slot.
    Entity,
    /// A slot, or for an id that has none, -2 less its [`Layout::Id`].
    EntityRef,
    /// A row of whether it is text, and then a number or a name.
    Id,
    /// A row of two numbers, which are shown with a dot between them.
    Dotted,
    /// A row of two values, which are shown as a list.
    Pair(&'static Layout),
    /// In a reply, the value or `null`. In a call, a key that may be left out.
    Optional(&'static Layout),
    /// The value or `null`.
    Nullable(&'static Layout),
    /// A row of the count, and then the entries.
    List(&'static Layout),
    /// A row of the count, and then each name and its value.
    Table(&'static Layout),
    /// A row of whether it is text, and then a name or the value.
    TextOr(&'static Layout),
    /// The position of one of these words.
    Word(&'static [&'static str]),
    /// A row of its fields. In a call, a cell with a bit for each field that is given comes first.
    Object(&'static Object),
    /// A row of the position of its `type` among these, and then what that object's row holds.
    Tagged(&'static str, &'static [Object]),
}

pub struct Object {
    pub name: &'static str,
    pub fields: &'static [Field],
    /// Whether keys other than its fields are ignored, so that a sprite can stand for a position.
    pub is_point: bool,
}

pub struct Field {
    pub key: &'static str,
    pub layout: Layout,
    /// Whether its own fields stand in its place.
    pub is_flat: bool,
    /// Whether a reply leaves its key out when it is none. Such fields come last.
    pub is_omitted: bool,
}

pub trait Shaped {
    const LAYOUT: Layout;
}

/// A part of a reply.
pub trait Encode: Shaped {
    fn encode(&self, writer: &mut impl Writer) -> Cell;
}

/// A part of a call. One that is wrong in any way is `None`, and the JSON reader then words the refusal.
pub trait Decode: Shaped + Sized {
    fn decode(cell: Cell, reader: &impl Reader) -> Option<Self>;

    /// The value of a key that was left out.
    #[inline]
    fn absent() -> Option<Self> {
        None
    }
}

/// Where a reply is written. Each method returns the cell that stands for what it wrote.
pub trait Writer {
    fn row<const LENGTH: usize>(&mut self, cells: [Cell; LENGTH]) -> Cell;
    /// A row of `length` cells, of which the first is `count`. The others are for [`Writer::set`].
    fn open_row(&mut self, count: usize, length: usize) -> Cell;
    fn set(&mut self, offset: usize, cell: Cell);
    fn name(&mut self, name: &Arc<str>) -> Cell;
    fn tags(&mut self, tags: &Tags) -> Cell;
    /// The address of the last table's rows, and its cell.
    fn last_table(&mut self) -> &mut (usize, Cell);
}

/// Where a call is read.
pub trait Reader {
    /// The cells from an offset on.
    fn cells(&self, offset: usize) -> &[Cell];
    fn name(&self, cell: Cell) -> Option<Name>;
    fn tags(&self, cell: Cell) -> Option<Tags>;
    fn entity(&self, slot: u32) -> Option<Handle>;

    #[inline]
    fn row<const LENGTH: usize>(&self, cell: Cell) -> Option<&[Cell; LENGTH]> {
        self.cells(cell.index()).first_chunk()
    }
}
