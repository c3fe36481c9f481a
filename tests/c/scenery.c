// Bodies, scenery, bake jobs and leaps, from C.

#include "check.h"

static WwColliderOptions placed(float x, float y, float z) {
    WwColliderOptions options;
    OK(ww_collider_options_init(&options, sizeof options));
    options.origin = (WwVec3){x, y, z};
    return options;
}

static WwMover with_body(uint32_t body) {
    WwMover mover;
    OK(ww_mover_init(&mover, sizeof mover));
    mover.speed = 5;
    mover.body = body;
    return mover;
}

static void bake(WwGrid grid, WwScenery scenery) {
    WwBakeJob job;
    OK(ww_bake_job_create(grid, scenery, NULL, NULL, 0, &job));
    OK(ww_bake_job_finish(job));
    OK(ww_bake_job_destroy(job));
}

static WwGrid grid_for_a_person(uint32_t side_view) {
    WwBody body;
    WwLayout layout;
    WwGrid grid;
    OK(ww_body_init(&body, sizeof body));
    OK(ww_layout_init(&layout, sizeof layout));
    layout.side_view = side_view;
    OK(ww_grid_create_for_bodies(&body, sizeof body, 1, &layout, &grid));
    return grid;
}

static int stands_at(WwGrid grid, float x, float y, float z) {
    const WwMover mover = with_body(1);
    const WwVec3 place = {x, y, z};
    WwCell found;
    OK(ww_grid_cell_at(grid, place, &found));
    static WwCell floors[1 << 16];
    uint32_t count;
    OK(ww_grid_list_floors(grid, &mover, floors, sizeof *floors, 1 << 16, &count));
    while (count > 0 && memcmp(&floors[count - 1], &found, sizeof found) != 0) {
        count--;
    }
    return count > 0;
}

static void a_jumper_crosses_a_gap_that_stops_a_walker(void) {
    const WwGrid grid = grid_for_a_person(0);
    WwBody jumper, read = {.size = sizeof read};
    uint32_t number, count, done = 0;
    OK(ww_body_init(&jumper, sizeof jumper));
    jumper.jump_height = 1;
    OK(ww_grid_add_body(grid, &jumper, &number));
    OK(ww_grid_get_body(grid, number, &read));
    EXPECT(number == 2 && read.radius == jumper.radius && read.jump_height == jumper.jump_height);
    EXPECT(ww_grid_get_body(grid, 3, &read) == WW_UNKNOWN_ID);

    WwScenery scenery;
    const WwColliderOptions near = placed(0, -0.5f, 0), far = placed(6, -0.5f, 0);
    OK(ww_scenery_create(&scenery));
    OK(ww_scenery_add_box(scenery, (WwVec3){4, 1, 4}, &near));
    OK(ww_scenery_add_box(scenery, (WwVec3){4, 1, 4}, &far));

    WwBakeRequest request;
    WwBakeJob job;
    WwWorkers workers;
    const WwVec3 home = {0, 0, 0};
    const uint64_t empty = checksum(grid);
    float progress;
    OK(ww_bake_request_init(&request, sizeof request));
    OK(ww_bake_job_create(grid, scenery, &request, &home, 1, &job));
    OK(ww_scenery_destroy(scenery));
    OK(ww_bake_job_advance(job, 1000, &done));
    OK(ww_bake_job_get_progress(job, &progress));
    EXPECT(!done && progress > 0 && progress < 1);
    OK(ww_bake_job_get_trimmed(job, &count));
    EXPECT(count == 0);
    OK(ww_workers_create(2, &workers));
    OK(ww_bake_job_advance_on(job, workers, WW_UNLIMITED, &done));
    EXPECT(done && checksum(grid) == empty);
    OK(ww_bake_job_finish(job));

    WwGridInfo info = {.size = sizeof info};
    OK(ww_grid_get_info(grid, &info));
    EXPECT(info.body_count == 2 && info.cell_size.x == 0.2f && !info.is_side_view);

    WwRoute route;
    WwRouteQuery query;
    WwRoutePoint points[64];
    const WwMover walker = with_body(1), leaper = with_body(2);
    OK(ww_route_create(grid, &route));
    OK(ww_route_query_init(&query, sizeof query));
    query.to = (WwVec3){6, 0, 0};
    EXPECT(ww_route_find(route, &query, &walker) == WW_NO_ROUTE);
    OK(ww_route_find(route, &query, &leaper));
    OK(ww_route_list_points(route, points, sizeof *points, 64, &count));
    int jumps = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (points[index].gait == WW_GAIT_JUMP) {
            NEAR(points[index].launch.y, sqrt(2 * 9.8));
            EXPECT(points[index].launch.x > 2 && points[index].helper_edge == 0);
            jumps++;
        }
    }
    EXPECT(jumps == 1);
    OK(ww_route_destroy(route));
    OK(ww_workers_destroy(workers));
    OK(ww_grid_destroy(grid));
    EXPECT(ww_bake_job_finish(job) == WW_OWNER_DESTROYED);
    OK(ww_bake_job_destroy(job));
}

