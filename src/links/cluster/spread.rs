//! Spreads costs over one cluster without a queue: row after row, down and up again, until none changes.

use wide::f32x4;

use super::{Cluster, Plane, SIDE, STRIDE, border, four, place, place_beside};
use crate::space::Dir;

/// Sums of floats may be too high by this share after the longest walk in a cluster.
pub(crate) const DRIFT: f32 = 1.0 / 32768.0;

const FROM_ABOVE: [Dir; 3] = [Dir::North, Dir::NorthWest, Dir::NorthEast];
const FROM_BELOW: [Dir; 3] = [Dir::South, Dir::SouthWest, Dir::SouthEast];

/// What is known of each floor of a cluster. A floor's cost comes by its own steps, from the floors that they lead to.
pub(crate) trait Costs {
    /// Lowers a row by the steps to a row beside it, and says whether that changed it.
    fn pull(&mut self, cluster: &Cluster, z: usize, dirs: [Dir; 3]) -> bool;

    /// Lowers a row by the steps along it.
    fn scan(&mut self, cluster: &Cluster, z: usize);

    /// `rows` has a bit for each row that has a cost to begin with. Gives how many rows were scanned.
    fn spread(&mut self, cluster: &Cluster, rows: u32) -> usize {
        let (mut unscanned, mut scanned) = (rows, 0);
        // The rows that have changed since the one below took from them, and since the one above did.
        let (mut downward, mut upward) = (0u32, 0u32);
        loop {
            for z in 0..SIDE {
                let has_fallen = downward << 1 >> z & 1 != 0 && self.pull(cluster, z, FROM_ABOVE);
                if has_fallen || unscanned >> z & 1 != 0 {
                    self.scan(cluster, z);
                    downward |= 1 << z;
                    upward |= 1 << z;
                    scanned += 1;
                }
            }
            unscanned = 0;
            downward = 0;
            for z in (0..SIDE - 1).rev() {
                if upward >> 1 >> z & 1 != 0 && self.pull(cluster, z, FROM_BELOW) {
                    self.scan(cluster, z);
                    downward |= 1 << z;
                    upward |= 1 << z;
                    scanned += 1;
                }
            }
            upward = 0;
            if downward == 0 {
                return scanned;
            }
        }
    }
}

/// Gives the floors from which a crossing may end at `entrance`, as their place and the cost of that step.
#[inline]
pub(crate) fn beside_entrance(cluster: &Cluster, entrance: usize) -> impl Iterator<Item = (usize, f32)> {
    border::first_steps(entrance).map(move |dir| {
        let at = place_beside(border::PLACES[entrance].into(), dir);
        (at, cluster.steps[dir.opposite() as usize][at])
    })
}

#[inline(always)]
pub(crate) fn row_bit(at: usize) -> u32 {
    1 << ((at - place(0, 0)) / STRIDE)
}

#[inline(always)]
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// One cost a floor.
impl Costs for Plane<f32> {
    #[inline(always)]
    fn pull(&mut self, cluster: &Cluster, z: usize, dirs: [Dir; 3]) -> bool {
        let mut fallen = f32x4::ZERO;
        for at in (0..STRIDE / 4).map(|index| place(4 * index, z)) {
            let by = |dir| four(self, place_beside(at, dir)) + four(&cluster.steps[dir as usize], at);
            let (old, best) = (four(self, at), by(dirs[0]).fast_min(by(dirs[1])).fast_min(by(dirs[2])));
            fallen |= best.simd_lt(old);
            self[at..at + 4].copy_from_slice(best.fast_min(old).as_array());
        }
        fallen.any()
    }

    #[inline(always)]
    fn scan(&mut self, cluster: &Cluster, z: usize) {
        let first = place(0, z);
        let row = &mut self[first..first + SIDE];
        let [east, west] = [Dir::East, Dir::West].map(|dir| &cluster.steps[dir as usize][first..first + SIDE]);
        // Both ways at once, as each waits for its own last sum.
        let (mut left, mut right) = (row[0], row[SIDE - 1]);
        for x in 1..SIDE {
            let mirrored = SIDE - 1 - x;
            left = lesser(left + west[x], row[x]);
            row[x] = left;
            right = lesser(right + east[mirrored], row[mirrored]);
            row[mirrored] = right;
        }
    }
}

/// Several costs a floor, each from a start of its own.
pub(crate) type Bundle<const FOURS: usize> = [f32x4; FOURS];

#[inline(always)]
fn by_step<const FOURS: usize>(own: Bundle<FOURS>, there: &Bundle<FOURS>, step: f32) -> Bundle<FOURS> {
    std::array::from_fn(|index| own[index].fast_min(there[index] + step))
}

impl<const FOURS: usize> Costs for Plane<Bundle<FOURS>> {
    #[inline(always)]
    fn pull(&mut self, cluster: &Cluster, z: usize, dirs: [Dir; 3]) -> bool {
        let mut fallen = f32x4::ZERO;
        for at in (0..SIDE).map(|x| place(x, z)) {
            let by = |best, dir| by_step(best, &self[place_beside(at, dir)], cluster.steps[dir as usize][at]);
            let best = by(by(by(self[at], dirs[0]), dirs[1]), dirs[2]);
            (0..FOURS).for_each(|index| fallen |= best[index].simd_lt(self[at][index]));
            self[at] = best;
        }
        fallen.any()
    }

    #[inline(always)]
    fn scan(&mut self, cluster: &Cluster, z: usize) {
        let first = place(0, z);
        let row = &mut self[first..first + SIDE];
        let [east, west] = [Dir::East, Dir::West].map(|dir| &cluster.steps[dir as usize][first..first + SIDE]);
        let (mut left, mut right) = (row[0], row[SIDE - 1]);
        for x in 1..SIDE {
            let mirrored = SIDE - 1 - x;
            left = by_step(row[x], &left, west[x]);
            row[x] = left;
            right = by_step(row[mirrored], &right, east[mirrored]);
            row[mirrored] = right;
        }
    }
}
