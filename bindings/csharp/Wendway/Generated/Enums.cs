// Generated from wendway.h by `cargo xtask header`.
using System;

namespace Wendway
{
    /// <summary>The outcome of a call.</summary>
    public enum Status
    {
        /// <summary>The call did what was asked.</summary>
        Ok = 0,
        /// <summary>The question was sound, and the answer is that there is no way.</summary>
        NoRoute = 1,
        /// <summary>An argument is null, not finite, out of range or at odds with another.</summary>
        InvalidArgument = 2,
        /// <summary>A handle is zero, destroyed or of another type.</summary>
        InvalidHandle = 3,
        /// <summary>An id was never given out, or its owner was removed.</summary>
        UnknownId = 4,
        /// <summary>A position or cell is not on the grid.</summary>
        OffGrid = 5,
        /// <summary>A stated limit would be passed.</summary>
        LimitExceeded = 6,
        /// <summary>A map's text cannot be read.</summary>
        BadText = 7,
        /// <summary>The array is too short.</summary>
        BufferTooSmall = 8,
        /// <summary>There is nothing to read or advance yet.</summary>
        NotReady = 9,
        /// <summary>The system refused an allocation.</summary>
        OutOfMemory = 10,
        /// <summary>The grid or graph that the object works on has been destroyed.</summary>
        OwnerDestroyed = 11,
        /// <summary>
        /// A bug in the library. The objects of that call can only be destroyed; all others are unharmed.
        /// </summary>
        InternalError = 12,
        /// <summary>
        /// The bytes are cut short, damaged, of another kind or from a newer library, or do not go with the grid or
        /// graph.
        /// </summary>
        BadSave = 13,
    }

    /// <summary>When a mover may step to a diagonal neighbour.</summary>
    public enum Diagonals : uint
    {
        /// <summary>Four neighbours only.</summary>
        Never = 0,
        /// <summary>Diagonal steps only past two open sides, so that no corner is cut.</summary>
        BothSidesOpen = 1,
        /// <summary>Diagonal steps past at least one open side.</summary>
        OneSideOpen = 2,
        /// <summary>Diagonal steps even between two walls that meet at a corner.</summary>
        Always = 3,
    }

    /// <summary>How hexagons lie, and how they are numbered.</summary>
    public enum Hexagons : uint
    {
        /// <summary>Squares.</summary>
        None = 0,
        /// <summary>Pointy, with the odd rows half a cell toward +x.</summary>
        OddRows = 1,
        /// <summary>Pointy, with the odd rows half a cell toward -x.</summary>
        EvenRows = 2,
        /// <summary>Pointy, in axial coordinates: each row is half a cell further toward +x.</summary>
        AxialRows = 3,
        /// <summary>Flat, with the odd columns half a cell toward +z.</summary>
        OddColumns = 4,
        /// <summary>Flat, with the odd columns half a cell toward -z.</summary>
        EvenColumns = 5,
        /// <summary>Flat, in axial coordinates: each column is half a cell further toward +z.</summary>
        AxialColumns = 6,
    }

    /// <summary>What an edit can do to a room.</summary>
    public enum RoomEventKind : uint
    {
        /// <summary>The other room is new, and was a part of this one.</summary>
        Split = 0,
        /// <summary>The other room is gone, and is now a part of this one.</summary>
        Joined = 1,
    }

    /// <summary>How a point of a route is reached from the one before.</summary>
    public enum Gait : uint
    {
        /// <summary>On foot.</summary>
        Walk = 0,
        /// <summary>By a jump.</summary>
        Jump = 1,
        /// <summary>By running off a ledge.</summary>
        Drop = 2,
        /// <summary>By a helper edge.</summary>
        Ride = 3,
        /// <summary>By a ladder.</summary>
        Climb = 4,
        /// <summary>By falling through the one-way platform that the point before is on.</summary>
        DropThrough = 5,
    }

