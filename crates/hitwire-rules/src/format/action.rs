//! Actions as their author writes them.

use super::{Toward, Written};
use hitwire_model::read::Read;
#[cfg(feature = "schema")]
use hitwire_model::schema::Either;
use hitwire_model::{
    DisguiseSpec, Label, Name, Names, NotificationStyle, PlainOr, Role, Table, Tag, Tags, Text, TextOr,
    cosmetic,
};
use serde::Serialize;

/// Text to fill in. It may be as long as a pack, since it is clamped once it is filled.
pub type Template = Label<{ 16 << 20 }>;

macro_rules! written_action {
    (
        options { $($(#[$doc:meta])* $option:ident: $type:ty,)* }
        $($(#[$kind_doc:meta])* $kind:ident $($aimed:ident)? {
            $(#[$meta:meta])* $verb:ident: $written:ty => $compiled:ty $(, $key:ident => $key_type:ty)*
        })*
    ) => {
        /// One thing to do, such as `damage` or `apply`, with the keys that go with it.
        #[derive(Serialize, Read)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase")]
        pub struct Action {
            /// Skips the action unless it holds. It is asked once, before aiming.
            pub r#if: Option<Written>,
            /// Whom it is aimed at. By default, the holder.
            #[cfg_attr(feature = "schema", schemars(with = "Option<Either<Party, Near>>"))]
            pub to: Option<TextOr<Box<Near>>>,
            // Nearly all are absent, and a writer is slow to find that out.
            $($(#[$kind_doc])* $(#[$meta])* #[serde(skip_serializing_if = "Option::is_none")] pub $verb: Option<$written>,)*
            $($(#[$doc])* #[serde(skip_serializing_if = "Option::is_none")] pub $option: Option<$type>,)*
        }
    };
}
with_actions!(written_action);

/// One of those whom a rule knows.
#[derive(Clone, Copy, PartialEq, Serialize, Read)]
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
    /// Whose summons the holder is.
    Owner,
    /// The candidate of a search.
    It,
}

/// A search among the other living entities, nearest first. Each is `it` here and in the action.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Near {
    /// The greatest distance. By default, any.
    pub near: Option<Written>,
    /// Which of them count.
    pub r#if: Option<Written>,
    /// The most that count.
    pub limit: Option<Written>,
    /// The centre. By default, the holder.
    pub around: Option<Place>,
    /// Puts those with the lowest value first.
    pub sort: Option<Written>,
    /// With `true`, it searches the dead in place of the living.
    pub dead: Option<bool>,
}

/// A party, the "point" of a use or of a shot, or coordinates.
#[derive(Clone, Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Place(
    #[cfg_attr(feature = "schema", schemars(with = "Either<Either<Party, UsePoint>, Coordinates>"))]
    pub  TextOr<Box<Coordinates>>,
);

#[cfg(feature = "schema")]
struct UsePoint;
#[cfg(feature = "schema")]
hitwire_model::inline_schema!(UsePoint, {"const": "point", "description": "Where the ability is aimed, or where the shot is."});

/// A place or an offset, in expressions.
#[derive(Clone, Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Coordinates {
    pub x: Written,
    pub y: Written,
    pub z: Option<Written>,
}

/// The effects that have a tag.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ByTag {
    /// Such as "debuff".
    pub tag: Tag,
}

/// One draw from a pool.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FromPool {
    /// Such as "elite".
    pub pool: Name,
}

/// A creature to ask the game for.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Summon {
    /// The game's label for it. It and `maxHealth` are required, unless `copy` gives them.
    pub kind: Option<Name>,
    pub max_health: Option<Written>,
    /// By default, where the action is aimed.
    pub at: Option<Place>,
    /// By default, the holder's.
    pub role: Option<Role>,
    /// What messages call it.
    pub name: Option<Name>,
    /// Labels that packs can ask for.
    pub tags: Option<Tags>,
    /// Its own bases.
    pub stats: Option<Table<Written>>,
    /// Those that it has at spawn.
    pub effects: Option<Names>,
    /// After this long it vanishes.
    pub seconds: Option<Written>,
    /// How many of this kind its root owner may have: by default 8, and at most 64.
    pub max: Option<Written>,
    /// By default, the holder's.
    pub team: Option<Name>,
    /// The party whose kind, name, tags, max health, scale and bases it has, where the other keys give none.
    pub copy: Option<Party>,
}

/// A change to a hit.
#[derive(Serialize, Read)]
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
#[derive(Clone, Copy, PartialEq, Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Pool {
    Health,
    Stamina,
}

/// One outcome of a `pick`.
#[derive(Serialize, Read)]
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
        #[derive(Serialize, Read)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(tag = "type"))]
        #[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
        pub enum Emit {
            $($(#[$doc])* $kind { $($needed: $needed_written,)? $($key: Option<$written>),* },)*
        }
    };
}
with_emits!(written_emit);
