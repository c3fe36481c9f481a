using System;
using System.Runtime.InteropServices;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>Unity's values as the library's, and back. Their layouts are the same.</summary>
    public static class Conversions
    {
        /// <summary>As the library takes it.</summary>
        public static Vec3 ToVec3(this Vector3 vector) => new Vec3(vector.x, vector.y, vector.z);

        /// <summary>As Unity takes it.</summary>
        public static Vector3 ToUnity(this Vec3 vector) => new Vector3(vector.X, vector.Y, vector.Z);

        /// <summary>The same array as the library takes it, with no copy.</summary>
        public static ReadOnlySpan<Vec3> AsVec3(this Vector3[] vectors) => MemoryMarshal.Cast<Vector3, Vec3>(vectors);

        internal static System.Numerics.Matrix4x4 ToNumerics(this Matrix4x4 matrix) =>
            MemoryMarshal.Cast<Matrix4x4, System.Numerics.Matrix4x4>(MemoryMarshal.CreateSpan(ref matrix, 1))[0];

        // Unity 2021.3 has no NativeArray.AsSpan.
        internal static unsafe Span<T> ToSpan<T>(this NativeArray<T> array)
            where T : unmanaged => new Span<T>(array.GetUnsafePtr(), array.Length);

#if UNITY_EDITOR
        // The editor never unloads a plug-in, so whatever is left when scripts reload would stay for good.
        [UnityEditor.InitializeOnLoadMethod]
        private static void DisposeBeforeReload() => UnityEditor.AssemblyReloadEvents.beforeAssemblyReload += Library.DisposeAll;
#endif
    }
}
