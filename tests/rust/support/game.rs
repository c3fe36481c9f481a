//! A game with every object, which bytes play as a sequence of calls. The seeded tests and the fuzzer share it.

use std::hash::{DefaultHasher, Hash, Hasher};

use arbitrary::Unstructured;
use wendway::*;

pub const MAP: &str =
    "....#.....S.......\n....#.##..S.......\n..........S..###..\n.##.#..#.....#.#..\n....#..#.....###..";

fn bits(vector: Vec3) -> [u32; 3] {
    vector.to_array().map(f32::to_bits)
}

/// Reads choices from bytes. When they run out, every choice is the first.
pub struct Script<'a>(pub Unstructured<'a>);

impl Script<'_> {
    pub fn below(&mut self, count: usize) -> usize {
        self.0.choose_index(count).unwrap_or(0)
    }

    pub fn flag(&mut self) -> bool {
        self.below(2) == 1
    }

    /// Mostly from 0 to `most`, and now and then a value that is out to do harm.
    pub fn number(&mut self, most: f32) -> f32 {
        let harmful = [f32::NAN, f32::INFINITY, -1.0, 1e-30, 1e30, -0.0];
        let choice = self.below(256);
        harmful.get(255 - choice).copied().unwrap_or(choice as f32 / 250.0 * most)
    }

    fn time(&mut self, most: f32) -> Result<Seconds> {
        Seconds::new(self.number(most).into())
    }

    pub fn place(&mut self) -> Vec3 {
        Vec3::new(self.number(18.0), if self.below(8) == 7 { self.number(4.0) } else { 0.0 }, self.number(5.0))
    }

    pub fn cell(&mut self) -> Cell {
        Cell::new(self.below(22) as i32 - 2, self.below(8).saturating_sub(5) as i32, self.below(7) as i32 - 1)
    }

    pub fn mover(&mut self) -> Result<Mover> {
        let (size, barred) = (1 + u32::from(self.below(8) == 7), u32::from(self.below(8) == 7));
        let square =
            Mover { speed: Speed::new(0.5 + self.number(6.0))?, shape: MoverShape::Square(size), barred, keys: barred };
        Ok(if self.below(4) == 3 { square.with_body(BodyId(1 + u32::from(self.below(4) == 3))) } else { square })
    }

    /// Ground, with a few things on it.
    fn scenery(&mut self) -> Result<Scenery> {
        let mut scenery = Scenery::new();
        scenery.add(Collider::new(Geometry::Box(Vec3::new(36.0, 0.0, 10.0))))?;
        for _ in 0..self.below(4) {
            let (points, radius) = ([0; 5].map(|_| self.place() / 4.0), self.number(2.0));
            let corners = points.map(|point| Vec2::new(point.x, point.z));
            let geometries = [
                Geometry::Box(points[0].with_y(radius)),
                Geometry::Capsule { radius, height: 4.0 },
                Geometry::Hull(&points),
                Geometry::Polygon(&corners[..4]),
                Geometry::Segment { from: corners[0], to: corners[1], radius },
            ];
            let role = self.one_of(&[Role::Solid, Role::Floor, Role::OneWay, Role::Ladder])?;
            scenery.add(Collider::new(self.one_of(&geometries)?).at(self.place()).with_role(role))?;
        }
        Ok(scenery)
    }

    pub fn one_of<T: Copy>(&mut self, items: &[T]) -> Result<T> {
        items.get(self.below(items.len().max(1))).copied().ok_or(Error::NotReady("there is none yet"))
    }

    pub fn feature(&mut self) -> Result<Feature> {
        let shape = |script: &mut Self| match script.flag() {
            false => {
                Shape::Box { center: script.place(), size: Vec3::splat(script.number(3.0)), yaw: script.number(3.0) }
            }
            true => Shape::Cylinder { center: script.place(), radius: script.number(2.0), height: script.number(4.0) },
        };
        Ok(match self.below(6) {
            0 | 1 => {
                let price = if self.flag() {
                    Price::Seconds(self.time(1.0)?)
                } else {
                    Price::WalkingFactor(CostFactor::new(self.number(1.0))?)
                };
                HelperEdge {
                    two_way: self.flag(),
                    capacity: self.below(3) as u32,
                    ..HelperEdge::one_way(self.place(), self.place(), price)
                }
                .into()
            }
            2 => Fence {
                one_way: self.flag(),
                tags: self.below(2) as u32,
                ..Fence::new(FencePlace::Along(self.place(), self.place()))
            }
            .into(),
            3 => ExtraFloor::new(shape(self)).into(),
            4 => Area::blocker(shape(self)).into(),
            _ => Area::costing(shape(self), CostFactor::new(self.number(3.0))?).into(),
        })
    }

    fn handling(&mut self) -> Handling {
        let mut handling = Handling::default().with_mass(0.5 + self.number(3.0)).with_team(self.below(3) as u32);
        handling.acceleration = self.flag().then(|| self.number(9.0));
        handling.turn_rate = self.flag().then(|| self.number(9.0));
        handling.stop_distance = self.flag().then(|| self.number(3.0));
        handling
    }

    fn group(&mut self) -> Result<GroupOptions> {
        let aggro_range = (self.below(4) == 3).then(|| self.number(9.0));
        let [flees, aggro_needs_sight, game_ends_rides] = [0; 3].map(|_| self.below(6) == 5);
        Ok(GroupOptions {
            mover: self.mover()?,
            flees,
            aggro_range,
            aggro_needs_sight,
            game_ends_rides,
            stop_distance: self.number(1.5),
            stop_needs_sight: self.flag(),
        })
    }
}

