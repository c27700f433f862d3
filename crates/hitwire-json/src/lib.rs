//! One small serde reader and writer, for JSON and for config files as people save them.
//!
//! Text is parsed into a [`Document`], which remembers where each value stood, and typed values are
//! read from its [`Node`]s. It stands in for `serde_json` because errors need a path and a line,
//! files need leniency, and each further deserializer would put every `Deserialize` impl in the
//! wasm again.
//!
//! Three conventions differ from serde's defaults: unknown keys are always checked, an `Option` is
//! absent but never `null` (see [`Nullable`]), and an enum's struct variants carry a `"type"` key.

// All worlds share one wasm instance, so a panic in one would end them all.
#![deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::unreachable)]

mod cfg;
mod de;
mod document;
mod fields;
mod lenient;
mod number;
mod parse;
mod problem;
mod ser;
mod shapes;
mod sort;
mod suggest;

pub use document::{Document, Node, Place};
pub use number::{MAX_NUMBER, number_text, two_decimals};
pub use parse::{MAX_DEPTH, Parser};
pub use problem::{Problem, Report, expected, over_limit, quote};
pub use ser::{Resolver, Writer, reference, sent_bytes, to_json};
pub use shapes::{Deferred, Nullable, Scalar, Table, TextOr, percent};
pub use sort::sort_by;
pub use suggest::{nearest, suggest};
