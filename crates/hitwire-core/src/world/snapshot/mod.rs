//! Snapshots and the hash. A snapshot is one JSON object:
//! `{"format", "config", "world", "entities", "checksum"}`.

mod read;
mod record;
mod restore;

use super::World;
use crate::error::{Code, Error, Result};
use crate::roll::{hash, hex};
use hitwire_json::Writer;
use record::{EntityRecord, WorldRecord};

/// The format that this release writes. It reads this one and every earlier one.
const FORMAT: u64 = 1;
/// Just under 512 MiB, which is also the longest string that V8 can hold.
const MAX_BYTES: usize = (512 << 20) - 1024;

/// The state that shapes no later event: looks, handles, and what depends on how ticks were sliced.
const NOT_GAMEPLAY: &[&str] = &["seed", "carry", "serials", "fuel", "serial", "started", "colors", "volume"];

/// Writes a snapshot's text, one part at a time.
struct Composer(Writer<'static>);

impl Composer {
    fn new(quoted_config: &str, world: &WorldRecord) -> Self {
        let mut writer = Writer::omitting(&[]);
        writer.text = format!(r#"{{"format":{FORMAT},"config":{quoted_config},"world":"#);
        writer.write(world);
        writer.text.push_str(r#","entities":["#);
        Self(writer)
    }

    fn add(&mut self, entity: &EntityRecord) {
        if !self.0.text.ends_with('[') {
            self.0.text.push(',');
        }
        self.0.write(entity);
    }

    /// All that the checksum covers.
    fn body(mut self) -> String {
        self.0.text.push(']');
        self.0.text
    }
}

/// What follows a body, and ends the snapshot.
fn seal(checksum: &str) -> String {
    format!(r#","checksum":"{checksum}"}}"#)
}

impl World {
    /// JSON text that holds all of the world: config, time, rolls and timers.
    pub fn snapshot(&mut self) -> Result<String> {
        self.entities.catch_up();
        crate::memory::require_headroom()?;
        let mut composer = Composer::new(self.rules.quoted_json(), &self.record());
        for slot in self.entities.in_spawn_order() {
            composer.add(&self.entities[slot].record(self.clock.now));
            if composer.0.text.len() > MAX_BYTES - 64 {
                return Err(Error::new(
                    Code::LimitExceeded,
                    "",
                    "would make a snapshot of over 512 MiB; despawn some entities".into(),
                ));
            }
        }
        let body = composer.body();
        let seal = seal(&hex(hash(&body)));
        Ok(body + &seal)
    }

    /// Equal when the gameplay state and the gameplay settings are equal.
    pub fn hash(&mut self) -> String {
        self.entities.catch_up();
        let mut writer = Writer::omitting(NOT_GAMEPLAY);
        writer.write(&self.record());
        let mut state = hash(&writer.text) ^ self.rules.hash() ^ self.dice.key.rotate_left(32);
        for slot in self.entities.in_spawn_order() {
            writer.text = hex(state);
            writer.write(&self.entities[slot].record(self.clock.now));
            state = hash(&writer.text);
        }
        hex(state)
    }
}
