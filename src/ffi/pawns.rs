//! Pawns that each own a cell, for games that go by turns.

use super::grid::WwGrid;
use super::handles::{Handle, with};
use super::pointers::{self, Plain, flag};
use super::sight::{WwSightOptions, read_sight};
use super::status::{Outcome, WwStatus, guard};
use super::values::{WwCell, WwId, WwMover, read_mover};
use crate::grid::if_any;
use crate::sync::Bound;
use crate::{PawnId, PawnOptions, PawnRules, PawnStep, PawnView, Pawns};

/// The pawns on one grid. They are no part of it, so moving one is no edit.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwPawns {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwPawns {
    type Object = Bound<Pawns>;
    const NAME: &'static str = "pawns";

    fn id(self) -> u64 {
        self.id
    }
}

/// How pawns mind each other in a range or a route.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwMoveOptions {
    /// Set by `ww_move_options_init`.
    pub size: u32,
    /// 1 if a pawn may pass through its own team, which is the default. It can never stop on one.
    pub passes_allies: u32,
    /// 1 if a move ends where it enters an enemy's zone of control: the cells that are one step from that.
    pub zone_stops: u32,
    /// The action points that it costs on top to enter such a cell. Default 0.
    pub zone_cost: f32,
    /// 1 if a step costs the factor of the cell that is entered, as on a tabletop, instead of the mean of the two.
    pub pays_for_cell_entered: u32,
}

unsafe impl Plain for WwMoveOptions {}

impl Default for WwMoveOptions {
    fn default() -> Self {
        let rules = PawnRules::default();
        Self {
            size: 0,
            passes_allies: rules.passes_allies.into(),
            zone_stops: rules.zone_stops.into(),
            zone_cost: rules.zone_cost,
            pays_for_cell_entered: rules.pays_for_cell_entered.into(),
        }
    }
}

/// Fills a `WwMoveOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_move_options_init(options: *mut WwMoveOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

unsafe fn read_rules(options: *const WwMoveOptions) -> Outcome<PawnRules> {
    let options = unsafe { pointers::options_or_default(options, "options") }?;
    Ok(PawnRules {
        passes_allies: flag(options.passes_allies, "passes_allies")?,
        zone_stops: flag(options.zone_stops, "zone_stops")?,
        zone_cost: options.zone_cost,
        pays_for_cell_entered: flag(options.pays_for_cell_entered, "pays_for_cell_entered")?,
    })
}

/// Makes a board with no pawns. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_pawns_create(
    grid: WwGrid,
    options: *const WwMoveOptions,
    out_pawns: *mut WwPawns,
) -> WwStatus {
    guard(|| {
        let pawns = Pawns::new(unsafe { read_rules(options) }?)?;
        let out_pawns = unsafe { pointers::out(out_pawns, "out_pawns") }?;
        out_pawns.write(WwPawns { id: WwPawns::register(Bound::new(pawns, &grid.get()?))? });
        Ok(())
    })
}

/// Frees a board and its pawns.
#[unsafe(no_mangle)]
pub extern "C" fn ww_pawns_destroy(pawns: WwPawns) -> WwStatus {
    guard(|| pawns.destroy())
}

/// Changes how pawns mind each other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_pawns_set_options(pawns: WwPawns, options: *const WwMoveOptions) -> WwStatus {
    guard(|| {
        let rules = unsafe { read_rules(options) }?;
        with(pawns, |pawns, _| pawns.set_rules(rules))
    })
}

/// What a pawn is like.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwPawnOptions {
    /// Set by `ww_pawn_options_init`.
    pub size: u32,
    /// Those of other teams are its enemies.
    pub team: u32,
    /// 1 if it has a zone of control, which is the default.
    pub has_zone: u32,
    /// 1 if it stops the sight of others.
    pub blocks_sight: u32,
    /// The game's own value.
    pub user_data: u64,
}

unsafe impl Plain for WwPawnOptions {}

impl Default for WwPawnOptions {
    fn default() -> Self {
        let PawnOptions { team, has_zone, blocks_sight, user_data, .. } = PawnOptions::default();
        Self { size: 0, team, has_zone: has_zone.into(), blocks_sight: blocks_sight.into(), user_data }
    }
}

