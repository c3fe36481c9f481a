using System;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>One character in a swarm. Your code moves it by <see cref="Velocity"/>, and it reports where it got to.</summary>
    [AddComponentMenu("Wendway/Agent")]
    [DefaultExecutionOrder(-1)]
    public sealed class WendwayAgent : MonoBehaviour
    {
        [Tooltip("The swarm that it joins.")]
        public WendwaySwarm swarm;

        [Tooltip("In world units, or 0 for that of the swarm's body.")]
        public float radius;

        [Tooltip("World units a second, or 0 for the swarm's.")]
        public float speed;

        private readonly ulong[] id = new ulong[1];
        private Swarm home;

        /// <summary>The velocity that it wants.</summary>
        public Vector3 Velocity => Joined().GetAgent(id[0]).Velocity.ToUnity();

        /// <summary>Its id in the swarm, for orders and events.</summary>
        public ulong Id => Joined() != null ? id[0] : 0;

        /// <summary>What it is doing, or why it is not moving.</summary>
        public AgentState State => Joined().GetAgent(id[0]).State;

        /// <summary>Sends it somewhere of its own, instead of after the swarm's target.</summary>
        public void SetDestination(Vector3 destination) => Joined().SetDestinations(id, stackalloc[] { destination.ToVec3() });

        /// <summary>Sends it after the swarm's target again.</summary>
        public void ClearDestination() => Joined().ClearDestinations(id);

        private Swarm Joined()
        {
            if (home != swarm.Swarm)
            {
                var options = AgentOptions.Default;
                options.Radius = radius;
                options.Speed = speed;
                options.IsDriven = true;
                swarm.Swarm.AddAgents(swarm.Group, new[] { transform.position.ToVec3() }, options, id);
                home = swarm.Swarm;
            }
            return home;
        }

        private void FixedUpdate() => Joined().SetPositions(id, stackalloc[] { transform.position.ToVec3() });

        private void OnDisable()
        {
            if (home is { IsDisposed: false })
            {
                home.RemoveAgents(id);
            }
            home = null;
        }
    }
}
