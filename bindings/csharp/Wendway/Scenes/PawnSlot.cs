namespace Wendway.Scenes
{
    /// <summary>Keeps a scene object's pawn on a board. On a new board it has the place and the goal that it had in the world.</summary>
    public sealed class PawnSlot
    {
        private readonly Watched<PawnOptions> options = new();
        private readonly Watched<Mover> mover = new();
        private Pawns? board;
        private Vec3? goal;
        private Cell cell;

        /// <summary>The pawn's id, or 0 while it is on no board.</summary>
        public ulong Id { get; private set; }

        /// <summary>The middle of its cell, as last read.</summary>
        public Vec3 Position { get; private set; }

        private NavGrid Grid => (NavGrid)board!.Owner!;

        /// <summary>Adds the pawn at <paramref name="start"/>, or else changes what it is like. It throws if there is no room.</summary>
        public void Put(Pawns onto, Vec3 start, PawnOptions kind, Mover who)
        {
            var hasChanged = options.Changes(kind) | mover.Changes(who);
            if (onto != board)
            {
                Join(onto, board == null ? start : Position, kind, who);
            }
            else if (hasChanged)
            {
                onto.SetPawn(Id, kind, who);
            }
        }

        /// <summary>Says where turns take it, or with null nowhere.</summary>
        public void SetGoal(Vec3? place)
        {
            if (place is Vec3 position)
            {
                board!.SetGoal(Id, CellAt(Grid, position));
            }
            else
            {
                board!.ClearGoal(Id);
            }
            goal = place;
        }

        /// <summary>Reads where it is, and gives whether it has moved since that was last read.</summary>
        public bool Read()
        {
            if (board is not { IsDisposed: false })
            {
                return false;
            }
            var before = cell;
            cell = board.GetPawn(Id).Cell;
            Position = Grid.PositionOf(cell);
            return (before.X, before.Y, before.Z) != (cell.X, cell.Y, cell.Z);
        }

        /// <summary>Takes it off its board, if that is still there.</summary>
        public void Remove()
        {
            try
            {
                if (board is { IsDisposed: false })
                {
                    board.Remove(Id);
                }
            }
            catch (WendwayException error) when (error.Status is Status.UnknownId or Status.OwnerDestroyed)
            {
                // The game has removed it, or its grid is gone.
            }
            board = null;
            goal = null;
            Id = 0;
        }

        /// <summary>The cell of the floor at a position, which may be some way above or below it.</summary>
        public static Cell CellAt(NavGrid grid, Vec3 position) => grid.CellAt(grid.TryGroundPoint(position, out var ground) ? ground : position);

        private void Join(Pawns onto, Vec3 position, PawnOptions kind, Mover who)
        {
            var id = onto.Add(CellAt((NavGrid)onto.Owner!, position), kind, who);
            var keptGoal = goal;
            Remove();
            board = onto;
            Id = id;
            Read();
            SetGoal(keptGoal);
        }
    }
}
