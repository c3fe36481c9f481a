// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>The floors that a mover can stand on, and everything that joins or parts them.</summary>
    public sealed unsafe partial class NavGrid : NativeObject
    {
        private NavGrid(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_grid_destroy(new WwGrid { id = id }))
        {
        }

        internal WwGrid Handle => new WwGrid { id = Id };

        /// <summary>Makes an empty grid.</summary>
        public static NavGrid Create(GridOptions? options = null)
        {
            Library.CheckVersion();
            var optionsValue = options.GetValueOrDefault();
            WwGrid made;
            Library.Check(ww_grid_create(options.HasValue ? Options.AsNative(&optionsValue) : null, &made));
            return new NavGrid(made.id, null);
        }

        /// <summary>
        /// Builds the indexes that speed up a mover's queries, or sharpens them after edits. They are those of its own
        /// style of route, and of any other that the game has asked for. No answer depends on it, and no query waits
        /// for it. Call it with a few thousand units in spare time. Gives whether nothing is left to do.
        /// </summary>
        public bool Prepare(Mover? mover, ulong budget)
        {
            var moverValue = mover.GetValueOrDefault();
            uint doneFound = default;
            Check(ww_grid_prepare(Handle, mover.HasValue ? Options.AsNative(&moverValue) : null, budget, &doneFound));
            return doneFound != 0;
        }

        /// <summary>
        /// Spends a budget on preparing for a mover, and another on one that a follower or a swarm has stepped with
        /// lately. Call it in every frame, and those take turns.
        /// </summary>
        public void KeepPrepared(Mover? mover, ulong budget)
        {
            var moverValue = mover.GetValueOrDefault();
            Check(ww_grid_keep_prepared(Handle, mover.HasValue ? Options.AsNative(&moverValue) : null, budget));
        }

        /// <summary>Reads where a grid lies, as <c>SetTransform</c> has last put it,.</summary>
        public GridPose GetPose()
        {
            GridPose poseFound = default;
            Check(ww_grid_get_pose(Handle, (WwGridPose*)&poseFound, (uint)sizeof(GridPose)));
            return poseFound;
        }

        /// <summary>
        /// Says how many bytes a grid may keep of the links of single floors, which it works out where they are read.
        /// The limit is 64 MiB at first, and is not saved. No answer depends on it.
        /// </summary>
        public void SetCacheLimit(ulong bytes)
        {
            Check(ww_grid_set_cache_limit(Handle, bytes));
        }

        /// <summary>
        /// Moves, turns or skews a grid: each axis says where one unit along that axis of the grid points in the world.
        /// Features and agents keep their places on it, and travel times do not change.
        /// </summary>
        public void SetTransform(Vec3 xAxis, Vec3 yAxis, Vec3 zAxis, Vec3 origin)
        {
            Check(ww_grid_set_transform(Handle, xAxis.Native, yAxis.Native, zAxis.Native, origin.Native));
        }

        /// <summary>Counts a grid's floors and memory.</summary>
        public GridInfo GetInfo()
        {
            var infoFound = new GridInfo { size = (uint)sizeof(GridInfo) };
            Check(ww_grid_get_info(Handle, (WwGridInfo*)&infoFound));
            return infoFound;
        }

        /// <summary>
        /// A hash of everything that affects a grid's answers. Two games that differ here have gone out of step.
        /// </summary>
        public ulong Checksum()
        {
            ulong checksumFound = default;
            Check(ww_grid_checksum(Handle, &checksumFound));
            return checksumFound;
        }

        /// <summary>The cell that holds a position, whether or not it has a floor.</summary>
        public Cell CellAt(Vec3 position)
        {
            Cell cellFound = default;
            Check(ww_grid_cell_at(Handle, position.Native, (WwCell*)&cellFound));
            return cellFound;
        }

        /// <summary>
        /// The middle of a cell's floor, at its true height; the middle of the cell's bottom if it has none.
        /// </summary>
        public Vec3 PositionOf(Cell cell)
        {
            Vec3 positionFound = default;
            Check(ww_grid_position_of(Handle, cell.Native, (WwVec3*)&positionFound));
            return positionFound;
        }

        /// <summary>
        /// Moves a position onto the nearest floor within the snap tolerance, or gives <c>Status.OffGrid</c>.
        /// </summary>
        public Snap Snap(Vec3 position)
        {
            var snapFound = new Snap { size = (uint)sizeof(Snap) };
            Check(ww_grid_snap(Handle, position.Native, (WwSnap*)&snapFound));
            return snapFound;
        }

        /// <summary>Describes a cell's floor, or gives <c>Status.OffGrid</c> if it has none.</summary>
        public FloorInfo GetFloor(Cell cell)
        {
            var floorFound = new FloorInfo { size = (uint)sizeof(FloorInfo) };
            Check(ww_grid_get_floor(Handle, cell.Native, (WwFloorInfo*)&floorFound));
            return floorFound;
        }

        /// <summary>
        /// Lists the cells that a mover can stand in, by rising x, then y, then z. Gives how many there are; an empty
        /// span only counts them.
        /// </summary>
        public int ListFloors(Mover? mover, Span<Cell> into)
        {
            var moverValue = mover.GetValueOrDefault();
            uint count;
            fixed (Cell* intoAt = into)
            {
                Check(
                    ww_grid_list_floors(Handle, mover.HasValue ? Options.AsNative(&moverValue) : null, (WwCell*)intoAt,
                    (uint)sizeof(Cell), (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Lists the cells that a mover can stand in, by rising x, then y, then z.</summary>
        public Cell[] ListFloors(Mover? mover = null)
        {
            return Library.ReadAll<Cell>(into => ListFloors(mover, into));
        }

        /// <summary>
        /// Makes an empty grid whose cells and limits suit these bodies, which get the numbers from 1 up. A mover has
        /// the first of them, unless it names another as its <c>Body</c>.
        /// </summary>
        public static NavGrid CreateForBodies(ReadOnlySpan<Body> bodies, Layout? layout = null)
        {
            Library.CheckVersion();
            var layoutValue = layout.GetValueOrDefault();
            WwGrid made;
            fixed (Body* bodiesAt = Array.ConvertAll(bodies.ToArray(), item => item.Filled()))
            {
                Library.Check(
                    ww_grid_create_for_bodies((WwBody*)bodiesAt, (uint)sizeof(Body), (uint)bodies.Length,
                    layout.HasValue ? Options.AsNative(&layoutValue) : null, &made));
            }
            return new NavGrid(made.id, null);
        }

        /// <summary>
        /// Adds a body to those that use a grid, and gives its number. It walks on no ground that is steeper than the
        /// level was baked for.
        /// </summary>
        public uint AddBody(Body body)
        {
            uint numberFound = default;
            Check(ww_grid_add_body(Handle, Options.AsNative(&body), &numberFound));
            return numberFound;
        }

        /// <summary>Reads the body with this number.</summary>
        public Body GetBody(uint number)
        {
            var bodyFound = new Body { size = (uint)sizeof(Body) };
            Check(ww_grid_get_body(Handle, number, (WwBody*)&bodyFound));
            return bodyFound;
        }

        /// <summary>Adds solid blocks. One with enough headroom above it carries a floor.</summary>
        public void AddBlocks(ReadOnlySpan<Block> blocks)
        {
            EditingGround?.Invoke();
            fixed (Block* blocksAt = blocks.Items())
            {
                Check(ww_grid_add_blocks(Handle, (WwBlock*)blocksAt, (uint)sizeof(Block), (uint)blocks.Length));
            }
        }

        /// <summary>
        /// Gives a cell a floor, or changes the one that it has. <c>lift</c> is how high in the cell it lies, from 0 up
        /// to 1.
        /// </summary>
        public void SetFloor(Cell cell, float lift, float cost, uint tags)
        {
            EditingGround?.Invoke();
            Check(ww_grid_set_floor(Handle, cell.Native, lift, cost, tags));
        }

        /// <summary>
        /// Takes a cell's floor away. If that is the top of a block, the block stays and cannot be walked on.
        /// </summary>
        public void RemoveFloor(Cell cell)
        {
            EditingGround?.Invoke();
            Check(ww_grid_remove_floor(Handle, cell.Native));
        }

        /// <summary>Fills a cell. Its top is the floor of the cell above, unless <c>cost</c> is 0.</summary>
        public void SetBlock(Cell cell, float cost, uint tags)
        {
            EditingGround?.Invoke();
            Check(ww_grid_set_block(Handle, cell.Native, cost, tags));
        }

        /// <summary>Empties a cell of solid ground.</summary>
        public void RemoveBlock(Cell cell)
        {
            EditingGround?.Invoke();
            Check(ww_grid_remove_block(Handle, cell.Native));
        }

        /// <summary>Adds a helper edge, or gives <c>Status.OffGrid</c> if an end snaps to no floor.</summary>
        public ulong AddHelperEdge(HelperEdge edge)
        {
            ulong idFound = default;
            Check(ww_grid_add_helper_edge(Handle, Options.AsNative(&edge), &idFound));
            return idFound;
        }

        /// <summary>Moves, reprices or switches a helper edge, which keeps its id.</summary>
        public void SetHelperEdge(ulong id, HelperEdge edge)
        {
            Check(ww_grid_set_helper_edge(Handle, id, Options.AsNative(&edge)));
        }

        /// <summary>Reads a helper edge back as it was last given, so that one field of it can be changed.</summary>
        public HelperEdge GetHelperEdge(ulong id)
        {
            var edgeFound = new HelperEdge { size = (uint)sizeof(HelperEdge) };
            Check(ww_grid_get_helper_edge(Handle, id, (WwHelperEdge*)&edgeFound));
            return edgeFound;
        }

        /// <summary>
        /// Puts a fence between two floors that share a side. With <c>oneWay</c> 1 it stops only steps from <c>from</c>
        /// to <c>to</c>.
        /// </summary>
        public ulong ForbidConnection(Cell from, Cell to, bool oneWay)
        {
            ulong idFound = default;
            Check(ww_grid_forbid_connection(Handle, from.Native, to.Native, oneWay ? 1u : 0u, &idFound));
            return idFound;
        }

        /// <summary>Adds a fence, or gives <c>Status.OffGrid</c> if no part of it stands by a floor.</summary>
        public ulong AddFence(Fence fence)
        {
            ulong idFound = default;
            Check(ww_grid_add_fence(Handle, Options.AsNative(&fence), &idFound));
            return idFound;
        }

        /// <summary>Moves or changes a fence, which keeps its id.</summary>
        public void SetFence(ulong id, Fence fence)
        {
            Check(ww_grid_set_fence(Handle, id, Options.AsNative(&fence)));
        }

        /// <summary>Adds an extra floor.</summary>
        public ulong AddExtraFloor(ExtraFloor floor)
        {
            ulong idFound = default;
            Check(ww_grid_add_extra_floor(Handle, Options.AsNative(&floor), &idFound));
            return idFound;
        }

        /// <summary>Moves or changes an extra floor, which keeps its id.</summary>
        public void SetExtraFloor(ulong id, ExtraFloor floor)
        {
            Check(ww_grid_set_extra_floor(Handle, id, Options.AsNative(&floor)));
        }

        /// <summary>Adds a blocker or a cost area.</summary>
        public ulong AddArea(Area area)
        {
            ulong idFound = default;
            Check(ww_grid_add_area(Handle, Options.AsNative(&area), &idFound));
            return idFound;
        }

        /// <summary>Moves or changes a blocker or a cost area, which keeps its id.</summary>
        public void SetArea(ulong id, Area area)
        {
            Check(ww_grid_set_area(Handle, id, Options.AsNative(&area)));
        }

        /// <summary>Removes a helper edge, fence, extra floor or area, and restores what was beneath it.</summary>
        public void RemoveFeature(ulong id)
        {
            Check(ww_grid_remove_feature(Handle, id));
        }

        /// <summary>The game's own value of a helper edge, fence, extra floor or area.</summary>
        public ulong GetUserData(ulong id)
        {
            ulong userDataFound = default;
            Check(ww_grid_get_user_data(Handle, id, &userDataFound));
            return userDataFound;
        }

        /// <summary>
        /// Says what it takes to break a blocker or a fence. A swarm's agents then weigh that against the way round,
        /// and one that chooses it stops before it until the game removes it. To all else it stays a wall.
        /// </summary>
        public void SetBreakable(ulong id, Breakable breakable)
        {
            Check(ww_grid_set_breakable(Handle, id, Options.AsNative(&breakable)));
        }

        /// <summary>Reads what it takes to break a feature.</summary>
        public Breakable GetBreakable(ulong id)
        {
            var breakableFound = new Breakable { size = (uint)sizeof(Breakable) };
            Check(ww_grid_get_breakable(Handle, id, (WwBreakable*)&breakableFound));
            return breakableFound;
        }

        /// <summary>
        /// Says what tagged ground costs the movers that hold certain keys, in place of all that was said before.
        /// Routes, fields, quotes and swarms take it as an edit of the ground with those tags.
        /// </summary>
        public void SetTagCosts(ReadOnlySpan<TagCost> costs)
        {
            fixed (TagCost* costsAt = costs.Items())
            {
                Check(ww_grid_set_tag_costs(Handle, (WwTagCost*)costsAt, (uint)sizeof(TagCost), (uint)costs.Length));
            }
        }

        /// <summary>
        /// Lists the tag costs, as they were last given. Gives how many there are; an empty span only counts them.
        /// </summary>
        public int ListTagCosts(Span<TagCost> into)
        {
            uint count;
            fixed (TagCost* intoAt = into)
            {
                Check(
                    ww_grid_list_tag_costs(Handle, (WwTagCost*)intoAt, (uint)sizeof(TagCost), (uint)into.Length,
                    &count));
            }
            return (int)count;
        }

        /// <summary>Lists the tag costs, as they were last given.</summary>
        public TagCost[] ListTagCosts()
        {
            return Library.ReadAll<TagCost>(into => ListTagCosts(into));
        }

        /// <summary>
        /// The seconds that <c>mover</c> needs from <c>from</c> to <c>to</c>: along its straight line if it has a body,
        /// and else by cells. Gives <c>Status.NoRoute</c> if there is no way, or an end lies in a wall, in the air or
        /// off the level.
        /// </summary>
        public double ShortestTime(Vec3 from, Vec3 to, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            double secondsFound = default;
            Check(
                ww_grid_shortest_time(Handle, from.Native, to.Native,
                mover.HasValue ? Options.AsNative(&moverValue) : null, &secondsFound));
            return secondsFound;
        }

        /// <summary>As <c>ShortestTime</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TryShortestTime(Vec3 from, Vec3 to, out double seconds, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            double secondsFound = default;
            var status = ww_grid_shortest_time(
                Handle, from.Native, to.Native, mover.HasValue ? Options.AsNative(&moverValue) : null, &secondsFound);
            seconds = secondsFound;
            return Succeeded(status, Status.NoRoute);
        }

        /// <summary>As <c>ShortestTime</c> for these pairs. A pair without a route does not fail the call.</summary>
        public void ShortestTimes(ReadOnlySpan<Pair> pairs, Mover? mover, Span<TripTime> times)
        {
            var moverValue = mover.GetValueOrDefault();
            Library.CheckRoom(times.Length, pairs.Length, nameof(times));
            fixed (Pair* pairsAt = pairs.Items())
            fixed (TripTime* timesAt = times)
            {
                Check(
                    ww_grid_shortest_times(Handle, (WwPair*)pairsAt, (uint)pairs.Length,
                    mover.HasValue ? Options.AsNative(&moverValue) : null, (WwTime*)timesAt));
            }
        }

        /// <summary>
        /// Which of many goals is reached soonest from <c>from</c>, in one search, or <c>Status.NoRoute</c>.
        /// </summary>
        public uint NearestGoal(Vec3 from, ReadOnlySpan<Vec3> goals, out double seconds, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            uint indexFound = default;
            double secondsFound = default;
            fixed (Vec3* goalsAt = goals.Items())
            {
                Check(
                    ww_grid_nearest_goal(Handle, from.Native, (WwVec3*)goalsAt, (uint)goals.Length,
                    mover.HasValue ? Options.AsNative(&moverValue) : null, &indexFound, &secondsFound));
            }
            seconds = secondsFound;
            return indexFound;
        }

        /// <summary>As <c>NearestGoal</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TryNearestGoal(
            Vec3 from, ReadOnlySpan<Vec3> goals, out uint index, out double seconds, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            uint indexFound = default;
            double secondsFound = default;
            int status;
            fixed (Vec3* goalsAt = goals.Items())
            {
                status = ww_grid_nearest_goal(
                    Handle, from.Native, (WwVec3*)goalsAt, (uint)goals.Length,
                    mover.HasValue ? Options.AsNative(&moverValue) : null, &indexFound, &secondsFound);
            }
            index = indexFound;
            seconds = secondsFound;
            return Succeeded(status, Status.NoRoute);
        }

        /// <summary>
        /// From which of many starts <c>to</c> is reached soonest, in one search, or <c>Status.NoRoute</c>.
        /// </summary>
        public uint NearestStart(ReadOnlySpan<Vec3> starts, Vec3 to, out double seconds, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            uint indexFound = default;
            double secondsFound = default;
            fixed (Vec3* startsAt = starts.Items())
            {
                Check(
                    ww_grid_nearest_start(Handle, (WwVec3*)startsAt, (uint)starts.Length, to.Native,
                    mover.HasValue ? Options.AsNative(&moverValue) : null, &indexFound, &secondsFound));
            }
            seconds = secondsFound;
            return indexFound;
        }

        /// <summary>As <c>NearestStart</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TryNearestStart(
            ReadOnlySpan<Vec3> starts, Vec3 to, out uint index, out double seconds, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            uint indexFound = default;
            double secondsFound = default;
            int status;
            fixed (Vec3* startsAt = starts.Items())
            {
                status = ww_grid_nearest_start(
                    Handle, (WwVec3*)startsAt, (uint)starts.Length, to.Native,
                    mover.HasValue ? Options.AsNative(&moverValue) : null, &indexFound, &secondsFound);
            }
            index = indexFound;
            seconds = secondsFound;
            return Succeeded(status, Status.NoRoute);
        }

        /// <summary>Gives whether there is a route. On a prepared grid this seldom needs a search.</summary>
        public bool IsReachable(Vec3 from, Vec3 to, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            uint reachableFound = default;
            Check(
                ww_grid_is_reachable(Handle, from.Native, to.Native,
                mover.HasValue ? Options.AsNative(&moverValue) : null, &reachableFound));
            return reachableFound != 0;
        }

        /// <summary>Gives whether the straight line crosses only floors and steps that <c>mover</c> can take.</summary>
        public bool LineOfSight(Vec3 from, Vec3 to, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            uint clearFound = default;
            Check(
                ww_grid_line_of_sight(Handle, from.Native, to.Native,
                mover.HasValue ? Options.AsNative(&moverValue) : null, &clearFound));
            return clearFound != 0;
        }

        /// <summary>
        /// Finds a grid's junctions, and lists them by rising x, then y, then z. Gives how many there are; an empty
        /// span only counts them.
        /// </summary>
        public int ListJunctions(Mover? mover, Span<Junction> into)
        {
            var moverValue = mover.GetValueOrDefault();
            uint count;
            fixed (Junction* intoAt = into)
            {
                Check(
                    ww_grid_list_junctions(Handle, mover.HasValue ? Options.AsNative(&moverValue) : null,
                    (WwJunction*)intoAt, (uint)sizeof(Junction), (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Finds a grid's junctions, and lists them by rising x, then y, then z.</summary>
        public Junction[] ListJunctions(Mover? mover = null)
        {
            return Library.ReadAll<Junction>(into => ListJunctions(mover, into));
        }

        /// <summary>
        /// The nearest point that <c>mover</c> can stand on, however far. Gives <c>Status.NoRoute</c> only if it can
        /// stand nowhere.
        /// </summary>
        public Vec3 NearestPoint(Vec3 position, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            Vec3 pointFound = default;
            Check(
                ww_grid_nearest_point(Handle, position.Native, mover.HasValue ? Options.AsNative(&moverValue) : null,
                (WwVec3*)&pointFound));
            return pointFound;
        }

        /// <summary>As <c>NearestPoint</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TryNearestPoint(Vec3 position, out Vec3 point, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            Vec3 pointFound = default;
            var status = ww_grid_nearest_point(
                Handle, position.Native, mover.HasValue ? Options.AsNative(&moverValue) : null, (WwVec3*)&pointFound);
            point = pointFound;
            return Succeeded(status, Status.NoRoute);
        }

        /// <summary>As <c>NearestPoint</c> for these positions.</summary>
        public void NearestPoints(ReadOnlySpan<Vec3> positions, Mover? mover, Span<Spot> spots)
        {
            var moverValue = mover.GetValueOrDefault();
            Library.CheckRoom(spots.Length, positions.Length, nameof(spots));
            fixed (Vec3* positionsAt = positions.Items())
            fixed (Spot* spotsAt = spots)
            {
                Check(
                    ww_grid_nearest_points(Handle, (WwVec3*)positionsAt, (uint)positions.Length,
                    mover.HasValue ? Options.AsNative(&moverValue) : null, (WwSpot*)spotsAt));
            }
        }

        /// <summary>
        /// The nearest point of those that <c>mover</c> can get to from <c>from</c>. Gives <c>Status.NoRoute</c> if it
        /// cannot stand there.
        /// </summary>
        public Vec3 NearestReachablePoint(Vec3 position, Vec3 from, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            Vec3 pointFound = default;
            Check(
                ww_grid_nearest_reachable_point(Handle, position.Native, from.Native,
                mover.HasValue ? Options.AsNative(&moverValue) : null, (WwVec3*)&pointFound));
            return pointFound;
        }

        /// <summary>
        /// As <c>NearestReachablePoint</c>, giving false where that would throw <c>Status.NoRoute</c>.
        /// </summary>
        public bool TryNearestReachablePoint(Vec3 position, Vec3 from, out Vec3 point, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            Vec3 pointFound = default;
            var status = ww_grid_nearest_reachable_point(
                Handle, position.Native, from.Native, mover.HasValue ? Options.AsNative(&moverValue) : null,
                (WwVec3*)&pointFound);
            point = pointFound;
            return Succeeded(status, Status.NoRoute);
        }

        /// <summary>As <c>NearestReachablePoint</c> for these pairs, each of a start and a position.</summary>
        public void NearestReachablePoints(ReadOnlySpan<Pair> pairs, Mover? mover, Span<Spot> spots)
        {
            var moverValue = mover.GetValueOrDefault();
            Library.CheckRoom(spots.Length, pairs.Length, nameof(spots));
            fixed (Pair* pairsAt = pairs.Items())
            fixed (Spot* spotsAt = spots)
            {
                Check(
                    ww_grid_nearest_reachable_points(Handle, (WwPair*)pairsAt, (uint)pairs.Length,
                    mover.HasValue ? Options.AsNative(&moverValue) : null, (WwSpot*)spotsAt));
            }
        }

        /// <summary>
        /// The ground under a position, or just above it. Gives <c>Status.NoRoute</c> if <c>mover</c> cannot stand
        /// there.
        /// </summary>
        public Vec3 GroundPoint(Vec3 position, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            Vec3 pointFound = default;
            Check(
                ww_grid_ground_point(Handle, position.Native, mover.HasValue ? Options.AsNative(&moverValue) : null,
                (WwVec3*)&pointFound));
            return pointFound;
        }

        /// <summary>As <c>GroundPoint</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TryGroundPoint(Vec3 position, out Vec3 point, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            Vec3 pointFound = default;
            var status = ww_grid_ground_point(
                Handle, position.Native, mover.HasValue ? Options.AsNative(&moverValue) : null, (WwVec3*)&pointFound);
            point = pointFound;
            return Succeeded(status, Status.NoRoute);
        }

        /// <summary>As <c>GroundPoint</c> for these positions.</summary>
        public void GroundPoints(ReadOnlySpan<Vec3> positions, Mover? mover, Span<Spot> spots)
        {
            var moverValue = mover.GetValueOrDefault();
            Library.CheckRoom(spots.Length, positions.Length, nameof(spots));
            fixed (Vec3* positionsAt = positions.Items())
            fixed (Spot* spotsAt = spots)
            {
                Check(
                    ww_grid_ground_points(Handle, (WwVec3*)positionsAt, (uint)positions.Length,
                    mover.HasValue ? Options.AsNative(&moverValue) : null, (WwSpot*)spotsAt));
            }
        }

        /// <summary>
        /// Walks <c>mover</c> straight from <c>from</c> toward <c>to</c>, whose height does not count, and says what
        /// stops it. Gives <c>Status.NoRoute</c> if it cannot stand at <c>from</c>.
        /// </summary>
        public Hit CastRay(Vec3 from, Vec3 to, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            Hit hitFound = default;
            Check(
                ww_grid_cast_ray(Handle, from.Native, to.Native, mover.HasValue ? Options.AsNative(&moverValue) : null,
                (WwHit*)&hitFound));
            return hitFound;
        }

        /// <summary>As <c>CastRay</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TryCastRay(Vec3 from, Vec3 to, out Hit hit, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            Hit hitFound = default;
            var status = ww_grid_cast_ray(
                Handle, from.Native, to.Native, mover.HasValue ? Options.AsNative(&moverValue) : null,
                (WwHit*)&hitFound);
            hit = hitFound;
            return Succeeded(status, Status.NoRoute);
        }

        /// <summary>As <c>CastRay</c> for these pairs.</summary>
        public void CastRays(ReadOnlySpan<Pair> pairs, Mover? mover, Span<Hit> hits)
        {
            var moverValue = mover.GetValueOrDefault();
            Library.CheckRoom(hits.Length, pairs.Length, nameof(hits));
            fixed (Pair* pairsAt = pairs.Items())
            fixed (Hit* hitsAt = hits)
            {
                Check(
                    ww_grid_cast_rays(Handle, (WwPair*)pairsAt, (uint)pairs.Length,
                    mover.HasValue ? Options.AsNative(&moverValue) : null, (WwHit*)hitsAt));
            }
        }

        /// <summary>
        /// Where <c>mover</c> gets to if it is pushed from <c>from</c> toward <c>to</c>, sliding along what it meets.
        /// Gives <c>Status.NoRoute</c> if it cannot stand at <c>from</c>.
        /// </summary>
        public Vec3 Slide(Vec3 from, Vec3 to, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            Vec3 pointFound = default;
            Check(
                ww_grid_slide(Handle, from.Native, to.Native, mover.HasValue ? Options.AsNative(&moverValue) : null,
                (WwVec3*)&pointFound));
            return pointFound;
        }

        /// <summary>As <c>Slide</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TrySlide(Vec3 from, Vec3 to, out Vec3 point, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            Vec3 pointFound = default;
            var status = ww_grid_slide(
                Handle, from.Native, to.Native, mover.HasValue ? Options.AsNative(&moverValue) : null,
                (WwVec3*)&pointFound);
            point = pointFound;
            return Succeeded(status, Status.NoRoute);
        }

        /// <summary>As <c>Slide</c> for these pairs.</summary>
        public void SlideAll(ReadOnlySpan<Pair> pairs, Mover? mover, Span<Spot> spots)
        {
            var moverValue = mover.GetValueOrDefault();
            Library.CheckRoom(spots.Length, pairs.Length, nameof(spots));
            fixed (Pair* pairsAt = pairs.Items())
            fixed (Spot* spotsAt = spots)
            {
                Check(
                    ww_grid_slide_all(Handle, (WwPair*)pairsAt, (uint)pairs.Length,
                    mover.HasValue ? Options.AsNative(&moverValue) : null, (WwSpot*)spotsAt));
            }
        }

        /// <summary>
        /// The nearest place within <c>range</c> at which <c>mover</c> would meet a wall, a fence or the edge of the
        /// ground. Gives <c>Status.NoRoute</c> if it cannot stand at <c>position</c>.
        /// </summary>
        public Hit NearestWall(Vec3 position, float range, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            Hit hitFound = default;
            Check(
                ww_grid_nearest_wall(Handle, position.Native, range,
                mover.HasValue ? Options.AsNative(&moverValue) : null, (WwHit*)&hitFound));
            return hitFound;
        }

        /// <summary>As <c>NearestWall</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TryNearestWall(Vec3 position, float range, out Hit hit, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            Hit hitFound = default;
            var status = ww_grid_nearest_wall(
                Handle, position.Native, range, mover.HasValue ? Options.AsNative(&moverValue) : null,
                (WwHit*)&hitFound);
            hit = hitFound;
            return Succeeded(status, Status.NoRoute);
        }

        /// <summary>As <c>NearestWall</c> for these positions.</summary>
        public void NearestWalls(ReadOnlySpan<Vec3> positions, float range, Mover? mover, Span<Hit> hits)
        {
            var moverValue = mover.GetValueOrDefault();
            Library.CheckRoom(hits.Length, positions.Length, nameof(hits));
            fixed (Vec3* positionsAt = positions.Items())
            fixed (Hit* hitsAt = hits)
            {
                Check(
                    ww_grid_nearest_walls(Handle, (WwVec3*)positionsAt, (uint)positions.Length, range,
                    mover.HasValue ? Options.AsNative(&moverValue) : null, (WwHit*)hitsAt));
            }
        }

        /// <summary>
        /// Gives whether no solid or blocker is on the straight line between two points in the air. Gaps, drops and
        /// fences hide nothing, but a cell of a flat map that has no floor is a wall.
        /// </summary>
        public bool IsVisible(Vec3 from, Vec3 to)
        {
            uint visibleFound = default;
            Check(ww_grid_is_visible(Handle, from.Native, to.Native, &visibleFound));
            return visibleFound != 0;
        }

        /// <summary>As <c>IsVisible</c> for these pairs.</summary>
        public void AreVisible(ReadOnlySpan<Pair> pairs, Span<byte> visible)
        {
            Library.CheckRoom(visible.Length, pairs.Length, nameof(visible));
            fixed (Pair* pairsAt = pairs.Items())
            fixed (byte* visibleAt = visible)
            {
                Check(ww_grid_are_visible(Handle, (WwPair*)pairsAt, (uint)pairs.Length, visibleAt));
            }
        }

        /// <summary>
        /// A point that <c>mover</c> can stand on. Each floor has the same chance. Gives <c>Status.NoRoute</c> if there
        /// is none.
        /// </summary>
        public Vec3 RandomPoint(Scatter scatter, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            Vec3 pointFound = default;
            Check(
                ww_grid_random_point(Handle, Options.AsNative(&scatter),
                mover.HasValue ? Options.AsNative(&moverValue) : null, (WwVec3*)&pointFound));
            return pointFound;
        }

        /// <summary>As <c>RandomPoint</c>, giving false where that would throw <c>Status.NoRoute</c>.</summary>
        public bool TryRandomPoint(Scatter scatter, out Vec3 point, Mover? mover = null)
        {
            var moverValue = mover.GetValueOrDefault();
            Vec3 pointFound = default;
            var status = ww_grid_random_point(
                Handle, Options.AsNative(&scatter), mover.HasValue ? Options.AsNative(&moverValue) : null,
                (WwVec3*)&pointFound);
            point = pointFound;
            return Succeeded(status, Status.NoRoute);
        }

        /// <summary>As <c>RandomPoint</c> for these points, for little more than the cost of one.</summary>
        public void RandomPoints(Scatter scatter, uint count, Mover? mover, Span<Vec3> points)
        {
            var moverValue = mover.GetValueOrDefault();
            Library.CheckRoom(points.Length, (int)count, nameof(points));
            fixed (Vec3* pointsAt = points)
            {
                Check(
                    ww_grid_random_points(Handle, Options.AsNative(&scatter), count,
                    mover.HasValue ? Options.AsNative(&moverValue) : null, (WwVec3*)pointsAt));
            }
        }

        /// <summary>
        /// Lists the field of view from a cell: the cells on its level that it sees, its own first, and the walls that
        /// stop it. Whoever sees a floor is seen from there. Gives how many there are; an empty span only counts them.
        /// </summary>
        public int ListSeen(Cell eye, SightOptions? options, Span<Cell> into)
        {
            var optionsValue = options.GetValueOrDefault();
            uint count;
            fixed (Cell* intoAt = into)
            {
                Check(
                    ww_grid_list_seen(Handle, eye.Native, options.HasValue ? Options.AsNative(&optionsValue) : null,
                    (WwCell*)intoAt, (uint)sizeof(Cell), (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>
        /// Lists the field of view from a cell: the cells on its level that it sees, its own first, and the walls that
        /// stop it. Whoever sees a floor is seen from there.
        /// </summary>
        public Cell[] ListSeen(Cell eye, SightOptions? options = null)
        {
            return Library.ReadAll<Cell>(into => ListSeen(eye, options, into));
        }

        /// <summary>
        /// Lists the ground that a mover can stand on, in pieces to draw. A body's are cut from its polygons, and
        /// follow the ground. Those of other movers, and of a side view, are rectangles of cells. Gives how many there
        /// are; an empty span only counts them.
        /// </summary>
        public int ListFloorPatches(Mover? mover, Span<FloorPatch> into)
        {
            var moverValue = mover.GetValueOrDefault();
            uint count;
            fixed (FloorPatch* intoAt = into)
            {
                Check(
                    ww_grid_list_floor_patches(Handle, mover.HasValue ? Options.AsNative(&moverValue) : null,
                    (WwFloorPatch*)intoAt, (uint)sizeof(FloorPatch), (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>
        /// Lists the ground that a mover can stand on, in pieces to draw. A body's are cut from its polygons, and
        /// follow the ground. Those of other movers, and of a side view, are rectangles of cells.
        /// </summary>
        public FloorPatch[] ListFloorPatches(Mover? mover = null)
        {
            return Library.ReadAll<FloorPatch>(into => ListFloorPatches(mover, into));
        }

        /// <summary>
        /// Lists the edges of a body's polygons, each once, in pieces that follow the ground. Other movers have only
        /// walls, along the sides of cells. A side view has none. Gives how many there are; an empty span only counts
        /// them.
        /// </summary>
        public int ListFloorEdges(Mover? mover, Span<FloorEdge> into)
        {
            var moverValue = mover.GetValueOrDefault();
            uint count;
            fixed (FloorEdge* intoAt = into)
            {
                Check(
                    ww_grid_list_floor_edges(Handle, mover.HasValue ? Options.AsNative(&moverValue) : null,
                    (WwFloorEdge*)intoAt, (uint)sizeof(FloorEdge), (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>
        /// Lists the edges of a body's polygons, each once, in pieces that follow the ground. Other movers have only
        /// walls, along the sides of cells. A side view has none.
        /// </summary>
        public FloorEdge[] ListFloorEdges(Mover? mover = null)
        {
            return Library.ReadAll<FloorEdge>(into => ListFloorEdges(mover, into));
        }

        /// <summary>
        /// Lists lines that draw a mover's leaps as arcs. Of many that lie side by side, it draws one. Gives how many
        /// there are; an empty span only counts them.
        /// </summary>
        public int ListLeapLines(Mover? mover, Span<Pair> into)
        {
            var moverValue = mover.GetValueOrDefault();
            uint count;
            fixed (Pair* intoAt = into)
            {
                Check(
                    ww_grid_list_leap_lines(Handle, mover.HasValue ? Options.AsNative(&moverValue) : null,
                    (WwPair*)intoAt, (uint)sizeof(Pair), (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>
        /// Lists lines that draw a mover's leaps as arcs. Of many that lie side by side, it draws one.
        /// </summary>
        public Pair[] ListLeapLines(Mover? mover = null)
        {
            return Library.ReadAll<Pair>(into => ListLeapLines(mover, into));
        }

        /// <summary>
        /// The least upright box that holds one which is turned, mirrored or skewed against the grid, as a rectangle on
        /// the screen is against an isometric map. The half axes lead from the middle to three of its faces, and one
        /// may be zero.
        /// </summary>
        public Shape BoxAround(Vec3 center, Vec3 halfX, Vec3 halfY, Vec3 halfZ)
        {
            Shape shapeFound = default;
            Check(
                ww_grid_box_around(Handle, center.Native, halfX.Native, halfY.Native, halfZ.Native,
                (WwShape*)&shapeFound));
            return shapeFound;
        }

        /// <summary>
        /// Takes out all the ground in the columns from one cell to another, at every height, and frees its memory.
        /// They are then not loaded. A feature goes too if it starts there, or has its middle there.
        /// </summary>
        public void ClearRegion(Cell first, Cell last)
        {
            EditingGround?.Invoke();
            Check(ww_grid_clear_region(Handle, first.Native, last.Native));
        }

        /// <summary>
        /// Saves all that <c>ClearRegion</c> would take out. Gives how many there are; an empty span only counts them.
        /// </summary>
        public int SaveRegion(Cell first, Cell last, Span<byte> into)
        {
            uint count;
            fixed (byte* intoAt = into)
            {
                Check(ww_grid_save_region(Handle, first.Native, last.Native, intoAt, (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Saves all that <c>ClearRegion</c> would take out.</summary>
        public byte[] SaveRegion(Cell first, Cell last)
        {
            return Library.ReadAll<byte>(into => SaveRegion(first, last, into));
        }

        /// <summary>
        /// Loads a region's save in one go, <c>offset</c> cells from where it was, in place of the ground and the
        /// features there.
        /// </summary>
        public void LoadRegion(ReadOnlySpan<byte> bytes, Cell offset)
        {
            EditingGround?.Invoke();
            fixed (byte* bytesAt = bytes.Items())
            {
                Check(ww_grid_load_region(Handle, bytesAt, (uint)bytes.Length, offset.Native));
            }
        }

        /// <summary>
        /// Whether anything has been laid in the column of a position, if only a wall, and not cleared since.
        /// </summary>
        public bool IsLoaded(Vec3 position)
        {
            uint isLoadedFound = default;
            Check(ww_grid_is_loaded(Handle, position.Native, &isLoadedFound));
            return isLoadedFound != 0;
        }

        /// <summary>
        /// Notes how a grid is now. Until the snapshot is freed or taken again, every edit keeps what it replaces.
        /// </summary>
        public void TakeSnapshot(Snapshot snapshot)
        {
            Check(ww_grid_take_snapshot(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>
        /// Puts a grid back as it was in one of its own snapshots, at the cost of the edits between then and now. Every
        /// other snapshot stays good, the later ones too.
        /// </summary>
        public void RollBack(Snapshot snapshot)
        {
            Check(ww_grid_roll_back(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>Saves a grid. Gives how many there are; an empty span only counts them.</summary>
        public int Save(Span<byte> into)
        {
            uint count;
            fixed (byte* intoAt = into)
            {
                Check(ww_grid_save(Handle, intoAt, (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Saves a grid.</summary>
        public byte[] Save()
        {
            return Library.ReadAll<byte>(into => Save(into));
        }

        /// <summary>Makes a new object from a save of a grid.</summary>
        public static NavGrid Load(ReadOnlySpan<byte> bytes)
        {
            Library.CheckVersion();
            WwGrid made;
            fixed (byte* bytesAt = bytes.Items())
            {
                Library.Check(ww_grid_load(bytesAt, (uint)bytes.Length, &made));
            }
            return new NavGrid(made.id, null);
        }

        /// <summary>
        /// Puts a grid back as saved, keeping the handle. To whatever works on it, that is one large edit. The save
        /// must have the same cell size and diagonal rules.
        /// </summary>
        public void Restore(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* bytesAt = bytes.Items())
            {
                Check(ww_grid_restore(Handle, bytesAt, (uint)bytes.Length));
            }
        }

        /// <summary>
        /// Takes on the features, breakables and tag costs of a grid that it is to replace. Each feature keeps its id
        /// and its place in the world. Gives how many are left out, as the cells differ and there is no floor for them.
        /// It must have no features of its own.
        /// </summary>
        public uint AdoptFeatures(NavGrid other)
        {
            uint lostFound = default;
            Check(ww_grid_adopt_features(Handle, other.Handle, &lostFound));
            GC.KeepAlive(other);
            return lostFound;
        }
    }
}
