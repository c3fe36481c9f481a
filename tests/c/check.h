// What the C tests share.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wendway.h"

static inline void expect(int holds, const char *what, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s (last message: %s)\n", line, what, ww_last_message());
        exit(EXIT_FAILURE);
    }
}

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == WW_OK)
#define NEAR(value, expected) EXPECT(fabs((double)(value) - (expected)) < 1e-4)

static inline WwVec3 at(float x, float z) {
    WwVec3 middle = {x + 0.5f, 0, z + 0.5f};
    return middle;
}

static inline WwCell cell(int32_t x, int32_t z) {
    WwCell flat = {x, 0, z};
    return flat;
}

static inline WwGrid level(const char *text) {
    WwGrid grid;
    OK(ww_grid_create(NULL, &grid));
    OK(ww_grid_load_text(grid, text, (uint32_t)strlen(text), NULL));
    return grid;
}

static inline uint64_t checksum(WwGrid grid) {
    uint64_t sum;
    OK(ww_grid_checksum(grid, &sum));
    return sum;
}
