//! Plays the rules on the state: the hit pipeline, effects, timers and the differ.
//!
//! Each call first checks all of its input, and only then changes the world, in steps that
//! cannot fail. That is how a refused call changes nothing.

mod abilities;
mod calls;
mod context;
mod differ;
mod effects;
mod fuel;
mod hit;
mod indexes;
mod jobs;
mod live;
mod lives;
mod offers;
mod queue;
mod reindex;
mod reload;
mod rules;
mod shots;
mod sim;
mod vitality;

pub use sim::Sim;
