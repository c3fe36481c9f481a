//! Lower bounds from each floor's distance to eight landmarks (Goldberg and Harrelson, 2005).
//!
//! Each *lane* holds the distances from one landmark, with all links taken as two-way. Two floors are at least as far
//! apart as their distances differ, provided that no link is cheaper than the difference across it. An edit that closes a
//! way keeps that true. One that opens a way adds what it may save to the lane's *margin*, which is taken off every bound.

use std::array::from_fn;

use wide::{f32x4, f32x8, i16x8, i32x8};

use crate::Result;
use crate::level::{Cost, Node, Pace};
use crate::links::cluster::border;
use crate::links::cluster::border::ENTRANCES_A_SIDE;
use crate::links::{Flow, Links, Travel};
use crate::memory::{TryGrow, prefetch};
use crate::space::{Dir, Tile};

pub(super) const LANES: usize = 8;

/// One floor's distance in each lane.
type Distances = i16x8;

/// Stands for a distance that is unknown or too great. Capping distances keeps their differences sound.
pub(super) const FAR: i16 = i16::MAX;
const UNKNOWN: Distances = i16x8::splat(FAR);

/// With margins of more units than this, a thirty-second of the map's width, the lanes are not worth reading.
const WIDEST_MARGIN: i16 = FAR / 32;

/// The rows of the border come first, as a cluster search reads them together: the west side, the north side and their
/// corner.
const BORDER_ROWS: usize = 31;
const NO_ROW: u8 = u8::MAX;

/// One sheet's distances. Only floors have a row, as many sheets are mostly wall.
#[derive(Clone)]
struct Page {
    rows: Vec<Distances>,
    /// [`NO_ROW`] is out of range until every slot has a row.
    row_of: [u8; Tile::SLOTS],
}

impl Page {
    const BLANK: Self = Self { rows: Vec::new(), row_of: [NO_ROW; Tile::SLOTS] };

    #[inline(always)]
    fn get(&self, slot: u8) -> Option<&Distances> {
        self.rows.get(usize::from(self.row_of[usize::from(slot)]))
    }

    fn set(&mut self, slot: u8, distances: Distances) {
        if self.rows.is_empty() {
            self.rows.resize(BORDER_ROWS, UNKNOWN);
            for along in 1..16 {
                self.row_of[16 * along] = along as u8 - 1;
                self.row_of[along] = along as u8 + 14;
            }
            self.row_of[0] = BORDER_ROWS as u8 - 1;
        }
        if self.get(slot).is_none() {
            self.row_of[usize::from(slot)] = self.rows.len() as u8;
            if self.rows.len() == self.rows.capacity() {
                self.rows.reserve_exact(4);
            }
            self.rows.push(UNKNOWN);
        }
        self.rows[usize::from(self.row_of[usize::from(slot)])] = distances;
    }
}

#[derive(Default)]
pub(crate) struct Landmarks {
    pages: Vec<Page>,
    /// `None` while the pages are not to be read.
    margins: Option<i16x8>,
    /// The cost of a unit of distance, and how many of them rounding may add to a difference.
    unit: f32,
    rounding: i16,
    /// The pace at which helper edges were taken.
    pace: Pace,
    version: u64,
}

/// Where some floors lie among the landmarks: the least and the greatest of their distances, widened by the margins.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Fix {
    least: Distances,
    most: Distances,
    unit: f32,
}

impl Landmarks {
    /// Changes when they are measured anew, so that a sliced search knows to aim again.
    pub fn version(&self) -> u64 {
        self.version
    }

    #[inline(always)]
    fn distances(&self, node: Node) -> Distances {
        self.pages.get(node.sheet()).and_then(|page| page.get(node.slot())).copied().unwrap_or(UNKNOWN)
    }

    pub fn fix(&self, links: &Links, floors: &[Node], Travel { pace, rebate, .. }: Travel) -> Option<Fix> {
        let margins = self.margins?;
        let distances = || floors.iter().map(|&node| self.distances(node));
        let (least, most) = (distances().reduce(i16x8::min)?, distances().reduce(i16x8::max)?);
        // A helper edge that takes a fixed time is worth less walking to a slower mover.
        let share = pace
            .filter(|_| links.leaps() || !links.helpers().is_empty())
            .map_or(1.0, |pace| pace.share_of(self.pace).min(1.0));
        let least = least.saturating_sub(margins).max(i16x8::ZERO);
        Some(Fix { least, most: most.saturating_add(margins), unit: self.unit * share as f32 * (1.0 - rebate) })
    }

    /// Takes the pages out of use, for [`write`](Self::write).
    pub(super) fn close(&mut self, unit: f32, slack: f32, pace: Pace) {
        self.margins = None;
        self.unit = unit;
        self.pace = pace;
        self.version += 1;
        self.rounding = (3.0 + 4.0 * slack / unit).ceil() as i16;
    }

