use super::{Appearance, Control, Sprite};
use crate::read::Read;
use crate::values::{Color, Colors, Handle, Name, Position, ShowHandle, Table, Text};
use crate::wire::Encode;
use serde::Serialize;
use std::sync::Arc;

/// How a notification is coloured.
#[derive(Clone, Copy, Debug, Default, Serialize, Read, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum NotificationStyle {
    #[default]
    Default,
    Success,
    Warning,
    Danger,
}

/// The axis that is height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Read, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "camelCase")]
pub enum Up {
    Y,
    #[default]
    Z,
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
