//! The grid node. What it bakes from, in `level_from`, `placement` and `reread`, differs between 2D and 3D.

use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::grid_baking::Baking;
use super::grid_fitting::Fitting;
use super::grid_inspecting::Inspecting;
use super::grid_members::Members;
use super::grid_storing::Storing;
use super::*;
use crate::attachment::Queue;
use crate::body::WendwayBody;
use crate::fit::{Fit, Mode};
use crate::listeners::{Comings, Revisions};
use crate::stored::WendwayStoredBake;
use crate::survey::Survey;

/// Where movers can go. Add it anywhere in a scene, and at its first bake it finds the level and measures the characters.
/// Code can lay its ground instead. Positions are global.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayGridND)]
pub struct GridClass {
    /// How it reads the scene. `Automatic` chooses one of the others at the first bake.
    #[export(enum = (Automatic, Tiles, Shapes, ShapesInCells, FromCode))]
    pub mode: i32,
    /// What it chose at its last bake, in words.
    #[var(get = get_chosen, no_set, usage_flags = [EDITOR, READ_ONLY], hint = MULTILINE_TEXT, hint_string = "")]
    chosen: PhantomVar<GString>,
    /// The node at and below which the level lies. With none, it takes a map that is its parent or its child, or else its scene.
    #[export]
    pub source_path: NodePath,
    /// Nothing at or below these nodes is baked.
    #[export]
    pub ignored_paths: Array<NodePath>,
    /// The map that it lies on, in a scene that was converted from one that listed its layers.
    #[export(storage)]
    pub anchor_path: NodePath,

    /// What is baked of its source. While this has its default, a grid that finds its own source or body chooses. A disabled
    /// layer is one that is not `enabled`, or whose collision is not.
    #[cfg(in_2d)]
    #[export(flags = (TileMapLayers = 1, StaticBodies = 2, AnimatableBodies = 4, NavigationRegions = 8, DisabledLayers = 64))]
    #[init(val = USUAL_SOURCES)]
    pub sources: u32,
    /// Whether only obstacles are painted, so that every tile is solid and the empty cells of `region` are floors.
    #[cfg(in_2d)]
    #[export]
    pub tiles_are_obstacles: bool,
    /// Those cells. If it is empty, the rectangle that is painted counts.
    #[cfg(in_2d)]
    #[export]
    pub region: Rect2i,
    /// A body, or a tile with a collision polygon, on one of these layers is solid.
    #[cfg(in_2d)]
    #[export(flags_2d_physics)]
    #[init(val = u32::MAX)]
    pub collision_mask: u32,
    /// The custom data that makes a tile solid, if any.
    #[cfg(in_2d)]
    #[export]
    pub solid_data: GString,
    /// The custom data that holds a tile's cost factor, if any. 0 there counts as 1.
    #[cfg(in_2d)]
    #[export]
    pub cost_data: GString,
    /// The custom data that makes a tile a ladder, if any.
    #[cfg(in_2d)]
    #[export]
    pub ladder_data: GString,
    /// The size of a cell when there is no layer.
    #[cfg(in_2d)]
    #[export]
    #[init(val = Vector2::splat(UNIT))]
    pub cell_size: Vector2,

    /// What is baked of its source. While this has its default, a grid that finds its own source or body chooses. With
    /// `Meshes`, a GridMap's items that have no collision shapes count by their meshes.
    #[cfg(in_3d)]
    #[export(flags = (GridMaps = 1, StaticBodies = 2, AnimatableBodies = 4, NavigationRegions = 8, CSG = 16, Meshes = 32))]
    #[init(val = USUAL_SOURCES)]
    pub sources: u32,
    /// Only bodies on one of these layers are baked.
    #[cfg(in_3d)]
    #[export(flags_3d_physics)]
    #[init(val = u32::MAX)]
    pub collision_mask: u32,
    /// The size of a cell, unless the source is a GridMap.
    #[cfg(in_3d)]
    #[export]
    #[init(val = Vector3::ONE)]
    pub cell_size: Vector3,
    /// The tallest step up.
    #[cfg(in_3d)]
    #[export]
    #[init(val = ww::GridOptions::default().jump_height)]
    pub jump_height: f32,
    /// The tallest step down.
    #[cfg(in_3d)]
    #[export]
    #[init(val = ww::GridOptions::default().drop_height)]
    pub drop_height: f32,
    /// The free height that a mover needs above a floor.
    #[cfg(in_3d)]
    #[export]
    #[init(val = ww::GridOptions::default().headroom)]
    pub headroom: f32,
    /// The steepest floor, in degrees.
    #[cfg(in_3d)]
    #[export(range = (0.0, 85.0))]
    #[init(val = ww::BakeOptions::default().max_slope)]
    pub max_slope: f32,
    /// How far up or down a position may be from its floor.
    #[cfg(in_3d)]
    #[export]
    #[init(val = ww::GridOptions::default().snap_height)]
    pub snap_height: f32,
    /// How the last bake read its GridMap.
    #[cfg(in_3d)]
    pub lattice: items::Lattice,

