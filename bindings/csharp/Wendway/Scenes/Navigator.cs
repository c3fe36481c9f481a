using System;
using System.Numerics;

namespace Wendway.Scenes
{
    /// <summary>How far a route gets.</summary>
    public enum PathStatus
    {
        /// <summary>It ends at the destination.</summary>
        Complete,

        /// <summary>It ends as near to it as can be.</summary>
        Partial,

        /// <summary>There is none.</summary>
        Invalid,
    }

    /// <summary>A character that carries its own position along a <see cref="Follower"/>'s way, as Unity's agent does.</summary>
    public sealed class Navigator : IDisposable
    {
        private readonly Follower follower;
        private Mover mover = Mover.Default;
        private FollowerEvents unreported;
        private Steering steering;
        private bool isStale = true;
        private float pace;

        /// <summary>Makes one that stands at a position.</summary>
        public Navigator(NavGrid grid, Vec3 position) => (Grid, follower, Position) = (grid, Follower.Create(grid), position);

        /// <summary>The grid that it moves on.</summary>
        public NavGrid Grid { get; }

        /// <summary>Where its feet are. Setting it keeps the destination.</summary>
        public Vec3 Position { get; set; }

        /// <summary>Where it is bound for, if anywhere.</summary>
        public Vec3? Destination { get; private set; }

        /// <summary>The speed that it gains or sheds in a second on foot, or 0 for any.</summary>
        public float Acceleration { get; set; }

        /// <summary>Whether it keeps its route and stands still. It finishes a leap or a ride first.</summary>
        public bool IsStopped { get; set; }

        /// <summary>Its velocity in the last step.</summary>
        public Vec3 Velocity { get; private set; }

        /// <summary>How it wanted to move in the last step.</summary>
        public Steering Wanted { get; private set; }

        /// <summary>How far it has got. A new destination counts at once.</summary>
        public Steering Outlook => isStale ? Ask(Footing.Weightless, 0) : steering;

        /// <summary>The points of its route.</summary>
        public RoutePoint[] Route => Outlook.State == AgentState.Idle ? Array.Empty<RoutePoint>() : follower.ListPoints();

        /// <summary>How far that gets.</summary>
        public PathStatus Status => Outlook.IsReachable ? PathStatus.Complete : Route.Length > 0 ? PathStatus.Partial : PathStatus.Invalid;

        /// <summary>Whether it is in a leap, on a ladder or on a helper edge.</summary>
        public bool IsOnALink => Outlook.State is AgentState.Leaping or AgentState.Climbing or AgentState.Riding;

        /// <summary>Says who it is and how it behaves.</summary>
        public void Configure(Mover who, FollowerOptions options)
        {
            follower.SetOptions(options, who);
            mover = who;
        }

        /// <summary>Sends it somewhere, or with null nowhere.</summary>
        public void SetDestination(Vec3? destination)
        {
            if (destination is Vec3 place)
            {
                follower.SetDestination(place);
            }
            else
            {
                follower.ClearDestination();
            }
            (Destination, isStale) = (destination, true);
        }

        /// <summary>Puts it on the ground at a position, with nowhere to go. Gives false, and leaves it, if there is none.</summary>
        public bool Warp(Vec3 position)
        {
            if (!TryGround(position, out var ground))
            {
                return false;
            }
            follower.EndRide();
            (Position, Velocity, pace) = (ground, default, 0);
            SetDestination(null);
            return true;
        }

        /// <summary>Whether there is ground under a position that it could stand on, and where.</summary>
        public bool TryGround(Vec3 position, out Vec3 ground)
        {
            Span<Spot> spot = stackalloc Spot[1];
            Grid.GroundPoints(stackalloc[] { position }, mover, spot);
            ground = spot[0].Position;
            return spot[0].Status == Wendway.Status.Ok;
        }

        /// <summary>Pushes it, sliding along walls.</summary>
        public void Move(Vec3 offset)
        {
            Position = TryGround(Position, out _) ? Grid.Slide(Position, (Vector3)Position + offset, mover) : Position;
            isStale = true;
        }

        /// <summary>Puts it at the far end of the helper edge that it is on.</summary>
        public void CompleteRide()
        {
            if (Outlook.State == AgentState.Riding)
            {
                (Position, isStale) = (steering.NextPosition, true);
                follower.EndRide();
            }
        }

        /// <summary>Moves it on, unless the game's physics holds it, and gives what has happened.</summary>
        public FollowerEvents Step(float seconds, Footing footing = Footing.Weightless)
        {
            Wanted = Ask(footing, IsStopped && !IsOnALink ? 0 : seconds);
            var (wanted, isOnFoot) = ((Vector3)Wanted.Velocity, !IsOnALink);
            var limit = Acceleration > 0 && isOnFoot
                ? MathF.Min(pace + (Acceleration * seconds), MathF.Sqrt(2 * Acceleration * Wanted.DistanceLeft))
                : float.MaxValue;
            var speed = ((Vector3)Wanted.LevelVelocity).Length();
            (Velocity, pace) = (speed > limit ? wanted * (limit / speed) : wanted, MathF.Min(speed, limit));
            if (footing == Footing.Weightless)
            {
                Position = (Vector3)Position + ((Vector3)Velocity * seconds);
            }
            var events = unreported;
            unreported = 0;
            return events;
        }

        /// <summary>The new velocity of a body that has this one, with gravity applied.</summary>
        public Vec3 Steer(Vec3 velocity) => Wanted.OverridesGravity ? Velocity : new Vec3(Velocity.X, velocity.Y, Velocity.Z);

        /// <summary>Frees its follower.</summary>
        public void Dispose() => follower.Dispose();

        private Steering Ask(Footing footing, float seconds)
        {
            (steering, isStale) = (follower.Step(Position, footing, seconds), false);
            unreported |= steering.Events;
            return steering;
        }
    }
}
