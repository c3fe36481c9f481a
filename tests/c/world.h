// A world with one of everything, and a good value of every type, for the program that sweep.rs writes.

#include "check.h"

enum { ROOM = 4096 };

static WwGrid theWwGrid;
static WwGraph theWwGraph;
static WwRoute theWwRoute;
static WwField theWwField;
static WwAudit theWwAudit;
static WwWorkers theWwWorkers;
static WwScenery theWwScenery;
static WwBakeJob theWwBakeJob;
static WwSwarm theWwSwarm;
static WwDeliveries theWwDeliveries;
static WwQuote theWwQuote;
static WwDesire theWwDesire;
static WwWalkers theWwWalkers;
static WwPlan theWwPlan;
static WwConvoys theWwConvoys;
static WwConvoyJob theWwConvoyJob;
static WwRegionJob theWwRegionJob;
static WwSnapshot theWwSnapshot;
static WwFollower theWwFollower;
static WwPawns theWwPawns;
static WwRooms theWwRooms;
static uint64_t stale;
static WwId edge, fence, platform, area, group, agent, leader, delivery, point, nodes[2], road, walker, pawn;

static uint8_t bytes[ROOM];
static uint32_t byte_count;

static const char MAP[] = "......#.\n......##\n........";
static const WwVec3 theWwVec3 = {1.5f, 0, 0.5f};
static const WwVec3 FAR = {5.5f, 0, 2.5f};
static const WwVec3 TRIANGLE[] = {{0, 0, 0}, {0, 0, 3}, {3, 0, 0}};
static const WwVec3 VERTICES[] = {{0, 0, 0}, {0, 0, 3}, {3, 0, 0}, {0, 1, 0}};
static const WwVec2 theWwVec2 = {1, 2}, CORNERS[] = {{0, 0}, {0, 3}, {3, 0}};
static const uint32_t INDICES[] = {0, 1, 2}, CORNER_COUNTS[] = {3};
static const float HEIGHTS[] = {0, 1, 0, 1};
static const uint8_t HOLES[] = {0};
static const WwCell theWwCell = {2, 0, 1};
static const WwPair theWwPair = {{1.5f, 0, 0.5f}, {5.5f, 0, 2.5f}};
static const WwBlock theWwBlock = {{2, 0, 1}, 1, 0};
static const WwDisc theWwDisc = {{1.5f, 0, 0.5f}, 0.5f};
static const WwExtent theWwExtent = {.shape = WW_EXTENT_DISC, .reach = 1, .radius = 0.5f};
static const WwTagCost theWwTagCost = {1, 2, 3, 4};
static const WwEdit theWwEdit = {.kind = WW_EDIT_SET_FLOOR, .cost = 2};
static const WwPoint theWwPoint = {.kind = WW_KIND_EXIT};
static const WwCourier COURIER = {.position = {0.5f, 0, 0.5f}};
static const WwSymbol SYMBOL = {'x', 2, 0, 0};
static const WwPlace PLACE = {.position = {0.5f, 0, 0.5f}, .name = "home"};

static WwMover theWwMover;
static WwGridOptions theWwGridOptions;
static WwTextOptions theWwTextOptions;
static WwFloorMap theWwFloorMap;
static WwMesh theWwMesh;
static WwBakeOptions theWwBakeOptions;
static WwBody theWwBody;
static WwLayout theWwLayout;
static WwColliderOptions theWwColliderOptions;
static WwBakeRequest theWwBakeRequest;
static WwHelperEdge theWwHelperEdge;
static WwFence theWwFence;
static WwExtraFloor theWwExtraFloor;
static WwArea theWwArea;
static WwRouteQuery theWwRouteQuery;
static WwScatter theWwScatter;
static WwFieldQuery theWwFieldQuery;
static WwAuditOptions theWwAuditOptions;
static WwSwarmOptions theWwSwarmOptions;
static WwGroupOptions theWwGroupOptions;
static WwAgentOptions theWwAgentOptions;
static WwHandling theWwHandling;
static WwTeamRules theWwTeamRules;
static WwOrderOptions theWwOrderOptions;
static WwBreakable theWwBreakable;
static WwDeliveryOptions theWwDeliveryOptions;
static WwErrand theWwErrand;
static WwDesireOptions theWwDesireOptions;
static WwPlacement theWwPlacement;
static WwNode theWwNode;
static WwEdge theWwEdge;
static WwWalkerOptions theWwWalkerOptions;
static WwSpawn theWwSpawn;
static WwFollowerOptions theWwFollowerOptions;
static WwConvoyRequest theWwConvoyRequest;
static WwMoveOptions theWwMoveOptions;
static WwPawnOptions theWwPawnOptions;
static WwSightOptions theWwSightOptions;
static WwCoverOptions theWwCoverOptions;

