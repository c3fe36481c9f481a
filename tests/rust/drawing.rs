//! What an editor draws, held against the shapes that the level was made from.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::*;

use crate::support::worlds::World;
use crate::support::*;

const RADIUS: f32 = 0.4;

fn plan_of(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}

/// A box that is turned about the vertical.
#[derive(Clone, Copy)]
struct Block {
    middle: Vec3,
    size: Vec3,
    yaw: f32,
}

impl Block {
    fn new(middle: [f32; 3], size: [f32; 3], yaw: f32) -> Self {
        Self { middle: middle.into(), size: size.into(), yaw }
    }

    fn collider(self) -> Collider<'static> {
        let along = Vec2::from_angle(self.yaw);
        let [x_axis, z_axis] = [along, along.perp()].map(|axis| Vec3::new(axis.x, 0.0, axis.y));
        let transform = Transform { x_axis, y_axis: Vec3::Y, z_axis, origin: self.middle };
        Collider { transform, ..Collider::new(Geometry::Box(self.size)) }
    }

    /// In plan. It is negative inside.
    fn distance(self, point: Vec2) -> f32 {
        let own = Vec2::from_angle(-self.yaw).rotate(point - plan_of(self.middle));
        let beyond = own.abs() - plan_of(self.size) / 2.0;
        beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0)
    }

    fn top(self) -> f32 {
        self.middle.y + self.size.y / 2.0
    }
}

fn baked<'a>(colliders: impl IntoIterator<Item = Collider<'a>>) -> Grid {
    let mut scenery = Scenery::new();
    for collider in colliders {
        scenery.add(collider).unwrap();
    }
    let mut grid = Grid::for_bodies(&[Body::new(RADIUS, 1.8)], Layout::default()).unwrap();
    grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
    grid
}

fn picture(grid: &Grid, mover: &Mover) -> (Vec<FloorPatch>, Vec<FloorEdge>) {
    (grid.floor_patches(mover).unwrap(), grid.floor_edges(mover).unwrap())
}

fn triangles(patch: &FloorPatch) -> [[Vec3; 3]; 2] {
    let [a, b, c, d] = patch.corners;
    [[a, b, c], [a, c, d]]
}

fn area_of([a, b, c]: [Vec3; 3]) -> f32 {
    plan_of(b - a).perp_dot(plan_of(c - a)) / 2.0
}

/// The height and the region of each patch that is over or under a point.
fn drawn_at(patches: &[FloorPatch], point: Vec2) -> Vec<(f32, u32)> {
    let point = Vec3::new(point.x, 0.0, point.y);
    let height_in = |[a, b, c]: [Vec3; 3]| {
        let weights = Vec3::new(area_of([point, b, c]), area_of([point, c, a]), area_of([point, a, b]));
        let is_within = weights.min_element() >= 0.0 && area_of([a, b, c]) > 0.0;
        is_within.then(|| weights.dot(Vec3::new(a.y, b.y, c.y)) / weights.element_sum())
    };
    let height_of = |patch: &FloorPatch| triangles(patch).into_iter().find_map(height_in);
    patches.iter().filter_map(|patch| Some((height_of(patch)?, patch.region))).collect()
}

/// Within so far of the origin along each axis.
fn scattered(count: usize, reach: f32) -> impl Iterator<Item = Vec2> {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    (0..count).map(move |_| Vec2::new(rng.random_range(-reach..reach), rng.random_range(-reach..reach)))
}

/// Points all over the patches and along the edges.
fn points_of((patches, edges): &(Vec<FloorPatch>, Vec<FloorEdge>)) -> impl Iterator<Item = Vec3> {
    let over = |[a, b, c]: [Vec3; 3]| [a, a.midpoint(b), b.midpoint(c), c.midpoint(a), (a + b + c) / 3.0];
    let along = |edge: &FloorEdge| [0.0, 0.25, 0.5, 0.75].map(|share| edge.from.lerp(edge.to, share));
    patches.iter().flat_map(triangles).flat_map(over).chain(edges.iter().flat_map(along))
}

/// Turned houses and a round blocker on a square, with how much room a body has to spare at each point of the street.
fn town() -> (Grid, impl Fn(Vec2) -> f32) {
    let square = Block::new([0.0, -0.5, 0.0], [30.0, 1.0, 30.0], 0.0);
    let houses = [[-7.0, -7.0, 0.3], [6.0, -8.0, 1.0], [-8.0, 6.0, 2.2]]
        .map(|[x, z, yaw]| Block::new([x, 1.5, z], [7.0, 3.0, 5.0], yaw));
    let well = Vec3::new(5.0, 0.5, 5.0);
    let mut grid = baked(houses.into_iter().chain([square]).map(Block::collider));
    grid.add(Area::blocker(Shape::Cylinder { center: well, radius: 2.0, height: 2.0 })).unwrap();
    let room = move |point: Vec2| {
        let nearest = (point.distance(plan_of(well)) - 2.0).min(-square.distance(point));
        houses.iter().map(|house| house.distance(point)).fold(nearest, f32::min) - RADIUS
    };
    (grid, room)
}

