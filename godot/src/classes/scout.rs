//! Questions about the ground.

use super::*;

/// Answers questions about the ground for one mover, from a grid's `create_scout`. A point is `INF` where there is none. A
/// hit has a `position`, a `normal` and a `distance`, and is empty if nothing is met. Each plural method answers for a
/// list: of positions, or of starts and ends in turn.
#[dimensional]
#[derive(GodotClass)]
#[class(no_init, base = RefCounted, rename = WendwayScoutND)]
pub struct ScoutClass {
    mover: Bound<ww::Mover>,
    base: Base<RefCounted>,
}

type Hits = Array<VarDictionary>;

fn hit_out(hit: Option<Option<ww::Hit>>) -> VarDictionary {
    let Some(hit) = hit.flatten() else { return record([]) };
    record([
        ("position", outward(hit.position).to_variant()),
        ("normal", outward(hit.normal).to_variant()),
        ("distance", hit.distance.to_variant()),
    ])
}

fn point_out(point: Option<Vec3>) -> Point {
    point.map_or(Point::INF, outward)
}

impl ScoutClass {
    pub fn on(grid: &Arc<Shared<ww::Grid>>, mover: ww::Mover) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { mover: Bound::new(mover, grid), base })
    }

    fn ask<T>(&mut self, ask: impl FnOnce(&ww::Scout) -> ww::Result<T>) -> Option<T> {
        let answer = self.mover.with_owner(|mover, grid| ask(&grid.scout(mover)?));
        self.or_report(answer)
    }

    /// Each question is of `N` points. One that is beyond the level has no answer.
    fn ask_all<const N: usize, T>(
        &mut self,
        points: &Points,
        ask: impl Fn(&ww::Scout, [Vec3; N]) -> ww::Result<T>,
    ) -> Vec<Option<T>> {
        let points = all_inward(points);
        let answer = |scout: &ww::Scout, question| match ask(scout, question) {
            Err(ww::Error::NoRoute(_) | ww::Error::OffGrid(_)) => Ok(None),
            answer => answer.map(Some),
        };
        let answers = self.ask(|scout| match points.as_chunks() {
            (questions, []) => questions.iter().map(|&question| answer(scout, question)).collect(),
            _ => mistake("the last start has no end"),
        });
        answers.unwrap_or_default()
    }

    fn scatter(&mut self, scatter: ww::Result<ww::Scatter>, seed: i64, count: u32) -> Points {
        let mut points = Points::new();
        self.ask(|scout| {
            if u64::from(count) > ww::limits::MAX_ITEMS {
                return mistake("count is above 16,777,216");
            }
            scout.random_points(scatter?, seed as u64, count as usize, |_, point| points.push(outward(point)))
        });
        points
    }
}

#[godot_api]
impl ScoutClass {
    /// Says whom it answers for, in place of the grid's mover.
    #[func]
    fn set_mover(&mut self, mover: Option<Gd<WendwayMover>>) -> bool {
        let changed = self.mover.with_owner(|own, grid| mover_on(grid, &mover).map(|mover| *own = mover));
        self.or_report(changed).is_some()
    }

    /// The nearest point that the mover can stand on, however far.
    #[func]
    fn nearest_point(&mut self, position: Point) -> Point {
        point_out(self.ask(|scout| scout.nearest_point(inward(position))))
    }

    /// As `nearest_point` for many positions.
    #[func]
    fn nearest_points(&mut self, positions: Points) -> Points {
        self.ask_all(&positions, |scout, [at]| scout.nearest_point(at)).into_iter().map(point_out).collect()
    }

    /// The nearest point of those that the mover can get to from a place.
    #[func]
    fn nearest_reachable_point(&mut self, position: Point, from: Point) -> Point {
        point_out(self.ask(|scout| scout.nearest_reachable_point(inward(position), inward(from))))
    }

    /// As `nearest_reachable_point`, for a start and then a position in turn.
    #[func]
    fn nearest_reachable_points(&mut self, ends: Points) -> Points {
        self.ask_all(&ends, |scout, [from, to]| scout.nearest_reachable_point(to, from))
            .into_iter()
            .map(point_out)
            .collect()
    }

