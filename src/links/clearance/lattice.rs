//! Which floors of a window lie side by side for a body, as if it had no width.

use crate::level::{BodyInCells, Class, FeatureId, GROUND, Level, Panel};
use crate::links::window::{Stand, Window};
use crate::space::{CELL_HEIGHT, Column, Dir, Dirs, Height};

const NONE: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct Lattice {
    /// For each floor and each straight direction.
    beside: Vec<[u32; 4]>,
    /// The directions in which a one-way fence stops a step.
    shut: Vec<Dirs>,
    /// The highest floor that has a neighbour at another height.
    pub highest_slope: Option<Height>,
}

/// What is met on the way from one floor to a column nearby.
pub(super) struct Approach {
    /// The floor in that column, if the way is not broken.
    pub end: Option<usize>,
    /// The least and the greatest height on the way and one column beyond.
    pub heights: [Height; 2],
    pub slope: u8,
}

impl Lattice {
    pub fn join(&mut self, level: &Level, class: Class, body: &BodyInCells, window: &Window) {
        let (stands, rect) = (&window.stands[..], window.rect);
        let area = rect.area() as usize;
        self.beside.clear();
        self.beside.resize(stands.len(), [NONE; 4]);
        self.shut.clear();
        self.shut.resize(stands.len(), Dirs::NONE);
        self.highest_slope = None;
        // Floors lie a body's height above one another, unless one of them is a one-way platform.
        let surely_nearest = if window.has_one_ways { 0 } else { body.step.min((body.height - 1) / 2) as u32 };
        let nearest = |place: usize, to: &Stand| {
            let floors = (place..stands.len()).step_by(area).filter(|&floor| !stands[floor].is_a_hole());
            floors.min_by_key(|&floor| (stands[floor].height.abs_diff(to.height), stands[floor].height))
        };
        window.each_floor(rect, |floor, place, column| {
            let here = &stands[floor];
            for (dir, is_inside) in [(Dir::East, column.x < rect.max.x), (Dir::South, column.z < rect.max.z)] {
                let stride = window.strides[dir as usize] as usize;
                if !is_inside {
                    continue;
                }
                let there = &stands[floor + stride];
                let next = if there.height == here.height {
                    floor + stride
                } else if there.height.abs_diff(here.height) <= surely_nearest && has_room(body, here, there) {
                    self.highest_slope = self.highest_slope.max(Some(here.height.max(there.height)));
                    floor + stride
                } else {
                    let is_mutual = |&next: &usize| nearest(place, &stands[next]) == Some(floor);
                    let passes = |&next: &usize| passes(level, body, here, &stands[next]);
                    let Some(next) = nearest(place + stride, here).filter(passes).filter(is_mutual) else { continue };
                    self.highest_slope = self.highest_slope.max(Some(here.height.max(stands[next].height)));
                    next
                };
                if window.near_fence[place] {
                    let ends = [(floor, column, dir), (next, column.step(dir), dir.opposite())];
                    let are_shut =
                        ends.map(|(_, column, dir)| is_fenced(level, class, column, dir, [here, &stands[next]]));
                    if are_shut == [true; 2] {
                        continue;
                    }
                    for ((floor, _, dir), is_shut) in ends.into_iter().zip(are_shut) {
                        self.shut[floor].0 |= u8::from(is_shut) << dir as u8;
                    }
                }
                self.beside[floor][dir as usize] = next as u32;
                self.beside[next][dir.opposite() as usize] = floor as u32;
            }
        });
    }

    #[inline]
    pub fn beside(&self, floor: usize, dir: Dir) -> Option<usize> {
        Some(self.beside[floor][dir as usize & 3]).filter(|&next| next != NONE).map(|next| next as usize)
    }

    /// The same, unless a one-way fence stands between.
    #[inline]
    pub fn both_ways(&self, floor: usize, dir: Dir) -> Option<usize> {
        self.beside(floor, dir).filter(|&next| !self.is_shut(floor, dir) && !self.is_shut(next, dir.opposite()))
    }

    /// The straight directions in which nothing lies beside it.
    #[inline]
    pub fn open_sides(&self, floor: usize) -> Dirs {
        Dirs(self.beside[floor].iter().rev().fold(0, |bits, &next| bits << 1 | u8::from(next == NONE)))
    }

    /// Whether its four neighbours lie on its own deck, in a window of this width.
    #[inline]
    pub fn is_regular(&self, floor: usize, strides: &[isize; 8]) -> bool {
        self.beside[floor] == std::array::from_fn(|dir| floor.wrapping_add_signed(strides[dir]) as u32)
    }

    #[inline]
    pub fn is_shut(&self, floor: usize, dir: Dir) -> bool {
        self.shut[floor].has(dir)
    }

    pub fn approach(&self, window: &Window, mut floor: usize, from: Column, to: Column) -> Approach {
        let first = &window.stands[floor];
        let mut approach = Approach { end: None, heights: [first.height; 2], slope: first.attributes.slope };
        let mut pass = |floor: usize| {
            let Stand { height, attributes, .. } = window.stands[floor];
            approach.heights = [approach.heights[0].min(height), approach.heights[1].max(height)];
            approach.slope = approach.slope.max(attributes.slope);
        };
        let (mut dx, mut dz) = (to.x - from.x, to.z - from.z);
        while (dx, dz) != (0, 0) {
            let dir = if dx.abs() >= dz.abs() { Dir::along(0, dx > 0) } else { Dir::along(1, dz > 0) };
            let Some(next) = self.beside(floor, dir) else { return approach };
            floor = next;
            dx -= dir.dx();
            dz -= dir.dz();
            pass(floor);
        }
        Dir::STRAIGHT.into_iter().filter_map(|dir| self.beside(floor, dir)).for_each(pass);
        Approach { end: Some(floor), ..approach }
    }
}

/// On baked ground the rise may be slope. Whether it is a step that is too tall, the brinks tell.
fn passes(level: &Level, body: &BodyInCells, a: &Stand, b: &Stand) -> bool {
    let leeway = match (a.attributes.is_baked(), b.attributes.is_baked()) {
        (true, true) => level.smooth_rise(a.attributes.slope.max(b.attributes.slope)),
        (false, false) => 0,
        _ => CELL_HEIGHT / 32 + level.rise_across(a.attributes.slope.max(b.attributes.slope)),
    };
    (a.height - b.height).abs() <= body.step + leeway && has_room(body, a, b)
}

#[inline]
fn has_room(body: &BodyInCells, a: &Stand, b: &Stand) -> bool {
    a.ceiling.min(b.ceiling) >= a.height.max(b.height) + body.height
}

/// The fences of a bake are left out where its contours say more.
fn is_fenced(level: &Level, class: Class, column: Column, dir: Dir, [a, b]: [&Stand; 2]) -> bool {
    let stands = |panel: &Panel| match panel.owner {
        GROUND => !(a.attributes.is_baked() && b.attributes.is_baked()),
        id => !level.is_broken_by(FeatureId(id), class),
    };
    level.fences.stopping(column, dir, a.height.max(b.height), class.keys).any(stands)
}
