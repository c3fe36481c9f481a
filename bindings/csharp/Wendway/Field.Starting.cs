using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    public sealed unsafe partial class Field
    {
        /// <summary>Says what a field measures from now on. It keeps its memory, and does no searching yet.</summary>
        public void Start(FieldQuery query, ReadOnlySpan<Vec3> places, Mover? mover = null) => StartWithTimes(query, places, default, mover);

        /// <summary>As <c>Start</c>, with a time for each place that is added to every trip to it.</summary>
        public void StartWithTimes(FieldQuery query, ReadOnlySpan<Vec3> places, ReadOnlySpan<double> startSeconds, Mover? mover = null)
        {
            Library.CheckLengths(startSeconds.IsEmpty ? 0 : places.Length, startSeconds.Length, nameof(startSeconds));
            var moverValue = mover ?? Mover.Default;
            fixed (Vec3* placesAt = places.Items())
            fixed (double* startSecondsAt = startSeconds.Items())
            {
                query.Filled().places = placesAt;
                query.placeCount = (uint)places.Length;
                query.startSeconds = startSecondsAt;
                Check(ww_field_start(Handle, Options.AsNative(&query), Options.AsNative(&moverValue)));
            }
        }
    }
}
