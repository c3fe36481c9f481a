//! A collider's geometry, checked and copied. What is round stays so until the size of a cell is known.

use std::sync::Arc;

use glam::{DVec2, Vec2, Vec3};

use super::{Geometry, HeightMap, Navmesh, hull, outline};
use crate::bake::raster::{Model, Samples, Winding};
use crate::error::ensure;
use crate::limits::{MAX_CELLS, MAX_LENGTH, MAX_POLYGON_CORNERS, MAX_TRIANGLES};
use crate::memory::TryGrow;
use crate::{Mesh, Result, check};

#[derive(PartialEq)]
pub(super) enum Form {
    Triangles(Arc<Model>),
    Box(Vec3),
    /// A cylinder, with half a sphere on each end if it `is_capped`.
    Round {
        radius: f64,
        shaft: f64,
        is_capped: bool,
    },
    HeightMap(Arc<Samples>),
    Polygon {
        corners: Vec<DVec2>,
        triangles: Vec<[u32; 3]>,
    },
    Stroke {
        ends: [DVec2; 2],
        radius: f64,
    },
}

fn length(name: &str, value: f32) -> Result<f64> {
    check::within(name, value, 0.0001..=MAX_LENGTH).map(f64::from)
}

fn copy_of<T: Copy>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = Vec::new();
    copy.make_room(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

fn vertices(list: &'static str, vertices: &[Vec3]) -> Result<Vec<Vec3>> {
    let check =
        |(index, &vertex)| check::finite("the position", vertex).map(drop).map_err(|error| error.at(list, index));
    vertices.iter().enumerate().try_for_each(check)?;
    copy_of(vertices)
}

fn flat_point(name: &str, point: Vec2) -> Result<DVec2> {
    ensure!(point.is_finite(), "{name} is ({:?}, {:?}); every coordinate must be finite", point.x, point.y);
    Ok(point.as_dvec2())
}

impl Form {
    pub fn of(geometry: Geometry) -> Result<Self> {
        let mesh = |mesh: Mesh, winding| {
            let facets = mesh.facets(winding)?;
            Ok(Self::Triangles(Arc::new(Model { vertices: vertices("vertices", mesh.vertices)?, facets, inset: None })))
        };
        match geometry {
            Geometry::Box(size) => {
                let sides =
                    ["the box's size.x", "the box's size.y", "the box's size.z"].into_iter().zip(size.to_array());
                { sides }.try_for_each(|(name, side)| check::within(name, side, 0.0..=MAX_LENGTH).map(drop))?;
                ensure!(
                    size.cmpeq(Vec3::ZERO).bitmask().count_ones() < 2,
                    "the box has no area: two of its sides are 0"
                );
                Ok(Self::Box(size))
            }
            Geometry::Sphere(radius) => {
                Ok(Self::Round { radius: length("the sphere's radius", radius)?, shaft: 0.0, is_capped: true })
            }
            Geometry::Capsule { radius, height } => {
                let (own, whole) = (length("the capsule's radius", radius)?, length("the capsule's height", height)?);
                ensure!(
                    whole >= 1.9999 * own,
                    "the capsule's height is {height:?}; it must be at least twice its radius, {radius:?}"
                );
                Ok(Self::Round { radius: own, shaft: (whole - 2.0 * own).max(0.0), is_capped: true })
            }
            Geometry::Cylinder { radius, height } => Ok(Self::Round {
                radius: length("the cylinder's radius", radius)?,
                shaft: length("the cylinder's height", height)?,
                is_capped: false,
            }),
            Geometry::Hull(points) => {
                let mut model = Model { vertices: vertices("points", points)?, ..Model::default() };
                model.add(Winding::Outward, hull::triangles(points)?)?;
                Ok(Self::Triangles(Arc::new(model)))
            }
            Geometry::Triangles(triangles) => mesh(triangles, Winding::Outward),
            Geometry::ClockwiseTriangles(triangles) => mesh(triangles, Winding::Inward),
            Geometry::TwoSidedTriangles(triangles) => mesh(triangles, Winding::TwoSided),
            Geometry::HeightMap(map) => Ok(Self::HeightMap(Arc::new(map.samples()?))),
            Geometry::Navmesh(navmesh) => Ok(Self::Triangles(Arc::new(navmesh.model()?))),
            Geometry::Polygon(points) => {
                ensure!(points.len() >= 3, "the polygon has {} corners; it needs at least 3", points.len());
                check::at_most("corners of one polygon", points.len() as u64, MAX_POLYGON_CORNERS)?;
                let corner =
                    |(index, &point)| flat_point("the position", point).map_err(|error| error.at("corners", index));
                let corners = points.iter().enumerate().map(corner).collect::<Result<Vec<_>>>()?;
                Ok(Self::Polygon { triangles: outline::triangles(&corners)?, corners })
            }
            Geometry::Circle(radius) => {
                Ok(Self::Stroke { ends: [DVec2::ZERO; 2], radius: length("the circle's radius", radius)? })
            }
            Geometry::Segment { from, to, radius } => {
                let ends = [flat_point("the segment's start", from)?, flat_point("the segment's end", to)?];
                let radius = check::within("the segment's radius", radius, 0.0..=MAX_LENGTH)?;
                ensure!(from != to || radius > 0.0, "the segment has neither length nor radius");
                Ok(Self::Stroke { ends, radius: radius.into() })
            }
        }
    }
}

impl HeightMap<'_> {
    fn samples(&self) -> Result<Samples> {
        let (width, count) = (self.width as usize, self.heights.len());
        ensure!(
            width >= 2 && count % width == 0 && count / width >= 2,
            "the height map has {count} heights in rows of {width}; it needs at least 2 whole rows of at least 2"
        );
        check::at_most("heights in one height map", count as u64, 2 * MAX_CELLS)?;
        let squares = (width - 1) * (count / width - 1);
        let holes = self.holes.map_or(squares, <[_]>::len);
        ensure!(holes == squares, "holes has {holes} entries, but the height map has {squares} squares");
        let mut range = [f32::MAX, f32::MIN];
        for (index, &height) in self.heights.iter().enumerate().filter(|(_, height)| !height.is_nan()) {
            check::within("the height", height, -MAX_LENGTH..=MAX_LENGTH)
                .map_err(|error| error.at("heights", index))?;
            range = [range[0].min(height), range[1].max(height)];
        }
        let range = if range[0] <= range[1] { range } else { [0.0; 2] };
        Ok(Samples { width, heights: copy_of(self.heights)?, holes: copy_of(self.holes.unwrap_or_default())?, range })
    }
}

