using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>A box in which nobody can stand or, given a cost, which is slower or quicker to cross.</summary>
    [AddComponentMenu("Wendway/Blocker or Cost Area")]
    public sealed class WendwayBlocker : WendwayObstacle
    {
        [Tooltip("The size of its box.")]
        public Vector3 size = Vector3.one;

        [Tooltip("0 blocks the floors in it. Any other number multiplies their cost.")]
        public float cost;

        protected override Edit Describe()
        {
            var area = Area.Default;
            area.Shape = Box(size);
            area.Cost = cost;
            area.Tags = tags;
            return Edit.Put(area);
        }

        private void OnDrawGizmos() => DrawBox(size, cost == 0 ? Color.red : Color.yellow);
    }
}
