using System.Runtime.InteropServices;

namespace Wendway
{
    /// <summary>What an errand should take and pay.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct QuoteInfo
    {
        internal uint size;
        /// <summary>base reward × difficulty.</summary>
        public float Reward;
        /// <summary>(fetch time + carry time + buffer) × difficulty, in seconds.</summary>
        public double Timer;
        /// <summary>The time from the courier to the package.</summary>
        public double FetchSeconds;
        /// <summary>The time from there to the destination.</summary>
        public double CarrySeconds;
        /// <summary>Which courier goes.</summary>
        public uint Courier;
        /// <summary>Which destination is the quickest.</summary>
        public uint Destination;
    }
}
