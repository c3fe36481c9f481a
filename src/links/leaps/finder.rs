//! Looks out from the rim of walkable ground for other ground, and tries to leap there and back.

use std::cell::Cell;

use glam::{DVec2, IVec2};

use super::attempt::{Attempt, farthest};
use super::headings::{Heading, fan_from, headings};
use super::ladders::{Ladder, ladders_in, surroundings};
use super::profile::Profile;
use super::stretches::{Lookout, Spot, Stretch, sides_toward};
use super::{Flight, Leap, Trajectory};
use crate::Result;
use crate::level::{BodyInCells, Gait, Level, Marks, Node, Slots};
use crate::links::{Flow, HelperLink, Links};
use crate::memory::Shortfall;
use crate::space::{Column, Dir, Dirs, Height, Rect};

/// A heading is followed to no more stretches of ground than this. From the side there are few headings, and all count.
const MOST_STRETCHES: usize = 3;

/// The ways to leap.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    Drop,
    Jump,
    SteeredJump,
    DropThrough,
}

impl Manner {
    fn gait(self) -> Gait {
        match self {
            Self::Drop => Gait::Drop,
            Self::Jump | Self::SteeredJump => Gait::Jump,
            Self::DropThrough => Gait::DropThrough,
        }
    }
}

/// Ground that a heading from the floor in hand has met.
#[derive(Clone, Copy)]
struct Sighting {
    node: Node,
    distance: f64,
    /// Whether there is a way there, and one back.
    leaps: [bool; 2],
}

pub(super) struct Finder<'a> {
    pub level: &'a Level,
    pub links: &'a Links,
    pub body: &'a BodyInCells,
    pub profile: Profile<'a>,
    culprit: Cell<usize>,
    column: Column,
    stretches: Vec<Stretch>,
    met: Vec<Sighting>,
    /// The farthest that the body can leap.
    leap_length: f64,
    found: Vec<HelperLink>,
    shortfall: Shortfall,
    work: usize,
}

impl<'a> Finder<'a> {
    pub fn new(level: &'a Level, links: &'a Links, body: &'a BodyInCells) -> Self {
        let profile = Profile::new(level, body, links.class);
        Self {
            level,
            links,
            body,
            profile,
            culprit: Cell::new(0),
            column: Column::default(),
            stretches: Vec::new(),
            met: Vec::new(),
            leap_length: body.leap_length(),
            found: Vec::new(),
            shortfall: Shortfall::default(),
            work: 0,
        }
    }

    /// Those in a piece of one tile whose leaps may depend on any of some rectangles.
    pub fn columns_in_sight_of(&self, changed: &[Rect], piece: Rect) -> Slots {
        let (level, links) = (self.level, self.links);
        // Run-ups and ways round lie this near a heading.
        let near = || changed.iter().map(|rect| rect.grown(self.body.run_up_cells()));
        let parts = near().map(|rect| rect.clipped(piece)).filter(|part| part.area() > 0);
        let mut columns = parts.map(Slots::of).fold(Slots::default(), Slots::with);
        let others = Slots::of(piece).without(columns);
        for &sheet in level.terrain.sheets_of(piece.min.tile()) {
            let floors = others.iter().map(|slot| Node::new(sheet, slot));
            for floor in floors.filter(|&floor| links.way(floor).stands() && links.exits(floor) != Dirs::ALL) {
                let sight = self.sight_from(floor);
                if near().any(|rect| rect.clipped(sight).area() > 0) {
                    columns.set(floor.slot(), true);
                }
            }
        }
        for (column, _) in ladders_in(level, self.body, piece) {
            if near().any(|rect| rect.clipped(surroundings(self.body, column)).area() > 0) {
                columns.set(column.slot(), true);
            }
        }
        columns
    }

    /// The box that holds all the headings of a floor.
    fn sight_from(&self, floor: Node) -> Rect {
        let origin = self.links.column(floor);
        let end_of = |Heading { step, .. }| {
            let way = step * self.most_steps(step);
            Rect::of(origin.offset(way.x, way.y))
        };
        headings(self.links, floor, self.level.is_side_view).into_iter().map(end_of).fold(Rect::of(origin), Rect::union)
    }

    fn most_steps(&self, step: IVec2) -> i32 {
        (self.leap_length / (step.as_dvec2() * self.body.cell).length()) as i32
    }

