//! Saves, and the quick seeded form of the fuzz targets.

use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::*;

use crate::support::fuzz::{self, SAMPLES};
use crate::support::game::{Game, OBJECTS};
use crate::support::*;

fn bytes(seed: u64, count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count];
    Pcg64Mcg::seed_from_u64(seed).fill_bytes(&mut bytes);
    bytes
}

fn fixtures() -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

#[test]
fn loading_and_going_on_gives_the_same_bits_as_never_stopping() {
    for seed in 0..60 {
        println!("seed {seed}");
        fuzz::calls(if seed % 3 == 2 { Game::streamed } else { Game::with_bodies }, &bytes(seed, 3000));
    }
}

#[test]
fn so_it_does_for_pawns_and_rooms() {
    let pawns: usize = (0..60).map(|seed| fuzz::turns(&bytes(seed, 3000))).sum();
    assert!(pawns > 300, "{pawns}");
}

#[test]
fn so_it_does_after_the_calls_that_the_fuzzer_has_found_faults_with() {
    let scripts: Vec<_> = std::fs::read_dir(fixtures().join("calls")).unwrap().map(|file| file.unwrap()).collect();
    assert!(!scripts.is_empty());
    scripts.iter().for_each(|script| drop(fuzz::calls(Game::with_bodies, &std::fs::read(script.path()).unwrap())));
}

/// A new format adds a folder of samples, with `WENDWAY_BLESS=1`. Those that are there never change.
#[test]
fn the_sample_saves_of_every_format_open_whole() {
    for version in 1..=SAVE_VERSION {
        let folder = fixtures().join(version.to_string());
        let contents = |game: &mut Game| {
            let agents: Vec<_> =
                game.swarm.agents(&game.grid).map(|agent| (agent.id.0, agent.position, agent.state as u8)).collect();
            let walkers: Vec<_> = game.walkers.walkers().map(|walker| (walker.id.0, walker.position)).collect();
            let counts = [
                game.grid.stats().floors,
                game.grid.stats().features,
                game.graph.edges().len(),
                game.desire.points().len(),
            ];
            let events = [
                game.swarm.events().drain().len(),
                game.walkers.events().drain().len(),
                game.deliveries.events().drain().len(),
            ];
            let checksums = game.checksums();
            format!("{counts:?}\n{events:?}\n{:?}\n{:?}\n{agents:?}\n{walkers:?}\n", &checksums[..2], &checksums[3..])
        };
        if std::env::var_os("WENDWAY_BLESS").is_some() && !folder.join("contents.txt").exists() {
            let is_rich = |game: &Game| {
                game.save().iter().zip([700, 300, 2500, 450, 170, 500, 80]).all(|(save, least)| save.len() > least)
            };
            let mut game = (0..).map(|seed| fuzz::calls(Game::with_bodies, &bytes(seed, 3000))).find(is_rich).unwrap();
            std::fs::create_dir_all(&folder).unwrap();
            OBJECTS
                .iter()
                .zip(game.save())
                .for_each(|(name, save)| std::fs::write(folder.join(format!("{name}.save")), save).unwrap());
            std::fs::write(folder.join("region.save"), lifted_yard().save_region(YARD).unwrap()).unwrap();
            let (yard, follower) = follower_on_its_way();
            std::fs::write(folder.join("follower.save"), follower.save(&yard).unwrap()).unwrap();
            std::fs::write(folder.join("contents.txt"), contents(&mut game)).unwrap();
        }
        let mut game = Game::new().unwrap();
        for (object, name) in OBJECTS.iter().enumerate() {
            game.restore(object, &std::fs::read(folder.join(format!("{name}.save"))).unwrap()).unwrap();
        }
        assert_eq!(contents(&mut game), std::fs::read_to_string(folder.join("contents.txt")).unwrap());
        game.step(seconds(1.0)).unwrap();
    }
}

const YARD: [Cell; 2] = [Cell::flat(0, 0), Cell::flat(5, 1)];

fn lifted_yard() -> Grid {
    let mut grid = level("..#.S.\n..#.##");
    grid.add(HelperEdge::one_way(at(1, 0), at(3, 0), Price::Seconds(seconds(7.0)))).unwrap();
    grid.add(Area::blocker(slab(at(0, 1), 0.5, 0.5))).unwrap();
    grid
}

#[test]
fn a_region_that_was_saved_in_the_fourth_format_opens_whole() {
    let mut grid = Grid::new(GridOptions::default()).unwrap();
    let bytes = std::fs::read(fixtures().join("4/region.save")).unwrap();
    assert_eq!(grid.load_region(&bytes, Cell::flat(100, 0)).unwrap().len(), 2);
    assert_eq!(time(&grid, at(100, 0), at(105, 0)), time(&lifted_yard(), at(0, 0), at(5, 0)));
    assert_eq!(grid.stats().floors, 7);
}

