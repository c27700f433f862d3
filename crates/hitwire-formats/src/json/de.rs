//! The deserializer. It matches keys itself and hands serde a struct's values in order, as that is
//! the smallest code that `derive(Deserialize)` writes.

use super::document::{Children, Node, Value};
use super::lenient;
use super::problem::{Fault, Problem};
use hitwire_model::marks::{ANY, DEFERRED, DIGITS, NULLABLE, PERCENT, UNQUOTED};
use hitwire_model::{MAX_NUMBER, expected, over_limit};
use serde::de::value::U32Deserializer;
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};
use serde::forward_to_deserialize_any;

type Read<T> = Result<T, Problem>;

impl Node<'_> {
    fn bounded_number(self, may_be_percent: bool) -> Read<f64> {
        let percent = self
            .file_text()
            .filter(|_| may_be_percent)
            .and_then(|text| lenient::trim(text).strip_suffix('%'));
        match percent.map_or_else(|| self.number(), lenient::number)? {
            Some(number) if number.abs() <= MAX_NUMBER => Ok(number),
            Some(_) => Err(over_limit("1e15")),
            None => Err(expected(match self.file_text().map(lenient::trim) {
                Some(text) if text.contains(['#', ';']) => "a number, with any comment on a line of its own",
                Some(text) if text.ends_with('%') && !may_be_percent => {
                    "a number with no %, such as 0.9 for 90%"
                }
                _ => "a number",
            })),
        }
    }

    fn give<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self).map_err(|problem| problem.at(self.index))
    }
}

impl<'de> Deserializer<'de> for Node<'_> {
    type Error = Problem;

    /// Containers come as the node itself, so that a visitor can still read them as a struct.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.value() {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(value) => visitor.visit_f64(*value),
            Value::Text(text) => visitor.visit_str(text),
            Value::Mended(text) => visitor.visit_string(text.clone()),
            Value::Array | Value::Object => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_bool(self.boolean().ok_or_else(|| expected::<Problem>("true or false"))?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_f64(self.bounded_number(false)?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let number = self.bounded_number(false)?;
        let is_whole = number >= 0.0 && number.fract() == 0.0;
        if is_whole { visitor.visit_u64(number as u64) } else { Err(expected("a whole number, 0 or more")) }
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let number = self.bounded_number(false)?;
        if f64::from(number as i32) == number {
            visitor.visit_i32(number as i32)
        } else {
            Err(expected("a whole number"))
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_str(self.text().ok_or_else(|| expected::<Problem>("text, in quotes"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    /// The shapes of the model ask for their own readings by name.
    fn deserialize_unit_struct<V: Visitor<'de>>(self, shape: &'static str, visitor: V) -> Read<V::Value> {
        match shape {
            ANY if *self.value() == Value::Array => self.deserialize_seq(visitor),
            ANY if *self.value() == Value::Object => self.deserialize_map(visitor),
            ANY if matches!(self.value(), Value::Number(_)) => self.deserialize_f64(visitor),
            DEFERRED => visitor.visit_u64(u64::from(self.index)),
            DIGITS => match self.file_text().map(lenient::trim) {
                Some(text) if lenient::is_plain_whole(text) => visitor.visit_f64(self.bounded_number(false)?),
                Some(text) => visitor.visit_str(text),
                None => self.deserialize_any(visitor),
            },
            PERCENT => visitor.visit_f64(self.bounded_number(true)?),
            NULLABLE if *self.value() == Value::Null => visitor.visit_none(),
            NULLABLE => visitor.visit_some(self),
            UNQUOTED => match (self.number()?, self.boolean()) {
                (Some(_), _) => visitor.visit_f64(self.bounded_number(false)?),
                (_, Some(value)) => visitor.visit_bool(value),
                _ => self.deserialize_any(visitor),
            },
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if *self.value() != Value::Array {
            return Err(expected("a list"));
        }
        visitor.visit_seq(self.children())
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_map(Members { object: self, rest: self.sorted_members()?.into_iter(), value: 0 })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        let mut fields = Fields { object: self, slots: vec![0; names.len()], next: 0 };
        self.fields(names, &mut fields.slots)?;
        visitor.visit_seq(&mut fields).map_err(|problem| name_missing_field(problem, names))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: usize,
        visitor: V,
    ) -> Read<V::Value> {
        self.require_object()?;
        let before = self.document.notes.borrow().shared_keys;
        let value = visitor.visit_seq(Parts(self))?;
        let taken = self.document.notes.borrow().shared_keys - before;
        if taken == self.children().count() {
            Ok(value)
        } else {
            Err(self.said("has a key that is not known".into()))
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        visitor.visit_enum(Variant::of(self, names)?)
    }

    forward_to_deserialize_any! {
        i8 i16 i64 u8 u16 u32 f32 char bytes byte_buf unit tuple identifier ignored_any
    }
}

#[cold]
fn name_missing_field(mut problem: Problem, names: &'static [&'static str]) -> Problem {
    if let Fault::MissingNth(field) = problem.0.fault {
        problem.0.fault = Fault::Missing(names.get(field).unwrap_or(&""));
    }
    problem
}

impl<'de> de::SeqAccess<'de> for Children<'_> {
    type Error = Problem;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.find(|element| !element.is_reported()).map(|element| element.give(seed)).transpose()
    }

    /// Or a list of one large struct would take the room of four.
    fn size_hint(&self) -> Option<usize> {
        Some(self.clone().count())
    }
}

/// The parts of a tuple struct, which are all read from one object.
struct Parts<'d>(Node<'d>);

impl<'de> de::SeqAccess<'de> for Parts<'_> {
    type Error = Problem;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.0.is_shared = true;
        self.0.give(seed).map(Some)
    }
}

