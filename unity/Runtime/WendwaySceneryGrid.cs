using System;
using System.Collections;
using UnityEngine;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>A grid that is baked from colliders.</summary>
    public abstract class WendwaySceneryGrid : WendwayGrid
    {
        [Tooltip("Those who use it, numbered from 1. The cells, steps and slopes follow from them. With none, it measures a character in the scene.")]
        public WendwayBody[] bodies = Array.Empty<WendwayBody>();

        [Tooltip("With bodies, the side of a cell, or 0 for half the least radius.")]
        public float bodyCellSize;

        [Tooltip("Nothing is baked outside these bounds in the world, unless they are empty.")]
        public Bounds bounds;

        private readonly LevelBaker baker = new LevelBaker();

        /// <summary>What it has measured. In a game it keeps that once it has found a level, as new cells mean a whole bake.</summary>
        private (Body Body, View View, string Source)? fit;

        /// <summary>The cell size that it keeps that for, if it does.</summary>
        private float? keptFor;
        private float cellSide;

        /// <summary>Raised when a bake in the background has taken effect.</summary>
        public event Action Baked;

        /// <summary>Whether one is under way.</summary>
        public bool IsBaking => baker.IsBaking;

        /// <summary>How far it has got, from 0 to 1.</summary>
        public float BakeProgress => baker.Progress;

        /// <summary>Whether it measures a body by itself, as it has been given none.</summary>
        public virtual bool FitsItself => bodies.Length == 0;

        /// <inheritdoc/>
        public override string Choice => FitsItself && fit is var (body, view, source) ? Describe(body, view, source) : null;

        internal override bool IsBusy => baker.IsComparing;

        protected bool HasBounds => bounds.size.x != 0;

        /// <summary>Whether meshes are being read as a player would, for the checksum of a stored bake.</summary>
        private protected bool ReadsAsAPlayer { get; private set; }

        /// <summary>The colliders that it looks for, in words.</summary>
        protected abstract string LooksFor { get; }

        private protected View? FittedView => FitsItself ? fit?.View : null;

        /// <summary>
        /// Reads the colliders a few in each frame, and bakes what has changed on another thread. The old level stays in use
        /// meanwhile. Features and agents stay. New cells or bodies are baked in one go.
        /// </summary>
        public void RebakeInBackground()
        {
            var own = Grid;
            baker.RebakeInSlices(own, BeginReading(), Application.platform != RuntimePlatform.WebGLPlayer);
        }

        /// <summary>Puts what it measures now into its settings, where you can change it.</summary>
        public virtual void KeepChoice()
        {
            Fit();
            bodies = new[] { WendwayBody.Like(fit.Value.Body) };
        }

        /// <summary>An empty grid with its settings.</summary>
        protected abstract NavGrid Blank();

        /// <summary>Adds the scene's colliders, and yields after each that it looks at, so that the work can be spread over frames.</summary>
        protected abstract IEnumerable Gather(NavGrid grid, Scenery scenery);

        /// <summary>How the level is seen, by what its characters and colliders are like.</summary>
        private protected virtual View ChooseView(Characters characters) => View.InSpace;

        protected virtual BakeRequest Request()
        {
            var request = BakeRequest.Default;
            request.HasBounds = HasBounds;
            request.BoundsMin = bounds.min.ToVec3();
            request.BoundsMax = bounds.max.ToVec3();
            request.TrimsVastColliders = bodies.Length > 0 || FitsItself;
            return request;
        }

        protected Layout LayoutOfBodies()
        {
            var layout = Layout.Default;
            layout.Origin = transform.position.ToVec3();
            layout.CellSize = bodyCellSize;
            return layout;
        }

        protected Body[] AllBodies() => FitsItself ? new[] { fit.Value.Body } : Array.ConvertAll(bodies, body => body.ToBody(Gravity));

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

        private protected sealed override NavGrid OpenOrBake(NavGrid stored)
        {
            var level = Read(warnsIfEmpty: stored == null);
            return stored != null && StoredBakeFits(level.Checksum(), level.IsEmpty) ? baker.Adopt(stored, level) : BakeWith(baker, level);
        }

        private protected sealed override void TakeChoiceFrom(NavGrid stored)
        {
            if (FitsItself && stored.GetInfo().BodyCount == 1)
            {
                fit = (stored.GetBody(1), ViewOf(stored), "that of its stored bake");
                keptFor = bodyCellSize;
                cellSide = stored.GetInfo().CellSize.X;
            }
        }

        private protected sealed override void BakeAgain(NavGrid own)
        {
            var level = Read();
            if (level.IsEmpty)
            {
                level.Dispose();
                return;
            }
            baker.Rebake(own, level, onAThread: false);
            baker.Finish();
            Warn(baker);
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
                Warn(baker);
                PassOnSettings(Grid);
                Baked?.Invoke();
            }
        }

        protected override void Release() => baker.Dispose();

        // The inspector makes the first entry of a list with zeros.
        protected void OnValidate()
        {
            if (bodies.Length == 1 && bodies[0].radius == 0 && bodies[0].height == 0)
            {
                bodies[0] = new WendwayBody();
            }
        }

        private string Describe(Body body, View view, string source)
        {
            var seen = view == View.FromAbove ? " The level is seen from above." : view == View.FromTheSide ? " The level is seen from the side." : "";
            return $"Its body is {source}: radius {body.Radius:0.###}, height {body.Height:0.###}, step {body.StepHeight:0.###}, "
                + $"slope {body.MaxSlope:0}, gravity {body.Gravity:0.##}, jump {body.JumpHeight:0.###}. A cell is {cellSide:0.###} wide.{seen}";
        }

        private void Fit()
        {
            var characters = new Characters(this);
            var view = ChooseView(characters);
            var typical = characters.Typical(view);
            var controller = typical.Collider as CharacterController;
            var gravity = Gravity * (typical.GravityScale2D > 0 ? typical.GravityScale2D : 1);
            var figure = typical.Measure(view) ?? Figure.Usual(view);
            var body = controller != null
                ? figure.ToBody(gravity, controller.stepOffset, controller.slopeLimit, bodyCellSize)
                : figure.ToBody(gravity, cellSize: bodyCellSize);
            fit = (body, view, typical.Collider != null ? $"measured from {typical.Root.name}" : "the usual one, as no character has a collider");
        }

        private LevelReading BeginReading()
        {
            if (FitsItself && (fit == null || keptFor != bodyCellSize))
            {
                Fit();
            }
            var blank = Blank();
            var scenery = Scenery.Create();
            cellSide = blank.GetInfo().CellSize.X;
            return new LevelReading(blank, scenery, Request(), GatherAll(blank, scenery));
        }

        private IEnumerable GatherAll(NavGrid blank, Scenery scenery)
        {
            foreach (var step in Gather(blank, scenery))
            {
                yield return step;
            }
            if (Application.isPlaying && scenery.GetColliderCount() > 0)
            {
                keptFor = bodyCellSize;
            }
        }

        private LevelReading Read(bool warnsIfEmpty = true)
        {
            var level = BeginReading();
            if (level.IsEmpty && warnsIfEmpty)
            {
                Debug.LogWarning($"{name} found no {LooksFor}", this);
            }
            return level;
        }

        private NavGrid BakeWith(LevelBaker chosen, LevelReading level)
        {
            var baked = chosen.Bake(level);
            Warn(chosen);
            return baked;
        }

        private void Warn(LevelBaker used)
        {
            WarnOfShortcuts();
            WarnOfLost(used.Lost);
            if (used.Trimmed > 0)
            {
                Debug.LogWarning($"{name} has baked a vast level plane only around the other colliders. Give it bounds to say how far", this);
            }
        }
    }
}
