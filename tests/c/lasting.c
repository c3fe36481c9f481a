// Streaming, timers in play, rollback, and graphs in bulk and in slices.

#include "check.h"

#define REFUSED(call, words) EXPECT((call) != WW_OK && strstr(ww_last_message(), words))

static uint32_t is_loaded(WwGrid grid, WwVec3 position) {
    uint32_t answer;
    OK(ww_grid_is_loaded(grid, position, &answer));
    return answer;
}

static void a_region_is_saved_cleared_and_laid_elsewhere(void) {
    WwGrid grid = level("..#.\n....");
    WwArea mud = {.size = sizeof mud, .shape = {.center = at(1, 1), .extent = {1, 1, 1}}, .cost = 3};
    uint8_t bytes[4096];
    uint32_t count, listed, is_done = 0;
    double before, after;
    OK(ww_grid_add_area(grid, &mud, NULL));
    OK(ww_grid_shortest_time(grid, at(0, 1), at(3, 0), NULL, &before));
    OK(ww_grid_save_region(grid, cell(0, 0), cell(3, 1), bytes, sizeof bytes, &count));
    EXPECT(is_loaded(grid, at(2, 0)));
    OK(ww_grid_clear_region(grid, cell(0, 0), cell(3, 1)));
    EXPECT(!is_loaded(grid, at(2, 0)));

    OK(ww_grid_load_region(grid, bytes, count, cell(100, -7)));
    OK(ww_grid_shortest_time(grid, at(100, -6), at(103, -7), NULL, &after));
    NEAR(after, before);
    REFUSED(ww_grid_load_region(grid, bytes, count - 1, cell(0, 0)), "save");

    WwRegionJob job;
    WwId feature;
    float progress;
    OK(ww_region_job_create(grid, bytes, count, cell(14, 15), &job));
    EXPECT(!is_loaded(grid, at(14, 15)));
    while (!is_done) {
        OK(ww_region_job_advance(job, 1, &is_done));
    }
    OK(ww_region_job_get_progress(job, &progress));
    OK(ww_region_job_list_features(job, &feature, sizeof feature, 1, &listed));
    OK(ww_grid_shortest_time(grid, at(14, 16), at(17, 15), NULL, &after));
    EXPECT(progress == 1 && listed == 1 && after == before);
    OK(ww_grid_remove_feature(grid, feature));
    OK(ww_region_job_destroy(job));
    OK(ww_grid_destroy(grid));
}

