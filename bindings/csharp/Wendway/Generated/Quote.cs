// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>Holds what an errand should take and pay.</summary>
    public sealed unsafe partial class Quote : NativeObject
    {
        private Quote(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_quote_destroy(new WwQuote { id = id }))
        {
        }

        internal WwQuote Handle => new WwQuote { id = Id };

        /// <summary>Makes an empty quote.</summary>
        public static Quote Create()
        {
            Library.CheckVersion();
            WwQuote made;
            Library.Check(ww_quote_create(&made));
            return new Quote(made.id, null);
        }

        /// <summary>Describes a quote, or gives <c>Status.NotReady</c> if it has never been filled.</summary>
        public QuoteInfo GetInfo()
        {
            var infoFound = new QuoteInfo { size = (uint)sizeof(QuoteInfo) };
            Check(ww_quote_get_info(Handle, (WwQuoteInfo*)&infoFound));
            return infoFound;
        }

        /// <summary>
        /// Lists the points of the route of one <c>Leg</c>. Gives how many there are; an empty span only counts them.
        /// </summary>
        public int ListPoints(Leg leg, Span<RoutePoint> into)
        {
            uint count;
            fixed (RoutePoint* intoAt = into)
            {
                Check(
                    ww_quote_list_points(Handle, (uint)leg, (WwRoutePoint*)intoAt, (uint)sizeof(RoutePoint),
                    (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Lists the points of the route of one <c>Leg</c>.</summary>
        public RoutePoint[] ListPoints(Leg leg)
        {
            return Library.ReadAll<RoutePoint>(into => ListPoints(leg, into));
        }

        /// <summary>
        /// Lists the couriers that were passed over for having no floor beneath them, by their places in the errand's
        /// list. Gives how many there are; an empty span only counts them.
        /// </summary>
        public int ListPassedOver(Span<uint> into)
        {
            uint count;
            fixed (uint* intoAt = into)
            {
                Check(ww_quote_list_passed_over(Handle, intoAt, (uint)sizeof(uint), (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>
        /// Lists the couriers that were passed over for having no floor beneath them, by their places in the errand's
        /// list.
        /// </summary>
        public uint[] ListPassedOver()
        {
            return Library.ReadAll<uint>(into => ListPassedOver(into));
        }
    }
}
