//! Finds the entities near a point. It is a k-d tree, as a grid would need a cell size, and games
//! measure in metres or in pixels. What has moved since the tree was built waits in a loose list,
//! until searching that list has cost as much as building again.

use hitwire_model::Position;

use std::collections::BinaryHeap;

const LEAF: usize = 8;
const ABSENT: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Spot {
    pub at: Position,
    /// How far off a search finds it, beyond the search's own radius.
    pub reach: f64,
    /// Of two that are equally near, the lower comes first.
    pub order: u64,
}

#[derive(Clone, Copy)]
struct Item {
    slot: u32,
    spot: Spot,
}

#[derive(Clone, Copy, Default)]
struct Bounds {
    low: [f64; 3],
    high: [f64; 3],
    reach: f64,
    first_order: u64,
}

impl Bounds {
    fn of(items: &[Item]) -> Self {
        let mut bounds = Self { low: [f64::MAX; 3], high: [f64::MIN; 3], reach: 0.0, first_order: u64::MAX };
        for Item { spot, .. } in items {
            for (axis, value) in spot.at.axes().into_iter().enumerate() {
                // Not `min` and `max`, which are calls in wasm.
                if value < bounds.low[axis] {
                    bounds.low[axis] = value;
                }
                if value > bounds.high[axis] {
                    bounds.high[axis] = value;
                }
            }
            bounds.reach = if spot.reach > bounds.reach { spot.reach } else { bounds.reach };
            bounds.first_order = bounds.first_order.min(spot.order);
        }
        bounds
    }

    fn widest_axis(&self) -> usize {
        let width = |axis: usize| self.high[axis] - self.low[axis];
        (1..3).fold(0, |widest, axis| if width(axis) > width(widest) { axis } else { widest })
    }

    /// Whether any of its items may reach within `radius` of the box from `low` to `high`.
    #[inline(always)]
    fn may_reach(&self, low: [f64; 3], high: [f64; 3], radius: f64) -> bool {
        self.distance_squared(low, high) <= (radius + self.reach) * (radius + self.reach)
    }

    #[inline]
    fn distance_squared(&self, low: [f64; 3], high: [f64; 3]) -> f64 {
        let gap = |axis: usize| {
            if high[axis] < self.low[axis] {
                self.low[axis] - high[axis]
            } else if low[axis] > self.high[axis] {
                low[axis] - self.high[axis]
            } else {
                0.0
            }
        };
        let (x, y, z) = (gap(0), gap(1), gap(2));
        x * x + y * y + z * z
    }
}

#[derive(Clone, Default)]
pub(crate) struct Spatial {
    /// The tree's items, some vacated, and then the loose ones.
    items: Vec<Item>,
    in_tree: usize,
    /// The children of node `n` are `2n` and `2n + 1`, each with half of its items.
    nodes: Vec<Bounds>,
    /// By slot, where its item is.
    places: Vec<u32>,
    /// Loose and vacated items passed over since the last build.
    wasted: usize,
}

impl Spatial {
    fn place_of(&self, slot: u32) -> Option<usize> {
        self.places.get(slot as usize).filter(|&&place| place != ABSENT).map(|&place| place as usize)
    }

    pub fn get(&self, slot: u32) -> Option<Spot> {
        self.place_of(slot).map(|place| self.items[place].spot)
    }

    /// At least as many as it holds.
    pub fn size(&self) -> usize {
        self.items.len()
    }

    pub fn slots(&self) -> impl Iterator<Item = u32> {
        self.items.iter().map(|item| item.slot).filter(|&slot| slot != ABSENT)
    }

    /// Adds, moves or removes an entity.
    pub fn set(&mut self, slot: u32, spot: Option<Spot>) {
        match (self.place_of(slot), spot) {
            (None, None) => return,
            (Some(place), Some(spot)) if place >= self.in_tree || self.items[place].spot == spot => {
                self.items[place].spot = spot;
                return;
            }
            (Some(place), _) => self.remove(slot, place),
            (None, Some(_)) => {}
        }
        if let Some(spot) = spot {
            if self.places.len() <= slot as usize {
                self.places.resize(slot as usize + 1, ABSENT);
            }
            self.places[slot as usize] = self.items.len() as u32;
            self.items.push(Item { slot, spot });
        }
    }

