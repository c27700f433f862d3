use super::{DisguisePatch, DisguiseSpec, ShapePatch, ShapeSpec};
use crate::read::Read;

use crate::values::{
    Amount, EntityRef, Handle, Health, Id, Milliseconds, Name, Names, Nullable, Number, Position, Positive,
    Seconds, Table, Tag, Tags,
};
use crate::wire::{Decode, Encode};
use serde::Serialize;
use std::sync::LazyLock;

/// A `player` can land a Black Flash and reveals disguises; an `enemy` can evolve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Read, Encode, Decode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[wire(both)]
pub enum Role {
    Player,
    Enemy,
    #[default]
    Neutral,
}

impl Role {
    /// As a tag, which is also how JSON spells it.
    #[inline]
    pub fn tag(self) -> &'static Tag {
        static TAGS: LazyLock<[Tag; 3]> =
            LazyLock::new(|| ["player", "enemy", "neutral"].map(|name| Name::clipped(name).into()));
        &TAGS[self as usize]
    }
}

/// A new entity.
#[derive(Clone, Debug, Read, Decode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct EntitySpec {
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
    pub stamina: Option<Number>,
    /// Its size before any multiplier.
    #[serde(default = "Positive::one")]
    pub scale: Positive,
    /// By default, the origin.
    pub position: Option<Position>,
    /// Labels that packs can ask for.
    pub tags: Option<Tags>,
    /// Makes it a mimic.
    pub disguise: Option<DisguiseSpec>,
    /// Makes it a shape changer.
    pub shape: Option<ShapeSpec>,
    /// The effects, each `"pack:effect"`, that it has at spawn and at each respawn.
    pub effects: Option<Names>,
    /// Its own bases of declared and built-in stats.
    pub stats: Option<Table<Number>>,
    /// Whose summons it is, for as long as that life lasts.
    pub owner: Option<Id>,
    /// The owner's `life`. With it, the owner need not be in the world any more.
    pub owner_life: Option<Amount>,
    /// The `life` of the first owner in its line, whose summons it counts among.
    pub root_life: Option<Amount>,
    /// After this long it ends, with `vanished`.
    pub lifetime_ms: Option<Milliseconds>,
    /// How far from its position a shot touches it, at a scale of 1. By default, half a metre.
    pub radius: Option<Amount>,
}

/// Changes to an entity. Maximums apply first, then health and stamina, then terrain and thresholds.
/// A list or a map replaces the old one whole.
#[derive(Clone, Debug, Default, Read, Decode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct EntityPatch {
    pub name: Option<Name>,
    pub team: Option<Name>,
    pub tags: Option<Tags>,
    pub position: Option<Position>,
    // Listed before `health`, so that it is the key suggested for `maxHealth`.
    /// Before any multiplier, so that a value echoed back cannot stack.
    pub base_max_health: Option<Positive>,
    /// Above 0: to kill, use `kill`. It does nothing to the dead.
    pub health: Option<Health>,
    /// It does nothing to the dead.
    pub stamina: Option<Number>,
    pub max_stamina: Option<Amount>,
    /// Before any multiplier.
    pub base_scale: Option<Positive>,
    /// The host's own protection, such as invulnerability frames.
    pub protected: Option<bool>,
    pub disguise: Option<DisguisePatch>,
    pub shape: Option<ShapePatch>,
    /// Sets the bases of only these stats.
    pub base_stats: Option<Table<Number>>,
    /// At a scale of 1.
    pub radius: Option<Amount>,
}

/// A straight wall, which stops shots. Its height does not count.
#[derive(Clone, Copy, Debug, Serialize, Read, Decode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Wall {
    pub from: Position,
    pub to: Position,
}

/// Declares a struct with the fields of a hit, around its own.
macro_rules! with_hit_fields {
    ($(#[$meta:meta])* struct $name:ident { $($own:tt)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Read, Decode)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase")]
        pub struct $name {
            /// Who deals it. One that is not in the world counts as `null`.
            #[serde(default)]
            #[cfg_attr(feature = "schema", schemars(with = "crate::schema::OrNull<Id>"))]
            pub source: Nullable<EntityRef>,
            $($own)*
            /// Before any multiplier.
            pub amount: Amount,
            /// Poison, a trap or reflected damage: it uses none of the source's multipliers.
            #[serde(default)]
            pub indirect: bool,
            /// Labels that packs can ask for, such as `"fire"`.
            pub tags: Option<Tags>,
            /// The host's armour, taken off after the attack phase.
            #[serde(default)]
            pub reduction: Amount,
            /// `reduction` takes the amount no lower than this.
            #[serde(default)]
            pub minimum: Amount,
            /// Hits in a row from one source with one `attackId` are one swing, and share a Black Flash roll.
            pub attack_id: Option<Number>,
            /// When it is not the source's `life`, the hit has no source. For pooled ids.
            pub source_life: Option<Number>,
            /// Numbers that packs read as `data.*`.
            pub data: Option<Table<Number>>,
        }
    };
}

with_hit_fields! {
    /// Damage to deal. It is an attack if it has a living source other than its target, and is not `indirect`.
    struct Hit {
        pub target: EntityRef,
    }
}

with_hit_fields! {
    /// One swing at many targets.
    struct AreaHit {
        /// In the order in which they are struck. One that has left the world is `blocked: "gone"`.
        pub targets: Vec<EntityRef>,
    }
}

/// The use of an ability.
#[derive(Clone, Debug, Read, Decode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Use {
    pub entity: EntityRef,
    /// `"pack:effect"`, which must have a `use`.
    pub effect: Name,
    /// One that is not in the world counts as `null`.
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(with = "crate::schema::OrNull<Id>"))]
    pub target: Nullable<EntityRef>,
    /// Where it is aimed. By default at the target, or else at the user.
    pub point: Option<Position>,
    /// Numbers that its rules read as `data.*`.
    pub data: Option<Table<Number>>,
}

