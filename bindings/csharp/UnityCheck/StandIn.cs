// The members of Unity's and NUnit's APIs that the package uses, as declarations only.
#pragma warning disable CS0626, CS0660, CS0661, CS0824, CS0067
using System;

namespace UnityEngine
{
    public class Object
    {
        public string name { get; set; }
        public static extern bool operator ==(Object x, Object y);
        public static extern bool operator !=(Object x, Object y);
        public static extern T Instantiate<T>(T original, Transform parent) where T : Object;
        public static extern void Destroy(Object obj, float t);
        public static extern void DestroyImmediate(Object obj);
    }

    public sealed class GameObject : Object
    {
        public extern GameObject(string name);
        public static extern GameObject[] FindGameObjectsWithTag(string tag);
        public bool activeInHierarchy { get; }
        public extern T[] GetComponentsInChildren<T>();
        public int layer { get; set; }
        public Transform transform { get; }
        public extern T AddComponent<T>() where T : Component;
    }

    public class Component : Object
    {
        public GameObject gameObject { get; }
        public Transform transform { get; }
        public extern bool CompareTag(string tag);
        public extern T GetComponentInParent<T>();
        public extern bool TryGetComponent<T>(out T component);
        public extern T[] GetComponentsInChildren<T>();
    }

    public class Behaviour : Component
    {
        public bool enabled { get; set; }
        public bool isActiveAndEnabled { get; }
    }

    public class MonoBehaviour : Behaviour { }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
        public Transform parent { get; set; }
        public Vector3 forward { get; set; }
        public Vector3 eulerAngles { get; set; }
        public Vector3 lossyScale { get; }
        public Quaternion rotation { get; set; }
        public extern Vector3 InverseTransformPoint(Vector3 position);
        public Matrix4x4 localToWorldMatrix { get; }
        public extern Vector3 TransformPoint(Vector3 position);
        public extern void SetParent(Transform p);
    }

    public struct Vector3
    {
        public float x, y, z;
        public extern Vector3(float x, float y, float z);
        public static Vector3 zero { get; }
        public static Vector3 one { get; }
        public static Vector3 right { get; }
        public float sqrMagnitude { get; }
        public extern float this[int index] { get; set; }
        public extern bool Equals(Vector3 other);
        public static extern Vector3 Scale(Vector3 a, Vector3 b);
        public static extern Vector3 operator +(Vector3 a, Vector3 b);
        public static extern Vector3 operator -(Vector3 a, Vector3 b);
        public static extern Vector3 operator *(Vector3 a, float d);
    }

    public struct Vector3Int
    {
        public extern Vector3Int(int x, int y, int z);
        public int x { get; set; }
        public int y { get; set; }
    }

    public struct Matrix4x4 { }

    public struct Bounds
    {
        public extern Bounds(Vector3 center, Vector3 size);
        public Vector3 min { get; set; }
        public Vector3 max { get; set; }
        public Vector3 center { get; set; }
        public Vector3 size { get; set; }
    }

    public struct BoundsInt
    {
        public int xMin { get; set; }
        public int yMin { get; set; }
        public int zMin { get; set; }
        public int zMax { get; set; }
        public Vector3Int size { get; set; }
    }

    public struct Color
    {
        public static Color red { get; }
        public extern Color(float r, float g, float b, float a);
        public static extern Color HSVToRGB(float H, float S, float V);
        public static extern Color operator *(Color a, Color b);
        public static Color green { get; }
        public static Color blue { get; }
        public static Color yellow { get; }
        public static Color cyan { get; }
        public static Color magenta { get; }
    }

    public struct LayerMask
    {
        public int value { get; set; }
        public static extern implicit operator LayerMask(int intVal);
    }

    public struct Mathf
    {
        public const float Deg2Rad = (float)Math.PI / 180;
        public static extern float Abs(float f);
        public static extern float Max(float a, float b);
        public static extern float Clamp01(float value);
    }

    public static class Random
    {
        public static float value { get; }
    }

    public class Time
    {
        public static float time { get; }
        public static float fixedTime { get; }
        public static float deltaTime { get; }
        public static float fixedDeltaTime { get; set; }
    }

    public class Debug
    {
        public static extern void Log(object message);
        public static extern void LogWarning(object message);
        public static extern void LogWarning(object message, Object context);
        public static extern void LogError(object message, Object context);
    }

    public sealed class Gizmos
    {
        public static Color color { get; set; }
        public static Matrix4x4 matrix { get; set; }
        public static extern void DrawLine(Vector3 from, Vector3 to);
        public static extern void DrawWireCube(Vector3 center, Vector3 size);
        public static extern void DrawWireSphere(Vector3 center, float radius);
    }

    public sealed class Mesh : Object
    {
        public bool isReadable { get; }
        public int subMeshCount { get; set; }
        public Vector3[] vertices { get; set; }
        public int[] triangles { get; set; }
        public Bounds bounds { get; set; }

        public struct MeshData
        {
            public int vertexCount { get; }
            public int subMeshCount { get; set; }
            public extern void GetVertices(Unity.Collections.NativeArray<Vector3> outVertices);
            public extern void GetIndices(Unity.Collections.NativeArray<int> outIndices, int submesh, bool applyBaseVertex = true);
            public extern Rendering.SubMeshDescriptor GetSubMesh(int index);
        }

        public struct MeshDataArray : IDisposable
        {
            public extern MeshData this[int index] { get; }
            public extern void Dispose();
        }
    }

    public enum MeshTopology { Triangles }

    public class Material : Object
    {
        public bool enableInstancing { get; set; }
    }

    public struct RenderParams
    {
        public extern RenderParams(Material mat);
        public int layer { get; set; }
        public bool receiveShadows { get; set; }
        public Rendering.ShadowCastingMode shadowCastingMode { get; set; }
    }

    public class Graphics
    {
        public static extern void RenderMeshInstanced<T>(
            in RenderParams rparams, Mesh mesh, int submeshIndex, Unity.Collections.NativeArray<T> instanceData,
            int instanceCount = -1, int startInstance = 0) where T : unmanaged;
    }

    public class Rigidbody : Component { }

    public class Collider : Component
    {
        public bool enabled { get; set; }
        public bool isTrigger { get; set; }
        public Bounds bounds { get; }
        public Rigidbody attachedRigidbody { get; }
        public ArticulationBody attachedArticulationBody { get; }
    }

    public class Physics
    {
        public static Vector3 gravity { get; set; }
        public static extern void SyncTransforms();
    }

    public class CharacterController : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; }
        public float height { get; set; }
        public float skinWidth { get; set; }
        public float slopeLimit { get; set; }
        public float stepOffset { get; set; }
        public bool isGrounded { get; }
        public extern CollisionFlags Move(Vector3 motion);
    }

    public enum CollisionFlags { None }

    public class BoxCollider : Collider
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; }
    }

    public class MeshCollider : Collider
    {
        public Mesh sharedMesh { get; set; }
        public bool convex { get; set; }
    }

    public class SphereCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; }
    }

    public class CapsuleCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; }
        public float height { get; set; }
        public int direction { get; set; }
    }

    public class TerrainCollider : Collider
    {
        public TerrainData terrainData { get; set; }
    }

    public sealed class TerrainData : Object
    {
        public int heightmapResolution { get; set; }
        public TreeInstance[] treeInstances { get; set; }
        public TreePrototype[] treePrototypes { get; set; }
        public Vector3 size { get; set; }
        public extern float[,] GetHeights(int xBase, int yBase, int width, int height);
        public extern bool[,] GetHoles(int xBase, int yBase, int width, int height);
    }

    public class GridLayout : Behaviour
    {
        public enum CellLayout { Rectangle, Hexagon, Isometric, IsometricZAsY }

        public enum CellSwizzle { XYZ, XZY, YXZ, YZX, ZXY, ZYX }

        public CellLayout cellLayout { get; }
        public CellSwizzle cellSwizzle { get; }
        public extern Vector3 CellToWorld(Vector3Int cellPosition);
    }

    public sealed class AddComponentMenu : Attribute
    {
        public extern AddComponentMenu(string menuName);
    }

    public class DefaultExecutionOrder : Attribute
    {
        public extern DefaultExecutionOrder(int order);
    }

    public class TooltipAttribute : Attribute
    {
        public extern TooltipAttribute(string tooltip);
    }

    public sealed class RangeAttribute : Attribute
    {
        public extern RangeAttribute(float min, float max);
    }
}

