//! Symmetric shadowcasting (Ford, 2020), over the four quarters round a square or the six sixths round a hexagon.
//!
//! A sector is scanned in rows that lie ever deeper. A wall shades the slopes between the two ends of its place in its row.
//! A floor is seen if its very middle is lit, which makes sight symmetric, and a wall if any of it is.

use std::ops::Range;

use smallvec::SmallVec;

use super::Sight;
use super::opacity::Window;
use crate::level::{CELL_COST, Rules};
use crate::limits::MAX_RANGE_CELLS;
use crate::memory::TryGrow;
use crate::space::{Column, Hexagons};
use crate::{Cell, Result};

const DEPTHS: usize = MAX_RANGE_CELLS as usize + 1;

/// So many places across for so many rows deep. The second is above zero.
#[derive(Clone, Copy)]
struct Slope(i32, i32);

/// The part of a row that is lit.
#[derive(Clone, Copy)]
struct Row {
    depth: i32,
    from: Slope,
    to: Slope,
}

/// One sector's scan.
struct Sector<'a, Locate> {
    /// The column at a depth and a place across.
    locate: Locate,
    /// For each depth that is in range, the farthest place across that is.
    widths: &'a [u16],
    /// The slope of its first edge, as a whole number. That of its last is 1.
    first: i32,
    /// For each of those edges, which it shares with a neighbour: the depths at which a cell has been listed.
    listed: [&'a mut [bool; DEPTHS]; 2],
}

pub(super) fn cast(window: &mut Window, rules: &Rules, sight: &Sight, seen: &mut Vec<Cell>) -> Result<()> {
    let eye = sight.eye.column();
    seen.clear();
    if !window.rect.contains(eye) {
        return Ok(());
    }
    seen.try_push(sight.eye)?;
    let mut listed = [[false; DEPTHS]; 6];
    let Some(hexagons) = rules.options.hexagons else {
        let widths = [0, 1].map(|axis| widths_along(axis, rules, window, sight));
        for (quarter, [x, z]) in [[1, 0], [0, 1], [-1, 0], [0, -1]].into_iter().enumerate() {
            let locate = |depth: i32, across: i32| eye.offset(x * depth - z * across, z * depth + x * across);
            let listed = listed.get_disjoint_mut([quarter, (quarter + 1) % 4]).expect("they differ");
            Sector { locate, widths: &widths[quarter % 2], first: -1, listed }.scan(window, sight.eye.y, seen)?;
        }
        return Ok(());
    };
    let (middle, widths) = (hexagons.doubled(eye), &[u16::MAX; DEPTHS][..=sight.range as usize]);
    for (sixth, outward) in Hexagons::AROUND.into_iter().enumerate() {
        let onward = Hexagons::AROUND[(sixth + 2) % 6];
        let locate = |depth: i32, across: i32| {
            hexagons.undoubled([0, 1].map(|axis| middle[axis] + outward[axis] * depth + onward[axis] * across))
        };
        let listed = listed.get_disjoint_mut([sixth, (sixth + 1) % 6]).expect("they differ");
        Sector { locate, widths, first: 0, listed }.scan(window, sight.eye.y, seen)?;
    }
    Ok(())
}

/// For the sectors that look along an axis.
fn widths_along(axis: usize, rules: &Rules, window: &Window, sight: &Sight) -> SmallVec<[u16; DEPTHS]> {
    let limit = f64::from(sight.range) * CELL_COST as f64 * (1.0 + 1e-9);
    let is_in_range = |depth: i32, across: i32| {
        let [dx, dz] = if axis == 0 { [depth, across] } else { [across, depth] };
        rules.line_length(dx, dz, 0) <= limit
    };
    let mut widths = SmallVec::new();
    let mut width = sight.range as i32;
    let deepest = width.min([window.rect.width(), window.rect.depth()][axis] as i32);
    for depth in (0..=deepest).take_while(|&depth| is_in_range(depth, 0)) {
        while width > 0 && !is_in_range(depth, width.min(depth)) {
            width = width.min(depth) - 1;
        }
        widths.push(width as u16);
    }
    widths
}

impl Row {
    /// The places that any light falls on.
    #[inline(always)]
    fn places(self) -> [i32; 2] {
        let nearest = |Slope(across, deep): Slope| (2 * self.depth * across + deep).div_euclid(2 * deep);
        [nearest(self.from), -nearest(Slope(-self.to.0, self.to.1))]
    }

    #[inline(always)]
    fn lights_the_middle_of(self, across: i32) -> bool {
        (across * self.from.1 >= self.depth * self.from.0) & (across * self.to.1 <= self.depth * self.to.0)
    }
}

impl<Locate: Fn(i32, i32) -> Column> Sector<'_, Locate> {
    fn scan(&mut self, window: &mut Window, y: i32, seen: &mut Vec<Cell>) -> Result<()> {
        let mut rows = SmallVec::<[Row; 64]>::new();
        rows.push(Row { depth: 1, from: Slope(self.first, 1), to: Slope(1, 1) });
        while let Some(row @ Row { depth, .. }) = rows.pop() {
            let Some(width) = self.widths.get(depth as usize).copied().map(i32::from) else { continue };
            let [first, last] = row.places();
            let (first, last) = (first.max(-width), last.min(width));
            seen.make_room((last - first + 1).max(0) as usize)?;
            let mut across = first;
            while across <= last {
                let start = across;
                while across <= last && !window.is_opaque((self.locate)(depth, across))? {
                    across += 1;
                }
                if across > start {
                    self.list_floors(row, start..across, y, seen);
                    let edge = |place: i32| Slope(2 * place - 1, 2 * depth);
                    let from = if start == first { row.from } else { edge(start) };
                    rows.push(Row { depth: depth + 1, from, to: if across > last { row.to } else { edge(across) } });
                }
                let wall = (self.locate)(depth, across);
                if across <= last && window.rect.contains(wall) && self.is_new(depth, across) {
                    seen.push(Cell::new(wall.x, y, wall.z));
                }
                across += 1;
            }
        }
        Ok(())
    }

    /// Only the two at the ends of a run can be half in shadow, or listed already.
    #[inline(always)]
    fn list_floors(&mut self, row: Row, run: Range<i32>, y: i32, seen: &mut Vec<Cell>) {
        let mut is_left_out = |across| !(row.lights_the_middle_of(across) && self.is_new(row.depth, across));
        let start = run.start + i32::from(is_left_out(run.start));
        let end = run.end - i32::from(run.len() > 1 && is_left_out(run.end - 1));
        let columns = (start..end).map(|across| (self.locate)(row.depth, across));
        seen.extend(columns.map(|column| Cell::new(column.x, y, column.z)));
    }

    #[inline(always)]
    fn is_new(&mut self, depth: i32, across: i32) -> bool {
        let is_on_an_edge = across == self.first * depth || across == depth;
        !is_on_an_edge || !std::mem::replace(&mut self.listed[usize::from(across == depth)][depth as usize], true)
    }
}
