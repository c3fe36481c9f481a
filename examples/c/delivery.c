// Quotes a delivery, shuts a door on the courier, and delivers the package the long way round.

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

static const char *const LEVEL = ".........\n"
                                 ".#######.\n"
                                 ".........\n";

static WwVec3 at(float x, float z) { return (WwVec3){x + 0.5f, 0, z + 0.5f}; }

int main(void) {
    WwGrid grid;
    check(ww_grid_create(NULL, &grid));
    check(ww_grid_load_text(grid, LEVEL, (uint32_t)strlen(LEVEL), NULL));
    WwDeliveries deliveries;
    WwQuote quote;
    check(ww_deliveries_create(grid, NULL, &deliveries));
    check(ww_quote_create(&quote));

    WwMover running;
    check(ww_mover_init(&running, sizeof running));
    running.speed = 2;
    WwMover laden = running;
    laden.speed = 1;
    WwCourier couriers[] = {{at(4, 2), 0, &running, &laden}, {at(0, 0), 0, &running, &laden}};
    WwVec3 destination = at(8, 0);
    WwErrand errand;
    check(ww_errand_init(&errand, sizeof errand));
    errand.package = at(4, 0);
    errand.couriers = couriers;
    errand.courier_stride = sizeof *couriers;
    errand.courier_count = 2;
    errand.destinations = &destination;
    errand.destination_count = 1;

    WwId id;
    WwQuoteInfo info = {.size = sizeof info};
    check(ww_deliveries_start(deliveries, &errand, quote, &id));
    check(ww_quote_get_info(quote, &info));
    printf("courier %u has %.0f s\n", (unsigned)info.courier, info.timer); // prints courier 1 has 16 s

    check(ww_deliveries_step(deliveries, 2));
    check(ww_deliveries_report_pickup(deliveries, id, errand.package));
    check(ww_grid_forbid_connection(grid, (WwCell){5, 0, 0}, (WwCell){6, 0, 0}, 0, NULL));
    check(ww_deliveries_step(deliveries, 16));
    check(ww_deliveries_report_drop(deliveries, id, destination));

    WwDeliveryEvent events[8];
    uint32_t count;
    check(ww_deliveries_poll_events(deliveries, events, sizeof *events, 8, &count, NULL));
    for (uint32_t index = 0; index < count; index++) {
        if (events[index].kind == WW_DELIVERY_REQUOTED) {
            printf("the door adds %.0f s\n", events[index].seconds); // prints the door adds 12 s
        } else if (events[index].kind == WW_DELIVERY_DELIVERED) {
            printf("delivered, %.0f s early\n", events[index].seconds); // prints delivered, 10 s early
        }
    }
    check(ww_quote_destroy(quote));
    check(ww_deliveries_destroy(deliveries));
    check(ww_grid_destroy(grid));
    return EXIT_SUCCESS;
}
