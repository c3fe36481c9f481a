//! Walking a straight line over the ground, at any angle and over any swell.
//!
//! Points are in *lattice* space, where the middles of floors are whole numbers. A mover's middle may be on such a point,
//! on the step between two, or in a *square* of four that are joined all round.

use glam::{DVec2, DVec3};

use super::sight::across_square;
use crate::level::Node;
use crate::links::{Flow, Links, Traits};
use crate::space::{Column, Dir, Dirs, cells_of};

/// A line this near to a row of floors, in cells, runs along it.
pub(crate) const GRAZE: f64 = 1.0 / 4096.0;

/// A point, and the floor whose cell it is in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Place {
    pub node: Node,
    pub at: DVec2,
}

impl Place {
    #[inline]
    pub fn on(links: &Links, node: Node) -> Self {
        Self { node, at: links.column(node).corner() }
    }

    /// The place in a floor's cell that is nearest to `at`, of those where the mover fits.
    #[inline]
    pub fn fitted(links: &Links, node: Node, at: DVec2) -> Self {
        let middle = links.column(node).corner();
        let offset = (at - middle).clamp(DVec2::splat(-0.5), DVec2::splat(0.5));
        let [across, down] = [0, 1].map(|axis| Dir::along(axis, offset[axis] > 0.0));
        let along = |dir, part: DVec2| if neighbour(links, node, dir).is_some() { offset * part } else { DVec2::ZERO };
        if offset == DVec2::ZERO || has_square(links, node, Dir::between([across, down])) {
            return Self { node, at: middle + offset };
        }
        let (by_x, by_z) = (along(across, DVec2::X), along(down, DVec2::Y));
        Self { node, at: middle + if by_x.x.abs() >= by_z.y.abs() { by_x } else { by_z } }
    }

    /// The ground's height there, in cells. It slopes from floor to floor.
    pub fn height(self, links: &Links) -> f64 {
        self.sample(links, 0.0, Links::factor).height * cells_of(1)
    }

    #[inline]
    pub fn sample(self, links: &Links, share: f64, factor: impl Factor) -> Sample {
        let offset = self.at - links.column(self.node).corner();
        let dirs = [0, 1].map(|axis| Dir::along(axis, offset[axis] > 0.0));
        let is_by_an_edge =
            links.way(self.node).traits.contains(Traits::RIM) || !links.exits(self.node).has(Dir::between(dirs));
        let (height, factor) = if links.body.is_some() && is_by_an_edge {
            ground_by_an_edge(links, self.node, dirs, offset.abs(), factor)
        } else {
            ground(links, self.node, dirs, offset.abs(), factor)
        };
        Sample { share, height, factor }
    }
}

/// The floor that a straight step leads to, if the same step leads back.
#[inline(always)]
pub(crate) fn neighbour(links: &Links, node: Node, dir: Dir) -> Option<Node> {
    let next = links.step_toward(node, dir, Flow::Forward)?;
    (links.step_toward(next, dir.opposite(), Flow::Forward) == Some(node)).then_some(next)
}

/// Whether the square that lies diagonally on from a floor is joined both ways all round.
#[inline]
pub(crate) fn has_square(links: &Links, node: Node, diagonal: Dir) -> bool {
    if links.way(node).is_open() {
        return true;
    }
    let [across, down] = diagonal.parts();
    let round = |first, second| neighbour(links, neighbour(links, node, first)?, second);
    round(across, down).is_some_and(|far| round(down, across) == Some(far))
}

/// The ground under a point of a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    /// How much of the line lies behind it.
    pub share: f64,
    /// As a [`Height`](crate::space::Height).
    pub height: f64,
    pub factor: f64,
}

/// Where a line is stopped, and the way that what stops it faces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Halt {
    pub place: Place,
    pub normal: DVec2,
}

/// Where a mover meets a wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    /// In grid space, for the mover's own cell.
    pub point: DVec3,
    /// From where it has set out.
    pub offset: DVec2,
    pub normal: DVec2,
}

impl Impact {
    /// `height` is that of the ground, in cells.
    #[inline]
    pub fn new(start: DVec2, Halt { place, normal }: Halt, height: f64) -> Self {
        Self::at(start, place.at, normal, height)
    }

    #[inline]
    pub fn at(start: DVec2, end: DVec2, normal: DVec2, height: f64) -> Self {
        Self { point: DVec3::new(end.x + 0.5, height, end.y + 0.5), offset: end - start, normal }
    }
}

/// Which of a floor's cost factors counts.
pub(crate) trait Factor: Fn(&Links, Node) -> f32 + Copy {}

impl<F: Fn(&Links, Node) -> f32 + Copy> Factor for F {}

