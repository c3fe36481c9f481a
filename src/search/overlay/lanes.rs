//! Measures the [`Landmarks`], in slices: a cluster search from each in turn, and then every floor from the borders
//! around it.
//!
//! A way that opens meanwhile spoils the work, and whoever hears of one must drop it.

use wide::f32x4;

use super::cluster_search::ClusterState;
use super::landmarks::{FAR, LANES, Landmarks};
use super::{ClusterHeuristic, ClusterSearch};
use crate::level::{Node, Pace};
use crate::links::cluster::spread::{Bundle, Costs, lesser, row_bit};
use crate::links::cluster::{LOAD_WORK, Plane, border, place_of_slot};
use crate::links::{Flow, Links, Travel};
use crate::search::distance_heuristic::DistanceHeuristic;
use crate::search::sheet_map::SheetMap;
use crate::search::{Region, Regions};
use crate::{Budget, Progress, Result};

/// Only so many regions, the largest, get landmarks, and none of fewer floors than this.
const MAX_REGIONS: usize = 64;
const LEAST_FLOORS: usize = 64;

/// Work units for looking at a cluster's border for a landmark's site.
const SITE_WORK: usize = 8;

/// Where the next landmark of a region goes: the entrance that is farthest from those before it.
struct Site {
    region: Region,
    node: Node,
    distance: f32,
}

#[derive(Clone, Copy)]
enum Stage {
    /// So many regions have been seen to.
    Surveying(usize),
    /// So many of the last cluster search's clusters have been looked at.
    Siting(usize),
    /// So many sheets have their pages.
    Writing(usize),
}

pub(crate) struct Builder {
    stage: Stage,
    cluster_search: ClusterSearch,
    /// What the finished cluster searches found.
    lanes: Vec<SheetMap<ClusterState>>,
    /// Largest region first.
    sites: Vec<Site>,
    pace: Pace,
    /// The greatest cost that was met, and the most that a crossing has rounded off.
    farthest: f32,
    slack: f32,
}

impl Builder {
    pub fn new(regions: &Regions, pace: Pace) -> Self {
        let mut largest: Vec<_> = regions.scanned().filter(|(_, extent)| extent.floors >= LEAST_FLOORS).collect();
        largest.sort_unstable_by_key(|&(region, extent)| (std::cmp::Reverse(extent.floors), region));
        let sites = largest.iter().take(MAX_REGIONS).map(|&(region, extent)| Site {
            region,
            node: extent.first,
            distance: 0.0,
        });
        let mut cluster_search = ClusterSearch::default();
        cluster_search.start(Travel::at(Flow::Either, pace), DistanceHeuristic::default(), None);
        Self {
            stage: Stage::Surveying(0),
            cluster_search,
            lanes: Vec::new(),
            sites: sites.collect(),
            pace,
            farthest: 0.0,
            slack: 0.0,
        }
    }

    pub fn advance(
        &mut self,
        links: &Links,
        regions: &Regions,
        landmarks: &mut Landmarks,
        budget: &mut Budget,
    ) -> Result<Progress> {
        self.lanes.iter_mut().try_for_each(|lane| lane.cover(links.sheet_count()))?;
        while !budget.is_spent() {
            self.stage = match self.stage {
                Stage::Surveying(seeded) => self.cluster_search(links, landmarks, seeded, budget)?,
                Stage::Siting(_) if self.lanes.len() == LANES => {
                    let widest = self.farthest + 32.0 * links.rules.rough_step(links.least_factor);
                    landmarks.close(widest / f32::from(FAR), self.slack, self.pace);
                    Stage::Writing(0)
                }
                Stage::Siting(state) => self.look_for_sites(regions, state, budget),
                Stage::Writing(sheet) if sheet < links.sheet_count() => {
                    self.write(links, landmarks, sheet, budget)?;
                    Stage::Writing(sheet + 1)
                }
                Stage::Writing(_) => {
                    landmarks.open();
                    return Ok(Progress::Done);
                }
            };
        }
        Ok(Progress::Working)
    }

    /// Goes on from the landmark of each region that no larger one's has reached.
    fn cluster_search(
        &mut self,
        links: &Links,
        landmarks: &Landmarks,
        seeded: usize,
        budget: &mut Budget,
    ) -> Result<Stage> {
        self.cluster_search.cover(links.sheet_count())?;
        if self.cluster_search.horizon() < f32::INFINITY {
            self.farthest = self.farthest.max(self.cluster_search.horizon());
            self.cluster_search.advance(links, landmarks, budget)?;
            self.slack = self.slack.max(self.cluster_search.crossing.slack);
            return Ok(Stage::Surveying(seeded));
        }
        let Some(site) = self.sites.get_mut(seeded) else {
            self.lanes.push(std::mem::take(&mut self.cluster_search.states));
            self.cluster_search.clear();
            return Ok(Stage::Siting(0));
        };
        site.distance = 0.0;
        if ClusterHeuristic::least_from(links, &mut self.cluster_search, &[site.node], budget) == f32::INFINITY {
            self.cluster_search.set_out_from(links, landmarks, site.node);
        }
        Ok(Stage::Surveying(seeded + 1))
    }

    fn look_for_sites(&mut self, regions: &Regions, state: usize, budget: &mut Budget) -> Stage {
        let Some(last) = self.lanes.last().filter(|last| state < last.len()) else { return Stage::Surveying(0) };
        let (sheet, mut nearest) = (last.sheet_at(state), last[state].arrivals.costs);
        for ClusterState { arrivals, .. } in self.lanes.iter().filter_map(|lane| lane.get(sheet)) {
            nearest.iter_mut().zip(&arrivals.costs).for_each(|(nearest, &cost)| *nearest = lesser(*nearest, cost));
        }
        let entrances =
            border::own_entrances().map(|(entrance, slot)| (nearest[entrance], Node::new(sheet as u32, slot)));
        if let Some((distance, node)) =
            entrances.filter(|entrance| entrance.0.is_finite()).max_by_key(|entrance| entrance.0.to_bits())
            && let region = regions.of(node)
            && let Some(site) =
                self.sites.iter_mut().find(|site| Some(site.region) == region && distance > site.distance)
        {
            site.node = node;
            site.distance = distance;
        }
        budget.spend(SITE_WORK);
        Stage::Siting(state + 1)
    }

    fn write(&mut self, links: &Links, landmarks: &mut Landmarks, sheet: usize, budget: &mut Budget) -> Result<()> {
        let mut plane: Plane<Bundle<{ LANES / 4 }>> = [[f32x4::INFINITY; _]; _];
        let mut rows = 0;
        for (lane, state) in self.lanes.iter().enumerate().filter_map(|(lane, states)| Some((lane, states.get(sheet)?)))
        {
            for (at, cost) in state.arrivals.places() {
                let own = &mut plane[at][lane / 4].as_mut_array()[lane % 4];
                *own = lesser(*own, cost);
                rows |= row_bit(at);
            }
        }
        self.cluster_search.load(links, sheet);
        budget.spend(2 * (LOAD_WORK + plane.spread(&self.cluster_search.cluster, rows)));
        landmarks.write(links, sheet, |slot| plane[place_of_slot(slot)])
    }

    pub fn bytes(&self) -> usize {
        self.cluster_search.bytes() + self.lanes.iter().map(SheetMap::bytes).sum::<usize>()
    }
}