fn follower_on_its_way() -> (Grid, Follower) {
    let (yard, mut follower) = (lifted_yard(), Follower::default());
    follower.set_destination(at(5, 0)).unwrap();
    follower.step(&yard, at(0, 0), Footing::Weightless, seconds(0.1)).unwrap();
    (yard, follower)
}

#[test]
fn a_follower_that_was_saved_in_the_sixth_format_is_still_on_its_way() {
    let ((yard, follower), save) = (follower_on_its_way(), fixtures().join("6/follower.save"));
    if std::env::var_os("WENDWAY_BLESS").is_some() && !save.exists() {
        std::fs::write(&save, follower.save(&yard).unwrap()).unwrap();
    }
    let loaded = Follower::load(&yard, &std::fs::read(save).unwrap()).unwrap();
    assert_eq!((loaded.destination(), loaded.route().points()), (follower.destination(), follower.route().points()));
}

/// A body carries a package round a wall on baked ground. That release timed it by cells, which take longer than its line.
#[test]
fn a_delivery_that_was_saved_in_the_fourth_format_keeps_its_time() {
    let mut grid = Grid::load(include_bytes!("../fixtures/4/baked-grid.save")).unwrap();
    let mut deliveries = Deliveries::load(&grid, include_bytes!("../fixtures/4/baked-deliveries.save")).unwrap();
    let time_left = |deliveries: &Deliveries| deliveries.state(DeliveryId(1 << 32)).map(|state| state.time_left);
    assert_time(time_left(&deliveries), 20.70538);
    let puddle = grid.add(Area::costing(slab(at(5, 3), 3.0, 9.0), CostFactor::new(2.0).unwrap())).unwrap();
    deliveries.step(&grid, Seconds::ZERO).unwrap();
    assert!(time_left(&deliveries).unwrap().get() > 22.0);
    grid.remove(puddle).unwrap();
    deliveries.step(&grid, Seconds::ZERO).unwrap();
    assert_time(time_left(&deliveries), 20.70538);
}

/// A ball that lies half sunk in a hillside, so that the codes of its sheets have every part.
#[test]
fn a_bake_that_was_saved_in_the_sixth_format_opens_whole() {
    let [save, checksum] = ["6/baked-grid.save", "6/baked-grid.txt"].map(|name| fixtures().join(name));
    if std::env::var_os("WENDWAY_BLESS").is_some() && !save.exists() {
        let heights: Vec<f32> =
            (0..36).map(|place| 0.3 * (place % 6) as f32 - 0.01 * (place * place % 7) as f32).collect();
        let mut scenery = Scenery::new();
        scenery.add(Collider::new(Geometry::HeightMap(HeightMap::new(6, &heights)))).unwrap();
        scenery.add(Collider::new(Geometry::Sphere(0.6)).at(Vec3::new(2.0, 0.7, 2.0))).unwrap();
        let mut grid = Grid::for_bodies(&[Body::default()], Layout::default()).unwrap();
        grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
        std::fs::create_dir_all(fixtures().join("6")).unwrap();
        std::fs::write(&save, grid.save().unwrap()).unwrap();
        std::fs::write(&checksum, format!("{}\n", grid.checksum())).unwrap();
    }
    let grid = Grid::load(&std::fs::read(save).unwrap()).unwrap();
    assert_eq!(grid.checksum().to_string(), std::fs::read_to_string(checksum).unwrap().trim());
}

