//! Refuses each large request of each call in turn. One that cannot be refused softly aborts this test.
#![allow(unsafe_code, reason = "it is an allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell as Local;

use wendway::*;

/// Anything that grows with the input passes this in the world below. See `docs/limits.md` for the rest.
const LARGE: usize = 44_000;

thread_local! {
    /// How many more large requests are granted. Below 0, that many have been refused.
    static GRANTS: Local<i64> = const { Local::new(i64::MAX) };
}

struct Stingy;

fn is_granted(size: usize) -> bool {
    size < LARGE || GRANTS.replace(GRANTS.get() - 1) > 0
}

// SAFETY: it hands every request on to the system's allocator, or refuses it.
unsafe impl GlobalAlloc for Stingy {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the same contract.
        if is_granted(layout.size()) { unsafe { System.alloc(layout) } } else { std::ptr::null_mut() }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the same contract.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let is_granted = size <= layout.size() || is_granted(size);
        // SAFETY: the same contract.
        if is_granted { unsafe { System.realloc(block, layout, size) } } else { std::ptr::null_mut() }
    }
}

#[global_allocator]
static ALLOCATOR: Stingy = Stingy;

const SIDE: usize = 256;
const CROWD: usize = 12_000;

fn at(x: usize, z: usize) -> Vec3 {
    Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5)
}

fn tick() -> Seconds {
    Seconds::new(0.1).unwrap()
}

/// Spread over the map, and never in a wall.
fn places(count: usize, stride: usize) -> Vec<Vec3> {
    (0..count).map(|index| at(index * stride % 63 * 4, index * stride / 63 % SIDE)).collect()
}

/// What calls take is made beforehand, so that only the library asks for memory.
struct World {
    grid: Grid,
    /// One with other cells, which is to replace the grid.
    successor: Grid,
    graph: Graph,
    swarm: Swarm,
    deliveries: Deliveries,
    desire: DesirePaths,
    walkers: Walkers,
    convoys: ConvoyPlanner,
    snapshot: Snapshot,
    group: GroupId,
    agents: Vec<AgentId>,
    places: Vec<Vec3>,
    bytes: Vec<u8>,
    edits: Vec<Edit>,
    nodes: Vec<GraphNode>,
    edges: Vec<GraphEdge>,
}

impl World {
    fn new() -> Result<Self> {
        let cost = |place: usize| if place % 16 == 6 && place / SIDE % 32 > 3 { 0.0 } else { 1.0 };
        let costs: Vec<f32> = (0..SIDE * SIDE).map(cost).collect();
        let (mut grid, mut swarm) = (Grid::new(GridOptions::default())?, Swarm::new(SwarmOptions::default())?);
        let (width, depth) = (SIDE as u32, SIDE as u32);
        grid.set_floors(&FloorMap { width, depth, costs: Some(&costs), ..FloorMap::default() })?;
        Ok(Self {
            group: swarm.add_group(&grid, GroupOptions::default())?,
            desire: DesirePaths::new(&grid, DesireOptions { traffic_weight: 1.0, ..DesireOptions::default() })?,
            grid,
            successor: Grid::new(GridOptions { cell_size: Vec3::new(2.0, 1.0, 2.0), ..GridOptions::default() })?,
            graph: Graph::default(),
            swarm,
            deliveries: Deliveries::new(DeliveryOptions::default())?,
            walkers: Walkers::new(WalkerOptions { reinforcement: 1.1, ..WalkerOptions::default() })?,
            convoys: ConvoyPlanner::default(),
            snapshot: Snapshot::default(),
            agents: Vec::new(),
            places: places(CROWD, 5),
            bytes: Vec::new(),
            edits: Vec::new(),
            nodes: Vec::new(),
            edges: Vec::new(),
        })
    }

    fn checksums(&self) -> [u64; 7] {
        let Self { grid, graph, swarm, deliveries, desire, walkers, convoys, .. } = self;
        let grid = grid.checksum();
        let graph = graph.checksum();
        let swarm = swarm.checksum();
        [grid, graph, swarm, deliveries.checksum(), desire.checksum(), walkers.checksum(), convoys.checksum()]
    }

    fn nothing(&mut self) -> Result<()> {
        Ok(())
    }

