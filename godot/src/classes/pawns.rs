//! The node for pawns.

use super::*;

/// Pawns that each own a cell of a grid, for games that go by turns. Moving one is no edit. If the grid is baked into cells of
/// another size, the board is empty again.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayPawnsND)]
pub struct PawnsClass {
    /// The grid. With none it takes the one above it, or else the nearest in the scene.
    #[export]
    grid_path: NodePath,
    /// Whether a pawn may pass through its own team. It can never stop on one.
    #[export]
    #[init(val = ww::PawnRules::default().passes_allies)]
    passes_allies: bool,
    /// Whether a move ends where it enters an enemy's zone of control: the cells that are one step from that.
    #[export]
    zone_stops: bool,
    /// The action points that it costs on top to enter such a cell.
    #[export]
    zone_cost: f32,
    /// Whether a step costs the factor of the cell that is entered, as on a tabletop, instead of the mean of the two.
    #[export]
    pays_for_cell_entered: bool,
    pawns: Option<Bound<ww::Pawns>>,
    base: Base<Spatial>,
}

#[dimensional]
#[godot_api]
impl INodeND for PawnsClass {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(grid_for(&self.base(), &self.grid_path).err())
    }
}

fn pawn_id(pawn: i64) -> ww::PawnId {
    ww::PawnId(pawn as u64)
}

impl PawnsClass {
    fn try_with<T>(&mut self, call: impl FnOnce(&mut ww::Pawns, &ww::Grid) -> ww::Result<T>) -> ww::Result<T> {
        let Self { passes_allies, zone_stops, zone_cost, pays_for_cell_entered, .. } = *self;
        let rules = ww::PawnRules { passes_allies, zone_stops, zone_cost, pays_for_cell_entered };
        let bound = match self.pawns.take().filter(Bound::has_owner) {
            Some(bound) => bound,
            None => Bound::new(ww::Pawns::default(), &settled_grid_of(&self.base(), &self.grid_path)?),
        };
        self.pawns.insert(bound).with_owner(|pawns, grid| pawns.set_rules(rules).and_then(|()| call(pawns, grid)))
    }

    fn with<T>(&mut self, call: impl FnOnce(&mut ww::Pawns, &ww::Grid) -> ww::Result<T>) -> Option<T> {
        let answer = self.try_with(call);
        self.or_report(answer)
    }

    /// For a call that brings other rules with it.
    fn put_back(&mut self, call: impl FnOnce(&mut ww::Pawns, &ww::Grid) -> ww::Result<()>) -> Option<()> {
        let rules = self.with(|pawns, grid| call(pawns, grid).map(|()| *pawns.rules()))?;
        self.passes_allies = rules.passes_allies;
        self.zone_stops = rules.zone_stops;
        self.zone_cost = rules.zone_cost;
        self.pays_for_cell_entered = rules.pays_for_cell_entered;
        Some(())
    }

    fn change(
        &mut self,
        pawn: i64,
        change: impl FnOnce(ww::PawnOptions, &ww::Grid) -> ww::Result<ww::PawnOptions>,
    ) -> bool {
        let id = pawn_id(pawn);
        self.with(|pawns, grid| pawns.set_options(grid, id, &change(pawns.pawn(id)?.options, grid)?)).is_some()
    }
}

#[godot_api]
impl PawnsClass {
    /// Puts a new pawn on a cell, and gives its id, or 0 if it has no room there. Those of other teams are its enemies.
    #[func]
    fn add(&mut self, cell: CellId, #[opt(default = 0)] team: u32) -> i64 {
        let added = self.with(|pawns, grid| pawns.add(grid, cell_in(cell), &ww::PawnOptions::of_team(team)));
        added.map_or(0, |id| id.0 as i64)
    }

    /// Takes a pawn off the board.
    #[func]
    fn remove(&mut self, pawn: i64) -> bool {
        self.with(|pawns, _| pawns.remove(pawn_id(pawn))).is_some()
    }

    /// Puts a pawn on another cell, however far off.
    #[func]
    fn place(&mut self, pawn: i64, cell: CellId) -> bool {
        self.with(|pawns, grid| pawns.place(grid, pawn_id(pawn), cell_in(cell))).is_some()
    }

    /// Changes a pawn's team, whether it has a zone of control, and whether it stops the sight of others.
    #[func]
    fn set_pawn(
        &mut self,
        pawn: i64,
        team: u32,
        #[opt(default = true)] has_zone: bool,
        #[opt(default = false)] blocks_sight: bool,
    ) -> bool {
        self.change(pawn, |options, _| Ok(ww::PawnOptions { team, has_zone, blocks_sight, ..options }))
    }

    /// Changes a pawn's size and tags. A larger one must have room.
    #[func]
    fn set_mover(&mut self, pawn: i64, mover: MoverRef) -> bool {
        self.change(pawn, |options, grid| Ok(ww::PawnOptions { mover: mover_on(grid, &mover)?, ..options }))
    }

    /// Says where `take_turn` takes a pawn.
    #[func]
    fn set_goal(&mut self, pawn: i64, goal: CellId) -> bool {
        self.with(|pawns, _| pawns.set_goal(pawn_id(pawn), Some(cell_in(goal)))).is_some()
    }