    pub(super) fn write(&mut self, links: &Links, sheet: usize, costs: impl Fn(u8) -> [f32x4; 2]) -> Result<()> {
        self.pages.grow_to(sheet + 1, Page::BLANK)?;
        let (page, per_cost) = (&mut self.pages[sheet], 1.0 / self.unit);
        page.rows.clear();
        page.row_of.fill(NO_ROW);
        if links.floors_of(sheet).next().is_some() {
            page.rows.make_room(
                BORDER_ROWS + links.floors_of(sheet).filter(|node| border::entrance_of(node.slot()).is_none()).count(),
            )?;
        }
        for node in links.floors_of(sheet) {
            let units = costs(node.slot())
                .map(|costs| (costs * per_cost).fast_min(f32x4::splat(FAR.into())).fast_trunc_int().to_array());
            page.set(
                node.slot(),
                i16x8::from_i32x8_saturate(i32x8::from_array(from_fn(|lane| units[lane / 4][lane % 4]))),
            );
        }
        Ok(())
    }

    pub(super) fn open(&mut self) {
        self.margins = Some(i16x8::splat(self.rounding));
        self.version += 1;
    }

    /// Accounts for the links of floors that were opened. A route takes at most two links of each.
    pub fn absorb(&mut self, links: &Links, opened: &[Node]) {
        let widening = opened.len().saturating_mul(self.rounding as usize + 2);
        self.margins.take_if(|_| {
            widening > WIDEST_MARGIN as usize || self.pages.grow_to(links.sheet_count(), Page::BLANK).is_err()
        });
        let Some(mut margins) = self.margins else { return };
        let (travel, per_cost) = (Travel::at(Flow::Either, self.pace), 1.0 / self.unit);
        let units = |cost: Cost| i16x8::splat((cost as f32 * per_cost) as i16);
        for &node in opened.iter().chain(opened.iter().rev()) {
            if self.distances(node) == UNKNOWN {
                let mut nearest = UNKNOWN;
                links.each_link(node, travel, |link| {
                    nearest = nearest.min(self.distances(link.to).saturating_add(units(link.cost)))
                });
                self.pages[node.sheet()].set(node.slot(), nearest);
            }
        }
        for &node in opened {
            let mut excess = i16x8::ZERO;
            links.each_link(node, travel, |link| {
                excess = excess.max((self.distances(node) - self.distances(link.to)).abs() - units(link.cost));
            });
            margins =
                [excess, excess, i16x8::splat(self.rounding + 2)].into_iter().fold(margins, i16x8::saturating_add);
        }
        self.margins = Some(margins).filter(|margins| margins.reduce_min() <= WIDEST_MARGIN);
    }

    /// The rows of a side of a cluster, and one more.
    #[inline(always)]
    fn side(&self, links: &Links, sheet: usize, side: Dir) -> Option<&[Distances]> {
        let owner = if side.dx() + side.dz() > 0 { links.sheet_beside(sheet, side) } else { sheet };
        self.pages.get(owner)?.rows.get(if side.dz() == 0 {
            0..ENTRANCES_A_SIDE
        } else {
            ENTRANCES_A_SIDE - 1..BORDER_ROWS
        })
    }

    #[inline(always)]
    pub(super) fn prefetch_border(&self, links: &Links, sheet: usize) {
        let sides = Dir::STRAIGHT.into_iter().filter_map(|side| self.side(links, sheet, side));
        sides.for_each(|rows| rows.iter().step_by(4).for_each(prefetch));
    }

    pub fn bytes(&self) -> usize {
        self.pages.bytes() + self.pages.iter().map(|page| page.rows.bytes()).sum::<usize>()
    }
}

impl Fix {
    #[inline(always)]
    fn gaps(&self, distances: Distances) -> i16x8 {
        (distances - self.most).max(self.least - distances)
    }

    /// No route between `node` and any of the floors costs less.
    #[inline(always)]
    pub fn bound_at(&self, landmarks: &Landmarks, node: Node) -> f32 {
        f32::from(self.gaps(landmarks.distances(node)).reduce_max().max(0)) * self.unit
    }

    /// The same for the entrances of one side of a cluster, which must have a cluster beyond it. The last is for no entrance.
    #[inline(always)]
    pub(super) fn bounds_along(
        &self,
        links: &Links,
        landmarks: &Landmarks,
        sheet: usize,
        side: Dir,
    ) -> [f32; ENTRANCES_A_SIDE] {
        let mut bounds = [0.0; ENTRANCES_A_SIDE];
        let rows = landmarks.side(links, sheet, side).unwrap_or(&[]);
        for (bounds, rows) in bounds.as_chunks_mut().0.iter_mut().zip(rows.as_chunks::<8>().0) {
            let gaps = i16x8::transpose(from_fn(|entrance| self.gaps(rows[entrance])))
                .into_iter()
                .fold(i16x8::ZERO, i16x8::max);
            *bounds = (f32x8::from_i32x8(i32x8::from_i16x8(gaps)) * self.unit).to_array();
        }
        bounds
    }
}
