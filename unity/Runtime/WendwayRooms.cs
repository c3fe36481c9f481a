using System;
using UnityEngine;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>The rooms of a grid. Walls, fences and tagged doors part them.</summary>
    [AddComponentMenu("Wendway/Rooms")]
    public sealed class WendwayRooms : MonoBehaviour
    {
        [Tooltip("With none, it takes the one above it, or else the one that is enabled in the scene.")]
        public WendwayGrid grid;

        [Tooltip("Ground with any of these tags is a door, which is in no room. It is read when the rooms are first found.")]
        public uint doorTags;

        private readonly GridFinder finder = new GridFinder();
        private readonly SystemSlot<Rooms> slot = new SystemSlot<Rooms>();
        private readonly RoomEvent[] events = new RoomEvent[16];
        private readonly Func<NavGrid, Rooms> make;

        /// <summary>Unity calls this.</summary>
        public WendwayRooms() => make = level => Rooms.Create(level, doorTags);

        /// <summary>Raised when an edit has split a room or joined two.</summary>
        public event Action<RoomEvent> Happened;

        /// <summary>The rooms themselves. They are found again, with new ids, when the grid gets new cells.</summary>
        public Rooms Rooms => slot.On(finder.Require(this, grid).Grid, make);

        /// <summary>The room at a position. Its id is 0 if there is none.</summary>
        public Room RoomAt(Vector3 position) => Rooms.RoomAt(position.ToVec3());

        private void Update()
        {
            var level = finder.Find(this, grid);
            if (level == null || !level.TryOpen(out var opened))
            {
                return;
            }
            for (var count = events.Length; count == events.Length;)
            {
                count = slot.On(opened, make).PollEvents(events);
                for (var index = 0; index < count; index++)
                {
                    Happened?.Invoke(events[index]);
                }
            }
        }

        private void OnDestroy() => slot.Dispose();
    }
}