/// Health and stamina to give back. It does nothing to the dead.
#[derive(Clone, Debug, Read, Decode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Heal {
    pub target: EntityRef,
    #[serde(default)]
    pub health: Amount,
    #[serde(default)]
    pub stamina: Amount,
    /// The healer. One that is not in the world counts as `null`.
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(with = "crate::schema::OrNull<Id>"))]
    pub source: Nullable<EntityRef>,
    /// Labels that packs can ask for.
    pub tags: Option<Tags>,
}

/// Something that happened in the host's game. One whose `entity` is optional goes to all without it.
#[derive(Clone, Debug, Read, Decode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(tag = "type"))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Signal {
    /// Stuns a living entity. It replaces an earlier freeze and ends dizziness.
    Freeze { entity: EntityRef, duration_ms: Milliseconds },
    /// Stuns a living entity, unless it is frozen.
    Dizzy { entity: EntityRef, duration_ms: Milliseconds },
    /// A mimic that is walking home has met a wall, and is moved there.
    HitWall { entity: EntityRef },
    /// A map has loaded or a battle is over: mimics hide at once.
    ResetDisguise { entity: Option<EntityRef> },
    /// Orders a commander to take its other shape.
    ChangeShape { entity: EntityRef },
    /// From now on, only a shape changer's first actions can be ordered.
    BattleStarted { entity: Option<EntityRef> },
    /// Shape changers take their way back, and those in a dying shape vanish.
    BattleEnded { entity: Option<EntityRef> },
    /// A shape changer has spent an action in battle.
    Acted { entity: EntityRef },
    /// A shape changer has reached home, and takes its `atHome` form.
    ReachedHome { entity: EntityRef },
    /// Gives an entity a pack's effect, named `"pack:effect"`.
    Apply {
        entity: EntityRef,
        effect: Name,
        #[serde(default)]
        #[cfg_attr(feature = "schema", schemars(with = "crate::schema::OrNull<Id>"))]
        source: Nullable<EntityRef>,
        /// By default, one.
        stacks: Option<Amount>,
        /// In place of the effect's own lifetime.
        seconds: Option<Seconds>,
        /// In place of the effect's own lifetime in turns.
        turns: Option<Amount>,
        /// New values for some of its vars.
        vars: Option<Table<Number>>,
    },
    /// Takes away stacks, by default all, of one effect or of those with a tag, oldest first.
    Remove { entity: EntityRef, effect: Option<Name>, tag: Option<Name>, stacks: Option<Amount> },
    /// Fires the packs' `signal` rules, which read the numbers as `data.*`.
    Custom {
        name: Name,
        entity: Option<EntityRef>,
        data: Option<Table<Number>>,
        /// Whom its rules know as `other`.
        #[serde(default)]
        #[cfg_attr(feature = "schema", schemars(with = "crate::schema::OrNull<Id>"))]
        other: Nullable<EntityRef>,
    },
    /// A turn begins.
    TurnStart { entity: Option<EntityRef> },
    /// A turn ends, and then effects and cooldowns count it.
    TurnEnd { entity: Option<EntityRef> },
    /// Lets a suspended mod run again.
    Resume { pack: Name },
}

impl EntitySpec {
    /// A neutral entity with this much health, and every other default.
    pub fn new(id: Id, max_health: Positive) -> Self {
        Self {
            id,
            role: Role::Neutral,
            kind: Nullable(None),
            team: None,
            name: None,
            max_health: Some(max_health),
            health: None,
            max_stamina: Amount::default(),
            stamina: None,
            scale: Positive::one(),
            position: None,
            tags: None,
            disguise: None,
            shape: None,
            effects: None,
            stats: None,
            owner: None,
            owner_life: None,
            root_life: None,
            lifetime_ms: None,
            radius: None,
        }
    }
}

impl Hit {
    /// A hit with no source and no options.
    pub fn new(target: impl Into<EntityRef>, amount: Amount) -> Self {
        Self {
            source: Nullable(None),
            target: target.into(),
            amount,
            indirect: false,
            tags: None,
            reduction: Amount::default(),
            minimum: Amount::default(),
            attack_id: None,
            source_life: None,
            data: None,
        }
    }

    /// The same hit, dealt by `source`.
    pub fn by(self, source: impl Into<EntityRef>) -> Self {
        Self { source: Nullable(Some(source.into())), ..self }
    }
}

impl AreaHit {
    /// Its targets, and the rest of it as a hit on nobody.
    pub fn split(self) -> (Vec<EntityRef>, Hit) {
        let Self {
            source,
            targets,
            amount,
            indirect,
            tags,
            reduction,
            minimum,
            attack_id,
            source_life,
            data,
        } = self;
        let target = Handle::default().into();
        (
            targets,
            Hit { source, target, amount, indirect, tags, reduction, minimum, attack_id, source_life, data },
        )
    }
}

impl Signal {
    /// Whom it is for, or `None` for every entity.
    pub fn entity(&self) -> Option<&EntityRef> {
        use Signal::*;
        match self {
            Freeze { entity, .. }
            | Dizzy { entity, .. }
            | HitWall { entity }
            | ChangeShape { entity }
            | Acted { entity }
            | ReachedHome { entity }
            | Apply { entity, .. }
            | Remove { entity, .. } => Some(entity),
            ResetDisguise { entity }
            | BattleStarted { entity }
            | BattleEnded { entity }
            | TurnStart { entity }
            | TurnEnd { entity }
            | Custom { entity, .. } => entity.as_ref(),
            Resume { .. } => None,
        }
    }
}
