use crate::Place;
use serde::de::{self, Expected, Unexpected};
use std::fmt;

const OVER_LIMIT: &str = "over a limit";

/// What stopped a read. It becomes a [`Report`].
#[derive(Debug)]
pub struct Problem(pub(crate) Box<Detail>);

#[derive(Debug)]
pub(crate) struct Detail {
    pub fault: Fault,
    /// The entry at fault. A visitor cannot know it, so the deserializer fills it in.
    pub entry: Option<u32>,
}

#[derive(Debug)]
pub(crate) enum Fault {
    /// The value is not what this describes.
    Expected(String),
    OverLimit(String),
    /// The rest of a sentence about the value.
    Said(String),
    MissingNth(usize),
    Missing(&'static str),
}

/// A problem in words, with its place.
#[derive(Debug)]
pub struct Report {
    /// Such as `.forms[2].weight`, with the keys as the program spells them.
    pub path: String,
    /// The same path as the text spells it.
    pub typed_path: String,
    /// The rest of a sentence that starts with the path: the value, the cause and the mend.
    pub predicate: String,
    /// Whether the value is of the right kind, but too large.
    pub over_limit: bool,
    /// Where it is, if a person wrote the text or its syntax is broken.
    pub place: Option<Place>,
}

impl Report {
    pub(crate) fn of_text(predicate: String, place: Place) -> Box<Self> {
        let (path, typed_path) = (String::new(), String::new());
        Box::new(Self { path, typed_path, predicate, over_limit: false, place: Some(place) })
    }
}

impl Problem {
    #[cold]
    pub(crate) fn new(fault: Fault) -> Self {
        Self(Box::new(Detail { fault, entry: None }))
    }

    #[cold]
    pub(crate) fn at(mut self, entry: u32) -> Self {
        self.0.entry.get_or_insert(entry);
        self
    }
}

/// Refuses a value that is not `what`, such as "a number above 0".
#[cold]
pub fn expected<E: de::Error>(what: &str) -> E {
    E::invalid_value(Unexpected::Unit, &what)
}

/// Refuses a value that is larger than `most`, such as "256 characters".
#[cold]
pub fn over_limit<E: de::Error>(most: &str) -> E {
    E::invalid_value(Unexpected::Other(OVER_LIMIT), &most)
}

/// Text as a message shows it: quoted, with control codes escaped, and cut short if long.
pub fn quote(text: &str) -> String {
    let mut chars = text.chars();
    let mut shown: String = chars.by_ref().take(60).collect();
    if chars.next().is_some() {
        shown.push('…');
    }
    crate::to_json(&shown)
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
    #[inline(always)]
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
