//! From a mark in every square to a few straight edges.
//!
//! An edge still passes between the same floors as the marks that it replaces. So every floor's middle stays inside, every
//! gap stays open, and no outline meets another.

use glam::DVec2;

use super::outline::Vertex;
use crate::Result;
use crate::level::{BodyInCells, Node};
use crate::memory::TryGrow;
use crate::search::navmesh::on_the_grain;
use crate::space::Dir;

/// An edge may stray this far from its marks, in cells. Contours are not known much more finely.
const NOISE: f64 = 0.012;
/// Round a corner or across a notch it may give up this share of the body's radius.
const MOST_GIVEN_UP: f64 = 0.15;
/// Such a notch is no wider than so many radii, so that no long wall is tilted.
const WIDEST_NOTCH: f64 = 3.0;
/// The cosine of the sharpest turn that two corners become, a little over 60 degrees.
const SHARPEST_TURN: f64 = 0.45;

/// A point of an outline.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    vertex: Vertex,
    is_pinned: bool,
    /// How many of the marks after it are each the one before, moved a cell along a straight wall.
    repeats: u8,
    /// The middle of a floor and a direction, if it lies on the line from there to the next.
    between: Option<(DVec2, Dir)>,
}

impl Mark {
    pub fn pinned(vertex: Vertex) -> Self {
        Self { vertex, is_pinned: true, repeats: 0, between: None }
    }

    pub fn corner(at: DVec2, is_pinned: bool) -> Self {
        Self { is_pinned, ..Self::pinned(Vertex { at, floor: Node::default(), side: None }) }
    }

    pub fn crossing(at: DVec2, middle: DVec2, dir: Dir) -> Self {
        Self { between: Some((middle, dir)), ..Self::corner(at, false) }
    }

    #[inline]
    fn is_repeated_by(&self, next: &Self) -> bool {
        self.between.zip(next.between).is_some_and(|((middle, dir), (next_middle, next_dir))| {
            let along = dir.turned().vector().as_dvec2();
            dir == next_dir && next_middle == middle + along && next.vertex.at == self.vertex.at + along
        })
    }

    /// Whether an edge parts the same two floors.
    #[inline]
    fn is_passed_by(&self, from: DVec2, to: DVec2) -> bool {
        self.between.is_none_or(|(middle, dir)| {
            let (along, step) = (to - from, dir.vector().as_dvec2());
            let parts = along.perp_dot(middle - from) > 0.0 && along.perp_dot(middle + step - from) < 0.0;
            parts && step.perp_dot(from - middle) <= 0.0 && step.perp_dot(to - middle) >= 0.0
        })
    }
}

/// A vertex that is kept so far. The marks up to `after` lie before it, and those from `before` on lie beyond it.
#[derive(Clone, Copy)]
struct Kept {
    mark: Mark,
    after: usize,
    before: usize,
}

impl Kept {
    fn at(&self) -> DVec2 {
        self.mark.vertex.at
    }
}

pub(super) struct Simplifier {
    /// Those of one outline, all the way round.
    pub marks: Vec<Mark>,
    kept: Vec<Kept>,
    /// In cells.
    radius: f64,
}

/// Whether an edge can stand for some marks, if it may give up so much ground.
fn fits(from: DVec2, to: DVec2, marks: &[Mark], given_up: f64) -> bool {
    let length = from.distance(to);
    let is_near =
        |mark: &Mark| (-given_up * length..=NOISE * length).contains(&(to - from).perp_dot(mark.vertex.at - from));
    let mut place = 0;
    while let Some(mark) = marks.get(place) {
        if mark.is_pinned || !is_near(mark) || !mark.is_passed_by(from, to) {
            return false;
        }
        // The tests are linear and exact, so what holds at both ends of a row of repeats holds between them.
        place += usize::from(mark.repeats).min(marks.len() - 1 - place).max(1);
    }
    length > 0.0
}

impl Simplifier {
    pub fn new(body: Option<&BodyInCells>) -> Result<Self> {
        let radius = body.map_or(0.0, |body| body.radius / body.cell.max_element());
        let mut simplifier = Self { marks: Vec::new(), kept: Vec::new(), radius };
        simplifier.marks.make_room(256).and(simplifier.kept.make_room(64)).map(|()| simplifier)
    }

    /// Adds the vertices that the marks come to.
    pub fn finish(&mut self, vertices: &mut Vec<Vertex>) -> Result<()> {
        if self.marks.iter().all(|mark| mark.is_pinned) {
            return vertices.try_extend(self.marks.iter().map(|mark| mark.vertex));
        }
        let start = self.marks.iter().position(|mark| mark.is_pinned).unwrap_or_else(|| self.straightest());
        self.marks.rotate_left(start);
        self.marks.try_push(self.marks[0])?;
        self.count_repeats();
        self.keep_ends_of_lines()?;
        self.thin_out();
        let needs_its_start = match self.kept[..] {
            [first, second, _, .., last, end] if !first.mark.is_pinned => {
                let fits = |marks| fits(last.at(), second.at(), marks, NOISE);
                !fits(&self.marks[last.before..end.after]) || !fits(&self.marks[..second.after])
            }
            _ => true,
        };
        vertices.try_extend(
            self.kept[usize::from(!needs_its_start)..self.kept.len() - 1].iter().map(|kept| kept.mark.vertex),
        )
    }

