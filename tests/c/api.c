// Calls every function as a game would, and checks its answer against one worked out by hand.

#include "check.h"

// Gives -1 for no route.
static double time_of(WwGrid grid, WwVec3 from, WwVec3 to, const WwMover *mover) {
    double seconds = -1;
    WwStatus status = ww_grid_shortest_time(grid, from, to, mover, &seconds);
    EXPECT(status == WW_OK || status == WW_NO_ROUTE);
    return seconds;
}

static void grids_are_built_from_text_arrays_blocks_and_triangles(void) {
    WwGridOptions options;
    OK(ww_grid_options_init(&options, sizeof options));
    options.cell_size = (WwVec3){2, 1, 2};
    WwGrid grid;
    OK(ww_grid_create(&options, &grid));

    WwSymbol mud = {'m', 3, 4, 0};
    WwTextOptions text;
    OK(ww_text_options_init(&text, sizeof text));
    text.symbols = &mud;
    text.symbol_stride = sizeof mud;
    text.symbol_count = 1;
    OK(ww_grid_load_text(grid, ".m", 2, &text));
    WwSymbol chasm = {'#', 0, 0, 1};
    WwGrid divided = level("...");
    uint32_t is_visible;
    text.symbols = &chasm;
    OK(ww_grid_load_text(divided, ".#.", 3, &text));
    OK(ww_grid_is_visible(divided, at(0, 0), at(2, 0), &is_visible));
    EXPECT(is_visible);
    OK(ww_grid_destroy(divided));
    WwFloorInfo ground = {.size = sizeof ground};
    OK(ww_grid_get_floor(grid, cell(1, 0), &ground));
    EXPECT(ground.cost == 3 && ground.tags == 4 && ground.position.x == 3);

    WwFloorMap map;
    OK(ww_floor_map_init(&map, sizeof map));
    map.first = cell(2, 0);
    map.width = map.depth = 1;
    map.heights = (float[]){0.5f};
    OK(ww_grid_set_floors(grid, &map));
    OK(ww_grid_add_blocks(grid, &(WwBlock){cell(3, 0), 1, 0}, sizeof(WwBlock), 1));

    WwMesh mesh;
    OK(ww_mesh_init(&mesh, sizeof mesh));
    mesh.vertices = (WwVec3[]){{8, 1, 0}, {8, 1, 2}, {10, 1, 2}, {10, 1, 0}};
    mesh.vertex_count = 4;
    mesh.indices = (uint32_t[]){0, 1, 2, 0, 2, 3};
    mesh.triangle_count = 2;
    WwBakeOptions bake;
    OK(ww_bake_options_init(&bake, sizeof bake));
    OK(ww_grid_bake(grid, &mesh, &bake));
    NEAR(time_of(grid, (WwVec3){1, 0, 1}, (WwVec3){9, 1, 1}, NULL), 4 + 3 * sqrt(4.25) + 2);

    WwGridInfo info = {.size = sizeof info};
    OK(ww_grid_get_info(grid, &info));
    WwCell floors[5];
    uint32_t count;
    OK(ww_grid_list_floors(grid, NULL, floors, sizeof *floors, 5, &count));
    EXPECT(info.floor_count == 5 && info.max.x == 4 && count == 5 && floors[4].y == 1);

    OK(ww_grid_set_transform(grid, (WwVec3){0, 1, 0}, (WwVec3){0, 0, 1}, (WwVec3){1, 0, 0}, (WwVec3){100, 0, 0}));
    WwVec3 position;
    OK(ww_grid_position_of(grid, cell(2, 0), &position));
    EXPECT(position.x == 101 && position.y == 5 && position.z == 0.5f);
    WwCell found;
    OK(ww_grid_cell_at(grid, position, &found));
    WwSnap snap = {.size = sizeof snap};
    OK(ww_grid_snap(grid, (WwVec3){101, 5, 0.75f}, &snap));
    EXPECT(found.x == 2 && snap.cell.x == 2 && snap.distance == 0.25f);
    OK(ww_grid_destroy(grid));
}

