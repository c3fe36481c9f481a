//! A district, and cutting it into lots.
//!
//! Each floor owns four *parts* of the ground: its middle, the steps east and south of it, and the square between those.
//! They lie in a raster twice as fine as the columns. A middle is taken to be a [`SLIVER`] wide, so that a passage one floor
//! wide is a rectangle like any other.

use glam::{DVec2, Vec2};

use super::carve::{carve, mask, ones};
use super::portals::{Plan, Seam};
use super::storeys::{Storey, Storeys};
use super::{Leaf, LotId, SIDE};
use crate::Result;
use crate::level::{Level, Node};
use crate::links::Links;
use crate::memory::TryGrow;
use crate::space::{Column, Dir, Rect};

/// Half the width of a floor's middle, in cells.
pub(crate) const SLIVER: f64 = 1.0 / 16384.0;

/// A rectangle of parts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lot {
    pub(super) min: [u8; 2],
    pub(super) max: [u8; 2],
    pub(super) storey: u16,
    /// Whether all of it has one height and one cost.
    pub is_even: bool,
    pub is_a_nook: bool,
    /// Where its entries lie in its district's lists. Once that is joined, the portals into nooks come last.
    pub(super) portals: [u32; 2],
    pub(super) first_into_a_nook: u32,
    pub(super) doors: [u32; 2],
    walls: [u32; 2],
}

impl Lot {
    #[inline]
    pub(super) fn holds(&self, [x, z]: [u8; 2]) -> bool {
        (self.min[0] <= x) & (x <= self.max[0]) & (self.min[1] <= z) & (z <= self.max[1])
    }
}

/// The way from one lot to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portal {
    pub to: LotId,
    /// Its ends as one goes through it, at the corners of parts.
    pub(super) left: [u8; 2],
    pub(super) right: [u8; 2],
    pub side: Dir,
    pub passage: Passage,
    pub(super) is_on_a_seam: bool,
}

/// A stretch of a lot's side that is no portal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    /// At the corners of parts.
    ends: [[u8; 2]; 2],
    pub side: Dir,
}

/// What a portal has to do with [nooks](super::nooks).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passage {
    Through,
    IntoANook,
    OutOfANook,
}

#[derive(Default)]
pub(crate) struct District {
    pub(super) corner: Column,
    pub(super) floors: u32,
    pub(super) is_cut: bool,
    pub(super) is_joined: bool,
    pub(super) is_waiting: bool,
    /// By the atlas's clock.
    pub changed_at: u64,
    pub lots: Vec<Lot>,
    /// Those across its seams are there only once it is joined.
    pub(super) portals: Vec<Portal>,
    pub(super) seams: Vec<Seam>,
    /// The floors that have a link which is no part of the ground: a one-way step, a helper edge or a leap.
    doors: Vec<Node>,
    walls: Vec<Wall>,
}

impl District {
    pub(super) fn at(corner: Column, clock: u64) -> Self {
        Self { corner, changed_at: clock, ..Self::default() }
    }

    pub(super) fn rect(&self) -> Rect {
        Rect { min: self.corner, max: self.corner.offset(SIDE - 1, SIDE - 1) }
    }

    #[inline(always)]
    pub fn portals(&self, lot: u16) -> &[Portal] {
        let [first, end] = self.lots[usize::from(lot)].portals;
        &self.portals[first as usize..end as usize]
    }

    /// Those that lead into no nook.
    #[inline(always)]
    pub fn through_portals(&self, lot: u16) -> &[Portal] {
        let Lot { portals: [first, _], first_into_a_nook, .. } = self.lots[usize::from(lot)];
        &self.portals[first as usize..first_into_a_nook as usize]
    }

    #[inline(always)]
    pub fn doors(&self, lot: u16) -> &[Node] {
        let [first, end] = self.lots[usize::from(lot)].doors;
        &self.doors[first as usize..end as usize]
    }

    pub(super) fn seams(&self, lot: u16) -> &[Seam] {
        let from_its_first = &self.seams[self.seams.partition_point(|seam| seam.lot < lot)..];
        &from_its_first[..from_its_first.iter().take_while(|seam| seam.lot == lot).count()]
    }

    /// In lattice space.
    #[inline]
    pub fn corner(&self) -> DVec2 {
        self.corner.corner()
    }

    /// A corner of a part, in lattice space.
    #[inline]
    fn point(&self, corner: [u8; 2]) -> DVec2 {
        const PLACES: [f64; 256] = {
            let (mut places, mut line) = ([0.0; 256], 0);
            while line < 256 {
                places[line] = (line / 2) as f64 + if line % 2 == 0 { -SLIVER } else { SLIVER };
                line += 1;
            }
            places
        };
        self.corner.corner() + DVec2::new(PLACES[usize::from(corner[0])], PLACES[usize::from(corner[1])])
    }

    /// A portal's left and right end.
    #[inline]
    pub fn ends(&self, portal: &Portal) -> [DVec2; 2] {
        [self.point(portal.left), self.point(portal.right)]
    }

