using System.Runtime.InteropServices;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>A waypoint or a crossroads.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct GraphNode
    {
        internal uint size;
        /// <summary>Where it is.</summary>
        public Vec3 Position;
        /// <summary>Any <c>NodeFlags</c> bits.</summary>
        public NodeFlags Flags;
        internal uint reserved;
        /// <summary>The game's own value.</summary>
        public ulong UserData;
        internal byte* name;

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
        public static GraphNode Default
        {
            get
            {
                Library.CheckVersion();
                GraphNode value;
                Library.Check(ww_node_init((WwNode*)&value, (uint)sizeof(GraphNode)));
                return value;
            }
        }
    }

    /// <summary>A one-way link. A two-way link is two edges.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct GraphEdge
    {
        internal uint size;
        /// <summary>
        /// How likely a walker is to take it, relative to the other edges from its node. Default 1; 0 for never.
        /// </summary>
        public float Weight;
        /// <summary>The node where it starts.</summary>
        public ulong From;
        /// <summary>The node where it ends.</summary>
        public ulong To;
        /// <summary>The game's own value.</summary>
        public ulong UserData;
        internal uint hasLength;
        /// <summary>Its length.</summary>
        public float Length;

        /// <summary>
        /// Whether <c>length</c> counts, rather than the straight distance between its nodes, wherever they are
        /// moved.
        /// </summary>
        public bool HasLength { readonly get => hasLength != 0; set => hasLength = value ? 1u : 0u; }

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
        public static GraphEdge Default
        {
            get
            {
                Library.CheckVersion();
                GraphEdge value;
                Library.Check(ww_edge_init((WwEdge*)&value, (uint)sizeof(GraphEdge)));
                return value;
            }
        }
    }

    /// <summary>A node, as it is listed.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct NodeInfo
    {
        /// <summary>Its id.</summary>
        public ulong Id;
        /// <summary>The game's own value.</summary>
        public ulong UserData;
        /// <summary>Where it is.</summary>
        public Vec3 Position;
        /// <summary>Its <c>NodeFlags</c> bits.</summary>
        public NodeFlags Flags;
    }

    /// <summary>An edge, as it is listed.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct EdgeInfo
    {
        /// <summary>Its id.</summary>
        public ulong Id;
        /// <summary>The node where it starts.</summary>
        public ulong From;
        /// <summary>The node where it ends.</summary>
        public ulong To;
        /// <summary>The game's own value.</summary>
        public ulong UserData;
        /// <summary>Its length.</summary>
        public float Length;
        /// <summary>The designer's weight.</summary>
        public float Weight;
    }
}
