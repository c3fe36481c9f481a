//! The connection rule: which steps a mover one cell wide can take, worked out over a small window of the level.

use smallvec::SmallVec;

use super::{Crossing, Crossings};
use crate::grid::cell::{Column, Dir, Dirs, Height, Rect};
use crate::grid::fences::Side;
use crate::grid::turns::Turns;
use crate::grid::{Class, Diagonals, Level, Node};

/// A floor that the mover may stand on.
#[derive(Clone, Copy)]
pub(super) struct Stand {
    pub node: Node,
    pub height: Height,
    pub factor: f32,
    ceiling: Height,
    deck: u8,
}

/// The steps of one floor.
#[derive(Default)]
pub(super) struct Steps {
    pub out: Dirs,
    pub back: Dirs,
    pub crossings: Crossings,
}

#[derive(Clone, Copy, Default)]
struct Stack {
    start: u32,
    len: u16,
    /// Whether a fence may touch this column, if only at a corner.
    near_fence: bool,
}

/// A copy of the floors in a rectangle, with blockers, cost areas and tags applied.
#[derive(Default)]
pub(super) struct Window {
    rect: Rect,
    class: Class,
    stacks: Vec<Stack>,
    stands: Vec<Stand>,
}

impl Window {
    /// Takes in `piece` and the columns around it.
    pub fn load(&mut self, level: &Level, class: Class, piece: Rect) {
        (self.rect, self.class) = (piece.grown(1), class);
        self.stands.clear();
        self.stacks.clear();
        self.stacks.resize(self.rect.area() as usize, Stack::default());
        for tile in self.rect.tiles() {
            let (part, sheets) = (tile.rect().clipped(self.rect), level.terrain.sheets_of(tile));
            let areas: SmallVec<[_; 16]> = level.areas_in(tile, part).collect();
            for column in part.columns() {
                let start = self.stands.len();
                for floor in level.terrain.floors_in(sheets, column.slot(), level.rules.headroom) {
                    let surface = level.covered(column, &floor, areas.iter().copied());
                    if let Some(surface) = surface.filter(|surface| surface.tags & class.barred == 0) {
                        let (node, height, ceiling, deck) = (floor.node, floor.height, floor.ceiling, floor.deck);
                        self.stands.push(Stand { node, height, factor: surface.cost.0, ceiling, deck });
                    }
                }
                let stack = &mut self.stacks[self.rect.index(column)];
                (stack.start, stack.len) = (start as u32, (self.stands.len() - start) as u16);
            }
            if level.fences.any_in(tile) {
                self.mark_fences(level, part);
            }
        }
    }

    fn mark_fences(&mut self, level: &Level, part: Rect) {
        let sides = part.columns().flat_map(|column| [false, true].map(|south| Side { column, south }));
        for side in sides.filter(|&side| !level.fences.on(side).is_empty()) {
            for column in side.rect().grown(1).clipped(self.rect).columns() {
                self.stacks[self.rect.index(column)].near_fence = true;
            }
        }
    }

    pub fn stands(&self, column: Column) -> &[Stand] {
        let stack = self.stacks[self.rect.index(column)];
        &self.stands[stack.start as usize..][..stack.len.into()]
    }

    pub fn steps(&self, level: &Level, turns: &Turns, column: Column, here: &Stand) -> Steps {
        let near_fence = self.stacks[self.rect.index(column)].near_fence;
        if let Some(neighbours) = self.gentle_neighbours(level, column, here).filter(|_| !near_fence) {
            let steps = turns.steps(neighbours);
            return Steps { out: steps, back: steps, crossings: Crossings::new() };
        }
        let rule = Rule { window: self, level, diagonals: turns.diagonals, near_fence };
        let mut steps = Steps::default();
        for dir in Dir::ALL {
            for there in self.stands(column.step(dir)) {
                let out = rule.allows(column, here, dir, there);
                let back = rule.allows(column.step(dir), there, dir.opposite(), here);
                if there.deck == here.deck {
                    steps.out.0 |= u8::from(out) << dir as u8;
                    steps.back.0 |= u8::from(back) << dir as u8;
                } else if out || back {
                    steps.crossings.push(Crossing { to: there.node, dir, out, back });
                }
            }
        }
        steps
    }

    /// The neighbours of `here`, if all that are within reach lie on its deck and could step to each other both ways.
    /// Only the diagonal rule is then left to apply, as on a flat map.
    fn gentle_neighbours(&self, level: &Level, column: Column, here: &Stand) -> Option<Dirs> {
        let rules = &level.rules;
        let (mut neighbours, mut low, mut high, mut ceiling) = (Dirs::NONE, here.height, here.height, here.ceiling);
        for dir in Dir::ALL {
            for there in self.stands(column.step(dir)) {
                if (there.height - here.height).abs() > rules.jump.max(rules.drop) {
                    continue;
                }
                if there.deck != here.deck {
                    return None;
                }
                neighbours.add(dir);
                (low, high, ceiling) = (low.min(there.height), high.max(there.height), ceiling.min(there.ceiling));
            }
        }
        (rules.allows_step(low, high, ceiling) && rules.allows_step(high, low, ceiling)).then_some(neighbours)
    }
}

struct Rule<'a> {
    window: &'a Window,
    level: &'a Level,
    diagonals: Diagonals,
    near_fence: bool,
}

impl Rule<'_> {
    fn allows(&self, column: Column, from: &Stand, dir: Dir, to: &Stand) -> bool {
        if !dir.is_diagonal() {
            return self.allows_straight(column, from, dir, to);
        }
        let [across, down] = dir.parts();
        let round_by = |first: Dir, second: Dir| {
            let side = column.step(first);
            let passes =
                |via| self.allows_straight(column, from, first, via) && self.allows_straight(side, via, second, to);
            self.window.stands(side).iter().any(passes)
        };
        let post = [(column, across), (column, down), (column.step(across), down), (column.step(down), across)];
        self.body_passes(from, to)
            && !post
                .into_iter()
                .any(|(at, dir)| self.is_fenced(at, dir, from.height) || self.is_fenced(at, dir, to.height))
            && self.diagonals.allow([round_by(across, down), round_by(down, across)])
    }

    fn allows_straight(&self, column: Column, from: &Stand, dir: Dir, to: &Stand) -> bool {
        self.body_passes(from, to) && !self.is_fenced(column, dir, from.height.max(to.height))
    }

    fn body_passes(&self, from: &Stand, to: &Stand) -> bool {
        self.level.rules.allows_step(from.height, to.height, from.ceiling.min(to.ceiling))
    }

    fn is_fenced(&self, column: Column, dir: Dir, height: Height) -> bool {
        self.near_fence && self.level.fences.stops(column, dir, height, self.window.class.keys)
    }
}
