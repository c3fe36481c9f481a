using System.Runtime.InteropServices;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>What kind of convoy route is wanted.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct ConvoyRequest
    {
        internal uint size;
        /// <summary>About how long it should be.</summary>
        public float Length;
        /// <summary>The same request on the same graph gives the same routes.</summary>
        public ulong Seed;
        /// <summary>The node where it starts, or 0 for any start node.</summary>
        public ulong Start;
        /// <summary>The node where it ends, or 0 for any end node.</summary>
        public ulong End;
        /// <summary>A <c>ConvoyStrategy</c> value.</summary>
        public ConvoyStrategy Strategy;
        internal uint candidates;
        internal uint best;
        internal uint isOnRoad;
        /// <summary>Where on the road it is.</summary>
        public Vec3 Position;
        /// <summary>Against missing the wanted length. Default 6.</summary>
        public float LengthErrorWeight;
        /// <summary>For keeping near the centre. Default 1.</summary>
        public float CentralityWeight;
        /// <summary>For ending far from the start. Default 1.</summary>
        public float SeparationWeight;
        /// <summary>Against sharp turns. Default 0.5.</summary>
        public float SharpTurnsWeight;
        /// <summary>Against climbing. Default 0.5.</summary>
        public float ClimbWeight;
        /// <summary>Against using recent routes' edges. Default 1.</summary>
        public float OverlapWeight;
        internal uint viaCount;
        internal ulong* via;

        /// <summary>
        /// Whether it is at <c>position</c>, and first drives to <c>start</c>: the node ahead, or after a rockfall
        /// behind.
        /// </summary>
        public bool IsOnRoad { readonly get => isOnRoad != 0; set => isOnRoad = value ? 1u : 0u; }

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
        public static ConvoyRequest Default
        {
            get
            {
                Library.CheckVersion();
                ConvoyRequest value;
                Library.Check(ww_convoy_request_init((WwConvoyRequest*)&value, (uint)sizeof(ConvoyRequest)));
                return value;
            }
        }
    }
}
