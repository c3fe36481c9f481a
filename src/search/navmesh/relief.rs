//! A storey's heights at about every body's width, so that a line over hills is timed without reading its floors.

use glam::{DVec2, Vec2};

use super::MAX_SIDE;
use crate::Result;
use crate::memory::TryGrow;
use crate::space::{CELL_HEIGHT, Column, Height};

/// A square is smooth if its middle is this near to the mean of its corners, as a share of its side.
const ROUGHNESS: f32 = 0.05;
/// It is steep if the mean of the squares of its slopes along x and z is over this, as for slopes of 1 in 6.
const STEEP: f32 = 0.028;
/// The widest square has 2 to this power columns a side.
const MOST_SHIFT: u32 = 4;

/// Columns count from the district's corner.
#[derive(Default)]
pub(super) struct Relief {
    /// At the corners of the squares, row by row, above the `base`. Not a number where there is no floor.
    heights: Vec<f32>,
    /// For each row of squares, a bit for each that is smooth.
    smooth: Vec<u32>,
    base: f64,
    /// Squares to a column.
    scale: f32,
    first_row: u32,
    width: u32,
    /// Whether its slopes matter to the choice of a route.
    pub is_steep: bool,
}

impl Relief {
    /// For the rows of columns from one to another. It is empty where a body is no wider than a column.
    pub fn survey(
        body_width: i32,
        [first, last]: [i32; 2],
        base: Height,
        height_in: impl Fn(Column) -> Option<Height>,
    ) -> Result<Self> {
        let shift = body_width.ilog2().min(MOST_SHIFT);
        let side = 1 << shift;
        let (first_row, last_row) = ((first + side - 1) >> shift, last >> shift);
        if shift == 0 || last_row <= first_row {
            return Ok(Self::default());
        }
        let width = (MAX_SIDE >> shift) + 1;
        let mut relief = Self {
            base: base.into(),
            scale: 1.0 / side as f32,
            first_row: first_row as u32,
            width: width as u32,
            ..Self::default()
        };
        let height = |x, z| height_in(Column { x, z }).map_or(f32::NAN, |height| (height - base) as f32);
        relief.heights.make_room((width * (last_row - first_row + 1)) as usize)?;
        for row in first_row..=last_row {
            relief.heights.extend((0..width).map(|place| height(place << shift, row << shift)));
        }
        let height_of_a_side = (side * CELL_HEIGHT) as f32;
        let tolerance = ROUGHNESS * height_of_a_side;
        for (row, corners) in (first_row..).zip(relief.heights.windows(2 * width as usize).step_by(width as usize)) {
            let (near, far) = corners.split_at(width as usize);
            let is_smooth = |place: usize| {
                let mean = (near[place] + near[place + 1] + far[place] + far[place + 1]) / 4.0;
                let middle = || height(((place as i32) << shift) + side / 2, (row << shift) + side / 2);
                !mean.is_nan() && (middle() - mean).abs() <= tolerance
            };
            relief.smooth.try_push((0..near.len() - 1).map(|place| u32::from(is_smooth(place)) << place).sum())?;
        }
        relief.is_steep = relief.mean_squared_rise() > STEEP * height_of_a_side * height_of_a_side;
        Ok(relief)
    }

    /// Across its smooth squares.
    fn mean_squared_rise(&self) -> f32 {
        let (width, mut sum, mut count) = (self.width as usize, 0.0, 0.0);
        for (row, smooth) in self.smooth.iter().enumerate() {
            for corner in (0..width - 1).filter(|place| smooth >> place & 1 == 1).map(|place| row * width + place) {
                let rises = Vec2::new(self.heights[corner + 1], self.heights[corner + width]) - self.heights[corner];
                sum += rises.length_squared();
                count += 2.0;
            }
        }
        sum / f32::max(count, 1.0)
    }

    /// What it adds to a straight line, given the lengths of a cell's sides and of a unit of height. Squares that are not
    /// smooth are bridged.
    pub fn climb(&self, [from, to]: [DVec2; 2], cell: DVec2, rise: f64) -> f64 {
        let count = ((to - from).abs().max_element() * f64::from(self.scale) / 2.0) as u32 + 1;
        let step = (to - from) / f64::from(count);
        let (run, mut last, mut extra) = ((step * cell).length(), None, 0.0);
        for number in (0..=count).map(f64::from) {
            // The far borders lie in no square.
            let at = (from + step * number).min(DVec2::splat(f64::from(MAX_SIDE) - 0.01));
            let Some(height) = self.height_at(at) else { continue };
            if let Some((before, old)) = last.replace((number, height)) {
                let run = run * (number - before);
                extra += DVec2::new(run, (height - old) * rise).length() - run;
            }
        }
        extra
    }

    /// `None` unless the point's square is smooth.
    #[inline(always)]
    pub fn height_at(&self, at: DVec2) -> Option<f64> {
        let at = at.as_vec2() * self.scale;
        let square = at.as_ivec2();
        let row = (square.y as u32).wrapping_sub(self.first_row);
        if self.smooth.get(row as usize)?.checked_shr(square.x as u32)? & 1 == 0 {
            return None;
        }
        let corners = &self.heights[(row * self.width + square.x as u32) as usize..][..self.width as usize + 2];
        let Vec2 { x: across, y: down } = at - square.as_vec2();
        let along = |row: &[f32]| row[0] + (row[1] - row[0]) * across;
        let (near, far) = (along(corners), along(&corners[self.width as usize..]));
        Some(self.base + f64::from(near + (far - near) * down))
    }

    pub fn bytes(&self) -> usize {
        self.heights.bytes() + self.smooth.bytes()
    }
}
