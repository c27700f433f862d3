//! One small reader and writer, for JSON and for config files as people save them.
//!
//! Text is parsed into a [`Document`], which remembers where each value stood, and typed values are
//! read from its [`Node`]s. It stands in for `serde_json` because errors need a path and a line, and
//! files need leniency.

mod cfg;
mod document;
mod fields;
mod lenient;
mod number;
mod parse;
mod paths;
mod place;
mod read;
mod ser;
mod source;
mod upgrade;

pub use document::{Document, Node};
pub use parse::{MAX_DEPTH, Parser};
pub use ser::{Omit, Writer, to_json};
pub use upgrade::upgrade;

use hitwire_model::{FindingCode, Report};

/// Parses strict JSON, as a program writes it.
pub fn parse(text: &str) -> Result<Document<'_>, Box<Report>> {
    Parser::new(text).whole()
}

/// Parses a file that a person saved: JSON with comments, or a BepInEx `.cfg`. Its values are then read leniently.
pub fn parse_file(text: &str) -> Result<Document<'_>, Box<Report>> {
    match Parser::for_file(text).whole() {
        Err(problem) if problem.code == FindingCode::Syntax && cfg::is_cfg(text) => cfg::parse(text),
        json => json,
    }
}