    /// Those who use it, in place of the ones that it would measure. With any, the cells, steps, headroom and slopes follow from them, and movers keep their radius
    /// from walls and drops. A change holds from the next bake.
    #[export]
    pub bodies: Array<Option<Gd<WendwayBody>>>,
    /// Whether the level is a platformer's, seen from the side. A 2D grid that measures its own bodies can also tell by itself.
    #[export]
    pub side_view: bool,
    /// With bodies, the side of a cell, or 0 for half the least radius.
    #[export]
    pub body_cell_size: f32,
    /// Nothing is baked outside these global bounds, unless they are empty. Without them, a world boundary or a vast level
    /// plane is baked only around the rest of the level.
    #[export]
    pub bounds: Region,
    /// Where it bakes in the background, at first and whenever the level has changed. Otherwise a game's first bake is made
    /// as the grid is first used, or in its first frame. Cells that are a map's own follow the map unless this is `Never`.
    #[export(enum = (Never, InTheEditor, InTheGameToo))]
    #[init(val = 1)]
    pub auto_bake: i32,
    /// With one, it starts from that instead of baking, unless the level has changed since. The editor fills it after each
    /// bake.
    #[export]
    pub stored_bake: Option<Gd<WendwayStoredBake>>,
    /// Whether it starts from that without reading the level, as when only a part of the level is loaded.
    #[export]
    pub trusts_stored_bake: bool,
    /// The areas and bodies of its source that are in this group are ladders.
    #[export]
    pub ladder_group: StringName,
    /// Whether its cells are hexagons, and how those lie. Their middles are then `cell_size.x` apart. A tile set says this
    /// itself, and a grid with bodies has squares.
    #[export(enum = (No, OddRows, EvenRows, AxialRows, OddColumns, EvenColumns, AxialColumns))]
    hexagons: i32,
    /// When a mover may step to a diagonal neighbour.
    #[export(enum = (Never, BothSidesOpen, OneSideOpen, Always))]
    #[init(val = ww::GridOptions::default().diagonals as i32)]
    diagonals: i32,
    /// Whether a diagonal step counts as a straight one, as in most roguelikes.
    #[export]
    diagonal_counts_as_straight: bool,
    /// Who travels in its queries. With none, it has speed 1, and is one cell wide or has the first body.
    #[export]
    pub mover: Option<Gd<WendwayMover>>,
    /// What tagged ground costs the movers that hold certain keys. A change holds from the next frame, or `refresh`.
    #[export]
    tag_costs: Array<Option<Gd<WendwayTagCost>>>,
    /// Nodes in this group are floors, by their bounds.
    #[export]
    pub floor_group: StringName,
    /// Nodes in this group are fences: along the middle of a thin one, and round any other.
    #[export]
    pub fence_group: StringName,
    /// Work spent each frame on the indexes that speed up queries. As much again goes to the movers of lone agents,
    /// in turn.
    #[export]
    #[init(val = 4000)]
    prepare_budget: i64,
    /// How many MiB it may keep of the links of single floors, which swarms and fields use. No answer depends on it.
    #[export(range = (0.0, 1024.0, or_greater))]
    #[init(val = 64)]
    cache_limit: i64,
    /// Whether it draws its floors, walls and jumps in the game, as it does in the editor.
    #[export]
    pub debug_draw: bool,
    /// It draws the route through these nodes, and the audit checks that each can be reached from the others.
    #[export]
    pub places: Array<NodePath>,

    pub host: Option<Rc<Host>>,
    /// The tag costs as they were when they were last given to the grid, and what was wrong with them.
    pub given_costs: Option<ww::Result<Vec<ww::TagCost>>>,
    bad_costs: Option<ww::Error>,
    pub fit: Fit,
    pub(super) fitting: Fitting,
    pub survey: Survey,
    pub map_cache: MapCache,
    pub(super) comings: Option<Comings>,
    pub(super) queue: Queue,
    /// After a restore, the game puts its maps back too, and that is no change to follow.
    pub(super) takes_its_maps_as_they_are: bool,
    pub revisions: Revisions,
    pub findings: Vec<ww::Finding>,
    pub(super) baking: Baking,
    pub(super) storing: Storing,
    pub(super) members: Members,
    pub(super) inspecting: Inspecting,
    base: Base<Spatial>,
}

#[dimensional]
#[godot_api]
impl INodeND for GridClass {
    fn enter_tree(&mut self) {
        self.base_mut().add_to_group(GRID_GROUP);
    }

    fn exit_tree(&mut self) {
        self.comings = None;
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let paths = value.try_to::<AnyArray>().ok().filter(|_| property == "layer_paths");
        let Some(paths) = paths else { return false };
        self.fitting.layer_paths = paths.iter_shared().filter_map(|path| path.try_to_relaxed().ok()).collect();
        true
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if !self.counts(&property.property_name.to_string()) {
            property.usage = PropertyUsageFlags::NO_EDITOR;
        }
    }

