// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>The pawns on one grid. They are no part of it, so moving one is no edit.</summary>
    public sealed unsafe partial class Pawns : NativeObject
    {
        private Pawns(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_pawns_destroy(new WwPawns { id = id }))
        {
        }

        internal WwPawns Handle => new WwPawns { id = Id };

        /// <summary>Makes a board with no pawns.</summary>
        public static Pawns Create(NavGrid grid, MoveOptions? options = null)
        {
            Library.CheckVersion();
            var optionsValue = options.GetValueOrDefault();
            WwPawns made;
            Library.Check(
                ww_pawns_create(grid.Handle, options.HasValue ? Options.AsNative(&optionsValue) : null, &made));
            GC.KeepAlive(grid);
            return new Pawns(made.id, grid);
        }

        /// <summary>Changes how pawns mind each other.</summary>
        public void SetOptions(MoveOptions? options = null)
        {
            var optionsValue = options.GetValueOrDefault();
            Check(ww_pawns_set_options(Handle, options.HasValue ? Options.AsNative(&optionsValue) : null));
        }

        /// <summary>
        /// Puts a new pawn on a cell. It is refused if it cannot stand there, or another pawn is in its way. The mover
        /// gives its size and its tags.
        /// </summary>
        public ulong Add(Cell cell, PawnOptions? options = null, Mover? mover = null)
        {
            var optionsValue = options.GetValueOrDefault();
            var moverValue = mover.GetValueOrDefault();
            ulong idFound = default;
            Check(
                ww_pawns_add(Handle, cell.Native, options.HasValue ? Options.AsNative(&optionsValue) : null,
                mover.HasValue ? Options.AsNative(&moverValue) : null, &idFound));
            return idFound;
        }

        /// <summary>Changes what a pawn is like. A larger one must have room.</summary>
        public void SetPawn(ulong id, PawnOptions? options = null, Mover? mover = null)
        {
            var optionsValue = options.GetValueOrDefault();
            var moverValue = mover.GetValueOrDefault();
            Check(
                ww_pawns_set_pawn(Handle, id, options.HasValue ? Options.AsNative(&optionsValue) : null,
                mover.HasValue ? Options.AsNative(&moverValue) : null));
        }

        /// <summary>Takes a pawn off the board.</summary>
        public void Remove(ulong id)
        {
            Check(ww_pawns_remove(Handle, id));
        }

        /// <summary>Puts a pawn on another cell, however far off. It is refused as adding one is.</summary>
        public void Place(ulong id, Cell cell)
        {
            Check(ww_pawns_place(Handle, id, cell.Native));
        }

        /// <summary>Says where a turn takes a pawn.</summary>
        public void SetGoal(ulong id, Cell goal)
        {
            Check(ww_pawns_set_goal(Handle, id, goal.Native));
        }

        /// <summary>Takes a pawn's goal away. No turn moves it then, and the others go round it.</summary>
        public void ClearGoal(ulong id)
        {
            Check(ww_pawns_clear_goal(Handle, id));
        }

        /// <summary>
        /// Moves every pawn that has a goal by one step at most, and says how many have moved. No two end on one cell,
        /// or pass through each other. One that is on its goal steps aside for the others, whatever their team, and
        /// comes back.
        /// </summary>
        public uint TakeTurn()
        {
            uint movedFound = default;
            Check(ww_pawns_take_turn(Handle, &movedFound));
            return movedFound;
        }

        /// <summary>Reads one pawn.</summary>
        public Pawn GetPawn(ulong id)
        {
            Pawn pawnFound = default;
            Check(ww_pawns_get_pawn(Handle, id, (WwPawn*)&pawnFound, (uint)sizeof(Pawn)));
            return pawnFound;
        }

        /// <summary>Lists every pawn. Gives how many there are; an empty span only counts them.</summary>
        public int ListPawns(Span<Pawn> into)
        {
            uint count;
            fixed (Pawn* intoAt = into)
            {
                Check(ww_pawns_list_pawns(Handle, (WwPawn*)intoAt, (uint)sizeof(Pawn), (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Lists every pawn.</summary>
        public Pawn[] ListPawns()
        {
            return Library.ReadAll<Pawn>(into => ListPawns(into));
        }

        /// <summary>The pawn that owns a cell, or 0.</summary>
        public ulong PawnAt(Cell cell)
        {
            ulong pawnFound = default;
            Check(ww_pawns_pawn_at(Handle, cell.Native, &pawnFound));
            return pawnFound;
        }

        /// <summary>
        /// Lists the cells that a pawn can get to with so many action points, cheapest first. Each names the one before
        /// it, which gives the way there. Gives how many there are; an empty span only counts them.
        /// </summary>
        public int ListRange(ulong id, float points, Span<PawnStep> into)
        {
            uint count;
            fixed (PawnStep* intoAt = into)
            {
                Check(
                    ww_pawns_list_range(Handle, id, points, (WwPawnStep*)intoAt, (uint)sizeof(PawnStep),
                    (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>
        /// Lists the cells that a pawn can get to with so many action points, cheapest first. Each names the one before
        /// it, which gives the way there.
        /// </summary>
        public PawnStep[] ListRange(ulong id, float points)
        {
            return Library.ReadAll<PawnStep>(into => ListRange(id, points, into));
        }

        /// <summary>
        /// Lists the cheapest way for a pawn to a cell, in one move. If another pawn is there, the way ends beside
        /// that. The list is empty if there is no way. Gives how many there are; an empty span only counts them.
        /// </summary>
        public int ListRoute(ulong id, Cell goal, Span<PawnStep> into)
        {
            uint count;
            fixed (PawnStep* intoAt = into)
            {
                Check(
                    ww_pawns_list_route(Handle, id, goal.Native, (WwPawnStep*)intoAt, (uint)sizeof(PawnStep),
                    (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>
        /// Lists the cheapest way for a pawn to a cell, in one move. If another pawn is there, the way ends beside
        /// that. The list is empty if there is no way.
        /// </summary>
        public PawnStep[] ListRoute(ulong id, Cell goal)
        {
            return Library.ReadAll<PawnStep>(into => ListRoute(id, goal, into));
        }

        /// <summary>
        /// As <c>ListSeen</c>, where pawns that block sight are walls to all but their own eyes. Gives how many there
        /// are; an empty span only counts them.
        /// </summary>
        public int ListSeen(Cell eye, SightOptions? options, Span<Cell> into)
        {
            var optionsValue = options.GetValueOrDefault();
            uint count;
            fixed (Cell* intoAt = into)
            {
                Check(
                    ww_pawns_list_seen(Handle, eye.Native, options.HasValue ? Options.AsNative(&optionsValue) : null,
                    (WwCell*)intoAt, (uint)sizeof(Cell), (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>As <c>ListSeen</c>, where pawns that block sight are walls to all but their own eyes.</summary>
        public Cell[] ListSeen(Cell eye, SightOptions? options = null)
        {
            return Library.ReadAll<Cell>(into => ListSeen(eye, options, into));
        }

        /// <summary>A hash of the options and the pawns. Two games that differ here have gone out of step.</summary>
        public ulong Checksum()
        {
            ulong checksumFound = default;
            Check(ww_pawns_checksum(Handle, &checksumFound));
            return checksumFound;
        }

        /// <summary>Notes how pawns are now.</summary>
        public void TakeSnapshot(Snapshot snapshot)
        {
            Check(ww_pawns_take_snapshot(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>
        /// Puts pawns back as they were in a snapshot. Roll the grid back first, if it has been edited.
        /// </summary>
        public void RollBack(Snapshot snapshot)
        {
            Check(ww_pawns_roll_back(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>Saves pawns. Gives how many there are; an empty span only counts them.</summary>
        public int Save(Span<byte> into)
        {
            uint count;
            fixed (byte* intoAt = into)
            {
                Check(ww_pawns_save(Handle, intoAt, (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Saves pawns.</summary>
        public byte[] Save()
        {
            return Library.ReadAll<byte>(into => Save(into));
        }

        /// <summary>Makes a new object from a save of pawns. The grid must be as it was then.</summary>
        public static Pawns Load(NavGrid grid, ReadOnlySpan<byte> bytes)
        {
            Library.CheckVersion();
            WwPawns made;
            fixed (byte* bytesAt = bytes.Items())
            {
                Library.Check(ww_pawns_load(grid.Handle, bytesAt, (uint)bytes.Length, &made));
            }
            GC.KeepAlive(grid);
            return new Pawns(made.id, grid);
        }

        /// <summary>Puts pawns back as saved, keeping the handle. Restore the grid first.</summary>
        public void Restore(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* bytesAt = bytes.Items())
            {
                Check(ww_pawns_restore(Handle, bytesAt, (uint)bytes.Length));
            }
        }
    }
}
