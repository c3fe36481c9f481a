// Usage: audit MAP
//
// Prints what is wrong with a Moving AI map, a finding a line, and ends with "N islands": the regions other than the
// largest, with eight neighbours and no corner cutting.

#include <stdio.h>
#include <stdlib.h>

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

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: audit MAP\n");
        return EXIT_FAILURE;
    }
    const char *path = argv[1];
    WwGrid grid = load_map(path);
    WwAudit audit;
    check(ww_audit_create(&audit), path);
    check(ww_audit_run(audit, grid, NULL, NULL), path);

    uint32_t count;
    check(ww_audit_list_findings(audit, NULL, 0, 0, &count), path);
    WwFinding *findings = calloc((size_t)count + 1, sizeof *findings);
    if (!findings) {
        perror(path);
        return EXIT_FAILURE;
    }
    check(ww_audit_list_findings(audit, findings, sizeof *findings, count, &count), path);

    unsigned long islands = 0;
    for (uint32_t index = 0; index < count; index++) {
        char message[512];
        uint32_t length;
        check(ww_audit_get_message(audit, index, message, sizeof message, &length), path);
        puts(message);
        islands += findings[index].kind == WW_FINDING_ISLAND;
    }
    printf("%lu islands\n", islands);

    free(findings);
    check(ww_audit_destroy(audit), path);
    check(ww_grid_destroy(grid), path);
    return EXIT_SUCCESS;
}