    fn process(&mut self, _delta: f64) {
        let is_due = Engine::singleton().get_process_frames() % 15 == 0;
        self.refresh();
        self.host.iter().for_each(|host| host.remove_orphans());
        self.keep_baked(is_due);
        // The editor asks for no routes.
        if !is_editor() && !self.is_being_copied() {
            let cache_bytes = usize::try_from(self.cache_limit).unwrap_or(0).saturating_mul(1 << 20);
            drop(self.shared().and_then(|shared| {
                shared.write(|grid| {
                    grid.set_cache_limit(cache_bytes);
                    grid.keep_prepared(&mover_on(grid, &self.mover)?, budget(self.prepare_budget))
                })
            }));
        }
        self.keep_inspected(is_due);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let is_own = |finding: &&ww::Finding| finding.feature.is_none_or(|id| self.members.has(id));
        let failures = self.bad_costs.iter().cloned().chain(self.members.failures()).map(|error| error.to_string());
        let findings = self.findings.iter().filter(is_own).take(10).map(|finding| finding.message.clone());
        let of_the_bake = self
            .baking
            .problem
            .iter()
            .cloned()
            .chain(self.baking.trimming())
            .chain(self.doubt())
            .chain(self.missing_ignored_nodes());
        warnings(of_the_bake.chain(failures).chain(findings).map(|text| worded(&text)))
    }
}

impl GridClass {
    /// Bakes on first use, by when a script may have built the level or changed the settings.
    pub fn host(&mut self) -> ww::Result<Rc<Host>> {
        if !self.baking.has_begun && self.base().is_inside_tree() {
            self.begin();
            self.refresh();
        }
        self.host.clone().map_or_else(|| mistake("the grid is not in the tree yet, or could not be baked"), Ok)
    }

    /// For a script, which must not get answers from the empty level that a first bake in the background leaves.
    pub(super) fn settled(&mut self) -> ww::Result<Arc<Shared<ww::Grid>>> {
        let grid = self.baked_once();
        self.fitting.has_been_asked = true;
        grid
    }

    pub(super) fn baked_once(&mut self) -> ww::Result<Arc<Shared<ww::Grid>>> {
        self.host()?;
        self.wait_for_the_first_bake();
        self.shared()
    }

    pub fn editable(&mut self) -> ww::Result<Arc<Shared<ww::Grid>>> {
        self.wait_for_new_cells();
        let grid = self.relied_on();
        self.fitting.is_edited = true;
        grid
    }

    fn hear_of_a_restore(&mut self) -> ww::Result<()> {
        self.baking.was_put_back = true;
        self.host()?.find_its_features_again()
    }

    /// For a script that goes on to count on its cells, which must then stay as they are.
    fn relied_on(&mut self) -> ww::Result<Arc<Shared<ww::Grid>>> {
        let grid = self.settled();
        self.fitting.is_relied_on = true;
        grid
    }

    pub fn shared(&mut self) -> ww::Result<Arc<Shared<ww::Grid>>> {
        self.host().map(|host| host.grid.clone())
    }

    pub fn rules(&self) -> ww::Result<ww::GridOptions> {
        use ww::Diagonals::*;
        let diagonals = [Never, BothSidesOpen, OneSideOpen, Always].get(self.diagonals as usize).copied();
        let diagonals = diagonals.map_or_else(|| mistake("diagonals must be from 0 to 3"), Ok)?;
        let hexagons = [None].into_iter().chain(ww::Hexagons::ALL.map(Some)).nth(self.hexagons as usize);
        Ok(ww::GridOptions {
            hexagons: hexagons.map_or_else(|| mistake("hexagons must be from 0 to 6"), Ok)?,
            diagonals,
            diagonal_counts_as_straight: self.diagonal_counts_as_straight,
            ..Default::default()
        })
    }

    /// An empty grid, in its place.
    pub fn blank_grid(&self) -> ww::Result<ww::Grid> {
        let (bodies, side_view) = (self.all_bodies(), self.fit.side_view);
        let mut grid = match bodies.first() {
            None if side_view => return mistake("a grid that is seen from the side needs a body"),
            None => ww::Grid::new(self.options_for_cells()?)?,
            Some(_) => {
                // The bodies that agents have added have no say in the cells.
                let (first, added) =
                    bodies.split_at(Some(self.fit.bodies.len()).filter(|&count| count > 0).unwrap_or(bodies.len()));
                let cell_size =
                    Some(self.body_cell_size).filter(|&side| side != 0.0).or_else(|| self.cell_that_suits_its_map());
                let mut grid = ww::Grid::for_bodies(first, ww::Layout { cell_size, side_view, ..Default::default() })?;
                // One that other cells cannot take is added again by its agent.
                added.iter().for_each(|&body| drop(grid.add_body(body)));
                grid
            }
        };
        grid.set_transform(self.transform_for(&grid)?).map(|()| grid)
    }

