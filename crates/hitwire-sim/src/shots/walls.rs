//! Finds the first wall in a shot's way.

use super::shape::crossing;
use crate::Sim;
use crate::indexes::{Spatial, Spot};
use hitwire_model::{Up, Wall};
use hitwire_state::Flat;
use std::sync::Arc;

/// The state's walls in the ground plane, by their middles.
#[derive(Clone, Default)]
pub(crate) struct WallIndex {
    of: (Arc<Vec<Wall>>, Up),
    ends: Vec<[Flat; 2]>,
    tree: Spatial,
}

pub(super) struct Contact {
    /// How far along the path it is, from 0 to 1.
    pub along: f64,
    /// Just short of the wall.
    pub point: Flat,
    pub wall: Flat,
}

/// Where to search for what crosses a line, and how far from there.
fn around(from: Flat, offset: Flat) -> Spot {
    Spot { at: (from + offset * 0.5).lifted(0.0, Up::Z), reach: offset.length() * 0.500_001, order: 0 }
}

/// With how many walls it has tried.
#[inline(never)]
pub(super) fn first_wall(sim: &mut Sim, from: Flat, offset: Flat) -> (Option<Contact>, u32) {
    let (index, walls, up) = (&mut sim.indexes.walls, &sim.state.totals.walls, sim.rules.written.up());
    if !Arc::ptr_eq(&index.of.0, walls) || index.of.1 != up {
        let ends = walls.iter().map(|wall| [wall.from, wall.to].map(|end| Flat::under(end, up).0)).collect();
        *index = WallIndex { of: (walls.clone(), up), ends, tree: Spatial::default() };
        (0..)
            .zip(&index.ends)
            .for_each(|(slot, &[start, end])| index.tree.set(slot, Some(around(start, end - start))));
    }
    let (Spot { at, reach, .. }, mut first, mut tried) = (around(from, offset), None::<(u32, Contact)>, 0);
    index.tree.search(at, reach, &mut |slot, _| {
        let ends = index.ends[slot as usize];
        if let Some((along, point)) = crossing(from, offset, ends)
            && first.as_ref().is_none_or(|first| (along, slot) < (first.1.along, first.0))
        {
            first = Some((slot, Contact { along, point, wall: ends[1] - ends[0] }));
        }
        tried += 1;
        false
    });
    (first.map(|first| first.1), tried)
}
