//! Tracing the outlines of the ground in a rectangle, as marching squares does, with the ground on the left.
//!
//! The tracer is at a floor and faces a direction in which none is joined. It crosses the square on its left to the next
//! such place, and so keeps to one surface however many lie above one another.

use glam::DVec2;
use rustc_hash::FxHashSet;

use super::runs::{Run, Runs};
use super::simplify::{Mark, Simplifier};
use crate::Result;
use crate::level::{Marks, Node};
use crate::links::{Crossing, GRAIN};
use crate::memory::{TryGrow, TryRoom, try_collect, try_filled};
use crate::search::navmesh::joins::Joins;
use crate::search::navmesh::{MAX_SIDE, on_the_grain};
use crate::space::{Column, Dir, Dirs, Rect};

/// Two tangents that meet nearer than this to their chord, in cells, make no corner.
const FLAT: f64 = 0.004;
/// A chord may dip under one tangent by this share of its length, which may be noise.
const STEEPEST_DIP: f64 = 0.08;
const UNTRACED: u32 = u32::MAX;

/// A corner of an outline.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    /// From the district's corner.
    pub at: DVec2,
    /// The floor that it belongs to, if it is on the rectangle's border.
    pub floor: Node,
    /// The side of the rectangle along which the outline goes on from here. `None` for a wall.
    pub side: Option<Dir>,
}

/// The outlines of some runs, grouped by the connected pieces of ground that they bound.
pub(super) struct Outlines {
    vertices: Vec<Vertex>,
    /// Each outline's piece, and where its vertices start and end. Sorted.
    rings: Vec<(u32, usize, usize)>,
    /// Each run with its piece. Sorted.
    runs: Vec<(u32, u32)>,
}

impl Outlines {
    /// For each piece, its outlines and the numbers of its runs.
    pub fn pieces(
        &self,
    ) -> impl Iterator<Item = (impl Iterator<Item = &[Vertex]>, impl Iterator<Item = usize> + Clone)> {
        let pieces = self.rings.chunk_by(|a, b| a.0 == b.0).zip(self.runs.chunk_by(|a, b| a.0 == b.0));
        pieces.map(|(rings, runs)| {
            (rings.iter().map(|&(_, start, end)| &self.vertices[start..end]), runs.iter().map(|run| run.1 as usize))
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Stance {
    node: Node,
    column: Column,
    dir: Dir,
}

pub(super) struct Tracer<'a> {
    pub joins: &'a Joins<'a>,
    pub origin: Column,
    pub rect: Rect,
    /// Whether walls get the corners at which their tangents meet. Without those, the ground in one square is convex.
    pub has_corners: bool,
    pub simplifier: &'a mut Simplifier,
}

/// Which outlines have passed where.
struct Progress<'a> {
    runs: &'a [Run],
    /// Where the runs of each row start, from the first that has any.
    rows: [u32; MAX_SIDE as usize + 1],
    /// For each run, the outlines at its start and at its end.
    rings: Vec<[u32; 2]>,
    /// The floors at the west ends of slits: walls along x that part no run.
    slits: FxHashSet<Node>,
    /// For each outline, an earlier one of the same piece, or itself.
    leaders: Vec<u32>,
}

impl Progress<'_> {
    /// Says whether no outline has passed there before.
    fn note(&mut self, Stance { node, column, dir }: Stance) -> bool {
        let row = self.rows.get((column.z - self.runs[0].start.z) as usize).map_or(0, |&row| row as usize);
        let end = usize::from(dir == Dir::East);
        let Some(place) = self.runs[row..].iter().position(|run| [run.first, run.last][end] == node) else {
            return true;
        };
        let ring = &mut self.rings[row + place][end];
        let is_new = *ring == UNTRACED;
        if is_new {
            *ring = self.leaders.len() as u32 - 1;
        }
        is_new
    }

    fn leader(&mut self, mut ring: u32) -> u32 {
        while self.leaders[ring as usize] != ring {
            self.leaders[ring as usize] = self.leaders[self.leaders[ring as usize] as usize];
            ring = self.leaders[ring as usize];
        }
        ring
    }

    fn unite(&mut self, rings: [u32; 2]) {
        if !rings.contains(&UNTRACED) {
            let [a, b] = rings.map(|ring| self.leader(ring));
            self.leaders[a.max(b) as usize] = a.min(b);
        }
    }
}

impl Tracer<'_> {
    pub fn trace(&mut self, all @ Runs { list: runs, .. }: &Runs) -> Result<Outlines> {
        let mut outlines = Outlines { vertices: Vec::new(), rings: Vec::new(), runs: Vec::new() };
        outlines.vertices.make_room(runs.len())?;
        let mut rows = [0; _];
        for (number, run) in runs.iter().enumerate().rev() {
            rows[(run.start.z - runs[0].start.z) as usize] = number as u32;
        }
        let mut progress = Progress {
            runs,
            rows,
            rings: try_filled(runs.len(), [UNTRACED; 2])?,
            slits: FxHashSet::default(),
            leaders: Vec::new(),
        };
        for (number, run) in runs.iter().enumerate() {
            if progress.rings[number][0] == UNTRACED {
                self.trace_ring(
                    Stance { node: run.first, column: run.start, dir: Dir::West },
                    &mut progress,
                    &mut outlines,
                )?;
            }
        }
        for (number, run) in runs.iter().enumerate() {
            progress.unite(progress.rings[number]);
            if run.start.z < self.rect.max.z {
                self.trace_slits(all, number, &mut progress, &mut outlines)?;
            }
        }
        for ring in &mut outlines.rings {
            ring.0 = progress.leader(ring.0);
        }
        outlines.rings.sort_unstable();
        outlines.runs = try_collect((0..runs.len()).map(|run| (progress.leader(progress.rings[run][0]), run as u32)))?;
        outlines.runs.sort_unstable();
        Ok(outlines)
    }

