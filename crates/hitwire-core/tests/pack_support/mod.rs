//! Small packs, and ways to read what their rules did.

// Each test file uses a different part of this.
#![allow(dead_code)]
// Helpers fail a test by panicking, and clippy excuses only the tests themselves.
#![allow(clippy::unwrap_used)]

pub use crate::support::*;

/// The pack `t`. It is not strict, so that a test can use constants that never act.
pub fn pack(effects: Value) -> Value {
    json!({"format": 2, "strict": false, "id": "t", "effects": effects})
}

pub fn config(effects: Value) -> Value {
    json!({"packs": [pack(effects)]})
}

/// A world with the player `a` and the enemy `b`, each at 100 health.
pub fn duel_in(config: Value) -> Game {
    let mut game = Game::new(config);
    game.spawn(json!({"id": "a", "role": "player", "maxHealth": 100, "maxStamina": 50, "stamina": 10}));
    game.spawn(json!({"id": "b", "role": "enemy", "maxHealth": 100}));
    game
}

pub fn duel(effects: Value) -> Game {
    duel_in(config(effects))
}

/// A duel in which both hold the effect `t:e`, with these rules and the vars `x` and `y`.
pub fn duel_with_rules(rules: Value) -> Game {
    duel(json!({"e": {"attach": true, "vars": {"x": 1, "y": 2}, "rules": rules}}))
}

/// A rule that sends a `packEvent` named after its trigger.
pub fn tell(trigger: &str) -> Value {
    json!({"on": trigger, "do": [{"event": trigger}]})
}

impl Game {
    #[track_caller]
    pub fn apply(&mut self, entity: &str, effect: &str) -> Value {
        self.signal(json!({"type": "apply", "entity": entity, "effect": format!("t:{effect}")}))
    }

    /// Sends one entity the custom signal `go`.
    #[track_caller]
    pub fn go(&mut self, entity: &str) -> Value {
        self.signal(json!({"type": "custom", "name": "go", "entity": entity}))
    }

    #[track_caller]
    pub fn configure(&mut self, config: Value) -> Value {
        self.run("configure", json!({"config": config}))
    }
}

/// One field of each event or directive of a type.
pub fn each(output: &Value, kind: &str, field: &str) -> Value {
    of_type(output, kind).iter().map(|item| item[field].clone()).collect()
}

#[track_caller]
pub fn assert_each(output: &Value, kind: &str, field: &str, expected: Value) {
    assert_like(&each(output, kind, field), expected);
}

#[track_caller]
pub fn assert_all(output: &Value, kind: &str, expected: Value) {
    assert_like(&of_type(output, kind).into(), expected);
}

/// Each `packEvent`, as `entity name`.
pub fn told(output: &Value) -> Vec<String> {
    let line =
        |event: &Value| format!("{} {}", event["entity"].as_str().unwrap(), event["name"].as_str().unwrap());
    of_type(output, "packEvent").iter().map(line).collect()
}
