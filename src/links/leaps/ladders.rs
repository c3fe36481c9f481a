//! A ladder joins its *landings*: on each piece of ground, the nearest floor from which a body steps or jumps on or off.

use std::cell::Cell;

use glam::{DVec2, IVec2, Vec3Swizzles};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::attempt::Attempt;
use super::climb::{Climb, Transfer};
use super::profile::Profile;
use super::shafts::{Shaft, Shafts};
use super::stretches::sides_toward;
use super::{Flight, Leap, Trajectory};
use crate::Result;
use crate::level::{BodyInCells, Contour, ContourKind, Gait, Level, Marks, Node};
use crate::links::{Flow, HelperLink, Links};
use crate::memory::{TryGrow, TryRoom, try_collect};
use crate::space::{Column, Dir, Dirs, Height, Rect, Tile};

/// One climb passes no more landings than this, so that a tall ladder's links do not grow with their square.
const MOST_PASSED: usize = 12;

/// A leap to or from a ladder tries so many holds above the floor, and as many below.
const HOLDS: i32 = 8;

/// Those that stand in a piece of one tile, if the body climbs.
pub(super) fn ladders_in(level: &Level, body: &BodyInCells, piece: Rect) -> impl Iterator<Item = (Column, Contour)> {
    let has_any = has_ladders(level, piece.min.tile()) && body.in_world.climb_speed > 0.0;
    let contours = has_any.then(|| level.contours.within(piece)).into_iter().flatten();
    contours.filter(|(_, contour)| contour.kind == ContourKind::Ladder)
}

pub(super) fn has_ladders(level: &Level, tile: Tile) -> bool {
    level.contours.of(tile).is_some_and(|tracing| tracing.has_ladders)
}

/// The columns in which a ladder may have a landing.
pub(super) fn surroundings(body: &BodyInCells, column: Column) -> Rect {
    let by_a_step = stride_in_cells(body) + 2 * body.radius_in_cells;
    Rect::of(column).grown(by_a_step.max((body.leap_length() / body.cell.min_element()) as i32))
}

/// How far from a shaft a floor may be, for a climber to step across.
fn stride_in_cells(body: &BodyInCells) -> i32 {
    2 * body.radius_in_cells + 3
}

/// A floor, and the way between it and the ladder. The hold is measured from the floor.
type Landing = (Node, Transfer);

/// Floors of one storey that steps join.
#[derive(Clone, Copy)]
struct Piece {
    height: Height,
    on: Option<Landing>,
    off: Option<Landing>,
}

pub(super) struct Ladder<'a, 'b> {
    pub level: &'a Level,
    pub links: &'a Links,
    pub body: &'a BodyInCells,
    pub profile: &'b mut Profile<'a>,
    pub column: Column,
    pub contour: Contour,
}

impl Ladder<'_, '_> {
    pub fn add_climbs(&mut self, found: &mut Vec<HelperLink>) -> Result<()> {
        let contour = self.contour;
        let shafts = Shafts::around(self.level, self.body, self.column, &contour)?;
        self.profile.work += shafts.work();
        for shaft in shafts.find()? {
            let pieces = self.pieces_by(&shaft)?;
            for (place, first) in pieces.iter().enumerate() {
                for second in pieces[place + 1..].iter().take(MOST_PASSED + 1) {
                    let ways = [first.on.zip(second.off), second.on.zip(first.off)].into_iter().flatten();
                    found.try_extend(ways.map(|(on, off)| self.climb(&shaft, on, off)))?;
                }
            }
        }
        Ok(())
    }

    fn climb(&self, shaft: &Shaft, (from, on): Landing, (to, off): Landing) -> HelperLink {
        let links = self.links;
        let heights = [from, to].map(|end| links.height(end));
        let on = Transfer { hold: on.hold + self.level.world_height(heights[0] - heights[1]) as f32, ..on };
        let ladder = ((shaft.spot - links.column(to).middle()) * self.body.cell).as_vec2();
        let along = (off.hold - on.hold).abs() / self.body.in_world.climb_speed;
        let trajectory = Trajectory::Climb(Climb { ladder, on, along, off });
        HelperLink::leaping(links, Gait::Climb, [from, to], Leap { trajectory, finder: self.column, heights })
    }