    /// The leaps of some columns in a piece of one tile, and the work that they took.
    pub fn find_in(mut self, piece: Rect, columns: Slots) -> Result<(Vec<HelperLink>, usize)> {
        let Self { level, links, body, .. } = self;
        for (column, contour) in ladders_in(level, body, piece).filter(|(column, _)| columns.has(column.slot())) {
            Ladder { level, links, body, profile: &mut self.profile, column, contour }.add_climbs(&mut self.found)?;
        }
        let flies = self.body.jump > 0 || self.body.drop > 0;
        let sheets = level.terrain.sheets_of(piece.min.tile());
        for &sheet in sheets.iter().filter(|_| flies) {
            self.work += piece.area() as usize / 4;
            for column in piece.columns().filter(|column| columns.has(column.slot())) {
                let node = Node::new(sheet, column.slot());
                if links.way(node).stands() {
                    self.column = column;
                    self.find_at(Spot { steps: 0, node, height: links.height(node) }, sheets.len() > 1);
                }
            }
        }
        self.shortfall.take()?;
        Ok((self.found, self.work + self.profile.work))
    }

    #[inline]
    fn find_at(&mut self, here: Spot, is_layered: bool) {
        let (level, links) = (self.level, self.links);
        let exits = links.exits(here.node);
        if exits == Dirs::ALL && !is_layered {
            return;
        }
        let marks = level.terrain.attributes(here.node).marks;
        if marks.contains(Marks::ONE_WAY) {
            self.pass_through(here);
        }
        if exits == Dirs::ALL || marks.contains(Marks::NAVMESH) {
            return;
        }
        self.met.clear();
        let headings = headings(links, here.node, level.is_side_view);
        let mut has_missed_any = false;
        for &heading in &headings {
            // The finest headings are for getting past what has stopped another.
            if heading.step.abs().max_element() <= 2 || has_missed_any {
                has_missed_any |= !self.look_out(here, heading);
            }
        }
        if headings.first().is_some_and(|heading| heading.is_from_a_corner) {
            self.aim_at_corners(here);
        }
    }

    /// Gives whether it has the leaps to and from the nearest ground, as far as they lie within the body's powers.
    fn look_out(&mut self, here: Spot, Heading { step, is_from_a_corner }: Heading) -> bool {
        self.profile.restart(self.column, here.height, step);
        let lookout = Lookout { level: self.level, links: self.links, body: self.body };
        let mut stretches = std::mem::take(&mut self.stretches);
        let most = self.most_steps(step);
        lookout.scan(here, step, most, &mut stretches);
        self.work += most as usize;
        let most_stretches = if self.level.is_side_view { usize::MAX } else { MOST_STRETCHES };
        // The last ground that it can get to already.
        let mut known = &stretches[0];
        let mut has_the_nearest = None;
        for stretch in stretches.iter().filter(|stretch| !stretch.spots.is_empty()).take(most_stretches) {
            let first = stretch.spots[0];
            // Of two edges that face each other, one does the work for both.
            if !is_from_a_corner && (first.height, step.to_array()) > (here.height, [0, 0]) {
                continue;
            }
            // A fine heading is for the leaps that the coarser ones miss.
            let distance = f64::from(first.steps) * self.profile.stride();
            let is_as_good =
                |met: &&Sighting| met.distance <= distance && lookout.is_a_short_walk(met.node, first.node);
            let mut has = [false; 2];
            let wants = self.reach_of(here, &stretch.spots);
            let is_done = |has: [bool; 2]| (has[0] || !wants[0]) && (has[1] || !wants[1]);
            for met in self.met.iter().filter(|_| step.abs().max_element() > 1).filter(is_as_good) {
                has = [has[0] || met.leaps[0], has[1] || met.leaps[1]];
                if is_done(has) {
                    break;
                }
            }
            if !is_done(has) {
                let is_round = lookout.is_round_from(known, first, step);
                has = if is_round { [true; 2] } else { self.join(here, step, &stretch.spots, has) };
                self.shortfall.push(&mut self.met, Sighting { node: first.node, distance, leaps: has });
            }
            has_the_nearest.get_or_insert(is_done(has));
            if has[0] {
                known = stretch;
            }
        }
        self.stretches = stretches;
        has_the_nearest.unwrap_or(true)
    }

    /// Leaps straight at each corner that the headings have not led to. A small platform may lie between two of them.
    fn aim_at_corners(&mut self, here: Spot) {
        let lookout = Lookout { level: self.level, links: self.links, body: self.body };
        let corners = self.corners_facing(here).unwrap_or_else(|error| {
            self.shortfall.allows(Err(error));
            Vec::new()
        });
        self.work += 4 * self.most_steps(IVec2::X) as usize;
        for (step, node) in corners {
            let leads_there = |met: &Sighting| met.leaps[0] && lookout.is_a_short_walk(met.node, node);
            if self.met.iter().any(leads_there) || lookout.is_a_short_walk(here.node, node) {
                continue;
            }
            self.profile.restart(self.column, here.height, step);
            let there = Spot { steps: 1, node, height: self.links.height(node) };
            if [Manner::Drop, Manner::Jump, Manner::SteeredJump].into_iter().any(|how| self.leap(how, here, there)) {
                let distance = self.profile.stride();
                self.shortfall.push(&mut self.met, Sighting { node, distance, leaps: [true, false] });
            }
        }
    }

