using System;
using System.Collections.Generic;
using System.Numerics;

namespace Wendway.Scenes
{
    /// <summary>Gathers a scene's colliders as triangles in world space. <see cref="Scenery"/> takes more shapes.</summary>
    public sealed class TriangleSoup
    {
        // A corner's bits say which end of x, y and z it is at.
        private static readonly int[] BoxIndices =
        {
            2, 6, 7, 2, 7, 3, 0, 1, 5, 0, 5, 4, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,
        };

        private readonly List<Vec3> corners = new();

        /// <summary>Whether nothing has been added.</summary>
        public bool IsEmpty => corners.Count == 0;

        /// <summary>Adds a mesh whose (b - a) × (c - a) points outward, as Unity's do. The transform may mirror it.</summary>
        public void AddMesh(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices, Matrix4x4 toWorld)
        {
            var second = toWorld.GetDeterminant() < 0 ? 2 : 1;
            for (var first = 0; first + 2 < indices.Length; first += 3)
            {
                corners.Add(Vector3.Transform(vertices.Items()[indices.Items()[first]], toWorld));
                corners.Add(Vector3.Transform(vertices.Items()[indices.Items()[first + second]], toWorld));
                corners.Add(Vector3.Transform(vertices.Items()[indices.Items()[first + 3 - second]], toWorld));
            }
        }

        /// <summary>Adds a box.</summary>
        public void AddBox(Vec3 center, Vec3 size, Matrix4x4 toWorld)
        {
            Span<Vec3> vertices = stackalloc Vec3[8];
            for (var corner = 0; corner < 8; corner++)
            {
                var end = new Vector3(corner & 1, (corner >> 1) & 1, corner >> 2) - new Vector3(0.5f);
                vertices[corner] = (Vector3)center + (end * (Vector3)size);
            }
            AddMesh(vertices, BoxIndices, toWorld);
        }

        /// <summary>Adds a terrain from its heights, indexed by z and then x, each a share of <c>size.Y</c>.</summary>
        public void AddHeights(float[,] heights, Vec3 origin, Vec3 size)
        {
            var (depth, width) = (heights.GetLength(0) - 1, heights.GetLength(1) - 1);
            Vec3 At(int x, int z) =>
                (Vector3)origin + (new Vector3((float)x / width, heights[z, x], (float)z / depth) * (Vector3)size);
            for (var (x, z) = (0, 0); z < depth; (x, z) = x + 1 < width ? (x + 1, z) : (0, z + 1))
            {
                corners.AddRange(new[] { At(x, z), At(x, z + 1), At(x + 1, z + 1), At(x, z), At(x + 1, z + 1), At(x + 1, z) });
            }
        }

        /// <summary>Bakes all of it into a grid.</summary>
        public void BakeInto(NavGrid grid, BakeOptions? options = null) => grid.Bake(corners.ToArray(), default, options);
    }
}
