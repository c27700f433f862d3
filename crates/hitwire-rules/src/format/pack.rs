use super::{Action, Param, Shot, Written};
use hitwire_model::read::Read;
#[cfg(feature = "schema")]
use hitwire_model::schema::Either;
use hitwire_model::{Colors, Json, Name, Names, PlainOr, Sprite, Table, Tags, Text, Trigger, cosmetic};
use serde::Serialize;

/// Mechanics written in JSON.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Pack {
    /// Where an editor finds this schema.
    #[serde(rename = "$schema", skip_serializing)]
    _schema: Option<Text>,
    /// The version of the pack format. A pack of format 1 is rewritten as format 2 as it is read.
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 2)))]
    pub format: u64,
    /// Outside the pack, its effects are named "id:effect".
    pub id: Name,
    /// Settings that expressions read as p.name, and that a config's packParams can override.
    #[serde(default)]
    pub params: Table<Param>,
    /// Passives, statuses, shields and boss phases, by name.
    #[serde(default)]
    pub effects: Table<Effect>,
    /// Stats to declare, unless the game or an earlier pack has.
    pub stats: Option<Table<StatDeclaration>>,
    /// For people to read.
    pub name: Option<Name>,
    /// In semver, such as "1.0.0".
    pub version: Option<Name>,
    /// For people to read.
    pub description: Option<Text>,
    /// For people to read.
    pub authors: Option<Names>,
    /// An asset key, such as "./icon.png".
    pub icon: Option<Text>,
    /// The mods that it cannot load without: by pack id, a semver range such as "^1.2.0" or "*".
    pub requires: Option<Table<Name>>,
    /// The mods that it can do without. While one is absent, its effects have 0 stacks, and actions on them do nothing.
    pub optional: Option<Table<Name>>,
    /// The mods that it cannot load beside.
    pub conflicts: Option<Table<Name>>,
    /// With `false`, a rule that can never act, and an unknown key in a file, are warnings and not errors.
    pub strict: Option<bool>,
    /// With "metres", its distances, speeds and coordinates fit any game. By default they are in the game's own units.
    pub units: Option<Units>,
    /// An https link.
    pub homepage: Option<Text>,
}

#[derive(Clone, Copy, Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "camelCase")]
pub enum Units {
    Metres,
}

/// A default base, or that with bounds.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct StatDeclaration(
    #[cfg_attr(feature = "schema", schemars(with = "Either<f64, Declaration>"))] pub PlainOr<Declaration>,
);

/// A stat that packs can read and modify.
#[derive(Clone, PartialEq, Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub struct Declaration {
    /// For an entity that has none of its own.
    pub base: f64,
    /// A number, or another stat's name.
    #[cfg_attr(feature = "schema", schemars(with = "Option<Either<f64, String>>"))]
    pub min: Option<Written>,
    /// A number, or another stat's name.
    #[cfg_attr(feature = "schema", schemars(with = "Option<Either<f64, String>>"))]
    pub max: Option<Written>,
    /// Whether a respawn brings back the base that the entity spawned with.
    #[serde(default)]
    pub reset: bool,
}

/// Something that an entity holds, in one or more stacks.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Effect {
    /// Gives it to each living entity for which this holds at spawn, at respawn, or when it is first loaded.
    pub attach: Option<Written>,
    /// Numbers that each holder keeps, with their first values. Rules read them as v.name.
    #[serde(default)]
    pub vars: Table<f64>,
    /// Its holder has these while it lasts.
    #[serde(default)]
    pub tags: Tags,
    /// Its holder cannot gain an effect with one of these tags.
    #[serde(default)]
    pub blocks: Tags,
    pub stats: Option<StatModifiers>,
    /// Whether its holder stands still and does not attack.
    #[serde(default)]
    pub holds: bool,
    /// Whether hits on its holder are blocked.
    #[serde(default)]
    pub protects: bool,
    /// Its holder's tint, unless a later effect or a Digivolution gives one.
    #[serde(serialize_with = "cosmetic")]
    pub colors: Option<Colors>,
    /// Auras and music that play while it lasts.
    #[serde(default, serialize_with = "cosmetic")]
    pub show: Vec<EffectShow>,
    /// Its lifetime, from 1/60 s to a year. Without it, it is endless.
    pub seconds: Option<Written>,
    /// The seconds between its `interval` triggers, from 1/60 s to a year.
    pub every: Option<Written>,
    pub stack: Option<Stacking>,
    /// Whether its stats and colours stay on the corpse.
    #[serde(default)]
    pub keep_on_death: bool,
    /// What it does, and when.
    #[serde(default)]
    pub rules: Vec<Rule>,
    /// For people to read.
    #[serde(serialize_with = "cosmetic")]
    pub name: Option<Name>,
    /// For people to read.
    #[serde(serialize_with = "cosmetic")]
    pub description: Option<Text>,
    /// An asset key.
    #[serde(serialize_with = "cosmetic")]
    pub icon: Option<Text>,
    /// Its lifetime in its holder's turns.
    pub turns: Option<Written>,
    /// For items and perks: at death it pauses, and a respawn resumes it.
    pub persists: Option<bool>,
    /// Makes it an ability, for `world.use`.
    pub r#use: Option<Box<Ability>>,
    /// The pools that it is in, each with its weight: "upgrade" for players, and "elite" for foes.
    pub offer: Option<Table<Written>>,
    /// Any JSON for the game, such as a price or a rarity.
    pub data: Option<Json>,
    /// A shot's picture; or its holder's, unless a later effect gives one.
    #[serde(serialize_with = "cosmetic")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<Either<String, hitwire_model::Strip>>"))]
    pub sprite: Option<Sprite>,
    /// Makes it a shot, which `launch` sends and no entity holds.
    pub shot: Option<Box<Shot>>,
}

