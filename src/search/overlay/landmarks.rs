//! Lower bounds for a survey, from each port's distance to a few landmarks (Goldberg and Harrelson, 2005).
//!
//! Each *lane* holds the distances from one landmark, with all links taken as two-way. Two floors are at least as far
//! apart as their distances differ. An edit that closes a way keeps that true; one that opens a way drops the lanes.

use std::array::from_fn;

use smallvec::SmallVec;
use wide::{f32x8, i32x8, u16x8};

use super::crossing::Crossing;
use super::rim::{self, PORTS, Rim};
use super::survey::Station;
use super::{Guide, Overlay, Survey};
use crate::grid::{Flow, Links, Node, Pace, Travel};
use crate::memory::{TryGrow, prefetch};
use crate::search::crow::Crow;
use crate::search::{Region, Regions};
use crate::{Budget, Progress, Result};

const LANES: usize = 12;

/// A survey reads only the lanes that say the most about its trip.
const LANES_READ: usize = 4;

/// Only so many regions, the largest, get landmarks of their own, and none of fewer floors than this.
const MAX_REGIONS: usize = 64;
const LEAST_FLOORS: usize = 256;

/// Work units for copying a square into a lane.
const COPY_WORK: usize = 12;

/// Stands for a distance that is unknown or too great. Capping distances keeps their differences sound.
const FAR: u16 = u16::MAX;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lane([u16x8; PORTS / 8]);

impl Lane {
    fn at(&self, port: usize) -> u16 {
        self.0[port / 8].as_array()[port % 8]
    }
}

/// One square's distances.
#[derive(Clone)]
struct Page {
    lanes: Box<[Lane; LANES]>,
    doors: Vec<(u8, [u16; LANES])>,
}

#[derive(Default)]
pub(crate) struct Landmarks {
    pages: Vec<Option<Page>>,
    /// How many lanes are whole.
    lanes: usize,
    /// The cost of a unit of distance, and the most that a crossing has rounded off.
    unit: f32,
    slack: f32,
    /// The pace at which helper edges were taken.
    pace: Pace,
}

/// A lane, and the least and the greatest distance that the source may have in it.
#[derive(Clone, Copy)]
struct Bearing {
    lane: usize,
    least: u16,
    most: u16,
}

impl Bearing {
    fn gap(self, distance: u16) -> u16 {
        distance.saturating_sub(self.most).max(self.least.saturating_sub(distance))
    }
}

/// Where one source lies among the landmarks. The default knows nothing.
#[derive(Default)]
pub(super) struct Fix {
    bearings: SmallVec<[Bearing; LANES]>,
    unit: f32,
}

impl Landmarks {
    pub fn is_whole(&self) -> bool {
        self.lanes == LANES
    }

    pub fn is_usable(&self) -> bool {
        self.lanes > 0
    }

    pub fn forget(&mut self) {
        self.lanes = 0;
    }

    #[inline]
    fn page(&self, sheet: usize) -> Option<&Page> {
        self.pages.get(sheet)?.as_ref()
    }

    /// `around` has the costs from the source to the rim of its square, taken either way.
    pub(super) fn fix(&self, links: &Links, [source, target]: [Node; 2], around: &Crossing, pace: Option<Pace>) -> Fix {
        let Some(page) = self.page(source.sheet()) else { return Fix::default() };
        let error = 4.0 * self.slack + around.slack + 2.0 * self.unit;
        let units = |cost: f32| ((cost + error) / self.unit) as u16;
        let to_rim: [_; PORTS / 8] = from_fn(|eight| u16x8::from_array(from_fn(|at| units(around.ports[8 * eight + at]))));
        let mut bearings: SmallVec<[Bearing; LANES]> = (0..self.lanes)
            .map(|lane| {
                let pairs = || page.lanes[lane].0.into_iter().zip(to_rim);
                let least = pairs().fold(u16x8::ZERO, |least, (distance, gap)| least.max(distance.saturating_sub(gap)));
                let most = pairs().fold(u16x8::splat(FAR), |most, (distance, gap)| most.min(distance.saturating_add(gap)));
                Bearing { lane, least: least.reduce_max(), most: most.reduce_min() }
            })
            .collect();
        if let Some(page) = self.page(target.sheet()) {
            let widest = |bearing: &Bearing| {
                let nearest = page.lanes[bearing.lane].0.into_iter().fold(u16x8::splat(FAR), u16x8::min);
                std::cmp::Reverse(bearing.gap(nearest.reduce_min()))
            };
            bearings.sort_by_cached_key(widest);
        }
        bearings.truncate(LANES_READ);
        // A helper edge that takes a fixed time is worth less walking to a slower mover.
        let share = pace.filter(|_| links.helpers.len() > 0).map_or(1.0, |pace| pace.share_of(self.pace).min(1.0));
        Fix { bearings, unit: self.unit * share as f32 }
    }

