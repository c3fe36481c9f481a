//! The squares of cells in which a map is read and watched. A tile (x, y) is the cell (x, 0, y).

use std::collections::{BTreeMap, BTreeSet};

use godot::prelude::*;

use crate::survey::{Part, State};

const SIDE: i32 = 16;
pub const CELLS: usize = (SIDE * SIDE) as usize;

/// A map with no more patches than this is small enough to have its cells counted in every patrol.
pub const FEW: usize = 400;

/// By its y, and then its z and x in patches.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Patch([i32; 3]);

impl Patch {
    pub fn of(cell: Vector3i) -> Self {
        Self([cell.y, cell.z.div_euclid(SIDE), cell.x.div_euclid(SIDE)])
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = Vector3i> {
        let [y, z, x] = self.0;
        (0..SIDE * SIDE).map(move |index| Vector3i::new(x * SIDE + index % SIDE, y, z * SIDE + index / SIDE))
    }

    /// From a word for each cell, which is 0 for an empty one.
    pub fn state(self, word_of: impl FnMut(Vector3i) -> u32) -> State {
        let words: State = self.cells().map(word_of).collect();
        if words.iter().all(|&word| word == 0) { State::new() } else { words }
    }

    pub fn set(state: &mut State, cell: Vector3i, word: u32) {
        state.resize(CELLS, 0);
        state[(cell.z.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE)) as usize] = word;
    }

    pub fn differences(self, old: &State, new: &State) -> impl Iterator<Item = Vector3i> {
        let word = |state: &State, index: usize| state.get(index).copied().unwrap_or(0);
        self.cells().enumerate().filter(move |&(index, _)| word(old, index) != word(new, index)).map(|(_, cell)| cell)
    }
}

/// The patches that hold these cells and those next to them, where the map is likely to grow. In order.
pub fn around(cells: impl Iterator<Item = Vector3i>, has_storeys: bool) -> Vec<Part> {
    let mut filled: Vec<Patch> = cells.map(Patch::of).collect();
    filled.dedup();
    let filled = BTreeSet::from_iter(filled);
    let beside = (-1..=1).flat_map(|z| (-1..=1).map(move |x| [0, z, x]));
    let steps: Vec<[i32; 3]> = beside.chain([[-1, 0, 0], [1, 0, 0]].into_iter().filter(|_| has_storeys)).collect();
    let near = |&Patch([y, z, x]): &Patch| steps.iter().map(move |step| Patch([y + step[0], z + step[1], x + step[2]]));
    filled.iter().flat_map(near).collect::<BTreeSet<_>>().into_iter().map(Part::Patch).collect()
}

/// Of the patches that hold these cells, each of which comes with its word.
pub fn states_of(cells: Vec<(Vector3i, u32)>) -> BTreeMap<Patch, State> {
    let mut states = BTreeMap::new();
    for run in cells.chunk_by(|first, next| Patch::of(first.0) == Patch::of(next.0)) {
        let state = states.entry(Patch::of(run[0].0)).or_default();
        run.iter().for_each(|&(cell, word)| Patch::set(state, cell, word));
    }
    states
}

/// The least and the greatest corner.
pub fn box_around(cells: impl Iterator<Item = Vector3i>) -> [Vector3i; 2] {
    cells.fold([Vector3i::MAX, Vector3i::MIN], |[least, greatest], cell| {
        [least.coord_min(cell), greatest.coord_max(cell)]
    })
}
