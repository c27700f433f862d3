//! The cells of the values that derived types are made of.

use super::{Cell, Decode, Encode, Layout, Reader, Shaped, Writer};
use crate::values::*;
use std::sync::Arc;

/// Gives a type its layout, and the way to write it, to read it, or both.
macro_rules! wire {
    ($([$($generics:tt)*] $type:ty: $layout:expr
        $(, encode[$($encodable:tt)*]($value:ident, $writer:tt) $encode:expr)?;)*) => {$(
        impl<$($generics)*> Shaped for $type {
            const LAYOUT: Layout = $layout;
        }

        $(impl<$($encodable)*> Encode for $type {
            #[inline]
            fn encode(&self, $writer: &mut impl Writer) -> Cell {
                let $value = self;
                $encode
            }
        })?
    )*};
}

// Adding 0 turns -0 into 0, as JSON does.
wire! {
    [] f64: Layout::Number, encode[](number, _) Cell::of_number(*number + 0.0);
    [] u64: Layout::Number, encode[](number, _) Cell::of_number(*number as f64);
    [] u32: Layout::Index, encode[](index, _) Cell::of_index(*index as usize);
    [] u8: Layout::Index, encode[](index, _) Cell::of_index((*index).into());
    [] i32: Layout::Number, encode[](number, _) Cell::of_number((*number).into());
    [] bool: Layout::Bool, encode[](value, _) Cell::of_index((*value).into());
    [] Color: Layout::Index, encode[](color, writer) color.0.encode(writer);
    [] Colors: Layout::Pair(&Color::LAYOUT), encode[](colors, writer) pair(&colors.0[0], &colors.0[1], writer);
    [] Handle: Layout::Entity, encode[](handle, writer) handle.slot.encode(writer);
    [] EntityRef: Layout::EntityRef, encode[](entity, writer) match entity {
        EntityRef::Handle(handle) => handle.encode(writer),
        EntityRef::Id(id) => Cell::of_index((-2 - id.encode(writer).signed()) as u32 as usize),
    };
    [] ShowHandle: Layout::Dotted, encode[](handle, writer) pair(&handle.serial, &u64::from(handle.index), writer);
    [] Id: Layout::Id, encode[](id, writer) match id {
        Id::Number(number) => pair(&false, &number.get(), writer),
        Id::Text(text) => pair(&true, text, writer),
    };
    [] str: Layout::Text, encode[](text, writer) encode_text(text, writer);
    [] String: Layout::Text, encode[](text, writer) encode_text(text, writer);
    [const MAX: usize] Label<MAX>: Layout::Name, encode[const MAX: usize](label, writer) writer.name(label.shared());
    [] Tags: Layout::Tags, encode[](tags, writer) if tags.is_empty() { Cell::NONE } else { writer.tags(tags) };
    [T: Shaped + ?Sized] &T: T::LAYOUT, encode[T: Encode + ?Sized](value, writer) T::encode(value, writer);
    [T: Shaped + ?Sized] Arc<T>: T::LAYOUT, encode[T: Encode + ?Sized](value, writer) T::encode(value, writer);
    [T: Shaped] Option<T>: Layout::Optional(&T::LAYOUT),
        encode[T: Encode](option, writer) option.as_ref().map_or(Cell::NONE, |value| value.encode(writer));
    [T: Shaped] Nullable<T>: Layout::Nullable(&T::LAYOUT);
    [T: Shaped] TextOr<T>: Layout::TextOr(&T::LAYOUT), encode[T: Encode](either, writer) match either {
        TextOr::Text(text) => pair(&true, text, writer),
        TextOr::Object(object) => pair(&false, object, writer),
    };
    [T: Shaped] [T]: Layout::List(&T::LAYOUT), encode[T: Encode](list, writer) encode_list(list, writer);
    [T: Shaped] Vec<T>: Layout::List(&T::LAYOUT), encode[T: Encode](list, writer) encode_list(list, writer);
    [T: Shaped] List<T>: Layout::List(&T::LAYOUT), encode[T: Encode](list, writer) encode_list(list, writer);
    [T: Shaped] Table<T>: Layout::Table(&T::LAYOUT), encode[T: Encode](table, writer) encode_table(table, writer);
}

#[inline]
fn pair(first: &impl Encode, second: &impl Encode, writer: &mut impl Writer) -> Cell {
    let cells = [first.encode(writer), second.encode(writer)];
    writer.row(cells)
}

#[inline(never)]
fn encode_text(text: &str, writer: &mut impl Writer) -> Cell {
    let row = writer.open_row(text.len(), 1 + text.len().div_ceil(8));
    for (index, bytes) in text.as_bytes().chunks(8).enumerate() {
        let word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        writer.set(row.index() + 1 + index, Cell(word));
    }
    row
}

