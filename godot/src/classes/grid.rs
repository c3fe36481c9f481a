//! The grid node. What it bakes from, in `build`, `placement`, `reread` and `fingerprint`, differs between 2D and 3D.

use super::*;
use crate::body::{WendwayBody, body_of};

/// The cells that a mover can stand in: in 2D from TileMapLayers, in 3D from a GridMap or static colliders, or from code.
/// Positions are global.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayGridND)]
pub struct GridClass {
    /// The layers. With none, it takes its parent and its children that are layers.
    #[cfg(in_2d)]
    #[export]
    pub layer_paths: Array<NodePath>,
    /// Whether only obstacles are painted, so that every tile is solid and the empty cells of `region` are floors.
    #[cfg(in_2d)]
    #[export]
    pub tiles_are_obstacles: bool,
    /// Those cells. If it is empty, the rectangle that is painted counts.
    #[cfg(in_2d)]
    #[export]
    pub region: Rect2i,
    /// A tile with a collision polygon on one of these layers is solid.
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
    /// The size of a cell when there is no layer.
    #[cfg(in_2d)]
    #[export]
    #[init(val = Vector2::splat(UNIT))]
    pub cell_size: Vector2,

    /// A GridMap, or any node whose static bodies and GridMaps are baked. With none, it takes its parent if that is a
    /// GridMap, or a child that is one.
    #[cfg(in_3d)]
    #[export]
    pub source_path: NodePath,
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

    /// Those who use it. With any, the cells, steps, headroom and slopes follow from them, and movers keep their radius
    /// from walls and drops. A change holds from the next bake.
    #[export]
    bodies: Array<Option<Gd<WendwayBody>>>,
    /// With bodies, whether the level is a platformer's, seen from the side.
    #[export]
    pub side_view: bool,
    /// With bodies, the side of a cell, or 0 for half the least radius.
    #[export]
    body_cell_size: f32,
    /// When a mover may step to a diagonal neighbour.
    #[export(enum = (Never, BothSidesOpen, OneSideOpen, Always))]
    #[init(val = ww::GridOptions::default().diagonals as i32)]
    diagonals: i32,
    /// Whether a diagonal step counts as a straight one, as in most roguelikes.
    #[export]
    diagonal_counts_as_straight: bool,
    /// Whether the game asks only for routes at any angle, so that it builds no indexes for the others.
    #[export]
    prepares_only_any_angle: bool,
    /// Who travels in its queries. With none, it has speed 1, and is one cell wide or has the first body.
    #[export]
    pub mover: Option<Gd<WendwayMover>>,
    /// What tagged ground costs the movers that hold certain keys. A change holds from the next frame, or `refresh`.
    #[export]
    tag_costs: Array<Option<Gd<WendwayTagCost>>>,
    /// Nodes in this group are floors, by their bounds.
    #[export]
    floor_group: StringName,
    /// Nodes in this group are fences, along the longer side of their bounds.
    #[export]
    fence_group: StringName,
    /// Work spent each frame on the indexes that speed up queries.
    #[export]
    #[init(val = 4000)]
    prepare_budget: i64,
    /// Whether it draws its connections in the game, as it does in the editor.
    #[export]
    pub debug_draw: bool,
    /// It draws the route through these nodes, and the audit checks that each can be reached from the others.
    #[export]
    places: Array<NodePath>,

    host: Option<Arc<Host>>,
    is_baked: bool,
    /// The tag costs as they were when they were last given to the grid, and what was wrong with them.
    given_costs: Option<ww::Result<Vec<ww::TagCost>>>,
    bad_costs: Option<ww::Error>,
    failure: Option<ww::Error>,
    members: std::collections::BTreeMap<(i64, bool), Attachment>,
    pub findings: Vec<ww::Finding>,
    /// What the level was when it was last baked in the editor, and when it was last drawn.
    baked_from: [u32; 2],
    inspected: Option<(u64, Vec<Vec3>)>,
    overlay: Overlay,
    base: Base<Spatial>,
}

#[dimensional]
#[godot_api]
impl INodeND for GridClass {
    fn ready(&mut self) {
        self.refresh();
    }

