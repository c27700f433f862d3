//! The WebAssembly bindings of hitwire. They hold no rules.
//!
//! Any command goes in and out as JSON text. `damage`, `move` and `tick` also have a fast way, with
//! numbers for arguments and the result on a [`tape`]. The shim checks those numbers first.

// All worlds share one wasm instance, so a panic in one would end them all.
#![deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::unreachable)]

mod moves;
mod tape;

use hitwire_core::{Error, Names, Slot, SlotHit, World};
use moves::Moves;
use serde::Serialize;
use tape::Tape;
use wasm_bindgen::prelude::*;

/// Past this many lists of tags, a hit with another goes as JSON.
const MOST_TAG_LISTS: usize = 1024;

/// A refusal, which the shim turns into a `HitwireError`.
fn refusal(error: Error) -> JsValue {
    js_sys::JSON::parse(&error.to_json()).unwrap_or_else(|thrown| thrown)
}

/// One world, and the tape on which it answers.
#[wasm_bindgen]
pub struct Engine {
    world: World,
    moves: Moves,
    tape: Tape,
    /// The lists of tags that hits refer to by position. The first is empty.
    tag_lists: Vec<Names>,
}

impl Engine {
    /// The world, with every move so far applied.
    #[inline(always)]
    fn caught_up(&mut self) -> &mut World {
        self.moves.apply(&mut self.world);
        &mut self.world
    }
}

#[wasm_bindgen]
impl Engine {
    /// A world with this config, as JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(config: &str) -> Result<Engine, JsValue> {
        let mut spare_seed = [0; 4];
        if getrandom::fill(&mut spare_seed).is_err() {
            // Some sandboxes have no `crypto`, and a seed needs no secrecy.
            spare_seed = ((js_sys::Math::random() * f64::from(u32::MAX)) as u32).to_le_bytes();
        }
        let world = World::new(config, u32::from_le_bytes(spare_seed)).map_err(refusal)?;
        Ok(Self { world, moves: Moves::new(), tape: Tape::default(), tag_lists: vec![Names::default()] })
    }

    /// Runs a command, and returns its result as JSON.
    pub fn run(&mut self, command: &str) -> Result<String, JsValue> {
        self.caught_up().run(command).map_err(refusal)
    }

    /// Runs a command, and returns its result or its refusal as JSON.
    #[wasm_bindgen(js_name = runJson)]
    pub fn run_json(&mut self, command: &str) -> String {
        self.caught_up().run_json(command)
    }

    /// A snapshot, which as a command's result would be escaped only to be unescaped.
    pub fn snapshot(&mut self) -> Result<String, JsValue> {
        self.caught_up().snapshot().map_err(refusal)
    }

    /// Restores a snapshot, and returns the Output as JSON. It comes as UTF-8, since wasm-bindgen
    /// would copy a string one character at a time.
    pub fn restore(&mut self, snapshot: &[u8], config: Option<String>) -> Result<String, JsValue> {
        let (world, snapshot) = (self.caught_up(), str::from_utf8(snapshot).unwrap_or_default());
        match config {
            Some(config) => world.restore_configured(snapshot, &config),
            None => world.restore(snapshot),
        }
        .map_err(refusal)?;
        Ok(self.world.json(self.world.output()))
    }

    /// Writes to the tape what the shim must know of the last command, and returns the tape's address.
    pub fn summary(&mut self) -> usize {
        self.tape.write_summary(self.world.output())
    }

    /// The id of the entity in a slot.
    #[wasm_bindgen(js_name = idIn)]
    pub fn id_in(&self, slot: Slot) -> JsValue {
        let serializer = serde_wasm_bindgen::Serializer::json_compatible();
        match self.world.id_in(slot) {
            Some(hitwire_core::Id::Number(number)) => JsValue::from_f64(*number as f64),
            id => id.serialize(&serializer).unwrap_or(JsValue::NULL),
        }
    }

    /// Keeps a JSON list of tags, and returns its number; or 0 if it is wrong, or one too many.
    #[wasm_bindgen(js_name = keepTags)]
    pub fn keep_tags(&mut self, tags: &str) -> usize {
        let Some(tags) = Names::from_json(tags).ok().filter(|_| self.tag_lists.len() < MOST_TAG_LISTS) else {
            return 0;
        };
        self.tag_lists.push(tags);
        self.tag_lists.len() - 1
    }

    /// Deals a hit with no options, where a source of -1 stands for none. If nothing reacts to it, this
    /// returns the health that is left, from which the shim knows all; else minus the tape's address.
    #[wasm_bindgen(js_name = damageBare)]
    pub fn damage_bare(&mut self, source: i32, target: Slot, amount: f64) -> f64 {
        // A plain hit reads no position, so moves can wait.
        match self.world.damage_if_plain(Slot::try_from(source).ok(), target, amount) {
            Some(health) => health,
            None => -(self.damage(source, target, amount, 0, 0, 0.0, 0.0, f64::NAN, f64::NAN) as f64),
        }
    }

    /// Deals any hit, and returns the tape's address. A NaN stands for none.
    #[allow(clippy::too_many_arguments)]
    #[inline(never)]
    pub fn damage(
        &mut self,
        source: i32,
        target: Slot,
        amount: f64,
        indirect: u32,
        tags: usize,
        reduction: f64,
        minimum: f64,
        attack_id: f64,
        source_life: f64,
    ) -> usize {
        let tags = self.tag_lists.get(tags).cloned().unwrap_or_default();
        // Adding 0 turns -0 into 0, as JSON does.
        let outcome = self.caught_up().damage(SlotHit {
            source: Slot::try_from(source).ok(),
            target,
            amount,
            indirect: indirect != 0,
            tags,
            reduction,
            minimum: minimum + 0.0,
            attack_id: (!attack_id.is_nan()).then_some(attack_id + 0.0),
            source_life: (!source_life.is_nan()).then_some(source_life),
        });
        self.tape.write_hit(&self.world, &outcome)
    }

    /// Advances time, and returns the tape's address; or 0 if it is refused.
    pub fn tick(&mut self, dt_ms: f64) -> usize {
        self.caught_up().tick(dt_ms).map_or(0, |pending_ms| self.tape.write_tick(&self.world, pending_ms))
    }

    /// Where the shim writes moves.
    #[wasm_bindgen(js_name = movesAddress)]
    pub fn moves_address(&mut self) -> usize {
        self.moves.address()
    }

    /// Applies the moves so far, to make room for more.
    #[wasm_bindgen(js_name = applyMoves)]
    pub fn apply_moves(&mut self) {
        self.caught_up();
    }

    /// The JSON array of the values that the tape had no room for.
    pub fn asides(&mut self) -> String {
        self.tape.take_asides()
    }
}
