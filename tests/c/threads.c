// Eight threads query, edit, step, save and destroy the same objects. A deadlock ends in the alarm.

#include <pthread.h>
#include <unistd.h>

#include "check.h"

enum { THREADS = 8, ROUNDS = 40, CALLS = 200 };

static WwGrid grid;
static WwSwarm swarm;
static WwRoute route;
static WwWorkers workers;

// The door is open or shut, so a trip has one of two times.
static WwStatus query(void) {
    double seconds = 4;
    WwStatus status = ww_grid_shortest_time(grid, at(0, 0), at(4, 0), NULL, &seconds);
    EXPECT(seconds == 4 || seconds == 8);
    return status;
}

static WwStatus follow_route(void) {
    WwRouteInfo info = {.size = sizeof info, .seconds = 4};
    WwStatus status =
        ww_route_find(route, &(WwRouteQuery){.size = sizeof(WwRouteQuery), .from = at(0, 0), .to = at(4, 0)}, NULL);
    status = status == WW_OK ? ww_route_get_info(route, &info) : status;
    EXPECT(info.seconds == 4 || info.seconds == 8);
    return status;
}

static WwStatus call(unsigned choice) {
    uint32_t count;
    switch (choice % 8) {
    case 0:
        return ww_grid_remove_floor(grid, cell(2, 0));
    case 1:
        return ww_grid_set_floor(grid, cell(2, 0), 0, 1, 0);
    case 2:
        return ww_swarm_step(swarm, 0.02);
    case 3:
        return ww_swarm_step_on(swarm, workers, 0.02);
    case 4:
        return choice & 8 ? ww_swarm_save(swarm, NULL, 0, &count) : ww_grid_prepare(grid, NULL, 500, NULL);
    case 5:
        return follow_route();
    default:
        return query();
    }
}

static WwStatus destroy(unsigned choice) {
    return choice % 4 == 0   ? ww_grid_destroy(grid)
           : choice % 4 == 1 ? ww_swarm_destroy(swarm)
           : choice % 4 == 2 ? ww_route_destroy(route)
                             : ww_workers_destroy(workers);
}

static void *play(void *seed) {
    unsigned state = *(unsigned *)seed;
    for (int index = 0; index < CALLS; index++) {
        state = state * 1664525U + 1013904223U;
        WwStatus status = index == CALLS * 3 / 4 ? destroy(state >> 16) : call(state >> 16);
        EXPECT(status == WW_OK || status == WW_INVALID_HANDLE || status == WW_OWNER_DESTROYED);
    }
    return NULL;
}

int main(void) {
    alarm(120);
    for (unsigned round = 0; round < ROUNDS; round++) {
        WwId group;
        grid = level(".....\n.###.\n.....");
        OK(ww_swarm_create(grid, NULL, &swarm));
        OK(ww_swarm_add_group(swarm, NULL, NULL, &group));
        OK(ww_swarm_add_agents(swarm, group, (WwVec3[]){at(0, 0), at(0, 1), at(0, 2)}, 3, NULL, NULL));
        OK(ww_swarm_set_targets(swarm, group, (WwVec3[]){at(4, 0)}, 1));
        OK(ww_route_create(grid, &route));
        OK(ww_workers_create(2, &workers));
        pthread_t threads[THREADS];
        unsigned seeds[THREADS];
        for (unsigned index = 0; index < THREADS; index++) {
            seeds[index] = round * THREADS + index;
            EXPECT(pthread_create(threads + index, NULL, play, seeds + index) == 0);
        }
        for (unsigned index = 0; index < THREADS; index++) {
            EXPECT(pthread_join(threads[index], NULL) == 0);
        }
        for (unsigned object = 0; object < 4; object++) {
            destroy(object);
        }
    }
    // Node would stay up until it rang.
    alarm(0);
    return EXIT_SUCCESS;
}
