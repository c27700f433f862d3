use super::Role;
use crate::mechanics::Stunned;
use crate::mechanics::black_flash::BlackFlashState;
use crate::mechanics::digivolution::DigivolutionState;
use crate::mechanics::disguise::{DisguiseState, Prop};
use crate::mechanics::shape_changer::ShapeState;
use crate::packs::EffectState;
use crate::values::{Colors, Id, Name, Names, Position};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// How an entity looks.
#[derive(Clone, Debug, PartialEq, Serialize)]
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
    pub prop: Option<Rc<Prop>>,
    /// The lift to ease toward, a tenth of the way each frame.
    pub height: f64,
}

/// Who steers an entity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
#[derive(Clone, Debug, PartialEq, Serialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct EntityState<'w> {
    pub id: &'w Id,
    /// Counts every spawn and respawn in the world, from 1.
    pub life: u64,
    pub role: Role,
    pub kind: &'w Option<Name>,
    pub team: &'w str,
    pub name: &'w Name,
    pub position: Position,
    /// Its own tags.
    pub tags: &'w Names,
    /// Its role, its own tags, its form's and its effects', each once.
    pub all_tags: Vec<&'w str>,
    #[serde(flatten)]
    pub vitals: Vitals,
    /// Before any multiplier.
    pub base_max_health: f64,
    /// Before any multiplier.
    pub base_scale: f64,
    /// What its attacks are multiplied by.
    pub damage_multiplier: f64,
    /// Whether hits are blocked: by the host, a transformation or an effect.
    pub protected: bool,
    pub stunned: Option<Stunned>,
    pub appearance: Appearance,
    pub control: Control,
    pub black_flash: BlackFlashState,
    pub digivolution: Option<DigivolutionState>,
    pub disguise: Option<DisguiseState>,
    pub shape: Option<ShapeState>,
    /// In the order first gained.
    pub effects: Vec<EffectState>,
}
