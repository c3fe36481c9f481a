// The calls of the four designers' systems that their examples leave out, and their refusals.

#include "check.h"

#define REFUSED(call, status, words) EXPECT((call) == (status) && strstr(ww_last_message(), words))

static void deliveries_are_quoted_and_calibrated(void) {
    WwGrid grid = level(".........#.");
    WwDeliveryOptions options;
    WwDeliveries deliveries;
    WwQuote quote;
    OK(ww_delivery_options_init(&options, sizeof options));
    OK(ww_deliveries_create(grid, &options, &deliveries));
    options.buffer = options.follows_edits = 0;
    OK(ww_deliveries_set_options(deliveries, &options));
    OK(ww_quote_create(&quote));
    WwCourier courier = {.position = at(0, 0)};
    WwVec3 destination = at(10, 0);
    WwErrand errand = {sizeof errand, at(4, 0), 1, 1, 1, sizeof courier, 1, 1, 0, &courier, &destination};
    REFUSED(ww_deliveries_quote(deliveries, &errand, quote), WW_NO_ROUTE, "carry leg");
    courier.free = &(WwMover){.size = sizeof(WwMover), .size_in_cells = 1};
    REFUSED(ww_deliveries_quote(deliveries, &errand, quote), WW_INVALID_ARGUMENT,
            "couriers[0]: the mover's speed is 0");
    courier.free = NULL;

    WwHelperEdge lift = {.size = sizeof lift, .from = at(8, 0), .to = at(10, 0), .price = 1, .enabled = 1};
    lift.price_unit = WW_PRICE_SECONDS;
    WwId edge, id;
    float speed;
    double seconds;
    OK(ww_grid_add_helper_edge(grid, &lift, &edge));
    REFUSED(ww_deliveries_measured_speed(deliveries, WW_LEG_FETCH, &speed), WW_NOT_READY, "no trip");
    OK(ww_deliveries_report_trip(deliveries, WW_LEG_FETCH, at(0, 0), at(8, 0), NULL, 2));
    OK(ww_deliveries_report_helper_edge(deliveries, edge, 3));
    OK(ww_deliveries_measured_speed(deliveries, WW_LEG_FETCH, &speed));
    OK(ww_deliveries_measured_time(deliveries, edge, &seconds));
    EXPECT(speed == 4 && seconds == 3);

    uint64_t before, after;
    uint32_t count;
    OK(ww_deliveries_checksum(deliveries, &before));
    OK(ww_deliveries_start(deliveries, &errand, quote, &id));
    OK(ww_deliveries_checksum(deliveries, &after));
    OK(ww_quote_list_points(quote, WW_LEG_CARRY, NULL, 0, 0, &count));
    OK(ww_deliveries_report_position(deliveries, id, at(2, 0)));
    OK(ww_grid_set_floor(grid, cell(6, 0), 0, 3, 0));
    OK(ww_deliveries_requote(deliveries, id));
    WwDeliveryState state = {.size = sizeof state};
    OK(ww_deliveries_get_state(deliveries, id, &state));
    EXPECT(before != after && count == 6 && state.seconds_left == 1 + 4 + 3 + 2);
    OK(ww_deliveries_cancel(deliveries, id));
    REFUSED(ww_deliveries_cancel(deliveries, id), WW_UNKNOWN_ID, "no delivery");
    OK(ww_quote_destroy(quote));
    OK(ww_deliveries_destroy(deliveries));
    OK(ww_grid_destroy(grid));
}

static const char *const FORKS = "####.#######.####\n####.#######.####\n####.#######.####\n.................";

