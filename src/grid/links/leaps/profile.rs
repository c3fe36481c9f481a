//! The level as a body meets it along one heading: each obstacle is a box in distance and height.

use std::ops::Range;

use glam::{DVec2, IVec2};

use crate::grid::body::SNUG;
use crate::grid::contour::{ContourKind, PROBE};
use crate::grid::fences::Side;
use crate::grid::segment::Segment;
use crate::grid::terrain::GROUND;
use crate::grid::{Class, Column, Effect, Gauge, Height, Level, Rect};

/// In world units.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    /// Where along the heading the body's middle is when it first and last overlaps this in plan.
    pub from: f64,
    pub to: f64,
    pub low: f64,
    pub high: f64,
    /// How much higher the feet must be when they come to it, as a game's physics falls a little short of the true arc.
    pub margin: f64,
    pub is_one_way: bool,
}

/// An edge is cleared by this share of the jump height.
const MARGIN: f64 = 0.03;

/// It is made only as far as it is asked for.
pub(super) struct Profile<'a> {
    level: &'a Level,
    gauge: &'a Gauge,
    class: Class,
    origin: Column,
    heading: IVec2,
    along: DVec2,
    /// What lies outside these heights is in no leap's way.
    band: [Height; 2],
    /// The rows of columns across the heading's longer axis that it has taken in.
    rows: Range<i32>,
    pub obstacles: Vec<Obstacle>,
    /// No leap from the origin's height gets farther than this.
    pub dead_end: f64,
    /// Something that fills all the heights between these cannot be passed.
    sheer: [f64; 2],
    pub work: usize,
}

impl<'a> Profile<'a> {
    pub fn new(level: &'a Level, gauge: &'a Gauge, class: Class) -> Self {
        Self {
            level,
            gauge,
            class,
            origin: Column::default(),
            heading: IVec2::X,
            along: DVec2::X,
            band: [0; 2],
            rows: 0..0,
            obstacles: Vec::new(),
            dead_end: 0.0,
            sheer: [0.0; 2],
            work: 0,
        }
    }

    pub fn restart(&mut self, origin: Column, height: Height, heading: IVec2) {
        let Gauge { jump, drop, step, .. } = *self.gauge;
        let fall = jump.max(drop) + step;
        (self.origin, self.heading, self.rows, self.dead_end) = (origin, heading, 0..0, f64::MAX);
        self.along = (heading.as_dvec2() * self.gauge.cell).normalize();
        self.band = [height - fall, (height + fall).saturating_add(jump + self.gauge.height)];
        self.sheer = [height + step, height + jump + step].map(|height| self.level.world_height(height));
        self.obstacles.clear();
    }

    /// The world length of the heading.
    pub fn stride(&self) -> f64 {
        (self.heading.as_dvec2() * self.gauge.cell).length()
    }

    /// Takes in all that a body meets from one multiple of the heading to another. Gives `false` at a dead end.
    pub fn cover(&mut self, first: i32, last: i32) -> bool {
        let (major, radius) = (self.heading.abs().max_element(), self.gauge.radius_in_cells);
        let is_open = |profile: &Self| profile.dead_end > f64::from(last) * profile.stride();
        while self.rows.end <= last * major + radius && is_open(self) {
            self.take_row(self.rows.end);
            self.rows.end += 1;
        }
        while self.rows.start > first * major - radius && is_open(self) {
            self.rows.start -= 1;
            self.take_row(self.rows.start);
        }
        is_open(self)
    }

