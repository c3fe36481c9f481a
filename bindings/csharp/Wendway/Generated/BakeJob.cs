// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>
    /// A bake under way. It does not touch its grid until it is finished, so it can run on any thread.
    /// </summary>
    public sealed unsafe partial class BakeJob : NativeObject
    {
        private BakeJob(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_bake_job_destroy(new WwBakeJob { id = id }))
        {
        }

        internal WwBakeJob Handle => new WwBakeJob { id = Id };

        /// <summary>
        /// Gets ready to bake scenery into a grid. If any places are given, only the floors that can be reached from
        /// them are kept. Later changes to the scenery make no difference.
        /// </summary>
        public static BakeJob Create(
            NavGrid grid, Scenery scenery, BakeRequest? request = null, ReadOnlySpan<Vec3> reachableFrom = default)
        {
            Library.CheckVersion();
            var requestValue = request.GetValueOrDefault();
            WwBakeJob made;
            fixed (Vec3* reachableFromAt = reachableFrom.Items())
            {
                Library.Check(
                    ww_bake_job_create(grid.Handle, scenery.Handle,
                    request.HasValue ? Options.AsNative(&requestValue) : null, (WwVec3*)reachableFromAt,
                    (uint)reachableFrom.Length, &made));
            }
            GC.KeepAlive(grid);
            GC.KeepAlive(scenery);
            return new BakeJob(made.id, grid);
        }

        /// <summary>
        /// As <c>Create</c>, for a grid that was last baked from <c>earlier</c> with the same request. It bakes only
        /// around the colliders that differ, unless that is much ground, and if none does it changes nothing.
        /// </summary>
        public static BakeJob CreateUpdate(NavGrid grid, Scenery earlier, Scenery scenery, BakeRequest? request = null)
        {
            Library.CheckVersion();
            var requestValue = request.GetValueOrDefault();
            WwBakeJob made;
            Library.Check(
                ww_bake_job_create_update(grid.Handle, earlier.Handle, scenery.Handle,
                request.HasValue ? Options.AsNative(&requestValue) : null, &made));
            GC.KeepAlive(grid);
            GC.KeepAlive(earlier);
            GC.KeepAlive(scenery);
            return new BakeJob(made.id, grid);
        }

        /// <summary>
        /// Bakes until the budget is spent. After an error it is of no more use, and gives that error again.
        /// </summary>
        public bool Advance(ulong budget)
        {
            uint doneFound = default;
            Check(ww_bake_job_advance(Handle, budget, &doneFound));
            return doneFound != 0;
        }

        /// <summary>
        /// As <c>Advance</c>, with the work spread over threads. The result is the same to the last bit.
        /// </summary>
        public bool AdvanceOn(Workers workers, ulong budget)
        {
            uint doneFound = default;
            Check(ww_bake_job_advance_on(Handle, workers.Handle, budget, &doneFound));
            GC.KeepAlive(workers);
            return doneFound != 0;
        }

        /// <summary>How far it has got, from 0 to 1. It never falls, and is 1 only when the job is done.</summary>
        public float GetProgress()
        {
            float progressFound = default;
            Check(ww_bake_job_get_progress(Handle, &progressFound));
            return progressFound;
        }

        /// <summary>How many level planes it bakes only around the other colliders.</summary>
        public uint GetTrimmed()
        {
            uint trimmedFound = default;
            Check(ww_bake_job_get_trimmed(Handle, &trimmedFound));
            return trimmedFound;
        }

        /// <summary>
        /// Does any work that is left, and puts the result into the grid. To whatever works on that, it is one edit.
        /// Features stay as they are now, and so do the changes made to the ground since the job began.
        /// </summary>
        public void Finish()
        {
            Check(ww_bake_job_finish(Handle));
        }
    }
}
