using System;
using System.Collections.Generic;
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

        [Tooltip("With none, it takes the one above it, or else the one that is enabled in the scene.")]
        public WendwayGrid grid;

        [Tooltip("What its agents chase. With none, they keep the targets that your code gives the group.")]
        public Transform target;

        [Tooltip("The size of that, and how near it they come. With either, they surround it.")]
        public WendwayExtent targetExtent = new WendwayExtent();

        [Tooltip("An agent has arrived when its edge is this near the target.")]
        public float stopDistance = 0.25f;

        [Tooltip("An agent minds the target only this near, or with 0 at any distance.")]
        public float aggroRange;

        [Tooltip("Whether an agent must see the target to notice it.")]
        public bool aggroNeedsSight;

        [Tooltip("Whether its agents run from the target instead.")]
        public bool flees;

        [Tooltip("How the orders that are given no options are carried out.")]
        public WendwayOrder orders = new WendwayOrder();

        [Tooltip("Of new agents, or 0 for that of their body.")]
        public float radius;

        [Tooltip("Of its group's mover and of new agents, in world units a second.")]
        public float speed = 4;

        [Tooltip("The number of one of the grid's bodies, or 0 for its first if it has any.")]
        public uint body;

        [Tooltip("Its agents keep off ground that has any of these tags.")]
        public uint barredTags;

        [Tooltip("They pass fences that have any of these tags, spare breakables that name any, and pay the tag costs that do.")]
        public uint keyTags;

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
        private readonly GridFinder finder = new GridFinder();
        private readonly TargetSlot chase = new TargetSlot();
        private readonly Watched<(float, float, int, int)> chaseOptions = new Watched<(float, float, int, int)>();
        private readonly HashSet<Material> warnedOf = new HashSet<Material>();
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
                var level = Level;
                var opened = level.TryOpen(out var own) ? own : level.Grid;
                if (swarm == null || swarm.IsDisposed || swarm.Owner != opened)
                {
                    Begin(opened);
                }
                PassOnChaseOptions();
                return swarm;
            }
        }

        /// <summary>The grid that it moves on, whether that was given to it or found.</summary>
        public WendwayGrid Level => finder.Require(this, grid);

        /// <summary>The group that chases the target.</summary>
        public ulong Group => Swarm != null ? group : 0;

        /// <summary>How many entries of the two arrays are in use in this frame.</summary>
        public int Count { get; private set; }

        /// <summary>The agents as they are in this frame. Good until the next.</summary>
        public NativeArray<Agent> Agents => agents;

        /// <summary>Their transforms, for instanced drawing. Good until the next frame.</summary>
        public NativeArray<Matrix4x4> Transforms => transforms;

        /// <summary>How far this frame is from the last physics step to the next.</summary>
        internal static float ShareOfTheStep => Mathf.Clamp01((Time.time - Time.fixedTime) / Time.fixedDeltaTime);

        /// <summary>Its grid, or null while that or the swarm is disabled.</summary>
        internal WendwayGrid EnabledLevel => Stage.IsOn(this) ? finder.Find(this, grid) : null;

        /// <summary>That of its group.</summary>
        internal Mover Mover { get; private set; }

        private bool CanRun => EnabledLevel is var level && level != null && level.TryOpen(out _);

        /// <summary>Adds an agent at each position.</summary>
        public void Spawn(Vector3[] positions, Span<ulong> ids = default)
        {
            var options = AgentOptions.Default;
            options.Radius = radius;
            options.Speed = speed;
            Swarm.AddAgents(Group, positions.AsVec3(), options, ids);
        }

        /// <summary>Sends agents to a place in formation, and gives the order's id.</summary>
        public ulong OrderMove(ReadOnlySpan<ulong> ids, Vector3 place, OrderOptions? options = null) =>
            Swarm.OrderMove(ids, place.ToVec3(), options ?? orders.ToOptions(), SlotsFor(options));

        /// <summary>Sends them round some places, again and again.</summary>
        public ulong OrderPatrol(ReadOnlySpan<ulong> ids, Vector3[] places, OrderOptions? options = null) =>
            Swarm.OrderPatrol(ids, places.AsVec3(), options ?? orders.ToOptions(), SlotsFor(options));

        /// <summary>Has them follow another agent.</summary>
        public ulong OrderFollow(ReadOnlySpan<ulong> ids, ulong leader, OrderOptions? options = null) =>
            Swarm.OrderFollow(ids, leader, options ?? orders.ToOptions(), SlotsFor(options));

        /// <summary>Steps it and raises its events, as it does by itself in every physics step.</summary>
        public void Step(float seconds)
        {
            chase.Put(Swarm, Group, target != null ? Level.InThePlane(target.position).ToVec3() : (Vec3?)null, targetExtent.ToExtent());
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
            Instances.Fill(agents.ToSpan().Slice(0, Count), matrices, Level.Is2D);
        }

        private ReadOnlySpan<Vec3> SlotsFor(OrderOptions? options) =>
            (options?.Formation ?? orders.formation) == Formation.Slots ? orders.slots.AsVec3() : default;

        private void Begin(NavGrid opened)
        {
            swarm?.Dispose();
            swarm = Swarm.Create(opened);
            Mover = new Mover { Speed = speed, Body = body, BarredTags = barredTags, KeyTags = keyTags };
            group = swarm.AddGroup(null, Mover);
            chaseOptions.Forget();
        }

        private void PassOnChaseOptions()
        {
            if (chaseOptions.Changes((stopDistance, aggroRange, aggroNeedsSight ? 1 : 0, flees ? 1 : 0)))
            {
                var options = swarm.GetGroupOptions(group);
                options.StopDistance = stopDistance;
                options.AggroRange = aggroRange;
                options.AggroNeedsSight = aggroNeedsSight;
                options.Flees = flees;
                swarm.SetGroupOptions(group, options);
            }
        }

        private void FixedUpdate()
        {
            if (CanRun)
            {
                Step(Time.fixedDeltaTime);
            }
        }

        private void Update()
        {
            if (CanRun)
            {
                Read(ShareOfTheStep);
            }
            for (var submesh = 0; mesh != null && submesh < mesh.subMeshCount && submesh <= furtherMaterials.Length; submesh++)
            {
                Draw(submesh, submesh == 0 ? material : furtherMaterials[submesh - 1]);
            }
        }

        private void Draw(int submesh, Material paint)
        {
            if (paint != null && !paint.enableInstancing)
            {
                if (warnedOf.Add(paint))
                {
                    Debug.LogWarning($"{name} cannot draw with {paint.name}. Turn on Enable GPU Instancing for that material", this);
                }
                return;
            }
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
            foreach (var arrow in swarm is { IsDisposed: false, Owner: { IsDisposed: false } } ? swarm.ListTraffic() : Array.Empty<TrafficArrow>())
            {
                Gizmos.DrawLine(arrow.Position.ToUnity(), arrow.Position.ToUnity() + (arrow.Heading.ToUnity() * 0.5f));
            }
        }
    }
}
