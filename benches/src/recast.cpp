// Recast's whole build with its demo's settings, from triangles to a navmesh, and Detour's queries on that.

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <random>
#include <vector>

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

namespace {

constexpr float CELL = 0.3F;
constexpr float CELL_HEIGHT = 0.2F;
constexpr int HEADROOM = 10;
constexpr int CLIMB = 4;
constexpr int RADIUS = 2;
constexpr float SLOPE = 45;
constexpr int MOST_POLYGONS = 16384;
constexpr std::array<float, 3> SNAP = {2, 4, 2};

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;

bool add_tile(dtNavMesh &navmesh, rcPolyMesh &mesh, const rcPolyMeshDetail &detail) {
    std::fill(mesh.flags, mesh.flags + mesh.npolys, 1);
    dtNavMeshCreateParams tile{};
    tile.verts = mesh.verts;
    tile.vertCount = mesh.nverts;
    tile.polys = mesh.polys;
    tile.polyAreas = mesh.areas;
    tile.polyFlags = mesh.flags;
    tile.polyCount = mesh.npolys;
    tile.nvp = mesh.nvp;
    tile.detailMeshes = detail.meshes;
    tile.detailVerts = detail.verts;
    tile.detailVertsCount = detail.nverts;
    tile.detailTris = detail.tris;
    tile.detailTriCount = detail.ntris;
    tile.walkableHeight = HEADROOM * CELL_HEIGHT;
    tile.walkableRadius = RADIUS * CELL;
    tile.walkableClimb = CLIMB * CELL_HEIGHT;
    tile.cs = CELL;
    tile.ch = CELL_HEIGHT;
    tile.buildBvTree = true;
    rcVcopy(tile.bmin, mesh.bmin);
    rcVcopy(tile.bmax, mesh.bmax);
    unsigned char *data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&tile, &data, &size) && dtStatusSucceed(navmesh.init(data, size, DT_TILE_FREE_DATA));
}

float draw() {
    static std::minstd_rand dice; // NOLINT(cert-msc32-c,cert-msc51-cpp): a benchmark wants the same draws in every run.
    return std::uniform_real_distribution<float>(0, 1)(dice);
}

} // namespace

struct Navmesh {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    int floors = 0;
    std::array<dtPolyRef, MOST_POLYGONS> corridor{};

    dtPolyRef snap(const float *position, float *snapped) const {
        dtPolyRef polygon = 0;
        query.findNearestPoly(position, SNAP.data(), &filter, &polygon, snapped);
        return polygon;
    }
};

// Gives null on failure.
extern "C" Navmesh *navmesh_build(const float *vertices, int vertex_count, const int *indices, int triangle_count) {
    std::array<float, 3> low{};
    std::array<float, 3> high{};
    int width = 0;
    int depth = 0;
    rcCalcBounds(vertices, vertex_count, low.data(), high.data());
    rcCalcGridSize(low.data(), high.data(), CELL, &width, &depth);

    rcContext context(false);
    const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    std::vector<unsigned char> areas(triangle_count);
    rcMarkWalkableTriangles(&context, SLOPE, vertices, vertex_count, indices, triangle_count, areas.data());
    if (!rcCreateHeightfield(&context, *solid, width, depth, low.data(), high.data(), CELL, CELL_HEIGHT) ||
        !rcRasterizeTriangles(&context, vertices, vertex_count, indices, areas.data(), triangle_count, *solid, CLIMB)) {
        return nullptr;
    }
    rcFilterLowHangingWalkableObstacles(&context, CLIMB, *solid);
    rcFilterLedgeSpans(&context, HEADROOM, CLIMB, *solid);
    rcFilterWalkableLowHeightSpans(&context, HEADROOM, *solid);

    const Owned<rcCompactHeightfield> floors(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    auto navmesh = std::make_unique<Navmesh>();
    const bool built =
        rcBuildCompactHeightfield(&context, HEADROOM, CLIMB, *solid, *floors) &&
        rcErodeWalkableArea(&context, RADIUS, *floors) && rcBuildDistanceField(&context, *floors) &&
        rcBuildRegions(&context, *floors, 0, 64, 400) && rcBuildContours(&context, *floors, 1.3F, 40, *contours) &&
        rcBuildPolyMesh(&context, *contours, 6, *mesh) &&
        rcBuildPolyMeshDetail(&context, *mesh, *floors, 6 * CELL, CELL_HEIGHT, *detail) &&
        add_tile(navmesh->mesh, *mesh, *detail) && dtStatusSucceed(navmesh->query.init(&navmesh->mesh, 65535));
    if (!built) {
        return nullptr;
    }
    navmesh->floors =
        floors->spanCount - static_cast<int>(std::count(floors->areas, floors->areas + floors->spanCount, 0));
    return navmesh.release();
}

extern "C" void navmesh_free(Navmesh *navmesh) { delete navmesh; }

// The floors that the agent can stand on, before they are simplified into polygons.
extern "C" int navmesh_floor_count(const Navmesh *navmesh) { return navmesh->floors; }

// Snaps both ends and gives the number of corners, or 0 if there is no route.
extern "C" int navmesh_route(Navmesh *navmesh, const float *from, const float *to, float *corners, int capacity) {
    std::array<float, 3> start{};
    std::array<float, 3> goal{};
    const dtPolyRef first = navmesh->snap(from, start.data());
    const dtPolyRef last = navmesh->snap(to, goal.data());
    int length = 0;
    int count = 0;
    if (first != 0 && last != 0) {
        navmesh->query.findPath(first, last, start.data(), goal.data(), &navmesh->filter, navmesh->corridor.data(),
                                &length, MOST_POLYGONS);
    }
    if (length > 0 && navmesh->corridor.at(length - 1) == last) {
        navmesh->query.findStraightPath(start.data(), goal.data(), navmesh->corridor.data(), length, corners, nullptr,
                                        nullptr, &count, capacity);
    }
    return count;
}

// Snaps `from`, asks one of the questions that `navmesh.rs` lists, and gives the point that answers it.
extern "C" void navmesh_ask(Navmesh *navmesh, int question, const float *from, const float *to, float range,
                            float *point) {
    const dtNavMeshQuery &query = navmesh->query;
    const dtQueryFilter *filter = &navmesh->filter;
    std::array<float, 3> start{};
    std::array<float, 3> normal{};
    dtPolyRef other = 0;
    float share = 0;
    int count = 0;
    if (question == 0) {
        query.findRandomPoint(filter, draw, &other, point);
        return;
    }
    const dtPolyRef polygon = navmesh->snap(from, start.data());
    rcVcopy(point, start.data());
    switch (question) {
    case 1:
        query.findRandomPointAroundCircle(polygon, start.data(), range, filter, draw, &other, point);
        break;
    case 2:
        query.raycast(polygon, start.data(), to, filter, &share, normal.data(), navmesh->corridor.data(), &count,
                      MOST_POLYGONS);
        dtVlerp(point, start.data(), to, std::min(share, 1.0F));
        break;
    case 3:
        query.moveAlongSurface(polygon, start.data(), to, filter, point, navmesh->corridor.data(), &count,
                               MOST_POLYGONS);
        query.getPolyHeight(navmesh->corridor.at(std::max(count - 1, 0)), point, &point[1]);
        break;
    case 4:
        query.findDistanceToWall(polygon, start.data(), range, filter, &share, point, normal.data());
        break;
    case 5:
        query.getPolyHeight(polygon, start.data(), &point[1]);
        break;
    default:
        break;
    }
}
