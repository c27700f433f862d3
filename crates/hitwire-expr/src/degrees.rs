//! Angles in degrees, with the same bits in every engine. Right angles are exact.

/// The cosine and the sine.
pub fn direction(degrees: f64) -> (f64, f64) {
    let within_turn = if degrees.abs() < 720.0 { degrees } else { degrees % 360.0 };
    let quarters = crate::round(within_turn / 90.0);
    let x = (within_turn - 90.0 * quarters).to_radians();
    // Taylor's series, which within 45 degrees is right to the last place or so by its ninth term.
    let series = |last: u8| {
        (0..8).fold(1.0, |rest, term| {
            let power = f64::from(last - 2 * term);
            1.0 - rest * x * x / (power * (power - 1.0))
        })
    };
    let (cos, sin) = (series(16), x * series(17));
    let (cos, sin) = [(cos, sin), (-sin, cos), (-cos, -sin), (sin, -cos)][(quarters as i32 & 3) as usize];
    (cos + 0.0, sin + 0.0)
}

/// The angle from the x axis to a point: above -180, and up to 180.
pub fn atan2(y: f64, x: f64) -> f64 {
    libm::atan2(y + 0.0, x + 0.0).to_degrees()
}

/// The same angle from -180 up to 180.
pub fn shortest(degrees: f64) -> f64 {
    degrees - 360.0 * crate::round(degrees / 360.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_library() {
        for degrees in (-8000..8000).map(|step| f64::from(step) * 0.137) {
            let (cos, sin) = direction(degrees);
            assert!(
                (cos - degrees.to_radians().cos()).abs() + (sin - degrees.to_radians().sin()).abs() < 1e-14
            );
            assert!(shortest(atan2(sin, cos) - degrees).abs() < 1e-12);
        }
        assert_eq!([90.0, 180.0, -90.0].map(direction), [(0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]);
    }
}
