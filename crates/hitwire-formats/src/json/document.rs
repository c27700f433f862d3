use super::parse::Parser;
use super::problem::{Fault, Problem, START, place_after};
use super::{cfg, lenient};
use hitwire_model::print::{number_text, quote};
use hitwire_model::{Deferred, MAX_PROBLEMS, Place, Report};
use serde::de::DeserializeOwned;
use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};

/// Finding each further problem reads the document again, so a huge one gets only its first.
const MAX_ENTRIES_REREAD: usize = 200_000;
/// How much text may be read in all, to find further problems.
const MAX_BYTES_REREAD: usize = 32 << 20;

#[derive(Debug, PartialEq)]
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
    /// The format of the pack that is being read, or 0 outside one.
    pub pack_format: u8,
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
    base: u32,
    /// Whether other structs are read from this object too, so that their keys are no strangers.
    pub(super) is_shared: bool,
}

impl<'t> Document<'t> {
    pub(super) fn new(text: &'t str, entries: Vec<Entry<'t>>, is_file: bool) -> Self {
        Self { text, entries, is_file, is_cfg: false, notes: RefCell::default(), places: OnceCell::new() }
    }

    /// Parses strict JSON, as a program writes it.
    pub fn json(text: &'t str) -> Result<Self, Box<Report>> {
        Parser::new(text).whole()
    }

