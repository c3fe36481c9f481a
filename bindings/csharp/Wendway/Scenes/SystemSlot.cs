using System;

namespace Wendway.Scenes
{
    /// <summary>Keeps pawns or rooms, which cannot go over to other cells, on a grid by making them again.</summary>
    public sealed class SystemSlot<T> : IDisposable
        where T : NativeObject
    {
        private T? system;
        private int generation;

        /// <summary>The one on this grid. It is new if the grid is another, or has become another.</summary>
        public T On(NavGrid grid, Func<NavGrid, T> make)
        {
            if (system is not { IsDisposed: false } || system.Owner != grid || generation != grid.Generation)
            {
                Dispose();
                system = make(grid);
                generation = grid.Generation;
            }
            return system;
        }

        /// <summary>Frees it, so that the next is new.</summary>
        public void Dispose() => system?.Dispose();
    }
}
