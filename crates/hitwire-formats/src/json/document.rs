//! Parsed text, as a flat list of values that remember where they stood.

use super::lenient;
use super::place::{START, place_after};
use hitwire_model::print::{number_text, quote};
use hitwire_model::read::Problem;
use hitwire_model::{Deferred, Place, Report};
use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value<'t> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'t, str>),
    /// Text in which a lone surrogate became U+FFFD.
    Mended(String),
    Array,
    Object,
}

/// One value, or one key. A container's entries follow it, an object's as key, value, key, value.
pub(super) struct Entry<'t> {
    pub value: Value<'t>,
    pub offset: u32,
    /// The index after this entry and all that it contains.
    pub end: u32,
}

/// What reading a file turns up on the way, by entry.
#[derive(Default)]
pub(super) struct Notes {
    /// For each entry, its key as the program spells it, if the text spells it otherwise.
    pub respelled: Vec<Option<&'static str>>,
    pub ignored: Vec<u32>,
    /// How many unknown keys and stray lines were met, over all reads. Each is slow to judge.
    pub strangers: usize,
    /// Values already reported, which a second read passes over.
    pub reported: Vec<u32>,
    /// How many keys the parts of a tuple struct have taken.
    pub shared_keys: usize,
    /// Whether a key that is not known is an error even in a file.
    pub is_strict: bool,
    /// The warnings of keys that an upgrade left out.
    pub dropped: Vec<Report>,
}

/// Parsed text.
pub struct Document<'t> {
    pub(super) text: &'t str,
    pub(super) entries: Vec<Entry<'t>>,
    pub(super) is_file: bool,
    pub(super) is_cfg: bool,
    pub(super) notes: RefCell<Notes>,
    /// Each entry's place, found in one pass when the first is asked for.
    places: OnceCell<Vec<Place>>,
}

/// A value in a [`Document`].
#[derive(Clone, Copy)]
pub struct Node<'d> {
    pub(super) document: &'d Document<'d>,
    pub(super) index: u32,
    /// Keys of this object that were read already.
    pub(super) taken: [u32; 2],
    /// The entry from which paths start.
    pub(super) base: u32,
    /// Whether other structs are read from this object too, so that their keys are no strangers.
    pub(super) is_shared: bool,
}

impl<'t> Document<'t> {
    pub(super) fn new(text: &'t str, entries: Vec<Entry<'t>>, is_file: bool) -> Self {
        Self { text, entries, is_file, is_cfg: false, notes: RefCell::default(), places: OnceCell::new() }
    }

    /// How many values and keys it has.
    pub fn size(&self) -> usize {
        self.entries.len()
    }

    /// The outermost value.
    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    pub(super) fn node(&self, index: u32) -> Node<'_> {
        Node { document: self, index, taken: [0; 2], base: 0, is_shared: false }
    }

    fn find_places(&self) -> Vec<Place> {
        let (mut place, mut offset) = (START, 0);
        let next = |entry: &Entry| {
            let from = std::mem::replace(&mut offset, entry.offset as usize);
            place = place_after(place, self.text.get(from..offset).unwrap_or_default());
            place
        };
        self.entries.iter().map(next).collect()
    }
}

impl<'d> Node<'d> {
    pub(super) fn entry(self) -> &'d Entry<'d> {
        &self.document.entries[self.index as usize]
    }

    pub(super) fn value(self) -> &'d Value<'d> {
        &self.entry().value
    }

