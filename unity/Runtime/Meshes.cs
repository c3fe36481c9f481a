using UnityEngine;
using Wendway.Scenes;
#if UNITY_EDITOR
using System.Collections.Generic;
using Unity.Collections;
#endif

namespace Wendway.Unity
{
    /// <summary>Hands a mesh collider over to scenery. Without Read/Write, only the editor has its triangles.</summary>
    internal static class Meshes
    {
        /// <summary>Gives false if it had to take the mesh's bounds instead.</summary>
        public static bool Add(Scenery scenery, System.Numerics.Matrix4x4 toWorld, MeshCollider collider, bool asInAPlayer)
        {
            var mesh = collider.sharedMesh;
            if (mesh.isReadable)
            {
                Colliders.AddMesh(scenery, toWorld, mesh.vertices.AsVec3().ToArray(), mesh.triangles, collider.convex);
                return true;
            }
#if UNITY_EDITOR
            if (!asInAPlayer)
            {
                AddInTheEditor(scenery, toWorld, collider);
                return true;
            }
#endif
            scenery.AddBox(mesh.bounds.size.ToVec3(), Colliders.At(toWorld, mesh.bounds.center.ToVec3()));
            return false;
        }

#if UNITY_EDITOR
        private static void AddInTheEditor(Scenery scenery, System.Numerics.Matrix4x4 toWorld, MeshCollider collider)
        {
            using var snapshot = UnityEditor.MeshUtility.AcquireReadOnlyMeshData(collider.sharedMesh);
            var data = snapshot[0];
            using var vertices = new NativeArray<Vector3>(data.vertexCount, Allocator.Persistent);
            data.GetVertices(vertices);
            var triangles = new List<int>();
            for (var submesh = 0; submesh < data.subMeshCount; submesh++)
            {
                if (data.GetSubMesh(submesh).topology == MeshTopology.Triangles)
                {
                    using var indices = new NativeArray<int>(data.GetSubMesh(submesh).indexCount, Allocator.Persistent);
                    data.GetIndices(indices, submesh);
                    triangles.AddRange(indices.ToArray());
                }
            }
            Colliders.AddMesh(scenery, toWorld, vertices.ToArray().AsVec3().ToArray(), triangles.ToArray(), collider.convex);
        }
#endif
    }
}
