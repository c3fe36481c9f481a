// More of Unity's API, as declarations only: assets, trees and 2D physics.
#pragma warning disable CS0626, CS0824
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class ScriptableObject : Object
    {
        public static extern T CreateInstance<T>() where T : ScriptableObject;
    }

    public sealed class HideInInspector : Attribute { }

    public sealed class PreferBinarySerialization : Attribute { }

    public sealed class CreateAssetMenuAttribute : Attribute
    {
        public string menuName { get; set; }
    }

    public class HeaderAttribute : Attribute
    {
        public extern HeaderAttribute(string header);
    }

    public sealed class Resources
    {
        public static extern T[] FindObjectsOfTypeAll<T>() where T : Object;
    }

    public enum RuntimePlatform { WebGLPlayer = 17 }

    public class Application
    {
        public static bool isEditor { get; }
        public static bool isPlaying { get; }
        public static RuntimePlatform platform { get; }
    }

    public struct Vector2
    {
        public float x, y;
    }

    public struct Quaternion
    {
        public static Quaternion identity { get; }
        public static extern Quaternion LookRotation(Vector3 forward);
        public static extern Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta);
    }

    public class ArticulationBody : Behaviour { }

    public struct TreeInstance
    {
        public Vector3 position;
        public float widthScale, heightScale, rotation;
        public int prototypeIndex;
    }

    public sealed class TreePrototype
    {
        public GameObject prefab { get; set; }
    }

    public enum RigidbodyType2D { Dynamic, Kinematic, Static }

    public enum PhysicsShapeType2D { Circle, Capsule, Polygon, Edges }

    public sealed class Rigidbody2D : Component
    {
        public RigidbodyType2D bodyType { get; set; }
        public bool freezeRotation { get; set; }
        public float gravityScale { get; set; }
    }

    public class Physics2D
    {
        public static Vector2 gravity { get; set; }
        public static extern void SyncTransforms();
    }

    public class PlatformEffector2D : Behaviour
    {
        public bool useOneWay { get; set; }
    }

    public class Collider2D : Behaviour
    {
        public bool isTrigger { get; set; }
        public Bounds bounds { get; }
        public Vector2 offset { get; set; }
        public bool usedByEffector { get; set; }
        public Rigidbody2D attachedRigidbody { get; }
        public extern int GetShapes(PhysicsShapeGroup2D physicsShapeGroup);
    }

    public sealed class CapsuleCollider2D : Collider2D
    {
        public Vector2 size { get; set; }
    }

    public sealed class CircleCollider2D : Collider2D
    {
        public float radius { get; set; }
    }

    public sealed class BoxCollider2D : Collider2D
    {
        public Vector2 size { get; set; }
        public float edgeRadius { get; set; }
    }

    public struct PhysicsShape2D
    {
        public PhysicsShapeType2D shapeType { get; set; }
        public float radius { get; set; }
    }

    public class PhysicsShapeGroup2D
    {
        public extern PhysicsShapeGroup2D(int shapeCapacity = 1, int vertexCapacity = 8);
        public Matrix4x4 localToWorldMatrix { get; set; }
        public extern PhysicsShape2D GetShape(int shapeIndex);
        public extern void GetShapeVertices(int shapeIndex, List<Vector2> vertices);
    }

    public sealed class GUIStyle { }

    public sealed class GUILayoutOption { }

    public class GUILayout
    {
        public static extern bool Button(string text, params GUILayoutOption[] options);
        public static extern bool Button(string text, GUIStyle style, params GUILayoutOption[] options);
    }
}

namespace UnityEngine.Rendering
{
    public enum ShadowCastingMode { Off, On, TwoSided, ShadowsOnly }

    public struct SubMeshDescriptor
    {
        public int indexCount { get; set; }
        public MeshTopology topology { get; set; }
    }
}