    fn link(&mut self) -> Result<()> {
        self.grid.shortest_time(at(0, 0), at(1, 1), &Mover::default()).map(drop)
    }

    fn add_agents(&mut self) -> Result<()> {
        self.swarm.add_agents(&self.grid, &AgentOptions::new(self.group), &self.places).map(|ids| self.agents = ids)
    }

    fn chase(&mut self) -> Result<()> {
        self.add_agents()?;
        self.swarm.set_targets(&self.grid, self.group, &[at(128, 128)])
    }

    fn send_off(&mut self) -> Result<()> {
        self.swarm.set_destinations(&self.grid, &self.agents[1..], &self.places[..CROWD - 1])
    }

    fn step(&mut self) -> Result<()> {
        self.swarm.step(&self.grid, tick())
    }

    fn add_area(&mut self) -> Result<()> {
        let shape = Shape::Cylinder { center: at(128, 128), radius: 120.0, height: 2.0 };
        self.grid.add(Area::costing(shape, CostFactor::new(2.0)?)).map(drop)
    }

    fn plan_edits(&mut self) -> Result<()> {
        let lift = |pair: &[Vec3]| HelperEdge::two_way(pair[0], pair[1], Price::Seconds(tick())).into();
        self.edits.extend(self.places.windows(2).step_by(3).map(|pair| Edit::Add(lift(pair))));
        self.edits.extend((0..CROWD as i32).map(|index| Edit::RemoveFloor(Cell::flat(index % 64 * 4 + 1, index / 64))));
        self.link()
    }

    /// Thousands of islands, some of them joined one way.
    fn shatter(&mut self) -> Result<()> {
        let costs: Vec<f32> =
            (0..SIDE * SIDE).map(|place| f32::from(place % 2 == 0 && (place / SIDE).is_multiple_of(2))).collect();
        self.grid.set_floors(&FloorMap {
            width: 256,
            depth: 256,
            first: Cell::flat(0, 256),
            costs: Some(&costs),
            ..FloorMap::default()
        })?;
        let hop = |index| {
            HelperEdge::one_way(
                at(index % 127 * 2, 256 + index / 127 * 2),
                at(index % 127 * 2 + 2, 256 + index / 127 * 2),
                Price::Seconds(tick()),
            )
        };
        self.edits = (0..CROWD).map(|index| Edit::Add(hop(index).into())).collect();
        self.grid.prepare(&Mover::default(), Budget::UNLIMITED).map(drop)
    }

    /// One corridor that winds over the whole map.
    fn wind(&mut self) -> Result<()> {
        let is_open = |x: usize, z: usize| z.is_multiple_of(2) || x == if z % 4 == 1 { SIDE - 1 } else { 0 };
        let costs: Vec<f32> = (0..SIDE * SIDE).map(|place| f32::from(is_open(place % SIDE, place / SIDE))).collect();
        self.grid.set_floors(&FloorMap { width: 256, depth: 256, costs: Some(&costs), ..FloorMap::default() })
    }

    fn lay_successor(&mut self) -> Result<()> {
        self.successor.set_floors(&FloorMap { width: SIDE as u32 / 2, depth: SIDE as u32 / 2, ..FloorMap::default() })
    }

    fn replace_grid(&mut self) {
        std::mem::swap(&mut self.grid, &mut self.successor);
    }

    fn plan_town(&mut self) -> Result<()> {
        let flags = |x: usize| [NodeFlags::START, NodeFlags::INTERMEDIATE, NodeFlags::END][x.div_ceil(77)];
        self.nodes = (0..6400).map(|index| GraphNode::new(at(index % 80, index / 80), flags(index % 80))).collect();
        Ok(())
    }

    fn plan_streets(&mut self) -> Result<()> {
        self.plan_town()?;
        let ids = self.graph.add_nodes(&self.nodes)?;
        let pairs = (0..6400usize).flat_map(|index| {
            [(index % 80 > 0).then(|| index - 1), index.checked_sub(80)].map(|to: Option<usize>| Some((index, to?)))
        });
        let both_ways = |(a, b): (usize, usize)| [GraphEdge::new(ids[a], ids[b]), GraphEdge::new(ids[b], ids[a])];
        self.edges = pairs.flatten().flat_map(both_ways).collect();
        Ok(())
    }