    /// The arc of a jump or a drop between any two floors.
    pub fn flight_between(mut self, gait: Gait, [from, to]: [Node; 2]) -> Option<Flight> {
        let [start, end] = [from, to].map(|node| self.links.column(node));
        let step = Some(IVec2::new(end.x - start.x, end.z - start.z)).filter(|&step| step != IVec2::ZERO)?;
        let [here, there] =
            [(0, from), (1, to)].map(|(steps, node)| Spot { steps, node, height: self.links.height(node) });
        self.profile.restart(start, here.height, step);
        let mut manners =
            [Manner::Drop, Manner::Jump, Manner::SteeredJump].into_iter().filter(|how| how.gait() == gait);
        manners.find_map(|how| self.attempt(how, here, there))
    }

    /// Those within a leap, nearest first, each with the way to it.
    fn corners_facing(&self, here: Spot) -> Result<Vec<(IVec2, Node)>> {
        let Self { level, links, body, column, .. } = *self;
        let exits = links.exits(here.node);
        let faces = |step: IVec2, node: Node| {
            let length = || (step.as_dvec2() * body.cell).length();
            let is_in_reach = |gait| self.can_cover(gait, length(), links.height(node) - here.height);
            exits.0 & sides_toward(step).0 == 0
                && links.way(node).out.0 & sides_toward(-step).0 == 0
                && (is_in_reach(Gait::Jump) || is_in_reach(Gait::Drop))
                && fan_from(links, node).is_some()
        };
        let (mut corners, mut shortfall) = (Vec::new(), Shortfall::default());
        for part in self.sight_from(here.node).by_tile() {
            // No tile is linked for the corners of the box.
            let gap = (part.nearest_to(column).middle() - column.middle()) * body.cell;
            if gap.length() > self.leap_length - 2.0 * body.cell.max_element() {
                continue;
            }
            for &sheet in level.terrain.sheets_of(part.min.tile()) {
                each_on_the_rim(links, sheet, part, |node, at| {
                    let step = IVec2::new(at.x - column.x, at.z - column.z);
                    if step != IVec2::ZERO && faces(step, node) {
                        shortfall.push(&mut corners, (step, node));
                    }
                });
            }
        }
        shortfall.take()?;
        corners.sort_unstable_by_key(|&(step, node)| (step.length_squared(), links.cell(node)));
        Ok(corners)
    }

    /// Looks for the ways there and back that it lacks, and gives which it has then.
    fn join(&mut self, here: Spot, step: IVec2, spots: &[Spot], [out, back]: [bool; 2]) -> [bool; 2] {
        let out = out || self.drop_to(here, spots) || spots.iter().any(|&there| self.leap(Manner::Jump, here, there));
        let back =
            back || self.drop_to(spots[0], &[here]) || spots.iter().any(|&there| self.leap(Manner::Jump, there, here));
        let [out, back] = if out || back { [out, back] } else { self.vault(here, step, spots) };
        // The nearest floor on either side may be too near an edge above it to come down on.
        let radius = self.body.radius_in_cells as usize;
        let out = out
            || self.is_in_reach(here, spots[0])
                && self.steer_to(here, spots[0], spots.iter().copied().skip(1).take(radius).next_back());
        let back = back
            || self.is_in_reach(spots[0], here)
                && self.steer_to(spots[0], here, self.way_back(here, step).take(radius).last());
        [out, back]
    }

    fn steer_to(&mut self, from: Spot, nearest: Spot, farther: Option<Spot>) -> bool {
        self.leap(Manner::SteeredJump, from, nearest)
            || farther.is_some_and(|to| self.leap(Manner::Drop, from, to) || self.leap(Manner::SteeredJump, from, to))
    }