    /// <summary>What a collider is to those who move.</summary>
    public enum ColliderRole : uint
    {
        /// <summary>
        /// It is in the way, and its top is ground where that is gentle enough. A 2D shape seen from above is a wall.
        /// </summary>
        Solid = 0,
        /// <summary>As a solid, except that a 2D shape seen from above is ground.</summary>
        Floor = 1,
        /// <summary>Its top is ground, and it is passed through from below and from the side.</summary>
        OneWay = 2,
        /// <summary>It can be climbed, up the middle of its bounds, and is in nobody's way.</summary>
        Ladder = 3,
    }

    /// <summary>What a helper edge's price counts.</summary>
    public enum PriceUnit : uint
    {
        /// <summary>The price is a time, whatever the mover's speed, as for a lift.</summary>
        Seconds = 0,
        /// <summary>
        /// The price is a factor on the time that walking the straight line would take, as for a trampoline.
        /// </summary>
        WalkingFactor = 1,
    }

    /// <summary>How a fence is placed.</summary>
    public enum FencePlace : uint
    {
        /// <summary>
        /// On the side that <c>FromCell</c> and <c>ToCell</c> share. One-way, it stops steps from the first to the
        /// second.
        /// </summary>
        BetweenCells = 0,
        /// <summary>
        /// On the cell side nearest to <c>From</c>. One-way, it stops steps out of that position's cell.
        /// </summary>
        AtPosition = 1,
        /// <summary>
        /// On the cell sides that follow the segment <c>From</c> to <c>To</c>. One-way and running toward +z, it stops
        /// steps toward +x.
        /// </summary>
        AlongSegment = 2,
    }

    /// <summary>The kinds of shape.</summary>
    public enum ShapeKind : uint
    {
        /// <summary>A box of <c>Extent</c>, turned by <c>Yaw</c>.</summary>
        Box = 0,
        /// <summary>An upright cylinder of <c>Radius</c>, <c>Extent.Y</c> tall.</summary>
        Cylinder = 1,
    }

    /// <summary>The kinds of edit.</summary>
    internal enum EditKind : uint
    {
        /// <summary>As <c>SetFloor</c>.</summary>
        SetFloor = 0,
        /// <summary>As <c>RemoveFloor</c>.</summary>
        RemoveFloor = 1,
        /// <summary>As <c>SetBlock</c>.</summary>
        SetBlock = 2,
        /// <summary>As <c>RemoveBlock</c>.</summary>
        RemoveBlock = 3,
        /// <summary><c>Feature</c> is a <c>HelperEdge</c>, to add if <c>Id</c> is 0 and otherwise to set.</summary>
        HelperEdge = 4,
        /// <summary>Likewise for a <c>Fence</c>.</summary>
        Fence = 5,
        /// <summary>Likewise for a <c>ExtraFloor</c>.</summary>
        ExtraFloor = 6,
        /// <summary>Likewise for a <c>Area</c>.</summary>
        Area = 7,
        /// <summary>As <c>RemoveFeature</c>.</summary>
        RemoveFeature = 8,
    }

    /// <summary>Where a mover has to stand for a goal to be reached.</summary>
    public enum Reach : uint
    {
        /// <summary>A goal is reached on its own floor.</summary>
        Floor = 0,
        /// <summary>
        /// A goal is reached with a side of the mover's body against its column, and no fence between: a miner at a
        /// wall.
        /// </summary>
        Beside = 1,
        /// <summary>
        /// A goal is reached with the middle of the mover's body within a range of it, whatever is between: an archer
        /// in bowshot.
        /// </summary>
        Within = 2,
    }

    /// <summary>Where random points are wanted.</summary>
    public enum ScatterKind : uint
    {
        /// <summary>
        /// Random points are anywhere on the mainland: the largest set of floors that can all reach each other.
        /// </summary>
        Anywhere = 0,
        /// <summary>They are within a radius of a position, whatever is between.</summary>
        Within = 1,
        /// <summary>They are on the floors that the mover can get to from a position in a time.</summary>
        Reachable = 2,
        /// <summary>They are wherever the mover can stand, on roofs and islands too.</summary>
        WithIslands = 3,
    }

