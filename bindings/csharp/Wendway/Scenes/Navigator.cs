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
    public sealed partial class Navigator : IDisposable, IMovable
    {
        private Follower follower;
        private Mover mover = Mover.Default;
        private FollowerOptions options = FollowerOptions.Default;
        private Motion motion;

        /// <summary>Makes one that stands at a position.</summary>
        public Navigator(NavGrid grid, Vec3 position)
        {
            Grid = grid;
            motion.Pose = grid.GetPose();
            Position = position;
            follower = Follower.Create(grid);
            grid.Movables.Add(this);
        }

        /// <summary>The grid that it moves on.</summary>
        public NavGrid Grid { get; }

        /// <summary>Where its feet are. They move with the grid. Setting it keeps the destination.</summary>
        public Vec3 Position { get => OnTheGrid().Position; set => OnTheGrid().Position = value; }

        /// <summary>Where it is bound for, if anywhere.</summary>
        public Vec3? Destination => OnTheGrid().Destination;

        /// <summary>The speed that it gains or sheds in a second on foot, or 0 for any.</summary>
        public float Acceleration
        {
            get => options.Acceleration;
            set => Configure(mover, options, value, IsStopped);
        }

        /// <summary>Whether it keeps its route and stands still. It finishes a leap or a ride first.</summary>
        public bool IsStopped
        {
            get => motion.IsStopped;
            set => Configure(mover, options, Acceleration, value);
        }

        /// <summary>Its velocity in the last step.</summary>
        public Vec3 Velocity => motion.Wanted.Velocity;

        /// <summary>How it wanted to move in the last step.</summary>
        public Steering Wanted => motion.Wanted;

        /// <summary>How far it has got. A new destination counts at once.</summary>
        public Steering Outlook => motion.HasOutlook ? motion.Outlook : Ask(Footing.Weightless, 0);

        /// <summary>The points of its route.</summary>
        public RoutePoint[] Route => Outlook.State == AgentState.Idle ? Array.Empty<RoutePoint>() : follower.ListPoints();

        /// <summary>How far that gets.</summary>
        public PathStatus Status => Outlook.IsReachable ? PathStatus.Complete : Route.Length > 0 ? PathStatus.Partial : PathStatus.Invalid;

        /// <summary>Whether it is in a leap, on a ladder or on a helper edge.</summary>
        public bool IsOnALink => Outlook.State is AgentState.Leaping or AgentState.Climbing or AgentState.Riding;

        bool IMovable.IsDisposed => follower.IsDisposed;

        /// <summary>Says who it is and how it behaves. It keeps its <see cref="Acceleration"/> and <see cref="IsStopped"/>.</summary>
        public void Configure(Mover who, FollowerOptions options) => Configure(who, options, Acceleration, IsStopped);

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
            OnTheGrid().Destination = destination;
            motion.HasOutlook = false;
        }

        /// <summary>Puts it on the ground at a position, with nowhere to go. Gives false, and leaves it, if there is none.</summary>
        public bool Warp(Vec3 position)
        {
            if (!TryGround(position, out var ground))
            {
                return false;
            }
            follower.EndRide();
            Position = ground;
            motion.Wanted = default;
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
            motion.HasOutlook = false;
        }

        /// <summary>Puts it at the far end of the helper edge that it is on.</summary>
        public void CompleteRide()
        {
            if (Outlook.State == AgentState.Riding)
            {
                Position = motion.Outlook.NextPosition;
                motion.HasOutlook = false;
                follower.EndRide();
            }
        }

        /// <summary>Moves it on, unless the game's physics holds it, and gives what has happened.</summary>
        public FollowerEvents Step(float seconds, Footing footing = Footing.Weightless)
        {
            motion.Wanted = Ask(footing, seconds);
            if (footing == Footing.Weightless)
            {
                Position = (Vector3)Position + ((Vector3)Velocity * seconds);
            }
            var events = motion.Unreported;
            motion.Unreported = 0;
            return events;
        }

        /// <summary>The new velocity of a body that has this one, with gravity applied.</summary>
        public Vec3 Steer(Vec3 velocity) => follower.Steer(velocity);

        /// <summary>Frees its follower.</summary>
        public void Dispose() => follower.Dispose();

        void IMovable.MoveTo(NavGrid grid)
        {
            follower.Dispose();
            follower = Follower.Create(grid);
            motion.Pose = grid.GetPose();
            Configure(mover, options);
            SetDestination(Destination);
        }

        private static Matrix4x4 MatrixOf(GridPose pose) => new(
            pose.XAxis.X, pose.XAxis.Y, pose.XAxis.Z, 0,
            pose.YAxis.X, pose.YAxis.Y, pose.YAxis.Z, 0,
            pose.ZAxis.X, pose.ZAxis.Y, pose.ZAxis.Z, 0,
            pose.Origin.X, pose.Origin.Y, pose.Origin.Z, 1);

        private void Configure(Mover who, FollowerOptions next, float acceleration, bool isStopped)
        {
            next.Acceleration = acceleration;
            next.IsStopped = isStopped;
            follower.SetOptions(next, who);
            mover = who;
            options = next;
            motion.IsStopped = isStopped;
        }

        /// <summary>Its state, with its places brought to where the grid lies now.</summary>
        private ref Motion OnTheGrid()
        {
            var pose = Grid.GetPose();
            var (before, now) = (MatrixOf(motion.Pose), MatrixOf(pose));
            if (before != now && Matrix4x4.Invert(before, out var aboard))
            {
                motion.Position = Vector3.Transform(Vector3.Transform(motion.Position, aboard), now);
                if (motion.Destination is Vec3 destination)
                {
                    motion.Destination = (Vec3)Vector3.Transform(Vector3.Transform(destination, aboard), now);
                }
            }
            motion.Pose = pose;
            return ref motion;
        }

        private Steering Ask(Footing footing, float seconds)
        {
            motion.Outlook = follower.Step(Position, footing, seconds);
            motion.HasOutlook = true;
            motion.Unreported |= motion.Outlook.Events;
            return motion.Outlook;
        }
    }
}