    /// The floors that steps lead to against a heading.
    fn way_back(&self, here: Spot, step: IVec2) -> impl Iterator<Item = Spot> + use<'a> {
        let (links, back) = (self.links, Dir::from_offset(-step.x, -step.y));
        let next = move |spot: &Spot| {
            let node = links.step_toward(spot.node, back?, Flow::Either)?;
            Some(Spot { steps: spot.steps - 1, node, height: links.height(node) })
        };
        std::iter::successors(Some(here), next).skip(1)
    }

    /// To the first spot that is far enough out for a brisk run, or else to the farthest.
    fn drop_to(&mut self, from: Spot, stretch: &[Spot]) -> bool {
        let mut best = None;
        for &to in stretch {
            let Some(flight) = self.attempt(Manner::Drop, from, to) else { continue };
            best = Some((to, flight));
            if flight.sinking == 0.0 {
                break;
            }
        }
        let Some((to, flight)) = best else { return false };
        self.keep(Manner::Drop, from, to, flight);
        true
    }

    /// Over something low, from a little way back on both sides of it. Gives whether it got there, and back.
    fn vault(&mut self, here: Spot, step: IVec2, stretch: &[Spot]) -> [bool; 2] {
        let most = if self.body.jump > 0 { 2 * self.body.size as usize } else { 0 };
        for (&to, from) in stretch.iter().skip(1).take(most).zip(self.way_back(here, step)) {
            let found = [self.leap(Manner::Jump, from, to), self.leap(Manner::Jump, to, from)];
            if found != [false; 2] {
                return found;
            }
        }
        [false; 2]
    }

    fn leap(&mut self, manner: Manner, from: Spot, to: Spot) -> bool {
        let Some(flight) = self.attempt(manner, from, to) else { return false };
        self.keep(manner, from, to, flight);
        true
    }

    /// Whether any of a stretch is in reach from a spot, and that from any of the stretch. Stairs may come into reach.
    fn reach_of(&self, here: Spot, stretch: &[Spot]) -> [bool; 2] {
        let mut levels = stretch.chunk_by(|one, next| one.height == next.height).map(|level| level[0]);
        [levels.clone().any(|there| self.is_in_reach(here, there)), levels.any(|there| self.is_in_reach(there, here))]
    }

    /// Whether it could get from one spot to another if nothing were in the way.
    fn is_in_reach(&self, from: Spot, to: Spot) -> bool {
        self.has_the_power(Gait::Jump, from, to) || self.has_the_power(Gait::Drop, from, to)
    }

    fn has_the_power(&self, gait: Gait, from: Spot, to: Spot) -> bool {
        let length = f64::from((to.steps - from.steps).abs()) * self.profile.stride();
        self.can_cover(gait, length, to.height - from.height)
    }

    fn can_cover(&self, gait: Gait, length: f64, rise: Height) -> bool {
        let unit = self.level.rules.cell_size.y;
        farthest(self.body, unit, gait, self.level.world_height(rise)).is_some_and(|most| length <= most)
    }

    pub fn attempt(&mut self, manner: Manner, from: Spot, to: Spot) -> Option<Flight> {
        if !self.has_the_power(manner.gait(), from, to) {
            return None;
        }
        let (first, last) = (from.steps.min(to.steps), from.steps.max(to.steps));
        // Most jumps that fail do so for something near, or for what stopped the last.
        if manner == Manner::Jump && !self.profile.has_covered(first, last) {
            self.profile.cover(0, last / 4, from.height).then(|| self.fly(manner, from, to))??;
        }
        self.profile.cover(first, last, from.height).then(|| self.fly(manner, from, to))?
    }

    /// Heeds only what the profile has covered.
    fn fly(&mut self, manner: Manner, from: Spot, to: Spot) -> Option<Flight> {
        let point = |spot: Spot| {
            DVec2::new(f64::from(spot.steps) * self.profile.stride(), self.level.world_height(spot.height))
        };
        let (unit, obstacles) = (self.level.rules.cell_size.y, &self.profile.obstacles[..]);
        let ends = [from, to].map(|end| self.level.terrain.attributes(end.node));
        if ends.iter().any(|end| end.marks.contains(Marks::NAVMESH)) {
            return None;
        }
        let slopes = ends.map(|end| Some(end.slope));
        let attempt = Attempt {
            body: self.body,
            unit,
            obstacles,
            culprit: &self.culprit,
            from: point(from),
            to: point(to),
            slopes,
        };
        self.work += 1 + obstacles.len() / 4;
        match manner {
            Manner::Drop => attempt.drop(),
            Manner::Jump => attempt.jump(),
            Manner::SteeredJump => attempt.steered_jump(),
            Manner::DropThrough => attempt.fall(),
        }
    }

    pub fn keep(&mut self, manner: Manner, from: Spot, to: Spot, flight: Flight) {
        let leap =
            Leap { trajectory: Trajectory::Flight(flight), finder: self.column, heights: [from.height, to.height] };
        self.shortfall
            .push(&mut self.found, HelperLink::leaping(self.links, manner.gait(), [from.node, to.node], leap));
    }
}

/// Visits the floors of a sheet that lie in a part of its tile, and may lack a step.
fn each_on_the_rim(links: &Links, sheet: u32, part: Rect, mut visit: impl FnMut(Node, Column)) {
    let within = (1_u32 << part.width()) - 1;
    for row in 0..part.depth() as i32 {
        let first = part.min.offset(0, row);
        let [floors, irregular] = links.row_of(Node::new(sheet, first.slot()));
        let mut bits = u32::from(floors & irregular) >> (first.slot() % 16) & within;
        while bits != 0 {
            let column = first.offset(bits.trailing_zeros() as i32, 0);
            visit(Node::new(sheet, column.slot()), column);
            bits &= bits - 1;
        }
    }
}
