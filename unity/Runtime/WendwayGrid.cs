using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>Owns a grid, which it bakes when that is first needed and frees when it is destroyed.</summary>
    public abstract class WendwayGrid : MonoBehaviour
    {
        [Tooltip("When a diagonal step is allowed.")]
        public Diagonals diagonals = Diagonals.BothSidesOpen;

        [Tooltip("Work spent each frame on the indexes that speed up queries. As much again goes to the movers of lone agents, in turn.")]
        public uint prepareBudget = 4000;

        [Tooltip("With one, it starts from that instead of baking, unless the level has changed since. The Bake button fills it.")]
        public WendwayStoredBake storedBake;

        [Tooltip("Whether it starts from the stored bake without looking at the level, as when only a part of that is loaded.")]
        public bool trustsStoredBake;

        private NavGrid grid;
        private bool wasDisabled;

        /// <summary>The checksum of the level when it was last laid, for a grid that does not bake colliders.</summary>
        private ulong laid;

        /// <summary>The grid, for queries and edits of your own.</summary>
        public NavGrid Grid
        {
            get
            {
                if (grid is not { IsDisposed: false })
                {
                    wasDisabled = false;
                    grid = Open();
                }
                else if (wasDisabled && isActiveAndEnabled)
                {
                    wasDisabled = false;
                    CatchUp();
                }
                return grid;
            }
        }

        /// <summary>Whether it lies in the world's x and y.</summary>
        public abstract bool Is2D { get; }

        private bool HasStoredBake => storedBake != null && storedBake.data.Length > 0;

        /// <summary>One from before bakes had checksums cannot be checked.</summary>
        private bool TakesStoredBakeOnTrust => HasStoredBake && (trustsStoredBake || storedBake.Checksum == 0);

        /// <summary>The seconds from one position to another, if there is a route.</summary>
        public bool TryShortestTime(Vector3 from, Vector3 to, float speed, out double seconds)
        {
            var mover = Mover.Default;
            mover.Speed = speed;
            return Grid.TryShortestTime(from.ToVec3(), to.ToVec3(), out seconds, mover);
        }

        /// <summary>Bakes the ground again after the level or the settings have changed. Features and agents stay.</summary>
        public void Rebake() => BakeAgain(Grid);

        /// <summary>A new grid from the scene as it is, with no features. Dispose it when you are done.</summary>
        public NavGrid BakeApart() => Bake();

        /// <summary>Fills its stored bake with a grid from <see cref="BakeApart"/>.</summary>
        public void Store(NavGrid baked)
        {
            storedBake.data = baked.Save();
            storedBake.editorChecksum = ChecksumOfLevel(asInAPlayer: false);
            storedBake.playerChecksum = ChecksumOfLevel(asInAPlayer: true);
        }

        protected abstract NavGrid Bake();

        /// <summary>Called in every frame.</summary>
        protected virtual void Tend() { }

        /// <summary>Called before the grid is freed.</summary>
        protected virtual void Release() { }

        /// <summary>The grid that it starts with, from a stored bake if that is of the level as it is.</summary>
        private protected virtual NavGrid OpenOrBake(WendwayStoredBake stored)
        {
            var fresh = Bake();
            laid = fresh.Checksum();
            if (stored == null || !Fits(stored, laid, fresh.GetInfo().FloorCount == 0))
            {
                return fresh;
            }
            fresh.Dispose();
            return NavGrid.Load(stored.data);
        }

        private protected virtual void BakeAgain(NavGrid own)
        {
            using var fresh = Bake();
            if (fresh.Checksum() != laid)
            {
                laid = fresh.Checksum();
                WarnOfLost(own.Become(fresh));
            }
        }

        private protected virtual ulong ChecksumOfLevel(bool asInAPlayer)
        {
            using var fresh = Bake();
            return fresh.Checksum();
        }

        /// <summary>A game may ship its bake without the level that it was made from.</summary>
        private protected bool Fits(WendwayStoredBake stored, ulong level, bool isEmpty)
        {
            var fits = isEmpty || stored.Checksum == level;
            if (!fits)
            {
                Debug.LogWarning($"{name} is baked again, as its level has changed since its stored bake was made. Press Bake to store it", this);
            }
            return fits;
        }

        private protected void WarnOfLost(uint features)
        {
            if (features > 0)
            {
                Debug.LogWarning($"{name} has new cells, with no floor for {features} of its features", this);
            }
        }

        protected void Update()
        {
            Tend();
            Grid.KeepPrepared(null, prepareBudget);
        }

        protected void OnDisable() => wasDisabled = true;

        protected void OnDestroy()
        {
            Release();
            grid?.Dispose();
        }

        protected void OnDrawGizmosSelected()
        {
            if (grid is { IsDisposed: false })
            {
                var bounds = grid.GetInfo();
                var (first, last) = (grid.PositionOf(bounds.Min).ToUnity(), grid.PositionOf(bounds.Max).ToUnity());
                Gizmos.color = Color.cyan;
                Gizmos.DrawWireCube((first + last) * 0.5f, last - first);
            }
        }

        private NavGrid Open() => TakesStoredBakeOnTrust ? NavGrid.Load(storedBake.data) : OpenOrBake(HasStoredBake ? storedBake : null);

        private void CatchUp()
        {
            if (!TakesStoredBakeOnTrust)
            {
                BakeAgain(grid);
            }
        }
    }
}
