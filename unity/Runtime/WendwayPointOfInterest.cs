using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>Somewhere that people would have walked to.</summary>
    [AddComponentMenu("Wendway/Point of Interest")]
    public sealed class WendwayPointOfInterest : MonoBehaviour
    {
        [Tooltip("1 is an exit, 2 a machine, 3 a junction and 4 a chute.")]
        public ulong kind = PointKinds.Exit;

        [Tooltip("0 keeps its kind's importance.")]
        public float importance;

        /// <summary>Desire paths between all the points below a grid. Dispose them when you are done.</summary>
        public static DesirePaths Gather(WendwayGrid grid, DesireOptions? options = null)
        {
            var paths = DesirePaths.Create(grid.Grid, options);
            foreach (var point in grid.GetComponentsInChildren<WendwayPointOfInterest>())
            {
                var cell = grid.Grid.CellAt(point.transform.position.ToVec3());
                var (kind, importance) = (point.kind, point.importance);
                paths.AddPoints(new[] { new InterestPoint { Cell = cell, Kind = kind, Importance = importance, HasImportance = importance > 0 } });
            }
            return paths;
        }

        private void OnDrawGizmos()
        {
            Gizmos.color = Color.magenta;
            Gizmos.DrawWireSphere(transform.position, 0.4f);
        }
    }
}
