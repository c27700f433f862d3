use crate::print::number_text;
use crate::read::{Reading, Source, expected, over_limit};
use crate::wire::{Cell, Decode, Encode, Layout, Reader, Shaped, Writer};
use crate::{Code, Error, Result, reads_as};
use serde::Serialize;

/// The largest size of any number but an id. Every whole number up to it is exact.
pub const MAX_NUMBER: f64 = 1e15;
/// The longest duration.
const YEAR_MS: f64 = 365.0 * 86_400_000.0;

/// A computed value, held within the size that input may have.
#[inline]
pub fn saturate(value: f64) -> f64 {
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
pub fn positive(value: f64) -> f64 {
    if value > 0.0 { saturate(value) } else { f64::from_bits(1) }
}

macro_rules! checked_numbers {
    ($($name:ident: $is_percent:literal, $low:expr, $high:expr, $longest:expr, $what:literal, $schema:tt;)*) => {$(
        #[doc = concat!("Always ", $what, ".")]
        #[derive(Clone, Copy, Debug, PartialEq, Serialize)]
        #[serde(transparent)]
        pub struct $name(f64);

        impl $name {
            const HIGHEST: f64 = f64::min($high, $longest);

            #[inline]
            fn checked(number: f64) -> Option<Self> {
                // Adding 0 turns -0 into 0, as JSON does.
                ($low..=Self::HIGHEST).contains(&number).then_some(Self(number + 0.0))
            }

            /// The number, unless it is out of range.
            pub fn new(number: f64) -> Result<Self> {
                Self::checked(number).ok_or_else(|| out_of_range(number, $what, Self::HIGHEST))
            }

            /// The nearest number that is in range.
            #[inline]
            pub const fn clamped(number: f64) -> Self {
                // Not `max` and `min`, which are calls in wasm.
Self(if number > Self::HIGHEST { Self::HIGHEST } else if number >= $low { number + 0.0 } else { $low })
            }

            /// The plain number.
            #[inline]
            pub const fn get(self) -> f64 {
                self.0
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::clamped(0.0)
            }
        }

        reads_as!($name, Self::default(), |node| {
            read_within(node, $is_percent, &[$low, $high, $longest], $what).map(Self)
        });

        impl Shaped for $name {
            const LAYOUT: Layout = Layout::Number;
        }

        impl Encode for $name {
            #[inline]
            fn encode(&self, _: &mut impl Writer) -> Cell {
                Cell::of_number(self.0)
            }
        }

        impl Decode for $name {
            #[inline]
            fn decode(cell: Cell, _: &impl Reader) -> Option<Self> {
                Self::checked(cell.number())
            }
        }

        #[cfg(feature = "schema")]
        crate::inline_schema!($name, $schema);
    )*};
}

const TINIEST: f64 = f64::from_bits(1);

checked_numbers! {
    Number: false, -MAX_NUMBER, MAX_NUMBER, MAX_NUMBER, "a finite number", {"type": "number"};
    Amount: false, 0.0, MAX_NUMBER, MAX_NUMBER, "a number, 0 or more",
        {"type": "number", "minimum": 0};
    Positive: false, TINIEST, MAX_NUMBER, MAX_NUMBER, "a number above 0",
        {"type": "number", "exclusiveMinimum": 0};
    Health: false, TINIEST, MAX_NUMBER, MAX_NUMBER, "a number above 0; to kill, use kill()",
        {"type": "number", "exclusiveMinimum": 0};
    Percent: true, 0.0, 100.0, MAX_NUMBER, "a percent from 0 to 100",
        {"type": "number", "minimum": 0, "maximum": 100};
    Volume: false, 0.0, 1.0, MAX_NUMBER, "a volume from 0 to 1 (write 0.9 for 90%)",
        {"type": "number", "minimum": 0, "maximum": 1};
    Seconds: false, 0.0, MAX_NUMBER, YEAR_MS / 1000.0, "a number of seconds, 0 or more",
        {"type": "number", "minimum": 0, "maximum": 31_536_000};
    Milliseconds: false, 0.0, MAX_NUMBER, YEAR_MS, "a number of milliseconds, 0 or more",
        {"type": "number", "minimum": 0, "maximum": 31_536_000_000_u64};
}

#[inline(never)]
fn read_within(node: &impl Source, is_percent: bool, bounds: &[f64; 3], what: &'static str) -> Reading<f64> {
    let &[low, high, longest] = bounds;
    match node.as_number(is_percent)? {
        number if !(low..=high).contains(&number) => Err(expected(what)),
        number if number > longest => Err(over_limit("365 days")),
        number => Ok(number),
    }
}

#[cold]
fn out_of_range(number: f64, what: &str, highest: f64) -> Error {
    let predicate =
        format!("is {}, but must be at most {} and {what}", number_text(number), number_text(highest));
    Error::new(Code::InvalidInput, "number", predicate)
}

impl Percent {
    /// This share of a whole.
    #[inline]
    pub fn of(self, whole: f64) -> f64 {
        whole * self.0 / 100.0
    }
}

impl Milliseconds {
    /// Computed seconds as a duration in milliseconds, from 0 to the longest.
    #[inline]
    pub fn of_seconds(seconds: f64) -> f64 {
        Self::clamped(seconds * 1000.0).0
    }
}

impl Positive {
    /// The multiplier that changes nothing.
    pub fn one() -> Self {
        Self(1.0)
    }
}

impl Amount {
    /// The multiplier that changes nothing.
    pub fn one() -> Self {
        Self(1.0)
    }
}
