//! What follows from an entity's state. It is never saved, so no multiplier can apply twice.

use hitwire_model::time::Time;
use hitwire_model::{Appearance, Colors, Control, Mode, Name, ShowHandle, Text};

/// An entity's numbers with every multiplier.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stats {
    pub max_health: f64,
    pub scale: f64,
    pub speed: f64,
    pub damage: f64,
    pub healing: f64,
    pub max_stamina: f64,
    pub is_protected: bool,
    /// Whether it is transforming, and so obeys no order.
    pub is_busy: bool,
}

/// A mechanic's setting that is also a stat, so that each entity can have its own.
#[derive(Clone, Copy)]
pub enum Tuning {
    FlashPercent,
    FlashMultiplier,
    EvolvePercent,
}

#[derive(Clone, PartialEq)]
pub enum Show {
    Music { sound: Text, volume: f64 },
    Aura { effect: Text, colors: Colors },
}

/// A music or an aura that is on.
#[derive(Clone, PartialEq)]
pub struct Playing {
    pub handle: ShowHandle,
    pub show: Show,
    /// The id of its mod.
    pub by: Name,
    pub started: Time,
    pub ends: Option<Time>,
}

/// What the lasting directives say of an entity.
#[derive(Clone)]
pub struct Look {
    pub appearance: Appearance,
    pub control: Control,
    pub playing: Vec<Playing>,
}

impl Look {
    /// Holding beats every other mode.
    #[inline]
    pub fn hold(&mut self) {
        (self.control.mode, self.control.target) = (Mode::Hold, None);
    }
}