// The change must alter the checksum, and the rollback must bring it back.
#define ROLLS_BACK(kind, change)                                                                                       \
    do {                                                                                                               \
        uint64_t first, changed, last;                                                                                 \
        OK(ww_##kind##_checksum(kind, &first));                                                                        \
        OK(ww_##kind##_take_snapshot(kind, snapshot));                                                                 \
        OK(change);                                                                                                    \
        OK(ww_##kind##_checksum(kind, &changed));                                                                      \
        OK(ww_##kind##_roll_back(kind, snapshot));                                                                     \
        OK(ww_##kind##_checksum(kind, &last));                                                                         \
        EXPECT(changed != first && last == first);                                                                     \
    } while (0)

static void the_systems_of_a_grid_roll_back(WwSnapshot snapshot) {
    WwGrid grid = level("....");
    WwSwarm swarm;
    WwDeliveries deliveries;
    WwDeliveryOptions options;
    WwDesire desire;
    WwId group;
    WwVec3 place = at(1, 0);
    REFUSED(ww_grid_roll_back(grid, snapshot), "has not been taken");
    OK(ww_swarm_create(grid, NULL, &swarm));
    OK(ww_swarm_add_group(swarm, NULL, NULL, &group));
    OK(ww_deliveries_create(grid, NULL, &deliveries));
    OK(ww_delivery_options_init(&options, sizeof options));
    options.seed = 7;
    OK(ww_desire_create(grid, NULL, NULL, &desire));
    ROLLS_BACK(grid, ww_grid_set_floor(grid, cell(9, 9), 0, 1, 0));
    ROLLS_BACK(swarm, ww_swarm_add_agents(swarm, group, &place, 1, NULL, NULL));
    ROLLS_BACK(deliveries, ww_deliveries_set_options(deliveries, &options));
    ROLLS_BACK(desire, ww_desire_record_traffic(desire, &place, 1, 1));
    REFUSED(ww_grid_roll_back(grid, snapshot), "not of a grid");
}

static void a_graph_is_built_in_bulk_planned_in_slices_and_rolled_back(WwSnapshot snapshot) {
    WwGraph graph;
    WwNode nodes[3] = {{.size = sizeof(WwNode), .flags = WW_NODE_START},
                       {.size = sizeof(WwNode), .position = {10, 0, 0}, .flags = WW_NODE_INTERMEDIATE},
                       {.size = sizeof(WwNode), .position = {10, 0, 10}, .flags = WW_NODE_END}};
    WwId ids[3];
    OK(ww_graph_create(&graph));
    OK(ww_graph_add_nodes(graph, nodes, sizeof *nodes, 3, ids));
    WwEdge edges[2] = {{.size = sizeof(WwEdge), .from = ids[0], .to = ids[1], .weight = 1},
                       {.size = sizeof(WwEdge), .from = ids[1], .weight = 1}};
    REFUSED(ww_graph_add_edges(graph, edges, sizeof *edges, 2, NULL), "edges[1]");
    edges[1].to = ids[2];
    OK(ww_graph_add_edges(graph, edges, sizeof *edges, 2, NULL));

    WwConvoys convoys;
    WwConvoyRequest request;
    WwConvoyJob job;
    WwPlan plan;
    WwVec3 position, heading;
    uint32_t is_done = 0;
    OK(ww_convoys_create(graph, &convoys));
    OK(ww_plan_create(&plan));
    OK(ww_convoy_request_init(&request, sizeof request));
    request.length = 20;
    OK(ww_convoy_job_create(convoys, &request, &job));
    while (!is_done) {
        OK(ww_convoy_job_advance(job, 1, plan, &is_done));
    }
    OK(ww_convoy_job_destroy(job));
    OK(ww_plan_sample_rounded(plan, 0, 10, 2, &position, &heading));
    EXPECT(position.x < 10 && position.z > 0);
    NEAR(heading.x, sqrt(0.5));

    WwWalkers walkers;
    OK(ww_walkers_create(graph, NULL, &walkers));
    ROLLS_BACK(graph, ww_graph_remove_node(graph, ids[1]));
    ROLLS_BACK(walkers, ww_walkers_spawn(walkers, NULL, 2, NULL));
    ROLLS_BACK(convoys, ww_convoys_remember(convoys, plan, 0));
}

static void timers_pass_over_the_fallen_and_follow_edits_under_a_budget(void) {
    WwGrid grid = level(".....\n.###.\n.....");
    WwDeliveries deliveries;
    WwQuote quote;
    WwErrand errand;
    WwCourier couriers[2] = {{.position = at(90, 0)}, {.position = at(0, 0)}};
    WwVec3 destination = at(4, 0);
    WwDeliveryEvent events[4];
    WwId id;
    uint32_t fallen[2], count;
    OK(ww_deliveries_create(grid, NULL, &deliveries));
    OK(ww_quote_create(&quote));
    OK(ww_errand_init(&errand, sizeof errand));
    errand.package = at(1, 0);
    errand.couriers = couriers;
    errand.courier_stride = sizeof *couriers;
    errand.courier_count = 2;
    errand.destinations = &destination;
    errand.destination_count = 1;
    OK(ww_deliveries_start(deliveries, &errand, quote, &id));
    OK(ww_deliveries_start(deliveries, &errand, quote, &id));
    OK(ww_quote_list_passed_over(quote, fallen, sizeof *fallen, 2, &count));
    EXPECT(count == 1 && fallen[0] == 0);

    WwDeliveryOptions options;
    OK(ww_delivery_options_init(&options, sizeof options));
    options.requotes_per_step = 1;
    OK(ww_deliveries_set_options(deliveries, &options));
    OK(ww_grid_remove_floor(grid, cell(2, 0)));
    for (int step = 0; step < 2; step++) {
        OK(ww_deliveries_step(deliveries, 0.1));
        OK(ww_deliveries_poll_events(deliveries, events, sizeof *events, 4, &count, NULL));
        EXPECT(count == 1 && events[0].kind == WW_DELIVERY_REQUOTED);
        NEAR(events[0].seconds, 6);
    }
}

int main(void) {
    WwSnapshot snapshot;
    OK(ww_snapshot_create(&snapshot));
    a_region_is_saved_cleared_and_laid_elsewhere();
    timers_pass_over_the_fallen_and_follow_edits_under_a_budget();
    the_systems_of_a_grid_roll_back(snapshot);
    a_graph_is_built_in_bulk_planned_in_slices_and_rolled_back(snapshot);
    OK(ww_snapshot_destroy(snapshot));
    return EXIT_SUCCESS;
}