    fn trace_slits(&mut self, runs: &Runs, run: usize, progress: &mut Progress, outlines: &mut Outlines) -> Result<()> {
        let joins = self.joins;
        for (node, column) in runs.stretches_of(run).iter().flat_map(|stretch| stretch.suspects()) {
            let is_cut = node != runs.list[run].first && joins.beside(node, Dir::South).is_none();
            let round =
                || [Dir::West, Dir::South, Dir::East].into_iter().try_fold(node, |node, dir| joins.beside(node, dir));
            if is_cut && round().is_some() && !progress.slits.contains(&node) {
                self.trace_ring(Stance { node, column, dir: Dir::South }, progress, outlines)?;
                progress.unite([progress.rings[run][0], progress.leaders.len() as u32 - 1]);
            }
        }
        Ok(())
    }

    fn trace_ring(&mut self, start: Stance, progress: &mut Progress, outlines: &mut Outlines) -> Result<()> {
        let ring = progress.leaders.len() as u32;
        progress.leaders.try_push(ring)?;
        self.simplifier.marks.clear();
        let mut stance = start;
        let mut crossing = None;
        // It faces each way from each floor once at most.
        for _ in 0..4 * progress.runs.len() * self.rect.width() {
            if stance.dir.dz() == 0 && !progress.note(stance) {
                break;
            }
            let next = self.advance(stance, &mut crossing)?;
            if (stance.dir, next.dir) == (Dir::South, Dir::North) {
                progress.slits.make_room(1)?;
                progress.slits.insert(stance.node);
            }
            stance = next;
            if stance == start {
                break;
            }
        }
        let first = outlines.vertices.len();
        self.simplifier.finish(&mut outlines.vertices)?;
        outlines.rings.try_push((ring, first, outlines.vertices.len()))
    }

    /// `known` carries the crossing of one stance to the next, where it has been looked up.
    #[inline(always)]
    fn advance(
        &mut self,
        stance @ Stance { node, column, dir }: Stance,
        known: &mut Option<Crossing>,
    ) -> Result<Stance> {
        let (left, is_border) = (dir.turned(), |dir| !self.rect.contains(column.step(dir)));
        let turned = Stance { dir: left, ..stance };
        let middle = || column.corner() - self.origin.corner();
        let pin = |at, side| Mark::pinned(Vertex { at, floor: node, side });
        let crossing = known.take();
        if is_border(dir) && is_border(left) {
            return self.simplifier.marks.try_push(pin(middle(), Some(left))).map(|()| turned);
        }
        if is_border(dir) {
            return Ok(self.along_the_border(stance).unwrap_or(turned));
        }
        let crossing = crossing.unwrap_or_else(|| self.joins.crossing(node, dir));
        let at = middle() + dir.vector().as_dvec2() * crossing.share();
        if is_border(left) {
            return self.simplifier.marks.try_push(pin(at, Some(left))).map(|()| turned);
        }
        let next = self.across_square(stance);
        if is_border(left.opposite()) {
            self.simplifier.marks.try_push(pin(at, None))?;
        } else if self.joins.links.body.is_some() {
            self.simplifier.marks.try_push(Mark::crossing(at, middle(), dir))?;
        }
        match self.joins.links.body {
            _ if !self.has_corners => {}
            Some(_) => {
                let onward = *known.insert(self.joins.crossing(next.node, next.dir));
                let is_in_line = next.dir == dir && onward == crossing;
                if !is_in_line {
                    self.mark_where_tangents_meet((stance, crossing), (next, onward))?;
                }
            }
            None => self.mark_square_corners(stance, next)?,
        }
        Ok(next)
    }

