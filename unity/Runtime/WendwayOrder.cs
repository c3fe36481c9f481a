using System;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>How an order is carried out. A swarm has one for the orders that are given none, and your scripts may have more.</summary>
    [Serializable]
    public sealed class WendwayOrder
    {
        [Tooltip("How the squad stands when it is there.")]
        public Formation formation = Formation.Block;

        [Tooltip("The direction that the formation faces, or zero for away from where they set out.")]
        public Vector3 facing;

        [Tooltip("In a line or a block, neighbours stand this many times as far apart as if they touched.")]
        [Range(1, 100)] public float spacing = 1.75f;

        [Tooltip("For the formation Slots: offsets from the place, for a squad that faces +z.")]
        public Vector3[] slots = Array.Empty<Vector3>();

        [Tooltip("Whether they all go at the speed of the slowest.")]
        public bool keepsPace;

        [Tooltip("Whether each first finishes the orders that it has.")]
        public bool isQueued;

        [Tooltip("Whether it is an attack-move: an agent turns on a target of the swarm that it notices, and goes on when that is lost.")]
        public bool isInterruptible;

        [Tooltip("How far such an agent goes from where it left the order, or -1 for twice the range of its chase.")]
        public float leash = -1;

        [Tooltip("The size of the place, and how near it they come. With either, they surround it and form no formation.")]
        public WendwayExtent extent = new WendwayExtent();

        /// <summary>As the swarm's orders take it.</summary>
        public OrderOptions ToOptions() => new OrderOptions
        {
            Formation = formation,
            Facing = facing.ToVec3(),
            Spacing = spacing,
            KeepsPace = keepsPace,
            IsQueued = isQueued,
            IsInterruptible = isInterruptible,
            Leash = leash,
            Extent = extent.ToExtent(),
        };
    }
}
