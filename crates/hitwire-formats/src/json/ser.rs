use hitwire_model::marks::{COSMETIC, HANDLE};
use hitwire_model::print::{push_number, push_quoted};
use serde::ser::{self, Impossible, Serialize};
use std::fmt::{self, Error};

type Written = Result<(), Error>;

/// A value as compact JSON, with numbers as JavaScript prints them.
pub fn to_json<T: Serialize + ?Sized>(value: &T) -> String {
    let mut writer = Writer::default();
    writer.write(value);
    writer.text
}

/// Which fields of a struct a writer leaves out.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Omit {
    #[default]
    Nothing,
    /// Those that are `None`, so that the reader takes the text back.
    Absent,
    /// Also those that are marked as cosmetic, for a hash.
    AbsentAndCosmetic,
}

/// Writes the id of the entity in a slot.
type Resolver<'r> = &'r dyn Fn(u32, &mut Writer);

/// Writes JSON.
#[derive(Default)]
pub struct Writer<'r> {
    /// What has been written.
    pub text: String,
    /// Once the text is longer, no further field is written, and the text is only good for its length.
    pub most_bytes: Option<usize>,
    omit: Omit,
    resolver: Option<Resolver<'r>>,
}

impl<'r> Writer<'r> {
    /// A writer that writes ids in place of handles.
    pub fn resolving(resolver: Resolver<'r>) -> Self {
        Self { text: String::with_capacity(256), resolver: Some(resolver), ..Self::default() }
    }

    pub fn omitting(omit: Omit) -> Self {
        Self { omit, ..Self::default() }
    }

    /// Appends a value.
    pub fn write<T: Serialize + ?Sized>(&mut self, value: &T) {
        // Only shapes with no JSON form fail, such as bytes, and those are a compile-time choice.
        let written = value.serialize(&mut *self);
        debug_assert!(written.is_ok());
    }

    #[inline(never)]
    fn push(&mut self, text: &str) -> Written {
        self.text.push_str(text);
        Ok(())
    }

    #[inline(never)]
    fn separate(&mut self) {
        if !matches!(self.text.as_bytes().last(), Some(b'{' | b'[')) {
            self.text.push(',');
        }
    }

    /// Writes a field's name, and returns where it starts, unless the text is too long.
    #[inline(never)]
    fn open_field(&mut self, name: &str) -> Option<usize> {
        if self.most_bytes.is_some_and(|most| self.text.len() > most) {
            return None;
        }
        let start = self.text.len();
        self.separate();
        self.text.push('"');
        self.text.push_str(name);
        self.text.push_str("\":");
        Some(start)
    }

    #[inline(never)]
    fn close_field(&mut self, start: usize) {
        if self.omit != Omit::Nothing && self.text.ends_with(":null") {
            self.text.truncate(start);
        }
    }

    /// Takes the braces off the object that was written last.
    #[inline(never)]
    fn unwrap_part(&mut self, start: usize) {
        self.text.pop();
        self.text.remove(start);
        if self.text.len() > start && !self.text[..start].ends_with('{') {
            self.text.insert(start, ',');
        }
    }

    #[inline(never)]
    fn field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) {
        if let Some(start) = self.open_field(name) {
            self.write(value);
            self.close_field(start);
        }
    }
}

macro_rules! as_numbers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(self, value: $type) -> Written {
            self.serialize_f64(value as f64)
        }
    )*};
}

macro_rules! without_json_form {
    ($($method:ident($($argument:ty),*) -> $result:ty;)*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<$result, Error> {
            Err(Error)
        }
    )*};
}

impl ser::Serializer for &mut Writer<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;
    type SerializeTuple = Impossible<(), Error>;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Impossible<(), Error>;

    as_numbers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_f32: f32);
    as_numbers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);

    without_json_form! {
        serialize_char(char) -> ();
        serialize_bytes(&[u8]) -> ();
        serialize_unit_struct(&'static str) -> ();
        serialize_tuple(usize) -> Self::SerializeTuple;

        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> Self::SerializeTupleVariant;
    }

    fn serialize_bool(self, value: bool) -> Written {
        self.push(if value { "true" } else { "false" })
    }

    fn serialize_f64(self, value: f64) -> Written {
        push_number(&mut self.text, value);
        Ok(())
    }

    fn serialize_str(self, text: &str) -> Written {
        push_quoted(&mut self.text, text);
        Ok(())
    }

    fn collect_str<T: fmt::Display + ?Sized>(self, value: &T) -> Written {
        self.serialize_str(&value.to_string())
    }

    fn serialize_none(self) -> Written {
        self.push("null")
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Written {
        self.serialize_none()
    }

    fn serialize_unit_variant(self, name: &str, index: u32, variant: &str) -> Written {
        if variant.is_empty() && name == HANDLE {
            return self.resolver.map(|resolve| resolve(index, self)).ok_or(Error);
        }
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &str, value: &T) -> Written {
        if self.omit == Omit::AbsentAndCosmetic && name == COSMETIC {
            self.serialize_none()
        } else {
            value.serialize(self)
        }
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self, Error> {
        self.serialize_map(None)
    }

    fn serialize_newtype_variant<T: ?Sized>(self, _: &str, _: u32, _: &str, _: &T) -> Written {
        Err(Error)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Error> {
        self.push("[").map(|()| self)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, Error> {
        self.push("{").map(|()| self)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, Error> {
        self.serialize_map(None)
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Result<Self, Error> {
        self.push("{")?;
        self.field("type", variant);
        Ok(self)
    }
}

impl ser::SerializeSeq for &mut Writer<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        self.separate();
        self.write(value);
        Ok(())
    }

    fn end(self) -> Written {
        self.push("]")
    }
}

impl ser::SerializeTupleStruct for &mut Writer<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, part: &T) -> Written {
        let start = self.text.len();
        self.write(part);
        self.unwrap_part(start);
        Ok(())
    }

    fn end(self) -> Written {
        self.push("}")
    }
}

impl ser::SerializeMap for &mut Writer<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Written {
        self.separate();
        self.write(key);
        self.push(":")
    }

    /// A struct with a flattened field is written as a map, so this is as common as a field.
    #[inline(never)]
    fn serialize_entry<K: Serialize + ?Sized, T: Serialize + ?Sized>(
        &mut self,
        key: &K,
        value: &T,
    ) -> Written {
        self.serialize_key(key)?;
        self.serialize_value(value)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        self.write(value);
        Ok(())
    }

    fn end(self) -> Written {
        self.push("}")
    }
}

macro_rules! writes_fields {
    ($($part:ident),*) => {$(
        impl ser::$part for &mut Writer<'_> {
            type Ok = ();
            type Error = Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Written {
                self.field(name, value);
                Ok(())
            }

            fn end(self) -> Written {
                self.push("}")
            }
        }
    )*};
}

writes_fields!(SerializeStruct, SerializeStructVariant);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_writer_past_its_most_bytes_all_but_stops() {
        #[derive(serde::Serialize)]
        struct Row {
            text: String,
        }
        let rows: Vec<Row> = (0..100).map(|_| Row { text: "x".repeat(1000) }).collect();
        let mut writer = Writer { most_bytes: Some(5000), ..Writer::default() };
        writer.write(&rows);
        assert!((5001..6500).contains(&writer.text.len()), "{}", writer.text.len());
    }
}
