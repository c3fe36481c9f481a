using System;
using UnityEditor;
using UnityEditor.IMGUI.Controls;
using UnityEngine;

namespace Wendway.Unity.Editors
{
    /// <summary>A grid's Bake button, its floors, walls and jumps in the scene, a handle for its bounds, and the audit's findings.</summary>
    [CustomEditor(typeof(WendwayGrid), true)]
    internal sealed class GridEditor : Editor
    {
        private const int MostDrawn = 20_000;
        private const int MostListed = 20;

        private readonly BoxBoundsHandle box = new BoxBoundsHandle();
        private FloorPatch[] patches = Array.Empty<FloorPatch>();
        private FloorEdge[] edges = Array.Empty<FloorEdge>();
        private Pair[] leaps = Array.Empty<Pair>();
        private (Finding Finding, string Message)[] findings = Array.Empty<(Finding, string)>();

        private WendwayGrid Owner => (WendwayGrid)target;

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            DrawChoice();
            if (GUILayout.Button(Application.isPlaying ? "Inspect" : "Bake"))
            {
                Inspect(Application.isPlaying ? Owner.Grid : Bake());
                SceneView.RepaintAll();
            }
            foreach (var (finding, message) in findings)
            {
                if (GUILayout.Button(message, EditorStyles.helpBox) && SceneView.lastActiveSceneView != null)
                {
                    SceneView.lastActiveSceneView.LookAt(finding.Position.ToUnity());
                }
            }
        }

        private void DrawChoice()
        {
            if (Owner.Choice is string choice)
            {
                EditorGUILayout.HelpBox(choice, MessageType.Info);
            }
            if (target is WendwaySceneryGrid { FitsItself: true } grid && GUILayout.Button("Edit the Measured Body"))
            {
                Undo.RecordObject(grid, "Edit the Measured Body");
                grid.KeepChoice();
                PrefabUtility.RecordPrefabInstancePropertyModifications(grid);
            }
        }

        private NavGrid Bake()
        {
            var grid = Owner.BakeApart();
            if (Owner.storedBake != null)
            {
                Owner.Store(grid);
                EditorUtility.SetDirty(Owner.storedBake);
            }
            return grid;
        }

        private void Inspect(NavGrid grid)
        {
            using var audit = Audit.Create();
            audit.Run(grid);
            var all = audit.ListFindings();
            patches = grid.ListFloorPatches();
            edges = grid.ListFloorEdges();
            leaps = grid.ListLeapLines();
            findings = new (Finding, string)[Math.Min(all.Length, MostListed)];
            for (var index = 0; index < findings.Length; index++)
            {
                findings[index] = (all[index], audit.GetMessage((uint)index));
            }
            if (!Application.isPlaying)
            {
                grid.Dispose();
            }
        }

        private void DrawFloors()
        {
            foreach (var patch in patches.AsSpan(0, Math.Min(patches.Length, MostDrawn)))
            {
                Handles.color = Color.HSVToRGB((0.55f + (0.382f * patch.Region)) % 1, 0.75f, 0.95f) * new Color(1, 1, 1, 0.5f);
                Handles.DrawAAConvexPolygon(patch.A.ToUnity(), patch.B.ToUnity(), patch.C.ToUnity(), patch.D.ToUnity());
                // A side view has no edges, and shows a patch edge on.
                if (edges.Length == 0)
                {
                    Handles.DrawLine(patch.A.ToUnity(), patch.B.ToUnity());
                }
            }
            foreach (var edge in edges.AsSpan(0, Math.Min(edges.Length, MostDrawn)))
            {
                Handles.color = edge.IsWall ? new Color(0, 0, 0, 1) : new Color(0.1f, 0.4f, 0.6f, 0.5f);
                Handles.DrawLine(edge.From.ToUnity(), edge.To.ToUnity());
            }
        }

        private void OnSceneGUI()
        {
            DrawFloors();
            Handles.color = Color.yellow;
            foreach (var line in leaps.AsSpan(0, Math.Min(leaps.Length, MostDrawn)))
            {
                Handles.DrawLine(line.From.ToUnity(), line.To.ToUnity());
            }
            if (target is WendwaySceneryGrid grid && grid.bounds.size.x != 0)
            {
                box.center = grid.bounds.center;
                box.size = grid.bounds.size;
                EditorGUI.BeginChangeCheck();
                box.DrawHandle();
                if (EditorGUI.EndChangeCheck())
                {
                    Undo.RecordObject(grid, "Change the Bounds");
                    grid.bounds = new Bounds(box.center, box.size);
                }
            }
        }
    }
}
