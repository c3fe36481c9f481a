//! Where a climber fits by a ladder. A *shaft* is an upright way within its reach, along which it touches nothing.

use std::ops::RangeInclusive;

use glam::{DVec2, IVec2};
use smallvec::SmallVec;

use crate::Result;
use crate::level::{BodyInCells, Contour, ContourKind, Effect, Level, PROBE, SNUG};
use crate::memory::{TryGrow, try_collect};
use crate::space::{CELL_HEIGHT, Column, Height, Rect, Segment};

/// A climber's middle is looked for at this many places to a radius, out to so many of those from the ladder.
const FINENESS: f64 = 4.0;
const REACH: i32 = 6;

/// It keeps this share of its radius more from an edge, as its weight would rest on one that it only touched.
const SPARE: f64 = 0.03;

/// Every circle with a radius of this many cells holds a probe.
const AMONG_PROBES: f64 = 0.71;

/// Heights are rounded by less than this.
const GRAZE: Height = CELL_HEIGHT / 16;

#[derive(Clone)]
pub(super) struct Shaft {
    /// In grid space.
    pub spot: DVec2,
    /// The heights at which a climber's feet may be.
    pub holds: RangeInclusive<Height>,
    /// The highest from which it can lower itself onto the ladder.
    pub mouth: Height,
}

/// Something that a climber's middle keeps away from. It is in world units in plan.
struct Barrier {
    line: Segment,
    berth: f64,
    heights: [Height; 2],
    is_a_wall: bool,
}

pub(super) struct Shafts<'a> {
    body: &'a BodyInCells,
    ladder: &'a Contour,
    barriers: Vec<Barrier>,
    /// In world units, nearest to the ladder first.
    spots: Vec<DVec2>,
}

impl<'a> Shafts<'a> {
    pub fn around(level: &Level, body: &'a BodyInCells, column: Column, ladder: &'a Contour) -> Result<Self> {
        let offsets = (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |z| IVec2::new(x, z)));
        let mut offsets = try_collect(offsets.filter(|offset| offset.length_squared() <= REACH * REACH))?;
        offsets.sort_unstable_by_key(|offset| (offset.length_squared(), offset.to_array()));
        let middle = ladder.line(column).middle() * body.cell;
        let offsets = offsets.into_iter().filter(|offset| offset.y == 0 || !level.is_side_view);
        let middle = if level.is_side_view { middle.with_y(column.middle().y * body.cell.y) } else { middle };
        let spots = try_collect(offsets.map(|offset| middle + offset.as_dvec2() * body.radius / FINENESS))?;
        let mut shafts = Self { body, ladder, barriers: Vec::new(), spots };
        let near = Rect::of(column).grown(3 * body.radius_in_cells + 1);
        near.columns().try_for_each(|column| shafts.take_in(level, column))?;
        Ok(shafts)
    }

    /// As a budget counts it.
    pub fn work(&self) -> usize {
        self.spots.len() * self.barriers.len() / 8
    }

    fn take_in(&mut self, level: &Level, column: Column) -> Result<()> {
        let cell = self.body.cell;
        let berth = self.body.radius - SNUG * cell.min_element();
        let barrier =
            |line: Segment, heights| Barrier { line: line.map(|end| end * cell), berth, heights, is_a_wall: false };
        let probe = Segment::point(column.corner() + PROBE);
        let from_contours = self.body.radius * (1.0 + SPARE);
        let among_probes = berth.max(AMONG_PROBES * cell.max_element());
        // The last of these lines lies inside, for a body that is thinner than a cell.
        let square = |heights| {
            let inside =
                Barrier { berth: cell.min_element() / 2.0, ..barrier(Segment::point(column.middle()), heights) };
            Segment::around(column).map(|side| barrier(side, heights)).into_iter().chain([inside])
        };
        for (_, span) in level.terrain.spans(column).filter(|(_, span)| !span.attributes.is_one_way()) {
            let heights = [span.bottom, span.top];
            if span.attributes.is_baked() {
                self.barriers.try_push(Barrier { berth: among_probes, ..barrier(probe, heights) })?;
            } else {
                self.barriers.try_extend(square(heights))?;
            }
        }
        self.barriers.try_extend(level.flat_wall_in(column).into_iter().flat_map(square))?;
        for (_, effect, area) in level.areas_in(column.tile(), Rect::of(column)) {
            if effect == Effect::Block && area.meets(column) {
                self.barriers.try_extend(square([area.bottom, area.top]))?;
            }
        }
        for contour in level.contours.at(column) {
            let is_a_wall = contour.kind == ContourKind::Wall;
            if is_a_wall || contour.kind == ContourKind::Brink {
                self.barriers.try_push(Barrier {
                    is_a_wall,
                    berth: from_contours,
                    ..barrier(contour.line(column), contour.extent())
                })?;
            }
        }
        Ok(())
    }

    /// Those nearest to the ladder, and each further one that leads past something which stops them.
    pub fn find(&self) -> Result<Vec<Shaft>> {
        let mut shafts = Vec::<Shaft>::new();
        let Some(front) = self.front()? else { return Ok(shafts) };
        for &spot in &self.spots {
            for free in self.free_holds(spot, front)? {
                let mouth = *free.end();
                let holds = *free.start()..=mouth.min(self.ladder.high + self.body.step);
                let [low, high] = self.on_the_rungs(&holds);
                let step = self.body.step;
                let covers = |other: &Shaft| *other.holds.start() <= low + step && *other.holds.end() >= high - GRAZE;
                if high > low && !shafts.iter().any(covers) {
                    shafts.try_push(Shaft { spot: spot / self.body.cell, holds, mouth })?;
                }
            }
        }
        Ok(shafts)
    }

    /// The nearest spot with much room. It tells which side of a thin wall the ladder is on, even if that is sunk into it.
    fn front(&self) -> Result<Option<DVec2>> {
        let mut rooms = Vec::new();
        for &spot in &self.spots {
            let parts = self.free_holds(spot, spot)?.into_iter().map(|holds| self.on_the_rungs(&holds));
            rooms.try_push(parts.map(|[low, high]| (high - low).max(0)).sum::<Height>())?;
        }
        let most = rooms.iter().copied().max().unwrap_or(0);
        Ok(rooms.iter().position(|&room| room > most / 4).map(|place| self.spots[place]))
    }

    fn on_the_rungs(&self, holds: &RangeInclusive<Height>) -> [Height; 2] {
        [self.ladder.low.max(*holds.start()), self.ladder.high.min(*holds.end())]
    }

    /// Lowest first. A climber reaches up by half its height, and comes down from as high as it would jump off the top.
    fn free_holds(&self, spot: DVec2, front: DVec2) -> Result<SmallVec<[RangeInclusive<Height>; 2]>> {
        let is_in_the_way = |barrier: &&Barrier| {
            barrier.line.distance_squared(spot) < barrier.berth * barrier.berth
                || barrier.is_a_wall && spot != front && Segment(front, spot).crossing(barrier.line).is_some()
        };
        let barred_by = |barrier: &Barrier| [barrier.heights[0] - self.body.height + GRAZE, barrier.heights[1]];
        let mut barred = try_collect(self.barriers.iter().filter(is_in_the_way).map(barred_by))?;
        barred.sort_unstable();
        let top = self.ladder.high + self.body.step + self.body.jump.min(self.body.drop);
        let (mut free, mut from) = (SmallVec::new(), self.ladder.low - self.body.height / 2);
        for [low, high] in barred.into_iter().chain([[top, top]]) {
            if from < low.min(top) {
                free.push(from..=low.min(top));
            }
            from = from.max(high);
        }
        Ok(free)
    }
}
