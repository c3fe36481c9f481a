//! The convoy planner node, and the routes that it gives.

use super::*;

fn usual_request() -> ww::ConvoyRequest<'static> {
    ww::ConvoyRequest::new(0.0, 0)
}

fn usual_weights() -> PackedFloat32Array {
    let ww::ScoreWeights { length_error, centrality, separation, sharp_turns, climb, overlap } =
        usual_request().weights;
    [length_error, centrality, separation, sharp_turns, climb, overlap].into()
}

/// A route over a graph. It keeps its shape when the graph changes.
#[dimensional]
#[derive(GodotClass)]
#[class(no_init, base = RefCounted, rename = WendwayGraphRouteND)]
pub struct GraphRouteClass {
    route: ww::GraphRoute,
    score: Option<ww::Score>,
    concessions: ww::Concessions,
    base: Base<RefCounted>,
}

impl GraphRouteClass {
    pub fn of(route: ww::GraphRoute) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { route, score: None, concessions: ww::Concessions::empty(), base })
    }

    pub fn planned(ww::ConvoyRoute { route, score, concessions, .. }: ww::ConvoyRoute) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { route, score: Some(score), concessions, base })
    }
}

#[godot_api]
impl GraphRouteClass {
    /// It passes fewer intermediates than its strategy asks for.
    #[constant]
    const CONCESSION_INTERMEDIATES: i32 = ww::Concessions::INTERMEDIATES.bits() as i32;
    /// It misses the wanted length by more than a quarter.
    #[constant]
    const CONCESSION_LENGTH: i32 = ww::Concessions::LENGTH.bits() as i32;
    /// It is no new mission: over four fifths of it are those of one remembered route.
    #[constant]
    const CONCESSION_VARIETY: i32 = ww::Concessions::VARIETY.bits() as i32;

    /// What it has given up of the request, as the graph had nothing better: any `CONCESSION_` bits.
    #[func]
    fn get_concessions(&self) -> u32 {
        self.concessions.bits()
    }

    /// How long it is.
    #[func]
    fn get_length(&self) -> f64 {
        self.route.length()
    }

    /// Where its stops are.
    #[func]
    fn get_positions(&self) -> Points {
        self.route.stops().iter().map(|stop| outward(stop.position)).collect()
    }

    /// The id of each stop's node. A start in the middle of an edge has 0.
    #[func]
    fn get_points(&self) -> PackedInt64Array {
        self.route.stops().iter().map(|stop| stop.node.map_or(0, |node| node.0 as i64)).collect()
    }

    /// The position so far along it.
    #[func]
    fn sample(&self, distance: f64) -> Point {
        outward(self.or_report(self.route.sample(distance)).map_or(Vec3::ZERO, |pose| pose.position))
    }

    /// The direction that it runs in there.
    #[func]
    fn heading_at(&self, distance: f64) -> Point {
        outward(self.or_report(self.route.sample(distance)).map_or(Vec3::ZERO, |pose| pose.heading))
    }

    /// As `sample` with the corners rounded. Each turn begins `radius` before its corner and ends as far after it.
    #[func]
    fn sample_rounded(&self, distance: f64, radius: f32) -> Point {
        outward(self.or_report(self.route.sample_rounded(distance, radius)).map_or(Vec3::ZERO, |pose| pose.position))
    }

    /// The direction that it runs in there, which never jumps.
    #[func]
    fn rounded_heading_at(&self, distance: f64, radius: f32) -> Point {
        outward(self.or_report(self.route.sample_rounded(distance, radius)).map_or(Vec3::ZERO, |pose| pose.heading))
    }

    /// For a planned route: `total`, `length_error`, `centrality`, `separation`, `sharp_turns`, `climb` and `overlap`.
    #[func]
    fn get_score(&self) -> VarDictionary {
        let Some(ww::Score { total, length_error, centrality, separation, sharp_turns, climb, overlap, .. }) =
            self.score
        else {
            return record([]);
        };
        let parts = [
            ("total", total),
            ("length_error", length_error),
            ("centrality", centrality),
            ("separation", separation),
            ("sharp_turns", sharp_turns),
            ("climb", climb),
            ("overlap", overlap),
        ];
        record(parts.map(|(name, part)| (name, part.to_variant())))
    }
}

