//! The broad phase: who is near whom, at a cost that no single agent raises for the rest.
//!
//! Agents are parted into layers by their width, and by whether they take more substeps than most. Each layer has [`Bins`]
//! of its own size. The others cast a *shadow* on the largest layer's bins, so its agents look for them only where they are.

use super::bins::{Bins, Found};
use crate::Result;
use crate::memory::TryGrow;
use crate::swarm::agent::{Agent, Half};

/// Each layer is twice as wide as the one before, from a radius of a sixteenth of a cell to one of eight cells.
const WIDTHS: usize = 8;
pub(crate) const LAYERS: usize = 2 * WIDTHS;

/// A width is common if it has one agent for every so many of the next narrower.
const COMMON: u32 = 8;

/// A bit for each layer.
type LayerSet = u16;

#[inline]
pub(crate) fn layer_of(radius: f32, half: Half, is_fast: bool) -> u8 {
    // The exponent of the next power of two.
    let octave = (((radius / half.cell()).to_bits() - 1) >> 23) as i32 - 126;
    (octave + 4).clamp(0, WIDTHS as i32 - 1) as u8 + if is_fast { WIDTHS as u8 } else { 0 }
}

/// What the bins of a layer must allow for. An agent's *contact range* is the widest gap at which it minds another.
#[derive(Clone, Copy, Default)]
pub(crate) struct LayerStats {
    count: u32,
    widest: f32,
    widest_contact_range: f32,
    contact_range_sum: f32,
}

impl LayerStats {
    #[inline]
    pub fn add(&mut self, count: u32, radius: f32, contact_range: f32) {
        self.count += count;
        self.widest = if radius > self.widest { radius } else { self.widest };
        self.widest_contact_range =
            if contact_range > self.widest_contact_range { contact_range } else { self.widest_contact_range };
        self.contact_range_sum += contact_range * count as f32;
    }

    fn take_in(&mut self, other: Self) {
        self.count += other.count;
        self.widest = self.widest.max(other.widest);
        self.widest_contact_range = self.widest_contact_range.max(other.widest_contact_range);
        self.contact_range_sum += other.contact_range_sum;
    }

    /// The few that see much farther than most look through more bins instead.
    fn range(&self) -> f32 {
        2.0 * self.widest + self.widest_contact_range.min(1.5 * self.contact_range_sum / self.count as f32)
    }
}

#[derive(Default)]
struct BroadPhaseLayer {
    stats: LayerStats,
    range: f32,
    /// The agents' indexes. The main layer has no list, as it is all the others.
    members: Vec<u32>,
    bins: Bins,
}

#[derive(Default)]
pub(crate) struct Neighbours {
    layers: [BroadPhaseLayer; LAYERS],
    used: LayerSet,
    main: usize,
    /// For each bin of the main layer, the others that its agents could meet. Empty if there are none.
    shadows: Vec<LayerSet>,
}

fn each_in(mut set: LayerSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let layer = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(layer)
    })
}

/// Two widths that are both common are searched sooner as one. Gives the layers that went into the next wider.
fn merge(all_stats: &mut [LayerStats; LAYERS]) -> LayerSet {
    let mut merged = 0;
    for layer in (0..LAYERS).rev().filter(|layer| (layer + 1) % WIDTHS != 0) {
        if all_stats[layer].count > 0 && all_stats[layer + 1].count * COMMON >= all_stats[layer].count {
            let narrow = std::mem::take(&mut all_stats[layer]);
            all_stats[layer + 1].take_in(narrow);
            merged |= 1 << layer;
        }
    }
    merged
}

impl Neighbours {
    /// After this, so many agents can at least be [arranged as one layer](Self::arrange_as_one).
    pub fn make_room(&mut self, agents: usize) -> Result<()> {
        self.layers[self.main].bins.make_room(agents)
    }

