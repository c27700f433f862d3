//! Shapes of value that serde has no word for.

use super::Name;
use crate::read::{Plain, Read, Reading, Source, expected};
use crate::reads_as;
use serde::{Serialize, Serializer};
use std::sync::Arc;

/// Serde passes a writer nothing about a type but its name. So a shape that needs its own treatment goes by one
/// of these names, and the JSON writer of `hitwire-formats` looks for them.
pub mod marks {
    /// Left out of hashes.
    pub const COSMETIC: &str = "$cosmetic";
    /// The id of the entity in this slot.
    pub const HANDLE: &str = "$handle";
}

/// For `serialize_with`: marks a field that shapes no later event, which hashes leave out.
pub fn cosmetic<T: Serialize, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_newtype_struct(marks::COSMETIC, value)
}

/// A value to read later, by its place in its document.
#[derive(Clone, Copy)]
pub struct Deferred(pub u32);

reads_as!(Deferred, Self(0), |node| Ok(Self(node.entry_number())));

/// A value that may be `null`.
#[derive(Clone, Debug)]
pub struct Nullable<T>(pub Option<T>);

impl<T> Default for Nullable<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Read> Read for Nullable<T> {
    fn blank() -> Self {
        Self(None)
    }

    fn fill(&mut self, node: &impl Source) -> Reading {
        if matches!(node.exact(), Plain::Null) { Ok(()) } else { self.0.fill(node) }
    }
}

/// A short form in text, or a long form in an object.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum TextOr<T> {
    /// The short form.
    Text(Name),
    /// The long form.
    Object(T),
}

reads_as!([T: Read] TextOr<T>, Self::Text(Name::default()), |node| match node.exact() {
    Plain::Text(_) | Plain::Mended(_) => Name::read(node).map(Self::Text),
    Plain::List | Plain::Object => T::read(node).map(Self::Object),
    _ => Err(expected("text or an object")),
});

/// A plain value, or an object with more to say.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum PlainOr<T> {
    Bool(bool),
    Number(f64),
    Text(Arc<str>),
    Object(T),
}

reads_as!([T: Read] PlainOr<T>, Self::Bool(false), |node| match node.unquoted()? {
    Plain::Bool(value) => Ok(Self::Bool(value)),
    Plain::Number(value) => Ok(Self::Number(value)),
    Plain::Text(text) | Plain::Mended(text) => Ok(Self::Text(text.into())),
    Plain::List | Plain::Object => T::read(node).map(Self::Object),
    Plain::Null => Err(expected("a value other than null")),
});
