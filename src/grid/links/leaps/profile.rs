//! The level as a body meets it along one heading: each obstacle is a box in distance and height.

use std::ops::Range;

use glam::{DVec2, IVec2};

use crate::grid::body::SNUG;
use crate::grid::contour::{ContourKind, PROBE, Tracing};
use crate::grid::fences::Side;
use crate::grid::segment::Segment;
use crate::grid::terrain::GROUND;
use crate::grid::{Class, Column, Dir, Effect, Gauge, Height, Level, Node, Rect, Tile};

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
    /// A little less than the body's, as for walking.
    radius: f64,
    /// Ground that differs by no more than this in height counts as level.
    leeway: f64,
    origin: Column,
    heading: IVec2,
    along: DVec2,
    stride: f64,
    /// In grid space: from the middle of a row to that of the next, and to its own end.
    row_stride: DVec2,
    half_row: DVec2,
    across: Dir,
    /// The tile that it last looked at, with its sheets and contours.
    near: (Option<Tile>, &'a [u32], Option<&'a Tracing>),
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
            radius: gauge.radius - 2.0 * SNUG * gauge.cell.min_element(),
            leeway: level.world_height(gauge.step) / 4.0,
            origin: Column::default(),
            heading: IVec2::X,
            along: DVec2::X,
            stride: 0.0,
            row_stride: DVec2::ZERO,
            half_row: DVec2::ZERO,
            across: Dir::South,
            near: (None, &[], None),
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
        (self.along, self.stride) = (heading.as_dvec2() * self.gauge.cell).normalize_and_length();
        self.band = [height - fall, (height + fall).saturating_add(jump + self.gauge.height)];
        self.sheer = [height + step, height + jump + step].map(|height| self.level.world_height(height));
        self.obstacles.clear();

        let (major, minor) = (f64::from(heading.abs().max_element()), f64::from(heading.abs().min_element()));
        self.across = if heading.x.abs() >= heading.y.abs() { Dir::South } else { Dir::East };
        let width = f64::from(self.gauge.radius_in_cells) * heading.as_dvec2().length();
        (self.row_stride, self.half_row) =
            (heading.as_dvec2() / major, self.across.vector().as_dvec2() * (width + minor / 2.0) / major);
    }

    /// The world length of the heading.
    pub fn stride(&self) -> f64 {
        self.stride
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
        let middle = self.origin.middle() + self.row_stride * f64::from(row);
        let row = Rect { min: Column::holding(middle - self.half_row), max: Column::holding(middle + self.half_row) };
        self.work += row.area() as usize;
        let mut part = row.clipped(row.min.tile().rect());
        loop {
            self.take_part(part);
            if part.max == row.max {
                return;
            }
            let next = part.max.step(self.across);
            part = row.clipped(next.tile().rect());
        }
    }

    /// Takes in a part of a row that lies within one tile.
    #[inline]
    fn take_part(&mut self, part: Rect) {
        let (level, tile, across) = (self.level, part.min.tile(), self.across);
        if self.near.0 != Some(tile) {
            self.near = (Some(tile), level.terrain.sheets_of(tile), level.contours.of(tile));
        }
        let columns = || (0..part.area() as i32).map(|place| part.min.offset(place * across.dx(), place * across.dz()));
        for &sheet in self.near.1 {
            // Probes that lie side by side at about one height count as one obstacle.
            let mut run: Option<Obstacle> = None;
            for column in columns() {
                let Some((heights, lie)) = level.terrain.extent(Node::new(sheet, column.slot())) else { continue };
                if !lie.is_baked() {
                    self.add_square(column, heights);
                } else if let Some(next) = self.at_probe(column, heights, lie.is_one_way()) {
                    let joined = run.and_then(|run| run.joined(next, self.leeway));
                    run.filter(|_| joined.is_none()).into_iter().for_each(|run| self.push(run));
                    run = joined.or(Some(next));
                }
            }
            run.into_iter().for_each(|run| self.push(run));
        }
        if !level.features.is_empty() || level.contours.is_empty() {
            self.take_features(part);
        }
        let Some(tracing) = self.near.2 else { return };
        for column in columns() {
            for contour in tracing.at(column.slot()).iter().filter(|contour| contour.kind != ContourKind::Ladder) {
                let is_a_ledge = contour.is_brink() && contour.depth() > self.gauge.step;
                self.add(contour.line(column), contour.extent(), is_a_ledge, contour.kind == ContourKind::OneWayBrink);
            }
        }
    }

    #[inline]
    fn at_probe(&self, column: Column, heights: [Height; 2], is_one_way: bool) -> Option<Obstacle> {
        let at = self.turned(column.corner() + PROBE);
        let squared = self.radius * self.radius - at.y * at.y;
        (squared > 0.0 && self.is_in_band(heights)).then(|| {
            let ([low, high], half_chord) = (heights.map(|height| self.level.world_height(height)), squared.sqrt());
            Obstacle { from: at.x - half_chord, to: at.x + half_chord, low, high, margin: 0.0, is_one_way }
        })
    }

    fn take_features(&mut self, part: Rect) {
        let (level, tile) = (self.level, part.min.tile());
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

    fn is_in_band(&self, [low, high]: [Height; 2]) -> bool {
        high >= self.band[0] && low <= self.band[1]
    }

    /// From grid space to along and across the heading.
    #[inline]
    fn turned(&self, point: DVec2) -> DVec2 {
        let offset = (point - self.origin.middle()) * self.gauge.cell;
        DVec2::new(self.along.dot(offset), self.along.perp_dot(offset))
    }

    /// `line` is in grid space.
    #[inline]
    fn add(&mut self, line: Segment, heights: [Height; 2], is_a_ledge: bool, is_one_way: bool) {
        if self.is_in_band(heights)
            && let Some([from, to]) = line.map(|end| self.turned(end)).met_by_disc(self.radius)
        {
            let [low, high] = heights.map(|height| self.level.world_height(height));
            let margin = if is_a_ledge { MARGIN * f64::from(self.gauge.body.jump_height) } else { 0.0 };
            self.push(Obstacle { from, to, low, high, margin, is_one_way });
        }
    }

    fn push(&mut self, new: Obstacle) {
        if new.from > 0.0 && new.low <= self.sheer[0] && new.high > self.sheer[1] {
            self.dead_end = self.dead_end.min(new.from);
        }
        match self.obstacles.iter_mut().rev().take(4).find_map(|other| Some((other.joined(new, 0.0)?, other))) {
            Some((joined, other)) => *other = joined,
            None => self.obstacles.push(new),
        }
    }
}

impl Obstacle {
    /// One that holds both, if they meet and their heights differ by no more than `leeway`.
    #[inline]
    fn joined(self, other: Self, leeway: f64) -> Option<Self> {
        let is_alike = (self.high - other.high).abs() <= leeway
            && (self.low - other.low).abs() <= leeway
            && (self.margin, self.is_one_way) == (other.margin, other.is_one_way);
        (is_alike && self.from <= other.to && self.to >= other.from).then(|| Self {
            from: self.from.min(other.from),
            to: self.to.max(other.to),
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            ..self
        })
    }
}
