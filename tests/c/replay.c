// One recorded game with all five systems, a bake, bodies, a follower, orders, streaming and rollback. Every platform
// must print the same checksums.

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
    report("swarm", sum); // prints swarm 241d6caa95007f32
    OK(ww_swarm_save(swarm, save, sizeof save, &count));
    report("save", hash(save, count)); // prints save cd1931eeb1017042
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
    report("walkers", sum); // prints walkers 02c5946590583bd8
}

// Below, positions are multiplied only by powers of two, so that a compiler which fuses a multiply and an add changes
// nothing.
static const float TICK = 1.0f / 32;

static WwVec3 in_the_town(void) {
    float x = (float)random_below(320) / 8;
    return (WwVec3){x, 0, (float)random_below(192) / 8};
}

static WwColliderOptions placed(WwVec3 origin) {
    WwColliderOptions options;
    OK(ww_collider_options_init(&options, sizeof options));
    options.origin = origin;
    return options;
}

// Turned crates and round pillars on a plain of 40 by 24, with a ramp to one deck and a ladder to another.
static WwScenery town(void) {
    WwScenery scenery;
    OK(ww_scenery_create(&scenery));
    WwColliderOptions place = placed((WwVec3){20, -0.5f, 12});
    OK(ww_scenery_add_box(scenery, (WwVec3){40, 1, 24}, &place));
    for (int index = 0; index < 24; index++) {
        place = placed(in_the_town());
        place.x_axis = (WwVec3){0.8f, 0, 0.6f};
        place.z_axis = (WwVec3){-0.6f, 0, 0.8f};
        float height = 0.5f + (float)random_below(8) / 2;
        OK(index % 4 ? ww_scenery_add_box(scenery, (WwVec3){2.5f, height, 1.5f}, &place)
                     : ww_scenery_add_cylinder(scenery, 0.7f, height, &place));
    }
    place = placed((WwVec3){10, 1.2f, 20});
    place.x_axis = (WwVec3){0.96f, 0.28f, 0};
    place.y_axis = (WwVec3){-0.28f, 0.96f, 0};
    OK(ww_scenery_add_box(scenery, (WwVec3){10, 0.4f, 3}, &place));
    place = placed((WwVec3){17.7f, 2.6f, 20});
    OK(ww_scenery_add_box(scenery, (WwVec3){6, 0.4f, 5}, &place));
    place = placed((WwVec3){36, 2.5f, 4});
    OK(ww_scenery_add_box(scenery, (WwVec3){4, 5, 4}, &place));
    place = placed((WwVec3){33.9f, 2.5f, 4});
    place.role = WW_ROLE_LADDER;
    OK(ww_scenery_add_box(scenery, (WwVec3){0.2f, 5, 0.6f}, &place));
    return scenery;
}

// For a walker and for a body that jumps and climbs.
static WwGrid baked_town(void) {
    WwBody bodies[2];
    OK(ww_body_init(&bodies[0], sizeof bodies[0]));
    bodies[1] = bodies[0];
    bodies[1].jump_height = 1.2f;
    bodies[1].drop_height = 3;
    bodies[1].climb_speed = 2;
    WwGrid grid;
    WwBakeJob job;
    OK(ww_grid_create_for_bodies(bodies, sizeof *bodies, 2, NULL, &grid));
    OK(ww_bake_job_create(grid, town(), NULL, NULL, 0, &job));
    OK(ww_bake_job_finish(job));
    WwArea mud = {.size = sizeof mud, .shape = {WW_SHAPE_BOX, {24, 0, 10}, {5, 1, 6}, 0.3f, 0}, .cost = 3};
    OK(ww_grid_add_area(grid, &mud, NULL));
    return grid;
}

static WwMover with_body(uint32_t body) {
    WwMover mover;
    OK(ww_mover_init(&mover, sizeof mover));
    mover.speed = 5;
    mover.body = body;
    return mover;
}

static uint64_t mixed(uint64_t sum, const void *data, size_t count) { return sum * 31 + hash(data, count); }

// Routes in every style, to one goal, to the nearest of three and as near as can be, and a slide along each trip.
static uint64_t ask_for_routes(WwGrid grid) {
    static WwRoutePoint points[1024];
    WwRoute route;
    uint64_t sum = 0;
    int found = 0, leaps = 0;
    OK(ww_route_create(grid, &route));
    for (uint32_t trip = 0; trip < 120; trip++) {
        WwMover mover = with_body(1 + trip % 2);
        WwVec3 goals[3];
        WwRouteQuery query;
        OK(ww_route_query_init(&query, sizeof query));
        OK(ww_grid_nearest_point(grid, in_the_town(), &mover, &query.from));
        query.to = in_the_town();
        if (trip % 4 == 3) {
            query.to.y = 4;
            OK(ww_grid_nearest_point(grid, query.to, &mover, &query.to));
        }
        for (int index = 0; index < 3; index++) {
            goals[index] = in_the_town();
        }
        query.by_cells = trip % 5 == 0;
        query.straighten = trip % 5 == 1;
        query.corner_radius = query.wall_margin = trip % 5 == 2 ? 0.5f : 0;
        query.closest = trip % 3 == 0;
        query.goals = goals;
        query.goal_count = trip % 3 == 1 ? 3 : 0;
        uint32_t count = 0;
        if (ww_route_find(route, &query, &mover) == WW_OK) {
            OK(ww_route_list_points(route, points, sizeof *points, 1024, &count));
            found++;
        }
        for (uint32_t index = 0; index < count; index++) {
            leaps += points[index].gait != WW_GAIT_WALK;
        }
        WwVec3 slid;
        OK(ww_grid_slide(grid, query.from, query.to, &mover, &slid));
        sum = mixed(mixed(sum, points, count * sizeof *points), &slid, sizeof slid);
    }
    EXPECT(found > 90);
    EXPECT(leaps > 5);
    return sum;
}

