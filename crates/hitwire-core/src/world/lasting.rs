//! What a viewer holds of an entity, derived from the entity alone.

use super::Entity;
use crate::api::{Appearance, Control, Directive, Mode, Vitals};
use crate::time::Time;
use crate::values::{Colors, Name, Names, Text, Who};

#[derive(Clone, PartialEq)]
pub(crate) enum Show {
    Music { sound: Text, volume: f64 },
    Aura { effect: Text, colors: Colors },
}

/// A music or an aura that is on.
#[derive(Clone, PartialEq)]
pub(crate) struct Playing {
    /// The transformation or effect instance that plays it.
    pub serial: u64,
    /// Which of that one's shows it is.
    pub index: usize,
    pub show: Show,
    pub started: Time,
    pub ends: Option<Time>,
}

impl Playing {
    /// Tells one handle from another, and puts them in the order of their starts.
    pub fn key(&self) -> (u64, usize) {
        (self.serial, self.index)
    }

    pub fn handle(&self) -> String {
        format!("{}.{}", self.serial, self.index)
    }

    pub fn directive(self, time_ms: f64, entity: Who) -> Directive {
        let (handle, started_ms) = (self.handle(), self.started.ms());
        let duration_ms = self.ends.map(|ends| (ends - self.started).ms());
        match self.show {
            Show::Music { sound, volume } => {
                Directive::Music { time_ms, handle, entity, sound, volume, started_ms, duration_ms }
            }
            Show::Aura { effect, colors } => {
                Directive::Aura { time_ms, handle, entity, effect, colors, started_ms, duration_ms }
            }
        }
    }
}

pub(crate) struct Lasting {
    pub name: Name,
    pub tags: Names,
    pub vitals: Vitals,
    pub appearance: Appearance,
    pub control: Control,
    /// In the order of their keys.
    pub playing: Vec<Playing>,
}

impl Lasting {
    pub fn of(entity: &Entity) -> Self {
        let scale = entity.stats.scale;
        let mut lasting = Self {
            name: entity.name.clone(),
            tags: entity.tags.clone(),
            vitals: entity.vitals(),
            appearance: Appearance {
                scale,
                shape: None,
                evolution: None,
                colors: None,
                prop: None,
                height: 0.0,
            },
            control: Control { mode: Mode::Free, target: None, speed_multiplier: entity.stats.speed },
            playing: Vec::new(),
        };
        // Effects go first, as a Digivolution's colours cover theirs.
        entity.effects.contribute(&mut lasting);
        entity.mechanics.contribute(&mut lasting);
        if !entity.is_alive() {
            lasting.hold();
        }
        hitwire_json::sort_by(&mut lasting.playing, |a, b| a.key().cmp(&b.key()));
        lasting
    }

    /// Holding beats every other mode.
    pub fn hold(&mut self) {
        (self.control.mode, self.control.target) = (Mode::Hold, None);
    }
}
