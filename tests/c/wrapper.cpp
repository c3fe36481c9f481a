// The C++ header, built without exceptions: ownership, lists, errors and all five systems.

#include "check.h"
#include "wendway.hpp"

static_assert(!std::is_copy_constructible_v<ww::Grid> && std::is_nothrow_move_assignable_v<ww::Grid>);

#define GOOD(call) EXPECT(static_cast<bool>(call))

static void owners_move_and_destroy() {
    ww::Grid first = *ww::Grid::create();
    const WwGrid handle = first.handle();
    ww::Grid second = std::move(first);
    GOOD(second.checksum());
    second = *ww::Grid::create();
    EXPECT(ww_grid_destroy(handle) == WW_INVALID_HANDLE);
    EXPECT(strstr(ww::check_version(3).message(), "0.2.0 or later is wanted, but the library is 0.0.3") != nullptr);
}

static void on_a_grid(ww::Grid &grid) {
    const ww::Result<double> none = grid.shortest_time(at(0, 0), at(6, 0));
    EXPECT(!none && none.code() == WW_NO_ROUTE && strstr(none.message(), "no route"));
    WwMover runner = ww::defaults<WwMover>();
    runner.speed = 2;
    NEAR(*grid.shortest_time(at(0, 0), at(4, 0), runner), 2);
    ww::Audit audit = *ww::Audit::create();
    std::string message;
    GOOD(audit.run(grid));
    GOOD(audit.get_message(0, message));
    EXPECT(message.back() == '.' && message.size() == strlen(message.c_str()));

    ww::Swarm swarm = *ww::Swarm::create(grid);
    const WwId group = *swarm.add_group();
    std::vector<WwId> ids;
    std::vector<uint8_t> save;
    std::vector<WwSwarmEvent> events;
    std::vector<WwAgent> agents;
    GOOD(swarm.add_agents(group, std::vector<WwVec3>(100, at(6, 0)), {}, &ids));
    GOOD(swarm.set_targets(group, {at(0, 0)}));
    GOOD(swarm.step(0.01));
    GOOD(swarm.save(save));
    ww::Swarm copy = *ww::Swarm::load(grid, save);
    GOOD(copy.poll_events(events));
    GOOD(copy.list_agents(agents));
    EXPECT(events.size() == 100 && agents.size() == 100 && agents[99].id == ids[99]);
    EXPECT(swarm.set_speeds(ids, {1.0F}).code() == WW_INVALID_ARGUMENT);

    ww::Deliveries deliveries = *ww::Deliveries::create(grid);
    const ww::Quote quote = *ww::Quote::create();
    const WwCourier courier{at(0, 0), 0, &runner, nullptr};
    const WwVec3 destination = at(4, 0);
    WwErrand errand = ww::defaults<WwErrand>();
    errand.package = at(2, 0);
    errand.couriers = &courier;
    errand.destinations = &destination;
    errand.courier_stride = sizeof courier;
    errand.courier_count = errand.destination_count = 1;
    NEAR(deliveries.get_state(*deliveries.start(errand, quote))->seconds_left, 12);

    ww::Desire desire = *ww::Desire::create(grid);
    std::vector<WwWear> wear;
    GOOD(desire.add_points(
        {WwPoint{cell(0, 0), 0, WW_KIND_EXIT, 0, 0, 0, 0}, WwPoint{cell(4, 0), 0, WW_KIND_EXIT, 0, 0, 0, 0}}));
    GOOD(desire.list_wear(wear));
    EXPECT(wear.size() == 5);
}

static void on_a_graph() {
    ww::Graph graph = *ww::Graph::create();
    WwEdge edge = ww::defaults<WwEdge>();
    edge.from = *graph.add_node({sizeof(WwNode), at(0, 0), WW_NODE_START, 0, 0, "gate"});
    edge.to = *graph.add_node({sizeof(WwNode), at(8, 0), WW_NODE_END, 0, 0, nullptr});
    GOOD(graph.add_edge(edge));
    ww::Walkers walkers = *ww::Walkers::create(graph);
    std::vector<WwId> ids;
    GOOD(walkers.spawn({}, 2, &ids));
    GOOD(walkers.step(3));
    NEAR(walkers.get(ids[1])->position.x, 3.5);
    const ww::Convoys convoys = *ww::Convoys::create(graph);
    const ww::Plan plan = *ww::Plan::create();
    WwConvoyRequest request = ww::defaults<WwConvoyRequest>();
    request.length = 8;
    GOOD(convoys.plan(request, plan));
    NEAR(plan.sample(0, 2)->x, 2.5);
}

int main() {
    owners_move_and_destroy();
    ww::Grid grid = *ww::Grid::create();
    GOOD(grid.load_text(".....#."));
    on_a_grid(grid);
    on_a_graph();
    return EXIT_SUCCESS;
}
