using System;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>A baked level. A grid that has one starts from it while its level is unchanged, and its Bake button fills it.</summary>
    [CreateAssetMenu(menuName = "Wendway/Stored Bake")]
    [PreferBinarySerialization]
    public sealed class WendwayStoredBake : ScriptableObject
    {
        [HideInInspector] public byte[] data = Array.Empty<byte>();

        /// <summary>Of the level that it was baked from, or 0 if that is not known.</summary>
        [HideInInspector] public ulong editorChecksum;

        /// <summary>The same as a player finds it, which has only the bounds of a mesh without Read/Write.</summary>
        [HideInInspector] public ulong playerChecksum;

        internal ulong Checksum => Application.isEditor ? editorChecksum : playerChecksum;
    }
}