    fn process(&mut self, _delta: f64) {
        let is_due = Engine::singleton().get_process_frames() % 15 == 0;
        if is_editor() && is_due && self.fingerprints() != self.baked_from {
            self.bake();
        }
        self.refresh();
        let work = budget(self.prepare_budget);
        let prepare = if self.prepares_only_any_angle { ww::Grid::prepare_any_angle } else { ww::Grid::prepare };
        drop(self.shared().and_then(|grid| grid.write(|grid| prepare(grid, &mover_on(grid, &self.mover)?, work))));
        if is_due && (is_editor() || self.debug_draw) {
            self.inspect();
        } else if !is_editor() && !self.debug_draw && self.inspected.take().is_some() {
            let node = self.to_gd().upcast();
            draw(&mut self.overlay, node, Lines::default());
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let is_own = |finding: &&ww::Finding| {
            finding.feature.is_none() || self.members.values().any(|member| member.id == finding.feature)
        };
        let failures = self
            .failure
            .iter()
            .chain(&self.bad_costs)
            .chain(self.members.values().flat_map(|member| &member.failure))
            .map(ToString::to_string);
        warnings(failures.chain(self.findings.iter().filter(is_own).take(10).map(|finding| finding.message.clone())))
    }
}

impl GridClass {
    /// Bakes on first use, as its children are ready before it is.
    pub fn host(&mut self) -> ww::Result<Arc<Host>> {
        if !self.is_baked && self.base().is_inside_tree() {
            self.bake();
        }
        self.host.clone().map_or_else(|| mistake("the grid is not in the tree yet, or could not be baked"), Ok)
    }

    pub fn shared(&mut self) -> ww::Result<Arc<Shared<ww::Grid>>> {
        self.host().map(|host| host.grid.clone())
    }

    pub fn rules(&self) -> ww::Result<ww::GridOptions> {
        use ww::Diagonals::*;
        let diagonals = [Never, BothSidesOpen, OneSideOpen, Always].get(self.diagonals as usize).copied();
        let diagonals = diagonals.map_or_else(|| mistake("diagonals must be from 0 to 3"), Ok)?;
        Ok(ww::GridOptions {
            diagonals,
            diagonal_counts_as_straight: self.diagonal_counts_as_straight,
            ..Default::default()
        })
    }

    /// Its list, and then its mover's if that is another.
    fn all_bodies(&self) -> Vec<ww::Body> {
        let mut bodies: Vec<_> = self.bodies.iter_shared().flatten().map(|body| body_of(&body)).collect();
        let own = self.mover.as_ref().and_then(|mover| mover.bind().body.as_ref().map(body_of));
        bodies.extend(own.filter(|own| !bodies.contains(own)));
        bodies
    }

    /// An empty grid, in its place, if it has any bodies.
    pub fn grid_for_bodies(&self) -> ww::Result<Option<ww::Grid>> {
        let (bodies, mut layout) = (self.all_bodies(), ww::Layout::default().with_side_view(self.side_view));
        if bodies.is_empty() {
            return if self.side_view { mistake("a grid that is seen from the side needs a body") } else { Ok(None) };
        }
        layout.cell_size = Some(self.body_cell_size).filter(|&side| side != 0.0);
        let mut grid = ww::Grid::for_bodies(&bodies, layout)?;
        self.put_in_place(&mut grid).map(|()| Some(grid))
    }

    fn put_in_place(&self, grid: &mut ww::Grid) -> ww::Result<()> {
        let mut transform = self.placement()?.1;
        if grid.bodies().len() > 0 {
            transform = self.placement_for_bodies(grid.is_side_view())?;
        }
        if grid.is_side_view() {
            transform.origin -= transform.z_axis * grid.options().cell_size.z / 2.0;
        }
        grid.set_transform(transform)
    }

    fn fingerprints(&self) -> [u32; 2] {
        let settings = format!("{:?}", (self.all_bodies(), self.side_view, self.body_cell_size));
        [self.fingerprint(), GString::from(&settings).hash_u32()]
    }

    /// With its mover.
    fn bound(&mut self) -> ww::Result<(Arc<Shared<ww::Grid>>, ww::Mover)> {
        let grid = self.shared()?;
        grid.read(|grid| mover_on(grid, &self.mover)).map(|mover| (grid, mover))
    }

    fn ask<T>(&mut self, ask: impl FnOnce(&ww::Grid, &ww::Mover) -> ww::Result<T>) -> Option<T> {
        let answer = self.shared().and_then(|grid| grid.read(|grid| ask(grid, &mover_on(grid, &self.mover)?)));
        self.or_report(answer)
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut ww::Grid) -> ww::Result<T>) -> Option<T> {
        let answer = self.shared().and_then(|grid| grid.write(change));
        self.or_report(answer)
    }

