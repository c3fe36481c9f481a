//! Which floors of a window lie side by side for a body, as if it had no width.

use std::ops::Range;

use super::sides::{self, ONWARD, STRAIGHT};
use crate::Result;
use crate::level::{BodyInCells, Class, FeatureId, GROUND, Level, Panel};
use crate::links::window::{Stand, Window};
use crate::memory::TryGrow;
use crate::space::{CELL_HEIGHT, Column, Dir, Dirs, Height, Rect};

#[derive(Clone, Default)]
pub(super) struct Lattice {
    /// For each floor, a bit for each straight direction in which one lies beside it on its deck. The four bits above
    /// those are for other decks.
    pub sides: Vec<u8>,
    /// The floors on other decks. They mean nothing where `sides` has no bit.
    strays: Vec<[u32; 4]>,
    /// The east and south sides that are plainly joined.
    onward: Vec<u8>,
    /// The directions in which a one-way fence stops a step.
    shut: Vec<Dirs>,
    strides: [isize; 8],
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
    pub fn make_room(&mut self, floors: usize) -> Result<()> {
        self.strays.grow_to(floors, [0; 4])
    }

    pub fn join(&mut self, level: &Level, class: Class, body: &BodyInCells, window: &Window) {
        let count = window.stands.len();
        sides::reset(&mut self.sides, count, 0);
        sides::reset(&mut self.onward, count, 0);
        sides::reset(&mut self.shut, count, Dirs::NONE);
        self.strays.resize(count.max(self.strays.len()), [0; 4]);
        self.strides = window.strides;
        self.highest_slope = None;
        for (band, is_level) in window.bands() {
            self.join_plainly(body, window, band, is_level);
        }
        window.each_row_between(window.rect, [Height::MIN, Height::MAX], |row, start| {
            let mut next = row.start;
            while let Some(floor) = sides::first_lacking(&self.onward, &window.is_a_floor, next..row.end, ONWARD) {
                let column = start.offset((floor - row.start) as i32, 0);
                for dir in Dirs(ONWARD & !self.onward[floor]).filter(|&dir| window.rect.contains(column.step(dir))) {
                    self.join_by_the_rule(level, class, body, window, (floor, column), dir);
                }
                next = floor + 1;
            }
        });
    }

    /// Joins the floors in some rows of a deck that surely lie side by side.
    fn join_plainly(&mut self, body: &BodyInCells, window: &Window, band: Range<usize>, is_level: bool) {
        let width = window.rect.width();
        let onward = &mut self.onward[band.clone()];
        // Floors lie a body's height above one another, unless one of them is a one-way platform.
        let surely_nearest = if window.has_one_ways { 0 } else { body.step.min((body.height - 1) / 2) as u32 };
        let mut highest = Height::MIN;
        for (dir, stride) in [(Dir::East, 1), (Dir::South, width)] {
            let bit = Dirs::only(dir).0;
            let floors = &window.is_a_floor[band.clone()];
            for ((side, &here), &there) in onward.iter_mut().zip(floors).zip(&floors[stride..]) {
                *side |= u8::from(here & there) * bit;
            }
            if dir == Dir::East {
                onward[width - 1..].iter_mut().step_by(width).for_each(|side| *side = 0);
            }
            if is_level {
                continue;
            }
            let stands = &window.stands[band.clone()];
            for ((side, here), there) in onward.iter_mut().zip(stands).zip(&stands[stride..]) {
                if here.height == there.height || *side & bit == 0 {
                    continue;
                }
                if here.height.abs_diff(there.height) <= surely_nearest && has_room(body, here, there) {
                    highest = highest.max(here.height.max(there.height));
                } else {
                    *side &= !bit;
                }
            }
        }
        self.highest_slope = self.highest_slope.max(Some(highest).filter(|&height| height > Height::MIN));
        if window.has_fences {
            let near_fence = &window.near_fence[band.start % window.near_fence.len()..];
            onward.iter_mut().zip(near_fence).for_each(|(side, &is_near)| *side *= u8::from(!is_near));
        }
        sides::both_ways(onward, width, &mut self.sides[band]);
    }

    fn join_by_the_rule(
        &mut self,
        level: &Level,
        class: Class,
        body: &BodyInCells,
        window: &Window,
        (floor, column): (usize, Column),
        dir: Dir,
    ) {
        let (stands, area) = (&window.stands[..], window.near_fence.len());
        let (place, stride) = (window.rect.index(column), window.strides[dir as usize] as usize);
        let here = &stands[floor];
        let nearest = |place: usize, to: &Stand| {
            let floors = (place..stands.len()).step_by(area).filter(|&floor| window.is_a_floor[floor]);
            floors.min_by_key(|&floor| (stands[floor].height.abs_diff(to.height), stands[floor].height))
        };
        let mut next = floor + stride;
        if stands[next].height != here.height {
            let is_mutual = |&next: &usize| nearest(place, &stands[next]) == Some(floor);
            let passes = |&next: &usize| passes(level, body, here, &stands[next]);
            let Some(found) = nearest(place + stride, here).filter(passes).filter(is_mutual) else { return };
            next = found;
            self.highest_slope = self.highest_slope.max(Some(here.height.max(stands[next].height)));
        }
        let ends = [(floor, column, dir), (next, column.step(dir), dir.opposite())];
        if window.near_fence[place] {
            let are_shut = ends.map(|(_, column, dir)| is_fenced(level, class, column, dir, [here, &stands[next]]));
            if are_shut == [true; 2] {
                return;
            }
            for ((floor, _, dir), is_shut) in ends.into_iter().zip(are_shut) {
                self.shut[floor].0 |= u8::from(is_shut) << dir as u8;
            }
        }
        for ((end, _, dir), other) in ends.into_iter().zip([next, floor]) {
            self.sides[end] |= Dirs::only(dir).0 << if next == floor + stride { 0 } else { 4 };
            self.strays[end][dir as usize] = other as u32;
        }
    }

    #[inline(always)]
    pub fn beside(&self, floor: usize, dir: Dir) -> Option<usize> {
        let (sides, dir) = (self.sides[floor] >> dir as u8, dir as usize & 3);
        if sides & 1 != 0 {
            return Some(floor.wrapping_add_signed(self.strides[dir]));
        }
        (sides & 16 != 0).then(|| self.strays[floor][dir] as usize)
    }

    /// The same, unless a one-way fence stands between.
    #[inline]
    pub fn both_ways(&self, floor: usize, dir: Dir) -> Option<usize> {
        self.beside(floor, dir).filter(|&next| !self.is_shut(floor, dir) && !self.is_shut(next, dir.opposite()))
    }

    /// The straight directions in which nothing lies beside it.
    #[inline]
    pub fn open_sides(&self, floor: usize) -> Dirs {
        Dirs(!(self.sides[floor] | self.sides[floor] >> 4) & STRAIGHT)
    }

    /// Visits at least those floors of `rect` that have an open side.
    #[inline]
    pub fn each_edge_floor(&self, window: &Window, rect: Rect, mut visit: impl FnMut(usize, Column)) {
        window.each_row_between(rect, [Height::MIN, Height::MAX], |row, start| {
            let mut next = row.start;
            while let Some(floor) = sides::first_lacking(&self.sides, &window.is_a_floor, next..row.end, STRAIGHT) {
                visit(floor, start.offset((floor - row.start) as i32, 0));
                next = floor + 1;
            }
        });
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
