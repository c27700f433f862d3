//! All that is text: JSON, replies, config files, snapshots and hashes.

mod config;
pub mod json;
pub mod reply;
#[cfg(feature = "schema")]
pub mod schema;
pub mod snapshot;

pub use config::{Config, RULES_VERSION, verdict};

/// The most bytes in a command, a config or a pack.
pub const MAX_TEXT: usize = 16 << 20;
