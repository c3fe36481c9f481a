//! The desire paths node, and its points of interest.

use super::*;

/// Somewhere that people would have walked to. Put it below the grid that a desire paths node works on.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayPointOfInterestND)]
pub struct PointOfInterestClass {
    /// Its kind, which sets how far away other points are joined to it. Kinds that were added count on from 5.
    #[export(enum = (Exit = 1, Machine = 2, Junction = 3, Chute = 4))]
    #[init(val = ww::KindId::EXIT.0 as i64)]
    kind: i64,
    /// An importance in place of its kind's, or 0 for that.
    #[export]
    importance: f32,
    problem: Option<ww::Error>,
    base: Base<Spatial>,
}

#[dimensional]
#[godot_api]
impl INodeND for PointOfInterestClass {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(&self.problem)
    }
}

/// A heat map of where people would have walked between the points of interest below its grid. The built-in kinds'
/// ranges follow the size of the mover's body, or else of a cell.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayDesirePathsND)]
pub struct DesirePathsClass {
    /// The grid. With none it takes the one above it, or else the nearest in the scene.
    #[export]
    grid_path: NodePath,
    /// Who walked. This and the next four are read when it is first used.
    #[export]
    mover: Option<Gd<WendwayMover>>,
    /// The share of a route's value that goes to the floors beside it.
    #[export(range = (0.0, 1.0))]
    #[init(val = ww::DesireOptions::default().fuzz)]
    fuzz: f32,
    /// How much real traffic counts beside the plausible.
    #[export]
    traffic_weight: f32,
    /// The seconds in which real traffic fades by half, or 0 for never.
    #[export]
    #[init(val = ww::DesireOptions::default().traffic_half_life.map_or(0.0, Seconds::get))]
    traffic_half_life: f64,
    /// Whether paths are worn along routes at any angle.
    #[export]
    any_angle: bool,
    /// Whether it draws the heat in the game, as it does in the editor.
    #[export]
    debug_draw: bool,
    paths: Option<Bound<ww::DesirePaths>>,
    tenancy: Tenancy,
    /// The points that came from nodes.
    placed: Vec<ww::Point>,
    overlay: Overlay,
    base: Base<Spatial>,
}

#[dimensional]
#[godot_api]
impl INodeND for DesirePathsClass {
    fn process(&mut self, _delta: f64) {
        if Engine::singleton().get_process_frames() % 15 == 0 {
            let mut lines = Lines::default();
            let picture = |paths: &mut ww::DesirePaths, grid: &ww::Grid| {
                let (frame, half) = (grid.transform(), grid.options().cell_size / 2.0);
                for (wear, ring) in
                    paths.wear(grid)?.iter().flat_map(|wear| (1..9).map(move |ring| (wear, ring as f32 / 9.0)))
                {
                    let sides = [frame.x_axis * half.x * ring, frame.z_axis * half.z * ring];
                    lines.rectangle(grid.position_of(wear.cell), sides, overlay::heat(wear.normalised));
                }
                Ok(())
            };
            if is_editor() || self.debug_draw {
                drop(self.try_with(picture));
            }
            let node = self.to_gd().upcast();
            draw(&mut self.overlay, node, lines);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(grid_for(&self.base(), &self.grid_path).err())
    }
}

impl DesirePathsClass {
    /// Marks the points that came from nodes.
    const FROM_NODE: u64 = u64::MAX;

    fn create(&self, grid: &ww::Grid) -> ww::Result<ww::DesirePaths> {
        let traffic_half_life = Some(Seconds::new(self.traffic_half_life)?).filter(|time| time.get() > 0.0);
        let options = ww::DesireOptions {
            mover: mover_on(grid, &self.mover)?,
            fuzz: self.fuzz,
            traffic_weight: self.traffic_weight,
            traffic_half_life,
            any_angle: self.any_angle,
        };
        ww::DesirePaths::new(grid, options)
    }

