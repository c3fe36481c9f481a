using System;
using System.Runtime.InteropServices;

namespace Wendway.Scenes
{
    /// <summary>Tells when a setting has changed, so that one which has not leaves alone what the game's code has set.</summary>
    public sealed class Watched<T>
        where T : unmanaged
    {
        private T? last;

        /// <summary>Notes a value, and gives whether it is the first or differs from the last.</summary>
        public bool Changes(T value)
        {
            var before = last.GetValueOrDefault();
            var isSame = last.HasValue && BytesOf(ref before).SequenceEqual(BytesOf(ref value));
            last = value;
            return !isSame;
        }

        /// <summary>Has the next value count as the first.</summary>
        public void Forget() => last = null;

        private static Span<byte> BytesOf(ref T value) => MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref value, 1));
    }
}
