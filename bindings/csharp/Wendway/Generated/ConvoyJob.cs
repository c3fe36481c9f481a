// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>
    /// A convoy plan under way. Edits do not hold it up: it gives only routes that still stand when it finishes.
    /// </summary>
    public sealed unsafe partial class ConvoyJob : NativeObject
    {
        private ConvoyJob(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_convoy_job_destroy(new WwConvoyJob { id = id }))
        {
        }

        internal WwConvoyJob Handle => new WwConvoyJob { id = Id };

        /// <summary>Plans until the budget is spent, or gives <c>Status.NoRoute</c>.</summary>
        public bool Advance(ulong budget, Plan plan)
        {
            uint doneFound = default;
            Check(ww_convoy_job_advance(Handle, budget, plan.Handle, &doneFound));
            GC.KeepAlive(plan);
            return doneFound != 0;
        }

        /// <summary>As <c>Advance</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TryAdvance(ulong budget, Plan plan, out bool done)
        {
            uint doneFound = default;
            var status = ww_convoy_job_advance(Handle, budget, plan.Handle, &doneFound);
            GC.KeepAlive(plan);
            done = doneFound != 0;
            return Succeeded(status, Status.NoRoute);
        }
    }
}
