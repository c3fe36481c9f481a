using System;
using UnityEngine;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>
    /// Makes a moving object a lift or a ferry between some stops. Characters wait at a stop, board when it is there, ride and
    /// step off. Your code moves it, and has it stay at each stop for a moment.
    /// </summary>
    [AddComponentMenu("Wendway/Vehicle")]
    public sealed class WendwayVehicle : MonoBehaviour
    {
        [Tooltip("With none, it takes the one above it, or else the one that is enabled in the scene.")]
        public WendwayGrid grid;

        [Tooltip("The size of its box.")]
        public Vector3 size = Vector3.one;

        [Tooltip("Where characters wait: places in the world, on the ground beside where it stops.")]
        public Vector3[] stops = Array.Empty<Vector3>();

        [Tooltip("How long it takes from one stop to the next.")]
        public float seconds = 3;

        [Tooltip("The seconds from one of its calls at a stop to the next, or 0 if it has no timetable.")]
        public float period;

        [Tooltip("The seconds that it stays at a stop, if it has a timetable.")]
        public float stay;

        [Tooltip("How many of a swarm's agents it takes between two stops, or 0 for as many as fit.")]
        public uint capacity;

        [Tooltip("Its tags, which a mover may be barred from.")]
        public uint tags;

        private readonly VehicleSlot slot = new VehicleSlot();
        private readonly GridFinder finder = new GridFinder();

        /// <summary>Its id on the grid, or 0.</summary>
        public ulong Id => slot.Id;

        /// <summary>Those that are enabled, so that a grid can take in new ones before a query.</summary>
        internal static Rota<WendwayVehicle> All { get; } = new Rota<WendwayVehicle>(vehicle =>
        {
            vehicle.Apply();
            return false;
        });

        /// <summary>Tells the grid where it is now, as it does by itself in every physics step and frame.</summary>
        public void Apply()
        {
            var level = finder.Find(this, grid);
            if (level == null || level.IsBusy || !level.TryOpen(out var opened))
            {
                return;
            }
            var leg = HelperEdge.Default;
            leg.Price = seconds;
            leg.Period = period;
            leg.Stay = stay;
            leg.Capacity = capacity;
            leg.Tags = tags;
            var shape = Boxes.On(opened, transform.localToWorldMatrix.ToNumerics(), size.ToVec3(), level.Is2D);
            shape.Extent.Y = level.Is2D && !opened.GetInfo().IsSideView ? 0 : shape.Extent.Y;
            try
            {
                slot.Put(opened, shape, stops.AsVec3(), leg);
            }
            catch (WendwayException error)
            {
                Debug.LogError($"{name}: {error.Message}", this);
            }
        }

        private void OnEnable() => All.Add(this);

        private void FixedUpdate() => Apply();

        private void LateUpdate() => Apply();

        private void OnDisable()
        {
            All.Remove(this);
            slot.Remove();
        }

        private void OnDrawGizmos()
        {
            Gizmos.color = Color.yellow;
            for (var index = 1; index < stops.Length; index++)
            {
                Gizmos.DrawLine(stops[index - 1], stops[index]);
            }
            Gizmos.matrix = transform.localToWorldMatrix;
            Gizmos.DrawWireCube(Vector3.zero, size);
        }
    }
}
