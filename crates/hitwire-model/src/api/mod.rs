//! The shapes that games write and read. Their doc comments become those of the TypeScript types.

mod disguise;
mod input;
mod output;
mod reply;
mod shape;
mod state;
mod trigger;

pub use {disguise::*, input::*, output::*, reply::*, shape::*, state::*, trigger::*};
