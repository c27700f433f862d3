//! A pack as its author writes it.

use hitwire_model::{
    Colors, Label, Name, NotificationStyle, Scalar, Table, Tag, Tags, Text, TextOr, Trigger, cosmetic,
    expected,
};
use serde::{Deserialize, Deserializer, Serialize};
use std::sync::Arc;

/// Text to fill in. It may be as long as a pack, since it is clamped once it is filled.
pub type Template = Label<{ 16 << 20 }>;

/// A number, a boolean, or an expression such as "hit.dealt * p.steal".
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Expr"))]
#[serde(untagged)]
pub enum Written {
    Number(f64),
    Bool(bool),
    Text(Arc<str>),
}

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Scalar::unquoted(deserializer)? {
            Scalar::Number(number) => Ok(Self::Number(number)),
            Scalar::Bool(value) => Ok(Self::Bool(value)),
            Scalar::Text(text) => Ok(Self::Text(text)),
            Scalar::Other => Err(expected("a number, true, false or an expression in quotes")),
        }
    }
}

/// Mechanics written in JSON.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Pack {
    /// Where an editor finds this schema.
    #[serde(rename = "$schema", skip_serializing)]
    _schema: Option<Text>,
    /// The version of the pack format.
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 1)))]
    pub format: u64,
    /// Outside the pack, its effects are named "id:effect".
    pub id: Name,
    /// Numbers that expressions read as p.name, and that a config's packParams can override.
    #[serde(default)]
    pub params: Table<f64>,
    /// Passives, statuses, shields and boss phases, by name.
    pub effects: Table<Effect>,
}

/// Something that an entity holds, once, in one or more stacks.
#[derive(Serialize, Deserialize)]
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
    pub stats: Option<Box<StatModifiers>>,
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
    #[serde(default)]
    pub stack: Stacking,
    /// Whether its stats and colours stay on the corpse.
    #[serde(default)]
    pub keep_on_death: bool,
    /// What it does, and when.
    #[serde(default)]
    pub rules: Vec<Rule>,
}

/// Each stat is (base × evolution + adds) × muls. These read only p.* and stacks.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct StatModifiers {
    pub max_health: Option<Modifier>,
    /// Its holder's size.
    pub scale: Option<Modifier>,
    /// Its holder's speed, from a base of 1.
    pub speed: Option<Modifier>,
    /// Its holder's attacks, from a base of 1.
    pub damage: Option<Modifier>,
    /// Every heal of its holder's health, from a base of 1.
    pub healing: Option<Modifier>,
}

/// A change to a stat.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Modifier {
    /// Added before any `mul`.
    pub add: Option<Written>,
    /// Multiplies the sum.
    pub mul: Option<Written>,
}

/// An aura or a music that plays while an effect lasts.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(tag = "type"))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum EffectShow {
    /// A pulse around its holder. `effect` is an asset key.
    Aura { effect: Text, colors: Colors },
    /// A track. `sound` is an asset key, and `volume` is from 0 to 1.
    Music { sound: Text, volume: Option<Written> },
}

/// What applying an effect again does to its timer.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum StackTimer {
    /// Starts it again, even if that is shorter.
    Refresh,
    /// Adds to it.
    Extend,
    /// Leaves it.
    Keep,
}

/// What applying an effect again does.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[serde(default)]
pub struct Stacking {
    /// The most stacks.
    #[cfg_attr(feature = "schema", schemars(range(min = 1)))]
    pub max: u64,
    pub timer: StackTimer,
}

impl Default for Stacking {
    fn default() -> Self {
        Self { max: 1, timer: StackTimer::Refresh }
    }
}

/// What an effect does on a trigger.
#[derive(Serialize, Deserialize)]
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

macro_rules! written_action {
    (options { $($(#[$doc:meta])* $option:ident: $type:ty,)* }
     $($(#[$kind_doc:meta])* $kind:ident $($aimed:ident)? {
        $(#[$meta:meta])* $verb:ident: $written:ty => $compiled:ty $(, $key:ident => $key_type:ty)*
     })*) => {
        /// One thing to do, such as `damage` or `apply`, with the keys that go with it.
        #[derive(Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase")]
        pub struct Action {
            /// Skips the action unless it holds. It is asked once, before aiming.
            pub r#if: Option<Written>,
            /// Whom it is aimed at. By default, the holder.
            #[cfg_attr(feature = "schema", schemars(with = "Option<hitwire_model::schema::Either<Party, Near>>"))]
            pub to: Option<TextOr<Box<Near>>>,
            $($(#[$kind_doc])* $(#[$meta])* pub $verb: Option<$written>,)*
            $($(#[$doc])* pub $option: Option<$type>,)*
        }
    };
}
with_actions!(written_action);

/// One of those whom a rule knows.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Party {
    /// The effect's holder.
    #[serde(rename = "self")]
    Holder,
    /// The hit's other party.
    Other,
    /// Who applied the effect.
    Source,
}

/// The other living entities near the holder, nearest first. Each is `other` in `if` and in the action.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Near {
    /// The greatest distance.
    pub near: Written,
    /// Which of them count.
    pub r#if: Option<Written>,
    /// The most that count.
    pub limit: Option<u64>,
}

/// A change to a hit.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Modify {
    /// In `attack` and `defend`: added before any `mul` of the phase.
    pub add: Option<Written>,
    /// In `attack` and `defend`: multiplies the sum.
    pub mul: Option<Written>,
    /// In `absorb` and `lethal`: the new amount.
    pub set: Option<Written>,
    /// In `attack` and `defend`: a tag to give it.
    pub tag: Option<Tag>,
}

/// What a heal fills.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Pool {
    Health,
    Stamina,
}

/// One outcome of a `pick`.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Branch {
    /// How likely it is, relative to the others. By default, 1.
    pub weight: Option<Written>,
    /// Its actions.
    pub r#do: Vec<Action>,
}

macro_rules! written_emit {
    ($($(#[$doc:meta])* $kind:ident {
        $($needed:ident: $needed_written:ty => $needed_type:ty)?; $($key:ident: $written:ty => $type:ty),*
    })*) => {
        /// A one-shot directive. Numbers take expressions, and `text` takes {expression}. `audience` is the
        /// one player who should see it; by default, everyone does.
        #[derive(Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(tag = "type"))]
        #[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
        pub enum Emit {
            $($(#[$doc])* $kind { $($needed: $needed_written,)? $($key: Option<$written>),* },)*
        }
    };
}
with_emits!(written_emit);
