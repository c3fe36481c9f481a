//! Routes over a graph: the shortest, and those for convoys.

use super::graph::WwGraph;
use super::handles::{Handle, with};
use super::pointers::{self, Plain, choice, flag};
use super::status::{Outcome, WwStatus, guard, invalid};
use super::values::{WwId, WwVec3};
use crate::sync::Bound;
use crate::{
    Concessions, ConvoyPlanner, ConvoyRequest, ConvoyRoute, Departure, Graph, GraphRoute, NodeId, Score, ScoreWeights,
    Strategy,
};

/// Holds routes over a graph, best first. They keep their shape when the graph changes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwPlan {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwPlan {
    type Object = Vec<ConvoyRoute>;
    const NAME: &'static str = "plan";

    fn id(self) -> u64 {
        self.id
    }
}

fn route_at(routes: &[ConvoyRoute], index: u32) -> Outcome<&GraphRoute> {
    let unknown = || invalid(format_args!("index is {index}, but the plan has {} routes", routes.len()));
    routes.get(index as usize).map(|found| &found.route).ok_or_else(unknown)
}

/// Makes a plan with no routes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_plan_create(out_plan: *mut WwPlan) -> WwStatus {
    guard(|| {
        let out_plan = unsafe { pointers::out(out_plan, "out_plan") }?;
        out_plan.write(WwPlan { id: WwPlan::register(Vec::new())? });
        Ok(())
    })
}

/// Frees a plan.
#[unsafe(no_mangle)]
pub extern "C" fn ww_plan_destroy(plan: WwPlan) -> WwStatus {
    guard(|| plan.destroy())
}

/// Fills a plan with the one route whose edges' lengths add up to the least, with no score, or gives `WW_NO_ROUTE`.
#[unsafe(no_mangle)]
pub extern "C" fn ww_graph_shortest_route(graph: WwGraph, from: WwId, to: WwId, plan: WwPlan) -> WwStatus {
    guard(|| {
        let shortest = |graph: &Graph| {
            let route = graph.shortest_route(NodeId(from), NodeId(to))?;
            Ok(ConvoyRoute { route, score: Score::default(), concessions: Concessions::default() })
        };
        plan.write(|routes| graph.read(shortest).map(|route| *routes = vec![route]))
    })
}

/// It passes fewer intermediates than its strategy asks for.
pub const WW_CONCESSION_INTERMEDIATES: u32 = 1;
/// It misses the wanted length by more than a quarter.
pub const WW_CONCESSION_LENGTH: u32 = 2;
/// It is no new mission: over four fifths of it are those of one remembered route.
pub const WW_CONCESSION_VARIETY: u32 = 4;

/// One route of a plan, and its score. Each part is about 0 to 1, before its weight.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwPlannedRoute {
    /// The sum of its edges' lengths.
    pub length: f64,
    /// How many stops it has.
    pub stop_count: u32,
    /// The weighted virtues less the weighted faults. More is better.
    pub score: f32,
    /// How far it misses the wanted length, as a share of that.
    pub length_error: f32,
    /// How near the centre it runs on average.
    pub centrality: f32,
    /// The distance between its ends, as a share of the level's diameter.
    pub separation: f32,
    /// The share of its turns that are sharper than 100 degrees.
    pub sharp_turns: f32,
    /// How much it climbs along the graph's up, for its length.
    pub climb: f32,
    /// The share of its length that recent routes took too.
    pub overlap: f32,
    /// What it has given up of the request, as the graph had nothing better: any `WW_CONCESSION_` bits.
    pub concessions: u32,
    /// Always 0.
    pub reserved: u32,
}

unsafe impl Plain for WwPlannedRoute {}

/// Lists a plan's routes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_plan_list_routes(
    plan: WwPlan,
    out_routes: *mut WwPlannedRoute,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_routes, stride, capacity, out_count, "out_routes") }?;
        let convert = |ConvoyRoute { route, score, concessions }: &ConvoyRoute| {
            let Score { total, length_error, centrality, separation, sharp_turns, climb, overlap } = *score;
            WwPlannedRoute {
                length: route.length(),
                stop_count: route.stops().len() as u32,
                score: total,
                length_error,
                centrality,
                separation,
                sharp_turns,
                climb,
                overlap,
                concessions: concessions.bits(),
                reserved: 0,
            }
        };
        plan.read(|routes| list.fill(routes.iter().map(convert)))
    })
}

