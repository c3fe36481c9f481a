using System;
using System.Linq;
using System.Reflection;

namespace Wendway.Tests
{
    /// <summary>Values whose every byte is one tag, for the generated calls that the spy watches.</summary>
    internal static unsafe class Tags
    {
        public static T Tagged<T>(byte tag)
            where T : unmanaged
        {
            T value;
            new Span<byte>(&value, sizeof(T)).Fill(tag);
            return value;
        }

        public static T[] TaggedArray<T>(int length, byte tag)
            where T : unmanaged => Enumerable.Repeat(Tagged<T>(tag), length).ToArray();

        public static T TaggedObject<T>(byte tag)
            where T : NativeObject =>
            (T)Activator.CreateInstance(typeof(T), BindingFlags.Instance | BindingFlags.NonPublic, null, new object?[] { Tagged<ulong>(tag), null }, null);

        public static bool IsTagged<T>(T value, byte tag)
            where T : unmanaged => value is bool flag ? flag : new Span<byte>(&value, sizeof(T)).ToArray().All(each => each == tag);

        public static bool AreTagged<T>(T[] items, byte tag)
            where T : unmanaged => items.Length > 0 && items.All(item => IsTagged(item, tag));
    }
}