    /// Parses a file that a person saved: JSON with comments, or a BepInEx `.cfg`. Its values are
    /// then read leniently.
    pub fn file(text: &'t str) -> Result<Self, Box<Report>> {
        match Parser::for_file(text).whole() {
            Err(problem) if !problem.over_limit && cfg::is_cfg(text) => cfg::parse(text),
            json => json,
        }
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

    /// One report for each key or line of a file that was ignored.
    pub fn warnings(&self) -> Vec<Report> {
        let ignored = self.notes.borrow().ignored.clone();
        let warn = |node: Node| match node.is_stray() {
            true => node.said(cfg::no_setting(node.key(), " and is ignored")),
            false => node.said("is not a known key, and is ignored".into()),
        };
        ignored.into_iter().map(|entry| *self.report(warn(self.node(entry)), 0)).collect()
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

    fn report(&self, problem: Problem, base: u32) -> Box<Report> {
        let node = self.node(problem.0.entry.unwrap_or(base));
        let (mut path, mut typed_path) = node.paths(base);
        let over_limit = matches!(problem.0.fault, Fault::OverLimit(_));
        let predicate = match problem.0.fault {
            Fault::Expected(what) => format!("is {}, but must be {what}", node.describe()),
            Fault::OverLimit(most) => {
                format!("is {}, which is past the limit; keep it within {most}", node.describe())
            }
            Fault::Said(predicate) => predicate,
            Fault::MissingNth(_) => "is incomplete".into(),
            Fault::Missing(key) => {
                path = format!("{path}.{key}");
                typed_path = format!("{typed_path}.{key}");
                "is missing, but required; add it".into()
            }
        };
        Box::new(Report { path, typed_path, predicate, over_limit, place: node.place() })
    }
}

impl<'d> Node<'d> {
    pub(super) fn entry(self) -> &'d Entry<'d> {
        &self.document.entries[self.index as usize]
    }

    pub(super) fn value(self) -> &'d Value<'d> {
        &self.entry().value
    }

    /// Reads a pack by the rules of the format that it names.
    pub fn read_pack<T: DeserializeOwned>(self, reports: &mut Vec<Report>) -> Option<T> {
        let format = { self }.take_node("format").ok().and_then(|format| format.number().ok()?);
        self.document.notes.borrow_mut().pack_format =
            if format == Some(1.0) || format.is_none() { 1 } else { 2 };
        let pack = self.read_all(reports);
        self.document.notes.borrow_mut().pack_format = 0;
        pack
    }

    pub(super) fn pack_format(self) -> u8 {
        self.document.notes.borrow().pack_format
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

    /// Whether it is the outermost value of its text.
    pub fn is_whole(self) -> bool {
        self.index == 0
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
        Children { document: self.document, next: self.index + 1, end: self.entry().end, keyed }
    }

    /// The key of a value in an object.
    pub(super) fn key(self) -> &'d str {
        self.document.node(self.index - 1).text().unwrap_or_default()
    }

    pub(super) fn is_reported(self) -> bool {
        self.document.is_file && self.document.notes.borrow().reported.contains(&self.index)
    }

    /// Reads it as a `T`.
    pub fn read<T: DeserializeOwned>(self) -> Result<T, Box<Report>> {
        T::deserialize(self).map_err(|problem| self.document.report(problem.at(self.index), self.base))
    }

    /// Reads one key of an object, and hides that key from what is read next.
    pub fn take<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<T, Box<Report>> {
        self.take_node(key).map_err(|problem| self.document.report(problem, self.base))?.read()
    }

    /// Reads it as a `T`, and reports every problem of a file, not only the first.
    pub fn read_all<T: DeserializeOwned>(self, reports: &mut Vec<Report>) -> Option<T> {
        let before = reports.len();
        loop {
            let problem = match T::deserialize(self) {
                Ok(value) => return (reports.len() == before).then_some(value),
                Err(problem) => problem,
            };
            if !self.set_aside(problem, reports) {
                return None;
            }
        }
    }

    /// Reports a problem, and says whether reading again could find another.
    fn set_aside(self, problem: Problem, reports: &mut Vec<Report>) -> bool {
        let document = self.document;
        let node = document.node(problem.0.entry.unwrap_or(self.index));
        // What was passed over leaves a gap in its list or object, which is no second problem.
        let is_echo = node.children().any(Node::is_reported);
        let is_stuck = node.index == self.index || node.is_reported();
        if !is_echo && !node.is_reported() {
            reports.push(*document.report(problem.at(self.index), self.base));
        }
        let mut notes = document.notes.borrow_mut();
        notes.reported.push(node.index);
        document.is_file
            && !is_stuck
            && reports.len() < MAX_PROBLEMS
            && document.entries.len() + notes.strangers < MAX_ENTRIES_REREAD
            && document.text.len() < MAX_BYTES_REREAD / notes.reported.len()
    }

    /// Follows as much of a path, such as `.forms[2].weight`, as exists. Returns the rest of it too.
    pub fn follow(self, path: &str) -> (Self, &str) {
        let found = match self.value() {
            Value::Array => self.follow_index(path),
            _ => self.follow_key(path),
        };
        found.map_or((self, path), |(child, rest)| child.follow(rest))
    }

    fn follow_index(self, path: &str) -> Option<(Self, &str)> {
        let (index, rest) = path.strip_prefix('[')?.split_once(']')?;
        Some((self.children().nth(index.parse().ok()?)?, rest))
    }

    fn follow_key(self, path: &str) -> Option<(Self, &str)> {
        let (path, mut best) = (path.strip_prefix('.')?, None::<(Self, &str)>);
        for child in self.children() {
            let key = child.key_in_path();
            let Some((head, rest)) = path.split_at_checked(key.len()) else { continue };
            let fits = head.eq_ignore_ascii_case(key) && (rest.is_empty() || rest.starts_with(['.', '[']));
            // A key may hold dots, and a form's name keeps its case, so the longest and exact one wins.
            if fits && best.is_none_or(|(_, other)| rest.len() < other.len() + usize::from(head == key)) {
                best = Some((child, rest));
            }
        }
        best
    }

    /// A huge key is left as it is, or each report would pass over all of its space.
    fn key_in_path(self) -> &'d str {
        let key = self.key();
        if key.len() > 1024 { key } else { lenient::trim(key) }
    }

    fn step_to(self, child: Self, position: usize) -> String {
        match self.value() {
            Value::Object => {
                let key = child.key_in_path().chars().take(256);
                std::iter::once('.').chain(key.map(|c| if c.is_control() { '\u{fffd}' } else { c })).collect()
            }
            _ => format!("[{position}]"),
        }
    }

    /// Its path as the program spells it, and as the text does.
    fn paths(self, base: u32) -> (String, String) {
        let (mut path, mut typed_path) = (String::new(), String::new());
        let notes = self.document.notes.borrow();
        let mut at = self.document.node(base);
        while at.index < self.index {
            let holder = at.children().enumerate().find(|(_, child)| self.index < child.entry().end);
            let Some((position, child)) = holder.filter(|(_, child)| !child.is_stray()) else { break };
            let step = at.step_to(child, position);
            match notes.respelled.get(child.index as usize).copied().flatten() {
                Some(key) => path.extend([".", key]),
                None => path.push_str(&step),
            }
            typed_path.push_str(&step);
            at = child;
        }
        (path, typed_path)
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
    next: u32,
    end: u32,
    /// 1 when a key stands before each value.
    keyed: u32,
}

impl<'d> Iterator for Children<'d> {
    type Item = Node<'d>;

    fn next(&mut self) -> Option<Node<'d>> {
        let child = (self.next < self.end).then(|| self.document.node(self.next + self.keyed))?;
        self.next = child.entry().end;
        Some(child)
    }
}
