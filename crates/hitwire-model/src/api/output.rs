use super::{Appearance, Blocked, ChangeCause, Control, DropCause, RefusalReason, Role, Sprite, Vitals};
use crate::values::{Color, Colors, Handle, Id, Name, Names, Position, ShowHandle, Table, Tags, Text};
use crate::wire::Encode;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// How a notification is coloured.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum NotificationStyle {
    #[default]
    Default,
    Success,
    Warning,
    Danger,
}

/// The axis that is height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "camelCase")]
pub enum Up {
    Y,
    #[default]
    Z,
}

/// What the mods had used up when one was suspended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Encode)]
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
    Stats { time_ms: f64, entity: Handle, stats: Table<Option<f64>> },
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

/// Whose directive it is.
#[derive(Clone, Debug, Default, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Credit {
    /// With `annotate`: a pack's id, ":blackFlash" or ":digivolution".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#mod: Option<Name>,
}

/// What a client needs to translate a text.
#[derive(Clone, Debug, Default, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Wording {
    /// With `annotate`: the text as its mod has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub template: Option<Text>,
    /// With `annotate`: what filled each of its placeholders.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args: Option<Table<String>>,
}

impl Wording {
    pub fn new(template: Text, args: Vec<(Name, String)>) -> Self {
        Self { template: Some(template), args: Some(Table::new(args)) }
    }
}

/// What to draw, play or steer. `to` is the one player who should see it, or `null` for everyone.
/// Asset names are keys, never URLs. Later releases may add types, so ignore those that you do not know.
#[derive(Clone, Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Directive {
    /// How it looks from now on.
    Appearance {
        time_ms: f64,
        entity: Handle,
        #[serde(flatten)]
        appearance: Appearance,
    },
    /// How it may move from now on.
    Control {
        time_ms: f64,
        entity: Handle,
        #[serde(flatten)]
        control: Control,
    },
    /// Plays until its handle's one `stop`. It is sent again when its values change.
    Music {
        time_ms: f64,
        handle: ShowHandle,
        entity: Handle,
        sound: Text,
        volume: f64,
        started_ms: f64,
        duration_ms: Option<f64>,
        #[serde(flatten)]
        credit: Credit,
    },
    /// Pulses until its handle's one `stop`. It is sent again when its values change.
    Aura {
        time_ms: f64,
        handle: ShowHandle,
        entity: Handle,
        effect: Text,
        colors: Colors,
        started_ms: f64,
        duration_ms: Option<f64>,
        #[serde(flatten)]
        credit: Credit,
    },
    /// Ends a `music`, an `aura` or a `shot`.
    Stop { time_ms: f64, handle: ShowHandle },
    /// Play a sound once.
    Sound {
        time_ms: f64,
        entity: Option<Handle>,
        sound: Text,
        volume: f64,
        to: Option<Handle>,
        /// Only when it is at a place, and not at its entity.
        #[serde(skip_serializing_if = "Option::is_none")]
        position: Option<Position>,
        #[serde(flatten)]
        credit: Credit,
    },
    /// A burst of particles.
    Particles {
        time_ms: f64,
        entity: Option<Handle>,
        effect: Text,
        color: Color,
        count: f64,
        /// Only when it is at a place, and not at its entity.
        #[serde(skip_serializing_if = "Option::is_none")]
        position: Option<Position>,
        #[serde(flatten)]
        credit: Credit,
    },
    /// A number that floats over an entity.
    HitSplat {
        time_ms: f64,
        entity: Option<Handle>,
        amount: f64,
        text: String,
        style: Text,
        duration_ms: f64,
        /// Only when it is at a place, and not at its entity.
        #[serde(skip_serializing_if = "Option::is_none")]
        position: Option<Position>,
        #[serde(flatten)]
        credit: Credit,
        #[serde(flatten)]
        wording: Wording,
    },
    /// A banner.
    Hud {
        time_ms: f64,
        to: Option<Handle>,
        text: String,
        icon: Option<Text>,
        layout: Option<Text>,
        duration_ms: f64,
        #[serde(flatten)]
        credit: Credit,
        #[serde(flatten)]
        wording: Wording,
    },
    /// A toast.
    Notification {
        time_ms: f64,
        to: Option<Handle>,
        text: String,
        icon: Option<Text>,
        style: NotificationStyle,
        #[serde(flatten)]
        credit: Credit,
        #[serde(flatten)]
        wording: Wording,
    },
    /// A line of chat.
    Chat {
        time_ms: f64,
        to: Option<Handle>,
        text: String,
        color: Color,
        #[serde(flatten)]
        credit: Credit,
        #[serde(flatten)]
        wording: Wording,
    },
    /// Spin about the vertical.
    Spin {
        time_ms: f64,
        entity: Handle,
        degrees_per_second: f64,
        duration_ms: f64,
        #[serde(flatten)]
        credit: Credit,
    },
    /// Turn to face the other way.
    Flip {
        time_ms: f64,
        entity: Handle,
        #[serde(flatten)]
        credit: Credit,
    },
    /// Move its body there, and stop its velocity.
    Teleport { time_ms: f64, entity: Handle, position: Position },
    /// A pack's own directive.
    Cue {
        time_ms: f64,
        entity: Option<Handle>,
        cue: Text,
        data: Table<f64>,
        to: Option<Handle>,
        /// Only when it is at a place, and not at its entity.
        #[serde(skip_serializing_if = "Option::is_none")]
        position: Option<Position>,
        #[serde(flatten)]
        credit: Credit,
    },
    /// A beam or a missile. `from` and `entity` are `null` for an end that is only a place.
    Bolt {
        time_ms: f64,
        from: Option<Handle>,
        entity: Option<Handle>,
        from_position: Position,
        position: Position,
        effect: Text,
        color: Color,
        duration_ms: f64,
        #[serde(flatten)]
        credit: Credit,
    },
    /// A projectile, a zone or a beam, which lasts until its handle's one `stop`. It is sent again when its course changes.
    Shot {
        time_ms: f64,
        handle: ShowHandle,
        /// `"pack:effect"`.
        effect: Name,
        /// Only for one that has an `orbit`: whom it circles.
        entity: Option<Handle>,
        /// Where it is at `sinceMs`; or with an `orbit`, where the centre was.
        position: Position,
        since_ms: f64,
        /// Its heading at `sinceMs`: degrees from the x axis toward the other axis of the ground.
        angle: f64,
        /// Distance a second.
        speed: f64,
        /// Degrees a second.
        turn: f64,
        /// How far from `entity` it stays, along its heading.
        orbit: Option<f64>,
        /// That of a disc, or half the width of a beam.
        radius: f64,
        /// That of a beam or a cone, or 0 for a disc.
        length: f64,
        /// The degrees that a cone spans, or else 0.
        arc: f64,
        /// The axis that is height.
        up: Up,
        colors: Option<Colors>,
        started_ms: f64,
        duration_ms: f64,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(
            feature = "schema",
            schemars(with = "Option<crate::schema::Either<String, super::Strip>>")
        )]
        sprite: Option<Arc<Sprite>>,
        #[serde(flatten)]
        credit: Credit,
    },
}

/// The answer to a call. Apply its events before its directives.
#[derive(Clone, Debug, Default, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Output {
    /// World time after the call.
    pub time_ms: f64,
    /// In the order in which they happened.
    pub events: Vec<Event>,
    pub directives: Vec<Directive>,
}

impl Output {
    /// How many events and directives it has.
    #[inline]
    pub fn count(&self) -> usize {
        self.events.len() + self.directives.len()
    }
}
