// What a game can tell a swarm and read from it.

#include "check.h"

static WwSwarm swarm;

static WwAgent agent(WwId id) {
    WwAgent found;
    OK(ww_swarm_get_agent(swarm, id, &found, sizeof found));
    return found;
}

static uint32_t next_event(void) {
    WwSwarmEvent event;
    uint32_t count;
    OK(ww_swarm_poll_events(swarm, &event, sizeof event, 1, &count, NULL));
    EXPECT(count == 1);
    return event.kind;
}

static void rides_end_when_the_game_says(WwGrid grid, WwId group, WwId id) {
    WwHelperEdge lift;
    OK(ww_helper_edge_init(&lift, sizeof lift));
    lift.from = at(4, 0);
    lift.to = at(6, 0);
    lift.capacity = 1;
    OK(ww_grid_add_helper_edge(grid, &lift, NULL));
    WwGroupOptions options = {.size = sizeof options};
    OK(ww_swarm_get_group_options(swarm, group, &options));
    options.game_ends_rides = 1;
    OK(ww_swarm_set_group_options(swarm, group, &options));
    OK(ww_swarm_set_targets(swarm, group, (WwVec3[]){at(9, 0)}, 1));
    OK(ww_swarm_step(swarm, 0.5));

    WwTrafficArrow arrows[10];
    uint32_t count;
    OK(ww_swarm_list_traffic(swarm, arrows, sizeof *arrows, 10, &count));
    EXPECT(count > 0 && arrows[0].heading.x == 1);
    WwTime times[2];
    OK(ww_swarm_field_times(swarm, group, (WwCell[]){cell(7, 0), cell(5, 0)}, 2, times));
    EXPECT(times[0].seconds == 0.5 && times[1].status == WW_NO_ROUTE);
    WwAgent earlier;
    OK(ww_swarm_list_agents_between(swarm, 0.5f, &earlier, sizeof earlier, 1, &count));
    NEAR(agent(id).position.x - earlier.position.x, agent(id).velocity.x / 4);

    OK(ww_swarm_step(swarm, 3));
    EXPECT(next_event() == WW_SWARM_EVENT_RIDE_STARTED && agent(id).state == WW_AGENT_RIDING);
    OK(ww_swarm_end_rides(swarm, &id, 1));
    EXPECT(next_event() == WW_SWARM_EVENT_RIDE_ENDED);
}

static void single_agents_are_directed(WwId id) {
    WwWorkers workers;
    OK(ww_workers_create(2, &workers));
    OK(ww_swarm_set_destinations(swarm, &id, (WwVec3[]){at(0, 0)}, 1));
    OK(ww_swarm_step_on(swarm, workers, 0.1));
    WwAgent listed;
    uint32_t count;
    OK(ww_swarm_list_agents_on(swarm, workers, 1, &listed, sizeof listed, 1, &count));
    EXPECT(count == 1 && listed.id == id && listed.position.x == agent(id).position.x);
    OK(ww_workers_destroy(workers));
    EXPECT(next_event() == WW_SWARM_EVENT_UNREACHABLE);
    OK(ww_swarm_clear_destinations(swarm, &id, 1));
    OK(ww_swarm_set_paused(swarm, &id, 1, 1));
    EXPECT(agent(id).state == WW_AGENT_PAUSED);
    OK(ww_swarm_set_paused(swarm, &id, 1, 0));

    OK(ww_swarm_set_driven(swarm, &id, 1, 1));
    OK(ww_swarm_set_positions(swarm, &id, (WwVec3[]){at(7, 0)}, 1));
    OK(ww_swarm_step(swarm, 0.25));
    EXPECT(agent(id).position.x == 7.5f && agent(id).velocity.x > 2);
    OK(ww_swarm_set_driven(swarm, &id, 1, 0));

    WwId idlers;
    OK(ww_swarm_add_group(swarm, NULL, NULL, &idlers));
    OK(ww_swarm_set_group(swarm, &id, 1, idlers));
    OK(ww_swarm_set_discs(swarm, &(WwDisc){{7.2f, 0, 0.5f}, 0.5f}, 1));
    OK(ww_swarm_step(swarm, 1));
    WwAgent near;
    OK(ww_swarm_list_agents_near(swarm, at(8, 0), 0.6f, &near, sizeof near, 1, &count));
    EXPECT(count == 1 && near.group == idlers);
}

