// DetourCrowd on a flat map of unit cells, set up as in Recast's demo, with its default avoidance or its cheapest.

#include <algorithm>
#include <memory>
#include <vector>

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

namespace {

constexpr float RADIUS = 0.3F;
constexpr int VOXELS_A_CELL = 7;
constexpr float VOXEL = 1.0F / VOXELS_A_CELL;

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

bool build_mesh(const unsigned char *floors, int width, int depth, dtNavMesh &nav) {
    const float low[] = {0, -1, 0};
    const float high[] = {static_cast<float>(width), 3, static_cast<float>(depth)};
    rcContext context(false);
    const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    if (!rcCreateHeightfield(&context, *solid, width * VOXELS_A_CELL, depth * VOXELS_A_CELL, low, high, VOXEL, 0.25F)) {
        return false;
    }
    for (int z = 0; z < solid->height; z++) {
        for (int x = 0; x < solid->width; x++) {
            if (floors[z / VOXELS_A_CELL * width + x / VOXELS_A_CELL] != 0) {
                rcAddSpan(&context, *solid, x, z, 0, 4, RC_WALKABLE_AREA, 1);
            }
        }
    }
    const Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    if (!rcBuildCompactHeightfield(&context, 4, 1, *solid, *open) || !rcErodeWalkableArea(&context, 2, *open) ||
        !rcBuildDistanceField(&context, *open) || !rcBuildRegions(&context, *open, 0, 8, 400) ||
        !rcBuildContours(&context, *open, 1.3F, 12 * VOXELS_A_CELL, *contours) ||
        !rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *mesh)) {
        return false;
    }
    std::fill_n(mesh->flags, mesh->npolys, 1);
    dtNavMeshCreateParams params{};
    params.verts = mesh->verts;
    params.vertCount = mesh->nverts;
    params.polys = mesh->polys;
    params.polyAreas = mesh->areas;
    params.polyFlags = mesh->flags;
    params.polyCount = mesh->npolys;
    params.nvp = mesh->nvp;
    params.walkableHeight = 1;
    params.walkableRadius = RADIUS;
    params.walkableClimb = 0.25F;
    params.cs = mesh->cs;
    params.ch = mesh->ch;
    params.buildBvTree = true;
    dtVcopy(params.bmin, mesh->bmin);
    dtVcopy(params.bmax, mesh->bmax);
    unsigned char *data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&params, &data, &size) && dtStatusSucceed(nav.init(data, size, DT_TILE_FREE_DATA));
}

} // namespace

struct Crowd {
    dtNavMesh nav;
    dtCrowd crowd;
};

// Gives null on failure.
extern "C" Crowd *crowd_create(const unsigned char *floors, int width, int depth, const float *positions, int count,
                               bool is_cheap) {
    auto made = std::make_unique<Crowd>();
    if (!build_mesh(floors, width, depth, made->nav) || !made->crowd.init(count, RADIUS, &made->nav)) {
        return nullptr;
    }
    dtObstacleAvoidanceParams low_quality = *made->crowd.getObstacleAvoidanceParams(0);
    low_quality.velBias = 0.5F;
    low_quality.adaptiveDivs = 5;
    low_quality.adaptiveRings = 2;
    low_quality.adaptiveDepth = 1;
    if (is_cheap) {
        made->crowd.setObstacleAvoidanceParams(0, &low_quality);
    }

    dtCrowdAgentParams params{};
    params.radius = RADIUS;
    params.height = 1;
    params.maxAcceleration = 32;
    params.maxSpeed = 4;
    params.collisionQueryRange = 12 * RADIUS;
    params.pathOptimizationRange = 30 * RADIUS;
    params.updateFlags =
        DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    for (int agent = 0; agent < count; agent++, positions += 3) {
        made->crowd.addAgent(positions, &params);
    }
    return made.release();
}

extern "C" void crowd_destroy(Crowd *crowd) { delete crowd; }

// Tells every `turns`th agent, from `turn`, where the target is now, and steps. Gives how many arrived and left.
extern "C" int crowd_step(Crowd *made, const float *target, int turn, int turns, float seconds, float reach) {
    dtCrowd &crowd = made->crowd;
    dtPolyRef polygon = 0;
    float nearest[3];
    crowd.getNavMeshQuery()->findNearestPoly(target, crowd.getQueryExtents(), crowd.getFilter(0), &polygon, nearest);
    for (int agent = turn; agent < crowd.getAgentCount(); agent += turns) {
        crowd.requestMoveTarget(agent, polygon, nearest);
    }
    crowd.update(seconds, nullptr);
    int arrived = 0;
    for (int agent = 0; agent < crowd.getAgentCount(); agent++) {
        if (crowd.getAgent(agent)->active && dtVdist2D(crowd.getAgent(agent)->npos, target) <= reach) {
            crowd.removeAgent(agent);
            arrived++;
        }
    }
    return arrived;
}
