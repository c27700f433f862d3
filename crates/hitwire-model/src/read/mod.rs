//! How a type is read from JSON. The text and its leniency are those of a [`Source`], in `hitwire-formats`.
//!
//! `derive(Read)` follows a type's serde attributes. Unlike in serde, unknown keys are always checked, an `Option`
//! is absent but never `null`, an enum's variants with fields carry a `"type"` key, and a tuple struct is one
//! object with the keys of all its parts.
//!
//! A value starts blank and is filled where it lies. Were it built from its fields, each of those would need code to
//! drop the ones before it, and the readers would be four times as large.

mod entries;
mod problem;
mod standard;

pub use entries::Entries;
pub use hitwire_derive::Read;
pub use problem::{Fault, Problem, expected, over_limit};

/// What a read gives, unless the value is refused.
pub type Reading<T = ()> = Result<T, Problem>;
/// The keys of an object, or the names of an enum's variants.
pub type Words = &'static [&'static str];

/// A type that can be read from JSON.
pub trait Read: Sized {
    /// Whether its key may be left out.
    const IS_OPTIONAL: bool = false;

    /// Any value that is cheap to make, with each field that has a default at that.
    fn blank() -> Self;

    /// Makes a blank into the node's value.
    fn fill(&mut self, node: &impl Source) -> Reading;

    /// The node's value.
    fn read(node: &impl Source) -> Reading<Self> {
        let mut value = Self::blank();
        value.fill(node).map(|()| value)
    }
}

/// What kind of value a node has.
pub enum Plain<'d> {
    Null,
    Bool(bool),
    Number(f64),
    Text(&'d str),
    /// Text in which a lone surrogate became U+FFFD.
    Mended(&'d str),
    List,
    Object,
}

/// A node of a parsed document. Each value and key there has a number, its entry, and only the outermost has 0.
pub trait Source: Copy {
    fn entry_number(&self) -> u32;
    /// Another node of its document.
    fn at(&self, entry: u32) -> Self;

    /// Its value exactly as it is, with no limit on a number's size.
    fn exact(&self) -> Plain<'_>;
    /// Its value, where a file's `"80"` is 80. `"0080"` and `"8e1"` may be hex, so they stay text.
    fn digits(&self) -> Reading<Plain<'_>>;
    /// Its value, where a file's `"2"` is 2 and `"true"` is true.
    fn unquoted(&self) -> Reading<Plain<'_>>;
    fn as_bool(&self) -> Reading<bool>;
    /// With `may_be_percent`, a file's `10%` is 10.
    fn as_number(&self, may_be_percent: bool) -> Reading<f64>;
    fn as_text(&self) -> Reading<&str>;

    /// The entries of a list.
    fn elements(&self) -> Reading<Vec<u32>>;
    /// The entries of an object as key, value, key, value, in the order of the keys.
    fn members(&self) -> Reading<Vec<u32>>;
    /// For each of the keys, the entry of its value, or 0.
    fn fields(&self, keys: Words) -> Reading<Vec<u32>>;
    /// Has `read` read several structs from one object, which may have no key but theirs.
    fn parts(&self, read: &mut dyn FnMut(&Self) -> Reading) -> Reading;

    /// Which of the names its text is.
    fn word(&self, names: Words) -> Reading<usize>;
    /// Which of the names its `"type"` is. That key is then hidden.
    fn take_type(&mut self, names: Words) -> Reading<usize>;
}

/// Implements [`Read`] for a type that is made whole, from its blank and from how it is read.
#[macro_export]
macro_rules! reads_as {
    ($([$($generics:tt)*])? $name:ident $(<$parameter:ident>)?, $blank:expr, |$node:ident| $value:expr) => {
        impl<$($($generics)*)?> $crate::read::Read for $name $(<$parameter>)? {
            fn blank() -> Self {
                $blank
            }

            fn fill(&mut self, node: &impl $crate::read::Source) -> $crate::read::Reading {
                Self::read(node).map(|value| *self = value)
            }

            fn read($node: &impl $crate::read::Source) -> $crate::read::Reading<Self> {
                $value
            }
        }
    };
}
