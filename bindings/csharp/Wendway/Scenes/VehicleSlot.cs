using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Wendway.Scenes
{
    /// <summary>Keeps a vehicle, and a helper edge between each two of its stops, in step with a scene object.</summary>
    public sealed class VehicleSlot
    {
        private readonly FeatureSlot floor = new();
        private readonly List<FeatureSlot> edges = new();

        /// <summary>The vehicle's id, or 0 while it is on no grid.</summary>
        public ulong Id => floor.Id;

        /// <summary>
        /// Adds the vehicle or moves it. <paramref name="leg"/> has the seconds from one stop to the next, the timetable, the
        /// capacity and the tags. What is bad throws only the first time.
        /// </summary>
        public void Put(NavGrid onto, Shape shape, ReadOnlySpan<Vec3> stops, HelperEdge leg)
        {
            var vehicle = ExtraFloor.Default;
            vehicle.Shape = shape;
            vehicle.IsVehicle = true;
            floor.Put(onto, Edit.Put(vehicle));
            var count = 0;
            for (var second = 1; second < stops.Length && Id != 0; second++)
            {
                for (var first = 0; first < second; first++)
                {
                    var edge = leg;
                    edge.From = At(stops, first);
                    edge.To = At(stops, second);
                    edge.Price = leg.Price * (second - first);
                    edge.TwoWay = true;
                    edge.Vehicle = Id;
                    Slot(count++).Put(onto, Edit.Put(edge));
                }
            }
            RemoveEdgesFrom(count);
        }

        /// <summary>Takes it off its grid, if that is still there.</summary>
        public void Remove()
        {
            RemoveEdgesFrom(0);
            floor.Remove();
        }

        // Mono lacks a read-only span's indexer.
        private static Vec3 At(ReadOnlySpan<Vec3> stops, int index) => MemoryMarshal.GetReference(stops.Slice(index));

        private FeatureSlot Slot(int index)
        {
            if (index == edges.Count)
            {
                edges.Add(new FeatureSlot());
            }
            return edges[index];
        }

        private void RemoveEdgesFrom(int first)
        {
            for (var index = first; index < edges.Count; index++)
            {
                edges[index].Remove();
            }
            edges.RemoveRange(first, edges.Count - first);
        }
    }
}
