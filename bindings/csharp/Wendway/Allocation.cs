using System;
using System.Diagnostics;
using System.Threading;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>A handle, and the memory behind it. The collector cannot see that, and would be in no hurry to free it.</summary>
    internal sealed unsafe class Allocation
    {
        /// <summary>Most objects are filled by their first calls, so each of those is followed by a weighing.</summary>
        private const int FirstCalls = 16;

        /// <summary>After those, weighing takes at most one part in so many of the time.</summary>
        private const int Thrift = 1000;

        private const long Freed = -1;

        private readonly Func<ulong, int> destroy;
        private long told;
        private long nextWeighing;
        private int weighings;

        public Allocation(ulong id, Func<ulong, int> destroy)
        {
            Id = id;
            this.destroy = destroy;
        }

        public ulong Id { get; }

        public long Bytes => Math.Max(Interlocked.Read(ref told), 0);

        public void TellTheCollector()
        {
            var start = Stopwatch.GetTimestamp();
            if (weighings >= FirstCalls && start < Interlocked.Read(ref nextWeighing))
            {
                return;
            }
            ulong bytes;
            var isAlive = ww_object_bytes(Id, &bytes) == (int)Status.Ok;
            var end = Stopwatch.GetTimestamp();
            // A wait for the object's lock must not put the next one off for long.
            Interlocked.Exchange(ref nextWeighing, end + Math.Min((end - start) * Thrift, Stopwatch.Frequency));
            weighings = Math.Min(weighings + 1, FirstCalls);
            var before = Interlocked.Read(ref told);
            if (isAlive && before != Freed && Interlocked.CompareExchange(ref told, (long)bytes, before) == before)
            {
                ChangePressure((long)bytes - before);
            }
        }

        public void Free()
        {
            destroy(Id);
            ChangePressure(-Interlocked.Exchange(ref told, Freed));
        }

        private static void ChangePressure(long change)
        {
            // A 32-bit runtime refuses more than an int at a time.
            for (var left = Math.Abs(change); left > 0; left -= int.MaxValue)
            {
                if (change > 0)
                {
                    GC.AddMemoryPressure(Math.Min(left, int.MaxValue));
                }
                else
                {
                    GC.RemoveMemoryPressure(Math.Min(left, int.MaxValue));
                }
            }
        }
    }
}
