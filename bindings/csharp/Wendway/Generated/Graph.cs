// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>
    /// Nodes with positions, and directed edges with lengths and weights. All of it can change during play.
    /// </summary>
    public sealed unsafe partial class Graph : NativeObject
    {
        private Graph(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_graph_destroy(new WwGraph { id = id }))
        {
        }

        internal WwGraph Handle => new WwGraph { id = Id };

        /// <summary>Makes an empty graph.</summary>
        public static Graph Create()
        {
            Library.CheckVersion();
            WwGraph made;
            Library.Check(ww_graph_create(&made));
            return new Graph(made.id, null);
        }

        /// <summary>
        /// Makes a graph with an intermediate node at each of a grid's junctions, and a plain one in each other room
        /// and at each corner between them. It has the grid's up.
        /// </summary>
        public static Graph CreateFromGrid(NavGrid grid, Mover? mover = null)
        {
            Library.CheckVersion();
            var moverValue = mover.GetValueOrDefault();
            WwGraph made;
            Library.Check(
                ww_graph_create_from_grid(grid.Handle, mover.HasValue ? Options.AsNative(&moverValue) : null, &made));
            GC.KeepAlive(grid);
            return new Graph(made.id, null);
        }

        /// <summary>
        /// Says which way is up, for convoys. That is +y at first, or the up of the grid that it was made from.
        /// </summary>
        public void SetUpAxis(Vec3 up)
        {
            Check(ww_graph_set_up_axis(Handle, up.Native));
        }

        /// <summary>Removes a node and every edge to or from it.</summary>
        public void RemoveNode(ulong id)
        {
            Check(ww_graph_remove_node(Handle, id));
        }

        /// <summary>Adds an edge.</summary>
        public ulong AddEdge(GraphEdge edge)
        {
            ulong idFound = default;
            Check(ww_graph_add_edge(Handle, Options.AsNative(&edge), &idFound));
            return idFound;
        }

        /// <summary>Adds many edges. If one is bad, none is added.</summary>
        public void AddEdges(ReadOnlySpan<GraphEdge> edges, Span<ulong> ids = default)
        {
            Library.CheckRoom(ids.Length, edges.Length, nameof(ids), isOptional: true);
            fixed (GraphEdge* edgesAt = Array.ConvertAll(edges.ToArray(), item => item.Filled()))
            fixed (ulong* idsAt = ids)
            {
                Check(ww_graph_add_edges(Handle, (WwEdge*)edgesAt, (uint)sizeof(GraphEdge), (uint)edges.Length, idsAt));
            }
        }

        /// <summary>Changes an edge's length, weight or value. It keeps its id and its nodes.</summary>
        public void SetEdge(ulong id, GraphEdge edge)
        {
            Check(ww_graph_set_edge(Handle, id, Options.AsNative(&edge)));
        }

        /// <summary>Removes an edge.</summary>
        public void RemoveEdge(ulong id)
        {
            Check(ww_graph_remove_edge(Handle, id));
        }

        /// <summary>Lists every node. Gives how many there are; an empty span only counts them.</summary>
        public int ListNodes(Span<NodeInfo> into)
        {
            uint count;
            fixed (NodeInfo* intoAt = into)
            {
                Check(
                    ww_graph_list_nodes(Handle, (WwNodeInfo*)intoAt, (uint)sizeof(NodeInfo), (uint)into.Length,
                    &count));
            }
            return (int)count;
        }

        /// <summary>Lists every node.</summary>
        public NodeInfo[] ListNodes()
        {
            return Library.ReadAll<NodeInfo>(into => ListNodes(into));
        }

        /// <summary>
        /// Copies out a node's name, as <c>GetMessage</c> does a message. Gives how many there are; an empty span only
        /// counts them.
        /// </summary>
        private int GetNodeName(ulong id, Span<byte> into)
        {
            uint count;
            fixed (byte* intoAt = into)
            {
                Check(ww_graph_get_node_name(Handle, id, intoAt, (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Copies out a node's name, as <c>GetMessage</c> does a message.</summary>
        public string GetNodeName(ulong id)
        {
            return Library.ReadText(into => GetNodeName(id, into));
        }

        /// <summary>Lists every edge. Gives how many there are; an empty span only counts them.</summary>
        public int ListEdges(Span<EdgeInfo> into)
        {
            uint count;
            fixed (EdgeInfo* intoAt = into)
            {
                Check(
                    ww_graph_list_edges(Handle, (WwEdgeInfo*)intoAt, (uint)sizeof(EdgeInfo), (uint)into.Length,
                    &count));
            }
            return (int)count;
        }

        /// <summary>Lists every edge.</summary>
        public EdgeInfo[] ListEdges()
        {
            return Library.ReadAll<EdgeInfo>(into => ListEdges(into));
        }

        /// <summary>A hash of a graph's nodes and edges. Two games that differ here have gone out of step.</summary>
        public ulong Checksum()
        {
            ulong checksumFound = default;
            Check(ww_graph_checksum(Handle, &checksumFound));
            return checksumFound;
        }

        /// <summary>
        /// Fills a plan with the one route whose edges' lengths add up to the least, with no score, or gives
        /// <c>Status.NoRoute</c>.
        /// </summary>
        public void ShortestRoute(ulong from, ulong to, Plan plan)
        {
            Check(ww_graph_shortest_route(Handle, from, to, plan.Handle));
            GC.KeepAlive(plan);
        }

        /// <summary>As <c>ShortestRoute</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TryShortestRoute(ulong from, ulong to, Plan plan)
        {
            var status = ww_graph_shortest_route(Handle, from, to, plan.Handle);
            GC.KeepAlive(plan);
            return Succeeded(status, Status.NoRoute);
        }

        /// <summary>
        /// Notes how a graph is now. Until the snapshot is freed or taken again, every edit keeps what it replaces.
        /// </summary>
        public void TakeSnapshot(Snapshot snapshot)
        {
            Check(ww_graph_take_snapshot(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>
        /// Puts a graph back as it was in one of its own snapshots, at the cost of the edits between then and now.
        /// Every other snapshot stays good, the later ones too.
        /// </summary>
        public void RollBack(Snapshot snapshot)
        {
            Check(ww_graph_roll_back(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>Saves a graph. Gives how many there are; an empty span only counts them.</summary>
        public int Save(Span<byte> into)
        {
            uint count;
            fixed (byte* intoAt = into)
            {
                Check(ww_graph_save(Handle, intoAt, (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Saves a graph.</summary>
        public byte[] Save()
        {
            return Library.ReadAll<byte>(into => Save(into));
        }

        /// <summary>Makes a new object from a save of a graph.</summary>
        public static Graph Load(ReadOnlySpan<byte> bytes)
        {
            Library.CheckVersion();
            WwGraph made;
            fixed (byte* bytesAt = bytes.Items())
            {
                Library.Check(ww_graph_load(bytesAt, (uint)bytes.Length, &made));
            }
            return new Graph(made.id, null);
        }

        /// <summary>
        /// Puts a graph back as saved, keeping the handle. To whatever works on it, that is one large edit.
        /// </summary>
        public void Restore(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* bytesAt = bytes.Items())
            {
                Check(ww_graph_restore(Handle, bytesAt, (uint)bytes.Length));
            }
        }
    }
}
