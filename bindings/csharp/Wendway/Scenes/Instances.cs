using System;
using System.Numerics;

namespace Wendway.Scenes
{
    /// <summary>Turns agents into transforms for instanced drawing.</summary>
    public static class Instances
    {
        /// <summary>
        /// Fills one matrix an agent, laid out in memory as Unity's. In 3D a model's +z turns to its facing; in 2D, which
        /// lies in the world's x and y, a sprite's +x does.
        /// </summary>
        public static void Fill(ReadOnlySpan<Agent> agents, Span<Matrix4x4> transforms, bool is2D)
        {
            Library.CheckRoom(transforms.Length, agents.Length, nameof(transforms));
            for (var index = 0; index < agents.Length; index++)
            {
                var (at, to) = (agents.Items()[index].Position, agents.Items()[index].Facing);
                transforms[index] = is2D
                    ? new Matrix4x4(to.X, to.Y, 0, 0, -to.Y, to.X, 0, 0, 0, 0, 1, 0, at.X, at.Y, at.Z, 1)
                    : new Matrix4x4(to.Z, 0, -to.X, 0, 0, 1, 0, 0, to.X, 0, to.Z, 0, at.X, at.Y, at.Z, 1);
            }
        }
    }
}
