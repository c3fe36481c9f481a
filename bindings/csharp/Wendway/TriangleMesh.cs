namespace Wendway
{
    internal unsafe partial struct TriangleMesh
    {
        /// <summary>One whose arrays have these lengths, which are checked against each other.</summary>
        internal static TriangleMesh Describe(int vertices, int indices, int costs, int tags, bool clockwise)
        {
            var (mesh, corners) = (Default, indices == 0 ? vertices : indices);
            Library.CheckLengths((corners + 2) / 3 * 3, corners, indices == 0 ? nameof(vertices) : nameof(indices));
            Library.CheckEmptyOr(corners / 3, costs, nameof(costs));
            Library.CheckEmptyOr(corners / 3, tags, nameof(tags));
            mesh.vertexCount = (uint)vertices;
            mesh.triangleCount = (uint)corners / 3;
            mesh.Clockwise = clockwise;
            return mesh;
        }

        internal void PointAt(Vec3* verticesAt, uint* indicesAt, float* costsAt, uint* tagsAt)
        {
            vertices = verticesAt;
            indices = indicesAt;
            costs = costsAt;
            tags = tagsAt;
        }
    }
}