    /// Takes a pawn's goal away. No turn moves it then, and the others go round it.
    #[func]
    fn clear_goal(&mut self, pawn: i64) -> bool {
        self.with(|pawns, _| pawns.set_goal(pawn_id(pawn), None)).is_some()
    }

    /// Moves every pawn that has a goal by one step at most, and gives how many have moved.
    #[func]
    fn take_turn(&mut self) -> i64 {
        self.with(|pawns, grid| pawns.take_turn(grid)).unwrap_or(0) as i64
    }

    /// Every pawn's id.
    #[func]
    fn get_pawns(&mut self) -> PackedInt64Array {
        self.with(|pawns, _| Ok(pawns.pawns().map(|pawn| pawn.id.0 as i64).collect())).unwrap_or_default()
    }

    /// A pawn's `cell`, its `team`, and its `goal` or null.
    #[func]
    fn get_pawn(&mut self, pawn: i64) -> VarDictionary {
        let Some(pawn) = self.with(|pawns, _| pawns.pawn(pawn_id(pawn))) else { return record([]) };
        record([
            ("cell", cell_out(pawn.cell).to_variant()),
            ("team", pawn.options.team.to_variant()),
            ("goal", pawn.goal.map(|goal| cell_out(goal).to_variant()).unwrap_or_default()),
        ])
    }

    /// The pawn that owns a cell, or 0.
    #[func]
    fn pawn_at(&mut self, cell: CellId) -> i64 {
        self.with(|pawns, _| Ok(pawns.pawn_at(cell_in(cell)))).flatten().map_or(0, |id| id.0 as i64)
    }

    /// The cells that a pawn can get to with so many action points, cheapest first. Each is the key of a dictionary with its
    /// `points`, the `previous` cell on the way there, the `helper_edge` from that or 0, and whether the pawn `can_stop`.
    #[func]
    fn get_range(&mut self, pawn: i64, points: f32) -> VarDictionary {
        steps_out(&self.with(|pawns, grid| pawns.range(grid, pawn_id(pawn), points)).unwrap_or_default())
    }

    /// The same for the cheapest way to a cell, in order. If another pawn is there, the way ends beside that. Empty if there
    /// is none.
    #[func]
    fn get_route(&mut self, pawn: i64, goal: CellId) -> VarDictionary {
        steps_out(&self.with(|pawns, grid| pawns.route(grid, pawn_id(pawn), cell_in(goal))).unwrap_or_default())
    }

    /// As a grid's `get_seen`, where pawns that block sight are walls to all but their own eyes.
    #[func]
    fn get_seen(
        &mut self,
        eye: CellId,
        #[opt(default = 256.0)] range: f32,
        #[opt(default = 0)] opaque_tags: u32,
        #[opt(default = Point::RIGHT)] facing: Point,
        #[opt(default = 360.0)] cone: f32,
    ) -> Array<CellId> {
        cells_seen(eye, range, opaque_tags, facing, cone, |sight, seen| {
            self.with(|pawns, grid| pawns.field_of_view(grid, sight, seen))
        })
    }

    /// All of them, as bytes.
    #[func]
    fn save(&mut self) -> PackedByteArray {
        self.with(|pawns, grid| pawns.save(grid)).unwrap_or_default().into()
    }

    /// Puts them back as they were saved. The grid must be as it was then.
    #[func]
    fn restore(&mut self, bytes: PackedByteArray) -> bool {
        self.put_back(|pawns, grid| ww::Pawns::load(grid, bytes.as_slice()).map(|loaded| *pawns = loaded)).is_some()
    }

    /// Notes how they are now.
    #[func]
    fn take_snapshot(&mut self, snapshot: SnapshotRef) -> bool {
        self.with(|pawns, grid| with_snapshot(snapshot, |snapshot| pawns.take_snapshot(grid, snapshot))).is_some()
    }

    /// Puts them back as they were in a snapshot. Roll the grid back first, if it has been edited.
    #[func]
    fn roll_back(&mut self, snapshot: SnapshotRef) -> bool {
        self.put_back(|pawns, grid| with_snapshot(snapshot, |snapshot| pawns.roll_back(grid, snapshot))).is_some()
    }

    /// A hash of its state. Two games that differ here have gone out of step.
    #[func]
    fn checksum(&mut self) -> i64 {
        self.with(|pawns, _| Ok(pawns.checksum() as i64)).unwrap_or(0)
    }
}

fn steps_out(steps: &[ww::PawnStep]) -> VarDictionary {
    let mut by_cell = VarDictionary::new();
    for step in steps {
        let step_out = record([
            ("points", step.points.to_variant()),
            ("previous", cell_out(steps[step.previous as usize].cell).to_variant()),
            ("helper_edge", step.helper_edge.map_or(0, |edge| edge.0 as i64).to_variant()),
            ("can_stop", step.can_stop.to_variant()),
        ]);
        by_cell.set(cell_out(step.cell), &step_out);
    }
    by_cell
}
