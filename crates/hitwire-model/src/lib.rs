//! The words that every layer of hitwire shares: ids, checked values, calls, events and directives.

// So that derived code names this crate alike inside it and outside.
extern crate self as hitwire_model;

mod api;
mod error;
pub mod memory;
pub mod print;
pub mod read;
pub mod roll;
#[cfg(feature = "schema")]
pub mod schema;
mod sort;
pub mod suggest;
pub mod time;
mod values;
pub mod wire;

pub use api::{
    Appearance, AreaHit, AreaResult, BlackFlashState, Blocked, ChangeCause, Choice, ChoiceRefusal,
    ChoiceResult, Control, Credit, DamageResult, DigivolutionPhase, DigivolutionState, Directive,
    DisguisePatch, DisguiseSpec, DisguiseState, DropCause, EffectState, EntityPatch, EntitySpec, EntityState,
    Event, Explanation, FullOutput, Heal, Hit, Item, MechanicStates, Mode, NotificationStyle, Offer,
    OfferRequest, OfferResult, Outcome, Output, PackUsage, Phase, Prop, PropSpec, RefusalReason,
    RestoreResult, Role, ShapePatch, ShapeSpec, ShapeState, Signal, Sprite, Step, Strip, Stunned, SummonSpec,
    SuspendReason, TargetOutcome, TickResult, Topic, Trigger, Triggers, Up, Use, UseRefusal, UseResult, Vec3,
    Vitals, Wall, Wording,
};
pub use error::{Code, Diagnostic, Error, FindingCode, Origin, Place, Report, Result, report};
pub use sort::sort_by;
pub use values::{
    Amount, Color, Colors, Deferred, EntityRef, Handle, Health, Id, Json, Label, List, MAX_ENTRIES,
    MAX_NUMBER, Milliseconds, Name, Names, Nullable, Number, Percent, PlainOr, Position, Positive,
    SafeInteger, Seconds, ShowHandle, Table, Tag, Tags, Text, TextOr, Volume, check_length, cosmetic, marks,
    positive, saturate,
};

/// A config is checked no further once it has this many problems.
pub const MAX_PROBLEMS: usize = 50;
