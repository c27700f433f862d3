use crate::mechanics::disguise::{DisguisePatch, DisguiseSpec};
use crate::mechanics::shape_changer::{ShapePatch, ShapeSpec};
use crate::values::{Amount, Health, Id, Milliseconds, Name, Names, Position, Positive};
use hitwire_json::{Nullable, Table};
use serde::{Deserialize, Serialize};

/// A `player` can land a Black Flash and reveals disguises; an `enemy` can evolve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Role {
    Player,
    Enemy,
    #[default]
    Neutral,
}

impl Role {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::Enemy => "enemy",
            Self::Neutral => "neutral",
        }
    }
}

/// A new entity.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct EntitySpec {
    /// No other entity in the world may have it.
    pub id: Id,
    #[serde(default)]
    pub role: Role,
    /// The host's own label, such as a sprite key.
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(with = "crate::schema::OrNull<Name>"))]
    pub kind: Nullable<Name>,
    /// Who counts as an ally in packs. By default, its role.
    pub team: Option<Name>,
    /// What messages call it. By default, its id.
    pub name: Option<Name>,
    /// Required, unless `shape` gives it.
    pub max_health: Option<Positive>,
    /// By default, full.
    pub health: Option<Positive>,
    #[serde(default)]
    pub max_stamina: Amount,
    /// By default, full.
    pub stamina: Option<f64>,
    /// Its size before any multiplier.
    #[serde(default = "Positive::one")]
    pub scale: Positive,
    /// By default, the origin.
    pub position: Option<Position>,
    /// Labels that packs can ask for.
    pub tags: Option<Names>,
    /// Makes it a mimic.
    pub disguise: Option<DisguiseSpec>,
    /// Makes it a shape changer.
    pub shape: Option<ShapeSpec>,
    /// The effects, each `"pack:effect"`, that it has at spawn and at each respawn.
    pub effects: Option<Names>,
}

/// Changes to an entity. Maximums apply first, then health and stamina, then terrain and thresholds.
/// A list or a map replaces the old one whole.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct EntityPatch {
    pub name: Option<Name>,
    pub team: Option<Name>,
    pub tags: Option<Names>,
    pub position: Option<Position>,
    // Listed before `health`, so that it is the key suggested for `maxHealth`.
    /// Before any multiplier, so that a value echoed back cannot stack.
    pub base_max_health: Option<Positive>,
    /// Above 0: to kill, use `kill`. It does nothing to the dead.
    pub health: Option<Health>,
    /// It does nothing to the dead.
    pub stamina: Option<f64>,
    pub max_stamina: Option<Amount>,
    /// Before any multiplier.
    pub base_scale: Option<Positive>,
    /// The host's own protection, such as invulnerability frames.
    pub protected: Option<bool>,
    pub disguise: Option<DisguisePatch>,
    pub shape: Option<ShapePatch>,
}

/// Damage to deal. It is an attack if it has a living source other than its target, and is not `indirect`.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Hit {
    /// Who deals it. One that is not in the world counts as `null`.
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(with = "crate::schema::OrNull<Id>"))]
    pub source: Nullable<Id>,
    pub target: Id,
    /// Before any multiplier.
    pub amount: Amount,
    /// Poison, a trap or reflected damage: it uses none of the source's multipliers.
    #[serde(default)]
    pub indirect: bool,
    /// Labels that packs can ask for, such as `"fire"`.
    pub tags: Option<Names>,
    /// The host's armour, taken off after the attack phase.
    #[serde(default)]
    pub reduction: Amount,
    /// `reduction` takes the amount no lower than this.
    #[serde(default)]
    pub minimum: Amount,
    /// Hits in a row from one source with one `attackId` are one swing, and share a Black Flash roll.
    pub attack_id: Option<f64>,
    /// When it is not the source's `life`, the hit has no source. For pooled ids.
    pub source_life: Option<f64>,
}

/// Health and stamina to give back. It does nothing to the dead.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Heal {
    pub target: Id,
    #[serde(default)]
    pub health: Amount,
    #[serde(default)]
    pub stamina: Amount,
}

/// Something that happened in the host's game. One whose `entity` is optional goes to all without it.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(tag = "type"))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Signal {
    /// Stuns a living entity. It replaces an earlier freeze and ends dizziness.
    Freeze { entity: Id, duration_ms: Milliseconds },
    /// Stuns a living entity, unless it is frozen.
    Dizzy { entity: Id, duration_ms: Milliseconds },
    /// A mimic that is walking home has met a wall, and is moved there.
    HitWall { entity: Id },
    /// A map has loaded or a battle is over: mimics hide at once.
    ResetDisguise { entity: Option<Id> },
    /// Orders a commander to take its other shape.
    ChangeShape { entity: Id },
    /// From now on, only a shape changer's first actions can be ordered.
    BattleStarted { entity: Option<Id> },
    /// Shape changers take their way back, and those in a dying shape vanish.
    BattleEnded { entity: Option<Id> },
    /// A shape changer has spent an action in battle.
    Acted { entity: Id },
    /// A shape changer has reached home, and takes its `atHome` form.
    ReachedHome { entity: Id },
    /// Gives an entity one stack of a pack's effect, named `"pack:effect"`.
    Apply {
        entity: Id,
        effect: Name,
        #[serde(default)]
        #[cfg_attr(feature = "schema", schemars(with = "crate::schema::OrNull<Id>"))]
        source: Nullable<Id>,
    },
    /// Ends a pack's effect on an entity.
    Remove { entity: Id, effect: Name },
    /// Fires the packs' `signal` rules, which read the numbers as `data.*`.
    Custom {
        name: Name,
        entity: Option<Id>,
        #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::Map<f64>>"))]
        data: Option<Table<f64>>,
    },
}