    /// Where a grid should lie now.
    fn transform_for(&self, grid: &ww::Grid) -> ww::Result<ww::Transform> {
        if self.fit.anchor.is_some() && self.anchor::<Node>().is_none() {
            return mistake("its map has gone");
        }
        let is_side_view = grid.is_side_view();
        let mut transform =
            if grid.bodies().len() > 0 { self.placement_for_bodies(is_side_view)? } else { self.placement()?.1 };
        if is_side_view {
            transform.origin -= transform.z_axis * grid.options().cell_size.z / 2.0;
        }
        Ok(transform)
    }

    /// With its mover.
    pub(super) fn bound(&mut self) -> ww::Result<(Arc<Shared<ww::Grid>>, ww::Mover)> {
        let grid = self.relied_on()?;
        grid.read(|grid| mover_on(grid, &self.mover)).map(|mover| (grid, mover))
    }

    fn ask<T>(&mut self, ask: impl FnOnce(&ww::Grid, &ww::Mover) -> ww::Result<T>) -> Option<T> {
        let answer = self.settled().and_then(|grid| grid.read(|grid| ask(grid, &mover_on(grid, &self.mover)?)));
        self.or_report(answer)
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut ww::Grid) -> ww::Result<T>) -> Option<T> {
        let answer = self.editable().and_then(|grid| grid.write(change));
        self.or_report(answer)
    }

    /// Features go over to other cells, so they do not count as edits.
    fn add(&mut self, feature: ww::Result<ww::Feature>) -> i64 {
        self.wait_for_new_cells();
        let added = self.relied_on().and_then(|grid| grid.write(|grid| grid.add(feature?)));
        self.or_report(added).map_or(0, |id| id.0 as i64)
    }

    pub(super) fn follow_tag_costs(&mut self) {
        let (costs, Some(host)) = (tag_costs_of(&self.tag_costs), self.host.clone()) else { return };
        if self.given_costs.replace(costs.clone()).as_ref() != Some(&costs) {
            self.bad_costs = host.grid.write(|grid| grid.set_tag_costs(&costs?)).err();
            self.base_mut().update_configuration_warnings();
            self.or_report(self.bad_costs.clone().filter(|_| !is_editor()).map_or(Ok(()), Err));
        }
    }
}

#[godot_api]
impl GridClass {
    /// It chooses one of the other modes at its first bake.
    #[constant]
    const MODE_AUTOMATIC: i32 = 0;
    /// Its cells are those of a TileMapLayer or a GridMap, and it has no bodies.
    #[constant]
    const MODE_TILES: i32 = Mode::Tiles as i32;
    /// It bakes shapes for its `bodies`, or with none for those that it measures.
    #[constant]
    const MODE_SHAPES: i32 = Mode::Shapes as i32;
    /// It bakes shapes into cells of `cell_size`, and has no bodies.
    #[constant]
    const MODE_SHAPES_IN_CELLS: i32 = Mode::ShapesInCells as i32;
    /// It reads nothing from the scene.
    #[constant]
    const MODE_FROM_CODE: i32 = Mode::FromCode as i32;

    /// A bake in the background has taken effect, or has failed.
    #[signal]
    fn baked();
    /// In the editor, the picture and the findings are new.
    #[signal]
    fn inspected();

    /// Reads the whole level again, in place of all the ground. Swarms and timers carry on. Features keep their ids,
    /// or else those that were made from code are dropped. Ground that was all laid from code stays too, unless
    /// the features are dropped. Gives whether that worked.
    #[func]
    fn bake(&mut self, #[opt(default = true)] keeps_features: bool) -> bool {
        self.think_again();
        keeps_features && self.has_only_ground_from_code() || self.bake_now(keeps_features)
    }

    /// Bakes what has changed on another thread, while the old level stays in use, and then emits `baked`. Features stay,
    /// and so do edits that are made meanwhile. Gives whether it could begin.
    #[func]
    fn bake_in_background(&mut self) -> bool {
        self.think_again();
        if self.has_only_ground_from_code() {
            return self.announce(Ok(()));
        }
        self.forget_the_last_bake_if_put_back();
        self.bake_behind()
    }

    /// Whether a bake is under way.
    #[func]
    fn is_baking(&mut self) -> bool {
        drop(self.host());
        self.baking.progress().is_some()
    }

    /// How far it has got, from 0 to 1.
    #[func]
    fn get_bake_progress(&mut self) -> f32 {
        drop(self.host());
        self.baking.progress().unwrap_or(1.0)
    }

    /// Why the last bake failed or found no floors. Empty if it did neither.
    #[func]
    fn get_bake_problem(&mut self) -> GString {
        drop(self.host());
        GString::from(&worded(self.baking.problem.as_deref().unwrap_or_default()))
    }

