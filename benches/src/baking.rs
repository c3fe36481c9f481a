//! From triangles to the first route, against Recast's whole build and Detour's first route.

use wendway::*;

use crate::measure::{Table, quickest, timed};
use crate::meshes::{Triangles, trips, walker, with_a_body};
use crate::navmesh::Navmesh;

pub fn against_recast() {
    let mut table = Table::new(&[
        "Level",
        "Triangles",
        "Recast, ms",
        "Wendway, ms",
        "Ratio",
        "ns a floor",
        "With leaps, times as long",
        "Floors, ours / Recast's",
    ]);
    let meshes = ["nav_test", "undulating"].into_iter().map(|name| (name.to_owned(), Triangles::read(name)));
    let towns = [200, 400, 800, 1600]
        .into_iter()
        .map(|cells| (format!("town, {cells} × {cells} cells"), Triangles::town(cells)));
    for (name, triangles) in meshes.chain(towns).filter(|(name, _)| crate::maps::is_wanted(name)) {
        let (mut navmesh, grid) = (Navmesh::build(&triangles), triangles.bake(walker()));
        let both_have = |&trip: &[Vec3; 2]| {
            !navmesh.route(trip).is_empty() && grid.is_reachable(trip[0], trip[1], &with_a_body()).unwrap()
        };
        let length = |[from, to]: &[Vec3; 2]| from.distance(*to) as u32;
        let trip @ [from, to] = trips(&grid, 20).into_iter().filter(both_have).max_by_key(length).unwrap();

        // They take turns, so that a slow spell of the machine falls on all alike.
        let first_route = |body| timed(|| triangles.bake(body).route(from, to, &with_a_body()).unwrap()).0;
        let round = |_| {
            let leaper = Body { drop_height: 4.0, ..walker().with_jump_height(1.5) };
            vec![timed(|| Navmesh::build(&triangles).route(trip).len()).0, first_route(walker()), first_route(leaper)]
        };
        let [theirs, ours, leaping] = (0..7).map(round).reduce(quickest).unwrap()[..] else { unreachable!() };

        // Recast widens every solid to each cell that it touches, so the two can agree only roughly.
        let floors = grid.floors(&with_a_body()).unwrap().len() as f64;
        let agreement = floors / navmesh.floor_count() as f64;
        assert!((0.8..1.25).contains(&agreement), "{floors} floors against Recast's {}", navmesh.floor_count());
        let count = triangles.indices.len() as f64 / 3.0;
        table.row(
            &name,
            &[count, theirs / 1e3, ours / 1e3, theirs / ours, 1e3 * ours / floors, leaping / ours, agreement],
        );
    }
}
