//! What each fuzz target checks. It is free of libFuzzer, so that an ordinary test can replay the seeds.

pub mod commands;
pub mod config;
pub mod expression;
pub mod pack;
mod shared;
pub mod snapshot;
pub mod typed;
