// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>The rooms of one grid. Every call first takes in the edits since the last.</summary>
    public sealed unsafe partial class Rooms : NativeObject
    {
        private Rooms(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_rooms_destroy(new WwRooms { id = id }))
        {
        }

        internal WwRooms Handle => new WwRooms { id = Id };

        /// <summary>How many events a full queue had lost by the last <c>PollEvents</c>.</summary>
        public ulong DroppedEvents { get; private set; }

        /// <summary>
        /// Finds the rooms of a grid. Every fence parts two, and so does ground with any of <c>doorTags</c>, which is
        /// in no room itself.
        /// </summary>
        public static Rooms Create(NavGrid grid, uint doorTags)
        {
            Library.CheckVersion();
            WwRooms made;
            Library.Check(ww_rooms_create(grid.Handle, doorTags, &made));
            GC.KeepAlive(grid);
            return new Rooms(made.id, grid);
        }

        /// <summary>
        /// Reads the room at a position. Where there is no floor to snap to, or in a door, its id is 0.
        /// </summary>
        public Room RoomAt(Vec3 position)
        {
            Room roomFound = default;
            Check(ww_rooms_room_at(Handle, position.Native, (WwRoom*)&roomFound, (uint)sizeof(Room)));
            return roomFound;
        }

        /// <summary>
        /// Lists every room, in rising order of id. Gives how many there are; an empty span only counts them.
        /// </summary>
        public int ListRooms(Span<Room> into)
        {
            uint count;
            fixed (Room* intoAt = into)
            {
                Check(ww_rooms_list_rooms(Handle, (WwRoom*)intoAt, (uint)sizeof(Room), (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Lists every room, in rising order of id.</summary>
        public Room[] ListRooms()
        {
            return Library.ReadAll<Room>(into => ListRooms(into));
        }

        /// <summary>Takes the oldest splits and joins, as many as fit. Gives how many it took.</summary>
        public int PollEvents(Span<RoomEvent> into)
        {
            uint count;
            ulong dropped;
            fixed (RoomEvent* intoAt = into)
            {
                Check(
                    ww_rooms_poll_events(Handle, (WwRoomEvent*)intoAt, (uint)sizeof(RoomEvent), (uint)into.Length,
                    &count, &dropped));
            }
            DroppedEvents = dropped;
            return (int)count;
        }

        /// <summary>A hash of the rooms. Two games that differ here have gone out of step.</summary>
        public ulong Checksum()
        {
            ulong checksumFound = default;
            Check(ww_rooms_checksum(Handle, &checksumFound));
            return checksumFound;
        }

        /// <summary>Notes how rooms are now.</summary>
        public void TakeSnapshot(Snapshot snapshot)
        {
            Check(ww_rooms_take_snapshot(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>
        /// Puts rooms back as they were in a snapshot. Roll the grid back first, if it has been edited.
        /// </summary>
        public void RollBack(Snapshot snapshot)
        {
            Check(ww_rooms_roll_back(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>Saves rooms. Gives how many there are; an empty span only counts them.</summary>
        public int Save(Span<byte> into)
        {
            uint count;
            fixed (byte* intoAt = into)
            {
                Check(ww_rooms_save(Handle, intoAt, (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Saves rooms.</summary>
        public byte[] Save()
        {
            return Library.ReadAll<byte>(into => Save(into));
        }

        /// <summary>Makes a new object from a save of rooms. The grid must be as it was then.</summary>
        public static Rooms Load(NavGrid grid, ReadOnlySpan<byte> bytes)
        {
            Library.CheckVersion();
            WwRooms made;
            fixed (byte* bytesAt = bytes.Items())
            {
                Library.Check(ww_rooms_load(grid.Handle, bytesAt, (uint)bytes.Length, &made));
            }
            GC.KeepAlive(grid);
            return new Rooms(made.id, grid);
        }

        /// <summary>Puts rooms back as saved, keeping the handle. Restore the grid first.</summary>
        public void Restore(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* bytesAt = bytes.Items())
            {
                Check(ww_rooms_restore(Handle, bytesAt, (uint)bytes.Length));
            }
        }
    }
}