    fn build_town(&mut self) -> Result<()> {
        self.plan_streets()?;
        self.graph.add_edges(&self.edges).map(drop)
    }

    fn spawn(&mut self) -> Result<()> {
        self.walkers.spawn(&self.graph, Spawn { speed: Speed::new(50.0).ok(), ..Spawn::default() }, CROWD).map(drop)
    }

    fn plan(&mut self, strategy: Strategy) -> Result<()> {
        let request = ConvoyRequest { strategy, candidates: 4, ..ConvoyRequest::new(200.0, 1) };
        self.convoys.plan(&self.graph, &request).map(drop)
    }

    fn start_delivery(&mut self, index: usize) -> Result<()> {
        let couriers = [Courier { position: self.places[index], free: Mover::default(), carrying: Mover::default() }];
        let errand = Errand::new(&couriers, self.places[index + 1], &self.places[index + 2..][..1]);
        self.deliveries.start(&self.grid, &errand, &mut Quote::default()).map(drop)
    }
}

type Call = fn(&mut World) -> Result<()>;

/// A call that is refused has changed nothing, and goes through when it is made again. One that is not has done its work.
#[track_caller]
fn refuse_each_request(prepare: Call, call: Call) {
    let prepared = || World::new().and_then(|mut world| prepare(&mut world).map(|()| world)).unwrap();
    let mut fed = prepared();
    let before = fed.checksums();
    GRANTS.set(i64::MAX - 1);
    call(&mut fed).unwrap();
    let (requests, after) = (i64::MAX - 1 - GRANTS.replace(i64::MAX), fed.checksums());
    assert!(requests > 0, "the call is too small to test anything");
    for grants in 0..requests {
        let mut world = prepared();
        GRANTS.set(grants);
        let answer = call(&mut world);
        GRANTS.set(i64::MAX);
        if let Err(error) = answer {
            assert!(matches!(error.cause(), Error::OutOfMemory(_)), "{error}");
            assert_eq!(world.checksums(), before, "request {grants} of {requests}");
            call(&mut world).unwrap();
        }
        assert!(world.checksums() == after || world.swarm.stats().setbacks > 0, "request {grants} of {requests}");
        world
            .grid
            .shortest_time(at(0, 0), at(4, 1), &Mover::default())
            .map(drop)
            .or_else(|error| if error.is_no_route() { Ok(()) } else { Err(error) })
            .unwrap();
        world.step().unwrap();
    }
}

/// For many small calls, which grow one list: one that is refused is made again with all the memory that it wants.
fn insist(mut call: impl FnMut() -> Result<()>) -> Result<()> {
    call().or_else(|_| {
        GRANTS.set(i64::MAX / 2);
        call()
    })
}

#[test]
fn edits() {
    let wide: Call =
        |it| it.grid.prepare(&Mover { shape: MoverShape::Square(2), ..Mover::default() }, Budget::UNLIMITED).map(drop);
    refuse_each_request(World::link, World::add_area);
    refuse_each_request(wide, World::add_area);
    refuse_each_request(World::plan_edits, |it| it.grid.apply(&it.edits).map(drop));
    refuse_each_request(World::plan_edits, |it| {
        it.grid.preview(&it.edits, &[[at(0, 0), at(252, 200)]], &Mover::default()).map(drop)
    });
    refuse_each_request(World::link, |it| {
        it.grid.set_floors(&FloorMap { width: 700, depth: 300, ..FloorMap::default() })
    });
}

#[test]
fn queries() {
    const FAR: Ends = Ends::Between(Vec3::new(0.5, 0.0, 0.5), Vec3::new(252.5, 0.0, 250.5));
    refuse_each_request(World::link, |it| {
        it.grid.route(at(0, 0), at(252, 250), &Mover { shape: MoverShape::Square(2), ..Mover::default() }).map(drop)
    });
    refuse_each_request(World::add_area, |it| it.grid.prepare(&Mover::default(), Budget::UNLIMITED).map(drop));
    refuse_each_request(World::add_area, |it| {
        it.grid.find_route(
            &RouteQuery { ends: FAR, style: RouteStyle::AnyAngle, ..RouteQuery::default() },
            &mut Route::default(),
        )
    });
    refuse_each_request(World::link, |it| {
        it.grid.nearest(Ends::ToNearest(at(252, 250), &it.places), &Mover::default()).map(drop)
    });
    refuse_each_request(World::nothing, |it| {
        let mut field = Field::default();
        field.start(&it.grid, &FieldQuery { places: &it.places, ..FieldQuery::default() })?;
        field.reached(&it.grid).map(drop)
    });
    refuse_each_request(World::nothing, |it| Graph::from_grid(&it.grid, &Mover::default()).map(drop));
}