    /// The one of a lot's whose left or right end is at a point, which is a corner of a part.
    #[inline]
    pub fn portal_with_an_end_at(&self, lot: u16, hand: usize, at: DVec2) -> Option<&Portal> {
        let corner = (at - self.corner()).to_array().map(|place| (2.0 * place + 1.0) as u8);
        self.portals(lot).iter().find(|portal| [portal.left, portal.right][hand] == corner)
    }

    #[inline]
    pub fn walls(&self, lot: u16) -> &[Wall] {
        let [first, end] = self.lots[usize::from(lot)].walls;
        &self.walls[first as usize..end as usize]
    }

    /// Once it has all its portals.
    pub(super) fn find_walls(&mut self) -> Result<()> {
        self.walls.clear();
        for lot in 0..self.lots.len() {
            let (Lot { min, max, .. }, start) = (self.lots[lot], self.walls.len() as u32);
            let mut open = [0_u128; 4];
            for Portal { left, right, side, .. } in self.portals(lot as u16) {
                let along = usize::from(side.dx() != 0);
                open[*side as usize & 3] |=
                    mask(left[along].min(right[along]).into(), usize::from(left[along].max(right[along])) - 1);
            }
            for side in Dir::STRAIGHT {
                let along = usize::from(side.dx() != 0);
                let mut shut = mask(min[along].into(), max[along].into()) & !open[side as usize];
                let mut ends = [if side.dx() + side.dz() > 0 { [max[0] + 1, max[1] + 1] } else { min }; 2];
                while shut != 0 {
                    let first = shut.trailing_zeros() as u8;
                    (ends[0][along], ends[1][along]) = (first, first + (shut >> first).trailing_ones() as u8);
                    self.walls.try_push(Wall { ends, side })?;
                    shut &= !mask(0, usize::from(ends[1][along]) - 1);
                }
            }
            self.lots[lot].walls = [start, self.walls.len() as u32];
        }
        Ok(())
    }

    #[inline]
    pub fn ends_of_wall(&self, wall: &Wall) -> [DVec2; 2] {
        [self.point(wall.ends[0]), self.point(wall.ends[1])]
    }

    pub(super) fn bytes(&self) -> usize {
        self.lots.bytes() + self.portals.bytes() + self.seams.bytes() + self.doors.bytes() + self.walls.bytes()
    }
}

impl Portal {
    /// Given that it is a nook's.
    pub fn leads_out_of_a_nook(&self) -> bool {
        self.passage == Passage::OutOfANook || self.is_on_a_seam
    }

    /// Its left and right end from its district's corner, without their slivers.
    #[inline(always)]
    pub fn rough_ends(&self) -> [Vec2; 2] {
        let point = |[x, z]: [u8; 2]| Vec2::new((x / 2).into(), (z / 2).into());
        [point(self.left), point(self.right)]
    }
}

/// What cutting needs, kept so that an edit does not allocate.
#[derive(Default)]
pub(super) struct Workshop {
    storeys: Storeys,
    nooks: super::nooks::Nooks,
    pub portals: Vec<Portal>,
}

impl Workshop {
    pub fn cut(
        &mut self,
        level: &Level,
        links: &Links,
        (number, district): (u32, &mut District),
        leaves: &mut [Leaf],
    ) -> Result<()> {
        let Self { storeys, nooks, .. } = self;
        district.lots.clear();
        district.portals.clear();
        district.seams.clear();
        district.doors.clear();
        let mut plan = Plan::default();
        storeys.each(level, links, district.rect(), leaves, |storey| {
            let first = district.lots.len();
            let lot = Lot { storey: storey.number, is_even: storey.is_even, ..Lot::default() };
            carve(storey.parts, |min, max| district.lots.try_push(Lot { min, max, ..lot }))?;
            crate::check::at_most(
                "rectangles of ground in 64 × 64 columns",
                district.lots.len() as u64,
                u16::MAX.into(),
            )?;
            plan.draw(&district.lots, first);
            for lot in first..district.lots.len() {
                plan.find_portals(links, storey, district, LotId { district: number, lot: lot as u16 })?;
                district.list_doors(storey, lot)?;
            }
            Ok(())
        })?;
        nooks.mark(district)?;
        district.is_cut = true;
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.storeys.bytes() + self.nooks.bytes() + self.portals.bytes()
    }
}

impl District {
    fn list_doors(&mut self, storey: &Storey, lot: usize) -> Result<()> {
        let (Lot { min, max, .. }, first) = (self.lots[lot], self.doors.len() as u32);
        for z in (min[1].div_ceil(2)..max[1] / 2 + 1).filter(|_| storey.has_doors) {
            for x in ones(storey.doors[usize::from(z)].into()).filter(|x| (min[0]..=max[0]).contains(&(2 * x))) {
                self.doors.try_push(storey.node([x, z]))?;
            }
        }
        self.lots[lot].doors = [first, self.doors.len() as u32];
        Ok(())
    }
}