    fn remove(&mut self, slot: u32, place: usize) {
        if place < self.in_tree {
            self.items[place].slot = ABSENT;
        } else {
            self.items.swap_remove(place);
            if let Some(moved) = self.items.get(place) {
                self.places[moved.slot as usize] = place as u32;
            }
        }
        self.places[slot as usize] = ABSENT;
    }

    /// Calls `visit` with each entity within `radius` plus its reach, in no set order, until one
    /// call returns true. Returns whether one did.
    pub fn search(
        &mut self,
        centre: Position,
        radius: f64,
        visit: &mut dyn FnMut(u32, Spot) -> bool,
    ) -> bool {
        self.search_both(centre, centre, radius, visit)
    }

    /// The same around two points, in one walk. The two ends of a short step cost little more than one.
    pub fn search_both(
        &mut self,
        from: Position,
        to: Position,
        radius: f64,
        visit: &mut dyn FnMut(u32, Spot) -> bool,
    ) -> bool {
        self.build_if_due();
        let reaches = |spot: Spot| {
            let most = (radius + spot.reach) * (radius + spot.reach);
            spot.at.distance_squared(from) <= most || spot.at.distance_squared(to) <= most
        };
        let (a, b, stride) = (from.axes(), to.axes(), from.distance_squared(to));
        let (mut low, mut high) = (a, b);
        for axis in (0..3).filter(|&axis| a[axis] > b[axis]) {
            (low[axis], high[axis]) = (b[axis], a[axis]);
        }
        // The box around a long step holds much that neither end is near.
        let is_worth_entering = |node: &Bounds| {
            node.may_reach(low, high, radius)
                && (stride <= node.reach * node.reach
                    || [a, b].into_iter().any(|end| node.may_reach(end, end, radius)))
        };
        self.wasted += (self.items.len() - self.in_tree).saturating_sub(2 * LEAF);
        let mut scan = |items: &[Item]| {
            items.iter().filter(|item| reaches(item.spot)).any(|item| {
                self.wasted += usize::from(item.slot == ABSENT);
                item.slot != ABSENT && visit(item.slot, item.spot)
            })
        };
        if scan(&self.items[self.in_tree..]) {
            return true;
        }
        // Walks the tree with no stack: a node's items follow from its number.
        let mut node: usize = 1;
        while node < self.nodes.len() {
            if is_worth_entering(&self.nodes[node]) {
                if 2 * node < self.nodes.len() {
                    node *= 2;
                    continue;
                }
                if scan(&self.items[span(node, self.in_tree)]) {
                    return true;
                }
            }
            node = (node + 1) >> node.trailing_ones();
            if node == 1 {
                break;
            }
        }
        false
    }

    /// The first `count` within `radius`, by distance and then by order.
    pub fn nearest(&mut self, centre: Position, radius: f64, count: usize) -> Vec<u32> {
        self.build_if_due();
        let limit = ((radius * radius).to_bits(), u64::MAX);
        let mut nearest = Nearest { centre, count, limit, found: BinaryHeap::new(), vacated: 0 };
        if self.nodes.len() > 1 {
            self.descend(1, &mut nearest);
        }
        let loose = &self.items[self.in_tree..];
        nearest.add(loose);
        self.wasted += nearest.vacated + loose.len().saturating_sub(2 * LEAF);
        nearest.found.into_sorted_vec().into_iter().map(|found| found.1).collect()
    }

    /// The nearer child goes first, as what it holds may rule the other out.
    fn descend(&self, node: usize, nearest: &mut Nearest) {
        if 2 * node >= self.nodes.len() {
            return nearest.add(&self.items[span(node, self.in_tree)]);
        }
        let centre = nearest.centre.axes();
        let [left, right] = [2 * node, 2 * node + 1].map(|child| {
            let bounds = &self.nodes[child];
            ((bounds.distance_squared(centre, centre).to_bits(), bounds.first_order), child)
        });
        for (rank, child) in if left.0 <= right.0 { [left, right] } else { [right, left] } {
            if rank <= nearest.limit {
                self.descend(child, nearest);
            }
        }
    }

    fn build_if_due(&mut self) {
        if self.wasted > 16 * self.items.len() {
            self.build();
        }
    }

