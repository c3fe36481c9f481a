using System;

namespace Wendway.Scenes
{
    /// <summary>One moment of a <see cref="Navigator"/>. Reuse one, and it reuses its memory.</summary>
    public sealed class NavigatorSnapshot : IDisposable
    {
        internal Snapshot Follower { get; } = Snapshot.Create();

        internal Navigator.Motion Motion { get; set; }

        /// <summary>Frees it.</summary>
        public void Dispose() => Follower.Dispose();
    }
}
