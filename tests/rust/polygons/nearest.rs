//! The nearest of a long list, held to the winner of a tournament among short ones, all of whose places are searched from.

use rand::seq::IndexedRandom;

use super::grounds::Ground;
use super::*;
use crate::support::worlds::World;

const SHORT_LIST: usize = 40;

#[derive(Clone, Copy, Debug)]
struct Question {
    one: Vec3,
    has_many_starts: bool,
    mover: Mover,
    style: RouteStyle,
    reach: Reach,
}

impl Question {
    fn at_random(rng: &mut Pcg64Mcg, floors: &[Vec3], mover: Mover) -> Self {
        let reach = *[Reach::Floor, Reach::Floor, Reach::Floor, Reach::Beside, Reach::Within(1.6)].choose(rng).unwrap();
        Self {
            one: *floors.choose(rng).unwrap(),
            has_many_starts: reach == Reach::Floor && rng.random(),
            mover,
            style: *[RouteStyle::Cells, RouteStyle::AnyAngle].choose(rng).unwrap(),
            reach,
        }
    }

    fn among(self, many: &[Vec3]) -> RouteQuery<'_> {
        let Self { one, mover, style, reach, .. } = self;
        let ends = if self.has_many_starts { Ends::FromNearest(many, one) } else { Ends::ToNearest(one, many) };
        RouteQuery { ends, mover, style, reach, ..RouteQuery::default() }
    }

    /// Places on floors, beside them and in the air. Some lists leave the ground around the one end empty.
    fn list(self, rng: &mut Pcg64Mcg, floors: &[Vec3]) -> Vec<Vec3> {
        let clearing = *[0.0, 3.0, 8.0].choose(rng).unwrap();
        let count = *[100, 400, 1200].choose(rng).unwrap();
        let place = |_| {
            let floor = *floors.choose(rng).unwrap();
            let aside = Vec3::new(rng.random_range(-0.8..0.8), 0.0, rng.random_range(-0.8..0.8));
            let is_cleared = floor.distance(self.one) < clearing;
            floor + if is_cleared { Vec3::Y * 50.0 } else { aside * f32::from(rng.random_bool(0.5)) }
        };
        (0..count).map(place).collect()
    }

    /// The winner stays on, and meets the next few. It plays twice, as a line from a lone floor is not searched for.
    fn by_tournament(self, grid: &Grid, many: &[Vec3]) -> Option<(usize, Route)> {
        let mut winner: Option<(usize, Route)> = None;
        for first in (0..many.len()).step_by(SHORT_LIST / 2) {
            let challengers = first..many.len().min(first + SHORT_LIST / 2);
            let players = winner.iter().map(|winner| winner.0).chain(challengers);
            let players: Vec<usize> = players.flat_map(|player| [player; 2]).collect();
            let places: Vec<Vec3> = players.iter().map(|&player| many[player]).collect();
            winner = find(grid, &self.among(&places)).map(|route| (players[route.chosen()], route));
        }
        winner
    }

    #[track_caller]
    fn assert_answer(self, grid: &Grid, many: &[Vec3], answer: Option<&Route>, name: &str) {
        let expected = self.by_tournament(grid, many);
        assert_eq!(answer.map(Route::chosen), expected.as_ref().map(|winner| winner.0), "{name}: {self:?}");
        assert_eq!(answer.map(Route::points), expected.as_ref().map(|winner| winner.1.points()), "{name}: {self:?}");
    }
}

fn floors_of(grid: &Grid, mover: &Mover) -> Vec<Vec3> {
    grid.floors(mover).unwrap().into_iter().map(|cell| grid.position_of(cell)).collect()
}

fn world(seed: u64) -> World {
    if seed.is_multiple_of(8) { World::large(seed) } else { World::with_tag_costs(seed) }
}

#[test]
fn a_long_list_gives_the_route_to_its_winner_among_storeys_lifts_and_roads() {
    let mut routes = 0;
    for seed in 0..64 {
        let mut world = world(seed);
        let floors = floors_of(&world.grid, &Mover::default());
        for _ in 0..if floors.is_empty() { 0 } else { 4 } {
            let mover = world.mover();
            world.prepare_at_random(&mover);
            let question = Question::at_random(&mut world.rng, &floors, mover);
            let many = question.list(&mut world.rng, &floors);
            let answer = find(&world.grid, &question.among(&many));
            question.assert_answer(&world.grid, &many, answer.as_ref(), &format!("seed {seed}"));
            routes += usize::from(answer.is_some());
        }
    }
    assert!(routes > 80, "{routes}");
}

