using System;
using System.Linq;
using UnityEngine;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>A piece that owns its cell. It starts on the cell under its transform, and only its calls and turns move it.</summary>
    [AddComponentMenu("Wendway/Pawn")]
    public sealed class WendwayPawn : MonoBehaviour
    {
        [Tooltip("With none, it takes the one above it, or else any in the scene.")]
        public WendwayPawns board;

        [Tooltip("Those of other teams are its enemies.")]
        public uint team;

        [Tooltip("The side of its square, in cells.")]
        [Range(1, 16)] public int sizeInCells = 1;

        [Tooltip("It keeps off ground that has any of these tags.")]
        public uint barredTags;

        [Tooltip("It passes fences that have any of these tags, and pays the grid's tag costs that name any.")]
        public uint keyTags;

        [Tooltip("Whether it has a zone of control.")]
        public bool hasZone = true;

        [Tooltip("Whether it stops the sight of others.")]
        public bool blocksSight;

        [Tooltip("Whether its transform jumps along with each move. Turn it off to animate the moves yourself.")]
        public bool updatePosition = true;

        private WendwayPawns home;
        private string refusal;

        /// <summary>Raised when it has moved, with the middle of its new cell.</summary>
        public event Action<Vector3> Moved;

        /// <summary>Its id on the board.</summary>
        public ulong Id => Board() != null ? Slot.Id : 0;

        /// <summary>The cell that it is on.</summary>
        public Cell Cell => Board().GetPawn(Slot.Id).Cell;

        internal PawnSlot Slot { get; } = new PawnSlot();

        /// <summary>Passes on a change of its settings now, rather than at its next call or the next turn.</summary>
        public void Apply() => Board();

        /// <summary>The cells that it can get to with so many action points, cheapest first.</summary>
        public PawnStep[] ListRange(float points) => Board().ListRange(Slot.Id, points);

        /// <summary>Its cheapest way to a position in one move, which is empty if there is none.</summary>
        public PawnStep[] ListRoute(Vector3 goal) => Board().ListRoute(Slot.Id, home.CellAt(goal));

        /// <summary>The cells that it sees.</summary>
        public Cell[] ListSeen(SightOptions? options = null) => Board().ListSeen(Cell, options);

        /// <summary>Puts it on the cell at a position, however far off. It throws if there is no room.</summary>
        public void Place(Vector3 position)
        {
            Board().Place(Slot.Id, home.CellAt(position));
            Show();
        }

        /// <summary>Says where the board's turns take it, or with null nowhere.</summary>
        public void SetGoal(Vector3? goal)
        {
            Apply();
            Slot.SetGoal(goal?.ToVec3());
        }

        /// <summary>One that has no room is left off, and the others play on.</summary>
        internal void PutOn(Pawns pawns)
        {
            try
            {
                var mover = new Mover { SizeInCells = (uint)sizeInCells, BarredTags = barredTags, KeyTags = keyTags };
                Slot.Put(pawns, transform.position.ToVec3(), new PawnOptions { Team = team, HasZone = hasZone, BlocksSight = blocksSight }, mover);
                refusal = null;
            }
            catch (WendwayException error)
            {
                if (refusal != error.Message)
                {
                    Debug.LogError($"{name}: {error.Message}", this);
                }
                refusal = error.Message;
            }
        }

        internal void Show()
        {
            var before = Slot.Position.ToUnity();
            if (!Slot.Read())
            {
                return;
            }
            if (updatePosition)
            {
                transform.position += Slot.Position.ToUnity() - before;
            }
            Moved?.Invoke(Slot.Position.ToUnity());
        }

        private Pawns Board()
        {
            Enrol();
            var pawns = home != null ? home.Pawns : throw new InvalidOperationException($"{name} needs to be enabled, with a Pawns component in the scene");
            PutOn(pawns);
            return Slot.Id != 0 ? pawns : throw new InvalidOperationException($"{name} is not on the board: {refusal}");
        }

        private void Enrol()
        {
            if (!Stage.IsOn(this) || (home != null && (board == null || board == home)))
            {
                return;
            }
            Leave();
            home = board != null ? board : GetComponentInParent<WendwayPawns>();
            home = home != null ? home : Stage.Find<WendwayPawns>(this).FirstOrDefault();
            if (home != null)
            {
                home.Members.Add(this);
                home.HasNewcomers = true;
            }
        }

        private void Leave()
        {
            if (home != null)
            {
                home.Members.Remove(this);
            }
            Slot.Remove();
            home = null;
        }

        private void OnEnable() => Enrol();

        // One that is added from code gets its board, or its parent, after it is enabled.
        private void Start() => Enrol();

        private void OnDisable() => Leave();
    }
}
