using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>Owns a grid, which it bakes when that is first needed and frees when it is disabled.</summary>
    public abstract class WendwayGrid : MonoBehaviour
    {
        public Diagonals diagonals = Diagonals.BothSidesOpen;

        [Tooltip("Work spent each frame on the indexes that speed up queries.")]
        public uint prepareBudget = 4000;

        private NavGrid grid;

        /// <summary>The grid, for queries and edits of your own.</summary>
        public NavGrid Grid => grid is { IsDisposed: false } ? grid : grid = Bake();

        /// <summary>Whether it lies in the world's x and y.</summary>
        public abstract bool Is2D { get; }

        /// <summary>The seconds from one position to another, if there is a route.</summary>
        public bool TryShortestTime(Vector3 from, Vector3 to, float speed, out double seconds)
        {
            var mover = Mover.Default;
            mover.Speed = speed;
            return Grid.TryShortestTime(from.ToVec3(), to.ToVec3(), out seconds, mover);
        }

        protected abstract NavGrid Bake();

        protected void Update() => Grid.Prepare(null, prepareBudget);

        protected void OnDisable() => grid?.Dispose();

        protected void OnDrawGizmosSelected()
        {
            if (grid is { IsDisposed: false })
            {
                Gizmos.color = Color.cyan;
                var floors = grid.ListFloors();
                for (var index = 0; index < floors.Length && index < 20_000; index++)
                {
                    Gizmos.DrawWireCube(grid.PositionOf(floors[index]).ToUnity(), Vector3.one * 0.1f);
                }
            }
        }
    }
}