    /// Its text, if it is a string.
    pub fn text(self) -> Option<&'d str> {
        match self.value() {
            Value::Text(text) => Some(text),
            Value::Mended(text) => Some(text),
            _ => None,
        }
    }

    /// A value within it whose reading was put off.
    pub fn resume(self, deferred: Deferred) -> Self {
        Self { base: self.base, ..self.document.node(deferred.0) }
    }

    /// Itself, as the value from which the paths in reports start.
    pub fn as_root(self) -> Self {
        Self { base: self.index, ..self }
    }

    /// Where it stands, if in a file.
    pub fn place(self) -> Option<Place> {
        let document = self.document;
        document.is_file.then(|| document.places.get_or_init(|| document.find_places())[self.index as usize])
    }

    /// How many objects and list entries it holds, less objects under the keys `free`. Only these
    /// can take far more memory than their text, once they are read.
    pub fn bulk(self, free: &[&str]) -> usize {
        let mut bulk = 0;
        for child in self.children() {
            let counts = *self.value() == Value::Array
                || *child.value() == Value::Object && !free.contains(&child.key());
            bulk += usize::from(counts) + child.bulk(free);
        }
        bulk
    }

    /// Whether it is a line of a `.cfg` that sets nothing. The line is then its key.
    pub(super) fn is_stray(self) -> bool {
        self.document.is_cfg && *self.value() == Value::Null
    }

    /// An array's elements, or an object's values.
    pub(super) fn children(self) -> Children<'d> {
        let keyed = u32::from(*self.value() == Value::Object);
        Children {
            document: self.document,
            base: self.base,
            next: self.index + 1,
            end: self.entry().end,
            keyed,
        }
    }

    /// The key of a value in an object.
    pub(super) fn key(self) -> &'d str {
        self.document.node(self.index - 1).text().unwrap_or_default()
    }

    pub(super) fn is_reported(self) -> bool {
        self.document.is_file && self.document.notes.borrow().reported.contains(&self.index)
    }

    /// The entries of its children, less those already reported.
    pub(super) fn unreported(self) -> Vec<u32> {
        self.children().filter(|child| !child.is_reported()).map(|child| child.index).collect()
    }

    pub(super) fn file_text(&self) -> Option<&str> {
        self.text().filter(|_| self.document.is_file)
    }

    pub(super) fn number(self) -> Result<Option<f64>, Problem> {
        match self.value() {
            Value::Number(number) => Ok(Some(*number)),
            _ => self.file_text().map_or(Ok(None), lenient::number),
        }
    }

    pub(super) fn boolean(self) -> Option<bool> {
        match self.value() {
            Value::Bool(value) => Some(*value),
            _ => self.file_text().and_then(lenient::boolean),
        }
    }

    /// Whether its key is this one, as its text may spell it.
    pub(super) fn has_key(self, key: &str) -> bool {
        self.key() == key || self.document.is_file && lenient::is_spelling_of(self.key(), key)
    }

    /// The value of a key, if it is an object that has it.
    pub(super) fn member(self, key: &str) -> Option<Self> {
        self.children().find(|child| *self.value() == Value::Object && child.has_key(key))
    }

    pub(super) fn key_offset(self) -> u32 {
        self.document.node(self.index - 1).entry().offset
    }

    /// About how many bytes of text it takes.
    pub fn length(self) -> usize {
        (self.document.node(self.entry().end - 1).entry().offset - self.entry().offset) as usize
    }

    pub(super) fn describe(self) -> String {
        match self.value() {
            Value::Null => "null".into(),
            Value::Bool(value) => value.to_string(),
            Value::Number(value) => number_text(*value),
            Value::Text(_) | Value::Mended(_) => quote(self.text().unwrap_or_default()),
            Value::Array => format!("a list of {}", self.children().count()),
            Value::Object => "an object".into(),
        }
    }
}

#[derive(Clone)]
pub(super) struct Children<'d> {
    document: &'d Document<'d>,
    base: u32,
    next: u32,
    end: u32,
    /// 1 when a key stands before each value.
    keyed: u32,
}

impl<'d> Iterator for Children<'d> {
    type Item = Node<'d>;

    fn next(&mut self) -> Option<Node<'d>> {
        let child = (self.next < self.end)
            .then(|| Node { base: self.base, ..self.document.node(self.next + self.keyed) })?;
        self.next = child.entry().end;
        Some(child)
    }
}
