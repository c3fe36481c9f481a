using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>A box whose top can be walked on.</summary>
    [AddComponentMenu("Wendway/Floor")]
    public sealed class WendwayFloor : WendwayFeature
    {
        [Tooltip("The size of its box.")]
        public Vector3 size = Vector3.one;

        [Tooltip("How many times as long as plain ground it takes to cross.")]
        public float cost = 1;

        protected override Edit Describe()
        {
            var floor = ExtraFloor.Default;
            floor.Shape = Box(size);
            floor.Cost = cost;
            floor.Tags = tags;
            floor.Shape.Extent.Y = IsFlat ? 0 : floor.Shape.Extent.Y;
            return Edit.Put(floor);
        }

        private void OnDrawGizmos() => DrawBox(size, Color.green);
    }
}
