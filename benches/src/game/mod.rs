//! A minute of an open-world game that never calls `prepare`: its slowest frame against its median, and its memory.
//!
//! It starts from a stored bake, and every frame counts, from the first. A player runs down a street of a large town. Villagers
//! who can jump run errands around them, a horde gives chase, doors open and shut, the player sends villagers to roofs that
//! they cannot reach, and the quarters to one side are streamed in and out.
//!
//! The memory grows with the polygons and leaps of the ground that has been visited.

mod doors;
mod horde;
mod quarters;
mod villagers;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use wendway::*;

use self::doors::Doors;
use self::horde::Horde;
use self::quarters::Quarters;
use self::villagers::{Tally, Villagers};
use crate::measure::{Table, median, percentile, quickest, timed};
use crate::towns::{BLOCK, Block, Town};
use crate::{heap, maps};

const FRAMES: usize = 3600;
const FRAME: f32 = 1.0 / 60.0;

/// The memory is read after so many frames.
const READINGS: [usize; 3] = [600, 1800, FRAMES];

/// The game plays the same each time, so each part of a frame counts at its quickest.
const PLAYS: usize = 2;

/// The default would take minutes to fill.
const CACHE_BYTES: usize = 12 << 20;

const JUMPER: BodyId = BodyId(1);
const WALKER: BodyId = BodyId(2);

const PLAYER_SPEED: f32 = 3.5;

/// Things happen in the blocks whose crossroads are this near the player, each way.
const NEARBY: f32 = 40.0;

type Part = fn(&mut Game) -> Result<()>;

/// What a frame does, in order.
const PARTS: [(&str, Part); 5] = [
    ("streaming", |game| game.quarters.stream(&mut game.stage)),
    ("doors", |game| game.doors.swing(&mut game.stage)),
    ("a click on a roof", |game| game.villagers.obey_a_click(&mut game.stage)),
    ("followers", |game| game.villagers.step(&mut game.stage)),
    ("the horde", |game| game.horde.step(&mut game.stage)),
];

pub fn all() {
    let mut table = Table::new(&[
        "Level",
        "Median frame, µs",
        "99th percentile, µs",
        "Slowest, µs",
        "Slowest / median",
        "MB after 10 s",
        "After 30 s",
        "After 60 s",
    ]);
    let mut remarks = Vec::new();
    for town in Town::of_sides(&[1000]).into_iter().filter(|town| maps::is_wanted(&town.name())) {
        let stored = stored_bake(town);
        let record = (0..PLAYS).map(|_| play(town, &stored).unwrap()).reduce(Record::quickest).unwrap();
        let frames = record.frames();
        let [middle, slowest] = [median(&frames), percentile(&frames, 1.0)];
        let times = [middle, percentile(&frames, 0.99), slowest, slowest / middle];
        table.row(&town.name(), &[&times[..], &record.megabytes].concat());
        remarks.push(format!("{}: {}", town.name(), record.remarks()));
    }
    remarks.iter().for_each(|remark| println!("\n{remark}"));
}

fn stored_bake(town: Town) -> Vec<u8> {
    let jumper = Body { drop_height: 3.0, ..Body::default().with_jump_height(1.2) };
    town.triangles().bake_for(&[jumper, Body::default()]).save().unwrap()
}

fn frame() -> Seconds {
    Seconds::new(FRAME.into()).unwrap()
}

/// What every part of the game works on.
struct Stage {
    town: Town,
    grid: Grid,
    /// Those that are never streamed out.
    blocks: Vec<Block>,
    frame: usize,
    dice: Pcg64Mcg,
}

impl Stage {
    /// The z of the player's street.
    fn street(town: Town) -> f32 {
        ((town.side / BLOCK / 2 - 1) * BLOCK + 1) as f32
    }

    /// They set out a third of the way along, and turn back a block before either end.
    fn player(&self) -> Vec3 {
        let length = (self.town.side - 2 * BLOCK) as f32;
        let run = length / 3.0 + PLAYER_SPEED * FRAME * self.frame as f32;
        let along = length - (run % (2.0 * length) - length).abs();
        self.town.on_the_ground(Vec2::new(BLOCK as f32 + along, Self::street(self.town)))
    }

    /// The numbers of the blocks around the player.
    fn nearby(&self) -> impl Iterator<Item = usize> {
        let (player, across) = (self.player(), (self.town.side / BLOCK) as usize);
        let span = move |at: f32| {
            let [first, last] = [-NEARBY, NEARBY].map(|aside| (at + aside) / BLOCK as f32);
            first.round() as usize..(last.round() as usize).min(across)
        };
        span(player.z).flat_map(move |z| span(player.x).map(move |x| z * across + x))
    }