pub struct Game {
    pub grid: Grid,
    pub graph: Graph,
    pub swarm: Swarm,
    pub deliveries: Deliveries,
    pub desire: DesirePaths,
    pub walkers: Walkers,
    pub convoys: ConvoyPlanner,
    pub field: Field,
    pub job: RouteJob,
    /// Ids that it has had, stale ones among them.
    pub features: Vec<FeatureId>,
    pub groups: Vec<GroupId>,
    pub timers: Vec<DeliveryId>,
    /// The region that it streams, if it streams any.
    pub chunk: Option<Vec<u8>>,
}

pub const OBJECTS: [&str; 7] = ["grid", "graph", "swarm", "deliveries", "desire", "walkers", "convoys"];

impl Game {
    pub fn new() -> Result<Self> {
        let grid = Grid::from_text(MAP)?;
        let mut graph = Graph::default();
        let mut swarm = Swarm::new(SwarmOptions::default())?;
        let place = |x: u8, z: u8| Vec3::new(f32::from(x) + 0.5, 0.0, f32::from(z) + 0.5);
        let group = swarm.add_group(&grid, GroupOptions::default())?;
        swarm.set_targets(&grid, group, &[place(17, 4)])?;
        swarm.add_agents(
            &grid,
            &AgentOptions::new(group),
            &(0..12).map(|index| place(index % 4, index / 4)).collect::<Vec<_>>(),
        )?;
        let flags = |index| {
            [NodeFlags::START, NodeFlags::INTERMEDIATE, NodeFlags::INTERMEDIATE, NodeFlags::END][usize::from(index) / 2]
        };
        let nodes =
            (0..8).map(|index| graph.add_node(GraphNode::new(place(index / 2 * 5, index % 2 * 4), flags(index))));
        for trio in nodes.collect::<Result<Vec<_>>>()?.windows(3) {
            graph.link(trio[0], trio[1]).and(graph.link(trio[0], trio[2]))?;
        }
        Ok(Self {
            desire: DesirePaths::new(&grid, DesireOptions { traffic_weight: 1.0, ..DesireOptions::default() })?,
            grid,
            graph,
            swarm,
            deliveries: Deliveries::new(DeliveryOptions { buffer: Seconds::ZERO, ..DeliveryOptions::default() })?,
            walkers: Walkers::new(WalkerOptions {
                reinforcement: 1.1,
                half_life: Some(Seconds::new(5.0)?),
                ..WalkerOptions::default()
            })?,
            convoys: ConvoyPlanner::default(),
            field: Field::default(),
            job: RouteJob::default(),
            features: Vec::new(),
            groups: vec![group],
            timers: Vec::new(),
            chunk: None,
        })
    }

    /// Old saves cannot be restored into this one, as they have none.
    pub fn with_bodies() -> Result<Self> {
        let mut game = Self::new()?;
        game.grid.add_body(Body {
            drop_height: 2.0,
            climb_speed: 1.0,
            ..Body::new(0.45, 1.5).with_jump_height(1.0)
        })?;
        game.grid.add_body(Body::new(0.55, 1.0)).map(|_| game)
    }

