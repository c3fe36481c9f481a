using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Wendway.Scenes
{
    /// <summary>Hands colliders, as Unity describes them, over to scenery.</summary>
    public static class Colliders
    {
        /// <summary>A plain solid whose own origin is at <paramref name="center"/> in a transform's space.</summary>
        public static ColliderOptions At(Matrix4x4 toWorld, Vec3 center = default)
        {
            var options = ColliderOptions.Default;
            options.Origin = Vector3.Transform(center, toWorld);
            options.XAxis = Vector3.TransformNormal(Vector3.UnitX, toWorld);
            options.YAxis = Vector3.TransformNormal(Vector3.UnitY, toWorld);
            options.ZAxis = Vector3.TransformNormal(Vector3.UnitZ, toWorld);
            return options;
        }

        /// <summary>Adds a sphere that stays round, and grows by the greatest of the scales.</summary>
        public static void AddSphere(Scenery scenery, Matrix4x4 toWorld, Vec3 center, float radius)
        {
            var place = At(toWorld, center);
            var scale = MathF.Max(Length(place.XAxis), MathF.Max(Length(place.YAxis), Length(place.ZAxis)));
            scenery.AddSphere(MathF.Abs(radius) * scale, At(Matrix4x4.Identity, place.Origin));
        }

        /// <summary>Adds a capsule that stays round. <paramref name="direction"/> is 0, 1 or 2 for x, y or z.</summary>
        public static void AddCapsule(
            Scenery scenery, Matrix4x4 toWorld, Vec3 center, float radius, float height, int direction)
        {
            var place = At(toWorld, center);
            var axes = new Vector3[] { place.XAxis, place.YAxis, place.ZAxis };
            var (along, across, third) = (axes[direction], axes[(direction + 1) % 3], axes[(direction + 2) % 3]);
            var worldRadius = MathF.Abs(radius) * MathF.Max(across.Length(), third.Length());
            place.YAxis = Vector3.Normalize(along);
            place.XAxis = Vector3.Normalize(Vector3.Cross(along, third));
            place.ZAxis = Vector3.Cross(place.XAxis, place.YAxis);
            scenery.AddCapsule(worldRadius, MathF.Max(height * along.Length(), 2 * worldRadius), place);
        }

        /// <summary>Adds a mesh whose (b - a) × (c - a) points outward, or its convex hull.</summary>
        public static void AddMesh(Scenery scenery, Matrix4x4 toWorld, Vec3[] vertices, int[] indices, bool isConvex)
        {
            if (isConvex)
            {
                scenery.AddHull(vertices, At(toWorld));
            }
            else
            {
                scenery.AddMesh(vertices, MemoryMarshal.Cast<int, uint>(indices), At(toWorld));
            }
        }

        /// <summary>
        /// Adds a terrain. Its heights are shares of <c>size.Y</c>, and <paramref name="isSolid"/> is false for each square
        /// that is a hole. Both are indexed by z and then x.
        /// </summary>
        public static void AddTerrain(Scenery scenery, Vec3 origin, Vec3 size, float[,] heights, bool[,]? isSolid = null)
        {
            var (rows, width) = (heights.GetLength(0), heights.GetLength(1));
            var (backward, holes) = (new float[heights.Length], new byte[isSolid?.Length ?? 0]);
            // The rows go backward, so that each square is split along the diagonal that Unity splits it along.
            for (var row = 0; row < rows; row++)
            {
                Buffer.BlockCopy(heights, 4 * row * width, backward, 4 * (rows - 1 - row) * width, 4 * width);
            }
            for (var square = 0; square < holes.Length; square++)
            {
                holes[square] = isSolid![rows - 2 - (square / (width - 1)), square % (width - 1)] ? (byte)0 : (byte)1;
            }
            var spacing = Matrix4x4.CreateScale(size.X / (width - 1), size.Y, -size.Z / (rows - 1));
            var farCorner = Matrix4x4.CreateTranslation(origin.X, origin.Y, origin.Z + size.Z);
            scenery.AddHeightMap((uint)width, backward, holes, At(spacing * farCorner));
        }

        /// <summary>From a tree's own space to the world. Its position is in shares of its terrain's size.</summary>
        public static Matrix4x4 TreeToWorld(Vec3 terrain, Vec3 size, Vec3 position, float rotation, float widthScale, float heightScale) =>
            Matrix4x4.CreateScale(widthScale, heightScale, widthScale)
            * Matrix4x4.CreateRotationY(rotation)
            * Matrix4x4.CreateTranslation((Vector3)terrain + ((Vector3)position * (Vector3)size));

        private static float Length(Vector3 axis) => axis.Length();
    }
}
