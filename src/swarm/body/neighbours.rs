//! Who is near whom: agents sorted into square bins, which wrap around so that memory follows the crowd, not the map.
//!
//! A bin is twice as wide as the range, so all of an agent's neighbours lie in two runs of two bins. Places are kept as
//! arrays of 16-bit integers, and tested eight at a time with the vector instructions that every processor has.

use glam::{IVec2, Vec2};
use wide::i16x8;

use crate::Result;
use crate::grid::Height;
use crate::memory::TryGrow;
use crate::swarm::agent::{Agent, Half, Spot};

/// The range in the units of a place. Three of those are a margin for rounding.
const RANGE: i16 = 64;
const BIN_BITS: u32 = 7;
const LANES: usize = 8;

/// An agent looks at no more of a run than this. Only a heap that the game spawned on one spot has more.
const MOST_LOOKED_AT: usize = 1024;

#[derive(Default)]
pub(crate) struct Neighbours {
    /// Where each bin starts in the three arrays below, and where the last one ends.
    starts: Vec<u32>,
    xs: Vec<i16>,
    zs: Vec<i16>,
    /// The agents' indexes.
    pub order: Vec<u32>,
    /// Whole numbers, so that a place is exact however far out it is.
    units_a_half: IVec2,
    units_a_length: Vec2,
    bin_mask: u32,
    bins_a_row: u32,
}

impl Neighbours {
    pub fn reserve(&mut self, agents: usize) -> Result<()> {
        let bins = (agents / 2 + 1).max(16).next_power_of_two() as u32;
        self.bin_mask = bins - 1;
        self.bins_a_row = (2 * bins).isqrt() | 1;
        self.starts.grow_to(bins as usize + 2, 0)?;
        self.xs.grow_to(agents + LANES, 0)?;
        self.zs.grow_to(agents + LANES, 0)?;
        self.order.truncate(agents);
        self.order.grow_to(agents, 0)
    }

    #[inline]
    fn place(&self, spot: Spot) -> [u32; 2] {
        let units =
            spot.middle.wrapping_mul(self.units_a_half).wrapping_add((spot.inside * self.units_a_length).as_ivec2());
        units.to_array().map(i32::cast_unsigned)
    }

    #[inline]
    fn bin(&self, [x, z]: [u32; 2]) -> usize {
        ((z >> BIN_BITS).wrapping_mul(self.bins_a_row).wrapping_add(x >> BIN_BITS) & self.bin_mask) as usize
    }

    /// A counting sort. No two agents farther apart than `range` can meet in this tick.
    pub fn sort(&mut self, agents: &[Agent], half: Half, range: f32) {
        self.units_a_half = (half.0 * f32::from(RANGE - 3) / range).as_ivec2().clamp(IVec2::ONE, IVec2::splat(1 << 16));
        self.units_a_length = self.units_a_half.as_vec2() / half.0;
        self.starts.fill(0);
        for agent in agents {
            let bin = self.bin(self.place(agent.spot));
            self.starts[bin + 1] += 1;
        }
        let mut total = 0;
        for count_then_start in &mut self.starts {
            total += std::mem::replace(count_then_start, total);
        }
        for (index, agent) in (0..).zip(agents) {
            let place = self.place(agent.spot);
            let bin = self.bin(place);
            let slot = self.starts[bin + 1] as usize;
            self.xs[slot] = place[0] as i16;
            self.zs[slot] = place[1] as i16;
            self.order[slot] = index;
            self.starts[bin + 1] += 1;
        }
    }

    /// Fills `near` with the indexes of the agents within range of one, as many as fit, and gives their count.
    #[inline(always)]
    pub fn near<const N: usize>(&self, spot: Spot, own: usize, near: &mut [u32; N]) -> usize {
        let mut count = 0;
        self.each_near(spot, |index| {
            if let Some(place) = near.get_mut(count) {
                *place = index as u32;
                count += usize::from(index != own);
            }
        });
        count
    }

    /// The least gap between an agent and any other.
    #[cold]
    pub fn least_gap(&self, agents: &[Agent], own: usize, half: Half, headroom: Height) -> f32 {
        let agent = &agents[own];
        let mut least = f32::MAX;
        self.each_near(agent.spot, |index| {
            let other = &agents[index];
            if index != own && other.is_afoot() && (other.height - agent.height).abs() < headroom {
                least = least.min(agent.spot.to(other.spot, half).length() - agent.radius - other.radius);
            }
        });
        least
    }

