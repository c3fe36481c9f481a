using System;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>A baked level. A grid that has one starts from it instead of baking, and its Bake button fills it.</summary>
    [CreateAssetMenu(menuName = "Wendway/Stored Bake")]
    [PreferBinarySerialization]
    public sealed class WendwayStoredBake : ScriptableObject
    {
        [HideInInspector] public byte[] data = Array.Empty<byte>();
    }
}