    /// Catches up with the point nodes first.
    fn try_with<T>(&mut self, call: impl FnOnce(&mut ww::DesirePaths, &ww::Grid) -> ww::Result<T>) -> ww::Result<T> {
        let mut grid_node = grid_for(&self.base(), &self.grid_path)?;
        let grid = grid_node.bind_mut().shared()?;
        if let Some(paths) = &mut self.paths {
            self.tenancy.follow(paths, ww::DesirePaths::move_to)?;
        }
        if !self.paths.as_ref().is_some_and(Bound::has_owner) {
            self.tenancy = grid_node.bind_mut().host()?.tenancy.clone();
            self.paths = Some(Bound::new(grid.read(|grid| self.create(grid))?, &grid));
            self.placed = Vec::new();
        }
        let mut nodes: Vec<Gd<PointOfInterestClass>> = descendants(&grid_node.upcast::<Node>());
        nodes.retain(|node| node.is_inside_tree() && node.is_visible_in_tree());
        let (paths, placed) = (self.paths.as_mut().expect("it was just made"), &mut self.placed);
        paths.with_owner(|paths, grid| {
            let point = |node: &Gd<PointOfInterestClass>| {
                let cell =
                    grid.cell_at(position_of(&node.clone().upcast::<Spatial>()) + grid.transform().y_axis * 0.01)?;
                let node = node.bind();
                let importance = Some(node.importance).filter(|&importance| importance > 0.0);
                Ok(ww::Point { cell, kind: ww::KindId(node.kind as u64), importance, user_data: Self::FROM_NODE })
            };
            let points = nodes.iter().map(point).collect::<ww::Result<Vec<_>>>()?;
            if points != *placed {
                let old: Vec<_> = paths
                    .points()
                    .filter(|(_, point)| point.user_data == Self::FROM_NODE)
                    .map(|point| point.0)
                    .collect();
                old.into_iter().try_for_each(|id| paths.remove_point(id))?;
                for (node, &point) in nodes.iter_mut().zip(&points) {
                    let added = paths.add_points(grid, &[point]).map(drop).map_err(|error| error.cause().clone());
                    node.bind_mut().problem = added.clone().err();
                    node.update_configuration_warnings();
                    report(|| node.clone().upcast(), if is_editor() { Ok(()) } else { added });
                }
                *placed = points;
            }
            call(paths, grid)
        })
    }

    fn with<T>(&mut self, call: impl FnOnce(&mut ww::DesirePaths, &ww::Grid) -> ww::Result<T>) -> Option<T> {
        let answer = self.try_with(call);
        self.or_report(answer)
    }
}

#[godot_api]
impl DesirePathsClass {
    /// The middle of every floor with any wear.
    #[func]
    fn get_worn_floors(&mut self) -> Points {
        self.with(|paths, grid| Ok(paths.wear(grid)?.iter().map(|wear| outward(grid.position_of(wear.cell))).collect()))
            .unwrap_or_default()
    }

    /// The wear of each of those: as a share of the greatest, or as it was summed.
    #[func]
    fn get_wear(&mut self, #[opt(default = true)] normalised: bool) -> PackedFloat32Array {
        let value = |wear: &ww::Wear| if normalised { wear.normalised } else { wear.value };
        self.with(|paths, grid| Ok(paths.wear(grid)?.iter().map(value).collect())).unwrap_or_default()
    }

    /// The ids of the points that are joined, two a pair.
    #[func]
    fn get_pairs(&mut self) -> PackedInt64Array {
        self.with(|paths, grid| {
            Ok(paths.pairs(grid)?.iter().flat_map(|pair| pair.points.map(|id| id.0 as i64)).collect())
        })
        .unwrap_or_default()
    }

    /// Works on about so many floors, and gives whether it is done. Reading it finishes any work that is left.
    #[func]
    fn advance(&mut self, work: i64) -> bool {
        self.with(|paths, grid| paths.advance(grid, budget(work))).is_none_or(ww::Progress::is_done)
    }

