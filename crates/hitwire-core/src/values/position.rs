use serde::{Deserialize, Serialize};

/// A point. Only `x`, `y` and `z` are read, so a sprite or a vector works.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Position {
    /// The first coordinate.
    pub x: f64,
    /// The second coordinate.
    pub y: f64,
    /// The third coordinate.
    #[serde(default)]
    pub z: f64,
}

impl Position {
    #[inline(always)]
    pub(crate) fn distance_squared(self, other: Self) -> f64 {
        let (x, y, z) = (self.x - other.x, self.y - other.y, self.z - other.z);
        x * x + y * y + z * z
    }
}