static void a_tank_handles_as_it_is_told(void) {
    WwGrid grid = level("..........\n..........\n..........");
    WwId group, ids[2];
    OK(ww_swarm_create(grid, NULL, &swarm));
    OK(ww_swarm_add_group(swarm, NULL, NULL, &group));
    OK(ww_swarm_add_agents(swarm, group, (WwVec3[]){at(0, 0), at(0, 2)}, 2, NULL, ids));

    WwHandling tank, copy = {.size = sizeof copy};
    OK(ww_handling_init(&tank, sizeof tank));
    tank.mass = 8;
    tank.team = 3;
    tank.stop_distance = 2;
    OK(ww_swarm_set_handling(swarm, ids, 1, &tank));
    OK(ww_swarm_get_handling(swarm, ids[0], &copy));
    EXPECT(copy.acceleration == 0 && copy.mass == 8 && copy.team == 3 && copy.stop_distance == 2);
    WwTeamRules rules, held = {.size = sizeof held};
    OK(ww_team_rules_init(&rules, sizeof rules));
    rules.pushes = 5;
    OK(ww_swarm_set_team_rules(swarm, 3, &rules));
    OK(ww_swarm_get_team_rules(swarm, 3, &held));
    EXPECT(held.pushes == 5 && held.squeezes_through == UINT32_MAX);

    OK(ww_swarm_set_holding(swarm, &ids[1], 1, 1));
    OK(ww_swarm_add_impulses(swarm, ids, (WwVec3[]){{32, 0, 0}, {32, 0, 0}}, 2));
    OK(ww_swarm_step(swarm, 3));
    EXPECT(fabsf(agent(ids[0]).position.x - 1.5f) < 0.1f);
    EXPECT(agent(ids[1]).position.x == 0.5f && agent(ids[1]).state == WW_AGENT_HOLDING);

    OK(ww_swarm_set_targets(swarm, group, (WwVec3[]){at(9, 2), at(9, 0)}, 2));
    OK(ww_swarm_step(swarm, 0.1));
    WwAgentCorner corner;
    WwAgentProgress progress;
    uint32_t count;
    OK(ww_swarm_list_route_ahead(swarm, ids[0], &corner, sizeof corner, 1, &count));
    OK(ww_swarm_get_progress(swarm, ids[0], &progress, sizeof progress));
    EXPECT(count == 1 && corner.position.x == 9.5f && progress.next_corner.z == 0.5f);
    EXPECT(progress.has_target && progress.target == 1 && fabs(progress.seconds_left - 1.35) < 0.1);
    OK(ww_swarm_step(swarm, 3));
    WwSwarmEvent event;
    OK(ww_swarm_poll_events(swarm, &event, sizeof event, 1, &count, NULL));
    EXPECT(event.kind == WW_SWARM_EVENT_ARRIVED && event.has_target && event.target == 1);
    OK(ww_swarm_destroy(swarm));
    OK(ww_grid_destroy(grid));
}

static void orders_queue_behind_a_gate(void) {
    WwGrid grid = level("..........");
    WwId group, ids[2], gate, first, second;
    OK(ww_grid_forbid_connection(grid, cell(5, 0), cell(6, 0), 0, &gate));
    WwBreakable breakable = {.size = sizeof breakable};
    OK(ww_grid_get_breakable(grid, gate, &breakable));
    EXPECT(!breakable.is_breakable);
    breakable.is_breakable = 1;
    breakable.seconds = 3;
    OK(ww_grid_set_breakable(grid, gate, &breakable));
    OK(ww_swarm_create(grid, NULL, &swarm));
    OK(ww_swarm_add_group(swarm, NULL, NULL, &group));
    OK(ww_swarm_add_agents(swarm, group, (WwVec3[]){at(0, 0), at(2, 0)}, 2, NULL, ids));

    WwOrderOptions options;
    OK(ww_order_options_init(&options, sizeof options));
    options.formation = WW_FORMATION_SLOTS;
    options.slots = (WwVec3[]){{0, 0, 1}};
    options.slot_count = options.is_queued = 1;
    EXPECT(ww_swarm_order_move(swarm, ids, 2, at(8, 0), &options, NULL) == WW_INVALID_ARGUMENT);
    OK(ww_swarm_order_move(swarm, &ids[1], 1, at(8, 0), &options, &first));
    OK(ww_swarm_order_patrol(swarm, &ids[1], 1, (WwVec3[]){at(7, 0), at(9, 0)}, 2, &options, &second));
    WwAgentOrder order;
    OK(ww_swarm_get_order(swarm, ids[1], &order, sizeof order));
    EXPECT(order.order == first && order.queued == 1 && order.slot.x == 9.5f && !order.is_done);
    OK(ww_swarm_step(swarm, 2));
    WwSwarmEvent event;
    uint32_t count;
    OK(ww_swarm_poll_events(swarm, &event, sizeof event, 1, &count, NULL));
    EXPECT(event.kind == WW_SWARM_EVENT_BREAKING && event.breakable == gate);
    EXPECT(agent(ids[1]).state == WW_AGENT_BREAKING);

    OK(ww_grid_remove_feature(grid, gate));
    OK(ww_swarm_order_follow(swarm, ids, 1, ids[1], NULL, NULL));
    for (int step = 0; step < 40; step++) {
        OK(ww_swarm_step(swarm, 0.1));
    }
    OK(ww_swarm_get_order(swarm, ids[1], &order, sizeof order));
    EXPECT(order.order == second && agent(ids[0]).position.x > 3);
    OK(ww_swarm_destroy(swarm));
    OK(ww_grid_destroy(grid));
}

