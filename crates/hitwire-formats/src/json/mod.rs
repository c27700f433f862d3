//! One small serde reader and writer, for JSON and for config files as people save them.
//!
//! Text is parsed into a [`Document`], which remembers where each value stood, and typed values are
//! read from its [`Node`]s. It stands in for `serde_json` because errors need a path and a line,
//! files need leniency, and each further deserializer would put every `Deserialize` impl in the
//! wasm again.
//!
//! Four conventions differ from serde's defaults: unknown keys are always checked, an `Option` is
//! absent but never `null`, an enum's struct variants carry a `"type"` key, and a tuple struct is one
//! object with the keys of all its parts.

mod cfg;
mod de;
mod document;
mod fields;
mod lenient;
mod number;
mod parse;
mod problem;
mod ser;

pub use document::{Document, Node};
pub use parse::{MAX_DEPTH, Parser};
pub use ser::{Omit, Writer, to_json};
