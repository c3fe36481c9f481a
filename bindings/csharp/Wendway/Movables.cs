using System;
using System.Collections.Generic;

namespace Wendway
{
    /// <summary>Something that works on a grid, and can go over to another.</summary>
    internal interface IMovable
    {
        bool IsDisposed { get; }

        void MoveTo(NavGrid grid);
    }

    /// <summary>Those of one grid. It keeps none of them from being collected.</summary>
    internal sealed class Movables
    {
        private readonly List<WeakReference<IMovable>> all = new();

        public void Add(IMovable movable)
        {
            lock (all)
            {
                if (all.Count == all.Capacity)
                {
                    all.RemoveAll(known => Living(known) == null);
                }
                all.Add(new WeakReference<IMovable>(movable));
            }
        }

        public void Remove(IMovable movable)
        {
            lock (all)
            {
                all.RemoveAll(known => Living(known) == movable);
            }
        }

        public void MoveTo(NavGrid grid)
        {
            List<IMovable?> living;
            lock (all)
            {
                living = all.ConvertAll(Living);
            }
            living.ForEach(movable => movable?.MoveTo(grid));
        }

        private static IMovable? Living(WeakReference<IMovable> known) => known.TryGetTarget(out var movable) && !movable.IsDisposed ? movable : null;
    }
}
