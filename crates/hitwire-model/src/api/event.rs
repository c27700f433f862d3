use super::{Blocked, ChangeCause, DropCause, RefusalReason, Role, Vitals};
use crate::read::Read;
use crate::values::{Handle, Id, Name, Names, Position, Table, Tags, Text};
use crate::wire::Encode;
use serde::Serialize;
use std::sync::Arc;

/// What the mods had used up when one was suspended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Read, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum SuspendReason {
    /// Their allowance of work.
    Fuel,
    /// Their allowance of events.
    Events,
    /// Their room for effects, in the world or on one entity.
    Room,
}

/// A fact for game logic. `timeMs` is the world time at which it happened, which may lie inside a
/// tick. Later releases may add types, so ignore those that you do not know.
#[derive(Clone, Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    /// An entity has joined. Its `vitals`, `appearance` and `control` are in the same Output.
    Spawned {
        time_ms: f64,
        entity: Handle,
        role: Role,
        kind: Option<Name>,
        name: Name,
        tags: Tags,
        position: Position,
    },
    /// Its name or its own tags changed.
    Updated { time_ms: f64, entity: Handle, name: Name, tags: Tags },
    /// An entity has left.
    Despawned { time_ms: f64, entity: Handle },
    /// A hit was not blocked.
    Damaged {
        time_ms: f64,
        entity: Handle,
        source: Option<Handle>,
        /// After every multiplier and reduction.
        amount: f64,
        /// The health that it removed.
        dealt: f64,
        /// What is left, after any second shape.
        health: f64,
        tags: Tags,
        indirect: bool,
        /// The pack effect that made the hit.
        effect: Option<Name>,
    },
    /// Its health rose by `amount`, through a heal.
    Healed { time_ms: f64, entity: Handle, amount: f64, health: f64 },
    /// Sent once per life. Its health is 0.
    Died { time_ms: f64, entity: Handle, killer: Option<Handle> },
    /// Its bars changed in a way that `damaged`, `healed` and `died` do not tell.
    Vitals {
        time_ms: f64,
        entity: Handle,
        #[serde(flatten)]
        vitals: Vitals,
    },
    /// An attack flashed. `base` and `amount` are its damage before and after the factor.
    BlackFlash { time_ms: f64, source: Handle, target: Handle, streak: u64, base: f64, amount: f64 },
    /// A miss or a death ended a streak of Black Flashes.
    StreakEnded { time_ms: f64, entity: Handle, streak: u64 },
    /// An enemy began to transform.
    DigivolutionStarted { time_ms: f64, entity: Handle, form: Name, duration_ms: f64 },
    /// An enemy has evolved.
    DigivolutionFinished { time_ms: f64, entity: Handle, form: Name, max_health: f64, scale: f64 },
    /// A mimic's prop went.
    Revealed { time_ms: f64, entity: Handle },
    /// A mimic's prop came back.
    Disguised { time_ms: f64, entity: Handle },
    /// A mimic has lost its disguise for good.
    DisguiseDropped { time_ms: f64, entity: Handle, cause: DropCause },
    /// A mimic respawned for the first time, and should now wander.
    WanderStarted { time_ms: f64, entity: Handle, speed: f64, grounded_after_ms: f64 },
    /// A shape changer took another form.
    ShapeChanged { time_ms: f64, entity: Handle, from: Name, to: Name, cause: ChangeCause },
    /// An order to change shape could not be obeyed.
    ShapeChangeRefused { time_ms: f64, entity: Handle, reason: RefusalReason },
    /// Its new form has no slot for an item, which is gone for good.
    ItemDestroyed { time_ms: f64, entity: Handle, item: Name, slot: Name },
    /// The battle ended while it was in a dying shape, its lifetime ran out, or a rule made it vanish. It is dead, with no `died`.
    Vanished { time_ms: f64, entity: Handle },
    /// It gained an effect, or the effect's stacks, source or end changed.
    EffectApplied {
        time_ms: f64,
        entity: Handle,
        effect: Name,
        stacks: f64,
        source: Option<Id>,
        ends_ms: Option<f64>,
        /// Only with a lifetime in turns.
        #[serde(skip_serializing_if = "Option::is_none")]
        remaining_turns: Option<f64>,
        /// Only for an ability: the world time from which it can be used.
        #[serde(skip_serializing_if = "Option::is_none")]
        ready_ms: Option<f64>,
        /// Only for an ability.
        #[serde(skip_serializing_if = "Option::is_none")]
        ready_in_turns: Option<f64>,
    },
    /// An effect ended, or became dormant.
    EffectRemoved { time_ms: f64, entity: Handle, effect: Name },
    /// A pack's own event, for game logic such as rewards.
    PackEvent { time_ms: f64, entity: Handle, effect: Name, name: Name, data: Table<f64> },
    /// Some of a pack's work was skipped. `path` is the place within the effect.
    PackProblem { time_ms: f64, effect: Name, path: Text, message: String },
    /// The declared stats that changed; at spawn and in `sync`, all. One that is no longer declared is `null`.
    Stats { time_ms: f64, entity: Handle, stats: Arc<Table<Option<f64>>> },
    /// It has used an ability.
    Used { time_ms: f64, entity: Handle, effect: Name, target: Option<Handle> },
    /// A pack asks the game to move an entity by `offset`, over this long.
    PushRequested { time_ms: f64, entity: Handle, offset: Position, duration_ms: f64 },
    /// A pack asks the game for a creature. `world.spawn({id, ...spec})` answers.
    SummonRequested { time_ms: f64, entity: Handle, spec: Arc<SummonSpec> },
    /// With `annotate`: a hit was blocked.
    Blocked { time_ms: f64, entity: Handle, source: Option<Handle>, reason: Blocked },
    /// A mod has used the most of a budget that is spent. It is stopped, and its effects are dormant.
    PackSuspended { time_ms: f64, pack: Name, reason: SuspendReason },
    /// A mod is no longer suspended.
    PackResumed { time_ms: f64, pack: Name },
    /// An offer has opened, or its choices have changed with the config.
    Offered { time_ms: f64, entity: Handle, pool: Name, choices: Vec<Name> },
    /// An offer has closed: with this effect, or with none.
    Chosen { time_ms: f64, entity: Handle, effect: Option<Name> },
}

/// A creature to spawn, less its id.
#[derive(Clone, Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct SummonSpec {
    pub kind: Name,
    pub role: Role,
    pub team: Name,
    pub max_health: f64,
    pub position: Position,
    pub tags: Tags,
    pub effects: Names,
    pub stats: Table<f64>,
    pub owner: Id,
    pub owner_life: u64,
    pub root_life: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lifetime_ms: Option<f64>,
    /// Only for a copy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<f64>,
}
