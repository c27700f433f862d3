//! Small values that are checked as they are made, so that the rules never meet a bad one.

mod color;
mod id;
mod json;
mod list;
mod number;
mod position;
mod shapes;
mod table;
mod text;

pub use color::{Color, Colors};
pub use id::{EntityRef, Handle, Id, SafeInteger, ShowHandle};
pub use json::Json;
pub use list::{List, MAX_ENTRIES, Names, Tag, Tags, check_length};
pub use number::{
    Amount, Health, MAX_NUMBER, Milliseconds, Number, Percent, Positive, Seconds, Volume, positive, saturate,
};
pub use position::Position;
pub use shapes::{Deferred, Nullable, PlainOr, TextOr, cosmetic, marks};
pub use table::Table;
pub use text::{Label, Name, Text};
