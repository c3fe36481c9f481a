using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Wendway.Scenes
{
    public sealed partial class Navigator
    {
        private const uint Format = 1;

        private Follower OwnFollower =>
            (steerer as LoneSteerer)?.Follower
            ?? throw new WendwayException(Wendway.Status.InvalidArgument, "an agent in a swarm is saved and rolled back with that swarm");

        /// <summary>All that affects what it does next, as bytes. What the game configures is not among that.</summary>
        public byte[] Save()
        {
            using var stream = new MemoryStream();
            using var writer = new BinaryWriter(stream);
            writer.Write(Format);
            motion.Write(writer);
            writer.Write(OwnFollower.Save());
            return stream.ToArray();
        }

        /// <summary>Puts it back as it was saved. The grid must be as it was then.</summary>
        public void Restore(byte[] bytes)
        {
            using var reader = new BinaryReader(new MemoryStream(bytes));
            try
            {
                var saved = reader.ReadUInt32() == Format ? Motion.Read(reader) : throw new EndOfStreamException();
                OwnFollower.Restore(bytes.AsSpan((int)reader.BaseStream.Position));
                motion = saved;
            }
            catch (EndOfStreamException)
            {
                throw new WendwayException(Wendway.Status.BadSave, "the bytes are not the save of a navigator");
            }
        }

        /// <summary>Notes how it is now.</summary>
        public void TakeSnapshot(NavigatorSnapshot snapshot)
        {
            OwnFollower.TakeSnapshot(snapshot.Follower);
            snapshot.Motion = motion;
        }

        /// <summary>Puts it back as it was in a snapshot. Roll the grid back first, if it has been edited.</summary>
        public void RollBack(NavigatorSnapshot snapshot)
        {
            OwnFollower.RollBack(snapshot.Follower);
            motion = snapshot.Motion;
        }

        /// <summary>What it knows beside its follower.</summary>
        internal struct Motion
        {
            public Vec3 Position;
            public GridPose Pose;
            public Vec3? Destination;
            public bool IsStopped;
            public FollowerEvents Unreported;
            public Steering Wanted;
            public Steering Outlook;
            public bool HasOutlook;

            public static Motion Read(BinaryReader reader) => new()
            {
                Position = Take<Vec3>(reader),
                Pose = Take<GridPose>(reader),
                Destination = reader.ReadBoolean() ? Take<Vec3>(reader) : null,
                IsStopped = reader.ReadBoolean(),
                Unreported = (FollowerEvents)reader.ReadUInt32(),
                Wanted = Take<Steering>(reader),
                Outlook = Take<Steering>(reader),
                HasOutlook = reader.ReadBoolean(),
            };

            public readonly void Write(BinaryWriter writer)
            {
                Put(writer, Position);
                Put(writer, Pose);
                writer.Write(Destination.HasValue);
                if (Destination is Vec3 destination)
                {
                    Put(writer, destination);
                }
                writer.Write(IsStopped);
                writer.Write((uint)Unreported);
                Put(writer, Wanted);
                Put(writer, Outlook);
                writer.Write(HasOutlook);
            }

            /// <summary>With its length, as the library's structs may gain fields.</summary>
            private static void Put<T>(BinaryWriter writer, T value)
                where T : unmanaged
            {
                var bytes = MemoryMarshal.AsBytes(new[] { value }.AsSpan()).ToArray();
                writer.Write((ushort)bytes.Length);
                writer.Write(bytes);
            }

            private static T Take<T>(BinaryReader reader)
                where T : unmanaged
            {
                var value = new T[1];
                var room = MemoryMarshal.AsBytes(value.AsSpan());
                var bytes = reader.ReadBytes(reader.ReadUInt16());
                bytes.AsSpan(0, Math.Min(bytes.Length, room.Length)).CopyTo(room);
                return value[0];
            }
        }
    }
}
