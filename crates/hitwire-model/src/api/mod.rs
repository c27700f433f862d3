//! The shapes that games write and read. Their doc comments become those of the TypeScript types.

mod directive;
mod disguise;
mod event;
mod input;
mod offer;
mod output;
mod reply;
mod shape;
mod state;
mod trigger;

pub use directive::{Credit, Directive, NotificationStyle, Up, Wording};
pub use disguise::{DisguisePatch, DisguiseSpec, DisguiseState, DropCause, Prop, PropSpec, Stunned, Vec3};
pub use event::{Event, SummonSpec, SuspendReason};
pub use input::{AreaHit, EntityPatch, EntitySpec, Heal, Hit, Role, Signal, Use, Wall};
pub use offer::{Choice, ChoiceRefusal, ChoiceResult, Offer, OfferRequest, OfferResult};
pub use output::Output;
pub use reply::{
    AreaResult, Blocked, DamageResult, Explanation, FullOutput, Outcome, PackUsage, Phase, RestoreResult,
    Step, TargetOutcome, TickResult, UseRefusal, UseResult,
};
pub use shape::{ChangeCause, Item, RefusalReason, ShapePatch, ShapeSpec, ShapeState};
pub use state::{
    Appearance, BlackFlashState, Control, DigivolutionPhase, DigivolutionState, EffectState, EntityState,
    MechanicStates, Mode, Sprite, Strip, Vitals,
};
pub use trigger::{Topic, Trigger, Triggers};
