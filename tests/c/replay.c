// One recorded game with all five systems. Every platform must print the same checksums.

#include "check.h"

enum { SIDE = 40, AGENTS = 300, NODES = 12 };

static uint32_t random_below(uint32_t count) {
    static uint32_t state = 1;
    state = state * 1664525U + 1013904223U;
    return (state >> 8) % count;
}

static WwGrid hilly_level(void) {
    static float costs[SIDE * SIDE], heights[SIDE * SIDE];
    for (int index = 0; index < SIDE * SIDE; index++) {
        int is_wall = index % SIDE == 20 && index / SIDE % 9 != 4;
        costs[index] = is_wall ? 0.0f : random_below(12) ? 1.0f : 3.0f;
        heights[index] = index % SIDE > 25 ? (float)random_below(8) / 16 : 0;
    }
    WwGrid grid;
    OK(ww_grid_create(NULL, &grid));
    OK(ww_grid_set_floors(grid, &(WwFloorMap){sizeof(WwFloorMap), {0, 0, 0}, SIDE, SIDE, costs, heights, NULL}));
    WwHelperEdge lift;
    OK(ww_helper_edge_init(&lift, sizeof lift));
    lift.from = at(10, 38);
    lift.to = at(30, 38);
    lift.capacity = 2;
    OK(ww_grid_add_helper_edge(grid, &lift, NULL));
    return grid;
}

static WwSwarm two_hordes(WwGrid grid, WwId groups[2]) {
    WwSwarm swarm;
    OK(ww_swarm_create(grid, NULL, &swarm));
    for (int side = 0; side < 2; side++) {
        OK(ww_swarm_add_group(swarm, NULL, NULL, groups + side));
        for (int agent = 0; agent < AGENTS / 2; agent++) {
            float x = (float)(random_below(18) + 22 * (uint32_t)side);
            WwVec3 place = at(x, (float)random_below(SIDE));
            OK(ww_swarm_add_agents(swarm, groups[side], &place, 1, NULL, NULL));
        }
    }
    return swarm;
}

static WwGraph roads(void) {
    WwGraph graph;
    WwId ids[NODES];
    OK(ww_graph_create(&graph));
    for (int index = 0; index < NODES; index++) {
        uint32_t flags = index < 2 ? WW_NODE_START : index >= NODES - 2 ? WW_NODE_END : WW_NODE_INTERMEDIATE;
        WwNode node = {
            .size = sizeof node, .position = at((float)index * 3, (float)random_below(SIDE)), .flags = flags};
        OK(ww_graph_add_node(graph, &node, ids + index));
        for (int back = 1; back <= 3 && back <= index; back++) {
            OK(ww_graph_add_edge(graph, &(WwEdge){sizeof(WwEdge), 1, ids[index - back], ids[index], 0, 0, 0}, NULL));
            OK(ww_graph_add_edge(graph, &(WwEdge){sizeof(WwEdge), 2, ids[index], ids[index - back], 0, 0, 0}, NULL));
        }
    }
    return graph;
}

static void report(const char *name, uint64_t sum) {
    printf("%s %08x%08x\n", name, (unsigned)(sum >> 32), (unsigned)sum);
}

static uint64_t hash(const void *data, size_t count) {
    uint64_t sum = 0;
    for (size_t index = 0; index < count; index++) {
        sum = (sum ^ ((const uint8_t *)data)[index]) * 0x100000001b3U;
    }
    return sum;
}

