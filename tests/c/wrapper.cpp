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
    ww::Errand errand;
    errand.package = at(2, 0);
    errand.couriers = {{at(6, 0), 0, &runner, nullptr}, {at(0, 0), 0, &runner, nullptr}};
    errand.destinations = {at(4, 0)};
    NEAR(deliveries.get_state(*deliveries.start(errand, quote))->seconds_left, 12);

    ww::Desire desire = *ww::Desire::create(grid);
    std::vector<WwWear> wear;
    GOOD(desire.add_points(
        {WwPoint{cell(0, 0), 0, WW_KIND_EXIT, 0, 0, 0, 0}, WwPoint{cell(4, 0), 0, WW_KIND_EXIT, 0, 0, 0, 0}}));
    GOOD(desire.list_wear(wear));
    EXPECT(wear.size() == 5);
}

static void a_legend_takes_a_vector() {
    ww::TextOptions options;
    options.symbols.resize(2);
    options.symbols[0].character = 'a';
    options.symbols[0].cost = 1;
    options.symbols[1].character = 'b';
    options.symbols[1].cost = 3;
    ww::Grid grid = *ww::Grid::create();
    GOOD(grid.load_text("aabb", options));
    NEAR(*grid.shortest_time(at(0, 0), at(1, 0)), 1);
    NEAR(*grid.shortest_time(at(2, 0), at(3, 0)), 3);
}

static void an_emptied_vector_is_no_list(const ww::Grid &grid) {
    ww::Route route = *ww::Route::create(grid);
    ww::RouteQuery query;
    query.from = at(0, 0);
    query.to = at(4, 0);
    query.goals = {at(3, 0), at(2, 0)};
    GOOD(route.find(query));
    NEAR(route.get_info()->seconds, 2);
    query.goals.clear();
    GOOD(route.find(query));
    NEAR(route.get_info()->seconds, 4);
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
    ww::ConvoyRequest request;
    request.length = 8;
    GOOD(convoys.plan(request, plan));
    NEAR(plan.sample(0, 2)->x, 2.5);
}

int main() {
    owners_move_and_destroy();
    ww::Grid grid = *ww::Grid::create();
    GOOD(grid.load_text(".....#."));
    on_a_grid(grid);
    a_legend_takes_a_vector();
    an_emptied_vector_is_no_list(grid);
    on_a_graph();
    return EXIT_SUCCESS;
}
