use hitwire_model::marks::OVER_LIMIT;
use hitwire_model::{FindingCode, Place, Report, report};
use serde::de::{self, Expected, Unexpected};
use std::fmt;

/// What stopped a read. It becomes a [`Report`].
#[derive(Debug)]
pub struct Problem(pub(super) Box<Detail>);

#[derive(Debug)]
pub(super) struct Detail {
    pub fault: Fault,
    /// The entry at fault. A visitor cannot know it, so the deserializer fills it in.
    pub entry: Option<u32>,
}

#[derive(Debug)]
pub(super) enum Fault {
    /// The value is not what this describes.
    Expected(String),
    OverLimit(String),
    /// The rest of a sentence about the value.
    Said(String),
    /// The same about its key.
    UnknownKey(String),
    MissingNth(usize),
    Missing(&'static str),
}

pub(super) const START: Place = Place { line: 1, column: 1 };

pub(super) fn place_of(text: &str, offset: usize) -> Place {
    place_after(START, text.get(..offset).unwrap_or(text))
}

/// Where text that starts at `place` ends.
pub(super) fn place_after(mut place: Place, text: &str) -> Place {
    let mut previous = ' ';
    for c in text.chars() {
        match c {
            '\n' if previous == '\r' => {}
            '\n' | '\r' => place = Place { line: place.line + 1, column: 1 },
            '\u{feff}' => {}
            _ => place.column += 1,
        }
        previous = c;
    }
    place
}

/// A problem of the text itself, rather than of a value in it.
pub(super) fn syntax_report(predicate: String, place: Place) -> Box<Report> {
    Box::new(Report { code: FindingCode::Syntax, place: Some(place), ..report("", predicate) })
}

impl Problem {
    #[cold]
    pub(super) fn new(fault: Fault) -> Self {
        Self(Box::new(Detail { fault, entry: None }))
    }

    #[cold]
    pub(super) fn at(mut self, entry: u32) -> Self {
        self.0.entry.get_or_insert(entry);
        self
    }
}

// The defaults of these would print floats, which brings a second float printer into the wasm.
impl de::Error for Problem {
    fn custom<T: fmt::Display>(predicate: T) -> Self {
        Self::new(Fault::Said(predicate.to_string()))
    }

    fn invalid_type(_: Unexpected, what: &dyn Expected) -> Self {
        Self::new(Fault::Expected(what.to_string()))
    }

    fn invalid_value(why: Unexpected, what: &dyn Expected) -> Self {
        match why {
            Unexpected::Other(OVER_LIMIT) => Self::new(Fault::OverLimit(what.to_string())),
            _ => Self::invalid_type(why, what),
        }
    }

    /// Structs are read as sequences, so this is how serde says that a field is missing.
    fn invalid_length(index: usize, _: &dyn Expected) -> Self {
        Self::new(Fault::MissingNth(index))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value was refused")
    }
}

impl std::error::Error for Problem {}