static void play_on_the_grid(void) {
    WwGrid grid = hilly_level();
    WwId groups[2], delivery, crate;
    WwSwarm swarm = two_hordes(grid, groups);
    WwDeliveries deliveries;
    WwQuote quote;
    WwErrand errand;
    OK(ww_deliveries_create(grid, NULL, &deliveries));
    OK(ww_quote_create(&quote));
    OK(ww_errand_init(&errand, sizeof errand));
    errand.package = at(35, 6);
    errand.couriers = &(WwCourier){.position = at(1, 1)};
    errand.destinations = (WwVec3[]){at(3, 30)};
    errand.courier_count = errand.destination_count = 1;
    errand.courier_stride = sizeof(WwCourier);
    OK(ww_deliveries_start(deliveries, &errand, quote, &delivery));

    WwArea blocker = {.size = sizeof blocker, .shape = {WW_SHAPE_BOX, at(20, 4), {3, 2, 1}, 0.4f, 0}};
    OK(ww_grid_add_area(grid, &blocker, &crate));
    for (int step = 0; step < 900; step++) {
        OK(ww_swarm_set_targets(swarm, groups[0], (WwVec3[]){at(36, (float)step / 32)}, 1));
        OK(ww_swarm_set_targets(swarm, groups[1], (WwVec3[]){at(2, 38 - (float)step / 64)}, 1));
        if (step % 100 == 99) {
            blocker.shape.center = at(20, (float)(4 + 9 * random_below(4)));
            OK(ww_grid_set_area(grid, crate, &blocker));
        }
        OK(ww_swarm_step(swarm, 1.0 / 60));
        OK(ww_deliveries_step(deliveries, 1.0 / 60));
    }

    WwDesire desire;
    OK(ww_desire_create(grid, NULL, NULL, &desire));
    for (int32_t index = 0; index < 6; index++) {
        WwPoint point = {.cell = cell(index * 7, (int32_t)random_below(SIDE)), .kind = WW_KIND_EXIT};
        OK(ww_desire_add_points(desire, &point, sizeof point, 1, NULL, NULL));
    }
    static WwWear wear[SIDE * SIDE];
    static uint8_t save[1 << 17];
    uint32_t count;
    uint64_t sum;
    OK(ww_desire_list_wear(desire, wear, sizeof *wear, SIDE * SIDE, &count));
    report("desire", hash(wear, count * sizeof *wear)); // prints desire 47bc29e8c9ea419f
    report("grid", checksum(grid));                     // prints grid 3f86ce94f254c7e9
    OK(ww_deliveries_checksum(deliveries, &sum));
    report("deliveries", sum); // prints deliveries b151d9235fd04320
    OK(ww_swarm_checksum(swarm, &sum));
    report("swarm", sum); // prints swarm 353ad14ade3db2d9
    OK(ww_swarm_save(swarm, save, sizeof save, &count));
    report("save", hash(save, count)); // prints save 24d0fe9125bcfee2
}

static void play_on_the_graph(void) {
    WwGraph graph = roads();
    WwWalkerOptions options;
    OK(ww_walker_options_init(&options, sizeof options));
    options.reinforcement = 1.05f;
    options.half_life = 20;
    WwWalkers walkers;
    OK(ww_walkers_create(graph, &options, &walkers));
    for (int step = 0; step < 500; step++) {
        OK(ww_walkers_spawn(walkers, NULL, 1, NULL));
        OK(ww_walkers_step(walkers, 0.7));
    }
    WwConvoys convoys;
    WwPlan plan;
    WwConvoyRequest request;
    WwPlannedRoute routes[3];
    uint32_t count;
    uint64_t sum;
    OK(ww_convoys_create(graph, &convoys));
    OK(ww_plan_create(&plan));
    OK(ww_convoy_request_init(&request, sizeof request));
    request.length = 90;
    OK(ww_convoys_plan(convoys, &request, plan));
    OK(ww_plan_list_routes(plan, routes, sizeof *routes, 3, &count));
    report("convoys", hash(routes, count * sizeof *routes)); // prints convoys f229dd1bfde8a497
    OK(ww_walkers_checksum(walkers, &sum));
    report("walkers", sum); // prints walkers 52d615c39134ff97
}

int main(void) {
    // A release that changes any of the checksums must raise this.
    EXPECT(ww_simulation_version() == 2);
    play_on_the_grid();
    play_on_the_graph();
    return EXIT_SUCCESS;
}
