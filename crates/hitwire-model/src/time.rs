//! World time, in flicks: a unit that divides every common frame rate's frame exactly.

use crate::print::number_text;
use crate::read::expected;
use crate::values::Milliseconds;
use crate::{Code, Error, Result, reads_as};
use hitwire_expr::round;
use serde::{Serialize, Serializer};
use std::ops::{Add, Sub};

const FLICKS_PER_MS: f64 = 705_600.0;
const DAY_MS: f64 = 86_400_000.0;

/// A moment, or a span.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(i64);

impl Time {
    /// 1/60 s.
    pub const FRAME: Self = Self(11_760_000);
    pub const SECOND: Self = Self(60 * Self::FRAME.0);
    pub const YEAR: Self = Self(365 * 86_400 * 60 * Self::FRAME.0);
    pub const END: Self = Self(100 * Self::YEAR.0);
    pub const NEVER: Self = Self(i64::MAX);

    #[inline]
    pub fn from_ms(ms: f64) -> Self {
        Self(round(ms * FLICKS_PER_MS) as i64)
    }

    /// A duration, from nothing to the longest.
    #[inline]
    pub fn from_seconds(seconds: f64) -> Self {
        Self::from_ms(Milliseconds::of_seconds(seconds))
    }

    /// A duration as a timer's, which is a frame at least and a year at most.
    #[inline]
    pub fn as_timer(self) -> Self {
        self.clamp(Self::FRAME, Self::YEAR)
    }

    #[inline]
    pub fn ms(self) -> f64 {
        self.0 as f64 / FLICKS_PER_MS
    }

    #[inline]
    pub fn seconds(self) -> f64 {
        self.0 as f64 / Self::SECOND.0 as f64
    }

    /// This fraction of a span, rounded down.
    pub fn part(self, fraction: f64) -> Self {
        Self((self.0 as f64 * fraction) as i64)
    }

    /// A span that is `to / from` times as long, and never nothing.
    pub fn scaled(self, from: Self, to: Self) -> Self {
        Self((round(self.0 as f64 * (to.0 as f64 / from.0 as f64)) as i64).clamp(1, Self::YEAR.0))
    }

    /// How many frames have begun since time 0.
    #[inline]
    pub fn frame(self) -> i64 {
        self.0 / Self::FRAME.0
    }

    #[inline]
    pub fn of_frame(frame: i64) -> Self {
        Self(frame * Self::FRAME.0)
    }

    pub fn is_on_frame(self) -> bool {
        self.0 % Self::FRAME.0 == 0
    }
}

impl Time {
    /// Whether it is later than `now` only by the rounding of this many spans to whole flicks.
    pub fn is_about(self, now: Self, spans: i64) -> bool {
        self.0 <= now.0 + spans.min(Self::FRAME.0 / 16)
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, span: Self) -> Self {
        Self(self.0 + span.0)
    }
}

impl Sub for Time {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self(self.0 - earlier.0)
    }
}

// As text, because a JSON number cannot hold every 64-bit integer.
impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0.unsigned_abs())
    }
}

reads_as!(Time, Self(0), |node| {
    let time = node.as_text()?.parse().ok().map(Self);
    time.filter(|time| (Self(0)..=Self::END + Self::YEAR).contains(time))
        .ok_or_else(|| expected("a time in flicks"))
});

#[derive(Clone, Copy, Default)]
pub struct Clock {
    pub now: Time,
    /// `now` in milliseconds, which every event carries.
    pub ms: f64,
    /// The part of a flick by which the ticks so far are ahead of `now`.
    pub carry: f64,
}

/// A checked tick.
pub struct Span {
    pub end: Time,
    pub carry: f64,
    /// What lies beyond the day that one tick may run.
    pub beyond_ms: f64,
}

impl Clock {
    #[inline]
    pub fn set(&mut self, now: Time) {
        (self.now, self.ms) = (now, now.ms());
    }

    pub fn span(&self, dt_ms: f64) -> Result<Span> {
        let run_ms = dt_ms.clamp(0.0, DAY_MS);
        let exact = run_ms * FLICKS_PER_MS + self.carry;
        let flicks = round(exact);
        let end = self.now + Time(flicks as i64);
        if end > Time::END {
            let predicate = format!(
                "is {}, which takes world time past 100 years; start a new world",
                number_text(dt_ms)
            );
            return Err(Error::new(Code::LimitExceeded, "dtMs", predicate));
        }
        Ok(Span { end, carry: exact - flicks, beyond_ms: (dt_ms - DAY_MS).max(0.0) })
    }
}