    /// How many world boundaries and vast level planes the last bake cut down to the ground around the rest of the level.
    #[func]
    fn get_trimmed_count(&mut self) -> i64 {
        drop(self.host());
        self.baking.trimmed as i64
    }

    /// The level as it is now, without its nodes' features, for `stored_bake`.
    #[func]
    fn store_bake(&mut self) -> Option<Gd<WendwayStoredBake>> {
        let save = self.ask(|grid, _| grid.save())?;
        let packed = self.pack(&save);
        self.or_report(packed)
    }

    /// Writes the source, the sources, the view and the bodies that suit its scene into its properties, where you can change
    /// them. That holds from the next bake.
    #[func]
    fn fit_to_scene(&mut self) {
        let written = self.write_down_its_fit();
        self.or_report(written);
    }

    /// What it chose at its last bake: its `mode`, its `source` node, its `sources`, `side_view`, and copies of its `bodies`.
    #[func]
    fn get_choices(&mut self) -> VarDictionary {
        drop(self.host());
        self.choices()
    }

    /// The same in words.
    #[func]
    fn get_chosen(&self) -> GString {
        GString::from(&if self.baking.has_begun { self.choices_in_words() } else { String::new() })
    }

    /// A global box around all that has been baked or laid.
    #[func]
    fn get_level_bounds(&mut self) -> Region {
        let corners =
            self.ask(|grid, _| Ok(grid.bounds().map(|cells| cells.map(|cell| outward(grid.position_of(cell))))));
        corners.flatten().map_or_else(Region::default, |[first, last]| Region::new(first, Point::ZERO).expand(last))
    }

    /// Follows its map's transform, its tag costs and the nodes of its groups now, as it does by itself in every frame.
    #[func]
    fn refresh(&mut self) {
        let Some(host) = self.host().ok().filter(|_| self.base().is_inside_tree()) else { return };
        // A map that was freed leaves the grid where it was.
        let moved =
            host.grid.read(|grid| self.transform_for(grid).map(|now| Some(now).filter(|&now| now != grid.transform())));
        moved.into_iter().flatten().for_each(|transform| drop(host.grid.write(|grid| grid.set_transform(transform))));
        self.follow_members(&host);
        self.follow_tag_costs();
    }

    /// Reads one cell of the map again, in the map's coordinates, so that a change of that cell counts at once.
    #[func]
    fn update_cell(&mut self, cell: CellId) -> bool {
        // A bake that began before the change would undo it.
        self.finish_job();
        if self.baking.has_begun && self.awaits_a_level() && self.sees_a_level() {
            return self.bake_now(true);
        }
        let updated = self.relied_on().and_then(|grid| self.reread(&grid, cell));
        self.or_report(updated).is_some_and(|is_done| is_done || self.bake_now(true))
    }

    /// The grid's cell at the middle of a cell of its map. They differ on an isometric map, and with bodies. Every method
    /// but `update_cell` takes the grid's.
    #[func]
    fn map_to_cell(&mut self, map_cell: CellId) -> CellId {
        drop(self.relied_on());
        let middle = self.middle_of_map_cell(map_cell);
        cell_out(self.ask(|grid, _| grid.cell_at(middle?)).unwrap_or_default())
    }

    /// The cell of its map that holds one of the grid's.
    #[func]
    fn cell_to_map(&mut self, cell: CellId) -> CellId {
        let middle = self.ask(|grid, _| Ok(grid.position_of(cell_in(cell))));
        let map_cell = middle.map(|middle| self.map_cell_at(middle));
        map_cell.and_then(|map_cell| self.or_report(map_cell)).unwrap_or_default()
    }

    /// Lays a flat map from rows of characters: `.` is ground, `S` swamp, `W` water, `_` a pit and `#` a wall. For a legend
    /// of your own, give a cost factor for each of some symbols, and tags if you like. A cost of 0 is a wall, and -1 a pit.
    #[func]
    fn load_text(
        &mut self,
        text: GString,
        #[opt(default = "")] symbols: GString,
        #[opt(default = &PackedFloat32Array::new())] costs: PackedFloat32Array,
        #[opt(default = &PackedInt32Array::new())] tags: PackedInt32Array,
    ) -> bool {
        self.expect_ground_from_code();
        let legend = crate::edits::legend(&symbols.to_string(), costs.as_slice(), tags.as_slice());
        self.change(|grid| grid.load_text(&text.to_string(), ww::Cell::default(), &legend?)).is_some()
    }