static void features_come_move_and_go(void) {
    WwGrid grid = level("...........");
    WwMover fast;
    OK(ww_mover_init(&fast, sizeof fast));
    fast.speed = 4;
    WwHelperEdge lift;
    OK(ww_helper_edge_init(&lift, sizeof lift));
    lift.from = at(0, 0);
    lift.to = at(10, 0);
    lift.price = 5;
    lift.user_data = 77;
    WwId id;
    OK(ww_grid_add_helper_edge(grid, &lift, &id));
    NEAR(time_of(grid, at(0, 0), at(10, 0), NULL), 5);
    NEAR(time_of(grid, at(0, 0), at(10, 0), &fast), 2.5);
    uint64_t value;
    OK(ww_grid_get_user_data(grid, id, &value));
    WwHelperEdge copy = {.size = sizeof copy};
    OK(ww_grid_get_helper_edge(grid, id, &copy));
    EXPECT(value == 77 && copy.price == 5 && copy.to.x == 10.5f);
    copy.enabled = 0;
    OK(ww_grid_set_helper_edge(grid, id, &copy));
    NEAR(time_of(grid, at(0, 0), at(10, 0), NULL), 10);

    OK(ww_grid_forbid_connection(grid, cell(1, 0), cell(2, 0), 1, &id));
    EXPECT(time_of(grid, at(0, 0), at(3, 0), NULL) < 0 && time_of(grid, at(3, 0), at(0, 0), NULL) == 3);
    WwFence door;
    OK(ww_fence_init(&door, sizeof door));
    door.place = WW_FENCE_AT_POSITION;
    door.from = (WwVec3){5, 0, 0.5f};
    door.tags = fast.key_tags = 2;
    OK(ww_grid_set_fence(grid, id, &door));
    OK(ww_grid_add_fence(grid, &door, NULL));
    EXPECT(time_of(grid, at(0, 0), at(8, 0), NULL) < 0 && time_of(grid, at(0, 0), at(8, 0), &fast) == 2);

    WwArea crate;
    OK(ww_area_init(&crate, sizeof crate));
    crate.shape = (WwShape){WW_SHAPE_CYLINDER, at(2, 0), {0, 1, 0}, 0, 0.4f};
    OK(ww_grid_add_area(grid, &crate, &id));
    EXPECT(time_of(grid, at(0, 0), at(4, 0), NULL) < 0);
    crate.cost = 3;
    OK(ww_grid_set_area(grid, id, &crate));
    NEAR(time_of(grid, at(0, 0), at(4, 0), NULL), 6);
    OK(ww_grid_remove_feature(grid, id));

    OK(ww_grid_remove_floor(grid, cell(2, 0)));
    WwExtraFloor plank;
    OK(ww_extra_floor_init(&plank, sizeof plank));
    plank.shape = (WwShape){WW_SHAPE_BOX, at(3, 0), {1, 0, 1}, 0, 0};
    OK(ww_grid_add_extra_floor(grid, &plank, &id));
    EXPECT(time_of(grid, at(0, 0), at(4, 0), NULL) < 0);
    plank.shape.center = at(2, 0);
    OK(ww_grid_set_extra_floor(grid, id, &plank));
    OK(ww_grid_set_block(grid, cell(1, 0), 1, 0));
    NEAR(time_of(grid, at(0, 0), at(4, 0), NULL), 2 + 2 * sqrt(2));
    OK(ww_grid_remove_block(grid, cell(1, 0)));
    OK(ww_grid_set_floor(grid, cell(0, 0), 0, 5, 0));
    NEAR(time_of(grid, at(0, 0), at(4, 0), NULL), 6);

    crate.cost = 0;
    WwEdit edits[] = {{.kind = WW_EDIT_REMOVE_FLOOR, .cell = cell(9, 0)}, {.kind = WW_EDIT_AREA, .feature = &crate}};
    WwPair pairs[] = {{at(0, 0), at(4, 0)}, {at(0, 0), at(1, 0)}};
    uint32_t reachable[2];
    uint64_t before = checksum(grid);
    OK(ww_grid_preview_edits(grid, edits, sizeof *edits, 2, pairs, 2, NULL, reachable));
    EXPECT(!reachable[0] && reachable[1] && checksum(grid) == before);
    WwId ids[2];
    OK(ww_grid_apply_edits(grid, edits, sizeof *edits, 2, ids));
    WwTime times[2];
    OK(ww_grid_shortest_times(grid, pairs, 2, NULL, times));
    EXPECT(ids[0] == 0 && ids[1] > id && times[0].status == WW_NO_ROUTE && times[1].seconds == 3);
    OK(ww_grid_destroy(grid));
}

