using System.Collections.Generic;

namespace Wendway
{
    public sealed partial class NavGrid
    {
        /// <summary>Those of the navigators that have stepped lately, in the order in which they are prepared for.</summary>
        private readonly List<Mover> moversInUse = new();

        /// <summary>
        /// Spends a budget on the default mover, and another on the mover of one of the navigators that have stepped lately.
        /// Call it in every frame, and those take turns.
        /// </summary>
        public void KeepPrepared(ulong budget)
        {
            Prepare(null, budget);
            if (TakeMoverInUse() is Mover mover)
            {
                Prepare(mover, budget);
            }
        }

        internal void NoteMoverInUse(Mover mover)
        {
            if (ShareIndexes(mover, Mover.Default))
            {
                return;
            }
            lock (moversInUse)
            {
                foreach (var other in moversInUse)
                {
                    if (ShareIndexes(mover, other))
                    {
                        return;
                    }
                }
                moversInUse.Add(mover);
            }
        }

        /// <summary>The indexes serve every speed.</summary>
        private static bool ShareIndexes(Mover first, Mover second) =>
            (first.SizeInCells, first.Body, first.BarredTags, first.KeyTags) == (second.SizeInCells, second.Body, second.BarredTags, second.KeyTags);

        private Mover? TakeMoverInUse()
        {
            lock (moversInUse)
            {
                if (moversInUse.Count == 0)
                {
                    return null;
                }
                var mover = moversInUse[0];
                moversInUse.RemoveAt(0);
                return mover;
            }
        }
    }
}
