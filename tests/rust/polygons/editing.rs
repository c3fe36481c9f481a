//! An edited level answers bit for bit as a fresh one does, however it was prepared.

use super::*;

/// Streets run along its multiples. They stay free of solids, so that fences and helper edges keep their floors.
const BLOCK: f32 = 8.0;

#[derive(Clone, Copy, PartialEq)]
enum View {
    Above,
    Side,
}

/// Blocks with crates, and a walled yard in the last one. From above it is 160 × 160 cells.
struct Town {
    view: View,
    body: Body,
    has_mud: bool,
    rng: Pcg64Mcg,
    crates: Vec<(Outline, [f32; 2])>,
    features: Vec<(FeatureId, Feature)>,
    grid: Grid,
}

impl Town {
    fn new(view: View, body: Body, has_mud: bool, seed: u64) -> Self {
        let (rng, grid) = (Pcg64Mcg::seed_from_u64(seed), level("."));
        let mut town = Self { view, body, has_mud, rng, crates: Vec::new(), features: Vec::new(), grid };
        town.crates = (0..16).map(|_| town.random_crate()).collect();
        town.grid = town.fresh();
        (0..12).for_each(|_| town.add_feature());
        town
    }

    /// How many blocks there are along x and z.
    fn blocks(&self) -> [u32; 2] {
        if self.view == View::Above { [4, 4] } else { [9, 1] }
    }

    fn size(&self) -> Vec2 {
        Vec2::from(self.blocks().map(|count| count as f32 * BLOCK))
    }

    /// From the side, everything lies in the middle of the one row of blocks.
    fn in_view(&self, point: Vec2) -> Vec2 {
        if self.view == View::Above { point } else { point.with_y(BLOCK / 2.0) }
    }

    fn yard(&self) -> Vec2 {
        self.size() - BLOCK / 2.0
    }

    fn random_point(&mut self) -> Vec2 {
        let point = self.size() * Vec2::new(self.rng.random_range(0.1..1.0), self.rng.random_range(0.1..1.0));
        self.in_view(point)
    }

    fn random_crossroads(&mut self) -> Vec3 {
        let corner = Vec2::from(self.blocks().map(|count| self.rng.random_range(0..count) as f32 * BLOCK));
        let aside = self.rng.random_range(0.1..0.9);
        on_the_ground(self.in_view(corner + aside))
    }

    fn random_crate(&mut self) -> (Outline, [f32; 2]) {
        let [width, depth] = self.blocks();
        let block = self.rng.random_range(0..width * depth - 1);
        let middle = (Vec2::new((block % width) as f32, (block / width) as f32) + 0.5) * BLOCK;
        let [x, z, wide, deep, angle, top] =
            [-0.5..1.0, -0.5..1.0, 1.0..3.0, 1.0..3.0, 0.0..3.0, 0.1..1.6].map(|range| self.rng.random_range(range));
        (Outline::rectangle(self.in_view(middle + Vec2::new(x, z)), Vec2::new(wide, deep), angle), [0.0, top])
    }

    fn random_area(&mut self) -> Area {
        let center = self.random_point();
        let [wide, deep, angle] = [0.3..4.0, 0.3..2.0, 0.0..3.0].map(|range| self.rng.random_range(range));
        match self.rng.random_range(0..if self.has_mud { 4 } else { 2 }) {
            0 => Area::blocker(Outline::rectangle(center, Vec2::new(wide, deep), angle).shape()),
            1 => Area::blocker(Outline::disc(center, deep / 2.0).shape()),
            _ => Area::costing(Outline::disc(center, wide).shape(), CostFactor::new(1.0 + angle).unwrap()),
        }
    }

    fn add_feature(&mut self) {
        let [from, to] = [(); 2].map(|()| self.random_crossroads());
        let street = [Vec3::X, Vec3::Z][self.rng.random_range(0..2)] * 7.0;
        let place =
            if self.view == View::Above { FencePlace::Along(from, from + street) } else { FencePlace::At(from) };
        let price = Price::Seconds(seconds(self.rng.random_range(1.0..12.0)));
        let feature: Feature = match self.rng.random_range(0..5) {
            0 => Fence { one_way: self.rng.random_bool(0.7), ..Fence::new(place) }.into(),
            1 if from.distance(to) > 2.0 => {
                HelperEdge { two_way: self.rng.random_bool(0.5), ..HelperEdge::one_way(from, to, price) }.into()
            }
            _ => self.random_area().into(),
        };
        self.features.push((self.grid.add(feature).unwrap(), feature));
    }

