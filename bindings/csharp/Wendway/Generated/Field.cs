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

        /// <summary>The index of the place that a field leads to from a position, or <c>Status.NoRoute</c>.</summary>
        public uint PlaceAt(Vec3 position)
        {
            uint indexFound = default;
            Check(ww_field_place_at(Handle, position.Native, &indexFound));
            return indexFound;
        }

        /// <summary>As <c>PlaceAt</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TryPlaceAt(Vec3 position, out uint index)
        {
            uint indexFound = default;
            var status = ww_field_place_at(Handle, position.Native, &indexFound);
            index = indexFound;
            return Succeeded(status, Status.NoRoute);
        }

        /// <summary>
        /// Adds a place, with a time that is added to every trip to it, and repairs only the floors that are nearer to
        /// it. Its index is the lowest that is free.
        /// </summary>
        public uint AddPlace(Vec3 place, double startSeconds)
        {
            uint indexFound = default;
            Check(ww_field_add_place(Handle, place.Native, startSeconds, &indexFound));
            return indexFound;
        }

        /// <summary>
        /// Removes a place, and repairs only the floors that led to it. The others keep their indexes.
        /// </summary>
        public void RemovePlace(uint index)
        {
            Check(ww_field_remove_place(Handle, index));
        }

        /// <summary>
        /// Lists the places in a field that none of <c>hiddenFrom</c> sees and, if there are any <c>targets</c>, that
        /// see one of those, nearest first. All are given by their feet. Start the field outward from the mover, within
        /// the seconds that it may take. Gives how many there are; an empty span only counts them.
        /// </summary>
        public int ListCover(
            ReadOnlySpan<Vec3> hiddenFrom, ReadOnlySpan<Vec3> targets, CoverOptions? options, Span<Cover> into)
        {
            var optionsValue = options.GetValueOrDefault();
            uint count;
            fixed (Vec3* hiddenFromAt = hiddenFrom.Items())
            fixed (Vec3* targetsAt = targets.Items())
            fixed (Cover* intoAt = into)
            {
                Check(
                    ww_field_list_cover(Handle, (WwVec3*)hiddenFromAt, (uint)hiddenFrom.Length, (WwVec3*)targetsAt,
                    (uint)targets.Length, options.HasValue ? Options.AsNative(&optionsValue) : null, (WwCover*)intoAt,
                    (uint)sizeof(Cover), (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>
        /// Lists the places in a field that none of <c>hiddenFrom</c> sees and, if there are any <c>targets</c>, that
        /// see one of those, nearest first. All are given by their feet. Start the field outward from the mover, within
        /// the seconds that it may take.
        /// </summary>
        public Cover[] ListCover(
            ReadOnlySpan<Vec3> hiddenFrom, ReadOnlySpan<Vec3> targets, CoverOptions? options = null)
        {
            var hiddenFromCopy = hiddenFrom.ToArray();
            var targetsCopy = targets.ToArray();
            return Library.ReadAll<Cover>(into => ListCover(hiddenFromCopy, targetsCopy, options, into));
        }
    }
}