    fn add(&mut self, feature: ww::Result<ww::Feature>) -> i64 {
        self.change(|grid| grid.add(feature?)).map_or(0, |id| id.0 as i64)
    }

    fn follow_members(&mut self, host: &Arc<Host>) {
        let mut former = std::mem::take(&mut self.members);
        for (group, is_fence) in [(self.floor_group.clone(), false), (self.fence_group.clone(), true)] {
            let nodes = if group.is_empty() { Array::new() } else { self.base().get_tree().get_nodes_in_group(&group) };
            for node in nodes
                .iter_shared()
                .filter_map(|node| node.try_cast::<Spatial>().ok())
                .filter(|node| node.is_visible_in_tree())
            {
                let key = (node.instance_id().to_i64(), is_fence);
                let mut member = former.remove(&key).unwrap_or_default();
                let feature = bounds_of(&node).map(|bounds| crate::shapes::from_bounds(bounds, is_fence));
                if member.put(host, feature) && !is_editor() {
                    report(|| node.clone().upcast(), member.failure.clone().map_or(Ok(()), Err));
                }
                self.members.insert(key, member);
            }
        }
        former.values_mut().for_each(Attachment::remove);
    }

    fn follow_tag_costs(&mut self) {
        let (costs, Some(host)) = (tag_costs_of(&self.tag_costs), self.host.clone()) else { return };
        if self.given_costs.replace(costs.clone()).as_ref() != Some(&costs) {
            self.bad_costs = host.grid.write(|grid| grid.set_tag_costs(&costs?)).err();
            self.base_mut().update_configuration_warnings();
            self.or_report(self.bad_costs.clone().filter(|_| !is_editor()).map_or(Ok(()), Err));
        }
    }

    fn named_places(&self) -> Vec<(String, Vec3)> {
        let nodes = self.places.iter_shared().filter_map(|path| at_path::<Spatial>(&self.base(), &path));
        nodes.map(|node| (node.get_name().to_string(), position_of(&node))).collect()
    }

    fn findings(&mut self) -> ww::Result<Vec<ww::Finding>> {
        let (places, (grid, mover)) = (self.named_places(), self.bound()?);
        let places: Vec<(&str, Vec3)> = places.iter().map(|(name, position)| (&name[..], *position)).collect();
        grid.read(|grid| {
            let cell = grid.options().cell_size.x;
            grid.audit(&ww::AuditOptions {
                mover,
                places: &places,
                leap: 3.0 * cell,
                far_snap: 0.75 * cell,
                least_floors: 1,
            })
        })
    }

    /// Audits and draws it again, if it has changed.
    fn inspect(&mut self) {
        let Ok((grid, mover)) = self.bound() else { return };
        let places: Vec<Vec3> = self.named_places().iter().map(|place| place.1).collect();
        let state = grid.read(|grid| ww::Result::<_>::Ok((grid.checksum(), places.clone()))).ok();
        if std::mem::replace(&mut self.inspected, state) != self.inspected {
            let (lines, node) = (grid.read(|grid| crate::grid::picture(grid, &mover, &places)), self.to_gd().upcast());
            draw(&mut self.overlay, node, lines.unwrap_or_default());
            self.findings = self.findings().unwrap_or_default();
            self.base_mut().update_configuration_warnings();
        }
    }
}

#[godot_api]
impl GridClass {
    /// Reads the whole level again, dropping edits and features that were made from code. Gives whether that worked.
    #[func]
    fn bake(&mut self) -> bool {
        if !self.base().is_inside_tree() {
            return self.or_report(mistake::<()>("it can bake only inside the tree")).is_some();
        }
        (self.is_baked, self.baked_from) = (true, if is_editor() { self.fingerprints() } else { [0; 2] });
        self.failure = self.build().map(|grid| self.host = Some(crate::grid::rehost(self.host.take(), grid))).err();
        self.given_costs = None;
        self.follow_tag_costs();
        self.base_mut().update_configuration_warnings();
        self.failure
            .clone()
            .filter(|_| !is_editor())
            .into_iter()
            .for_each(|failure| _ = self.or_report::<()>(Err(failure)));
        self.failure.is_none()
    }

    /// Follows its map's transform, its tag costs and the nodes of its groups now, as it does by itself in every frame.
    #[func]
    fn refresh(&mut self) {
        let Some(host) = self.host().ok().filter(|_| self.base().is_inside_tree()) else { return };
        // A map that was freed leaves the grid where it was.
        drop(host.grid.write(|grid| self.put_in_place(grid)));
        self.follow_members(&host);
        self.follow_tag_costs();
    }