#[test]
fn indexes_and_audits_of_broken_ground() {
    let hopping: Call = |it| it.shatter().and_then(|()| it.grid.apply(&it.edits)).map(drop);
    refuse_each_request(World::shatter, |it| it.grid.apply(&it.edits).map(drop));
    refuse_each_request(hopping, |it| it.grid.prepare(&Mover::default(), Budget::UNLIMITED).map(drop));
    refuse_each_request(hopping, |it| it.grid.audit(&AuditOptions::default()).map(drop));
    refuse_each_request(hopping, |it| {
        it.grid.floors(&Mover { shape: MoverShape::Square(2), ..Mover::default() }).map(drop)
    });
}

#[test]
fn long_routes() {
    fn find(it: &World, straighten: bool, is_any_angle: bool) -> Result<()> {
        let ends = Ends::Between(at(0, 0), at(0, 254));
        let style = RouteStyle::from_flags(false, straighten, is_any_angle)?;
        let query = RouteQuery { ends, style, closest: true, follows_ground: is_any_angle, ..RouteQuery::default() };
        it.grid.find_route(&query, &mut Route::default())
    }
    refuse_each_request(World::wind, |it| find(it, true, false));
    refuse_each_request(World::wind, |it| find(it, false, true));
    refuse_each_request(World::wind, |it| {
        let mut follower = Follower::default();
        follower.set_destination(at(0, 254))?;
        follower.step(&it.grid, at(0, 0), Footing::Weightless, tick())?;
        Follower::load(&it.grid, &follower.save(&it.grid)?).map(drop)
    });
}

#[test]
fn bodies_that_jump() {
    fn jumper() -> Mover {
        Mover::default().with_body(BodyId(1))
    }
    /// Pits cross a corner of the map both ways, so that every floor there has leaps.
    fn dig(it: &mut World) -> Result<()> {
        let row = |z: usize| (0..24).map(move |x| if x % 2 == 1 || z % 2 == 1 { '_' } else { '.' }).chain(['\n']);
        it.grid = Grid::from_text(&(0..24).flat_map(row).collect::<String>())?;
        it.grid.add_body(Body { drop_height: 2.0, ..Body::default().with_jump_height(1.0) }).map(drop)
    }
    let prepare: Call = |it| it.grid.prepare(&jumper(), Budget::UNLIMITED).map(drop);

    let covered: Call = |it| {
        dig(it)?;
        let lid = it.grid.add(Area::blocker(Shape::cuboid(at(12, 12), Vec3::new(22.0, 9.0, 22.0))))?;
        it.edits.push(Edit::Remove(lid));
        it.grid.prepare(&jumper(), Budget::UNLIMITED).map(drop)
    };
    refuse_each_request(dig, prepare);
    refuse_each_request(dig, |it| it.grid.is_reachable(at(0, 0), at(22, 22), &jumper()).map(drop));
    refuse_each_request(dig, |it| it.grid.floor_patches(&jumper()).map(drop));
    refuse_each_request(dig, |it| it.grid.floor_edges(&jumper()).map(drop));
    refuse_each_request(dig, |it| it.grid.leap_lines(&jumper()).map(drop));
    refuse_each_request(covered, |it| it.grid.preview(&it.edits, &[], &jumper()).map(drop));
    // An edit holds even if its leaps cannot be found again at first. They are found when they are next needed.
    refuse_each_request(covered, |it| {
        it.grid.apply(&it.edits)?;
        it.grid.prepare(&jumper(), Budget::UNLIMITED).ok();
        let grants = GRANTS.replace(i64::MAX);
        let fresh = Grid::load(&it.grid.save()?)?;
        assert_eq!(it.grid.route(at(0, 0), at(22, 22), &jumper()), fresh.route(at(0, 0), at(22, 22), &jumper()));
        GRANTS.set(grants);
        Ok(())
    });
}

