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
use crate::grid::{Column, Dir, Level, Links, Node, Rect};
use crate::memory::TryGrow;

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
    /// Where its entries end in its district's lists.
    pub(super) inner_end: u32,
    pub(super) outer_end: u32,
    pub(super) doors_end: u32,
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
    pub(super) district: u32,
    pub(super) lot: u16,
    /// Its ends as one goes through it, at the corners of parts.
    pub(super) left: [u8; 2],
    pub(super) right: [u8; 2],
    pub side: Dir,
    /// Whether it leads into a [nook](super::nooks), or out of one.
    pub is_into_a_nook: bool,
    pub is_out_of_a_nook: bool,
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
    /// The portals within a storey, and those across its seams.
    pub(super) inner: Vec<Portal>,
    pub(super) outer: Vec<Portal>,
    pub(super) seams: Vec<Seam>,
    /// The floors that have a link which is no part of the ground: a one-way step, a helper edge or a leap.
    doors: Vec<Node>,
}

impl District {
    pub(super) fn at(corner: Column, clock: u64) -> Self {
        Self { corner, changed_at: clock, ..Self::default() }
    }

    pub(super) fn rect(&self) -> Rect {
        Rect { min: self.corner, max: self.corner.offset(SIDE - 1, SIDE - 1) }
    }

    #[inline]
    fn entries<'a, T>(&self, list: &'a [T], lot: u16, end: impl Fn(&Lot) -> u32) -> &'a [T] {
        let first = lot.checked_sub(1).map_or(0, |before| end(&self.lots[usize::from(before)]));
        &list[first as usize..end(&self.lots[usize::from(lot)]) as usize]
    }

    #[inline]
    pub fn portals(&self, lot: u16) -> impl Iterator<Item = &Portal> + Clone {
        let [inner, outer] = self.portal_lists(lot);
        inner.iter().chain(outer)
    }

    #[inline(always)]
    pub fn portal_lists(&self, lot: u16) -> [&[Portal]; 2] {
        [self.inner_portals(lot), self.entries(&self.outer, lot, |lot| lot.outer_end)]
    }

    /// In lattice space.
    #[inline]
    pub fn corner(&self) -> DVec2 {
        self.corner.corner()
    }

    #[inline]
    pub fn inner_portals(&self, lot: u16) -> &[Portal] {
        self.entries(&self.inner, lot, |lot| lot.inner_end)
    }

    #[inline]
    pub fn doors(&self, lot: u16) -> &[Node] {
        self.entries(&self.doors, lot, |lot| lot.doors_end)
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

    #[inline]
    pub fn end(&self, portal: &Portal, hand: usize) -> DVec2 {
        self.point([portal.left, portal.right][hand])
    }

    /// Visits the stretches of a lot's sides that are no portals.
    #[inline]
    pub fn each_wall(&self, lot: u16, mut visit: impl FnMut(Dir, [DVec2; 2])) {
        let Lot { min, max, .. } = self.lots[usize::from(lot)];
        let mut open = [0_u128; 4];
        for Portal { left, right, side, .. } in self.portals(lot) {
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
                visit(side, [self.point(ends[0]), self.point(ends[1])]);
                shut &= !mask(0, usize::from(ends[1][along]) - 1);
            }
        }
    }

    /// The lot that a portal of this district, which has this number, leads to.
    #[inline]
    pub fn beyond(number: u32, portal: &Portal) -> LotId {
        LotId { district: if portal.district == Portal::AT_HOME { number } else { portal.district }, lot: portal.lot }
    }

    pub(super) fn bytes(&self) -> usize {
        self.lots.bytes() + self.inner.bytes() + self.outer.bytes() + self.seams.bytes() + self.doors.bytes()
    }
}

impl Portal {
    pub(super) const AT_HOME: u32 = u32::MAX;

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
}

impl Workshop {
    pub fn cut(&mut self, level: &Level, links: &Links, district: &mut District, leaves: &mut [Leaf]) -> Result<()> {
        let Self { storeys, nooks } = self;
        district.lots.clear();
        district.inner.clear();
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
                plan.find_portals(links, storey, district, lot as u16)?;
                district.list_doors(storey, lot)?;
            }
            Ok(())
        })?;
        nooks.mark(district)?;
        district.is_cut = true;
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.storeys.bytes() + self.nooks.bytes()
    }
}

impl District {
    fn list_doors(&mut self, storey: &Storey, lot: usize) -> Result<()> {
        let Lot { min, max, .. } = self.lots[lot];
        for z in (min[1].div_ceil(2)..max[1] / 2 + 1).filter(|_| storey.has_doors) {
            for x in ones(storey.doors[usize::from(z)].into()).filter(|x| (min[0]..=max[0]).contains(&(2 * x))) {
                self.doors.try_push(storey.node([x, z]))?;
            }
        }
        self.lots[lot].doors_end = self.doors.len() as u32;
        Ok(())
    }
}
