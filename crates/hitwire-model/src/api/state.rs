use super::{DisguiseState, Offer, Prop, Role, ShapeState, Stunned};
use crate::read::Read;
use crate::values::{Colors, Id, Name, Position, Positive, Table, Tags, TextOr};
use crate::wire::Encode;
use serde::Serialize;
use std::sync::Arc;

/// A picture's asset key, or a strip of frames.
pub type Sprite = TextOr<Strip>;

/// Frames side by side in one picture.
#[derive(Clone, Debug, PartialEq, Serialize, Read, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub struct Strip {
    /// An asset key.
    pub file: Name,
    /// How many there are.
    pub frames: u64,
    /// Frames a second.
    #[serde(default = "usual_fps")]
    pub fps: Positive,
}

fn usual_fps() -> Positive {
    Positive::clamped(10.0)
}

/// How an entity looks.
#[derive(Clone, Debug, PartialEq, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Appearance {
    /// Its size, with every multiplier.
    pub scale: f64,
    /// Its Shape Changer form's id.
    pub shape: Option<Name>,
    /// Its Digivolution form's name, once it has evolved.
    pub evolution: Option<Name>,
    /// Two colours to tint it with.
    pub colors: Option<Colors>,
    /// What to draw instead of its body.
    pub prop: Option<Arc<Prop>>,
    /// The lift to ease toward, a tenth of the way each frame.
    pub height: f64,
    /// Only while an effect gives it a picture of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::Either<String, Strip>>"))]
    pub sprite: Option<Arc<Sprite>>,
}

/// Who steers an entity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Read, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    /// The host's AI runs.
    Free,
    /// Stand still and do not attack.
    Hold,
    /// Face `target` and walk there over the ground.
    Walk,
}

/// How an entity may move. The dead hold.
#[derive(Clone, Debug, PartialEq, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Control {
    pub mode: Mode,
    /// Where to walk.
    pub target: Option<Position>,
    /// What to multiply its usual speed by.
    pub speed_multiplier: f64,
}

/// An entity's bars.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Vitals {
    pub alive: bool,
    pub health: f64,
    /// With every multiplier.
    pub max_health: f64,
    pub stamina: f64,
    pub max_stamina: f64,
}

/// All that the world knows of an entity.
#[derive(Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct EntityState {
    pub id: Id,
    /// Counts every spawn and respawn in the world, from 1.
    pub life: u64,
    pub role: Role,
    pub kind: Option<Name>,
    pub team: Name,
    pub name: Name,
    pub position: Position,
    /// Its own tags.
    pub tags: Tags,
    /// Its role, its own tags, its form's and its effects', each once.
    pub all_tags: Vec<Name>,
    #[serde(flatten)]
    pub vitals: Vitals,
    /// Before any multiplier.
    pub base_max_health: f64,
    /// Before any multiplier.
    pub base_scale: f64,
    /// How far from its position a shot touches it, with its scale.
    pub radius: f64,
    /// What its attacks are multiplied by.
    pub damage_multiplier: f64,
    /// Whether hits are blocked: by the host, a transformation or an effect.
    pub protected: bool,

    pub appearance: Appearance,
    pub control: Control,
    #[serde(flatten)]
    pub mechanics: MechanicStates,
    /// In the order first gained.
    pub effects: Vec<EffectState>,
    /// The effects that it keeps while they do not run, as their mod is off or suspended.
    pub dormant: Vec<Name>,
    /// The declared and built-in stats in force.
    pub stats: Table<f64>,
    /// The same, before any multiplier or modifier.
    pub base_stats: Table<f64>,
    /// Its open offer.
    pub offer: Option<Arc<Offer>>,
    /// Only for a summons, while its tie holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<Id>,
}

/// What the built-in mechanics know of an entity.
#[derive(Debug, Default, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct MechanicStates {
    pub stunned: Option<Stunned>,
    pub black_flash: BlackFlashState,
    pub digivolution: Option<DigivolutionState>,
    pub disguise: Option<DisguiseState>,
    pub shape: Option<ShapeState>,
}

/// An entity's Black Flashes.
#[derive(Debug, Default, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct BlackFlashState {
    /// How many it has landed in a row.
    pub streak: u64,
}

/// How far a Digivolution has come.
#[derive(Clone, Copy, Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum DigivolutionPhase {
    Transforming,
    Evolved,
}

/// An entity's Digivolution.
#[derive(Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct DigivolutionState {
    pub phase: DigivolutionPhase,
    pub form: Name,
    /// Of its transformation; 0 once it has evolved.
    pub remaining_ms: f64,
}

/// An effect that an entity holds.
#[derive(Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct EffectState {
    /// `"pack:effect"`.
    pub effect: Name,
    pub stacks: f64,
    /// `null` if it is endless.
    pub remaining_ms: Option<f64>,
    pub vars: Table<f64>,
    /// Only where an effect can have several instances: who applied this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Id>,
    /// Only with a lifetime in turns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remaining_turns: Option<f64>,
    /// Only for an ability: the world time from which it can be used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ready_ms: Option<f64>,
    /// Only for an ability.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ready_in_turns: Option<f64>,
}
