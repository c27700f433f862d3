//! Keeps rounding from deciding a threshold: 100 × 1.15 is a little under 115, but counts as 115.
//! No tolerance reaches half of 1, so arithmetic in whole numbers is left as it is, at any size.

/// What a few multiplications and divisions can be off by.
const FEW_STEPS: f64 = 4.0 * f64::EPSILON;

/// How far off a number of about this size may be, when sums have gathered `share` of it in error.
#[inline]
fn tolerance(size: f64, share: f64) -> f64 {
    let gathered = if size * share < 1e-6 { size * share } else { 1e-6 };
    let tolerance = if size * FEW_STEPS > gathered { size * FEW_STEPS } else { gathered };
    if tolerance < 0.25 { tolerance } else { 0.25 }
}

/// How far off a number may be after some hundreds of steps.
#[inline]
pub fn slack(number: f64) -> f64 {
    tolerance(number.abs(), 1e-13)
}

/// How far off a health, or any pool of this size, may be after a long fight.
#[inline]
pub fn pool_slack(size: f64) -> f64 {
    tolerance(size.abs(), 1e-11)
}

/// `a - b`, or 0 if they differ only by rounding.
#[inline]
pub fn difference(a: f64, b: f64) -> f64 {
    let difference = a - b;
    if difference.abs() > 0.25 || difference.abs() > slack(a) { difference } else { 0.0 }
}

/// What is left of a pool of this size, which holds `held`, once `taken` is gone: 0, or more than rounding.
#[inline]
pub fn remainder(held: f64, taken: f64, size: f64) -> f64 {
    let left = held - taken;
    // What is taken must dwarf what is left, or a mere graze would empty a pool that is nearly empty.
    if left > 0.25 || left > pool_slack(size) || left > taken * 1e-3 { left } else { 0.0 }
}

/// Rounds down, but takes what is just under a whole number for that number.
pub fn floor(value: f64) -> f64 {
    let above = value.ceil();
    if above - value <= tolerance(value.abs(), 0.0) { above } else { value.floor() }
}

/// Rounds up, but takes what is just over a whole number for that number.
pub fn ceil(value: f64) -> f64 {
    -floor(-value)
}

/// Rounds halves up, as JavaScript does, and so too what is just under a half.
pub fn nearest(value: f64) -> f64 {
    let below = value.floor();
    if value - below >= 0.5 - tolerance(value.abs(), 0.0) { below + 1.0 } else { below }
}
