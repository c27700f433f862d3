//! Shapes of value that serde has no word for.

use super::Name;
use serde::de::{self, Deserialize, Deserializer, Unexpected, Visitor};
use serde::{Serialize, Serializer};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// Serde passes a reader or a writer nothing about a type but its name. So a shape that needs its own
/// treatment goes by one of these names, and the JSON reader and writer of `hitwire-formats` look for them.
pub mod marks {
    /// To write: left out of hashes.
    pub const COSMETIC: &str = "$cosmetic";
    /// To write: the id of the entity in this slot.
    pub const HANDLE: &str = "$handle";
    /// To read: the value's place in its document, in place of the value.
    pub const DEFERRED: &str = "$deferred";
    /// To read: `null` is allowed.
    pub const NULLABLE: &str = "$nullable";
    /// To read: a list or an object comes as its entries.
    pub const ANY: &str = "$any";
    /// To read: in a file, plain digits in quotes are a number.
    pub const DIGITS: &str = "$digits";
    /// To read: in a file, `10%` is 10.
    pub const PERCENT: &str = "$percent";
    /// To read: in a file, a number or a boolean may be in quotes.
    pub const UNQUOTED: &str = "$unquoted";
    /// In an error: the value is of the right kind, but too large.
    pub const OVER_LIMIT: &str = "$overLimit";
}
use marks::{COSMETIC, DEFERRED, DIGITS, NULLABLE, OVER_LIMIT, PERCENT, UNQUOTED};

/// Refuses a value that is not `what`, such as "a number above 0".
#[cold]
pub fn expected<E: de::Error>(what: &str) -> E {
    E::invalid_value(Unexpected::Unit, &what)
}

/// Refuses a value that is larger than `most`, such as "256 characters".
#[cold]
pub fn over_limit<E: de::Error>(most: &str) -> E {
    E::invalid_value(Unexpected::Other(OVER_LIMIT), &most)
}

/// For `serialize_with`: marks a field that shapes no later event, which hashes leave out.
pub fn cosmetic<T: Serialize, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_newtype_struct(COSMETIC, value)
}

/// A value to read later, by its place in its document.
#[derive(Clone, Copy)]
pub struct Deferred(pub u32);

impl<'de> Deserialize<'de> for Deferred {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.deserialize_unit_struct(DEFERRED, ScalarVisitor)? {
            Scalar::Number(index) => Ok(Self(index as u32)),
            _ => Err(expected("a value")),
        }
    }
}

/// A value of any type, for a reader that takes several.
pub enum Scalar {
    /// `true` or `false`.
    Bool(bool),
    /// A number.
    Number(f64),
    /// Text.
    Text(Arc<str>),
    /// `null`, a list, an object, or text with a lone surrogate.
    Other,
}

impl Scalar {
    /// Reads the value exactly as it is, with no limit on a number's size.
    pub fn exact<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ScalarVisitor)
    }

    /// Reads the value, and in a file takes `"80"` for 80. `"0080"` and `"8e1"` may be hex, so they stay text.
    pub fn digits<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_unit_struct(DIGITS, ScalarVisitor)
    }

    /// Reads the value, and in a file takes `"2"` for 2 and `"true"` for true.
    pub fn unquoted<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_unit_struct(UNQUOTED, ScalarVisitor)
    }
}

/// Reads a number, and in a file takes `10%` for 10.
pub fn percent<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    match deserializer.deserialize_unit_struct(PERCENT, ScalarVisitor)? {
        Scalar::Number(number) => Ok(number),
        _ => Err(expected("a number")),
    }
}

struct ScalarVisitor;

impl<'de> Visitor<'de> for ScalarVisitor {
    type Value = Scalar;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Scalar, E> {
        Ok(Scalar::Bool(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Scalar, E> {
        Ok(Scalar::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Scalar, E> {
        Ok(Scalar::Number(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<Scalar, E> {
        Ok(Scalar::Text(text.into()))
    }

    fn visit_string<E>(self, _mended: String) -> Result<Scalar, E> {
        Ok(Scalar::Other)
    }

    fn visit_unit<E>(self) -> Result<Scalar, E> {
        Ok(Scalar::Other)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, _: D) -> Result<Scalar, D::Error> {
        Ok(Scalar::Other)
    }
}

/// A value that may be `null`.
#[derive(Clone, Debug)]
pub struct Nullable<T>(pub Option<T>);

impl<T> Default for Nullable<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Nullable<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NullableVisitor<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for NullableVisitor<T> {
            type Value = Option<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a value or null")
            }

            fn visit_none<E>(self) -> Result<Option<T>, E> {
                Ok(None)
            }

            fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<Option<T>, D::Error> {
                T::deserialize(value).map(Some)
            }
        }
        deserializer.deserialize_unit_struct(NULLABLE, NullableVisitor(PhantomData)).map(Self)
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

impl<'de, T: Deserialize<'de>> Deserialize<'de> for TextOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TextOrVisitor<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for TextOrVisitor<T> {
            type Value = TextOr<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("text or an object")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<TextOr<T>, E> {
                Name::checked(text.into()).map(TextOr::Text)
            }

            fn visit_newtype_struct<D: Deserializer<'de>>(self, value: D) -> Result<TextOr<T>, D::Error> {
                T::deserialize(value).map(TextOr::Object)
            }
        }
        deserializer.deserialize_any(TextOrVisitor(PhantomData))
    }
}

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

impl<'de, T: Deserialize<'de>> Deserialize<'de> for PlainOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct PlainOrVisitor<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for PlainOrVisitor<T> {
            type Value = PlainOr<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a value other than null")
            }

            fn visit_bool<E>(self, value: bool) -> Result<PlainOr<T>, E> {
                Ok(PlainOr::Bool(value))
            }

            fn visit_f64<E>(self, value: f64) -> Result<PlainOr<T>, E> {
                Ok(PlainOr::Number(value))
            }

            fn visit_str<E>(self, text: &str) -> Result<PlainOr<T>, E> {
                Ok(PlainOr::Text(text.into()))
            }

            fn visit_newtype_struct<D: Deserializer<'de>>(self, value: D) -> Result<PlainOr<T>, D::Error> {
                T::deserialize(value).map(PlainOr::Object)
            }
        }

        deserializer.deserialize_unit_struct(UNQUOTED, PlainOrVisitor(PhantomData))
    }
}