    /// Those with a landing, lowest first. A step is preferred to a leap.
    fn pieces_by(&mut self, shaft: &Shaft) -> Result<Vec<Piece>> {
        let floors = self.floors_near(shaft)?;
        let (mut pieces, mut piece_of) = (Vec::<Piece>::new(), FxHashMap::default());
        for may_leap in [false, true] {
            for &floor in &floors {
                let new = Piece { height: self.links.height(floor), on: None, off: None };
                let known = piece_of.get(&floor).copied();
                let piece = known.map_or(new, |place: usize| pieces[place]);
                if piece.on.is_some() && piece.off.is_some() {
                    continue;
                }
                let [on, off] = if may_leap { self.leaps(shaft, floor) } else { self.steps(shaft, floor) };
                let [on, off] = [on, off].map(|transfer| Some((floor, transfer?)));
                let piece = Piece { on: piece.on.or(on), off: piece.off.or(off), ..piece };
                if let Some(place) = known {
                    pieces[place] = piece;
                } else if on.is_some() || off.is_some() {
                    self.mark_piece(floor, pieces.len(), &mut piece_of)?;
                    pieces.try_push(piece)?;
                }
            }
        }
        let mut pieces = try_collect(pieces.into_iter().enumerate())?;
        pieces.sort_unstable_by_key(|&(place, piece)| (piece.height, place));
        try_collect(pieces.into_iter().map(|(_, piece)| piece))
    }

    /// All within a stride. Beyond that, the nearest of each piece of ground, and others along its rim. Nearest first.
    fn floors_near(&mut self, shaft: &Shaft) -> Result<Vec<Node>> {
        let Self { level, links, body, column, .. } = *self;
        let leap = body.jump.max(body.drop) + body.height / 2;
        let heights = shaft.holds.start() - leap..=shaft.holds.end() + leap;
        let foot = Column::holding(shaft.spot);
        let is_wanted = |&node: &Node| {
            let at = links.column(node);
            let is_nearest = links.exits(node).0 & sides_toward(IVec2::new(foot.x - at.x, foot.z - at.z)).0 == 0;
            let is_picked = links.exits(node) != Dirs::ALL && (at.x + 2 * at.z) % body.size == 0;
            heights.contains(&links.height(node)) && (self.is_within_a_stride(shaft, node) || is_picked || is_nearest)
        };
        let rect = surroundings(body, column);
        let mut floors = try_collect(rect.columns().flat_map(|near| links.nodes_in(level, near)).filter(is_wanted))?;
        self.profile.work += rect.area() as usize / 4;
        floors.sort_unstable_by_key(|&node| (self.distance(shaft, node).to_bits(), links.cell(node)));
        Ok(floors)
    }

    fn is_within_a_stride(&self, shaft: &Shaft, floor: Node) -> bool {
        Rect::of(Column::holding(shaft.spot)).grown(stride_in_cells(self.body)).contains(self.links.column(floor))
    }

    fn distance(&self, shaft: &Shaft, floor: Node) -> f64 {
        ((shaft.spot - self.links.point(floor).xz()) * self.body.cell).length()
    }

    fn mark_piece(&mut self, landing: Node, place: usize, piece_of: &mut FxHashMap<Node, usize>) -> Result<()> {
        let Self { links, body, column, .. } = *self;
        let rect = surroundings(body, column);
        let belongs = |&node: &Node| {
            (links.height(node) - links.height(landing)).abs() <= body.height / 2 && rect.contains(links.column(node))
        };
        let mut open = try_collect([landing])?;
        while let Some(node) = open.pop() {
            if piece_of.contains_key(&node) {
                continue;
            }
            piece_of.make_room(1)?;
            piece_of.insert(node, place);
            self.profile.work += 1;
            let both_ways = |dir| {
                let next = links.step_toward(node, dir, Flow::Forward)?;
                (links.step_toward(node, dir, Flow::Backward) == Some(next)).then_some(next)
            };
            open.try_extend(Dir::STRAIGHT.into_iter().filter_map(both_ways).filter(belongs))?;
        }
        Ok(())
    }

    /// The ways on and off that need no leap.
    fn steps(&mut self, shaft: &Shaft, floor: Node) -> [Option<Transfer>; 2] {
        let step = self.step(shaft, floor);
        [step.or_else(|| self.lowering(shaft, floor)), step]
    }

