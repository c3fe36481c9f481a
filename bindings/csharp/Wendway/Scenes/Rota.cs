using System;
using System.Collections.Generic;

namespace Wendway.Scenes
{
    /// <summary>
    /// Looks for changes in scene objects that raise no event, at a cost in each frame that does not grow with their number.
    /// One that is new or has changed lately is visited in every turn, and the others take turns.
    /// </summary>
    public sealed class Rota<T>
        where T : class
    {
        /// <summary>How many of those at rest one turn visits.</summary>
        public const int VisitsInATurn = 128;

        private const int TurnsToComeToRest = 60;

        private readonly Func<T, bool> visit;
        private readonly List<T> all = new();
        private readonly Dictionary<T, int> places = new();
        private readonly Dictionary<T, long> lastChanges = new();
        private readonly Queue<T> newcomers = new();
        private readonly List<T> due = new();
        private long turn;
        private int next;
        private bool isVisiting;

        /// <summary><paramref name="visit"/> brings one up to date, and gives whether it had changed.</summary>
        public Rota(Func<T, bool> visit) => this.visit = visit;

        /// <summary>Adds one, which is new until it is visited.</summary>
        public void Add(T item)
        {
            if (places.TryAdd(item, all.Count))
            {
                all.Add(item);
            }
            newcomers.Enqueue(item);
        }

        /// <summary>Takes one off, if it is on.</summary>
        public void Remove(T item)
        {
            if (!places.TryGetValue(item, out var place))
            {
                return;
            }
            var last = all[all.Count - 1];
            all[place] = last;
            places[last] = place;
            all.RemoveAt(all.Count - 1);
            places.Remove(item);
            lastChanges.Remove(item);
        }

        /// <summary>The first that matches, or null.</summary>
        public T? Find(Predicate<T> matches) => all.Find(matches);

        /// <summary>Has them all count as new.</summary>
        public void Renew() => all.ForEach(newcomers.Enqueue);

        /// <summary>Visits those that are new. During a visit it does nothing.</summary>
        public void VisitNewcomers()
        {
            while (!isVisiting && newcomers.TryDequeue(out var item))
            {
                Visit(item);
            }
        }

        /// <summary>Call it once in each frame.</summary>
        public void TakeTurn()
        {
            turn++;
            VisitNewcomers();
            due.Clear();
            due.AddRange(lastChanges.Keys);
            for (var count = Math.Min(VisitsInATurn, all.Count); count > 0; count--)
            {
                next = (next + 1) % all.Count;
                if (!lastChanges.ContainsKey(all[next]))
                {
                    due.Add(all[next]);
                }
            }
            foreach (var item in due)
            {
                if (Visit(item))
                {
                    lastChanges[item] = turn;
                }
                else if (lastChanges.TryGetValue(item, out var last) && turn - last > TurnsToComeToRest)
                {
                    lastChanges.Remove(item);
                }
            }
        }

        private bool Visit(T item)
        {
            isVisiting = true;
            try
            {
                return places.ContainsKey(item) && visit(item);
            }
            finally
            {
                isVisiting = false;
            }
        }
    }
}
