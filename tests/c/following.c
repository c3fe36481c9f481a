// A follower, an update of a bake, and what an editor draws.

#include "check.h"

// Two platforms with a gap between, the second at some height.
static WwScenery platforms(float height) {
    WwScenery scenery;
    WwColliderOptions place;
    OK(ww_scenery_create(&scenery));
    OK(ww_collider_options_init(&place, sizeof place));
    for (int side = 0; side < 2; side++) {
        place.origin = side ? (WwVec3){8, height - 0.5f, 0} : (WwVec3){0, -0.5f, 0};
        OK(ww_scenery_add_box(scenery, (WwVec3){6, 1, 4}, &place));
    }
    return scenery;
}

static WwGrid baked_and_updated(void) {
    WwGrid grid;
    WwBody body;
    WwBakeJob job;
    WwPair bounds;
    WwScenery earlier = platforms(9), later = platforms(0.5f);
    OK(ww_body_init(&body, sizeof body));
    body.jump_height = 1;
    OK(ww_grid_create_for_bodies(&body, sizeof body, 1, NULL, &grid));
    OK(ww_bake_job_create(grid, earlier, NULL, NULL, 0, &job));
    OK(ww_bake_job_finish(job));
    OK(ww_bake_job_create_update(grid, earlier, later, NULL, &job));
    OK(ww_bake_job_finish(job));
    OK(ww_scenery_append(later, earlier));
    OK(ww_scenery_get_bounds(later, grid, &bounds));
    EXPECT(bounds.from.x == -3 && bounds.to.y == 9);
    return grid;
}

static void it_is_drawn(WwGrid grid) {
    WwFloorPatch patches[64];
    WwPair lines[256];
    WwShape box;
    uint32_t count;
    OK(ww_grid_list_floor_patches(grid, NULL, patches, sizeof *patches, 64, &count));
    EXPECT(count > 1 && patches[0].region == 0 && patches[0].a.y <= 0.5f);
    OK(ww_grid_list_leap_lines(grid, NULL, lines, sizeof *lines, 256, &count));
    EXPECT(count > 0 && lines[0].to.y > lines[0].from.y);
    OK(ww_grid_box_around(grid, at(0, 0), (WwVec3){0, 0, -3}, (WwVec3){0, 1, 0}, (WwVec3){2, 0, 0}, &box));
    EXPECT(box.extent.x == 6 && box.extent.y == 2 && box.extent.z == 4);
}

// Each platform is 6 by 4, and the body keeps its radius of 0.4 from the drop.
static void its_walls_go_round_the_platforms(WwGrid grid) {
    WwFloorEdge edges[128];
    uint32_t count;
    float length = 0;
    OK(ww_grid_list_floor_edges(grid, NULL, edges, sizeof *edges, 128, &count));
    for (uint32_t index = 0; index < count; index++) {
        WwFloorEdge edge = edges[index];
        length += edge.is_wall ? hypotf(edge.to.x - edge.from.x, edge.to.z - edge.from.z) : 0;
    }
    EXPECT(fabsf(length - 4 * (5.2f + 3.2f)) < 0.5f);
}

static void a_follower_jumps_the_gap(WwGrid grid) {
    WwFollower follower;
    WwFollowerOptions options;
    WwSteering steering;
    WwRoutePoint points[8];
    WwVec3 feet = {0, 0, 0};
    uint32_t events = 0, count;
    OK(ww_follower_options_init(&options, sizeof options));
    OK(ww_follower_create(grid, NULL, NULL, &follower));
    options.stop_distance = 1;
    OK(ww_follower_set_options(follower, &options, NULL));
    OK(ww_follower_set_destination(follower, (WwVec3){9, 0.5f, 0}));
    for (int frame = 0; frame < 600; frame++) {
        OK(ww_follower_step(follower, feet, WW_FOOTING_WEIGHTLESS, 0.02, &steering, sizeof steering));
        feet.x += steering.velocity.x * 0.02f;
        feet.y += steering.velocity.y * 0.02f;
        feet.z += steering.velocity.z * 0.02f;
        events |= steering.events;
    }
    EXPECT(fabsf(feet.x - 8) < 0.1f && steering.state == WW_AGENT_ARRIVED && steering.is_reachable);
    EXPECT((events & WW_FOLLOWER_LEAP_STARTED) && !(events & WW_FOLLOWER_STUCK));
    OK(ww_follower_list_points(follower, points, sizeof *points, 8, &count));
    EXPECT(count >= 3);
    OK(ww_follower_end_ride(follower));
    OK(ww_follower_clear_destination(follower));
    OK(ww_follower_step(follower, feet, WW_FOOTING_GROUNDED, 0.02, &steering, sizeof steering));
    EXPECT(steering.state == WW_AGENT_IDLE);
    OK(ww_follower_steer(follower, (WwVec3){0.1f, -2, 0}, &feet));
    EXPECT(feet.x == 0 && feet.y == -2);
    OK(ww_follower_destroy(follower));
}

// Steps until it is in this state, and gives its checksum there.
static uint64_t follow_until(WwFollower follower, WwVec3 *feet, uint32_t state) {
    WwSteering steering;
    uint64_t sum;
    for (int frame = 0; frame == 0 || steering.state != state; frame++) {
        EXPECT(frame < 1000);
        OK(ww_follower_step(follower, *feet, WW_FOOTING_WEIGHTLESS, 0.02, &steering, sizeof steering));
        feet->x += steering.velocity.x * 0.02f;
        feet->y += steering.velocity.y * 0.02f;
        feet->z += steering.velocity.z * 0.02f;
    }
    OK(ww_follower_checksum(follower, &sum));
    return sum;
}

