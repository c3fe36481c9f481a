// Usage: swarm MAP AGENTS SEED
//
// Puts agents on random floors of a Moving AI map that can reach a random target, and steps at 60 a second, removing
// each on arrival, until all have arrived or none has for five minutes of game time.

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "wendway.h"

enum { STEPS_A_SECOND = 60, PATIENCE = 300 * STEPS_A_SECOND, MOST_AGENTS = 1 << 22, BATCH = 256, TRIES = 64 };

enum { LONGEST_MAP = 1 << 27 };

static void check(WwStatus status, const char *context) {
    if (status != WW_OK) {
        fprintf(stderr, "%s: %s\n", context, ww_last_message());
        exit(EXIT_FAILURE);
    }
}

static WwGrid load_map(const char *path) {
    FILE *file = fopen(path, "rb");
    char *text = NULL;
    size_t length = 0;
    while (file && !feof(file) && !ferror(file) && length < LONGEST_MAP) {
        char *longer = realloc(text, 2 * length + 4096);
        if (!longer) {
            break;
        }
        text = longer;
        length += fread(text + length, 1, length + 4096, file);
    }
    if (length >= LONGEST_MAP) {
        fprintf(stderr, "%s: the file is too long to be a map\n", path);
        exit(EXIT_FAILURE);
    }
    if (!file || !feof(file)) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    fclose(file);

    WwGrid grid;
    check(ww_grid_create(NULL, &grid), path);
    check(ww_grid_load_text(grid, text, (uint32_t)length, NULL), path);
    free(text);
    return grid;
}

// SplitMix64.
static uint32_t random_below(uint64_t *state, uint32_t count) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (uint32_t)((bits ^ bits >> 31) % count);
}

static void fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

static void *allocate(uint32_t count, size_t size) {
    void *memory = calloc((size_t)count + 1, size);
    if (!memory) {
        fail("out of memory");
    }
    return memory;
}

static uint64_t read_number(const char *text, uint64_t most, const char *complaint) {
    char *end;
    errno = 0;
    uint64_t number = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno || number > most) {
        fail(complaint);
    }
    return number;
}

static WwVec3 middle_of(WwCell cell) { return (WwVec3){(float)cell.x + 0.5f, 0, (float)cell.z + 0.5f}; }

// Picks a target with room for the agents, if a few tries find one, and lists the floors that can reach it.
static WwReached *choose_target(WwGrid grid, uint32_t agents, uint64_t *random, WwVec3 *target, uint32_t *count) {
    uint32_t floor_count;
    check(ww_grid_list_floors(grid, NULL, NULL, 0, 0, &floor_count), "floors");
    if (floor_count == 0) {
        fail("the map has no floor");
    }
    WwCell *floors = allocate(floor_count, sizeof *floors);
    check(ww_grid_list_floors(grid, NULL, floors, sizeof *floors, floor_count, &floor_count), "floors");
    WwReached *reached = allocate(floor_count, sizeof *reached);
    WwField field;
    check(ww_field_create(grid, &field), "field");
    WwFieldQuery query;
    check(ww_field_query_init(&query, sizeof query), "field");
    query.places = target;
    query.place_count = 1;
    *count = 0;
    for (int attempt = 0; attempt < TRIES && (*count < agents || *count == 0); attempt++) {
        *target = middle_of(floors[random_below(random, floor_count)]);
        check(ww_field_start(field, &query, NULL), "field");
        check(ww_field_list_reached(field, reached, sizeof *reached, floor_count, count), "field");
    }
    check(ww_field_destroy(field), "field");
    free(floors);
    return reached;
}

// Each floor gets one agent before any gets a second.
static void spawn(WwGrid grid, WwSwarm swarm, uint32_t agents, uint64_t random) {
    WwVec3 target;
    uint32_t count;
    WwReached *floors = choose_target(grid, agents, &random, &target, &count);
    WwVec3 *places = allocate(agents, sizeof *places);
    for (uint32_t agent = 0; agent < agents; agent++) {
        uint32_t first = agent % count;
        uint32_t chosen = first + random_below(&random, count - first);
        WwReached floor = floors[chosen];
        floors[chosen] = floors[first];
        floors[first] = floor;
        places[agent] = middle_of(floor.cell);
    }
    WwId group;
    check(ww_swarm_add_group(swarm, NULL, NULL, &group), "group");
    check(ww_swarm_set_targets(swarm, group, &target, 1), "target");
    // The defaults are radius 0.3 and speed 4.
    check(ww_swarm_add_agents(swarm, group, places, agents, NULL, NULL), "agents");
    free(places);
    free(floors);
}

static uint32_t remove_arrived(WwSwarm swarm) {
    uint32_t removed = 0;
    for (uint32_t count = BATCH; count == BATCH;) {
        WwSwarmEvent events[BATCH];
        check(ww_swarm_poll_events(swarm, events, sizeof *events, BATCH, &count, NULL), "events");
        for (uint32_t index = 0; index < count; index++) {
            // An agent that arrived twice within one step is gone the second time.
            removed += events[index].kind == WW_SWARM_EVENT_ARRIVED &&
                       ww_swarm_remove_agents(swarm, &events[index].agent, 1) == WW_OK;
        }
    }
    return removed;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fail("usage: swarm MAP AGENTS SEED");
    }
    uint32_t agents = (uint32_t)read_number(argv[2], MOST_AGENTS, "AGENTS must be a whole number from 0 to 4194304");
    WwSwarmOptions options;
    check(ww_swarm_options_init(&options, sizeof options), "options");
    options.seed = read_number(argv[3], UINT64_MAX, "SEED must be a whole number, 0 or more");
    WwGrid grid = load_map(argv[1]);
    WwSwarm swarm;
    check(ww_swarm_create(grid, &options, &swarm), "swarm");
    spawn(grid, swarm, agents, options.seed);

    uint32_t arrived = 0;
    long steps = 0;
    double agent_steps = 0;
    clock_t start = clock();
    for (long last_arrival = 0; arrived < agents && steps - last_arrival < PATIENCE; steps++) {
        check(ww_swarm_step(swarm, 1.0 / STEPS_A_SECOND), "step");
        agent_steps += agents - arrived;
        uint32_t removed = remove_arrived(swarm);
        arrived += removed;
        last_arrival = removed ? steps : last_arrival;
    }
    double nanoseconds = 1e9 * (double)(clock() - start) / CLOCKS_PER_SEC;

    WwSwarmInfo info = {.size = sizeof info};
    check(ww_swarm_get_info(swarm, &info), "info");
    printf("%llu squeezes\n", (unsigned long long)info.squeeze_count);
    printf("arrived %u of %u in %.1f s, %.0f ns an agent-step\n", arrived, agents, (double)steps / STEPS_A_SECOND,
           steps ? nanoseconds / agent_steps : 0);
    check(ww_swarm_destroy(swarm), "swarm");
    check(ww_grid_destroy(grid), "grid");
    return EXIT_SUCCESS;
}