    fn pick_nearby(&mut self) -> usize {
        let pick = self.dice.random_range(0..self.nearby().count());
        self.nearby().nth(pick).unwrap()
    }

    fn block_nearby(&mut self) -> Block {
        let number = self.pick_nearby();
        self.blocks[number]
    }

    /// A place on the open street that runs along x.
    fn street_nearby(&mut self) -> Vec3 {
        let crossroads = self.block_nearby().crossroads;
        let aside = Vec2::new(self.dice.random_range(0.0..18.0), self.dice.random_range(0.0..2.0));
        self.town.on_the_ground(Vec2::new(crossroads.x, crossroads.z) + aside)
    }
}

struct Game {
    stage: Stage,
    quarters: Quarters,
    doors: Doors,
    villagers: Villagers,
    horde: Horde,
}

impl Game {
    fn load(town: Town, stored: &[u8]) -> Result<Self> {
        let is_kept = |block: &Block| block.crossroads.z < Stage::street(town) + NEARBY;
        let blocks = town.blocks().filter(is_kept).collect();
        let mut stage = Stage { town, grid: Grid::load(stored)?, blocks, frame: 0, dice: crate::scene::rng() };
        stage.grid.set_cache_limit(CACHE_BYTES);
        Ok(Self {
            quarters: Quarters::new(&mut stage)?,
            doors: Doors::new(&mut stage)?,
            villagers: Villagers::default(),
            horde: Horde::new(&stage)?,
            stage,
        })
    }
}

struct Record {
    /// Microseconds for each part of each frame.
    times: Vec<f64>,
    megabytes: Vec<f64>,
    tally: Tally,
    kills: usize,
    loads: usize,
}

fn play(town: Town, stored: &[u8]) -> Result<Record> {
    let (mut times, mut megabytes) = (Vec::with_capacity(FRAMES * PARTS.len()), Vec::new());
    let before = heap::in_use();
    let mut game = Game::load(town, stored)?;
    for frame in 0..FRAMES {
        game.stage.frame = frame;
        for (_, part) in PARTS {
            let (time, outcome) = timed(|| part(&mut game));
            outcome?;
            times.push(time);
        }
        if READINGS.contains(&(frame + 1)) {
            // The stored quarters stand for files.
            megabytes.push(heap::in_use() - before - game.quarters.stored_megabytes());
        }
    }
    game.villagers.check();
    assert!(game.horde.kills > 0, "the horde never reached the player");
    assert!(game.quarters.loads > 0, "nothing was streamed in");
    Ok(Record { times, megabytes, tally: game.villagers.tally, kills: game.horde.kills, loads: game.quarters.loads })
}

impl Record {
    fn quickest(self, other: Self) -> Self {
        assert_eq!((self.tally, self.kills), (other.tally, other.kills), "two plays differ");
        Self { times: quickest(self.times, other.times), ..self }
    }

    fn frames(&self) -> Vec<f64> {
        self.times.chunks(PARTS.len()).map(|parts| parts.iter().sum()).collect()
    }

    fn remarks(&self) -> String {
        let frames = self.frames();
        let slowest = (0..FRAMES).max_by(|&a, &b| frames[a].total_cmp(&frames[b])).unwrap();
        let of_the_slowest = self.describe(|times| times[slowest]);
        let (usually, at_worst) = (self.describe(median), self.describe(|times| percentile(times, 1.0)));
        let Self { tally: Tally { errands, leaps, roofs }, kills, loads, .. } = self;
        format!(
            "followers ran {errands} errands, leapt {leaps} times and were sent to {roofs} roofs; {kills} of the horde \
             reached the player; {loads} quarters were streamed in.\n\n\
             - The slowest frame, number {slowest}, in µs: {of_the_slowest}\n\
             - Each part's median: {usually}\n\
             - Each part's slowest: {at_worst}"
        )
    }

    /// Lists one figure for each part, from its times in all frames.
    fn describe(&self, figure: impl Fn(&[f64]) -> f64) -> String {
        let describe = |(part, (name, _))| {
            let times: Vec<f64> = self.times.iter().copied().skip(part).step_by(PARTS.len()).collect();
            format!("{name} {:.0}", figure(&times))
        };
        PARTS.into_iter().enumerate().map(describe).collect::<Vec<_>>().join(", ")
    }
}
