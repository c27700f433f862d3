//! The parser against `serde_json`, on seeded random texts.

// Helpers fail a test by panicking, and clippy excuses only the tests themselves.
#![allow(clippy::unwrap_used)]

use hitwire_formats::json::{Node, parse, parse_file, to_json};
use hitwire_model::read::Plain;
use hitwire_model::{Deferred, Name, Nullable, Table, reads_as};
use serde_json::{Value, json};

struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        self.0
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.next() >> 16) as usize % bound
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn text(&mut self) -> String {
        let chars = ['a', '"', '\\', '/', '*', '\n', '\0', '\u{8}', ' ', 'é', '\u{a0}', '😀', ',', '}', '%'];
        (0..self.below(6)).map(|_| self.pick(&chars)).collect()
    }

    fn value(&mut self, depth: usize) -> Value {
        match self.below(if depth == 0 { 5 } else { 7 }) {
            0 => json!(self.pick(&[None, Some(true), Some(false)])),
            1 => json!(self.below(2000) as f64 / 8.0 - 100.0),
            2 => json!(f64::from_bits(self.next())),
            3 | 4 => json!(self.text()),
            5 => (0..self.below(4)).map(|_| self.value(depth - 1)).collect(),
            _ => Value::Object((0..self.below(4)).map(|_| (self.text(), self.value(depth - 1))).collect()),
        }
    }
}

/// Reads any value that has the shape of `like`, through the crate's public readers.
fn read_like(node: Node, like: &Value) -> Value {
    match like {
        Value::Array(items) => {
            let parts: Vec<Deferred> = node.read().unwrap();
            assert_eq!(parts.len(), items.len());
            parts.iter().zip(items).map(|(&part, item)| read_like(node.resume(part), item)).collect()
        }
        Value::Object(_) => {
            let parts: Table<Deferred> = node.read().unwrap();
            let member = |(key, part): &(Name, Deferred)| {
                (key.to_string(), read_like(node.resume(*part), &like[&**key]))
            };
            Value::Object(parts.iter().map(member).collect())
        }
        _ => node.read::<Nullable<Leaf>>().unwrap().0.map_or(Value::Null, |leaf| leaf.0),
    }
}

struct Leaf(Value);

reads_as!(Leaf, Self(Value::Null), |node| Ok(Self(match node.exact() {
    Plain::Bool(value) => json!(value),
    Plain::Number(value) => json!(value),
    Plain::Text(text) => json!(text),
    _ => json!(["not a scalar"]),
})));

#[test]
fn valid_json_gives_the_same_values_strictly_and_as_a_file() {
    let mut random = Random(1);
    for _ in 0..3000 {
        let value = random.value(4);
        let escaped = value.to_string().replace('😀', "\\ud83d\\uDE00").replace('é', "\\u00e9");
        for text in [value.to_string(), format!("{value:#}"), escaped] {
            assert_eq!(read_like(parse(&text).unwrap().root(), &value), value, "{text}");
            assert_eq!(read_like(parse_file(&text).unwrap().root(), &value), value, "{text}");
        }
    }
}

#[test]
fn damaged_json_is_refused_exactly_when_serde_json_refuses_it() {
    let mut random = Random(2);
    let damage: Vec<char> = "{}[],:\"\\/*-+.0123eEtu% \n\t\u{a0}\u{feff}é".chars().collect();
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..20_000 {
        let mut chars: Vec<char> = random.value(3).to_string().chars().collect();
        let at = random.below(chars.len());
        match random.below(3) {
            0 => chars.insert(at, random.pick(&damage)),
            1 => chars[at] = random.pick(&damage),
            _ => drop(chars.remove(at)),
        }
        let text: String = chars.into_iter().collect();
        // This checks the grammar alone, and so leaves out serde_json's limit on a number's size.
        let is_valid = serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
        assert_eq!(parse(&text).is_ok(), is_valid, "{text}");
        match parse_file(&text) {
            Ok(_) => accepted += 1,
            Err(report) => {
                assert!(!is_valid && report.place.is_some(), "{text}");
                refused += 1;
            }
        }
    }
    assert!(accepted > 2000 && refused > 2000, "{accepted} accepted, {refused} refused");
}

#[test]
fn what_is_written_reads_back_the_same_in_serde_json() {
    let mut random = Random(3);
    for _ in 0..5000 {
        let text = random.text();
        assert_eq!(serde_json::from_str::<String>(&to_json(&text)).unwrap(), text);
        let number = f64::from_bits(random.next());
        if number.is_finite() {
            assert_eq!(serde_json::from_str::<f64>(&to_json(&number)).unwrap(), number);
        }
    }
}
