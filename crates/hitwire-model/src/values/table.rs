use super::Name;
use crate::read::{Entries, Read, Reading, Source};
use crate::sort_by;
use serde::{Serialize, Serializer};

/// An object whose keys are data. It is sorted by key, so that the order in which someone wrote them
/// changes nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<T>(Vec<(Name, T)>);

impl<T> Table<T> {
    /// A table of these rows. Of two with one key, the first stays.
    pub fn new(mut rows: Vec<(Name, T)>) -> Self {
        sort_by(&mut rows, |a, b| a.0.cmp(&b.0));
        rows.dedup_by(|a, b| a.0 == b.0);
        Self(rows)
    }

    /// The same keys with other values, which takes no sorting.
    pub fn map<U>(&self, mut value: impl FnMut(usize, &Name, &T) -> U) -> Table<U> {
        Table(
            self.0
                .iter()
                .enumerate()
                .map(|(index, (key, old))| (key.clone(), value(index, key, old)))
                .collect(),
        )
    }

    /// The same, unless a value cannot be had.
    pub fn try_map<U>(&self, mut value: impl FnMut(&T) -> Option<U>) -> Option<Table<U>> {
        let mut rows = Vec::with_capacity(self.0.len());
        for (key, old) in &self.0 {
            rows.push((key.clone(), value(old)?));
        }
        Some(Table(rows))
    }

    /// Its values, in the order of their keys.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(|row| &mut row.1)
    }

    /// The value of the row at a position.
    pub fn value_mut(&mut self, position: usize) -> &mut T {
        &mut self.0[position].1
    }

    /// Adds a row, or replaces the one with its key.
    pub fn set(&mut self, key: &Name, value: T) {
        match self.0.binary_search_by(|row| row.0.cmp(key)) {
            Ok(at) => self.0[at].1 = value,
            Err(at) => self.0.insert(at, (key.clone(), value)),
        }
    }

    /// Takes a row away, if it is there.
    pub fn remove(&mut self, key: &str) {
        self.position(key).into_iter().for_each(|at| drop(self.0.remove(at)));
    }

    /// Where a key stands among the rows.
    pub fn position(&self, key: &str) -> Option<usize> {
        self.0.binary_search_by(|row| (*row.0).cmp(key)).ok()
    }

    /// The value of a key.
    pub fn get(&self, key: &str) -> Option<&T> {
        self.position(key).map(|position| &self.0[position].1)
    }

    /// The fix for a key that is not here.
    pub fn suggest(&self, typed: &str) -> String {
        crate::suggest::suggest(typed, &mut self.0.iter().map(|row| &*row.0))
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> std::ops::Deref for Table<T> {
    type Target = [(Name, T)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T: Serialize> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (&**key, value)))
    }
}

impl<T: Read> Read for Table<T> {
    fn blank() -> Self {
        Self::default()
    }

    fn fill(&mut self, node: &impl Source) -> Reading {
        let mut entries = Entries::of_table(node);
        self.0.reserve_exact(entries.room(size_of::<(Name, T)>()) / 2);
        while entries.has_next() {
            self.0.push((Name::blank(), T::blank()));
            if let Some((key, value)) = self.0.last_mut() {
                entries.fill(key);
                entries.fill(value);
            }
        }
        entries.end()
    }
}
