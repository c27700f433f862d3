//! The calls of a game. Each leaves its events and directives in [`Sim::output`](crate::Sim::output).

mod ability;
mod combat;
mod common;
mod lifecycle;
mod query;
mod reload;
mod restore;
mod signal;
mod tick;
mod update;

pub use {
    ability::*, combat::*, lifecycle::*, query::*, reload::*, restore::*, signal::*, tick::*, update::*,
};
