//! Clusters: a sheet together with the first row and column of the sheets beyond it, 17 × 17 floors in all.
//!
//! Neighbouring clusters share their *borders*, so nearly every step lies within one cluster, and no walk gets from one to
//! the next but by a floor of both. The links that are left over start and end at *link nodes*.

pub(crate) mod border;
pub(crate) mod spread;
pub(crate) mod table;

use std::array::from_fn;

use smallvec::SmallVec;
use wide::{f32x4, i32x4};

pub(crate) use self::table::{Table, Workshop};
use super::{Flow, Link, Links, NO_SHEET, Travel, Via};
use crate::level::{Cost, Node, StepCosts};
use crate::memory::prefetch;
use crate::space::{Dir, Dirs, Tile};

pub(crate) const SIDE: usize = 17;
/// Rows are padded to whole vectors, and have a blank one before and after, so that no neighbour is out of range.
pub(crate) const STRIDE: usize = 20;
const FIRST: usize = STRIDE + 4;
const PLACES: usize = FIRST + (SIDE + 1) * STRIDE + 4;

/// A value for each floor of a cluster, by [`place`].
pub(crate) type Plane<T> = [T; PLACES];

#[inline(always)]
pub(crate) const fn place(x: usize, z: usize) -> usize {
    FIRST + z * STRIDE + x
}

/// Where a slot of a sheet lies in that sheet's own cluster.
#[inline(always)]
pub(crate) fn place_of_slot(slot: u8) -> usize {
    place(usize::from(slot & 15), usize::from(slot >> 4))
}

#[inline(always)]
pub(crate) fn place_beside(place: usize, dir: Dir) -> usize {
    place.wrapping_add_signed(dir.dz() as isize * STRIDE as isize + dir.dx() as isize)
}

#[inline(always)]
pub(crate) fn four(values: &[f32], first: usize) -> f32x4 {
    f32x4::from_array(values[first..first + 4].try_into().expect("four were taken"))
}

#[inline(always)]
pub(crate) fn four_ints(values: &[i32], first: usize) -> i32x4 {
    i32x4::from_array(values[first..first + 4].try_into().expect("four were taken"))
}

#[inline(always)]
pub(crate) fn mask(holds: i32x4) -> f32x4 {
    f32x4::from_bits(holds.cast_unsigned())
}

/// Work units for loading a cluster.
pub(crate) const LOAD_WORK: usize = 40;

/// Steps are rounded to a 128th, which happens to suit a diagonal, where they lose no more than this share by it.
const GRAINS_A_STEP: Cost = 128;
const LOSS_TO_GRAIN: Cost = 1 << 13;

/// The directions that stay within a cluster.
const INWARD: Plane<u8> = {
    let (mut inward, mut index) = ([0; PLACES], 0);
    while index < SIDE * SIDE {
        let (x, z) = (index % SIDE, index / SIDE);
        inward[place(x, z)] = Dirs::of_sides([x < SIDE - 1, z < SIDE - 1], [x > 0, z > 0]).0;
        index += 1;
    }
    inward
};

/// The steps within one cluster, as floats that are never above their true costs.
pub(crate) struct Cluster {
    /// For each direction, the cost of each floor's step that way. Infinite where it has none.
    pub steps: [Plane<f32>; Dir::COUNT],
    /// The least that a step of one cell's shorter side costs here.
    pub cheapest: f32,
    /// Whether all its floors are level and cost the same.
    pub is_even: bool,
    /// If it is even, a power of two that the cost of every step is a small multiple of, so that sums are exact.
    pub grain: Option<f32>,
    /// Whether each of its steps leads back too.
    pub is_symmetric: bool,
    heights: Plane<i32>,
    factors: Plane<f32>,
    /// The steps from each floor and, above those, the steps to it.
    dirs: Plane<i32>,
}

impl Default for Cluster {
    fn default() -> Self {
        Self {
            steps: [[f32::INFINITY; PLACES]; Dir::COUNT],
            cheapest: 0.0,
            is_even: true,
            grain: None,
            is_symmetric: true,
            heights: [0; PLACES],
            factors: [0.0; PLACES],
            dirs: [0; PLACES],
        }
    }
}

