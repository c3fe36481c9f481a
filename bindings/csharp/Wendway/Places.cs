using System;
using System.Runtime.InteropServices;
using Wendway.Native;

namespace Wendway
{
    /// <summary>A position or a direction in world space, laid out as Unity's and .NET's own vectors.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        /// <summary>Across.</summary>
        public float X;
        /// <summary>Up.</summary>
        public float Y;
        /// <summary>Along. This is a 2D game's y.</summary>
        public float Z;

        /// <summary>The vector (x, y, z).</summary>
        public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        internal readonly WwVec3 Native => new() { x = X, y = Y, z = Z };

        /// <summary>The same vector.</summary>
        public static implicit operator Vec3(System.Numerics.Vector3 vector) => new(vector.X, vector.Y, vector.Z);

        /// <summary>The same vector.</summary>
        public static implicit operator System.Numerics.Vector3(Vec3 vector) => new(vector.X, vector.Y, vector.Z);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>A point of a 2D shape: (x, z) on a grid that is seen from above, and (x, y) from the side.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec2
    {
        /// <summary>Across.</summary>
        public float X;
        /// <summary>Along, or up.</summary>
        public float Y;

        /// <summary>The point (x, y).</summary>
        public Vec2(float x, float y) => (X, Y) = (x, y);

        internal readonly WwVec2 Native => new() { x = X, y = Y };

        /// <summary>The same point.</summary>
        public static implicit operator Vec2(System.Numerics.Vector2 point) => new(point.X, point.Y);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    /// <summary>A cell of a grid. A flat map has y = 0.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Cell
    {
        /// <summary>Across.</summary>
        public int X;
        /// <summary>Up.</summary>
        public int Y;
        /// <summary>Along. This is a 2D game's y.</summary>
        public int Z;

        /// <summary>The cell (x, y, z).</summary>
        public Cell(int x, int y, int z) => (X, Y, Z) = (x, y, z);

        internal readonly WwCell Native => new() { x = X, y = Y, z = Z };

        /// <inheritdoc/>
        public override readonly string ToString() => $"({X}, {Y}, {Z})";
    }
}
