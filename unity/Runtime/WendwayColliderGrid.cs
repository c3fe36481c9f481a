using UnityEngine;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>A grid from the scene's static colliders. Spheres and capsules count as their bounds.</summary>
    [AddComponentMenu("Wendway/Collider Grid")]
    public sealed class WendwayColliderGrid : WendwayGrid
    {
        public LayerMask layers = ~0;
        public Vector3 cellSize = Vector3.one;
        public float jumpHeight = 0.5f;
        public float dropHeight = 2;
        public float headroom = 1.8f;
        [Range(0, 89)] public float maxSlope = 50;

        public override bool Is2D => false;

        /// <summary>Bakes the ground again after colliders have changed. Features and agents stay.</summary>
        public void Rebake() => BakeInto(Grid);

        protected override NavGrid Bake()
        {
            var options = GridOptions.Default;
            (options.Origin, options.CellSize, options.Diagonals) = (transform.position.ToVec3(), cellSize.ToVec3(), diagonals);
            (options.JumpHeight, options.DropHeight, options.Headroom) = (jumpHeight, dropHeight, headroom);
            var grid = NavGrid.Create(options);
            BakeInto(grid);
            return grid;
        }

        private static void Add(Collider collider, TriangleSoup soup)
        {
            var toWorld = collider.transform.localToWorldMatrix.ToNumerics();
            if (collider is BoxCollider box)
            {
                soup.AddBox(box.center.ToVec3(), box.size.ToVec3(), toWorld);
            }
            else if (collider is MeshCollider mesh && mesh.sharedMesh != null && mesh.sharedMesh.isReadable)
            {
                soup.AddMesh(mesh.sharedMesh.vertices.AsVec3(), mesh.sharedMesh.triangles, toWorld);
            }
            else if (collider is MeshCollider)
            {
                Debug.LogWarning($"{collider.name} is left out of the grid: turn on Read/Write for its mesh", collider);
            }
            else if (collider is TerrainCollider terrain)
            {
                var (data, side) = (terrain.terrainData, terrain.terrainData.heightmapResolution);
                soup.AddHeights(data.GetHeights(0, 0, side, side), terrain.transform.position.ToVec3(), data.size.ToVec3());
            }
            else
            {
                soup.AddBox(collider.bounds.center.ToVec3(), collider.bounds.size.ToVec3(), System.Numerics.Matrix4x4.Identity);
            }
        }

        private void BakeInto(NavGrid grid)
        {
            var (soup, options) = (new TriangleSoup(), BakeOptions.Default);
            foreach (var collider in FindObjectsOfType<Collider>())
            {
                var isStatic = collider.attachedRigidbody == null && !(collider is CharacterController);
                if (collider.enabled && isStatic && !collider.isTrigger && ((layers.value >> collider.gameObject.layer) & 1) != 0)
                {
                    Add(collider, soup);
                }
            }
            if (soup.IsEmpty)
            {
                Debug.LogWarning($"{name} found no static collider on its layers", this);
                return;
            }
            options.MaxSlope = maxSlope;
            soup.BakeInto(grid, options);
        }
    }
}
