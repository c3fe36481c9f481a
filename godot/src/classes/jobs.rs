//! Routes and fields as objects, which can work in slices and on other threads.

use super::*;

/// A route, from a grid's `create_route`. One thread at a time may use it, beside others that query the grid.
#[dimensional]
#[derive(GodotClass)]
#[class(no_init, base = RefCounted, rename = WendwayRouteND)]
pub struct RouteClass {
    /// Whether to go to the closest reachable floor if the goal is solid or cut off.
    #[var]
    closest: bool,
    /// Whether to keep only the corners.
    #[var]
    straighten: bool,
    /// Whether to go straight from the very start to the very goal, bending only at walls and where the cost changes.
    /// A mover with a body does so unless `by_cells` or `straighten` is set.
    #[var]
    any_angle: bool,
    /// Whether to go from the middle of one cell to the next, as a square of cells does by default.
    #[var]
    by_cells: bool,
    /// With `any_angle`, each corner is rounded to this radius, or to as much of it as there is room for.
    #[var]
    corner_radius: f32,
    /// With `any_angle`, each corner of a wall is passed this much farther off, where there is room.
    #[var]
    wall_margin: f32,
    /// With `any_angle`, whether points are added so that the line follows the ground's height.
    #[var]
    follows_ground: bool,
    /// Where the mover has to stand for a goal to be reached: a `REACH_` constant. Off its floor, a goal may be in a wall.
    #[var]
    reach: i32,
    /// For `REACH_WITHIN`, in world units.
    #[var]
    reach_range: f32,
    slot: Bound<ww::sync::RouteSlot>,
    mover: ww::Mover,
    base: Base<RefCounted>,
}

impl RouteClass {
    pub fn on(grid: &Arc<Shared<ww::Grid>>, mover: ww::Mover) -> Gd<Self> {
        Gd::from_init_fn(|base| Self {
            closest: false,
            straighten: false,
            any_angle: false,
            by_cells: false,
            corner_radius: 0.0,
            wall_margin: 0.0,
            follows_ground: false,
            reach: Self::REACH_FLOOR,
            reach_range: 0.0,
            slot: Bound::new(Default::default(), grid),
            mover,
            base,
        })
    }

    fn query(&self, from: Point, to: Point) -> ww::Result<ww::RouteQuery<'static>> {
        Ok(ww::RouteQuery {
            ends: ww::Ends::Between(inward(from), inward(to)),
            mover: self.mover,
            style: ww::RouteStyle::from_flags(self.by_cells, self.straighten, self.any_angle)?,
            closest: self.closest,
            reach: reach_of(self.reach, self.reach_range)?,
            corner_radius: self.corner_radius,
            wall_margin: self.wall_margin,
            follows_ground: self.follows_ground,
        })
    }

    fn points(&self) -> impl Iterator<Item = &ww::RoutePoint> {
        self.slot.object.route().into_iter().flat_map(ww::Route::points)
    }
}

#[godot_api]
impl RouteClass {
    /// `advance` needs to be called again.
    #[constant]
    const WORKING: i32 = 0;
    /// The route has been found.
    #[constant]
    const FOUND: i32 = 1;
    /// There is no route.
    #[constant]
    const NO_ROUTE: i32 = 2;
    /// A goal is reached on its own floor.
    #[constant]
    const REACH_FLOOR: i32 = 0;
    /// A goal is reached from beside it, as a wall is by a miner.
    #[constant]
    const REACH_BESIDE: i32 = 1;
    /// A goal is reached from within `reach_range`, whatever is between.
    #[constant]
    const REACH_WITHIN: i32 = 2;
    /// A point is reached on foot.
    #[constant]
    const GAIT_WALK: i32 = ww::Gait::Walk as i32;
    /// By a jump.
    #[constant]
    const GAIT_JUMP: i32 = ww::Gait::Jump as i32;
    /// By running off a ledge.
    #[constant]
    const GAIT_DROP: i32 = ww::Gait::Drop as i32;
    /// By a helper edge.
    #[constant]
    const GAIT_RIDE: i32 = ww::Gait::Ride as i32;
    /// By a ladder.
    #[constant]
    const GAIT_CLIMB: i32 = ww::Gait::Climb as i32;
    /// By falling through a one-way platform.
    #[constant]
    const GAIT_DROP_THROUGH: i32 = ww::Gait::DropThrough as i32;

    /// Says who travels, in place of the grid's mover, from the next start.
    #[func]
    fn set_mover(&mut self, mover: Option<Gd<WendwayMover>>) -> bool {
        let mover = self.slot.with_owner(|_, grid| mover_on(grid, &mover));
        self.or_report(mover).map(|mover| self.mover = mover).is_some()
    }

    /// Finds the quickest route at once, and gives whether there is one. If not, it keeps the route that it had.
    #[func]
    fn find(&mut self, from: Point, to: Point) -> bool {
        let found = self.query(from, to).and_then(|query| self.slot.with_owner(|slot, grid| slot.find(grid, &query)));
        self.or_report(found).is_some()
    }

