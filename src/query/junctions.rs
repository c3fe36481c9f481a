//! Finds the places where ways meet.
//!
//! A junction lies on the ridge midway between walls, and the floors a little farther from it than those walls fall
//! into three or more separate arcs, one for each way out. That holds for a crossing of corridors, a room with several
//! doors and a fork in a cave alike, and on any storey.

use std::cmp::Reverse;
use std::collections::VecDeque;

use glam::Vec3;

use crate::grid::Grid;
use crate::level::Node;
use crate::links::{Flow, Links};
use crate::memory::{TryGrow, TryRoom, try_collect, try_filled};
use crate::space::Dir;
use crate::{Cell, Mover, Result};

/// Open ground farther than this from any wall is a field, not a junction.
const WIDEST: u8 = 32;

/// A place where three or more ways meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Junction {
    /// Its middle floor.
    pub cell: Cell,
    /// Where that is in the world.
    pub position: Vec3,
    /// How many cells it is from the nearest wall.
    pub radius: u32,
    /// The ways out that are no wider than the junction.
    pub corridors: u32,
    /// The ways out that open into something wider.
    pub rooms: u32,
    /// `(corridors + 2 × rooms + √radius) / 4`: 1 for a fork of narrow corridors.
    pub rating: f32,
}

impl Grid {
    /// The junctions of the level, for rooms-and-corridors maps and for caves, in rising order of cell.
    pub fn junctions(&self, mover: &Mover) -> Result<Vec<Junction>> {
        self.rules().require_squares("junctions, or a graph from them")?;
        let links = &self.whole_nav_graph(self.class_of(mover)?)?.links;
        let clearance = clearances(links)?;
        let mut ball = Ball { links, marks: Vec::new(), floors: Vec::new() };
        ball.marks.grow_to(links.node_count(), Ball::OUTSIDE)?;

        let mut found = Vec::new();
        for node in links.floors().filter(|&node| clearance[node.index()] <= WIDEST) {
            if !is_on_a_ridge(links, &clearance, node) {
                continue;
            }
            let radius = clearance[node.index()];
            ball.grow(node, 2 * radius + 1);
            let arcs = ball.arcs(2 * radius + 1);
            let rooms = arcs.iter().filter(|&&width| width > 2 * u32::from(radius) + 2).count() as u32;
            if arcs.len() >= 3 {
                let (corridors, position) = (arcs.len() as u32 - rooms, self.level.frame.to_world(links.point(node)));
                let rating = ((corridors + 2 * rooms) as f32 + f32::from(radius).sqrt()) / 4.0;
                let junction =
                    Junction { cell: links.cell(node), position, radius: radius.into(), corridors, rooms, rating };
                found.try_push((Reverse((radius, links.exits(node).count(), arcs.len())), node, junction))?;
            }
        }

        // One place is seen as a junction from several floors. The widest and most open of them speaks for it.
        found.sort_unstable_by_key(|&(rank, _, junction)| (rank, junction.cell));
        let mut is_taken = try_filled(links.node_count(), false)?;
        let mut junctions = Vec::new();
        for (_, node, junction) in found {
            if !is_taken[node.index()] {
                ball.grow(node, 2 * junction.radius as u8 + 1);
                ball.floors.iter().for_each(|floor| is_taken[floor.index()] = true);
                junctions.try_push(junction)?;
            }
        }
        junctions.sort_unstable_by_key(|junction| junction.cell);
        Ok(junctions)
    }
}

/// Whether no floor beside it is farther from the walls.
pub(super) fn is_on_a_ridge(links: &Links, clearance: &[u8], node: Node) -> bool {
    let mut is_highest = true;
    links.each_neighbour(node, |other| is_highest &= clearance[other.index()] <= clearance[node.index()]);
    is_highest
}

/// How many steps each floor is from a wall: 1 beside one.
pub(super) fn clearances(links: &Links) -> Result<Vec<u8>> {
    let is_by_a_wall =
        |&node: &Node| Dir::STRAIGHT.into_iter().any(|dir| links.step_toward(node, dir, Flow::Either).is_none());
    let mut clearance = try_filled(links.node_count(), u8::MAX)?;
    let mut queue = VecDeque::from(try_collect(links.floors().filter(is_by_a_wall))?);
    queue.iter().for_each(|node| clearance[node.index()] = 1);
    while let Some(node) = queue.pop_front() {
        queue.make_room(64)?;
        let further = clearance[node.index()].saturating_add(1);
        links.each_neighbour(node, |other| {
            if further < clearance[other.index()] {
                clearance[other.index()] = further;
                queue.push_back(other);
            }
        });
    }
    Ok(clearance)
}

/// The floors within so many steps of one, each marked with its distance.
struct Ball<'a> {
    links: &'a Links,
    marks: Vec<u8>,
    floors: Vec<Node>,
}

impl Ball<'_> {
    const OUTSIDE: u8 = u8::MAX;

    fn grow(&mut self, middle: Node, steps: u8) {
        self.floors.drain(..).for_each(|floor| self.marks[floor.index()] = Self::OUTSIDE);
        self.marks[middle.index()] = 0;
        self.floors.push(middle);
        let mut next = 0;
        while let Some(&node) = self.floors.get(next).filter(|node| self.marks[node.index()] < steps) {
            self.links.each_neighbour(node, |other| {
                if self.marks[other.index()] == Self::OUTSIDE {
                    self.marks[other.index()] = self.marks[node.index()] + 1;
                    self.floors.push(other);
                }
            });
            next += 1;
        }
    }

    /// The width of each separate part of the rim. The rim is two floors deep, so that it holds together round bends.
    fn arcs(&mut self, steps: u8) -> Vec<u32> {
        let (mut arcs, mut waiting) = (Vec::new(), Vec::new());
        for &first in self.floors.iter().rev() {
            let mut width = 0;
            waiting.extend((self.marks[first.index()] == steps).then_some(first));
            while let Some(node) = waiting.pop() {
                let mark = self.marks[node.index()];
                if mark == steps || mark == steps - 1 {
                    width += u32::from(mark == steps);
                    self.marks[node.index()] = 0;
                    self.links.each_neighbour(node, |other| waiting.push(other));
                }
            }
            arcs.extend((width > 0).then_some(width));
        }
        arcs
    }
}
