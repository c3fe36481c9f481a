using System;
using System.Collections;

namespace Wendway.Scenes
{
    /// <summary>A scene as it is now: an empty grid with its settings, and what is to be baked into that.</summary>
    public sealed class LevelReading : IDisposable
    {
        private readonly Scenery scenery;
        private IEnumerator? steps;

        /// <summary>
        /// Takes the grid and the scenery over. The request is for the whole level, and replaces all the ground. Each of the
        /// <paramref name="steps"/> adds a little to the scenery. They are taken when it is needed, or a few in each frame.
        /// </summary>
        public LevelReading(NavGrid blank, Scenery scenery, BakeRequest request, IEnumerable? steps = null)
        {
            this.steps = steps?.GetEnumerator();
            request.KeepsTheRest = false;
            Blank = blank;
            this.scenery = scenery;
            Request = request;
        }

        /// <summary>Whether it has no colliders.</summary>
        public bool IsEmpty => Scenery.GetColliderCount() == 0;

        internal NavGrid Blank { get; }

        /// <summary>All of it, after any steps that are left.</summary>
        internal Scenery Scenery
        {
            get
            {
                Advance(Slice.Endless);
                return scenery;
            }
        }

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
            scenery.Dispose();
        }

        /// <summary>Takes a step at least, and gives whether none is left.</summary>
        internal bool Advance(Slice slice)
        {
            while (steps != null && steps.MoveNext())
            {
                if (slice.IsOver)
                {
                    return false;
                }
            }
            steps = null;
            return true;
        }
    }
}
