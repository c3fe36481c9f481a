using System;
using System.Numerics;

namespace Wendway.Scenes
{
    /// <summary>Hands 2D colliders, which lie in the world's x and y, over to scenery.</summary>
    public static class Colliders2D
    {
        /// <summary>Makes an empty grid in that plane: seen from above, or from the side with y up.</summary>
        public static NavGrid CreateGrid(ReadOnlySpan<Body> bodies, Layout layout)
        {
            var grid = NavGrid.CreateForBodies(bodies, layout);
            var (halfARow, origin) = (Vector3.UnitZ * grid.GetInfo().CellSize.Z / 2, new Vector3(layout.Origin.X, layout.Origin.Y, 0));
            if (layout.SideView)
            {
                grid.SetTransform(Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ, origin - halfARow);
            }
            else
            {
                grid.SetTransform(Vector3.UnitX, -Vector3.UnitZ, Vector3.UnitY, origin);
            }
            return grid;
        }

        /// <summary>
        /// Adds one of a collider's shapes: a circle about one point, a polygon, or else a chain of segments with a radius.
        /// </summary>
        public static void Add(
            Scenery scenery, Matrix4x4 toWorld, ReadOnlySpan<Vec2> points, float radius, bool isPolygon, ColliderRole role, bool isSideView)
        {
            var place = Colliders.At(toWorld);
            place.Origin.Z = 0;
            place.Role = role;
            (place.YAxis, place.ZAxis) = isSideView ? (place.YAxis, place.ZAxis) : ((Vec3)(-Vector3.UnitZ), place.YAxis);
            if (isPolygon)
            {
                scenery.AddPolygon(points, place);
            }
            // A polygon with a radius has rounded sides about it.
            var sides = isPolygon ? (radius > 0 ? points.Length : 0) : Math.Max(points.Length - 1, 1);
            for (var side = 0; side < sides; side++)
            {
                scenery.AddSegment(points.Items()[side], points.Items()[(side + 1) % points.Length], radius, place);
            }
        }

        /// <summary>Lays open ground, seen from above, between two corners.</summary>
        public static void AddGround(Scenery scenery, Vec3 least, Vec3 greatest)
        {
            Span<Vec2> corners = stackalloc Vec2[4];
            for (var corner = 0; corner < 4; corner++)
            {
                corners[corner] = new Vec2 { X = corner is 1 or 2 ? greatest.X : least.X, Y = corner >= 2 ? greatest.Y : least.Y };
            }
            Add(scenery, Matrix4x4.Identity, corners, 0, isPolygon: true, ColliderRole.Floor, isSideView: false);
        }
    }
}
