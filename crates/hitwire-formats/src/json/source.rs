//! A node as typed values are read from it.

use super::document::{Node, Value};
use super::lenient;
use hitwire_model::MAX_NUMBER;
use hitwire_model::read::{Plain, Reading, Source, Words, expected, over_limit};

impl Source for Node<'_> {
    fn entry_number(&self) -> u32 {
        self.index
    }

    fn at(&self, entry: u32) -> Self {
        self.document.node(entry)
    }

    fn exact(&self) -> Plain<'_> {
        match self.value() {
            Value::Null => Plain::Null,
            Value::Bool(value) => Plain::Bool(*value),
            Value::Number(value) => Plain::Number(*value),
            Value::Text(text) => Plain::Text(text),
            Value::Mended(text) => Plain::Mended(text),
            Value::Array => Plain::List,
            Value::Object => Plain::Object,
        }
    }

    fn digits(&self) -> Reading<Plain<'_>> {
        match self.file_text().map(lenient::trim) {
            Some(text) if lenient::is_plain_whole(text) => self.as_number(false).map(Plain::Number),
            Some(text) => Ok(Plain::Text(text)),
            None => Ok(self.exact()),
        }
    }

    fn unquoted(&self) -> Reading<Plain<'_>> {
        match (self.number()?, self.boolean()) {
            (Some(_), _) => self.as_number(false).map(Plain::Number),
            (_, Some(value)) => Ok(Plain::Bool(value)),
            _ => Ok(self.exact()),
        }
    }

    fn as_bool(&self) -> Reading<bool> {
        self.boolean().ok_or_else(|| expected("true or false"))
    }

    fn as_number(&self, may_be_percent: bool) -> Reading<f64> {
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

    fn as_text(&self) -> Reading<&str> {
        self.text().ok_or_else(|| expected("text, in quotes"))
    }

    fn elements(&self) -> Reading<Vec<u32>> {
        if *self.value() == Value::Array { Ok(self.unreported()) } else { Err(expected("a list")) }
    }

    fn members(&self) -> Reading<Vec<u32>> {
        self.sorted_members()
    }

    fn fields(&self, keys: Words) -> Reading<Vec<u32>> {
        let mut slots = vec![0; keys.len()];
        self.match_keys(keys, &mut slots).map(|()| slots)
    }

    fn parts(&self, read: &mut dyn FnMut(&Self) -> Reading) -> Reading {
        self.require_object()?;
        let shared_keys = || self.document.notes.borrow().shared_keys;
        let before = shared_keys();
        read(&Self { is_shared: true, ..*self })?;
        if shared_keys() - before == self.children().count() {
            Ok(())
        } else {
            Err(self.said("has a key that is not known".into()))
        }
    }

    fn word(&self, names: Words) -> Reading<usize> {
        let mut node = *self;
        let index = node.take_type(names)?;
        self.as_text().map(|_| index)
    }

    fn take_type(&mut self, names: Words) -> Reading<usize> {
        let name = if *self.value() == Value::Object { self.take_node("type")? } else { *self };
        name.variant(names)
    }
}
