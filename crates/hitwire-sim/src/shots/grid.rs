//! Finds the living near a shot. Most entities move between two steps, so it is built anew for each, in two passes.
//! Its edges wrap around, so a world of any extent fits, and its cells follow the entities' usual size.

use hitwire_model::Up;
use hitwire_state::{Entities, Flat};
use std::ops::Range;

/// So that what only just touches is never lost to rounding.
const SLACK: f64 = 1.0 + 1e-6;

#[derive(Clone, Copy, Default)]
pub(crate) struct Disc {
    pub centre: Flat,
    pub radius: f64,
    pub slot: u32,
    cell: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Grid {
    /// By cell. Those that are wider than a cell come last, in one of their own.
    discs: Vec<Disc>,
    unsorted: Vec<Disc>,
    /// Where each cell's discs begin.
    starts: Vec<u32>,
    /// The cells along a side, which is a power of two.
    side: usize,
    cells_in_unit: f64,
    /// The greatest radius of those in cells.
    margin: f64,
}

impl Grid {
    pub(super) fn build(&mut self, entities: &Entities, metre: f64, up: Up) {
        self.unsorted.clear();
        // A sum of whole numbers, as slots are in another order after a restore.
        let mut exponents = 0;
        for (slot, body, entity) in entities.living() {
            let radius = entity.radius(metre);
            exponents += (if radius > 0.0 { radius } else { metre / 2.0 }).to_bits() >> 52;
            self.unsorted.push(Disc { centre: Flat::under(body.position, up).0, radius, slot, cell: 0 });
        }
        let count = self.unsorted.len().max(1);
        let width = f64::from_bits((exponents / count as u64 + 2).clamp(900, 1100) << 52);
        (self.side, self.cells_in_unit, self.margin) =
            ((2 * count).isqrt().next_power_of_two(), 1.0 / width, 0.0);
        let (side, cells) = (self.side, self.side * self.side);
        self.starts.clear();
        self.starts.resize(cells + 2, 0);
        for index in 0..self.unsorted.len() {
            let Disc { centre, radius, .. } = self.unsorted[index];
            let mut cell = cells;
            if radius <= width {
                cell = (self.line(centre.y) as usize & (side - 1)) * side
                    + (self.line(centre.x) as usize & (side - 1));
                self.margin = if radius > self.margin { radius } else { self.margin };
            }
            self.unsorted[index].cell = cell as u32;
            self.starts[cell] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.discs.resize(self.unsorted.len(), Disc::default());
        for disc in &self.unsorted {
            let start = &mut self.starts[disc.cell as usize];
            *start -= 1;
            self.discs[*start as usize] = *disc;
        }
    }

    /// The number of a row or a column, as the low bits of a sum that has no room for a fraction. A cast is slower.
    #[inline]
    fn line(&self, coordinate: f64) -> u64 {
        (coordinate * self.cells_in_unit + (3_u64 << 51) as f64).to_bits()
    }

    /// Adds to `found` every disc that reaches into a box. Returns how much it has looked at.
    #[inline]
    pub(super) fn search(&self, [low, high]: [Flat; 2], found: &mut Vec<Disc>) -> usize {
        let (side, margin) = (self.side, self.margin * SLACK);
        let lines = |low: f64, high: f64| {
            let (first, last) = (self.line(low - margin), self.line(high + margin));
            (first.min(last) as usize & (side - 1), last.abs_diff(first).min(side as u64 - 1) as usize + 1)
        };
        let ((left, width), (top, height)) = (lines(low.x, high.x), lines(low.y, high.y));
        let (middle, half, mut looked) = ((low + high) * 0.5, (high - low) * (0.5 * SLACK), height);
        for row in (top..top + height).map(|row| (row & (side - 1)) * side) {
            looked += self.scan(row + left..row + side.min(left + width), middle, half, found);
            if left + width > side {
                looked += self.scan(row..row + left + width - side, middle, half, found);
            }
        }
        looked + self.scan(side * side..side * side + 1, middle, half, found)
    }

    #[inline(always)]
    fn scan(&self, cells: Range<usize>, middle: Flat, half: Flat, found: &mut Vec<Disc>) -> usize {
        let discs = &self.discs[self.starts[cells.start] as usize..self.starts[cells.end] as usize];
        for disc in discs {
            let (offset, radius) = (disc.centre - middle, disc.radius * SLACK);
            if (offset.x.abs() <= half.x + radius) & (offset.y.abs() <= half.y + radius) {
                found.push(*disc);
            }
        }
        discs.len()
    }
}