/// On hexagons, two pawns have begun to pass each other in a corridor, and a wall has just cut its end off.
#[test]
fn pawns_and_rooms_that_were_saved_in_the_sixth_format_open_whole() {
    let paths = ["hexagons", "pawns", "rooms"].map(|name| fixtures().join(format!("6/{name}.save")));
    let goals = [Cell::flat(5, 0), Cell::flat(0, 0)];
    if std::env::var_os("WENDWAY_BLESS").is_some() && !paths[0].exists() {
        let options = GridOptions { hexagons: Some(Hexagons::OddRows), ..GridOptions::default() };
        let mut grid = level_with(options, ".........\n##.######");
        let mut rooms = Rooms::new(&grid, 0).unwrap();
        grid.edit(Edit::RemoveFloor(Cell::flat(6, 0))).unwrap();
        let mut pawns = Pawns::new(PawnRules { zone_cost: 2.0, ..PawnRules::default() }).unwrap();
        for (start, goal) in goals.into_iter().rev().zip(goals) {
            let pawn = pawns.add(&grid, start, &PawnOptions::of_team(3)).unwrap();
            pawns.set_goal(pawn, Some(goal)).unwrap();
        }
        pawns.take_turn(&grid).unwrap();
        let saves = [grid.save(), pawns.save(&grid), rooms.save(&grid)];
        paths.iter().zip(saves).for_each(|(path, save)| std::fs::write(path, save.unwrap()).unwrap());
    }
    let [grid, pawns, rooms] = paths.map(|path| std::fs::read(path).unwrap());
    let grid = Grid::load(&grid).unwrap();
    assert_eq!(grid.options().hexagons, Some(Hexagons::OddRows));

    let mut pawns = Pawns::load(&grid, &pawns).unwrap();
    assert_eq!(pawns.rules().zone_cost, 2.0);
    assert_eq!(pawns.pawns().map(|pawn| pawn.cell.x).collect::<Vec<_>>(), [1, 4]);
    for _ in 0..12 {
        pawns.take_turn(&grid).unwrap();
    }
    assert_eq!(pawns.pawns().map(|pawn| pawn.cell).collect::<Vec<_>>(), goals);

    let mut rooms = Rooms::load(&grid, &rooms).unwrap();
    assert_eq!(rooms.rooms(&grid).unwrap().iter().map(|room| room.floors).collect::<Vec<_>>(), [7, 2]);
    assert_eq!(rooms.events(&grid).unwrap().drain().next().map(|event| event.kind), Some(RoomEventKind::Split));
}

/// Saved by the first release: forty agents chase through a door, and ten with destinations cross it both ways.
#[test]
fn a_crowd_that_was_saved_in_the_first_format_goes_on_to_arrive() {
    let grid = Grid::load(include_bytes!("../fixtures/1/march-grid.save")).unwrap();
    let mut swarm = Swarm::load(&grid, include_bytes!("../fixtures/1/march-swarm.save")).unwrap();
    assert_eq!(swarm.agent_count(), 50);
    for _ in 0..400 {
        swarm.step(&grid, seconds(0.1)).unwrap();
        let arrived = swarm.agents(&grid).filter(|agent| agent.state == AgentState::Arrived);
        swarm.remove_agents(&arrived.map(|agent| agent.id).collect::<Vec<_>>()).unwrap();
    }
    assert_eq!(swarm.agent_count(), 0);
}

#[test]
fn a_bad_save_is_refused_with_the_cause() {
    let save = SAMPLES[0];
    let changed = |place: usize, byte: u8| [&save[..place], &[byte], &save[place + 1..]].concat();
    (0..save.len()).for_each(|length| assert_refused(Grid::load(&save[..length]), "cut short"));
    (20..save.len()).for_each(|place| assert_refused(Grid::load(&changed(place, !save[place])), "checksum"));
    assert_refused(Grid::load(b"type octile"), "not a Wendway save");
    assert_refused(Grid::load(&changed(8, 200)), "format 200, from a newer library");
    assert_refused(Grid::load(&[save, &[0]].concat()), "were given");
    assert_refused(Grid::load(SAMPLES[2]), "holds a swarm, not a grid");
    assert_refused(Swarm::load(&level("."), SAMPLES[2]), "the grid is not as it was");
    assert_refused(Walkers::load(&Graph::default(), SAMPLES[5]), "the graph is not as it was");
    assert_refused(
        level_with(GridOptions { cell_size: Vec3::splat(2.0), ..GridOptions::default() }, ".").restore(save),
        "another cell size",
    );
}

#[test]
fn a_forged_save_is_refused_or_plays_on() {
    let mut dice = Pcg64Mcg::seed_from_u64(0);
    let forge = |sample: &[u8]| {
        let mut save = sample.to_vec();
        let place = dice.random_range(0..save.len());
        save[place] = [0, 1, 0x7f, 0xff, dice.random()][dice.random_range(0..5)];
        save
    };
    let region = lifted_yard().save_region(YARD).unwrap();
    let loaded =
        SAMPLES.into_iter().chain([&region[..]]).cycle().take(1400).map(forge).filter(|save| fuzz::save(save)).count();
    assert!((100..1300).contains(&loaded), "{loaded}");
}

#[test]
fn any_map_text_is_refused_or_read() {
    let pieces = [
        ".",
        "...",
        "#",
        "S",
        "\n",
        "\n",
        "\r\n",
        " ",
        "type octile\n",
        "height 2\n",
        "width 3\n",
        "map\n",
        "\u{feff}",
        "é",
    ];
    let text = |seed| {
        bytes(seed, seed as usize % 12).iter().map(|&byte| pieces[usize::from(byte) % pieces.len()]).collect::<String>()
    };
    let read = (0..3000).filter(|&seed| fuzz::map_text(text(seed).as_bytes())).count();
    assert!((100..2900).contains(&read), "{read}");
}
