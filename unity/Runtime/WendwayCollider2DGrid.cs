using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>A grid from the scene's static 2D colliders, those of tile maps too, seen from above or from the side.</summary>
    [AddComponentMenu("Wendway/Collider 2D Grid")]
    public sealed class WendwayCollider2DGrid : WendwaySceneryGrid
    {
        [Tooltip("Whether the level is a platformer's. With no bodies it is taken for one anyway, if gravity pulls its character or it has one-way platforms.")]
        public bool sideView;

        [Tooltip("The layers whose colliders are solid.")]
        public LayerMask solids = ~0;

        [Tooltip("Seen from above, colliders on these layers are the ground, triggers too. With none, all is ground.")]
        public LayerMask floors;

        [Tooltip("Colliders on these layers are ladders, triggers too.")]
        public LayerMask ladders;

        public override bool Is2D => true;

        protected override string LooksFor => "static 2D collider on its layers";

        private bool IsSeenFromTheSide => sideView || FittedView == View.FromTheSide;

        public override void KeepChoice()
        {
            sideView = ChooseView(new Characters(this)) == View.FromTheSide;
            base.KeepChoice();
        }

        internal override Vector3 InThePlane(Vector3 position) => new Vector3(position.x, position.y, 0);

        private protected override View ChooseView(Characters characters)
        {
            var falls = Physics2D.gravity.y < 0 && characters.Typical(View.FromTheSide).GravityScale2D > 0;
            var hasPlatforms = Stage.Find<PlatformEffector2D>(this).Any(platform => platform.useOneWay);
            return sideView || falls || hasPlatforms ? View.FromTheSide : View.FromAbove;
        }

        protected override NavGrid Blank()
        {
            var layout = LayoutOfBodies();
            layout.SideView = IsSeenFromTheSide;
            return Colliders2D.CreateGrid(AllBodies(), layout);
        }

        protected override BakeRequest Request()
        {
            // A wall that is seen from above stands out of the plane.
            var (request, reach) = (base.Request(), 4 * Mathf.Max(bounds.size.x, bounds.size.y));
            request.BoundsMin.Z = -reach;
            request.BoundsMax.Z = reach;
            return request;
        }

        protected override IEnumerable Gather(NavGrid grid, Scenery scenery)
        {
            var (shapes, points) = (new PhysicsShapeGroup2D(), new List<Vector2>());
            var characters = new Characters(this);
            // Unity brings colliders up to date only in LateUpdate and before a physics step.
            foreach (var tiles in Stage.Find<TilemapCollider2D>(this))
            {
                tiles.ProcessTilemapChanges();
            }
            Physics2D.SyncTransforms();
            yield return null;
            foreach (var collider in Stage.Find<Collider2D>(this))
            {
                var role = characters.Own(collider) ? null : RoleOf(collider);
                // The group keeps its last shapes if a collider has none.
                for (var (index, count) = (0, role != null ? collider.GetShapes(shapes) : 0); index < count && collider != null; index++)
                {
                    shapes.GetShapeVertices(index, points);
                    var (shape, corners) = (shapes.GetShape(index), points.ConvertAll(point => new Vec2 { X = point.x, Y = point.y }).ToArray());
                    var (toWorld, isPolygon) = (shapes.localToWorldMatrix.ToNumerics(), shape.shapeType == PhysicsShapeType2D.Polygon);
                    LeaveOutIfBad(collider, () => Colliders2D.Add(scenery, toWorld, corners, shape.radius, isPolygon, role.Value, IsSeenFromTheSide));
                    yield return null;
                }
                yield return null;
            }
            if (!IsSeenFromTheSide && floors.value == 0 && (HasBounds || scenery.GetColliderCount() > 0))
            {
                var ground = HasBounds ? new Pair { From = bounds.min.ToVec3(), To = bounds.max.ToVec3() } : scenery.GetBounds(grid);
                var margin = new System.Numerics.Vector3(HasBounds ? 0 : 16 * grid.GetInfo().CellSize.X);
                Colliders2D.AddGround(scenery, ground.From - margin, ground.To + margin);
            }
        }

        private ColliderRole? RoleOf(Collider2D collider)
        {
            if (!collider.enabled || (collider.attachedRigidbody != null && collider.attachedRigidbody.bodyType != RigidbodyType2D.Static))
            {
                return null;
            }
            if (IsOn(ladders, collider) || (!IsSeenFromTheSide && IsOn(floors, collider)))
            {
                return IsOn(ladders, collider) ? ColliderRole.Ladder : ColliderRole.Floor;
            }
            var isOneWay = IsSeenFromTheSide && collider.usedByEffector && collider.TryGetComponent<PlatformEffector2D>(out var platform) && platform.useOneWay;
            return collider.isTrigger || !IsOn(solids, collider) ? null : isOneWay ? ColliderRole.OneWay : ColliderRole.Solid;
        }
    }
}