    /// Lays a rectangle of floors, row by row. A cost of 0 is no floor. Heights are in world units above the first
    /// cell's bottom. An empty array means a cost of 1, a height of 0 or no tags throughout.
    #[func]
    fn set_floors(
        &mut self,
        first: CellId,
        size: Vector2i,
        #[opt(default = &PackedFloat32Array::new())] costs: PackedFloat32Array,
        #[opt(default = &PackedFloat32Array::new())] heights: PackedFloat32Array,
        #[opt(default = &PackedInt32Array::new())] tags: PackedInt32Array,
    ) -> bool {
        self.expect_ground_from_code();
        let [costs, heights] =
            [&costs, &heights].map(|values| Some(values.as_slice()).filter(|values| !values.is_empty()));
        let tags: Vec<u32> = tags.as_slice().iter().map(|tags| tags.cast_unsigned()).collect();
        self.change(|grid| {
            let (width, depth) = (unsigned("the width", size.x.into())?, unsigned("the depth", size.y.into())?);
            let tags = Some(&tags[..]).filter(|tags| !tags.is_empty());
            grid.set_floors(&ww::FloorMap { first: cell_in(first), width, depth, costs, heights, tags })
        })
        .is_some()
    }

    /// Gives a cell a floor of this cost factor, or none for a cost of 0.
    #[func]
    fn set_floor(&mut self, cell: CellId, #[opt(default = 1.0)] cost: f32, #[opt(default = 0)] tags: u32) -> bool {
        if cost != 0.0 {
            self.expect_ground_from_code();
        }
        self.change(|grid| crate::grid::set_floor(grid, cell_in(cell), cost, tags)).is_some()
    }

    /// A cell's cost factor, with areas applied; 0 if nobody can stand there.
    #[func]
    fn get_cost(&mut self, cell: CellId) -> f32 {
        self.ask(|grid, _| Ok(grid.floor(cell_in(cell)).and_then(|floor| floor.surface)))
            .flatten()
            .map_or(0.0, |surface| surface.cost.get())
    }

    /// Adds a helper edge that takes so many seconds, and gives its id, or 0. A helper edge node has more settings.
    #[func]
    fn add_helper_edge(&mut self, from: Point, to: Point, seconds: f64, #[opt(default = false)] two_way: bool) -> i64 {
        self.add(crate::edits::helper_edge([from, to].map(inward), seconds, two_way))
    }

    /// Puts a fence between two neighbouring cells, and gives its id, or 0.
    #[func]
    fn forbid_connection(&mut self, from: CellId, to: CellId, #[opt(default = false)] one_way: bool) -> i64 {
        self.add(Ok(crate::edits::fence([from, to].map(cell_in), one_way)))
    }

    /// Says how many seconds it takes a swarm's agents to break a blocker or a fence, or with -1 that they cannot. Movers
    /// whose keys have any of `spared_by_tags` leave it standing.
    #[func]
    fn set_breakable(&mut self, id: i64, seconds: f64, #[opt(default = 0)] spared_by_tags: u32) -> bool {
        let breakable = crate::edits::breakable(seconds, spared_by_tags);
        self.change(|grid| grid.set_breakable(ww::FeatureId(id as u64), breakable?)).is_some()
    }

    /// A feature's `seconds` and `spared_by_tags`. Empty if it cannot be broken.
    #[func]
    fn get_breakable(&mut self, id: i64) -> VarDictionary {
        let breakable = self.shared().and_then(|grid| grid.read(|grid| grid.breakable(ww::FeatureId(id as u64))));
        let Some(breakable) = self.or_report(breakable).flatten() else { return record([]) };
        record([
            ("seconds", breakable.seconds.get().to_variant()),
            ("spared_by_tags", breakable.spared_by.to_variant()),
        ])
    }

    /// Removes a helper edge or fence that was added from code.
    #[func]
    fn remove_feature(&mut self, id: i64) -> bool {
        self.change(|grid| grid.remove(ww::FeatureId(id as u64))).is_some()
    }

    /// Makes edits in order, and gives for each the id of the feature that it was about, or 0. If one is bad, none
    /// is made and the list is empty.
    #[func]
    fn apply(&mut self, edits: Option<Gd<EditsClass>>) -> PackedInt64Array {
        let edits = EditsClass::read(edits);
        if edits.iter().flatten().any(crate::edits::lays_ground) {
            self.expect_ground_from_code();
        }
        let ids = self.change(|grid| grid.apply(&edits?));
        ids.iter().flatten().map(|id| id.map_or(0, |id| id.0 as i64)).collect()
    }

    /// Whether each trip would have a route after these edits. It changes nothing. The trips are given as start,
    /// goal, start, goal and so on.
    #[func]
    fn preview(&mut self, edits: Option<Gd<EditsClass>>, ends: Points) -> Array<bool> {
        let (ends, mover) = (all_inward(&ends), self.bound().map(|(_, mover)| mover));
        let answers = self.change(|grid| grid.preview(&EditsClass::read(edits)?, crate::grid::pairs(&ends)?, &mover?));
        answers.into_iter().flatten().collect()
    }

    /// Builds the indexes that speed up queries, and gives whether that is done. A budget of -1 finishes.
    #[func]
    fn prepare(&mut self, #[opt(default = -1)] work: i64) -> bool {
        let progress = self
            .settled()
            .and_then(|grid| grid.write(|grid| grid.prepare(&mover_on(grid, &self.mover)?, budget(work))));
        self.or_report(progress).is_some_and(ww::Progress::is_done)
    }