    /// Reads one cell of the map again, in the map's coordinates. Call it after changing that cell.
    #[func]
    fn update_cell(&mut self, cell: CellId) -> bool {
        let updated = self.shared().and_then(|grid| self.reread(&grid, cell));
        self.or_report(updated).is_some_and(|is_done| is_done || self.bake())
    }

    /// Lays a flat map from rows of characters: `.` is ground, `S` swamp, `W` water and `#` a wall.
    #[func]
    fn load_text(&mut self, text: GString) -> bool {
        self.change(|grid| grid.load_text(&text.to_string(), ww::Cell::default(), &ww::Legend::default())).is_some()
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
        let breakable =
            || Seconds::new(seconds).map(|seconds| ww::Breakable::new(seconds).with_spared_by(spared_by_tags));
        let breakable = (seconds != NO_TIME).then(breakable).transpose();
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
        let ids = self.change(|grid| grid.apply(&EditsClass::read(edits)?));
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
        let mover = self.bound().map(|(_, mover)| mover);
        self.change(|grid| grid.prepare(&mover?, budget(work))).is_some_and(ww::Progress::is_done)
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

    /// The points of the quickest route, or none if there is no route. Straightened, it has only its corners.
    #[func]
    fn find_route(&mut self, from: Point, to: Point, #[opt(default = false)] straighten: bool) -> Points {
        let (mut route, options) = (ww::Route::default(), ww::RouteOptions { straighten, closest: false });
        self.ask(|grid, mover| {
            grid.find_route(ww::Ends::Between(inward(from), inward(to)), mover, options, &mut route)
        });
        route.points().iter().map(|point| outward(point.position)).collect()
    }

    /// The points of a route at any angle, from the very start to the very goal, or none if there is no route.
    #[func]
    fn find_any_angle_route(&mut self, from: Point, to: Point) -> Points {
        let (mut route, extras) = (ww::Route::default(), ww::RouteExtras::default().with_any_angle(true));
        let ends = ww::Ends::Between(inward(from), inward(to));
        self.ask(|grid, mover| grid.find_route_with(ends, mover, Default::default(), extras, &mut route));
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

    /// The cell that holds a position.
    #[func]
    fn cell_at(&mut self, position: Point) -> CellId {
        cell_out(self.ask(|grid, _| grid.cell_at(inward(position))).unwrap_or_default())
    }

    /// The middle of a cell's floor.
    #[func]
    fn position_of(&mut self, cell: CellId) -> Point {
        outward(self.ask(|grid, _| Ok(grid.position_of(cell_in(cell)))).unwrap_or_default())
    }

    /// The nearest point of a floor. With none close by, that is an error and the position comes back as it is.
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
        let findings = self.findings();
        warnings(self.or_report(findings).iter().flatten().map(|finding| &finding.message))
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
        self.change(|grid| grid.load_region(bytes.as_slice(), cell_in(offset))).is_some()
    }

    /// A job that loads a region in slices, or null.
    #[func]
    fn create_region_job(&mut self, bytes: PackedByteArray, offset: CellId) -> Option<Gd<RegionJobClass>> {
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
        self.ask(|grid, _| grid.save()).unwrap_or_default().into()
    }

    /// Puts the grid back as it was saved. Restore its systems after it.
    #[func]
    fn restore(&mut self, bytes: PackedByteArray) -> bool {
        self.change(|grid| grid.restore(bytes.as_slice())).is_some()
    }

    /// Notes how it is now. Until the snapshot is freed or taken again, every edit keeps what it replaces.
    #[func]
    fn take_snapshot(&mut self, snapshot: SnapshotRef) -> bool {
        self.ask(|grid, _| with_snapshot(snapshot, |snapshot| grid.take_snapshot(snapshot))).is_some()
    }

    /// Puts it back as it was in a snapshot, at the cost of the edits since. Roll its systems back after it.
    #[func]
    fn roll_back(&mut self, snapshot: SnapshotRef) -> bool {
        self.change(|grid| with_snapshot(snapshot, |snapshot| grid.roll_back(snapshot))).is_some()
    }

    /// A hash of its state. Two games that differ here have gone out of step.
    #[func]
    fn checksum(&mut self) -> i64 {
        self.ask(|grid, _| Ok(grid.checksum())).unwrap_or(0) as i64
    }
}
