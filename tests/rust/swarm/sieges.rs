//! Blockers and fences that can be broken.

use super::*;

impl Stage {
    fn add_breakable(&mut self, feature: impl Into<Feature>, time: f64) -> FeatureId {
        let id = self.grid.add(feature).unwrap();
        self.grid.set_breakable(id, Some(Breakable::new(seconds(time)))).unwrap();
        id
    }

    /// Plays the game's part until the order is done: whatever is named falls after its time. Gives what fell, in order.
    fn besiege(&mut self, ids: &[AgentId], limit: f64) -> Vec<FeatureId> {
        let (mut falling, mut fallen) = (Vec::<(FeatureId, f64)>::new(), Vec::new());
        self.until(limit, |stage| {
            for event in stage.swarm.events().drain().collect::<Vec<_>>() {
                let Some(id) = event.breakable.filter(|&id| falling.iter().all(|other| other.0 != id)) else {
                    continue;
                };
                assert_eq!(
                    (event.kind, stage.agent(event.agent).state),
                    (SwarmEventKind::Breaking, AgentState::Breaking)
                );
                assert_eq!(stage.progress(event.agent).breakable, Some(id));
                falling.push((id, stage.grid.breakable(id).unwrap().unwrap().seconds.get()));
            }
            for (id, left) in falling.iter_mut().filter(|falling| falling.1 > 0.0) {
                *left -= FRAME;
                if *left <= 0.0 {
                    stage.grid.remove(*id).unwrap();
                    fallen.push(*id);
                }
            }
            stage.are_done(ids)
        });
        fallen
    }
}

fn wall(xs: Range<i32>, zs: Range<i32>) -> Area {
    let [low, high] = [[xs.start, zs.start], [xs.end, zs.end]].map(|[x, z]| Vec3::new(x as f32, 0.0, z as f32));
    Area::blocker(slab(low.midpoint(high), high.x - low.x, high.z - low.z))
}

#[test]
fn a_siege_breaks_the_thin_wall_and_not_the_thick_one() {
    // The army's way to the castle is short on the small map, and only a strip of the large one.
    for width in [70, 420] {
        let castle = width - 30;
        let mut stage =
            Stage::planned(width, 200, |x, z| !((castle..castle + 20).contains(&x) && [10, 30].contains(&z)));
        for layer in 0..3 {
            stage.add_breakable(wall(castle + layer..castle + layer + 1, 11..30), 8.0);
        }
        let thin = stage.add_breakable(wall(castle + 19..castle + 20, 11..30), 8.0);
        let mut ids = stage.add(&block(2..6, 18..23));
        stage.next_group_of_size(2);
        ids.extend(stage.add_sized(0.8, &[at(9, 17), at(9, 22)]));
        stage.command(&ids, at(castle + 11, 20), OrderOptions::default());
        assert_eq!(stage.besiege(&ids, 180.0), [thin]);
    }
}

#[test]
fn a_wall_is_broken_just_when_that_is_quicker_than_the_way_round() {
    let (from, to) = (at(2, 2), at(18, 2));
    let fence = Fence::new(FencePlace::Along(Vec3::new(10.0, 0.0, 0.0), Vec3::new(10.0, 0.0, 30.0)));
    for feature in [Feature::from(fence), wall(10..11, 0..30).into(), wall(8..13, 0..30).into()] {
        for (size, margin) in [(1, -0.3), (1, 0.3), (3, -0.3), (3, 0.3)] {
            let mut stage = Stage::planned(21, 40, |_, _| true);
            stage.switch_off(Techniques::CROWD_WEIGHT);
            let mover = Mover { shape: MoverShape::Square(size), ..mover(4.0) };
            let through = stage.grid.shortest_time(from, to, &mover).unwrap().get();
            let id = stage.grid.add(feature).unwrap();
            let round = stage.grid.shortest_time(from, to, &mover).unwrap().get();
            stage.grid.set_breakable(id, Some(Breakable::new(seconds(round - through + margin)))).unwrap();
            assert_time(stage.grid.shortest_time(from, to, &mover), round);
            stage.next_group_of_size(size);
            let ids = stage.add(&[from]);
            stage.command(&ids, to, OrderOptions::default());
            assert_eq!(stage.besiege(&ids, 40.0).len(), usize::from(margin < 0.0), "{feature:?}, size {size}");
        }
    }
}

#[test]
fn each_of_two_things_in_one_place_is_named_in_turn() {
    let mut stage = Stage::planned(20, 1, |_, _| true);
    let walls = [0; 2].map(|_| stage.add_breakable(wall(10..11, 0..1), 1.0));
    let ids = stage.add(&[at(1, 0)]);
    stage.command(&ids, at(18, 0), OrderOptions::default());
    assert_eq!(stage.besiege(&ids, 20.0), walls);
}

#[test]
fn a_horde_breaks_a_gate_that_its_builders_spare() {
    for keys in [0, 2] {
        let mut stage = Stage::drawn_with(
            GridOptions::default(),
            GroupOptions { mover: Mover { keys, ..mover(4.0) }, ..GroupOptions::default() },
            "a.....X",
        );
        let gate = stage.grid.add(Fence::between(Cell::flat(3, 0), Cell::flat(4, 0))).unwrap();
        stage.grid.set_breakable(gate, Some(Breakable { spared_by: 2, ..Breakable::new(seconds(5.0)) })).unwrap();
        stage.run(3.0);
        let expected = if keys == 0 { SwarmEventKind::Breaking } else { SwarmEventKind::Unreachable };
        assert_eq!((stage.events(), stage.first().position.x as i32), (vec![expected], 3));
        stage.grid.set_breakable(gate, None).unwrap();
        stage.run(1.0);
        assert_eq!(stage.first().state, AgentState::NoRoute);
        stage.grid.remove(gate).unwrap();
        assert!(stage.clear(FRAME).is_some());
    }
}

#[test]
fn those_who_queue_at_a_wall_are_still_on_their_way() {
    let mut stage = Stage::drawn("aaaa....X");
    stage.add_breakable(wall(6..7, 0..1), 5.0);
    stage.run(5.0);
    let agents = Vec::from_iter(stage.swarm.agents(&stage.grid));
    assert!(agents.iter().any(|agent| agent.state == AgentState::Settled));
    assert!(agents.iter().all(|agent| stage.progress(agent.id).arrival == Arrival::Pending));
}

#[test]
fn being_breakable_is_saved_and_ends_with_the_obstacle() {
    let mut stage = Stage::planned(8, 8, |_, _| true);
    let [first, second] = [1, 3].map(|x| stage.add_breakable(wall(x..x + 1, 0..4), 2.0));
    let grid = &mut stage.grid;
    let checksum = grid.checksum();
    assert!(grid.apply(&[Edit::Remove(first), Edit::Remove(first)]).is_err());
    let loaded = Grid::load(&grid.save().unwrap()).unwrap();
    assert_eq!((loaded.breakable(first), loaded.checksum()), (Ok(Some(Breakable::new(seconds(2.0)))), checksum));
    grid.replace(first, wall(5..6, 0..4)).unwrap();
    grid.replace(second, Area::costing(wall(3..4, 0..4).shape, CostFactor::ONE)).unwrap();
    assert!(grid.breakable(first).unwrap().is_some());
    assert!(grid.breakable(second) == Ok(None));
    assert_refused(grid.set_breakable(second, Some(Breakable::default())), "neither a blocker nor a fence");
    grid.remove(first).unwrap();
    assert_refused(grid.breakable(first), "feature");
    assert!(Grid::load(&grid.save().unwrap()).is_ok());
}
