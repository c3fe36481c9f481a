//! Finding where lots meet: within a storey when it is cut, and across its *seams* once the other side has been too.

use super::district::{District, Lot, Passage, Portal};
use super::storeys::{Storey, square_of};
use super::{Atlas, LotId, SIDE};
use crate::Result;
use crate::level::{Level, Node};
use crate::links::Links;
use crate::memory::TryGrow;
use crate::search::neighbour;
use crate::space::Dir;

const PARTS: usize = 2 * SIDE as usize;
const NO_LOT: u16 = u16::MAX;

/// A stretch of a lot's side beyond which the ground goes on in another storey or district.
#[derive(Clone, Copy)]
pub(super) struct Seam {
    pub lot: u16,
    side: Dir,
    span: [u8; 2],
    /// The floor that owns the first part beyond it.
    pub beyond: Node,
}

impl Seam {
    /// As if it were one portal, which leads nowhere.
    pub fn as_a_portal(&self, district: &District) -> Portal {
        portal(&district.lots[usize::from(self.lot)], self.side, self.span, LotId::default())
    }
}

/// The axis that a side runs along.
fn axis_along(side: Dir) -> usize {
    usize::from(side.dx() != 0)
}

/// The part of a lot that lies at its side, at a place along that.
fn part_at(lot: &Lot, side: Dir, place: u8) -> [u8; 2] {
    let mut part = if side.dx() + side.dz() > 0 { lot.max } else { lot.min };
    part[axis_along(side)] = place;
    part
}

fn portal(from: &Lot, side: Dir, [first, last]: [u8; 2], to: LotId) -> Portal {
    let [low, high] = [first, last + 1].map(|place| {
        let mut corner = part_at(from, side, place);
        corner[1 - axis_along(side)] += u8::from(side.dx() + side.dz() > 0);
        corner
    });
    let [left, right] = if matches!(side, Dir::East | Dir::North) { [high, low] } else { [low, high] };
    Portal { to, left, right, side, passage: Passage::Through, is_on_a_seam: false }
}

/// The floor that owns the part beside one of `node`'s, if there is such a part and it is another floor's.
fn owner_beside(links: &Links, node: Node, part: [u8; 2], side: Dir) -> Option<Node> {
    let (along, is_onward) = (axis_along(side), side.dx() + side.dz() > 0);
    let other = neighbour(links, node, side).filter(|_| (part[1 - along] % 2 == 1) == is_onward)?;
    let has_a_square = || square_of(links, [Dir::East, Dir::South].map(|dir| neighbour(links, other, dir))).is_some();
    (is_onward || part[along].is_multiple_of(2) || has_a_square()).then_some(other)
}

/// The lot of each part of one storey.
pub(super) struct Plan([[u16; PARTS]; PARTS]);

impl Default for Plan {
    fn default() -> Self {
        Self([[NO_LOT; PARTS]; PARTS])
    }
}

impl Plan {
    /// Takes in the lots from `first` on. Those before them stay, but count no more.
    pub fn draw(&mut self, lots: &[Lot], first: usize) {
        for (number, Lot { min, max, .. }) in lots.iter().enumerate().skip(first) {
            for row in &mut self.0[min[1].into()..=max[1].into()] {
                row[min[0].into()..=max[0].into()].fill(number as u16);
            }
        }
    }