struct Members<'d> {
    object: Node<'d>,
    rest: std::vec::IntoIter<u32>,
    value: u32,
}

impl<'de> de::MapAccess<'de> for Members<'_> {
    type Error = Problem;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let Some(value) = self.rest.next() else { return Ok(None) };
        self.value = value;
        seed.deserialize(self.object.document.node(value - 1))
            .map(Some)
            .map_err(|problem| problem.at(value - 1))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        self.object.document.node(self.value).give(seed)
    }
}

struct Fields<'d> {
    object: Node<'d>,
    /// For each field, the entry of its value, or 0.
    slots: Vec<u32>,
    next: usize,
}

impl<'d> Fields<'d> {
    #[inline(never)]
    fn next_value(&mut self) -> Option<Node<'d>> {
        self.next += 1;
        self.slots.get(self.next - 1).filter(|&&slot| slot != 0).map(|&slot| self.object.document.node(slot))
    }
}

impl<'de> de::SeqAccess<'de> for Fields<'_> {
    type Error = Problem;

    #[inline(never)]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        match self.next_value() {
            Some(value) => value.give(seed).map(Some),
            None => Ok(seed.deserialize(Absent).ok()),
        }
    }
}

struct Variant<'d> {
    index: u32,
    content: Node<'d>,
    is_tagged: bool,
}

impl<'d> Variant<'d> {
    fn of(mut content: Node<'d>, names: &[&str]) -> Read<Self> {
        let is_tagged = *content.value() == Value::Object;
        let name = if is_tagged { content.take_node("type")? } else { content };
        Ok(Self { index: name.variant(names)?, content, is_tagged })
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Problem;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<(S::Value, Self)> {
        Ok((seed.deserialize(U32Deserializer::<Problem>::new(self.index))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Problem;

    fn unit_variant(self) -> Read<()> {
        if self.is_tagged { Err(expected("text, in quotes")) } else { Ok(()) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self.content)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Read<V::Value> {
        self.content.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, names: &'static [&'static str], visitor: V) -> Read<V::Value> {
        self.content.deserialize_struct("", names, visitor)
    }
}

/// The value of a key that was left out: an `Option` is `None`, and anything else is not there.
struct Absent;

impl<'de> Deserializer<'de> for Absent {
    type Error = NotThere;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, NotThere> {
        Err(NotThere)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, NotThere> {
        visitor.visit_none()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

#[derive(Debug)]
struct NotThere;

impl std::fmt::Display for NotThere {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("not there")
    }
}

impl std::error::Error for NotThere {}

impl de::Error for NotThere {
    fn custom<T>(_: T) -> Self {
        Self
    }
}
