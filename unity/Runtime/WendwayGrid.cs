using System;
using System.Linq;
using UnityEngine;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>Owns a grid, which it bakes when that is first needed and frees when it is destroyed.</summary>
    [DefaultExecutionOrder(-100)]
    public abstract class WendwayGrid : MonoBehaviour
    {
        [Tooltip("When a diagonal step is allowed.")]
        public Diagonals diagonals = Diagonals.BothSidesOpen;

        [Tooltip("Whether a diagonal step is no longer than a straight one, as in most roguelikes. It does not count with bodies.")]
        public bool diagonalCountsAsStraight;

        [Tooltip("What tagged ground costs the movers that hold certain keys. They are read with each bake.")]
        public WendwayTagCost[] tagCosts = Array.Empty<WendwayTagCost>();

        [Tooltip("How many MiB it may keep of the links of single floors. No answer depends on it.")]
        public uint cacheLimit = 64;

        [Tooltip("Work spent each frame on the indexes that speed up queries. As much again goes to the movers of lone agents, in turn.")]
        public uint prepareBudget = 4000;

        [Tooltip("With one, it starts from that instead of baking, unless the level has changed since. The Bake button fills it.")]
        public WendwayStoredBake storedBake;

        [Tooltip("Whether it starts from the stored bake without looking at the level, as when only a part of that is loaded.")]
        public bool trustsStoredBake;

        private readonly Attempt<NavGrid> opening = new Attempt<NavGrid>();
        private readonly Watched<uint> lastCacheLimit = new Watched<uint>();
        private bool hasSetTagCosts;
        private bool wasDisabled;

        /// <summary>The checksum of the level when it was last laid, for a grid that does not bake colliders.</summary>
        private ulong laid;

        /// <summary>The grid, for queries and edits of your own. It throws what its bake threw, if that has failed.</summary>
        public NavGrid Grid
        {
            get
            {
                var own = Opened();
                Follow(own, isSliced: false);
                return own;
            }
        }

        /// <summary>Whether it lies in the world's x and y.</summary>
        public abstract bool Is2D { get; }

        /// <summary>What it has chosen by itself, in a sentence for the inspector, or null if it has nothing to say.</summary>
        public virtual string Choice => null;

        /// <summary>How its own grid is seen. That may have come from a stored bake.</summary>
        internal View ViewOf(NavGrid own) => !Is2D ? View.InSpace : own.GetInfo().IsSideView ? View.FromTheSide : View.FromAbove;

        /// <summary>The project's downward pull.</summary>
        internal float Gravity => Figure.UsableGravity(-(Is2D ? Physics2D.gravity.y : Physics.gravity.y));

        /// <summary>Whether an edit would have to wait for another thread. Those that can are put off.</summary>
        internal virtual bool IsBusy => false;

        /// <summary>Whether it has baked or loaded its grid.</summary>
        private protected bool IsOpen => opening.Made != null;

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
        public void Rebake()
        {
            opening.ForgetFailure();
            if (opening.Made is { } own)
            {
                wasDisabled = false;
                BakeAgain(own);
                PassOnSettings(own);
                RenewFeatures();
            }
            else if (Grid is var opened && TakesStoredBakeOnTrust)
            {
                BakeAgain(opened);
            }
        }

        /// <summary>The blocker, fence or other feature that an event names by its id, or null.</summary>
        public WendwayFeature FeatureWith(ulong id) => WendwayFeature.All.Find(feature => feature.IsOn(this, id));

        /// <summary>A new grid from the scene as it is, with no features. Dispose it when you are done.</summary>
        public NavGrid BakeApart() => Bake();

        /// <summary>Fills its stored bake with a grid from <see cref="BakeApart"/>.</summary>
        public void Store(NavGrid baked)
        {
            storedBake.data = baked.Save();
            storedBake.editorChecksum = ChecksumOfLevel(asInAPlayer: false);
            storedBake.playerChecksum = ChecksumOfLevel(asInAPlayer: true);
        }

        /// <summary>For a component, which waits if the bake has failed. Only the first try throws.</summary>
        internal bool TryOpen(out NavGrid opened)
        {
            opened = opening.HasFailed ? null : Opened();
            return opened != null;
        }

        /// <summary>A position in 2D, without the depth that only sorts sprites.</summary>
        internal virtual Vector3 InThePlane(Vector3 position) => position;

        protected abstract NavGrid Bake();

        /// <summary>Takes in the changes that it has been told of: all of them, or a frame's share.</summary>
        private protected virtual void Follow(NavGrid own, bool isSliced) { }

        /// <summary>What it chose when its bake was stored holds in the game, whoever has been spawned since.</summary>
        private protected virtual void TakeChoiceFrom(NavGrid stored) { }

        /// <summary>Called when its own grid has been given the result of the last <see cref="Bake"/>.</summary>
        private protected virtual void Adopt() { }

        /// <summary>Whether its own grid has been edited to follow the level since that was laid.</summary>
        private protected virtual bool HasFollowed => false;

        /// <summary>Called in every frame.</summary>
        protected virtual void Tend() { }

        /// <summary>Called before the grid is freed.</summary>
        protected virtual void Release() { }

        /// <summary>The grid that it starts with, which is the stored one if that is of the level as it is.</summary>
        private protected virtual NavGrid OpenOrBake(NavGrid stored)
        {
            var fresh = Bake();
            laid = fresh.Checksum();
            Adopt();
            if (stored == null || !StoredBakeFits(laid, fresh.GetInfo().FloorCount == 0))
            {
                return fresh;
            }
            fresh.Dispose();
            return stored;
        }

        private protected virtual void BakeAgain(NavGrid own)
        {
            using var fresh = Bake();
            var level = fresh.Checksum();
            if (level != laid || HasFollowed)
            {
                WarnOfLost(own.Become(fresh));
                laid = level;
                Adopt();
            }
        }

        private protected virtual ulong ChecksumOfLevel(bool asInAPlayer)
        {
            using var fresh = Bake();
            return fresh.Checksum();
        }

        /// <summary>A game may ship its bake without the level that it was made from.</summary>
        private protected bool StoredBakeFits(ulong level, bool isEmpty)
        {
            var fits = isEmpty || storedBake.Checksum == level;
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
            if (TryOpen(out var own))
            {
                Follow(own, isSliced: true);
                Tend();
                if (!IsBusy)
                {
                    PassOnCacheLimit(own);
                    own.KeepPrepared(null, prepareBudget);
                }
            }
        }

        // The features of all grids share one rota, as a feature may go from one to another.
        protected void LateUpdate()
        {
            if (GridFinder.Enabled.IndexOf(this) == 0 && !GridFinder.Enabled.Exists(grid => grid.IsBusy))
            {
                WendwayFeature.All.TakeTurn();
            }
        }

        protected virtual void OnEnable()
        {
            GridFinder.Enabled.Add(this);
            opening.ForgetFailure();
            RenewFeatures();
        }

        protected virtual void OnDisable()
        {
            GridFinder.Enabled.Remove(this);
            wasDisabled = true;
            RenewFeatures();
        }

        protected void OnDestroy()
        {
            Release();
            opening.Made?.Dispose();
        }

        protected void OnDrawGizmosSelected()
        {
            if (opening.Made is { } grid)
            {
                var bounds = grid.GetInfo();
                var (first, last) = (grid.PositionOf(bounds.Min).ToUnity(), grid.PositionOf(bounds.Max).ToUnity());
                Gizmos.color = Color.cyan;
                Gizmos.DrawWireCube((first + last) * 0.5f, last - first);
            }
        }

        private static void RenewFeatures()
        {
            WendwayFeature.All.Renew();
            WendwayVehicle.All.Renew();
        }

        /// <summary>Its grid, with every feature on it that has been enabled.</summary>
        private NavGrid Opened()
        {
            var own = opening.Made;
            if (own == null)
            {
                wasDisabled = false;
                own = opening.Get(Open);
                PassOnSettings(own);
                RenewFeatures();
            }
            else if (wasDisabled && Stage.IsOn(this))
            {
                wasDisabled = false;
                CatchUp(own);
            }
            WendwayFeature.All.VisitNewcomers();
            WendwayVehicle.All.VisitNewcomers();
            return own;
        }

        private NavGrid Open()
        {
            if (!HasStoredBake)
            {
                return OpenOrBake(null);
            }
            var stored = NavGrid.Load(storedBake.data);
            TakeChoiceFrom(stored);
            var own = TakesStoredBakeOnTrust ? stored : OpenOrBake(stored);
            if (own != stored)
            {
                stored.Dispose();
            }
            return own;
        }

        private void CatchUp(NavGrid own)
        {
            if (!TakesStoredBakeOnTrust)
            {
                BakeAgain(own);
                PassOnSettings(own);
            }
        }

        /// <summary>With none in its list, the tag costs that the game's code has set stay.</summary>
        private protected void PassOnSettings(NavGrid own)
        {
            var costs = Array.ConvertAll(tagCosts, cost => cost.ToTagCost());
            if ((costs.Length > 0 || hasSetTagCosts) && !costs.SequenceEqual(own.ListTagCosts()))
            {
                own.SetTagCosts(costs);
            }
            hasSetTagCosts = tagCosts.Length > 0;
            // A grid that has become another has lost its limit.
            lastCacheLimit.Forget();
            PassOnCacheLimit(own);
        }

        private void PassOnCacheLimit(NavGrid own)
        {
            if (lastCacheLimit.Changes(cacheLimit))
            {
                own.SetCacheLimit((ulong)cacheLimit << 20);
            }
        }
    }
}
