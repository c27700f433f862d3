//! Small values that are checked as they are read, so that the rules never meet a bad one.

mod color;
mod id;
mod number;
mod position;
mod text;

pub(crate) use color::{Color, Colors};
pub use id::{Id, Who};
pub(crate) use number::{
    Amount, Health, Milliseconds, Percent, Positive, Seconds, Volume, positive, saturate,
};
pub use position::Position;
pub(crate) use text::{Label, List, Text};
pub use text::{Name, Names};
