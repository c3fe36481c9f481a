using System.Runtime.InteropServices;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>What a field measures.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct FieldQuery
    {
        internal uint size;
        internal uint placeCount;
        internal uint outward;
        internal uint isBounded;
        /// <summary>The bound.</summary>
        public double MaxSeconds;
        internal Vec3* places;

        /// <summary>True to measure trips that start at the places instead of ending there.</summary>
        public bool Outward { readonly get => outward != 0; set => outward = value ? 1u : 0u; }
        /// <summary>True to stop at <c>MaxSeconds</c>, which finds everything within that time.</summary>
        public bool IsBounded { readonly get => isBounded != 0; set => isBounded = value ? 1u : 0u; }

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
        public static FieldQuery Default
        {
            get
            {
                Library.CheckVersion();
                FieldQuery value;
                Library.Check(ww_field_query_init((WwFieldQuery*)&value, (uint)sizeof(FieldQuery)));
                return value;
            }
        }
    }

    /// <summary>Where a field leads from a floor.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct NextStep
    {
        internal uint size;
        /// <summary>The next cell toward the nearest place; at a place, that cell itself.</summary>
        public Cell Cell;
        /// <summary>Where the middle of the mover's body is in that cell.</summary>
        public Vec3 Position;
        internal uint reserved;
        /// <summary>The helper edge to take, or 0 for a step.</summary>
        public ulong HelperEdge;
    }

    /// <summary>A floor that a field reaches.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Reached
    {
        /// <summary>The time between it and the nearest place.</summary>
        public double Seconds;
        /// <summary>Its cell.</summary>
        public Cell Cell;
        internal uint reserved;
    }
}
