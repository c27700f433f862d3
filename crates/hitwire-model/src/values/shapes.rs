//! Shapes of value that serde has no word for.

use super::Name;
use serde::de::{self, Deserialize, Deserializer, Unexpected, Visitor};
use serde::{Serialize, Serializer};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// The names by which these shapes ask a reader or a writer for their own treatment.
#[allow(missing_docs)]
pub mod marks {
    pub const BY_FORMAT: &str = "$byFormat";
    /// Stands between a struct's fields of pack format 1 and those that format 2 adds.
    pub const SINCE_FORMAT_2: &str = "$2";
    pub const COSMETIC: &str = "$cosmetic";
    pub const DEFERRED: &str = "$deferred";
    pub const DIGITS: &str = "$digits";
    pub const HANDLE: &str = "$handle";
    pub const NULLABLE: &str = "$nullable";
    pub const OVER_LIMIT: &str = "$overLimit";
    pub const PERCENT: &str = "$percent";
    pub const UNQUOTED: &str = "$unquoted";
}
use marks::*;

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

macro_rules! expecting {
    ($what:literal) => {
        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str($what)
        }
    };
}

struct ScalarVisitor;

impl<'de> Visitor<'de> for ScalarVisitor {
    type Value = Scalar;
    expecting!("a value");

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
            expecting!("a value or null");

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
#[derive(Clone, Debug, Serialize)]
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
            expecting!("text or an object");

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
            expecting!("a value other than null");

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

/// A value whose shape depends on the format of the pack that it is in.
#[derive(Serialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum ByFormat<One, Two> {
    One(One),
    Two(Two),
}

impl<'de, One: Deserialize<'de>, Two: Deserialize<'de>> Deserialize<'de> for ByFormat<One, Two> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct FormatVisitor<One, Two>(PhantomData<(One, Two)>);

        impl<'de, One: Deserialize<'de>, Two: Deserialize<'de>> Visitor<'de> for FormatVisitor<One, Two> {
            type Value = ByFormat<One, Two>;
            expecting!("a value");

            fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<Self::Value, D::Error> {
                One::deserialize(value).map(ByFormat::One)
            }

            fn visit_newtype_struct<D: Deserializer<'de>>(self, value: D) -> Result<Self::Value, D::Error> {
                Two::deserialize(value).map(ByFormat::Two)
            }
        }

        deserializer.deserialize_unit_struct(BY_FORMAT, FormatVisitor(PhantomData))
    }
}
