//! A pack as its author writes it. In each struct, the keys after `$2` are those that format 2 adds.

mod action;
mod pack;
mod param;
mod written;

pub use {action::*, pack::*, param::*, written::*};
