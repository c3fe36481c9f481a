using System;
using UnityEngine;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>
    /// Moves one character, alone or in a swarm. It may sit on the character or below it. Its members are named as
    /// <c>NavMeshAgent</c>'s.
    /// </summary>
    [AddComponentMenu("Wendway/Nav Agent")]
    [DefaultExecutionOrder(-1)]
    public partial class WendwayNavAgent : MonoBehaviour
    {
        [Tooltip("With none, it takes the one above it, or else the one that is enabled in the scene.")]
        public WendwayGrid grid;

        [Tooltip("With one, it avoids the others in that, and has the swarm's grid, body and tags in place of its own.")]
        public WendwaySwarm swarm;

        [Tooltip("The number of one of the grid's bodies, or 0 for the first that is as wide as the character.")]
        public uint body;

        [Tooltip("In world units, or 0 to measure the character's collider.")]
        public float radius;

        [Tooltip("How far the character's transform is above its feet, or 0 to measure its collider.")]
        public float baseOffset;

        [Tooltip("World units a second. With 0 it stands still, and with -1 it has its swarm's speed.")]
        public float speed = 3.5f;

        [Tooltip("Degrees a second.")]
        public float angularSpeed = 120;

        [Tooltip("The speed that it gains or sheds in a second, or 0 to do so at once.")]
        public float acceleration = 8;

        [Tooltip("How near its destination it stops.")]
        public float stoppingDistance;

        [Tooltip("In a swarm, the size of its destination and how near it comes. This holds from the next SetDestination.")]
        public WendwayExtent extent = new WendwayExtent();

        [Tooltip("Whether it moves the character's transform.")]
        public bool updatePosition = true;

        [Tooltip("Whether it turns the character's transform, in 3D.")]
        public bool updateRotation = true;

        [Tooltip("If not, it waits on a helper edge until CompleteOffMeshLink is called.")]
        public bool autoTraverseOffMeshLink = true;

        [Tooltip("It keeps off ground with a tag that is not among these.")]
        public int areaMask = -1;

        [Tooltip("It passes fences that have any of these tags, and pays the grid's tag costs that name any.")]
        public uint keyTags;

        [Tooltip("In a swarm, it makes way for heavier agents and is never pushed by lighter ones.")]
        public float mass = 1;

        [Tooltip("In a swarm, the team whose rules say whom it may push.")]
        [Range(0, 31)] public int team;

        /// <summary>Raised after a step in which it has jumped, arrived, got stuck or the like.</summary>
        public event Action<FollowerEvents> Happened;

        /// <summary>Where it has been sent, or else where it is.</summary>
        public Vector3 destination { get => Joined().Destination?.ToUnity() ?? Feet; set => SetDestination(value); }

        /// <summary>Whether it waits, keeping its destination.</summary>
        public bool isStopped { get; set; }

        /// <summary>Where it takes the character's transform to be.</summary>
        public Vector3 nextPosition
        {
            get => Navigator is { } active ? active.Position.ToUnity() + Lift : Root.position;
            set => Required.Position = (value - Lift).ToVec3();
        }

        /// <summary>How it is moving.</summary>
        public Vector3 velocity => desiredVelocity;

        /// <summary>How it wants to move.</summary>
        public Vector3 desiredVelocity => Navigator?.Wanted.Velocity.ToUnity() ?? Vector3.zero;

        /// <summary>The next point of its route.</summary>
        public Vector3 steeringTarget => Navigator?.Outlook.NextPosition.ToUnity() ?? Feet;

        /// <summary>Along its route. It is infinite while that is pending, and within the stopping distance once it has stopped.</summary>
        public float remainingDistance => Joined().RemainingDistance;

        /// <summary>Whether it is under way.</summary>
        public bool hasPath => State is not (AgentState.Idle or AgentState.Arrived or AgentState.NoRoute);

        /// <summary>Whether it waits for a grid, for its swarm's next step, or for a search across a large level.</summary>
        public bool pathPending => Joined().IsPending;

        /// <summary>Whether its route gets to its destination.</summary>
        public PathStatus pathStatus => Navigator?.Status ?? PathStatus.Invalid;

        /// <summary>What <c>path.corners</c> is to a <c>NavMeshAgent</c>.</summary>
        public Vector3[] corners => CornersOf(Navigator);

        /// <summary>Where its route ends.</summary>
        public Vector3 pathEndPosition => corners is { Length: > 0 } all ? all[all.Length - 1] : Feet;

        /// <summary>Whether it has a grid, and there is ground under it.</summary>
        public bool isOnNavMesh => Navigator is { } active && active.TryGround(active.Position, out _);

        /// <summary>Whether it is on a helper edge or in a leap.</summary>
        public bool isOnOffMeshLink => Navigator?.IsOnALink ?? false;

        /// <summary>What it is doing, or why it is not moving.</summary>
        public AgentState State => Navigator?.Outlook.State ?? AgentState.Idle;

        /// <summary>Its id in its swarm, for orders and events, or 0.</summary>
        public ulong Id => Navigator?.Id ?? 0;

        /// <summary>Sends it to a position. If there is no grid yet, it sets out when there is one.</summary>
        public bool SetDestination(Vector3 target)
        {
            Joined().Destination = InThePlane(target).ToVec3();
            return true;
        }

        /// <summary>Drops its destination. In a swarm that ends its orders too, and it goes after the swarm's target again.</summary>
        public void ResetPath() => Joined().Destination = null;

        /// <summary>Puts its feet somewhere else, and gives whether there is ground there.</summary>
        public bool Warp(Vector3 newPosition)
        {
            if (Navigator is not { } active || !active.Warp(InThePlane(newPosition).ToVec3()))
            {
                return false;
            }
            Place(active, 1);
            return true;
        }

        /// <summary>Pushes it, sliding along walls.</summary>
        public void Move(Vector3 offset)
        {
            Navigator?.Move(offset.ToVec3());
            PlaceIfAllowed();
        }

        /// <summary>Ends its ride on a helper edge.</summary>
        public void CompleteOffMeshLink()
        {
            Navigator?.CompleteRide();
            PlaceIfAllowed();
        }

        /// <summary>Whether something stops a straight walk to a position.</summary>
        public bool Raycast(Vector3 targetPosition, out Hit hit)
        {
            var active = Required;
            return active.Grid.TryCastRay(active.Position, targetPosition.ToVec3(), out hit, active.Mover) && hit.IsHit;
        }

        /// <summary>Whether there is a wall or an edge within a range.</summary>
        public bool FindClosestEdge(out Hit hit, float range = 10)
        {
            var active = Required;
            return active.Grid.TryNearestWall(active.Position, range, out hit, active.Mover) && hit.IsHit;
        }

        /// <summary>Finds a route without taking it, and gives whether it gets there.</summary>
        public bool CalculatePath(Vector3 targetPosition, out Vector3[] path)
        {
            var active = Required;
            using var scout = new Navigator(active.Grid, active.Position);
            scout.Configure(active.Mover, FollowerOptions.Default);
            scout.SetDestination(InThePlane(targetPosition).ToVec3());
            path = CornersOf(scout);
            return scout.Status == PathStatus.Complete;
        }

        /// <summary>Where it is, and how far it has got on its way, as bytes. One in a swarm is saved with that instead.</summary>
        public byte[] Save() => Required.Save();

        /// <summary>Puts it back as it was saved. The grid must be as it was then.</summary>
        public void Restore(byte[] bytes)
        {
            Required.Restore(bytes);
            GoOnFromTheSave();
        }

        /// <summary>Notes how it is now.</summary>
        public void TakeSnapshot(NavigatorSnapshot snapshot) => Required.TakeSnapshot(snapshot);

        /// <summary>Puts it back as it was in a snapshot. Roll the grid back first, if it has been edited.</summary>
        public void RollBack(NavigatorSnapshot snapshot)
        {
            Required.RollBack(snapshot);
            GoOnFromTheSave();
        }

        /// <summary>
        /// For a character with gravity of its own, once in each of its steps: given its velocity with gravity applied, gives
        /// the one to move it by. From then on the agent leaves the transform's position alone.
        /// </summary>
        public Vector3 Steer(Vector3 ownVelocity, bool isGrounded)
        {
            IsMovedByTheGame = true;
            footing = isGrounded ? Footing.Grounded : Footing.Airborne;
            if (swarm == null)
            {
                Step();
            }
            var falling = new Vector3(0, measuredFor == View.FromAbove ? 0 : ownVelocity.y, 0);
            return Navigator?.Steer(ownVelocity.ToVec3()).ToUnity() ?? falling;
        }

        private static Vector3[] CornersOf(Navigator navigator) =>
            Array.ConvertAll(navigator?.Route ?? Array.Empty<RoutePoint>(), point => point.Position.ToUnity());

        private void GoOnFromTheSave()
        {
            isStopped = agent.Navigator.IsStopped && speed != 0;
            if (!IsMovedByTheGame)
            {
                PlaceIfAllowed();
            }
        }

        private void OnDrawGizmosSelected()
        {
            var route = CornersOf(agent.Navigator is { Grid: { IsDisposed: false } } active ? active : null);
            Gizmos.color = Color.magenta;
            for (var index = 1; index < route.Length; index++)
            {
                Gizmos.DrawLine(route[index - 1], route[index]);
            }
        }
    }
}
