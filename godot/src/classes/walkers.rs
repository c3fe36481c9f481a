//! The waypoint walkers node.

use super::*;

/// Wanderers on a graph, which draw their next edge by weight and learn from deaths and arrivals. The settings
/// for that are read when it is first used.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayWalkersND)]
pub struct WalkersClass {
    /// The graph, if that is not above it in the tree.
    #[export]
    graph_path: NodePath,
    /// How fast new walkers move, or 0 if the game steers them and calls `report_arrivals`.
    #[export]
    #[init(val = 2.0 * UNIT)]
    speed: f32,
    /// Every draw follows from this.
    #[export]
    seed: i64,
    /// Whether a walker turns back where that is the only way on, rather than stop.
    #[export]
    #[init(val = ww::WalkerOptions::default().turns_back)]
    turns_back: bool,
    /// What a death multiplies the weights of its edge, and of the one taken at the last fork, by; 1 for no effect.
    #[export(range = (0.0, 1.0))]
    #[init(val = ww::WalkerOptions::default().danger)]
    danger: f32,
    /// What an arrival multiplies its edge's weight by; 1 for no effect. The edge taken at a fork has to wait until the
    /// walker gets to the next fork, finishes or stops.
    #[export]
    #[init(val = ww::WalkerOptions::default().reinforcement)]
    reinforcement: f32,
    /// The least and the greatest that a weight is multiplied by.
    #[export]
    #[init(val = Vector2::from_array(ww::WalkerOptions::default().factor_bounds))]
    factor_bounds: Vector2,
    /// The seconds in which what was learnt fades by half, or 0 for never.
    #[export]
    half_life: f64,
    /// Whether it steps by itself.
    #[export]
    #[init(val = true)]
    auto_step: bool,
    /// Whether it draws each edge's expected flow in the game, as it does in the editor.
    #[export]
    debug_draw: bool,
    walkers: Option<Bound<ww::Walkers, ww::Graph>>,
    overlay: Overlay,
    base: Base<Spatial>,
}

#[dimensional]
#[godot_api]
impl INodeND for WalkersClass {
    fn physics_process(&mut self, delta: f64) {
        if self.auto_step && self.walkers.as_ref().is_some_and(Bound::has_owner) && !is_editor() {
            self.step(delta);
        }
    }

    fn process(&mut self, _delta: f64) {
        let mut lines = Lines::default();
        let picture = |walkers: &mut ww::Walkers, graph: &ww::Graph| {
            let flows = walkers.preview_flow(graph, &[], 50)?;
            let most = flows.iter().fold(f32::MIN_POSITIVE, |most, flow| most.max(flow.1));
            flows.iter().try_for_each(|&(edge, share)| {
                let from = graph.node(graph.edge(edge)?.from)?.position;
                let to = graph.node(graph.edge(edge)?.to)?.position;
                let aside = (to - from).cross(Vec3::Y).normalize_or_zero() * UNIT / 20.0;
                (1..2 + (6.0 * share / most) as u8).for_each(|lane| {
                    lines.line(
                        from + aside * f32::from(lane),
                        to + aside * f32::from(lane),
                        overlay::heat(share / most),
                    )
                });
                Ok(())
            })
        };
        if Engine::singleton().get_process_frames() % 15 == 0 {
            if is_editor() || self.debug_draw {
                drop(self.try_with(picture));
            }
            let node = self.to_gd().upcast();
            draw(&mut self.overlay, node, lines);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(related::<GraphClass>(&self.base(), &self.graph_path).err())
    }
}

impl WalkersClass {
    fn try_with<T>(&mut self, call: impl FnOnce(&mut ww::Walkers, &ww::Graph) -> ww::Result<T>) -> ww::Result<T> {
        let bound = match self.walkers.take().filter(Bound::has_owner) {
            Some(bound) => bound,
            None => {
                let Self { turns_back, danger, reinforcement, factor_bounds: bounds, .. } = *self;
                let half_life = Some(Seconds::new(self.half_life)?).filter(|time| time.get() > 0.0);
                let options = ww::WalkerOptions {
                    seed: self.seed as u64,
                    turns_back,
                    danger,
                    reinforcement,
                    factor_bounds: [bounds.x, bounds.y],
                    half_life,
                };
                Bound::new(ww::Walkers::new(options)?, &graph_of(&self.base(), &self.graph_path)?)
            }
        };
        self.walkers.insert(bound).with_owner(call)
    }

    fn with<T>(&mut self, call: impl FnOnce(&mut ww::Walkers, &ww::Graph) -> ww::Result<T>) -> Option<T> {
        let answer = self.try_with(call);
        self.or_report(answer)
    }

    fn each<T, List: FromIterator<T> + Default>(&mut self, read: fn(ww::WalkerView) -> T) -> List {
        self.with(|walkers, _| Ok(walkers.walkers().map(read).collect())).unwrap_or_default()
    }