    /// The seconds from one position to another at best, or -1 if there is no route.
    #[func]
    fn shortest_time(&mut self, from: Point, to: Point) -> f64 {
        self.ask(|grid, mover| grid.shortest_time(inward(from), inward(to), mover)).map_or(NO_TIME, Seconds::get)
    }

    /// The same for many trips, given as start, goal, start, goal and so on.
    #[func]
    fn shortest_times(&mut self, ends: Points) -> PackedFloat64Array {
        let (ends, mut times) = (all_inward(&ends), Vec::new());
        self.ask(|grid, mover| {
            grid.shortest_times(crate::grid::pairs(&ends)?, mover, |_, time| {
                times.push(time.map_or(NO_TIME, Seconds::get))
            })
        });
        times.into()
    }

    /// The points of the quickest route, or none if there is no route. Straightened, it has only its corners. At any angle, as
    /// a body's is by default, it goes from the very start to the very goal.
    #[func]
    fn find_route(
        &mut self,
        from: Point,
        to: Point,
        #[opt(default = false)] straighten: bool,
        #[opt(default = false)] any_angle: bool,
    ) -> Points {
        let mut route = ww::Route::default();
        let ends = ww::Ends::Between(inward(from), inward(to));
        self.ask(|grid, &mover| {
            let style = ww::RouteStyle::from_flags(false, straighten, any_angle)?;
            grid.find_route(&ww::RouteQuery { ends, mover, style, ..Default::default() }, &mut route)
        });
        route.points().iter().map(|point| outward(point.position)).collect()
    }

    /// The index of the goal that is reached soonest, or -1.
    #[func]
    fn nearest_goal(&mut self, from: Point, goals: Points) -> i64 {
        self.ask(|grid, mover| grid.nearest(ww::Ends::ToNearest(inward(from), &all_inward(&goals)), mover))
            .map_or(-1, |nearest| nearest.index as i64)
    }

    /// The index of the start from which the goal is reached soonest, or -1.
    #[func]
    fn nearest_start(&mut self, starts: Points, to: Point) -> i64 {
        self.ask(|grid, mover| grid.nearest(ww::Ends::FromNearest(&all_inward(&starts), inward(to)), mover))
            .map_or(-1, |nearest| nearest.index as i64)
    }

    /// Whether there is a route at all.
    #[func]
    fn is_reachable(&mut self, from: Point, to: Point) -> bool {
        self.ask(|grid, mover| grid.is_reachable(inward(from), inward(to), mover)).unwrap_or(false)
    }

    /// Whether the straight line crosses only floors and steps that the mover can take.
    #[func]
    fn line_of_sight(&mut self, from: Point, to: Point) -> bool {
        self.ask(|grid, mover| grid.line_of_sight(inward(from), inward(to), mover)).unwrap_or(false)
    }

