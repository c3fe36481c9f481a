using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>Holds a route, or the search for one. Reuse it, and later queries do not allocate.</summary>
    public sealed unsafe class Route : NativeObject
    {
        private Route(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_route_destroy(new WwRoute { id = id }))
        {
        }

        internal WwRoute Handle => new WwRoute { id = Id };

        /// <summary>Makes an empty route on a grid.</summary>
        public static Route Create(NavGrid grid)
        {
            Library.CheckVersion();
            WwRoute made;
            Library.Check(ww_route_create(grid.Handle, &made));
            GC.KeepAlive(grid);
            return new Route(made.id, grid);
        }

        /// <summary>
        /// Finds the quickest route at once. Fails as <c>ShortestTime</c> does, and then keeps the route that it had.
        /// </summary>
        public void Find(
            RouteQuery query, Mover? mover = null, ReadOnlySpan<Vec3> starts = default,
            ReadOnlySpan<Vec3> goals = default)
        {
            var moverValue = mover.GetValueOrDefault();
            fixed (Vec3* startsAt = starts.Items())
            fixed (Vec3* goalsAt = goals.Items())
            {
                query.starts = startsAt;
                query.startCount = (uint)starts.Length;
                query.goals = goalsAt;
                query.goalCount = (uint)goals.Length;
                Check(ww_route_find(
                    Handle, Library.Sized<WwRouteQuery>(&query),
                    mover.HasValue ? Library.Sized<WwMover>(&moverValue) : null));
            }
        }

        /// <summary>As <c>Find</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TryFind(
            RouteQuery query, Mover? mover = null, ReadOnlySpan<Vec3> starts = default,
            ReadOnlySpan<Vec3> goals = default)
        {
            var moverValue = mover.GetValueOrDefault();
            int status;
            fixed (Vec3* startsAt = starts.Items())
            fixed (Vec3* goalsAt = goals.Items())
            {
                query.starts = startsAt;
                query.startCount = (uint)starts.Length;
                query.goals = goalsAt;
                query.goalCount = (uint)goals.Length;
                status = ww_route_find(
                    Handle, Library.Sized<WwRouteQuery>(&query),
                    mover.HasValue ? Library.Sized<WwMover>(&moverValue) : null);
            }
            return Succeeded(status, Status.NoRoute);
        }

        /// <summary>
        /// Begins a search that <c>Advance</c> carries on. The old route can be read until the new one is found.
        /// </summary>
        public void Start(
            RouteQuery query, Mover? mover = null, ReadOnlySpan<Vec3> starts = default,
            ReadOnlySpan<Vec3> goals = default)
        {
            var moverValue = mover.GetValueOrDefault();
            fixed (Vec3* startsAt = starts.Items())
            fixed (Vec3* goalsAt = goals.Items())
            {
                query.starts = startsAt;
                query.startCount = (uint)starts.Length;
                query.goals = goalsAt;
                query.goalCount = (uint)goals.Length;
                Check(ww_route_start(
                    Handle, Library.Sized<WwRouteQuery>(&query),
                    mover.HasValue ? Library.Sized<WwMover>(&moverValue) : null));
            }
        }

        /// <summary>
        /// Searches until the budget is spent. Gives whether the route is found, or gives <c>Status.NoRoute</c>. The
        /// route is the one that <c>Find</c> would give by then: an edit restarts the search if it could matter.
        /// </summary>
        public bool Advance(ulong budget)
        {
            uint found = default;
            Check(ww_route_advance(Handle, budget, &found));
            return found != 0;
        }

        /// <summary>As <c>Advance</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TryAdvance(ulong budget, out bool done)
        {
            uint found = default;
            int status;
            status = ww_route_advance(Handle, budget, &found);
            done = found != 0;
            return Succeeded(status, Status.NoRoute);
        }

        /// <summary>Describes the route that was last found, or gives <c>Status.NotReady</c>.</summary>
        public RouteInfo GetInfo()
        {
            var found = new RouteInfo { size = (uint)sizeof(RouteInfo) };
            Check(ww_route_get_info(Handle, (WwRouteInfo*)&found));
            return found;
        }

        /// <summary>
        /// Lists the points of the route that was last found, from its start to its end. Gives how many there are; an
        /// empty span only counts them.
        /// </summary>
        public int ListPoints(Span<RoutePoint> into)
        {
            uint count;
            fixed (RoutePoint* intoAt = into)
            {
                Check(ww_route_list_points(
                    Handle, (WwRoutePoint*)intoAt, (uint)sizeof(RoutePoint), (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>As the other <c>ListPoints</c>, into a new array.</summary>
        public RoutePoint[] ListPoints() => Library.ReadAll<RoutePoint>(ListPoints);

        /// <summary>Asks whether a route still stands, from its point <c>first</c> on.</summary>
        public RouteState Check(uint first)
        {
            var found = new RouteState { size = (uint)sizeof(RouteState) };
            Check(ww_route_check(Handle, first, (WwRouteState*)&found));
            return found;
        }
    }
}
