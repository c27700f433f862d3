use super::{Fault, Problem, Read, Reading, Source, Words};

/// The most bytes that a list takes before its elements have been read, as three bytes of text can be one of hundreds.
const MAX_RESERVED: usize = 1 << 20;

/// Reads the values of a list or an object in turn. It stops at the first problem, and keeps that for [`Self::end`],
/// so that its callers need no branches.
pub struct Entries<S> {
    /// The value that is being read.
    node: S,
    holder: u32,
    keys: Words,
    /// The entry of each value, or 0 for one that is left out.
    entries: Vec<u32>,
    next: usize,
    outcome: Reading,
}

impl<S: Source> Entries<S> {
    #[inline(never)]
    fn new(holder: &S, keys: Words, entries: Reading<Vec<u32>>) -> Self {
        let (entries, outcome) = match entries {
            Ok(entries) => (entries, Ok(())),
            Err(problem) => (Vec::new(), Err(problem)),
        };
        Self { node: *holder, holder: holder.entry_number(), keys, entries, next: 0, outcome }
    }

    #[inline(never)]
    pub fn of_list(list: &S) -> Self {
        Self::new(list, &[], list.elements())
    }

    /// Its keys and values, by turns.
    #[inline(never)]
    pub fn of_table(table: &S) -> Self {
        Self::new(table, &[], table.members())
    }

    #[inline(never)]
    pub fn of_struct(object: &S, keys: Words) -> Self {
        Self::new(object, keys, object.fields(keys))
    }

    /// For how many of its entries to make room at once, if each takes this many bytes.
    pub fn room(&self, size: usize) -> usize {
        self.entries.len().min(MAX_RESERVED / size.max(1))
    }

    #[inline(never)]
    pub fn has_next(&self) -> bool {
        self.outcome.is_ok() && self.next < self.entries.len()
    }

    /// Moves on, and says whether there is a value to read.
    #[inline(never)]
    fn advance(&mut self, is_optional: bool) -> bool {
        if !self.has_next() {
            return false;
        }
        let entry = self.entries[self.next];
        if entry != 0 {
            self.node = self.node.at(entry);
        } else if !is_optional {
            self.outcome = Err(Problem::new(Fault::Missing(self.keys[self.next])).at(self.holder));
        }
        self.next += 1;
        entry != 0
    }

    #[inline(never)]
    fn note(&mut self, reading: Reading) {
        if let Err(problem) = reading {
            self.outcome = Err(problem.at(self.node.entry_number()));
        }
    }

    /// Fills a blank with the next value.
    #[inline(never)]
    pub fn fill<T: Read>(&mut self, blank: &mut T) {
        if self.advance(T::IS_OPTIONAL) {
            let reading = blank.fill(&self.node);
            self.note(reading);
        }
    }

    /// Replaces a default with the next value, unless that is left out.
    #[inline(never)]
    pub fn replace<T: Read>(&mut self, default: &mut T) {
        if self.advance(true) {
            *default = T::blank();
            let reading = default.fill(&self.node);
            self.note(reading);
        }
    }

    #[inline(never)]
    pub fn end(self) -> Reading {
        self.outcome
    }
}