    fn take_row(&mut self, row: i32) {
        let (level, heading) = (self.level, self.heading.as_dvec2());
        let major = heading.abs().max_element();
        let middle = self.origin.middle() + heading * f64::from(row) / major;
        let across = if self.heading.x.abs() >= self.heading.y.abs() { DVec2::Y } else { DVec2::X };
        let slant = heading.abs().min_element() / major;
        let half = across * (f64::from(self.gauge.radius_in_cells) * heading.length() / major + slant / 2.0);
        let rect = Rect { min: Column::holding(middle - half), max: Column::holding(middle + half) };
        self.work += rect.area() as usize;
        for part in rect.by_tile() {
            self.take_ground(part);
            self.take_features(part);
            let Some(tracing) = level.contours.of(part.min.tile()) else { continue };
            for column in part.columns() {
                for contour in tracing.at(column.slot()).iter().filter(|contour| contour.kind != ContourKind::Ladder) {
                    let is_a_ledge = contour.is_brink() && contour.depth() > self.gauge.step;
                    let is_one_way = contour.kind == ContourKind::OneWayBrink;
                    self.add(contour.line(column), contour.extent(), is_a_ledge, is_one_way);
                }
            }
        }
    }

    fn take_ground(&mut self, part: Rect) {
        let terrain = &self.level.terrain;
        let sheets = terrain.sheets_of(part.min.tile());
        for column in part.columns() {
            for span in terrain.nodes(sheets, column.slot()).map(|node| terrain.span(node)) {
                if span.lie.is_baked() {
                    self.add(
                        Segment::point(column.corner() + PROBE),
                        [span.bottom, span.top],
                        false,
                        span.lie.is_one_way(),
                    );
                } else {
                    self.add_square(column, [span.bottom, span.top]);
                }
            }
        }
    }

    fn take_features(&mut self, part: Rect) {
        let (level, tile) = (self.level, part.min.tile());
        if level.features.is_empty() && !level.contours.is_empty() {
            return;
        }
        for (_, _, blocker) in level.areas_in(tile, part).filter(|(_, effect, _)| matches!(effect, Effect::Block)) {
            for column in part.columns().filter(|&column| blocker.meets(column)) {
                self.add_square(column, [blocker.bottom, blocker.top]);
            }
        }
        if !part.grown(1).tiles().any(|tile| level.fences.any_in(tile)) {
            return;
        }
        let keys = self.class.keys;
        for side in Side::all_of(part) {
            // Nobody leaps over a fence. Those of a bake stand for walls, which contours tell better.
            let counts = |owner: u64| owner != GROUND || level.contours.is_empty();
            for panel in level.fences.on(side).iter().filter(|panel| panel.tags & keys == 0 && counts(panel.owner)) {
                let half = side.dir().vector().as_dvec2().perp() / 2.0;
                let heights = [panel.low, panel.high + self.gauge.jump + self.gauge.height];
                self.add(Segment(side.middle() - half, side.middle() + half), heights, false, false);
            }
        }
    }

    fn add_square(&mut self, column: Column, heights: [Height; 2]) {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| column.corner() + corner);
        (0..4).for_each(|side| self.add(Segment(corners[side], corners[(side + 1) % 4]), heights, false, false));
    }

    /// `line` is in grid space.
    #[inline]
    fn add(&mut self, line: Segment, heights: [Height; 2], is_a_ledge: bool, is_one_way: bool) {
        if heights[1] < self.band[0] || heights[0] > self.band[1] {
            return;
        }
        let turned = line.map(|end| {
            let offset = (end - self.origin.middle()) * self.gauge.cell;
            DVec2::new(self.along.dot(offset), self.along.perp_dot(offset))
        });
        let Some([from, to]) = turned.met_by_disc(self.gauge.radius - 2.0 * SNUG * self.gauge.cell.min_element())
        else {
            return;
        };
        let [low, high] = heights.map(|height| self.level.world_height(height));
        let margin = if is_a_ledge { MARGIN * f64::from(self.gauge.body.jump_height) } else { 0.0 };
        if from > 0.0 && low <= self.sheer[0] && high > self.sheer[1] {
            self.dead_end = self.dead_end.min(from);
        }
        let is_alike = |other: &&mut Obstacle| {
            (other.low, other.high, other.margin, other.is_one_way) == (low, high, margin, is_one_way)
                && other.from <= to
                && other.to >= from
        };
        match self.obstacles.iter_mut().rev().take(8).find(is_alike) {
            Some(other) => (other.from, other.to) = (other.from.min(from), other.to.max(to)),
            None => self.obstacles.push(Obstacle { from, to, low, high, margin, is_one_way }),
        }
    }
}