#[test]
fn bakes() {
    refuse_each_request(World::nothing, |it| {
        let mut scenery = Scenery::new();
        scenery.add(Collider::new(Geometry::Box(Vec3::new(150.0, 1.0, 150.0))))?;
        it.places[..900]
            .iter()
            .try_for_each(|&place| scenery.add(Collider::new(Geometry::Box(Vec3::splat(2.0))).at(place)))?;
        it.grid.bake_scenery(
            &scenery,
            &BakeRequest { reachable_from: &[Vec3::new(-9.0, 0.5, -9.0)], ..BakeRequest::default() },
        )
    });
}

#[test]
fn a_bake_that_does_not_fit_says_how_large_it_is() {
    let mut grid = Grid::new(GridOptions::default()).unwrap();
    let mut scenery = Scenery::new();
    scenery.add(Collider::new(Geometry::Box(Vec3::new(600.0, 1.0, 400.0)))).unwrap();
    GRANTS.set(0);
    let outcome = grid.bake_scenery(&scenery, &BakeRequest::default());
    GRANTS.set(i64::MAX);
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains("a bake of 600 × 400 cells; give the bake bounds"), "{message}");
}

#[test]
fn saves_regions_and_snapshots() {
    const ALL: [Cell; 2] = [Cell::flat(0, 0), Cell::flat(255, 255)];
    let edited: Call = |it| {
        it.bytes = it.grid.save()?;
        it.grid.take_snapshot(&mut it.snapshot)?;
        it.plan_edits()?;
        it.grid.apply(&it.edits).map(drop)
    };
    refuse_each_request(edited, |it| it.grid.save().and_then(|save| Grid::load(&save)).map(drop));
    refuse_each_request(edited, |it| it.grid.restore(&it.bytes));
    refuse_each_request(edited, |it| it.grid.roll_back(&it.snapshot));
    refuse_each_request(edited, |it| it.grid.clear_region(ALL));
    refuse_each_request(edited, |it| Grid::load(&it.bytes)?.adopt_features(&it.grid).map(drop));
    refuse_each_request(edited, |it| it.grid.load_region(&it.grid.save_region(ALL)?, Cell::flat(250, 3)).map(drop));
}

#[test]
fn swarms() {
    refuse_each_request(World::nothing, World::add_agents);
    refuse_each_request(World::add_agents, World::send_off);
    refuse_each_request(World::chase, World::step);
    refuse_each_request(|it| it.add_agents().and(it.send_off()), World::step);
}

#[test]
fn characters_and_their_vehicles() {
    let characters: Call = |it| it.swarm.set_follower_options(&it.grid, &it.agents, FollowerOptions::default());
    let by_ferry: Call = |it| {
        let deck = ExtraFloor::vehicle(Shape::cuboid(at(1, 0) - Vec3::Y / 4.0, Vec3::new(2.0, 0.5, 2.0)));
        let edge = HelperEdge::two_way(at(0, 0), at(128, 128), Price::Seconds(tick()));
        let ferry = it.grid.add(deck)?;
        it.grid.add(edge.served_by(ferry, None))?;
        it.chase()?;
        it.swarm.set_follower_options(&it.grid, &it.agents, FollowerOptions::default())
    };
    refuse_each_request(World::add_agents, characters);
    refuse_each_request(by_ferry, World::step);
    refuse_each_request(by_ferry, |it| Swarm::load(&it.grid, &it.swarm.save(&it.grid)?).map(drop));
}

#[test]
fn orders_and_saves_of_swarms() {
    let order: Call = |it| it.swarm.order_move(&it.grid, &it.agents, at(128, 128), &OrderOptions::default()).map(drop);
    let busy: Call = |it| it.chase().and(it.step()).and(it.send_off());
    refuse_each_request(World::add_agents, order);
    refuse_each_request(busy, |it| it.swarm.take_snapshot(&it.grid, &mut it.snapshot));
    refuse_each_request(busy, |it| Swarm::load(&it.grid, &it.swarm.save(&it.grid)?).map(drop));
    refuse_each_request(busy, |it| it.swarm.agents_near(&it.grid, at(128, 128), 200.0).map(drop));
}

