using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>Owns a grid, which it bakes when that is first needed and frees when it is disabled.</summary>
    public abstract class WendwayGrid : MonoBehaviour
    {
        [Tooltip("When a diagonal step is allowed.")]
        public Diagonals diagonals = Diagonals.BothSidesOpen;

        [Tooltip("Work spent each frame on the indexes that speed up queries.")]
        public uint prepareBudget = 4000;

        [Tooltip("With one, it starts from that instead of baking. The Bake button fills it.")]
        public WendwayStoredBake storedBake;

        private NavGrid grid;

        /// <summary>The grid, for queries and edits of your own.</summary>
        public NavGrid Grid => grid is { IsDisposed: false } ? grid : grid = storedBake != null && storedBake.data.Length > 0 ? NavGrid.Load(storedBake.data) : Bake();

        /// <summary>Whether it lies in the world's x and y.</summary>
        public abstract bool Is2D { get; }

        /// <summary>The seconds from one position to another, if there is a route.</summary>
        public bool TryShortestTime(Vector3 from, Vector3 to, float speed, out double seconds)
        {
            var mover = Mover.Default;
            mover.Speed = speed;
            return Grid.TryShortestTime(from.ToVec3(), to.ToVec3(), out seconds, mover);
        }

        /// <summary>A new grid from the scene as it is, with no features. Dispose it when you are done.</summary>
        public NavGrid BakeApart() => Bake();

        protected abstract NavGrid Bake();

        /// <summary>Called in every frame.</summary>
        protected virtual void Tend() { }

        /// <summary>Called before the grid is freed.</summary>
        protected virtual void Release() { }

        protected void Update()
        {
            Tend();
            Grid.Prepare(null, prepareBudget);
        }

        protected void OnDisable()
        {
            Release();
            grid?.Dispose();
        }

        protected void OnDrawGizmosSelected()
        {
            if (grid is { IsDisposed: false })
            {
                var bounds = grid.GetInfo();
                var (first, last) = (grid.PositionOf(bounds.Min).ToUnity(), grid.PositionOf(bounds.Max).ToUnity());
                Gizmos.color = Color.cyan;
                Gizmos.DrawWireCube((first + last) * 0.5f, last - first);
            }
        }
    }
}
