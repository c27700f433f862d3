//! The calls of a game, as methods of [`Sim`](crate::Sim).

mod ability;
mod combat;
mod common;
mod lifecycle;
mod offer;
mod query;

mod restore;
mod signal;
mod tick;
mod update;