#define INIT(name, value) OK(ww_##name##_init(&(value), sizeof(value)))

static void describe_grid(void) {
    INIT(mover, theWwMover);
    INIT(grid_options, theWwGridOptions);
    INIT(text_options, theWwTextOptions);
    theWwTextOptions.symbols = &SYMBOL;
    theWwTextOptions.symbol_count = 1;
    theWwTextOptions.symbol_stride = sizeof SYMBOL;
    INIT(floor_map, theWwFloorMap);
    theWwFloorMap.width = theWwFloorMap.depth = 1;
    INIT(mesh, theWwMesh);
    theWwMesh.vertices = TRIANGLE;
    theWwMesh.vertex_count = 3;
    theWwMesh.triangle_count = 1;
    INIT(bake_options, theWwBakeOptions);
    INIT(body, theWwBody);
    INIT(layout, theWwLayout);
    INIT(collider_options, theWwColliderOptions);
    INIT(bake_request, theWwBakeRequest);
    INIT(helper_edge, theWwHelperEdge);
    theWwHelperEdge.from = at(0, 2);
    theWwHelperEdge.to = at(7, 2);
    INIT(fence, theWwFence);
    theWwFence.place = WW_FENCE_AT_POSITION;
    theWwFence.from = (WwVec3){3.9f, 0, 1.5f};
    INIT(extra_floor, theWwExtraFloor);
    theWwExtraFloor.shape = (WwShape){.center = {4.5f, 3, 0.5f}, .extent = {1, 0, 1}};
    INIT(area, theWwArea);
    theWwArea.shape = (WwShape){.center = {4.5f, 0, 0.5f}, .extent = {1, 1, 1}};
    INIT(route_query, theWwRouteQuery);
    theWwRouteQuery.from = theWwVec3;
    theWwRouteQuery.to = FAR;
    INIT(scatter, theWwScatter);
    INIT(field_query, theWwFieldQuery);
    theWwFieldQuery.places = &FAR;
    theWwFieldQuery.place_count = 1;
    INIT(audit_options, theWwAuditOptions);
    theWwAuditOptions.places = &PLACE;
    theWwAuditOptions.place_count = 1;
    theWwAuditOptions.place_stride = sizeof PLACE;
}

static void describe_systems(void) {
    INIT(swarm_options, theWwSwarmOptions);
    INIT(group_options, theWwGroupOptions);
    INIT(agent_options, theWwAgentOptions);
    INIT(handling, theWwHandling);
    INIT(team_rules, theWwTeamRules);
    INIT(order_options, theWwOrderOptions);
    INIT(breakable, theWwBreakable);
    INIT(delivery_options, theWwDeliveryOptions);
    INIT(errand, theWwErrand);
    theWwErrand.package = theWwVec3;
    theWwErrand.couriers = &COURIER;
    theWwErrand.destinations = &FAR;
    theWwErrand.courier_count = theWwErrand.destination_count = 1;
    theWwErrand.courier_stride = sizeof COURIER;
    INIT(desire_options, theWwDesireOptions);
    INIT(placement, theWwPlacement);
    INIT(node, theWwNode);
    INIT(edge, theWwEdge);
    INIT(walker_options, theWwWalkerOptions);
    INIT(follower_options, theWwFollowerOptions);
    INIT(spawn, theWwSpawn);
    INIT(move_options, theWwMoveOptions);
    INIT(pawn_options, theWwPawnOptions);
    INIT(sight_options, theWwSightOptions);
    INIT(cover_options, theWwCoverOptions);
    INIT(convoy_request, theWwConvoyRequest);
    theWwConvoyRequest.length = 5;
    theWwConvoyRequest.candidates = 2;
}