    /// <summary>The mistakes that an audit finds.</summary>
    public enum FindingKind : uint
    {
        /// <summary>Floors that cannot be reached from the mainland, the largest region.</summary>
        Island = 0,
        /// <summary>Floors that can be reached from the mainland, with no way back.</summary>
        Pit = 1,
        /// <summary>An extra floor that cannot be reached from the mainland.</summary>
        StrandedFloor = 2,
        /// <summary>An extra floor with no room to stand on.</summary>
        BuriedFloor = 3,
        /// <summary>A helper edge with an end that has no floor to stand on.</summary>
        DanglingHelperEdge = 4,
        /// <summary>A helper edge that is no quicker than walking.</summary>
        IdleHelperEdge = 5,
        /// <summary>A fence that stops no step.</summary>
        IdleFence = 6,
        /// <summary>A helper edge or fence that had to move far to meet a floor.</summary>
        FarSnap = 7,
        /// <summary>A named place with no route to another, or no floor.</summary>
        CutOffPlace = 8,
        /// <summary>
        /// A graph's node, not an end, that can be left only the way that it was entered, or not at all.
        /// </summary>
        DeadEnd = 9,
        /// <summary>A graph's node that no start leads to.</summary>
        UnreachableNode = 10,
        /// <summary>A graph's start with no route to an end.</summary>
        StartWithoutEnd = 11,
        /// <summary>A stair or ramp that just misses the limits of the mover's body.</summary>
        NearMiss = 12,
    }

    /// <summary>The ways in which agents find their way.</summary>
    [Flags]
    public enum Techniques : uint
    {
        /// <summary>None of them.</summary>
        None = 0,
        /// <summary>
        /// Where the field gives no lead, head straight for the target and slide along whatever is in the way.
        /// </summary>
        DirectChase = 1,
        /// <summary>When blocked for a while, try a random diagonal that still leans toward the target.</summary>
        Sidestep = 2,
        /// <summary>Follow a distance field, going straight to the farthest point of it that the body can.</summary>
        Field = 4,
        /// <summary>
        /// Stamp a heading on doorways and narrow corridors, and wait at a stamp that points the other way.
        /// </summary>
        Traffic = 8,
        /// <summary>
        /// Make floors with agents on them dearer in the field, so that the crowd spreads over other routes.
        /// </summary>
        CrowdWeight = 16,
        /// <summary>When blocked for longer still, back off in a random direction.</summary>
        Uncrowd = 32,
        /// <summary>
        /// Give way to an agent that is held up and has less far to go; where that fails, squeeze past.
        /// </summary>
        RightOfWay = 64,
    }

    /// <summary>What can happen to an agent.</summary>
    public enum SwarmEventKind : uint
    {
        /// <summary>It came within the stop distance of its target or destination.</summary>
        Arrived = 0,
        /// <summary>It found that no route leads there.</summary>
        Unreachable = 1,
        /// <summary>A target came within its group's aggro range, or into sight.</summary>
        Noticed = 2,
        /// <summary>No target is within that range any more.</summary>
        Lost = 3,
        /// <summary>It got on a helper edge.</summary>
        RideStarted = 4,
        /// <summary>It got off.</summary>
        RideEnded = 5,
        /// <summary>It began to squeeze past others.</summary>
        Squeezed = 6,
        /// <summary>The game drives it, and it has made no headway for two seconds.</summary>
        Stuck = 7,
        /// <summary>
        /// It has stopped before a breakable blocker or fence, and goes on when the game removes that.
        /// </summary>
        Breaking = 8,
        /// <summary>It has carried out an order.</summary>
        OrderDone = 9,
        /// <summary>It cannot carry out an order, as the place is cut off or the one that it follows is gone.</summary>
        OrderFailed = 10,
        /// <summary>It began a jump, a drop or a climb.</summary>
        LeapStarted = 11,
        /// <summary>It came to the end of one.</summary>
        LeapEnded = 12,
    }

