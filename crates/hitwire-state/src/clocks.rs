//! The timers that few instances have: those in turns, and an ability's.

use hitwire_model::time::Time;

/// A number of its holder's turns.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Countdown {
    pub left: u32,
    /// Whether it was set in the turn that is under way, which does not count.
    pub skips: bool,
}

impl Countdown {
    pub const MOST: u32 = 1_000_000_000;

    pub fn new(turns: f64, is_in_turn: bool) -> Self {
        let left = (hitwire_expr::rounding::floor(turns) as u32).min(Self::MOST);
        Self { left, skips: is_in_turn && left > 0 }
    }

    pub fn pass_turn(&mut self) {
        if !std::mem::take(&mut self.skips) {
            self.left = self.left.saturating_sub(1);
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Clocks {
    /// Its lifetime in turns.
    pub turns: Option<Countdown>,
    /// When it can next be used.
    pub ready: Time,
    pub ready_in: Countdown,
    /// When its timers stopped, as its holder died or it went dormant.
    pub paused: Option<Time>,
    /// For an `every` that follows a stat: what it was when the next interval was last set.
    pub period: Option<Time>,
    /// For an automatic ability: when the world next tries to use it.
    pub attempt: Option<Time>,
}