// Up the ramp, down again, and up the ladder.
static uint64_t send_a_follower(WwGrid grid) {
    const WwVec3 stops[] = {{18, 2.8f, 20}, {36, 5, 4}};
    WwMover mover = with_body(2);
    WwFollower follower;
    WwVec3 feet;
    uint64_t sum = 0;
    OK(ww_follower_create(grid, NULL, &mover, &follower));
    OK(ww_grid_nearest_point(grid, at(1, 1), &mover, &feet));
    for (int stop = 0; stop < 2; stop++) {
        WwSteering steering = {0};
        OK(ww_follower_set_destination(follower, stops[stop]));
        for (int step = 0; step < 1000 && !(steering.events & WW_FOLLOWER_ARRIVED); step++) {
            OK(ww_follower_step(follower, feet, WW_FOOTING_WEIGHTLESS, TICK, &steering, sizeof steering));
            feet.x += steering.velocity.x * TICK;
            feet.y += steering.velocity.y * TICK;
            feet.z += steering.velocity.z * TICK;
            sum = mixed(sum, &steering, sizeof steering);
        }
        EXPECT(steering.events & WW_FOLLOWER_ARRIVED);
    }
    return sum;
}

// The north of the town is cleared and laid again under the squads, and a crate is put down among them.
static uint64_t march(WwGrid grid, WwSwarm swarm) {
    static uint8_t region[1 << 19];
    const WwCell first = {0, 0, 0}, last = {207, 0, 47};
    WwArea crate = {.size = sizeof crate, .shape = {WW_SHAPE_BOX, {20, 0, 13}, {2, 2, 2}, 0, 0}};
    uint32_t count;
    OK(ww_grid_save_region(grid, first, last, region, sizeof region, &count));
    for (int step = 0; step < 200; step++) {
        if (step == 30) {
            OK(ww_grid_clear_region(grid, first, last));
        }
        if (step == 60) {
            OK(ww_grid_add_area(grid, &crate, NULL));
        }
        if (step == 90) {
            OK(ww_grid_load_region(grid, region, count, first));
        }
        OK(ww_swarm_step(swarm, TICK));
    }
    uint64_t sum;
    OK(ww_swarm_checksum(swarm, &sum));
    return sum;
}

static WwSwarm two_squads(WwGrid grid) {
    WwSwarm swarm;
    OK(ww_swarm_create(grid, NULL, &swarm));
    for (uint32_t body = 1; body <= 2; body++) {
        WwMover mover = with_body(body);
        WwId group, agents[20];
        OK(ww_swarm_add_group(swarm, NULL, &mover, &group));
        for (int index = 0; index < 20; index++) {
            WwVec3 place;
            OK(ww_grid_nearest_point(grid, in_the_town(), &mover, &place));
            OK(ww_swarm_add_agents(swarm, group, &place, 1, NULL, agents + index));
        }
        OK(ww_swarm_order_move(swarm, agents, 14, body == 1 ? at(30, 16) : at(6, 12), NULL, NULL));
        for (int index = 14; index < 20; index++) {
            WwVec3 destination = in_the_town();
            OK(ww_swarm_set_destinations(swarm, agents + index, &destination, 1));
        }
    }
    return swarm;
}

static void play_on_baked_ground(void) {
    WwGrid grid = baked_town();
    report("bake", checksum(grid));            // prints bake 37f0234714b2493e
    report("routes", ask_for_routes(grid));    // prints routes 3f12b2b43a7ae47b
    report("follower", send_a_follower(grid)); // prints follower 741084aba03cd180

    WwSwarm swarm = two_squads(grid);
    WwSnapshot level_before, swarm_before;
    OK(ww_snapshot_create(&level_before));
    OK(ww_snapshot_create(&swarm_before));
    OK(ww_grid_take_snapshot(grid, level_before));
    OK(ww_swarm_take_snapshot(swarm, swarm_before));
    uint64_t marched = march(grid, swarm);
    report("orders", marched);          // prints orders 545d9f1e5ac973fc
    report("streamed", checksum(grid)); // prints streamed 4b89ac13a04b7dcc
    OK(ww_grid_roll_back(grid, level_before));
    OK(ww_swarm_roll_back(swarm, swarm_before));
    EXPECT(march(grid, swarm) == marched);
    report("rerouted", ask_for_routes(grid)); // prints rerouted a84b7c72c68d248e
}

int main(void) {
    // A release that changes any of the checksums must raise this.
    EXPECT(ww_simulation_version() == 3);
    play_on_the_grid();
    play_on_the_graph();
    play_on_baked_ground();
    return EXIT_SUCCESS;
}
