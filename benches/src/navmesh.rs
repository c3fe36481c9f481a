//! Recast and Detour, through `recast.cpp`.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ptr::NonNull;

use wendway::Vec3;

use crate::meshes::{CELL, Triangles};

unsafe extern "C" {
    fn navmesh_build(
        vertices: *const Vec3,
        vertex_count: i32,
        indices: *const u32,
        triangle_count: i32,
        settings: &Settings,
    ) -> *mut c_void;
    fn navmesh_free(navmesh: NonNull<c_void>);
    fn navmesh_floor_count(navmesh: NonNull<c_void>) -> i32;
    fn navmesh_route(navmesh: NonNull<c_void>, from: &Vec3, to: &Vec3, corners: *mut Vec3, capacity: i32) -> i32;
    fn navmesh_ask(navmesh: NonNull<c_void>, question: Question, from: &Vec3, to: &Vec3, range: f32, point: &mut Vec3);
}

#[derive(Clone, Copy, Debug)]
#[repr(i32)]
pub enum Question {
    RandomPoint,
    RandomPointWithin,
    Ray,
    Slide,
    NearestWall,
    GroundPoint,
    NearestPoint,
}

/// As `recast.cpp` declares them. Whole numbers are in cells.
#[repr(C)]
pub struct Settings {
    pub cell: f32,
    pub cell_height: f32,
    pub headroom: i32,
    pub climb: i32,
    pub radius: i32,
    /// The side of a tile, or 0 for one tile.
    pub tile: i32,
    /// How many nodes a search may open.
    pub nodes: i32,
    /// How far a position may move to land on a polygon.
    pub snap: Vec3,
}

impl Settings {
    /// Those of Recast's demo.
    pub const DEMO: Self = Self {
        cell: CELL,
        cell_height: 0.2,
        headroom: 10,
        climb: 4,
        radius: 2,
        tile: 0,
        nodes: 65535,
        snap: Vec3::new(2.0, 4.0, 2.0),
    };
}

pub struct Navmesh {
    own: NonNull<c_void>,
    corners: Vec<Vec3>,
}

impl Navmesh {
    pub fn build(triangles: &Triangles) -> Self {
        Self::build_with(triangles, &Settings::DEMO)
    }

    pub fn build_with(Triangles { vertices, indices }: &Triangles, settings: &Settings) -> Self {
        // SAFETY: the counts are those of the slices, and a `Vec3` is three floats.
        let own = unsafe {
            navmesh_build(
                vertices.as_ptr(),
                vertices.len() as i32,
                indices.as_ptr(),
                indices.len() as i32 / 3,
                settings,
            )
        };
        Self { own: NonNull::new(own).expect("Recast failed"), corners: vec![Vec3::ZERO; 4096] }
    }

    pub fn floor_count(&self) -> usize {
        // SAFETY: it has not been freed.
        unsafe { navmesh_floor_count(self.own) as usize }
    }

    pub fn ask(&mut self, question: Question, [from, to]: [Vec3; 2], range: f32) -> Vec3 {
        let mut point = Vec3::ZERO;
        // SAFETY: it has not been freed.
        unsafe { navmesh_ask(self.own, question, &from, &to, range, &mut point) };
        point
    }

    /// Empty if there is none.
    pub fn route(&mut self, [from, to]: [Vec3; 2]) -> &[Vec3] {
        // SAFETY: it has not been freed, and the capacity is that of the corners.
        let count =
            unsafe { navmesh_route(self.own, &from, &to, self.corners.as_mut_ptr(), self.corners.len() as i32) };
        &self.corners[..count as usize]
    }
}

impl Drop for Navmesh {
    fn drop(&mut self) {
        // SAFETY: nothing uses it after this.
        unsafe { navmesh_free(self.own) }
    }
}
