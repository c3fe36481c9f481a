using System;
using System.Runtime.InteropServices;
using System.Text;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>A call failed and changed nothing. The message names the cause.</summary>
    public sealed class WendwayException : Exception
    {
        internal WendwayException(Status status, string message, Exception? cause = null)
            : base(message, cause)
        {
            Status = status;
        }

        /// <summary>The kind of failure.</summary>
        public Status Status { get; }
    }

    /// <summary>The native library as a whole.</summary>
    public static unsafe class Library
    {
        /// <summary>The oldest library that this layer works with: major × 10,000 + minor × 100 + patch.</summary>
        public const uint WantedVersion = 200;

        /// <summary>A budget that finishes any job. Budgets count work, at about one unit a floor.</summary>
        public const ulong Unlimited = ulong.MaxValue;

        private static bool isChecked;

        /// <summary>The library's version, in the form of <see cref="WantedVersion"/>.</summary>
        public static uint Version => ww_version();

        /// <summary>Libraries with the same number give the same bits from the same calls.</summary>
        public static uint SimulationVersion => ww_simulation_version();

        /// <summary>Disposes every object that is still alive, as Unity needs before it reloads scripts.</summary>
        public static void DisposeAll() => NativeObject.DestroyAll();

        /// <summary>Throws if the library is missing or too old. Making any object checks this.</summary>
        public static void CheckVersion()
        {
            if (!isChecked)
            {
                CheckVersion(static () => Version);
                isChecked = true;
            }
        }

        internal static void CheckVersion(Func<uint> ask)
        {
            static string Name(uint version) => $"{version / 10000}.{version / 100 % 100}.{version % 100}";
            var wanted = $"Wendway {Name(WantedVersion)} or later is wanted";
            try
            {
                var found = ask();
                if (found < WantedVersion)
                {
                    throw new WendwayException(Status.NotReady, $"{wanted}, but the library is {Name(found)}");
                }
            }
            catch (Exception cause) when (cause is TypeLoadException or BadImageFormatException)
            {
                throw new WendwayException(Status.NotReady, $"{wanted}, but no library for this platform was found", cause);
            }
        }

        internal static void Check(int status)
        {
            if (status != (int)Status.Ok)
            {
                throw new WendwayException((Status)status, Marshal.PtrToStringUTF8((IntPtr)ww_last_message()));
            }
        }

        /// <summary>A span to pin or index. Mono 6.8 cannot do either with a read-only one.</summary>
        internal static Span<T> Items<T>(this ReadOnlySpan<T> span) =>
            span.IsEmpty ? default : MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length);

        /// <summary>Fills a span and gives how many items there are. An empty span only counts them.</summary>
        internal delegate int Filler<T>(Span<T> into);

        internal static T[] ReadAll<T>(Filler<T> fill)
        {
            var items = new T[fill(default)];
            Array.Resize(ref items, fill(items));
            return items;
        }

        internal static string ReadText(Filler<byte> fill) => Encoding.UTF8.GetString(ReadAll(fill)).TrimEnd('\0');

        internal static void CheckLengths(int wanted, int length, string name)
        {
            if (length != wanted)
            {
                throw new WendwayException(Status.InvalidArgument, $"{name} has {length} items, but {wanted} are needed");
            }
        }

        internal static void CheckEmptyOr(int wanted, int length, string name) =>
            CheckLengths(length == 0 ? 0 : wanted, length, name);

        internal static void CheckRoom(int room, int needed, string name, bool isOptional = false)
        {
            if ((uint)room < (uint)needed && !(isOptional && room == 0))
            {
                throw new WendwayException(Status.BufferTooSmall, $"{name} has room for {room}, but {needed} are needed");
            }
        }
    }
}