    pub fn bytes(&self) -> usize {
        let page_bytes = |page: &Page| size_of_val(&*page.lanes) + page.doors.bytes();
        self.pages.bytes() + self.pages.iter().flatten().map(page_bytes).sum::<usize>()
    }
}

impl Fix {
    pub fn is_known(&self) -> bool {
        !self.bearings.is_empty()
    }

    #[inline(always)]
    pub fn prefetch(&self, landmarks: &Landmarks, sheet: usize) {
        if let Some(page) = landmarks.page(sheet) {
            for Lane(distances) in self.bearings.iter().map(|bearing| &page.lanes[bearing.lane]) {
                prefetch(&distances[0]);
                prefetch(&distances[4]);
            }
        }
    }

    /// Bounds the cost from the source to each port of a square.
    #[inline(always)]
    pub fn to_ports(&self, landmarks: &Landmarks, sheet: usize) -> Rim<f32> {
        let mut bounds = [0.0; PORTS];
        let Some(page) = landmarks.page(sheet).filter(|_| self.is_known()) else { return bounds };
        let mut gaps = [u16x8::ZERO; PORTS / 8];
        for bearing in &self.bearings {
            let (least, most) = (u16x8::splat(bearing.least), u16x8::splat(bearing.most));
            for (gap, distance) in gaps.iter_mut().zip(page.lanes[bearing.lane].0) {
                *gap = gap.max(distance.saturating_sub(most) | least.saturating_sub(distance));
            }
        }
        for (bounds, gaps) in bounds.as_chunks_mut().0.iter_mut().zip(gaps) {
            *bounds = (f32x8::from_i32x8(i32x8::from_u16x8(gaps)) * self.unit).to_array();
        }
        bounds
    }

    pub fn to_door(&self, landmarks: &Landmarks, node: Node) -> f32 {
        let Some(Page { doors, .. }) = landmarks.page(node.sheet()).filter(|_| self.is_known()) else { return 0.0 };
        let Ok(door) = doors.binary_search_by_key(&node.slot(), |door| door.0) else { return 0.0 };
        let distances = &doors[door].1;
        let known = self.bearings.iter().filter(|bearing| distances[bearing.lane] != FAR);
        f32::from(known.map(|bearing| bearing.gap(distances[bearing.lane])).max().unwrap_or(0)) * self.unit
    }
}

/// Where the next landmark of a region goes.
struct Site {
    region: Region,
    node: Node,
    distance: u16,
}

/// Measures the lanes one after another, in slices, each from the port that is farthest from the landmarks before it.
pub(crate) struct Builder {
    survey: Survey,
    /// Largest region first.
    sites: Vec<Site>,
    seeded: usize,
    farthest: f32,
    /// Once the survey is done: how many sheets have been copied into the lane.
    copied: Option<usize>,
}

impl Builder {
    pub fn new(regions: &Regions, landmarks: &mut Landmarks, pace: Pace) -> Self {
        let mut largest: Vec<_> = regions.scanned().filter(|(_, extent)| extent.floors >= LEAST_FLOORS).collect();
        largest.sort_unstable_by_key(|&(region, extent)| (std::cmp::Reverse(extent.floors), region));
        let sites = largest.iter().take(MAX_REGIONS).map(|&(region, extent)| Site { region, node: extent.first, distance: 0 });
        (landmarks.lanes, landmarks.slack, landmarks.pace) = (0, 0.0, pace);
        let mut survey = Survey::default();
        survey.start(Travel::at(Flow::Either, pace), Crow::default(), Fix::default());
        Self { survey, sites: sites.collect(), seeded: 0, farthest: 0.0, copied: None }
    }