static void desire_paths_take_kinds_prefabs_junctions_and_traffic(void) {
    WwGrid grid = level(FORKS);
    WwDesireOptions options;
    WwDesire desire;
    OK(ww_desire_options_init(&options, sizeof options));
    options.traffic_weight = 1;
    OK(ww_desire_create(grid, &options, NULL, &desire));
    WwJunction junctions[2];
    uint32_t count;
    OK(ww_grid_list_junctions(grid, NULL, junctions, sizeof *junctions, 2, &count));
    EXPECT(count == 2 && junctions[1].cell.x == 12 && junctions[1].corridors == 3 && junctions[1].rating == 1);

    WwPlacement placement;
    WwPoint points[2] = {{.cell = cell(0, 1), .kind = 9}};
    WwId id;
    uint64_t before, after;
    OK(ww_placement_init(&placement, sizeof placement));
    OK(ww_desire_checksum(desire, &before));
    REFUSED(ww_desire_add_points(desire, points, sizeof *points, 1, NULL, NULL), WW_UNKNOWN_ID, "no kind with id 9");
    points[0].kind = WW_KIND_EXIT;
    REFUSED(ww_desire_add_points(desire, points, sizeof *points, 1, NULL, NULL), WW_OFF_GRID, "points[0]");
    REFUSED(ww_desire_set_kind(desire, WW_KIND_EXIT, NAN, 1, 1), WW_INVALID_ARGUMENT, "importance is NaN");
    OK(ww_desire_checksum(desire, &after));
    EXPECT(before == after);
    OK(ww_desire_add_kind(desire, 1, 1, 1, &points[0].kind));
    placement.offset = cell(0, 3);
    placement.quarter_turns = 1;
    OK(ww_desire_add_points(desire, points, sizeof *points, 1, &placement, &id));
    OK(ww_desire_list_points(desire, points, sizeof *points, 2, &count));
    EXPECT(points[0].id == id && points[0].cell.x == 1 && points[0].cell.z == 3);
    OK(ww_desire_remove_point(desire, id));

    OK(ww_desire_add_junctions(desire));
    OK(ww_desire_record_traffic(desire, (WwVec3[]){at(0, 3)}, 1, 8));
    OK(ww_desire_fade(desire, 600));
    WwWear wear[20];
    OK(ww_desire_list_wear(desire, wear, sizeof *wear, 20, &count));
    EXPECT(count == 14 && wear[0].value == 4 && wear[1].value == 0.5f && wear[3].normalised == 0.25f);
    OK(ww_desire_destroy(desire));
    OK(ww_grid_destroy(grid));
}

static void graphs_change_under_walkers_and_convoys(void) {
    WwGrid grid = level(FORKS);
    WwGraph graph;
    OK(ww_graph_create_from_grid(grid, NULL, &graph));
    WwNodeInfo nodes[2];
    WwEdgeInfo edges[2];
    uint32_t count;
    OK(ww_graph_list_nodes(graph, nodes, sizeof *nodes, 2, &count));
    OK(ww_graph_list_edges(graph, edges, sizeof *edges, 2, &count));
    EXPECT(count == 2 && edges[0].from == nodes[0].id && edges[0].length == 8);

    WwWalkerOptions options;
    WwSpawn spawn;
    WwWalkers walkers;
    WwId id;
    OK(ww_walker_options_init(&options, sizeof options));
    options.reinforcement = 2;
    OK(ww_spawn_init(&spawn, sizeof spawn));
    spawn.is_steered = 1;
    OK(ww_walkers_create(graph, &options, &walkers));
    REFUSED(ww_walkers_spawn(walkers, &spawn, 1, &id), WW_INVALID_ARGUMENT, "no start node");
    OK(ww_graph_set_node(graph, nodes[0].id, &(WwNode){sizeof(WwNode), at(2, 3), WW_NODE_START, 0, 0, "gate"}));
    char name[8];
    OK(ww_graph_get_node_name(graph, nodes[0].id, name, sizeof name, &count));
    WwEdge edge = {sizeof edge, -1, nodes[0].id, nodes[1].id, 0, 0, 0};
    REFUSED(ww_graph_set_edge(graph, edges[0].id, &edge), WW_INVALID_ARGUMENT, "weight is -1");
    edge.weight = 0;
    OK(ww_graph_set_edge(graph, edges[0].id, &edge));
    REFUSED(ww_walkers_spawn(walkers, &spawn, 1, &id), WW_INVALID_ARGUMENT, "\"gate\" has no edge out with a weight");
    edge.weight = 3;
    OK(ww_graph_set_edge(graph, edges[0].id, &edge));
    OK(ww_walkers_spawn(walkers, &spawn, 1, &id));
    OK(ww_walkers_report_arrivals(walkers, &id, 1));
    OK(ww_walkers_set_speed(walkers, id, 2));
    OK(ww_walkers_step(walkers, 1));
    WwWalker walker;
    float weight;
    OK(ww_walkers_get(walkers, id, &walker, sizeof walker));
    OK(ww_walkers_get_weight(walkers, edges[0].id, &weight));
    EXPECT(strcmp(name, "gate") == 0 && walker.next == nodes[0].id && walker.position.x == 10.5f && weight == 6);

    WwPlan plan;
    WwConvoys convoys;
    WwStop stops[2];
    uint64_t before[3], after[3];
    OK(ww_plan_create(&plan));
    OK(ww_convoys_create(graph, &convoys));
    OK(ww_graph_shortest_route(graph, nodes[0].id, nodes[1].id, plan));
    OK(ww_plan_list_stops(plan, 0, stops, sizeof *stops, 2, &count));
    EXPECT(stops[1].edge == edges[0].id && stops[1].distance == 10);
    OK(ww_graph_checksum(graph, before) | ww_walkers_checksum(walkers, before + 1) |
       ww_convoys_checksum(convoys, before + 2));
    OK(ww_convoys_remember(convoys, plan, 0));
    OK(ww_walkers_remove(walkers, id));
    OK(ww_graph_remove_edge(graph, edges[1].id));
    OK(ww_graph_checksum(graph, after) | ww_walkers_checksum(walkers, after + 1) |
       ww_convoys_checksum(convoys, after + 2));
    EXPECT(before[0] != after[0] && before[1] != after[1] && before[2] != after[2]);

    WwAudit audit;
    WwFinding finding;
    OK(ww_audit_create(&audit));
    OK(ww_audit_run_on_graph(audit, graph));
    OK(ww_audit_list_findings(audit, &finding, sizeof finding, 1, &count));
    EXPECT(finding.kind == WW_FINDING_DEAD_END && finding.feature == nodes[1].id);
    OK(ww_graph_remove_node(graph, nodes[1].id));
    REFUSED(ww_graph_shortest_route(graph, nodes[0].id, nodes[1].id, plan), WW_UNKNOWN_ID, "no node");
    OK(ww_graph_destroy(graph));
    REFUSED(ww_walkers_step(walkers, 1), WW_OWNER_DESTROYED, "destroyed");
    OK(ww_audit_destroy(audit) | ww_plan_destroy(plan) | ww_convoys_destroy(convoys) | ww_walkers_destroy(walkers));
    OK(ww_grid_destroy(grid));
}

