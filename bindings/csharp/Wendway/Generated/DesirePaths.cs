// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>
    /// Points of interest, and the wear of the routes between them. It starts again by itself when the grid or a point
    /// changes. Reading it first finishes any work that is left, so advance it until done if a frame must not wait.
    /// </summary>
    public sealed unsafe partial class DesirePaths : NativeObject, IMovable
    {
        private DesirePaths(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_desire_destroy(new WwDesire { id = id }))
        {
        }

        internal WwDesire Handle => new WwDesire { id = Id };

        /// <summary>
        /// Makes desire paths on a grid, with the four built-in kinds and no points. Those kinds' distances are in
        /// paces: 2.5 times the radius of the mover's body, which is 1 for a person in metres, or else the side of a
        /// cell.
        /// </summary>
        public static DesirePaths Create(NavGrid grid, DesireOptions? options = null, Mover? mover = null)
        {
            Library.CheckVersion();
            var optionsValue = options.GetValueOrDefault();
            var moverValue = mover.GetValueOrDefault();
            WwDesire made;
            Library.Check(
                ww_desire_create(grid.Handle, options.HasValue ? Options.AsNative(&optionsValue) : null,
                mover.HasValue ? Options.AsNative(&moverValue) : null, &made));
            GC.KeepAlive(grid);
            return new DesirePaths(made.id, grid);
        }

        /// <summary>
        /// Adds a kind of point. A route is worth the mean of its ends' importances. Two points are joined when their
        /// straight distance is within both ranges, and their route's length within both reaches. These are world
        /// units.
        /// </summary>
        public ulong AddKind(float importance, float range, float reach)
        {
            ulong kindFound = default;
            Check(ww_desire_add_kind(Handle, importance, range, reach, &kindFound));
            return kindFound;
        }

        /// <summary>Changes a kind, built-in or not.</summary>
        public void SetKind(ulong kind, float importance, float range, float reach)
        {
            Check(ww_desire_set_kind(Handle, kind, importance, range, reach));
        }

        /// <summary>
        /// Adds points, as they are or, with a <c>placement</c>, as a prefab's. If one is bad, none is added.
        /// </summary>
        public void AddPoints(
            ReadOnlySpan<InterestPoint> points, Placement? placement = null, Span<ulong> ids = default)
        {
            var placementValue = placement.GetValueOrDefault();
            Library.CheckRoom(ids.Length, points.Length, nameof(ids), isOptional: true);
            fixed (InterestPoint* pointsAt = points.Items())
            fixed (ulong* idsAt = ids)
            {
                Check(
                    ww_desire_add_points(Handle, (WwPoint*)pointsAt, (uint)sizeof(InterestPoint), (uint)points.Length,
                    placement.HasValue ? Options.AsNative(&placementValue) : null, idsAt));
            }
        }

        /// <summary>Adds a point at each of the grid's junctions, with its rating as its importance.</summary>
        public void AddJunctions()
        {
            Check(ww_desire_add_junctions(Handle));
        }

        /// <summary>Removes a point.</summary>
        public void RemovePoint(ulong id)
        {
            Check(ww_desire_remove_point(Handle, id));
        }

        /// <summary>Lists every point. Gives how many there are; an empty span only counts them.</summary>
        public int ListPoints(Span<InterestPoint> into)
        {
            uint count;
            fixed (InterestPoint* intoAt = into)
            {
                Check(
                    ww_desire_list_points(Handle, (WwPoint*)intoAt, (uint)sizeof(InterestPoint), (uint)into.Length,
                    &count));
            }
            return (int)count;
        }

        /// <summary>Lists every point.</summary>
        public InterestPoint[] ListPoints()
        {
            return Library.ReadAll<InterestPoint>(into => ListPoints(into));
        }

        /// <summary>Works until the budget is spent. Gives whether every pair has been looked at.</summary>
        public bool Advance(ulong budget)
        {
            uint doneFound = default;
            Check(ww_desire_advance(Handle, budget, &doneFound));
            return doneFound != 0;
        }

        /// <summary>
        /// Lists every floor with any wear, by rising x, then y, then z. Gives how many there are; an empty span only
        /// counts them.
        /// </summary>
        public int ListWear(Span<Wear> into)
        {
            uint count;
            fixed (Wear* intoAt = into)
            {
                Check(ww_desire_list_wear(Handle, (WwWear*)intoAt, (uint)sizeof(Wear), (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Lists every floor with any wear, by rising x, then y, then z.</summary>
        public Wear[] ListWear()
        {
            return Library.ReadAll<Wear>(into => ListWear(into));
        }

        /// <summary>
        /// Lists the pairs of points that are joined. Gives how many there are; an empty span only counts them.
        /// </summary>
        public int ListPairs(Span<JoinedPair> into)
        {
            uint count;
            fixed (JoinedPair* intoAt = into)
            {
                Check(
                    ww_desire_list_pairs(Handle, (WwJoinedPair*)intoAt, (uint)sizeof(JoinedPair), (uint)into.Length,
                    &count));
            }
            return (int)count;
        }

        /// <summary>Lists the pairs of points that are joined.</summary>
        public JoinedPair[] ListPairs()
        {
            return Library.ReadAll<JoinedPair>(into => ListPairs(into));
        }

        /// <summary>
        /// Adds <c>amount</c> of real traffic to the floor under each position. Those over no floor are passed over.
        /// </summary>
        public void RecordTraffic(ReadOnlySpan<Vec3> positions, float amount)
        {
            fixed (Vec3* positionsAt = positions.Items())
            {
                Check(ww_desire_record_traffic(Handle, (WwVec3*)positionsAt, (uint)positions.Length, amount));
            }
        }

        /// <summary>Lets real traffic fade.</summary>
        public void Fade(double seconds)
        {
            Check(ww_desire_fade(Handle, seconds));
        }

        /// <summary>
        /// A hash of the kinds, points and traffic. Two games that differ here have gone out of step.
        /// </summary>
        public ulong Checksum()
        {
            ulong checksumFound = default;
            Check(ww_desire_checksum(Handle, &checksumFound));
            return checksumFound;
        }

        /// <summary>Notes how desire paths are now.</summary>
        public void TakeSnapshot(Snapshot snapshot)
        {
            Check(ww_desire_take_snapshot(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>
        /// Puts desire paths back as they were in a snapshot. Roll the grid back first, if it has been edited.
        /// </summary>
        public void RollBack(Snapshot snapshot)
        {
            Check(ww_desire_roll_back(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>Saves desire paths. Gives how many there are; an empty span only counts them.</summary>
        public int Save(Span<byte> into)
        {
            uint count;
            fixed (byte* intoAt = into)
            {
                Check(ww_desire_save(Handle, intoAt, (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Saves desire paths.</summary>
        public byte[] Save()
        {
            return Library.ReadAll<byte>(into => Save(into));
        }

        /// <summary>Makes a new object from a save of desire paths. The grid must be as it was then.</summary>
        public static DesirePaths Load(NavGrid grid, ReadOnlySpan<byte> bytes)
        {
            Library.CheckVersion();
            WwDesire made;
            fixed (byte* bytesAt = bytes.Items())
            {
                Library.Check(ww_desire_load(grid.Handle, bytesAt, (uint)bytes.Length, &made));
            }
            GC.KeepAlive(grid);
            return new DesirePaths(made.id, grid);
        }

        /// <summary>Puts desire paths back as saved, keeping the handle. Restore the grid first.</summary>
        public void Restore(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* bytesAt = bytes.Items())
            {
                Check(ww_desire_restore(Handle, bytesAt, (uint)bytes.Length));
            }
        }

        /// <summary>
        /// Goes over to a grid that replaces its own, which must still be there. Points keep their ids, and they and
        /// real traffic their places in the world. It is refused if the grid lacks the body of their mover.
        /// </summary>
        public void MoveTo(NavGrid grid)
        {
            Check(ww_desire_move_to(Handle, grid.Handle));
            GC.KeepAlive(grid);
            BindTo(grid);
        }
    }
}
