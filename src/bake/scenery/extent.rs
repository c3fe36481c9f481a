//! Where scenery lies on a level, and where one differs from another.

use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec3};
use rustc_hash::FxHashMap;

use super::form::Form;
use super::{Piece, Scenery};
use crate::level::Level;
use crate::memory::{TryGrow, TryRoom, try_collect};
use crate::{Grid, Result};

/// Changes within one square of so many cells are baked together.
const NEIGHBOURHOOD: f64 = 32.0;

/// A box by its least and its greatest corner.
pub(crate) type Extent = [DVec3; 2];

fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Extent> {
    points.into_iter().map(|point| [point; 2]).reduce(union)
}

fn union(a: Extent, b: Extent) -> Extent {
    [a[0].min(b[0]), a[1].max(b[1])]
}

impl Form {
    /// In its own space, with a 2D shape in x and y.
    pub(super) fn extent(&self) -> Extent {
        let about_the_origin = |half: DVec3| Some([-half, half]);
        let extent = match self {
            Self::Triangles(model) => around(model.vertices.iter().map(|vertex| vertex.as_dvec3())),
            Self::Box(size) => about_the_origin(size.as_dvec3() / 2.0),
            &Self::Round { radius, shaft, is_capped } => {
                about_the_origin(DVec3::new(radius, shaft / 2.0 + if is_capped { radius } else { 0.0 }, radius))
            }
            Self::HeightMap(samples) => {
                let [width, depth] =
                    [samples.width, samples.heights.len() / samples.width].map(|count| count as f64 - 1.0);
                Some([DVec3::Y * f64::from(samples.range[0]), DVec3::new(width, samples.range[1].into(), depth)])
            }
            Self::Polygon { corners, .. } => around(corners.iter().map(|corner| corner.extend(0.0))),
            Self::Stroke { ends, radius } => {
                around(ends.iter().flat_map(|end| [end - radius, end + radius]).map(|it| it.extend(0.0)))
            }
        };
        extent.unwrap_or_default()
    }
}

impl Piece {
    fn extent_in(&self, space: DAffine3, is_side_view: bool) -> Extent {
        let is_laid_flat = !is_side_view && matches!(self.form, Form::Polygon { .. } | Form::Stroke { .. });
        let corner = |bits: usize| {
            let [x, y, z] = [0, 1, 2].map(|axis| self.extent[bits >> axis & 1][axis]);
            (space * self.to_world).transform_point3(if is_laid_flat {
                DVec3::new(x, z, y)
            } else {
                DVec3::new(x, y, z)
            })
        };
        around((0..8).map(corner)).unwrap_or_default()
    }
}

impl Scenery {
    /// A box in the world that holds all of it, if there is anything. The grid says which way 2D shapes lie.
    pub fn bounds(&self, grid: &Grid) -> Option<[Vec3; 2]> {
        let extents = self.pieces.iter().map(|piece| piece.extent_in(DAffine3::IDENTITY, grid.is_side_view()));
        extents.reduce(union).map(|corners| corners.map(DVec3::as_vec3))
    }

    /// The same in grid space, for it and another together.
    pub(crate) fn extent_with(&self, other: &Self, level: &Level) -> Option<Extent> {
        let to_grid = level.frame.local_to_world().inverse();
        self.pieces.iter().chain(&other.pieces).map(|piece| piece.extent_in(to_grid, level.is_side_view)).reduce(union)
    }

    /// How many of its colliders are vast planes, and in grid space a box around the others.
    pub(crate) fn vast_planes_and_the_rest(&self, level: &Level) -> (usize, Option<Extent>) {
        let to_grid = level.frame.local_to_world().inverse();
        let (mut planes, mut rest) = (0, None);
        for piece in &self.pieces {
            if piece.is_a_vast_plane(to_grid, level.is_side_view) {
                planes += 1;
            } else {
                rest = rest.into_iter().chain([piece.extent_in(to_grid, level.is_side_view)]).reduce(union);
            }
        }
        (planes, rest)
    }

    /// Boxes of grid space around the colliders that only one of the two has: one for each neighbourhood, in order.
    pub(crate) fn differences(&self, other: &Self, level: &Level) -> Result<Vec<Extent>> {
        let place = |piece: &Piece| {
            piece.extent.map(|corner| piece.to_world.transform_point3(corner).to_array().map(f64::to_bits))
        };
        let [own, others] = without_shared_ends(&self.pieces, &other.pieces);
        let mut unmatched = FxHashMap::<_, Vec<&Arc<Piece>>>::default();
        unmatched.make_room(others.len())?;
        others.iter().try_for_each(|piece| unmatched.entry(place(piece)).or_default().try_push(piece))?;
        let to_grid = level.frame.local_to_world().inverse();
        let is_new = |piece: &&Arc<Piece>| {
            let Some(twins) = unmatched.get_mut(&place(piece)) else { return true };
            let twin = twins.iter().rposition(|twin| Arc::ptr_eq(twin, piece) || twin == piece);
            twin.map(|index| twins.swap_remove(index)).is_none()
        };
        let extent = |piece: &Arc<Piece>| piece.extent_in(to_grid, level.is_side_view);
        let mut changed = try_collect(own.iter().filter(is_new).map(extent))?;
        changed.try_extend(unmatched.values().flatten().map(|piece| extent(piece)))?;
        let neighbourhood = |[min, _]: &Extent| [min.z, min.x].map(|at| (at / NEIGHBOURHOOD).floor() as i64);
        changed.sort_unstable_by_key(neighbourhood);
        let groups = changed.chunk_by(|a, b| neighbourhood(a) == neighbourhood(b));
        try_collect(groups.filter_map(|group| group.iter().copied().reduce(union)))
    }
}

/// A level that is put together again from the same sceneries, but for a few, then costs little to compare.
fn without_shared_ends<'a>(first: &'a [Arc<Piece>], second: &'a [Arc<Piece>]) -> [&'a [Arc<Piece>]; 2] {
    let is_shared = |(a, b): &(&Arc<Piece>, &Arc<Piece>)| Arc::ptr_eq(a, b);
    let head = first.iter().zip(second).take_while(is_shared).count();
    let rests = [&first[head..], &second[head..]];
    let tail = rests[0].iter().rev().zip(rests[1].iter().rev()).take_while(is_shared).count();
    rests.map(|rest| &rest[..rest.len() - tail])
}
