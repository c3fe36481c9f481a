// Recast's whole build, from triangles to a navmesh, and Detour's queries on that.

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

// As `navmesh.rs` declares them.
struct Settings {
    float cell;
    float cell_height;
    int headroom;
    int climb;
    int radius;
    int tile;
    int nodes;
    std::array<float, 3> snap;
};

namespace {

constexpr float SLOPE = 45;
constexpr float LONGEST_EDGE = 12;
constexpr int MOST_POLYGONS = 16384;
// A polygon's reference has so many bits for its tile and its number in that.
constexpr unsigned REFERENCE_BITS = 22;

struct Triangles {
    const float *vertices;
    int vertex_count;
    const int *indices;
    int count;
};

struct Tile {
    int x;
    int z;
    // In cells, with the border all round.
    int width;
    int depth;
    int border;
    std::array<float, 3> low;
    std::array<float, 3> high;
};

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;

bool add_tile(dtNavMesh &navmesh, const Settings &settings, const Tile &place, rcPolyMesh &mesh,
              const rcPolyMeshDetail &detail) {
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
    tile.walkableHeight = static_cast<float>(settings.headroom) * settings.cell_height;
    tile.walkableRadius = static_cast<float>(settings.radius) * settings.cell;
    tile.walkableClimb = static_cast<float>(settings.climb) * settings.cell_height;
    tile.cs = settings.cell;
    tile.ch = settings.cell_height;
    tile.tileX = place.x;
    tile.tileY = place.z;
    tile.buildBvTree = true;
    rcVcopy(tile.bmin, mesh.bmin);
    rcVcopy(tile.bmax, mesh.bmax);
    unsigned char *data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&tile, &data, &size) &&
           dtStatusSucceed(navmesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr));
}

float draw() {
    static std::minstd_rand dice; // NOLINT(cert-msc32-c,cert-msc51-cpp): a benchmark wants the same draws in every run.
    return std::uniform_real_distribution<float>(0, 1)(dice);
}

} // namespace

struct Navmesh {
    Settings settings{};
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    int floors = 0;
    std::array<dtPolyRef, MOST_POLYGONS> corridor{};

    dtPolyRef snap(const float *position, float *snapped) const {
        dtPolyRef polygon = 0;
        query.findNearestPoly(position, settings.snap.data(), &filter, &polygon, snapped);
        return polygon;
    }
};