    pub fn advance(&mut self, links: &Links, regions: &Regions, overlay: &mut Overlay, budget: &mut Budget) -> Result<Progress> {
        self.survey.cover(links.sheet_count())?;
        while !overlay.landmarks.is_whole() {
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            match self.copied {
                None if self.survey.horizon() < f32::INFINITY => {
                    self.farthest = self.farthest.max(self.survey.horizon());
                    self.survey.advance(links, overlay, budget);
                    overlay.landmarks.slack = overlay.landmarks.slack.max(self.survey.crossing.slack);
                }
                None => self.seed_or_close(links, overlay, budget),
                Some(sheet) if sheet < links.sheet_count() => {
                    self.copy(regions, &mut overlay.landmarks, sheet)?;
                    self.copied = Some(sheet + 1);
                    budget.spend(COPY_WORK);
                }
                Some(_) => {
                    overlay.landmarks.lanes += 1;
                    self.survey.clear();
                    (self.seeded, self.copied) = (0, None);
                }
            }
        }
        Ok(Progress::Done)
    }

    /// Gives a landmark to the largest region that has not been reached. With none left, the lane is ready to be copied.
    fn seed_or_close(&mut self, links: &Links, overlay: &mut Overlay, budget: &mut Budget) {
        if let Some(site) = self.sites.get_mut(self.seeded) {
            self.seeded += 1;
            site.distance = 0;
            if Guide::least_from(links, &mut self.survey, &[site.node], budget) == f32::INFINITY {
                self.survey.set_out_from(links, overlay, site.node);
            }
            return;
        }
        if overlay.landmarks.lanes == 0 {
            // No two floors are much farther apart than twice as far as either is from the first landmark.
            overlay.landmarks.unit = (2.0 * self.farthest + 64.0 * links.rules.rough_step(1.0)) / f32::from(FAR);
        }
        self.copied = Some(0);
    }

    fn copy(&mut self, regions: &Regions, landmarks: &mut Landmarks, sheet: usize) -> Result<()> {
        landmarks.pages.grow_to(sheet + 1, None)?;
        let (lane, per_cost, page) = (landmarks.lanes, 1.0 / landmarks.unit, &mut landmarks.pages[sheet]);
        let Some(Station { arrivals, .. }) = self.survey.station_at(sheet).map(|index| &self.survey.stations[index]) else {
            // What a lane says of a square that it has not reached is no bound for any other.
            *page = None;
            return Ok(());
        };
        if lane == 0 && page.is_none() {
            *page = Some(Page { lanes: Box::new([Lane([u16x8::splat(FAR); _]); LANES]), doors: Vec::new() });
        }
        let Some(Page { lanes, doors }) = page else { return Ok(()) };
        let units = |cost: f32| (cost * per_cost) as u16;
        lanes[lane] = Lane(from_fn(|eight| u16x8::from_array(from_fn(|at| units(arrivals.costs[8 * eight + at])))));
        if lane == 0 {
            *doors = arrivals.doors.iter().map(|door| (door.slot, [FAR; LANES])).collect();
        }
        for (slot, distances) in doors {
            distances[lane] = arrivals.doors.iter().find(|door| door.slot == *slot).map_or(FAR, |door| units(door.cost));
        }
        let nearest = Lane(from_fn(|eight| lanes[..=lane].iter().fold(u16x8::splat(FAR), |least, lane| least.min(lane.0[eight]))));
        let farthest = rim::own_ports().map(|(port, slot)| (nearest.at(port), slot)).filter(|port| port.0 != FAR).max();
        if let Some((distance, node)) = farthest.map(|(distance, slot)| (distance, Node::new(sheet as u32, slot)))
            && let region = regions.of(node)
            && let Some(site) = self.sites.iter_mut().find(|site| Some(site.region) == region && distance > site.distance)
        {
            (site.node, site.distance) = (node, distance);
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.survey.bytes()
    }
}