    /// Needs no memory, but the search is slow where sizes differ. Gives the layer.
    pub fn arrange_as_one(&mut self, all_stats: [LayerStats; LAYERS]) -> u8 {
        self.layers.iter_mut().for_each(|layer| layer.members.clear());
        self.shadows.clear();
        let main = &mut self.layers[self.main];
        main.stats = LayerStats::default();
        all_stats.into_iter().for_each(|stats| main.stats.take_in(stats));
        main.range = main.stats.range();
        main.bins.reserve(main.stats.count as usize).expect("room was made for all");
        self.used = 1 << self.main;
        self.main as u8
    }

    /// Makes room for a step. `layers` has each agent's, and is changed where two are merged.
    pub fn arrange<'a>(
        &mut self,
        mut all_stats: [LayerStats; LAYERS],
        layers: impl Iterator<Item = &'a mut u8>,
    ) -> Result<()> {
        let merged = merge(&mut all_stats);
        let main = (0..LAYERS).max_by_key(|&layer| all_stats[layer].count).unwrap_or_default();
        // The main layer has the bins with room for all.
        self.layers.swap(std::mem::replace(&mut self.main, main), main);
        self.used = 0;
        for (number, (layer, stats)) in self.layers.iter_mut().zip(all_stats).enumerate() {
            layer.members.clear();
            if stats.count > 0 {
                self.used |= 1 << number;
                layer.stats = stats;
                layer.range = stats.range();
                layer.bins.reserve(stats.count as usize)?;
                layer.members.make_room(if number == self.main { 0 } else { stats.count as usize })?;
            }
        }
        self.shadows.clear();
        if self.used.count_ones() > 1 {
            self.shadows.grow_to(self.layers[self.main].bins.bin_count(), 0)?;
        }
        if self.used.count_ones() > 1 || merged != 0 {
            for (index, layer) in (0..).zip(layers) {
                *layer += (merged >> *layer & 1) as u8;
                if usize::from(*layer) != self.main {
                    self.layers[usize::from(*layer)].members.push(index);
                }
            }
        }
        Ok(())
    }

    /// The indexes of the agents that take more substeps than most.
    pub fn fast_agents(&self) -> impl Iterator<Item = usize> + '_ {
        self.layers[WIDTHS..].iter().flat_map(|layer| &layer.members).map(|&index| index as usize)
    }

    pub fn sort_all(&mut self, agents: &[Agent], half: Half, layers: impl Iterator<Item = u8> + Clone) {
        if agents.is_empty() {
            return;
        }
        let main = &mut self.layers[self.main];
        if self.shadows.is_empty() {
            main.bins.sort((0..).zip(agents), half, main.range);
            return;
        }
        let members = (0..).zip(agents).zip(layers).filter(|&(_, layer)| usize::from(layer) == self.main);
        main.bins.sort(members.map(|(member, _)| member), half, main.range);
        self.sort_layers(self.used & !(1 << self.main), agents, half);
        self.cast_shadows(agents);
    }

    pub fn sort_fast(&mut self, agents: &[Agent], half: Half) {
        self.sort_layers(self.used >> WIDTHS << WIDTHS, agents, half);
    }

    fn sort_layers(&mut self, layers: LayerSet, agents: &[Agent], half: Half) {
        for layer in each_in(layers) {
            let BroadPhaseLayer { members, bins, range, .. } = &mut self.layers[layer];
            bins.sort(members.iter().map(|&index| (index, &agents[index as usize])), half, *range);
        }
    }

    fn cast_shadows(&mut self, agents: &[Agent]) {
        let BroadPhaseLayer { bins, stats, .. } = &self.layers[self.main];
        self.shadows.fill(0);
        for layer in each_in(self.used & !(1 << self.main)) {
            for agent in self.layers[layer].members.iter().map(|&index| &agents[index as usize]) {
                let distance = agent.radius + stats.widest + stats.widest_contact_range;
                bins.each_bin_within(agent.position, distance, |bin| self.shadows[bin] |= 1 << layer);
            }
        }
    }

    /// Lends every agent's index, layer by layer and roughly in order of place. They must be sorted again afterward.
    pub fn with_order(&mut self, work: impl FnOnce(&mut [u32])) -> Result<()> {
        if self.used == 0 {
            return Ok(());
        }
        let mut main = std::mem::take(&mut self.layers[self.main].bins);
        let outcome =
            main.lend_order(each_in(self.used & !(1 << self.main)).map(|layer| &self.layers[layer].bins), work);
        self.layers[self.main].bins = main;
        outcome
    }

    /// Gathers every other agent whose gap to the one with this index is within its contact range, and a few more.
    #[inline(always)]
    pub fn gather_near(&self, agent: &Agent, index: u32, layer: u8, contact_range: f32, found: &mut Found) {
        let own = &self.layers[usize::from(layer) % LAYERS];
        let is_main = usize::from(layer) == self.main;
        found.clear();
        if is_main && agent.radius + own.stats.widest + contact_range <= own.range {
            own.bins.gather_near(agent.position, index, found);
            let shadow = if self.shadows.is_empty() { 0 } else { self.shadows[own.bins.bin_of(agent.position)] };
            if shadow != 0 {
                self.gather_in_layers(shadow, agent, index, contact_range, found);
            }
        } else {
            self.gather_in_layers(self.used, agent, index, contact_range, found);
        }
    }

    /// Visits those agents and itself, when they may have moved since they were sorted.
    pub fn each_near_since(&self, agent: &Agent, contact_range: f32, visit: &mut dyn FnMut(usize)) {
        for layer in each_in(self.used).map(|layer| &self.layers[layer]) {
            let distance = agent.radius + layer.stats.widest + contact_range + layer.stats.widest_contact_range;
            layer.bins.each_within(agent.position, distance, &mut *visit);
        }
    }

    #[inline(never)]
    fn gather_in_layers(&self, layers: LayerSet, agent: &Agent, index: u32, contact_range: f32, found: &mut Found) {
        for layer in each_in(layers).map(|layer| &self.layers[layer]) {
            let distance = agent.radius + layer.stats.widest + contact_range;
            if distance <= layer.range {
                layer.bins.gather_near(agent.position, index, found);
            } else {
                layer.bins.each_within(agent.position, distance, |other| {
                    if other as u32 != index {
                        found.add(other as u32);
                    }
                });
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.layers.iter().map(|layer| layer.bins.bytes() + layer.members.bytes()).sum::<usize>() + self.shadows.bytes()
    }
}

#[cfg(test)]
mod tests {
    use glam::{IVec2, Vec2};
    use rand::RngExt;

    use super::*;
    use crate::swarm::agent::PlanePosition;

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
                // The speed stands for the contact range.
                let speed = if dice.random_ratio(1, 20) { 0.5 } else { 0.1 };
                Agent {
                    position: PlanePosition { middle, inside },
                    radius: radii[dice.random_range(0..radii.len())],
                    speed,
                    ..Agent::default()
                }
            };
            let agents: Vec<Agent> = (0..count).map(|_| agent()).collect();
            let mut layers: Vec<u8> = agents.iter().map(|agent| layer_of(agent.radius, half, false)).collect();
            let mut all_stats = [LayerStats::default(); LAYERS];
            for (agent, &layer) in agents.iter().zip(&layers) {
                all_stats[usize::from(layer)].add(1, agent.radius, agent.speed);
            }
            let mut neighbours = Neighbours::default();
            neighbours.arrange(all_stats, layers.iter_mut()).unwrap();
            neighbours.sort_all(&agents, half, layers.iter().copied());
            for (own, (agent, layer)) in agents.iter().zip(layers).enumerate() {
                let is_near = |&index: &usize| {
                    let distance = agent.position.to(agents[index].position, half).length();
                    distance < agent.radius + agents[index].radius + agent.speed
                };
                let mut found = Found::default();
                neighbours.gather_near(agent, own as u32, layer, agent.speed, &mut found);
                let found = found.list().expect("no agent here has that many neighbours");
                let mut found: Vec<usize> = found.iter().map(|&index| index as usize).filter(is_near).collect();
                found.sort_unstable();
                assert_eq!(found, (0..count).filter(|&index| index != own).filter(is_near).collect::<Vec<_>>());
            }
        }
    }
}
