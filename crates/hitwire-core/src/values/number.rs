use crate::time::YEAR_MS;
use hitwire_json::{MAX_NUMBER, expected, over_limit, percent};
use serde::{Deserialize, Deserializer, Serialize};

/// A computed value, held within the size that input may have.
#[inline(always)]
pub(crate) fn saturate(value: f64) -> f64 {
    if value.abs() <= MAX_NUMBER {
        // Adding 0 turns -0 into 0.
        value + 0.0
    } else if value.is_nan() {
        0.0
    } else {
        MAX_NUMBER.copysign(value)
    }
}

/// A product of values above 0, kept above 0 even if it underflows.
pub(crate) fn positive(value: f64) -> f64 {
    if value > 0.0 { saturate(value) } else { f64::from_bits(1) }
}

macro_rules! checked_numbers {
    ($($name:ident: $read:path, $range:expr, $what:literal, $longest:expr, $schema:tt;)*) => {$(
        #[doc = $what]
        #[derive(Clone, Copy, Default, PartialEq, Serialize)]
        #[serde(transparent)]
        pub(crate) struct $name(pub f64);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                match $read(deserializer)? {
                    number if !$range.contains(&number) => Err(expected($what)),
                    number if number > $longest => Err(over_limit("365 days")),
                    number => Ok(Self(number)),
                }
            }
        }

        #[cfg(feature = "schema")]
        crate::schema::inline_schema!($name, $schema);
    )*};
}

checked_numbers! {
    Amount: f64::deserialize, (0.0..), "a number, 0 or more", f64::INFINITY,
        {"type": "number", "minimum": 0};
    Positive: f64::deserialize, (f64::from_bits(1)..), "a number above 0", f64::INFINITY,
        {"type": "number", "exclusiveMinimum": 0};
    Health: f64::deserialize, (f64::from_bits(1)..), "a number above 0; to kill, use kill()", f64::INFINITY,
        {"type": "number", "exclusiveMinimum": 0};
    Percent: percent, (0.0..=100.0), "a percent from 0 to 100", f64::INFINITY,
        {"type": "number", "minimum": 0, "maximum": 100};
    Volume: f64::deserialize, (0.0..=1.0), "a volume from 0 to 1 (write 0.9 for 90%)", f64::INFINITY,
        {"type": "number", "minimum": 0, "maximum": 1};
    Seconds: f64::deserialize, (0.0..), "a number of seconds, 0 or more", YEAR_MS / 1000.0,
        {"type": "number", "minimum": 0, "maximum": 31_536_000};
    Milliseconds: f64::deserialize, (0.0..), "a number of milliseconds, 0 or more", YEAR_MS,
        {"type": "number", "minimum": 0, "maximum": 31_536_000_000_u64};
}

impl Percent {
    pub fn of(self, whole: f64) -> f64 {
        whole * self.0 / 100.0
    }
}

impl Positive {
    pub const ONE: Self = Self(1.0);

    pub fn one() -> Self {
        Self::ONE
    }
}

impl Amount {
    pub fn one() -> Self {
        Self(1.0)
    }
}
