//! Routes over baked hills, held to the surface that those were made from.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::*;

/// In radii of the body, as are the other lengths here. That is 200 cells.
const SIDE: usize = 100;
const WAVE: f32 = 7.0;

/// Hills and hollows in turn, with level lanes between them.
struct Hills {
    radius: f32,
    turn: Vec2,
    grid: Grid,
}

/// Its slopes reach 36 degrees.
fn height(at: Vec2) -> f32 {
    0.72 * WAVE * (at.x / WAVE).sin() * (at.y / WAVE).sin()
}

fn over_the_ground([from, to]: [Vec2; 2], parts: u32) -> f32 {
    let point = |part: u32| from.lerp(to, part as f32 / parts as f32);
    (0..parts)
        .map(|part| [part, part + 1].map(|end| point(end).extend(height(point(end)))))
        .map(|[a, b]| a.distance(b))
        .sum()
}

/// The lengths from one whole point to all, by Dijkstra's algorithm with steps of up to four in any direction.
fn lengths_from(start: [usize; 2]) -> Vec<f32> {
    let mut lengths = vec![f32::MAX; SIDE * SIDE];
    let mut open = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((bits, [x, z]))) = open.pop() {
        if lengths[z * SIDE + x] < f32::MAX {
            continue;
        }
        lengths[z * SIDE + x] = f32::from_bits(bits);
        let near = |at: usize| at.saturating_sub(4).max(2)..(at + 5).min(SIDE - 1);
        for next in near(z).flat_map(|z| near(x).map(move |x| [x, z])) {
            if lengths[next[1] * SIDE + next[0]] == f32::MAX {
                let step = over_the_ground([[x, z], next].map(point), 3);
                open.push(Reverse(((f32::from_bits(bits) + step).to_bits(), next)));
            }
        }
    }
    lengths
}

fn point([x, z]: [usize; 2]) -> Vec2 {
    Vec2::new(x as f32, z as f32)
}

impl Hills {
    fn all() -> impl Iterator<Item = Self> {
        [(0.4, 0.0), (0.4, 31.0), (6.4, 70.0)].into_iter().map(|(radius, degrees)| Self::new(radius, degrees))
    }

    fn new(radius: f32, degrees: f32) -> Self {
        let grid = Grid::for_bodies(&[Body::new(radius, 4.5 * radius)], Layout::default()).unwrap();
        let mut hills = Self { radius, turn: Vec2::from_angle(degrees.to_radians()), grid };
        let corners = (0..=SIDE).flat_map(|z| (0..=SIDE).map(move |x| point([x, z])));
        let vertices: Vec<Vec3> = corners.map(|corner| hills.position(corner)).collect();
        let row = SIDE as u32 + 1;
        let squares = (0..row - 1).flat_map(|z| (0..row - 1).map(move |x| z * row + x));
        let indices: Vec<u32> =
            squares.flat_map(|first| [0, row, row + 1, 0, row + 1, 1].map(|it| first + it)).collect();
        let mesh = Mesh { vertices: &vertices, indices: Some(&indices), ..Mesh::default() };
        let mut scenery = Scenery::new();
        scenery.add(Collider::new(Geometry::Triangles(mesh))).unwrap();
        hills.grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
        hills
    }

    fn position(&self, at: Vec2) -> Vec3 {
        on_the_ground(self.turn.rotate(at)).with_y(height(at)) * self.radius
    }

    /// A route's time as a length, and the length of its line over the real surface.
    fn measure(&self, ends: [[usize; 2]; 2]) -> [f32; 2] {
        let route = find(&self.grid, &query(ends.map(|end| self.position(point(end))), RouteStyle::AnyAngle)).unwrap();
        let own = |point: &RoutePoint| (self.turn * Vec2::new(1.0, -1.0)).rotate(in_plan(point.position)) / self.radius;
        let legs = route.points().windows(2).map(|pair| over_the_ground([own(&pair[0]), own(&pair[1])], 200));
        [route.seconds().get() as f32 / self.radius, legs.sum()]
    }
}

fn places(seed: u64, count: usize) -> Vec<[usize; 2]> {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    (0..count).map(|_| [(); 2].map(|()| rng.random_range(4..SIDE - 4))).collect()
}

#[test]
fn a_route_over_hills_takes_the_time_of_its_line_on_the_ground() {
    let mut faults = Faults::default();
    for hills in Hills::all() {
        for ends in places(1, 200).chunks(2).map(|pair| [pair[0], pair[1]]) {
            let [time, length] = hills.measure(ends);
            faults.check((time - length).abs() <= 0.01 * length, || format!("{ends:?}: {time} for {length}"));
        }
    }
    faults.assert_none();
}

#[test]
fn a_route_goes_round_steep_hills() {
    let truths: Vec<_> = places(2, 4).into_iter().map(|start| (start, lengths_from(start))).collect();
    for hills in Hills::all() {
        let mut excesses = Vec::new();
        for (start, lengths) in &truths {
            let excess = |goal: [usize; 2]| hills.measure([*start, goal])[1] / lengths[goal[1] * SIDE + goal[0]] - 1.0;
            excesses.extend(places(3, 50).into_iter().map(excess));
        }
        let mean = excesses.iter().sum::<f32>() / excesses.len() as f32;
        let worst = excesses.into_iter().fold(0.0, f32::max);
        assert!(mean <= 0.008, "{mean} on average for a radius of {}", hills.radius);
        assert!(worst <= 0.05, "{worst} at worst for a radius of {}", hills.radius);
    }
}
