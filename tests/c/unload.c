// Usage: unload LIBRARY. Loads the library, steps a swarm on threads and unloads it again, a thousand times.

#include <dlfcn.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wendway.h"

enum { WARM_UP = 100, ROUNDS = 1000, MOST_GROWTH = 16 << 10 };

#define CALL(function, ...)                                                                                            \
    do {                                                                                                               \
        __typeof__(&(function)) pointer;                                                                               \
        void *symbol = dlsym(library, #function);                                                                      \
        memcpy(&pointer, &symbol, sizeof pointer);                                                                     \
        if (!symbol || pointer(__VA_ARGS__) != WW_OK) {                                                                \
            fputs(#function " failed\n", stderr);                                                                      \
            exit(EXIT_FAILURE);                                                                                        \
        }                                                                                                              \
    } while (0)

static void use(void *library) {
    WwGrid grid;
    WwSwarm swarm;
    WwWorkers workers;
    WwId group;
    CALL(ww_grid_create, NULL, &grid);
    CALL(ww_grid_load_text, grid, "....", 4, NULL);
    CALL(ww_workers_create, 2, &workers);
    CALL(ww_swarm_create, grid, NULL, &swarm);
    CALL(ww_swarm_add_group, swarm, NULL, NULL, &group);
    CALL(ww_swarm_add_agents, swarm, group, &(WwVec3){0.5f, 0, 0.5f}, 1, NULL, NULL);
    CALL(ww_swarm_step_on, swarm, workers, 0.1);
    CALL(ww_swarm_destroy, swarm);
    CALL(ww_workers_destroy, workers);
    CALL(ww_grid_destroy, grid);
}

int main(int argc, char **argv) {
    size_t warm = 0;
    for (int round = 0; round < WARM_UP + ROUNDS; round++) {
        void *library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
        if (!library) {
            fputs("the library cannot be loaded\n", stderr);
            return EXIT_FAILURE;
        }
        use(library);
        dlclose(library);
        warm = round == WARM_UP ? mallinfo2().uordblks : warm;
    }
    size_t last = mallinfo2().uordblks;
    fprintf(stderr, "%zu bytes were in use when warm, and %zu at the end\n", warm, last);
    return last > warm + MOST_GROWTH ? EXIT_FAILURE : EXIT_SUCCESS;
}