/// Plans routes for escort missions over a graph, from a start node to an end node.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayConvoysND)]
pub struct ConvoysClass {
    /// The graph, if that is not above it in the tree.
    #[export]
    graph_path: NodePath,
    /// About how long a route should be.
    #[export]
    #[init(val = 100.0 * UNIT)]
    length: f32,
    /// The same seed on the same graph gives the same routes.
    #[export]
    seed: i64,
    /// How candidates are made.
    #[export(enum = (Crossing, CrossingByOne, Wander))]
    strategy: i32,
    /// How many candidates to make.
    #[export]
    #[init(val = usual_request().candidates)]
    candidates: u32,
    /// How many of the best to give.
    #[export]
    #[init(val = usual_request().best)]
    best: u32,
    /// What counts in a score: length error, centrality, separation, sharp turns, climb and overlap.
    #[export]
    #[init(val = usual_weights())]
    score_weights: PackedFloat32Array,
    /// Whether it draws the best route in the game, as it does in the editor.
    #[export]
    debug_draw: bool,
    planner: ww::ConvoyPlanner,
    overlay: Overlay,
    base: Base<Spatial>,
}

#[dimensional]
#[godot_api]
impl INodeND for ConvoysClass {
    fn process(&mut self, _delta: f64) {
        if Engine::singleton().get_process_frames() % 30 == 0 {
            let (mut lines, node) = (Lines::default(), self.to_gd().upcast());
            let routes = (is_editor() || self.debug_draw)
                .then(|| self.routes(ww::Departure::AnyStart, 0, &PackedInt64Array::new()));
            for best in routes.into_iter().flatten().flatten().take(1) {
                lines.path(&best.route.stops().iter().map(|stop| stop.position).collect::<Vec<_>>(), overlay::ROUTE);
            }
            draw(&mut self.overlay, node, lines);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(related::<GraphClass>(&self.base(), &self.graph_path).err())
    }
}

fn departure_at(start: i64) -> ww::Departure {
    if start == 0 { ww::Departure::AnyStart } else { ww::Departure::Node(ww::NodeId(start as u64)) }
}

impl ConvoysClass {
    fn request<'a>(
        &self,
        departure: ww::Departure,
        end: i64,
        via: &'a [ww::NodeId],
    ) -> ww::Result<ww::ConvoyRequest<'a>> {
        let &[length_error, centrality, separation, sharp_turns, climb, overlap] = self.score_weights.as_slice() else {
            return mistake("score_weights needs six numbers");
        };
        let strategy = [ww::Strategy::Crossing, ww::Strategy::CrossingByOne, ww::Strategy::Wander]
            .get(self.strategy as usize)
            .copied();
        Ok(ww::ConvoyRequest {
            strategy: strategy.map_or_else(|| mistake("strategy must be from 0 to 2"), Ok)?,
            departure,
            end: (end != 0).then_some(ww::NodeId(end as u64)),
            via,
            candidates: self.candidates,
            best: self.best,
            weights: ww::ScoreWeights { length_error, centrality, separation, sharp_turns, climb, overlap },
            ..ww::ConvoyRequest::new(self.length, self.seed as u64)
        })
    }

    fn routes(&self, departure: ww::Departure, end: i64, via: &PackedInt64Array) -> ww::Result<Vec<ww::ConvoyRoute>> {
        let via = ids(via, ww::NodeId);
        let request = self.request(departure, end, &via)?;
        graph_of(&self.base(), &self.graph_path)?.read(|graph| self.planner.plan(graph, &request))
    }

    fn planned(&self, departure: ww::Departure, end: i64, via: &PackedInt64Array) -> Array<Gd<GraphRouteClass>> {
        self.or_report(self.routes(departure, end, via)).into_iter().flatten().map(GraphRouteClass::planned).collect()
    }

    fn job(&self, departure: ww::Departure, end: i64, via: &[ww::NodeId]) -> Option<Gd<ConvoyJobClass>> {
        let job = graph_of(&self.base(), &self.graph_path).and_then(|graph| {
            let request = self.request(departure, end, via)?;
            Ok(Bound::new(graph.read(|graph| ww::ConvoyJob::new(&self.planner, graph, &request))?, &graph))
        });
        self.or_report(job).map(ConvoyJobClass::of)
    }

    fn with(&mut self, call: impl FnOnce(&mut ww::ConvoyPlanner, &ww::Graph) -> ww::Result<()>) -> Option<()> {
        let graph = graph_of(&self.base(), &self.graph_path);
        let answer = graph.and_then(|graph| graph.read(|graph| call(&mut self.planner, graph)));
        self.or_report(answer)
    }
}