    /// Visits the index of every agent within range of `spot`, and of a few that are not.
    #[inline(always)]
    fn each_near(&self, spot: Spot, mut visit: impl FnMut(usize)) {
        let [x, z] = self.place(spot);
        let corner = [x, z].map(|units| units.wrapping_sub(RANGE as u32));
        let first = self.bin(corner);
        for bin in [first, (first + self.bins_a_row as usize) & self.bin_mask as usize] {
            self.each_in_run(self.starts[bin], self.starts[bin + 2], [x as i16, z as i16], &mut visit);
            // The run of the last bin goes on in the first.
            if bin == self.bin_mask as usize {
                self.each_in_run(0, self.starts[1], [x as i16, z as i16], &mut visit);
            }
        }
    }

    #[inline(always)]
    fn each_in_run(&self, start: u32, end: u32, center: [i16; 2], visit: &mut impl FnMut(usize)) {
        let (mut start, end) = (start as usize, (end as usize).min(start as usize + MOST_LOOKED_AT));
        loop {
            let lanes = |values: &[i16]| values[start..start + LANES].try_into().expect("the arrays are padded");
            let mut hits =
                within_range(lanes(&self.xs), lanes(&self.zs), center) & ((1 << (end - start).min(LANES)) - 1);
            while hits != 0 {
                visit(self.order[start + hits.trailing_zeros() as usize] as usize);
                hits &= hits - 1;
            }
            start += LANES;
            if start >= end {
                return;
            }
        }
    }

    /// Visits, once each, the index of every agent within `radius` of `center`, and of some that are not.
    pub fn each_within(&self, agents: &[Agent], center: Spot, radius: f32, mut visit: impl FnMut(usize)) {
        let across = 2.0 * radius * self.units_a_length.max_element() / (1 << BIN_BITS) as f32 + 2.1;
        if across * across > agents.len() as f32 {
            (0..agents.len()).for_each(visit);
            return;
        }
        let corner = self.place(Spot { inside: center.inside - radius, ..center }).map(|units| units.wrapping_sub(3));
        for step in (0..across as u32).flat_map(|z| (0..across as u32).map(move |x| [x, z])) {
            let place = [0, 1].map(|axis| corner[axis].wrapping_add(step[axis] << BIN_BITS));
            let square = |place: [u32; 2]| place.map(|units| units >> BIN_BITS);
            let bin = self.bin(place);
            for &index in &self.order[self.starts[bin] as usize..self.starts[bin + 1] as usize] {
                if square(self.place(agents[index as usize].spot)) == square(place) {
                    visit(index as usize);
                }
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.starts.bytes() + self.xs.bytes() + self.zs.bytes() + self.order.bytes()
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

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_bins_find_what_a_plain_search_finds() {
        let mut dice = crate::dice::dice(0, 0, 0);
        let half = Half(Vec2::new(0.5, 0.7));
        for (count, origin) in [(20, 0), (700, 0), (700, 1_999_900)] {
            let mut spot = || Spot {
                middle: IVec2::from([0; 2].map(|_| origin + dice.random_range(-20..20))),
                inside: Vec2::from([0; 2].map(|_| dice.random_range(-0.5..0.5))),
            };
            let agents: Vec<Agent> = (0..count).map(|_| Agent { spot: spot(), ..Agent::default() }).collect();
            let mut bins = Neighbours::default();
            bins.reserve(count).unwrap();
            bins.sort(&agents, half, 1.3);
            for agent in &agents {
                let (mut near, mut within) = (Vec::new(), Vec::new());
                bins.each_near(agent.spot, |index| near.push(index));
                bins.each_within(&agents, agent.spot, 4.0, |index| within.push(index));
                for (mut found, range) in [(near, 1.3), (within, 4.0)] {
                    let is_near = |&index: &usize| agent.spot.to(agents[index].spot, half).length() < range;
                    found.retain(is_near);
                    found.sort_unstable();
                    assert_eq!(found, (0..count).filter(is_near).collect::<Vec<_>>());
                }
            }
        }
    }
}