impl Cluster {
    pub fn load(&mut self, links: &Links, sheet: usize, flow: Flow) {
        self.copy::<16, 16>(links, Some(sheet), place(0, 0));
        self.copy::<1, 16>(links, links.sheet_toward(sheet, Dir::East), place(16, 0));
        self.copy::<16, 1>(links, links.sheet_toward(sheet, Dir::South), place(0, 16));
        self.copy::<1, 1>(links, links.sheet_toward(sheet, Dir::SouthEast), place(16, 16));
        let (least, is_level) = self.size_up();
        self.cheapest = links.rules.rough_step(least);
        self.grain = None;
        let mut even_costs = StepCosts::default();
        if self.is_even {
            even_costs = links.rules.level_costs(least);
            let grain = (1 << even_costs[0].min(even_costs[2]).ilog2()) / GRAINS_A_STEP;
            if even_costs.iter().all(|cost| cost & (grain - 1) <= cost / LOSS_TO_GRAIN) {
                self.grain = Some(grain as f32);
                even_costs = even_costs.map(|cost| cost & !(grain - 1));
            }
        }
        Dir::each_onward(
            #[inline(always)]
            |dir| {
                let (level, rise) = links.rules.rough_lengths(dir);
                let factors = |cluster: &Self, at, there| four(&cluster.factors, at) + four(&cluster.factors, there);
                if self.is_even {
                    let cost = if self.grain.is_some() { even_costs[dir as usize] as f32 } else { level * least - 1.0 };
                    self.price(dir, flow, |_, _, _| f32x4::splat(cost));
                } else if is_level {
                    self.price(dir, flow, |cluster, at, there| factors(cluster, at, there) * (0.5 * level) - 1.0);
                } else {
                    self.price(dir, flow, |cluster, at, there| {
                        let rises =
                            f32x4::from_i32x4(four_ints(&cluster.heights, at) - four_ints(&cluster.heights, there));
                        let length = (rises * rises * (0.25 * rise * rise) + 0.25 * level * level).sqrt();
                        factors(cluster, at, there) * length - 1.0
                    });
                }
            },
        );
    }

    #[inline(always)]
    fn copy<const WIDE: usize, const DEEP: usize>(&mut self, links: &Links, sheet: Option<usize>, at: usize) {
        let Some(sheet) = sheet else {
            return (0..DEEP).for_each(|z| self.dirs[at + z * STRIDE..][..WIDE].fill(0));
        };
        let patch = links.patch_of(sheet);
        for z in 0..DEEP {
            let (row, first) = (at + z * STRIDE, 16 * z);
            patch.height.copy_to(first, &mut self.heights[row..][..WIDE]);
            patch.factor.copy_to(first, &mut self.factors[row..][..WIDE]);
            for (dirs, way) in self.dirs[row..][..WIDE].iter_mut().zip(&patch.ways[first..][..WIDE]) {
                *dirs = u16::from_le_bytes([way.out.0, way.back.0]).into();
            }
        }
    }

    /// Gives the least cost factor, and whether all floors are level.
    fn size_up(&mut self) -> (f32, bool) {
        let (mut least, mut greatest) = (f32x4::INFINITY, f32x4::ZERO);
        let some = self.dirs[FIRST..].iter().position(|&dirs| dirs != 0).unwrap_or(0);
        let height = i32x4::splat(self.heights[FIRST + some]);
        let mut rises = i32x4::ZERO;
        let mut one_way = i32x4::ZERO;
        for at in Self::fours() {
            let (dirs, factors) = (four_ints(&self.dirs, at), four(&self.factors, at));
            let is_bare = dirs.simd_eq(i32x4::ZERO);
            least = least.fast_min(mask(is_bare).select(f32x4::INFINITY, factors));
            greatest = greatest.fast_max(factors & !mask(is_bare));
            rises |= (four_ints(&self.heights, at) ^ height) & !is_bare;
            one_way |= dirs ^ dirs >> 8;
        }
        let (least, is_level) = (least.fast_reduce_min(), rises == i32x4::ZERO);
        self.is_even = least >= greatest.fast_reduce_max() && is_level;
        self.is_symmetric = one_way & i32x4::splat(0xff) == i32x4::ZERO;
        (if least.is_finite() { least } else { 1.0 }, is_level)
    }

    /// Prices the steps in one direction and its opposite, four at a time.
    #[inline(always)]
    fn price(&mut self, dir: Dir, flow: Flow, costs: impl Fn(&Self, usize, usize) -> f32x4) {
        let followed = i32::from(flow.follows(true, false)) | i32::from(flow.follows(false, true)) << Dir::COUNT;
        for at in Self::fours() {
            let there = place_beside(at, dir);
            let costs = costs(self, at, there);
            for (dir, at) in [(dir, at), (dir.opposite(), there)] {
                let is_shut = (four_ints(&self.dirs, at) & i32x4::splat(followed << dir as u8)).simd_eq(i32x4::ZERO);
                let costs = costs.fast_max(mask(is_shut) & f32x4::INFINITY);
                self.steps[dir as usize][at..at + 4].copy_from_slice(costs.as_array());
            }
        }
    }

