using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>A lift, ladder, trampoline or teleporter from here to its end.</summary>
    [AddComponentMenu("Wendway/Helper Edge")]
    public sealed class WendwayHelperEdge : WendwayFeature
    {
        [Tooltip("Where it ends, relative to this transform.")]
        public Vector3 end = Vector3.right;

        [Tooltip("Whether its price is a time, or a factor on the time of walking as far.")]
        public PriceUnit priceUnit = PriceUnit.Seconds;

        [Tooltip("What it takes to use.")]
        public float price = 1;

        [Tooltip("For a trampoline or a catapult, the upward speed with which it throws a character to its end, or 0.")]
        public float launchSpeed;

        [Tooltip("What pulls a launched character down, or 0 for the project's gravity.")]
        public float gravity;

        [Tooltip("Whether it also leads back.")]
        public bool twoWay;

        [Tooltip("How many agents can be on it at once, or 0 for any number.")]
        public uint capacity;

        protected override Edit Describe()
        {
            var edge = HelperEdge.Default;
            edge.From = transform.position.ToVec3();
            edge.To = transform.TransformPoint(end).ToVec3();
            edge.PriceUnit = priceUnit;
            edge.Price = price;
            edge.LaunchSpeed = launchSpeed;
            edge.Gravity = gravity != 0 ? gravity : ProjectGravity;
            edge.TwoWay = twoWay;
            edge.Capacity = capacity;
            edge.Tags = tags;
            return Edit.Put(edge);
        }

        private void OnDrawGizmos()
        {
            Gizmos.color = Color.yellow;
            Gizmos.DrawLine(transform.position, transform.TransformPoint(end));
        }
    }
}
