//! Reads typed values from a document, and reports what is wrong with it.

use super::cfg;
use super::document::{Document, Node};
use hitwire_model::read::{Fault, Problem, Read, Reading};
use hitwire_model::{FindingCode, MAX_PROBLEMS, Report, report};

/// Finding each further problem reads the document again, so a huge one gets only its first.
const MAX_ENTRIES_REREAD: usize = 200_000;
/// How much text may be read in all, to find further problems.
const MAX_BYTES_REREAD: usize = 32 << 20;

impl Document<'_> {
    /// One report for each key or line of a file that was ignored.
    pub fn warnings(&self) -> Vec<Report> {
        let mut warnings = std::mem::take(&mut self.notes.borrow_mut().dropped);
        let ignored = self.notes.borrow().ignored.clone();
        warnings.extend(ignored.into_iter().map(|entry| self.node(entry).ignored(self.root())));
        warnings
    }

    fn report(&self, problem: Problem, base: u32) -> Box<Report> {
        let node = self.node(problem.entry().unwrap_or(base));
        let (mut path, mut typed_path) = node.paths(base);
        let fault = problem.fault();
        let code = match fault {
            Fault::OverLimit(_) => FindingCode::LimitExceeded,
            Fault::UnknownKey(_) => FindingCode::UnknownKey,
            _ => FindingCode::Invalid,
        };
        let predicate = match fault {
            Fault::Expected(what) => format!("is {}, but must be {what}", node.describe()),
            Fault::OverLimit(most) => {
                format!("is {}, which is past the limit; keep it within {most}", node.describe())
            }
            Fault::Said(predicate) | Fault::UnknownKey(predicate) => predicate,
            Fault::Missing(key) => {
                path = format!("{path}.{key}");
                typed_path = format!("{typed_path}.{key}");
                "is missing, but required; add it".into()
            }
        };
        Box::new(Report { typed_path, code, place: node.place(), ..report(&path, predicate) })
    }
}

impl Node<'_> {
    /// A report on it, with its path from its base.
    pub(super) fn report(self, predicate: String) -> Report {
        *self.document.report(self.said(predicate), self.base)
    }

    /// The warning that it is ignored, with its path from `root`.
    pub(super) fn ignored(self, root: Node) -> Report {
        let predicate = match self.is_stray() {
            true => cfg::no_setting(self.key(), " and is ignored"),
            false => "is not a known key, and is ignored".into(),
        };
        Self { base: root.index, ..self }.report(predicate).coded(FindingCode::UnknownKey)
    }

    /// [`Self::read_all`] for a pack, in which an unknown key is an error unless it says otherwise.
    pub fn read_pack<T: Read>(self, reports: &mut Vec<Report>) -> Option<T> {
        let is_lenient = self.member("strict").and_then(Node::boolean) == Some(false);
        self.document.notes.borrow_mut().is_strict = self.member("format").is_some() && !is_lenient;
        let pack = self.read_all(reports);
        self.document.notes.borrow_mut().is_strict = false;
        pack
    }

    /// Reads it as a `T`.
    pub fn read<T: Read>(self) -> Result<T, Box<Report>> {
        let mut value = T::blank();
        self.reported(value.fill(&self)).map(|()| value)
    }

    #[inline(never)]
    fn reported(&self, reading: Reading) -> Result<(), Box<Report>> {
        reading.map_err(|problem| self.document.report(problem.at(self.index), self.base))
    }

    /// Reads one key of an object, and hides that key from what is read next.
    pub fn take<T: Read>(&mut self, key: &'static str) -> Result<T, Box<Report>> {
        self.take_node(key).map_err(|problem| self.document.report(problem, self.base))?.read()
    }

    /// Reads it as a `T`, and reports every problem of a file, not only the first.
    pub fn read_all<T: Read>(self, reports: &mut Vec<Report>) -> Option<T> {
        let before = reports.len();
        loop {
            let mut value = T::blank();
            let Err(problem) = value.fill(&self) else { return (reports.len() == before).then_some(value) };
            if !self.set_aside(problem, reports) {
                return None;
            }
        }
    }

    /// Reports a problem, and says whether reading again could find another.
    fn set_aside(self, problem: Problem, reports: &mut Vec<Report>) -> bool {
        let document = self.document;
        let node = document.node(problem.entry().unwrap_or(self.index));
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
}
