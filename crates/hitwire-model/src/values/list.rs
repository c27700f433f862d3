use super::Name;
use crate::read::{Read, over_limit};
use crate::roll::hash;
use crate::{Code, Error, Result, reads_as};
use serde::{Serialize, Serializer};
use std::ops::Deref;
use std::sync::Arc;

/// The most entries in a list that a game gives.
pub const MAX_ENTRIES: usize = 256;

/// A shared list. An empty one allocates nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct List<T>(Option<Arc<Vec<T>>>);

/// Names of effects, afflictions or rules.
pub type Names = List<Name>;

impl<T> List<T> {
    /// The entries, unless there are over 256.
    pub fn new(entries: Vec<T>) -> Result<Self> {
        check_length("list", entries.len()).map(|()| Self::clipped(entries))
    }

    /// The first 256 entries.
    pub fn clipped(mut entries: Vec<T>) -> Self {
        entries.truncate(MAX_ENTRIES);
        Self((!entries.is_empty()).then(|| Arc::new(entries)))
    }
}

/// Refuses a list that is too long, as the tags of an earlier hit can be.
#[inline]
pub fn check_length(path: &str, length: usize) -> Result<()> {
    if length <= MAX_ENTRIES {
        return Ok(());
    }
    Err(Error::new(Code::LimitExceeded, path, format!("has {length} entries; keep it within {MAX_ENTRIES}")))
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        self.0.as_ref().map_or(&[], |entries| entries)
    }
}

impl<T: Serialize> Serialize for List<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}

reads_as!([T: Read] List<T>, Self(None), |node| match Vec::read(node)? {
    entries if entries.len() > MAX_ENTRIES => Err(over_limit("256 entries")),
    entries => Ok(Self((!entries.is_empty()).then(|| Arc::new(entries)))),
});

/// A label that packs can ask for. Tags are compared by their hashes, so a long one costs no more.
#[derive(Clone, Debug, Eq, Serialize)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(with = "Name", inline, description = "")
)]
#[serde(transparent)]
pub struct Tag {
    name: Name,
    #[serde(skip)]
    hash: u64,
}

impl Tag {
    /// Its text.
    #[inline]
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// What it is compared by.
    #[inline]
    pub fn key(&self) -> u64 {
        self.hash
    }
}

impl From<Name> for Tag {
    fn from(name: Name) -> Self {
        Self { hash: hash(&name), name }
    }
}

impl PartialEq for Tag {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

reads_as!(Tag, Self { name: Name::default(), hash: 0 }, |node| Name::read(node).map(Self::from));

/// The tags of an entity, a form, an effect or a hit.
pub type Tags = List<Tag>;

impl Tags {
    /// Adds a tag that it lacks, if there is room: a full list from the game, and as many again.
    pub fn add(&mut self, tag: &Tag) {
        if !self.contains(tag) && self.len() < 2 * MAX_ENTRIES {
            match self.0.as_mut().and_then(Arc::get_mut) {
                Some(tags) => tags.push(tag.clone()),
                None => self.0 = Some(Arc::new(self.iter().chain([tag]).cloned().collect())),
            }
        }
    }
}
