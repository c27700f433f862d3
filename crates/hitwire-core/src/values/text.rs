use hitwire_json::over_limit;
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

const MOST_ENTRIES: usize = 256;

/// Shared text, of at most `MOST` characters when it is read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
pub struct Label<const MOST: usize>(pub(crate) Rc<str>);

/// An id, a name or a tag.
pub type Name = Label<256>;
/// A message or an asset's key.
pub(crate) type Text = Label<4096>;

impl<const MOST: usize> Label<MOST> {
    pub(crate) fn checked<E: de::Error>(text: Rc<str>) -> Result<Self, E> {
        let is_long = text.len() > MOST && text.chars().nth(MOST).is_some();
        if is_long { Err(over_limit(&format!("{MOST} characters"))) } else { Ok(Self(text)) }
    }

    /// Itself, unless it is empty.
    pub(crate) fn non_empty(&self) -> Option<Self> {
        (!self.is_empty()).then(|| self.clone())
    }
}

impl<const MOST: usize> Deref for Label<MOST> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const MOST: usize> From<&str> for Label<MOST> {
    #[inline(never)]
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl<const MOST: usize> fmt::Display for Label<MOST> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}

impl<'de, const MOST: usize> Deserialize<'de> for Label<MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TextVisitor;
        impl Visitor<'_> for TextVisitor {
            type Value = Rc<str>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("text")
            }

            fn visit_str<E>(self, text: &str) -> Result<Rc<str>, E> {
                Ok(text.into())
            }
        }
        Self::checked(deserializer.deserialize_str(TextVisitor)?)
    }
}

/// A shared list, of at most 256 entries when it is read. An empty one allocates nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct List<T>(Option<Rc<Vec<T>>>);

/// Tags, or other names.
pub type Names = List<Name>;

impl Names {
    /// Reads a JSON array of tags.
    pub fn from_json(text: &str) -> Result<Self, crate::Error> {
        Ok(hitwire_json::Document::json(text)?.root().read()?)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.iter().any(|own| &**own == name)
    }

    /// Adds a name that it lacks, if there is room: a full list from the host, and as many again.
    pub(crate) fn add(&mut self, name: &Name) {
        if !self.has(name) && self.len() < 2 * MOST_ENTRIES {
            Rc::make_mut(self.0.get_or_insert_default()).push(name.clone());
        }
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        self.0.as_ref().map_or(&[], |entries| entries)
    }
}

impl<T> From<Vec<T>> for List<T> {
    fn from(entries: Vec<T>) -> Self {
        Self((!entries.is_empty()).then(|| Rc::new(entries)))
    }
}

impl<T: Serialize> Serialize for List<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = Vec::deserialize(deserializer)?;
        if entries.len() > MOST_ENTRIES { Err(over_limit("256 entries")) } else { Ok(entries.into()) }
    }
}
