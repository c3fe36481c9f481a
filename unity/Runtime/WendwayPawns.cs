using System.Collections.Generic;
using UnityEngine;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>The board of a game that goes by turns. It has the rules by which the pawns below it mind each other.</summary>
    [AddComponentMenu("Wendway/Pawns")]
    public sealed class WendwayPawns : MonoBehaviour
    {
        [Tooltip("With none, it takes the one above it, or else the one that is enabled in the scene.")]
        public WendwayGrid grid;

        [Tooltip("Whether a pawn may pass through its own team. It can never stop on one.")]
        public bool passesAllies = true;

        [Tooltip("Whether a move ends where it enters an enemy's zone of control: the cells that are one step from that.")]
        public bool zoneStops;

        [Tooltip("The action points that it costs on top to enter such a cell.")]
        public float zoneCost;

        [Tooltip("Whether a step costs the factor of the cell that is entered, instead of the mean of the two.")]
        public bool paysForCellEntered;

        private readonly GridFinder finder = new GridFinder();
        private readonly SystemSlot<Pawns> slot = new SystemSlot<Pawns>();
        private readonly Watched<MoveOptions> rules = new Watched<MoveOptions>();
        private Pawns board;

        /// <summary>The pawns themselves, with those of all its components among them.</summary>
        public Pawns Pawns
        {
            get
            {
                var current = slot.On(finder.Require(this, grid).Grid, level => Pawns.Create(level));
                var isNew = current != board;
                var options = new MoveOptions { PassesAllies = passesAllies, ZoneStops = zoneStops, ZoneCost = zoneCost, PaysForCellEntered = paysForCellEntered };
                board = current;
                if (rules.Changes(options) || isNew)
                {
                    board.SetOptions(options);
                }
                if (isNew || HasNewcomers)
                {
                    HasNewcomers = false;
                    Members.ForEach(pawn => pawn.PutOn(current));
                }
                return board;
            }
        }

        internal List<WendwayPawn> Members { get; } = new List<WendwayPawn>();

        internal bool HasNewcomers { get; set; }

        /// <summary>Moves every pawn that has a goal by one step at most, and gives how many have moved.</summary>
        public uint TakeTurn()
        {
            var pawns = Pawns;
            Members.ForEach(pawn => pawn.PutOn(pawns));
            var moved = pawns.TakeTurn();
            Show();
            return moved;
        }

        /// <summary>Brings the components to their pawns' cells. Call it after restoring or rolling back <see cref="Pawns"/>.</summary>
        public void Show()
        {
            // A handler may destroy a pawn.
            foreach (var pawn in Members.ToArray())
            {
                pawn.Show();
            }
        }

        /// <summary>The pawn that owns the cell at a position, or null.</summary>
        public WendwayPawn PawnAt(Vector3 position)
        {
            var id = Pawns.PawnAt(CellAt(position));
            return id != 0 ? Members.Find(pawn => pawn.Slot.Id == id) : null;
        }

        /// <summary>The cell of the floor at a position.</summary>
        public Cell CellAt(Vector3 position) => PawnSlot.CellAt(finder.Require(this, grid).Grid, position.ToVec3());

        /// <summary>The middle of a cell's floor.</summary>
        public Vector3 PositionOf(Cell cell) => finder.Require(this, grid).Grid.PositionOf(cell).ToUnity();

        private void OnDestroy() => slot.Dispose();
    }
}