static void make_grid_world(void) {
    WwGrid gone = level(".");
    stale = gone.id;
    OK(ww_grid_destroy(gone));
    WwGrid grid = theWwGrid = level(MAP);
    OK(ww_grid_add_helper_edge(grid, &theWwHelperEdge, &edge));
    OK(ww_grid_add_fence(grid, &theWwFence, &fence));
    OK(ww_grid_add_extra_floor(grid, &theWwExtraFloor, &platform));
    OK(ww_grid_add_area(grid, &theWwArea, &area));
    OK(ww_route_create(grid, &theWwRoute));
    OK(ww_route_find(theWwRoute, &theWwRouteQuery, NULL));
    OK(ww_route_start(theWwRoute, &theWwRouteQuery, NULL));
    OK(ww_field_create(grid, &theWwField));
    OK(ww_field_start(theWwField, &theWwFieldQuery, NULL));
    OK(ww_audit_create(&theWwAudit));
    OK(ww_audit_run(theWwAudit, grid, NULL, NULL));
    OK(ww_workers_create(1, &theWwWorkers));
    uint32_t body;
    OK(ww_grid_add_body(grid, &theWwBody, &body));
    OK(ww_scenery_create(&theWwScenery));
    OK(ww_scenery_add_box(theWwScenery, (WwVec3){8, 0, 8}, NULL));
    OK(ww_bake_job_create(grid, theWwScenery, NULL, NULL, 0, &theWwBakeJob));
    OK(ww_grid_save_region(grid, cell(0, 0), cell(1, 1), bytes, ROOM, &byte_count));
    OK(ww_region_job_create(grid, bytes, byte_count, cell(20, 0), &theWwRegionJob));
    OK(ww_snapshot_create(&theWwSnapshot));
    OK(ww_follower_create(grid, NULL, NULL, &theWwFollower));
    OK(ww_follower_set_destination(theWwFollower, FAR));
    OK(ww_swarm_create(grid, NULL, &theWwSwarm));
    OK(ww_swarm_add_group(theWwSwarm, NULL, NULL, &group));
    OK(ww_swarm_add_agents(theWwSwarm, group, &theWwVec3, 1, NULL, &agent));
    OK(ww_swarm_add_agents(theWwSwarm, group, &FAR, 1, NULL, &leader));
    OK(ww_swarm_set_targets(theWwSwarm, group, &FAR, 1));
    OK(ww_swarm_set_follower_options(theWwSwarm, &agent, 1, NULL));
    OK(ww_deliveries_create(grid, NULL, &theWwDeliveries));
    OK(ww_quote_create(&theWwQuote));
    OK(ww_deliveries_start(theWwDeliveries, &theWwErrand, theWwQuote, &delivery));
    OK(ww_deliveries_report_pickup(theWwDeliveries, delivery, theWwVec3));
    OK(ww_deliveries_report_trip(theWwDeliveries, WW_LEG_CARRY, theWwVec3, at(3, 0), NULL, 3));
    OK(ww_deliveries_report_helper_edge(theWwDeliveries, edge, 2));
    OK(ww_desire_create(grid, NULL, NULL, &theWwDesire));
    OK(ww_desire_add_points(theWwDesire, &theWwPoint, sizeof theWwPoint, 1, NULL, &point));
    OK(ww_pawns_create(grid, NULL, &theWwPawns));
    OK(ww_pawns_add(theWwPawns, cell(0, 0), NULL, NULL, &pawn));
    OK(ww_rooms_create(grid, 0, &theWwRooms));
}

static void make_graph_world(void) {
    OK(ww_graph_create(&theWwGraph));
    for (int end = 0; end < 2; end++) {
        theWwNode.position = end ? FAR : theWwVec3;
        theWwNode.flags = end ? WW_NODE_END : WW_NODE_START;
        OK(ww_graph_add_node(theWwGraph, &theWwNode, nodes + end));
    }
    theWwEdge.from = nodes[0];
    theWwEdge.to = nodes[1];
    OK(ww_graph_add_edge(theWwGraph, &theWwEdge, &road));
    OK(ww_walkers_create(theWwGraph, NULL, &theWwWalkers));
    OK(ww_walkers_spawn(theWwWalkers, NULL, 1, &walker));
    OK(ww_plan_create(&theWwPlan));
    OK(ww_graph_shortest_route(theWwGraph, nodes[0], nodes[1], theWwPlan));
    OK(ww_convoys_create(theWwGraph, &theWwConvoys));
    OK(ww_convoy_job_create(theWwConvoys, &theWwConvoyRequest, &theWwConvoyJob));
}

