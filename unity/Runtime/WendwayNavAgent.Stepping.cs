using System;
using UnityEngine;
using Wendway.Scenes;

namespace Wendway.Unity
{
    // How the component, its character's transform and its navigator keep in step.
    public partial class WendwayNavAgent
    {
        private readonly SceneAgent agent = new SceneAgent();
        private readonly GridFinder finder = new GridFinder();
        private readonly Watched<(float, int)> handling = new Watched<(float, int)>();
        private WendwayGrid level;
        private Transform root;
        private Footing footing;

        /// <summary>In the space of the character's transform.</summary>
        private Vector3 measuredFeet;
        private float measuredRadius;
        private uint fittingBody;

        /// <summary>The view that the character has been measured for.</summary>
        private View? measuredFor;

        private protected bool IsMovedByTheGame { get; set; }

        /// <summary>Null while it waits for a grid.</summary>
        private Navigator Navigator => Joined().Navigator;

        private Navigator Required => Navigator ?? throw new InvalidOperationException($"{name} needs an enabled grid in the scene");

        private Transform Root => root != null ? root : transform;

        private Vector3 Feet => InThePlane(baseOffset != 0 ? Root.position - new Vector3(0, baseOffset, 0) : Root.TransformPoint(measuredFeet));

        /// <summary>From its feet to the character's transform.</summary>
        private Vector3 Lift => Root.position - Feet;

        private bool MovesTheTransform => updatePosition && !IsMovedByTheGame;

        private float OwnRadius => radius > 0 ? radius : measuredRadius;

        private Vector3 InThePlane(Vector3 position) => level != null ? level.InThePlane(position) : position;

        /// <summary>Joins the grid or the swarm that it has now, and passes on its settings and any move of its transform.</summary>
        private SceneAgent Joined()
        {
            agent.Extent = extent.ToExtent();
            level = swarm != null ? swarm.EnabledLevel : finder.Find(this, grid);
            if (!enabled || !gameObject.activeInHierarchy || level == null || !level.TryOpen(out var opened))
            {
                agent.Wait();
                return agent;
            }
            MeasureFor(level.ViewOf(opened));
            var feet = Feet.ToVec3();
            var isNew = swarm == null ? agent.Join(opened, feet) : JoinTheSwarm(feet);
            if (agent.Navigator is not { } active)
            {
                return agent;
            }
            if (isNew)
            {
                fittingBody = Figure.BodyFor(opened, OwnRadius);
                handling.Forget();
            }
            Configure(active);
            if (isNew && !IsMovedByTheGame)
            {
                active.Settle();
            }
            if (MovesTheTransform)
            {
                agent.Follow(feet);
            }
            return agent;
        }

        private bool JoinTheSwarm(Vec3 feet)
        {
            var home = swarm.Swarm;
            var fitting = radius > 0 ? radius : Figure.RadiusWithin((NavGrid)home.Owner, swarm.Mover, measuredRadius);
            return agent.Join(home, swarm.Group, feet, fitting);
        }

        private void MeasureFor(View view)
        {
            if (measuredFor == view)
            {
                return;
            }
            var character = Character.Of(this);
            var figure = character.Measure(view);
            root = character.Root;
            measuredFeet = figure is Figure known ? root.InverseTransformPoint(known.Feet.ToUnity()) : Vector3.zero;
            measuredRadius = figure?.Radius ?? 0;
            measuredFor = view;
        }

        private void Configure(Navigator active)
        {
            var mover = swarm != null ? swarm.Mover : new Mover { Body = body != 0 ? body : fittingBody, BarredTags = ~(uint)areaMask, KeyTags = keyTags };
            // To a navigator in a swarm, 0 is the group's speed.
            var unsetSpeed = swarm != null ? 0 : mover.Speed;
            mover.Speed = speed > 0 ? speed : unsetSpeed;
            var options = new FollowerOptions { StopDistance = stoppingDistance, GameEndsRides = !autoTraverseOffMeshLink };
            active.Configure(mover, options, acceleration, isStopped || speed == 0);
            if (swarm != null && handling.Changes((mass, team)))
            {
                var own = active.Swarm.GetHandling(active.Id);
                own.Mass = mass;
                own.Team = (uint)team;
                active.Swarm.SetHandling(stackalloc[] { active.Id }, own);
            }
        }

        private void Step()
        {
            if (Navigator is not { } active)
            {
                return;
            }
            var events = IsMovedByTheGame ? active.StepAt(Feet.ToVec3(), Time.deltaTime, footing) : active.Step(Time.deltaTime);
            if (swarm == null)
            {
                Show(active, 1);
            }
            if (events != 0)
            {
                Happened?.Invoke(events);
            }
        }

        private void Show(Navigator active, float share)
        {
            var heading = active.Wanted.LevelVelocity.ToUnity();
            if (updateRotation && !level.Is2D && heading.sqrMagnitude > 1e-6f)
            {
                Root.rotation = Quaternion.RotateTowards(Root.rotation, Quaternion.LookRotation(heading), angularSpeed * Time.deltaTime);
            }
            if (MovesTheTransform)
            {
                Place(active, share);
            }
        }

        private void Place(Navigator active, float share)
        {
            var position = active.PositionBetween(share).ToUnity() + Lift;
            if (!position.Equals(Root.position))
            {
                Root.position = position;
            }
            agent.Show(Feet.ToVec3(), share);
        }

        private void PlaceIfAllowed()
        {
            if (updatePosition && agent.Navigator is { } active)
            {
                Place(active, 1);
            }
        }

        // A swarm steps with the physics, just after this.
        private void FixedUpdate()
        {
            if (swarm != null)
            {
                Step();
            }
        }

        private void Update()
        {
            if (swarm == null && !IsMovedByTheGame)
            {
                Step();
            }
            else if (swarm != null && Navigator is { } active)
            {
                Show(active, WendwaySwarm.ShareOfTheStep);
            }
        }

        private void OnDisable()
        {
            agent.Dispose();
            measuredFor = null;
        }
    }
}
