//! All the triangles of a bake in grid space, listed by the chunks that they bear on.

use std::ops::Range;

use glam::{DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::Recipe;
use super::chunk::Chunk;
use super::face::{Face, Finish};
use super::model::Instance;
use super::probe::Work;
use super::relief::Relief;
use crate::level::{Contour, ContourKind};
use crate::limits::MAX_TRIANGLES;
use crate::memory::{TryGrow, TryRoom, probe_batch};
use crate::space::{Column, Rect, Segment, floor, height_of};
use crate::{Result, check};

/// A triangle that bears on more chunks than this is listed once for all, so that a vast one takes no memory.
const MOST_CHUNKS: u64 = 64;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Facet {
    pub corners: [u32; 3],
    pub finish: Finish,
}

/// Names a triangle: a facet of one of the soup's instances, or one of its own.
#[derive(Clone, Copy)]
struct Listing {
    instance: u32,
    facet: u32,
}

/// The instance of the soup's own facets.
const OWN: u32 = u32::MAX;

pub(crate) struct Soup {
    /// Nothing is kept that bears on no column of it.
    limit: Rect,
    /// The least and the greatest corner of all that was given.
    pub bounds: [DVec3; 2],
    /// The triangles that were given in grid space.
    points: Vec<DVec3>,
    facets: Vec<Facet>,
    instances: Vec<Instance>,
    by_chunk: FxHashMap<Chunk, Vec<Listing>>,
    vast: Vec<(Rect, Listing)>,
    listed_count: u64,
    reliefs: Vec<Relief>,
    ladders: Vec<(Column, Contour)>,
}

pub(super) fn rect_of([min, max]: [DVec3; 2]) -> Rect {
    let column = |point: DVec3| Column { x: floor(point.x.clamp(-1e9, 1e9)), z: floor(point.z.clamp(-1e9, 1e9)) };
    Rect { min: column(min), max: column(max) }
}

fn bounds_of(points: impl IntoIterator<Item = DVec3>) -> [DVec3; 2] {
    points.into_iter().fold([DVec3::MAX, DVec3::MIN], |[min, max], point| [min.min(point), max.max(point)])
}

impl Soup {
    pub fn points(&self) -> &[DVec3] {
        &self.points
    }

    pub fn new(limit: Rect) -> Self {
        Self {
            limit,
            bounds: bounds_of([]),
            points: Vec::new(),
            facets: Vec::new(),
            instances: Vec::new(),
            by_chunk: FxHashMap::default(),
            vast: Vec::new(),
            listed_count: 0,
            reliefs: Vec::new(),
            ladders: Vec::new(),
        }
    }

    /// The number that the next point will have.
    pub fn point_count(&self) -> u32 {
        self.points.len() as u32
    }

    /// Its own points and triangles.
    pub fn size(&self) -> usize {
        self.points.len() + self.facets.len()
    }

    /// Widens its bounds to hold a point.
    pub fn include(&mut self, point: DVec3) {
        self.bounds = [self.bounds[0].min(point), self.bounds[1].max(point)];
    }

    pub fn add_point(&mut self, point: DVec3) -> Result<()> {
        self.include(point);
        self.points.try_push(point)
    }

    pub fn add_facet(&mut self, facet: Facet) -> Result<()> {
        let Some(rect) = self.reach_of(self.corners(&facet)) else { return Ok(()) };
        self.facets.try_push(facet)?;
        self.list(rect, Listing { instance: OWN, facet: self.facets.len() as u32 - 1 })
    }

    /// Adds some of an instance's facets. It is kept only if one of them bears on the bake.
    pub fn add_facets_of(&mut self, instance: &Instance, facets: Range<usize>) -> Result<()> {
        for facet in facets {
            let Some(rect) = self.reach_of(instance.corners(facet)) else { continue };
            if self.instances.last().is_none_or(|last| last.finish.shell != instance.finish.shell) {
                probe_batch(self.instances.len(), Instance::USUAL_BYTES)?;
                self.instances.try_push(instance.clone())?;
            }
            self.list(rect, Listing { instance: self.instances.len() as u32 - 1, facet: facet as u32 })?;
        }
        Ok(())
    }

    /// The columns that a triangle bears on, if any count.
    fn reach_of(&self, corners: [DVec3; 3]) -> Option<Rect> {
        Some(rect_of(bounds_of(corners)).grown(Chunk::MARGIN + 1).clipped(self.limit)).filter(|rect| rect.area() > 0)
    }

    fn list(&mut self, rect: Rect, listing: Listing) -> Result<()> {
        self.listed_count += 1;
        check::at_most("triangles in one bake", self.listed_count, MAX_TRIANGLES)?;
        if Chunk::count_in(rect) > MOST_CHUNKS {
            return self.vast.try_push((rect, listing));
        }
        for chunk in Chunk::all_in(rect) {
            self.by_chunk.make_room(1)?;
            self.by_chunk.entry(chunk).or_default().try_push(listing)?;
        }
        Ok(())
    }

    pub fn add_relief(&mut self, relief: Relief) -> Result<()> {
        self.bounds = [self.bounds[0].min(relief.bounds[0]), self.bounds[1].max(relief.bounds[1])];
        self.reliefs.try_push(relief)
    }

    /// A ladder goes up the middle of the box around these points.
    pub fn add_ladder(&mut self, points: impl IntoIterator<Item = DVec3>) -> Result<()> {
        let [min, max] = bounds_of(points);
        let middle = min.midpoint(max);
        let (column, heights) = (rect_of([middle; 2]).min, [min.y, max.y].map(height_of));
        self.ladders.try_push((column, Contour::new(ContourKind::Ladder, column, Segment::point(middle.xz()), heights)))
    }

    fn corners(&self, facet: &Facet) -> [DVec3; 3] {
        facet.corners.map(|corner| self.points[corner as usize])
    }

    /// Those that bear on a chunk, whose columns and margin are `rect`.
    pub(super) fn faces(&self, chunk: Chunk, rect: Rect, recipe: &Recipe, work: &mut Work) -> Result<Vec<Face>> {
        work.spend(self.vast.len() + self.reliefs.len())?;
        let listed = self.by_chunk.get(&chunk).map_or(&[][..], |listed| listed);
        let vast = self.vast.iter().filter(|(own, _)| own.clipped(rect).area() > 0).map(|(_, listing)| listing);
        let mut faces = Vec::new();
        faces.make_room(listed.len())?;
        let mut add = |corners, finish| Face::new(corners, finish, recipe).map_or(Ok(()), |face| faces.try_push(face));
        for listing in listed.iter().chain(vast) {
            let facet = listing.facet as usize;
            match self.instances.get(listing.instance as usize) {
                Some(instance) => add(instance.corners(facet), instance.finish_of(facet))?,
                None => add(self.corners(&self.facets[facet]), self.facets[facet].finish)?,
            }
        }
        for relief in &self.reliefs {
            relief.each_triangle(rect.grown(1), |corners, finish| work.spend(0).and_then(|()| add(corners, finish)))?;
        }
        Ok(faces)
    }

    pub(super) fn ladders_in(&self, rect: Rect) -> impl Iterator<Item = (Column, Contour)> {
        self.ladders.iter().copied().filter(move |&(column, _)| rect.contains(column))
    }
}