    /// Adds a kind of point and gives its id, or 0. Range is a straight line and reach a route, in world units.
    #[func]
    fn add_kind(&mut self, importance: f32, range: f32, reach: f32) -> i64 {
        self.with(|paths, _| paths.add_kind(ww::Kind { importance, range, reach })).map_or(0, |id| id.0 as i64)
    }

    /// Changes a kind, built-in or not.
    #[func]
    fn set_kind(&mut self, kind: i64, importance: f32, range: f32, reach: f32) -> bool {
        self.with(|paths, _| paths.set_kind(ww::KindId(kind as u64), ww::Kind { importance, range, reach })).is_some()
    }

    /// Adds points of one kind from code, and gives their ids.
    #[func]
    fn add_points(&mut self, cells: Array<CellId>, kind: i64) -> PackedInt64Array {
        self.stamp(cells, kind, CellId::ZERO, 0, false)
    }

    /// The same for a prefab's points, given in its own cells: they are mirrored in x, turned, and then moved.
    #[func]
    fn stamp(
        &mut self,
        cells: Array<CellId>,
        kind: i64,
        offset: CellId,
        quarter_turns: u32,
        flipped: bool,
    ) -> PackedInt64Array {
        let points: Vec<_> =
            cells.iter_shared().map(|cell| ww::Point::new(cell_in(cell), ww::KindId(kind as u64))).collect();
        let placement = ww::Placement { offset: cell_in(offset), quarter_turns, flipped };
        let ids = self.with(|paths, grid| paths.stamp(grid, &points, placement));
        ids.iter().flatten().map(|id| id.0 as i64).collect()
    }

    /// Adds a point at each of the grid's junctions, and gives their ids.
    #[func]
    fn add_junctions(&mut self) -> PackedInt64Array {
        self.with(|paths, grid| paths.add_junctions(grid)).iter().flatten().map(|id| id.0 as i64).collect()
    }

    /// Removes a point that was added from code.
    #[func]
    fn remove_point(&mut self, point: i64) -> bool {
        self.with(|paths, _| paths.remove_point(ww::PointId(point as u64))).is_some()
    }

    /// Adds real traffic to the floor under each position.
    #[func]
    fn record_traffic(&mut self, positions: Points, amount: f32) -> bool {
        self.with(|paths, grid| paths.record_traffic(grid, &all_inward(&positions), amount)).is_some()
    }

    /// Lets real traffic fade for so long.
    #[func]
    fn fade(&mut self, seconds: f64) -> bool {
        self.with(|paths, _| Seconds::new(seconds).map(|time| paths.fade(time))).is_some()
    }

    /// Its kinds, points and traffic as bytes.
    #[func]
    fn save(&mut self) -> PackedByteArray {
        self.with(|paths, grid| paths.save(grid)).unwrap_or_default().into()
    }

    /// Puts them back as they were saved. The grid must be as it was then.
    #[func]
    fn restore(&mut self, bytes: PackedByteArray) -> bool {
        self.with(|paths, grid| ww::DesirePaths::load(grid, bytes.as_slice()).map(|loaded| *paths = loaded)).is_some()
    }

    /// Notes how they are now.
    #[func]
    fn take_snapshot(&mut self, snapshot: SnapshotRef) -> bool {
        self.with(|paths, grid| with_snapshot(snapshot, |snapshot| paths.take_snapshot(grid, snapshot))).is_some()
    }

    /// Puts them back as they were in a snapshot. Roll the grid back first, if it has been edited.
    #[func]
    fn roll_back(&mut self, snapshot: SnapshotRef) -> bool {
        self.with(|paths, grid| with_snapshot(snapshot, |snapshot| paths.roll_back(grid, snapshot))).is_some()
    }

    /// A hash of its state. Two games that differ here have gone out of step.
    #[func]
    fn checksum(&mut self) -> i64 {
        self.with(|paths, _| Ok(paths.checksum() as i64)).unwrap_or(0)
    }
}
