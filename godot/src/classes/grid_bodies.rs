//! A grid's bodies: those that it is given, those that it measures, and the one that each character takes.

use wendway::{Body, MoverShape, Result};

use super::*;
use crate::body::body_of;
use crate::fit::{Build, Guess, Mode};

impl GridClass {
    pub(super) fn measured_bodies(&self, side_view: bool) -> Vec<Body> {
        let Guess { builds, usual_build, .. } = &self.fitting.guess;
        let mut builds: Vec<Build> = builds.iter().map(|&build| for_routes(build, side_view)).collect();
        if builds.is_empty() {
            builds.push(*usual_build);
        }
        let mut bodies: Vec<Body> = Vec::new();
        for body in builds.iter().map(|build| build.body(usual_body(), side_view)) {
            if !bodies.contains(&body) {
                bodies.push(body);
            }
        }
        bodies
    }

    /// Its list, and then its mover's if that is another.
    pub(super) fn given_bodies(&self) -> Vec<Body> {
        let own = self.mover.as_ref().and_then(|mover| mover.bind().body.clone());
        let read = |mut body| {
            self.suit_the_dimension(&mut body);
            body_of(&body)
        };
        let mut bodies: Vec<_> = self.bodies.iter_shared().flatten().map(read).collect();
        bodies.extend(own.map(read).filter(|own| !bodies.contains(own)));
        bodies
    }

    /// Those of the next bake.
    pub fn all_bodies(&self) -> Vec<Body> {
        match self.fit.mode {
            Mode::Tiles | Mode::ShapesInCells => Vec::new(),
            _ if self.fit.bodies.is_empty() => self.given_bodies(),
            // Agents may have added theirs since.
            _ => Some(self.bodies_in_use())
                .filter(|all| all.starts_with(&self.fit.bodies))
                .unwrap_or(self.fit.bodies.clone()),
        }
    }

    pub(super) fn bodies_in_use(&self) -> Vec<Body> {
        let bodies = self.host.as_ref().map(|host| host.grid.read(|grid| Result::<_>::Ok(grid.bodies().collect())));
        bodies.and_then(Result::ok).unwrap_or_default()
    }

    /// The body or the square of cells that a character takes. A grid that measures its own bodies gains one if none suits,
    /// but not for each size that a character passes through.
    pub(super) fn shape_for(&mut self, build: Build, is_growing: bool) -> Result<MoverShape> {
        let shared = self.shared()?;
        let (options, bodies) =
            shared.read(|grid| Result::<_>::Ok((*grid.options(), grid.bodies().collect::<Vec<_>>())))?;
        let Some(&first) = bodies.first() else {
            let has_found_its_tiles =
                self.fit.mode == Mode::Tiles && !self.fit.is_by_its_map && options.hexagons.is_none();
            let size = if has_found_its_tiles {
                (2.0 * for_routes(build, false).radius / options.cell_size.x - 0.05).ceil()
            } else {
                1.0
            };
            return Ok(MoverShape::Square(size.clamp(1.0, 16.0) as u32));
        };
        let id = |index: usize| MoverShape::Body(ww::BodyId(index as u32 + 1));
        let (own_radius, build) = (build.radius, for_routes(build, self.fit.side_view));
        if self.fit.bodies.is_empty() {
            // The game's own bodies need leave no room, and from above have no height.
            let has_height = DIMENSION == "3D" || self.fit.side_view;
            let build = Build { radius: own_radius, height: if has_height { build.height } else { 0.0 }, ..build };
            return Ok(id(bodies.iter().position(|body| build.fits_in(body)).unwrap_or(0)));
        }
        // The cells were made for the first bodies, and allow only so much.
        let cell = options.cell_size.x;
        let radius = build.radius.clamp(cell, cell * ww::limits::MAX_BODY_WIDTH as f32 / 2.0);
        let build = Build { radius, height: build.height.max(options.headroom), ..build };
        let own = build.jump_speed.filter(|_| self.fit.side_view).map(|_| build.body(usual_body(), true));
        let jumps_alike = |body: &Body| own.is_none_or(|own| own.jump_height == body.jump_height);
        if let Some(index) = bodies.iter().position(|body| build.suits(body) && jumps_alike(body)) {
            return Ok(id(index));
        }
        if self.fitting.takes_snapshots && !is_growing {
            self.warn_of_its_cells();
        }
        if is_growing || self.fitting.takes_snapshots {
            return Ok(id(bodies.iter().position(|body| build.fits_in(body)).unwrap_or(0)));
        }
        let step_height = first.step_height.min(build.height / 2.0);
        let added = shared
            .write(|grid| grid.add_body(Body { radius, height: build.height, step_height, ..own.unwrap_or(first) }));
        Ok(added.map_or(id(0), MoverShape::Body))
    }
}