/// An empty list is none, and has no row.
#[inline]
fn encode_list<T: Encode>(list: &[T], writer: &mut impl Writer) -> Cell {
    if list.is_empty() {
        return Cell::NONE;
    }
    let row = writer.open_row(list.len(), 1 + list.len());
    for (index, entry) in list.iter().enumerate() {
        let cell = entry.encode(writer);
        writer.set(row.index() + 1 + index, cell);
    }
    row
}

/// One that many events in a row share crosses once.
#[inline(never)]
fn encode_table<T: Encode>(table: &Table<T>, writer: &mut impl Writer) -> Cell {
    if writer.last_table().0 == table.as_ptr().addr() {
        return writer.last_table().1;
    }
    let row = writer.open_row(table.len(), 1 + 2 * table.len());
    for (index, (key, value)) in table.iter().enumerate() {
        let cells = [key.encode(writer), value.encode(writer)];
        writer.set(row.index() + 1 + 2 * index, cells[0]);
        writer.set(row.index() + 2 + 2 * index, cells[1]);
    }
    if !table.is_empty() {
        *writer.last_table() = (table.as_ptr().addr(), row);
    }
    row
}

impl Decode for bool {
    #[inline]
    fn decode(cell: Cell, _: &impl Reader) -> Option<Self> {
        Some(cell.index() != 0)
    }
}

impl Decode for u32 {
    #[inline]
    fn decode(cell: Cell, _: &impl Reader) -> Option<Self> {
        Some(cell.index() as u32)
    }
}

impl Decode for Name {
    #[inline]
    fn decode(cell: Cell, reader: &impl Reader) -> Option<Self> {
        reader.name(cell)
    }
}

impl Decode for Tags {
    #[inline]
    fn decode(cell: Cell, reader: &impl Reader) -> Option<Self> {
        if cell.signed() < 0 { Some(Self::default()) } else { reader.tags(cell) }
    }
}

impl Decode for Id {
    #[inline(never)]
    fn decode(cell: Cell, reader: &impl Reader) -> Option<Self> {
        let &[is_text, value] = reader.row(cell)?;
        match bool::decode(is_text, reader)? {
            true => reader.name(value).map(Self::Text),
            false => SafeInteger::checked(value.number()).map(Self::Number),
        }
    }
}

impl Decode for EntityRef {
    #[inline]
    fn decode(cell: Cell, reader: &impl Reader) -> Option<Self> {
        match u32::try_from(cell.signed()) {
            Ok(slot) => reader.entity(slot).map(Self::Handle),
            Err(_) => Id::decode(Cell::of_index((-2 - cell.signed()) as usize), reader).map(Self::Id),
        }
    }
}

impl<T: Decode> Decode for Option<T> {
    #[inline]
    fn decode(cell: Cell, reader: &impl Reader) -> Option<Self> {
        T::decode(cell, reader).map(Some)
    }

    #[inline]
    fn absent() -> Option<Self> {
        Some(None)
    }
}

impl<T: Decode> Decode for Nullable<T> {
    #[inline]
    fn decode(cell: Cell, reader: &impl Reader) -> Option<Self> {
        const { assert!(!matches!(T::LAYOUT, Layout::Number), "a number's cell can look like null") };
        if cell.signed() == -1 { Some(Self(None)) } else { Decode::decode(cell, reader).map(Self) }
    }
}

impl<T: Decode> Decode for TextOr<T> {
    fn decode(cell: Cell, reader: &impl Reader) -> Option<Self> {
        let &[is_text, value] = reader.row(cell)?;
        match bool::decode(is_text, reader)? {
            true => reader.name(value).map(Self::Text),
            false => T::decode(value, reader).map(Self::Object),
        }
    }
}

/// The cells after a row's count, of which each entry has `width`.
fn entries(cell: Cell, width: usize, reader: &impl Reader) -> Option<&[Cell]> {
    let (count, rest) = reader.cells(cell.index()).split_first()?;
    rest.get(..count.index().checked_mul(width)?)
}

impl<T: Decode> Decode for Vec<T> {
    #[inline(never)]
    fn decode(cell: Cell, reader: &impl Reader) -> Option<Self> {
        let cells = entries(cell, 1, reader)?;
        let mut list = Vec::with_capacity(cells.len());
        for &cell in cells {
            list.push(T::decode(cell, reader)?);
        }
        Some(list)
    }
}

impl<T: Decode> Decode for List<T> {
    fn decode(cell: Cell, reader: &impl Reader) -> Option<Self> {
        Self::new(Vec::decode(cell, reader)?).ok()
    }
}

impl<T: Decode> Decode for Table<T> {
    #[inline(never)]
    fn decode(cell: Cell, reader: &impl Reader) -> Option<Self> {
        let mut rows = Vec::new();
        for row in entries(cell, 2, reader)?.chunks_exact(2) {
            rows.push((reader.name(row[0])?, T::decode(row[1], reader)?));
        }
        Some(Self::new(rows))
    }
}