/// The height and the factor at an offset from a floor, which is given along two directions.
#[inline(always)]
fn ground(links: &Links, node: Node, dirs: [Dir; 2], offset: DVec2, factor: impl Factor) -> (f64, f64) {
    let own = |node| DVec2::new(links.height(node).into(), factor(links, node).into());
    let toward = |node, dir, share: f64| (share > GRAZE).then(|| links.step_toward(node, dir, Flow::Either)).flatten();
    let row = |node| {
        let near = own(node);
        toward(node, dirs[1], offset.y).map_or(near, |far| near + (own(far) - near) * offset.y)
    };
    let near = row(node);
    toward(node, dirs[0], offset.x).map_or(near, |far| near + (row(far) - near) * offset.x).into()
}

/// The same in a square that may lack corners. Those that it has share their weight, so that any of them gives the same.
fn ground_by_an_edge(links: &Links, node: Node, dirs: [Dir; 2], offset: DVec2, factor: impl Factor) -> (f64, f64) {
    let own = |node| DVec2::new(links.height(node).into(), factor(links, node).into());
    let toward = |node: Option<Node>, axis: usize| links.step_toward(node?, dirs[axis], Flow::Either);
    let sides = [0, 1].map(|axis| toward(Some(node), axis));
    let (far, rest) = (toward(sides[0], 1).or_else(|| toward(sides[1], 0)), 1.0 - offset);
    let corners = [(sides[0], offset.x * rest.y), (sides[1], rest.x * offset.y), (far, offset.x * offset.y)];
    let (mut sum, mut weights) = (DVec2::ZERO, rest.x * rest.y);
    for (corner, weight) in corners.into_iter().filter_map(|(corner, weight)| Some((corner?, weight))) {
        sum += (own(corner) - own(node)) * weight;
        weights += weight;
    }
    (own(node) + sum / weights.max(GRAZE)).into()
}

/// A line, mirrored so that it runs mostly along the first of two directions and a little along the second.
struct Walk<'a> {
    links: &'a Links,
    dirs: [Dir; 2],
    diagonal: Dir,
    /// The floor at the near corner of the square that it is in. Its place and its end are measured from there.
    node: Node,
    at: DVec2,
    end: DVec2,
}

impl Walk<'_> {
    #[inline(always)]
    fn step(&self, axis: usize) -> Option<Node> {
        self.links.step_toward(self.node, self.dirs[axis], Flow::Forward)
    }

    #[inline(always)]
    fn has_square(&self) -> bool {
        self.links.exits(self.node).has(self.diagonal) || across_square(self.links, self.node, self.diagonal).is_some()
    }

    #[inline(always)]
    fn pass(&mut self, axis: usize, node: Node) {
        self.node = node;
        self.at[axis] -= 1.0;
        self.end[axis] -= 1.0;
    }

    fn vector(&self, mirrored: DVec2) -> DVec2 {
        self.dirs[0].vector().as_dvec2() * mirrored.x + self.dirs[1].vector().as_dvec2() * mirrored.y
    }

    fn place(mut self) -> Place {
        for axis in [0, 1] {
            if let Some(node) = self.step(axis).filter(|_| self.at[axis] > 0.5) {
                self.pass(axis, node);
            }
        }
        Place { node: self.node, at: self.links.column(self.node).corner() + self.vector(self.at) }
    }

    #[cold]
    fn halt(self, heading: DVec2) -> Halt {
        let is_shut = |axis: usize| {
            let is_at_its_side = self.at[axis] <= GRAZE && heading[axis] > 0.0;
            is_at_its_side && (self.at[1 - axis] > GRAZE || self.step(axis).is_none())
        };
        let against = if is_shut(0) {
            DVec2::X
        } else if is_shut(1) {
            DVec2::Y
        } else {
            DVec2::ONE.normalize()
        };
        Halt { normal: -self.vector(against), place: self.place() }
    }
}

/// Goes straight from a place to a point. It tells of the ground at both ends, and at each row of floors between where
/// that may have changed.
#[inline(always)]
pub(crate) fn trace_line(
    links: &Links,
    from: Place,
    to: DVec2,
    factor: impl Factor,
    visit: impl FnMut(Sample),
) -> Result<Place, Halt> {
    go::<true>(links, from, to, factor, visit)
}

