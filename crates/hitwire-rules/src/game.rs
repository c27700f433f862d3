//! What a game says of itself, so that mods can fit it.

use hitwire_model::read::Read;
use hitwire_model::{Name, Positive, Table, Up};
use serde::Serialize;

/// The game's description. Only `metre` and `up` change results; the rest tells which mods can act in it.
#[derive(Clone, Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Game {
    /// A mod may name it in `requires`.
    pub id: Option<Name>,
    /// In semver, such as "1.2.0".
    pub version: Option<Name>,
    /// The game's units in a metre, by default 1. A person is about a metre wide.
    pub metre: Option<Positive>,
    /// The axis that is height. By default, z.
    pub up: Option<Up>,
    /// The kinds that it spawns.
    pub kinds: Option<Vec<Name>>,
    /// The tags that it gives entities.
    pub tags: Option<Vec<Name>>,
    /// The tags that it gives hits and heals.
    pub hit_tags: Option<Vec<Name>>,
    /// The custom signals that it sends, with their data keys.
    pub signals: Option<Table<Vec<Name>>>,
    /// The pack events that it acts on, with their data keys.
    pub events: Option<Table<Vec<Name>>>,
    /// The pools that it offers from.
    pub pools: Option<Vec<Name>>,
    /// The mods' effects that its code hands out by name.
    pub effects: Option<Vec<Name>>,
    /// What it does for packs.
    pub answers: Option<Vec<Answer>>,
}

/// Something that only a game can do for a pack.
#[derive(Clone, Copy, Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "camelCase")]
pub enum Answer {
    /// It lets players use abilities.
    Use,
    /// It moves a body at `pushRequested`.
    Push,
    /// It spawns a creature at `summonRequested`.
    Summon,
    /// It sends `turnStart` and `turnEnd`.
    Turns,
}

impl Answer {
    pub fn name(self) -> &'static str {
        ["use", "push", "summon", "turns"][self as usize]
    }
}
