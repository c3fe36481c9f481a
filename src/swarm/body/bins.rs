//! Agents sorted into square bins, which wrap around so that memory follows the crowd, not the map.
//!
//! A bin is twice as wide as the range, so all of an agent's neighbours lie in two runs of two bins. Places are kept as
//! arrays of 16-bit integers, and tested eight at a time with the vector instructions that every processor has.

use glam::{IVec2, Vec2};
use wide::{i16x8, u32x8};

use crate::Result;
use crate::memory::TryGrow;
use crate::swarm::agent::{Agent, Half, PlanePosition, nearest_integer};

/// The range in the units of a place. Three of those are a margin for rounding.
const RANGE: i16 = 64;
const BIN_BITS: u32 = 7;
const LANES: usize = 8;

/// An agent looks at no more of a run than this. Only a heap that the game spawned on one spot has more.
const MOST_LOOKED_AT: usize = 1024;

/// The squares that 16 bits tell apart.
const MOST_ACROSS: f32 = 500.0;

/// The indexes of those that may be near an agent.
pub(crate) struct Found {
    indexes: [u32; MOST_FOUND],
    count: usize,
}

const MOST_FOUND: usize = 256;

/// So many of eight lanes are copied whether or not they are hits, as a loop over the hits is hard to predict.
const COPIED: usize = 2;

impl Default for Found {
    fn default() -> Self {
        Self { indexes: [0; _], count: 0 }
    }
}

impl Found {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.count = 0;
    }

    #[inline(always)]
    pub fn add(&mut self, index: u32) {
        self.indexes[self.count % MOST_FOUND] = index;
        self.count += 1;
    }

    #[inline(always)]
    fn add_lanes(&mut self, indexes: &[u32; LANES], mut hits: u32) {
        for _ in 0..COPIED {
            self.indexes[self.count % MOST_FOUND] = indexes[hits.trailing_zeros() as usize % LANES];
            self.count += usize::from(hits != 0);
            hits &= hits.wrapping_sub(1);
        }
        while hits != 0 {
            self.add(indexes[hits.trailing_zeros() as usize % LANES]);
            hits &= hits - 1;
        }
    }

    /// `None` if there were too many.
    #[inline(always)]
    pub fn list(&self) -> Option<&[u32]> {
        (self.count < MOST_FOUND).then(|| &self.indexes[..self.count])
    }
}

#[derive(Default)]
pub(crate) struct Bins {
    /// Where each bin starts in the three arrays below, and where the last one ends.
    starts: Vec<u32>,
    xs: Vec<i16>,
    zs: Vec<i16>,
    /// The agents' indexes.
    order: Vec<u32>,
    /// Whole numbers, so that a place is exact however far out it is.
    units_a_half: IVec2,
    units_a_length: Vec2,
    bin_mask: u32,
    bins_a_row: u32,
}

impl Bins {
    fn bins_for(agents: usize) -> usize {
        (agents / 2 + 1).max(16).next_power_of_two()
    }

    /// After this, [`reserve`](Self::reserve) cannot fail for up to so many.
    pub fn make_room(&mut self, agents: usize) -> Result<()> {
        self.starts.make_room((Self::bins_for(agents) + 2).saturating_sub(self.starts.len()))?;
        self.order.make_room((agents + LANES).saturating_sub(self.order.len()))?;
        self.xs.grow_to(agents + LANES, 0)?;
        self.zs.grow_to(agents + LANES, 0)
    }

    /// Sets how many agents it sorts.
    pub fn reserve(&mut self, agents: usize) -> Result<()> {
        self.make_room(agents)?;
        let bins = Self::bins_for(agents) as u32;
        self.bin_mask = bins - 1;
        self.bins_a_row = (2 * bins).isqrt() | 1;
        self.starts.resize(bins as usize + 2, 0);
        self.order.resize(agents + LANES, 0);
        Ok(())
    }