#[test]
fn so_it_does_on_each_kind_of_ground() {
    for Ground { name, grid, mover, .. } in Ground::of_each_kind(2) {
        let (mut rng, floors) = (Pcg64Mcg::seed_from_u64(2), floors_of(&grid, &mover));
        for _ in 0..12 {
            let question = Question::at_random(&mut rng, &floors, mover);
            let many = question.list(&mut rng, &floors);
            question.assert_answer(&grid, &many, find(&grid, &question.among(&many)).as_ref(), &name);
        }
    }
}

#[test]
fn so_it_does_with_edits_between_slices() {
    for seed in 0..96 {
        let mut world = world(seed | 1);
        world.rng = Pcg64Mcg::seed_from_u64(seed);
        let (floors, mover) = (floors_of(&world.grid, &Mover::default()), world.mover());
        if floors.is_empty() {
            continue;
        }
        let question = Question::at_random(&mut world.rng, &floors, mover);
        let (many, mut job) = (question.list(&mut world.rng, &floors), RouteJob::default());
        job.start(&world.grid, &question.among(&many)).unwrap();
        let mut edits = 0..12;
        while job.advance(&world.grid, Budget::new(60)) == Ok(Progress::Working) {
            if world.rng.random_bool(0.3) && edits.next().is_some() {
                world.edit();
            }
        }
        question.assert_answer(&world.grid, &many, job.route(), &format!("seed {seed}"));
    }
}

#[test]
fn a_lone_goal_among_places_with_no_floor_has_the_route_that_it_has_alone() {
    for ground in Ground::of_each_kind(3) {
        let [start, goal] = [0, 1].map(|seed| ground.somewhere(seed));
        let mut many = vec![start + Vec3::Y * 20.0; 300];
        many[250] = goal;
        let question = Question {
            one: start,
            has_many_starts: false,
            mover: ground.mover,
            style: RouteStyle::AnyAngle,
            reach: Reach::Floor,
        };
        let [among_many, alone] = [&many[..], &[goal]].map(|list| find(&ground.grid, &question.among(list)).unwrap());
        assert_eq!(among_many.chosen(), 250, "{}", ground.name);
        assert_eq!(among_many.points(), alone.points(), "{}", ground.name);
    }
}

/// Goals crowd the near end of a long hall, twenty cells from the start, and one lies at the far end.
fn hall() -> (Grid, Vec<Vec3>) {
    let crowd = (0..200).map(|number| at(20 + number / 10, number % 10));
    (level(&open(200, 10)), crowd.chain([at(199, 5)]).collect())
}

#[test]
fn a_portal_that_opens_after_any_slice_leads_to_the_farthest_goal() {
    for slices in 0.. {
        let ((mut grid, goals), mut job) = (hall(), RouteJob::default());
        job.start(&grid, &RouteQuery::new(Ends::ToNearest(at(0, 0), &goals), Mover::default())).unwrap();
        if (0..slices).any(|_| job.advance(&grid, Budget::new(10)).unwrap().is_done()) {
            return assert!(slices > 3);
        }
        grid.add(HelperEdge::one_way(at(0, 9), at(198, 5), Price::Seconds(seconds(1.0)))).unwrap();
        job.advance(&grid, Budget::UNLIMITED).unwrap();
        assert_eq!(job.route().unwrap().chosen(), 200, "after {slices} slices");
        assert_time(Ok(job.route().unwrap().seconds()), 11.0);
    }
}

#[test]
fn a_small_budget_finishes_while_the_far_end_is_edited_before_every_slice() {
    let ((mut grid, goals), mut job) = (hall(), RouteJob::default());
    job.start(&grid, &RouteQuery::new(Ends::ToNearest(at(0, 0), &goals), Mover::default())).unwrap();
    let is_done = (0..1000).any(|slice| {
        let surface = Surface::costing(2.0 + (slice % 2) as f32).unwrap();
        grid.edit(Edit::SetFloor { cell: Cell::flat(150, 5), lift: 0.0, surface }).unwrap();
        job.advance(&grid, Budget::new(10)).unwrap().is_done()
    });
    assert!(is_done);
}

#[test]
fn the_last_of_a_long_list_is_checked_and_may_be_the_only_one_with_a_route() {
    let grid = level(&plan(200, 12, |x, z| z != 1 && x != 199 || z == 0));
    let mut goals: Vec<Vec3> = (0..1500).map(|number| at(number / 10, 2 + number % 10)).collect();
    let nearest = |goals: &[Vec3]| grid.nearest(Ends::ToNearest(at(0, 0), goals), &Mover::default());
    assert_no_route(nearest(&goals));
    goals.extend([Vec3::MAX, at(199, 0)]);
    assert_eq!(nearest(&goals).unwrap().index, 1501);
    goals.push(Vec3::NAN);
    assert_refused(nearest(&goals), "goals[1502]");
}
