//! The level as a body meets it along one heading: each obstacle is a box in distance and height.

use std::ops::Range;

use glam::{DVec2, IVec2};

use crate::level::{BodyInCells, Class, ContourKind, Effect, GROUND, Level, Node, PROBE, SNUG, Side, Tracing};
use crate::space::{Column, Dir, Height, Rect, Segment, Tile};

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
pub(super) const MARGIN: f64 = 0.03;

/// It is made only as far as it is asked for.
pub(super) struct Profile<'a> {
    level: &'a Level,
    body: &'a BodyInCells,
    class: Class,
    /// A little less than the body's, as for walking.
    radius: f64,
    /// Ground that differs by no more than this in height counts as level.
    leeway: Height,
    origin: Column,
    /// In grid space.
    heading: DVec2,
    along: DVec2,
    stride: f64,
    /// In grid space: from the middle of a row to that of the next, and to its own end.
    row_stride: DVec2,
    half_row: DVec2,
    across: Dir,
    /// From one probe of a row to the next, along and across the heading.
    probe_stride: DVec2,
    /// The tile that it last looked at, with its sheets and contours.
    near: (Option<Tile>, &'a [u32], Option<&'a Tracing>),
    /// What lies outside these heights is in no leap's way.
    band: [Height; 2],
    /// The rows of columns across the heading's longer axis that it has taken in.
    rows: Range<i32>,
    pub obstacles: Vec<Obstacle>,
    /// Where the tallest thing begins that no leap from the origin's height gets past, and its top.
    dead_end: DVec2,
    /// Such a thing fills all the heights between these.
    sheer: [f64; 2],
    pub work: usize,
}

impl<'a> Profile<'a> {
    pub fn new(level: &'a Level, body: &'a BodyInCells, class: Class) -> Self {
        Self {
            level,
            body,
            class,
            radius: body.radius - 2.0 * SNUG * body.cell.min_element(),
            leeway: body.step / 4,
            origin: Column::default(),
            heading: DVec2::X,
            along: DVec2::X,
            stride: 0.0,
            row_stride: DVec2::ZERO,
            half_row: DVec2::ZERO,
            across: Dir::South,
            probe_stride: DVec2::ZERO,
            near: (None, &[], None),
            band: [0; 2],
            rows: 0..0,
            obstacles: Vec::new(),
            dead_end: DVec2::ZERO,
            sheer: [0.0; 2],
            work: 0,
        }
    }

    pub fn restart(&mut self, origin: Column, height: Height, heading: IVec2) {
        let BodyInCells { jump, drop, step, .. } = *self.body;
        let fall = jump.max(drop) + step;
        self.band = [height - fall, (height + fall).saturating_add(jump + self.body.height)];
        self.sheer = [height + step, height + jump + step].map(|height| self.level.world_height(height));
        self.turn_to(origin, heading.as_dvec2());
    }

    /// Takes in all that a climber meets on a way that starts at a floor, and need not end at one.
    pub fn survey(&mut self, origin: Column, height: Height, way: DVec2) {
        let BodyInCells { jump, drop, step, height: tall, .. } = *self.body;
        let fall = jump.max(drop) + step + tall / 2;
        self.band = [height - fall, (height + fall).saturating_add(jump + tall)];
        self.sheer = [f64::MIN, f64::MAX];
        self.turn_to(origin, if way.length_squared() > 1e-12 { way } else { DVec2::X });
        self.cover(0, 1, height);
    }

    fn turn_to(&mut self, origin: Column, heading: DVec2) {
        self.origin = origin;
        self.heading = heading;
        self.rows = 0..0;
        self.dead_end = DVec2::new(f64::MAX, f64::MIN);
        (self.along, self.stride) = (heading * self.body.cell).normalize_and_length();
        self.obstacles.clear();

        let (major, minor) = (heading.abs().max_element(), heading.abs().min_element());
        self.across = if heading.x.abs() >= heading.y.abs() { Dir::South } else { Dir::East };
        self.probe_stride = self.turned(origin.middle() + self.across.vector().as_dvec2());
        let width = self.radius / self.body.cell.min_element() * heading.length();
        self.row_stride = heading / major;
        self.half_row = self.across.vector().as_dvec2() * (width + minor / 2.0) / major;
    }

