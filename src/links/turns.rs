//! Which turns a quickest route ever needs to make on even ground.
//!
//! A turn from p through n to s is needless when p reaches s without n in less time, or in the same time with a last
//! step that comes earlier in [`Dir`]'s order. That is the pruning of jump point search (Harabor and Grastien, 2011).
//! Here it is worked out from the rules rather than written down, so one table serves every kind of diagonal and cell
//! shape. Invariant: the step by which the canonical route enters a floor is never pruned, whichever quickest route
//! reached the floor before it.

use crate::level::{Diagonals, Rules};
use crate::space::{Dir, Dirs};

pub(crate) struct Turns {
    pub diagonals: Diagonals,
    /// If so, no floor is plain: their steps may differ from row to row, so nothing jumps.
    pub has_hexagons: bool,
    /// The directions in which a route over open ground only ever goes straight on. The others sweep.
    pub runs: Dirs,
    /// By the neighbours that exist: the steps that the diagonal rule allows.
    steps: [Dirs; 256],
    /// By a floor's steps and the direction that it was entered in: the steps worth taking next.
    onward: [[Dirs; Dir::COUNT]; 256],
    /// By a floor's steps and one neighbour: the steps among the neighbours that the pruning counts on.
    witnesses: [[Dirs; Dir::COUNT]; 256],
    /// By a floor's steps and a straight direction: bit 0 if a run stops there, and bit 16 if that is a dead end.
    stops: [[u32; 4]; 256],
}

impl Turns {
    pub fn new(rules: &Rules) -> Self {
        let diagonals = rules.options.diagonals;
        let around = |neighbours: usize| Dirs(neighbours as u8);
        let witnesses: [[Dirs; Dir::COUNT]; 256] = std::array::from_fn(|neighbours| {
            Dir::ALL.map(|from| {
                let to_a_neighbour = |&dir: &Dir| beyond(from, dir).is_some();
                let allowed = |&dir: &Dir| can_step(diagonals, around(neighbours), (from.dx(), from.dz()), dir);
                Dirs::ALL.filter(to_a_neighbour).filter(allowed).collect()
            })
        });
        let costs = rules.level_costs(1.0);
        let onward: [[Dirs; Dir::COUNT]; 256] = std::array::from_fn(|neighbours| {
            Dir::ALL.map(|entered| {
                let mut detours = [(u64::MAX, Dir::East); Dir::COUNT];
                let parent = entered.opposite();
                detours[parent as usize].0 = 0;
                let ways =
                    |from: Dir| witnesses[neighbours][from as usize].filter_map(move |d| Some((d, beyond(from, d)?)));
                for (first, middle) in ways(parent) {
                    let two_steps =
                        ways(middle).map(|(last, end)| (costs[first as usize] + costs[last as usize], last, end));
                    for (cost, last, end) in two_steps.chain([(costs[first as usize], first, middle)]) {
                        detours[end as usize] = detours[end as usize].min((cost, last));
                    }
                }
                let through = |dir: Dir| (costs[entered as usize] + costs[dir as usize], dir);
                around(neighbours).filter(|&dir| through(dir) <= detours[dir as usize]).collect()
            })
        });
        let steps = std::array::from_fn(|neighbours| {
            Dirs::ALL.filter(|&dir| can_step(diagonals, around(neighbours), (0, 0), dir)).collect()
        });
        let marks = |dir, onward| u32::from(onward != Dirs::only(dir)) | u32::from(onward == Dirs::NONE) << 16;
        let stops = onward.map(|onward| Dir::STRAIGHT.map(|dir| marks(dir, onward[dir as usize])));
        let has_hexagons = rules.options.hexagons.is_some();
        let mut turns = Self { diagonals, has_hexagons, runs: Dirs::NONE, steps, onward, witnesses, stops };
        turns.runs = Dirs::ALL.filter(|&dir| turns.natural(dir) == Dirs::only(dir)).collect();
        turns
    }

    pub fn steps(&self, neighbours: Dirs) -> Dirs {
        self.steps[usize::from(neighbours.0)]
    }

    #[inline]
    pub fn onward(&self, steps: Dirs, entered: Dir) -> Dirs {
        self.onward[usize::from(steps.0)][entered as usize]
    }

    #[inline]
    pub fn stops(&self, steps: Dirs) -> [u32; 4] {
        self.stops[usize::from(steps.0)]
    }

    pub fn witnesses(&self, steps: Dirs, neighbour: Dir) -> Dirs {
        self.witnesses[usize::from(steps.0)][neighbour as usize]
    }

    /// The onward steps in the open: one for a straight run, three for a sweep that looks to both sides.
    #[inline]
    pub fn natural(&self, entered: Dir) -> Dirs {
        self.onward(self.steps(Dirs::ALL), entered)
    }
}

/// The neighbour that lies one step on from another, unless that is the middle or beyond the ring.
fn beyond(neighbour: Dir, step: Dir) -> Option<Dir> {
    Dir::from_offset(neighbour.dx() + step.dx(), neighbour.dz() + step.dz())
}

/// The diagonal rule on a flat 3 × 3 block whose middle is a floor.
fn can_step(diagonals: Diagonals, neighbours: Dirs, (x, z): (i32, i32), dir: Dir) -> bool {
    let is_floor = |x, z| (x, z) == (0, 0) || Dir::from_offset(x, z).is_some_and(|dir| neighbours.has(dir));
    let sides = [is_floor(x + dir.dx(), z), is_floor(x, z + dir.dz())];
    is_floor(x, z) && is_floor(x + dir.dx(), z + dir.dz()) && (!dir.is_diagonal() || diagonals.allow(sides))
}
