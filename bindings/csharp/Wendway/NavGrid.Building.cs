using System;
using System.Text;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    public sealed unsafe partial class NavGrid
    {
        private const int MostOnTheStack = 64;

        /// <summary>Raised before the ground is edited.</summary>
        internal event Action? EditingGround;

        /// <summary>
        /// Lays a flat map from rows of characters, or a Moving AI map. <c>.</c> is ground, <c>S</c> swamp, <c>W</c>
        /// water and <c>#</c> a wall; <paramref name="symbols"/> add meanings or replace them.
        /// </summary>
        public void LoadText(string text, Cell first = default, ReadOnlySpan<Symbol> symbols = default)
        {
            EditingGround?.Invoke();
            var (bytes, options) = (Encoding.UTF8.GetBytes(text), TextOptions.Default);
            fixed (byte* bytesAt = bytes)
            fixed (Symbol* symbolsAt = symbols.Items())
            {
                options.First = first;
                options.symbolCount = (uint)symbols.Length;
                options.symbolStride = (uint)sizeof(Symbol);
                options.symbols = symbolsAt;
                Check(ww_grid_load_text(Handle, bytesAt, (uint)bytes.Length, (WwTextOptions*)&options));
            }
        }

        /// <summary>
        /// Lays a rectangle of floors. Each span is empty, or has an entry for every cell, row by row along x. A cost of
        /// 0 is no floor. With heights, the map replaces all the ground in its columns.
        /// </summary>
        public void SetFloors(
            Cell first, uint width, uint depth, ReadOnlySpan<float> costs = default, ReadOnlySpan<float> heights = default,
            ReadOnlySpan<uint> tags = default)
        {
            EditingGround?.Invoke();
            var (map, cells) = (FloorMap.Default, (int)Math.Min((ulong)width * depth, int.MaxValue));
            Library.CheckEmptyOr(cells, costs.Length, nameof(costs));
            Library.CheckEmptyOr(cells, heights.Length, nameof(heights));
            Library.CheckEmptyOr(cells, tags.Length, nameof(tags));
            fixed (float* costsAt = costs.Items(), heightsAt = heights.Items())
            fixed (uint* tagsAt = tags.Items())
            {
                map.First = first;
                map.Width = width;
                map.Depth = depth;
                map.costs = costsAt;
                map.heights = heightsAt;
                map.tags = tagsAt;
                Check(ww_grid_set_floors(Handle, (WwFloorMap*)&map));
            }
        }

        /// <summary>
        /// Makes floors and fences from triangles; features stay. With no indices, the vertices come three a triangle.
        /// Costs and tags are empty, or one a triangle. Unity's triangles are not <paramref name="clockwise"/> in this
        /// sense: (b - a) × (c - a) points out of the solid.
        /// </summary>
        public void Bake(
            ReadOnlySpan<Vec3> vertices, ReadOnlySpan<uint> indices = default, BakeOptions? options = null,
            bool clockwise = false, ReadOnlySpan<float> costs = default, ReadOnlySpan<uint> tags = default)
        {
            EditingGround?.Invoke();
            var mesh = TriangleMesh.Describe(vertices.Length, indices.Length, costs.Length, tags.Length, clockwise);
            var optionsValue = options ?? BakeOptions.Default;
            fixed (Vec3* verticesAt = vertices.Items())
            fixed (uint* indicesAt = indices.Items(), tagsAt = tags.Items())
            fixed (float* costsAt = costs.Items())
            {
                mesh.PointAt(verticesAt, indicesAt, costsAt, tagsAt);
                Check(ww_grid_bake(Handle, (WwMesh*)&mesh, Options.AsNative(&optionsValue)));
            }
        }

        /// <summary>
        /// Makes edits in order, each seeing those before it. If one is bad, none is made. <paramref name="ids"/> gets
        /// for each the id of its feature, or 0.
        /// </summary>
        public void ApplyEdits(ReadOnlySpan<Edit> edits, Span<ulong> ids = default)
        {
            Library.CheckRoom(ids.Length, edits.Length, nameof(ids), isOptional: true);
            if (Edit.AreAnyOfTheGround(edits))
            {
                EditingGround?.Invoke();
            }
            Span<WwEdit> linked = edits.Length <= MostOnTheStack ? stackalloc WwEdit[edits.Length] : new WwEdit[edits.Length];
            fixed (Edit* editsAt = edits.Items())
            fixed (WwEdit* linkedAt = linked)
            fixed (ulong* idsAt = ids)
            {
                Edit.Link(editsAt, linkedAt, edits.Length);
                Check(ww_grid_apply_edits(Handle, linkedAt, (uint)sizeof(WwEdit), (uint)edits.Length, idsAt));
            }
        }

        /// <summary>Says for each pair whether it would have a route after these edits, and changes nothing.</summary>
        public void PreviewEdits(ReadOnlySpan<Edit> edits, ReadOnlySpan<Pair> pairs, Span<bool> reachable, Mover? mover = null)
        {
            Library.CheckRoom(reachable.Length, pairs.Length, nameof(reachable));
            var moverValue = mover ?? Mover.Default;
            Span<WwEdit> linked = edits.Length <= MostOnTheStack ? stackalloc WwEdit[edits.Length] : new WwEdit[edits.Length];
            Span<uint> answers = pairs.Length <= MostOnTheStack ? stackalloc uint[pairs.Length] : new uint[pairs.Length];
            fixed (Edit* editsAt = edits.Items())
            fixed (WwEdit* linkedAt = linked)
            fixed (Pair* pairsAt = pairs.Items())
            fixed (uint* answersAt = answers)
            {
                Edit.Link(editsAt, linkedAt, edits.Length);
                Check(ww_grid_preview_edits(
                    Handle, linkedAt, (uint)sizeof(WwEdit), (uint)edits.Length, (WwPair*)pairsAt, (uint)pairs.Length,
                    Options.AsNative(&moverValue), answersAt));
            }
            for (var index = 0; index < pairs.Length; index++)
            {
                reachable[index] = answers[index] != 0;
            }
        }
    }
}
