//! All that a mechanic is told, may ask and may change.

mod context;
mod derived;
mod mechanic;
mod strike;

pub use context::Context;
pub use derived::{Look, Playing, Show, Stats, Tuning};
pub use mechanic::{
    Contradiction, DEAD_YET_ACTIVE, Interest, Mechanic, Request, Restoring, Settings, TIMER_OUT_OF_TIME,
};
pub use strike::{Chain, Details, Strike, describe_roll};