    #[inline(never)]
    fn build(&mut self) {
        self.items.retain(|item| item.slot != ABSENT);
        (self.in_tree, self.wasted) = (self.items.len(), 0);
        let leaves = self.in_tree.div_ceil(LEAF).next_power_of_two();
        self.nodes.resize(2 * leaves, Bounds::default());
        for node in 1..2 * leaves {
            let left_half = span(2 * node, self.in_tree).len();
            let items = &mut self.items[span(node, self.in_tree)];
            self.nodes[node] = Bounds::of(items);
            if node < leaves && left_half < items.len() {
                let axis = self.nodes[node].widest_axis();
                items.select_nth_unstable_by(left_half, |a, b| {
                    a.spot.at.axes()[axis]
                        .total_cmp(&b.spot.at.axes()[axis])
                        .then(a.spot.order.cmp(&b.spot.order))
                });
            }
        }
        for (place, item) in self.items.iter().enumerate() {
            self.places[item.slot as usize] = place as u32;
        }
    }
}

/// The square of a distance, and an order. Distances are never negative, so their bits are in their order.
type Rank = (u64, u64);

/// The nearest that a search has found so far.
struct Nearest {
    centre: Position,
    count: usize,
    /// What another must not be past.
    limit: Rank,
    /// With their slots, the furthest on top.
    found: BinaryHeap<(Rank, u32)>,
    vacated: usize,
}

impl Nearest {
    fn add(&mut self, items: &[Item]) {
        for Item { slot, spot } in items {
            let rank = (spot.at.distance_squared(self.centre).to_bits(), spot.order);
            if *slot == ABSENT {
                self.vacated += 1;
            } else if rank <= self.limit {
                if self.found.len() < self.count {
                    self.found.push((rank, *slot));
                } else if let Some(mut furthest) = self.found.peek_mut() {
                    *furthest = (rank, *slot);
                }
                let furthest = self.found.peek().filter(|_| self.found.len() == self.count);
                self.limit = furthest.map_or(self.limit, |furthest| furthest.0);
            }
        }
    }
}

/// Which of `count` items lie under a node.
fn span(node: usize, count: usize) -> std::ops::Range<usize> {
    let depth = node.ilog2();
    let edge = |rank: usize| ((rank as u64 * count as u64) >> depth) as usize;
    edge(node - (1 << depth))..edge(node + 1 - (1 << depth))
}

#[cfg(test)]
mod tests {
    use super::*;
    use hitwire_model::roll::{Dice, Seed};

    #[test]
    fn finds_what_a_full_scan_finds_as_entities_come_move_and_go() {
        let (dice, mut spent) = (Dice::new(Seed::Number(Default::default())), 0);
        let mut below = |bound: f64| {
            spent += 1;
            (dice.roll(1, 1, spent) * bound).floor()
        };
        let (mut index, mut truth) = (Spatial::default(), vec![None; 300]);
        let mut builds = 0;
        for _ in 0..5000 {
            let slot = below(300.0) as usize;
            let at = Position::new(below(40.0), below(40.0), below(3.0)).unwrap();
            truth[slot] = (below(5.0) > 0.0).then_some(Spot { at, reach: below(4.0), order: slot as u64 });
            index.set(slot as u32, truth[slot]);

            let [x, y, z] = [below(40.0), at.y.get(), at.z.get()];
            let (centre, radius, mut found) = (Position::new(x, y, z).unwrap(), below(6.0), Vec::new());
            let stride = [0.0, 0.5, 20.0][below(3.0) as usize];
            let other = Position::new(x - stride, y + stride, z).unwrap();
            let wasted = index.wasted;
            index.search_both(centre, other, radius, &mut |slot, _| {
                found.push(slot as usize);
                false
            });
            builds += usize::from(index.wasted < wasted);
            found.sort();
            let is_near = |spot: Spot| {
                [centre, other].iter().any(|&end| spot.at.distance_squared(end).sqrt() <= radius + spot.reach)
            };
            assert_eq!(found, (0..300).filter(|&slot| truth[slot].is_some_and(is_near)).collect::<Vec<_>>());

            let key = |slot: u32| truth[slot as usize].map(|spot| (spot.at.distance_squared(centre), slot));
            let mut within: Vec<_> =
                (0..300).filter_map(key).filter(|key| key.0 <= radius * radius).collect();
            within.sort_by(|a, b| a.0.total_cmp(&b.0));
            assert_eq!(
                index.nearest(centre, radius, 5),
                within.iter().take(5).map(|key| key.1).collect::<Vec<_>>()
            );
        }
        assert!(builds > 5);
    }
}
