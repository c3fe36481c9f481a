using System;
using System.Runtime.InteropServices;
using Unity.Collections;
using UnityEngine;
using UnityEngine.Rendering;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>A horde that chases a transform. Given a mesh and a material, it draws itself.</summary>
    [AddComponentMenu("Wendway/Swarm")]
    public sealed class WendwaySwarm : MonoBehaviour
    {
        private const int MostInOneDraw = 511;

        [Tooltip("The grid that it moves on.")]
        public WendwayGrid grid;

        [Tooltip("What its agents chase.")]
        public Transform target;

        [Tooltip("Of new agents, or 0 for that of their body.")]
        public float radius;

        [Tooltip("Of its group's mover and of new agents, in world units a second.")]
        public float speed = 4;

        [Tooltip("The number of one of the grid's bodies, or 0 for its first if it has any.")]
        public uint body;

        [Tooltip("If it has one, it draws each agent with it.")]
        public Mesh mesh;

        [Tooltip("It must have GPU instancing turned on.")]
        public Material material;

        [Tooltip("For the mesh's second submesh and those after it.")]
        public Material[] furtherMaterials = Array.Empty<Material>();

        [Tooltip("Whether the agents that it draws cast shadows.")]
        public ShadowCastingMode castShadows = ShadowCastingMode.Off;

        [Tooltip("Whether shadows fall on them.")]
        public bool receiveShadows;

        [Tooltip("The number of the layer that it is drawn on.")]
        [Range(0, 31)] public int drawLayer;

        private readonly SwarmEvent[] events = new SwarmEvent[256];
        private Swarm swarm;
        private ulong group;
        private NativeArray<Agent> agents;
        private NativeArray<Matrix4x4> transforms;

        /// <summary>Raised after each step for what happened in it, such as a leap with its launch or an order that is done.</summary>
        public event Action<SwarmEvent> Happened;

        /// <summary>The swarm itself. It keeps its agents until it or its grid is destroyed, or it is given another grid.</summary>
        public Swarm Swarm
        {
            get
            {
                if (swarm == null || swarm.IsDisposed || swarm.Owner != grid.Grid)
                {
                    swarm?.Dispose();
                    swarm = Swarm.Create(grid.Grid);
                    var mover = Mover.Default;
                    mover.Speed = speed;
                    mover.Body = body;
                    group = swarm.AddGroup(null, mover);
                }
                return swarm;
            }
        }

        /// <summary>The group that chases the target.</summary>
        public ulong Group => Swarm != null ? group : 0;

        /// <summary>How many entries of the two arrays are in use in this frame.</summary>
        public int Count { get; private set; }

        /// <summary>The agents as they are in this frame. Good until the next.</summary>
        public NativeArray<Agent> Agents => agents;

        /// <summary>Their transforms, for instanced drawing. Good until the next frame.</summary>
        public NativeArray<Matrix4x4> Transforms => transforms;

        /// <summary>Adds an agent at each position.</summary>
        public void Spawn(Vector3[] positions, Span<ulong> ids = default)
        {
            var options = AgentOptions.Default;
            options.Radius = radius;
            options.Speed = speed;
            Swarm.AddAgents(Group, positions.AsVec3(), options, ids);
        }

        /// <summary>Sends agents to a place in formation, and gives the order's id.</summary>
        public ulong OrderMove(ReadOnlySpan<ulong> ids, Vector3 place, OrderOptions? options = null) => Swarm.OrderMove(ids, place.ToVec3(), options);

        /// <summary>Sends them round some places, again and again.</summary>
        public ulong OrderPatrol(ReadOnlySpan<ulong> ids, Vector3[] places, OrderOptions? options = null) => Swarm.OrderPatrol(ids, places.AsVec3(), options);

        /// <summary>Has them follow another agent.</summary>
        public ulong OrderFollow(ReadOnlySpan<ulong> ids, ulong leader, OrderOptions? options = null) => Swarm.OrderFollow(ids, leader, options);

        /// <summary>Steps it and raises its events, as it does by itself in every physics step.</summary>
        public void Step(float seconds)
        {
            Swarm.SetTargets(Group, target != null ? stackalloc[] { target.position.ToVec3() } : Span<Vec3>.Empty);
            Swarm.Step(seconds);
            for (var count = events.Length; count == events.Length;)
            {
                count = Swarm.PollEvents(events);
                for (var index = 0; index < count; index++)
                {
                    Happened?.Invoke(events[index]);
                }
            }
        }

        /// <summary>Fills the two arrays, for a moment from 0 to 1 through the last step.</summary>
        public void Read(float share)
        {
            var needed = (int)Swarm.GetInfo().AgentCount;
            if (!agents.IsCreated || agents.Length < needed)
            {
                FreeArrays();
                agents = new NativeArray<Agent>(needed + (needed / 4) + 1, Allocator.Persistent);
                transforms = new NativeArray<Matrix4x4>(agents.Length, Allocator.Persistent);
            }
            Count = Swarm.ListAgentsBetween(share, agents.ToSpan());
            var matrices = MemoryMarshal.Cast<Matrix4x4, System.Numerics.Matrix4x4>(transforms.ToSpan());
            Instances.Fill(agents.ToSpan().Slice(0, Count), matrices, grid.Is2D);
        }

        private void FixedUpdate() => Step(Time.fixedDeltaTime);

        private void Update()
        {
            Read(Mathf.Clamp01((Time.time - Time.fixedTime) / Time.fixedDeltaTime));
            for (var submesh = 0; mesh != null && submesh < mesh.subMeshCount && submesh <= furtherMaterials.Length; submesh++)
            {
                Draw(submesh, submesh == 0 ? material : furtherMaterials[submesh - 1]);
            }
        }

        private void Draw(int submesh, Material paint)
        {
            for (var first = 0; first < Count && paint != null; first += MostInOneDraw)
            {
                var settings = new RenderParams(paint) { shadowCastingMode = castShadows, receiveShadows = receiveShadows, layer = drawLayer };
                Graphics.RenderMeshInstanced(settings, mesh, submesh, transforms, Math.Min(MostInOneDraw, Count - first), first);
            }
        }

        private void OnDisable() => FreeArrays();

        private void OnDestroy() => swarm?.Dispose();

        private void FreeArrays()
        {
            if (agents.IsCreated)
            {
                agents.Dispose();
                transforms.Dispose();
            }
            Count = 0;
        }

        private void OnDrawGizmosSelected()
        {
            Gizmos.color = Color.green;
            foreach (var arrow in swarm is { IsDisposed: false } ? Swarm.ListTraffic() : Array.Empty<TrafficArrow>())
            {
                Gizmos.DrawLine(arrow.Position.ToUnity(), arrow.Position.ToUnity() + (arrow.Heading.ToUnity() * 0.5f));
            }
        }
    }
}
