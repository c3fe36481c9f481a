//! Who is near whom, at a cost that no single agent raises for the rest.
//!
//! Agents are parted into *tiers* by their width, and by whether they take more ticks than most. Each tier has [`Bins`] of
//! its own size. The others cast a *shadow* on the largest tier's bins, so its agents look for them only where they are.

use super::bins::{Bins, Found};
use crate::Result;
use crate::memory::TryGrow;
use crate::swarm::agent::{Agent, Half};

/// Each tier is twice as wide as the one before, from a radius of a sixteenth of a cell to one of eight cells.
const WIDTHS: usize = 8;
pub(crate) const TIERS: usize = 2 * WIDTHS;

/// A width is common if it has one agent for every so many of the next narrower.
const COMMON: u32 = 8;

/// A bit for each tier.
type TierSet = u16;

#[inline]
pub(crate) fn tier_of(radius: f32, half: Half, is_fast: bool) -> u8 {
    // The exponent of the next power of two.
    let octave = (((radius / half.cell()).to_bits() - 1) >> 23) as i32 - 126;
    (octave + 4).clamp(0, WIDTHS as i32 - 1) as u8 + if is_fast { WIDTHS as u8 } else { 0 }
}

/// What the bins of a tier must allow for. An agent's *horizon* is the widest gap at which it minds another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Census {
    count: u32,
    widest: f32,
    widest_horizon: f32,
    horizon_sum: f32,
}

impl Census {
    #[inline]
    pub fn add(&mut self, count: u32, radius: f32, horizon: f32) {
        self.count += count;
        self.widest = if radius > self.widest { radius } else { self.widest };
        self.widest_horizon = if horizon > self.widest_horizon { horizon } else { self.widest_horizon };
        self.horizon_sum += horizon * count as f32;
    }

    fn take_in(&mut self, other: Self) {
        self.count += other.count;
        self.widest = self.widest.max(other.widest);
        self.widest_horizon = self.widest_horizon.max(other.widest_horizon);
        self.horizon_sum += other.horizon_sum;
    }

    /// The few that see much farther than most look through more bins instead.
    fn range(&self) -> f32 {
        2.0 * self.widest + self.widest_horizon.min(1.5 * self.horizon_sum / self.count as f32)
    }
}

#[derive(Default)]
struct Tier {
    census: Census,
    range: f32,
    /// The agents' indexes. The main tier has no list, as it is all the others.
    members: Vec<u32>,
    bins: Bins,
}

#[derive(Default)]
pub(crate) struct Neighbours {
    tiers: [Tier; TIERS],
    used: TierSet,
    main: usize,
    /// For each bin of the main tier, the others that its agents could meet. Empty if there are none.
    shadows: Vec<TierSet>,
}

fn each_in(mut set: TierSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let tier = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(tier)
    })
}

/// Two widths that are both common are searched sooner as one. Gives the tiers that went into the next wider.
fn merge(censuses: &mut [Census; TIERS]) -> TierSet {
    let mut merged = 0;
    for tier in (0..TIERS).rev().filter(|tier| (tier + 1) % WIDTHS != 0) {
        if censuses[tier].count > 0 && censuses[tier + 1].count * COMMON >= censuses[tier].count {
            let narrow = std::mem::take(&mut censuses[tier]);
            censuses[tier + 1].take_in(narrow);
            merged |= 1 << tier;
        }
    }
    merged
}

impl Neighbours {
    /// After this, so many agents can at least be [arranged as one tier](Self::arrange_as_one).
    pub fn make_room(&mut self, agents: usize) -> Result<()> {
        self.tiers[self.main].bins.make_room(agents)
    }

    /// Needs no memory, but the search is slow where sizes differ. Gives the tier.
    pub fn arrange_as_one(&mut self, censuses: [Census; TIERS]) -> u8 {
        self.tiers.iter_mut().for_each(|tier| tier.members.clear());
        self.shadows.clear();
        let main = &mut self.tiers[self.main];
        main.census = Census::default();
        censuses.into_iter().for_each(|census| main.census.take_in(census));
        main.range = main.census.range();
        main.bins.reserve(main.census.count as usize).expect("room was made for all");
        self.used = 1 << self.main;
        self.main as u8
    }

