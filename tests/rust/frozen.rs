//! The types that programs may spell out in full, and that can therefore gain no field or variant. If one does, this
//! file no longer compiles; `docs/architecture.md` says where the new option goes instead.
#![expect(dead_code, reason = "compiling is the check")]

use wendway::*;

fn frozen_structs() {
    let _ = |AgentId(_)| ();
    let _ = |AgentOptions { group: _, radius: _, speed: _, is_driven: _, user_data: _ }| ();
    let _ = |Area { shape: _, effect: _, user_data: _ }| ();
    let _ = |AuditOptions { mover: _, places: _, leap: _, far_snap: _, least_floors: _ }| ();
    let _ = |BakeOptions { max_slope: _, kerb_height: _, clockwise: _, region: _ }| ();
    let _ = |Block { cell: _, surface: _ }| ();
    let _ = |Cell { x: _, y: _, z: _ }| ();
    let _ = |ConvoyRequest {
                 length: _,
                 seed: _,
                 strategy: _,
                 departure: _,
                 end: _,
                 via: _,
                 candidates: _,
                 best: _,
                 weights: _,
             }| ();
    let _ = |Courier { position: _, free: _, carrying: _ }| ();
    let _ = |DeliveryId(_)| ();
    let _ =
        |DeliveryOptions { seed: _, buffer: _, overtime_chance: _, overtime: _, follows_edits: _, may_shorten: _ }| ();
    let _ = |DesireOptions { mover: _, fuzz: _, traffic_weight: _, traffic_half_life: _ }| ();
    let _ = |Disc { position: _, radius: _ }| ();
    let _ = |EdgeId(_)| ();
    let _ = |Errand {
                 couriers: _,
                 package: _,
                 destinations: _,
                 difficulty: _,
                 base_reward: _,
                 calibrated: _,
                 user_data: _,
             }| ();
    let _ = |ExtraFloor { shape: _, surface: _, user_data: _ }| ();
    let _ = |FeatureId(_)| ();
    let _ = |Fence { place: _, one_way: _, tags: _, user_data: _ }| ();
    let _ = |FieldQuery { places: _, mover: _, outward: _, within: _ }| ();
    let _ = |FloorMap { first: _, width: _, depth: _, costs: _, heights: _, tags: _ }| ();
    let _ = |GraphEdge { from: _, to: _, length: _, weight: _, user_data: _ }| ();
    let _ = |GraphNode { position: _, name: _, flags: _, user_data: _ }| ();
    let _ = |GridOptions {
                 origin: _,
                 cell_size: _,
                 diagonals: _,
                 diagonal_counts_as_straight: _,
                 jump_height: _,
                 drop_height: _,
                 headroom: _,
                 snap_height: _,
                 snap_sideways: _,
             }| ();
    let _ = |GroupId(_)| ();
    let _ = |GroupOptions {
                 mover: _,
                 flees: _,
                 aggro_range: _,
                 aggro_needs_sight: _,
                 stop_distance: _,
                 stop_needs_sight: _,
                 game_ends_rides: _,
             }| ();
    let _ = |HelperEdge { from: _, to: _, price: _, two_way: _, enabled: _, tags: _, capacity: _, user_data: _ }| ();
    let _ = |Kind { importance: _, range: _, reach: _ }| ();
    let _ = |KindId(_)| ();
    let _ = |Mesh { vertices: _, indices: _, costs: _, tags: _ }| ();
    let _ = |Mover { speed: _, size: _, barred: _, keys: _ }| ();
    let _ = |NodeId(_)| ();
    let _ = |Placement { offset: _, quarter_turns: _, flipped: _ }| ();
    let _ = |Point { cell: _, kind: _, importance: _, user_data: _ }| ();
    let _ = |PointId(_)| ();
    let _ = |RouteOptions { closest: _, straighten: _ }| ();
    let _ = |ScoreWeights { length_error: _, centrality: _, separation: _, sharp_turns: _, climb: _, overlap: _ }| ();
    let _ = |Spawn { node: _, speed: _, user_data: _ }| ();
    let _ = |Surface { cost: _, tags: _ }| ();
    let _ = |SwarmOptions {
                 seed: _,
                 techniques: _,
                 sidestep_after: _,
                 uncrowd_after: _,
                 squeeze_after: _,
                 stamp_lapses_after: _,
                 stamp_turns_after: _,
                 field_lag: _,
                 occupied_weight: _,
                 blocked_weight: _,
                 routes_per_step: _,
             }| ();
    let _ = |Transform { x_axis: _, y_axis: _, z_axis: _, origin: _ }| ();
    let _ = |WalkerId(_)| ();
    let _ = |WalkerOptions { seed: _, turns_back: _, danger: _, reinforcement: _, factor_bounds: _, half_life: _ }| ();
}

fn frozen_enums() {
    let _ = |(Departure::AnyStart | Departure::Node(_) | Departure::Road(_, _))| ();
    let _ = |(Diagonals::Never | Diagonals::BothSidesOpen | Diagonals::OneSideOpen | Diagonals::Always)| ();
    let _ = |(Effect::Block | Effect::Cover(_))| ();
    let _ = |(Ends::Between(_, _) | Ends::ToNearest(_, _) | Ends::FromNearest(_, _))| ();
    let _ = |(FencePlace::Between(_, _) | FencePlace::At(_) | FencePlace::Along(_, _))| ();
    let _ = |(Leg::Fetch | Leg::Carry)| ();
    let _ = |(Price::Seconds(_) | Price::WalkingFactor(_))| ();
    let _ = |(Progress::Working | Progress::Done)| ();
    let _ = |(RouteState::Stands(_) | RouteState::BrokenAt(_))| ();
    let _ = |(Shape::Box { center: _, size: _, yaw: _ } | Shape::Cylinder { center: _, radius: _, height: _ })| ();
    let _ = |(Strategy::Crossing | Strategy::CrossingByOne | Strategy::Wander)| ();
}
