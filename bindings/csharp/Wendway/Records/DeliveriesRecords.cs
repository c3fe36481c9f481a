using System.Runtime.InteropServices;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>How deliveries are timed.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct DeliveryOptions
    {
        internal uint size;
        /// <summary>The chance that a timer which runs out goes into overtime. Default 0.5.</summary>
        public float OvertimeChance;
        /// <summary>Whether a delivery gets overtime, and how much, follows from this and its id.</summary>
        public ulong Seed;
        /// <summary>Seconds on top of the two legs, before difficulty. Default 10.</summary>
        public double Buffer;
        /// <summary>Default 10 seconds.</summary>
        public double LeastOvertime;
        /// <summary>Default 20 seconds.</summary>
        public double MostOvertime;
        /// <summary>1 (the default) if timers follow edits by themselves, 0 if only on <c>Requote</c>.</summary>
        public uint FollowsEdits;
        /// <summary>1 (the default) if an edit may shorten a timer.</summary>
        public uint MayShorten;

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
        public static DeliveryOptions Default
        {
            get
            {
                Library.CheckVersion();
                DeliveryOptions value;
                Library.Check(ww_delivery_options_init((WwDeliveryOptions*)&value, (uint)sizeof(DeliveryOptions)));
                return value;
            }
        }
    }

    /// <summary>A package to deliver.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Errand
    {
        internal uint size;
        /// <summary>Where it lies.</summary>
        public Vec3 Package;
        /// <summary>The timer and the reward are both multiplied by this. Default 1.</summary>
        public float Difficulty;
        /// <summary>What it pays at difficulty 1. Default 1.</summary>
        public float BaseReward;
        internal uint calibrated;
        internal uint courierStride;
        internal uint courierCount;
        internal uint destinationCount;
        /// <summary>The game's own value, which comes back in events.</summary>
        public ulong UserData;
        internal WwCourier* couriers;
        internal Vec3* destinations;

        /// <summary>True to use the speeds and helper edge times that have been measured.</summary>
        public bool Calibrated { readonly get => calibrated != 0; set => calibrated = value ? 1u : 0u; }

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
        public static Errand Default
        {
            get
            {
                Library.CheckVersion();
                Errand value;
                Library.Check(ww_errand_init((WwErrand*)&value, (uint)sizeof(Errand)));
                return value;
            }
        }
    }

    /// <summary>How a delivery stands.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct DeliveryState
    {
        internal uint size;
        /// <summary>A <c>Leg</c> value.</summary>
        public Leg Leg;
        /// <summary>What is on the timer.</summary>
        public double SecondsLeft;
        internal uint isOvertime;
        internal uint isPossible;

        /// <summary>Whether that is overtime.</summary>
        public bool IsOvertime { readonly get => isOvertime != 0; set => isOvertime = value ? 1u : 0u; }
        /// <summary>Whether the rest of it has a route. The timer runs on either way.</summary>
        public bool IsPossible { readonly get => isPossible != 0; set => isPossible = value ? 1u : 0u; }
    }

    /// <summary>Something that happened to a delivery.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct DeliveryEvent
    {
        /// <summary>Which delivery.</summary>
        public ulong Delivery;
        /// <summary>The errand's own value.</summary>
        public ulong UserData;
        /// <summary>As the kind says; otherwise 0.</summary>
        public double Seconds;
        /// <summary>A <c>DeliveryEventKind</c> value.</summary>
        public DeliveryEventKind Kind;
        internal uint reserved;
    }
}