    /// The middle of the longest row of marks with no corner among them.
    fn straightest(&self) -> usize {
        let mut best = (0, 0);
        let mut length = 0;
        for (place, mark) in self.marks.iter().enumerate() {
            length = if mark.between.is_some() { length + 1 } else { 0 };
            best = best.max((length, place - length / 2));
        }
        best.1
    }

    fn count_repeats(&mut self) {
        for next in (1..self.marks.len()).rev() {
            if self.marks[next - 1].is_repeated_by(&self.marks[next]) {
                self.marks[next - 1].repeats = self.marks[next].repeats + 1;
            }
        }
    }

    /// From each vertex it gallops to about the farthest mark that is in line.
    fn keep_ends_of_lines(&mut self) -> Result<()> {
        let marks = &self.marks;
        let keep = |place: usize| Kept { mark: marks[place], after: place, before: place + 1 };
        self.kept.clear();
        self.kept.try_push(keep(0))?;
        let mut anchor = 0;
        while anchor + 1 < marks.len() {
            let is_in_line =
                |end: usize| fits(marks[anchor].vertex.at, marks[end].vertex.at, &marks[anchor + 1..end], NOISE);
            let (mut reached, mut missed) = (anchor + 1, marks.len());
            while reached + 1 < missed {
                let probe = if missed == marks.len() {
                    (2 * reached - anchor).min(missed - 1)
                } else {
                    reached.midpoint(missed)
                };
                if is_in_line(probe) { reached = probe } else { missed = probe }
            }
            anchor = reached;
            self.kept.try_push(keep(anchor))?;
        }
        Ok(())
    }

    /// Fills small notches, and makes one corner of two where it can.
    fn thin_out(&mut self) {
        let mut count = 0;
        for next in 0..self.kept.len() {
            let next = self.kept[next];
            loop {
                match self.kept[..count] {
                    [.., before, last] if self.can_skip([before, last, next]) => {}
                    [.., before, first, second] => match self.merged([before, first, second, next]) {
                        Some(corner) => self.kept[count - 2] = corner,
                        None => break,
                    },
                    _ => break,
                }
                count -= 1;
            }
            self.kept[count] = next;
            count += 1;
        }
        self.kept.truncate(count);
    }

    fn can_skip(&self, [from, middle, to]: [Kept; 3]) -> bool {
        let along = to.at() - from.at();
        let is_short = along.length_squared() <= (WIDEST_NOTCH * self.radius).powi(2);
        let given_up = if is_short { NOISE.max(MOST_GIVEN_UP * self.radius) } else { NOISE };
        let offset = along.perp_dot(middle.at() - from.at());
        let is_near =
            offset * offset <= along.length_squared() * if offset < 0.0 { given_up * given_up } else { NOISE * NOISE };
        !middle.mark.is_pinned && is_near && fits(from.at(), to.at(), &self.marks[from.before..to.after], given_up)
    }

    /// The corner at which the edges on both sides of a short one meet.
    fn merged(&self, [from, first, second, to]: [Kept; 4]) -> Option<Kept> {
        let [inward, between, outward] = [first.at() - from.at(), second.at() - first.at(), to.at() - second.at()];
        let is_a_corner = inward.perp_dot(between) < 0.0 && between.perp_dot(outward) < 0.0;
        let is_gentle =
            || inward.dot(outward) >= SHARPEST_TURN * (inward.length_squared() * outward.length_squared()).sqrt();
        if first.mark.is_pinned || second.mark.is_pinned || !is_a_corner || !is_gentle() {
            return None;
        }
        let at = on_the_grain(first.at() + inward * (between.perp_dot(outward) / inward.perp_dot(outward)));
        let is_before = |mark: &Mark| match mark.between {
            Some((middle, dir)) => dir.vector().as_dvec2().perp_dot(at - middle) > 0.0,
            None => between.dot(at - mark.vertex.at) > 0.0,
        };
        let split =
            first.after + self.marks[first.after..second.before].iter().take_while(|mark| is_before(mark)).count();
        let given_up = NOISE.max(MOST_GIVEN_UP * self.radius);
        let is_sound = fits(from.at(), at, &self.marks[from.before..split], given_up)
            && fits(at, to.at(), &self.marks[split..to.after], given_up);
        // Each crossing has the square after it on its left.
        let is_in_its_square = |mark: &Mark, sign: f64| {
            let (middle, dir) = mark.between?;
            let (step, offset) = (dir.vector().as_dvec2(), at - middle);
            Some([step.dot(offset), sign * step.perp_dot(offset)].iter().all(|&part| 0.0 < part && part < 1.0))
        };
        let behind = self.marks[..split]
            .iter()
            .rev()
            .take_while(|mark| !mark.is_pinned)
            .find_map(|mark| is_in_its_square(mark, 1.0));
        let ahead = || {
            self.marks[split..].iter().take_while(|mark| !mark.is_pinned).find_map(|mark| is_in_its_square(mark, -1.0))
        };
        (is_sound && behind.or_else(ahead)?).then_some(Kept {
            mark: Mark::corner(at, false),
            after: split,
            before: split,
        })
    }
}
