using System;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>One character in a swarm. Your code moves it by <see cref="Steer"/> or <see cref="Velocity"/>, and it reports where it got to.</summary>
    [AddComponentMenu("Wendway/Agent")]
    [DefaultExecutionOrder(-1)]
    public sealed class WendwayAgent : MonoBehaviour
    {
        [Tooltip("The swarm that it joins.")]
        public WendwaySwarm swarm;

        [Tooltip("In world units, or 0 for that of the swarm's body.")]
        public float radius;

        [Tooltip("World units a second, or -1 for the swarm's. With 0 it stands still.")]
        public float speed = -1;

        [Tooltip("The speed that it gains or sheds in a second, or 0 to do so at once.")]
        public float acceleration;

        [Tooltip("How near a destination of its own it stops.")]
        public float stoppingDistance = 0.1f;

        private readonly ulong[] id = new ulong[1];
        private Swarm home;
        private Footing footing;

        /// <summary>Raised in the physics step after it has jumped, arrived, got stuck or the like.</summary>
        public event Action<FollowerEvents> Happened;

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

        /// <summary>
        /// For a character with gravity of its own, once in each physics step: given its velocity with gravity applied, gives
        /// the one to move it by.
        /// </summary>
        public Vector3 Steer(Vector3 ownVelocity, bool isGrounded)
        {
            footing = isGrounded ? Footing.Grounded : Footing.Airborne;
            Span<Vec3> steered = stackalloc Vec3[1];
            Joined().Steer(id, stackalloc[] { ownVelocity.ToVec3() }, steered);
            return steered[0].ToUnity();
        }

        private Swarm Joined()
        {
            if (home != swarm.Swarm)
            {
                var options = AgentOptions.Default;
                options.Radius = radius;
                options.IsDriven = true;
                swarm.Swarm.AddAgents(swarm.Group, new[] { transform.position.ToVec3() }, options, id);
                home = swarm.Swarm;
                Instruct();
            }
            return home;
        }

        private void Instruct()
        {
            var options = FollowerOptions.Default;
            options.StopDistance = stoppingDistance;
            options.Acceleration = acceleration;
            options.IsStopped = speed == 0;
            home.SetFollowerOptions(id, options);
            if (speed > 0)
            {
                home.SetSpeeds(id, stackalloc[] { speed });
            }
            else
            {
                home.ClearSpeeds(id);
            }
        }

        private void FixedUpdate()
        {
            Joined().SetPositions(id, stackalloc[] { transform.position.ToVec3() });
            home.SetFootings(id, stackalloc[] { (uint)footing });
            Instruct();
            var events = home.TakeSteering(id[0]).Events;
            if (events != 0)
            {
                Happened?.Invoke(events);
            }
        }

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
