//! The typed API of hitwire, with no wasm, I/O, clock or unsafe code.
//!
//! A [`World`] owns health, rolls, timers and forms. It answers each call with events, which are
//! facts for game logic, and directives, which say what to draw, play or steer. Numbers and names
//! are checked as they are made, and entities as they are used, so no argument can corrupt it.
//!
//! ```
//! use hitwire_core::{Amount, Config, EntitySpec, Event, Hit, Id, Number, Positive, Role, World};
//!
//! let config = Config::from_json(r#"{"blackFlash": {"chancePercent": 100}}"#)?;
//! let mut world = World::new(&config, 7);
//! let (hero, ogre) = (Id::text("hero")?, Id::text("ogre")?);
//! world.spawn(EntitySpec { role: Role::Player, ..EntitySpec::new(hero.clone(), Positive::new(100.0)?) })?;
//! world.spawn(EntitySpec::new(ogre.clone(), Positive::new(5000.0)?))?;
//!
//! // A handle names an entity with no lookup, for as long as it is there.
//! let ogre = world.find(ogre).expect("it has spawned");
//! let blow = Hit::new(ogre, Amount::new(20.0)?).by(hero);
//! assert_eq!(world.damage(blow.clone())?.outcome.dealt, 2000.0);
//! world.tick(Number::new(16.7)?)?;
//!
//! let wounded = world.checkpoint()?;
//! let result = world.damage(blow.clone())?;
//! assert!(result.output.events.iter().any(|event| matches!(event, Event::Died { entity, .. } if *entity == ogre)));
//! world.rewind(&wounded)?;
//! assert_eq!(world.get(ogre)?.vitals.health, 3000.0);
//!
//! world.despawn(ogre);
//! assert!(world.damage(blow).is_err() && Number::new(f64::NAN).is_err());
//! # Ok::<(), hitwire_core::Error>(())
//! ```

#![deny(missing_docs)]

mod commands;
mod world;

pub use commands::{error_json, run, run_json};
pub use hitwire_formats::Config;
pub use hitwire_model::roll;
pub use hitwire_model::{
    Amount, Appearance, AreaHit, AreaResult, BlackFlashState, Blocked, ChangeCause, Choice, ChoiceRefusal,
    ChoiceResult, Code, Color, Colors, Control, Credit, DamageResult, DigivolutionPhase, DigivolutionState,
    Directive, DisguisePatch, DisguiseSpec, DisguiseState, DropCause, EffectState, EntityPatch, EntityRef,
    EntitySpec, EntityState, Error, Event, Explanation, FullOutput, Handle, Heal, Health, Hit, Id, Item,
    List, MechanicStates, Milliseconds, Mode, Name, Names, NotificationStyle, Nullable, Number, Offer,
    OfferRequest, OfferResult, Outcome, Output, PackUsage, Percent, Phase, Position, Positive, Prop,
    PropSpec, RefusalReason, RestoreResult, Result, Role, SafeInteger, Seconds, ShapePatch, ShapeSpec,
    ShapeState, ShowHandle, Signal, Sprite, Step, Strip, Stunned, SummonSpec, SuspendReason, Table, Tag,
    Tags, TargetOutcome, Text, TextOr, TickResult, Trigger, Up, Use, UseRefusal, UseResult, Vec3, Vitals,
    Volume, Wall, Wording,
};
pub use hitwire_sim::Sim;
pub use world::{Checkpoint, World};
