using System;

namespace Wendway.Scenes
{
    /// <summary>Keeps one feature of a grid in step with a scene object, editing the grid only when that changes.</summary>
    public sealed class FeatureSlot
    {
        private readonly Watched<Edit> last = new();
        private readonly Watched<Breakable> lastBreakable = new();
        private NavGrid? grid;
        private int generation;

        /// <summary>The feature's id, or 0 while it is on no grid.</summary>
        public ulong Id { get; private set; }

        /// <summary>How often it has edited a grid, or tried to.</summary>
        public ulong EditCount { get; private set; }

        /// <summary>Adds the feature or moves it. A bad one is taken off the grid, and throws only the first time.</summary>
        public void Put(NavGrid onto, Edit feature)
        {
            var hasChanged = last.Changes(feature);
            if (onto == grid && generation != onto.Generation)
            {
                CatchUp();
            }
            else if (onto == grid && !hasChanged)
            {
                return;
            }
            Id = onto == grid ? Id : 0;
            grid = onto;
            EditCount++;
            generation = onto.Generation;
            Span<ulong> ids = stackalloc ulong[1];
            try
            {
                onto.ApplyEdits(stackalloc[] { feature.WithId(Id) }, ids);
                if (Id == 0)
                {
                    // A new feature cannot be broken.
                    lastBreakable.Changes(default);
                }
                Id = ids[0];
            }
            catch (WendwayException)
            {
                TakeOff();
                throw;
            }
        }

        /// <summary>Says what it takes to break the blocker or fence, or with null that it cannot be. Only a change is an edit.</summary>
        public void SetBreakable(Breakable? breakable)
        {
            if (Id != 0 && lastBreakable.Changes(breakable?.Filled() ?? default))
            {
                EditCount++;
                grid!.SetBreakable(Id, breakable ?? new Breakable { IsBreakable = false });
            }
        }

        /// <summary>Takes the feature off its grid, if that is still there.</summary>
        public void Remove()
        {
            TakeOff();
            grid = null;
        }

        private void TakeOff()
        {
            try
            {
                if (Id != 0 && grid is { IsDisposed: false })
                {
                    grid.RemoveFeature(Id);
                }
            }
            catch (WendwayException error) when (error.Status == Status.UnknownId)
            {
                // The game has removed it, or it found no floor in new cells.
            }
            Id = 0;
        }

        /// <summary>The grid has become another, which may have had no floor for the feature.</summary>
        private void CatchUp()
        {
            try
            {
                grid!.GetBreakable(Id);
            }
            catch (WendwayException)
            {
                Id = 0;
            }
        }
    }
}
