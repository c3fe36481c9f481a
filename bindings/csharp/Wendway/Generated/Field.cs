// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>
    /// The time between every floor and the nearest of some places. It notices edits by itself and repairs what they
    /// changed. Reading it first finishes any work that is left, so advance it until done if a frame must not wait.
    /// </summary>
    public sealed unsafe partial class Field : NativeObject
    {
        private Field(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_field_destroy(new WwField { id = id }))
        {
        }

        internal WwField Handle => new WwField { id = Id };

        /// <summary>Makes an empty field on a grid.</summary>
        public static Field Create(NavGrid grid)
        {
            Library.CheckVersion();
            WwField made;
            Library.Check(ww_field_create(grid.Handle, &made));
            GC.KeepAlive(grid);
            return new Field(made.id, grid);
        }

        /// <summary>Works until the budget is spent. Gives whether the field is exact.</summary>
        public bool Advance(ulong budget)
        {
            uint doneFound = default;
            Check(ww_field_advance(Handle, budget, &doneFound));
            return doneFound != 0;
        }

        /// <summary>The seconds between a position and the nearest place, or <c>Status.NoRoute</c>.</summary>
        public double TimeAt(Vec3 position)
        {
            double secondsFound = default;
            Check(ww_field_time_at(Handle, position.Native, &secondsFound));
            return secondsFound;
        }

        /// <summary>As <c>TimeAt</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TryTimeAt(Vec3 position, out double seconds)
        {
            double secondsFound = default;
            var status = ww_field_time_at(Handle, position.Native, &secondsFound);
            seconds = secondsFound;
            return Succeeded(status, Status.NoRoute);
        }

        /// <summary>As <c>TimeAt</c> for these positions. One without a route does not fail the call.</summary>
        public void TimesAt(ReadOnlySpan<Vec3> positions, Span<TripTime> times)
        {
            Library.CheckRoom(times.Length, positions.Length, nameof(times));
            fixed (Vec3* positionsAt = positions.Items())
            fixed (TripTime* timesAt = times)
            {
                Check(ww_field_times_at(Handle, (WwVec3*)positionsAt, (uint)positions.Length, (WwTime*)timesAt));
            }
        }

        /// <summary>The next step from a position toward the nearest place, or <c>Status.NoRoute</c>.</summary>
        public NextStep NextStep(Vec3 position)
        {
            var stepFound = new NextStep { size = (uint)sizeof(NextStep) };
            Check(ww_field_next_step(Handle, position.Native, (WwNextStep*)&stepFound));
            return stepFound;
        }

        /// <summary>As <c>NextStep</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TryNextStep(Vec3 position, out NextStep step)
        {
            var stepFound = new NextStep { size = (uint)sizeof(NextStep) };
            var status = ww_field_next_step(Handle, position.Native, (WwNextStep*)&stepFound);
            step = stepFound;
            return Succeeded(status, Status.NoRoute);
        }

        /// <summary>
        /// Lists every floor that a field reaches, by rising x, then y, then z. Gives how many there are; an empty span
        /// only counts them.
        /// </summary>
        public int ListReached(Span<Reached> into)
        {
            uint count;
            fixed (Reached* intoAt = into)
            {
                Check(
                    ww_field_list_reached(Handle, (WwReached*)intoAt, (uint)sizeof(Reached), (uint)into.Length,
                    &count));
            }
            return (int)count;
        }

        /// <summary>Lists every floor that a field reaches, by rising x, then y, then z.</summary>
        public Reached[] ListReached()
        {
            return Library.ReadAll<Reached>(into => ListReached(into));
        }
    }
}
