//! Every answer keeps the body's radius from the real geometry, and no more than that where it meets a wall.

use super::yard::{CLUTTERED, Yard};
use super::*;

/// How far short of a straight wall the ground may end, in cells.
const SHORT_OF_A_WALL: f32 = 0.1;

/// The same near a corner or a round obstacle, whose arc is cut into straight edges.
const SHORT_OF_AN_ARC: f32 = 0.5;

/// The same in a nook between obstacles, which may hold no cell's middle.
const SHORT_OF_A_NOOK: f32 = 1.0;

/// Holds each line that `lines` gives for a yard to the body's radius.
#[track_caller]
fn assert_clear(lines: impl Fn(&Yard, &Scout) -> Vec<[Vec3; 2]>) {
    let mut faults = Faults::default();
    for yard in CLUTTERED.iter() {
        for line @ [from, to] in lines(yard, &yard.grid.scout(&Mover::default()).unwrap()) {
            let (spare, obstacle) = yard.nearest_to(line);
            faults
                .check(spare >= -SKIN, || format!("yard {}: {from} to {to} has {spare} from {obstacle:?}", yard.seed));
        }
    }
    faults.assert_none();
}

fn lines_of_routes(yard: &Yard, style: impl Fn(RouteQuery<'static>) -> RouteQuery<'static>) -> Vec<[Vec3; 2]> {
    let routes =
        yard.trips(100).into_iter().filter_map(|ends| find(&yard.grid, &style(query(ends, RouteStyle::AnyAngle))));
    let lines =
        |route: Route| route.points().windows(2).map(|pair| [pair[0].position, pair[1].position]).collect::<Vec<_>>();
    routes.flat_map(lines).collect()
}

#[test]
fn a_route_keeps_the_radius_from_everything() {
    assert_clear(|yard, _| lines_of_routes(yard, |query| query));
}

#[test]
fn a_route_with_a_margin_and_round_corners_keeps_the_radius_from_everything() {
    assert_clear(|yard, _| lines_of_routes(yard, |query| RouteQuery { wall_margin: 0.3, corner_radius: 1.0, ..query }));
}

#[test]
fn a_ray_keeps_the_radius_from_everything() {
    assert_clear(|yard, scout| {
        let ray = |[from, to]: [Vec3; 2]| [from, scout.cast_ray(from, to).unwrap().map_or(to, |hit| hit.position)];
        yard.trips(400).into_iter().map(ray).collect()
    });
}

#[test]
fn a_slide_keeps_the_radius_from_everything() {
    assert_clear(|yard, scout| {
        let mut stops = Vec::new();
        for [mut position, toward] in yard.trips(30) {
            let push = (toward - position).normalize() * 0.7 * yard.cell;
            for _ in 0..80 {
                position = scout.slide(position, position + push).unwrap();
                stops.push([position; 2]);
            }
        }
        stops
    });
}

#[test]
fn a_nearest_point_keeps_the_radius_from_everything() {
    assert_clear(|yard, scout| yard.positions().take(500).map(|it| [scout.nearest_point(it).unwrap(); 2]).collect());
}

#[test]
fn a_random_point_keeps_the_radius_from_everything() {
    assert_clear(|yard, scout| {
        let near = yard.trips(1)[0][0];
        let scatters = [
            Scatter::Anywhere,
            Scatter::WithIslands,
            Scatter::Within(near, 4.0),
            Scatter::Reachable(near, seconds(3.0)),
        ];
        (0..400).map(|seed| [scout.random_point(scatters[seed % 4], seed as u64).unwrap(); 2]).collect()
    });
}

#[test]
fn a_position_with_room_is_its_own_nearest_point() {
    let mut faults = Faults::default();
    for yard in CLUTTERED.iter() {
        let scout = yard.grid.scout(&Mover::default()).unwrap();
        for position in yard.positions().take(1500).filter(|&it| yard.spare(it) > real_edge_near(yard, it).leeway) {
            let nearest = scout.nearest_point(position).unwrap();
            faults.check(nearest.distance(position) < 0.01 * yard.cell, || {
                format!("yard {}: {position} has {} to spare, and moves to {nearest}", yard.seed, yard.spare(position))
            });
        }
    }
    faults.assert_none();
}

struct RealEdge {
    /// How far short of it the ground may end, in cells.
    leeway: f32,
    normal: Vec3,
}

fn real_edge_near(yard: &Yard, position: Vec3) -> RealEdge {
    let (point, (_, (nearest, _))) = (in_plan(position), yard.nearest_to([position; 2]));
    let is_near = |outline: &Outline| outline.distance_to(point) < yard.radius + 3.0 * yard.cell;
    let foot = point - nearest.offset_to(point);
    let leeway = if yard.scene.obstacles.iter().filter(|(outline, _)| is_near(outline)).count() > 1 {
        SHORT_OF_A_NOOK
    } else if nearest.corners().iter().any(|corner| corner.distance(foot) < 3.0 * yard.radius) {
        SHORT_OF_AN_ARC
    } else {
        SHORT_OF_A_WALL
    };
    RealEdge { leeway, normal: on_the_ground(nearest.offset_to(point).normalize_or_zero()) }
}

type Ask = fn(&Scout, [Vec3; 2]) -> Option<Hit>;

const RAY: Ask = |scout, [from, to]| scout.cast_ray(from, to).unwrap();

const NEAREST_WALL: Ask = |scout, [from, _]| scout.nearest_wall(from, 30.0).unwrap();

fn hits(ask: Ask) -> impl Iterator<Item = (&'static Yard, Vec3, Hit)> {
    CLUTTERED.iter().flat_map(move |yard| {
        let scout = yard.grid.scout(&Mover::default()).unwrap();
        yard.trips(400).into_iter().filter_map(move |trip| Some((yard, trip[0], ask(&scout, trip)?)))
    })
}

#[track_caller]
fn assert_at_real_edges(ask: Ask) {
    let mut faults = Faults::default();
    for (yard, from, Hit { position, .. }) in hits(ask) {
        let ((spare, obstacle), leeway) = (yard.nearest_to([position; 2]), real_edge_near(yard, position).leeway);
        faults.check((-SKIN..=leeway).contains(&spare), || {
            format!("yard {}: from {from}, {position} has {spare} and not {leeway} from {obstacle:?}", yard.seed)
        });
    }
    faults.assert_none();
}

#[track_caller]
fn assert_real_normals(ask: Ask) {
    let mut faults = Faults::default();
    for (yard, from, hit) in hits(ask) {
        let edge = real_edge_near(yard, hit.position);
        if edge.leeway < SHORT_OF_A_NOOK {
            let off = hit.normal.angle_between(edge.normal).to_degrees();
            let most = if edge.leeway == SHORT_OF_A_WALL { 3.0 } else { 35.0 };
            faults
                .check(off <= most, || format!("yard {}: from {from}, {hit:?} is {off}° off, not {most}°", yard.seed));
        }
    }
    faults.assert_none();
}

#[test]
fn a_ray_stops_at_the_real_wall() {
    assert_at_real_edges(RAY);
}

#[test]
fn a_ray_gives_the_normal_of_the_real_wall() {
    assert_real_normals(RAY);
}

#[test]
fn the_nearest_wall_is_a_real_wall() {
    assert_at_real_edges(NEAREST_WALL);
}

#[test]
fn the_nearest_wall_has_the_normal_of_the_real_wall() {
    assert_real_normals(NEAREST_WALL);
}

#[test]
fn no_real_wall_is_nearer_than_the_nearest_wall() {
    let mut faults = Faults::default();
    for (yard, from, hit) in hits(NEAREST_WALL) {
        let (found, real) = (hit.distance / yard.cell, yard.spare(from));
        faults.check(found <= real + SKIN, || format!("yard {}: {from} has {real} to spare, not {found}", yard.seed));
    }
    faults.assert_none();
}