static void each_solid_carries_a_floor_on_its_top(void) {
    const WwGrid grid = grid_for_a_person(0);
    const WwVec3 slab[] = {{-2, 1.1f, -2}, {2, 1.1f, -2}, {2, 1.1f, 2}, {-2, 1.1f, 2}, {0, 0, 0}};
    const uint32_t downward[] = {0, 1, 2, 0, 2, 3}, around[] = {0, 1, 2, 3}, four = 4;
    const float heights[] = {0.55f, 0.55f, 0.55f, 0.55f, 0.55f, 0.55f};
    const uint8_t holes[] = {0, 1};
    WwScenery scenery;
    WwMesh mesh;
    uint32_t count;
    OK(ww_scenery_create(&scenery));
    OK(ww_mesh_init(&mesh, sizeof mesh));
    mesh.vertices = slab;
    mesh.vertex_count = 4;
    mesh.indices = downward;
    mesh.triangle_count = 2;

    WwColliderOptions options = placed(0, 0, 0);
    OK(ww_scenery_add_sphere(scenery, 3.1f, &options));
    options.origin.x = 10;
    OK(ww_scenery_add_capsule(scenery, 3, 8.2f, &options));
    options.origin.x = 20;
    OK(ww_scenery_add_cylinder(scenery, 2, 4.2f, &options));
    options.origin.x = 30;
    OK(ww_scenery_add_hull(scenery, slab, 5, &options));
    options.origin.x = 40;
    OK(ww_scenery_add_mesh(scenery, &mesh, 1, &options));
    options.origin.x = 50;
    OK(ww_scenery_add_navmesh(scenery, slab, 4, around, 4, &four, 1, 0, &options));
    options.origin.x = 60;
    options.x_axis.x = options.z_axis.z = 4;
    options.y_axis.y = 2;
    OK(ww_scenery_add_height_map(scenery, 3, heights, 6, holes, 2, &options));
    EXPECT(ww_scenery_add_sphere(scenery, -1, NULL) == WW_INVALID_ARGUMENT && strstr(ww_last_message(), "sphere"));
    OK(ww_scenery_get_collider_count(scenery, &count));
    EXPECT(count == 7);

    bake(grid, scenery);
    EXPECT(stands_at(grid, 0, 3.1f, 0) && stands_at(grid, 10, 4.1f, 0) && stands_at(grid, 20, 2.1f, 0));
    EXPECT(stands_at(grid, 30, 1.1f, 0) && stands_at(grid, 40, 1.1f, 0) && stands_at(grid, 50, 1.1f, 0));
    EXPECT(stands_at(grid, 62, 1.1f, 2) && !stands_at(grid, 66, 1.1f, 2));
    OK(ww_scenery_destroy(scenery));
    OK(ww_grid_destroy(grid));
}

static void flat_shapes_are_floors_or_walls(void) {
    const WwGrid grid = grid_for_a_person(0);
    const WwVec2 yard[] = {{0, 0}, {10, 0}, {10, 10}, {0, 10}};
    WwColliderOptions floor = placed(0, 0, 0), pillar = placed(3, 0, 3);
    WwScenery scenery;
    floor.role = WW_ROLE_FLOOR;
    OK(ww_scenery_create(&scenery));
    OK(ww_scenery_add_polygon(scenery, yard, 4, &floor));
    OK(ww_scenery_add_circle(scenery, 1, &pillar));
    OK(ww_scenery_add_segment(scenery, (WwVec2){7, 0}, (WwVec2){7, 8}, 0, NULL));
    bake(grid, scenery);
    EXPECT(stands_at(grid, 5, 0.1f, 5) && stands_at(grid, 7.1f, 0.1f, 9.1f));
    EXPECT(!stands_at(grid, 3, 0.1f, 3) && !stands_at(grid, 7.1f, 0.1f, 4));
    OK(ww_scenery_destroy(scenery));
    OK(ww_grid_destroy(grid));
}

static void systems_go_over_to_a_grid_that_replaces_theirs(void) {
    const WwGrid old = grid_for_a_person(0), fresh = grid_for_a_person(0);
    const WwColliderOptions below = placed(0, -0.5f, 0);
    WwScenery scenery;
    WwSwarm swarm;
    WwDeliveries deliveries;
    WwDesire desire;
    uint64_t empty, filled, small, large;
    uint32_t lost = 1;
    OK(ww_scenery_create(&scenery));
    OK(ww_scenery_checksum(scenery, old, &empty));
    OK(ww_scenery_add_box(scenery, (WwVec3){40, 1, 40}, &below));
    OK(ww_scenery_checksum(scenery, old, &filled));
    EXPECT(empty != filled);
    OK(ww_object_bytes(fresh.id, &small));
    bake(fresh, scenery);
    OK(ww_object_bytes(fresh.id, &large));
    EXPECT(large > small + 10000);

    OK(ww_swarm_create(old, NULL, &swarm));
    OK(ww_deliveries_create(old, NULL, &deliveries));
    OK(ww_desire_create(old, NULL, NULL, &desire));
    OK(ww_grid_adopt_features(fresh, old, &lost));
    EXPECT(lost == 0);
    OK(ww_swarm_move_to(swarm, fresh));
    OK(ww_deliveries_move_to(deliveries, fresh));
    OK(ww_grid_destroy(old));
    OK(ww_swarm_step(swarm, 0.1));
    OK(ww_deliveries_step(deliveries, 0.1));
    EXPECT(ww_desire_move_to(desire, fresh) == WW_OWNER_DESTROYED);
    EXPECT(ww_object_bytes(old.id, &small) == WW_INVALID_HANDLE);
    OK(ww_desire_destroy(desire));
    OK(ww_deliveries_destroy(deliveries));
    OK(ww_swarm_destroy(swarm));
    OK(ww_scenery_destroy(scenery));
    OK(ww_grid_destroy(fresh));
}

int main(void) {
    a_jumper_crosses_a_gap_that_stops_a_walker();
    each_solid_carries_a_floor_on_its_top();
    flat_shapes_are_floors_or_walls();
    systems_go_over_to_a_grid_that_replaces_theirs();
    return EXIT_SUCCESS;
}
