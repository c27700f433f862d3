//! The WebAssembly bindings of hitwire. They hold no rules.

#![deny(missing_docs)]

use hitwire_bridge::Bridge;
use hitwire_core::{Config, Error, World};
use hitwire_formats::json::to_json;
use hitwire_formats::reply::Refusal;
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = JSON)]
    fn parse(text: &str) -> JsValue;
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
}

fn to_js(value: &impl Serialize) -> JsValue {
    parse(&to_json(value))
}

/// A refusal as plain data, which the shim turns into a `HitwireError`.
fn refusal(error: Error) -> JsValue {
    to_js(&Refusal::of(&error))
}

fn spare_seed() -> u32 {
    // Some sandboxes have no `crypto`, and a seed needs no secrecy.
    getrandom::u32().unwrap_or_else(|_| (random() * f64::from(u32::MAX)) as u32)
}

/// One world, and the memory through which it is called.
#[wasm_bindgen]
pub struct Engine(Bridge);

#[wasm_bindgen]
impl Engine {
    /// A world with this config, as JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(config: &str) -> Result<Engine, JsValue> {
        Ok(Self(Bridge::new(World::new(&Config::from_json(config).map_err(refusal)?, spare_seed()))))
    }

    /// Where the shim writes calls.
    #[wasm_bindgen(js_name = inputAddress)]
    pub fn input_address(&mut self) -> usize {
        self.0.input_address()
    }

    /// Runs the moves in this many cells, and then the call. Returns the address of its reply.
    pub fn call(&mut self, move_cells: usize) -> usize {
        self.0.call(move_cells)
    }

    /// Runs only the moves.
    #[wasm_bindgen(js_name = runMoves)]
    pub fn run_moves(&mut self, move_cells: usize) {
        self.0.run_moves(move_cells);
    }

    /// Why the last call was refused.
    pub fn refusal(&mut self) -> JsValue {
        self.0.take_refusal().map_or(JsValue::NULL, refusal)
    }

    /// Keeps a string, and returns its place.
    pub fn intern(&mut self, text: &str) -> usize {
        self.0.intern(text)
    }

    /// Keeps the list of tags at an offset of the input, and returns its place; or -1 if it is wrong.
    #[wasm_bindgen(js_name = internTags)]
    pub fn intern_tags(&mut self, offset: usize) -> i32 {
        self.0.intern_tags(offset).map_or(-1, |place| place as i32)
    }

    /// Forgets every string and list.
    #[wasm_bindgen(js_name = forgetInterned)]
    pub fn forget_interned(&mut self) {
        self.0.forget_interned();
    }

    /// Runs a command, and returns its result as JSON.
    pub fn run(&mut self, command: &str) -> Result<String, JsValue> {
        hitwire_core::run(&mut self.0.world, command).map_err(refusal)
    }

    /// Runs a command, and returns its result or its refusal as JSON.
    #[wasm_bindgen(js_name = runJson)]
    pub fn run_json(&mut self, command: &str) -> String {
        hitwire_core::run_json(&mut self.0.world, command)
    }

    /// Replaces the config. Its Output may be large, and so crosses as numbers.
    pub fn configure(&mut self, config: &str) -> Result<(), JsValue> {
        self.0.world.configure(&Config::from_json(config).map_err(refusal)?).map(drop).map_err(refusal)
    }

    /// A snapshot, which as a command's result would be escaped only to be unescaped.
    pub fn snapshot(&self) -> Result<String, JsValue> {
        self.0.world.snapshot().map_err(refusal)
    }

    /// Restores a snapshot, and returns its `missing`. It comes as UTF-8, since wasm-bindgen would copy a string one character at a time.
    pub fn restore(&mut self, snapshot: &[u8], config: Option<String>) -> Result<JsValue, JsValue> {
        let config = config.map(|config| Config::from_json(&config)).transpose().map_err(refusal)?;
        let snapshot = str::from_utf8(snapshot).unwrap_or_default();
        self.0.world.restore(snapshot, config.as_ref()).map(|result| to_js(&result.missing)).map_err(refusal)
    }

    /// The config's warnings, each with its place.
    pub fn warnings(&self) -> JsValue {
        to_js(&self.0.world.config().warnings().iter().map(Refusal::of_warning).collect::<Vec<_>>())
    }
}
