using System;

namespace Wendway.Scenes
{
    /// <summary>A scene as it is now: an empty grid with its settings, and what is to be baked into that.</summary>
    public sealed class LevelReading : IDisposable
    {
        /// <summary>Takes the grid and the scenery over. The request is for the whole level, and replaces all the ground.</summary>
        public LevelReading(NavGrid blank, Scenery scenery, BakeRequest request)
        {
            request.KeepsTheRest = false;
            Blank = blank;
            Scenery = scenery;
            Request = request;
        }

        /// <summary>Whether it has no colliders.</summary>
        public bool IsEmpty => Scenery.GetColliderCount() == 0;

        internal NavGrid Blank { get; }

        internal Scenery Scenery { get; }

        internal BakeRequest Request { get; }

        /// <summary>Differs if a bake would. It is the same in every run and on every platform.</summary>
        public ulong Checksum()
        {
            const ulong Prime = 0x100000001B3;
            var (least, greatest) = Request.HasBounds ? (Request.BoundsMin, Request.BoundsMax) : default;
            var sum = (Blank.Checksum() * Prime) ^ Scenery.Checksum(Blank);
            foreach (var value in new[] { least.X, least.Y, least.Z, greatest.X, greatest.Y, greatest.Z, Request.MaxSlope })
            {
                sum = (sum * Prime) ^ (uint)BitConverter.SingleToInt32Bits(value);
            }
            return sum;
        }

        /// <summary>Frees the grid and the scenery.</summary>
        public void Dispose()
        {
            Blank.Dispose();
            Scenery.Dispose();
        }
    }
}
