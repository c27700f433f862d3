use super::Number;
use crate::Result;
use crate::read::Read;
use crate::wire::{Decode, Encode};
use serde::Serialize;

/// A point. Only `x`, `y` and `z` are read, so a sprite or a vector works.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Read, Encode, Decode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[wire(both, point)]
pub struct Position {
    /// The first coordinate.
    pub x: Number,
    /// The second coordinate.
    pub y: Number,
    /// The third coordinate.
    #[serde(default)]
    pub z: Number,
}

impl Position {
    /// The point, unless a coordinate is out of range.
    pub fn new(x: f64, y: f64, z: f64) -> Result<Self> {
        Ok(Self { x: Number::new(x)?, y: Number::new(y)?, z: Number::new(z)? })
    }

    /// The nearest point that is in range.
    #[inline]
    pub fn clamped([x, y, z]: [f64; 3]) -> Self {
        Self { x: Number::clamped(x), y: Number::clamped(y), z: Number::clamped(z) }
    }

    /// Its coordinates.
    #[inline]
    pub fn axes(self) -> [f64; 3] {
        [self.x.get(), self.y.get(), self.z.get()]
    }

    /// The square of the distance to another point.
    #[inline]
    pub fn distance_squared(self, other: Self) -> f64 {
        let (a, b) = (self.axes(), other.axes());
        let (x, y, z) = (a[0] - b[0], a[1] - b[1], a[2] - b[2]);
        x * x + y * y + z * z
    }
}