    /// One that also loads and clears whole tiles, with pits and a crate on them, under a body that jumps.
    pub fn streamed() -> Result<Self> {
        let mut chunk = Grid::from_text(&"..._....#.._....\n".repeat(6))?;
        chunk.add(ExtraFloor::new(Shape::cuboid(Vec3::new(6.0, 0.5, 2.0), Vec3::new(2.0, 1.0, 2.0))))?;
        Ok(Self { chunk: Some(chunk.save_region([Cell::flat(0, 0), Cell::flat(15, 15)])?), ..Self::with_bodies()? })
    }

    /// In the order of [`OBJECTS`].
    pub fn checksums(&self) -> [u64; 7] {
        let Self { grid, graph, swarm, deliveries, desire, walkers, convoys, .. } = self;
        [
            grid.checksum(),
            graph.checksum(),
            swarm.checksum(),
            deliveries.checksum(),
            desire.checksum(),
            walkers.checksum(),
            convoys.checksum(),
        ]
    }

    pub fn save(&self) -> [Vec<u8>; 7] {
        let Self { grid, graph, swarm, deliveries, desire, walkers, convoys, .. } = self;
        [
            grid.save(),
            graph.save(),
            swarm.save(grid),
            deliveries.save(grid),
            desire.save(grid),
            walkers.save(graph),
            convoys.save(graph),
        ]
        .map(Result::unwrap)
    }

    pub fn restore(&mut self, object: usize, bytes: &[u8]) -> Result<()> {
        match object {
            0 => self.grid.restore(bytes)?,
            1 => self.graph.restore(bytes)?,
            2 => self.swarm = Swarm::load(&self.grid, bytes)?,
            3 => self.deliveries = Deliveries::load(&self.grid, bytes)?,
            4 => self.desire = DesirePaths::load(&self.grid, bytes)?,
            5 => self.walkers = Walkers::load(&self.graph, bytes)?,
            _ => self.convoys = ConvoyPlanner::load(&self.graph, bytes)?,
        }
        Ok(())
    }

    pub fn take_snapshots(&self, snapshots: &mut [Snapshot; 7]) -> Result<()> {
        let Self { grid, graph, swarm, deliveries, desire, walkers, convoys, .. } = self;
        grid.take_snapshot(&mut snapshots[0])?;
        graph.take_snapshot(&mut snapshots[1])?;
        swarm.take_snapshot(grid, &mut snapshots[2])?;
        deliveries.take_snapshot(grid, &mut snapshots[3])?;
        desire.take_snapshot(grid, &mut snapshots[4])?;
        walkers.take_snapshot(graph, &mut snapshots[5])?;
        convoys.take_snapshot(graph, &mut snapshots[6])
    }

    pub fn roll_back(&mut self, snapshots: &[Snapshot; 7]) -> Result<()> {
        let Self { grid, graph, swarm, deliveries, desire, walkers, convoys, .. } = self;
        grid.roll_back(&snapshots[0])?;
        graph.roll_back(&snapshots[1])?;
        swarm.roll_back(grid, &snapshots[2])?;
        deliveries.roll_back(grid, &snapshots[3])?;
        desire.roll_back(grid, &snapshots[4])?;
        walkers.roll_back(graph, &snapshots[5])?;
        convoys.roll_back(graph, &snapshots[6])
    }

    /// As after quitting and loading.
    pub fn reload(&mut self) {
        let saves = self.save();
        self.grid = Grid::load(&saves[0]).unwrap();
        self.graph = Graph::load(&saves[1]).unwrap();
        (self.field, self.job) = Default::default();
        (2..7).for_each(|object| self.restore(object, &saves[object]).unwrap());
    }

    /// Makes one call, or a step of every system, and describes what the game could see of it.
    pub fn act(&mut self, script: &mut Script) -> Result<String> {
        if self.chunk.is_some() && script.below(3) == 2 {
            return self.stream(script);
        }
        match script.below(8) {
            0 => self.edit(script).map(|()| String::new()),
            1 => self.ask(script),
            2 | 3 => self.direct_swarm(script).map(|()| String::new()),
            4 => self.direct_others(script),
            _ => self.step(script.time(0.3)?),
        }
    }

