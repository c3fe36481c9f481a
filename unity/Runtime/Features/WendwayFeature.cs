using UnityEngine;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>Something on the grid above it in the hierarchy, which follows its transform while it is enabled.</summary>
    public abstract class WendwayFeature : MonoBehaviour
    {
        [Tooltip("Its tags, which a mover may be barred from or, at a fence, hold as keys.")]
        public uint tags;

        private readonly FeatureSlot slot = new FeatureSlot();
        private WendwayGrid grid;

        /// <summary>Its id on the grid, or 0.</summary>
        public ulong Id => slot.Id;

        /// <summary>Puts it on the grid now, rather than at the end of the frame.</summary>
        public void Apply()
        {
            grid = grid != null ? grid : GetComponentInParent<WendwayGrid>();
            try
            {
                if (grid != null && grid.isActiveAndEnabled)
                {
                    slot.Put(grid.Grid, Describe());
                }
            }
            catch (WendwayException error)
            {
                Debug.LogError($"{name}: {error.Message}", this);
            }
        }

        protected bool Is2D => grid.Is2D;

        private protected bool IsFlat => grid.Is2D && !grid.Grid.GetInfo().IsSideView;

        protected abstract Edit Describe();

        /// <summary>A box of this size, scaled and turned with the transform. In 2D its y lies along the ground.</summary>
        protected Shape Box(Vector3 size) => Boxes.On(grid.Grid, transform.localToWorldMatrix.ToNumerics(), size.ToVec3(), grid.Is2D);

        protected void DrawBox(Vector3 size, Color colour)
        {
            Gizmos.color = colour;
            Gizmos.matrix = transform.localToWorldMatrix;
            Gizmos.DrawWireCube(Vector3.zero, size);
        }

        protected void Start() => Apply();

        protected void LateUpdate() => Apply();

        protected void OnDisable() => slot.Remove();
    }
}
