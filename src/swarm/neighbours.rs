//! Who is near whom: agents sorted into square bins, which wrap around so that memory follows the crowd, not the map.

use glam::{DVec2, Vec2};

use super::agent::Agent;
use super::collide::Limits;
use super::right_of_way::Claim;
use crate::Result;
use crate::memory::TryGrow;

/// An agent looks at no more neighbours than this. Only a heap that the game spawned on one spot has more.
const MOST_LOOKED_AT: usize = 512;

#[derive(Clone, Copy)]
struct Disc {
    position: DVec2,
    height: f32,
    radius: f32,
    index: u32,
    claim: Claim,
}

#[derive(Default)]
pub(super) struct Neighbours {
    /// Where each bin's discs end.
    ends: Vec<u32>,
    discs: Vec<Disc>,
    bins_a_unit: f64,
    row_bits: u32,
    /// Agents this many cells apart in height pass each other.
    clearance: f32,
}

impl Neighbours {
    pub fn reserve(&mut self, agents: usize) -> Result<()> {
        self.row_bits = (2 * agents).max(16).next_power_of_two().ilog2().div_ceil(2);
        self.ends.grow_to(1 + (1 << (2 * self.row_bits)), 0)?;
        self.discs
            .grow_to(agents, Disc { position: DVec2::ZERO, height: 0.0, radius: 0.0, index: 0, claim: Claim::NONE })
    }

    fn coordinates(&self, position: DVec2) -> [i64; 2] {
        (position * self.bins_a_unit).floor().to_array().map(|coordinate| coordinate as i64)
    }

    fn bin(&self, [x, z]: [i64; 2]) -> usize {
        let wrap = |coordinate: i64| coordinate as usize & ((1 << self.row_bits) - 1);
        wrap(z) << self.row_bits | wrap(x)
    }

    /// A counting sort. No two agents farther apart than `range` can meet in this tick.
    pub fn sort(&mut self, agents: &[Agent], range: f32, clearance: f32) {
        (self.bins_a_unit, self.clearance) = (1.0 / f64::from(range), clearance);
        self.ends.fill(0);
        let afoot = || (0..).zip(agents).filter(|(_, agent)| agent.is_afoot());
        for (_, agent) in afoot() {
            let bin = self.bin(self.coordinates(agent.position));
            self.ends[bin + 1] += 1;
        }
        self.ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for (index, agent) in afoot() {
            let bin = self.bin(self.coordinates(agent.position));
            self.discs[self.ends[bin + 1] as usize] = Disc {
                position: agent.position,
                height: agent.height,
                radius: agent.radius,
                index,
                claim: agent.claim,
            };
            self.ends[bin + 1] += 1;
        }
    }

    /// Also gives the strongest claim that the agent stands in the way of.
    pub fn add_limits(&self, index: usize, agent: &Agent, reach: f32, limits: &mut Limits) -> Claim {
        let mut claim = Claim::NONE;
        let [x, z] = self.coordinates(agent.position);
        for bin in (0..9).map(|place| self.bin([x + place % 3 - 1, z + place / 3 - 1])) {
            for other in self.discs[self.ends[bin] as usize..self.ends[bin + 1] as usize].iter().take(MOST_LOOKED_AT) {
                let (offset, touching) = ((other.position - agent.position).as_vec2(), agent.radius + other.radius);
                let range = touching + 2.0 * reach;
                if offset.length_squared() >= range * range
                    || other.index as usize == index
                    || (other.height - agent.height).abs() >= self.clearance
                {
                    continue;
                }
                let distance = offset.length();
                let toward = if distance > 1e-6 * touching { offset / distance } else { scatter(index) };
                limits.add_agent(toward, distance - touching);
                claim.heed(other.claim, toward, (other.index as usize) < index);
            }
        }
        claim
    }
}

/// A direction for each of several agents on one spot, turning by the golden angle so that they fan out evenly.
fn scatter(index: usize) -> Vec2 {
    let (sin, cos) = libm::sincos(index as f64 * 2.399_963_229_728_653);
    Vec2::new(cos as f32, sin as f32)
}
