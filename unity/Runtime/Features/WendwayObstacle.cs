using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>A blocker or a fence, which a swarm's agents may break.</summary>
    public abstract class WendwayObstacle : WendwayFeature
    {
        [Tooltip("Whether a swarm's agents weigh breaking it against the way round. One that chooses to stops before it, until your code removes it.")]
        public bool isBreakable;

        [Tooltip("How long breaking it takes.")]
        public float secondsToBreak = 1;

        [Tooltip("Movers that have any of these key tags leave it standing.")]
        public uint sparedByTags;

        private protected override Breakable? DescribeBreaking() =>
            isBreakable ? new Breakable { Seconds = secondsToBreak, SparedByTags = sparedByTags } : (Breakable?)null;
    }
}
