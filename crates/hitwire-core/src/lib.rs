//! Every rule of hitwire, with no wasm, I/O, clock or unsafe code.
//!
//! A [`World`] owns health, rolls, timers and forms. It answers each call with events, which are
//! facts for game logic, and directives, which say what to draw, play or steer.
//!
//! ```
//! let mut world = hitwire_core::World::new(r#"{"blackFlash": {"chancePercent": 100}}"#, 7)?;
//! world.run(r#"{"op": "spawn", "id": "hero", "role": "player", "maxHealth": 100}"#)?;
//! world.run(r#"{"op": "spawn", "id": "ogre", "maxHealth": 5000}"#)?;
//! let result = world.run(r#"{"op": "damage", "source": "hero", "target": "ogre", "amount": 20}"#)?;
//! assert!(result.contains(r#""dealt":2000"#));
//! # Ok::<(), hitwire_core::Error>(())
//! ```
//!
//! Each call first checks all of its input, and only then changes the world, in steps that cannot
//! fail. That is how a refused call changes nothing.

// All worlds share one wasm instance, so a panic in one would end them all.
#![deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::unreachable)]

mod api;
mod config;
mod error;
mod hit;
mod mechanics;
mod memory;
mod packs;
mod roll;
#[cfg(feature = "schema")]
pub mod schema;
mod time;
mod values;
mod world;

pub use api::{Directive, Event, Mode, Output};
pub use error::{Code, Error};
pub use hit::{Blocked, Outcome, SlotHit};
pub use mechanics::disguise::Prop;
pub use values::{Id, Name, Names, Position, Who};
pub use world::{Slot, World};
