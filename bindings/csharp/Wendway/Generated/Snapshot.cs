// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>
    /// One moment of a grid, a graph or a system. Unlike a save it cannot leave the process, and it is far quicker to
    /// take and to go back to. Reuse one, and it reuses its memory.
    /// </summary>
    public sealed unsafe partial class Snapshot : NativeObject
    {
        private Snapshot(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_snapshot_destroy(new WwSnapshot { id = id }))
        {
        }

        internal WwSnapshot Handle => new WwSnapshot { id = Id };

        /// <summary>Makes an empty snapshot.</summary>
        public static Snapshot Create()
        {
            Library.CheckVersion();
            WwSnapshot made;
            Library.Check(ww_snapshot_create(&made));
            return new Snapshot(made.id, null);
        }
    }
}