    pub fn step(&mut self, time: Seconds) -> Result<String> {
        self.swarm.step(&self.grid, time).unwrap();
        for AgentView { id, position, .. } in Vec::from_iter(self.swarm.agents(&self.grid)) {
            if let Ok(steering) = self.swarm.take_steering(&self.grid, id) {
                let feet = position + steering.velocity * time.get() as f32;
                self.swarm.set_positions(&self.grid, &[id], &[feet]).unwrap();
            }
        }
        self.walkers.step(&self.graph, time).unwrap();
        self.desire.fade(time);
        let timers = self.deliveries.step(&self.grid, time);
        // Printing these would take longer than the step.
        let mut seen = DefaultHasher::new();
        for agent in self.swarm.agents(&self.grid) {
            assert!((agent.position + agent.velocity + agent.facing).is_finite(), "{agent:?}");
            let vectors = [agent.position, agent.velocity, agent.facing].map(bits);
            (agent.id.0, agent.state as u8, vectors).hash(&mut seen);
        }
        self.walkers
            .walkers()
            .for_each(|walker| (walker.id.0, [walker.position, walker.target].map(bits)).hash(&mut seen));
        Ok(format!("{timers:?} {}", seen.finish()))
    }

    fn edit(&mut self, script: &mut Script) -> Result<()> {
        let grid = &mut self.grid;
        match script.below(13) {
            12 => grid.clear_region([script.cell(), script.cell()]),
            10 | 11 => {
                let bytes = grid.save_region([script.cell(), script.cell()])?;
                let offset = if script.flag() { script.cell() } else { Cell::default() };
                grid.load_region(&bytes, offset).map(|added| self.features.extend(added))
            }
            9 => {
                let (request, corners) = (BakeRequest::default(), [script.place() - Vec3::Y, script.place() + Vec3::Y]);
                let requests =
                    [request.within(corners), request, BakeRequest { reachable_from: &corners[1..], ..request }];
                let (scenery, choice) = (script.scenery()?, script.below(5));
                match choice {
                    1 => BakeJob::update(
                        grid,
                        &Scenery::new(),
                        &scenery,
                        &BakeRequest { trims_vast_colliders: true, ..request },
                    )?
                    .finish(grid),
                    _ => grid.bake_scenery(&scenery, &requests[choice.saturating_sub(2)]),
                }
            }
            0 | 1 => grid.add(script.feature()?).map(|id| self.features.push(id)),
            2 => grid.replace(script.one_of(&self.features)?, script.feature()?),
            3 => grid.remove(script.one_of(&self.features)?),
            4 => grid.edit(Edit::RemoveFloor(script.cell())),
            5 => grid.edit(Edit::SetFloor { cell: script.cell(), lift: script.number(1.0), surface: Surface::PLAIN }),
            6 => grid
                .apply(&[Edit::SetBlock(script.cell(), Some(Surface::PLAIN)), Edit::RemoveBlock(script.cell())])
                .map(drop),
            7 => grid.set_transform(Transform::at(Vec3::X * script.number(0.4))),
            _ => grid
                .preview(&[Edit::Add(script.feature()?)], &[[script.place(), script.place()]], &script.mover()?)
                .map(drop),
        }
    }

    fn stream(&mut self, script: &mut Script) -> Result<String> {
        let corner = Cell::flat(16 * (script.below(3) as i32 - 1), 16 * (script.below(2) as i32 - 1));
        let (grid, jumper) = (&mut self.grid, Mover::default().with_body(BodyId(1)));
        match script.below(8) {
            0 | 1 => grid.clear_region([corner, Cell::flat(corner.x + 15, corner.z + 15)])?,
            2 | 3 => self.features.extend(grid.load_region(self.chunk.as_deref().unwrap_or_default(), corner)?),
            4 => drop(grid.prepare(&jumper, Budget::new(1 << script.below(20)))?),
            5 => {
                let request = BakeRequest {
                    bounds: Some([script.place() - 9.0, script.place() + 9.0]),
                    ..BakeRequest::default()
                };
                let mut job = BakeJob::new(
                    grid,
                    &script.scenery()?,
                    &if script.flag() { request } else { BakeRequest::default() },
                )?;
                job.advance(Budget::UNLIMITED)?;
                let meanwhile = self.edit(script);
                return Ok(format!("{meanwhile:?} {:?}", job.finish(&mut self.grid)));
            }
            6 => {
                let (scout, from) = (grid.scout(&jumper)?, script.place());
                let points =
                    [scout.nearest_reachable_point(script.place(), from), scout.random_point(Scatter::Anywhere, 1)];
                return Ok(format!("{points:?}"));
            }
            _ => return Ok(format!("{:?}", grid.route(script.place(), script.place() - 16.0 * Vec3::X, &jumper)?)),
        }
        Ok(String::new())
    }