/// One node of a route.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwStop {
    /// The node, or 0 for the start of a route that begins on the road.
    pub node: WwId,
    /// The edge that leads to it from the node before, or 0.
    pub edge: WwId,
    /// How far along the route it is.
    pub distance: f64,
    /// Where it was when the route was made.
    pub position: WwVec3,
    /// Always 0.
    pub reserved: u32,
}

unsafe impl Plain for WwStop {}

/// Lists the stops of a plan's route number `index`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_plan_list_stops(
    plan: WwPlan,
    index: u32,
    out_stops: *mut WwStop,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_stops, stride, capacity, out_count, "out_stops") }?;
        let convert = |stop: &crate::GraphStop| WwStop {
            node: stop.node.map_or(0, |node| node.0),
            edge: stop.edge.map_or(0, |edge| edge.0),
            distance: stop.distance,
            position: stop.position.into(),
            reserved: 0,
        };
        plan.read(|routes| list.fill(route_at(routes, index)?.stops().iter().map(convert)))
    })
}

/// The position and the heading so far along a plan's route number `index`. Distances beyond an end give that end.
/// `out_heading` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_plan_sample(
    plan: WwPlan,
    index: u32,
    distance: f64,
    out_position: *mut WwVec3,
    out_heading: *mut WwVec3,
) -> WwStatus {
    guard(|| {
        let out_position = unsafe { pointers::out(out_position, "out_position") }?;
        let out_heading = unsafe { pointers::maybe_out(out_heading, "out_heading") }?;
        let pose = plan.read(|routes| Ok(route_at(routes, index)?.sample(distance)?))?;
        out_position.write(pose.position.into());
        out_heading.write(pose.heading.into());
        Ok(())
    })
}

/// As `ww_plan_sample` with the corners rounded, so that the heading never jumps. Each turn begins `radius` before its
/// corner and ends as far after it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_plan_sample_rounded(
    plan: WwPlan,
    index: u32,
    distance: f64,
    radius: f32,
    out_position: *mut WwVec3,
    out_heading: *mut WwVec3,
) -> WwStatus {
    guard(|| {
        let out_position = unsafe { pointers::out(out_position, "out_position") }?;
        let out_heading = unsafe { pointers::maybe_out(out_heading, "out_heading") }?;
        let pose = plan.read(|routes| Ok(route_at(routes, index)?.sample_rounded(distance, radius)?))?;
        out_position.write(pose.position.into());
        out_heading.write(pose.heading.into());
        Ok(())
    })
}

/// Plans convoy routes on a graph, and remembers recent ones so that the next differ.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwConvoys {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwConvoys {
    type Object = Bound<ConvoyPlanner, Graph>;
    const NAME: &'static str = "convoys";

    fn id(self) -> u64 {
        self.id
    }
}

/// From one side of the level to the other, by way of two intermediates that lie across that line.
pub const WW_CONVOY_CROSSING: u32 = 0;
/// The same with one intermediate, which suits tall levels.
pub const WW_CONVOY_CROSSING_BY_ONE: u32 = 1;
/// Along random edges until it is long enough, then on to the nearest end.
pub const WW_CONVOY_WANDER: u32 = 2;

/// What kind of convoy route is wanted.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwConvoyRequest {
    /// Set by `ww_convoy_request_init`.
    pub size: u32,
    /// About how long it should be.
    pub length: f32,
    /// The same request on the same graph gives the same routes.
    pub seed: u64,
    /// The node where it starts, or 0 for any start node.
    pub start: WwId,
    /// The node where it ends, or 0 for any end node.
    pub end: WwId,
    /// A `WW_CONVOY_` value.
    pub strategy: u32,
    /// How many candidates to make, up to 4096. Default 64.
    pub candidates: u32,
    /// How many of the best to keep. Default 3.
    pub best: u32,
    /// 1 if it is at `position`, and first drives to `start`: the node ahead, or after a rockfall behind.
    pub is_on_road: u32,
    /// Where on the road it is.
    pub position: WwVec3,
    /// Against missing the wanted length. Default 6.
    pub length_error_weight: f32,
    /// For keeping near the centre. Default 1.
    pub centrality_weight: f32,
    /// For ending far from the start. Default 1.
    pub separation_weight: f32,
    /// Against sharp turns. Default 0.5.
    pub sharp_turns_weight: f32,
    /// Against climbing. Default 0.5.
    pub climb_weight: f32,
    /// Against using recent routes' edges. Default 1. With 0 or less, missions may repeat.
    pub overlap_weight: f32,
    /// How many `via` nodes there are.
    pub via_count: u32,
    /// Nodes that it passes, in this order.
    pub via: *const WwId,
}

