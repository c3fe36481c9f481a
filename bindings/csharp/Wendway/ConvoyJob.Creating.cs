using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    public sealed unsafe partial class ConvoyJob
    {
        /// <summary>
        /// Checks a request for routes that pass the nodes <paramref name="via"/>, and notes what the planner remembers.
        /// It does no searching yet.
        /// </summary>
        public static ConvoyJob Create(Convoys convoys, ConvoyRequest request, ReadOnlySpan<ulong> via = default)
        {
            WwConvoyJob made;
            fixed (ulong* viaAt = via.Items())
            {
                request.Filled().via = viaAt;
                request.viaCount = (uint)via.Length;
                Library.Check(ww_convoy_job_create(convoys.Handle, Options.AsNative(&request), &made));
            }
            return new ConvoyJob(made.id, convoys);
        }
    }
}