    /// Sliced work depends on indexes, which are not saved, so how far it got is not described.
    fn ask(&mut self, script: &mut Script) -> Result<String> {
        let grid = &mut self.grid;
        let mover = script.mover()?;
        let from = script.place();
        let to = script.place();
        let (closest, straighten) = (script.flag(), script.flag());
        let style = RouteStyle::from_flags(false, straighten, false)?;
        let query = RouteQuery { closest, style, ..RouteQuery::new(Ends::Between(from, to), mover) };
        let budget = Budget::new(script.below(2000) as u64);
        match script.below(9) {
            0 => drop(grid.prepare(&mover, budget)?),
            1 => self.job.start(grid, &query)?,
            2 => self
                .field
                .start(grid, &FieldQuery { places: &[from], mover, outward: script.flag(), ..FieldQuery::default() })?,
            3 => drop((
                self.job.advance(grid, Budget::new(budget.left() / 64)),
                self.field.advance(grid, budget),
                self.field.next_step(grid, to),
            )),
            4 => return Ok(format!("{:?}", grid.audit(&AuditOptions { mover, ..AuditOptions::default() })?.len())),
            5 => return Ok(format!("{:?}", self.swarm.agents_near(grid, from, script.number(5.0))?)),
            6 => return Ok(format!("{:?}", self.desire.wear(grid)?)),
            7 => {
                let id = script.one_of(&self.swarm.agents(grid).map(|agent| agent.id).collect::<Vec<_>>())?;
                return Ok(format!("{:?} {:?}", self.swarm.progress(grid, id)?, self.swarm.route_ahead(grid, id)?));
            }
            _ if budget.left() < 50 => {
                return Ok(format!("{} {}", grid.floor_patches(&mover)?.len(), grid.leap_lines(&mover)?.len()));
            }
            _ if budget.left() < 250 => return follow(grid, mover, [from, to], script),
            _ if budget.left() < 500 => return Ok(format!("{:?}", grid.route(from, to, &mover)?)),
            _ if budget.left() < 1000 => {
                let (scout, range) = (grid.scout(&mover)?, budget.left() as f32 / 100.0);
                let points =
                    [scout.slide(from, to), scout.nearest_point(to), scout.random_point(Scatter::Within(to, range), 1)];
                let hits = [scout.cast_ray(from, to), scout.nearest_wall(from, range)];
                return Ok(format!("{points:?} {hits:?} {:?}", grid.is_visible(from, to)));
            }
            _ => {
                let (size, mut route) = ((budget.left() % 3) as f32, Route::default());
                let query = RouteQuery {
                    style: RouteStyle::AnyAngle,
                    wall_margin: size,
                    corner_radius: size,
                    follows_ground: straighten,
                    ..query
                };
                grid.find_route(&query, &mut route)?;
                return Ok(format!("{route:?}"));
            }
        }
        Ok(String::new())
    }

