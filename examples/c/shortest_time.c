// Usage: shortest_time MAP < TRIPS
//
// Reads a Moving AI map, then trips as "sx sy gx gy", one a line. For each it prints the seconds at one cell a second,
// with eight neighbours and no corner cutting, or "unreachable".

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wendway.h"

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

static const char *const SPACE = " \t\r\n";

// Reads "x y" as the middle of that cell, and moves past it. Gives 0 unless both are whole numbers.
static int read_position(const char **text, WwVec3 *position) {
    float *coordinates[] = {&position->x, &position->z};
    for (int axis = 0; axis < 2; axis++) {
        char *end;
        *coordinates[axis] = (float)strtol(*text, &end, 10) + 0.5f;
        if (end == *text) {
            return 0;
        }
        *text = end;
    }
    position->y = 0;
    return 1;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: shortest_time MAP < TRIPS, with one \"sx sy gx gy\" a line\n");
        return EXIT_FAILURE;
    }
    WwGrid grid = load_map(argv[1]);

    char line[1024];
    for (long number = 1; fgets(line, sizeof line, stdin); number++) {
        const char *rest = line + (strncmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
        if (rest[strspn(rest, SPACE)] == 0) {
            continue;
        }
        char context[64];
        snprintf(context, sizeof context, "trip on line %ld", number);
        WwVec3 from, to;
        if (!read_position(&rest, &from) || !read_position(&rest, &to) || rest[strspn(rest, SPACE)] != 0) {
            fprintf(stderr, "%s: expected four whole numbers, sx sy gx gy\n", context);
            return EXIT_FAILURE;
        }

        // As a game would each frame. The answers are the same without it, but they come sooner and sooner.
        check(ww_grid_prepare(grid, NULL, 4000, NULL), context);
        double seconds;
        WwStatus status = ww_grid_shortest_time(grid, from, to, NULL, &seconds);
        if (status == WW_NO_ROUTE) {
            puts("unreachable");
        } else {
            check(status, context);
            printf("%.5f\n", seconds);
        }
        fflush(stdout);
    }
    check(ww_grid_destroy(grid), argv[1]);
    return EXIT_SUCCESS;
}