#[test]
fn patches_cover_the_street_once_up_to_a_radius_from_its_walls() {
    let (grid, room) = town();
    let patches = grid.floor_patches(&Mover::default()).unwrap();
    assert!(patches.len() < 400, "{}", patches.len());
    for point in scattered(20_000, 16.0).filter(|&point| room(point).abs() > 0.06) {
        let on_the_street = drawn_at(&patches, point).iter().filter(|drawn| drawn.0 < 1.0).count();
        assert_eq!(on_the_street, usize::from(room(point) > 0.0), "{point} has {} to spare", room(point));
    }
}

#[test]
fn walls_lie_a_radius_from_the_real_ones_and_enclose_the_patches() {
    let (grid, room) = town();
    let (patches, mut walls) = picture(&grid, &Mover::default());
    walls.retain(|edge| edge.is_wall);
    for wall in walls.iter().filter(|wall| wall.from.y < 1.0) {
        for point in [wall.from, wall.from.midpoint(wall.to)].map(plan_of) {
            assert!(room(point).abs() < 0.06, "{point} has {} to spare", room(point));
        }
    }
    let enclosed: f32 = walls.iter().map(|wall| area_of([Vec3::ZERO, wall.from, wall.to])).sum();
    let covered: f32 = patches.iter().flat_map(triangles).map(area_of).sum();
    assert!((enclosed - covered).abs() < 0.01, "{enclosed} and {covered}");
}

#[test]
fn an_inner_edge_is_listed_once_and_has_ground_on_both_sides() {
    let (patches, mut edges) = picture(&town().0, &Mover::default());
    edges.retain(|edge| !edge.is_wall);
    assert!(edges.len() > 20);
    for edge in &edges {
        let middle = edge.from.midpoint(edge.to);
        assert_eq!(edges.iter().filter(|other| other.from.midpoint(other.to) == middle).count(), 1, "{edge:?}");
        let aside = plan_of(edge.to - edge.from).perp().normalize() * 0.001;
        for point in [plan_of(middle) + aside, plan_of(middle) - aside] {
            assert!(!drawn_at(&patches, point).is_empty(), "{edge:?}");
        }
    }
}

#[test]
fn the_street_is_the_mainland_and_each_roof_a_region_of_its_own() {
    let patches = town().0.floor_patches(&Mover::default()).unwrap();
    let places = [[0.1, 0.3], [13.1, -13.3], [-7.1, -7.3], [6.1, -8.3], [-8.1, 6.3]];
    let mut regions = places.map(|place| drawn_at(&patches, place.into())[0].1);
    regions[2..].sort_unstable();
    assert_eq!(regions, [0, 0, 1, 2, 3]);
}

#[test]
fn only_a_body_that_jumps_has_arcs_and_one_region_across_a_gap() {
    let platforms = [-4.0, 4.0].map(|x| Block::new([x, -0.5, 0.0], [6.0, 1.0, 4.0], 0.0).collider());
    let mut grid = baked(platforms);
    let jumper = Mover::default().with_body(grid.add_body(Body::default().with_jump_height(1.0)).unwrap());
    let last_region = |mover| grid.floor_patches(&mover).unwrap().iter().map(|patch| patch.region).max();
    assert_eq!(last_region(Mover::default()), Some(1));
    assert_eq!(last_region(jumper), Some(0));
    assert!(grid.leap_lines(&Mover::default()).unwrap().is_empty());
    assert!(grid.leap_lines(&jumper).unwrap().iter().any(|[from, to]| to.y > from.y));
}

#[test]
fn patches_and_edges_lie_on_hills() {
    const SPACING: f32 = 0.25;
    let hills = |point: Vec2| 1.5 * (point.x * 0.4).sin() * (point.y * 0.3).cos();
    let place = |index: usize| Vec2::new((index % 97) as f32, (index / 97) as f32) * SPACING - 12.0;
    let heights: Vec<f32> = (0..97 * 97).map(|index| hills(place(index))).collect();
    let [x_axis, z_axis] = [Vec3::X, Vec3::Z].map(|axis| axis * SPACING);
    let transform = Transform { x_axis, y_axis: Vec3::Y, z_axis, origin: Vec3::new(-12.0, 0.0, -12.0) };
    let grid = baked([Collider { transform, ..Collider::new(Geometry::HeightMap(HeightMap::new(97, &heights))) }]);
    let drawn = picture(&grid, &Mover::default());
    assert!(drawn.0.len() * 8 < grid.stats().floors, "{}", drawn.0.len());
    for point in points_of(&drawn) {
        assert!((point.y - hills(plan_of(point))).abs() < 0.05, "{point} is not at {}", hills(plan_of(point)));
    }
    for point in scattered(1000, 11.0) {
        assert_eq!(drawn_at(&drawn.0, point).len(), 1, "{point}");
    }
}

