// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>Holds routes over a graph, best first. They keep their shape when the graph changes.</summary>
    public sealed unsafe partial class Plan : NativeObject
    {
        private Plan(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_plan_destroy(new WwPlan { id = id }))
        {
        }

        internal WwPlan Handle => new WwPlan { id = Id };

        /// <summary>Makes a plan with no routes.</summary>
        public static Plan Create()
        {
            Library.CheckVersion();
            WwPlan made;
            Library.Check(ww_plan_create(&made));
            return new Plan(made.id, null);
        }

        /// <summary>Lists a plan's routes. Gives how many there are; an empty span only counts them.</summary>
        public int ListRoutes(Span<PlannedRoute> into)
        {
            uint count;
            fixed (PlannedRoute* intoAt = into)
            {
                Check(
                    ww_plan_list_routes(Handle, (WwPlannedRoute*)intoAt, (uint)sizeof(PlannedRoute), (uint)into.Length,
                    &count));
            }
            return (int)count;
        }

        /// <summary>Lists a plan's routes.</summary>
        public PlannedRoute[] ListRoutes()
        {
            return Library.ReadAll<PlannedRoute>(into => ListRoutes(into));
        }

        /// <summary>
        /// Lists the stops of a plan's route number <c>index</c>. Gives how many there are; an empty span only counts
        /// them.
        /// </summary>
        public int ListStops(uint index, Span<Stop> into)
        {
            uint count;
            fixed (Stop* intoAt = into)
            {
                Check(
                    ww_plan_list_stops(Handle, index, (WwStop*)intoAt, (uint)sizeof(Stop), (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Lists the stops of a plan's route number <c>index</c>.</summary>
        public Stop[] ListStops(uint index)
        {
            return Library.ReadAll<Stop>(into => ListStops(index, into));
        }

        /// <summary>
        /// The position and the heading so far along a plan's route number <c>index</c>. Distances beyond an end give
        /// that end.
        /// </summary>
        public Vec3 Sample(uint index, double distance, out Vec3 heading)
        {
            Vec3 positionFound = default;
            Vec3 headingFound = default;
            Check(ww_plan_sample(Handle, index, distance, (WwVec3*)&positionFound, (WwVec3*)&headingFound));
            heading = headingFound;
            return positionFound;
        }

        /// <summary>
        /// As <c>Sample</c> with the corners rounded, so that the heading never jumps. Each turn begins <c>radius</c>
        /// before its corner and ends as far after it.
        /// </summary>
        public Vec3 SampleRounded(uint index, double distance, float radius, out Vec3 heading)
        {
            Vec3 positionFound = default;
            Vec3 headingFound = default;
            Check(
                ww_plan_sample_rounded(Handle, index, distance, radius, (WwVec3*)&positionFound,
                (WwVec3*)&headingFound));
            heading = headingFound;
            return positionFound;
        }
    }
}
