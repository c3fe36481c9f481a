using System;
using System.Runtime.InteropServices;
using Unity.Collections;
using UnityEngine;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>A horde that chases a transform. Given a mesh and a material, it draws itself.</summary>
    [AddComponentMenu("Wendway/Swarm")]
    public sealed class WendwaySwarm : MonoBehaviour
    {
        private const int MostInOneDraw = 511;

        public WendwayGrid grid;
        public Transform target;
        public float radius = 0.3f;
        public float speed = 4;
        public Mesh mesh;

        [Tooltip("It must have GPU instancing turned on.")]
        public Material material;

        private readonly SwarmEvent[] events = new SwarmEvent[256];
        private Swarm swarm;
        private ulong group;
        private NativeArray<Agent> agents;
        private NativeArray<Matrix4x4> transforms;

        /// <summary>Raised after each step for what happened in it.</summary>
        public event Action<SwarmEvent> Happened;

        /// <summary>The swarm itself. It starts empty again if its grid is disabled.</summary>
        public Swarm Swarm
        {
            get
            {
                if (swarm == null || swarm.IsDisposed || swarm.Owner != grid.Grid)
                {
                    swarm?.Dispose();
                    swarm = Swarm.Create(grid.Grid);
                    group = swarm.AddGroup();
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
            (options.Radius, options.Speed) = (radius, speed);
            Swarm.AddAgents(Group, positions.AsVec3(), options, ids);
        }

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
            for (var first = 0; first < Count && mesh != null && material != null; first += MostInOneDraw)
            {
                Graphics.RenderMeshInstanced(new RenderParams(material), mesh, 0, transforms, Math.Min(MostInOneDraw, Count - first), first);
            }
        }

        private void OnDisable()
        {
            swarm?.Dispose();
            FreeArrays();
        }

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