    /// The field of view from a cell: the cells that it sees, its own first, and the walls that stop it. Whoever sees a floor
    /// is seen from there. The range is in cells, and the cone's whole angle in degrees. Ground and fences with any of the
    /// opaque tags stop sight as walls do.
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
            self.ask(|grid, _| grid.field_of_view(sight, seen))
        })
    }

    /// The cell that holds a position.
    #[func]
    fn cell_at(&mut self, position: Point) -> CellId {
        drop(self.relied_on());
        cell_out(self.ask(|grid, _| grid.cell_at(inward(position))).unwrap_or_default())
    }

    /// The middle of a cell's floor.
    #[func]
    fn position_of(&mut self, cell: CellId) -> Point {
        outward(self.ask(|grid, _| Ok(grid.position_of(cell_in(cell)))).unwrap_or_default())
    }

    /// The nearest point of a floor. With none close by, that is an error and the position comes back as it is. A scout's
    /// `nearest_point` gives the nearest however far it is.
    #[func]
    fn snap(&mut self, position: Point) -> Point {
        self.ask(|grid, _| grid.snap(inward(position))).map_or(position, |snap| outward(snap.position))
    }

    /// The middle of every floor that the mover can stand on.
    #[func]
    fn get_floors(&mut self) -> Points {
        self.ask(|grid, mover| {
            Ok(grid.floors(mover)?.into_iter().map(|cell| outward(grid.position_of(cell))).collect())
        })
        .unwrap_or_default()
    }

    /// What would silently spoil the level, such as islands and pits, a sentence each.
    #[func]
    fn audit(&mut self) -> PackedStringArray {
        let findings = self.settled().and_then(|_| self.audit_now());
        warnings(self.or_report(findings).iter().flatten().map(|finding| worded(&finding.message)))
    }

    /// The same, each with its `message` and `position`. Where a helper edge would mend it, also with that edge's `from`,
    /// `to` and `two_way`. The editor gets those of the last inspection, at once.
    #[func]
    fn get_findings(&mut self) -> Array<VarDictionary> {
        let findings =
            if is_editor() { Ok(self.findings.clone()) } else { self.settled().and_then(|_| self.audit_now()) };
        self.or_report(findings).iter().flatten().map(super::grid_inspecting::record_of).collect()
    }

    /// An object for routes in slices, with times, leaps and helper edges. It may be used from a worker thread.
    #[func]
    fn create_route(&mut self) -> Option<Gd<RouteClass>> {
        let made = self.bound().map(|(grid, mover)| RouteClass::on(&grid, mover));
        self.or_report(made)
    }

    /// A distance field. It may be used from a worker thread.
    #[func]
    fn create_field(&mut self) -> Option<Gd<FieldClass>> {
        let made = self.bound().map(|(grid, mover)| FieldClass::on(&grid, mover));
        self.or_report(made)
    }

    /// An object for rays, slides, walls, sight, and nearest and random points. It may be used from a worker thread.
    #[func]
    fn create_scout(&mut self) -> Option<Gd<ScoutClass>> {
        let made = self.bound().map(|(grid, mover)| ScoutClass::on(&grid, mover));
        self.or_report(made)
    }

    /// A bake from shapes that you give it, in slices or on other threads.
    #[func]
    fn create_bake(&mut self) -> Option<Gd<BakeClass>> {
        self.expect_a_part_from_code();
        self.wait_for_new_cells();
        let made = self.shared().and_then(|grid| BakeClass::on(&grid));
        self.or_report(made)
    }

    /// Takes out all the ground in the columns from one cell to another, at every height, and frees its memory. They are
    /// then not loaded. A feature goes too if it starts there, or has its middle there.
    #[func]
    fn clear_region(&mut self, first: CellId, last: CellId) -> bool {
        self.change(|grid| grid.clear_region([first, last].map(cell_in))).is_some()
    }

    /// All that `clear_region` would take out, as bytes.
    #[func]
    fn save_region(&mut self, first: CellId, last: CellId) -> PackedByteArray {
        self.ask(|grid, _| grid.save_region([first, last].map(cell_in))).unwrap_or_default().into()
    }

    /// Loads a region in one go, `offset` cells from where it was, in place of the ground and the features there.
    #[func]
    fn load_region(&mut self, bytes: PackedByteArray, offset: CellId) -> bool {
        self.expect_a_part_from_code();
        self.change(|grid| grid.load_region(bytes.as_slice(), cell_in(offset))).is_some()
    }

    /// A job that loads a region in slices, or null.
    #[func]
    fn create_region_job(&mut self, bytes: PackedByteArray, offset: CellId) -> Option<Gd<RegionJobClass>> {
        self.expect_a_part_from_code();
        self.wait_for_new_cells();
        let made = self.shared().and_then(|grid| RegionJobClass::on(&grid, bytes.as_slice(), cell_in(offset)));
        self.or_report(made)
    }

    /// Whether anything has been laid in the column of a position, if only a wall, and not cleared since.
    #[func]
    fn is_loaded(&mut self, position: Point) -> bool {
        self.ask(|grid, _| grid.is_loaded(inward(position))).unwrap_or(false)
    }

    /// The grid with its edits and features, as bytes.
    #[func]
    fn save(&mut self) -> PackedByteArray {
        // A game that goes on must do as one that is loaded would.
        drop(self.editable());
        self.ask(|grid, _| grid.save()).unwrap_or_default().into()
    }

    /// Puts the grid back as it was saved. Restore its systems after it.
    #[func]
    fn restore(&mut self, bytes: PackedByteArray) -> bool {
        let restored = self.restore_from(bytes.as_slice()).and_then(|()| self.hear_of_a_restore());
        self.takes_its_maps_as_they_are |= restored.is_ok();
        self.or_report(restored).is_some()
    }

    /// Notes how it is now. Until the snapshot is freed or taken again, every edit keeps what it replaces.
    #[func]
    fn take_snapshot(&mut self, snapshot: SnapshotRef) -> bool {
        drop(self.editable());
        self.fitting.takes_snapshots = true;
        self.ask(|grid, _| with_snapshot(snapshot, |snapshot| grid.take_snapshot(snapshot))).is_some()
    }

    /// Puts it back as it was in a snapshot, at the cost of the edits since. Roll its systems back after it.
    #[func]
    fn roll_back(&mut self, snapshot: SnapshotRef) -> bool {
        let rolled = self
            .editable()
            .and_then(|grid| grid.write(|grid| with_snapshot(snapshot, |snapshot| grid.roll_back(snapshot))));
        let rolled = rolled.and_then(|()| self.hear_of_a_restore());
        self.or_report(rolled).is_some()
    }

    /// A hash of its state. Two games that differ here have gone out of step.
    #[func]
    fn checksum(&mut self) -> i64 {
        self.ask(|grid, _| Ok(grid.checksum())).unwrap_or(0) as i64
    }
}