    fn direct_swarm(&mut self, script: &mut Script) -> Result<()> {
        let Self { grid, swarm, groups, .. } = self;
        let group = script.one_of(groups)?;
        let ids: Vec<AgentId> =
            swarm.agents(grid).map(|agent| agent.id).skip(script.below(16)).take(script.below(4)).collect();
        let places: Vec<Vec3> = ids.iter().map(|_| script.place()).collect();
        match script.below(34) {
            0 if groups.len() < 16 => swarm.add_group(grid, script.group()?).map(|id| groups.push(id)),
            1 if group != groups[0] => swarm.remove_group(group),
            2 => swarm
                .set_group_options(group, GroupOptions { mover: swarm.group_options(group)?.mover, ..script.group()? }),
            3..=5 if swarm.agent_count() < 64 => {
                let options = AgentOptions {
                    radius: Some(script.number(0.55)),
                    is_driven: script.below(8) == 7,
                    ..AgentOptions::new(group)
                };
                swarm.add_agents(grid, &options, &vec![script.place(); script.below(4)]).map(drop)
            }
            6 => swarm.remove_agents(&ids),
            7 => swarm.set_speeds(&ids, &vec![script.number(12.0); ids.len()]),
            8 => swarm.set_paused(&ids, script.flag()),
            9 => swarm.set_group(grid, &ids, group),
            10 | 11 => swarm.set_destinations(grid, &ids, &places),
            12 => swarm.clear_destinations(&ids),
            13 => swarm.set_positions(grid, &ids, &places),
            14 => swarm.end_rides(&ids),
            15 => swarm
                .set_discs(grid, &[Disc { position: script.place(), radius: script.number(1.0) }][..script.below(2)]),
            16 => {
                let techniques = Techniques::all() - Techniques::from_bits_truncate(1 << script.below(12));
                swarm.set_options(SwarmOptions {
                    techniques,
                    field_lag: script.time(1.0)?,
                    routes_per_step: 1,
                    ..SwarmOptions::default()
                })
            }
            17 => swarm.set_handling(&ids, script.handling()),
            18 => swarm.set_holding(&ids, script.flag()),
            19 => swarm.add_impulses(grid, &ids, &places),
            20 => {
                let rules = TeamRules::default().with_pushes(script.below(8) as u32);
                swarm.set_team_rules(script.below(3) as u32, rules.with_squeezes_through(script.below(8) as u32))
            }
            21..=26 => {
                let ids: Vec<AgentId> =
                    swarm.agents(grid).map(|agent| agent.id).skip(script.below(4)).take(script.below(12)).collect();
                let slots = [script.place(); 6];
                let formations = [
                    Formation::Heap,
                    Formation::Line,
                    Formation::Block,
                    Formation::AsTheyStand,
                    Formation::Slots(&slots),
                ];
                let mut options = OrderOptions::default().with_formation(formations[script.below(5)]);
                options.facing = script.flag().then(|| script.place());
                options.keeps_pace = script.flag();
                options.is_interruptible = script.flag();
                options.is_queued = script.flag();
                let leader = swarm.agents(grid).last().map(|agent| agent.id).unwrap_or_default();
                match script.below(4) {
                    0 => swarm.order_follow(grid, &ids, leader, &options),
                    1 => swarm.order_patrol(grid, &ids, &places, &options),
                    _ => swarm.order_move(grid, &ids, script.place(), &options),
                }
                .map(drop)
            }
            27 => {
                let breakable = Breakable { spared_by: script.below(3) as u32, ..Breakable::new(script.time(2.0)?) };
                grid.set_breakable(script.one_of(&self.features)?, (script.below(4) > 0).then_some(breakable))
            }
            31 | 32 => {
                let acceleration = script.flag().then(|| script.number(9.0));
                let options = FollowerOptions { stop_distance: script.number(1.0), acceleration, ..Default::default() };
                swarm.set_follower_options(grid, &ids, options)
            }
            33 => {
                let edge = HelperEdge::two_way(script.place(), script.place(), Price::Seconds(script.time(1.0)?));
                let deck = ExtraFloor::vehicle(Shape::cuboid(edge.from - Vec3::Y / 4.0, Vec3::new(2.0, 0.5, 2.0)));
                let vehicle = grid.add(deck)?;
                self.features.push(vehicle);
                let launch = HelperEdge::launch(edge.from, edge.to, script.number(9.0), 9.8);
                self.features.extend(grid.add(if script.flag() { edge.served_by(vehicle, None) } else { launch }));
                Ok(())
            }
            _ => swarm.set_targets(grid, group, &[script.place(), script.place(), script.place()][..script.below(4)]),
        }
    }

