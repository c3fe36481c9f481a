using System;
using System.Text;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    public sealed unsafe partial class Graph
    {
        /// <summary>Adds a node and gives its id. Messages call it by its name.</summary>
        public ulong AddNode(GraphNode node, string name = "")
        {
            ulong id;
            fixed (byte* nameAt = Encoding.UTF8.GetBytes(name + '\0'))
            {
                node.Filled().name = nameAt;
                Check(ww_graph_add_node(Handle, Options.AsNative(&node), &id));
            }
            return id;
        }

        /// <summary>Adds many nodes, with no names. If one is bad, none is added. <paramref name="ids"/> may be empty.</summary>
        public void AddNodes(ReadOnlySpan<GraphNode> nodes, Span<ulong> ids = default)
        {
            Library.CheckRoom(ids.Length, nodes.Length, nameof(ids), isOptional: true);
            fixed (GraphNode* nodesAt = Array.ConvertAll(nodes.ToArray(), node => node.Filled()))
            fixed (ulong* idsAt = ids)
            {
                Check(ww_graph_add_nodes(Handle, (WwNode*)nodesAt, (uint)sizeof(GraphNode), (uint)nodes.Length, idsAt));
            }
        }

        /// <summary>Moves, renames or reflags a node, which keeps its id and its edges.</summary>
        public void SetNode(ulong id, GraphNode node, string name = "")
        {
            fixed (byte* nameAt = name.Length == 0 ? null : Encoding.UTF8.GetBytes(name + '\0'))
            {
                node.Filled().name = nameAt;
                Check(ww_graph_set_node(Handle, id, Options.AsNative(&node)));
            }
        }
    }
}