#[godot_api]
impl ConvoysClass {
    /// The best few routes, best first; none if there is no route. It may be pinned to a start, an end and nodes on
    /// the way.
    #[func]
    fn plan(
        &self,
        #[opt(default = 0)] start: i64,
        #[opt(default = 0)] end: i64,
        #[opt(default = &PackedInt64Array::new())] via: PackedInt64Array,
    ) -> Array<Gd<GraphRouteClass>> {
        self.planned(departure_at(start), end, &via)
    }

    /// As `plan`, for a convoy on the road that first drives to a node: the one ahead, or after a rockfall behind.
    #[func]
    fn plan_from(&self, position: Point, point: i64, #[opt(default = 0)] end: i64) -> Array<Gd<GraphRouteClass>> {
        self.planned(ww::Departure::Road(inward(position), ww::NodeId(point as u64)), end, &PackedInt64Array::new())
    }

    /// As `plan`, in slices: gives a job to `advance`, or null.
    #[func]
    fn start_plan(
        &self,
        #[opt(default = 0)] start: i64,
        #[opt(default = 0)] end: i64,
        #[opt(default = &PackedInt64Array::new())] via: PackedInt64Array,
    ) -> Option<Gd<ConvoyJobClass>> {
        self.job(departure_at(start), end, &ids(&via, ww::NodeId))
    }

    /// As `plan_from`, in slices.
    #[func]
    fn start_plan_from(&self, position: Point, point: i64, #[opt(default = 0)] end: i64) -> Option<Gd<ConvoyJobClass>> {
        self.job(ww::Departure::Road(inward(position), ww::NodeId(point as u64)), end, &[])
    }

    /// Notes that a route was driven. Later plans repeat none of the last sixteen, if the graph has another route of about
    /// the wanted length.
    #[func]
    fn remember(&mut self, route: Gd<GraphRouteClass>) {
        self.planner.remember(&route.bind().route);
    }

    /// The routes that it remembers, as bytes.
    #[func]
    fn save(&self) -> PackedByteArray {
        self.or_report(
            graph_of(&self.base(), &self.graph_path).and_then(|graph| graph.read(|graph| self.planner.save(graph))),
        )
        .unwrap_or_default()
        .into()
    }

    /// Puts them back as they were saved. The graph must be as it was then.
    #[func]
    fn restore(&mut self, bytes: PackedByteArray) -> bool {
        self.with(|planner, graph| ww::ConvoyPlanner::load(graph, bytes.as_slice()).map(|loaded| *planner = loaded))
            .is_some()
    }

    /// Notes what it remembers now.
    #[func]
    fn take_snapshot(&mut self, snapshot: SnapshotRef) -> bool {
        self.with(|planner, graph| with_snapshot(snapshot, |snapshot| planner.take_snapshot(graph, snapshot))).is_some()
    }

    /// Puts it back as it was in a snapshot. Roll the graph back first, if it has been edited.
    #[func]
    fn roll_back(&mut self, snapshot: SnapshotRef) -> bool {
        self.with(|planner, graph| with_snapshot(snapshot, |snapshot| planner.roll_back(graph, snapshot))).is_some()
    }

    /// A hash of its state. Two games that differ here have gone out of step.
    #[func]
    fn checksum(&self) -> i64 {
        self.planner.checksum() as i64
    }
}
