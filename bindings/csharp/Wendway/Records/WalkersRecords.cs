using System.Runtime.InteropServices;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>
    /// How walkers choose and learn. An edge's weight is the designer's times a learnt factor, which starts at 1.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct WalkerOptions
    {
        internal uint size;
        /// <summary>1 (the default) if a walker turns back where that is the only way on, 0 if it stops.</summary>
        public uint TurnsBack;
        /// <summary>Every draw follows from this, the walker's id and how many it has made.</summary>
        public ulong Seed;
        /// <summary>What a death multiplies its edge's factor by. Default 0.7; 1 for no effect.</summary>
        public float Danger;
        /// <summary>What an arrival multiplies its edge's factor by. Default 1, for no effect.</summary>
        public float Reinforcement;
        /// <summary>Default 0.05.</summary>
        public float LeastFactor;
        /// <summary>Default 20.</summary>
        public float GreatestFactor;
        /// <summary>The seconds in which a factor fades half way back to 1, or 0 (the default) for never.</summary>
        public double HalfLife;

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
        public static WalkerOptions Default
        {
            get
            {
                Library.CheckVersion();
                WalkerOptions value;
                Library.Check(ww_walker_options_init((WwWalkerOptions*)&value, (uint)sizeof(WalkerOptions)));
                return value;
            }
        }
    }

    /// <summary>What new walkers are like.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Spawn
    {
        internal uint size;
        /// <summary>How fast the library moves them. Default 1.</summary>
        public float Speed;
        /// <summary>Where they start, or 0 for a random start node each.</summary>
        public ulong Node;
        /// <summary>The game's own value.</summary>
        public ulong UserData;
        internal uint isSteered;
        internal uint reserved;

        /// <summary>Whether the game moves them instead, and calls <c>ReportArrivals</c>.</summary>
        public bool IsSteered { readonly get => isSteered != 0; set => isSteered = value ? 1u : 0u; }

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
        public static Spawn Default
        {
            get
            {
                Library.CheckVersion();
                Spawn value;
                Library.Check(ww_spawn_init((WwSpawn*)&value, (uint)sizeof(Spawn)));
                return value;
            }
        }
    }

    /// <summary>A walker, as it is now.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Walker
    {
        /// <summary>Its id.</summary>
        public ulong Id;
        /// <summary>The game's own value.</summary>
        public ulong UserData;
        /// <summary>The waypoint that it is heading for, or has stopped at.</summary>
        public ulong Next;
        /// <summary>The edge that it is on, or 0 while it is stopped or turning back from a removed one.</summary>
        public ulong Edge;
        /// <summary>Where it is. One that the game steers stays at the waypoint that it last reached.</summary>
        public Vec3 Position;
        /// <summary>Where its next waypoint is.</summary>
        public Vec3 Target;
        internal uint isStopped;
        internal uint reserved;

        /// <summary>Whether it has no way on. It tries again when the graph changes.</summary>
        public bool IsStopped { readonly get => isStopped != 0; set => isStopped = value ? 1u : 0u; }
    }

    /// <summary>One edge's part in a flow preview.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Flow
    {
        /// <summary>The edge.</summary>
        public ulong Edge;
        /// <summary>Its expected share of all crossings.</summary>
        public float Share;
        internal uint reserved;
    }

    /// <summary>Something that happened to a walker.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct WalkerEvent
    {
        /// <summary>Which walker.</summary>
        public ulong Walker;
        /// <summary>Its own value.</summary>
        public ulong UserData;
        /// <summary>Where.</summary>
        public ulong Node;
        /// <summary>A <c>WalkerEventKind</c> value.</summary>
        public WalkerEventKind Kind;
        internal uint reserved;
    }
}
