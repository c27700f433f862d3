use hitwire_expr::rounding;
use hitwire_model::print::{number_text, rounded_text};
use hitwire_model::{Handle, Name, Number, Position, Table, Tag, Tags};
use std::sync::Arc;

/// How a hit or a trigger came about.
// Aligned, as it is copied a word at a time.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct Chain {
    /// 0 when it came from the game or a timer.
    pub depth: u8,
    /// The last rule that queued it, by its place in the queue's list of causes from 1.
    pub link: u32,
    /// How many of its links are the game's own rules.
    pub own_depth: u8,
    /// The depth of its last hit.
    pub hit_depth: u8,
    /// The last mod that led to it, and the first.
    pub author: Option<u16>,
    pub cause: Option<u16>,
    /// How many shots have led to it, each launched because of the last.
    pub shot_depth: u8,
    /// Stands for the rule and the holder that launched the first of them, or is 0.
    pub launcher: u32,
}

/// What comes with a hit, a use, a signal or an event for rules to read.
#[derive(Default)]
pub struct Details {
    pub data: Table<Number>,
    pub point: Option<Position>,
    pub signal: Option<Tag>,
}

/// A hit on its way through the pipeline. Other triggers use it too, for their parties, amount and tags.
#[derive(Clone, Default)]
pub struct Strike {
    pub source: Option<Handle>,
    pub target: Handle,
    /// The amount that was asked for.
    pub base: f64,
    pub indirect: bool,
    /// The game's, and then those that have been added.
    pub tags: Tags,
    pub reduction: f64,
    pub minimum: f64,
    pub attack_id: Option<f64>,
    /// Whether it skips the defend and absorb phases.
    pub is_raw: bool,
    /// The pack effect that made it.
    pub effect: Option<Name>,
    pub chain: Chain,
    pub details: Option<Arc<Details>>,
    /// For a swing at many: whether its one roll flashed, once it has been made.
    pub swing: Option<bool>,
    /// The tags of the target's effects that it passes by.
    pub ignored: Tags,

    /// Whether it has a living source other than its target, and is not indirect.
    pub is_attack: bool,
    /// Whether its swing has struck this target before.
    pub is_repeat: bool,
    pub is_cancelled: bool,
    pub amount: f64,
    pub dealt: f64,
    pub health_before: f64,
    /// What the target will have left, as the lethal phase decides it.
    pub health_after: f64,
    /// The target's max health before the hit.
    pub max_health: f64,
    /// Whether the target took another shape instead of dying.
    pub took_second_shape: bool,
}

impl Strike {
    /// A stand-in for triggers that have no hit: no other party, and zeros.
    #[inline]
    pub fn none(holder: Handle, chain: Chain) -> Self {
        Self { target: holder, chain, ..Self::default() }
    }

    /// What its amount would leave of the target's health. Rounding leaves nothing.
    #[inline]
    pub fn health_left(&self) -> f64 {
        rounding::remainder(self.health_before, self.amount, self.max_health)
    }

    /// The source, if this is an attack.
    #[inline]
    pub fn attacker(&self) -> Option<Handle> {
        self.source.filter(|_| self.is_attack)
    }
}

/// Such as "rolled 0.62, needed under 0.05".
pub fn describe_roll(roll: f64, needed: f64) -> String {
    // Cut, not rounded, and to as many places as it takes to fall on the right side.
    let cut = |places: f64| (roll * places).floor() / places;
    let is_clear = |shown: &f64| (*shown < needed) == (roll < needed) && *shown > 0.0;
    let shown = [1e2, 1e4, 1e6].map(cut).into_iter().find(is_clear).unwrap_or(roll);
    format!("rolled {}, needed under {}", number_text(shown), rounded_text(needed))
}
