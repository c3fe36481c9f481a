using UnityEditor;
using UnityEditor.IMGUI.Controls;
using UnityEngine;

namespace Wendway.Unity.Editors
{
    /// <summary>Scene handles for a feature's end or box. Serialized properties bring undo with them.</summary>
    [CustomEditor(typeof(WendwayFeature), true)]
    [CanEditMultipleObjects]
    internal sealed class FeatureEditor : Editor
    {
        private readonly BoxBoundsHandle box = new BoxBoundsHandle();

        private void OnSceneGUI()
        {
            var transform = ((Component)target).transform;
            using var fields = new SerializedObject(target);
            EditorGUI.BeginChangeCheck();
            if (fields.FindProperty("end") is SerializedProperty end)
            {
                var moved = Handles.PositionHandle(transform.TransformPoint(end.vector3Value), Quaternion.identity);
                end.vector3Value = transform.InverseTransformPoint(moved);
            }
            if (fields.FindProperty("size") is SerializedProperty size)
            {
                using var inItsSpace = new Handles.DrawingScope(transform.localToWorldMatrix);
                box.center = Vector3.zero;
                box.size = size.vector3Value;
                box.DrawHandle();
                // The box lies about the transform, so the opposite face moves too.
                size.vector3Value = (box.size * 2) - size.vector3Value;
            }
            if (EditorGUI.EndChangeCheck())
            {
                fields.ApplyModifiedProperties();
            }
        }
    }
}
