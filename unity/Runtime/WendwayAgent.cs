using UnityEngine;

namespace Wendway.Unity
{
    // A scene names a script by its file's GUID, so each of the two needs a class.

    /// <summary>
    /// What the Agent of a scene from 0.1.0 opens as: a Nav Agent in a swarm, which your code moves by <see cref="Velocity"/>.
    /// The menu does not offer it.
    /// </summary>
    [AddComponentMenu("")]
    public sealed class WendwayAgent : WendwayNavAgent
    {
        /// <summary>Gives the settings that such a scene lacks the values that keep it moving as it did.</summary>
        public WendwayAgent()
        {
            speed = -1;
            acceleration = 0;
            stoppingDistance = 0.1f;
            updateRotation = false;
            IsMovedByTheGame = true;
        }

        /// <summary>The same as <c>desiredVelocity</c>.</summary>
        public Vector3 Velocity => desiredVelocity;

        /// <summary>The same as <c>ResetPath</c>.</summary>
        public void ClearDestination() => ResetPath();
    }
}
