//! The built-in mechanics. Each is a folder that implements [`Mechanic`], and sees the world only
//! through a [`Context`].

pub mod black_flash;
pub mod digivolution;
pub mod disguise;
pub mod shape_changer;

mod hooks;
mod registry;

pub use hooks::{
    Chain, Context, Contradiction, DEAD_YET_ACTIVE, Details, Interest, Look, Mechanic, Playing, Request,
    Restoring, Settings, Show, Stats, Strike, TIMER_OUT_OF_TIME, Tuning, describe_roll,
};
pub use registry::{AllSettings, Counters, Notes, Records, Registered, States};