/// Fills a `WwPawnOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_pawn_options_init(options: *mut WwPawnOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

unsafe fn read_pawn(options: *const WwPawnOptions, mover: *const WwMover) -> Outcome<PawnOptions> {
    let options = unsafe { pointers::options_or_default(options, "options") }?;
    Ok(PawnOptions {
        mover: unsafe { read_mover(mover) }?,
        team: options.team,
        has_zone: flag(options.has_zone, "has_zone")?,
        blocks_sight: flag(options.blocks_sight, "blocks_sight")?,
        user_data: options.user_data,
    })
}

/// Puts a new pawn on a cell. It is refused if it cannot stand there, or another pawn is in its way. The mover gives its size
/// and its tags. `options`, `mover` and `out_id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_pawns_add(
    pawns: WwPawns,
    cell: WwCell,
    options: *const WwPawnOptions,
    mover: *const WwMover,
    out_id: *mut WwId,
) -> WwStatus {
    guard(|| {
        let options = unsafe { read_pawn(options, mover) }?;
        let out_id = unsafe { pointers::maybe_out(out_id, "out_id") }?;
        out_id.write(with(pawns, |pawns, grid| pawns.add(grid, cell.into(), &options))?.0);
        Ok(())
    })
}

/// Changes what a pawn is like. A larger one must have room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_pawns_set_pawn(
    pawns: WwPawns,
    id: WwId,
    options: *const WwPawnOptions,
    mover: *const WwMover,
) -> WwStatus {
    guard(|| {
        let options = unsafe { read_pawn(options, mover) }?;
        with(pawns, |pawns, grid| pawns.set_options(grid, PawnId(id), &options))
    })
}

/// Takes a pawn off the board.
#[unsafe(no_mangle)]
pub extern "C" fn ww_pawns_remove(pawns: WwPawns, id: WwId) -> WwStatus {
    guard(|| with(pawns, |pawns, _| pawns.remove(PawnId(id))))
}

/// Puts a pawn on another cell, however far off. It is refused as adding one is.
#[unsafe(no_mangle)]
pub extern "C" fn ww_pawns_place(pawns: WwPawns, id: WwId, cell: WwCell) -> WwStatus {
    guard(|| with(pawns, |pawns, grid| pawns.place(grid, PawnId(id), cell.into())))
}

/// Says where a turn takes a pawn.
#[unsafe(no_mangle)]
pub extern "C" fn ww_pawns_set_goal(pawns: WwPawns, id: WwId, goal: WwCell) -> WwStatus {
    guard(|| with(pawns, |pawns, _| pawns.set_goal(PawnId(id), Some(goal.into()))))
}

/// Takes a pawn's goal away. No turn moves it then, and the others go round it.
#[unsafe(no_mangle)]
pub extern "C" fn ww_pawns_clear_goal(pawns: WwPawns, id: WwId) -> WwStatus {
    guard(|| with(pawns, |pawns, _| pawns.set_goal(PawnId(id), None)))
}

/// Moves every pawn that has a goal by one step at most, and says how many have moved. No two end on one cell, or pass through
/// each other. One that is on its goal steps aside for the others, whatever their team, and comes back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_pawns_take_turn(pawns: WwPawns, out_moved: *mut u32) -> WwStatus {
    guard(|| {
        let out_moved = unsafe { pointers::out(out_moved, "out_moved") }?;
        out_moved.write(with(pawns, |pawns, grid| pawns.take_turn(grid))? as u32);
        Ok(())
    })
}

/// A pawn as it is now.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwPawn {
    /// Its id.
    pub id: WwId,
    /// The game's own value.
    pub user_data: u64,
    /// Where it is. A larger one lies round this cell, and one of even size reaches further toward +x and +z.
    pub cell: WwCell,
    /// Where a turn takes it. With no goal, that is its own cell.
    pub goal: WwCell,
    /// 1 if it has a goal.
    pub has_goal: u32,
    /// Its team.
    pub team: u32,
}

unsafe impl Plain for WwPawn {}

impl From<PawnView> for WwPawn {
    fn from(PawnView { id, cell, goal, options }: PawnView) -> Self {
        Self {
            team: options.team,
            id: id.0,
            user_data: options.user_data,
            cell: cell.into(),
            goal: goal.unwrap_or(cell).into(),
            has_goal: goal.is_some().into(),
        }
    }
}