impl Navmesh<'_> {
    fn model(&self) -> Result<Model> {
        let inset = Some(check::within("the navmesh's inset", self.inset, 0.0..=MAX_LENGTH)?);
        check::at_most("indices of one navmesh", self.indices.len() as u64, 3 * MAX_TRIANGLES)?;
        check::at_most("vertices of one navmesh", self.vertices.len() as u64, 3 * MAX_TRIANGLES)?;
        let count = self.vertices.len();
        for (place, &vertex) in self.indices.iter().enumerate() {
            ensure!((vertex as usize) < count, "indices[{place}] is {vertex}, but the navmesh has {count} vertices");
        }
        ensure!(!self.indices.is_empty(), "the navmesh has no polygons");
        let mut model = Model { vertices: vertices("vertices", self.vertices)?, facets: Vec::new(), inset };
        let mut rest = self.indices;
        for polygon in 0..self.corner_counts.map_or(self.indices.len().div_ceil(3), <[_]>::len) {
            let count = self.corner_counts.map_or(3, |counts| counts[polygon] as usize);
            ensure!(count >= 3, "polygon {polygon} of the navmesh has {count} corners; it needs at least 3");
            ensure!(
                count <= rest.len(),
                "polygon {polygon} of the navmesh has {count} corners, but {} indices are left",
                rest.len()
            );
            let corners;
            (corners, rest) = rest.split_at(count);
            model.add(Winding::TwoSided, corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]))?;
        }
        ensure!(rest.is_empty(), "the navmesh has {} indices that belong to no polygon", rest.len());
        Ok(model)
    }
}
