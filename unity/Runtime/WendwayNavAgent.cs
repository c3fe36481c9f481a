using System;
using UnityEngine;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>
    /// One character, which needs only a grid. Its members are named as <c>NavMeshAgent</c>'s. It jumps by itself if its body
    /// can, and takes no notice of others: for that, use a swarm's agent.
    /// </summary>
    [AddComponentMenu("Wendway/Nav Agent")]
    public sealed class WendwayNavAgent : MonoBehaviour
    {
        [Tooltip("With none, it takes the one above it, or else any in the scene.")]
        public WendwayGrid grid;

        [Tooltip("The number of one of the grid's bodies, or 0 for its first if it has any.")]
        public uint body;

        [Tooltip("How far the transform is above the feet.")]
        public float baseOffset;

        [Tooltip("World units a second. With 0 it stands still.")]
        public float speed = 3.5f;

        [Tooltip("Degrees a second.")]
        public float angularSpeed = 120;

        [Tooltip("The speed that it gains or sheds in a second.")]
        public float acceleration = 8;

        [Tooltip("How near its destination it stops.")]
        public float stoppingDistance;

        [Tooltip("If not, it waits on a helper edge until CompleteOffMeshLink is called.")]
        public bool autoTraverseOffMeshLink = true;

        [Tooltip("It keeps off ground with a tag that is not among these.")]
        public int areaMask = -1;

        private Navigator navigator;
        private bool isSteered;

        /// <summary>Raised after a step in which it has jumped, arrived, got stuck or the like.</summary>
        public event Action<FollowerEvents> Happened;

        /// <summary>Whether it moves the transform.</summary>
        public bool updatePosition { get; set; } = true;

        /// <summary>Whether it turns the transform.</summary>
        public bool updateRotation { get; set; } = true;

        /// <summary>Where it is going, or else where it is.</summary>
        public Vector3 destination { get => (Navigator.Destination ?? Navigator.Position).ToUnity(); set => SetDestination(value); }

        /// <summary>Whether it waits, keeping its destination.</summary>
        public bool isStopped { get; set; }

        /// <summary>Where it takes itself to be.</summary>
        public Vector3 nextPosition { get => Navigator.Position.ToUnity() + Lift; set => Navigator.Position = (value - Lift).ToVec3(); }

        /// <summary>How it is moving.</summary>
        public Vector3 velocity => Navigator.Velocity.ToUnity();

        /// <summary>How it wants to move.</summary>
        public Vector3 desiredVelocity => Navigator.Wanted.Velocity.ToUnity();

        /// <summary>The next point of its route.</summary>
        public Vector3 steeringTarget => Navigator.Outlook.NextPosition.ToUnity();

        /// <summary>Along its route.</summary>
        public float remainingDistance => Navigator.Outlook.DistanceLeft;

        /// <summary>Whether it is under way.</summary>
        public bool hasPath => Navigator.Outlook.State is not (AgentState.Idle or AgentState.Arrived or AgentState.NoRoute);

        /// <summary>Always false: a route is found as soon as it is asked about.</summary>
        public bool pathPending => false;

        /// <summary>Whether its route gets to its destination.</summary>
        public PathStatus pathStatus => Navigator.Status;

        /// <summary>What <c>path.corners</c> is to a <c>NavMeshAgent</c>.</summary>
        public Vector3[] corners => Array.ConvertAll(Navigator.Route, point => point.Position.ToUnity());

        /// <summary>Where its route ends.</summary>
        public Vector3 pathEndPosition => corners is { Length: > 0 } all ? all[all.Length - 1] : Navigator.Position.ToUnity();

        /// <summary>Whether there is ground under it.</summary>
        public bool isOnNavMesh => Navigator.TryGround(Navigator.Position, out _);

        /// <summary>Whether it is on a helper edge or in a leap.</summary>
        public bool isOnOffMeshLink => Navigator.IsOnALink;

        private Vector3 Lift => new Vector3(0, baseOffset, 0);

        private Mover Mover
        {
            get
            {
                var mover = Mover.Default;
                mover.Speed = speed > 0 ? speed : mover.Speed;
                mover.Body = body;
                mover.BarredTags = ~(uint)areaMask;
                return mover;
            }
        }

        private Navigator Navigator
        {
            get
            {
                grid = grid != null ? grid : GetComponentInParent<WendwayGrid>();
                grid = grid != null ? grid : Array.Find(Resources.FindObjectsOfTypeAll<WendwayGrid>(), found => found.isActiveAndEnabled);
                var level = grid != null ? grid.Grid : throw new InvalidOperationException($"{name} needs a grid in the scene");
                if (navigator?.Grid != level)
                {
                    navigator?.Dispose();
                    navigator = new Navigator(level, (transform.position - Lift).ToVec3());
                }
                var options = FollowerOptions.Default;
                options.StopDistance = stoppingDistance;
                options.GameEndsRides = !autoTraverseOffMeshLink;
                navigator.Acceleration = acceleration;
                navigator.IsStopped = isStopped || speed <= 0;
                navigator.Configure(Mover, options);
                return navigator;
            }
        }

        /// <summary>Sends it to a position.</summary>
        public bool SetDestination(Vector3 target)
        {
            Navigator.SetDestination(target.ToVec3());
            return true;
        }

        /// <summary>Drops its destination.</summary>
        public void ResetPath() => Navigator.SetDestination(null);

        /// <summary>Puts it somewhere else, and gives whether there is ground there.</summary>
        public bool Warp(Vector3 newPosition)
        {
            var isOnGround = Navigator.Warp(newPosition.ToVec3());
            transform.position = nextPosition;
            return isOnGround;
        }

        /// <summary>Pushes it, sliding along walls.</summary>
        public void Move(Vector3 offset)
        {
            Navigator.Move(offset.ToVec3());
            transform.position = updatePosition ? nextPosition : transform.position;
        }

        /// <summary>Ends its ride on a helper edge.</summary>
        public void CompleteOffMeshLink()
        {
            Navigator.CompleteRide();
            transform.position = updatePosition ? nextPosition : transform.position;
        }

        /// <summary>Whether something stops a straight walk to a position.</summary>
        public bool Raycast(Vector3 targetPosition, out Hit hit) =>
            Navigator.Grid.TryCastRay(Navigator.Position, targetPosition.ToVec3(), out hit, Mover) && hit.IsHit;

        /// <summary>Whether there is a wall or an edge within a range.</summary>
        public bool FindClosestEdge(out Hit hit, float range = 10) =>
            Navigator.Grid.TryNearestWall(Navigator.Position, range, out hit, Mover) && hit.IsHit;

        /// <summary>Finds a route without taking it, and gives whether it gets there.</summary>
        public bool CalculatePath(Vector3 targetPosition, out Vector3[] path)
        {
            using var scout = new Navigator(Navigator.Grid, Navigator.Position);
            scout.Configure(Mover, FollowerOptions.Default);
            scout.SetDestination(targetPosition.ToVec3());
            path = Array.ConvertAll(scout.Route, point => point.Position.ToUnity());
            return scout.Status == PathStatus.Complete;
        }

        /// <summary>Where it is, and how far it has got on its way, as bytes.</summary>
        public byte[] Save() => Navigator.Save();

        /// <summary>Puts it back as it was saved. The grid must be as it was then.</summary>
        public void Restore(byte[] bytes)
        {
            Navigator.Restore(bytes);
            isStopped = navigator.IsStopped && speed > 0;
            MoveTheTransform();
        }

        /// <summary>Notes how it is now.</summary>
        public void TakeSnapshot(NavigatorSnapshot snapshot) => Navigator.TakeSnapshot(snapshot);

        /// <summary>Puts it back as it was in a snapshot. Roll the grid back first, if it has been edited.</summary>
        public void RollBack(NavigatorSnapshot snapshot)
        {
            Navigator.RollBack(snapshot);
            isStopped = navigator.IsStopped && speed > 0;
            MoveTheTransform();
        }

        /// <summary>
        /// For a character with gravity of its own, once in each of its steps: given its velocity with gravity applied, gives
        /// the one to move it by. From then on the agent leaves the transform's position alone.
        /// </summary>
        public Vector3 Steer(Vector3 ownVelocity, bool isGrounded)
        {
            isSteered = true;
            nextPosition = transform.position;
            Step(isGrounded ? Footing.Grounded : Footing.Airborne);
            return navigator.Steer(ownVelocity.ToVec3()).ToUnity();
        }

        private void Step(Footing footing)
        {
            var events = Navigator.Step(Time.deltaTime, footing);
            var heading = navigator.Wanted.LevelVelocity.ToUnity();
            if (updateRotation && !grid.Is2D && heading.sqrMagnitude > 1e-6f)
            {
                transform.rotation = Quaternion.RotateTowards(transform.rotation, Quaternion.LookRotation(heading), angularSpeed * Time.deltaTime);
            }
            MoveTheTransform();
            if (events != 0)
            {
                Happened?.Invoke(events);
            }
        }

        private void MoveTheTransform()
        {
            if (updatePosition && !isSteered)
            {
                transform.position = nextPosition;
            }
        }

        private void Update()
        {
            if (!isSteered)
            {
                Step(Footing.Weightless);
            }
        }

        private void OnDisable()
        {
            navigator?.Dispose();
            navigator = null;
        }

        private void OnDrawGizmosSelected()
        {
            var route = navigator is { Grid: { IsDisposed: false } } ? corners : Array.Empty<Vector3>();
            Gizmos.color = Color.magenta;
            for (var index = 1; index < route.Length; index++)
            {
                Gizmos.DrawLine(route[index - 1], route[index]);
            }
        }
    }
}
