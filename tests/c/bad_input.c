// Each bad call must give its status, name its cause, and leave the grid as it was.

#include "check.h"

static WwGrid grid;
static uint64_t intact;

#define REFUSED(call, status, words)                                                                                   \
    EXPECT((call) == (status) && strstr(ww_last_message(), words) && checksum(grid) == intact)
#define INVALID(call, words) REFUSED(call, WW_INVALID_ARGUMENT, words)

static void handles(void) {
    WwGrid stale = level("."), other;
    WwSwarm swarm;
    OK(ww_swarm_create(stale, NULL, &swarm));
    OK(ww_grid_destroy(stale));
    OK(ww_grid_create(NULL, &other));
    REFUSED(ww_grid_destroy(stale), WW_INVALID_HANDLE, "stale");
    REFUSED(ww_grid_destroy((WwGrid){0}), WW_INVALID_HANDLE, "zero");
    REFUSED(ww_grid_destroy((WwGrid){swarm.id}), WW_INVALID_HANDLE, "swarm");
    REFUSED(ww_swarm_step(swarm, 0.1), WW_OWNER_DESTROYED, "destroyed");
    OK(ww_swarm_destroy(swarm));
    OK(ww_grid_destroy(other));
}

static void queries(void) {
    double seconds;
    INVALID(ww_grid_shortest_time(grid, at(0, 0), at(1, 0), NULL, NULL), "out_seconds is null");
    INVALID(ww_grid_shortest_time(grid, at(NAN, 0), at(2, 1), NULL, &seconds), "start is (NaN");
    INVALID(ww_grid_shortest_time(grid, at(2, 1), at(0, INFINITY), NULL, &seconds), "goal is (0.5, 0.0, inf)");
    REFUSED(ww_grid_shortest_time(grid, at(0, 0), at(9, 0), NULL, &seconds), WW_NO_ROUTE, "nearest floor, (3, 0, 0)");
    REFUSED(ww_grid_shortest_time(grid, at(-3e38f, 3e38f), at(0, 0), NULL, &seconds), WW_NO_ROUTE, "start");
    REFUSED(ww_grid_shortest_time(grid, at(0, 0), at(2, 1), NULL, &seconds), WW_NO_ROUTE, "goal (2.5, 0.0, 1.5)");

    WwMover mover;
    const float speeds[] = {0, -1, NAN, INFINITY};
    OK(ww_mover_init(&mover, sizeof mover));
    for (int index = 0; index < 4; index++) {
        mover.speed = speeds[index];
        INVALID(ww_grid_shortest_time(grid, at(0, 0), at(1, 0), &mover, &seconds), "speed is");
    }
    mover.speed = 1;
    mover.size_in_cells = 0;
    INVALID(ww_grid_shortest_time(grid, at(0, 0), at(1, 0), &mover, &seconds), "size is 0");
    INVALID(ww_grid_shortest_time(grid, at(0, 0), at(1, 0), &(WwMover){0}, &seconds), "size of mover is 0");

    WwCell cells[2];
    uint32_t count;
    REFUSED(ww_grid_list_floors(grid, NULL, cells, sizeof *cells, 2, &count), WW_BUFFER_TOO_SMALL, "there are 7");
    INVALID(ww_grid_nearest_goal(grid, at(0, 0), NULL, 2, NULL, &count, NULL), "goals is null");
    WwRoute route;
    OK(ww_route_create(grid, &route));
    REFUSED(ww_route_advance(route, 1, &count), WW_NOT_READY, "no route has been found");
    OK(ww_route_destroy(route));
}

static void building(void) {
    WwGrid made;
    WwGridOptions options;
    OK(ww_grid_options_init(&options, sizeof options));
    options.diagonals = 9;
    INVALID(ww_grid_create(&options, &made), "diagonals is 9");
    options.diagonals = 0;
    options.cell_size.z = 0;
    INVALID(ww_grid_create(&options, &made), "cell_size.z is 0");

    REFUSED(ww_grid_load_text(grid, "###\n##", 6, NULL), WW_BAD_TEXT, "line 2: the row has 2 cells");
    REFUSED(ww_grid_load_text(grid, "#\n\xff", 3, NULL), WW_BAD_TEXT, "line 2: the text is not UTF-8");
    WwFloorMap map;
    OK(ww_floor_map_init(&map, sizeof map));
    map.width = map.depth = 0xffffffff;
    REFUSED(ww_grid_set_floors(grid, &map), WW_LIMIT_EXCEEDED, "the limit is 67108864");
    map.width = 3;
    map.depth = 1;
    map.costs = (float[]){0, 2, NAN};
    INVALID(ww_grid_set_floors(grid, &map), "costs[2]: cost factor is NaN");
    map.first.x = INT32_MAX;
    INVALID(ww_grid_set_floors(grid, &map), "outside any grid");

    WwVec3 corners[] = {{0, 0, 0}, {0, 0, 4}, {4, 0, 0}};
    WwMesh mesh = {.size = sizeof mesh, .vertex_count = 3, .triangle_count = 1, .vertices = corners};
    mesh.indices = (uint32_t[]){0, 1, 3};
    INVALID(ww_grid_bake(grid, &mesh, NULL), "indices[2] is 3");
    mesh.indices = NULL;
    corners[1].y = NAN;
    INVALID(ww_grid_bake(grid, &mesh, NULL), "vertices[1]");
    corners[1] = (WwVec3){9e5f, 0, 9e5f};
    REFUSED(ww_grid_bake(grid, &mesh, NULL), WW_LIMIT_EXCEEDED, "too many");
}

