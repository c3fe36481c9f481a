using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    public sealed unsafe partial class Convoys
    {
        /// <summary>
        /// Fills a plan with the best few of many candidates that pass the nodes <paramref name="via"/>, or throws
        /// <c>Status.NoRoute</c> and says what stood in the way.
        /// </summary>
        public void Plan(ConvoyRequest request, Plan plan, ReadOnlySpan<ulong> via = default) => Check(Ask(request, plan, via));

        /// <summary>As <c>Plan</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TryPlan(ConvoyRequest request, Plan plan, ReadOnlySpan<ulong> via = default) =>
            Succeeded(Ask(request, plan, via), Status.NoRoute);

        private int Ask(ConvoyRequest request, Plan plan, ReadOnlySpan<ulong> via)
        {
            fixed (ulong* viaAt = via.Items())
            {
                request.Filled().via = viaAt;
                request.viaCount = (uint)via.Length;
                var status = ww_convoys_plan(Handle, Options.AsNative(&request), plan.Handle);
                GC.KeepAlive(plan);
                return status;
            }
        }
    }
}