    #[inline]
    fn place(&self, position: PlanePosition) -> [u32; 2] {
        let units = position
            .middle
            .wrapping_mul(self.units_a_half)
            .wrapping_add(IVec2::from((position.inside * self.units_a_length).to_array().map(nearest_integer)));
        units.to_array().map(i32::cast_unsigned)
    }

    #[inline]
    fn bin(&self, [x, z]: [u32; 2]) -> usize {
        ((z >> BIN_BITS).wrapping_mul(self.bins_a_row).wrapping_add(x >> BIN_BITS) & self.bin_mask) as usize
    }

    /// A counting sort of agents with their indexes, of which there are as many as were reserved.
    pub fn sort<'a>(&mut self, members: impl Iterator<Item = (u32, &'a Agent)> + Clone, half: Half, range: f32) {
        self.units_a_half = (half.0 * f32::from(RANGE - 3) / range).as_ivec2().clamp(IVec2::ONE, IVec2::splat(1 << 16));
        self.units_a_length = self.units_a_half.as_vec2() / half.0;
        self.starts.fill(0);
        for (_, agent) in members.clone() {
            let bin = self.bin(self.place(agent.position));
            self.starts[bin + 1] += 1;
        }
        let mut total = 0;
        for count_then_start in &mut self.starts {
            total += std::mem::replace(count_then_start, total);
        }
        for (index, agent) in members {
            let place = self.place(agent.position);
            let bin = self.bin(place);
            let slot = self.starts[bin + 1] as usize;
            self.xs[slot] = place[0] as i16;
            self.zs[slot] = place[1] as i16;
            self.order[slot] = index;
            self.starts[bin + 1] += 1;
        }
    }

    pub fn bin_count(&self) -> usize {
        self.bin_mask as usize + 1
    }

    #[inline]
    pub fn bin_of(&self, position: PlanePosition) -> usize {
        self.bin(self.place(position))
    }

    /// The agents' indexes, bin by bin.
    pub fn order(&self) -> &[u32] {
        &self.order[..self.order.len() - LANES]
    }

    /// Lends the list of indexes with those of `others` after them. It must be sorted again afterward.
    pub fn lend_order<'a>(
        &mut self,
        others: impl Iterator<Item = &'a Bins> + Clone,
        work: impl FnOnce(&mut [u32]),
    ) -> Result<()> {
        self.order.make_room(others.clone().map(|bins| bins.order().len()).sum())?;
        self.order.truncate(self.order.len() - LANES);
        others.for_each(|bins| self.order.extend_from_slice(bins.order()));
        work(&mut self.order);
        Ok(())
    }

    /// Gathers every agent within range of `position` but the one with index `own`, and a few that are not in range.
    #[inline(always)]
    pub fn gather_near(&self, position: PlanePosition, own: u32, found: &mut Found) {
        self.each_hit(
            position,
            #[inline(always)]
            |start, hits| {
                let indexes: [u32; LANES] = self.order[start..start + LANES].try_into().expect("the arrays are padded");
                let others = hits & !u32x8::from(indexes).simd_eq(u32x8::splat(own)).to_bitmask();
                found.add_lanes(&indexes, others);
            },
        );
    }

    /// Visits eight places at a time, with the first one's slot and a bit for each that is within range.
    #[inline(always)]
    fn each_hit(&self, position: PlanePosition, mut visit: impl FnMut(usize, u32)) {
        let [x, z] = self.place(position);
        let corner = [x, z].map(|units| units.wrapping_sub(RANGE as u32));
        let first = self.bin(corner);
        let second = (first + self.bins_a_row as usize) & self.bin_mask as usize;
        let center = [x as i16, z as i16];
        self.each_in_run(self.starts[first], self.starts[first + 2], center, &mut visit);
        self.each_in_run(self.starts[second], self.starts[second + 2], center, &mut visit);
        // The run of the last bin goes on in the first.
        if first.max(second) == self.bin_mask as usize {
            self.each_in_run(0, self.starts[1], center, &mut visit);
        }
    }

    #[inline(always)]
    fn each_in_run(&self, start: u32, end: u32, center: [i16; 2], visit: &mut impl FnMut(usize, u32)) {
        let mut start = start as usize;
        let end = (end as usize).min(start + MOST_LOOKED_AT);
        loop {
            let lanes = |values: &[i16]| values[start..start + LANES].try_into().expect("the arrays are padded");
            let in_run = (1 << (end - start).min(LANES)) - 1;
            visit(start, within_range(lanes(&self.xs), lanes(&self.zs), center) & in_run);
            start += LANES;
            if start >= end {
                return;
            }
        }
    }

    /// The corner of the squares within `distance` of a position, and their counts. `None` if they are so many that
    /// going through everything is as quick.
    #[inline]
    fn squares_within(&self, position: PlanePosition, distance: f32) -> Option<([u32; 2], [u32; 2])> {
        let reach = distance * self.units_a_length + 3.0;
        let across = 2.0 * reach / (1 << BIN_BITS) as f32 + 2.0;
        let is_few = across.element_product() <= self.bin_count() as f32 && across.max_element() < MOST_ACROSS;
        is_few.then(|| {
            let place = self.place(position);
            let first = [0, 1].map(|axis| place[axis].wrapping_sub(reach[axis] as u32) >> BIN_BITS << BIN_BITS);
            let span = |axis: usize| place[axis].wrapping_add(reach[axis] as u32).wrapping_sub(first[axis]);
            (first, [0, 1].map(|axis| (span(axis) >> BIN_BITS) + 1))
        })
    }

    /// Visits every bin that has a place within `distance` of a position, some of them twice.
    #[inline]
    pub fn each_bin_within(&self, position: PlanePosition, distance: f32, mut visit: impl FnMut(usize)) {
        match self.squares_within(position, distance) {
            Some(squares) => each_square(squares, |square| visit(self.bin(square))),
            None => (0..self.bin_count()).for_each(visit),
        }
    }

    /// Visits, once each, the index of every agent within `distance` of a position, and of some that are not.
    pub fn each_within(&self, position: PlanePosition, distance: f32, mut visit: impl FnMut(usize)) {
        let Some(squares) = self.squares_within(position, distance) else {
            self.order().iter().for_each(|&index| visit(index as usize));
            return;
        };
        let center = self.place(position).map(|units| units as i16);
        let reach = distance * self.units_a_length.max_element() + 3.0;
        each_square(squares, |square| {
            let bin = self.bin(square);
            for slot in self.starts[bin] as usize..self.starts[bin + 1] as usize {
                let place = [self.xs[slot], self.zs[slot]];
                // Squares far apart share a bin.
                let is_in_square = [0, 1].iter().all(|&axis| (place[axis] ^ square[axis] as i16) >> BIN_BITS == 0);
                let offset = Vec2::from([0, 1].map(|axis| f32::from(place[axis].wrapping_sub(center[axis]))));
                if is_in_square && offset.length_squared() <= reach * reach {
                    visit(self.order[slot] as usize);
                }
            }
        });
    }

    pub fn bytes(&self) -> usize {
        self.starts.bytes() + self.xs.bytes() + self.zs.bytes() + self.order.bytes()
    }
}

#[inline]
fn each_square(([x, z], [columns, rows]): ([u32; 2], [u32; 2]), mut visit: impl FnMut([u32; 2])) {
    for row in 0..rows {
        for column in 0..columns {
            visit([x.wrapping_add(column << BIN_BITS), z.wrapping_add(row << BIN_BITS)]);
        }
    }
}

/// A bit for each of eight places that is within range of `center`.
#[inline(always)]
fn within_range(xs: [i16; LANES], zs: [i16; LANES], center: [i16; 2]) -> u32 {
    let squared = |values, center| {
        let offset =
            (i16x8::from_array(values) - i16x8::splat(center)).min(i16x8::splat(RANGE)).max(i16x8::splat(-RANGE));
        offset * offset
    };
    (squared(xs, center[0]) + squared(zs, center[1])).simd_lt(i16x8::splat(RANGE * RANGE)).to_bitmask()
}