// The call under test may have destroyed one of these already.
static void destroy_world(void) {
    ww_grid_destroy(theWwGrid);
    ww_graph_destroy(theWwGraph);
    ww_route_destroy(theWwRoute);
    ww_field_destroy(theWwField);
    ww_audit_destroy(theWwAudit);
    ww_workers_destroy(theWwWorkers);
    ww_scenery_destroy(theWwScenery);
    ww_bake_job_destroy(theWwBakeJob);
    ww_swarm_destroy(theWwSwarm);
    ww_deliveries_destroy(theWwDeliveries);
    ww_quote_destroy(theWwQuote);
    ww_desire_destroy(theWwDesire);
    ww_walkers_destroy(theWwWalkers);
    ww_plan_destroy(theWwPlan);
    ww_convoys_destroy(theWwConvoys);
    ww_convoy_job_destroy(theWwConvoyJob);
    ww_region_job_destroy(theWwRegionJob);
    ww_snapshot_destroy(theWwSnapshot);
    ww_follower_destroy(theWwFollower);
    ww_pawns_destroy(theWwPawns);
    ww_rooms_destroy(theWwRooms);
}

static uint64_t world_checksum(void) {
    uint64_t sums[9];
    OK(ww_pawns_checksum(theWwPawns, sums + 7));
    OK(ww_rooms_checksum(theWwRooms, sums + 8));
    OK(ww_follower_checksum(theWwFollower, sums + 6));
    OK(ww_graph_checksum(theWwGraph, sums));
    OK(ww_swarm_checksum(theWwSwarm, sums + 1));
    OK(ww_deliveries_checksum(theWwDeliveries, sums + 2));
    OK(ww_desire_checksum(theWwDesire, sums + 3));
    OK(ww_walkers_checksum(theWwWalkers, sums + 4));
    OK(ww_convoys_checksum(theWwConvoys, sums + 5));
    return checksum(theWwGrid) ^ sums[0] ^ sums[1] ^ sums[2] ^ sums[3] ^ sums[4] ^ sums[5] ^ sums[6] ^ sums[7] ^
           sums[8];
}

// The map's text, or a save of the function's own object.
static const void *good_bytes(const char *function) {
    byte_count = sizeof MAP - 1;
    if (strstr(function, "load_text")) {
        return MAP;
    }
    if (strstr(function, "region")) {
        OK(ww_grid_save_region(theWwGrid, cell(0, 0), cell(1, 1), bytes, ROOM, &byte_count));
        return bytes;
    }
    OK(strstr(function, "ww_grid")         ? ww_grid_save(theWwGrid, bytes, ROOM, &byte_count)
       : strstr(function, "ww_graph")      ? ww_graph_save(theWwGraph, bytes, ROOM, &byte_count)
       : strstr(function, "ww_swarm")      ? ww_swarm_save(theWwSwarm, bytes, ROOM, &byte_count)
       : strstr(function, "ww_follower")   ? ww_follower_save(theWwFollower, bytes, ROOM, &byte_count)
       : strstr(function, "ww_deliveries") ? ww_deliveries_save(theWwDeliveries, bytes, ROOM, &byte_count)
       : strstr(function, "ww_desire")     ? ww_desire_save(theWwDesire, bytes, ROOM, &byte_count)
       : strstr(function, "ww_walkers")    ? ww_walkers_save(theWwWalkers, bytes, ROOM, &byte_count)
       : strstr(function, "ww_pawns")      ? ww_pawns_save(theWwPawns, bytes, ROOM, &byte_count)
       : strstr(function, "ww_rooms")      ? ww_rooms_save(theWwRooms, bytes, ROOM, &byte_count)
                                           : ww_convoys_save(theWwConvoys, bytes, ROOM, &byte_count));
    return bytes;
}