static const char *const YARD = ".#...#.\n"
                                ".#...#.\n"
                                ".....#.";

static void questions_are_answered(void) {
    WwGrid grid = level(YARD);
    uint32_t answer;
    OK(ww_grid_set_cache_limit(grid, 0));
    OK(ww_grid_prepare(grid, NULL, WW_UNLIMITED, &answer));
    OK(ww_grid_keep_prepared(grid, NULL, 100));
    EXPECT(answer == 1);
    WwVec3 places[] = {at(0, 0), at(4, 2)};
    double seconds;
    OK(ww_grid_nearest_goal(grid, at(2, 0), places, 2, NULL, &answer, &seconds));
    EXPECT(answer == 1);
    NEAR(seconds, 2 * sqrt(2));
    OK(ww_grid_nearest_start(grid, places, 2, at(0, 2), NULL, &answer, NULL));
    EXPECT(answer == 0);
    OK(ww_grid_is_reachable(grid, at(0, 0), at(6, 0), NULL, &answer));
    EXPECT(answer == 0);
    OK(ww_grid_line_of_sight(grid, at(2, 0), at(4, 1), NULL, &answer));
    EXPECT(answer == 1);

    WwAudit audit;
    WwAuditOptions options;
    OK(ww_audit_create(&audit));
    OK(ww_audit_options_init(&options, sizeof options));
    options.places = (WwPlace[]){{at(0, 0), 0, "gate"}, {at(6, 0), 0, "shed"}};
    options.place_stride = sizeof(WwPlace);
    options.place_count = 2;
    OK(ww_audit_run(audit, grid, &options, NULL));
    WwFinding findings[2];
    OK(ww_audit_list_findings(audit, findings, sizeof *findings, 2, &answer));
    EXPECT(findings[0].kind == WW_FINDING_ISLAND && findings[0].floor_count == 3 && findings[0].has_proposal);
    char text[200];
    OK(ww_audit_get_message(audit, 1, text, sizeof text, &answer));
    EXPECT(findings[1].kind == WW_FINDING_CUT_OFF_PLACE && strstr(text, "\"shed\"") && answer == strlen(text) + 1);
    OK(ww_audit_destroy(audit));
    OK(ww_grid_destroy(grid));
}

static void routes_are_found_whole_or_in_slices(void) {
    WwGrid grid = level(YARD);
    WwRoute route;
    WwRouteQuery query;
    OK(ww_route_create(grid, &route));
    OK(ww_route_query_init(&query, sizeof query));
    query.from = at(0, 0);
    query.to = at(6, 2);
    query.closest = query.straighten = 1;
    OK(ww_route_find(route, &query, NULL));
    WwRouteInfo info = {.size = sizeof info};
    OK(ww_route_get_info(route, &info));
    EXPECT(info.is_partial && info.point_count == 3 && info.seconds == 6);

    query.straighten = 0;
    OK(ww_route_start(route, &query, NULL));
    uint32_t done = 0, slices = 0, count;
    for (; !done; slices++) {
        OK(ww_route_advance(route, 5, &done));
    }
    WwRoutePoint points[8];
    OK(ww_route_list_points(route, points, sizeof *points, 8, &count));
    EXPECT(slices > 2 && count == 7 && points[3].cell.x == 1 && points[3].seconds == 3);

    OK(ww_grid_remove_floor(grid, cell(1, 2)));
    WwRouteState state = {.size = sizeof state};
    OK(ww_route_check(route, 0, &state));
    EXPECT(!state.stands && state.broken_at == 3);
    OK(ww_route_check(route, 4, &state));
    EXPECT(state.stands && state.seconds == 2);
    OK(ww_grid_destroy(grid));
    OK(ww_route_destroy(route));
}

