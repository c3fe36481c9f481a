//! A corridor of polygons, and the string pulled taut in it by Mononen's simple funnel.
//!
//! Where districts meet there are corners with ground all round them. If the string catches on one, the corridor is moved to
//! its other side, and the funnel goes on from the corner before. Each move shortens the string, so this ends with one that
//! turns only at walls.

use std::hint::select_unpredictable;

use glam::DVec2;

use crate::Result;
use crate::memory::TryGrow;
use crate::search::navmesh::{District, Reader, Spot};

/// Rounding could have it move to and fro on a very long trip. It goes back no more often than this for each portal.
const MOST_MOVES: usize = 4;
/// No more polygons than this meet at a corner of districts.
const WIDEST_FAN: usize = 256;

/// An edge as one of its polygons has it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Side {
    pub district: u32,
    pub edge: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Portal {
    pub from: Side,
    pub to: Side,
    /// Left and right, in lattice space.
    pub ends: [DVec2; 2],
}

impl Portal {
    /// The way out through an edge, whose twin is given.
    #[inline(always)]
    pub fn new(district: &District, edge: u32, to: Side) -> Self {
        let [right, left] = district.edge(edge).ends();
        let from = Side { district: district.number, edge };
        Self { from, to, ends: [district.origin + left, district.origin + right] }
    }
}

/// Where the string turns.
#[derive(Clone, Copy)]
struct Corner {
    at: DVec2,
    /// The last portal that it is an end of, and which end.
    portal: usize,
    hand: usize,
}

#[derive(Default)]
pub(super) struct Corridor {
    pub portals: Vec<Portal>,
    corners: Vec<Corner>,
    /// In plan, and in shorter sides.
    pub length: f64,
    detour: Vec<Portal>,
}

impl Corridor {
    #[inline]
    pub fn pass(&mut self, portal: Portal) -> Result<()> {
        if self.portals.pop_if(|last| last.to == portal.from).is_some() {
            Ok(())
        } else {
            self.portals.try_push(portal)
        }
    }

    /// Goes from a polygon to the root of a tree, or the other way. `exit` gives the edge by which each leads toward that.
    #[inline(always)]
    pub fn follow(
        &mut self,
        district: &District,
        mut polygon: u32,
        is_to_the_root: bool,
        exit: impl Fn(u32) -> u32,
    ) -> Result<()> {
        let first = self.portals.len();
        self.portals.make_room(district.polygons.len())?;
        loop {
            let edge = exit(polygon);
            let Some(twin) = district.edges.get(edge as usize).and_then(|edge| edge.twin.inner()) else { break };
            let [from, to] = if is_to_the_root { [edge, twin] } else { [twin, edge] };
            self.portals.push(Portal::new(district, from, Side { district: district.number, edge: to }));
            polygon = district.edge(twin).polygon;
        }
        if !is_to_the_root {
            self.portals[first..].reverse();
        }
        self.join_at(first);
        Ok(())
    }

    /// Drops the portals on both sides of a place in the list that lead back through each other. Gives that place then.
    #[inline]
    fn join_at(&mut self, place: usize) -> usize {
        let (before, after) = self.portals.split_at(place);
        let count = before.iter().rev().zip(after).take_while(|(there, back)| there.to == back.from).count();
        if count > 0 {
            self.portals.drain(place - count..place + count);
        }
        place - count
    }

    /// Gives how many portals it has pulled the string through.
    pub fn tighten(&mut self, reader: &Reader, [start, goal]: [DVec2; 2]) -> Result<usize> {
        let (mut work, mut moves_left, mut has_moved) = (0, MOST_MOVES * self.portals.len(), false);
        self.corners.clear();
        loop {
            let (apex, first) = self.corners.last().map_or((start, 0), |last| (last.at, last.portal + 1));
            let (corner, tried) = next_corner(&self.portals, first, apex, goal);
            work += tried;
            if has_moved && moves_left > 0 && self.is_slack(start, corner.map_or(goal, |corner| corner.at)) {
                moves_left -= 1;
                self.corners.pop();
                continue;
            }
            let Some(corner) = corner else { break };
            // Those of walls lie between the floors' middles.
            let may_be_open = corner.at == corner.at.as_ivec2().as_dvec2();
            if may_be_open && moves_left > 0 && self.slip_off(reader, corner)? {
                moves_left -= 1;
                has_moved = true;
            } else {
                self.corners.try_push(corner)?;
            }
        }
        let (scale, mut before) = (reader.scale(), start);
        self.length = 0.0;
        for corner in self.corners.iter().map(|corner| corner.at).chain([goal]) {
            self.length += ((corner - std::mem::replace(&mut before, corner)) * scale).length();
        }
        Ok(work)
    }