#[inline(always)]
fn go<const SAMPLES: bool>(
    links: &Links,
    from: Place,
    to: DVec2,
    factor: impl Factor,
    mut visit: impl FnMut(Sample),
) -> Result<Place, Halt> {
    let along = to - from.at;
    let major = usize::from(along.y.abs() > along.x.abs());
    let dirs = [major, 1 - major].map(|axis| Dir::along(axis, along[axis] >= 0.0));
    let mirrored =
        |vector: DVec2| DVec2::new(vector.dot(dirs[0].vector().as_dvec2()), vector.dot(dirs[1].vector().as_dvec2()));
    let (heading, at) = (mirrored(along), mirrored(from.at - links.column(from.node).corner()));
    let diagonal = Dir::between(dirs);
    let mut walk = Walk { links, dirs, diagonal, node: from.node, at, end: at + heading };
    for axis in [0, 1].into_iter().filter(|&axis| at[axis] < -GRAZE) {
        let behind = links.step_toward(walk.node, dirs[axis].opposite(), Flow::Backward);
        walk.node = behind.ok_or(Halt { place: from, normal: -along.normalize_or_zero() })?;
        walk.at[axis] += 1.0;
        walk.end[axis] += 1.0;
    }
    let per_cell = 1.0 / heading.x.max(f64::MIN_POSITIVE);
    let slope = heading.y * per_cell;
    let sample = |walk: &Walk| {
        let (height, factor) = if SAMPLES { ground(links, walk.node, dirs, walk.at, factor) } else { (0.0, 0.0) };
        Sample { share: 1.0 - (walk.end.x - walk.at.x) * per_cell, height, factor }
    };
    visit(sample(&walk));
    while walk.end.x > walk.at.x {
        if walk.at.x == 0.0 && links.way(walk.node).is_plain() && cross_plain_ground(&mut walk, slope) {
            visit(sample(&walk));
        }
        if walk.at.x == 0.0 {
            cross_open_ground(&mut walk, slope, per_cell, factor, &mut visit);
        }
        let x = walk.end.x.min(1.0);
        let mut next = DVec2::new(x, walk.end.y - (walk.end.x - x) * slope);
        let is_open = match (next.x > GRAZE, next.y > GRAZE) {
            (true, true) => walk.has_square(),
            (true, false) => walk.step(0).is_some(),
            (false, beside) => !beside || walk.step(1).is_some(),
        };
        if !is_open {
            return Err(walk.halt(heading));
        }
        if walk.at.max_element() <= GRAZE && next.min_element() >= 1.0 - GRAZE {
            // From corner to corner, neither way round comes first.
            let by_a_step = || links.step_toward(walk.node, diagonal, Flow::Forward);
            walk.node = across_square(links, walk.node, diagonal).or_else(by_a_step).expect("the square is open");
            walk.at = next - 1.0;
            walk.end -= 1.0;
            visit(sample(&walk));
            continue;
        }
        if next.y >= 1.0 - GRAZE {
            let Some(beside) = walk.step(1) else { return Err(walk.halt(heading)) };
            let crossing = DVec2::new(walk.at.x + (1.0 - walk.at.y) / slope, 1.0).min(next);
            walk.at = crossing;
            walk.pass(1, beside);
            next.y -= 1.0;
            if next.y > GRAZE && !walk.has_square() {
                return Err(walk.halt(heading));
            }
        }
        if next.x >= 1.0 - GRAZE {
            let Some(ahead) = walk.step(0) else { return Err(walk.halt(heading)) };
            walk.at = next;
            walk.pass(0, ahead);
        } else {
            walk.at = next;
        }
        visit(sample(&walk));
    }
    Ok(Place { at: to, ..walk.place() })
}

/// Goes on, short of the end, for as long as all around is open, level and of one cost. Gives whether it moved.
#[inline(always)]
fn cross_plain_ground(walk: &mut Walk, slope: f64) -> bool {
    let links = walk.links;
    let before = walk.end.x;
    let mut sheet = usize::MAX;
    let is_open = |node| links.way(node).is_plain() && links.way(node).out.has(walk.diagonal);
    while walk.end.x > 1.0 && is_open(walk.node) {
        let is_on_a_new_sheet = std::mem::replace(&mut sheet, walk.node.sheet()) != walk.node.sheet();
        if is_on_a_new_sheet && links.is_open(sheet) {
            let [ahead, aside] = walk.dirs.map(|dir| f64::from(dir.steps_within_tile(walk.node.slot())));
            let columns = ahead.min(walk.end.x - 1.0).min((aside + 0.5 - walk.at.y) / slope).max(0.0) as u8;
            let x = f64::from(columns);
            let y = walk.end.y - (walk.end.x - x) * slope;
            let rows = (y + GRAZE) as u8;
            let strides = walk.dirs[0]
                .slot_stride()
                .wrapping_mul(columns)
                .wrapping_add(walk.dirs[1].slot_stride().wrapping_mul(rows));
            walk.node = Node::new(sheet as u32, walk.node.slot().wrapping_add(strides));
            walk.at.y = y - f64::from(rows);
            walk.end -= DVec2::new(x, rows.into());
            continue;
        }
        let y = walk.end.y - (walk.end.x - 1.0) * slope;
        if y < 1.0 - GRAZE {
            walk.node = links.beside(walk.node, walk.dirs[0]);
            walk.at.y = y;
        } else if is_open(links.beside(walk.node, walk.dirs[1])) {
            walk.node = links.beside(walk.node, walk.diagonal);
            walk.at.y = y - 1.0;
            walk.end.y -= 1.0;
        } else {
            break;
        }
        walk.end.x -= 1.0;
    }
    walk.end.x != before
}

