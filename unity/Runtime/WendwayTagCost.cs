using System;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>Makes tagged ground slower, quicker or less welcome for some movers. It goes in a grid's list of tag costs.</summary>
    [Serializable]
    public sealed class WendwayTagCost
    {
        [Tooltip("It holds for movers that have any of these key tags.")]
        public uint keyTags;

        [Tooltip("It holds on ground that has any of these tags.")]
        public uint groundTags;

        [Tooltip("That takes this many times as long to cross. 0 counts as 1.")]
        public float factor = 1;

        [Tooltip("In the choice of a route, that time counts this many times over. 0 counts as 1.")]
        public float dislike = 1;

        // The inspector makes the first entry of a list with zeros.
        internal TagCost ToTagCost() =>
            new TagCost { KeyTags = keyTags, GroundTags = groundTags, Factor = factor == 0 ? 1 : factor, Dislike = dislike == 0 ? 1 : dislike };
    }
}