    /// Makes room for a step. `tiers` has each agent's, and is changed where two are merged.
    pub fn arrange<'a>(
        &mut self,
        mut censuses: [Census; TIERS],
        tiers: impl Iterator<Item = &'a mut u8>,
    ) -> Result<()> {
        let merged = merge(&mut censuses);
        let main = (0..TIERS).max_by_key(|&tier| censuses[tier].count).unwrap_or_default();
        // The main tier has the bins with room for all.
        self.tiers.swap(std::mem::replace(&mut self.main, main), main);
        self.used = 0;
        for (number, (tier, census)) in self.tiers.iter_mut().zip(censuses).enumerate() {
            tier.members.clear();
            if census.count > 0 {
                self.used |= 1 << number;
                tier.census = census;
                tier.range = census.range();
                tier.bins.reserve(census.count as usize)?;
                tier.members.make_room(if number == self.main { 0 } else { census.count as usize })?;
            }
        }
        self.shadows.clear();
        if self.used.count_ones() > 1 {
            self.shadows.grow_to(self.tiers[self.main].bins.bin_count(), 0)?;
        }
        if self.used.count_ones() > 1 || merged != 0 {
            for (index, tier) in (0..).zip(tiers) {
                *tier += (merged >> *tier & 1) as u8;
                if usize::from(*tier) != self.main {
                    self.tiers[usize::from(*tier)].members.push(index);
                }
            }
        }
        Ok(())
    }

    /// The indexes of the agents that take more ticks than most.
    pub fn fast_agents(&self) -> impl Iterator<Item = usize> + '_ {
        self.tiers[WIDTHS..].iter().flat_map(|tier| &tier.members).map(|&index| index as usize)
    }

    pub fn sort_all(&mut self, agents: &[Agent], half: Half, tiers: impl Iterator<Item = u8> + Clone) {
        if agents.is_empty() {
            return;
        }
        let main = &mut self.tiers[self.main];
        if self.shadows.is_empty() {
            main.bins.sort((0..).zip(agents), half, main.range);
            return;
        }
        let members = (0..).zip(agents).zip(tiers).filter(|&(_, tier)| usize::from(tier) == self.main);
        main.bins.sort(members.map(|(member, _)| member), half, main.range);
        self.sort_tiers(self.used & !(1 << self.main), agents, half);
        self.cast_shadows(agents);
    }

    pub fn sort_fast(&mut self, agents: &[Agent], half: Half) {
        self.sort_tiers(self.used >> WIDTHS << WIDTHS, agents, half);
    }

    fn sort_tiers(&mut self, tiers: TierSet, agents: &[Agent], half: Half) {
        for tier in each_in(tiers) {
            let Tier { members, bins, range, .. } = &mut self.tiers[tier];
            bins.sort(members.iter().map(|&index| (index, &agents[index as usize])), half, *range);
        }
    }

    fn cast_shadows(&mut self, agents: &[Agent]) {
        let Tier { bins, census, .. } = &self.tiers[self.main];
        self.shadows.fill(0);
        for tier in each_in(self.used & !(1 << self.main)) {
            for agent in self.tiers[tier].members.iter().map(|&index| &agents[index as usize]) {
                let distance = agent.radius + census.widest + census.widest_horizon;
                bins.each_bin_within(agent.spot, distance, |bin| self.shadows[bin] |= 1 << tier);
            }
        }
    }

    /// Lends every agent's index, tier by tier and roughly in order of place. They must be sorted again afterward.
    pub fn with_order(&mut self, work: impl FnOnce(&mut [u32])) -> Result<()> {
        if self.used == 0 {
            return Ok(());
        }
        let mut main = std::mem::take(&mut self.tiers[self.main].bins);
        let outcome = main.lend_order(each_in(self.used & !(1 << self.main)).map(|tier| &self.tiers[tier].bins), work);
        self.tiers[self.main].bins = main;
        outcome
    }

    /// Gathers every other agent whose gap to the one with this index is within its horizon, and a few more.
    #[inline(always)]
    pub fn gather_near(&self, agent: &Agent, index: u32, tier: u8, horizon: f32, found: &mut Found) {
        let own = &self.tiers[usize::from(tier) % TIERS];
        let is_main = usize::from(tier) == self.main;
        found.clear();
        if is_main && agent.radius + own.census.widest + horizon <= own.range {
            own.bins.gather_near(agent.spot, index, found);
            let shadow = if self.shadows.is_empty() { 0 } else { self.shadows[own.bins.bin_of(agent.spot)] };
            if shadow != 0 {
                self.gather_in_tiers(shadow, agent, index, horizon, found);
            }
        } else {
            self.gather_in_tiers(self.used, agent, index, horizon, found);
        }
    }

    /// Visits those agents and itself, when they may have moved since they were sorted.
    pub fn each_near_since(&self, agent: &Agent, horizon: f32, visit: &mut dyn FnMut(usize)) {
        for tier in each_in(self.used).map(|tier| &self.tiers[tier]) {
            let distance = agent.radius + tier.census.widest + horizon + tier.census.widest_horizon;
            tier.bins.each_within(agent.spot, distance, &mut *visit);
        }
    }

    #[inline(never)]
    fn gather_in_tiers(&self, tiers: TierSet, agent: &Agent, index: u32, horizon: f32, found: &mut Found) {
        for tier in each_in(tiers).map(|tier| &self.tiers[tier]) {
            let distance = agent.radius + tier.census.widest + horizon;
            if distance <= tier.range {
                tier.bins.gather_near(agent.spot, index, found);
            } else {
                tier.bins.each_within(agent.spot, distance, |other| {
                    if other as u32 != index {
                        found.add(other as u32);
                    }
                });
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.tiers.iter().map(|tier| tier.bins.bytes() + tier.members.bytes()).sum::<usize>() + self.shadows.bytes()
    }
}

#[cfg(test)]
mod tests {
    use glam::{IVec2, Vec2};
    use rand::RngExt;

    use super::*;
    use crate::swarm::agent::Spot;

    #[test]
    fn every_mix_of_sizes_finds_what_a_plain_search_finds() {
        let mut dice = crate::dice::dice(0, 0, 0);
        let half = Half(Vec2::new(0.5, 0.7));
        for (count, origin, radii) in
            [(20, 0, &[0.3][..]), (700, 0, &[0.3, 0.3, 0.3, 0.05, 0.9, 5.0]), (700, 1_999_900, &[0.1, 2.0, 2.0])]
        {
            let mut agent = || {
                let middle = IVec2::from([0; 2].map(|_| origin + dice.random_range(-40..40)));
                let inside = Vec2::from([0; 2].map(|_| dice.random_range(-0.5..0.5)));
                // The speed stands for the horizon.
                let speed = if dice.random_ratio(1, 20) { 0.5 } else { 0.1 };
                Agent {
                    spot: Spot { middle, inside },
                    radius: radii[dice.random_range(0..radii.len())],
                    speed,
                    ..Agent::default()
                }
            };
            let agents: Vec<Agent> = (0..count).map(|_| agent()).collect();
            let mut tiers: Vec<u8> = agents.iter().map(|agent| tier_of(agent.radius, half, false)).collect();
            let mut censuses = [Census::default(); TIERS];
            for (agent, &tier) in agents.iter().zip(&tiers) {
                censuses[usize::from(tier)].add(1, agent.radius, agent.speed);
            }
            let mut neighbours = Neighbours::default();
            neighbours.arrange(censuses, tiers.iter_mut()).unwrap();
            neighbours.sort_all(&agents, half, tiers.iter().copied());
            for (own, (agent, tier)) in agents.iter().zip(tiers).enumerate() {
                let is_near = |&index: &usize| {
                    let distance = agent.spot.to(agents[index].spot, half).length();
                    distance < agent.radius + agents[index].radius + agent.speed
                };
                let mut found = Found::default();
                neighbours.gather_near(agent, own as u32, tier, agent.speed, &mut found);
                let found = found.list().expect("no agent here has that many neighbours");
                let mut found: Vec<usize> = found.iter().map(|&index| index as usize).filter(is_near).collect();
                found.sort_unstable();
                assert_eq!(found, (0..count).filter(|&index| index != own).filter(is_near).collect::<Vec<_>>());
            }
        }
    }
}