/// A quicker way over floors that are not plain, but have all their steps on their own deck. It stops short of the end.
#[inline(always)]
fn cross_open_ground(walk: &mut Walk, slope: f64, per_cell: f64, factor: impl Factor, visit: &mut impl FnMut(Sample)) {
    let (links, [ahead, aside]) = (walk.links, walk.dirs);
    let is_open = |node| links.way(node).out == Dirs::ALL && links.way(node).traits == Traits::STANDS;
    while walk.end.x > 1.0 && is_open(walk.node) {
        let y = walk.end.y - (walk.end.x - 1.0) * slope;
        let turns = y >= 1.0 - GRAZE;
        let node = links.beside(walk.node, if turns { walk.diagonal } else { ahead });
        if !is_open(node) || turns && !is_open(links.beside(walk.node, aside)) {
            return;
        }
        let (rows, beside) = (f64::from(turns), links.beside(node, aside));
        walk.node = node;
        walk.at.y = y - rows;
        walk.end -= DVec2::new(1.0, rows);
        let share = if walk.at.y > GRAZE { walk.at.y } else { 0.0 };
        let between = |near: f64, far: f64| near + (far - near) * share;
        visit(Sample {
            share: 1.0 - walk.end.x * per_cell,
            height: between(links.height(node).into(), links.height(beside).into()),
            factor: between(factor(links, node).into(), factor(links, beside).into()),
        });
    }
}

/// Where a straight walk to a point ends, if nothing stops it.
pub(crate) fn walk_to(links: &Links, from: Place, to: DVec2) -> Result<Place, Halt> {
    go::<false>(links, from, to, Links::factor, |_| {})
}

/// Adds up what a line costs, from the samples of the ground under it.
pub(crate) struct Meter {
    length: f64,
    rise: f64,
    /// Summing what differs from the first sample keeps a line over even ground free of rounding.
    first: f64,
    extra: f64,
    last: Option<Sample>,
}

impl Meter {
    #[inline]
    pub fn new(links: &Links, along: DVec2) -> Self {
        Self {
            length: (along * links.rules.cell_costs()).length(),
            rise: links.rules.rise_cost(),
            first: 0.0,
            extra: 0.0,
            last: None,
        }
    }

    #[inline(always)]
    pub fn take(&mut self, sample: Sample) {
        match self.last.replace(sample) {
            None => self.first = sample.factor,
            Some(last) if (last.height, last.factor, sample.factor) == (sample.height, self.first, self.first) => {}
            Some(last) => {
                let (run, climb) =
                    (self.length * (sample.share - last.share), (sample.height - last.height) * self.rise);
                self.extra +=
                    (run * run + climb * climb).sqrt() * (last.factor + sample.factor) / 2.0 - run * self.first;
            }
        }
    }

    /// With a last stretch, to the ground at the line's end.
    #[inline]
    pub fn cost_to(mut self, end: Sample) -> f64 {
        self.take(Sample { share: 1.0, ..end });
        self.cost()
    }

    #[inline]
    pub fn cost(&self) -> f64 {
        self.length * self.first + self.extra
    }
}

/// The cost of the straight line between two places, if the mover's body fits along it.
pub(crate) fn line_cost(links: &Links, from: Place, to: Place, factor: impl Factor) -> Option<f64> {
    let mut meter = Meter::new(links, to.at - from.at);
    let end = trace_line(
        links,
        from,
        to.at,
        factor,
        #[inline(always)]
        |sample| meter.take(sample),
    )
    .ok()?;
    // On the side of a cell, either floor may have been taken for the nearest.
    let is_the_same_storey = || {
        let (here, there): (Column, Column) = (links.column(end.node), links.column(to.node));
        let offsets = [there.x - here.x, there.z - here.z].into_iter().enumerate().filter(|&(_, offset)| offset != 0);
        let step =
            |node, (axis, offset): (usize, i32)| links.step_toward(node, Dir::along(axis, offset > 0), Flow::Either);
        { offsets }.try_fold(end.node, step) == Some(to.node)
    };
    (end.node == to.node || is_the_same_storey()).then(|| meter.cost())
}
