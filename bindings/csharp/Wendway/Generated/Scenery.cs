// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>Colliders to bake a level from. It belongs to no grid, and keeps copies of what it is given.</summary>
    public sealed unsafe partial class Scenery : NativeObject
    {
        private Scenery(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_scenery_destroy(new WwScenery { id = id }))
        {
        }

        internal WwScenery Handle => new WwScenery { id = Id };

        /// <summary>Makes empty scenery.</summary>
        public static Scenery Create()
        {
            Library.CheckVersion();
            WwScenery made;
            Library.Check(ww_scenery_create(&made));
            return new Scenery(made.id, null);
        }

        /// <summary>Counts its colliders. An error names a collider by how many there were before it.</summary>
        public uint GetColliderCount()
        {
            uint collidersFound = default;
            Check(ww_scenery_get_collider_count(Handle, &collidersFound));
            return collidersFound;
        }

        /// <summary>Adds a box about its origin, with sides of these lengths.</summary>
        public void AddBox(Vec3 extent, ColliderOptions? options = null)
        {
            var optionsValue = options.GetValueOrDefault();
            Check(ww_scenery_add_box(Handle, extent.Native, options.HasValue ? Options.AsNative(&optionsValue) : null));
        }

        /// <summary>Adds a sphere about its origin.</summary>
        public void AddSphere(float radius, ColliderOptions? options = null)
        {
            var optionsValue = options.GetValueOrDefault();
            Check(ww_scenery_add_sphere(Handle, radius, options.HasValue ? Options.AsNative(&optionsValue) : null));
        }

        /// <summary>Adds a capsule about its origin, <c>height</c> from tip to tip along its y.</summary>
        public void AddCapsule(float radius, float height, ColliderOptions? options = null)
        {
            var optionsValue = options.GetValueOrDefault();
            Check(
                ww_scenery_add_capsule(Handle, radius, height,
                options.HasValue ? Options.AsNative(&optionsValue) : null));
        }

        /// <summary>Adds a cylinder about its origin, <c>height</c> from end to end along its y.</summary>
        public void AddCylinder(float radius, float height, ColliderOptions? options = null)
        {
            var optionsValue = options.GetValueOrDefault();
            Check(
                ww_scenery_add_cylinder(Handle, radius, height,
                options.HasValue ? Options.AsNative(&optionsValue) : null));
        }

        /// <summary>Adds the convex hull of up to 4096 vertices.</summary>
        public void AddHull(ReadOnlySpan<Vec3> vertices, ColliderOptions? options = null)
        {
            var optionsValue = options.GetValueOrDefault();
            fixed (Vec3* verticesAt = vertices.Items())
            {
                Check(
                    ww_scenery_add_hull(Handle, (WwVec3*)verticesAt, (uint)vertices.Length,
                    options.HasValue ? Options.AsNative(&optionsValue) : null));
            }
        }

        /// <summary>
        /// Adds a terrain: rows of <c>width</c> heights along x, one unit apart, the first at its origin. The triangles
        /// around a height that is NaN are left out. <c>holes</c> is empty, or says for each square between four
        /// heights whether it is left out.
        /// </summary>
        public void AddHeightMap(
            uint width, ReadOnlySpan<float> heights, ReadOnlySpan<byte> holes = default,
            ColliderOptions? options = null)
        {
            var optionsValue = options.GetValueOrDefault();
            fixed (float* heightsAt = heights.Items())
            fixed (byte* holesAt = holes.Items())
            {
                Check(
                    ww_scenery_add_height_map(Handle, width, heightsAt, (uint)heights.Length, holesAt,
                    (uint)holes.Length, options.HasValue ? Options.AsNative(&optionsValue) : null));
            }
        }

        /// <summary>
        /// Adds a navmesh's convex polygons as ground. <c>indices</c> go round each in turn, and <c>cornerCounts</c> is
        /// empty if all are triangles. <c>inset</c> is how far its edges keep from the walls already: the radius that
        /// it was baked for.
        /// </summary>
        public void AddNavmesh(
            ReadOnlySpan<Vec3> vertices, ReadOnlySpan<uint> indices, ReadOnlySpan<uint> cornerCounts, float inset,
            ColliderOptions? options = null)
        {
            var optionsValue = options.GetValueOrDefault();
            fixed (Vec3* verticesAt = vertices.Items())
            fixed (uint* indicesAt = indices.Items())
            fixed (uint* cornerCountsAt = cornerCounts.Items())
            {
                Check(
                    ww_scenery_add_navmesh(Handle, (WwVec3*)verticesAt, (uint)vertices.Length, indicesAt,
                    (uint)indices.Length, cornerCountsAt, (uint)cornerCounts.Length, inset,
                    options.HasValue ? Options.AsNative(&optionsValue) : null));
            }
        }

        /// <summary>Adds a 2D polygon, convex or not, that does not cross itself.</summary>
        public void AddPolygon(ReadOnlySpan<Vec2> corners, ColliderOptions? options = null)
        {
            var optionsValue = options.GetValueOrDefault();
            fixed (Vec2* cornersAt = corners.Items())
            {
                Check(
                    ww_scenery_add_polygon(Handle, (WwVec2*)cornersAt, (uint)corners.Length,
                    options.HasValue ? Options.AsNative(&optionsValue) : null));
            }
        }

        /// <summary>Adds a 2D circle about its origin.</summary>
        public void AddCircle(float radius, ColliderOptions? options = null)
        {
            var optionsValue = options.GetValueOrDefault();
            Check(ww_scenery_add_circle(Handle, radius, options.HasValue ? Options.AsNative(&optionsValue) : null));
        }

        /// <summary>Adds a 2D segment with round ends. <c>radius</c> is half its width, and may be 0.</summary>
        public void AddSegment(Vec2 from, Vec2 to, float radius, ColliderOptions? options = null)
        {
            var optionsValue = options.GetValueOrDefault();
            Check(
                ww_scenery_add_segment(Handle, from.Native, to.Native, radius,
                options.HasValue ? Options.AsNative(&optionsValue) : null));
        }

        /// <summary>Adds the colliders of another scenery, whose data it then shares.</summary>
        public void Append(Scenery other)
        {
            Check(ww_scenery_append(Handle, other.Handle));
            GC.KeepAlive(other);
        }

        /// <summary>
        /// The least and the greatest corner of a box that holds all of it. The grid says which way 2D shapes lie.
        /// </summary>
        public Pair GetBounds(NavGrid grid)
        {
            Pair cornersFound = default;
            Check(ww_scenery_get_bounds(Handle, grid.Handle, (WwPair*)&cornersFound));
            GC.KeepAlive(grid);
            return cornersFound;
        }

        /// <summary>
        /// A hash of its colliders as they lie on a grid, whatever their order. Keep it with a saved bake, to tell
        /// whether the level has changed since.
        /// </summary>
        public ulong Checksum(NavGrid grid)
        {
            ulong checksumFound = default;
            Check(ww_scenery_checksum(Handle, grid.Handle, &checksumFound));
            GC.KeepAlive(grid);
            return checksumFound;
        }
    }
}
