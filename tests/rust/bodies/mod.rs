//! Bodies, their leaps, and the scenery that their levels are baked from.

mod compact;
mod following;
mod jobs;
mod leaping;
mod physics;
mod rebaking;
mod resuming;
mod scenery;
mod side_view;
mod swarming;
mod timers;
mod walking;
mod walls;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::*;

use self::physics::Solid;
use crate::support::*;

fn person() -> Body {
    Body::default()
}

fn jumper() -> Body {
    Body { drop_height: 3.0, ..person().with_jump_height(1.2) }
}

/// It has the grid's body with this number.
fn having(body: u32) -> Mover {
    mover(5.0).with_body(BodyId(body))
}

fn scenery_of(solids: &[Solid]) -> Scenery {
    let mut scenery = Scenery::new();
    solids.iter().for_each(|solid| solid.add_to(&mut scenery));
    scenery
}

fn baked_as(layout: Layout, bodies: &[Body], scenery: &Scenery) -> Grid {
    let mut grid = Grid::for_bodies(bodies, layout).unwrap();
    grid.bake_scenery(scenery, &BakeRequest::default()).unwrap();
    grid
}

fn baked(bodies: &[Body], solids: &[Solid]) -> Grid {
    baked_as(Layout::default(), bodies, &scenery_of(solids))
}

fn route(grid: &Grid, [from, to]: [[f32; 3]; 2], body: u32) -> Result<Route> {
    grid.route(from.into(), to.into(), &having(body))
}

/// Those that are not walks.
fn gaits(route: &Route) -> Vec<Gait> {
    route.points().iter().map(|point| point.gait).filter(|&gait| gait != Gait::Walk).collect()
}

fn places(grid: &Grid, mover: &Mover) -> Vec<Vec3> {
    grid.floors(mover).unwrap().into_iter().map(|cell| grid.floor(cell).unwrap().position).collect()
}

/// Islands at many heights and angles, with crates, thin walls and roofs on them.
fn archipelago(seed: u64) -> Vec<Solid> {
    let (mut rng, mut solids) = (Pcg64Mcg::seed_from_u64(seed), Vec::new());
    for island in 0..9 {
        let middle = Vec3::new((island % 3) as f32 * 6.5, rng.random_range(0.0..2.2), (island / 3) as f32 * 6.5);
        let mut add = |rng: &mut Pcg64Mcg, spread: f32, bottom: f32, size: Vec3| {
            let aside = Vec3::new(rng.random_range(-spread..=spread), bottom, rng.random_range(-spread..=spread));
            solids.push(Solid::standing(middle + aside, size).turned(rng.random_range(0.0..3.2)));
        };
        let [thickness, width, depth] = [0.2..3.0, 3.5..6.5, 3.5..6.5].map(|range| rng.random_range(range));
        add(&mut rng, 0.5, -thickness, Vec3::new(width, thickness, depth));
        let [tall, lift] = [0.1..2.0, 1.5..3.2].map(|range| rng.random_range(range));
        match rng.random_range(0..4) {
            0 => add(&mut rng, 2.0, -0.1, Vec3::new(1.5, tall, 1.5)),
            1 => add(&mut rng, 2.0, 0.0, Vec3::new(0.05, tall, 4.0)),
            2 => add(&mut rng, 3.0, lift, Vec3::new(3.0, 0.1, 3.0)),
            _ => {}
        }
    }
    solids
}

/// Seeded trips, each as the route that it has, if any: by cells, straightened, and at any angle in several styles.
fn some_routes(grid: &Grid, mover: &Mover, count: usize) -> Vec<Route> {
    let (mut rng, places) = (Pcg64Mcg::seed_from_u64(1), places(grid, mover));
    let trip = |number: usize| {
        let [from, to] = [0; 2].map(|_| places[rng.random_range(0..places.len())]);
        let mut route = Route::default();
        let any_angle = RouteQuery { style: RouteStyle::AnyAngle, ..RouteQuery::new(Ends::Between(from, to), *mover) };
        let styles = [
            RouteQuery { style: [RouteStyle::Cells, RouteStyle::Straightened][number % 2], ..any_angle },
            any_angle,
            RouteQuery { wall_margin: 0.3, corner_radius: 1.0, ..any_angle },
        ];
        match grid.find_route(&styles[number % 3], &mut route) {
            Err(error) if error.is_no_route() => None,
            outcome => Some(outcome.map(|()| route).unwrap()),
        }
    };
    (0..count).filter_map(trip).collect()
}
