//! Finds the rooms that have no junction, such as dead ends.
//!
//! Take each floor's distance from the walls as a height. A room is then a peak, and its doors are the passes to other
//! peaks. From each peak, the highest first, a flood runs down to just above the height that a door of its room could
//! have. If it meets a junction or an earlier flood, that peak is only a part of their room.

use std::cmp::Reverse;

use glam::{DVec3, Vec3};

use super::junctions::{clearances, is_on_a_ridge};
use crate::grid::Grid;
use crate::level::Node;
use crate::links::Links;
use crate::memory::{Shortfall, TryGrow, try_collect, try_filled};
use crate::{Cell, Junction, Mover, Result};

impl Grid {
    /// The middle floor of each such room and its place in the world, in rising order of cell.
    pub(crate) fn rooms_without(&self, junctions: &[Junction], mover: &Mover) -> Result<Vec<(Cell, Vec3)>> {
        let class = self.class_of(mover)?;
        let links = &self.whole_nav_graph(class)?.links;
        let clearance = clearances(links)?;
        let mut peaks = try_collect(links.floors().filter(|&node| is_on_a_ridge(links, &clearance, node)))?;
        peaks.sort_unstable_by_key(|peak| Reverse(clearance[peak.index()]));
        let mut marks = try_filled(links.node_count(), Mark::Dry)?;
        for junction in junctions {
            marks[self.stand(links, "junction", junction.cell)?.index()] = Mark::Taken;
        }

        let mut flood = Flood { links, clearance: &clearance, marks, floors: Vec::new() };
        let mut rooms = Vec::new();
        for peak in peaks {
            let Some(door) = widest_door(clearance[peak.index()], class.size) else { break };
            if flood.marks[peak.index()] == Mark::Dry && flood.fills_a_new_room(peak, door)? {
                let middle = flood.middle();
                rooms.try_push((links.cell(middle), self.level.frame.to_world(links.point(middle))))?;
            }
        }
        rooms.sort_unstable_by_key(|&(cell, _)| cell);
        Ok(rooms)
    }
}

/// The greatest clearance that counts as a door of a room. It is narrower by a quarter, and by the mover's width, which
/// is more than the cells of a slanted wall account for.
fn widest_door(room: u8, mover_size: i32) -> Option<u8> {
    let narrowing = room.div_ceil(4).max((mover_size / 2) as u8);
    room.checked_sub(narrowing).filter(|&door| door > 0)
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Dry,
    Flooding,
    /// By a junction or an earlier flood.
    Taken,
}

struct Flood<'a> {
    links: &'a Links,
    clearance: &'a [u8],
    marks: Vec<Mark>,
    /// Those of the last flood.
    floors: Vec<Node>,
}

impl Flood<'_> {
    /// Takes the floors around a peak that have more clearance than `door`, and says whether it met none that was taken.
    fn fills_a_new_room(&mut self, peak: Node, door: u8) -> Result<bool> {
        self.floors.clear();
        self.floors.try_push(peak)?;
        self.marks[peak.index()] = Mark::Flooding;
        let mut shortfall = Shortfall::default();
        let mut is_new = true;
        let mut next = 0;
        while let Some(&node) = self.floors.get(next) {
            self.links.each_neighbour(node, |other| match self.marks[other.index()] {
                _ if self.clearance[other.index()] <= door => {}
                Mark::Dry if shortfall.allows(self.floors.try_push(other)) => {
                    self.marks[other.index()] = Mark::Flooding
                }
                Mark::Taken => is_new = false,
                _ => {}
            });
            next += 1;
        }
        self.floors.iter().for_each(|floor| self.marks[floor.index()] = Mark::Taken);
        shortfall.take().map(|()| is_new)
    }

    /// Of the last flood's most open floors, the nearest to their mean.
    fn middle(&self) -> Node {
        let openness = |node: Node| (self.clearance[node.index()], self.links.exits(node).count());
        let most = self.floors.iter().map(|&node| openness(node)).max();
        let ridge = self.floors.iter().copied().filter(|&node| Some(openness(node)) == most);
        // Whole numbers add up to the same in any order.
        let place = |node| {
            let Cell { x, y, z } = self.links.cell(node);
            DVec3::new(x.into(), y.into(), z.into())
        };
        let mean = ridge.clone().map(place).sum::<DVec3>() / ridge.clone().count() as f64;
        let rank = |&node: &Node| (place(node).distance_squared(mean).to_bits(), self.links.cell(node));
        ridge.min_by_key(rank).expect("a flood has its peak")
    }
}
