// Sends walkers down a fork, kills some on its left branch, and shows the flock learning to go right.

#include <stdio.h>
#include <stdlib.h>

#include "wendway.h"

static void check(WwStatus status) {
    if (status != WW_OK) {
        fprintf(stderr, "%s\n", ww_last_message());
        exit(EXIT_FAILURE);
    }
}

static WwId add_node(WwGraph graph, float x, float z, uint32_t flags) {
    WwNode node;
    check(ww_node_init(&node, sizeof node));
    node.position = (WwVec3){x, 0, z};
    node.flags = flags;
    WwId id;
    check(ww_graph_add_node(graph, &node, &id));
    return id;
}

static void add_edge(WwGraph graph, WwId from, WwId to) {
    WwEdge edge;
    check(ww_edge_init(&edge, sizeof edge));
    edge.from = from;
    edge.to = to;
    check(ww_graph_add_edge(graph, &edge, NULL));
}

// The first edge is the left branch.
static double percent_going_left(WwWalkers walkers) {
    WwFlow flows[4];
    uint32_t count;
    check(ww_walkers_preview_flow(walkers, NULL, 0, 1, flows, sizeof *flows, 4, &count));
    return 100.0 * flows[0].share;
}

int main(void) {
    WwGraph graph;
    check(ww_graph_create(&graph));
    WwId start = add_node(graph, 0, 0, WW_NODE_START), end = add_node(graph, 0, 8, WW_NODE_END);
    WwId left = add_node(graph, -3, 4, 0), right = add_node(graph, 3, 4, 0);
    add_edge(graph, start, left);
    add_edge(graph, start, right);
    add_edge(graph, left, end);
    add_edge(graph, right, end);

    WwWalkers walkers;
    check(ww_walkers_create(graph, NULL, &walkers));
    printf("%.0f %% go left\n", percent_going_left(walkers)); // prints 50 % go left

    WwWalker flock[40];
    uint32_t count, deaths = 0;
    check(ww_walkers_spawn(walkers, NULL, 40, NULL));
    check(ww_walkers_step(walkers, 2));
    check(ww_walkers_list(walkers, flock, sizeof *flock, 40, &count));
    for (uint32_t index = 0; index < count && deaths < 4; index++) {
        if (flock[index].next == left) {
            check(ww_walkers_report_death(walkers, flock[index].id));
            deaths++;
        }
    }
    printf("now %.0f %% do\n", percent_going_left(walkers)); // prints now 19 % do

    WwWalkerEvent events[40];
    check(ww_walkers_step(walkers, 9));
    check(ww_walkers_poll_events(walkers, events, sizeof *events, 40, &count, NULL));
    printf("%u finished\n", (unsigned)count); // prints 36 finished

    check(ww_walkers_destroy(walkers));
    check(ww_graph_destroy(graph));
    return EXIT_SUCCESS;
}