    fn direct_others(&mut self, script: &mut Script) -> Result<String> {
        let Self { grid, graph, deliveries, desire, walkers, convoys, timers, .. } = self;
        let nodes: Vec<NodeId> = graph.nodes().map(|node| node.0).collect();
        let (place, mover) = (script.place(), script.mover()?);
        match script.below(22) {
            0 | 1 => {
                let couriers = [Courier { position: place, free: mover, carrying: mover }];
                let destinations = [script.place()];
                let errand =
                    Errand { calibrated: script.flag(), ..Errand::new(&couriers, script.place(), &destinations) };
                timers.push(deliveries.start(grid, &errand, &mut Quote::default())?);
            }
            2 => deliveries.report_pickup(grid, script.one_of(timers)?, place)?,
            3 => deliveries.report_trip(grid, Leg::Carry, [place, script.place()], &mover, script.time(9.0)?)?,
            4 => deliveries.report_helper_edge(grid, script.one_of(&self.features)?, script.time(2.0)?)?,
            5 if desire.points().len() < 16 => {
                drop(desire.add_points(grid, &[Point::new(script.cell(), KindId(script.below(6) as u64))])?)
            }
            6 => desire.record_traffic(grid, &[place], script.number(5.0))?,
            7 | 8 if walkers.walkers().len() < 64 => {
                drop(walkers.spawn(graph, Spawn { speed: Some(mover.speed), ..Spawn::default() }, script.below(4))?)
            }
            9 => {
                walkers.report_death(script.one_of(&walkers.walkers().map(|walker| walker.id).collect::<Vec<_>>())?)?
            }
            10 => drop(graph.add_node(GraphNode {
                name: "gate".into(),
                ..GraphNode::new(place, NodeFlags::from_bits_truncate(script.below(8) as u32))
            })?),
            11 => drop(graph.link(script.one_of(&nodes)?, script.one_of(&nodes)?)?),
            12 if script.flag() => graph.remove_node(script.one_of(&nodes)?)?,
            12 => graph.remove_edge(script.one_of(&graph.edges().map(|edge| edge.0).collect::<Vec<_>>())?)?,
            13 => {
                let routes = convoys
                    .plan(graph, &ConvoyRequest { candidates: 4, ..ConvoyRequest::new(script.number(40.0), 1) })?;
                convoys.remember(&routes[0].route);
                return Ok(format!("{routes:?}"));
            }
            14 => deliveries.report_position(grid, script.one_of(timers)?, place)?,
            15 => deliveries.report_drop(grid, script.one_of(timers)?, place)?,
            16 => deliveries.set_options(DeliveryOptions {
                requotes_per_step: script.below(3) as u32,
                buffer: Seconds::ZERO,
                ..DeliveryOptions::default()
            })?,
            17 if nodes.len() < 64 => {
                drop(graph.add_nodes(&[place, script.place()].map(|at| GraphNode::new(at, NodeFlags::INTERMEDIATE)))?)
            }
            18 => {
                let [a, b, c] = [script.one_of(&nodes)?, script.one_of(&nodes)?, script.one_of(&nodes)?];
                drop(graph.add_edges(&[GraphEdge::new(a, b), GraphEdge::new(b, c)])?)
            }
            19 => {
                let request = ConvoyRequest { candidates: 2, ..ConvoyRequest::new(script.number(40.0), 2) };
                let (mut job, slice) = (ConvoyJob::new(convoys, graph, &request)?, 1 + script.below(200) as u64);
                while !job.advance(graph, Budget::new(slice))?.is_done() {}
                assert_eq!(job.routes(), Some(&convoys.plan(graph, &request)?[..]));
                let route = &job.routes().unwrap()[0].route;
                return Ok(format!("{:?}", route.sample_rounded(script.number(20.0).into(), script.number(4.0))?));
            }
            _ => {
                let events =
                    (self.swarm.events().drain().collect::<Vec<_>>(), walkers.events().drain().collect::<Vec<_>>());
                return Ok(format!("{events:?} {:?}", deliveries.events().drain().collect::<Vec<_>>()));
            }
        }
        Ok(String::new())
    }
}

/// A follower's body goes where it is told, stays, or is put elsewhere.
fn follow(grid: &Grid, mover: Mover, [mut position, goal]: [Vec3; 2], script: &mut Script) -> Result<String> {
    let mut follower =
        Follower::new(FollowerOptions { mover, game_ends_rides: script.flag(), ..FollowerOptions::default() })?;
    let time = script.time(0.5)?;
    follower.set_destination(goal)?;
    for _ in 0..script.below(24) {
        let choice = script.below(18);
        let footing = [Footing::Weightless, Footing::Grounded, Footing::Airborne][choice % 3];
        let mut loaded = Follower::load(grid, &follower.save(grid)?).unwrap();
        let steering = follower.step(grid, position, footing, time)?;
        assert_eq!(loaded.step(grid, position, footing, time), Ok(steering));
        assert!(steering.velocity.is_finite(), "{steering:?}");
        assert!(steering.distance_left.is_finite(), "{steering:?}");
        match choice / 3 {
            0 => position = script.place(),
            1 => follower.end_ride(),
            _ => position += steering.velocity * time.get() as f32,
        }
    }
    Ok(format!("{position:?}"))
}
