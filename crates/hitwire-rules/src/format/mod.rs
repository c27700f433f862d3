//! A pack as its author writes it.

mod action;
mod pack;
mod param;
mod written;

pub use {action::*, pack::*, param::*, written::*};
