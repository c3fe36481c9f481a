using System.Collections;
using System.Collections.Generic;
using UnityEngine;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>A grid from the scene's static colliders.</summary>
    [AddComponentMenu("Wendway/Collider Grid")]
    public sealed class WendwayColliderGrid : WendwaySceneryGrid
    {
        [Tooltip("The layers whose colliders are baked.")]
        public LayerMask layers = ~0;

        [Tooltip("With no bodies, a size here makes a grid of plain cells, whose movers are squares. At zero, it measures a body.")]
        [Header("Plain cells, in place of bodies")]
        public Vector3 cellSize;

        [Tooltip("For plain cells: the tallest step up.")]
        public float jumpHeight = 0.5f;

        [Tooltip("For plain cells: the tallest step down.")]
        public float dropHeight = 2;

        [Tooltip("For plain cells: the free height that a mover needs.")]
        public float headroom = 1.8f;

        [Tooltip("For plain cells: the steepest ground, in degrees.")]
        [Range(0, 85)] public float maxSlope = 50;

        /// <summary>The names of the mesh colliders of which only the bounds could be read.</summary>
        private readonly List<string> boxed = new List<string>();

        public override bool Is2D => false;

        public override bool FitsItself => base.FitsItself && !HasPlainCells;

        protected override string LooksFor => "static collider on its layers";

        private bool HasPlainCells => bodies.Length == 0 && cellSize.sqrMagnitude > 0;

        protected override NavGrid Blank()
        {
            var options = GridOptions.Default;
            options.Origin = transform.position.ToVec3();
            options.CellSize = cellSize.ToVec3();
            options.Diagonals = diagonals;
            options.DiagonalCountsAsStraight = diagonalCountsAsStraight;
            options.JumpHeight = jumpHeight;
            options.DropHeight = dropHeight;
            options.Headroom = headroom;
            return HasPlainCells ? NavGrid.Create(options) : NavGrid.CreateForBodies(AllBodies(), LayoutOfBodies());
        }

        protected override BakeRequest Request()
        {
            var request = base.Request();
            // To a request, 0 is the default.
            request.MaxSlope = HasPlainCells ? System.Math.Clamp(maxSlope, float.Epsilon, 85) : 0;
            return request;
        }

        protected override IEnumerable Gather(NavGrid grid, Scenery scenery)
        {
            boxed.Clear();
            Physics.SyncTransforms();
            var characters = new Characters(this);
            yield return null;
            foreach (var collider in Stage.Find<Collider>(this))
            {
                var isStatic = collider.attachedRigidbody == null && collider.attachedArticulationBody == null;
                if (collider.enabled && isStatic && !collider.isTrigger && IsOn(layers, collider) && !characters.Own(collider))
                {
                    LeaveOutIfBad(collider, () => Add(collider, collider.transform.localToWorldMatrix.ToNumerics(), scenery));
                }
                yield return null;
            }
        }

        private protected override void WarnOfShortcuts()
        {
            if (boxed.Count > 0)
            {
                Debug.LogWarning($"{name} takes {boxed.Count} meshes for boxes, such as that of {boxed[0]}. Turn on Read/Write for them, or store a bake", this);
            }
        }

        private void AddTrees(TerrainCollider terrain, Scenery scenery)
        {
            var (data, corner) = (terrain.terrainData, terrain.transform.position.ToVec3());
            var prefabs = System.Array.ConvertAll(data.treePrototypes, prototype => prototype.prefab);
            var trunks = System.Array.ConvertAll(prefabs, prefab => prefab != null ? prefab.GetComponentsInChildren<Collider>() : new Collider[0]);
            foreach (var tree in data.treeInstances)
            {
                var toWorld = Colliders.TreeToWorld(corner, data.size.ToVec3(), tree.position.ToVec3(), tree.rotation, tree.widthScale, tree.heightScale);
                foreach (var trunk in System.Array.FindAll(trunks[tree.prototypeIndex], trunk => !trunk.isTrigger))
                {
                    var toTree = trunk.transform.localToWorldMatrix.ToNumerics();
                    toTree.Translation -= prefabs[tree.prototypeIndex].transform.position.ToVec3();
                    Add(trunk, toTree * toWorld, scenery);
                }
            }
        }

        private void Add(Collider collider, System.Numerics.Matrix4x4 toWorld, Scenery scenery)
        {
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
                case MeshCollider mesh:
                    if (mesh.sharedMesh != null && !Meshes.Add(scenery, toWorld, mesh, ReadsAsAPlayer))
                    {
                        boxed.Add(mesh.name);
                    }
                    break;
                case TerrainCollider terrain:
                    var (data, side) = (terrain.terrainData, terrain.terrainData.heightmapResolution);
                    var (heights, isSolid) = (data.GetHeights(0, 0, side, side), data.GetHoles(0, 0, side - 1, side - 1));
                    Colliders.AddTerrain(scenery, terrain.transform.position.ToVec3(), data.size.ToVec3(), heights, isSolid);
                    AddTrees(terrain, scenery);
                    break;
                default:
                    var center = collider.bounds.center.ToVec3();
                    scenery.AddBox(collider.bounds.size.ToVec3(), Colliders.At(System.Numerics.Matrix4x4.Identity, center));
                    break;
            }
        }
    }
}
