//! All that a mechanic is told, may ask and may change.

mod context;
mod derived;
mod mechanic;
mod strike;

pub use {context::*, derived::*, mechanic::*, strike::*};
