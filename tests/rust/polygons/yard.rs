//! Random yards of turned boxes, thin walls, pits and blockers.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use super::scene::Kind;
use super::*;

const RADII: [f32; 4] = [0.4, 0.3, 0.55, 0.8];

/// In radii. That is 130 cells, and so several districts.
const SIDE: f32 = 65.0;

/// Yards whose gaps are of any width.
pub static CLUTTERED: LazyLock<Vec<Yard>> = LazyLock::new(|| (0..8).map(|seed| Yard::new(seed, true)).collect());

/// Yards in which each gap must be shut, or must be open.
pub static CLEAR_CUT: LazyLock<Vec<Yard>> = LazyLock::new(|| (8..16).map(|seed| Yard::new(seed, false)).collect());

pub struct Yard {
    pub seed: u64,
    pub radius: f32,
    pub cell: f32,
    pub grid: Grid,
    pub scene: Scene,
}

impl Yard {
    fn new(seed: u64, allows_any_gap: bool) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let body = Body::new(RADII[seed as usize % RADII.len()], 1.8);
        let degrees = if seed.is_multiple_of(3) { 0.0 } else { rng.random_range(0.0..90.0) };
        let mut scene = Scene::new(degrees, Vec2::new(rng.random_range(-9.0..9.0), rng.random_range(-9.0..9.0)));
        lay_ground(&mut scene, SIDE * body.radius, &mut rng);
        let doubtful = 2.0 * body.radius - 0.1 * cell_of(&body)..2.0 * body.radius + 1.1 * cell_of(&body);
        while scene.obstacles.len() < 40 {
            let (outline, kind) = random_obstacle(body.radius, &mut rng);
            let is_in_doubt = |(other, _): &(Outline, Kind)| doubtful.contains(&gap(&scene.placed(outline), other));
            if allows_any_gap || !scene.obstacles.iter().any(is_in_doubt) {
                scene.add_obstacle(outline, kind);
            }
        }
        Self { seed, radius: body.radius, cell: cell_of(&body), grid: scene.bake(body), scene }
    }

    /// The nearest obstacle to a line, and how many cells a body on that line has to spare.
    pub fn nearest_to(&self, line: [Vec3; 2]) -> (f32, (Outline, Kind)) {
        let spare = |outline: &Outline| (outline.distance_to_line(line.map(in_plan)) - self.radius) / self.cell;
        let all = self.scene.obstacles.iter().map(|obstacle| (spare(&obstacle.0), *obstacle));
        all.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
    }

    /// How many cells a body has to spare at a position.
    pub fn spare(&self, position: Vec3) -> f32 {
        self.nearest_to([position; 2]).0
    }

    /// Seeded positions all over the yard, in obstacles too.
    pub fn positions(&self) -> impl Iterator<Item = Vec3> {
        let (mut rng, side) = (Pcg64Mcg::seed_from_u64(self.seed), SIDE * self.radius);
        std::iter::repeat_with(move || self.scene.at(rng.random_range(0.0..side), 0.0, rng.random_range(0.0..side)))
    }

    /// Pairs of positions at which the body has a cell to spare.
    pub fn trips(&self, count: usize) -> Vec<[Vec3; 2]> {
        let roomy = self.positions().filter(|&position| self.spare(position) > 1.0);
        roomy.take(2 * count).collect::<Vec<_>>().as_chunks().0.to_vec()
    }
}

/// A square with a pit in each half.
fn lay_ground(scene: &mut Scene, side: f32, rng: &mut Pcg64Mcg) {
    let mut west = 0.0;
    for half in [0.0, 0.5] {
        let [x, z] = [half + 0.1..half + 0.3, 0.1..0.7].map(|range| rng.random_range(range) * side);
        let [east, south] = [x, z].map(|start| start + rng.random_range(0.04..0.12) * side);
        scene.add_ground([west, x], [0.0, side]);
        scene.add_ground([x, east], [0.0, z]);
        scene.add_ground([x, east], [south, side]);
        scene.add_obstacle(Outline::between([x, east], [z, south]), Kind::Drop);
        west = east;
    }
    scene.add_ground([west, side], [0.0, side]);
    for beyond in [[-9.0, 0.0], [side, side + 9.0]] {
        scene.add_obstacle(Outline::between(beyond, [-9.0, side + 9.0]), Kind::Drop);
        scene.add_obstacle(Outline::between([-9.0, side + 9.0], beyond), Kind::Drop);
    }
}

fn random_obstacle(radius: f32, rng: &mut Pcg64Mcg) -> (Outline, Kind) {
    let center = Vec2::new(rng.random_range(0.0..SIDE), rng.random_range(0.0..SIDE)) * radius;
    let size = Vec2::new(rng.random_range(1.0..9.0), rng.random_range(1.0..9.0)) * radius;
    let angle = rng.random_range(0.0..TAU);
    match rng.random_range(0..4) {
        0 => (Outline::rectangle(center, size, angle), Kind::Wall),
        1 => (Outline::rectangle(center, Vec2::new(2.5 * size.x, 0.05), angle), Kind::Wall),
        2 => (Outline::rectangle(center, 0.7 * size, angle), Kind::Blocker),
        _ => (Outline::disc(center, 0.4 * size.x), Kind::Blocker),
    }
}

/// The distance between two outlines, unless one lies within the other.
fn gap(one: &Outline, other: &Outline) -> f32 {
    let corners = one.corners();
    let sides = (0..4).map(|side| other.distance_to_line([corners[side], corners[(side + 1) % 4]]));
    sides.fold(f32::MAX, f32::min) - one.rounding
}
