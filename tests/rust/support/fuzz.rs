//! What the fuzzer runs, and the tests run with seeded bytes. Each panics if the library is at fault.

use arbitrary::Unstructured;
use wendway::*;

use super::board::Board;
use super::game::{Game, Script};

/// Any text is refused, or gives a level that can be searched and saved. Gives whether it was read.
pub fn map_text(bytes: &[u8]) -> bool {
    let Ok(grid) = Grid::from_text(&String::from_utf8_lossy(bytes)) else { return false };
    if let [first, .., last] = grid.floors(&Mover::default()).unwrap()[..] {
        let time = grid.shortest_time(grid.position_of(first), grid.position_of(last), &Mover::default());
        assert!(time.err().is_none_or(|error| error.is_no_route()));
    }
    assert_eq!(Grid::load(&grid.save().unwrap()).unwrap().checksum(), grid.checksum());
    true
}

/// Two games get the same calls. One of them is saved and loaded on the way, and goes back by saves where the other uses
/// snapshots. They must never differ, and a call that fails must change nothing. Gives the game that never stopped.
pub fn calls(new_game: fn() -> Result<Game>, bytes: &[u8]) -> Game {
    let [mut plain, mut reloaded] = [0; 2].map(|_| new_game().unwrap());
    let mut scripts = [0; 2].map(|_| Script(Unstructured::new(bytes)));
    let mut saves = plain.save();
    let mut snapshots = Default::default();
    let mut has_snapshots = false;
    let mut before = plain.checksums();
    while !scripts[0].0.is_empty() {
        let [choice, _] = scripts.each_mut().map(|script| script.below(64));
        match choice {
            0..2 => reloaded.reload(),
            2..5 => {
                plain.take_snapshots(&mut snapshots).unwrap();
                saves = plain.save();
                has_snapshots = true;
            }
            // A whole rollback, or one of only the grid and graph under systems that go on.
            5 | 6 => {
                for (object, bytes) in saves.iter().enumerate().take(if choice == 5 { 7 } else { 2 }) {
                    plain.restore(object, bytes).and(reloaded.restore(object, bytes)).unwrap();
                }
                before = plain.checksums();
                has_snapshots = false;
            }
            7..10 if has_snapshots => {
                plain.roll_back(&snapshots).unwrap();
                saves.iter().enumerate().for_each(|(object, bytes)| reloaded.restore(object, bytes).unwrap());
                before = plain.checksums();
            }
            _ => {}
        }
        let answer = plain.act(&mut scripts[0]);
        assert_eq!(answer, reloaded.act(&mut scripts[1]));
        let after = plain.checksums();
        assert_eq!(after, reloaded.checksums());
        if let Err(error) = answer {
            assert_eq!(after, before, "{error}");
        }
        before = after;
    }
    plain
}

/// As [`calls`], for pawns and rooms. No two pawns may share a cell, and a fresh look must find the same rooms.
/// Gives how many pawns there are in the end.
pub fn turns(bytes: &[u8]) -> usize {
    let hexagons = bytes.first().is_some_and(|byte| byte % 2 == 1).then_some(Hexagons::OddRows);
    let [mut plain, mut reloaded] = [0; 2].map(|_| Board::new(hexagons).unwrap());
    let mut scripts = [0; 2].map(|_| Script(Unstructured::new(bytes)));
    let mut before = plain.checksums();
    while !scripts[0].0.is_empty() {
        if scripts.each_mut().map(|script| script.below(16)) == [0; 2] {
            reloaded.reload();
        }
        let answer = plain.act(&mut scripts[0]);
        assert_eq!(answer, reloaded.act(&mut scripts[1]));
        let after = plain.checksums();
        assert_eq!(after, reloaded.checksums());
        assert!(answer.is_ok() || after == before, "{answer:?}");
        assert!(plain.pawns.pawns().all(|pawn| plain.pawns.pawn_at(pawn.cell) == Some(pawn.id)));
        before = after;
    }
    let describe = |mut rooms: Rooms| {
        let mut all = Vec::from_iter(rooms.rooms(&plain.grid).unwrap().iter().map(|it| (it.floors, it.is_enclosed)));
        all.sort_unstable();
        all
    };
    assert_eq!(describe(plain.rooms), describe(Rooms::new(&plain.grid, 1).unwrap()));
    plain.pawns.pawns().len()
}

/// The sample saves of format 4, in the order of `OBJECTS`.
pub const SAMPLES: [&[u8]; 7] = [
    include_bytes!("../../fixtures/4/grid.save"),
    include_bytes!("../../fixtures/4/graph.save"),
    include_bytes!("../../fixtures/4/swarm.save"),
    include_bytes!("../../fixtures/4/deliveries.save"),
    include_bytes!("../../fixtures/4/desire.save"),
    include_bytes!("../../fixtures/4/walkers.save"),
    include_bytes!("../../fixtures/4/convoys.save"),
];

/// Mends the length and checksum of a save, as a forger would.
pub fn sealed(bytes: &[u8]) -> Vec<u8> {
    let mut save = bytes.to_vec();
    if let Some(body) = save.len().checked_sub(8).filter(|&body| body >= 20) {
        save[12..20].copy_from_slice(&(bytes.len() as u64).to_le_bytes());
        let checksum = xxhash_rust::xxh3::xxh3_64(&save[..body]);
        save[body..].copy_from_slice(&checksum.to_le_bytes());
    }
    save
}

/// Any save is refused, even behind a good checksum, or gives an object that plays on. Gives whether it was loaded.
pub fn save(bytes: &[u8]) -> bool {
    let mut game = Game::new().unwrap();
    SAMPLES.iter().enumerate().for_each(|(object, sample)| game.restore(object, sample).unwrap());
    let (before, forged) = (game.checksums(), sealed(bytes));
    let is_refused =
        (0..7).all(|object| game.restore(object, bytes).is_err() && game.restore(object, &forged).is_err());
    // A few bytes can claim a region of millions of columns, and laying that is no fault.
    let lay = |mut job: RegionJob| job.advance(&mut game.grid, Budget::new(10_000));
    if is_refused && RegionJob::new(&forged, Cell::flat(3, 1)).and_then(lay).is_err() {
        assert_eq!(game.checksums(), before);
        return false;
    }
    let moves: Vec<u8> = (0..400u32).map(|index| (index.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    let mut script = Script(Unstructured::new(&moves));
    game.features.extend((1..8).map(FeatureId));
    while !script.0.is_empty() {
        drop(game.act(&mut script));
    }
    game.save();
    true
}