    fn pace(speed: f32) -> ww::Result<Option<ww::Speed>> {
        (speed != 0.0).then(|| ww::Speed::new(speed)).transpose()
    }
}

#[godot_api]
impl WalkersClass {
    /// A walker got to an end node, and is gone.
    #[signal]
    fn finished(walker: i64, point: i64);
    /// It got to a node with no way on.
    #[signal]
    fn stopped(walker: i64, point: i64);
    /// Its edge or next waypoint was removed, and it heads for this node instead.
    #[signal]
    fn diverted(walker: i64, point: i64);
    /// The graph has no node left, and it is gone.
    #[signal]
    fn lost(walker: i64, point: i64);

    /// Adds walkers at a node, or for 0 at random start nodes, and gives their ids.
    #[func]
    fn spawn(&mut self, count: i64, #[opt(default = 0)] point: i64) -> PackedInt64Array {
        let (node, speed) = ((point != 0).then_some(ww::NodeId(point as u64)), Self::pace(self.speed));
        let spawned = self.with(|walkers, graph| {
            walkers.spawn(graph, ww::Spawn { node, speed: speed?, user_data: 0 }, unsigned("count", count)?)
        });
        spawned.iter().flatten().map(|id| id.0 as i64).collect()
    }

    /// Moves the walkers, and emits the signals.
    #[func]
    fn step(&mut self, seconds: f64) {
        let events = self.with(|walkers, graph| {
            walkers.step(graph, Seconds::new(seconds)?).map(|()| walkers.events().drain().collect::<Vec<_>>())
        });
        for (signal, arguments) in events.iter().flatten().filter_map(crate::signals::of_walker) {
            self.base_mut().emit_signal(signal, &arguments);
        }
    }

    /// Says that walkers which the game steers have got to their next waypoints.
    #[func]
    fn report_arrivals(&mut self, walkers: PackedInt64Array) -> bool {
        self.with(|flock, graph| flock.report_arrivals(graph, &ids(&walkers, ww::WalkerId))).is_some()
    }

    /// Removes a walker, and makes the edge that it was on less likely, and the one that it took at its last fork.
    #[func]
    fn report_death(&mut self, walker: i64) -> bool {
        self.with(|walkers, _| walkers.report_death(ww::WalkerId(walker as u64))).is_some()
    }

    /// Removes a walker, and learns nothing from it.
    #[func]
    fn remove(&mut self, walker: i64) -> bool {
        self.with(|walkers, _| walkers.remove(ww::WalkerId(walker as u64))).is_some()
    }

    /// Changes a walker's speed, or for 0 hands it to the game.
    #[func]
    fn set_walker_speed(&mut self, walker: i64, speed: f32) -> bool {
        self.with(|walkers, _| walkers.set_speed(ww::WalkerId(walker as u64), Self::pace(speed)?)).is_some()
    }

    /// Every walker's id. The two lists below are in the same order.
    #[func]
    fn get_walkers(&mut self) -> PackedInt64Array {
        self.each(|walker| walker.id.0 as i64)
    }

    /// Where each walker is.
    #[func]
    fn get_positions(&mut self) -> Points {
        self.each(|walker| outward(walker.position))
    }

    /// Where each walker's next waypoint is.
    #[func]
    fn get_targets(&mut self) -> Points {
        self.each(|walker| outward(walker.target))
    }

    /// An edge's weight now, with what has been learnt.
    #[func]
    fn get_weight(&mut self, edge: i64) -> f32 {
        self.with(|walkers, graph| walkers.weight(graph, ww::EdgeId(edge as u64))).unwrap_or(0.0)
    }

    /// Each edge's expected share of the first crossings from the start nodes, by its id.
    #[func]
    fn preview_flow(&mut self, crossings: u32) -> VarDictionary {
        let mut shares = VarDictionary::new();
        let flows = self.with(|walkers, graph| walkers.preview_flow(graph, &[], crossings));
        flows.iter().flatten().for_each(|&(edge, share)| shares.set(edge.0 as i64, share));
        shares
    }

    /// The walkers and what they have learnt, as bytes.
    #[func]
    fn save(&mut self) -> PackedByteArray {
        self.with(|walkers, graph| walkers.save(graph)).unwrap_or_default().into()
    }

    /// Puts them back as they were saved. The graph must be as it was then.
    #[func]
    fn restore(&mut self, bytes: PackedByteArray) -> bool {
        self.with(|walkers, graph| ww::Walkers::load(graph, bytes.as_slice()).map(|loaded| *walkers = loaded)).is_some()
    }

    /// Notes how they are now.
    #[func]
    fn take_snapshot(&mut self, snapshot: SnapshotRef) -> bool {
        self.with(|walkers, graph| with_snapshot(snapshot, |snapshot| walkers.take_snapshot(graph, snapshot))).is_some()
    }

    /// Puts them back as they were in a snapshot. Roll the graph back first, if it has been edited.
    #[func]
    fn roll_back(&mut self, snapshot: SnapshotRef) -> bool {
        self.with(|walkers, graph| with_snapshot(snapshot, |snapshot| walkers.roll_back(graph, snapshot))).is_some()
    }

    /// A hash of its state. Two games that differ here have gone out of step.
    #[func]
    fn checksum(&mut self) -> i64 {
        self.with(|walkers, _| Ok(walkers.checksum() as i64)).unwrap_or(0)
    }
}
