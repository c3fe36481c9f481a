using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>The characters on a grid's stage. It tells their colliders from those of the level, where no rigid body does.</summary>
    internal sealed class Characters
    {
        private readonly Component grid;
        private readonly Transform[] targets;

        public Characters(Component grid)
        {
            this.grid = grid;
            targets = Stage.Find<WendwaySwarm>(grid).Select(swarm => swarm.target).ToArray();
        }

        /// <summary>Whether it is a character's, or lies at or below an agent, a pawn, a blocker or a fence.</summary>
        public bool Own(Component collider) => IsCarried(collider) || (collider is CapsuleCollider or CapsuleCollider2D && IsACharacter(collider));

        /// <summary>One of the commonest size among the agents, or else among the other characters. It may have no collider.</summary>
        public Character Typical(View view)
        {
            var found = WithColliders(Stage.Find<WendwayNavAgent>(grid), view);
            if (found.Count == 0)
            {
                found = WithColliders(Others(), view);
            }
            var index = Figure.IndexOfCommonest(found.ConvertAll(character => character.Measure(view).Value));
            return index >= 0 ? found[index] : default;
        }

        private static List<Character> WithColliders(IEnumerable<Component> parts, View view) =>
            parts.Select(Character.Of).Where(found => found.Collider != null && found.Collider is Collider == (view == View.InSpace)).ToList();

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

        private static bool HasAnAgent(Component part) => part.TryGetComponent<WendwayNavAgent>(out _) || part.TryGetComponent<WendwayPawn>(out _);

        private IEnumerable<Component> Others()
        {
            var players = GameObject.FindGameObjectsWithTag("Player").Select(player => player.transform);
            return players.Concat(targets.Where(target => target != null)).Concat<Component>(Stage.Find<CharacterController>(grid));
        }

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
