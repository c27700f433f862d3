use hitwire_expr::degrees;
use hitwire_model::{Position, Up};
use std::ops::{Add, Mul, Sub};

/// A point or an offset in the ground plane.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Flat {
    pub x: f64,
    pub y: f64,
}

impl Flat {
    /// The point under a position, and that position's height.
    #[inline]
    pub fn under(position: Position, up: Up) -> (Self, f64) {
        let [x, y, z] = position.axes();
        if up == Up::Y { (Self { x, y: z }, y) } else { (Self { x, y }, z) }
    }

    pub fn lifted(self, height: f64, up: Up) -> Position {
        Position::clamped(if up == Up::Y { [self.x, height, self.y] } else { [self.x, self.y, height] })
    }

    /// One unit along an angle in degrees.
    pub fn along(angle: f64) -> Self {
        let (x, y) = degrees::direction(angle);
        Self { x, y }
    }

    /// In degrees, unless it has no length.
    pub fn angle(self) -> Option<f64> {
        (self != Self::default()).then(|| degrees::atan2(self.y, self.x))
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }
}

impl Add for Flat {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Flat {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Flat {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}
