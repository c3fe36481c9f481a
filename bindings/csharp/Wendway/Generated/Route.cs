// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>Holds a route, or the search for one. Reuse it, and later queries do not allocate.</summary>
    public sealed unsafe partial class Route : NativeObject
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
        /// Searches until the budget is spent. Gives whether the route is found, or gives <c>Status.NoRoute</c>. The
        /// route is the one that <c>Find</c> would give by then: an edit restarts the search if it could matter.
        /// </summary>
        public bool Advance(ulong budget)
        {
            uint doneFound = default;
            Check(ww_route_advance(Handle, budget, &doneFound));
            return doneFound != 0;
        }

        /// <summary>As <c>Advance</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TryAdvance(ulong budget, out bool done)
        {
            uint doneFound = default;
            var status = ww_route_advance(Handle, budget, &doneFound);
            done = doneFound != 0;
            return Succeeded(status, Status.NoRoute);
        }

        /// <summary>Describes the route that was last found, or gives <c>Status.NotReady</c>.</summary>
        public RouteInfo GetInfo()
        {
            var infoFound = new RouteInfo { size = (uint)sizeof(RouteInfo) };
            Check(ww_route_get_info(Handle, (WwRouteInfo*)&infoFound));
            return infoFound;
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
                Check(
                    ww_route_list_points(Handle, (WwRoutePoint*)intoAt, (uint)sizeof(RoutePoint), (uint)into.Length,
                    &count));
            }
            return (int)count;
        }

        /// <summary>Lists the points of the route that was last found, from its start to its end.</summary>
        public RoutePoint[] ListPoints()
        {
            return Library.ReadAll<RoutePoint>(into => ListPoints(into));
        }

        /// <summary>Asks whether a route still stands, from its point <c>first</c> on.</summary>
        public RouteState Check(uint first)
        {
            var stateFound = new RouteState { size = (uint)sizeof(RouteState) };
            Check(ww_route_check(Handle, first, (WwRouteState*)&stateFound));
            return stateFound;
        }
    }
}