    /// `None` where the ground ends. Along x it meets no other run, so it goes as far as it can.
    #[inline(always)]
    fn along_the_border(&self, Stance { node, column, dir }: Stance) -> Option<Stance> {
        let left = dir.turned();
        let mut next = Stance { node: self.joins.beside(node, left)?, column: column.step(left), dir };
        let end = if left == Dir::East { self.rect.max.x } else { self.rect.min.x };
        while dir.dx() == 0
            && next.column.x != end
            && let Some(node) = self.joins.beside(next.node, left)
        {
            next.node = node;
            next.column.x += left.dx();
        }
        Some(next)
    }

    /// Goes round the square on the left for as long as its corners are joined.
    #[inline(always)]
    fn across_square(&self, Stance { node, column, dir }: Stance) -> Stance {
        let (joins, left) = (self.joins, dir.turned());
        let near = joins.beside(node, left);
        let mut far = near.and_then(|near| joins.beside(near, dir));
        if far.is_none() {
            far = joins.through_a_gap(node, Dir::between([dir, left]));
        }
        let mut ahead = far.and_then(|far| joins.beside(far, left.opposite()));
        if let Some(near) = near.filter(|_| ahead.is_none()) {
            ahead = joins.through_a_gap(near, Dir::between([dir, left.opposite()]));
        }
        match (ahead, far, near) {
            (Some(node), ..) => Stance { node, column: column.step(dir), dir: dir.opposite() },
            (_, Some(node), _) => Stance { node, column: column.step(dir).step(left), dir: left.opposite() },
            (.., Some(node)) => Stance { node, column: column.step(left), dir },
            _ => Stance { node, column, dir: left },
        }
    }

    /// The middle of a square mover keeps to the lines between floors, so its walls run just beside those.
    fn mark_square_corners(&mut self, from: Stance, to: Stance) -> Result<()> {
        let [ahead, left] = [from.dir, from.dir.turned()].map(|dir| dir.vector().as_dvec2());
        let middle = from.column.corner() - self.origin.corner();
        let [near, far] = [GRAIN, 1.0 - GRAIN];
        let corners: &[[f64; 2]] = match to.dir {
            dir if dir == from.dir => &[],
            dir if dir == from.dir.turned() => &[[near, near]],
            dir if dir == from.dir.opposite() => &[[near, far], [far, far]],
            _ => &[[near, far]],
        };
        corners
            .iter()
            .try_for_each(|&[x, y]| self.simplifier.marks.try_push(Mark::corner(middle + ahead * x + left * y, true)))
    }

    /// Round a wall's corner the tangents meet clear of it, and in a room's corner they meet where the walls do.
    #[inline(never)]
    fn mark_where_tangents_meet(&mut self, from: (Stance, Crossing), to: (Stance, Crossing)) -> Result<()> {
        let tangent_at = |(Stance { column, dir, .. }, crossing): (Stance, Crossing)| {
            (column.corner() - self.origin.corner() + dir.vector().as_dvec2() * crossing.share(), crossing.normal())
        };
        let ((start, first_normal), (end, last_normal)) = (tangent_at(from), tangent_at(to));
        let (from, to) = (from.0, to.0);
        let middle = from.column.corner() - self.origin.corner();
        let far = middle + (from.dir.vector() + from.dir.turned().vector()).as_dvec2();
        let into_the_square =
            |point: DVec2| on_the_grain(point.clamp(middle.min(far) + GRAIN, middle.max(far) - GRAIN));
        let (chord, tangent) = (end - start, -first_normal.perp());
        let ahead = chord.dot(last_normal) / tangent.dot(last_normal);
        let meeting = Some(start + tangent * ahead)
            .filter(|meeting| meeting.is_finite() && ahead > 0.0 && (end - *meeting).dot(last_normal.perp()) < 0.0);
        let dips = |normal: DVec2, along: DVec2| along.dot(normal) < -STEEPEST_DIP * chord.length();
        let stays_in_the_square = |meeting: DVec2| into_the_square(meeting).distance_squared(meeting) < FLAT * FLAT;
        let bulges_beyond_it = dips(first_normal, chord)
            && dips(last_normal, -chord)
            && !meeting.is_some_and(stays_in_the_square)
            && self.has_room_to_spare(from.node);
        if bulges_beyond_it {
            return self.mark_tangents_to_the_sides([from, to], [(start, first_normal), (end, last_normal)]);
        }
        if to.dir == from.dir.opposite() && first_normal == -last_normal {
            // A fence ends somewhere in the square, and its sides do not tell where.
            let ahead = from.dir.turned().vector().as_dvec2();
            let corners = [start, end].map(|side| Mark::corner(into_the_square(side + ahead), true));
            return self.simplifier.marks.try_extend(corners);
        }
        if to.dir == from.dir.opposite() {
            // It comes back to the same side, so it needs a corner to have any width.
            return self
                .simplifier
                .marks
                .try_push(Mark::corner(into_the_square(meeting.unwrap_or(start.midpoint(end))), true));
        }
        // Where a wall's corner gives way to something else, the chord would cut it.
        let by_the_start = dips(first_normal, chord).then(|| start + tangent * chord.dot(tangent).abs());
        let by_the_end =
            dips(last_normal, -chord).then(|| end + last_normal.perp() * chord.dot(last_normal.perp()).abs());
        let Some(meeting) = meeting.or(by_the_start).or(by_the_end) else { return Ok(()) };
        let (corner, depth) = (into_the_square(meeting), chord.perp_dot(meeting - start));
        let side = |point: DVec2| (far - middle).perp_dot(point - middle) < 0.0;
        let shuts_a_gap = self.joins.gaps_of(from.node).has(Dir::between([from.dir, from.dir.turned()]))
            && side(corner) != side(start);
        let is_cut_short = depth < 0.0 && corner.distance_squared(meeting) > FLAT * FLAT;
        if depth * depth < FLAT * FLAT * chord.length_squared() || shuts_a_gap || is_cut_short {
            return Ok(());
        }
        if depth < 0.0 && self.may_overlap(from, to, corner) {
            return Ok(());
        }
        self.simplifier.marks.try_push(Mark::corner(corner, false))
    }

