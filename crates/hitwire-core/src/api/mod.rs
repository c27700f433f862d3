//! The shapes that hosts write and read, and the commands that carry them.

mod command;
mod input;
mod output;
mod state;

pub(crate) use command::MAX_TEXT;
pub(crate) use input::{EntityPatch, EntitySpec, Heal, Hit, Role, Signal};
pub(crate) use output::DamageResult;
pub use output::{Directive, Event, Output};
pub use state::Mode;
pub(crate) use state::{Appearance, Control, EntityState, Vitals};