static void fields_lead_to_their_goal(void) {
    WwGrid grid = level(YARD);
    WwField field;
    WwFieldQuery query;
    WwVec3 places[] = {at(0, 0), at(4, 2)};
    OK(ww_field_create(grid, &field));
    OK(ww_field_query_init(&query, sizeof query));
    query.places = places;
    query.place_count = query.is_bounded = 1;
    query.max_seconds = 3;
    OK(ww_field_start(field, &query, NULL));
    uint32_t answer;
    OK(ww_field_advance(field, 1, &answer));
    EXPECT(answer == 0);
    double seconds;
    OK(ww_field_time_at(field, at(1, 2), &seconds));
    WwTime times[2];
    OK(ww_field_times_at(field, places, 2, times));
    WwNextStep step = {.size = sizeof step};
    OK(ww_field_next_step(field, at(1, 2), &step));
    WwReached floors[9];
    OK(ww_field_list_reached(field, floors, sizeof *floors, 9, &answer));
    EXPECT(seconds == 3 && times[1].status == WW_NO_ROUTE && step.cell.x == 0 && answer == 4 && floors[2].seconds == 2);
    OK(ww_field_destroy(field));
    OK(ww_grid_destroy(grid));
}

static void a_swarm_reaches_its_target(void) {
    WwGrid grid = level(YARD);
    WwSwarmOptions options;
    WwGroupOptions group_options;
    WwAgentOptions agent_options;
    OK(ww_swarm_options_init(&options, sizeof options));
    OK(ww_group_options_init(&group_options, sizeof group_options));
    OK(ww_agent_options_init(&agent_options, sizeof agent_options));
    WwSwarm swarm;
    WwId group, ids[3];
    OK(ww_swarm_create(grid, &options, &swarm));
    OK(ww_swarm_get_options(swarm, &options));
    options.techniques = WW_TECHNIQUE_FIELD;
    OK(ww_swarm_set_options(swarm, &options));
    OK(ww_swarm_add_group(swarm, &group_options, NULL, &group));
    OK(ww_swarm_add_agents(swarm, group, (WwVec3[]){at(0, 1), at(0, 0), at(6, 0)}, 3, &agent_options, ids));
    OK(ww_swarm_remove_agents(swarm, ids, 1));
    OK(ww_swarm_set_speeds(swarm, ids + 1, (float[]){2}, 1));
    OK(ww_swarm_set_user_data(swarm, ids + 1, (uint64_t[]){9}, 1));
    OK(ww_swarm_set_targets(swarm, group, (WwVec3[]){at(4, 0)}, 1));
    uint64_t before, after;
    OK(ww_swarm_checksum(swarm, &before));
    OK(ww_swarm_step(swarm, 0.01));
    OK(ww_swarm_step(swarm, 0.2));
    OK(ww_swarm_checksum(swarm, &after));
    WwAgent agents[2];
    OK(ww_swarm_get_agent(swarm, ids[1], agents, sizeof *agents));
    EXPECT(before != after && agents[0].user_data == 9 && agents[0].state == WW_AGENT_MOVING);
    NEAR(agents[0].velocity.z, 2);

    OK(ww_swarm_step(swarm, 4));
    uint32_t count;
    OK(ww_swarm_list_agents(swarm, agents, sizeof *agents, 2, &count));
    EXPECT(agents[0].state == WW_AGENT_ARRIVED && agents[1].state == WW_AGENT_NO_ROUTE);
    OK(ww_swarm_remove_group(swarm, group));
    OK(ww_swarm_list_agents(swarm, NULL, 0, 0, &count));
    EXPECT(count == 0);
    OK(ww_swarm_destroy(swarm));
    OK(ww_grid_destroy(grid));
}

