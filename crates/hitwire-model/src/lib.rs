//! The words that every layer of hitwire shares: ids, checked values, calls, events and directives.

// So that derived code names this crate alike inside it and outside.
extern crate self as hitwire_model;

mod api;
mod error;
pub mod memory;
pub mod print;
pub mod roll;
#[cfg(feature = "schema")]
pub mod schema;
mod sort;
pub mod suggest;
pub mod time;
mod values;
pub mod wire;

pub use api::*;
pub use error::{Code, Diagnostic, Error, FindingCode, Origin, Place, Report, Result, report};
pub use sort::sort_by;
pub use values::*;

/// A config is checked no further once it has this many problems.
pub const MAX_PROBLEMS: usize = 50;
