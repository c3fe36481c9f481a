// Routes at any angle, and questions about the ground.

#include "check.h"

static const char MAP[] = "........#..\n........#..\n........#..\n........#..\n........#..";

static void routes(WwGrid grid) {
    WwRoute route;
    WwRouteQuery query;
    WwRouteInfo info = {.size = sizeof info};
    uint32_t done = 0;
    OK(ww_grid_prepare(grid, NULL, WW_UNLIMITED, &done));
    OK(ww_route_create(grid, &route));
    OK(ww_route_query_init(&query, sizeof query));
    query.from = at(0, 0);
    query.to = at(4, 3);
    query.any_angle = 1;
    OK(ww_route_find(route, &query, NULL));
    OK(ww_route_get_info(route, &info));
    EXPECT(done && info.point_count == 2 && fabs(info.seconds - 5) < 1e-4);
    OK(ww_route_destroy(route));

    WwDeliveries deliveries;
    WwDesire desire;
    WwDeliveryOptions timers;
    WwDesireOptions paths;
    uint64_t sums[2];
    OK(ww_delivery_options_init(&timers, sizeof timers));
    OK(ww_deliveries_create(grid, &timers, &deliveries));
    OK(ww_deliveries_checksum(deliveries, sums));
    timers.any_angle = 1;
    OK(ww_deliveries_set_options(deliveries, &timers));
    OK(ww_deliveries_checksum(deliveries, sums + 1));
    EXPECT(sums[0] != sums[1]);
    OK(ww_desire_options_init(&paths, sizeof paths));
    OK(ww_desire_create(grid, &paths, NULL, &desire));
    OK(ww_desire_checksum(desire, sums));
    OK(ww_desire_destroy(desire));
    paths.any_angle = 1;
    OK(ww_desire_create(grid, &paths, NULL, &desire));
    OK(ww_desire_checksum(desire, sums + 1));
    EXPECT(sums[0] != sums[1]);
    OK(ww_desire_destroy(desire));
    OK(ww_deliveries_destroy(deliveries));
}

static int is_at(WwVec3 point, float x, float z) {
    return fabsf(point.x - at(x, z).x) + fabsf(point.y) + fabsf(point.z - at(x, z).z) < 1e-3f;
}

static void points(WwGrid grid) {
    const WwVec3 positions[] = {{3.5f, 9, 1.5f}, {99, 0, 2.5f}};
    const WwPair pairs[] = {{at(0, 0), at(30, 3)}, {at(8, 0), at(0, 0)}};
    WwVec3 point;
    WwSpot spots[2];
    OK(ww_grid_nearest_point(grid, positions[1], NULL, &point));
    OK(ww_grid_nearest_points(grid, positions, 2, NULL, spots));
    EXPECT(is_at(point, 10, 2) && is_at(spots[0].position, 3, 1) && is_at(spots[1].position, 10, 2));
    OK(ww_grid_nearest_reachable_point(grid, positions[1], at(0, 0), NULL, &point));
    OK(ww_grid_nearest_reachable_points(grid, pairs, 2, NULL, spots));
    EXPECT(is_at(point, 7, 2) && is_at(spots[0].position, 7, 3) && spots[1].status == WW_NO_ROUTE);
    OK(ww_grid_ground_point(grid, positions[0], NULL, &point));
    OK(ww_grid_ground_points(grid, positions, 2, NULL, spots));
    EXPECT(is_at(point, 3, 1) && is_at(spots[0].position, 3, 1) && spots[1].status == WW_NO_ROUTE);
    OK(ww_grid_slide(grid, at(6, 0), at(9, 2), NULL, &point));
    OK(ww_grid_slide_all(grid, pairs, 2, NULL, spots));
    EXPECT(is_at(point, 7, 2) && is_at(spots[0].position, 7, 3) && spots[1].status == WW_NO_ROUTE);

    WwScatter scatter;
    WwVec3 drawn[50];
    OK(ww_scatter_init(&scatter, sizeof scatter));
    scatter.kind = WW_SCATTER_REACHABLE;
    scatter.position = at(9, 0);
    scatter.seconds = 20;
    OK(ww_grid_random_point(grid, &scatter, NULL, &point));
    OK(ww_grid_random_points(grid, &scatter, 50, NULL, drawn));
    EXPECT(point.z == drawn[0].z && point.z != drawn[49].z && drawn[49].x > 9);
}

static void hits(WwGrid grid) {
    const WwPair pairs[] = {{at(0, 1), at(10, 1)}, {at(0, 0), at(7, 4)}};
    const WwVec3 positions[] = {at(6, 2), at(3, 2)};
    WwHit hit;
    WwHit many[2];
    OK(ww_grid_cast_ray(grid, pairs[0].from, pairs[0].to, NULL, &hit));
    OK(ww_grid_cast_rays(grid, pairs, 2, NULL, many));
    EXPECT(hit.is_hit && is_at(hit.position, 7, 1) && hit.normal.x == -1 && many[0].distance == 7 && !many[1].is_hit);
    OK(ww_grid_nearest_wall(grid, positions[0], 1.5f, NULL, &hit));
    OK(ww_grid_nearest_walls(grid, positions, 2, 1.5f, NULL, many));
    EXPECT(is_at(hit.position, 7, 2) && many[0].is_hit && !many[1].is_hit && many[1].status == WW_OK);
    uint32_t is_visible = 1;
    uint8_t are_visible[2];
    OK(ww_grid_is_visible(grid, pairs[0].from, pairs[0].to, &is_visible));
    OK(ww_grid_are_visible(grid, pairs, 2, are_visible));
    EXPECT(!is_visible && !are_visible[0] && are_visible[1]);
}

int main(void) {
    WwGrid grid = level(MAP);
    routes(grid);
    points(grid);
    hits(grid);
    OK(ww_grid_destroy(grid));
    return 0;
}
