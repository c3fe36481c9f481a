using System.Diagnostics;

namespace Wendway.Scenes
{
    /// <summary>The time that one frame gives to work that can wait.</summary>
    internal readonly struct Slice
    {
        private readonly long end;

        private Slice(long end) => this.end = end;

        public static Slice Endless => new(long.MaxValue);

        /// <summary>Two milliseconds from now.</summary>
        public static Slice OfAFrame => new(Stopwatch.GetTimestamp() + (Stopwatch.Frequency / 500));

        public bool IsOver => Stopwatch.GetTimestamp() >= end;
    }
}
