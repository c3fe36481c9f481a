//! Rooms through edits.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;

use super::*;
use crate::swarm::ground::Ground;

const DOOR: Tags = 4;

/// Holds the rooms to what can be reached without a door. Gives the room of each floor.
fn check(grid: &Grid, rooms: &mut Rooms) -> BTreeMap<Cell, Room> {
    let mover = Mover { barred: DOOR, ..Mover::default() };
    let room_of = |cell| (cell, rooms.room_at(grid, grid.position_of(cell)).unwrap().unwrap());
    let found: BTreeMap<Cell, Room> = grid.floors(&mover).unwrap().into_iter().map(room_of).collect();
    let listed = rooms.rooms(grid).unwrap();
    assert_eq!(listed.iter().map(|room| room.floors).sum::<u64>(), found.len() as u64);
    for room in listed {
        let own: Vec<Cell> = found.iter().filter(|(_, it)| **it == room).map(|(&cell, _)| cell).collect();
        let mut field = Field::default();
        field.start(grid, &toward(&[grid.position_of(own[0])], mover)).unwrap();
        let mut reached: Vec<Cell> = field.reached(grid).unwrap().iter().map(|floor| floor.cell).collect();
        reached.sort();
        assert_eq!((&own, own.len() as u64), (&reached, room.floors));
    }
    found
}

#[test]
fn rooms_match_a_flood_and_events_tell_of_every_split_and_join() {
    for (options, seed) in tilings().cycle().zip(0..24) {
        let rng = &mut rng(seed);
        let mut grid = level_with(options, &scatter(rng, 18, "...##"));
        let mut rooms = Rooms::new(&grid, DOOR).unwrap();
        let mut before = check(&grid, &mut rooms);
        let mut features = Vec::new();
        for round in 0..40 {
            for _ in 0..rng.random_range(1..4) {
                let cell = Cell::flat(rng.random_range(0..18), rng.random_range(0..18));
                let surface = Surface { tags: *[0, 0, DOOR].choose(rng).unwrap(), ..Surface::PLAIN };
                match rng.random_range(0..6) {
                    0 => features.extend(grid.add(Fence::new(FencePlace::At(grid.position_of(cell)))).ok()),
                    1 => features.push(grid.add(Area::blocker(slab(grid.position_of(cell), 2.5, 0.5))).unwrap()),
                    2 => features.pop().into_iter().for_each(|id| grid.remove(id).unwrap()),
                    3 => _ = grid.edit(Edit::RemoveFloor(cell)),
                    _ => grid.edit(Edit::SetFloor { cell, lift: 0.0, surface }).unwrap(),
                }
            }
            let after = check(&grid, &mut rooms);
            let events: Vec<RoomEvent> = rooms.events(&grid).unwrap().drain().collect();
            let is_told = |room: &Room| events.iter().any(|event| event.other == room.id);
            for (old, new) in before.iter().filter_map(|(cell, old)| Some((old, after.get(cell)?))) {
                assert!(old.id == new.id || is_told(old) || is_told(new), "seed {seed}, {round}: {old:?}, {new:?}");
            }
            let mut loaded = Rooms::load(&grid, &rooms.save(&grid).unwrap()).unwrap();
            assert_eq!(loaded.rooms(&grid), rooms.rooms(&grid));
            before = after;
        }
    }
}

#[test]
fn a_hut_is_enclosed_once_its_door_is_shut() {
    for ground in Ground::ALL {
        let is_wall = |x: i32, z: i32| (x - 8).abs().max((z - 8).abs()) == 3 && (x, z) != (5, 8);
        let mut grid = ground.build(&plan(17, 17, |x, z| !is_wall(x, z))).unwrap();
        let mut rooms = Rooms::new(&grid, DOOR).unwrap();
        let [inside, outside] = [at(8, 8), at(2, 2)].map(|position| ground.place(position));
        let yard = rooms.room_at(&grid, inside).unwrap().unwrap();
        assert!(!yard.is_enclosed, "{ground:?}");
        let [mut snapshot, mut of_the_grid] = [(); 2].map(|()| Snapshot::default());
        grid.take_snapshot(&mut of_the_grid).unwrap();
        rooms.take_snapshot(&grid, &mut snapshot).unwrap();

        let [from, to] = [7.0, 10.0].map(|z| ground.place(Vec3::new(5.0, 0.0, z)));
        let door = grid.add(Fence::new(FencePlace::Along(from, to))).unwrap();
        let hut = rooms.room_at(&grid, inside).unwrap().unwrap();
        assert!(hut.is_enclosed && (14.0..27.0).contains(&(hut.area / ground.scale().powi(2))), "{ground:?}: {hut:?}");
        assert_eq!(rooms.room_at(&grid, outside).unwrap().unwrap().id, yard.id);
        let event = |kind| RoomEvent { kind, room: yard.id, other: hut.id };
        assert!(rooms.events(&grid).unwrap().drain().eq([event(RoomEventKind::Split)]));
        grid.remove(door).unwrap();
        assert!(rooms.events(&grid).unwrap().drain().eq([event(RoomEventKind::Joined)]));
        grid.roll_back(&of_the_grid).unwrap();
        rooms.roll_back(&grid, &snapshot).unwrap();
        assert_eq!(rooms.room_at(&grid, inside), Ok(Some(yard)));
    }
}
