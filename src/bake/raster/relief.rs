//! A height map in grid space. Its triangles are made only where they are needed.

use std::sync::Arc;

use glam::{DAffine3, DVec3};

use super::face::Finish;
use super::soup::rect_of;
use crate::Result;
use crate::space::{Rect, floor};

/// Samples one unit apart, row by row along x, the first at x = 0 and z = 0.
#[derive(PartialEq)]
pub(crate) struct Samples {
    pub width: usize,
    /// NaN where there is a hole.
    pub heights: Vec<f32>,
    /// For each square between four samples, whether it is a hole. It may be empty.
    pub holes: Vec<bool>,
    /// The least and the greatest height.
    pub range: [f32; 2],
}

pub(crate) struct Relief {
    samples: Arc<Samples>,
    to_grid: DAffine3,
    finish: Finish,
    pub(super) bounds: [DVec3; 2],
}

/// The box that holds another once that is transformed.
fn transformed([min, max]: [DVec3; 2], transform: DAffine3) -> [DVec3; 2] {
    let middle = transform.transform_point3(min.midpoint(max));
    let half = transform.matrix3.abs() * (max - min) / 2.0;
    [middle - half, middle + half]
}

impl Relief {
    pub fn new(samples: Arc<Samples>, to_grid: DAffine3, finish: Finish) -> Self {
        let (width, depth) = (samples.width, samples.heights.len() / samples.width);
        let [low, high] = samples.range.map(f64::from);
        let own = [DVec3::Y * low, DVec3::new((width - 1) as f64, high, (depth - 1) as f64)];
        Self { bounds: transformed(own, to_grid), samples, to_grid, finish }
    }

    /// Visits at least those that reach into `rect`.
    pub(super) fn each_triangle(
        &self,
        rect: Rect,
        mut visit: impl FnMut([DVec3; 3], Finish) -> Result<()>,
    ) -> Result<()> {
        if rect_of(self.bounds).clipped(rect).area() == 0 {
            return Ok(());
        }
        let Samples { width, heights, holes, .. } = &*self.samples;
        let (near, far) = (rect.min.corner(), rect.max.corner() + 1.0);
        let shaft = [DVec3::new(near.x, self.bounds[0].y, near.y), DVec3::new(far.x, self.bounds[1].y, far.y)];
        let [min, max] = transformed(shaft, self.to_grid.inverse());
        let squares = |min: f64, max: f64, samples: usize| {
            floor(min).max(0) as usize..(floor(max).saturating_add(1).max(0) as usize).min(samples - 1)
        };
        let point = |x: usize, z: usize| {
            self.to_grid.transform_point3(DVec3::new(x as f64, heights[z * width + x].into(), z as f64))
        };
        for z in squares(min.z, max.z, heights.len() / width) {
            for x in squares(min.x, max.x, *width).filter(|x| holes.get(z * (width - 1) + x) != Some(&true)) {
                let [first, east, south, last] = [point(x, z), point(x + 1, z), point(x, z + 1), point(x + 1, z + 1)];
                let whole = [[first, south, east], [east, south, last]].into_iter();
                whole
                    .filter(|corners| !corners.iter().any(|corner| corner.is_nan()))
                    .try_for_each(|corners| visit(corners, self.finish))?;
            }
        }
        Ok(())
    }
}
