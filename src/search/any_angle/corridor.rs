//! A corridor of polygons, and the string pulled taut in it.
//!
//! Where districts meet there are corners with ground all round them. If the string catches on one, the corridor is moved to
//! its other side and the string is pulled again. Each move shortens it, so this ends with one that turns only at walls.

use glam::DVec2;

use crate::Result;
use crate::memory::TryGrow;
use crate::search::navmesh::{District, Funnel, NO_EXIT, Reader, Spot, Strings};

/// Rounding could have it move to and fro on a very long trip.
const MOST_PULLS: usize = 64;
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
    /// Whether the districts on both its sides are even throughout.
    is_in_an_even_district: bool,
}

impl Portal {
    /// The way out through an edge, whose twin is given.
    #[inline]
    pub fn new(district: &District, edge: u32, (beyond, twin): (&District, u32)) -> Self {
        let [right, left] = district.edge(edge).ends().map(|end| district.origin + end);
        Self {
            from: Side { district: district.number, edge },
            to: Side { district: beyond.number, edge: twin },
            ends: [left, right],
            is_in_an_even_district: district.is_even && beyond.is_even,
        }
    }

    #[inline]
    fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ends: [self.ends[1], self.ends[0]], ..self }
    }
}

#[derive(Default)]
pub(super) struct Corridor {
    pub portals: Vec<Portal>,
    /// The corners of the string from its start on, each with the first portal that it is an end of.
    pub corners: Vec<(DVec2, usize)>,
    /// In plan, and in shorter sides.
    pub length: f64,
    strings: Strings,
    spare: Vec<Portal>,
}

/// Adds a portal, unless it leads back through the last, which then goes too.
#[inline]
fn pass(portals: &mut Vec<Portal>, portal: Portal) -> Result<()> {
    if portals.pop_if(|last| last.to == portal.from).is_some() { Ok(()) } else { portals.try_push(portal) }
}

/// The portals on the way from a polygon by each one's `exit`.
#[inline]
fn chain(district: &District, mut polygon: u32, exit: impl Fn(u32) -> u32) -> impl Iterator<Item = Portal> {
    std::iter::from_fn(move || {
        let edge = Some(exit(polygon)).filter(|&edge| edge != NO_EXIT)?;
        let twin = district.edge(edge).twin.inner()?;
        polygon = district.edge(twin).polygon;
        Some(Portal::new(district, edge, (district, twin)))
    })
}

impl Corridor {
    #[inline]
    pub fn pass(&mut self, portal: Portal) -> Result<()> {
        pass(&mut self.portals, portal)
    }

    /// Goes from a polygon to the root of a tree.
    #[inline]
    pub fn go_to_root(&mut self, district: &District, polygon: u32, exit: impl Fn(u32) -> u32) -> Result<()> {
        chain(district, polygon, exit).try_for_each(|portal| self.pass(portal))
    }

    /// Goes from the root of a tree to a polygon.
    #[inline]
    pub fn go_from_root(&mut self, district: &District, polygon: u32, exit: impl Fn(u32) -> u32) -> Result<()> {
        self.spare.clear();
        chain(district, polygon, exit).try_for_each(|portal| self.spare.try_push(portal))?;
        self.spare.iter().rev().try_for_each(|portal| pass(&mut self.portals, portal.reversed()))
    }

    /// Gives how many portals it has pulled the string through.
    pub fn tighten(&mut self, reader: &Reader, [start, goal]: [DVec2; 2]) -> Result<usize> {
        let mut work = 0;
        for pull in 1.. {
            self.strings.plant(start, reader.scale(), self.portals.len())?;
            let mut funnel = Funnel::default();
            for (number, portal) in (0..).zip(&self.portals) {
                funnel = self.strings.extend_unmeasured(funnel, portal.ends, number);
            }
            let last = self.strings.last_turn(funnel, goal);

            self.corners.clear();
            self.corners.try_extend(self.strings.back_from(last).map(|turn| (turn.at, turn.portal as usize)))?;
            self.corners.reverse();
            work += self.portals.len();
            if pull == MOST_PULLS || !self.slip_off_open_corners(reader)? {
                break;
            }
        }
        let mut before = start;
        self.length = 0.0;
        for corner in self.corners.iter().map(|corner| corner.0).chain([goal]) {
            self.length += self.strings.distance(std::mem::replace(&mut before, corner), corner);
        }
        Ok(work)
    }

    /// Says whether there were any.
    fn slip_off_open_corners(&mut self, reader: &Reader) -> Result<bool> {
        let mut done = 0;
        self.spare.clear();
        for &(corner, first) in &self.corners {
            // Those of walls lie between the floors' middles.
            if corner != corner.as_ivec2().as_dvec2() || first < done {
                continue;
            }
            let hand = usize::from(self.portals[first].ends[0] != corner);
            let count = self.portals[first..].iter().take_while(|portal| portal.ends[hand] == corner).count();
            let way = || other_way_round(reader, self.portals[first].from, hand, self.portals[first + count - 1].to);
            if way().all(|portal| portal.is_some()) {
                let portals = self.portals[done..first].iter().copied().chain(way().flatten());
                { portals }.try_for_each(|portal| pass(&mut self.spare, portal))?;
                done = first + count;
            }
        }
        if done > 0 {
            self.portals[done..].iter().try_for_each(|&portal| pass(&mut self.spare, portal))?;
            std::mem::swap(&mut self.portals, &mut self.spare);
        }
        Ok(done > 0)
    }

    /// Each corner of the string, in the polygon by which the string leaves it.
    pub fn spots<'r>(&self, reader: &'r Reader) -> impl Iterator<Item = Spot<'r>> {
        self.corners.iter().filter_map(|&(at, first)| {
            let around = self.portals[first..].iter().take_while(|portal| portal.ends.contains(&at));
            let Side { district, edge } = around.last()?.to;
            reader.district(district).map(|district| Spot { district, polygon: district.edge(edge).polygon, at })
        })
    }

    /// Whether all the polygons that it enters have one height and one cost.
    pub fn is_even(&self, reader: &Reader) -> bool {
        let is_even = |Side { district, edge }| {
            reader.district(district).is_some_and(|district| district.is_even_in(district.edge(edge).polygon))
        };
        self.portals.iter().all(|portal| portal.is_in_an_even_district || is_even(portal.to))
    }

    pub fn bytes(&self) -> usize {
        self.portals.bytes() + self.corners.bytes() + self.strings.bytes() + self.spare.bytes()
    }
}

/// The portals from one polygon to another round the left or the right end of the first's edge, away from that edge. A
/// `None` stands for a wall.
fn other_way_round(reader: &Reader, from: Side, hand: usize, to: Side) -> impl Iterator<Item = Option<Portal>> {
    let mut here = reader.district(from.district).map(|district| (district, from.edge));
    (0..=WIDEST_FAN).map_while(move |count| {
        let (district, edge) = here?;
        if district.number == to.district && district.edge(edge).polygon == district.edge(to.edge).polygon {
            return None;
        }
        let exit = district.beside(edge, hand == 0);
        here = reader.twin(district, exit).filter(|_| count < WIDEST_FAN);
        Some(here.map(|beyond| Portal::new(district, exit, beyond)))
    })
}
