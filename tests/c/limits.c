// Goes just past each limit of docs/limits.md, with too little memory and time to do the work before refusing it.

#include <sys/resource.h>

#include "check.h"

#define TOO_MANY(call) EXPECT((call) == WW_LIMIT_EXCEEDED)
#define OUT_OF_RANGE(call) EXPECT((call) == WW_INVALID_ARGUMENT && strstr(ww_last_message(), "must be from"))

enum { MEMORY = 1 << 30, SECONDS = 30, ITEMS = 1 << 24, AGENTS = 1 << 22 };

// Refused counts are never read, so one array of zeros serves for all.
static void *zeros;

static void grids(WwGrid grid) {
    EXPECT(ww_grid_set_floor(grid, cell(1000001, 0), 0, 1, 0) == WW_INVALID_ARGUMENT);
    EXPECT(ww_grid_set_floor(grid, (WwCell){0, 100001, 0}, 0, 1, 0) == WW_INVALID_ARGUMENT);
    TOO_MANY(ww_grid_set_floors(grid, &(WwFloorMap){.size = sizeof(WwFloorMap), .width = 8193, .depth = 8192}));
    TOO_MANY(ww_grid_add_blocks(grid, zeros, sizeof(WwBlock), (1 << 26) + 1));
    TOO_MANY(ww_grid_apply_edits(grid, zeros, sizeof(WwEdit), (1 << 26) + 1, NULL));
    WwBlock tower[257];
    for (int storey = 0; storey < 257; storey++) {
        tower[storey] = (WwBlock){{50, 3 * storey, 50}, 1, 0};
    }
    TOO_MANY(ww_grid_add_blocks(grid, tower, sizeof *tower, 257));
    WwBlock *scattered = calloc((1 << 19) + 1, sizeof *scattered);
    EXPECT(scattered != NULL);
    for (int sheet = 0; sheet <= 1 << 19; sheet++) {
        scattered[sheet].cell = cell(sheet % 1024 * 16, sheet / 1024 * 16);
    }
    TOO_MANY(ww_grid_add_blocks(grid, scattered, sizeof *scattered, (1 << 19) + 1));
    free(scattered);
    TOO_MANY(ww_grid_add_area(grid, &(WwArea){.size = sizeof(WwArea), .shape.extent = {4097, 1, 4096}}, NULL));
    TOO_MANY(ww_grid_add_fence(
        grid, &(WwFence){.size = sizeof(WwFence), .place = WW_FENCE_ALONG_SEGMENT, .to.x = 65537}, NULL));
    WwMesh mesh = {sizeof mesh, 3, ITEMS + 1, 0, zeros, zeros, NULL, NULL};
    TOO_MANY(ww_grid_bake(grid, &mesh, NULL));
    mesh = (WwMesh){sizeof mesh, 3, 1, 0, (WwVec3[]){{0, 0, 0}, {0, 0, 8193}, {8193, 0, 0}}, NULL, NULL, NULL};
    TOO_MANY(ww_grid_bake(grid, &mesh, NULL));
    OUT_OF_RANGE(ww_grid_set_floor(grid, cell(0, 0), 0, 10001, 0));
    OUT_OF_RANGE(ww_grid_prepare(grid, &(WwMover){sizeof(WwMover), 1, 17, 0, 0, 0}, 1, NULL));
    OUT_OF_RANGE(ww_grid_prepare(grid, &(WwMover){sizeof(WwMover), 1.1e7f, 1, 0, 0, 0}, 1, NULL));
    WwGridOptions options;
    OK(ww_grid_options_init(&options, sizeof options));
    options.cell_size.x = 0.0009f;
    OUT_OF_RANGE(ww_grid_create(&options, &grid));
}

static void swarms(WwGrid grid) {
    WwSwarm swarm;
    WwWorkers workers;
    WwId group;
    OK(ww_swarm_create(grid, NULL, &swarm));
    for (int count = 0; count < 1024; count++) {
        OK(ww_swarm_add_group(swarm, NULL, NULL, &group));
    }
    TOO_MANY(ww_swarm_add_group(swarm, NULL, NULL, &group));
    TOO_MANY(ww_swarm_add_agents(swarm, group, zeros, AGENTS + 1, NULL, NULL));
    TOO_MANY(ww_swarm_set_targets(swarm, group, zeros, 4097));
    TOO_MANY(ww_swarm_set_discs(swarm, zeros, 257));
    OUT_OF_RANGE(ww_swarm_step(swarm, 1.1e9));
    OUT_OF_RANGE(ww_workers_create(257, &workers));
    OK(ww_swarm_destroy(swarm));
}

static void graphs(void) {
    WwGraph graph;
    WwNode node = {.size = sizeof node, .position.x = 1.1e7f, .flags = WW_NODE_START | WW_NODE_END};
    WwEdge edge = {.size = sizeof edge, .weight = 1.1e9f};
    OK(ww_graph_create(&graph));
    OUT_OF_RANGE(ww_graph_add_node(graph, &node, &edge.from));
    node.position.x = 0;
    OK(ww_graph_add_node(graph, &node, &edge.from));
    edge.to = edge.from;
    OUT_OF_RANGE(ww_graph_add_edge(graph, &edge, NULL));
    edge.weight = 1;
    OK(ww_graph_add_edge(graph, &edge, NULL));
    WwWalkers walkers;
    uint32_t count;
    OK(ww_walkers_create(graph, NULL, &walkers));
    TOO_MANY(ww_walkers_spawn(walkers, NULL, ITEMS + 1, NULL));
    TOO_MANY(ww_walkers_preview_flow(walkers, NULL, 0, (1 << 28) + 1, NULL, 0, 0, &count));
    // Within the limit, but not within the memory.
    EXPECT(ww_walkers_spawn(walkers, NULL, ITEMS, NULL) == WW_OUT_OF_MEMORY);
    WwConvoys convoys;
    WwPlan plan;
    WwConvoyRequest request;
    OK(ww_convoys_create(graph, &convoys));
    OK(ww_plan_create(&plan));
    OK(ww_convoy_request_init(&request, sizeof request));
    request.length = 1;
    request.candidates = 4097;
    OUT_OF_RANGE(ww_convoys_plan(convoys, &request, plan));
}

int main(void) {
    zeros = calloc(3 * ((size_t)ITEMS + 1), sizeof(uint32_t));
    EXPECT(zeros != NULL);
    EXPECT(setrlimit(RLIMIT_AS, &(struct rlimit){MEMORY, MEMORY}) == 0);
    EXPECT(setrlimit(RLIMIT_CPU, &(struct rlimit){SECONDS, SECONDS}) == 0);
    WwGrid grid = level("...");
    uint64_t before = checksum(grid);
    grids(grid);
    swarms(grid);
    graphs();
    EXPECT(checksum(grid) == before);
    return EXIT_SUCCESS;
}
