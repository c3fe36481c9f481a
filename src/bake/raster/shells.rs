//! Which triangles of a mesh hang together.

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::face::Shell;
use crate::memory::TryGrow;
use crate::{Error, Result};

/// For each vertex, the least one that a chain of triangles and of equal positions joins it to.
pub(super) fn shells(vertices: &[Vec3], triangles: impl Iterator<Item = [u32; 3]>) -> Result<Vec<Shell>> {
    let mut first_at = FxHashMap::default();
    first_at.try_reserve(vertices.len()).map_err(|_| Error::OutOfMemory(16 * vertices.len()))?;
    let mut parents = Vec::new();
    parents.make_room(vertices.len())?;
    for (index, &vertex) in vertices.iter().enumerate() {
        // Adding zero makes one number of the two zeroes.
        parents.push(*first_at.entry((vertex + 0.0).to_array().map(f32::to_bits)).or_insert(index as u32));
    }
    for triangle in triangles {
        let roots = triangle.map(|vertex| root(&mut parents, vertex));
        roots.into_iter().for_each(|root| parents[root as usize] = roots[0].min(roots[1]).min(roots[2]));
    }
    (0..parents.len()).for_each(|vertex| parents[vertex] = parents[parents[vertex] as usize]);
    Ok(parents)
}

fn root(parents: &mut [u32], mut vertex: u32) -> u32 {
    while parents[vertex as usize] != vertex {
        parents[vertex as usize] = parents[parents[vertex as usize] as usize];
        vertex = parents[vertex as usize];
    }
    vertex
}
