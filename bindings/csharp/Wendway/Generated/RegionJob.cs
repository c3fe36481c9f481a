// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>A region's save on its way into a grid, a few tiles at a time.</summary>
    public sealed unsafe partial class RegionJob : NativeObject
    {
        private RegionJob(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_region_job_destroy(new WwRegionJob { id = id }))
        {
        }

        internal WwRegionJob Handle => new WwRegionJob { id = Id };

        /// <summary>
        /// Reads a region's save, to be laid <c>offset</c> cells from where it was. It does not touch the grid yet, so
        /// any thread can do it.
        /// </summary>
        public static RegionJob Create(NavGrid grid, ReadOnlySpan<byte> bytes, Cell offset)
        {
            Library.CheckVersion();
            WwRegionJob made;
            fixed (byte* bytesAt = bytes.Items())
            {
                Library.Check(ww_region_job_create(grid.Handle, bytesAt, (uint)bytes.Length, offset.Native, &made));
            }
            GC.KeepAlive(grid);
            return new RegionJob(made.id, grid);
        }

        /// <summary>Lays tiles until the budget is spent, as one edit.</summary>
        public bool Advance(ulong budget)
        {
            uint doneFound = default;
            Check(ww_region_job_advance(Handle, budget, &doneFound));
            return doneFound != 0;
        }

        /// <summary>How far it has got, from 0 to 1.</summary>
        public float GetProgress()
        {
            float progressFound = default;
            Check(ww_region_job_get_progress(Handle, &progressFound));
            return progressFound;
        }

        /// <summary>
        /// Lists the new ids of the features that it has added so far. Each has the value that the game gave it. Gives
        /// how many there are; an empty span only counts them.
        /// </summary>
        public int ListFeatures(Span<ulong> into)
        {
            uint count;
            fixed (ulong* intoAt = into)
            {
                Check(ww_region_job_list_features(Handle, intoAt, (uint)sizeof(ulong), (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>
        /// Lists the new ids of the features that it has added so far. Each has the value that the game gave it.
        /// </summary>
        public ulong[] ListFeatures()
        {
            return Library.ReadAll<ulong>(into => ListFeatures(into));
        }
    }
}
