using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    public sealed unsafe partial class Scenery
    {
        /// <summary>
        /// Adds triangles around solids or, if <paramref name="isTwoSided"/>, triangles that count from both sides and
        /// have no thickness. The other arguments are as for <see cref="NavGrid.Bake"/>.
        /// </summary>
        public void AddMesh(
            ReadOnlySpan<Vec3> vertices, ReadOnlySpan<uint> indices = default, ColliderOptions? options = null,
            bool isTwoSided = false, bool clockwise = false, ReadOnlySpan<float> costs = default,
            ReadOnlySpan<uint> tags = default)
        {
            var mesh = TriangleMesh.Describe(vertices.Length, indices.Length, costs.Length, tags.Length, clockwise);
            var optionsValue = options ?? ColliderOptions.Default;
            fixed (Vec3* verticesAt = vertices.Items())
            fixed (uint* indicesAt = indices.Items(), tagsAt = tags.Items())
            fixed (float* costsAt = costs.Items())
            {
                mesh.PointAt(verticesAt, indicesAt, costsAt, tagsAt);
                Check(ww_scenery_add_mesh(
                    Handle, (WwMesh*)&mesh, isTwoSided ? 1u : 0u, Options.AsNative(&optionsValue)));
            }
        }
    }
}