    /// <summary>What an agent is doing, or why it is not moving.</summary>
    public enum AgentState : uint
    {
        /// <summary>It has no target within range, or no technique that leads anywhere is on.</summary>
        Idle = 0,
        /// <summary>It is under way.</summary>
        Moving = 1,
        /// <summary>A wall or another agent holds it up.</summary>
        Blocked = 2,
        /// <summary>It has reached its target or destination.</summary>
        Arrived = 3,
        /// <summary>It is on a helper edge.</summary>
        Riding = 4,
        /// <summary>No route leads to its target or destination. It gathers as near to a target as it can.</summary>
        NoRoute = 5,
        /// <summary>There is no floor under it or nearby. It rejoins when there is.</summary>
        OffGrid = 6,
        /// <summary>It stands behind another that is at rest, or has fled as far as it can.</summary>
        Settled = 7,
        /// <summary>It is making way for another.</summary>
        Yielding = 8,
        /// <summary>It waits at a traffic stamp that points the other way.</summary>
        Waiting = 9,
        /// <summary>It is passing through other agents, or has yet to come free of them.</summary>
        Squeezing = 10,
        /// <summary>It waits for room on a helper edge.</summary>
        Queueing = 11,
        /// <summary>It waits for its route, or for its field.</summary>
        Planning = 12,
        /// <summary>The game has paused it.</summary>
        Paused = 13,
        /// <summary>It holds its position.</summary>
        Holding = 14,
        /// <summary>It waits for the game to remove a breakable blocker or fence.</summary>
        Breaking = 15,
        /// <summary>It is in a jump or a drop.</summary>
        Leaping = 16,
        /// <summary>It is on a ladder.</summary>
        Climbing = 17,
        /// <summary>
        /// The ground under it or ahead of it is not loaded. It keeps its place and its orders until that is.
        /// </summary>
        Unloaded = 18,
    }

    /// <summary>Whether an agent has got where it was sent.</summary>
    public enum Arrival : uint
    {
        /// <summary>It is under way, or has nowhere to go.</summary>
        Pending = 0,
        /// <summary>It is within its stop distance of its target or destination.</summary>
        AtGoal = 1,
        /// <summary>
        /// It has stopped short, because others are in the way, there is no route, or nobody can stand there.
        /// </summary>
        AsNearAsPossible = 2,
    }

    /// <summary>How a squad stands when it is where it was ordered to.</summary>
    public enum Formation : uint
    {
        /// <summary>In ranks, a little wider than deep, with the fastest agents in front, then the widest.</summary>
        Block = 0,
        /// <summary>As near to the place as each can get.</summary>
        Heap = 1,
        /// <summary>Side by side. Past 128 agents there is another rank.</summary>
        Line = 2,
        /// <summary>
        /// In the shape that they stand in now. With a facing, that turns from the way that they look.
        /// </summary>
        AsTheyStand = 3,
        /// <summary>On the first of the game's own slots.</summary>
        Slots = 4,
    }

    /// <summary>The ground that a goal takes up.</summary>
    public enum ExtentShape : uint
    {
        /// <summary>It takes up no ground.</summary>
        Point = 0,
        /// <summary>A circle with a <c>Radius</c>.</summary>
        Disc = 1,
        /// <summary>A rectangle with a <c>Width</c>, a <c>Depth</c> and a <c>Yaw</c>.</summary>
        Box = 2,
        /// <summary>
        /// That of a <c>Blocker</c>, wherever it is moved. Once it is gone, the goal is a point again.
        /// </summary>
        Blocker = 3,
    }

    /// <summary>The two parts of a delivery.</summary>
    public enum Leg : uint
    {
        /// <summary>From the courier to the package, at free speed.</summary>
        Fetch = 0,
        /// <summary>From the package to a destination, at carrying speed.</summary>
        Carry = 1,
    }

    /// <summary>What can happen to a delivery.</summary>
    public enum DeliveryEventKind : uint
    {
        /// <summary>It arrived with <c>Seconds</c> to spare, and is over.</summary>
        Delivered = 0,
        /// <summary>Its time ran out, and it is over.</summary>
        Expired = 1,
        /// <summary>Its time ran out, and it got <c>Seconds</c> more.</summary>
        Overtime = 2,
        /// <summary>An edit moved its timer by <c>Seconds</c>.</summary>
        Requoted = 3,
        /// <summary>The rest of it has no route any more.</summary>
        Impossible = 4,
        /// <summary>The rest of it has a route again.</summary>
        Possible = 5,
    }

