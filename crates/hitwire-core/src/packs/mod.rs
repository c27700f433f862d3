//! Packs: mechanics that modders write in JSON. `format` is what they write, `compile` turns it
//! into a `program`, and `run` plays that on the same pipeline, timers and differ as the built-ins.

mod compile;
mod format;
mod fuel;
mod instance;
mod lifecycle;
mod program;
mod record;
mod reload;
mod run;

pub(crate) use format::{Pack, Trigger};
pub(crate) use fuel::FuelRecord;
pub(crate) use instance::{Census, EffectState, Effects};
pub(crate) use program::Library;
pub(crate) use record::EffectsRecord;
pub(crate) use run::{Chain, Runtime};
