using System;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>The size of a target or of an order's place, and how near it agents come. With none of these, it is a point.</summary>
    [Serializable]
    public sealed class WendwayExtent
    {
        [Tooltip("An agent has arrived when its edge is this near.")]
        public float reach;

        [Tooltip("The radius of a round one.")]
        public float radius;

        [Tooltip("The width and depth of a rectangular one, which count in place of a radius.")]
        public Vector2 size;

        [Tooltip("The degrees by which that is turned about the grid's up axis.")]
        public float yaw;

        [Tooltip("A blocker whose outline counts in place of a radius or a size.")]
        public WendwayBlocker blocker;

        /// <summary>As the swarm takes it.</summary>
        public Extent ToExtent()
        {
            if (blocker != null && blocker.Id != 0)
            {
                return new Extent { Shape = ExtentShape.Blocker, Blocker = blocker.Id, Reach = reach };
            }
            if (size.x > 0 && size.y > 0)
            {
                return new Extent { Shape = ExtentShape.Box, Width = size.x, Depth = size.y, Yaw = yaw * Mathf.Deg2Rad, Reach = reach };
            }
            return new Extent { Shape = radius > 0 ? ExtentShape.Disc : ExtentShape.Point, Radius = radius, Reach = reach };
        }
    }
}
