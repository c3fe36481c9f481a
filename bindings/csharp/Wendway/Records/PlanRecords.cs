using System.Runtime.InteropServices;

namespace Wendway
{
    /// <summary>One route of a plan, and its score. Each part is about 0 to 1, before its weight.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct PlannedRoute
    {
        /// <summary>The sum of its edges' lengths.</summary>
        public double Length;
        /// <summary>How many stops it has.</summary>
        public uint StopCount;
        /// <summary>The weighted virtues less the weighted faults. More is better.</summary>
        public float Score;
        /// <summary>How far it misses the wanted length, as a share of that.</summary>
        public float LengthError;
        /// <summary>How near the centre it runs on average.</summary>
        public float Centrality;
        /// <summary>The distance between its ends, as a share of the level's diameter.</summary>
        public float Separation;
        /// <summary>The share of its turns that are sharper than 100 degrees.</summary>
        public float SharpTurns;
        /// <summary>How much it climbs for its length.</summary>
        public float Climb;
        /// <summary>The share of its length that recent routes took too.</summary>
        public float Overlap;
    }

    /// <summary>One node of a route.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Stop
    {
        /// <summary>The node, or 0 for the start of a route that begins on the road.</summary>
        public ulong Node;
        /// <summary>The edge that leads to it from the node before, or 0.</summary>
        public ulong Edge;
        /// <summary>How far along the route it is.</summary>
        public double Distance;
        /// <summary>Where it was when the route was made.</summary>
        public Vec3 Position;
        internal uint reserved;
    }
}
