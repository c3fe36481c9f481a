// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>Plans convoy routes on a graph, and remembers recent ones so that the next differ.</summary>
    public sealed unsafe partial class Convoys : NativeObject
    {
        private Convoys(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_convoys_destroy(new WwConvoys { id = id }))
        {
        }

        internal WwConvoys Handle => new WwConvoys { id = Id };

        /// <summary>Makes a convoy planner on a graph.</summary>
        public static Convoys Create(Graph graph)
        {
            Library.CheckVersion();
            WwConvoys made;
            Library.Check(ww_convoys_create(graph.Handle, &made));
            GC.KeepAlive(graph);
            return new Convoys(made.id, graph);
        }

        /// <summary>
        /// Notes that a plan's route number <c>index</c> was driven. Later plans repeat none of the last sixteen, if
        /// the graph has another route of about the wanted length.
        /// </summary>
        public void Remember(Plan plan, uint index)
        {
            Check(ww_convoys_remember(Handle, plan.Handle, index));
            GC.KeepAlive(plan);
        }

        /// <summary>A hash of what a planner remembers. Two games that differ here have gone out of step.</summary>
        public ulong Checksum()
        {
            ulong checksumFound = default;
            Check(ww_convoys_checksum(Handle, &checksumFound));
            return checksumFound;
        }

        /// <summary>Notes how a convoy planner is now.</summary>
        public void TakeSnapshot(Snapshot snapshot)
        {
            Check(ww_convoys_take_snapshot(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>
        /// Puts a convoy planner back as it was in a snapshot. Roll the graph back first, if it has been edited.
        /// </summary>
        public void RollBack(Snapshot snapshot)
        {
            Check(ww_convoys_roll_back(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>
        /// Saves what a convoy planner remembers. Gives how many there are; an empty span only counts them.
        /// </summary>
        public int Save(Span<byte> into)
        {
            uint count;
            fixed (byte* intoAt = into)
            {
                Check(ww_convoys_save(Handle, intoAt, (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Saves what a convoy planner remembers.</summary>
        public byte[] Save()
        {
            return Library.ReadAll<byte>(into => Save(into));
        }

        /// <summary>
        /// Makes a new object from a save of what a convoy planner remembers. The graph must be as it was then.
        /// </summary>
        public static Convoys Load(Graph graph, ReadOnlySpan<byte> bytes)
        {
            Library.CheckVersion();
            WwConvoys made;
            fixed (byte* bytesAt = bytes.Items())
            {
                Library.Check(ww_convoys_load(graph.Handle, bytesAt, (uint)bytes.Length, &made));
            }
            GC.KeepAlive(graph);
            return new Convoys(made.id, graph);
        }

        /// <summary>
        /// Puts what a convoy planner remembers back as saved, keeping the handle. Restore the graph first.
        /// </summary>
        public void Restore(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* bytesAt = bytes.Items())
            {
                Check(ww_convoys_restore(Handle, bytesAt, (uint)bytes.Length));
            }
        }
    }
}
