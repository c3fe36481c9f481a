using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    public sealed unsafe partial class Swarm
    {
        /// <summary>
        /// Orders agents of any groups and sizes to a place, and gives the order's id. An event tells when each is done,
        /// or cannot get there. For <c>Formation.Slots</c>, the slots are offsets from the place for a squad that faces +z.
        /// </summary>
        public ulong OrderMove(ReadOnlySpan<ulong> ids, Vec3 place, OrderOptions? options = null, ReadOnlySpan<Vec3> slots = default)
        {
            ulong id;
            fixed (ulong* idsAt = ids.Items())
            fixed (Vec3* slotsAt = slots.Items())
            {
                var value = WithSlots(options, slotsAt, slots.Length);
                Check(ww_swarm_order_move(Handle, idsAt, (uint)ids.Length, place.Native, Options.AsNative(&value), &id));
            }

            return id;
        }

        /// <summary>
        /// Orders agents round these places for good, forming up at each. With one place, the other is where they set out from.
        /// </summary>
        public ulong OrderPatrol(ReadOnlySpan<ulong> ids, ReadOnlySpan<Vec3> places, OrderOptions? options = null, ReadOnlySpan<Vec3> slots = default)
        {
            ulong id;
            fixed (ulong* idsAt = ids.Items())
            fixed (Vec3* placesAt = places.Items())
            fixed (Vec3* slotsAt = slots.Items())
            {
                var value = WithSlots(options, slotsAt, slots.Length);
                Check(ww_swarm_order_patrol(Handle, idsAt, (uint)ids.Length, (WwVec3*)placesAt, (uint)places.Length, Options.AsNative(&value), &id));
            }

            return id;
        }

        /// <summary>
        /// Orders agents to keep by another. A line or a block goes behind it, and the other formations lie round it. That
        /// fails when it is removed.
        /// </summary>
        public ulong OrderFollow(ReadOnlySpan<ulong> ids, ulong leader, OrderOptions? options = null, ReadOnlySpan<Vec3> slots = default)
        {
            ulong id;
            fixed (ulong* idsAt = ids.Items())
            fixed (Vec3* slotsAt = slots.Items())
            {
                var value = WithSlots(options, slotsAt, slots.Length);
                Check(ww_swarm_order_follow(Handle, idsAt, (uint)ids.Length, leader, Options.AsNative(&value), &id));
            }

            return id;
        }

        private static OrderOptions WithSlots(OrderOptions? options, Vec3* slots, int count)
        {
            var value = options.GetValueOrDefault().Filled();
            value.slots = slots;
            value.slotCount = (uint)count;
            return value;
        }
    }
}
