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
        [Tooltip("With none, it takes the one above it, or else any in the scene.")]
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

        /// <summary>Its id on the grid, or 0.</summary>
        public ulong Id => slot.Id;

        /// <summary>Tells the grid where it is now, as it does by itself in every physics step and frame.</summary>
        public void Apply()
        {
            grid = grid != null ? grid : GetComponentInParent<WendwayGrid>();
            grid = grid != null ? grid : Array.Find(Resources.FindObjectsOfTypeAll<WendwayGrid>(), found => found.isActiveAndEnabled);
            if (grid == null || !grid.isActiveAndEnabled)
            {
                return;
            }
            var leg = HelperEdge.Default;
            leg.Price = seconds;
            leg.Period = period;
            leg.Stay = stay;
            leg.Capacity = capacity;
            leg.Tags = tags;
            var shape = Boxes.On(grid.Grid, transform.localToWorldMatrix.ToNumerics(), size.ToVec3(), grid.Is2D);
            shape.Extent.Y = grid.Is2D && !grid.Grid.GetInfo().IsSideView ? 0 : shape.Extent.Y;
            try
            {
                slot.Put(grid.Grid, shape, stops.AsVec3(), leg);
            }
            catch (WendwayException error)
            {
                Debug.LogError($"{name}: {error.Message}", this);
            }
        }

        private void FixedUpdate() => Apply();

        private void LateUpdate() => Apply();

        private void OnDisable() => slot.Remove();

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
