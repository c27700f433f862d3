//! All that is text: JSON commands and replies, config files, snapshots and hashes.

pub mod command;
mod config;
pub mod json;
pub mod reply;
#[cfg(feature = "schema")]
pub mod schema;
pub mod snapshot;

pub use config::Config;

/// The most bytes in a command, a config or a pack.
const MAX_TEXT: usize = 16 << 20;