static float speed_after_a_step(WwId id) {
    OK(ww_swarm_step(swarm, 0.1));
    return agent(id).velocity.x;
}

static void an_agent_has_its_groups_speed_unless_it_is_given_its_own(void) {
    WwGrid grid = level("..........");
    WwMover mover;
    WwId group, id;
    WwVec3 start = at(0, 0), target = at(9, 0);
    OK(ww_mover_init(&mover, sizeof mover));
    mover.speed = 7;
    OK(ww_swarm_create(grid, NULL, &swarm));
    OK(ww_swarm_add_group(swarm, NULL, &mover, &group));
    OK(ww_swarm_add_agents(swarm, group, &start, 1, NULL, &id));
    OK(ww_swarm_set_targets(swarm, group, &target, 1));
    OK(ww_swarm_step(swarm, 0.1));
    EXPECT(fabsf(speed_after_a_step(id) - 7) < 0.01f);
    OK(ww_swarm_set_speeds(swarm, &id, (float[]){2}, 1));
    EXPECT(fabsf(speed_after_a_step(id) - 2) < 0.01f);
    OK(ww_swarm_clear_speeds(swarm, &id, 1));
    EXPECT(fabsf(speed_after_a_step(id) - 7) < 0.01f);
    OK(ww_swarm_destroy(swarm));
    OK(ww_grid_destroy(grid));
}

static void agents_stop_within_reach_of_a_goal_that_has_a_size(void) {
    WwGrid grid = level("..........\n..........\n..........");
    WwId group, ids[3], order;
    WwVec3 starts[] = {at(0, 0), at(0, 1), at(0, 2)};
    WwExtent tower = {.shape = WW_EXTENT_BOX, .reach = 2, .width = 2, .depth = 3};
    WwOrderOptions options;
    OK(ww_order_options_init(&options, sizeof options));
    options.extent.reach = 5;
    OK(ww_swarm_create(grid, NULL, &swarm));
    OK(ww_swarm_add_group(swarm, NULL, NULL, &group));
    OK(ww_swarm_add_agents(swarm, group, starts, 3, NULL, ids));
    OK(ww_swarm_set_sized_targets(swarm, group, (WwVec3[]){at(9, 1)}, 1, &tower, 1));
    OK(ww_swarm_set_sized_destinations(swarm, ids, (WwVec3[]){at(9, 0)}, 1, &options.extent, 1));
    OK(ww_swarm_order_move(swarm, &ids[2], 1, at(8, 2), &options, &order));
    for (int step = 0; step < 180; step++) {
        OK(ww_swarm_step(swarm, 1.0 / 60));
    }
    EXPECT(fabsf(agent(ids[0]).position.x - 4.3f) < 0.3f);
    EXPECT(fabsf(agent(ids[1]).position.x - 6.3f) < 0.3f);
    EXPECT(fabsf(agent(ids[2]).position.x - 3.3f) < 0.3f);
    OK(ww_swarm_destroy(swarm));
    OK(ww_grid_destroy(grid));
}

int main(void) {
    agents_stop_within_reach_of_a_goal_that_has_a_size();
    an_agent_has_its_groups_speed_unless_it_is_given_its_own();
    orders_queue_behind_a_gate();
    a_tank_handles_as_it_is_told();
    WwGrid grid = level(".....#....");
    WwId group, id;
    OK(ww_swarm_create(grid, NULL, &swarm));
    OK(ww_swarm_add_group(swarm, NULL, NULL, &group));
    OK(ww_swarm_add_agents(swarm, group, (WwVec3[]){at(0, 0)}, 1, NULL, &id));
    rides_end_when_the_game_says(grid, group, id);
    single_agents_are_directed(id);
    OK(ww_swarm_destroy(swarm));
    OK(ww_grid_destroy(grid));
    return EXIT_SUCCESS;
}
