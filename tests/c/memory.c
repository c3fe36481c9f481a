// Makes calls under a real cap on memory, with nearly all of it taken. Each fails, changes nothing, and works later.

#include <sys/resource.h>

#include "check.h"

enum { MEMORY = 1 << 30, BLOCK = 1 << 16, SPARE_BLOCKS = 4, SIDE = 1024, AGENTS = 100000, NODES = 100000 };

static void *ballast[MEMORY / BLOCK];
static int blocks;
static WwGrid grid;
static WwSwarm swarm;
static WwGraph graph;

static void take_memory(void) {
    while ((ballast[blocks] = malloc(BLOCK))) {
        blocks++;
    }
    for (int spare = 0; spare < SPARE_BLOCKS && blocks > 0; spare++) {
        free(ballast[--blocks]);
    }
}

static void give_memory_back(void) {
    while (blocks > 0) {
        free(ballast[--blocks]);
    }
}

static uint64_t state(void) {
    uint64_t of_swarm, of_graph;
    OK(ww_swarm_checksum(swarm, &of_swarm));
    OK(ww_graph_checksum(graph, &of_graph));
    return checksum(grid) ^ of_swarm ^ of_graph;
}

#define STARVED(call)                                                                                                  \
    do {                                                                                                               \
        uint64_t before = state();                                                                                     \
        take_memory();                                                                                                 \
        EXPECT((call) == WW_OUT_OF_MEMORY);                                                                            \
        give_memory_back();                                                                                            \
        EXPECT(state() == before);                                                                                     \
        OK(call);                                                                                                      \
    } while (0)

static void grids_and_swarms(void) {
    static WwVec3 places[AGENTS];
    static WwId ids[AGENTS];
    WwId group;
    WwArea mud = {.size = sizeof mud, .shape = {.center = at(500, 500), .extent = {900, 1, 900}}, .cost = 3};
    double seconds;
    for (int agent = 0; agent < AGENTS; agent++) {
        div_t place = div(agent, 500);
        places[agent] = at((float)place.rem * 2, (float)place.quot * 2);
    }
    STARVED(ww_grid_set_floors(grid, &(WwFloorMap){.size = sizeof(WwFloorMap), .width = SIDE, .depth = SIDE}));
    STARVED(ww_grid_add_area(grid, &mud, NULL));
    STARVED(ww_grid_shortest_time(grid, at(9, 9), at(990, 900), &(WwMover){sizeof(WwMover), 1, 2, 0, 0, 0}, &seconds));
    OK(ww_swarm_add_group(swarm, NULL, NULL, &group));
    STARVED(ww_swarm_add_agents(swarm, group, places, AGENTS, NULL, ids));
    STARVED(ww_swarm_step(swarm, 0.1));
    STARVED(ww_swarm_set_destinations(swarm, ids + 1, places, AGENTS - 1));
}

static void graphs(void) {
    WwNode node = {.size = sizeof node, .flags = WW_NODE_START};
    WwEdge edge = {.size = sizeof edge, .weight = 1};
    OK(ww_graph_add_node(graph, &node, &edge.to));
    for (int count = 1; count < NODES; count++) {
        node.position.x = (float)count;
        node.flags = count == NODES - 1 ? WW_NODE_END : WW_NODE_INTERMEDIATE;
        edge.from = edge.to;
        OK(ww_graph_add_node(graph, &node, &edge.to));
        OK(ww_graph_add_edge(graph, &edge, NULL));
    }
    WwConvoys convoys;
    WwConvoyRequest request;
    WwPlan plan;
    OK(ww_convoys_create(graph, &convoys));
    OK(ww_plan_create(&plan));
    OK(ww_convoy_request_init(&request, sizeof request));
    request.length = NODES;
    request.candidates = 1;
    STARVED(ww_convoys_plan(convoys, &request, plan));

    take_memory();
    WwStatus status = WW_OK;
    while (status == WW_OK) {
        status = ww_graph_add_node(graph, &node, &edge.to);
    }
    EXPECT(status == WW_OUT_OF_MEMORY);
    give_memory_back();
    OK(ww_graph_add_node(graph, &node, &edge.to));
}

int main(void) {
    EXPECT(setrlimit(RLIMIT_AS, &(struct rlimit){MEMORY, MEMORY}) == 0);
    grid = level("...");
    OK(ww_swarm_create(grid, NULL, &swarm));
    OK(ww_graph_create(&graph));
    grids_and_swarms();
    graphs();
    return EXIT_SUCCESS;
}