    /// Begins a search that `advance` carries on. Gives false if there can be no route.
    #[func]
    fn start(&mut self, from: Point, to: Point) -> bool {
        let started =
            self.query(from, to).and_then(|query| self.slot.with_owner(|slot, grid| slot.start(grid, &query)));
        self.or_report(started).is_some()
    }

    /// Searches for about so many floors, and gives `WORKING`, `FOUND` or `NO_ROUTE`.
    #[func]
    fn advance(&mut self, work: i64) -> i32 {
        let progress = self.slot.with_owner(|slot, grid| slot.advance(grid, budget(work)));
        self.or_report(progress)
            .map_or(Self::NO_ROUTE, |progress| if progress.is_done() { Self::FOUND } else { Self::WORKING })
    }

    /// How long it takes, or -1 before one has been found.
    #[func]
    fn get_seconds(&self) -> f64 {
        self.points().last().map_or(NO_TIME, |point| point.seconds.get())
    }

    /// Its points, from the start to the end.
    #[func]
    fn get_points(&self) -> Points {
        self.points().map(|point| outward(point.position)).collect()
    }

    /// The cell of each point.
    #[func]
    fn get_cells(&self) -> Array<CellId> {
        self.points().map(|point| cell_out(point.cell)).collect()
    }

    /// The seconds from the start to each point.
    #[func]
    fn get_times(&self) -> PackedFloat64Array {
        self.points().map(|point| point.seconds.get()).collect()
    }

    /// For each point, the id of the helper edge that leads to it, or 0.
    #[func]
    fn get_helper_edges(&self) -> PackedInt64Array {
        self.points().map(|point| point.helper_edge.map_or(0, |edge| edge.0 as i64)).collect()
    }

    /// For each point, how it is reached from the one before: a `GAIT_` constant.
    #[func]
    fn get_gaits(&self) -> PackedInt32Array {
        self.points().map(|point| point.gait as i32).collect()
    }

    /// For each point that a jump or a drop leads to, the velocity with which to leave the one before.
    #[func]
    fn get_launches(&self) -> Points {
        self.points().map(|point| outward(point.launch)).collect()
    }

    /// Whether it ends at the closest reachable floor instead of the goal.
    #[func]
    fn is_partial(&self) -> bool {
        self.slot.object.route().is_ok_and(ww::Route::is_partial)
    }

    /// Whether it can still be travelled from one of its points on, after edits.
    #[func]
    fn stands(&mut self, #[opt(default = 0)] first: i64) -> bool {
        let state = self.slot.with_owner(|slot, grid| grid.check_route(slot.route()?, unsigned("first", first)?));
        self.or_report(state).is_some_and(ww::RouteState::stands)
    }
}

/// The time between every floor and the nearest of some places, from a grid's `create_field`. It follows edits by
/// itself. One thread at a time may use it.
#[dimensional]
#[derive(GodotClass)]
#[class(no_init, base = RefCounted, rename = WendwayFieldND)]
pub struct FieldClass {
    /// Where the mover has to stand for a goal to be reached: a `REACH_` constant. Off its floor, a goal may be in a wall.
    #[var]
    reach: i32,
    /// For `REACH_WITHIN`, in world units.
    #[var]
    reach_range: f32,
    /// For each place of the next start, the seconds that are added to every trip to it; or none, for 0.
    #[var]
    start_times: PackedFloat64Array,
    field: Bound<ww::Field>,
    mover: ww::Mover,
    base: Base<RefCounted>,
}

impl FieldClass {
    pub fn on(grid: &Arc<Shared<ww::Grid>>, mover: ww::Mover) -> Gd<Self> {
        Gd::from_init_fn(|base| Self {
            reach: Self::REACH_FLOOR,
            reach_range: 0.0,
            start_times: PackedFloat64Array::new(),
            field: Bound::new(Default::default(), grid),
            mover,
            base,
        })
    }

    fn with<T>(&mut self, call: impl FnOnce(&mut ww::Field, &ww::Grid) -> ww::Result<T>) -> Option<T> {
        let answer = self.field.with_owner(call);
        self.or_report(answer)
    }
}

#[godot_api]
impl FieldClass {
    /// A goal is reached on its own floor.
    #[constant]
    const REACH_FLOOR: i32 = 0;
    /// A goal is reached from beside it, as a wall is by a miner.
    #[constant]
    const REACH_BESIDE: i32 = 1;
    /// A goal is reached from within `reach_range`, whatever is between.
    #[constant]
    const REACH_WITHIN: i32 = 2;

    /// Says who travels, in place of the grid's mover, from the next start.
    #[func]
    fn set_mover(&mut self, mover: Option<Gd<WendwayMover>>) -> bool {
        self.with(|_, grid| mover_on(grid, &mover)).map(|mover| self.mover = mover).is_some()
    }

