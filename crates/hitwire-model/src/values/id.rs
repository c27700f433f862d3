//! The ways to name an entity, and a music or an aura.

use super::{Name, marks};
use crate::print::{number_text, quote};
use crate::read::{Plain, expected};
use crate::{Code, Error, Result, reads_as};
use serde::{Serialize, Serializer};

/// A whole number that JavaScript holds exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline, description = ""))]
#[serde(transparent)]
pub struct SafeInteger(i64);

impl SafeInteger {
    #[inline]
    pub(crate) fn checked(number: f64) -> Option<Self> {
        (number.fract() == 0.0 && number.abs() <= 9_007_199_254_740_991.0).then_some(Self(number as i64))
    }

    /// As JavaScript holds it.
    #[inline]
    pub fn get(self) -> f64 {
        self.0 as f64
    }
}

/// A string or a safe integer, chosen by the host and returned as given. `7` and `"7"` differ.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Id {
    /// A safe integer.
    Number(SafeInteger),
    /// At most 256 characters.
    Text(Name),
}

impl Id {
    /// A text id, unless it is too long.
    pub fn text(text: &str) -> Result<Self> {
        Name::new(text).map(Self::Text)
    }

    /// A number id, unless it is no safe integer.
    pub fn number(number: f64) -> Result<Self> {
        SafeInteger::checked(number).map(Self::Number).ok_or_else(|| {
            Error::new(
                Code::InvalidInput,
                "id",
                format!("is {}, but must be a safe integer", number_text(number)),
            )
        })
    }

    /// As JavaScript's `String(id)`.
    pub fn to_name(&self) -> Name {
        match self {
            Self::Number(number) => Name::clipped(&number_text(number.get())),
            Self::Text(text) => text.clone(),
        }
    }

    /// As a message shows it.
    pub fn quoted(&self) -> String {
        match self {
            Self::Number(number) => number_text(number.get()),
            Self::Text(text) => quote(text),
        }
    }
}

reads_as!(Id, Self::Number(SafeInteger(0)), |node| {
    let id = match node.exact() {
        Plain::Number(number) => SafeInteger::checked(number).map(Self::Number),
        Plain::Text(_) => Some(Self::Text(Name::read(node)?)),
        _ => None,
    };
    id.ok_or_else(|| expected("an id: a safe integer, or text with no lone surrogate"))
});

/// An entity from its spawn to its despawn. After that it names no entity, even once its slot is reused.
/// JSON shows it as the entity's id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "Id", inline, description = ""))]
pub struct Handle {
    /// Where the entity is stored. Slots never affect what happens.
    pub slot: u32,
    /// How many entities the slot has held.
    pub generation: u32,
}

impl Serialize for Handle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_variant(marks::HANDLE, self.slot, "")
    }
}

/// An entity that a call names. The world checks that it is there.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "Id", inline, description = ""))]
#[serde(untagged)]
pub enum EntityRef {
    /// By its handle, which takes no lookup.
    Handle(Handle),
    /// By its id.
    Id(Id),
}

impl From<Handle> for EntityRef {
    fn from(handle: Handle) -> Self {
        Self::Handle(handle)
    }
}

impl From<Id> for EntityRef {
    fn from(id: Id) -> Self {
        Self::Id(id)
    }
}

reads_as!(EntityRef, Self::Handle(Handle::default()), |node| Id::read(node).map(Self::Id));

/// Tells one music or aura from another, in the order of their starts. JSON shows it as `"serial.index"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShowHandle {
    /// The transformation or effect instance that plays it.
    pub serial: u64,
    /// Which of that one's shows it is.
    pub index: u32,
}

impl Serialize for ShowHandle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{}.{}", self.serial, self.index))
    }
}
