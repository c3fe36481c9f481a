using UnityEngine;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>Something on a grid, which follows its transform while it is enabled. It takes the grid above it, or else the scene's.</summary>
    public abstract class WendwayFeature : MonoBehaviour
    {
        [Tooltip("Its tags, which a mover may be barred from or, at a fence, hold as keys.")]
        public uint tags;

        private readonly FeatureSlot slot = new FeatureSlot();
        private readonly GridFinder finder = new GridFinder();
        private WendwayGrid grid;
        private NavGrid opened;

        /// <summary>Its id on the grid, or 0.</summary>
        public ulong Id => slot.Id;

        /// <summary>Those that are enabled. The grids visit them.</summary>
        internal static Rota<WendwayFeature> All { get; } = new Rota<WendwayFeature>(feature => feature.Visit());

        /// <summary>Puts it on the grid as it is now, rather than when the grid next looks at it.</summary>
        public void Apply() => Visit();

        internal bool IsOn(WendwayGrid level, ulong id) => grid == level && id != 0 && Id == id;

        protected bool Is2D => grid.Is2D;

        private protected bool IsFlat => grid.Is2D && !opened.GetInfo().IsSideView;

        private protected float ProjectGravity => grid.Gravity;

        protected abstract Edit Describe();

        private protected virtual Breakable? DescribeBreaking() => null;

        /// <summary>A box of this size, scaled and turned with the transform. In 2D its y lies along the ground.</summary>
        protected Shape Box(Vector3 size) => Boxes.On(opened, transform.localToWorldMatrix.ToNumerics(), size.ToVec3(), grid.Is2D);

        protected void DrawBox(Vector3 size, Color colour)
        {
            Gizmos.color = colour;
            Gizmos.matrix = transform.localToWorldMatrix;
            Gizmos.DrawWireCube(Vector3.zero, size);
        }

        protected void OnEnable() => All.Add(this);

        protected void OnDisable()
        {
            All.Remove(this);
            slot.Remove();
        }

        /// <summary>Gives whether it has changed.</summary>
        private bool Visit()
        {
            var before = slot.EditCount;
            var level = finder.Find(this, GetComponentInParent<WendwayGrid>());
            try
            {
                if (level != null && level.TryOpen(out var own))
                {
                    grid = level;
                    opened = own;
                    slot.Put(opened, Describe());
                    slot.SetBreakable(DescribeBreaking());
                }
            }
            catch (WendwayException error)
            {
                Debug.LogError($"{name}: {error.Message}", this);
            }
            return slot.EditCount != before;
        }
    }
}
