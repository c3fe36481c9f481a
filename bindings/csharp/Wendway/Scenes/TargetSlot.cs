using System;

namespace Wendway.Scenes
{
    /// <summary>Keeps a group after a scene object. While there is none, the targets that the game's code gives stay.</summary>
    public sealed class TargetSlot
    {
        private bool hasTarget;

        /// <summary>Says where the object is and how large, or with null that there is none.</summary>
        public void Put(Swarm swarm, ulong group, Vec3? target, Extent extent = default)
        {
            if (target is Vec3 position)
            {
                swarm.SetSizedTargets(group, stackalloc[] { position }, stackalloc[] { extent });
            }
            else if (hasTarget)
            {
                swarm.SetTargets(group, ReadOnlySpan<Vec3>.Empty);
            }
            hasTarget = target.HasValue;
        }
    }
}