    #[inline(always)]
    fn fours() -> impl Iterator<Item = usize> {
        (0..SIDE * STRIDE / 4).map(|index| FIRST + 4 * index)
    }

    /// Whether it is even, and every floor has all the `steps` that stay within it.
    pub fn is_open(&self, steps: Dirs) -> bool {
        let has_all = |at: usize| self.steps_within(at).0 == steps.0 & INWARD[at];
        self.is_even && (0..SIDE).all(|z| (place(0, z)..place(SIDE, z)).all(has_all))
    }

    /// The steps that leave a place for another of the cluster.
    #[inline]
    pub fn steps_within(&self, place: usize) -> Dirs {
        Dirs(self.dirs[place] as u8 & INWARD[place])
    }
}

impl Links {
    /// The table of a sheet's cluster, if it has one that holds for this flow.
    #[inline]
    pub fn table(&self, sheet: usize, flow: Flow) -> Option<&Table> {
        self.patch_of(sheet).table.get()?.as_ref().filter(|table| flow == Flow::Forward || table.is_symmetric)
    }

    /// Has a cluster measured, unless a class that shares it has seen to that.
    pub fn measure(&self, sheet: usize, measure: impl FnOnce() -> Option<Table>) {
        self.patch_of(sheet).table.get_or_init(measure);
    }

    #[inline]
    pub fn prefetch_cluster(&self, sheet: usize) {
        if let Some(patch) = self.cache.shelved(sheet) {
            prefetch(&patch.around);
            prefetch(&patch.table);
        }
    }

    /// The sheet that lies this way from `sheet` on its deck, if there is one.
    #[inline]
    pub fn sheet_toward(&self, sheet: usize, dir: Dir) -> Option<usize> {
        let other = self.sheet_beside(sheet, dir);
        let is_real = other != NO_SHEET as usize || sheet != other && self.sheet_beside(other, dir.opposite()) == sheet;
        is_real.then_some(other)
    }

    /// The sheets whose clusters hold `node`. This links nothing.
    pub fn clusters_of(&self, node: Node) -> impl Iterator<Item = usize> {
        let (is_west, is_north) = (node.slot() & 15 == 0, node.slot() < 16);
        let others = [(is_west, Dir::West), (is_north, Dir::North), (is_west && is_north, Dir::NorthWest)];
        let others = others.into_iter().filter(|other| other.0);
        let toward = move |dir: Dir| match self.patch_at_hand(node.sheet()) {
            Some(patch) if patch.sheet_beside(dir) != NO_SHEET as usize => Some(patch.sheet_beside(dir)),
            _ => {
                let terrain = &self.common.loan.level().terrain;
                let (tile, deck) = terrain.sheet_place(node.sheet());
                terrain.sheet_on(Tile { x: tile.x + dir.dx(), z: tile.z + dir.dz() }, deck).map(|sheet| sheet as usize)
            }
        };
        others.filter_map(move |(_, dir)| toward(dir)).chain([node.sheet()])
    }

    /// The slots of a sheet that have a link which lies in no cluster, in rising order.
    pub fn link_nodes_of(&self, sheet: usize) -> SmallVec<[u8; Tile::SLOTS]> {
        let ways = &self.patch_of(sheet).ways;
        let is_stray = |slot| self.stray_step(Node::new(sheet as u32, slot), Flow::Either).is_some();
        if !ways.iter().fold(false, |any, way| any | way.has_extras()) && !is_stray(15) && !is_stray(240) {
            return SmallVec::new();
        }
        let slots: [u8; Tile::SLOTS] = from_fn(|slot| slot as u8);
        slots.into_iter().filter(|&slot| ways[usize::from(slot)].has_extras() || is_stray(slot)).collect()
    }

    /// Visits the links of a link node that lie in no cluster.
    pub fn each_link_by_link_node(&self, node: Node, travel: Travel, visit: &mut dyn FnMut(Link)) {
        self.each_extra_link(node, travel, visit);
        if let Some(dir) = self.stray_step(node, travel.flow) {
            let to = self.beside(node, dir);
            visit(Link { to, cost: self.step_cost(node, to, dir), via: Via::Step(dir) });
        }
    }

    /// A step across the corner of a tile that has no sheet on this deck, and so no cluster.
    fn stray_step(&self, node: Node, flow: Flow) -> Option<Dir> {
        let (dir, across) = match node.slot() {
            15 => (Dir::NorthEast, Dir::North),
            240 => (Dir::SouthWest, Dir::West),
            _ => return None,
        };
        (self.way(node).steps(flow).has(dir) && self.sheet_toward(node.sheet(), across).is_none()).then_some(dir)
    }
}
