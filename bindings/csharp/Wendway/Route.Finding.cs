using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    public sealed unsafe partial class Route
    {
        /// <summary>
        /// Finds the quickest route at once, from the nearest of <paramref name="starts"/> or to the nearest of
        /// <paramref name="goals"/> if there are any. Fails as <c>ShortestTime</c> does, and then keeps the route that it had.
        /// </summary>
        public void Find(RouteQuery query, Mover? mover = null, ReadOnlySpan<Vec3> starts = default, ReadOnlySpan<Vec3> goals = default) =>
            Check(Ask(query, mover, starts, goals, isSliced: false));

        /// <summary>As <c>Find</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TryFind(RouteQuery query, Mover? mover = null, ReadOnlySpan<Vec3> starts = default, ReadOnlySpan<Vec3> goals = default) =>
            Succeeded(Ask(query, mover, starts, goals, isSliced: false), Status.NoRoute);

        /// <summary>Begins a search that <c>Advance</c> carries on. The old route can be read until the new one is found.</summary>
        public void Start(RouteQuery query, Mover? mover = null, ReadOnlySpan<Vec3> starts = default, ReadOnlySpan<Vec3> goals = default) =>
            Check(Ask(query, mover, starts, goals, isSliced: true));

        private int Ask(RouteQuery query, Mover? mover, ReadOnlySpan<Vec3> starts, ReadOnlySpan<Vec3> goals, bool isSliced)
        {
            var moverValue = mover.GetValueOrDefault();
            fixed (Vec3* startsAt = starts.Items(), goalsAt = goals.Items())
            {
                query.Filled().starts = startsAt;
                query.startCount = (uint)starts.Length;
                query.goals = goalsAt;
                query.goalCount = (uint)goals.Length;
                var nativeQuery = Options.AsNative(&query);
                var nativeMover = mover.HasValue ? Options.AsNative(&moverValue) : null;
                return isSliced ? ww_route_start(Handle, nativeQuery, nativeMover) : ww_route_find(Handle, nativeQuery, nativeMover);
            }
        }
    }
}