unsafe impl Plain for WwConvoyRequest {
    const END: usize = std::mem::offset_of!(Self, via) + size_of::<usize>();
}

/// Fills a `WwConvoyRequest` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_convoy_request_init(request: *mut WwConvoyRequest, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(request, size) })
}

impl Default for WwConvoyRequest {
    fn default() -> Self {
        let ConvoyRequest { length, seed, strategy, candidates, best, weights, .. } = ConvoyRequest::new(0.0, 0);
        Self {
            size: 0,
            length,
            seed,
            start: 0,
            end: 0,
            strategy: strategy as u32,
            candidates,
            best,
            is_on_road: 0,
            position: WwVec3::default(),
            length_error_weight: weights.length_error,
            centrality_weight: weights.centrality,
            separation_weight: weights.separation,
            sharp_turns_weight: weights.sharp_turns,
            climb_weight: weights.climb,
            overlap_weight: weights.overlap,
            via_count: 0,
            via: std::ptr::null(),
        }
    }
}

pub(super) unsafe fn read_request<'a>(request: *const WwConvoyRequest) -> Outcome<ConvoyRequest<'a>> {
    let request = unsafe { pointers::options(request, "request") }?;
    let departure = match (flag(request.is_on_road, "is_on_road")?, request.start) {
        (false, 0) => Departure::AnyStart,
        (false, node) => Departure::Node(NodeId(node)),
        (true, node) => Departure::Road(request.position.into(), NodeId(node)),
    };
    Ok(ConvoyRequest {
        length: request.length,
        seed: request.seed,
        strategy: choice(
            request.strategy,
            "strategy",
            &[Strategy::Crossing, Strategy::CrossingByOne, Strategy::Wander],
        )?,
        departure,
        end: (request.end != 0).then_some(NodeId(request.end)),
        via: unsafe { pointers::slice(request.via.cast(), request.via_count, "via") }?,
        candidates: request.candidates,
        best: request.best,
        weights: ScoreWeights {
            length_error: request.length_error_weight,
            centrality: request.centrality_weight,
            separation: request.separation_weight,
            sharp_turns: request.sharp_turns_weight,
            climb: request.climb_weight,
            overlap: request.overlap_weight,
        },
    })
}

/// Makes a convoy planner on a graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_convoys_create(graph: WwGraph, out_convoys: *mut WwConvoys) -> WwStatus {
    guard(|| {
        let out_convoys = unsafe { pointers::out(out_convoys, "out_convoys") }?;
        out_convoys.write(WwConvoys { id: WwConvoys::register(Bound::new(ConvoyPlanner::default(), &graph.get()?))? });
        Ok(())
    })
}

/// Frees a convoy planner.
#[unsafe(no_mangle)]
pub extern "C" fn ww_convoys_destroy(convoys: WwConvoys) -> WwStatus {
    guard(|| convoys.destroy())
}

/// Fills a plan with the best few of many candidates, or gives `WW_NO_ROUTE` and says what stood in the way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_convoys_plan(
    convoys: WwConvoys,
    request: *const WwConvoyRequest,
    plan: WwPlan,
) -> WwStatus {
    guard(|| {
        let request = unsafe { read_request(request) }?;
        plan.write(|routes| with(convoys, |planner, graph| planner.plan(graph, &request)).map(|found| *routes = found))
    })
}

/// Notes that a plan's route number `index` was driven. Later plans repeat none of the last sixteen, if the graph has
/// another route of about the wanted length.
#[unsafe(no_mangle)]
pub extern "C" fn ww_convoys_remember(convoys: WwConvoys, plan: WwPlan, index: u32) -> WwStatus {
    guard(|| plan.read(|routes| convoys.write(|planner| Ok(planner.object.try_remember(route_at(routes, index)?)?))))
}

/// A hash of what a planner remembers. Two games that differ here have gone out of step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_convoys_checksum(convoys: WwConvoys, out_checksum: *mut u64) -> WwStatus {
    guard(|| {
        let out_checksum = unsafe { pointers::out(out_checksum, "out_checksum") }?;
        out_checksum.write(convoys.read(|planner| Ok(planner.object.checksum()))?);
        Ok(())
    })
}
