using System.Runtime.InteropServices;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>How desire paths are worn.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct DesireOptions
    {
        internal uint size;
        /// <summary>The share of a route's value that goes to the floors beside it. Default 0.5.</summary>
        public float Fuzz;
        /// <summary>How much real traffic counts beside the plausible. Default 0.</summary>
        public float TrafficWeight;
        internal uint reserved;
        /// <summary>The seconds in which real traffic fades by half, or 0 for never. Default 600.</summary>
        public double TrafficHalfLife;

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
        public static DesireOptions Default
        {
            get
            {
                Library.CheckVersion();
                DesireOptions value;
                Library.Check(ww_desire_options_init((WwDesireOptions*)&value, (uint)sizeof(DesireOptions)));
                return value;
            }
        }
    }

    /// <summary>Somewhere that people would have walked to.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct InterestPoint
    {
        /// <summary>Its cell. If that is solid, it is reached from the floors on its four sides.</summary>
        public Cell Cell;
        internal uint hasImportance;
        /// <summary>A <c>PointKinds</c> value, or a kind that was added.</summary>
        public ulong Kind;
        /// <summary>The game's own value, such as its number within a prefab.</summary>
        public ulong UserData;
        /// <summary>Its id, when it is listed. Ignored when it is added.</summary>
        public ulong Id;
        /// <summary>Its own importance.</summary>
        public float Importance;
        internal uint reserved;

        /// <summary>Whether <c>importance</c> counts in place of its kind's.</summary>
        public bool HasImportance { readonly get => hasImportance != 0; set => hasImportance = value ? 1u : 0u; }
    }

    /// <summary>
    /// Where a prefab is stamped into the map. It is flipped, then turned about its cell (0, 0, 0), then moved.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Placement
    {
        internal uint size;
        /// <summary>Where its cell (0, 0, 0) goes.</summary>
        public Cell Offset;
        /// <summary>Quarter turns, each taking +z to +x.</summary>
        public uint QuarterTurns;
        internal uint flipped;

        /// <summary>Whether its x is mirrored.</summary>
        public bool Flipped { readonly get => flipped != 0; set => flipped = value ? 1u : 0u; }

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
        public static Placement Default
        {
            get
            {
                Library.CheckVersion();
                Placement value;
                Library.Check(ww_placement_init((WwPlacement*)&value, (uint)sizeof(Placement)));
                return value;
            }
        }
    }

    /// <summary>How worn one floor is.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Wear
    {
        /// <summary>The floor's cell.</summary>
        public Cell Cell;
        /// <summary>The sum over the routes on and beside it, plus real traffic.</summary>
        public float Value;
        /// <summary>That as a share of the greatest value.</summary>
        public float Normalised;
    }

    /// <summary>Two points that are joined by a route.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct JoinedPair
    {
        /// <summary>The point in the lesser cell.</summary>
        public ulong First;
        /// <summary>The other.</summary>
        public ulong Second;
        /// <summary>The route's length, counting cost factors.</summary>
        public float Length;
        /// <summary>What it adds to each of its floors.</summary>
        public float Value;
    }
}
