using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>A node of a graph, for walkers and convoys.</summary>
    [AddComponentMenu("Wendway/Waypoint")]
    public sealed class WendwayWaypoint : MonoBehaviour
    {
        [Tooltip("Whether it is a start, an end or an intermediate.")]
        public NodeFlags flags;

        [Tooltip("The waypoints that it leads to.")]
        public WendwayWaypoint[] next = Array.Empty<WendwayWaypoint>();

        [Tooltip("How likely a walker is to take each of those. A missing one is 1.")]
        public float[] weights = Array.Empty<float>();

        /// <summary>The graph of all the waypoints below a transform. Dispose it when you are done.</summary>
        public static Graph Gather(Transform root)
        {
            var (graph, ids) = (Graph.Create(), new Dictionary<WendwayWaypoint, ulong>());
            var waypoints = root.GetComponentsInChildren<WendwayWaypoint>();
            foreach (var waypoint in waypoints)
            {
                var node = GraphNode.Default;
                node.Position = waypoint.transform.position.ToVec3();
                node.Flags = waypoint.flags;
                ids[waypoint] = graph.AddNode(node, waypoint.name);
            }
            foreach (var waypoint in waypoints)
            {
                for (var index = 0; index < waypoint.next.Length; index++)
                {
                    var edge = GraphEdge.Default;
                    edge.From = ids[waypoint];
                    edge.Weight = index < waypoint.weights.Length ? waypoint.weights[index] : 1;
                    if (waypoint.next[index] != null && ids.TryGetValue(waypoint.next[index], out var to))
                    {
                        edge.To = to;
                        graph.AddEdge(edge);
                    }
                }
            }
            return graph;
        }

        private void OnDrawGizmos()
        {
            Gizmos.color = Color.blue;
            Gizmos.DrawWireSphere(transform.position, 0.3f);
            foreach (var other in Array.FindAll(next, other => other != null))
            {
                Gizmos.DrawLine(transform.position, other.transform.position);
            }
        }
    }
}