    /// Whether the string would come off its last corner on its way to a point.
    fn is_slack(&self, start: DVec2, next: DVec2) -> bool {
        let Some((last, earlier)) = self.corners.split_last() else { return false };
        let turn = (last.at - earlier.last().map_or(start, |corner| corner.at)).perp_dot(next - last.at);
        if last.hand == 0 { turn < 0.0 } else { turn > 0.0 }
    }

    /// Moves the corridor to the other side of a corner, if there is ground all round that.
    #[inline(never)]
    fn slip_off(&mut self, reader: &Reader, Corner { at, portal: last, hand }: Corner) -> Result<bool> {
        let first = last - self.portals[..last].iter().rev().take_while(|portal| portal.ends[hand] == at).count();
        let (from, to) = (self.portals[first].from, self.portals[last].to);
        if !other_way_round(reader, from, hand, to, &mut self.detour)? {
            return Ok(false);
        }
        self.portals.make_room(self.detour.len())?;
        self.portals.splice(first..=last, self.detour.iter().copied());
        let end = self.join_at(first + self.detour.len());
        let untouched = if end > first { self.join_at(first) } else { end };
        self.corners.truncate(self.corners.partition_point(|corner| corner.portal < untouched));
        Ok(true)
    }

    pub fn corner_count(&self) -> usize {
        self.corners.len()
    }

    /// Each corner of the string, in the polygon by which the string leaves it.
    #[inline]
    pub fn spots<'r>(&self, reader: &'r Reader) -> impl Iterator<Item = Spot<'r>> {
        self.corners.iter().filter_map(|&Corner { at, portal, .. }| {
            let Side { district, edge } = self.portals[portal].to;
            reader.district(district).map(|district| Spot { district, polygon: district.edge(edge).polygon, at })
        })
    }

    /// Whether all the polygons that it enters have one height and one cost.
    pub fn is_even(&self, reader: &Reader) -> bool {
        let are_even = |portals: &[Portal]| {
            reader.district(portals[0].to.district).is_some_and(|district| {
                district.is_even
                    || portals.iter().all(|portal| district.is_even_in(district.edge(portal.to.edge).polygon))
            })
        };
        self.portals.chunk_by(|a, b| a.to.district == b.to.district).all(are_even)
    }

    pub fn bytes(&self) -> usize {
        self.portals.bytes() + self.corners.bytes() + self.detour.bytes()
    }
}

/// The first corner of the string from an apex through the portals from `first` on, and how many of those it took to tell.
#[inline]
fn next_corner(portals: &[Portal], first: usize, apex: DVec2, goal: DVec2) -> (Option<Corner>, usize) {
    let corner = |portal: usize, hand: usize| Some(Corner { at: portals[portal].ends[hand], portal, hand });
    // The sides of the funnel, and the portals that they lead to.
    let (mut left, mut right) = (DVec2::ZERO, DVec2::ZERO);
    let (mut by_left, mut by_right) = (first, first);
    for (number, portal) in portals.iter().enumerate().skip(first) {
        let [new_left, new_right] = [portal.ends[0] - apex, portal.ends[1] - apex];
        if left.perp_dot(new_right) > 0.0 {
            return (corner(by_left, 0), number + 1 - first);
        }
        if right.perp_dot(new_left) < 0.0 {
            return (corner(by_right, 1), number + 1 - first);
        }
        by_left = select_unpredictable(left.perp_dot(new_left) <= 0.0, number, by_left);
        by_right = select_unpredictable(right.perp_dot(new_right) >= 0.0, number, by_right);
        left = portals[by_left].ends[0] - apex;
        right = portals[by_right].ends[1] - apex;
    }
    let last = if left.perp_dot(goal - apex) > 0.0 {
        corner(by_left, 0)
    } else if right.perp_dot(goal - apex) < 0.0 {
        corner(by_right, 1)
    } else {
        None
    };
    (last, portals.len() - first)
}

/// Lists the portals from one polygon to another round the left or the right end of the first's edge, away from that edge.
/// Says whether no wall is in the way.
fn other_way_round(reader: &Reader, from: Side, hand: usize, to: Side, portals: &mut Vec<Portal>) -> Result<bool> {
    portals.clear();
    let (Some(mut district), mut edge) = (reader.district(from.district), from.edge) else { return Ok(false) };
    while district.number != to.district || district.edge(edge).polygon != district.edge(to.edge).polygon {
        let exit = district.beside(edge, hand == 0);
        let Some((beyond, twin)) = reader.twin(district, exit).filter(|_| portals.len() < WIDEST_FAN) else {
            return Ok(false);
        };
        portals.try_push(Portal::new(district, exit, Side { district: beyond.number, edge: twin }))?;
        (district, edge) = (beyond, twin);
    }
    Ok(true)
}
