using UnityEngine;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>A grid from the scene's static colliders.</summary>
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

        private static void Add(Collider collider, Scenery scenery)
        {
            var toWorld = collider.transform.localToWorldMatrix.ToNumerics();
            switch (collider)
            {
                case BoxCollider box:
                    scenery.AddBox(System.Numerics.Vector3.Abs(box.size.ToVec3()), Colliders.At(toWorld, box.center.ToVec3()));
                    break;
                case SphereCollider sphere:
                    Colliders.AddSphere(scenery, toWorld, sphere.center.ToVec3(), sphere.radius);
                    break;
                case CapsuleCollider capsule:
                    Colliders.AddCapsule(scenery, toWorld, capsule.center.ToVec3(), capsule.radius, capsule.height, capsule.direction);
                    break;
                case MeshCollider mesh when mesh.sharedMesh != null && mesh.sharedMesh.isReadable:
                    Colliders.AddMesh(scenery, toWorld, mesh.sharedMesh.vertices.AsVec3().ToArray(), mesh.sharedMesh.triangles, mesh.convex);
                    break;
                case MeshCollider _:
                    Debug.LogWarning($"{collider.name} is left out of the grid: turn on Read/Write for its mesh", collider);
                    break;
                case TerrainCollider terrain:
                    var (data, side) = (terrain.terrainData, terrain.terrainData.heightmapResolution);
                    var (heights, isSolid) = (data.GetHeights(0, 0, side, side), data.GetHoles(0, 0, side - 1, side - 1));
                    Colliders.AddTerrain(scenery, terrain.transform.position.ToVec3(), data.size.ToVec3(), heights, isSolid);
                    break;
                default:
                    var center = collider.bounds.center.ToVec3();
                    scenery.AddBox(collider.bounds.size.ToVec3(), Colliders.At(System.Numerics.Matrix4x4.Identity, center));
                    break;
            }
        }

        private void BakeInto(NavGrid grid)
        {
            using var scenery = Scenery.Create();
            foreach (var collider in FindObjectsOfType<Collider>())
            {
                var isStatic = collider.attachedRigidbody == null && !(collider is CharacterController);
                if (collider.enabled && isStatic && !collider.isTrigger && ((layers.value >> collider.gameObject.layer) & 1) != 0)
                {
                    try
                    {
                        Add(collider, scenery);
                    }
                    catch (WendwayException error)
                    {
                        Debug.LogWarning($"{collider.name} is left out of the grid: {error.Message}", collider);
                    }
                }
            }
            if (scenery.GetColliderCount() == 0)
            {
                Debug.LogWarning($"{name} found no static collider on its layers", this);
                return;
            }
            var request = BakeRequest.Default;
            // To a request, 0 is the default.
            request.MaxSlope = System.Math.Max(maxSlope, float.Epsilon);
            using var job = BakeJob.Create(grid, scenery, request);
            job.Finish();
        }
    }
}