namespace {

bool build_tile(Navmesh &navmesh, const Triangles &triangles, const Tile &tile) {
    const Settings &settings = navmesh.settings;
    const int headroom = settings.headroom;
    const int climb = settings.climb;
    rcContext context(false);
    const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    std::vector<unsigned char> areas(triangles.count);
    rcMarkWalkableTriangles(&context, SLOPE, triangles.vertices, triangles.vertex_count, triangles.indices,
                            triangles.count, areas.data());
    if (!rcCreateHeightfield(&context, *solid, tile.width, tile.depth, tile.low.data(), tile.high.data(), settings.cell,
                             settings.cell_height) ||
        !rcRasterizeTriangles(&context, triangles.vertices, triangles.vertex_count, triangles.indices, areas.data(),
                              triangles.count, *solid, climb)) {
        return false;
    }
    rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
    rcFilterLedgeSpans(&context, headroom, climb, *solid);
    rcFilterWalkableLowHeightSpans(&context, headroom, *solid);

    const Owned<rcCompactHeightfield> floors(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    const auto longest_edge = static_cast<int>(std::lround(LONGEST_EDGE / settings.cell));
    const bool built =
        rcBuildCompactHeightfield(&context, headroom, climb, *solid, *floors) &&
        rcErodeWalkableArea(&context, settings.radius, *floors) && rcBuildDistanceField(&context, *floors) &&
        rcBuildRegions(&context, *floors, tile.border, 64, 400) &&
        rcBuildContours(&context, *floors, 1.3F, longest_edge, *contours) &&
        rcBuildPolyMesh(&context, *contours, 6, *mesh) &&
        rcBuildPolyMeshDetail(&context, *mesh, *floors, 6 * settings.cell, settings.cell_height, *detail) &&
        (mesh->npolys == 0 || add_tile(navmesh.mesh, settings, tile, *mesh, *detail));
    navmesh.floors +=
        floors->spanCount - static_cast<int>(std::count(floors->areas, floors->areas + floors->spanCount, 0));
    return built;
}

// For each tile, the indices of the triangles that may touch it or its border. Recast's demo keeps a tree for this.
std::vector<std::vector<int>> sort_into_tiles(const Triangles &triangles, const dtNavMeshParams &layout, int across,
                                              float border) {
    std::vector<std::vector<int>> indices(layout.maxTiles);
    for (int triangle = 0; triangle < triangles.count; triangle++) {
        const int *corners = triangles.indices + 3L * triangle;
        const auto tiles_along = [&](int axis, int count) {
            const auto at = [&](int corner) { return triangles.vertices[3L * corners[corner] + axis]; };
            const auto tile_at = [&](float place) {
                return std::clamp(static_cast<int>((place - layout.orig[axis]) / layout.tileWidth), 0, count - 1);
            };
            const auto [least, most] = std::minmax({at(0), at(1), at(2)});
            return std::array{tile_at(least - border), tile_at(most + border)};
        };
        const auto [first_x, last_x] = tiles_along(0, across);
        const auto [first_z, last_z] = tiles_along(2, layout.maxTiles / across);
        for (int z = first_z; z <= last_z; z++) {
            for (int x = first_x; x <= last_x; x++) {
                std::vector<int> &own = indices[z * across + x];
                own.insert(own.end(), corners, corners + 3);
            }
        }
    }
    return indices;
}

bool build_tiles(Navmesh &navmesh, const Triangles &triangles) {
    const Settings &settings = navmesh.settings;
    Tile whole{};
    rcCalcBounds(triangles.vertices, triangles.vertex_count, whole.low.data(), whole.high.data());
    rcCalcGridSize(whole.low.data(), whole.high.data(), settings.cell, &whole.width, &whole.depth);
    const int side = settings.tile > 0 ? settings.tile : std::max(whole.width, whole.depth);
    const int across = (whole.width + side - 1) / side;

    dtNavMeshParams layout{};
    rcVcopy(layout.orig, whole.low.data());
    layout.tileWidth = static_cast<float>(side) * settings.cell;
    layout.tileHeight = layout.tileWidth;
    layout.maxTiles = across * ((whole.depth + side - 1) / side);
    layout.maxPolys = 1 << (REFERENCE_BITS - dtIlog2(dtNextPow2(layout.maxTiles)));
    if (dtStatusFailed(navmesh.mesh.init(&layout))) {
        return false;
    }
    if (settings.tile == 0) {
        return build_tile(navmesh, triangles, whole);
    }

    Tile tile = whole;
    tile.border = settings.radius + 3;
    tile.width = side + 2 * tile.border;
    tile.depth = tile.width;
    const auto length = [&](int cells) { return static_cast<float>(cells) * settings.cell; };
    const auto indices = sort_into_tiles(triangles, layout, across, length(tile.border + 1));
    for (int number = 0; number < layout.maxTiles; number++) {
        tile.x = number % across;
        tile.z = number / across;
        tile.low[0] = whole.low[0] + length(tile.x * side - tile.border);
        tile.low[2] = whole.low[2] + length(tile.z * side - tile.border);
        tile.high[0] = tile.low[0] + length(tile.width);
        tile.high[2] = tile.low[2] + length(tile.depth);
        const std::vector<int> &own = indices[number];
        const Triangles near{triangles.vertices, triangles.vertex_count, own.data(), static_cast<int>(own.size() / 3)};
        if (!build_tile(navmesh, near, tile)) {
            return false;
        }
    }
    return true;
}

} // namespace

// Gives null on failure.
extern "C" Navmesh *navmesh_build(const float *vertices, int vertex_count, const int *indices, int triangle_count,
                                  const Settings *settings) {
    auto navmesh = std::make_unique<Navmesh>();
    navmesh->settings = *settings;
    const bool built = build_tiles(*navmesh, {vertices, vertex_count, indices, triangle_count}) &&
                       dtStatusSucceed(navmesh->query.init(&navmesh->mesh, settings->nodes));
    return built ? navmesh.release() : nullptr;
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
