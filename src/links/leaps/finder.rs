//! Looks out from the rim of walkable ground for other ground, and tries to leap there and back.

use std::cell::Cell;

use glam::{DVec2, IVec2};

use super::flight::{Attempt, Flight};
use super::headings::{Heading, headings};
use super::profile::Profile;
use super::stretches::{Lookout, Spot, Stretch};
use super::{Leap, flight, ladders};
use crate::Result;
use crate::level::{BodyInCells, Gait, Level, Marks, Node, Slots};
use crate::links::{Flow, HelperLink, Links};
use crate::memory::Shortfall;
use crate::space::{Column, Dir, Dirs, Rect};

/// A heading is followed to no more stretches of ground than this.
const MOST_STRETCHES: usize = 3;

/// A drop is taken at this share of the run speed or more, where the ground beneath has room for that.
const BRISK: f64 = 0.3;

pub(super) struct Finder<'a> {
    level: &'a Level,
    links: &'a Links,
    body: &'a BodyInCells,
    profile: Profile<'a>,
    culprit: Cell<usize>,
    column: Column,
    stretches: Vec<Stretch>,
    /// The ground that other headings from the floor in hand have met, and how far off.
    met: Vec<(Node, f64)>,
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
        // Run-ups, ways round and a ladder's landings all lie this near a heading.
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
        let (level, links) = (self.level, self.links);
        ladders::find(level, links, self.body, piece, &mut self.found)?;
        self.found.retain(|climb| climb.leap.is_some_and(|leap| columns.has(leap.finder.slot())));
        let flies = self.body.jump > 0 || self.body.drop > 0;
        for &sheet in level.terrain.sheets_of(piece.min.tile()).iter().filter(|_| flies) {
            self.work += piece.area() as usize / 4;
            for column in piece.columns().filter(|column| columns.has(column.slot())) {
                let node = Node::new(sheet, column.slot());
                if links.way(node).stands() {
                    self.column = column;
                    self.find_at(Spot { steps: 0, node, height: links.height(node) });
                }
            }
        }
        self.shortfall.take()?;
        Ok((self.found, self.work + self.profile.work))
    }

    #[inline]
    fn find_at(&mut self, here: Spot) {
        let (level, links) = (self.level, self.links);
        let (marks, exits) = (level.terrain.attributes(here.node).marks, links.exits(here.node));
        if marks.contains(Marks::ONE_WAY) {
            self.hop_up_to(here, exits);
        }
        if exits != Dirs::ALL && !marks.contains(Marks::NAVMESH) {
            self.met.clear();
            headings(links, here.node, level.is_side_view).into_iter().for_each(|heading| self.look_out(here, heading));
        }
    }

    /// Straight up through a one-way platform.
    fn hop_up_to(&mut self, here: Spot, exits: Dirs) {
        let spacing = (self.body.size - 1).max(2);
        let is_picked = |at: i32, onward: Dir| at % spacing == 0 || !exits.has(onward);
        if !is_picked(self.column.x, Dir::East) || !is_picked(self.column.z, Dir::South) {
            return;
        }
        self.profile.restart(self.column, here.height, IVec2::X);
        for node in self.links.nodes_in(self.level, self.column) {
            let below = Spot { steps: 0, node, height: self.links.height(node) };
            if below.height < here.height {
                self.leap(Gait::Jump, below, here);
            }
        }
    }

    fn look_out(&mut self, here: Spot, Heading { step, is_from_a_corner }: Heading) {
        self.profile.restart(self.column, here.height, step);
        let lookout = Lookout { level: self.level, links: self.links, body: self.body };
        let mut stretches = std::mem::take(&mut self.stretches);
        let most = self.most_steps(step);
        lookout.scan(here, step, most, &mut stretches);
        self.work += most as usize;
        // The last ground that it can get to already.
        let mut known = &stretches[0];
        for stretch in stretches.iter().filter(|stretch| !stretch.spots.is_empty()).take(MOST_STRETCHES) {
            let first = stretch.spots[0];
            // Of two edges that face each other, one does the work for both.
            if !is_from_a_corner && (first.height, step.to_array()) > (here.height, [0, 0]) {
                continue;
            }
            // A fine heading is for ground that the coarser ones miss.
            let distance = f64::from(first.steps) * self.profile.stride();
            let is_as_good =
                |&(node, other): &(Node, f64)| other <= distance && lookout.is_a_short_walk(node, first.node);
            if step.abs().max_element() > 1 && self.met.iter().any(is_as_good) {
                known = stretch;
                continue;
            }
            self.met.push((first.node, distance));
            if lookout.is_round_from(known, first, step) || self.join(here, step, &stretch.spots) {
                known = stretch;
            }
        }
        self.stretches = stretches;
    }

    /// Gives whether it found a way there.
    fn join(&mut self, here: Spot, step: IVec2, spots: &[Spot]) -> bool {
        let is_left = self.drop_to(here, spots) || spots.iter().any(|&there| self.leap(Gait::Jump, here, there));
        let is_reached =
            self.drop_to(spots[0], &[here]) || spots.iter().any(|&there| self.leap(Gait::Jump, there, here));
        if !is_left && !is_reached {
            self.vault(here, step, spots);
        }
        is_left
    }

    fn drop_to(&mut self, from: Spot, stretch: &[Spot]) -> bool {
        let mut best = None;
        for &to in stretch {
            let Some(flight) = self.attempt(Gait::Drop, from, to) else { continue };
            best = Some((to, flight));
            let length = f64::from((to.steps - from.steps).abs()) * self.profile.stride();
            if length >= BRISK * f64::from(self.body.in_world.run_speed * flight.seconds) {
                break;
            }
        }
        let Some((to, flight)) = best else { return false };
        self.keep(Gait::Drop, from, to, flight);
        true
    }

    /// Over something low, from a little way back on both sides of it.
    fn vault(&mut self, here: Spot, step: IVec2, stretch: &[Spot]) {
        let Some(back) = Dir::from_offset(-step.x, -step.y).filter(|_| self.body.jump > 0) else { return };
        let mut from = here;
        for &to in stretch.iter().skip(1).take(2 * self.body.size as usize) {
            let Some(node) = self.links.step_toward(from.node, back, Flow::Either) else { return };
            from = Spot { steps: from.steps - 1, node, height: self.links.height(node) };
            if self.leap(Gait::Jump, from, to) | self.leap(Gait::Jump, to, from) {
                return;
            }
        }
    }

    fn leap(&mut self, gait: Gait, from: Spot, to: Spot) -> bool {
        let Some(flight) = self.attempt(gait, from, to) else { return false };
        self.keep(gait, from, to, flight);
        true
    }

    fn attempt(&mut self, gait: Gait, from: Spot, to: Spot) -> Option<Flight> {
        let BodyInCells { jump, drop, step, .. } = *self.body;
        let rises = if gait == Gait::Drop { -drop - step..-step } else { -drop - 2 * step..jump };
        let length = f64::from((to.steps - from.steps).abs()) * self.profile.stride();
        if !rises.contains(&(to.height - from.height))
            || length > flight::farthest(self.body, gait, self.level.world_height(to.height - from.height))
        {
            return None;
        }
        let (first, last) = (from.steps.min(to.steps), from.steps.max(to.steps));
        // Most jumps that fail do so for something near, or for what stopped the last.
        if gait == Gait::Jump && !self.profile.has_covered(first, last) {
            self.profile.cover(0, last / 4).then(|| self.fly(gait, from, to))??;
        }
        self.profile.cover(first, last).then(|| self.fly(gait, from, to))?
    }

    /// Heeds only what the profile has covered.
    fn fly(&mut self, gait: Gait, from: Spot, to: Spot) -> Option<Flight> {
        let point = |spot: Spot| {
            DVec2::new(f64::from(spot.steps) * self.profile.stride(), self.level.world_height(spot.height))
        };
        let (unit, obstacles) = (self.level.rules.cell_size.y, &self.profile.obstacles[..]);
        let slopes = [from, to].map(|end| self.level.terrain.attributes(end.node).slope);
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
        if gait == Gait::Drop { attempt.drop() } else { attempt.jump() }
    }

    fn keep(&mut self, gait: Gait, from: Spot, to: Spot, flight: Flight) {
        let leap = Leap { flight, finder: self.column, heights: [from.height, to.height] };
        self.shortfall.push(&mut self.found, HelperLink::leaping(self.links, gait, [from.node, to.node], leap));
    }
}