/// What an ability is aimed at.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "camelCase")]
pub enum Target {
    #[default]
    Foe,
    Ally,
    #[serde(rename = "self")]
    User,
    Point,
}

/// What it takes to use an effect.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Ability {
    /// What it takes of `stamina`, of `health` or of stats' bases.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Table<Written>>,
    /// In seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cooldown: Option<Written>,
    /// In its holder's turns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cooldown_turns: Option<Written>,
    /// A living target or the point must be this near.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<Written>,
    /// It is refused unless this holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#if: Option<Written>,
    /// Whether it can be used while its holder's control is `hold`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub while_held: Option<bool>,
    /// Tells a hotbar how to aim it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    /// Whether the world uses it whenever it is ready, at the nearest foe in range.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub auto: Option<bool>,
}

/// By stat. Each is (base × evolution + adds) × muls, raised to the highest min and cut to the lowest max.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct StatModifiers(pub Table<Modifier>);

/// A change to a stat.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Modifier {
    /// Added before any `mul`.
    pub add: Option<Written>,
    /// Multiplies the sum.
    pub mul: Option<Written>,
    /// The least that the stat then is.
    pub min: Option<Written>,
    /// The most that the stat then is.
    pub max: Option<Written>,
    /// The modifier counts only while this holds.
    pub r#if: Option<Written>,
}

/// An aura or a music that plays while an effect lasts.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(tag = "type"))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum EffectShow {
    /// A pulse around its holder. `effect` is an asset key.
    Aura { effect: Text, colors: Colors },
    /// A track. `sound` is an asset key, and `volume` is from 0 to 1.
    Music { sound: Text, volume: Option<Written> },
}

/// What applying an effect again does to its timer.
#[derive(Clone, Copy, Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum StackTimer {
    /// Starts it again, even if that is shorter.
    Refresh,
    /// Adds to it.
    Extend,
    /// Leaves it.
    Keep,
    /// Starts it again, unless that is shorter. Endless is longest.
    Longest,
}

/// What has an instance of an effect of its own.
#[derive(Clone, Copy, PartialEq, Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum StackPer {
    /// Each holder.
    Holder,
    /// Each life that applies it to a holder.
    Source,
    /// Each time that it is applied.
    Application,
}

/// What applying an effect again does.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Stacking {
    /// The most stacks of one instance. By default, 1.
    #[cfg_attr(feature = "schema", schemars(extend("not" = {"type": "number", "exclusiveMaximum": 1})))]
    pub max: Option<Written>,
    /// By default, "longest".
    pub timer: Option<StackTimer>,
    /// By default, "holder".
    pub per: Option<StackPer>,
    /// The most instances on one holder, by default 16. The oldest makes way.
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 256)))]
    pub instances: Option<u64>,
}

/// What an effect does on a trigger.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Rule {
    pub on: Trigger,
    /// The condition for `do`.
    pub r#if: Option<Written>,
    /// The actions, in order.
    pub r#do: Vec<Action>,
    /// The actions for when `if` is false.
    #[serde(default)]
    pub r#else: Vec<Action>,
    /// Tags its rolls, cooldown and `once` across edits. By default, its position.
    pub id: Option<Name>,
    /// Whether it is not asked again after a `do`, while the effect lasts.
    #[serde(default)]
    pub once: bool,
    /// The seconds after a `do` for which it is not asked.
    pub cooldown: Option<Written>,
    /// Higher runs first; then pack id, effect name and position decide.
    #[serde(default)]
    pub priority: f64,
    /// Whether an `outgoing`, `attack` or `dealt` rule also fires on its holder's indirect hits.
    #[serde(default)]
    pub indirect: bool,
    /// Which custom signal a `signal` rule hears. Without it, all.
    pub name: Option<Name>,
}
