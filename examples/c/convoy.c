// Plans an escort mission across a town of 9 × 9 crossroads, and puts three trucks on the road.

#include <stdio.h>
#include <stdlib.h>

#include "wendway.h"

static void check(WwStatus status) {
    if (status != WW_OK) {
        fprintf(stderr, "%s\n", ww_last_message());
        exit(EXIT_FAILURE);
    }
}

enum { SIDE = 9 };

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

static WwGraph build_town(void) {
    WwGraph graph;
    check(ww_graph_create(&graph));
    WwId nodes[SIDE][SIDE];
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++) {
            int is_outer = x == 0 || z == 0 || x == SIDE - 1 || z == SIDE - 1;
            uint32_t flags = is_outer ? WW_NODE_START | WW_NODE_END : WW_NODE_INTERMEDIATE;
            nodes[z][x] = add_node(graph, 100 * (float)x, 100 * (float)z, flags);
            WwId neighbours[] = {x > 0 ? nodes[z][x - 1] : 0, z > 0 ? nodes[z - 1][x] : 0};
            for (int side = 0; side < 2; side++) {
                if (neighbours[side]) {
                    add_edge(graph, nodes[z][x], neighbours[side]);
                    add_edge(graph, neighbours[side], nodes[z][x]);
                }
            }
        }
    }
    return graph;
}

int main(void) {
    WwGraph graph = build_town();
    WwConvoys convoys;
    WwPlan plan;
    check(ww_convoys_create(graph, &convoys));
    check(ww_plan_create(&plan));

    WwConvoyRequest request;
    check(ww_convoy_request_init(&request, sizeof request));
    request.length = 2000;
    request.seed = 7;
    check(ww_convoys_plan(convoys, &request, plan));
    WwPlannedRoute routes[3];
    uint32_t count;
    check(ww_plan_list_routes(plan, routes, sizeof *routes, 3, &count));
    printf("the best is %.0f m long\n", routes[0].length); // prints the best is 2000 m long
    check(ww_convoys_remember(convoys, plan, 0));

    for (int truck = 0; truck < 3; truck++) {
        WwVec3 position, heading;
        check(ww_plan_sample(plan, 0, 520.0 - 15 * truck, &position, &heading));
        printf("a truck at (%.0f, %.0f) faces (%.0f, %.0f)\n", position.x, position.z, heading.x, heading.z);
    }
    check(ww_plan_destroy(plan));
    check(ww_convoys_destroy(convoys));
    check(ww_graph_destroy(graph));
    return EXIT_SUCCESS;
}