    /// The world length of the heading.
    pub fn stride(&self) -> f64 {
        self.stride
    }

    /// The first and the last row that a body meets from one multiple of the heading to another.
    fn rows_between(&self, first: i32, last: i32) -> [i32; 2] {
        let major = (self.heading.abs().max_element() + 0.999) as i32;
        [first * major - self.body.radius_in_cells, last * major + self.body.radius_in_cells]
    }

    pub fn has_covered(&self, first: i32, last: i32) -> bool {
        self.rows_between(first, last).iter().all(|row| self.rows.contains(row))
    }

    /// Takes in all that a body meets from one multiple of the heading to another. Gives `false` at something that no leap
    /// from `height` gets past.
    pub fn cover(&mut self, first: i32, last: i32, height: Height) -> bool {
        let [first_row, last_row] = self.rows_between(first, last);
        let highest = self.level.world_height(height + self.body.jump + self.body.step);
        let is_open = |it: &Self| it.dead_end.x > f64::from(last) * it.stride() || it.dead_end.y <= highest;
        while self.rows.end <= last_row && is_open(self) {
            self.take_row(self.rows.end);
            self.rows.end += 1;
        }
        while self.rows.start > first_row && is_open(self) {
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
        let level = self.level;
        let tile = part.min.tile();
        let across = self.across;
        if self.near.0 != Some(tile) {
            self.near = (Some(tile), level.terrain.sheets_of(tile), level.contours.of(tile));
        }
        let columns = || (0..part.area() as i32).map(|place| part.min.offset(place * across.dx(), place * across.dz()));
        // Where the body first and last covers each probe. That is the same on every deck.
        let mut chords = [[0.0; 2]; Tile::SIDE as usize];
        let mut covered = 0_u32;
        let (first, stride) = (self.turned(part.min.corner() + PROBE), self.probe_stride);
        for (place, chord) in chords.iter_mut().enumerate().take(part.area() as usize) {
            let at = first + stride * place as f64;
            let squared = self.radius * self.radius - at.y * at.y;
            let half = squared.max(0.0).sqrt();
            *chord = [at.x - half, at.x + half];
            covered |= u32::from(squared > 0.0) << place;
        }
        let mut baked = 0_u32;
        for &sheet in self.near.1 {
            let mut run: Option<Run> = None;
            for (place, column) in columns().enumerate() {
                let Some((heights, attributes)) = level.terrain.extent(Node::new(sheet, column.slot())) else {
                    continue;
                };
                baked |= u32::from(attributes.is_baked()) << place;
                if !attributes.is_baked() {
                    self.add_square(column, heights);
                } else if covered >> place & 1 != 0 && self.is_in_band(heights) {
                    let next = Run { span: chords[place], heights, is_one_way: attributes.is_one_way() };
                    if !run.as_mut().is_some_and(|run| run.take(next, self.leeway))
                        && let Some(run) = run.replace(next)
                    {
                        self.add_run(run);
                    }
                }
            }
            if let Some(run) = run {
                self.add_run(run);
            }
        }
        for (_, column) in columns().enumerate().filter(|&(place, _)| baked >> place & 1 == 0) {
            if let Some(heights) = level.flat_wall_in(column) {
                self.add_square(column, heights);
            }
        }
        if !level.features.is_empty() || level.contours.is_empty() {
            self.take_features(part);
        }
        let Some(tracing) = self.near.2 else { return };
        for column in columns() {
            // A wall and the brink on top of it run along one line.
            let mut last = None;
            for contour in tracing.at(column.slot()).filter(|contour| contour.kind != ContourKind::Ladder) {
                if !self.is_in_band(contour.extent()) {
                    continue;
                }
                let span = match last {
                    Some((ends, span)) if ends == contour.ends => span,
                    _ => self.span_of(contour.line(column)),
                };
                last = Some((contour.ends, span));
                let is_a_ledge = contour.is_brink() && contour.depth() > self.body.step;
                self.add(span, contour.extent(), is_a_ledge, contour.kind == ContourKind::OneWayBrink);
            }
        }
    }

    #[inline]
    fn add_run(&mut self, Run { span, heights, is_one_way }: Run) {
        self.add(Some(span), heights, false, is_one_way);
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
                let heights = [panel.low, panel.high + self.body.jump + self.body.height];
                self.add(self.span_of(side.line()), heights, false, false);
            }
        }
    }

    fn add_square(&mut self, column: Column, heights: [Height; 2]) {
        if self.is_in_band(heights) {
            // A thin body in the middle of it touches none of its sides.
            let spans = Segment::around(column).into_iter().filter_map(|side| self.span_of(side));
            self.add(spans.reduce(|[a, b], [c, d]| [a.min(c), b.max(d)]), heights, false, false);
        }
    }

    fn is_in_band(&self, [low, high]: [Height; 2]) -> bool {
        high >= self.band[0] && low <= self.band[1]
    }

    /// From grid space to along and across the heading.
    #[inline]
    fn turned(&self, point: DVec2) -> DVec2 {
        let offset = (point - self.origin.middle()) * self.body.cell;
        DVec2::new(self.along.dot(offset), self.along.perp_dot(offset))
    }

    /// How far along the heading the body first and last touches a line in grid space.
    #[inline]
    fn span_of(&self, line: Segment) -> Option<[f64; 2]> {
        line.map(|end| self.turned(end)).met_by_disc(self.radius)
    }

    #[inline]
    fn add(&mut self, span: Option<[f64; 2]>, heights: [Height; 2], is_a_ledge: bool, is_one_way: bool) {
        if self.is_in_band(heights)
            && let Some([from, to]) = span
        {
            let [low, high] = heights.map(|height| self.level.world_height(height));
            let margin = if is_a_ledge { MARGIN * f64::from(self.body.in_world.jump_height) } else { 0.0 };
            self.push(Obstacle { from, to, low, high, margin, is_one_way });
        }
    }

    fn push(&mut self, new: Obstacle) {
        if new.from > 0.0 && new.low <= self.sheer[0] && new.high > self.sheer[1].max(self.dead_end.y) {
            self.dead_end = DVec2::new(new.from, new.high);
        }
        let continues = |old: &&mut Obstacle| {
            (old.high == new.high)
                & (old.low == new.low)
                & (old.margin == new.margin)
                & (old.is_one_way == new.is_one_way)
                & (old.from <= new.to)
                & (old.to >= new.from)
        };
        match self.obstacles.iter_mut().rev().take(4).find(continues) {
            Some(old) => (old.from, old.to) = (old.from.min(new.from), old.to.max(new.to)),
            None => self.obstacles.push(new),
        }
    }
}

/// Probes that lie side by side at about one height, and count as one obstacle.
#[derive(Clone, Copy)]
struct Run {
    span: [f64; 2],
    heights: [Height; 2],
    is_one_way: bool,
}

impl Run {
    /// Takes in another if they meet and their heights differ by no more than `leeway`.
    #[inline]
    fn take(&mut self, Self { span: [from, to], heights: [low, high], is_one_way }: Self, leeway: Height) -> bool {
        let is_alike = (self.heights[0].abs_diff(low).max(self.heights[1].abs_diff(high)) <= leeway.unsigned_abs())
            & (self.is_one_way == is_one_way)
            & (self.span[0] <= to)
            & (self.span[1] >= from);
        if is_alike {
            self.span = [self.span[0].min(from), self.span[1].max(to)];
            self.heights = [self.heights[0].min(low), self.heights[1].max(high)];
        }
        is_alike
    }
}
