using System;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>Tells the colliders that come and go from those of the level, where no rigid body does.</summary>
    internal sealed class Characters
    {
        private readonly Transform[] targets = Array.ConvertAll(Resources.FindObjectsOfTypeAll<WendwaySwarm>(), swarm => swarm.target);

        /// <summary>Whether it is a character's, or lies at or below an agent, a blocker or a fence.</summary>
        public bool Own(Component collider) => IsCarried(collider) || (collider is CapsuleCollider or CapsuleCollider2D && IsACharacter(collider));

        private static bool IsCarried(Component collider)
        {
            for (var above = collider.transform; above != null; above = above.parent)
            {
                var blocks = above.TryGetComponent<WendwayBlocker>(out var blocker) && blocker.cost == 0;
                if (blocks || HasAnAgent(above) || above.TryGetComponent<WendwayFence>(out _) || above.TryGetComponent<CharacterController>(out _))
                {
                    return true;
                }
            }
            return false;
        }

        private static bool HasAnAgent(Component part) => part.TryGetComponent<WendwayNavAgent>(out _) || part.TryGetComponent<WendwayAgent>(out _);

        /// <summary>It has an agent at its feet, or is the player's, or is chased.</summary>
        private bool IsACharacter(Component capsule)
        {
            for (var above = capsule.transform; above != null; above = above.parent)
            {
                if (above.CompareTag("Player") || Array.IndexOf(targets, above) >= 0)
                {
                    return true;
                }
            }
            return Array.Exists(capsule.GetComponentsInChildren<Transform>(), HasAnAgent);
        }
    }
}
