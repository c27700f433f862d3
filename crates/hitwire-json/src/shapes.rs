//! Shapes of value that serde has no word for.

use crate::problem::{expected, over_limit};
use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::{Serialize, Serializer};
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

pub(crate) const DEFERRED: &str = "$deferred";
pub(crate) const DIGITS: &str = "$digits";
pub(crate) const NULLABLE: &str = "$nullable";
pub(crate) const PERCENT: &str = "$percent";
pub(crate) const UNQUOTED: &str = "$unquoted";

/// A value to read later, with [`Node::resume`](crate::Node::resume).
#[derive(Clone, Copy)]
pub struct Deferred(pub(crate) u32);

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
    Text(Rc<str>),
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
#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum TextOr<T> {
    /// The short form.
    Text(Rc<str>),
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
                require_short(text).map(|()| TextOr::Text(text.into()))
            }

            fn visit_newtype_struct<D: Deserializer<'de>>(self, value: D) -> Result<TextOr<T>, D::Error> {
                T::deserialize(value).map(TextOr::Object)
            }
        }
        deserializer.deserialize_any(TextOrVisitor(PhantomData))
    }
}

fn require_short<E: de::Error>(name: &str) -> Result<(), E> {
    if name.len() > 256 && name.chars().nth(256).is_some() {
        Err(over_limit("256 characters"))
    } else {
        Ok(())
    }
}

/// An object whose keys are data, of at most 256 characters. It is sorted by key, so that the order
/// in which someone wrote them changes nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<T>(Vec<(Rc<str>, T)>);

impl<T> Table<T> {
    /// A table of these rows, whose keys are distinct.
    pub fn new(mut rows: Vec<(Rc<str>, T)>) -> Self {
        crate::sort_by(&mut rows, |a, b| a.0.cmp(&b.0));
        Self(rows)
    }

    /// Where a key stands among the rows.
    pub fn position(&self, key: &str) -> Option<usize> {
        self.0.binary_search_by(|row| (*row.0).cmp(key)).ok()
    }

    /// The value of a key.
    pub fn get(&self, key: &str) -> Option<&T> {
        self.position(key).map(|position| &self.0[position].1)
    }

    /// The mend for a key that is not here.
    pub fn suggest(&self, typed: &str) -> String {
        crate::suggest(typed, &mut self.0.iter().map(|row| &*row.0))
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> std::ops::Deref for Table<T> {
    type Target = [(Rc<str>, T)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T: Serialize> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (&**key, value)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Key(Rc<str>);
        impl<'de> Deserialize<'de> for Key {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let key = String::deserialize(deserializer)?;
                require_short(&key).map(|()| Self(key.into()))
            }
        }

        struct TableVisitor<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for TableVisitor<T> {
            type Value = Table<T>;
            expecting!("an object");

            fn visit_map<A: de::MapAccess<'de>>(self, mut sorted: A) -> Result<Table<T>, A::Error> {
                let mut rows = Vec::new();
                while let Some((Key(key), value)) = sorted.next_entry()? {
                    rows.push((key, value));
                }
                Ok(Table(rows))
            }
        }
        deserializer.deserialize_map(TableVisitor(PhantomData))
    }
}
