using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    public sealed unsafe partial class Field
    {
        /// <summary>Says what a field measures from now on. It keeps its memory, and does no searching yet.</summary>
        public void Start(FieldQuery query, ReadOnlySpan<Vec3> places, Mover? mover = null)
        {
            var moverValue = mover ?? Mover.Default;
            fixed (Vec3* placesAt = places.Items())
            {
                query.places = placesAt;
                query.placeCount = (uint)places.Length;
                Check(ww_field_start(Handle, Library.Sized<WwFieldQuery>(&query), Library.Sized<WwMover>(&moverValue)));
            }
        }
    }
}
