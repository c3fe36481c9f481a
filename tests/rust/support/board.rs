//! A game that goes by turns, which bytes play as a sequence of calls. The seeded tests and the fuzzer share it.

use wendway::*;

use super::game::{MAP, Script};

pub struct Board {
    pub grid: Grid,
    pub pawns: Pawns,
    pub rooms: Rooms,
    /// Ids that it has had, stale ones among them.
    ids: Vec<PawnId>,
    features: Vec<FeatureId>,
}

impl Board {
    pub fn new(hexagons: Option<Hexagons>) -> Result<Self> {
        let mut grid = Grid::new(GridOptions { hexagons, ..GridOptions::default() })?;
        grid.load_text(MAP, Cell::default(), &Legend::default())?;
        let rooms = Rooms::new(&grid, 1)?;
        Ok(Self { grid, pawns: Pawns::default(), rooms, ids: Vec::new(), features: Vec::new() })
    }

    pub fn checksums(&mut self) -> [u64; 3] {
        [self.grid.checksum(), self.pawns.checksum(), self.rooms.checksum(&self.grid).unwrap()]
    }

    /// As after quitting and loading.
    pub fn reload(&mut self) {
        let [pawns, rooms] = [self.pawns.save(&self.grid), self.rooms.save(&self.grid)].map(Result::unwrap);
        self.grid = Grid::load(&self.grid.save().unwrap()).unwrap();
        self.pawns = Pawns::load(&self.grid, &pawns).unwrap();
        self.rooms = Rooms::load(&self.grid, &rooms).unwrap();
    }

    /// Makes one call, and describes what the game could see of it.
    pub fn act(&mut self, script: &mut Script) -> Result<String> {
        match script.below(6) {
            0 => self.edit(script).map(|()| String::new()),
            1 | 2 => self.direct(script).map(|()| String::new()),
            3 => self.ask(script),
            _ => Ok(format!("{} {:?}", self.pawns.take_turn(&self.grid)?, Vec::from_iter(self.pawns.pawns()))),
        }
    }

    fn edit(&mut self, script: &mut Script) -> Result<()> {
        let grid = &mut self.grid;
        match script.below(6) {
            0 => grid.add(script.feature()?).map(|id| self.features.push(id)),
            1 => grid.remove(script.one_of(&self.features)?),
            2 => grid.edit(Edit::RemoveFloor(script.cell())),
            3 if script.below(8) == 7 => grid.clear_region([script.cell(), script.cell()]),
            _ => grid.edit(Edit::floor(script.cell())),
        }
    }

    fn direct(&mut self, script: &mut Script) -> Result<()> {
        let Self { grid, pawns, ids, .. } = self;
        let [has_zone, blocks_sight] = [script.flag(), script.flag()];
        let kind = PawnOptions::of_team(script.below(2) as u32);
        let options = PawnOptions { mover: script.mover()?, has_zone, blocks_sight, ..kind };
        match script.below(12) {
            0..4 => pawns.add(grid, script.cell(), &options).map(|id| ids.push(id)),
            4 => pawns.remove(script.one_of(ids)?),
            5 => pawns.place(grid, script.one_of(ids)?, script.cell()),
            6 => pawns.set_options(grid, script.one_of(ids)?, &options),
            7 => pawns.set_rules(PawnRules {
                passes_allies: script.flag(),
                zone_stops: script.flag(),
                zone_cost: script.number(3.0),
                pays_for_cell_entered: script.flag(),
            }),
            _ => pawns.set_goal(script.one_of(ids)?, (script.below(8) > 0).then(|| script.cell())),
        }
    }

    fn ask(&mut self, script: &mut Script) -> Result<String> {
        let Self { grid, pawns, rooms, ids, .. } = self;
        Ok(match script.below(5) {
            0 => format!("{:?}", pawns.range(grid, script.one_of(ids)?, script.number(9.0))?),
            1 => format!("{:?}", pawns.route(grid, script.one_of(ids)?, script.cell())?),
            2 => {
                let mut seen = Vec::new();
                pawns.field_of_view(grid, &Sight::from(script.cell()).within(script.number(20.0)), &mut seen)?;
                format!("{seen:?}")
            }
            3 => format!("{:?}", rooms.room_at(grid, script.place())?),
            _ => format!("{:?} {:?}", rooms.rooms(grid)?, Vec::from_iter(rooms.events(grid)?.drain())),
        })
    }
}
