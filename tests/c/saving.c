// Every object is saved, loaded as a new one and restored in place; and a program with shorter structs still runs.

#include <stddef.h>

#include "check.h"

static uint8_t bytes[4096];
static uint32_t count;

// `change` must alter the object's checksum, and the save must bring the old one back.
#define ROUND_TRIP(Type, name, object, change, ...)                                                                    \
    do {                                                                                                               \
        uint64_t before, changed, restored, loaded;                                                                    \
        Type copy;                                                                                                     \
        OK(ww_##name##_checksum(object, &before));                                                                     \
        OK(ww_##name##_save(object, NULL, 0, &count));                                                                 \
        EXPECT(ww_##name##_save(object, bytes, count - 1, &count) == WW_BUFFER_TOO_SMALL);                             \
        OK(ww_##name##_save(object, bytes, sizeof bytes, &count));                                                     \
        OK(change);                                                                                                    \
        OK(ww_##name##_checksum(object, &changed));                                                                    \
        EXPECT(ww_##name##_restore(object, bytes, count - 1) == WW_BAD_SAVE);                                          \
        OK(ww_##name##_restore(object, bytes, count));                                                                 \
        OK(ww_##name##_checksum(object, &restored));                                                                   \
        OK(ww_##name##_load(__VA_ARGS__, &copy));                                                                      \
        OK(ww_##name##_checksum(copy, &loaded));                                                                       \
        EXPECT(changed != before && restored == before && loaded == before);                                           \
        OK(ww_##name##_destroy(copy));                                                                                 \
    } while (0)

static void on_a_grid(WwGrid grid) {
    WwSwarm swarm;
    WwDeliveries deliveries;
    WwDesire desire;
    OK(ww_swarm_create(grid, NULL, &swarm));
    OK(ww_deliveries_create(grid, NULL, &deliveries));
    OK(ww_desire_create(grid, NULL, NULL, &desire));
    ROUND_TRIP(WwGrid, grid, grid, ww_grid_remove_floor(grid, cell(1, 0)), bytes, count);
    ROUND_TRIP(WwSwarm, swarm, swarm, ww_swarm_step(swarm, 1), grid, bytes, count);
    ROUND_TRIP(WwDeliveries, deliveries, deliveries,
               ww_deliveries_report_trip(deliveries, WW_LEG_FETCH, at(0, 0), at(2, 0), NULL, 1), grid, bytes, count);
    ROUND_TRIP(WwDesire, desire, desire, ww_desire_record_traffic(desire, (WwVec3[]){at(0, 0)}, 1, 1), grid, bytes,
               count);
    EXPECT(ww_swarm_restore(swarm, bytes, count) == WW_BAD_SAVE && strstr(ww_last_message(), "holds desire paths"));
    OK(ww_swarm_destroy(swarm));
    OK(ww_deliveries_destroy(deliveries));
    OK(ww_desire_destroy(desire));
}

static void on_a_graph(void) {
    WwGraph graph;
    WwNode node;
    WwEdge edge;
    OK(ww_graph_create(&graph));
    OK(ww_node_init(&node, sizeof node));
    OK(ww_edge_init(&edge, sizeof edge));
    OK(ww_graph_add_node(graph, &node, &edge.from));
    OK(ww_graph_add_node(graph, &node, &edge.to));
    OK(ww_graph_add_edge(graph, &edge, NULL));
    WwWalkers walkers;
    WwConvoys convoys;
    WwPlan plan;
    OK(ww_walkers_create(graph, NULL, &walkers));
    OK(ww_convoys_create(graph, &convoys));
    OK(ww_plan_create(&plan));
    OK(ww_graph_shortest_route(graph, edge.from, edge.to, plan));
    ROUND_TRIP(WwGraph, graph, graph, ww_graph_remove_node(graph, edge.to), bytes, count);
    ROUND_TRIP(WwWalkers, walkers, walkers, ww_walkers_step(walkers, 1), graph, bytes, count);
    ROUND_TRIP(WwConvoys, convoys, convoys, ww_convoys_remember(convoys, plan, 0), graph, bytes, count);
    OK(ww_plan_destroy(plan));
    OK(ww_convoys_destroy(convoys));
    OK(ww_walkers_destroy(walkers));
    OK(ww_graph_destroy(graph));
}

// As if it had been built before the later fields were added. They keep their defaults, and nothing is written past it.
static void an_older_program_still_runs(WwGrid grid) {
    struct {
        uint32_t size;
        float speed;
    } *mover = malloc(sizeof *mover);
    EXPECT(mover != NULL);
    OK(ww_mover_init((WwMover *)mover, sizeof *mover));
    mover->speed = 2;
    double seconds;
    OK(ww_grid_shortest_time(grid, at(0, 0), at(2, 0), (WwMover *)mover, &seconds));
    NEAR(seconds, 1);
    free(mover);

    WwGridInfo info = {.size = offsetof(WwGridInfo, feature_count), .feature_count = 77};
    OK(ww_grid_get_info(grid, &info));
    EXPECT(info.floor_count == 3 && info.feature_count == 77);
}

int main(void) {
    WwGrid grid = level("...");
    on_a_grid(grid);
    on_a_graph();
    an_older_program_still_runs(grid);
    OK(ww_grid_destroy(grid));
    return EXIT_SUCCESS;
}
