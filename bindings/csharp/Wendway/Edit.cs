using System;
using System.Runtime.InteropServices;
using Wendway.Native;

namespace Wendway
{
    /// <summary>One edit of a batch. Given an id, an edit with a feature changes that one instead of adding one.</summary>
    public unsafe struct Edit
    {
        private WwEdit native;
        private Feature feature;

        private Edit(EditKind kind, ulong id, Feature feature)
        {
            native = new WwEdit { kind = (uint)kind, id = id };
            this.feature = feature;
        }

        private Edit(EditKind kind, Cell cell, float lift = 0, float cost = 0, uint tags = 0)
        {
            native = new WwEdit { kind = (uint)kind, cell = cell.Native, lift = lift, cost = cost, tags = tags };
            feature = default;
        }

        /// <summary>As <see cref="NavGrid.SetFloor"/>.</summary>
        public static Edit SetFloor(Cell cell, float lift = 0, float cost = 1, uint tags = 0) => new(EditKind.SetFloor, cell, lift, cost, tags);

        /// <summary>As <see cref="NavGrid.RemoveFloor"/>.</summary>
        public static Edit RemoveFloor(Cell cell) => new(EditKind.RemoveFloor, cell);

        /// <summary>As <see cref="NavGrid.SetBlock"/>.</summary>
        public static Edit SetBlock(Cell cell, float cost = 1, uint tags = 0) => new(EditKind.SetBlock, cell, 0, cost, tags);

        /// <summary>As <see cref="NavGrid.RemoveBlock"/>.</summary>
        public static Edit RemoveBlock(Cell cell) => new(EditKind.RemoveBlock, cell);

        /// <summary>Adds or changes a helper edge.</summary>
        public static Edit Put(HelperEdge edge, ulong id = 0) => new(EditKind.HelperEdge, id, new Feature { Edge = edge.Filled() });

        /// <summary>Adds or changes a fence.</summary>
        public static Edit Put(Fence fence, ulong id = 0) => new(EditKind.Fence, id, new Feature { Fence = fence.Filled() });

        /// <summary>Adds or changes an extra floor.</summary>
        public static Edit Put(ExtraFloor floor, ulong id = 0) => new(EditKind.ExtraFloor, id, new Feature { Floor = floor.Filled() });

        /// <summary>Adds or changes a blocker or cost area.</summary>
        public static Edit Put(Area area, ulong id = 0) => new(EditKind.Area, id, new Feature { Area = area.Filled() });

        /// <summary>As <see cref="NavGrid.RemoveFeature"/>.</summary>
        public static Edit RemoveFeature(ulong id) => new(EditKind.RemoveFeature, id, default);

        internal static bool AreAnyOfTheGround(ReadOnlySpan<Edit> edits)
        {
            foreach (ref var edit in edits.Items())
            {
                if ((EditKind)edit.native.kind is EditKind.SetFloor or EditKind.RemoveFloor or EditKind.SetBlock or EditKind.RemoveBlock)
                {
                    return true;
                }
            }
            return false;
        }

        internal readonly Edit WithId(ulong id)
        {
            var copy = this;
            copy.native.id = id;
            return copy;
        }

        /// <summary>Writes each pinned edit as C has it, with a pointer to its feature.</summary>
        internal static void Link(Edit* edits, WwEdit* into, int count)
        {
            for (var index = 0; index < count; index++)
            {
                into[index] = edits[index].native;
                into[index].feature = &edits[index].feature;
            }
        }

        [StructLayout(LayoutKind.Explicit)]
        private struct Feature
        {
            [FieldOffset(0)] public HelperEdge Edge;
            [FieldOffset(0)] public Fence Fence;
            [FieldOffset(0)] public ExtraFloor Floor;
            [FieldOffset(0)] public Area Area;
        }
    }
}