static void edits(void) {
    INVALID(ww_grid_set_floor(grid, cell(0, 0), 0, -1, 0), "cost factor is -1");
    INVALID(ww_grid_set_block(grid, cell(INT32_MIN, 0), 1, 0), "outside any grid");
    REFUSED(ww_grid_remove_floor(grid, cell(40, 0)), WW_OFF_GRID, "cell to remove");
    INVALID(ww_grid_forbid_connection(grid, cell(0, 0), cell(3, 0), 0, NULL), "do not share a side");
    REFUSED(ww_grid_forbid_connection(grid, cell(3, 0), cell(4, 0), 0, NULL), WW_OFF_GRID, "fence cell");
    REFUSED(ww_grid_remove_feature(grid, 12), WW_UNKNOWN_ID, "id 12");

    WwHelperEdge edge;
    OK(ww_helper_edge_init(&edge, sizeof edge));
    edge.to = (WwVec3){1.5f, 3.5f, 0.5f};
    REFUSED(ww_grid_add_helper_edge(grid, &edge, NULL), WW_OFF_GRID, "end (1.5, 3.5, 0.5) is 3.50 from the nearest");
    edge.price = -1;
    INVALID(ww_grid_add_helper_edge(grid, &edge, NULL), "price is -1");

    WwArea area;
    OK(ww_area_init(&area, sizeof area));
    INVALID(ww_grid_add_area(grid, &area, NULL), "size.x is 0");
    area.shape.extent = (WwVec3){1e6f, 1, 1e6f};
    REFUSED(ww_grid_add_area(grid, &area, NULL), WW_LIMIT_EXCEEDED, "cells under one shape");
    area.shape.extent = (WwVec3){2, 1, 2};
    WwEdit batch[] = {
        {.kind = WW_EDIT_SET_BLOCK, .cell = cell(99, 99), .cost = 1},
        {.kind = WW_EDIT_AREA, .feature = &area},
        {.kind = WW_EDIT_REMOVE_FLOOR, .cell = cell(3, 0)},
        {.kind = WW_EDIT_REMOVE_FEATURE, .id = 5},
    };
    REFUSED(ww_grid_apply_edits(grid, batch, sizeof *batch, 4, NULL), WW_UNKNOWN_ID, "edits[3]");
    INVALID(ww_grid_apply_edits(grid, batch, 0, 4, NULL), "stride of edits is 0");
    batch[2].kind = 99;
    INVALID(ww_grid_apply_edits(grid, batch, sizeof *batch, 4, NULL), "edits[2]: kind is 99");
}

static void swarms(void) {
    WwSwarm swarm;
    WwId group, id;
    uint64_t before, after;
    WwVec3 places[] = {at(0, 0), at(NAN, 0)};
    OK(ww_swarm_create(grid, NULL, &swarm));
    OK(ww_swarm_add_group(swarm, NULL, NULL, &group));
    OK(ww_swarm_add_agents(swarm, group, places, 1, NULL, &id));
    OK(ww_swarm_remove_agents(swarm, &id, 1));
    OK(ww_swarm_add_agents(swarm, group, places, 1, NULL, NULL));
    OK(ww_swarm_checksum(swarm, &before));

    REFUSED(ww_swarm_remove_agents(swarm, &id, 1), WW_UNKNOWN_ID, "no agent");
    REFUSED(ww_swarm_set_targets(swarm, group + 1, places, 1), WW_UNKNOWN_ID, "no group");
    INVALID(ww_swarm_add_agents(swarm, group, places, 2, NULL, NULL), "positions[1]");
    INVALID(ww_swarm_set_targets(swarm, group, places, 2), "targets[1]");
    INVALID(ww_swarm_step(swarm, -1), "seconds is -1");
    INVALID(ww_swarm_set_options(swarm, &(WwSwarmOptions){.size = 8, .techniques = 1U << 30}), "techniques");
    WwAgentOptions options;
    OK(ww_agent_options_init(&options, sizeof options));
    options.radius = -1;
    INVALID(ww_swarm_add_agents(swarm, group, places, 1, &options, NULL), "radius is -1");
    options.radius = 0.6f;
    INVALID(ww_swarm_add_agents(swarm, group, places, 1, &options, NULL), "greater size");
    OK(ww_swarm_checksum(swarm, &after));
    EXPECT(before == after);
    OK(ww_swarm_destroy(swarm));
}

int main(void) {
    grid = level("....\n"
                 "..#.");
    intact = checksum(grid);
    handles();
    queries();
    building();
    edits();
    swarms();
    double seconds;
    OK(ww_grid_shortest_time(grid, at(0, 0), at(3, 1), NULL, &seconds));
    NEAR(seconds, 4);
    OK(ww_grid_destroy(grid));
    return EXIT_SUCCESS;
}