    /// <summary>The parts that a graph's node can play.</summary>
    [Flags]
    public enum NodeFlags : uint
    {
        /// <summary>None of them.</summary>
        None = 0,
        /// <summary>Walkers spawn and convoys start here.</summary>
        Start = 1,
        /// <summary>Walkers finish and convoys end here.</summary>
        End = 2,
        /// <summary>Convoys may be routed by way of it.</summary>
        Intermediate = 4,
    }

    /// <summary>What can happen to a walker.</summary>
    public enum WalkerEventKind : uint
    {
        /// <summary>It got to an end node, and is gone.</summary>
        Finished = 0,
        /// <summary>It got to a node with no way on.</summary>
        Stopped = 1,
        /// <summary>Its edge or its next waypoint was removed, and it heads for this node instead.</summary>
        Diverted = 2,
        /// <summary>The graph has no node left, and it is gone.</summary>
        Lost = 3,
    }

    /// <summary>How candidates for a convoy route are made.</summary>
    public enum ConvoyStrategy : uint
    {
        /// <summary>
        /// From one side of the level to the other, by way of two intermediates that lie across that line.
        /// </summary>
        Crossing = 0,
        /// <summary>The same with one intermediate, which suits tall levels.</summary>
        CrossingByOne = 1,
        /// <summary>Along random edges until it is long enough, then on to the nearest end.</summary>
        Wander = 2,
    }

    /// <summary>What a convoy route has given up of its request.</summary>
    [Flags]
    public enum Concessions : uint
    {
        /// <summary>None of them.</summary>
        None = 0,
        /// <summary>It passes fewer intermediates than its strategy asks for.</summary>
        Intermediates = 1,
        /// <summary>It misses the wanted length by more than a quarter.</summary>
        Length = 2,
        /// <summary>It is no new mission: over four fifths of it are those of one remembered route.</summary>
        Variety = 4,
    }

    /// <summary>How a follower's body stands.</summary>
    public enum Footing : uint
    {
        /// <summary>
        /// No gravity acts on the body. It moves just as it is told, so the velocity follows the ground and the arcs.
        /// </summary>
        Weightless = 0,
        /// <summary>The game's physics holds it on the ground.</summary>
        Grounded = 1,
        /// <summary>The game's physics has it in the air.</summary>
        Airborne = 2,
    }

    /// <summary>What can happen to a follower in a step.</summary>
    [Flags]
    public enum FollowerEvents : uint
    {
        /// <summary>None of them.</summary>
        None = 0,
        /// <summary>It has another route, or none any more.</summary>
        RouteChanged = 1,
        /// <summary>It has passed one or more of its route's points.</summary>
        PointReached = 2,
        /// <summary>A jump, a drop or a climb begins.</summary>
        LeapStarted = 4,
        /// <summary>One has ended, well or badly.</summary>
        LeapEnded = 8,
        /// <summary>It has got on a helper edge.</summary>
        RideStarted = 16,
        /// <summary>It has got off.</summary>
        RideEnded = 32,
        /// <summary>It has reached its destination.</summary>
        Arrived = 64,
        /// <summary>No route leads to its destination. It goes as near as it can.</summary>
        Unreachable = 128,
        /// <summary>It has made no headway for two seconds, or missed a leap three times. It keeps trying.</summary>
        Stuck = 256,
    }

    /// <summary>The built-in kinds of point of interest.</summary>
    public static class PointKinds
    {
        /// <summary>A way into the level: importance 4, range 200 paces, reach 300.</summary>
        public const ulong Exit = 1;
        /// <summary>Something that is worked at: importance 2, range 20 paces, reach 30.</summary>
        public const ulong Machine = 2;
        /// <summary>A place where ways meet: importance 1, range 16 paces, reach 24.</summary>
        public const ulong Junction = 3;
        /// <summary>Somewhere that things are brought to: importance 3, range 32 paces, reach 48.</summary>
        public const ulong Chute = 4;
    }
}