static void tag_costs_change_the_time_and_dislikes_only_the_choice(void) {
    enum { BOAT = 1, VILLAGER = 2, WATER = 4 };
    WwGrid grid = level("...\n.#.\n...");
    OK(ww_grid_set_floor(grid, cell(1, 0), 0, 1, WATER));
    WwTagCost costs[] = {{BOAT, WATER, 0.5f, 1}, {VILLAGER, WATER, 1, 9}}, listed[2];
    uint32_t count;
    OK(ww_grid_set_tag_costs(grid, costs, sizeof *costs, 2));
    OK(ww_grid_list_tag_costs(grid, listed, sizeof *listed, 2, &count));
    EXPECT(count == 2 && listed[1].key_tags == VILLAGER && listed[1].dislike == 9 && listed[0].factor == 0.5f);
    WwMover mover;
    OK(ww_mover_init(&mover, sizeof mover));
    mover.key_tags = BOAT;
    NEAR(time_of(grid, at(0, 0), at(2, 0), &mover), 1.5);
    mover.key_tags = VILLAGER;
    NEAR(time_of(grid, at(0, 0), at(2, 0), &mover), 6);
    NEAR(time_of(grid, at(0, 0), at(1, 0), &mover), 1);
    costs[1].factor = 0;
    EXPECT(ww_grid_set_tag_costs(grid, costs, sizeof *costs, 2) == WW_INVALID_ARGUMENT);
    EXPECT(strstr(ww_last_message(), "costs[1]") != NULL);
    OK(ww_grid_destroy(grid));
}

static void goals_are_reached_from_beside_or_from_a_range(void) {
    WwGrid grid = level("......#");
    WwRoute route;
    WwRouteQuery query;
    WwRouteInfo info = {.size = sizeof info};
    OK(ww_route_create(grid, &route));
    OK(ww_route_query_init(&query, sizeof query));
    query.from = at(0, 0);
    query.to = at(6, 0);
    query.reach = WW_REACH_BESIDE;
    OK(ww_route_find(route, &query, NULL));
    OK(ww_route_get_info(route, &info));
    NEAR(info.seconds, 5);
    query.reach = WW_REACH_WITHIN;
    query.range = -1;
    EXPECT(ww_route_find(route, &query, NULL) == WW_INVALID_ARGUMENT && strstr(ww_last_message(), "range") != NULL);

    WwField field;
    WwFieldQuery threat;
    double seconds;
    OK(ww_field_create(grid, &field));
    OK(ww_field_query_init(&threat, sizeof threat));
    threat.places = &query.to;
    threat.place_count = 1;
    threat.start_seconds = (double[]){10};
    threat.reach = WW_REACH_WITHIN;
    threat.range = 4;
    OK(ww_field_start(field, &threat, NULL));
    OK(ww_field_time_at(field, at(0, 0), &seconds));
    NEAR(seconds, 12);
    OK(ww_field_destroy(field));
    OK(ww_route_destroy(route));
    OK(ww_grid_destroy(grid));
}

static void a_program_built_with_a_smaller_struct_still_runs(void) {
    WwGrid grid = level("...");
    WwMover old;
    memset(&old, 0xff, sizeof old);
    OK(ww_mover_init(&old, 8));
    old.speed = 2;
    EXPECT(old.size_in_cells == 0xffffffff && time_of(grid, at(0, 0), at(2, 0), &old) == 1);
    OK(ww_grid_destroy(grid));
}

int main(void) {
    EXPECT(ww_version() == WW_VERSION && ww_simulation_version() >= 1 && ww_last_message()[0] == 0);
    grids_are_built_from_text_arrays_blocks_and_triangles();
    features_come_move_and_go();
    questions_are_answered();
    routes_are_found_whole_or_in_slices();
    fields_lead_to_their_goal();
    tag_costs_change_the_time_and_dislikes_only_the_choice();
    goals_are_reached_from_beside_or_from_a_range();
    a_swarm_reaches_its_target();
    a_program_built_with_a_smaller_struct_still_runs();
    return EXIT_SUCCESS;
}
