using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>A grid that is baked from colliders.</summary>
    public abstract class WendwaySceneryGrid : WendwayGrid
    {
        [Tooltip("Those who use it. With any, the cells, steps and slopes follow from them. An agent names one by its number, from 1.")]
        public WendwayBody[] bodies = Array.Empty<WendwayBody>();

        [Tooltip("With bodies, the side of a cell, or 0 for half the least radius.")]
        public float bodyCellSize;

        [Tooltip("Nothing is baked outside these bounds in the world, unless they are empty.")]
        public Bounds bounds;

        private readonly LevelBaker baker = new LevelBaker();

        /// <summary>Raised when a bake in the background has taken effect.</summary>
        public event Action Baked;

        /// <summary>Whether one is under way.</summary>
        public bool IsBaking => baker.IsBaking;

        /// <summary>How far it has got, from 0 to 1.</summary>
        public float BakeProgress => baker.Progress;

        protected bool HasBounds => bounds.size.x != 0;

        /// <summary>Whether meshes are being read as a player would, for the checksum of a stored bake.</summary>
        private protected bool ReadsAsAPlayer { get; private set; }

        /// <summary>
        /// Bakes what has changed on another thread, while the old level stays in use. Features and agents stay. New cells or
        /// bodies are baked at once.
        /// </summary>
        public void RebakeInBackground()
        {
            if (Begin(Grid, Application.platform != RuntimePlatform.WebGLPlayer) && !baker.IsBaking)
            {
                Announce();
            }
        }

        /// <summary>An empty grid with its settings.</summary>
        protected abstract NavGrid Blank();

        /// <summary>Adds the scene's colliders, and says what it has looked for.</summary>
        protected abstract string Gather(NavGrid grid, Scenery scenery);

        protected virtual BakeRequest Request()
        {
            var request = BakeRequest.Default;
            request.HasBounds = HasBounds;
            request.BoundsMin = bounds.min.ToVec3();
            request.BoundsMax = bounds.max.ToVec3();
            request.TrimsVastColliders = bodies.Length > 0;
            return request;
        }

        protected Layout LayoutOfBodies()
        {
            var layout = Layout.Default;
            layout.Origin = transform.position.ToVec3();
            layout.CellSize = bodyCellSize;
            return layout;
        }

        protected Body[] AllBodies() => Array.ConvertAll(bodies, body => body.ToBody());

        /// <summary>Those on active objects. The engine's own search for them has changed its name twice.</summary>
        protected static IEnumerable<T> InScenes<T>()
            where T : Component => Array.FindAll(Resources.FindObjectsOfTypeAll<T>(), found => found.gameObject.activeInHierarchy);

        /// <summary>Those that are neither a character's, nor at or below an agent, a blocker or a fence.</summary>
        protected static IEnumerable<T> OfTheLevel<T>()
            where T : Component
        {
            var characters = new Characters();
            return InScenes<T>().Where(collider => !characters.Own(collider));
        }

        protected static bool IsOn(LayerMask layers, Component component) => ((layers.value >> component.gameObject.layer) & 1) != 0;

        /// <summary>One bad collider is no reason to have no level.</summary>
        protected static void LeaveOutIfBad(Component collider, Action add)
        {
            try
            {
                add();
            }
            catch (WendwayException error)
            {
                Debug.LogWarning($"{collider.name} is left out of the grid: {error.Message}", collider);
            }
        }

        protected sealed override NavGrid Bake()
        {
            using var apart = new LevelBaker();
            return BakeWith(apart, Read());
        }

        private protected sealed override NavGrid OpenOrBake(WendwayStoredBake stored)
        {
            var level = Read(warnsIfEmpty: stored == null);
            return stored != null && Fits(stored, level.Checksum(), level.IsEmpty) ? baker.Load(stored.data, level) : BakeWith(baker, level);
        }

        private protected sealed override void BakeAgain(NavGrid own)
        {
            if (Begin(own, onAThread: false))
            {
                baker.Finish();
                WarnOfTrimming(baker);
            }
        }

        private protected sealed override ulong ChecksumOfLevel(bool asInAPlayer)
        {
            ReadsAsAPlayer = asInAPlayer;
            try
            {
                using var level = Read(warnsIfEmpty: false);
                return level.Checksum();
            }
            finally
            {
                ReadsAsAPlayer = false;
            }
        }

        /// <summary>Called when the colliders that were last gathered are baked.</summary>
        private protected virtual void WarnOfShortcuts() { }

        protected override void Tend()
        {
            if (baker.Poll())
            {
                Announce();
            }
        }

        protected override void Release() => baker.Dispose();

        protected void Reset() => bodies = new[] { new WendwayBody() };

        private LevelReading Read(bool warnsIfEmpty = true)
        {
            var (blank, scenery) = (Blank(), Scenery.Create());
            var lookedFor = Gather(blank, scenery);
            var level = new LevelReading(blank, scenery, Request());
            if (level.IsEmpty && warnsIfEmpty)
            {
                Debug.LogWarning($"{name} found no {lookedFor}", this);
            }
            return level;
        }

        private NavGrid BakeWith(LevelBaker chosen, LevelReading level)
        {
            WarnOfShortcuts();
            var baked = chosen.Bake(level);
            WarnOfTrimming(chosen);
            return baked;
        }

        /// <summary>With no colliders, it gives false and leaves the grid as it is.</summary>
        private bool Begin(NavGrid own, bool onAThread)
        {
            var level = Read();
            if (level.IsEmpty)
            {
                level.Dispose();
                return false;
            }
            WarnOfShortcuts();
            WarnOfLost(baker.Rebake(own, level, onAThread));
            return true;
        }

        private void Announce()
        {
            WarnOfTrimming(baker);
            Baked?.Invoke();
        }

        private void WarnOfTrimming(LevelBaker used)
        {
            if (used.Trimmed > 0)
            {
                Debug.LogWarning($"{name} has baked a vast level plane only around the other colliders. Give it bounds to say how far", this);
            }
        }
    }
}
