// The members of the Unity editor's API that the package uses, as declarations only.
#pragma warning disable CS0626, CS0660, CS0661, CS0824
using System;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public class CustomEditor : Attribute
    {
        public extern CustomEditor(Type inspectedType, bool editorForChildClasses);
    }

    public sealed class CanEditMultipleObjects : Attribute { }

    public enum BuildTarget { WebGL = 20 }

    public enum MessageType { None, Info }

    public sealed class EditorGUILayout
    {
        public static extern void HelpBox(string message, MessageType type);
    }

    public sealed class PrefabUtility
    {
        public static extern void RecordPrefabInstancePropertyModifications(Object targetObject);
    }

    public sealed class PlayerSettings
    {
        public sealed class WebGL
        {
#if UNITY_6000_0_OR_NEWER
            public static bool wasm2023 { get; set; }
#endif
        }
    }

    public class Editor : ScriptableObject
    {
        public Object target { get; set; }
        public extern bool DrawDefaultInspector();
        public virtual extern void OnInspectorGUI();
    }

    public class SerializedProperty
    {
        public Vector3 vector3Value { get; set; }
    }

    public class SerializedObject : IDisposable
    {
        public extern SerializedObject(Object obj);
        public extern SerializedProperty FindProperty(string propertyPath);
        public extern bool ApplyModifiedProperties();
        public extern void Dispose();
    }

    public sealed class EditorGUI
    {
        public static extern void BeginChangeCheck();
        public static extern bool EndChangeCheck();
    }

    public sealed class EditorStyles
    {
        public static GUIStyle helpBox { get; }
    }

    public class EditorUtility
    {
        public static extern void SetDirty(Object target);
    }

    public sealed class MeshUtility
    {
        public static extern Mesh.MeshDataArray AcquireReadOnlyMeshData(Mesh mesh);
    }

    public class Undo
    {
        public static extern void RecordObject(Object objectToUndo, string name);
    }

    public class SceneView : ScriptableObject
    {
        public static SceneView lastActiveSceneView { get; }
        public static extern void RepaintAll();
        public extern void LookAt(Vector3 point);
    }

    public class Handles
    {
        public static Color color { get; set; }
        public static extern Vector3 PositionHandle(Vector3 position, Quaternion rotation);
        public static extern void DrawLine(Vector3 p1, Vector3 p2);
        public static extern void DrawAAConvexPolygon(params Vector3[] points);
        public struct DrawingScope : IDisposable
        {
            public extern DrawingScope(Matrix4x4 matrix);
            public extern void Dispose();
        }
    }
}

namespace UnityEditor.Build
{
    public interface IOrderedCallback
    {
        int callbackOrder { get; }
    }

    public interface IPreprocessBuildWithReport : IOrderedCallback
    {
        void OnPreprocessBuild(Reporting.BuildReport report);
    }
}

namespace UnityEditor.Build.Reporting
{
    public sealed class BuildReport : Object
    {
        public BuildSummary summary { get; }
    }

    public struct BuildSummary
    {
        public BuildTarget platform { get; }
    }
}

namespace UnityEditor.SceneManagement
{
    public struct StageHandle
    {
        public static extern bool operator ==(StageHandle s1, StageHandle s2);
        public static extern bool operator !=(StageHandle s1, StageHandle s2);
    }

    public static class StageUtility
    {
        public static extern StageHandle GetStageHandle(GameObject gameObject);
    }
}

namespace UnityEditor.IMGUI.Controls
{
    public class BoxBoundsHandle
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; }
        public extern void DrawHandle();
    }
}
