// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>
    /// Threads that any number of swarms can step on, and bakes run on. The library starts no others.
    /// </summary>
    public sealed unsafe partial class Workers : NativeObject
    {
        private Workers(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_workers_destroy(new WwWorkers { id = id }))
        {
        }

        internal WwWorkers Handle => new WwWorkers { id = Id };

        /// <summary>Starts from 1 to 256 threads.</summary>
        public static Workers Create(uint threadCount)
        {
            Library.CheckVersion();
            WwWorkers made;
            Library.Check(ww_workers_create(threadCount, &made));
            return new Workers(made.id, null);
        }
    }
}
