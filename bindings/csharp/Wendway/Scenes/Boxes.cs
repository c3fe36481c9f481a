using System.Numerics;

namespace Wendway.Scenes
{
    /// <summary>The boxes of features, as their gizmos show them.</summary>
    public static class Boxes
    {
        /// <summary>
        /// A box of some size about a transform's origin, which may be turned against the grid, skewed or mirrored. On a 2D
        /// grid it is the rectangle in the transform's x and y, and 1 high. A 3D one stays upright.
        /// </summary>
        public static Shape On(NavGrid grid, Matrix4x4 toWorld, Vec3 size, bool is2D)
        {
            var place = Colliders.At(Matrix4x4.CreateScale((Vector3)size / 2) * toWorld);
            var (x, y, z) = ((Vector3)place.XAxis, (Vector3)place.YAxis, (Vector3)place.ZAxis);
            if (!is2D)
            {
                var front = new Vector3(z.X, 0, z.Z) is var level && level != Vector3.Zero ? Vector3.Normalize(level) : Vector3.UnitZ;
                return grid.BoxAround(place.Origin, Vector3.Cross(Vector3.UnitY, front) * x.Length(), Vector3.UnitY * y.Length(), front * z.Length());
            }
            var shape = grid.BoxAround(place.Origin, x, default, y);
            shape.Extent.Y = grid.GetInfo().IsSideView ? shape.Extent.Y : 1;
            return shape;
        }
    }
}
