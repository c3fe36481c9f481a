using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>A fence, railing or closed door from here to its end. A mover with one of its tags as a key passes.</summary>
    [AddComponentMenu("Wendway/Fence")]
    public sealed class WendwayFence : WendwayObstacle
    {
        [Tooltip("Where it ends, relative to this transform.")]
        public Vector3 end = Vector3.right;

        [Tooltip("Whether it stops movers in one direction only.")]
        public bool oneWay;

        protected override Edit Describe()
        {
            var fence = Fence.Default;
            fence.From = transform.position.ToVec3();
            fence.To = transform.TransformPoint(end).ToVec3();
            fence.Place = FencePlace.AlongSegment;
            fence.OneWay = oneWay;
            fence.Tags = tags;
            return Edit.Put(fence);
        }

        private void OnDrawGizmos()
        {
            Gizmos.color = Color.red;
            Gizmos.DrawLine(transform.position, transform.TransformPoint(end));
        }
    }
}
