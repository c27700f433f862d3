//! One frame of a mimic, as a pure function.

use hitwire_model::{Mode, Stunned};

pub(super) const FULL: i32 = 120;
pub(super) const AT_REST: i32 = -1;
const FLIPS: [i32; 2] = [80, 40];
/// From this countdown on, it must be home.
const HOME_BY: i32 = 19;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pose {
    pub countdown: i32,
    /// Whether the prop is shown.
    pub hidden: bool,
    pub mode: Mode,
    /// Whether it is at its height.
    pub lifted: bool,
    /// Whether a hit has put its next step in range.
    pub provoked: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Senses {
    pub stunned: Option<Stunned>,
    pub in_range: bool,
    pub is_far_from_home: bool,
    pub ground_ahead: bool,
    pub once: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gesture {
    Spin,
    Flip,
    DropDisguise,
}

impl Pose {
    pub const RESTING: Self =
        Self { countdown: AT_REST, hidden: true, mode: Mode::Hold, lifted: false, provoked: false };

    pub fn waits(self, is_far_from_home: bool) -> bool {
        (1..=HOME_BY).contains(&self.countdown) && is_far_from_home
    }

    pub fn step(self, senses: Senses) -> (Self, Option<Gesture>) {
        let held = Self { mode: Mode::Hold, provoked: false, ..self };
        let in_range = senses.in_range || self.provoked;
        let (next, gesture) = match (senses.stunned, self.countdown) {
            (Some(Stunned::Frozen), _) => return (Self { countdown: FULL, hidden: false, ..held }, None),
            (Some(Stunned::Dizzy), _) => return (Self { hidden: false, ..held }, None),
            _ if in_range && senses.once => return (self, Some(Gesture::DropDisguise)),
            (_, countdown) if in_range => (
                Self { countdown: FULL, hidden: false, mode: Mode::Free, ..held },
                (countdown < FULL).then_some(Gesture::Spin),
            ),
            _ if self.waits(senses.is_far_from_home) => {
                (Self { mode: if senses.ground_ahead { Mode::Walk } else { Mode::Hold }, ..held }, None)
            }
            (_, countdown @ 1..) => {
                let countdown = countdown - 1;
                (
                    Self { countdown, hidden: countdown == 0, ..held },
                    FLIPS.contains(&countdown).then_some(Gesture::Flip),
                )
            }
            (_, countdown) => (Self::RESTING, (countdown == 0).then_some(Gesture::Spin)),
        };
        (Self { lifted: next.countdown >= 0, ..next }, gesture)
    }

    /// How many steps from now will only count down, while its senses stay as they are. `None` if
    /// no step will change anything.
    pub fn plain_steps(self, senses: Senses) -> Option<i32> {
        match self.step(senses) {
            (next, None) if next == self => None,
            (next, None) if next == Self { countdown: self.countdown - 1, ..self } => {
                let must_be_home = if senses.is_far_from_home { HOME_BY - 1 } else { 0 };
                let landmark = FLIPS.into_iter().find(|&flip| flip < self.countdown).unwrap_or(must_be_home);
                Some((self.countdown - landmark - 1).max(0))
            }
            _ => Some(0),
        }
    }
}
