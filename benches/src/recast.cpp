// Recast's whole build, from triangles to a detail mesh, with watershed regions as in its demo.

#include <memory>
#include <vector>

#include <recastnavigation/Recast.h>

// Gives the number of floors before they are simplified into polygons, or -1 on failure.
extern "C" int recast_build(const float *vertices, int vertex_count, const int *indices, int triangle_count) {
    const float cell = 1;
    const float cell_height = 0.25F;
    const int headroom = 6;
    const int climb = 4;
    float low[3];
    float high[3];
    int width = 0;
    int depth = 0;
    rcCalcBounds(vertices, vertex_count, low, high);
    rcCalcGridSize(low, high, cell, &width, &depth);

    rcContext context(false);
    std::unique_ptr<rcHeightfield, decltype(&rcFreeHeightField)> solid(rcAllocHeightfield(), rcFreeHeightField);
    std::vector<unsigned char> areas(triangle_count);
    rcMarkWalkableTriangles(&context, 50, vertices, vertex_count, indices, triangle_count, areas.data());
    if (!rcCreateHeightfield(&context, *solid, width, depth, low, high, cell, cell_height) ||
        !rcRasterizeTriangles(&context, vertices, vertex_count, indices, areas.data(), triangle_count, *solid, climb)) {
        return -1;
    }
    rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
    rcFilterWalkableLowHeightSpans(&context, headroom, *solid);

    std::unique_ptr<rcCompactHeightfield, decltype(&rcFreeCompactHeightfield)> floors(rcAllocCompactHeightfield(),
                                                                                      rcFreeCompactHeightfield);
    std::unique_ptr<rcContourSet, decltype(&rcFreeContourSet)> contours(rcAllocContourSet(), rcFreeContourSet);
    std::unique_ptr<rcPolyMesh, decltype(&rcFreePolyMesh)> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail(rcAllocPolyMeshDetail(),
                                                                              rcFreePolyMeshDetail);
    const bool built = rcBuildCompactHeightfield(&context, headroom, climb, *solid, *floors) &&
                       rcBuildDistanceField(&context, *floors) && rcBuildRegions(&context, *floors, 0, 64, 400) &&
                       rcBuildContours(&context, *floors, 1.3F, 40, *contours) &&
                       rcBuildPolyMesh(&context, *contours, 6, *mesh) &&
                       rcBuildPolyMeshDetail(&context, *mesh, *floors, 6 * cell, cell_height, *detail);
    return built && mesh->npolys > 0 ? floors->spanCount : -1;
}
