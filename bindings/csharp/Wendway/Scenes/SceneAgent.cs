using System;
using System.Numerics;

namespace Wendway.Scenes
{
    /// <summary>
    /// Keeps a <see cref="Scenes.Navigator"/> in step with a scene object. It waits while there is no grid, and keeps its
    /// destination from one grid or swarm to the next.
    /// </summary>
    public sealed class SceneAgent : IDisposable
    {
        private Navigator? navigator;
        private Vec3? destination;
        private bool isWaiting = true;
        private bool isDestinationUnsent;
        private bool wasRefused;

        /// <summary>Where the object's feet were last seen or put.</summary>
        private Vector3 shown;

        /// <summary>How far through the last step that was.</summary>
        private float shownShare = 1;

        /// <summary>Its navigator, or null while it waits.</summary>
        public Navigator? Navigator => isWaiting ? null : navigator;

        /// <summary>Where it is bound for, if anywhere. It can be set while it waits.</summary>
        public Vec3? Destination
        {
            get => Navigator is { } active ? active.Destination : destination;
            set
            {
                Navigator?.SetDestination(value, Extent);
                isDestinationUnsent = isWaiting;
                destination = value;
            }
        }

        /// <summary>In a swarm, the size of its destination and how near it comes. This holds from the next destination.</summary>
        public Extent Extent { get; set; }

        /// <summary>Whether it has a destination, and no route to that yet.</summary>
        public bool IsPending => Navigator?.IsPending ?? destination.HasValue;

        /// <summary>As the navigator's. While it waits with a destination, that is infinitely far.</summary>
        public float RemainingDistance => Navigator?.RemainingDistance ?? (destination.HasValue ? float.PositiveInfinity : 0);

        /// <summary>Has it stand where it is until it joins again. In a swarm it keeps its place.</summary>
        public void Wait()
        {
            if (Navigator is { IsUsable: true } active)
            {
                destination = active.Destination;
            }
            isWaiting = true;
        }

        /// <summary>Has it go alone on a grid. Gives whether it has a new navigator for that.</summary>
        public bool Join(NavGrid grid, Vec3 feet)
        {
            var isNew = !Resume(grid, null);
            if (isNew)
            {
                Start(new Navigator(grid, feet));
            }
            return isNew;
        }

        /// <summary>The same in a swarm. If that refuses it, it waits, and throws only the first time.</summary>
        public bool Join(Swarm swarm, ulong group, Vec3 feet, float radius)
        {
            if (Resume((NavGrid)swarm.Owner!, swarm))
            {
                return false;
            }
            var wasRefusedBefore = wasRefused;
            wasRefused = true;
            try
            {
                Start(new Navigator(swarm, group, feet, radius));
                return true;
            }
            catch (WendwayException) when (wasRefusedBefore)
            {
                return false;
            }
        }

        /// <summary>Says where the object's feet are. If something else has moved them, the navigator goes with them.</summary>
        public void Follow(Vec3 feet)
        {
            if (Navigator is { } active && shown != (Vector3)feet)
            {
                active.Carry(feet, shownShare);
                shown = feet;
            }
        }

        /// <summary>Says that the object's feet have been put where the navigator was at a share of its last step.</summary>
        public void Show(Vec3 feet, float share = 1)
        {
            shown = feet;
            shownShare = share;
        }

        /// <summary>Leaves its grid or its swarm, and drops its destination.</summary>
        public void Dispose()
        {
            navigator?.Dispose();
            navigator = null;
            destination = null;
            isWaiting = true;
        }

        /// <summary>Goes on with the navigator that it has, or frees that if it is of no use here.</summary>
        private bool Resume(NavGrid grid, Swarm? swarm)
        {
            if (navigator is { IsUsable: true } && navigator.Grid == grid && navigator.Swarm == swarm)
            {
                if (isDestinationUnsent)
                {
                    navigator.SetDestination(destination, Extent);
                }
                isDestinationUnsent = false;
                isWaiting = false;
                return true;
            }
            Wait();
            navigator?.Dispose();
            navigator = null;
            return false;
        }

        private void Start(Navigator made)
        {
            navigator = made;
            isWaiting = false;
            wasRefused = false;
            isDestinationUnsent = false;
            Show(made.Position);
            made.SetDestination(destination, Extent);
        }
    }
}