    /// The ground under a position, or just above it.
    #[func]
    fn ground_point(&mut self, position: Point) -> Point {
        point_out(self.ask(|scout| scout.ground_point(inward(position))))
    }

    /// As `ground_point` for many positions.
    #[func]
    fn ground_points(&mut self, positions: Points) -> Points {
        self.ask_all(&positions, |scout, [at]| scout.ground_point(at)).into_iter().map(point_out).collect()
    }

    /// Walks straight from one position toward another, and gives the hit that stops it.
    #[func]
    fn cast_ray(&mut self, from: Point, to: Point) -> VarDictionary {
        hit_out(self.ask(|scout| scout.cast_ray(inward(from), inward(to))))
    }

    /// As `cast_ray` for many rays.
    #[func]
    fn cast_rays(&mut self, ends: Points) -> Hits {
        self.ask_all(&ends, |scout, [from, to]| scout.cast_ray(from, to)).into_iter().map(hit_out).collect()
    }

    /// Where the mover gets to if it is pushed from one position toward another, sliding along what it meets.
    #[func]
    fn slide(&mut self, from: Point, to: Point) -> Point {
        point_out(self.ask(|scout| scout.slide(inward(from), inward(to))))
    }

    /// As `slide` for many moves.
    #[func]
    fn slide_all(&mut self, ends: Points) -> Points {
        self.ask_all(&ends, |scout, [from, to]| scout.slide(from, to)).into_iter().map(point_out).collect()
    }

    /// The hit on the nearest wall, fence or edge of the ground within a range.
    #[func]
    fn nearest_wall(&mut self, position: Point, range: f32) -> VarDictionary {
        hit_out(self.ask(|scout| scout.nearest_wall(inward(position), range)))
    }

    /// As `nearest_wall` for many positions.
    #[func]
    fn nearest_walls(&mut self, positions: Points, range: f32) -> Hits {
        self.ask_all(&positions, |scout, [at]| scout.nearest_wall(at, range)).into_iter().map(hit_out).collect()
    }

    /// Points on the mainland, or `with_islands` wherever the mover can stand. Each floor has the same chance, and the same
    /// seed gives the same points.
    #[func]
    fn random_points(
        &mut self,
        seed: i64,
        #[opt(default = 1)] count: u32,
        #[opt(default = false)] with_islands: bool,
    ) -> Points {
        self.scatter(Ok(if with_islands { ww::Scatter::WithIslands } else { ww::Scatter::Anywhere }), seed, count)
    }

    /// The same within a radius of a position, or none if there is no ground there.
    #[func]
    fn random_points_within(
        &mut self,
        position: Point,
        radius: f32,
        seed: i64,
        #[opt(default = 1)] count: u32,
    ) -> Points {
        self.scatter(Ok(ww::Scatter::Within(inward(position), radius)), seed, count)
    }

    /// The same on the floors that the mover can get to from a position in so many seconds.
    #[func]
    fn random_points_reachable(
        &mut self,
        position: Point,
        seconds: f64,
        seed: i64,
        #[opt(default = 1)] count: u32,
    ) -> Points {
        self.scatter(Seconds::new(seconds).map(|time| ww::Scatter::Reachable(inward(position), time)), seed, count)
    }

    /// Whether no solid or blocker is on the straight line between two points in the air. A cell of a flat map that has no
    /// floor is a wall.
    #[func]
    fn is_visible(&mut self, from: Point, to: Point) -> bool {
        let answer = self.mover.with_owner(|_, grid| grid.is_visible(inward(from), inward(to)));
        self.or_report(answer).unwrap_or(false)
    }

    /// As `is_visible` for many lines, with 1 for each that is clear.
    #[func]
    fn are_visible(&mut self, ends: Points) -> PackedByteArray {
        let answers = self.mover.with_owner(|_, grid| {
            crate::grid::pairs(&all_inward(&ends))?
                .iter()
                .map(|&[from, to]| grid.is_visible(from, to).map(u8::from))
                .collect()
        });
        self.or_report(answers).unwrap_or_default()
    }
}