namespace UnityEngine.Tilemaps
{
    public sealed class Tilemap : GridLayout
    {
        public BoundsInt cellBounds { get; }
        public extern Vector3 GetCellCenterWorld(Vector3Int position);
        public extern bool HasTile(Vector3Int position);

#if UNITY_EDITOR || UNITY_2022_1_OR_NEWER
        public static event Action<Tilemap, SyncTile[]> tilemapTileChanged;

        public struct SyncTile
        {
            public Vector3Int position { get; }
        }
#endif
    }

    public sealed class TilemapCollider2D : Collider2D
    {
        public extern void ProcessTilemapChanges();
    }
}

namespace UnityEditor
{
    public class InitializeOnLoadMethodAttribute : Attribute { }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;
    }
}

namespace Unity.Collections
{
    public enum Allocator { Persistent = 4 }

    public struct NativeArray<T> : IDisposable
        where T : struct
    {
        public extern NativeArray(int length, Allocator allocator);
        public int Length { get; }
        public bool IsCreated { get; }
        public extern T[] ToArray();
        public extern void Dispose();
    }
}

namespace Unity.Collections.LowLevel.Unsafe
{
    public static class NativeArrayUnsafeUtility
    {
        public static extern unsafe void* GetUnsafePtr<T>(this NativeArray<T> nativeArray) where T : struct;
    }
}

namespace NUnit.Framework
{
    public class TestAttribute : Attribute { }

    public class SetUpAttribute : Attribute { }

    public class TearDownAttribute : Attribute { }

    public class Assert
    {
        public static extern void IsTrue(bool condition);
        public static extern void AreEqual(double expected, double actual, double delta);
    }
}
