//! The floors under some polygons that were laid flat together, and so have one floor at most in each column.

use std::num::NonZeroU32;

use glam::DVec2;

use super::MAX_SIDE;
use super::relief::Relief;
use crate::Result;
use crate::level::Node;
use crate::links::Links;
use crate::memory::TryGrow;
use crate::space::{Column, Height};

/// A district reaches into at most so many tiles along each side.
const TILES: usize = 5;

/// Columns count from the district's corner.
#[derive(Default)]
pub(crate) struct Storey {
    /// From `first_row` on, a bit for each column that has a floor, but for those on the far border.
    rows: Vec<u64>,
    /// A bit for each row that has a floor there.
    far_border: [u64; 2],
    first_row: i32,
    /// The sheet that it has first met in each tile, plus 1.
    sheets: [Option<NonZeroU32>; TILES * TILES],
    /// The first and the last column of each stretch that lies on another sheet, with that sheet. In order.
    strays: Vec<([u8; 2], u8, u32)>,
    /// Any of its floors, and that one's height.
    pub model: Node,
    height: Height,
    pub(super) relief: Relief,
    pub is_level: bool,
    pub has_one_cost: bool,
}

fn tile_of(column: Column) -> usize {
    (column.z >> 4) as usize * TILES + (column.x >> 4) as usize
}

impl Storey {
    /// Takes so many floors of one row of a sheet. They come row by row.
    pub(super) fn add(&mut self, links: &Links, first: Node, start: Column, count: u8) -> Result<()> {
        if self.rows.is_empty() {
            let (first_row, height) = (start.z, links.height(first));
            *self = Self { first_row, model: first, height, is_level: true, has_one_cost: true, ..Self::default() };
        }
        let row = (start.z - self.first_row) as usize;
        if row >= self.rows.len() {
            self.rows.make_room(if row == 4 { (MAX_SIDE + 1 - start.z) as usize } else { 1 })?;
            self.rows.grow_to(row + 1, 0)?;
        }
        if start.x == MAX_SIDE {
            self.far_border[row / 64] |= 1 << (row % 64);
        } else {
            self.rows[row] |= ((1 << count) - 1) << start.x;
        }
        let sheet = first.sheet() as u32;
        if self.sheets[tile_of(start)].get_or_insert(NonZeroU32::MIN.saturating_add(sheet)).get() - 1 != sheet {
            self.strays.try_push(([start.z as u8, start.x as u8], start.x as u8 + count - 1, sheet))?;
        }
        if self.is_level || self.has_one_cost {
            let [is_level, has_one_cost] = links.are_like(self.model, first, count, self.is_level);
            self.is_level &= is_level;
            self.has_one_cost &= has_one_cost;
        }
        Ok(())
    }

    /// Comes after the last floor.
    pub(super) fn finish(&mut self, links: &Links) -> Result<()> {
        self.rows.shrink_to_fit();
        if links.body.is_some() && !self.is_level {
            let rows = [self.first_row, self.first_row + self.rows.len() as i32 - 1];
            let height_in = |column| self.floor_in(column).map(|floor| links.height(floor));
            self.relief = Relief::survey(links.class.size, rows, self.height, height_in)?;
        }
        Ok(())
    }

    /// About the height at a point of its polygons, as a body feels it.
    #[inline(always)]
    pub fn height_at(&self, links: &Links, at: DVec2) -> f64 {
        if self.is_level {
            return self.height.into();
        }
        self.relief.height_at(at).unwrap_or_else(|| self.height_by(links, at))
    }

    #[inline(never)]
    fn height_by(&self, links: &Links, at: DVec2) -> f64 {
        links.height(self.floor_by(at)).into()
    }

    pub fn is_even(&self) -> bool {
        self.is_level && self.has_one_cost
    }

    #[inline]
    pub fn floor_in(&self, column: Column) -> Option<Node> {
        let row = (column.z - self.first_row) as usize;
        let bits = self.rows.get(row)?;
        let bits = if column.x == MAX_SIDE {
            self.far_border[row / 64] >> (row % 64)
        } else {
            bits.checked_shr(column.x as u32)?
        };
        if bits & 1 == 0 {
            return None;
        }
        let sheet = if self.strays.is_empty() { None } else { self.stray_sheet(column) };
        Some(Node::new(sheet.or(self.sheets[tile_of(column)].map(|sheet| sheet.get() - 1))?, column.slot()))
    }

    fn stray_sheet(&self, Column { x, z }: Column) -> Option<u32> {
        let after = self.strays.partition_point(|stray| stray.0 <= [z as u8, x as u8]);
        let &([row, _], last, sheet) = self.strays[..after].last()?;
        (row == z as u8 && x as u8 <= last).then_some(sheet)
    }

    /// The floor that is nearest to a point of its polygons.
    #[inline]
    pub fn floor_by(&self, at: DVec2) -> Node {
        self.floor_in(Column { x: (at.x + 0.5) as i32, z: (at.y + 0.5) as i32 })
            .unwrap_or_else(|| self.floor_around(at))
    }

    fn floor_around(&self, at: DVec2) -> Node {
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dz)| Column::holding(at).offset(dx, dz));
        let floors = corners
            .into_iter()
            .filter_map(|column| Some((column.corner().distance_squared(at), self.floor_in(column)?)));
        floors.min_by_key(|floor| floor.0.to_bits()).map_or(self.model, |floor| floor.1)
    }

    pub fn bytes(&self) -> usize {
        self.rows.bytes() + self.strays.bytes() + self.relief.bytes()
    }
}