    /// Level from a floor to the shaft, and down that to the top of the ladder.
    fn lowering(&mut self, shaft: &Shaft, floor: Node) -> Option<Transfer> {
        let Self { level, links, body, .. } = *self;
        let (height, top) = (links.height(floor), *shaft.holds.end());
        if !(top + 1..=shaft.mouth).contains(&height) || !self.is_within_a_stride(shaft, floor) {
            return None;
        }
        let end = DVec2::new(self.distance(shaft, floor), level.world_height(height));
        self.survey(shaft, floor);
        self.attempt(floor, end, &Cell::new(0)).lowest_level_way(end.y)?;
        let depth = level.world_height(height - top);
        let seconds = depth / f64::from(body.in_world.climb_speed) + end.x / f64::from(body.in_world.run_speed);
        Some(Transfer { hold: -depth as f32, seconds: seconds as f32, gravity: 0.0, rising: 0.0 })
    }

    /// Level between a floor and the ladder. A climber gets over a sill or a rail that the ladder reaches.
    fn step(&mut self, shaft: &Shaft, floor: Node) -> Option<Transfer> {
        let Self { level, links, body, .. } = *self;
        let height = links.height(floor);
        let holds =
            [height.max(*shaft.holds.start()), (height + body.step.max(body.height / 2)).min(*shaft.holds.end())];
        if holds[0] > holds[1] || !self.is_within_a_stride(shaft, floor) {
            return None;
        }
        let (distance, culprit) = (self.distance(shaft, floor), Cell::new(0));
        self.survey(shaft, floor);
        let [least, most] = holds.map(|hold| level.world_height(hold));
        let hold = self.attempt(floor, DVec2::new(distance, least), &culprit).lowest_level_way(most)?;
        let lift = hold - level.world_height(height);
        let seconds = lift / f64::from(body.in_world.climb_speed) + distance / f64::from(body.in_world.run_speed);
        Some(Transfer { hold: lift as f32, seconds: seconds as f32, gravity: 0.0, rising: 0.0 })
    }

    /// The jump from a floor to the ladder, and the jump or the fall back.
    fn leaps(&mut self, shaft: &Shaft, floor: Node) -> [Option<Transfer>; 2] {
        let Self { level, links, body, .. } = *self;
        let (height, distance) = (links.height(floor), self.distance(shaft, floor));
        let is_in_reach = distance <= body.leap_length();
        let may_leap = body.jump.max(body.drop) > 0 && !level.terrain.attributes(floor).marks.contains(Marks::NAVMESH);
        if !may_leap || !is_in_reach {
            return [None; 2];
        }
        self.survey(shaft, floor);
        let culprit = Cell::new(0);
        let by = |hold: Height, fly: fn(Attempt) -> Option<Flight>| {
            let flight = fly(self.attempt(floor, DVec2::new(distance, level.world_height(hold)), &culprit))?;
            let hold = level.world_height(hold - height) as f32;
            Some(Transfer { hold, seconds: flight.seconds, gravity: flight.gravity, rising: flight.rising })
        };
        fn jump(way: Attempt) -> Option<Flight> {
            way.jump().or_else(|| way.steered_jump())
        }
        let leave = |way: Attempt| way.reversed().fall().or_else(|| jump(way.reversed()));
        let holds = self.holds_by(shaft, height);
        let on = holds.iter().find_map(|&hold| by(hold, jump));
        [on, holds.iter().find_map(|&hold| by(hold, leave))]
    }

    /// Those that a leap to or from a floor at this height tries, nearest first.
    fn holds_by(&self, shaft: &Shaft, height: Height) -> SmallVec<[Height; 2 * HOLDS as usize + 1]> {
        let spacing = self.body.jump.max(self.body.drop) / HOLDS;
        let hold = |number: i32| (height + number * spacing).clamp(*shaft.holds.start(), *shaft.holds.end());
        let mut holds: SmallVec<_> = (-HOLDS..=HOLDS).map(hold).collect();
        holds.dedup();
        holds.sort_unstable_by_key(|&hold: &Height| ((hold - height).abs(), hold));
        holds
    }

    /// Has the profile take in the way from a floor to the ladder.
    fn survey(&mut self, shaft: &Shaft, floor: Node) {
        let column = self.links.column(floor);
        self.profile.survey(column, self.links.height(floor), shaft.spot - column.middle());
    }

    fn attempt<'c>(&'c self, floor: Node, hold: DVec2, culprit: &'c Cell<usize>) -> Attempt<'c> {
        Attempt {
            body: self.body,
            unit: self.level.rules.cell_size.y,
            obstacles: &self.profile.obstacles,
            culprit,
            from: DVec2::new(0.0, self.level.world_height(self.links.height(floor))),
            to: hold,
            slopes: [Some(self.level.terrain.attributes(floor).slope), None],
        }
    }
}