    fn scenery(&self) -> Scenery {
        let mut scenery = Scenery::new();
        let ground = (Outline::between([-1.0, self.size().x], [-1.0, self.size().y]), [-1.0, 0.0]);
        let wall =
            |side: Vec2| (Outline::rectangle(self.yard() + 2.0 * side, side.perp().abs() * 4.0 + 0.2, 0.0), [0.0, 4.0]);
        for (outline, heights) in Vec2::AXES
            .into_iter()
            .flat_map(|axis| [wall(axis), wall(-axis)])
            .chain([ground])
            .chain(self.crates.iter().copied())
        {
            scenery.add(outline.collider(heights)).unwrap();
        }
        scenery
    }

    fn fresh(&self) -> Grid {
        let from_the_side = Layout { origin: Vec3::Z * BLOCK / 2.0, ..Layout::default().with_side_view(true) };
        let layout = if self.view == View::Above { Layout::default() } else { from_the_side };
        let mut grid = Grid::for_bodies(&[self.body], layout).unwrap();
        grid.bake_scenery(&self.scenery(), &BakeRequest::default()).unwrap();
        for &(_, feature) in &self.features {
            grid.add(feature).unwrap();
        }
        grid
    }

    fn edit(&mut self) {
        let chosen = self.rng.random_range(0..self.features.len());
        match (self.rng.random_range(0..5), self.features[chosen]) {
            (0 | 1, (id, Feature::Area(_))) => {
                self.features[chosen].1 = self.random_area().into();
                self.grid.replace(id, self.features[chosen].1).unwrap();
            }
            (2, _) => self.grid.remove(self.features.remove(chosen).0).unwrap(),
            (3, _) => self.move_a_crate(),
            _ => self.add_feature(),
        }
    }

    fn move_a_crate(&mut self) {
        let (earlier, chosen) = (self.scenery(), self.rng.random_range(0..self.crates.len()));
        self.crates[chosen] = self.random_crate();
        let mut job = BakeJob::update(&self.grid, &earlier, &self.scenery(), &BakeRequest::default()).unwrap();
        job.finish(&mut self.grid).unwrap();
    }

    /// Not at all, partly or fully.
    fn prepare(&mut self, thoroughness: usize) {
        let budget = match thoroughness % 3 {
            0 => return,
            1 => Budget::new(self.rng.random_range(1..6000)),
            _ => Budget::UNLIMITED,
        };
        self.grid.prepare(&Mover::default(), budget).unwrap();
    }

    /// Some are short, and some lead into the shut yard.
    fn random_query(&mut self, number: usize) -> RouteQuery<'static> {
        let [from, far] = [(); 2].map(|()| self.random_point());
        let to = [far, far, from.lerp(far, 0.2), self.yard()][number % 4];
        let plain =
            RouteQuery { closest: number % 8 > 3, ..query([from, to].map(on_the_ground), RouteStyle::AnyAngle) };
        if number % 5 == 4 { RouteQuery { wall_margin: 0.3, corner_radius: 1.0, ..plain } } else { plain }
    }

    /// Prepares a little between the slices.
    fn finish(&mut self, job: &mut RouteJob) -> Option<Route> {
        loop {
            match job.advance(&self.grid, Budget::new(self.rng.random_range(1..600))) {
                Ok(Progress::Working) => drop(self.grid.prepare(&Mover::default(), Budget::new(20)).unwrap()),
                outcome => return outcome.ok().and(job.route().cloned()),
            }
        }
    }
}

/// All of a route but the ids of its helper edges, which count the features that a level has ever had.
fn course(route: Option<Route>) -> Option<Vec<(Vec3, Seconds, Gait, Vec3)>> {
    Some(route?.points().iter().map(|point| (point.position, point.seconds, point.gait, point.launch)).collect())
}

