using System;

namespace Wendway.Scenes
{
    /// <summary>What tells a <see cref="Navigator"/> how to move: a follower of its own, or a swarm.</summary>
    internal interface ISteerer : IDisposable
    {
        bool IsDisposed { get; }

        void Configure(Mover mover, FollowerOptions options);

        void SetDestination(Vec3? destination, Extent extent);

        /// <summary>With 0 seconds, it only says how far it has got.</summary>
        Steering Step(Vec3 position, Footing footing, float seconds);

        /// <summary>Says where the character has got to since the step.</summary>
        void Report(Vec3 position);

        Vec3 Steer(Vec3 velocity);

        void EndRide();

        RoutePoint[] ListPoints();
    }

    internal sealed class LoneSteerer : ISteerer
    {
        public LoneSteerer(NavGrid grid) => Follower = Follower.Create(grid);

        public Follower Follower { get; }

        public bool IsDisposed => Follower.IsDisposed;

        public void Configure(Mover mover, FollowerOptions options) => Follower.SetOptions(options, mover);

        public void SetDestination(Vec3? destination, Extent extent)
        {
            if (destination is Vec3 place)
            {
                Follower.SetDestination(place);
            }
            else
            {
                Follower.ClearDestination();
            }
        }

        public Steering Step(Vec3 position, Footing footing, float seconds) => Follower.Step(position, footing, seconds);

        public void Report(Vec3 position) { }

        public Vec3 Steer(Vec3 velocity) => Follower.Steer(velocity);

        public void EndRide() => Follower.EndRide();

        public RoutePoint[] ListPoints() => Follower.ListPoints();

        public void Dispose() => Follower.Dispose();
    }

    /// <summary>It answers from the swarm's last step, so a new destination counts only after the next.</summary>
    internal sealed class SwarmSteerer : ISteerer
    {
        private readonly ulong[] id = new ulong[1];
        private readonly Watched<FollowerOptions> options = new();
        private readonly Watched<float> speed = new();
        private Vec3 position;

        public SwarmSteerer(Swarm swarm, ulong group, Vec3 position, float radius)
        {
            swarm.AddAgents(group, new[] { position }, new AgentOptions { Radius = radius, IsDriven = true }, id);
            Swarm = swarm;
            this.position = position;
        }

        public Swarm Swarm { get; }

        public ulong Id => id[0];

        public bool IsDisposed => Swarm.IsDisposed || Id == 0;

        /// <summary>Of the mover only the speed counts, and 0 is the group's.</summary>
        public void Configure(Mover mover, FollowerOptions next)
        {
            if (options.Changes(next))
            {
                Swarm.SetFollowerOptions(id, next);
            }
            if (!speed.Changes(mover.Speed))
            {
                return;
            }
            if (mover.Speed > 0)
            {
                Swarm.SetSpeeds(id, stackalloc[] { mover.Speed });
            }
            else
            {
                Swarm.ClearSpeeds(id);
            }
        }

        public void SetDestination(Vec3? destination, Extent extent)
        {
            if (destination is Vec3 place)
            {
                Swarm.SetSizedDestinations(id, stackalloc[] { place }, stackalloc[] { extent });
            }
            else
            {
                Swarm.ClearDestinations(id);
            }
        }

        public Steering Step(Vec3 feet, Footing footing, float seconds)
        {
            if (seconds > 0)
            {
                Swarm.SetFootings(id, stackalloc[] { (uint)footing });
            }
            return Swarm.TakeSteering(Id);
        }

        public void Report(Vec3 feet)
        {
            Swarm.SetPositions(id, stackalloc[] { feet });
            position = feet;
        }

        public Vec3 Steer(Vec3 velocity)
        {
            Span<Vec3> steered = stackalloc Vec3[1];
            Swarm.Steer(id, stackalloc[] { velocity }, steered);
            return steered[0];
        }

        public void EndRide() => Swarm.EndRides(id);

        public RoutePoint[] ListPoints()
        {
            var ahead = Swarm.ListRouteAhead(Id);
            var points = new RoutePoint[ahead.Length > 0 ? ahead.Length + 1 : 0];
            for (var index = 0; index < points.Length; index++)
            {
                points[index].Position = index == 0 ? position : ahead[index - 1].Position;
            }
            return points;
        }

        public void Dispose()
        {
            try
            {
                if (!IsDisposed)
                {
                    Swarm.RemoveAgents(id);
                }
            }
            catch (WendwayException error) when (error.Status is Status.UnknownId or Status.OwnerDestroyed)
            {
                // The game has removed it, or its grid is gone.
            }
            id[0] = 0;
        }
    }
}
