using System.Runtime.InteropServices;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>What route is wanted.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct RouteQuery
    {
        internal uint size;
        /// <summary>The start, unless <c>starts</c> are given.</summary>
        public Vec3 From;
        /// <summary>The goal, unless <c>goals</c> are given.</summary>
        public Vec3 To;
        internal uint closest;
        internal uint straighten;
        internal uint startCount;
        internal uint goalCount;
        internal uint reserved;
        internal Vec3* starts;
        internal Vec3* goals;

        /// <summary>
        /// True to go to the closest reachable floor if the goal is solid, cut off or beyond the level.
        /// </summary>
        public bool Closest { readonly get => closest != 0; set => closest = value ? 1u : 0u; }
        /// <summary>
        /// True to keep only the corners, going straight wherever the body fits and it costs no more.
        /// </summary>
        public bool Straighten { readonly get => straighten != 0; set => straighten = value ? 1u : 0u; }

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
        public static RouteQuery Default
        {
            get
            {
                Library.CheckVersion();
                RouteQuery value;
                Library.Check(ww_route_query_init((WwRouteQuery*)&value, (uint)sizeof(RouteQuery)));
                return value;
            }
        }
    }

    /// <summary>A route as a whole.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct RouteInfo
    {
        internal uint size;
        /// <summary>How many points it has. A trip to where one stands has one.</summary>
        public uint PointCount;
        /// <summary>How long it takes.</summary>
        public double Seconds;
        /// <summary>Which of many starts or goals it uses.</summary>
        public uint Chosen;
        internal uint isPartial;

        /// <summary>Whether it ends at the closest reachable floor instead of the goal.</summary>
        public bool IsPartial { readonly get => isPartial != 0; set => isPartial = value ? 1u : 0u; }
    }

    /// <summary>One stop on a route.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct RoutePoint
    {
        /// <summary>The cell that the mover stands in.</summary>
        public Cell Cell;
        /// <summary>Where the middle of its body is, at the floor's height.</summary>
        public Vec3 Position;
        /// <summary>The time from the start to here.</summary>
        public double Seconds;
        /// <summary>The helper edge by which it gets here from the point before, or 0 if it walks.</summary>
        public ulong HelperEdge;
    }

    /// <summary>What has become of a route since it was found.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct RouteState
    {
        internal uint size;
        internal uint stands;
        /// <summary>If so, how long the rest takes now.</summary>
        public double Seconds;
        /// <summary>If not, the first point that can no longer be reached.</summary>
        public uint BrokenAt;
        internal uint reserved;

        /// <summary>Whether the rest of it can still be travelled. A quicker one may have opened.</summary>
        public bool Stands { readonly get => stands != 0; set => stands = value ? 1u : 0u; }
    }
}
