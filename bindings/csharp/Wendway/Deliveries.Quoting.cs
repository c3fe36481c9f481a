using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>Somebody who could run an errand.</summary>
    public struct Courier
    {
        /// <summary>Where they are.</summary>
        public Vec3 Position;
        /// <summary>How they move with empty hands.</summary>
        public Mover Free;
        /// <summary>How they move with the package.</summary>
        public Mover Carrying;

        /// <summary>A courier with two speeds, in world units a second, and no tags.</summary>
        public Courier(Vec3 position, float freeSpeed, float carryingSpeed)
        {
            Position = position;
            Free = Mover.Default;
            Carrying = Mover.Default;
            Free.Speed = freeSpeed;
            Carrying.Speed = carryingSpeed;
        }
    }

    public sealed unsafe partial class Deliveries
    {
        /// <summary>Fills a quote for whoever gets to the package soonest, and the destination that is quickest.</summary>
        public void Quote(Errand errand, ReadOnlySpan<Courier> couriers, ReadOnlySpan<Vec3> destinations, Quote quote) =>
            Check(Ask(errand, couriers, destinations, quote, null));

        /// <summary>As <c>Quote</c>, giving false if a leg has no route.</summary>
        public bool TryQuote(Errand errand, ReadOnlySpan<Courier> couriers, ReadOnlySpan<Vec3> destinations, Quote quote) =>
            Succeeded(Ask(errand, couriers, destinations, quote, null), Status.NoRoute);

        /// <summary>Fills a quote, starts its timer and gives the delivery's id.</summary>
        public ulong Start(Errand errand, ReadOnlySpan<Courier> couriers, ReadOnlySpan<Vec3> destinations, Quote quote)
        {
            ulong id;
            Check(Ask(errand, couriers, destinations, quote, &id));
            return id;
        }

        /// <summary>As <c>Start</c>, giving false if a leg has no route.</summary>
        public bool TryStart(
            Errand errand, ReadOnlySpan<Courier> couriers, ReadOnlySpan<Vec3> destinations, Quote quote, out ulong id)
        {
            ulong started = 0;
            var status = Ask(errand, couriers, destinations, quote, &started);
            id = started;
            return Succeeded(status, Status.NoRoute);
        }

        private int Ask(Errand errand, ReadOnlySpan<Courier> couriers, ReadOnlySpan<Vec3> destinations, Quote quote, ulong* id)
        {
            Span<WwCourier> linked = couriers.Length <= 64 ? stackalloc WwCourier[couriers.Length] : new WwCourier[couriers.Length];
            fixed (Courier* couriersAt = couriers.Items())
            fixed (WwCourier* linkedAt = linked)
            fixed (Vec3* destinationsAt = destinations.Items())
            {
                for (var index = 0; index < couriers.Length; index++)
                {
                    linked[index].position = couriers.Items()[index].Position.Native;
                    linked[index].free = Options.AsNative(&couriersAt[index].Free);
                    linked[index].carrying = Options.AsNative(&couriersAt[index].Carrying);
                }
                var native = Options.AsNative(&errand);
                native->courier_count = (uint)couriers.Length;
                native->courier_stride = (uint)sizeof(WwCourier);
                native->couriers = linkedAt;
                native->destination_count = (uint)destinations.Length;
                native->destinations = (WwVec3*)destinationsAt;
                var status = id == null
                    ? ww_deliveries_quote(Handle, native, quote.Handle)
                    : ww_deliveries_start(Handle, native, quote.Handle, id);
                GC.KeepAlive(quote);
                return status;
            }
        }
    }
}
