//! A world that tests drive with JSON, as a host does.

// Each test file uses a different part of this.
#![allow(dead_code)]
// Helpers fail a test by panicking, and clippy excuses only the tests themselves.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

use hitwire_core::{Config, World, error_json, run};
pub use serde_json::{Value, json};

pub const FRAME_MS: f64 = 1000.0 / 60.0;

pub struct Game(pub World);

impl Game {
    /// A world with seed 1, unless the config has its own.
    pub fn new(config: Value) -> Self {
        Self(World::new(&Config::from_json(&config.to_string()).unwrap_or_else(|error| panic!("{error}")), 1))
    }

    /// The `{code, path, message}` with which a config is refused.
    pub fn refuse_config(config: Value) -> Value {
        let error = Config::from_json(&config.to_string()).err().expect("the config was accepted");
        serde_json::from_str(&error_json(&error)).unwrap()
    }

    /// Runs the command `op`, and returns its result.
    #[track_caller]
    pub fn run(&mut self, op: &str, mut arguments: Value) -> Value {
        arguments["op"] = op.into();
        match run(&mut self.0, &arguments.to_string()) {
            Ok(result) => serde_json::from_str(&result).unwrap(),
            Err(error) => panic!("{error}"),
        }
    }

    /// Runs a command that must be refused and change nothing, and returns its `{code, path, message}`.
    #[track_caller]
    pub fn refuse(&mut self, op: &str, mut arguments: Value) -> Value {
        arguments["op"] = op.into();
        let before = self.0.snapshot().unwrap();
        let error = run(&mut self.0, &arguments.to_string()).expect_err("the command was accepted");
        assert_eq!(self.0.snapshot().unwrap(), before);
        serde_json::from_str(&error_json(&error)).unwrap()
    }

    #[track_caller]
    pub fn spawn(&mut self, entity: Value) -> Value {
        self.run("spawn", entity)
    }

    #[track_caller]
    pub fn attack(&mut self, source: &str, target: &str, amount: f64) -> Value {
        self.run("damage", json!({"source": source, "target": target, "amount": amount}))
    }

    #[track_caller]
    pub fn tick(&mut self, dt_ms: f64) -> Value {
        self.run("tick", json!({"dtMs": dt_ms}))
    }

    #[track_caller]
    pub fn signal(&mut self, signal: Value) -> Value {
        self.run("signal", signal)
    }

    #[track_caller]
    pub fn get(&mut self, id: &str) -> Value {
        self.run("get", json!({"id": id}))
    }
}

/// An Output's events and directives of one type.
pub fn of_type(output: &Value, kind: &str) -> Vec<Value> {
    let all = ["events", "directives"].into_iter().flat_map(|list| output[list].as_array().unwrap());
    all.filter(|item| item["type"] == kind).cloned().collect()
}

/// The types of an Output's `"events"` or `"directives"`, in order.
pub fn types<'o>(output: &'o Value, list: &str) -> Vec<&'o str> {
    output[list].as_array().unwrap().iter().map(|item| item["type"].as_str().unwrap()).collect()
}

/// Asserts that objects match by the keys given, arrays whole, and numbers within 1e-9 relative.
#[track_caller]
pub fn assert_like(actual: &Value, expected: Value) {
    fn is_like(actual: &Value, expected: &Value) -> bool {
        match (actual, expected) {
            (Value::Object(actual), Value::Object(expected)) => {
                expected.iter().all(|(key, value)| actual.get(key).is_some_and(|own| is_like(own, value)))
            }
            (Value::Array(actual), Value::Array(expected)) => {
                actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, e)| is_like(a, e))
            }
            (Value::Number(actual), Value::Number(expected)) => {
                let (actual, expected) = (actual.as_f64().unwrap(), expected.as_f64().unwrap());
                (actual - expected).abs() <= 1e-9 * expected.abs()
            }
            _ => actual == expected,
        }
    }
    assert!(is_like(actual, &expected), "expected {expected:#}\nbut got {actual:#}");
}
