use crate::read::Read;
use crate::values::{Amount, Name, Nullable, Number, Position, TextOr};
use crate::wire::{Decode, Encode};
use serde::Serialize;

/// How an entity is stunned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Read, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Stunned {
    Frozen,
    Dizzy,
}

/// Three numbers: a scale, an offset, or a rotation in degrees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Read, Encode, Decode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[wire(both, point)]
pub struct Vec3 {
    /// Along the x axis.
    pub x: Number,
    /// Along the y axis.
    pub y: Number,
    /// Along the z axis.
    pub z: Number,
}

/// What is drawn instead of a mimic's body.
#[derive(Debug, PartialEq, Serialize, Read, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Prop {
    pub name: Name,
    pub scale: Vec3,
    pub offset: Vec3,
    /// In degrees.
    pub rotation: Vec3,
}

/// A prop. `Cactus`, `Mushroom`, `CursedSkull` and `Plumpling` have transforms of their own by
/// default, and any other name the identity.
#[derive(Clone, Debug, Serialize, Read, Decode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct PropSpec {
    /// The host's key for its picture or model.
    pub name: Name,
    pub scale: Option<Vec3>,
    pub offset: Option<Vec3>,
    /// In degrees.
    pub rotation: Option<Vec3>,
}

/// Makes an entity a mimic: a prop until a player comes near.
#[derive(Clone, Debug, Serialize, Read, Decode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct DisguiseSpec {
    /// The prop, or only its name.
    #[cfg_attr(feature = "schema", schemars(with = "crate::schema::Either<String, PropSpec>"))]
    pub prop: TextOr<PropSpec>,
    /// Another living player strictly nearer than this is in range.
    pub radius: Amount,
    /// Where it walks before it hides. By default, where it spawned.
    pub home: Option<Position>,
    /// How near home is near enough. By default 2, or a quarter of `radius` when that is more.
    pub home_radius: Option<Amount>,
    /// Its lift when revealed, for fliers.
    #[serde(default)]
    pub height: Number,
    /// Whether it drops the disguise for good, in place of its first step in range.
    #[serde(default)]
    pub once: bool,
    /// Whether its next step is in range after a hit that deals damage.
    #[serde(default)]
    pub reveal_on_damage: bool,
}

impl DisguiseSpec {
    /// The same with its distances this many times as long.
    pub fn scaled(&self, unit: f64) -> Self {
        let distance = |distance: Amount| Amount::clamped(distance.get() * unit);
        Self {
            radius: distance(self.radius),
            home: self.home.map(|home| Position::clamped(home.axes().map(|axis| axis * unit))),
            home_radius: self.home_radius.map(distance),
            height: Number::clamped(self.height.get() * unit),
            ..self.clone()
        }
    }
}

/// What the host knows of a mimic's surroundings. It does nothing to an entity with no disguise.
#[derive(Clone, Debug, Read, Decode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct DisguisePatch {
    /// The host's own verdict, from line of sight or stealth. `null` goes back to the radius.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::OrNull<bool>>"))]
    pub in_range: Option<Nullable<bool>>,
    /// False at a ledge: it holds rather than walks home.
    pub ground_ahead: Option<bool>,
    /// False, as in a cutscene, stops its steps and shows the prop exactly when the countdown is -1.
    pub active: Option<bool>,
    pub home: Option<Position>,
}

/// An entity's disguise.
#[derive(Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct DisguiseState {
    /// Whether the prop is shown.
    pub disguised: bool,
    /// Frames until it hides: 120 while a player is in range, and -1 at rest.
    pub countdown: i32,
    pub in_range: bool,
}

/// Why a disguise was dropped for good.
#[derive(Clone, Copy, Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum DropCause {
    Once,
    Death,
    Digivolution,
    Respawn,
    Pack,
}
