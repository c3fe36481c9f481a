// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>Quotes deliveries, runs their timers, and learns how fast players really are.</summary>
    public sealed unsafe partial class Deliveries : NativeObject, IMovable
    {
        private Deliveries(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_deliveries_destroy(new WwDeliveries { id = id }))
        {
        }

        internal WwDeliveries Handle => new WwDeliveries { id = Id };

        /// <summary>How many events a full queue had lost by the last <c>PollEvents</c>.</summary>
        public ulong DroppedEvents { get; private set; }

        /// <summary>Makes the delivery system of a grid.</summary>
        public static Deliveries Create(NavGrid grid, DeliveryOptions? options = null)
        {
            Library.CheckVersion();
            var optionsValue = options.GetValueOrDefault();
            WwDeliveries made;
            Library.Check(
                ww_deliveries_create(grid.Handle, options.HasValue ? Options.AsNative(&optionsValue) : null, &made));
            GC.KeepAlive(grid);
            return new Deliveries(made.id, grid);
        }

        /// <summary>Changes the options during play. A new buffer holds for new quotes only.</summary>
        public void SetOptions(DeliveryOptions? options = null)
        {
            var optionsValue = options.GetValueOrDefault();
            Check(ww_deliveries_set_options(Handle, options.HasValue ? Options.AsNative(&optionsValue) : null));
        }

        /// <summary>Drops a delivery, with no event.</summary>
        public void Cancel(ulong id)
        {
            Check(ww_deliveries_cancel(Handle, id));
        }

        /// <summary>Runs every timer down. One that expires is removed.</summary>
        public void Step(double seconds)
        {
            Check(ww_deliveries_step(Handle, seconds));
        }

        /// <summary>
        /// Says where the courier is, or is above. An edit is measured from the position last reported.
        /// </summary>
        public void ReportPosition(ulong id, Vec3 position)
        {
            Check(ww_deliveries_report_position(Handle, id, position.Native));
        }

        /// <summary>Says that the courier has picked the package up here.</summary>
        public void ReportPickup(ulong id, Vec3 position)
        {
            Check(ww_deliveries_report_pickup(Handle, id, position.Native));
        }

        /// <summary>
        /// Says that the courier has let go of the package here. If it lands within a step or a body's width of a
        /// destination, that ends the delivery.
        /// </summary>
        public void ReportDrop(ulong id, Vec3 position)
        {
            Check(ww_deliveries_report_drop(Handle, id, position.Native));
        }

        /// <summary>Moves a timer by what edits have done to its route, when <c>FollowsEdits</c> is 0.</summary>
        public void Requote(ulong id)
        {
            Check(ww_deliveries_requote(Handle, id));
        }

        /// <summary>Describes a running delivery.</summary>
        public DeliveryState GetState(ulong id)
        {
            var stateFound = new DeliveryState { size = (uint)sizeof(DeliveryState) };
            Check(ww_deliveries_get_state(Handle, id, (WwDeliveryState*)&stateFound));
            return stateFound;
        }

        /// <summary>Takes the oldest events, as many as fit. Gives how many it took.</summary>
        public int PollEvents(Span<DeliveryEvent> into)
        {
            uint count;
            ulong dropped;
            fixed (DeliveryEvent* intoAt = into)
            {
                Check(
                    ww_deliveries_poll_events(Handle, (WwDeliveryEvent*)intoAt, (uint)sizeof(DeliveryEvent),
                    (uint)into.Length, &count, &dropped));
            }
            DroppedEvents = dropped;
            return (int)count;
        }

        /// <summary>
        /// Says how long a real trip took on a <c>Leg</c>. The time on lifts is taken out, and the rest gives a speed.
        /// </summary>
        public void ReportTrip(Leg leg, Vec3 from, Vec3 to, Mover? mover, double seconds)
        {
            var moverValue = mover.GetValueOrDefault();
            Check(
                ww_deliveries_report_trip(Handle, (uint)leg, from.Native, to.Native,
                mover.HasValue ? Options.AsNative(&moverValue) : null, seconds));
        }

        /// <summary>Says how long one real use of a helper edge took.</summary>
        public void ReportHelperEdge(ulong edge, double seconds)
        {
            Check(ww_deliveries_report_helper_edge(Handle, edge, seconds));
        }

        /// <summary>The speed that has been measured for a <c>Leg</c>, if there is one.</summary>
        public bool TryMeasuredSpeed(Leg leg, out float speed)
        {
            float speedFound = default;
            var status = ww_deliveries_measured_speed(Handle, (uint)leg, &speedFound);
            speed = speedFound;
            return Succeeded(status, Status.NotReady);
        }

        /// <summary>The time that has been measured for a helper edge, if there is one.</summary>
        public bool TryMeasuredTime(ulong edge, out double seconds)
        {
            double secondsFound = default;
            var status = ww_deliveries_measured_time(Handle, edge, &secondsFound);
            seconds = secondsFound;
            return Succeeded(status, Status.NotReady);
        }

        /// <summary>A hash of the timers and estimates. Two games that differ here have gone out of step.</summary>
        public ulong Checksum()
        {
            ulong checksumFound = default;
            Check(ww_deliveries_checksum(Handle, &checksumFound));
            return checksumFound;
        }

        /// <summary>Notes how running timers and calibration are now.</summary>
        public void TakeSnapshot(Snapshot snapshot)
        {
            Check(ww_deliveries_take_snapshot(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>
        /// Puts running timers and calibration back as they were in a snapshot. Roll the grid back first, if it has
        /// been edited.
        /// </summary>
        public void RollBack(Snapshot snapshot)
        {
            Check(ww_deliveries_roll_back(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>
        /// Saves running timers and calibration. Gives how many there are; an empty span only counts them.
        /// </summary>
        public int Save(Span<byte> into)
        {
            uint count;
            fixed (byte* intoAt = into)
            {
                Check(ww_deliveries_save(Handle, intoAt, (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Saves running timers and calibration.</summary>
        public byte[] Save()
        {
            return Library.ReadAll<byte>(into => Save(into));
        }

        /// <summary>
        /// Makes a new object from a save of running timers and calibration. The grid must be as it was then.
        /// </summary>
        public static Deliveries Load(NavGrid grid, ReadOnlySpan<byte> bytes)
        {
            Library.CheckVersion();
            WwDeliveries made;
            fixed (byte* bytesAt = bytes.Items())
            {
                Library.Check(ww_deliveries_load(grid.Handle, bytesAt, (uint)bytes.Length, &made));
            }
            GC.KeepAlive(grid);
            return new Deliveries(made.id, grid);
        }

        /// <summary>
        /// Puts running timers and calibration back as saved, keeping the handle. Restore the grid first.
        /// </summary>
        public void Restore(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* bytesAt = bytes.Items())
            {
                Check(ww_deliveries_restore(Handle, bytesAt, (uint)bytes.Length));
            }
        }

        /// <summary>
        /// Goes over to a grid that replaces its own, which must still be there. Every delivery keeps its id, its
        /// places in the world and its timer, which follows the new ground as it would an edit. It is refused if the
        /// grid lacks the body of a courier.
        /// </summary>
        public void MoveTo(NavGrid grid)
        {
            Check(ww_deliveries_move_to(Handle, grid.Handle));
            GC.KeepAlive(grid);
            BindTo(grid);
        }
    }
}