static void a_convoy_climbs_along_its_graphs_up_and_says_when_it_repeats(void) {
    WwGraph graph;
    WwId start, end;
    OK(ww_graph_create(&graph));
    OK(ww_graph_add_node(graph, &(WwNode){sizeof(WwNode), {0, 0, 0}, WW_NODE_START, 0, 0, NULL}, &start));
    OK(ww_graph_add_node(graph, &(WwNode){sizeof(WwNode), {0, 8, 0}, WW_NODE_END, 0, 0, NULL}, &end));
    OK(ww_graph_add_edge(graph, &(WwEdge){sizeof(WwEdge), 1, start, end, 0, 0, 0}, NULL));

    WwConvoys convoys;
    WwConvoyRequest request;
    WwPlan plan;
    WwPlannedRoute route;
    uint32_t count;
    OK(ww_convoys_create(graph, &convoys));
    OK(ww_plan_create(&plan));
    OK(ww_convoy_request_init(&request, sizeof request));
    request.length = 8;
    OK(ww_convoys_plan(convoys, &request, plan));
    OK(ww_plan_list_routes(plan, &route, sizeof route, 1, &count));
    EXPECT(route.climb == 1);
    EXPECT(route.concessions == 0);

    REFUSED(ww_graph_set_up_axis(graph, (WwVec3){0, 0, 0}), WW_INVALID_ARGUMENT, "up is zero");
    OK(ww_graph_set_up_axis(graph, (WwVec3){0, 0, 1}));
    OK(ww_convoys_remember(convoys, plan, 0));
    OK(ww_convoys_plan(convoys, &request, plan));
    OK(ww_plan_list_routes(plan, &route, sizeof route, 1, &count));
    EXPECT(route.climb == 0);
    EXPECT(route.concessions == WW_CONCESSION_VARIETY);
    OK(ww_plan_destroy(plan) | ww_convoys_destroy(convoys) | ww_graph_destroy(graph));
}

int main(void) {
    deliveries_are_quoted_and_calibrated();
    desire_paths_take_kinds_prefabs_junctions_and_traffic();
    graphs_change_under_walkers_and_convoys();
    a_convoy_climbs_along_its_graphs_up_and_says_when_it_repeats();
    return EXIT_SUCCESS;
}
