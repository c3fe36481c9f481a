// Orders an army of three sizes through a gap into a block, and then on into a keep, whose thinner wall it breaks.

#include <stdio.h>
#include <stdlib.h>

#include "wendway.h"

enum { WIDTH = 64, DEPTH = 24, ARMY = 30, STEPS_A_SECOND = 60, BATCH = 64 };

static void check(WwStatus status) {
    if (status != WW_OK) {
        fprintf(stderr, "%s\n", ww_last_message());
        exit(EXIT_FAILURE);
    }
}

static WwVec3 at(int x, int z) { return (WwVec3){(float)x + 0.5f, 0, (float)z + 0.5f}; }

// A wall with a gap, and the north and south sides of the keep.
static WwGrid make_level(void) {
    char text[DEPTH][WIDTH + 1];
    for (int z = 0; z < DEPTH; z++) {
        for (int x = 0; x < WIDTH; x++) {
            int is_wall = (x == 18 && abs(z - 12) > 2) || (x >= 40 && x < 58 && (z == 4 || z == 19));
            text[z][x] = is_wall ? '#' : '.';
        }
        text[z][WIDTH] = '\n';
    }
    WwGrid grid;
    check(ww_grid_create(NULL, &grid));
    check(ww_grid_load_text(grid, (const char *)text, sizeof text, NULL));
    return grid;
}

static WwId add_wall(WwGrid grid, int x, float thickness) {
    WwArea wall;
    check(ww_area_init(&wall, sizeof wall));
    wall.shape = (WwShape){.kind = WW_SHAPE_BOX, .center = {(float)x + 0.5f, 0, 12}, .extent = {thickness, 1, 14}};
    wall.cost = 0;
    WwId id;
    check(ww_grid_add_area(grid, &wall, &id));
    WwBreakable breakable;
    check(ww_breakable_init(&breakable, sizeof breakable));
    breakable.seconds = 10 * thickness;
    check(ww_grid_set_breakable(grid, id, &breakable));
    return id;
}

// A group of its own for each width, in two files.
static void muster(WwSwarm swarm, int width, int count, WwId *ids) {
    WwMover mover;
    check(ww_mover_init(&mover, sizeof mover));
    mover.size_in_cells = (uint32_t)width;
    mover.speed = 4;
    WwId group;
    check(ww_swarm_add_group(swarm, NULL, &mover, &group));
    WwAgentOptions options;
    check(ww_agent_options_init(&options, sizeof options));
    options.radius = 0.35f * (float)width;
    for (int index = 0; index < count; index++) {
        WwVec3 place = at(5 * width - 4 + index % 2 * width, 6 + index / 2 * width);
        check(ww_swarm_add_agents(swarm, group, &place, 1, &options, &ids[index]));
    }
}

// Steps until the whole army has carried out an order. Gives the wall that fell meanwhile, if any did.
static WwId carry_out(WwGrid grid, WwSwarm swarm, WwId order) {
    WwId fallen = 0;
    for (int done = 0, step = 0; done < ARMY; step++) {
        if (step == 120 * STEPS_A_SECOND) {
            fprintf(stderr, "only %d are done\n", done);
            exit(EXIT_FAILURE);
        }
        check(ww_swarm_step(swarm, 1.0 / STEPS_A_SECOND));
        WwSwarmEvent events[BATCH];
        uint32_t count;
        check(ww_swarm_poll_events(swarm, events, sizeof *events, BATCH, &count, NULL));
        for (uint32_t index = 0; index < count; index++) {
            done += events[index].kind == WW_SWARM_EVENT_ORDER_DONE && events[index].order == order;
            // A game would play an attack first.
            if (events[index].kind == WW_SWARM_EVENT_BREAKING && !fallen) {
                fallen = events[index].breakable;
                check(ww_grid_remove_feature(grid, fallen));
            }
        }
    }
    return fallen;
}

int main(void) {
    WwGrid grid = make_level();
    add_wall(grid, 41, 3);
    WwId thin = add_wall(grid, 57, 1);
    WwSwarm swarm;
    check(ww_swarm_create(grid, NULL, &swarm));
    WwId army[ARMY];
    muster(swarm, 1, 20, army);
    muster(swarm, 2, 6, army + 20);
    muster(swarm, 3, 4, army + 26);

    WwOrderOptions options;
    check(ww_order_options_init(&options, sizeof options));
    options.facing = (WwVec3){1, 0, 0};
    WwId order;
    check(ww_swarm_order_move(swarm, army, ARMY, at(29, 12), &options, &order));
    carry_out(grid, swarm, order);
    printf("%d have formed up\n", ARMY); // prints 30 have formed up

    options.formation = WW_FORMATION_HEAP;
    check(ww_swarm_order_move(swarm, army, ARMY, at(50, 12), &options, &order));
    printf("the %s wall fell\n", carry_out(grid, swarm, order) == thin ? "thin" : "thick"); // prints the thin wall fell

    check(ww_swarm_destroy(swarm));
    check(ww_grid_destroy(grid));
    return EXIT_SUCCESS;
}
