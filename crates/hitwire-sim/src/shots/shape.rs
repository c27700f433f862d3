//! Where a moving shape first meets a disc, and where a path first meets a wall.

use hitwire_expr::rounding::slack;
use hitwire_state::Flat;

/// How often a beam or a cone that moves is advanced toward a disc before that counts as a miss.
const ADVANCES: usize = 48;

/// What a shot covers over a short stretch of its course.
pub(super) struct Sweep {
    pub from: Flat,
    pub offset: Flat,
    pub radius: f64,
    pub sector: Option<Sector>,
}

/// A cone, widened by what it turns through. That of a beam which does not turn is a line.
pub(super) struct Sector {
    axis: Flat,
    length: f64,
    /// The direction of an edge, as seen from the axis, unless it is a whole circle.
    edge: Option<Flat>,
}

impl Sector {
    pub fn new(angle: f64, arc: f64, length: f64) -> Self {
        Self { axis: Flat::along(angle), length, edge: (arc < 360.0).then(|| Flat::along(arc / 2.0)) }
    }

    /// From a point, which is given from its tip. A `clamp` would bring the printing of floats into the wasm.
    fn distance(&self, point: Flat) -> f64 {
        let point = Flat { x: self.axis.dot(point), y: self.axis.cross(point).abs() };
        match self.edge.filter(|edge| edge.cross(point) >= 0.0) {
            Some(edge) => (point - edge * edge.dot(point).min(self.length).max(0.0)).length(),
            None => point.length() - self.length,
        }
    }
}

impl Sweep {
    /// The corners of a box around it.
    #[inline]
    pub fn bounds(&self) -> [Flat; 2] {
        let (middle, reach) = (
            self.from + self.offset * 0.5,
            self.radius + self.sector.as_ref().map_or(0.0, |sector| sector.length),
        );
        let half = Flat { x: self.offset.x.abs() / 2.0 + reach, y: self.offset.y.abs() / 2.0 + reach };
        [middle - half, middle + half]
    }

    /// How far along it first touches a disc, from 0 to 1.
    #[inline]
    pub fn meets(&self, centre: Flat, radius: f64) -> Option<f64> {
        let (to_centre, reach) = (centre - self.from, self.radius + radius);
        let reach = reach + slack(reach);
        if let Some(sector) = &self.sector {
            return self.advance(sector, to_centre, reach);
        }
        let (gap, toward) = (to_centre.dot(to_centre) - reach * reach, to_centre.dot(self.offset));
        if gap <= 0.0 {
            return Some(0.0);
        }
        let (squared, aside) = (self.offset.dot(self.offset), to_centre.cross(self.offset));
        let clearance = reach * reach * squared - aside * aside;
        (toward > 0.0 && clearance >= 0.0)
            .then(|| gap / (toward + clearance.sqrt()))
            .filter(|&along| along <= 1.0)
    }

    /// Moving by the gap that is left can never pass through the disc.
    #[inline(never)]
    fn advance(&self, sector: &Sector, to_centre: Flat, reach: f64) -> Option<f64> {
        let (stride, mut along) = (self.offset.length(), 0.0);
        for _ in 0..ADVANCES {
            let gap = sector.distance(to_centre - self.offset * along) - reach;
            if gap <= stride * 1e-6 {
                return Some(along);
            }
            along = Some(along + gap / stride).filter(|&along| along <= 1.0)?;
        }
        None
    }
}

/// How far along a path it crosses a wall, from 0 to 1, and the last point before that which is surely on its own side.
pub(super) fn crossing(from: Flat, offset: Flat, [start, end]: [Flat; 2]) -> Option<(f64, Flat)> {
    let side = |point: Flat| (end - start).cross(point - start);
    let (before, after) = (side(from), side(from + offset));
    let straddles = offset.cross(start - from) * offset.cross(end - from) <= 0.0;
    if before == 0.0 || before * after > 0.0 || !straddles {
        return None;
    }
    let along = before / (before - after);
    let short = from + offset * (along * (1.0 - 1e-9));
    Some((along, if side(short) * before > 0.0 { short } else { from }))
}
