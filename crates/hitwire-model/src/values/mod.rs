//! Small values that are checked as they are made, so that the rules never meet a bad one.

mod color;
mod id;
mod list;
mod number;
mod position;
mod shapes;
mod table;
mod text;

pub use {color::*, id::*, list::*, number::*, position::*, shapes::*, table::*, text::*};