static void it_goes_on_from_a_save_or_a_snapshot_in_mid_jump(WwGrid grid) {
    WwFollower follower, loaded;
    WwSnapshot snapshot;
    WwVec3 in_the_air = {0, 0, 0};
    uint8_t bytes[1024];
    uint32_t count;
    OK(ww_follower_create(grid, NULL, NULL, &follower));
    OK(ww_follower_set_destination(follower, (WwVec3){9, 0.5f, 0}));
    uint64_t leaping = follow_until(follower, &in_the_air, WW_AGENT_LEAPING);
    OK(ww_follower_save(follower, bytes, sizeof bytes, &count));
    OK(ww_snapshot_create(&snapshot));
    OK(ww_follower_take_snapshot(follower, snapshot));
    WwVec3 feet = in_the_air;
    uint64_t arrived = follow_until(follower, &feet, WW_AGENT_ARRIVED);
    EXPECT(arrived != leaping);

    OK(ww_follower_load(grid, bytes, count, &loaded));
    feet = in_the_air;
    EXPECT(follow_until(loaded, &feet, WW_AGENT_ARRIVED) == arrived);
    OK(ww_follower_restore(loaded, bytes, count));
    feet = in_the_air;
    EXPECT(follow_until(loaded, &feet, WW_AGENT_ARRIVED) == arrived);
    OK(ww_follower_roll_back(follower, snapshot));
    feet = in_the_air;
    EXPECT(follow_until(follower, &feet, WW_AGENT_ARRIVED) == arrived);
    OK(ww_snapshot_destroy(snapshot));
    OK(ww_follower_destroy(loaded));
    OK(ww_follower_destroy(follower));
}

static void a_character_in_a_swarm_jumps_the_gap(WwGrid grid) {
    WwSwarm swarm;
    WwSteering steering;
    WwId group, id;
    WwVec3 feet = {0, 0, 0}, velocity, still = {0, 0, 0};
    const WwVec3 goal = {9, 0.5f, 0};
    const uint32_t footing = WW_FOOTING_WEIGHTLESS;
    uint32_t events = 0;
    OK(ww_swarm_create(grid, NULL, &swarm));
    OK(ww_swarm_add_group(swarm, NULL, NULL, &group));
    OK(ww_swarm_add_agents(swarm, group, &feet, 1, NULL, &id));
    EXPECT(ww_swarm_take_steering(swarm, id, &steering, sizeof steering) == WW_INVALID_ARGUMENT);
    OK(ww_swarm_set_follower_options(swarm, &id, 1, NULL));
    OK(ww_swarm_set_destinations(swarm, &id, &goal, 1));
    for (int frame = 0; frame < 600; frame++) {
        OK(ww_swarm_set_positions(swarm, &id, &feet, 1));
        OK(ww_swarm_set_footings(swarm, &id, &footing, 1));
        OK(ww_swarm_step(swarm, 0.02));
        OK(ww_swarm_take_steering(swarm, id, &steering, sizeof steering));
        OK(ww_swarm_steer(swarm, &id, &still, 1, &velocity));
        EXPECT(velocity.x == steering.velocity.x);
        feet.x += steering.velocity.x * 0.02f;
        feet.y += steering.velocity.y * 0.02f;
        feet.z += steering.velocity.z * 0.02f;
        events |= steering.events;
    }
    EXPECT(fabsf(feet.x - 9) < 0.11f && steering.state == WW_AGENT_ARRIVED);
    EXPECT((events & WW_FOLLOWER_LEAP_STARTED) && (events & WW_FOLLOWER_ARRIVED));
    OK(ww_swarm_destroy(swarm));
}

static void a_ferry_counts_its_mean_wait(void) {
    WwGrid grid;
    WwGridPose pose;
    WwExtraFloor deck;
    WwHelperEdge edge;
    WwId id;
    double seconds;
    OK(ww_grid_create(NULL, &grid));
    OK(ww_grid_load_text(grid, "..______..", 10, NULL));
    OK(ww_grid_get_pose(grid, &pose, sizeof pose));
    EXPECT(pose.x_axis.x == 1 && pose.origin.x == 0);
    OK(ww_extra_floor_init(&deck, sizeof deck));
    deck.shape.center = (WwVec3){3, -0.5f, 0.5f};
    deck.shape.extent = (WwVec3){2, 1, 1};
    deck.is_vehicle = 1;
    OK(ww_helper_edge_init(&edge, sizeof edge));
    OK(ww_grid_add_extra_floor(grid, &deck, &edge.vehicle));
    edge.from = (WwVec3){1.5f, 0, 0.5f};
    edge.to = (WwVec3){8.5f, 0, 0.5f};
    edge.price = 3;
    edge.period = 1;
    edge.stay = 2;
    EXPECT(ww_grid_add_helper_edge(grid, &edge, &id) == WW_INVALID_ARGUMENT);
    edge.period = 10;
    OK(ww_grid_add_helper_edge(grid, &edge, &id));
    OK(ww_grid_shortest_time(grid, edge.from, edge.to, NULL, &seconds));
    EXPECT(fabs(seconds - 6.2) < 0.01);
    OK(ww_grid_destroy(grid));
}

int main(void) {
    WwGrid grid = baked_and_updated();
    it_is_drawn(grid);
    its_walls_go_round_the_platforms(grid);
    a_follower_jumps_the_gap(grid);
    it_goes_on_from_a_save_or_a_snapshot_in_mid_jump(grid);
    a_character_in_a_swarm_jumps_the_gap(grid);
    a_ferry_counts_its_mean_wait();
    return EXIT_SUCCESS;
}
