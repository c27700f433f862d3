//! Snapshots and the hash. A snapshot is one JSON object:
//! `{"format", "config", "world", "entities", "checksum"}`.
//!
//! A record is restored where it lies, and may be emptied by that. Taking it apart would need code at each refusal to
//! drop what was left.

mod compose;
mod effects;
mod extras;
mod fuel;
mod instance;
mod read;
mod record;
mod shot;

use crate::Config;
use crate::json::{Omit, Writer};
use compose::{Composer, FORMAT, MAX_BYTES, seal};

use hitwire_model::roll::{hash as hash_text, hex};
use hitwire_model::{Code, Error, Result};
use hitwire_state::State;
use record::{EntityRecord, WorldRecord};

pub use read::{Opened, read};

/// JSON text that holds all of a world: config, time, rolls and timers.
/// With `left_out`, the state and config are those of a world whose packs have been taken away, and that was the original.
pub fn write(state: &State, config: &Config, left_out: Option<(&State, &Config)>) -> Result<String> {
    let (whole, whole_config) = left_out.unwrap_or((state, config));
    let library = &whole_config.rules().library;
    let packs = left_out.map(|_| library.packs.iter().map(|pack| pack.id.clone()).collect());
    let world = WorldRecord::of(state, whole, library, packs);
    let mut composer = Composer::new(FORMAT, config.quoted_json(), &world);
    for entity in state.entities.in_spawn_order() {
        composer.add(&EntityRecord::of(state, config.rules(), entity));
        if composer.length() > MAX_BYTES - 64 {
            let predicate = "would make a snapshot of over 512 MiB; despawn some entities";
            return Err(Error::new(Code::LimitExceeded, "", predicate.into()));
        }
    }
    let body = composer.body();
    let seal = seal(&hex(hash_text(&body)));
    Ok(body + &seal)
}

/// Equal when the gameplay state and the gameplay settings are equal.
pub fn hash(state: &State, config: &Config) -> u64 {
    let mut writer = Writer::omitting(Omit::AbsentAndCosmetic);
    writer.write(&WorldRecord::of(state, state, &config.rules().library, None));
    let mut hash = hash_text(&writer.text) ^ config.hash() ^ state.dice.key.rotate_left(32);
    for entity in state.entities.in_spawn_order() {
        writer.text = hex(hash);
        writer.write(&EntityRecord::of(state, config.rules(), entity));
        hash = hash_text(&writer.text);
    }
    hash
}