#[test]
fn patches_and_edges_pass_over_stairs_and_under_the_storey_that_they_lead_to() {
    for yaw in [0.0, 0.5] {
        let block = |[x, y]: [f32; 2], size| Block::new([x * f32::cos(yaw), y, x * f32::sin(yaw)], size, yaw);
        let mut blocks = vec![block([0.0, -0.5], [20.0, 1.0, 10.0]), block([4.0, 2.9], [8.0, 0.2, 6.0])];
        blocks.extend((0..14).map(|step| block([-0.2 - 0.4 * step as f32, 0.8 - 0.2 * step as f32], [0.4, 4.0, 3.0])));
        let drawn = picture(&baked(blocks.iter().map(|block| block.collider())), &Mover::default());
        for point in points_of(&drawn) {
            let beneath = blocks.iter().filter(|block| block.distance(plan_of(point)) <= 0.001);
            let ground = beneath.map(|block| block.top()).filter(|&top| top < point.y + 1.0).fold(f32::MIN, f32::max);
            assert!((-0.05..0.45).contains(&(point.y - ground)), "{point} is over ground at {ground}");
        }
        let mut storeys = drawn_at(&drawn.0, Vec2::from_angle(yaw) * 4.05 + 0.01);
        storeys.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert_eq!(
            storeys.iter().map(|&(height, region)| (height.round(), region)).collect::<Vec<_>>(),
            [(0.0, 0), (3.0, 0)]
        );
    }
}

#[test]
fn a_tile_map_is_drawn_as_its_cells_with_walls_round_them() {
    let mut grid = level(
        "....\n\
         .##.\n\
         ....",
    );
    grid.add(Fence::between(Cell::new(1, 0, 0), Cell::new(2, 0, 0))).unwrap();
    let (patches, edges) = picture(&grid, &Mover::default());
    for (x, z) in (0..12).map(|place| (place % 4, place / 4)) {
        let is_open = z != 1 || x % 3 == 0;
        assert_eq!(drawn_at(&patches, plan_of(at(x, z)) + Vec2::new(0.45, -0.4)).len(), usize::from(is_open));
    }
    assert!(edges.iter().all(|edge| edge.is_wall));
    // The map's border, the block, and both faces of the fence, which parts a side of each.
    assert_eq!(edges.iter().map(|edge| edge.from.distance(edge.to)).sum::<f32>(), 14.0 + 6.0 + 2.0);
    assert_eq!(edges.len(), 5 + 5 + 2);
}

#[test]
fn a_stair_of_blocks_is_drawn_as_its_treads() {
    let mut grid = Grid::new(GridOptions::default()).unwrap();
    for step in 0..4 {
        grid.load_text(".", Cell::new(step, step, 0), &Legend::default()).unwrap();
    }
    let patches = grid.floor_patches(&Mover::default()).unwrap();
    let heights: Vec<_> = patches.iter().map(|patch| patch.corners.map(|corner| corner.y)).collect();
    assert_eq!(heights, [[0.0; 4], [1.0; 4], [2.0; 4], [3.0; 4]]);
}

#[test]
fn a_side_view_is_drawn_as_its_floors_with_no_edges() {
    let mut scenery = Scenery::new();
    let platform = [[0.0, 1.0], [10.0, 1.0], [10.0, 2.0], [0.0, 2.0]].map(Vec2::from);
    scenery.add(Collider::new(Geometry::Polygon(&platform))).unwrap();
    let mut grid = Grid::for_bodies(&[Body::default()], Layout::default().with_side_view(true)).unwrap();
    grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
    let (patches, edges) = picture(&grid, &Mover::default());
    assert!(edges.is_empty());
    assert!(patches.iter().flat_map(|patch| patch.corners).all(|corner| (corner.y - 2.0).abs() < 0.01));
    let length: f32 = patches.iter().map(|patch| patch.corners[1].x - patch.corners[0].x).sum();
    assert!((9.0..=10.0).contains(&length), "{length}");
}

#[test]
fn an_edited_level_is_drawn_as_a_fresh_one() {
    for seed in 0..30 {
        let mut world = World::new(seed);
        let mover = world.mover();
        for _ in 0..8 {
            picture(&world.grid, &mover);
            world.edit();
        }
        assert!(picture(&world.grid, &mover) == picture(&world.twin(), &mover), "seed {seed}");
    }
    let (mut grid, mover) = (town().0, Mover::default());
    let fresh = picture(&grid, &mover);
    let wall = grid.add(Area::blocker(Shape::cuboid(Vec3::ZERO, Vec3::new(40.0, 1.0, 1.0)))).unwrap();
    assert!(picture(&grid, &mover) != fresh);
    grid.remove(wall).unwrap();
    assert!(picture(&grid, &mover) == fresh);
    assert!(picture(&Grid::load(&grid.save().unwrap()).unwrap(), &mover) == fresh);
}