// A snapshot of the function's own object.
static WwSnapshot good_snapshot(const char *function) {
    WwSnapshot snapshot = theWwSnapshot;
    OK(strstr(function, "ww_grid")         ? ww_grid_take_snapshot(theWwGrid, snapshot)
       : strstr(function, "ww_graph")      ? ww_graph_take_snapshot(theWwGraph, snapshot)
       : strstr(function, "ww_swarm")      ? ww_swarm_take_snapshot(theWwSwarm, snapshot)
       : strstr(function, "ww_follower")   ? ww_follower_take_snapshot(theWwFollower, snapshot)
       : strstr(function, "ww_deliveries") ? ww_deliveries_take_snapshot(theWwDeliveries, snapshot)
       : strstr(function, "ww_desire")     ? ww_desire_take_snapshot(theWwDesire, snapshot)
       : strstr(function, "ww_walkers")    ? ww_walkers_take_snapshot(theWwWalkers, snapshot)
       : strstr(function, "ww_pawns")      ? ww_pawns_take_snapshot(theWwPawns, snapshot)
       : strstr(function, "ww_rooms")      ? ww_rooms_take_snapshot(theWwRooms, snapshot)
                                           : ww_convoys_take_snapshot(theWwConvoys, snapshot));
    return snapshot;
}

// The first row that names part of the function and the whole parameter counts. With none, it is 1.
static uint64_t good_number(const char *function, const char *parameter) {
    const struct {
        const char *function, *parameter;
        uint64_t value;
    } rows[] = {
        {"", "capacity", ROOM},
        {"", "index", 0},
        {"", "budget", 1000},
        {"", "length", byte_count},
        {"_load", "count", byte_count},
        {"_restore", "count", byte_count},
        {"region_job", "count", byte_count},
        {"", "vertex_count", 4},
        {"", "index_count", 3},
        {"", "corner_count", 3},
        {"", "height_count", 4},
        {"height_map", "width", 2},
        {"scenery", "height", 3},
        {"", "group", group},
        {"swarm", "id", agent},
        {"swarm", "ids", agent},
        {"", "leader", leader},
        {"pawns", "id", pawn},
        {"ww_object", "id", theWwGrid.id},
        {"_breakable", "id", fence},
        {"_fence", "id", fence},
        {"_extra_floor", "id", platform},
        {"_area", "id", area},
        {"ww_grid", "id", edge},
        {"deliveries", "edge", edge},
        {"deliveries", "id", delivery},
        {"desire", "id", point},
        {"walkers", "edge", road},
        {"walkers", "starts", nodes[0]},
        {"walkers", "id", walker},
        {"walkers", "ids", walker},
        {"_edge", "id", road},
        {"graph", "id", nodes[0]},
        {"graph", "from", nodes[0]},
        {"graph", "to", nodes[1]},
    };
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {
        if (strstr(function, rows[row].function) && strcmp(parameter, rows[row].parameter) == 0) {
            return rows[row].value;
        }
    }
    return 1;
}

static uint64_t before;
static long calls, faults;

// With nothing spoilt, `how` is null and the call must succeed.
static void judge(WwStatus status, const char *function, const char *how, int is_refused) {
    const char *fault = status == WW_INTERNAL_ERROR                     ? "broke"
                        : !how && status != WW_OK                       ? "failed with good arguments"
                        : is_refused && status == WW_OK                 ? "was not refused"
                        : status != WW_OK && !*ww_last_message()        ? "gave no message"
                        : status != WW_OK && world_checksum() != before ? "changed something"
                                                                        : NULL;
    if (fault) {
        fprintf(stderr, "%s with %s %s: %s\n", function, how ? how : "nothing", fault, ww_last_message());
        faults++;
    }
    calls++;
}

static void sweep(void (*call)(int), int spoilers) {
    for (int which = 0; which <= spoilers; which++) {
        describe_grid();
        describe_systems();
        make_grid_world();
        make_graph_world();
        before = world_checksum();
        call(which);
        destroy_world();
    }
}

static int finish(void) {
    printf("%ld\n", calls);
    return faults ? EXIT_FAILURE : EXIT_SUCCESS;
}
