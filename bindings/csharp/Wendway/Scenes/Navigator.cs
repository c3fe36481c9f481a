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

    /// <summary>A character that carries its own position along its way, as Unity's agent does, alone or in a swarm.</summary>
    public sealed partial class Navigator : IDisposable, IMovable
    {
        private ISteerer steerer;
        private Mover mover = Mover.Default;
        private FollowerOptions options = FollowerOptions.Default;
        private Motion motion;

        /// <summary>How far it has moved itself in its last step.</summary>
        private Vector3 stride;

        /// <summary>Until then, what its swarm says is about the trip before.</summary>
        private int stepsUntilAnswered;

        /// <summary>Makes one that stands at a position.</summary>
        public Navigator(NavGrid grid, Vec3 position)
            : this(grid, new LoneSteerer(grid), position)
        {
        }

        /// <summary>
        /// Makes one that is an agent of a swarm, with its group's body and tags. Step it before each step of the swarm. A
        /// radius of 0 is the group's.
        /// </summary>
        public Navigator(Swarm swarm, ulong group, Vec3 position, float radius = 0)
            : this((NavGrid)swarm.Owner!, new SwarmSteerer(swarm, group, position, radius), position)
        {
            // Until it is given a speed, it has its group's.
            mover.Speed = 0;
            Configure(mover, options);
        }

        private Navigator(NavGrid grid, ISteerer steerer, Vec3 position)
        {
            this.steerer = steerer;
            Grid = grid;
            motion.Pose = grid.GetPose();
            motion.Position = position;
            grid.Movables.Add(this);
        }

        /// <summary>The grid that it moves on.</summary>
        public NavGrid Grid { get; }

        /// <summary>The swarm that it is in, if any.</summary>
        public Swarm? Swarm => (steerer as SwarmSteerer)?.Swarm;

        /// <summary>Its id in that swarm, or 0.</summary>
        public ulong Id => (steerer as SwarmSteerer)?.Id ?? 0;

        /// <summary>Where its feet are. They move with the grid. Setting it keeps the destination.</summary>
        public Vec3 Position
        {
            get => OnTheGrid().Position;
            set
            {
                steerer.Report(value);
                OnTheGrid().Position = value;
                stride = default;
            }
        }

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

        /// <summary>How far it has got. A new destination counts at once, or in a swarm after that has stepped.</summary>
        public Steering Outlook => motion.HasOutlook ? motion.Outlook : Ask(Footing.Weightless, 0);

        /// <summary>Whether it has yet to find its route.</summary>
        public bool IsPending => stepsUntilAnswered > 0 || Outlook.State == AgentState.Planning;

        /// <summary>
        /// The length of what is left of its route. It is infinite while that is pending, and no more than the stop distance
        /// once it has come to the end.
        /// </summary>
        public float RemainingDistance =>
            IsPending ? float.PositiveInfinity
            : Outlook.State is AgentState.Arrived or AgentState.NoRoute ? MathF.Min(Outlook.DistanceLeft, options.StopDistance)
            : Outlook.DistanceLeft;

        /// <summary>The points of its route.</summary>
        public RoutePoint[] Route => Outlook.State == AgentState.Idle ? Array.Empty<RoutePoint>() : steerer.ListPoints();

        /// <summary>How far that gets.</summary>
        public PathStatus Status => Outlook.IsReachable ? PathStatus.Complete : Route.Length > 0 ? PathStatus.Partial : PathStatus.Invalid;

        /// <summary>Whether it is in a leap, on a ladder or on a helper edge.</summary>
        public bool IsOnALink => Outlook.State is AgentState.Leaping or AgentState.Climbing or AgentState.Riding;

        bool IMovable.IsDisposed => steerer.IsDisposed;

        internal bool IsUsable => !steerer.IsDisposed && !Grid.IsDisposed;

        /// <summary>Its mover in questions about the ground, which must have a speed.</summary>
        public Mover Mover
        {
            get
            {
                var asking = mover;
                asking.Speed = mover.Speed > 0 ? mover.Speed : Mover.Default.Speed;
                return asking;
            }
        }

        /// <summary>Says who it is and how it behaves. It keeps its <see cref="Acceleration"/> and <see cref="IsStopped"/>.</summary>
        public void Configure(Mover who, FollowerOptions options) => Configure(who, options, Acceleration, IsStopped);

        /// <summary>The same, with those two as well. In a swarm only the mover's speed moves it, and 0 is its group's.</summary>
        public void Configure(Mover who, FollowerOptions options, float acceleration, bool isStopped)
        {
            options.Acceleration = acceleration;
            options.IsStopped = isStopped;
            steerer.Configure(who, options);
            mover = who;
            this.options = options;
            motion.IsStopped = isStopped;
        }

        /// <summary>Sends it somewhere, or with null nowhere.</summary>
        public void SetDestination(Vec3? destination) => SetDestination(destination, default);

        /// <summary>The same, for a destination with a size or a reach. In a swarm, it takes a free place round that.</summary>
        public void SetDestination(Vec3? destination, Extent extent)
        {
            steerer.SetDestination(destination, extent);
            if (Swarm != null)
            {
                AwaitTheSwarm(destination);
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
            steerer.EndRide();
            Position = ground;
            motion.Wanted = default;
            SetDestination(null);
            return true;
        }

        /// <summary>Whether there is ground under a position that it could stand on, and where.</summary>
        public bool TryGround(Vec3 position, out Vec3 ground)
        {
            Span<Spot> spot = stackalloc Spot[1];
            Grid.GroundPoints(stackalloc[] { position }, Mover, spot);
            ground = spot[0].Position;
            return spot[0].Status == Wendway.Status.Ok;
        }

        /// <summary>Puts it on the ground under it, if there is any and it is not on a link.</summary>
        public void Settle()
        {
            var isOnALink = motion.Wanted.State is AgentState.Leaping or AgentState.Climbing or AgentState.Riding;
            if (!isOnALink && TryGround(Position, out var ground))
            {
                Position = ground;
            }
        }

        /// <summary>Where its feet were at a share of its last step, from 0 to 1, for drawing between fixed steps.</summary>
        public Vec3 PositionBetween(float share) => (Vector3)Position - (stride * (1 - share));

        /// <summary>Pushes it, sliding along walls.</summary>
        public void Move(Vec3 offset)
        {
            Position = TryGround(Position, out _) ? Grid.Slide(Position, (Vector3)Position + offset, Mover) : Position;
            motion.HasOutlook = false;
        }

        /// <summary>Puts it at the far end of the helper edge that it is on.</summary>
        public void CompleteRide()
        {
            if (Outlook.State == AgentState.Riding)
            {
                Position = motion.Outlook.NextPosition;
                motion.HasOutlook = false;
                steerer.EndRide();
            }
        }

        /// <summary>Moves it on, unless the game's physics holds it, and gives what has happened.</summary>
        public FollowerEvents Step(float seconds, Footing footing = Footing.Weightless)
        {
            var before = (Vector3)Position;
            var events = StepAt(before, seconds, footing);
            if (footing == Footing.Weightless)
            {
                Position = before + ((Vector3)Velocity * seconds);
                stride = Position - before;
            }
            return events;
        }

        /// <summary>For a character that the game moves: says where that has got to, and finds how it should move on.</summary>
        public FollowerEvents StepAt(Vec3 position, float seconds, Footing footing)
        {
            Position = position;
            motion.Wanted = Ask(footing, seconds);
            stepsUntilAnswered = Math.Max(stepsUntilAnswered - 1, 0);
            var events = motion.Unreported;
            motion.Unreported = 0;
            return events;
        }

        /// <summary>The new velocity of a body that has this one, with gravity applied.</summary>
        public Vec3 Steer(Vec3 velocity) => steerer.Steer(velocity);

        /// <summary>Frees its follower, or takes it out of its swarm.</summary>
        public void Dispose() => steerer.Dispose();

        /// <summary>Moves it so that it was at a position at a share of its last step, and puts it on the ground.</summary>
        internal void Carry(Vec3 position, float share)
        {
            var kept = stride;
            Position = position + (kept * (1 - share));
            Settle();
            stride = kept;
            motion.HasOutlook = false;
        }

        void IMovable.MoveTo(NavGrid grid)
        {
            motion.Pose = grid.GetPose();
            // A swarm takes its agents along.
            if (Swarm == null)
            {
                steerer.Dispose();
                steerer = new LoneSteerer(grid);
                Configure(mover, options);
                SetDestination(Destination);
            }
        }

        private static Matrix4x4 MatrixOf(GridPose pose) => new(
            pose.XAxis.X, pose.XAxis.Y, pose.XAxis.Z, 0,
            pose.YAxis.X, pose.YAxis.Y, pose.YAxis.Z, 0,
            pose.ZAxis.X, pose.ZAxis.Y, pose.ZAxis.Z, 0,
            pose.Origin.X, pose.Origin.Y, pose.Origin.Z, 1);

        /// <summary>
        /// Its next step may come before the swarm's, so the one after is the first that is sure to have the answer. A
        /// destination that only drifts while it is under way brings no wait, or a chase would be pending for good.
        /// </summary>
        private void AwaitTheSwarm(Vec3? next)
        {
            const int CellsOfDrift = 8;
            if (next is not Vec3 place)
            {
                stepsUntilAnswered = 0;
                return;
            }
            var cell = Grid.GetInfo().CellSize.X;
            var isAtTheEnd = RemainingDistance <= options.StopDistance + cell;
            if (Destination is not Vec3 last || Vector3.Distance(last, place) > (isAtTheEnd ? cell : CellsOfDrift * cell))
            {
                stepsUntilAnswered = 2;
            }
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
            motion.Outlook = steerer.Step(Position, footing, seconds);
            motion.HasOutlook = true;
            motion.Unreported |= motion.Outlook.Events;
            return motion.Outlook;
        }
    }
}