fn scouted(grid: &Grid, [from, to]: [Vec3; 2], seed: u64) -> ([Option<Vec3>; 7], [Option<Option<Hit>>; 2]) {
    let scout = grid.scout(&Mover::default()).unwrap();
    let points = [
        scout.nearest_point(from),
        scout.nearest_reachable_point(to, from),
        scout.ground_point(from),
        scout.slide(from, from.lerp(to, 0.3)),
        scout.random_point(Scatter::Anywhere, seed),
        scout.random_point(Scatter::Within(from, 5.0), seed),
        scout.random_point(Scatter::Reachable(from, seconds(3.0)), seed),
    ];
    (points.map(Result::ok), [scout.cast_ray(from, to), scout.nearest_wall(from, 9.0)].map(Result::ok))
}

#[track_caller]
fn assert_answers_as_if_fresh(towns: impl IntoIterator<Item = Town>) {
    let (mut faults, mut routes) = (Faults::default(), 0);
    for (number, mut town) in towns.into_iter().enumerate() {
        town.prepare(2 + number);
        for round in 0..6 {
            // This job runs through the edits. They leave the ground at its start as it is.
            let ends = [town.in_view(Vec2::splat(0.05)), town.in_view(town.size() - BLOCK)].map(on_the_ground);
            let (overtaken, mut job) =
                (RouteQuery { closest: true, ..query(ends, RouteStyle::AnyAngle) }, RouteJob::default());
            job.start(&town.grid, &overtaken).unwrap();
            let is_running = job.advance(&town.grid, Budget::new(30)) == Ok(Progress::Working);
            for _ in 0..4 {
                town.edit();
                town.prepare(round);
            }
            let fresh = town.fresh();
            let mut compare = |how: &str, query: &RouteQuery, found: Option<Route>| {
                let (found, expected) = (course(found), course(find(&fresh, query)));
                routes += usize::from(expected.is_some());
                faults.check(found == expected, || {
                    format!(
                        "town {number}, round {round}, {how}, {:?}, closest {}:\n  {found:?}\n  {expected:?}",
                        query.ends, query.closest
                    )
                });
            };
            if is_running {
                compare("through edits", &overtaken, town.finish(&mut job));
            }
            for trip in 0..24 {
                let query = town.random_query(trip);
                if trip % 3 == 0 && job.start(&town.grid, &query).is_ok() {
                    compare("in slices", &query, town.finish(&mut job));
                }
                compare("at once", &query, find(&town.grid, &query));
            }
            for seed in 0..8 {
                let ends = [(); 2].map(|()| on_the_ground(town.random_point()));
                let [found, expected] = [&town.grid, &fresh].map(|grid| scouted(grid, ends, seed));
                faults.check(found == expected, || {
                    format!("town {number}, round {round}, {ends:?}:\n  {found:?}\n  {expected:?}")
                });
            }
        }
    }
    faults.assert_none();
    assert!(routes > 60, "{routes}");
}

fn jumper() -> Body {
    Body { drop_height: 3.0, ..Body::default().with_jump_height(1.2) }
}

#[test]
fn an_edited_town_answers_a_walker_as_a_fresh_one_does() {
    assert_answers_as_if_fresh((0..2).map(|seed| Town::new(View::Above, Body::default(), false, seed)));
}

#[test]
fn an_edited_town_answers_a_jumper_as_a_fresh_one_does() {
    assert_answers_as_if_fresh((2..4).map(|seed| Town::new(View::Above, jumper(), false, seed)));
}

#[test]
fn an_edited_town_with_mud_answers_as_a_fresh_one_does() {
    assert_answers_as_if_fresh(
        [(4, Body::default()), (5, jumper())].map(|(seed, body)| Town::new(View::Above, body, true, seed)),
    );
}

#[test]
fn an_edited_side_view_answers_as_a_fresh_one_does() {
    assert_answers_as_if_fresh((6..12).map(|seed| Town::new(View::Side, jumper(), seed % 2 == 0, seed)));
}
