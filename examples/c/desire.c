// Wears paths between two exits and a machine, and draws them with a digit for each floor.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wendway.h"

static void check(WwStatus status) {
    if (status != WW_OK) {
        fprintf(stderr, "%s\n", ww_last_message());
        exit(EXIT_FAILURE);
    }
}

enum { WIDTH = 13, DEPTH = 5 };

static const char *const LEVEL = ".............\n"
                                 ".............\n"
                                 ".............\n"
                                 ".............\n"
                                 "......#......\n";

int main(void) {
    WwGrid grid;
    check(ww_grid_create(NULL, &grid));
    check(ww_grid_load_text(grid, LEVEL, (uint32_t)strlen(LEVEL), NULL));
    WwDesire desire;
    check(ww_desire_create(grid, NULL, NULL, &desire));
    WwPoint points[] = {
        {.cell = {0, 0, 0}, .kind = WW_KIND_EXIT},
        {.cell = {12, 0, 0}, .kind = WW_KIND_EXIT},
        {.cell = {6, 0, 4}, .kind = WW_KIND_MACHINE},
    };
    check(ww_desire_add_points(desire, points, sizeof *points, 3, NULL, NULL));

    // A game would do one slice a frame.
    for (uint32_t done = 0; !done;) {
        check(ww_desire_advance(desire, 200, &done));
    }

    WwWear wear[WIDTH * DEPTH];
    uint32_t count;
    check(ww_desire_list_wear(desire, wear, sizeof *wear, WIDTH * DEPTH, &count));
    char picture[(WIDTH + 1) * DEPTH + 1];
    memcpy(picture, LEVEL, sizeof picture);
    for (uint32_t index = 0; index < count; index++) {
        picture[wear[index].cell.z * (WIDTH + 1) + wear[index].cell.x] =
            (char)('0' + (int)(9 * wear[index].normalised));
    }
    fputs(picture, stdout);
    check(ww_desire_list_pairs(desire, NULL, 0, 0, &count));
    printf("%u pairs are joined\n", (unsigned)count); // prints 3 pairs are joined

    check(ww_desire_destroy(desire));
    check(ww_grid_destroy(grid));
    return EXIT_SUCCESS;
}
