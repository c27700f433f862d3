//! The built-in mechanics. Each is a folder that implements [`Mechanic`], and sees the world only
//! through a [`Context`].

pub mod black_flash;
pub mod digivolution;
pub mod disguise;
pub mod shape_changer;

mod hooks;
mod registry;

pub use hooks::*;
pub use registry::*;