/// Reads one pawn into a record of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_pawns_get_pawn(pawns: WwPawns, id: WwId, out_pawn: *mut WwPawn, size: u32) -> WwStatus {
    guard(|| {
        let out = unsafe { pointers::record_out(out_pawn, size, "out_pawn") }?;
        out.write(with(pawns, |pawns, _| pawns.pawn(PawnId(id)))?.into());
        Ok(())
    })
}

/// Lists every pawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_pawns_list_pawns(
    pawns: WwPawns,
    out_pawns: *mut WwPawn,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_pawns, stride, capacity, out_count, "out_pawns") }?;
        pawns.read(|pawns| list.fill(pawns.object.pawns().map(WwPawn::from)))
    })
}

/// The pawn that owns a cell, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_pawns_pawn_at(pawns: WwPawns, cell: WwCell, out_pawn: *mut WwId) -> WwStatus {
    guard(|| {
        let out_pawn = unsafe { pointers::out(out_pawn, "out_pawn") }?;
        out_pawn.write(with(pawns, |pawns, _| Ok(pawns.pawn_at(cell.into())))?.map_or(0, |id| id.0));
        Ok(())
    })
}

/// A cell of a range or of a route.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwPawnStep {
    /// The cell.
    pub cell: WwCell,
    /// The action points that it takes to get there. One is a step over plain ground.
    pub points: f32,
    /// The place in the list of the step before it. The first is the pawn's own cell, and has 0.
    pub previous: u32,
    /// 1 if the move may end there, which it may not on an ally.
    pub can_stop: u32,
    /// The helper edge that leads there, or 0.
    pub helper_edge: WwId,
}

unsafe impl Plain for WwPawnStep {}

impl From<PawnStep> for WwPawnStep {
    fn from(PawnStep { cell, points, previous, can_stop, helper_edge }: PawnStep) -> Self {
        Self {
            cell: cell.into(),
            points,
            previous,
            can_stop: can_stop.into(),
            helper_edge: helper_edge.map_or(0, |id| id.0),
        }
    }
}

/// Lists the cells that a pawn can get to with so many action points, cheapest first. Each names the one before it, which
/// gives the way there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_pawns_list_range(
    pawns: WwPawns,
    id: WwId,
    points: f32,
    out_steps: *mut WwPawnStep,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_steps, stride, capacity, out_count, "out_steps") }?;
        list.fill(with(pawns, |pawns, grid| pawns.range(grid, PawnId(id), points))?.into_iter().map(WwPawnStep::from))
    })
}

/// Lists the cheapest way for a pawn to a cell, in one move. If another pawn is there, the way ends beside that. The list is
/// empty if there is no way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_pawns_list_route(
    pawns: WwPawns,
    id: WwId,
    goal: WwCell,
    out_steps: *mut WwPawnStep,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_steps, stride, capacity, out_count, "out_steps") }?;
        let steps = with(pawns, |pawns, grid| if_any(pawns.route(grid, PawnId(id), goal.into())))?;
        list.fill(steps.unwrap_or_default().into_iter().map(WwPawnStep::from))
    })
}

/// As `ww_grid_list_seen`, where pawns that block sight are walls to all but their own eyes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_pawns_list_seen(
    pawns: WwPawns,
    eye: WwCell,
    options: *const WwSightOptions,
    out_cells: *mut WwCell,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let sight = unsafe { read_sight(eye, options) }?;
        let list = unsafe { pointers::list_out(out_cells, stride, capacity, out_count, "out_cells") }?;
        let mut seen = Vec::new();
        with(pawns, |pawns, grid| pawns.field_of_view(grid, &sight, &mut seen))?;
        list.fill(seen.into_iter().map(WwCell::from))
    })
}

/// A hash of the options and the pawns. Two games that differ here have gone out of step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_pawns_checksum(pawns: WwPawns, out_checksum: *mut u64) -> WwStatus {
    guard(|| {
        let out_checksum = unsafe { pointers::out(out_checksum, "out_checksum") }?;
        out_checksum.write(pawns.read(|pawns| Ok(pawns.object.checksum()))?);
        Ok(())
    })
}
