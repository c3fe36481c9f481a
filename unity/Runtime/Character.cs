using System;
using UnityEngine;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>The object that a component belongs to, and the collider that gives its size.</summary>
    internal readonly struct Character
    {
        private Character(Transform root, Component collider)
        {
            Root = root;
            Collider = collider;
        }

        public Transform Root { get; }

        /// <summary>A collider in 2D or 3D, or null.</summary>
        public Component Collider { get; }

        /// <summary>The nearest object at or above a component that is built like a character, or else its own object.</summary>
        public static Character Of(Component part)
        {
            var root = part.transform;
            while (root != null && !IsBuiltLikeOne(root))
            {
                root = root.parent;
            }
            root = root != null ? root : part.transform;
            return new Character(root, ColliderOf(root));
        }

        /// <summary>Its size now, or null if it has no collider.</summary>
        public Figure? Measure(View view)
        {
            if (Collider == null)
            {
                return null;
            }
            if (Box() is var (center, size))
            {
                return Figure.Of(Collider.transform.localToWorldMatrix.ToNumerics(), center.ToVec3(), size.ToVec3(), view);
            }
            Physics.SyncTransforms();
            Physics2D.SyncTransforms();
            var bounds = Collider is Collider2D flat ? flat.bounds : ((Collider)Collider).bounds;
            return Figure.Of(System.Numerics.Matrix4x4.Identity, bounds.center.ToVec3(), bounds.size.ToVec3(), view);
        }

        /// <summary>What the project's gravity is multiplied by for it, or 0 if 2D physics does not pull it.</summary>
        public float GravityScale2D =>
            Root != null && Root.TryGetComponent<Rigidbody2D>(out var body) && body.bodyType == RigidbodyType2D.Dynamic ? body.gravityScale : 0;

        /// <summary>A rigid body alone says too little, as a ship that carries the agent has one too.</summary>
        private static bool IsBuiltLikeOne(Transform part) =>
            part.TryGetComponent<CharacterController>(out _)
            || (part.TryGetComponent<CapsuleCollider>(out var capsule) && !capsule.isTrigger)
            || (part.TryGetComponent<CapsuleCollider2D>(out var flatCapsule) && !flatCapsule.isTrigger)
            || (part.TryGetComponent<Rigidbody2D>(out var body) && body.bodyType == RigidbodyType2D.Dynamic && body.freezeRotation);

        private static Component ColliderOf(Transform root)
        {
            if (root.TryGetComponent<CharacterController>(out var controller))
            {
                return controller;
            }
            var solid = Array.Find(root.GetComponentsInChildren<Collider>(), collider => !collider.isTrigger);
            return solid != null ? solid : (Component)Array.Find(root.GetComponentsInChildren<Collider2D>(), collider => !collider.isTrigger);
        }

        private static Vector3 InSpace(Vector2 flat) => new Vector3(flat.x, flat.y, 0);

        private static Vector3 CapsuleSize(float radius, float height, int direction)
        {
            var size = Vector3.one * (2 * radius);
            size[direction] = Mathf.Max(height, 2 * radius);
            return size;
        }

        /// <summary>The box around the collider in its own space, which does not grow as it turns.</summary>
        private (Vector3 Center, Vector3 Size)? Box() => Collider switch
        {
            // A controller rests on its skin.
            CharacterController it => (it.center, CapsuleSize(it.radius, it.height, 1) + new Vector3(0, 2 * it.skinWidth, 0)),
            CapsuleCollider it => (it.center, CapsuleSize(it.radius, it.height, it.direction)),
            SphereCollider it => (it.center, Vector3.one * (2 * it.radius)),
            BoxCollider it => (it.center, it.size),
            CapsuleCollider2D it => (InSpace(it.offset), InSpace(it.size)),
            CircleCollider2D it => (InSpace(it.offset), new Vector3(2, 2, 0) * it.radius),
            BoxCollider2D it => (InSpace(it.offset), InSpace(it.size) + (new Vector3(2, 2, 0) * it.edgeRadius)),
            _ => null,
        };
    }
}