#[test]
fn features_go_over_to_other_cells() {
    let edited: Call = |it| {
        it.plan_edits()?;
        it.grid.apply(&it.edits)?;
        it.add_area()?;
        it.lay_successor()?;
        it.replace_grid();
        it.link()
    };
    refuse_each_request(edited, |it| it.grid.adopt_features(&it.successor).map(drop));
}

#[test]
fn a_swarm_goes_over_to_other_cells() {
    let busy: Call = |it| {
        it.chase()?;
        it.send_off()?;
        it.swarm.order_move(&it.grid, &it.agents[..CROWD / 4], at(128, 128), &OrderOptions::default())?;
        it.step()?;
        it.lay_successor()
    };
    refuse_each_request(busy, |it| it.swarm.move_to(&it.grid, &it.successor).map(|()| it.replace_grid()));
}

#[test]
fn deliveries_and_desire_paths_go_over_to_other_cells() {
    let busy: Call = |it| {
        (0..600).try_for_each(|index| it.start_delivery(index))?;
        it.desire.record_traffic(&it.grid, &it.places, 1.0)?;
        it.lay_successor()
    };
    // Deliveries ask for no memory, so alone they would be too small to test.
    refuse_each_request(busy, |it| {
        it.desire.move_to(&it.grid, &it.successor)?;
        it.deliveries.move_to(&it.grid, &it.successor)
    });
}

#[test]
fn pawns_sight_and_rooms() {
    refuse_each_request(World::link, |it| {
        let mut pawns = Pawns::default();
        for &place in &it.places[..2000] {
            let id = pawns.add(&it.grid, it.grid.cell_at(place)?, &PawnOptions::default())?;
            pawns.set_goal(id, Some(Cell::flat(128, 128)))?;
        }
        pawns.take_turn(&it.grid)?;
        let first = pawns.pawns().next().unwrap().id;
        pawns.range(&it.grid, first, 100.0)?;
        Pawns::load(&it.grid, &pawns.save(&it.grid)?).map(drop)
    });
    refuse_each_request(World::link, |it| it.grid.field_of_view(&Sight::from(Cell::flat(126, 33)), &mut Vec::new()));
    refuse_each_request(World::shatter, |it| {
        Rooms::load(&it.grid, &Rooms::new(&it.grid, 0)?.save(&it.grid)?).map(drop)
    });
}

#[test]
fn graphs() {
    refuse_each_request(World::plan_town, |it| it.graph.add_nodes(&it.nodes).map(drop));
    refuse_each_request(World::plan_town, |it| {
        it.nodes.iter().try_for_each(|node| insist(|| it.graph.add_node(node.clone()).map(drop)))
    });
    refuse_each_request(World::plan_streets, |it| it.graph.add_edges(&it.edges).map(drop));
    refuse_each_request(World::build_town, |it| it.graph.save().and_then(|save| it.graph.restore(&save)));
    refuse_each_request(World::build_town, |it| it.plan(Strategy::Crossing));
    refuse_each_request(World::build_town, |it| it.plan(Strategy::Wander));
}

#[test]
fn walkers() {
    refuse_each_request(World::build_town, World::spawn);
    refuse_each_request(
        |it| it.build_town().and(it.spawn()),
        |it| Walkers::load(&it.graph, &it.walkers.save(&it.graph)?).map(drop),
    );
    refuse_each_request(World::build_town, |it| it.walkers.preview_flow(&it.graph, &[], 5).map(drop));
}

#[test]
fn deliveries_and_desire_paths() {
    let many: Call = |it| (0..600).try_for_each(|index| insist(|| it.start_delivery(index)));
    refuse_each_request(World::nothing, many);
    refuse_each_request(many, |it| Deliveries::load(&it.grid, &it.deliveries.save(&it.grid)?).map(drop));
    refuse_each_request(World::nothing, |it| it.desire.record_traffic(&it.grid, &it.places, 1.0));
    let with_points: Call = |it| {
        let kind = it.desire.add_kind(Kind { importance: 1.0, range: 300.0, reach: 900.0 })?;
        let points: Vec<_> =
            (0..16).map(|index| Point::new(Cell::flat(index % 4 * 80, index / 4 * 80), kind)).collect();
        it.desire.add_points(&it.grid, &points).and(it.desire.record_traffic(&it.grid, &it.places, 1.0))
    };
    refuse_each_request(with_points, |it| it.desire.wear(&it.grid).map(drop));
}