    /// Says what it measures: trips to the places, or from them; and no further than `within` seconds, if that is given.
    #[func]
    fn start(
        &mut self,
        places: Points,
        #[opt(default = false)] outward: bool,
        #[opt(default = -1.0)] within: f64,
    ) -> bool {
        let places = all_inward(&places);
        let mover = self.mover;
        let within = (within != NO_TIME).then(|| Seconds::new(within)).transpose();
        let start_times: ww::Result<Vec<_>> =
            self.start_times.as_slice().iter().map(|&time| Seconds::new(time)).collect();
        let reach = reach_of(self.reach, self.reach_range);
        self.with(|field, grid| {
            field.start(
                grid,
                &ww::FieldQuery {
                    places: &places,
                    mover,
                    outward,
                    within: within?,
                    reach: reach?,
                    start_times: &start_times?,
                },
            )
        })
        .is_some()
    }

    /// Works on about so many floors, and gives whether it is done. Reading it finishes any work that is left.
    #[func]
    fn advance(&mut self, work: i64) -> bool {
        self.with(|field, grid| field.advance(grid, budget(work))).is_none_or(ww::Progress::is_done)
    }

    /// The seconds between a position and the nearest place, or -1.
    #[func]
    fn time_at(&mut self, position: Point) -> f64 {
        self.with(|field, grid| field.time_at(grid, inward(position))).map_or(NO_TIME, Seconds::get)
    }

    /// The same for many positions.
    #[func]
    fn times_at(&mut self, positions: Points) -> PackedFloat64Array {
        let mut times = Vec::new();
        self.with(|field, grid| {
            field.times_at(grid, &all_inward(&positions), |_, time| times.push(time.map_or(NO_TIME, Seconds::get)))
        });
        times.into()
    }

    /// The next point toward the nearest place; the position itself if there is no route.
    #[func]
    fn next_step(&mut self, position: Point) -> Point {
        self.with(|field, grid| field.next_step(grid, inward(position))).map_or(position, |step| outward(step.position))
    }

    /// The same as a `position`, with the `gait` and the `launch` of a route's point and its `helper_edge`. Empty if there is
    /// no route.
    #[func]
    fn next_move(&mut self, position: Point) -> VarDictionary {
        let Some(step) = self.with(|field, grid| field.next_step(grid, inward(position))) else { return record([]) };
        record([
            ("position", outward(step.position).to_variant()),
            ("gait", (step.gait as i32).to_variant()),
            ("launch", outward(step.launch).to_variant()),
            ("helper_edge", step.helper_edge.map_or(0, |edge| edge.0 as i64).to_variant()),
        ])
    }

    /// The index of the place that it leads to from a position, or -1.
    #[func]
    fn place_at(&mut self, position: Point) -> i64 {
        self.with(|field, grid| field.place_at(grid, inward(position))).map_or(-1, |index| index as i64)
    }

    /// Adds a place, and repairs only the floors that are nearer to it. Gives its index, the lowest that is free, or -1.
    #[func]
    fn add_place(&mut self, place: Point, #[opt(default = 0.0)] start_time: f64) -> i64 {
        self.with(|field, grid| field.add_place(grid, inward(place), Seconds::new(start_time)?))
            .map_or(-1, |index| index as i64)
    }

    /// Removes a place, and repairs only the floors that led to it. The others keep their indexes.
    #[func]
    fn remove_place(&mut self, index: i64) -> bool {
        self.with(|field, _| field.remove_place(unsigned("index", index)?)).is_some()
    }

    /// The places in it that none of `hidden_from` sees and that, if there are any `targets`, see one of those within `range`;
    /// nearest first. All are given by their feet. Start the field outward from the mover, within the seconds that it may take.
    /// A range or an eye height of -1 is any distance, or the usual height.
    #[func]
    fn find_cover(
        &mut self,
        hidden_from: Points,
        targets: Points,
        #[opt(default = -1.0)] range: f32,
        #[opt(default = 16)] most: u32,
        #[opt(default = -1.0)] eye_height: f32,
    ) -> Points {
        let [range, eye_height] = [range, eye_height].map(|length| Some(length).filter(|&length| length != -1.0));
        let range = range.unwrap_or(ww::CoverQuery::default().range);
        let (hidden_from, targets) = (&all_inward(&hidden_from), &all_inward(&targets));
        let places = self
            .with(|field, grid| field.cover(grid, &ww::CoverQuery { hidden_from, targets, range, eye_height, most }));
        places.into_iter().flatten().map(|place| outward(place.position)).collect()
    }

    /// The middle of every floor that it reaches.
    #[func]
    fn get_reached(&mut self) -> Points {
        self.with(|field, grid| {
            Ok(field.reached(grid)?.iter().map(|floor| outward(grid.position_of(floor.cell))).collect())
        })
        .unwrap_or_default()
    }
}
