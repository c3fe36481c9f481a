//! A follower that is saved and loaded, or rolled back.

use super::leaping::platforms;
use super::*;

const FRAME: f64 = 1.0 / 30.0;

struct Trip {
    grid: Grid,
    follower: Follower,
    position: Vec3,
    /// A state that it passes through.
    by_way_of: AgentState,
}

impl Trip {
    fn new(grid: Grid, [position, goal]: [Vec3; 2], by_way_of: AgentState) -> Self {
        let mut follower = Follower::new(FollowerOptions { mover: mover(4.0), ..FollowerOptions::default() }).unwrap();
        follower.set_destination(goal).unwrap();
        Self { grid, follower, position, by_way_of }
    }

    /// In one frame, a blocker is added far from the route.
    fn step(&mut self, frame: usize) -> Steering {
        let steering = self.follower.step(&self.grid, self.position, Footing::Weightless, seconds(FRAME)).unwrap();
        self.position += steering.velocity * FRAME as f32;
        if frame == 5 {
            self.grid.add(Area::blocker(slab(Vec3::new(-20.0, 0.0, 0.0), 1.0, 1.0))).unwrap();
        }
        steering
    }
}

/// A ride on tiles, a jump between baked platforms that are turned, and one seen from the side.
fn trips() -> [Trip; 3] {
    let mut tiles = level(".....###....");
    tiles.add(HelperEdge::one_way(at(4, 0), at(8, 0), Price::Seconds(seconds(1.0)))).unwrap();
    let ends = [[-3.0, 0.0, 0.0], [5.0, 0.5, 0.0]];
    let turned: Vec<_> = platforms(2.0, 0.5).iter().map(|solid| solid.swung(0.6)).collect();
    let side_view = baked_as(Layout::default().with_side_view(true), &[jumper()], &scenery_of(&platforms(2.0, 0.5)));
    [
        Trip::new(tiles, [at(0, 0), at(11, 0)], AgentState::Riding),
        Trip::new(baked(&[jumper()], &turned), ends.map(|end| physics::swung(end, 0.6).into()), AgentState::Leaping),
        Trip::new(side_view, ends.map(Vec3::from), AgentState::Leaping),
    ]
}

#[test]
fn a_follower_that_is_loaded_in_every_frame_goes_on_to_the_bit() {
    for (mut plain, mut reloaded) in trips().into_iter().zip(trips()) {
        let mut states = Vec::new();
        for frame in 0..120 {
            let bytes = reloaded.follower.save(&reloaded.grid).unwrap();
            if frame % 7 == 0 {
                reloaded.grid = Grid::load(&reloaded.grid.save().unwrap()).unwrap();
            }
            reloaded.follower = Follower::load(&reloaded.grid, &bytes).unwrap();
            let steering = plain.step(frame);
            assert_eq!(reloaded.step(frame), steering, "frame {frame}");
            assert_eq!(reloaded.follower.checksum(), plain.follower.checksum(), "frame {frame}");
            states.push(steering.state);
        }
        assert!(states.contains(&plain.by_way_of));
        assert_eq!(states.last(), Some(&AgentState::Arrived));
    }
}

#[test]
fn a_follower_that_is_rolled_back_does_again_what_it_did() {
    for mut trip in trips() {
        let (mut level, mut character) = (Snapshot::default(), Snapshot::default());
        for frame in 0..90 {
            trip.grid.take_snapshot(&mut level).unwrap();
            trip.follower.take_snapshot(&trip.grid, &mut character).unwrap();
            let position = trip.position;
            let foreseen = [0, 1, 2].map(|ahead| (trip.step(frame + ahead), trip.follower.checksum()));
            trip.grid.roll_back(&level).unwrap();
            trip.follower.roll_back(&trip.grid, &character).unwrap();
            trip.position = position;
            assert_eq!((trip.step(frame), trip.follower.checksum()), foreseen[0], "frame {frame}");
        }
    }
}

#[test]
fn a_save_or_snapshot_that_does_not_suit_is_refused() {
    let [mut trip, other, _] = trips();
    let mut snapshot = Snapshot::default();
    let bytes = trip.follower.save(&trip.grid).unwrap();
    trip.follower.take_snapshot(&trip.grid, &mut snapshot).unwrap();
    assert_refused(Follower::load(&other.grid, &bytes), "the grid is not as it was");
    assert_refused(Swarm::load(&trip.grid, &bytes), "holds a follower");
    let before = trip.follower.checksum();
    trip.step(5);
    let after = trip.follower.checksum();
    assert_ne!(after, before);
    assert_refused(trip.follower.roll_back(&trip.grid, &snapshot), "roll the grid back first");
    assert_eq!(trip.follower.checksum(), after);
}

#[test]
fn a_forged_save_of_a_follower_is_refused_or_plays_on() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    for mut trip in trips() {
        (0..).find(|&frame| trip.step(frame).state == trip.by_way_of);
        let bytes = trip.follower.save(&trip.grid).unwrap();
        let mut loaded = 0;
        for _ in 0..1500 {
            let mut forged = bytes.clone();
            forged[rng.random_range(20..bytes.len())] = [0, 1, 0x7f, 0xff, rng.random()][rng.random_range(0..5)];
            let Ok(mut follower) = Follower::load(&trip.grid, &fuzz::sealed(&forged)) else { continue };
            loaded += 1;
            for footing in [Footing::Weightless, Footing::Grounded, Footing::Airborne].repeat(3) {
                let steering = follower.step(&trip.grid, trip.position, footing, seconds(0.4));
                assert!(!steering.is_ok_and(|steering| steering.velocity.is_nan()));
            }
        }
        assert!((100..1400).contains(&loaded), "{loaded}");
    }
}