    pub fn find_portals(&self, links: &Links, storey: &Storey, district: &mut District, id: LotId) -> Result<()> {
        let (number, lot, first) = (id.lot, district.lots[usize::from(id.lot)], district.portals.len() as u32);
        for side in Dir::STRAIGHT {
            let along = axis_along(side);
            let mut place = lot.min[along];
            while place <= lot.max[along] {
                let (part @ [x, z], mut last) = (part_at(&lot, side, place), place);
                let [next_x, next_z] =
                    [x.wrapping_add(side.dx() as u8), z.wrapping_add(side.dz() as u8)].map(usize::from);
                if next_x < PARTS && next_z < PARTS && storey.parts[next_z] >> next_x & 1 != 0 {
                    let other = self.0[next_z][next_x];
                    last = lot.max[along].min(district.lots[usize::from(other)].max[along]);
                    district.portals.try_push(portal(&lot, side, [place, last], LotId { lot: other, ..id }))?;
                } else if storey.rim[usize::from(z / 2)] >> (x / 2) & 1 != 0
                    && let Some(beyond) = owner_beside(links, storey.node([x / 2, z / 2]), part, side)
                {
                    let goes_on = |seam: &&mut Seam| (seam.lot, seam.side, seam.span[1] + 1) == (number, side, place);
                    match district.seams.last_mut().filter(goes_on) {
                        Some(seam) => seam.span[1] = place,
                        None => district.seams.try_push(Seam { lot: number, side, span: [place; 2], beyond })?,
                    }
                }
                place = last + 1;
            }
        }
        district.lots[usize::from(number)].portals = [first, district.portals.len() as u32];
        Ok(())
    }
}

impl Atlas {
    /// Finds a district's portals across its seams. All that those lead to is cut. After an error, it has to be cut again.
    pub(super) fn join(&mut self, level: &Level, links: &Links, number: u32) -> Result<()> {
        let mut portals = std::mem::take(&mut self.workshop.portals);
        portals.clear();
        for lot in 0..self.districts[number as usize].lots.len() {
            let (district, first) = (&self.districts[number as usize], portals.len());
            portals.try_extend(district.portals(lot as u16).iter().filter(|portal| !portal.is_on_a_seam).copied())?;
            for &seam in district.seams(lot as u16) {
                self.cross_seam(level, links, number, seam, &mut portals)?;
            }
            let (own, is_into_a_nook) = (&mut portals[first..], |it: &Portal| it.passage == Passage::IntoANook);
            own.sort_unstable_by_key(|portal| (is_into_a_nook(portal), portal.side as u8, portal.left));
            let through = own.partition_point(|portal| !is_into_a_nook(portal));
            let lot = &mut self.districts[number as usize].lots[lot];
            (lot.portals, lot.first_into_a_nook) = ([first as u32, portals.len() as u32], (first + through) as u32);
        }
        let district = &mut self.districts[number as usize];
        district.portals.clear();
        district.portals.make_room(portals.len())?;
        district.portals.extend_from_slice(&portals);
        district.find_walls()?;
        (district.is_joined, self.workshop.portals) = (true, portals);
        Ok(())
    }

    fn cross_seam(
        &self,
        level: &Level,
        links: &Links,
        number: u32,
        seam: Seam,
        portals: &mut Vec<Portal>,
    ) -> Result<()> {
        let Seam { lot, side, span: [mut place, end], .. } = seam;
        let (own, along) = (LotId { district: number, lot }, axis_along(side));
        let (lot, corner) = (self.lot(own), self.districts[number as usize].corner);
        let first = portals.len();
        while place <= end {
            let part @ [x, z] = part_at(lot, side, place);
            let floor = self.floor_by(level, links, own, corner.offset((x / 2).into(), (z / 2).into()));
            let beyond = neighbour(links, floor, side).expect("there is ground beyond a seam");
            let other = self.lot_at(links, beyond, [0, 1].map(|axis| (part[axis] % 2 == 1) == (axis == along)));
            let last = end.min(self.lot(other).max[along]);
            portals.try_push(Portal { is_on_a_seam: true, ..portal(lot, side, [place, last], other) })?;
            place = last + 1;
        }
        let (across, is_into_a_nook) = (&mut portals[first..], |portal: &Portal| self.lot(portal.to).is_a_nook);
        if !across.iter().all(is_into_a_nook) {
            across.iter_mut().filter(|it| is_into_a_nook(it)).for_each(|portal| portal.passage = Passage::IntoANook);
        }
        Ok(())
    }
}
