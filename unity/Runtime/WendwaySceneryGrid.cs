using System;
using System.Collections.Generic;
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

        /// <summary>Bakes what has changed on another thread, while the old level stays in use. Features and agents stay.</summary>
        public void RebakeInBackground() => Begin(Grid, Application.platform != RuntimePlatform.WebGLPlayer);

        /// <summary>Adds the scene's colliders, and says what it has looked for.</summary>
        protected abstract string Gather(NavGrid grid, Scenery scenery);

        protected virtual BakeRequest Request()
        {
            var request = BakeRequest.Default;
            (request.HasBounds, request.BoundsMin, request.BoundsMax) = (HasBounds, bounds.min.ToVec3(), bounds.max.ToVec3());
            request.TrimsVastColliders = bodies.Length > 0;
            return request;
        }

        protected Layout LayoutOfBodies()
        {
            var layout = Layout.Default;
            (layout.Origin, layout.CellSize) = (transform.position.ToVec3(), bodyCellSize);
            return layout;
        }

        protected Body[] AllBodies() => Array.ConvertAll(bodies, body => body.ToBody());

        /// <summary>Those on active objects. The engine's own search for them has changed its name twice.</summary>
        protected static IEnumerable<T> InScenes<T>()
            where T : Component => Array.FindAll(Resources.FindObjectsOfTypeAll<T>(), found => found.gameObject.activeInHierarchy);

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

        protected NavGrid BakeInto(NavGrid grid)
        {
            Begin(grid, onAThread: false);
            baker.Finish();
            return grid;
        }

        protected override void Tend()
        {
            if (baker.Poll())
            {
                Baked?.Invoke();
            }
        }

        protected override void Release() => baker.Dispose();

        protected void Reset() => bodies = new[] { new WendwayBody() };

        private void Begin(NavGrid grid, bool onAThread)
        {
            var scenery = Scenery.Create();
            var lookedFor = Gather(grid, scenery);
            if (scenery.GetColliderCount() == 0)
            {
                scenery.Dispose();
                Debug.LogWarning($"{name} found no {lookedFor}", this);
                return;
            }
            baker.Begin(grid, scenery, Request(), onAThread);
        }
    }
}