    /// A tight gap has none. Nor has a navmesh, whose edges are clear of the walls already.
    fn has_room_to_spare(&self, floor: Node) -> bool {
        let marks = self.joins.level.terrain.attributes(floor).marks;
        self.joins.gaps_of(floor) == Dirs::NONE && !marks.contains(Marks::NAVMESH)
    }

    /// Gives up all of a square that lies behind two tangents, each a point with its normal. They do not tell where in
    /// that the wall ends.
    fn mark_tangents_to_the_sides(&mut self, [from, to]: [Stance; 2], tangents: [(DVec2, DVec2); 2]) -> Result<()> {
        let [ahead, left] = [from.dir, from.dir.turned()].map(|dir| dir.vector().as_dvec2());
        let middle = from.column.corner() - self.origin.corner();
        let far = middle + ahead + left;
        let (min, max) = (middle.min(far) + GRAIN, middle.max(far) - GRAIN);
        let [first, last] = [(tangents[0], -1.0), (tangents[1], 1.0)].map(|((point, normal), sign)| {
            let heading = normal.perp() * sign;
            let to_the_sides = (DVec2::select(heading.cmpgt(DVec2::ZERO), max, min) - point) / heading;
            let length = DVec2::select(heading.cmpeq(DVec2::ZERO), DVec2::MAX, to_the_sides).min_element();
            on_the_grain((point + heading * length.max(0.0)).clamp(min, max))
        });
        let is_behind = |corner: &DVec2| tangents.iter().all(|&(point, normal)| (*corner - point).dot(normal) < 0.0);
        let corners = [middle, middle + left, far, middle + ahead].map(|corner| corner.clamp(min, max));
        let passed = corners.into_iter().take(joined_corners(from, to)).filter(is_behind);
        let passed = passed.filter(|&corner| corner != first && corner != last);
        let all = [first].into_iter().chain(passed).chain((last != first).then_some(last));
        self.simplifier.marks.try_extend(all.map(|at| Mark::corner(at, to.dir == from.dir.opposite())))
    }

    /// Whether a corner leaves its own floors' cells, in a square that has other ground too, as beyond a slit in a navmesh.
    fn may_overlap(&self, from: Stance, to: Stance, corner: DVec2) -> bool {
        let (links, at) = (self.joins.links, self.origin.corner() + corner);
        ![from.column, to.column].contains(&Column::holding(at + 0.5))
            && links.floors_around(self.joins.level, at, links.height(from.node)).count() > joined_corners(from, to)
    }
}

/// How many floors an outline has on its left as it crosses a square.
fn joined_corners(from: Stance, to: Stance) -> usize {
    match to.dir {
        dir if dir == from.dir.turned() => 1,
        dir if dir == from.dir => 2,
        dir if dir == from.dir.opposite() => 4,
        _ => 3,
    }
}
