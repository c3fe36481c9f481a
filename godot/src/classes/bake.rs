//! Baking from shapes that a script gives.

use super::*;
use crate::boundaries::{self, Boundary};
use crate::scenery::Purpose;

/// A bake, from a grid's `create_bake`. Add shapes, `advance` it for as long as you like, and `finish` it. The old level is
/// in use until then. One thread at a time may use it.
#[dimensional]
#[derive(GodotClass)]
#[class(no_init, base = RefCounted, rename = WendwayBakeND)]
pub struct BakeClass {
    /// Nothing is baked outside these bounds, unless they are empty.
    #[var]
    bounds: Region,
    /// Whether the level outside the bounds stays as it is. If not, or with no bounds, all the ground is replaced.
    #[var]
    keeps_the_rest: bool,
    /// If there are any, only the floors that can be reached from these places are kept.
    #[var]
    reachable_from: Points,
    /// The steepest floor, in degrees. With 0 it is that of the grid's bodies, or 50 if it has none.
    #[var]
    max_slope: f32,
    /// How many threads it runs on, or 0 for none of its own. The result is the same. The web has none.
    #[var]
    thread_count: u32,
    grid: std::sync::Weak<Shared<ww::Grid>>,
    is_side_view: bool,
    scenery: ww::Scenery,
    boundaries: Vec<Boundary>,
    job: Option<(Bound<ww::BakeJob>, ww::Workers)>,
    base: Base<RefCounted>,
}

impl BakeClass {
    pub fn on(grid: &Arc<Shared<ww::Grid>>) -> ww::Result<Gd<Self>> {
        let is_side_view = grid.read(|grid| ww::Result::<_>::Ok(grid.is_side_view()))?;
        Ok(Gd::from_init_fn(|base| Self {
            bounds: Region::default(),
            keeps_the_rest: true,
            reachable_from: Points::new(),
            max_slope: 0.0,
            thread_count: 0,
            grid: Arc::downgrade(grid),
            is_side_view,
            scenery: ww::Scenery::new(),
            boundaries: Vec::new(),
            job: None,
            base,
        }))
    }

    fn add(&mut self, add: impl FnOnce(&mut ww::Scenery) -> ww::Result<()>) -> bool {
        let added = if self.job.is_some() { mistake("the bake has begun") } else { add(&mut self.scenery) };
        self.or_report(added).is_some()
    }

    fn begin(&self) -> ww::Result<(Bound<ww::BakeJob>, ww::Workers)> {
        let (grid, places) = (self.grid.upgrade().ok_or(ww::Error::OwnerDestroyed)?, all_inward(&self.reachable_from));
        let job = grid.read(|grid| {
            let mut request = ww::BakeRequest { reachable_from: &places, ..ww::BakeRequest::default() };
            request.bounds = (self.bounds.size != Point::ZERO).then(|| corners_of(self.bounds, grid));
            request.keeps_the_rest = self.keeps_the_rest;
            request.max_slope = Some(self.max_slope).filter(|&slope| slope != 0.0);
            let mut scenery = self.scenery.clone();
            let reach = boundaries::reach(&self.boundaries, grid, scenery.bounds(grid), request.bounds);
            for boundary in &self.boundaries {
                colliders::add_boundary(&mut scenery, boundary, reach, grid)?;
            }
            ww::BakeJob::new(grid, &scenery, &request)
        })?;
        let workers = crate::task::workers(self.thread_count)?;
        Ok((Bound::new(job, &grid), workers))
    }

    fn work(&mut self, work: ww::Budget) -> ww::Result<(&mut Bound<ww::BakeJob>, ww::Progress)> {
        let begun = self.job.take().map_or_else(|| self.begin(), Ok)?;
        let (job, workers) = self.job.insert(begun);
        job.object.advance_on(workers, work).map(|progress| (job, progress))
    }
}

#[dimensional]
#[godot_api]
impl BakeClass {
    /// It is in the way, and its top is ground where that is gentle enough. A 2D shape seen from above is a wall.
    #[constant]
    const SOLID: i32 = 0;
    /// As `SOLID`, except that a 2D shape seen from above is ground.
    #[constant]
    const FLOOR: i32 = 1;
    /// Its top is ground, and it is passed through from below and from the side.
    #[constant]
    const ONE_WAY: i32 = 2;
    /// It can be climbed, up the middle of its bounds, and is in nobody's way.
    #[constant]
    const LADDER: i32 = 3;

    /// Adds a collision shape with a global transform, and gives whether it makes sense. Its top has this cost factor and
    /// these tags; nobody walks on a cost of 0. A world boundary fills the bounds, or lies around the other shapes.
    #[func]
    fn add_shape(
        &mut self,
        shape: Gd<godot::classes::ShapeND>,
        transform: TransformND,
        #[opt(default = 0)] role: i32,
        #[opt(default = 1.0)] cost: f32,
        #[opt(default = 0)] tags: u32,
    ) -> bool {
        let is_side_view = self.is_side_view;
        let mut boundary = None;
        let is_added = self.add(|scenery| {
            let purpose = Purpose::new(role, cost, tags)?;
            boundary = colliders::boundary_of(&shape, transform, purpose);
            if boundary.is_some() { Ok(()) } else { add_shape(scenery, shape, transform, is_side_view, purpose) }
        });
        self.boundaries.extend(boundary);
        is_added
    }

    /// Adds a polygon, convex or not, as `add_shape` does a shape.
    #[cfg(in_2d)]
    #[func]
    fn add_polygon(
        &mut self,
        corners: Points,
        transform: TransformND,
        #[opt(default = 0)] role: i32,
        #[opt(default = 1.0)] cost: f32,
        #[opt(default = 0)] tags: u32,
    ) -> bool {
        let placing = colliders::Placing { transform, is_side_view: self.is_side_view };
        self.add(|scenery| placing.add_polygon(scenery, corners.as_slice(), Purpose::new(role, cost, tags)?))
    }

    /// Adds a navigation mesh's polygons as ground, whose edges keep its `agent_radius` from the walls already.
    #[cfg(in_3d)]
    #[func]
    fn add_navigation_mesh(
        &mut self,
        mesh: Gd<godot::classes::NavigationMesh>,
        transform: TransformND,
        #[opt(default = 1.0)] cost: f32,
        #[opt(default = 0)] tags: u32,
    ) -> bool {
        self.add(|scenery| colliders::add_navmesh(scenery, mesh, transform, Purpose::new(Self::FLOOR, cost, tags)?))
    }

    /// Works on about so many floors, and gives whether there is nothing left to do but `finish`. From the first call on,
    /// the shapes and the settings are fixed.
    #[func]
    fn advance(&mut self, work: i64) -> bool {
        let progress = self.work(budget(work)).map(|(_, progress)| progress);
        self.or_report(progress).is_none_or(ww::Progress::is_done)
    }

    /// How far it has got, from 0 to 1.
    #[func]
    fn get_progress(&self) -> f32 {
        self.job.as_ref().map_or(0.0, |(job, _)| job.object.progress())
    }

    /// Does any work that is left and puts the result into the grid, whose features stay. Gives whether that worked.
    #[func]
    fn finish(&mut self) -> bool {
        let finished = self.work(ww::Budget::UNLIMITED).and_then(|(job, _)| job.finish());
        self.or_report(finished).is_some()
    }
}
