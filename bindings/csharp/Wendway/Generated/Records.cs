// Generated from wendway.h by `cargo xtask header`.
using System.Runtime.InteropServices;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>Who is travelling. Wherever a call takes one, null stands for the defaults.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Mover
    {
        internal uint size;
        private float speed;
        private uint sizeInCells;
        private uint barredTags;
        private uint keyTags;
        private uint body;

        /// <summary>World units a second on plain ground. Default 1.</summary>
        public float Speed { get => Filled().speed; set => Filled().speed = value; }

        /// <summary>The side of its square body, from 1 (the default) to 16 cells.</summary>
        public uint SizeInCells { get => Filled().sizeInCells; set => Filled().sizeInCells = value; }

        /// <summary>It keeps off floors and helper edges that have any of these tags.</summary>
        public uint BarredTags { get => Filled().barredTags; set => Filled().barredTags = value; }

        /// <summary>It passes fences that have any of these tags, and pays the tag costs that name any.</summary>
        public uint KeyTags { get => Filled().keyTags; set => Filled().keyTags = value; }

        /// <summary>
        /// The number of one of its grid's bodies, which it has in place of a square of cells. On a grid that was made
        /// for bodies, the default of 0 stands for the first.
        /// </summary>
        public uint Body { get => Filled().body; set => Filled().body = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static Mover Default
        {
            get
            {
                Library.CheckVersion();
                Mover value;
                Library.Check(ww_mover_init((WwMover*)&value, (uint)sizeof(Mover)));
                return value;
            }
        }

        internal ref Mover Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (Mover* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>What is fixed when a grid is made.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GridOptions
    {
        internal uint size;
        private Vec3 origin;
        private Vec3 cellSize;
        private Diagonals diagonals;
        internal uint diagonalCountsAsStraight;
        private float jumpHeight;
        private float dropHeight;
        private float headroom;
        private float snapHeight;
        private float snapSideways;
        private Hexagons hexagons;

        /// <summary>The world position of the least corner of cell (0, 0, 0).</summary>
        public ref Vec3 Origin => ref Filled().origin;

        /// <summary>Default (1, 1, 1). No side may be over 100 times another.</summary>
        public ref Vec3 CellSize => ref Filled().cellSize;

        /// <summary>A <c>Diagonals</c> value. Default <c>Diagonals.BothSidesOpen</c>.</summary>
        public Diagonals Diagonals { get => Filled().diagonals; set => Filled().diagonals = value; }

        /// <summary>True if a diagonal step is no longer than a straight one, as in most roguelikes.</summary>
        public bool DiagonalCountsAsStraight
        {
            get => Filled().diagonalCountsAsStraight != 0;
            set => Filled().diagonalCountsAsStraight = value ? 1u : 0u;
        }

        /// <summary>The tallest step up. Default 1.</summary>
        public float JumpHeight { get => Filled().jumpHeight; set => Filled().jumpHeight = value; }

        /// <summary>The tallest step down. Default 1.</summary>
        public float DropHeight { get => Filled().dropHeight; set => Filled().dropHeight = value; }

        /// <summary>The free height that a mover needs above a floor. Default 1.</summary>
        public float Headroom { get => Filled().headroom; set => Filled().headroom = value; }

        /// <summary>How far up or down a position may move to land on a floor. Default 1.</summary>
        public float SnapHeight { get => Filled().snapHeight; set => Filled().snapHeight = value; }

        /// <summary>How far sideways a position may move to land on a floor. Default 0.25.</summary>
        public float SnapSideways { get => Filled().snapSideways; set => Filled().snapSideways = value; }

        /// <summary>
        /// A <c>Hexagons</c> value. With hexagons, the cell size's x and z are both the distance between two
        /// neighbours' middles.
        /// </summary>
        public Hexagons Hexagons { get => Filled().hexagons; set => Filled().hexagons = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static GridOptions Default
        {
            get
            {
                Library.CheckVersion();
                GridOptions value;
                Library.Check(ww_grid_options_init((WwGridOptions*)&value, (uint)sizeof(GridOptions)));
                return value;
            }
        }

        internal ref GridOptions Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (GridOptions* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>Where a grid lies in the world.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GridPose
    {
        /// <summary>The world direction of its x axis.</summary>
        public Vec3 XAxis;
        /// <summary>That of its y axis.</summary>
        public Vec3 YAxis;
        /// <summary>That of its z axis.</summary>
        public Vec3 ZAxis;
        /// <summary>The world position of the least corner of cell (0, 0, 0).</summary>
        public Vec3 Origin;
    }

    /// <summary>How large a grid is.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GridInfo
    {
        internal uint size;
        /// <summary>How many combinations of mover size and tags have links.</summary>
        public uint ClassCount;
        /// <summary>The least cell that has ever been part of it.</summary>
        public Cell Min;
        /// <summary>The greatest; less than <c>Min</c> while it is empty.</summary>
        public Cell Max;
        /// <summary>The floors that are not blocked.</summary>
        public ulong FloorCount;
        /// <summary>Helper edges, fences, extra floors and areas.</summary>
        public ulong FeatureCount;
        /// <summary>Rises with every edit.</summary>
        public ulong Revision;
        /// <summary>Memory for the level itself.</summary>
        public ulong LevelBytes;
        /// <summary>Memory for the links and indexes of all classes.</summary>
        public ulong IndexBytes;
        /// <summary>Working memory kept for queries.</summary>
        public ulong SearchBytes;
        /// <summary>The size of a cell.</summary>
        public Vec3 CellSize;
        /// <summary>How many bodies it has.</summary>
        public uint BodyCount;
        internal uint isSideView;
        internal uint reserved;

        /// <summary>True if it was laid out as a platformer's.</summary>
        public bool IsSideView
        {
            readonly get => isSideView != 0;
            set => isSideView = value ? 1u : 0u;
        }
    }

    /// <summary>A position, moved onto a floor.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Snap
    {
        internal uint size;
        /// <summary>The floor's cell.</summary>
        public Cell Cell;
        /// <summary>The point of the floor that is nearest to the position.</summary>
        public Vec3 Position;
        /// <summary>How far the position moved.</summary>
        public float Distance;
    }

    /// <summary>One floor, with blockers and cost areas applied.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct FloorInfo
    {
        internal uint size;
        /// <summary>Its middle, at its true height.</summary>
        public Vec3 Position;
        /// <summary>Its cost factor, or 0 under a blocker.</summary>
        public float Cost;
        /// <summary>Its tags.</summary>
        public uint Tags;
    }

    /// <summary>
    /// An upright cylinder that walks, and perhaps jumps. Lengths are world units, and the defaults a person's in
    /// metres.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Body
    {
        internal uint size;
        private float radius;
        private float height;
        private float stepHeight;
        private float maxSlope;
        private float jumpHeight;
        private float dropHeight;
        private float runSpeed;
        private float gravity;
        private float climbSpeed;
        internal uint dropsThrough;

        /// <summary>Its middle keeps this far from walls and drops. Default 0.4.</summary>
        public float Radius { get => Filled().radius; set => Filled().radius = value; }

        /// <summary>The free height that it needs. Default 1.8.</summary>
        public float Height { get => Filled().height; set => Filled().height = value; }

        /// <summary>The tallest step that it walks up or down. Default 0.3.</summary>
        public float StepHeight { get => Filled().stepHeight; set => Filled().stepHeight = value; }

        /// <summary>The steepest ground that it walks on, in degrees. Default 45.</summary>
        public float MaxSlope { get => Filled().maxSlope; set => Filled().maxSlope = value; }

        /// <summary>How high its feet get in a full jump. With the default, 0, it cannot jump.</summary>
        public float JumpHeight { get => Filled().jumpHeight; set => Filled().jumpHeight = value; }

        /// <summary>The longest safe drop, from floor to floor. With the default, 0, it never leaps down.</summary>
        public float DropHeight { get => Filled().dropHeight; set => Filled().dropHeight = value; }

        /// <summary>Its greatest speed over the ground in a leap. Default 5.</summary>
        public float RunSpeed { get => Filled().runSpeed; set => Filled().runSpeed = value; }

        /// <summary>How quickly it gathers speed in a fall. Default 9.8.</summary>
        public float Gravity { get => Filled().gravity; set => Filled().gravity = value; }

        /// <summary>Its speed on a ladder. With the default, 0, it cannot climb.</summary>
        public float ClimbSpeed { get => Filled().climbSpeed; set => Filled().climbSpeed = value; }

        /// <summary>
        /// True if it can let itself fall through a one-way platform, by no more than <c>DropHeight</c>.
        /// </summary>
        public bool DropsThrough
        {
            get => Filled().dropsThrough != 0;
            set => Filled().dropsThrough = value ? 1u : 0u;
        }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static Body Default
        {
            get
            {
                Library.CheckVersion();
                Body value;
                Library.Check(ww_body_init((WwBody*)&value, (uint)sizeof(Body)));
                return value;
            }
        }

        internal ref Body Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (Body* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>How a grid for bodies is laid out.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Layout
    {
        internal uint size;
        private Vec3 origin;
        private float cellSize;
        internal uint sideView;

        /// <summary>
        /// The world position of the least corner of cell (0, 0, 0). Seen from the side, its z is that of the play.
        /// </summary>
        public ref Vec3 Origin => ref Filled().origin;

        /// <summary>The side of a cell. With the default, 0, it is half the least radius.</summary>
        public float CellSize { get => Filled().cellSize; set => Filled().cellSize = value; }

        /// <summary>True if the level is a platformer's: one row of columns along x, with y up.</summary>
        public bool SideView
        {
            get => Filled().sideView != 0;
            set => Filled().sideView = value ? 1u : 0u;
        }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static Layout Default
        {
            get
            {
                Library.CheckVersion();
                Layout value;
                Library.Check(ww_layout_init((WwLayout*)&value, (uint)sizeof(Layout)));
                return value;
            }
        }

        internal ref Layout Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (Layout* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>What one character of a map means.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Symbol
    {
        /// <summary>A visible ASCII character.</summary>
        public uint Character;
        /// <summary>Its floor's cost factor, or 0 for a wall.</summary>
        public float Cost;
        /// <summary>Its floor's tags.</summary>
        public uint Tags;
        internal uint isPit;

        /// <summary>True if it is a pit instead, which nobody walks on, but which is seen and jumped across.</summary>
        public bool IsPit
        {
            readonly get => isPit != 0;
            set => isPit = value ? 1u : 0u;
        }
    }

    /// <summary>How a map's text is read.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct TextOptions
    {
        internal uint size;
        private Cell first;
        internal uint symbolStride;
        internal uint symbolCount;
        internal Symbol* symbols;

        /// <summary>The cell of the first character.</summary>
        public ref Cell First => ref Filled().first;

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static TextOptions Default
        {
            get
            {
                Library.CheckVersion();
                TextOptions value;
                Library.Check(ww_text_options_init((WwTextOptions*)&value, (uint)sizeof(TextOptions)));
                return value;
            }
        }

        internal ref TextOptions Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (TextOptions* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>A rectangle of floors. Each array has width × depth entries, row by row along x, or is null.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct FloorMap
    {
        internal uint size;
        private Cell first;
        private uint width;
        private uint depth;
        internal float* costs;
        internal float* heights;
        internal uint* tags;

        /// <summary>The cell of the first entry.</summary>
        public ref Cell First => ref Filled().first;

        /// <summary>Cells along x.</summary>
        public uint Width { get => Filled().width; set => Filled().width = value; }

        /// <summary>Cells along z.</summary>
        public uint Depth { get => Filled().depth; set => Filled().depth = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static FloorMap Default
        {
            get
            {
                Library.CheckVersion();
                FloorMap value;
                Library.Check(ww_floor_map_init((WwFloorMap*)&value, (uint)sizeof(FloorMap)));
                return value;
            }
        }

        internal ref FloorMap Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (FloorMap* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>A solid cell, as a voxel world gives it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Block
    {
        /// <summary>The cell that is filled. Its top is the floor of the cell above.</summary>
        public Cell Cell;
        /// <summary>Its top's cost factor, or 0 if nobody may walk on it.</summary>
        public float Cost;
        /// <summary>Its top's tags.</summary>
        public uint Tags;
    }

    /// <summary>Triangles in world space, such as a level's colliders.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct TriangleMesh
    {
        internal uint size;
        internal uint vertexCount;
        internal uint triangleCount;
        internal uint clockwise;
        internal Vec3* vertices;
        internal uint* indices;
        internal float* costs;
        internal uint* tags;

        /// <summary>
        /// True if (b - a) × (c - a) points into a solid rather than out of it, as with Godot's triangles.
        /// </summary>
        public bool Clockwise
        {
            get => Filled().clockwise != 0;
            set => Filled().clockwise = value ? 1u : 0u;
        }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static TriangleMesh Default
        {
            get
            {
                Library.CheckVersion();
                TriangleMesh value;
                Library.Check(ww_mesh_init((WwMesh*)&value, (uint)sizeof(TriangleMesh)));
                return value;
            }
        }

        internal ref TriangleMesh Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (TriangleMesh* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>How triangles become floors. The headroom is the grid's own.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct BakeOptions
    {
        internal uint size;
        private float maxSlope;
        private float kerbHeight;
        internal uint hasRegion;
        private Vec3 regionMin;
        private Vec3 regionMax;

        /// <summary>The steepest floor, in degrees. Default 50.</summary>
        public float MaxSlope { get => Filled().maxSlope; set => Filled().maxSlope = value; }

        /// <summary>A thin wall no taller than this is stepped over and makes no fence. Default 0.25.</summary>
        public float KerbHeight { get => Filled().kerbHeight; set => Filled().kerbHeight = value; }

        /// <summary>
        /// True to bake only the box below again. With false, the ground within the mesh's convex outline is replaced,
        /// but for storeys that lie wholly below it or clear above it.
        /// </summary>
        public bool HasRegion
        {
            get => Filled().hasRegion != 0;
            set => Filled().hasRegion = value ? 1u : 0u;
        }

        /// <summary>One corner of the box.</summary>
        public ref Vec3 RegionMin => ref Filled().regionMin;

        /// <summary>The opposite corner.</summary>
        public ref Vec3 RegionMax => ref Filled().regionMax;

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static BakeOptions Default
        {
            get
            {
                Library.CheckVersion();
                BakeOptions value;
                Library.Check(ww_bake_options_init((WwBakeOptions*)&value, (uint)sizeof(BakeOptions)));
                return value;
            }
        }

        internal ref BakeOptions Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (BakeOptions* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>A connection between any two floors: a lift, ladder, trampoline or teleporter.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct HelperEdge
    {
        internal uint size;
        private Vec3 from;
        private Vec3 to;
        private PriceUnit priceUnit;
        private double price;
        private ulong userData;
        internal uint twoWay;
        internal uint enabled;
        private uint tags;
        private uint capacity;
        private ulong vehicle;
        private double period;
        private double stay;
        private float launchSpeed;
        private float gravity;

        /// <summary>Where it starts, snapped to a floor.</summary>
        public ref Vec3 From => ref Filled().from;

        /// <summary>Where it ends, snapped to a floor.</summary>
        public ref Vec3 To => ref Filled().to;

        /// <summary>A <c>PriceUnit</c> value. Default <c>PriceUnit.Seconds</c>.</summary>
        public PriceUnit PriceUnit { get => Filled().priceUnit; set => Filled().priceUnit = value; }

        /// <summary>What it takes to use, in that unit. Default 1.</summary>
        public double Price { get => Filled().price; set => Filled().price = value; }

        /// <summary>The game's own value.</summary>
        public ulong UserData { get => Filled().userData; set => Filled().userData = value; }

        /// <summary>True if it also leads back. Default false.</summary>
        public bool TwoWay
        {
            get => Filled().twoWay != 0;
            set => Filled().twoWay = value ? 1u : 0u;
        }

        /// <summary>False switches it off. Default true.</summary>
        public bool Enabled
        {
            get => Filled().enabled != 0;
            set => Filled().enabled = value ? 1u : 0u;
        }

        /// <summary>The tags that a mover may be barred from.</summary>
        public uint Tags { get => Filled().tags; set => Filled().tags = value; }

        /// <summary>How many of a swarm's agents can be on it at once. Default 0, which is any number.</summary>
        public uint Capacity { get => Filled().capacity; set => Filled().capacity = value; }

        /// <summary>
        /// An extra floor that is a vehicle and serves it, or 0. A character then waits at the start, boards when that
        /// is there, rides, and steps off at the end. The price is the time of the ride.
        /// </summary>
        public ulong Vehicle { get => Filled().vehicle; set => Filled().vehicle = value; }

        /// <summary>
        /// The seconds from one of the vehicle's calls at an end to the next, or 0 if it has no timetable. The mean
        /// wait counts in routes and quotes.
        /// </summary>
        public double Period { get => Filled().period; set => Filled().period = value; }

        /// <summary>The seconds that the vehicle stays.</summary>
        public double Stay { get => Filled().stay; set => Filled().stay = value; }

        /// <summary>
        /// The upward speed of a trampoline or a catapult, or 0. The time of the flight then takes the place of the
        /// price.
        /// </summary>
        public float LaunchSpeed { get => Filled().launchSpeed; set => Filled().launchSpeed = value; }

        /// <summary>What pulls a launched mover down. Default 9.8.</summary>
        public float Gravity { get => Filled().gravity; set => Filled().gravity = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static HelperEdge Default
        {
            get
            {
                Library.CheckVersion();
                HelperEdge value;
                Library.Check(ww_helper_edge_init((WwHelperEdge*)&value, (uint)sizeof(HelperEdge)));
                return value;
            }
        }

        internal ref HelperEdge Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (HelperEdge* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>A forbidden connection: it cuts the step between floors that both stay walkable.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Fence
    {
        internal uint size;
        private FencePlace place;
        private Cell fromCell;
        private Cell toCell;
        private Vec3 from;
        private Vec3 to;
        internal uint oneWay;
        private uint tags;
        private ulong userData;

        /// <summary>A <c>FencePlace</c> value, which says which of the next four fields count.</summary>
        public FencePlace Place { get => Filled().place; set => Filled().place = value; }

        /// <summary>The cell on one hand.</summary>
        public ref Cell FromCell => ref Filled().fromCell;

        /// <summary>The cell on the other.</summary>
        public ref Cell ToCell => ref Filled().toCell;

        /// <summary>The position, or the segment's start.</summary>
        public ref Vec3 From => ref Filled().from;

        /// <summary>The segment's end.</summary>
        public ref Vec3 To => ref Filled().to;

        /// <summary>True if it stops steps in one direction only.</summary>
        public bool OneWay
        {
            get => Filled().oneWay != 0;
            set => Filled().oneWay = value ? 1u : 0u;
        }

        /// <summary>A mover that holds one of these tags as a key passes.</summary>
        public uint Tags { get => Filled().tags; set => Filled().tags = value; }

        /// <summary>The game's own value.</summary>
        public ulong UserData { get => Filled().userData; set => Filled().userData = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static Fence Default
        {
            get
            {
                Library.CheckVersion();
                Fence value;
                Library.Check(ww_fence_init((WwFence*)&value, (uint)sizeof(Fence)));
                return value;
            }
        }

        internal ref Fence Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (Fence* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>An upright box or cylinder.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Shape
    {
        /// <summary>A <c>ShapeKind</c> value.</summary>
        public ShapeKind Kind;
        /// <summary>Its middle.</summary>
        public Vec3 Center;
        /// <summary>Its full size along the grid's axes, before it is turned. The height may be 0.</summary>
        public Vec3 Extent;
        /// <summary>Radians by which a box is turned about the grid's up axis, taking +z toward +x.</summary>
        public float Yaw;
        /// <summary>A cylinder's radius.</summary>
        public float Radius;
    }

    /// <summary>Scaffolding, a roof or a platform: a solid whose top joins the grid as if it were terrain.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct ExtraFloor
    {
        internal uint size;
        private Shape shape;
        private float cost;
        private uint tags;
        private ulong userData;
        internal uint isVehicle;
        internal uint reserved;

        /// <summary>The solid. It covers the cells whose centres it holds.</summary>
        public ref Shape Shape => ref Filled().shape;

        /// <summary>Its top's cost factor. Default 1.</summary>
        public float Cost { get => Filled().cost; set => Filled().cost = value; }

        /// <summary>Its top's tags.</summary>
        public uint Tags { get => Filled().tags; set => Filled().tags = value; }

        /// <summary>The game's own value.</summary>
        public ulong UserData { get => Filled().userData; set => Filled().userData = value; }

        /// <summary>
        /// True if it is a lift or a ferry. That is no part of the ground, so moving it changes no route. Only the
        /// helper edges that it serves lead over it.
        /// </summary>
        public bool IsVehicle
        {
            get => Filled().isVehicle != 0;
            set => Filled().isVehicle = value ? 1u : 0u;
        }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static ExtraFloor Default
        {
            get
            {
                Library.CheckVersion();
                ExtraFloor value;
                Library.Check(ww_extra_floor_init((WwExtraFloor*)&value, (uint)sizeof(ExtraFloor)));
                return value;
            }
        }

        internal ref ExtraFloor Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (ExtraFloor* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>A blocker or a cost area. Areas stack, and removing one restores what was beneath it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Area
    {
        internal uint size;
        private Shape shape;
        private float cost;
        private uint tags;
        private ulong userData;

        /// <summary>It acts on every floor that this overlaps, from the floor up to the headroom.</summary>
        public ref Shape Shape => ref Filled().shape;

        /// <summary>What those floors' cost factors are multiplied by, or 0 (the default) to block them.</summary>
        public float Cost { get => Filled().cost; set => Filled().cost = value; }

        /// <summary>The tags that they gain.</summary>
        public uint Tags { get => Filled().tags; set => Filled().tags = value; }

        /// <summary>The game's own value.</summary>
        public ulong UserData { get => Filled().userData; set => Filled().userData = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static Area Default
        {
            get
            {
                Library.CheckVersion();
                Area value;
                Library.Check(ww_area_init((WwArea*)&value, (uint)sizeof(Area)));
                return value;
            }
        }

        internal ref Area Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (Area* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>The two ends of a trip.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Pair
    {
        /// <summary>Where it starts.</summary>
        public Vec3 From;
        /// <summary>Where it ends.</summary>
        public Vec3 To;
    }

    /// <summary>What it takes to break a blocker or a fence.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Breakable
    {
        internal uint size;
        internal uint isBreakable;
        private double seconds;
        private uint sparedByTags;
        internal uint reserved;

        /// <summary>True if it can be broken at all, which is the default.</summary>
        public bool IsBreakable
        {
            get => Filled().isBreakable != 0;
            set => Filled().isBreakable = value ? 1u : 0u;
        }

        /// <summary>How long breaking it takes. Default 0.</summary>
        public double Seconds { get => Filled().seconds; set => Filled().seconds = value; }

        /// <summary>
        /// Movers whose <c>KeyTags</c> have any of these leave it standing, as its builders would. Default none.
        /// </summary>
        public uint SparedByTags { get => Filled().sparedByTags; set => Filled().sparedByTags = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static Breakable Default
        {
            get
            {
                Library.CheckVersion();
                Breakable value;
                Library.Check(ww_breakable_init((WwBreakable*)&value, (uint)sizeof(Breakable)));
                return value;
            }
        }

        internal ref Breakable Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (Breakable* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>
    /// Makes tagged floors and helper edges slower, quicker or less welcome for some movers: a boat is quick on water,
    /// a tank slow in woods, and a villager goes round fire. Where several apply, they multiply.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TagCost
    {
        /// <summary>It holds for movers whose <c>KeyTags</c> have any of these.</summary>
        public uint KeyTags;
        /// <summary>It holds on floors and helper edges that have any of these tags.</summary>
        public uint GroundTags;
        /// <summary>They take this many times as long to cross, from 0.001 to 10,000. Give 1 for no change.</summary>
        public float Factor;
        /// <summary>
        /// In the choice of a route, their time counts this many times over. It changes no time. Give 1 for no dislike.
        /// </summary>
        public float Dislike;
    }

    /// <summary>One answer of a batch.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TripTime
    {
        /// <summary>How long the trip takes, if it has a route.</summary>
        public double Seconds;
        /// <summary><c>Status.Ok</c> or <c>Status.NoRoute</c>.</summary>
        public Status Status;
        internal uint reserved;
    }

    /// <summary>A place where three or more ways meet.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Junction
    {
        /// <summary>Its middle floor.</summary>
        public Cell Cell;
        /// <summary>Where that is in the world.</summary>
        public Vec3 Position;
        /// <summary>How many cells it is from the nearest wall.</summary>
        public uint Radius;
        /// <summary>The ways out that are no wider than the junction.</summary>
        public uint Corridors;
        /// <summary>The ways out that open into something wider.</summary>
        public uint Rooms;
        /// <summary>(corridors + 2 × rooms + √radius) / 4.</summary>
        public float Rating;
    }

    /// <summary>One point of a batch.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Spot
    {
        /// <summary>Where the middle of the mover's body is, at the ground's height.</summary>
        public Vec3 Position;
        /// <summary><c>Status.Ok</c>, or <c>Status.NoRoute</c> if there is no such point.</summary>
        public Status Status;
    }

    /// <summary>Whether a mover meets a wall, a fence or the edge of the ground, and where.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Hit
    {
        internal uint isHit;
        /// <summary>Where the middle of its body is then.</summary>
        public Vec3 Position;
        /// <summary>A level direction of length 1, away from what it meets.</summary>
        public Vec3 Normal;
        /// <summary>How far that is in plan from where it stands.</summary>
        public float Distance;
        /// <summary><c>Status.Ok</c>, or in a batch <c>Status.NoRoute</c> if it has nowhere to stand.</summary>
        public Status Status;

        /// <summary>True if it does. If not, the rest is 0.</summary>
        public bool IsHit
        {
            readonly get => isHit != 0;
            set => isHit = value ? 1u : 0u;
        }
    }

    /// <summary>Where random points are wanted.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Scatter
    {
        internal uint size;
        private ScatterKind kind;
        private ulong seed;
        private Vec3 position;
        private float radius;
        private double seconds;

        /// <summary>A <c>ScatterKind</c> value.</summary>
        public ScatterKind Kind { get => Filled().kind; set => Filled().kind = value; }

        /// <summary>The same seed gives the same points.</summary>
        public ulong Seed { get => Filled().seed; set => Filled().seed = value; }

        /// <summary>What they are around, unless they are anywhere.</summary>
        public ref Vec3 Position => ref Filled().position;

        /// <summary>For <c>ScatterKind.Within</c>, in world units.</summary>
        public float Radius { get => Filled().radius; set => Filled().radius = value; }

        /// <summary>For <c>ScatterKind.Reachable</c>.</summary>
        public double Seconds { get => Filled().seconds; set => Filled().seconds = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static Scatter Default
        {
            get
            {
                Library.CheckVersion();
                Scatter value;
                Library.Check(ww_scatter_init((WwScatter*)&value, (uint)sizeof(Scatter)));
                return value;
            }
        }

        internal ref Scatter Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (Scatter* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>How far and which way an eye looks.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SightOptions
    {
        internal uint size;
        private float range;
        private Vec3 facing;
        private float cone;
        private uint opaqueTags;

        /// <summary>
        /// In cells, from middle to middle: up to 256, which is the default. Where diagonals count as straight and on
        /// hexagons, it counts steps.
        /// </summary>
        public float Range { get => Filled().range; set => Filled().range = value; }

        /// <summary>The middle of the cone, as a direction in the world.</summary>
        public ref Vec3 Facing => ref Filled().facing;

        /// <summary>The cone's whole angle, in radians. The default is a full turn.</summary>
        public float Cone { get => Filled().cone; set => Filled().cone = value; }

        /// <summary>Ground and fences with any of these tags stop sight as walls do: smoke, or a shut door.</summary>
        public uint OpaqueTags { get => Filled().opaqueTags; set => Filled().opaqueTags = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static SightOptions Default
        {
            get
            {
                Library.CheckVersion();
                SightOptions value;
                Library.Check(ww_sight_options_init((WwSightOptions*)&value, (uint)sizeof(SightOptions)));
                return value;
            }
        }

        internal ref SightOptions Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (SightOptions* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>
    /// A nearly flat, convex piece of the ground that a mover can stand on, with its corners in order round it.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct FloorPatch
    {
        /// <summary>The first corner.</summary>
        public Vec3 A;
        /// <summary>The second.</summary>
        public Vec3 B;
        /// <summary>The third.</summary>
        public Vec3 C;
        /// <summary>The fourth. In a triangle it is the third again.</summary>
        public Vec3 D;
        /// <summary>Floors that can all reach each other share a region. The largest is 0.</summary>
        public uint Region;
    }

    /// <summary>A straight piece of an edge of the ground that a mover can stand on.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct FloorEdge
    {
        /// <summary>Where it starts.</summary>
        public Vec3 From;
        /// <summary>Where it ends.</summary>
        public Vec3 To;
        internal uint isWall;

        /// <summary>
        /// True if the ground ends here, as at a wall, a drop or a fence. If not, it lies between two polygons.
        /// </summary>
        public bool IsWall
        {
            readonly get => isWall != 0;
            set => isWall = value ? 1u : 0u;
        }
    }

    /// <summary>What route is wanted.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct RouteQuery
    {
        internal uint size;
        private Vec3 from;
        private Vec3 to;
        internal uint closest;
        internal uint straighten;
        internal uint startCount;
        internal uint goalCount;
        internal uint byCells;
        internal Vec3* starts;
        internal Vec3* goals;
        private Reach reach;
        private float range;
        internal uint anyAngle;
        private float cornerRadius;
        private float wallMargin;
        internal uint followsGround;

        /// <summary>The start, unless <c>Starts</c> are given.</summary>
        public ref Vec3 From => ref Filled().from;

        /// <summary>The goal, unless <c>Goals</c> are given.</summary>
        public ref Vec3 To => ref Filled().to;

        /// <summary>
        /// True to go to the closest reachable floor if the goal is solid, cut off or beyond the level.
        /// </summary>
        public bool Closest
        {
            get => Filled().closest != 0;
            set => Filled().closest = value ? 1u : 0u;
        }

        /// <summary>
        /// True to keep only the corners, going straight wherever the body fits and it costs no more.
        /// </summary>
        public bool Straighten
        {
            get => Filled().straighten != 0;
            set => Filled().straighten = value ? 1u : 0u;
        }

        /// <summary>True to go from the middle of one cell to the next, as a square of cells does by default.</summary>
        public bool ByCells
        {
            get => Filled().byCells != 0;
            set => Filled().byCells = value ? 1u : 0u;
        }

        /// <summary>
        /// A <c>Reach</c> value. Unless a goal is reached on its floor, it may be in a wall, and there can be only one
        /// start.
        /// </summary>
        public Reach Reach { get => Filled().reach; set => Filled().reach = value; }

        /// <summary>For <c>Reach.Within</c>, in world units: up to 256 cells.</summary>
        public float Range { get => Filled().range; set => Filled().range = value; }

        /// <summary>
        /// True to go straight from the very start to the very goal, bending only where something is in the way or the
        /// cost changes. A mover with a body does so unless it is asked to go <c>ByCells</c> or to <c>Straighten</c>.
        /// </summary>
        public bool AnyAngle
        {
            get => Filled().anyAngle != 0;
            set => Filled().anyAngle = value ? 1u : 0u;
        }

        /// <summary>
        /// With <c>AnyAngle</c>, round each corner to this radius in world units, or to as much of it as there is room
        /// for.
        /// </summary>
        public float CornerRadius { get => Filled().cornerRadius; set => Filled().cornerRadius = value; }

        /// <summary>
        /// With <c>AnyAngle</c>, pass each corner of a wall this much farther off, but no farther than half way to the
        /// next wall.
        /// </summary>
        public float WallMargin { get => Filled().wallMargin; set => Filled().wallMargin = value; }

        /// <summary>
        /// True to add points to a route at any angle, so that it stays within a quarter of a cell of the ground's
        /// height.
        /// </summary>
        public bool FollowsGround
        {
            get => Filled().followsGround != 0;
            set => Filled().followsGround = value ? 1u : 0u;
        }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static RouteQuery Default
        {
            get
            {
                Library.CheckVersion();
                RouteQuery value;
                Library.Check(ww_route_query_init((WwRouteQuery*)&value, (uint)sizeof(RouteQuery)));
                return value;
            }
        }

        internal ref RouteQuery Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (RouteQuery* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>A route as a whole.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct RouteInfo
    {
        internal uint size;
        /// <summary>How many points it has. A trip to where one stands has one.</summary>
        public uint PointCount;
        /// <summary>How long it takes.</summary>
        public double Seconds;
        /// <summary>Which of many starts or goals it uses.</summary>
        public uint Chosen;
        internal uint isPartial;

        /// <summary>True if it ends at the closest reachable floor instead of the goal.</summary>
        public bool IsPartial
        {
            readonly get => isPartial != 0;
            set => isPartial = value ? 1u : 0u;
        }
    }

    /// <summary>One stop on a route.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct RoutePoint
    {
        /// <summary>The cell that the mover stands in.</summary>
        public Cell Cell;
        /// <summary>Where the middle of its body is, at the floor's height.</summary>
        public Vec3 Position;
        /// <summary>The time from the start to here.</summary>
        public double Seconds;
        /// <summary>The helper edge by which it gets here from the point before, or 0.</summary>
        public ulong HelperEdge;
        /// <summary>A <c>Gait</c> value: how it gets here from the point before.</summary>
        public Gait Gait;
        /// <summary>
        /// For a jump or a drop, the velocity with which it leaves the point before. It keeps the level part until it
        /// is here.
        /// </summary>
        public Vec3 Launch;
    }

    /// <summary>What has become of a route since it was found.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct RouteState
    {
        internal uint size;
        internal uint stands;
        /// <summary>If so, how long the rest takes now.</summary>
        public double Seconds;
        /// <summary>If not, the first point that can no longer be reached.</summary>
        public uint BrokenAt;
        internal uint reserved;

        /// <summary>True if the rest of it can still be travelled. A quicker one may have opened.</summary>
        public bool Stands
        {
            readonly get => stands != 0;
            set => stands = value ? 1u : 0u;
        }
    }

    /// <summary>What a field measures.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct FieldQuery
    {
        internal uint size;
        internal uint placeCount;
        internal uint outward;
        internal uint isBounded;
        private double maxSeconds;
        internal Vec3* places;
        internal double* startSeconds;
        private Reach reach;
        private float range;

        /// <summary>True to measure trips that start at the places instead of ending there.</summary>
        public bool Outward
        {
            get => Filled().outward != 0;
            set => Filled().outward = value ? 1u : 0u;
        }

        /// <summary>True to stop at <c>MaxSeconds</c>, which finds everything within that time.</summary>
        public bool IsBounded
        {
            get => Filled().isBounded != 0;
            set => Filled().isBounded = value ? 1u : 0u;
        }

        /// <summary>The bound.</summary>
        public double MaxSeconds { get => Filled().maxSeconds; set => Filled().maxSeconds = value; }

        /// <summary>A <c>Reach</c> value. Unless a place is reached on its floor, it may be in a wall.</summary>
        public Reach Reach { get => Filled().reach; set => Filled().reach = value; }

        /// <summary>For <c>Reach.Within</c>, in world units: up to 256 cells.</summary>
        public float Range { get => Filled().range; set => Filled().range = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static FieldQuery Default
        {
            get
            {
                Library.CheckVersion();
                FieldQuery value;
                Library.Check(ww_field_query_init((WwFieldQuery*)&value, (uint)sizeof(FieldQuery)));
                return value;
            }
        }

        internal ref FieldQuery Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (FieldQuery* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>Where a field leads from a floor.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct NextStep
    {
        internal uint size;
        /// <summary>The next cell toward the nearest place; at a place, that cell itself.</summary>
        public Cell Cell;
        /// <summary>Where the middle of the mover's body is in that cell.</summary>
        public Vec3 Position;
        internal uint reserved;
        /// <summary>The helper edge to take, or 0.</summary>
        public ulong HelperEdge;
        /// <summary>A <c>Gait</c> value: how to get there.</summary>
        public Gait Gait;
        /// <summary>For a jump or a drop, the velocity to start it with.</summary>
        public Vec3 Launch;
    }

    /// <summary>A floor that a field reaches.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Reached
    {
        /// <summary>The time between it and the nearest place.</summary>
        public double Seconds;
        /// <summary>Its cell.</summary>
        public Cell Cell;
        internal uint reserved;
    }

    /// <summary>What makes a good place of cover.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct CoverOptions
    {
        internal uint size;
        private float range;
        private float eyeHeight;
        private uint most;

        /// <summary>How near a target must be, in world units. The default is any distance.</summary>
        public float Range { get => Filled().range; set => Filled().range = value; }

        /// <summary>
        /// How far above their feet all have their eyes. The default, -1, is near the top of the mover's body, or half
        /// the grid's headroom.
        /// </summary>
        public float EyeHeight { get => Filled().eyeHeight; set => Filled().eyeHeight = value; }

        /// <summary>How many places are wanted at most. Default 16.</summary>
        public uint Most { get => Filled().most; set => Filled().most = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static CoverOptions Default
        {
            get
            {
                Library.CheckVersion();
                CoverOptions value;
                Library.Check(ww_cover_options_init((WwCoverOptions*)&value, (uint)sizeof(CoverOptions)));
                return value;
            }
        }

        internal ref CoverOptions Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (CoverOptions* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>A place of cover.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Cover
    {
        /// <summary>The field's time there.</summary>
        public double Seconds;
        /// <summary>Its floor's cell.</summary>
        public Cell Cell;
        /// <summary>Where the middle of the mover's body is there.</summary>
        public Vec3 Position;
    }

    /// <summary>How a follower behaves, or a character in a swarm.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct FollowerOptions
    {
        internal uint size;
        private float stopDistance;
        internal uint gameEndsRides;
        private float acceleration;
        internal uint isStopped;

        /// <summary>It has arrived when no more than this is left of its route. Default 0.1.</summary>
        public float StopDistance { get => Filled().stopDistance; set => Filled().stopDistance = value; }

        /// <summary>
        /// True if it stands still on a helper edge, until the game has carried it to the far end or calls
        /// <c>EndRide</c>.
        /// </summary>
        public bool GameEndsRides
        {
            get => Filled().gameEndsRides != 0;
            set => Filled().gameEndsRides = value ? 1u : 0u;
        }

        /// <summary>
        /// The speed that it gains in a second on foot, and sheds before its destination. Default 0, which does so at
        /// once.
        /// </summary>
        public float Acceleration { get => Filled().acceleration; set => Filled().acceleration = value; }

        /// <summary>True if it keeps its destination and stands still. It finishes a leap or a ride first.</summary>
        public bool IsStopped
        {
            get => Filled().isStopped != 0;
            set => Filled().isStopped = value ? 1u : 0u;
        }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static FollowerOptions Default
        {
            get
            {
                Library.CheckVersion();
                FollowerOptions value;
                Library.Check(ww_follower_options_init((WwFollowerOptions*)&value, (uint)sizeof(FollowerOptions)));
                return value;
            }
        }

        internal ref FollowerOptions Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (FollowerOptions* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>How a character should move, and how far it has got.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Steering
    {
        /// <summary>The helper edge that it is on, or 0.</summary>
        public ulong HelperEdge;
        /// <summary>
        /// The velocity that it wants. In a leap or on a helper edge, that is the arc's or the ride's.
        /// </summary>
        public Vec3 Velocity;
        /// <summary>
        /// The part of that which is level. A body with gravity takes this, and keeps its own upward speed.
        /// </summary>
        public Vec3 LevelVelocity;
        internal uint overridesGravity;
        /// <summary>
        /// A <c>AgentState</c> value. One that has gone as near as it can to a place that it cannot reach has no route,
        /// or is unloaded if it waits there for more ground.
        /// </summary>
        public AgentState State;
        /// <summary><c>FollowerEvents</c> flags: what has happened since the last step.</summary>
        public FollowerEvents Events;
        /// <summary>The index of the route's point that it makes for.</summary>
        public uint NextPoint;
        /// <summary>That point, or where it is if it has no route.</summary>
        public Vec3 NextPosition;
        /// <summary>
        /// The length of what is left of its route, and of the straight line over any ground that is not loaded.
        /// </summary>
        public float DistanceLeft;
        internal uint isReachable;
        internal uint reserved;

        /// <summary>
        /// True if such a body must take the whole velocity: as it jumps, up a step, on a ladder and on a helper edge.
        /// While that leads down, the body must pass through one-way platforms.
        /// </summary>
        public bool OverridesGravity
        {
            readonly get => overridesGravity != 0;
            set => overridesGravity = value ? 1u : 0u;
        }

        /// <summary>True if the route ends at the destination, or may do so once more ground is loaded.</summary>
        public bool IsReachable
        {
            readonly get => isReachable != 0;
            set => isReachable = value ? 1u : 0u;
        }
    }

    /// <summary>
    /// Where a shape is, and what it is to those who move. Wherever a call takes one, null stands for the defaults.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct ColliderOptions
    {
        internal uint size;
        private Vec3 origin;
        private Vec3 xAxis;
        private Vec3 yAxis;
        private Vec3 zAxis;
        private ColliderRole role;
        private float cost;
        private uint tags;

        /// <summary>Where the shape's own origin is in the world.</summary>
        public ref Vec3 Origin => ref Filled().origin;

        /// <summary>
        /// Where one unit along its x axis points in the world. The axes may turn, stretch or mirror it.
        /// </summary>
        public ref Vec3 XAxis => ref Filled().xAxis;

        /// <summary>The same for y, which is up.</summary>
        public ref Vec3 YAxis => ref Filled().yAxis;

        /// <summary>The same for z.</summary>
        public ref Vec3 ZAxis => ref Filled().zAxis;

        /// <summary>A <c>ColliderRole</c> value. Default <c>ColliderRole.Solid</c>.</summary>
        public ColliderRole Role { get => Filled().role; set => Filled().role = value; }

        /// <summary>Its top's cost factor, or 0 if nobody may walk on it. Default 1.</summary>
        public float Cost { get => Filled().cost; set => Filled().cost = value; }

        /// <summary>Its top's tags.</summary>
        public uint Tags { get => Filled().tags; set => Filled().tags = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static ColliderOptions Default
        {
            get
            {
                Library.CheckVersion();
                ColliderOptions value;
                Library.Check(ww_collider_options_init((WwColliderOptions*)&value, (uint)sizeof(ColliderOptions)));
                return value;
            }
        }

        internal ref ColliderOptions Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (ColliderOptions* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>What is to be baked of some scenery.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct BakeRequest
    {
        internal uint size;
        internal uint hasBounds;
        private Vec3 boundsMin;
        private Vec3 boundsMax;
        internal uint keepsTheRest;
        private float maxSlope;
        internal uint trimsVastColliders;

        /// <summary>True to bake nothing outside the box below.</summary>
        public bool HasBounds
        {
            get => Filled().hasBounds != 0;
            set => Filled().hasBounds = value ? 1u : 0u;
        }

        /// <summary>One corner of the box.</summary>
        public ref Vec3 BoundsMin => ref Filled().boundsMin;

        /// <summary>The opposite corner.</summary>
        public ref Vec3 BoundsMax => ref Filled().boundsMax;

        /// <summary>
        /// True to leave the level outside the box as it is, which is the default. With false, or with no box, all the
        /// ground is replaced.
        /// </summary>
        public bool KeepsTheRest
        {
            get => Filled().keepsTheRest != 0;
            set => Filled().keepsTheRest = value ? 1u : 0u;
        }

        /// <summary>
        /// The steepest floor, in degrees. With the default, 0, it is that of the grid's bodies, or 50 if it has none.
        /// </summary>
        public float MaxSlope { get => Filled().maxSlope; set => Filled().maxSlope = value; }

        /// <summary>
        /// True to bake a level plane over 2,048 cells wide only around the other colliders, if there are no bounds.
        /// </summary>
        public bool TrimsVastColliders
        {
            get => Filled().trimsVastColliders != 0;
            set => Filled().trimsVastColliders = value ? 1u : 0u;
        }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static BakeRequest Default
        {
            get
            {
                Library.CheckVersion();
                BakeRequest value;
                Library.Check(ww_bake_request_init((WwBakeRequest*)&value, (uint)sizeof(BakeRequest)));
                return value;
            }
        }

        internal ref BakeRequest Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (BakeRequest* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>How a swarm behaves. The waits are seconds, 15 at most.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SwarmOptions
    {
        internal uint size;
        private Techniques techniques;
        private ulong seed;
        private double sidestepAfter;
        private double uncrowdAfter;
        private double squeezeAfter;
        private double stampLapsesAfter;
        private double stampTurnsAfter;
        private double fieldLag;
        internal uint allowsSqueezes;
        private uint occupiedWeight;
        private uint blockedWeight;
        private uint routesPerStep;

        /// <summary>The <c>Techniques</c> bits that are on. Default all.</summary>
        public Techniques Techniques { get => Filled().techniques; set => Filled().techniques = value; }

        /// <summary>Every random draw follows from this, the agent's id and the step.</summary>
        public ulong Seed { get => Filled().seed; set => Filled().seed = value; }

        /// <summary>How long an agent is blocked before it sidesteps. Default 1.</summary>
        public double SidestepAfter { get => Filled().sidestepAfter; set => Filled().sidestepAfter = value; }

        /// <summary>How long an agent is blocked before it backs off. Default 2.</summary>
        public double UncrowdAfter { get => Filled().uncrowdAfter; set => Filled().uncrowdAfter = value; }

        /// <summary>How long right of way may fail an agent before it squeezes past. Default 4.</summary>
        public double SqueezeAfter { get => Filled().squeezeAfter; set => Filled().squeezeAfter = value; }

        /// <summary>How long a traffic stamp lasts unused. Default 1.</summary>
        public double StampLapsesAfter { get => Filled().stampLapsesAfter; set => Filled().stampLapsesAfter = value; }

        /// <summary>How long an agent waits at a stamp before its own side gets a turn. Default 3.</summary>
        public double StampTurnsAfter { get => Filled().stampTurnsAfter; set => Filled().stampTurnsAfter = value; }

        /// <summary>
        /// How many seconds a field may lag behind a moving target; its rebuilding is spread over them. Default 0.5.
        /// </summary>
        public double FieldLag { get => Filled().fieldLag; set => Filled().fieldLag = value; }

        /// <summary>False forbids squeezes. Default true.</summary>
        public bool AllowsSqueezes
        {
            get => Filled().allowsSqueezes != 0;
            set => Filled().allowsSqueezes = value ? 1u : 0u;
        }

        /// <summary>How many plain steps more a floor costs with an agent on it, up to 255. Default 2.</summary>
        public uint OccupiedWeight { get => Filled().occupiedWeight; set => Filled().occupiedWeight = value; }

        /// <summary>How many it costs instead when that agent is blocked or at rest. Default 5.</summary>
        public uint BlockedWeight { get => Filled().blockedWeight; set => Filled().blockedWeight = value; }

        /// <summary>How many routes to agents' own destinations one step plans. Default 8.</summary>
        public uint RoutesPerStep { get => Filled().routesPerStep; set => Filled().routesPerStep = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static SwarmOptions Default
        {
            get
            {
                Library.CheckVersion();
                SwarmOptions value;
                Library.Check(ww_swarm_options_init((WwSwarmOptions*)&value, (uint)sizeof(SwarmOptions)));
                return value;
            }
        }

        internal ref SwarmOptions Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (SwarmOptions* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>A body of the game's own, such as the player's, that pushes agents aside.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Disc
    {
        /// <summary>Its middle, at the height of its feet.</summary>
        public Vec3 Position;
        /// <summary>In world units.</summary>
        public float Radius;
    }

    /// <summary>Something that happened to an agent.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SwarmEvent
    {
        /// <summary>Which agent.</summary>
        public ulong Agent;
        /// <summary>Its own value.</summary>
        public ulong UserData;
        /// <summary>The helper edge when a ride starts or ends, else 0.</summary>
        public ulong HelperEdge;
        /// <summary>A <c>SwarmEventKind</c> value.</summary>
        public SwarmEventKind Kind;
        internal uint reserved;
        /// <summary>
        /// Which of its group's targets it reached, noticed, lost or cannot reach, by its place in their list.
        /// </summary>
        public uint Target;
        internal uint hasTarget;
        /// <summary>The order that is done or has failed, else 0.</summary>
        public ulong Order;
        /// <summary>The blocker or fence that it has stopped before, else 0.</summary>
        public ulong Breakable;
        /// <summary>A <c>Gait</c> value: of what kind a leap is, when it starts or ends.</summary>
        public Gait Gait;
        /// <summary>
        /// The velocity that a leap starts with. A body that the game drives keeps its level part until the leap ends.
        /// </summary>
        public Vec3 Launch;

        /// <summary>True if the event is about one.</summary>
        public bool HasTarget
        {
            readonly get => hasTarget != 0;
            set => hasTarget = value ? 1u : 0u;
        }
    }

    /// <summary>A traffic stamp, for drawing.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TrafficArrow
    {
        /// <summary>The middle of the floor that it is on.</summary>
        public Vec3 Position;
        /// <summary>The direction that has the way there.</summary>
        public Vec3 Heading;
    }

    /// <summary>How large a swarm is, and how often right of way has failed it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct SwarmInfo
    {
        internal uint size;
        /// <summary>How many agents there are.</summary>
        public uint AgentCount;
        /// <summary>How often an agent has begun to squeeze past others.</summary>
        public ulong SqueezeCount;
        /// <summary>Bytes that follow the count of agents.</summary>
        public ulong AgentBytes;
        /// <summary>Bytes that follow the ground in use: the fields, crowd weights and stamps.</summary>
        public ulong FieldBytes;
        /// <summary>
        /// How often a step or an order has put off some of its work for lack of memory. The swarm goes on, but from
        /// then on it may differ from one that had the memory.
        /// </summary>
        public ulong SetbackCount;
    }

    /// <summary>What a group is like. Distances are straight lines, in world units.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GroupOptions
    {
        internal uint size;
        internal uint flees;
        private float aggroRange;
        internal uint aggroNeedsSight;
        private float stopDistance;
        internal uint stopNeedsSight;
        internal uint gameEndsRides;

        /// <summary>True if its agents run from the targets instead. Default false.</summary>
        public bool Flees
        {
            get => Filled().flees != 0;
            set => Filled().flees = value ? 1u : 0u;
        }

        /// <summary>
        /// An agent minds a target only this near. Default 0, which is any distance, though it turns from an order only
        /// for one within its stop distance and 20 times the group's default radius.
        /// </summary>
        public float AggroRange { get => Filled().aggroRange; set => Filled().aggroRange = value; }

        /// <summary>
        /// True if an agent must see a target to notice it; it then keeps after it while it is in range. Default false.
        /// </summary>
        public bool AggroNeedsSight
        {
            get => Filled().aggroNeedsSight != 0;
            set => Filled().aggroNeedsSight = value ? 1u : 0u;
        }

        /// <summary>An agent has arrived when its edge is this near a target. Default 0.25.</summary>
        public float StopDistance { get => Filled().stopDistance; set => Filled().stopDistance = value; }

        /// <summary>True if it must also see the target, with no wall, fence or storey between. Default true.</summary>
        public bool StopNeedsSight
        {
            get => Filled().stopNeedsSight != 0;
            set => Filled().stopNeedsSight = value ? 1u : 0u;
        }

        /// <summary>
        /// True if a ride lasts until <c>EndRides</c>, instead of for the helper edge's time. Default false.
        /// </summary>
        public bool GameEndsRides
        {
            get => Filled().gameEndsRides != 0;
            set => Filled().gameEndsRides = value ? 1u : 0u;
        }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static GroupOptions Default
        {
            get
            {
                Library.CheckVersion();
                GroupOptions value;
                Library.Check(ww_group_options_init((WwGroupOptions*)&value, (uint)sizeof(GroupOptions)));
                return value;
            }
        }

        internal ref GroupOptions Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (GroupOptions* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>What new agents are like.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct AgentOptions
    {
        internal uint size;
        private float radius;
        private float speed;
        internal uint isDriven;
        private ulong userData;

        /// <summary>
        /// At most half the width of the group's mover. Default 0, which is the radius of that mover's body, or 0.3 of
        /// the width of its square of cells.
        /// </summary>
        public float Radius { get => Filled().radius; set => Filled().radius = value; }

        /// <summary>World units a second on plain ground. Default 0, which is the speed of the group's mover.</summary>
        public float Speed { get => Filled().speed; set => Filled().speed = value; }

        /// <summary>
        /// True if the game moves them: it writes their real positions and reads the velocities that they want. Default
        /// false.
        /// </summary>
        public bool IsDriven
        {
            get => Filled().isDriven != 0;
            set => Filled().isDriven = value ? 1u : 0u;
        }

        /// <summary>The game's own value.</summary>
        public ulong UserData { get => Filled().userData; set => Filled().userData = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static AgentOptions Default
        {
            get
            {
                Library.CheckVersion();
                AgentOptions value;
                Library.Check(ww_agent_options_init((WwAgentOptions*)&value, (uint)sizeof(AgentOptions)));
                return value;
            }
        }

        internal ref AgentOptions Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (AgentOptions* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>An agent, as it is after the last step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Agent
    {
        /// <summary>Its id.</summary>
        public ulong Id;
        /// <summary>Its group.</summary>
        public ulong Group;
        /// <summary>The game's own value.</summary>
        public ulong UserData;
        /// <summary>Its middle, at the height of the ground.</summary>
        public Vec3 Position;
        /// <summary>
        /// World units a second, over the last step. For an agent that the game drives, the velocity that it wants.
        /// </summary>
        public Vec3 Velocity;
        /// <summary>The direction that it looks in, which turns smoothly.</summary>
        public Vec3 Facing;
        /// <summary>A <c>AgentState</c> value.</summary>
        public AgentState State;
    }

    /// <summary>How an agent moves, and how it stands up to others.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Handling
    {
        internal uint size;
        private float acceleration;
        private float turnRate;
        private float mass;
        private uint team;
        private float stopDistance;

        /// <summary>World units a second that it gains or sheds in a second. Default 0, which is at once.</summary>
        public float Acceleration { get => Filled().acceleration; set => Filled().acceleration = value; }

        /// <summary>
        /// Radians a second. With a turn rate, it walks the way that it faces. Default 0, which is at once.
        /// </summary>
        public float TurnRate { get => Filled().turnRate; set => Filled().turnRate = value; }

        /// <summary>
        /// It makes way for heavier agents, is never pushed by lighter ones, and divides an impulse by this. Default 1.
        /// </summary>
        public float Mass { get => Filled().mass; set => Filled().mass = value; }

        /// <summary>From 0, the default, to 31.</summary>
        public uint Team { get => Filled().team; set => Filled().team = value; }

        /// <summary>
        /// It has arrived when its edge is this near its target or destination. Default -1, which is as its group says.
        /// </summary>
        public float StopDistance { get => Filled().stopDistance; set => Filled().stopDistance = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static Handling Default
        {
            get
            {
                Library.CheckVersion();
                Handling value;
                Library.Check(ww_handling_init((WwHandling*)&value, (uint)sizeof(Handling)));
                return value;
            }
        }

        internal ref Handling Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (Handling* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>
    /// What one team's agents may do to others. Each mask has bit <c>n</c> for team <c>n</c>, the team's own included.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct TeamRules
    {
        internal uint size;
        private uint pushes;
        private uint squeezesThrough;

        /// <summary>The teams that make way for it. Default all.</summary>
        public uint Pushes { get => Filled().pushes; set => Filled().pushes = value; }

        /// <summary>The teams that it may squeeze through where there is no way round. Default all.</summary>
        public uint SqueezesThrough { get => Filled().squeezesThrough; set => Filled().squeezesThrough = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static TeamRules Default
        {
            get
            {
                Library.CheckVersion();
                TeamRules value;
                Library.Check(ww_team_rules_init((WwTeamRules*)&value, (uint)sizeof(TeamRules)));
                return value;
            }
        }

        internal ref TeamRules Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (TeamRules* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>How far an agent has got.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct AgentProgress
    {
        /// <summary>How long its route takes at its speed, if nobody is in the way.</summary>
        public double SecondsLeft;
        /// <summary>The first point of that route.</summary>
        public Vec3 NextCorner;
        internal uint hasRoute;
        /// <summary>A <c>Arrival</c> value.</summary>
        public Arrival Arrival;
        /// <summary>Which of its group's targets it is bound for, by its place in their list.</summary>
        public uint Target;
        internal uint hasTarget;
        internal uint reserved;
        /// <summary>The blocker or fence that it waits before, else 0.</summary>
        public ulong Breakable;

        /// <summary>True if it has a route, without which those two are 0.</summary>
        public bool HasRoute
        {
            readonly get => hasRoute != 0;
            set => hasRoute = value ? 1u : 0u;
        }

        /// <summary>True if it is bound for one.</summary>
        public bool HasTarget
        {
            readonly get => hasTarget != 0;
            set => hasTarget = value ? 1u : 0u;
        }
    }

    /// <summary>A corner that an agent has yet to pass.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct AgentCorner
    {
        /// <summary>Where it is.</summary>
        public Vec3 Position;
    }

    /// <summary>
    /// The size of a target, a destination or the place of an order, and how near it agents come. In world units. All
    /// zeros is a plain point.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Extent
    {
        /// <summary>A <c>ExtentShape</c> value.</summary>
        public ExtentShape Shape;
        /// <summary>An agent has arrived when its edge is this near the shape, or within its stop distance.</summary>
        public float Reach;
        /// <summary>Of a disc.</summary>
        public float Radius;
        /// <summary>A box's full size along the grid's x, before it is turned.</summary>
        public float Width;
        /// <summary>Its full size along the grid's z.</summary>
        public float Depth;
        /// <summary>Radians by which it is turned about the grid's up axis, taking +z toward +x.</summary>
        public float Yaw;
        /// <summary>The id of a blocker.</summary>
        public ulong Blocker;
    }

    /// <summary>How an order is carried out.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct OrderOptions
    {
        internal uint size;
        private Formation formation;
        private Vec3 facing;
        private float spacing;
        internal uint keepsPace;
        internal uint isInterruptible;
        internal uint isQueued;
        internal uint slotCount;
        internal Vec3* slots;
        internal uint* reserved;
        private Extent extent;
        private float leash;
        internal uint reservedLast;

        /// <summary>
        /// A <c>Formation</c> value, by default a block. Slots that a wall is in the way of move to the nearest free
        /// ground.
        /// </summary>
        public Formation Formation { get => Filled().formation; set => Filled().formation = value; }

        /// <summary>
        /// The direction that the formation faces. Default zero, which is away from where they set out.
        /// </summary>
        public ref Vec3 Facing => ref Filled().facing;

        /// <summary>
        /// In a line or a block, neighbours stand this many times as far apart as if they touched. From 1 to 100;
        /// default 1.75.
        /// </summary>
        public float Spacing { get => Filled().spacing; set => Filled().spacing = value; }

        /// <summary>True if they all go at the speed of the slowest that is still under way.</summary>
        public bool KeepsPace
        {
            get => Filled().keepsPace != 0;
            set => Filled().keepsPace = value ? 1u : 0u;
        }

        /// <summary>
        /// True if an agent turns on a target of its group that it notices, and goes on when that is lost.
        /// </summary>
        public bool IsInterruptible
        {
            get => Filled().isInterruptible != 0;
            set => Filled().isInterruptible = value ? 1u : 0u;
        }

        /// <summary>True if each agent first finishes the orders that it has, instead of dropping them.</summary>
        public bool IsQueued
        {
            get => Filled().isQueued != 0;
            set => Filled().isQueued = value ? 1u : 0u;
        }

        /// <summary>
        /// The size of the place, or of the one that is followed, and how near it they come. With one they form no
        /// formation: each takes the nearest free place round it, and the rest wait behind.
        /// </summary>
        public ref Extent Extent => ref Filled().extent;

        /// <summary>
        /// How far an agent that turns on a target goes from where it left the order. Default -1, which is twice as far
        /// as the range at which a chase ends.
        /// </summary>
        public float Leash { get => Filled().leash; set => Filled().leash = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static OrderOptions Default
        {
            get
            {
                Library.CheckVersion();
                OrderOptions value;
                Library.Check(ww_order_options_init((WwOrderOptions*)&value, (uint)sizeof(OrderOptions)));
                return value;
            }
        }

        internal ref OrderOptions Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (OrderOptions* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>The order that an agent is carrying out, or has carried out last.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct AgentOrder
    {
        /// <summary>Its id, or 0 for none, and then the rest is 0 too.</summary>
        public ulong Order;
        /// <summary>Where the agent is to stand.</summary>
        public Vec3 Slot;
        /// <summary>How many more wait behind it.</summary>
        public uint Queued;
        internal uint isDone;
        internal uint isInterrupted;

        /// <summary>True if it is done. A patrol never is, and nor is following.</summary>
        public bool IsDone
        {
            readonly get => isDone != 0;
            set => isDone = value ? 1u : 0u;
        }

        /// <summary>True if the agent has turned on a target for now.</summary>
        public bool IsInterrupted
        {
            readonly get => isInterrupted != 0;
            set => isInterrupted = value ? 1u : 0u;
        }
    }

    /// <summary>How pawns mind each other in a range or a route.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MoveOptions
    {
        internal uint size;
        internal uint passesAllies;
        internal uint zoneStops;
        private float zoneCost;
        internal uint paysForCellEntered;

        /// <summary>
        /// True if a pawn may pass through its own team, which is the default. It can never stop on one.
        /// </summary>
        public bool PassesAllies
        {
            get => Filled().passesAllies != 0;
            set => Filled().passesAllies = value ? 1u : 0u;
        }

        /// <summary>
        /// True if a move ends where it enters an enemy's zone of control: the cells that are one step from that.
        /// </summary>
        public bool ZoneStops
        {
            get => Filled().zoneStops != 0;
            set => Filled().zoneStops = value ? 1u : 0u;
        }

        /// <summary>The action points that it costs on top to enter such a cell. Default 0.</summary>
        public float ZoneCost { get => Filled().zoneCost; set => Filled().zoneCost = value; }

        /// <summary>
        /// True if a step costs the factor of the cell that is entered, as on a tabletop, instead of the mean of the
        /// two.
        /// </summary>
        public bool PaysForCellEntered
        {
            get => Filled().paysForCellEntered != 0;
            set => Filled().paysForCellEntered = value ? 1u : 0u;
        }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static MoveOptions Default
        {
            get
            {
                Library.CheckVersion();
                MoveOptions value;
                Library.Check(ww_move_options_init((WwMoveOptions*)&value, (uint)sizeof(MoveOptions)));
                return value;
            }
        }

        internal ref MoveOptions Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (MoveOptions* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>What a pawn is like.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct PawnOptions
    {
        internal uint size;
        private uint team;
        internal uint hasZone;
        internal uint blocksSight;
        private ulong userData;

        /// <summary>Those of other teams are its enemies.</summary>
        public uint Team { get => Filled().team; set => Filled().team = value; }

        /// <summary>True if it has a zone of control, which is the default.</summary>
        public bool HasZone
        {
            get => Filled().hasZone != 0;
            set => Filled().hasZone = value ? 1u : 0u;
        }

        /// <summary>True if it stops the sight of others.</summary>
        public bool BlocksSight
        {
            get => Filled().blocksSight != 0;
            set => Filled().blocksSight = value ? 1u : 0u;
        }

        /// <summary>The game's own value.</summary>
        public ulong UserData { get => Filled().userData; set => Filled().userData = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static PawnOptions Default
        {
            get
            {
                Library.CheckVersion();
                PawnOptions value;
                Library.Check(ww_pawn_options_init((WwPawnOptions*)&value, (uint)sizeof(PawnOptions)));
                return value;
            }
        }

        internal ref PawnOptions Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (PawnOptions* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>A pawn as it is now.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Pawn
    {
        /// <summary>Its id.</summary>
        public ulong Id;
        /// <summary>The game's own value.</summary>
        public ulong UserData;
        /// <summary>
        /// Where it is. A larger one lies round this cell, and one of even size reaches further toward +x and +z.
        /// </summary>
        public Cell Cell;
        /// <summary>Where a turn takes it. With no goal, that is its own cell.</summary>
        public Cell Goal;
        internal uint hasGoal;
        /// <summary>Its team.</summary>
        public uint Team;

        /// <summary>True if it has a goal.</summary>
        public bool HasGoal
        {
            readonly get => hasGoal != 0;
            set => hasGoal = value ? 1u : 0u;
        }
    }

    /// <summary>A cell of a range or of a route.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct PawnStep
    {
        /// <summary>The cell.</summary>
        public Cell Cell;
        /// <summary>The action points that it takes to get there. One is a step over plain ground.</summary>
        public float Points;
        /// <summary>The place in the list of the step before it. The first is the pawn's own cell, and has 0.</summary>
        public uint Previous;
        internal uint canStop;
        /// <summary>The helper edge that leads there, or 0.</summary>
        public ulong HelperEdge;

        /// <summary>True if the move may end there, which it may not on an ally.</summary>
        public bool CanStop
        {
            readonly get => canStop != 0;
            set => canStop = value ? 1u : 0u;
        }
    }

    /// <summary>A room as it is now.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Room
    {
        /// <summary>Its id, which it keeps through edits; or 0 for no room.</summary>
        public ulong Id;
        /// <summary>How many floors it has.</summary>
        public ulong Floors;
        /// <summary>The same in square world units.</summary>
        public float Area;
        internal uint isEnclosed;

        /// <summary>True if it reaches neither the edge of the level nor ground that is not loaded.</summary>
        public bool IsEnclosed
        {
            readonly get => isEnclosed != 0;
            set => isEnclosed = value ? 1u : 0u;
        }
    }

    /// <summary>A split or a join. The larger part keeps its id.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct RoomEvent
    {
        /// <summary>The room that goes on.</summary>
        public ulong Room;
        /// <summary>The one that has come or gone.</summary>
        public ulong Other;
        /// <summary>A <c>RoomEventKind</c> value.</summary>
        public RoomEventKind Kind;
        internal uint reserved;
    }

    /// <summary>How deliveries are timed.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct DeliveryOptions
    {
        internal uint size;
        private float overtimeChance;
        private ulong seed;
        private double buffer;
        private double leastOvertime;
        private double mostOvertime;
        private uint followsEdits;
        private uint mayShorten;
        internal uint byCells;
        internal uint anyAngle;
        private uint requotesPerStep;
        internal uint reserved;

        /// <summary>The chance that a timer which runs out goes into overtime. Default 0.5.</summary>
        public float OvertimeChance { get => Filled().overtimeChance; set => Filled().overtimeChance = value; }

        /// <summary>Whether a delivery gets overtime, and how much, follows from this and its id.</summary>
        public ulong Seed { get => Filled().seed; set => Filled().seed = value; }

        /// <summary>Seconds on top of the two legs, before difficulty. Default 10.</summary>
        public double Buffer { get => Filled().buffer; set => Filled().buffer = value; }

        /// <summary>Default 10 seconds.</summary>
        public double LeastOvertime { get => Filled().leastOvertime; set => Filled().leastOvertime = value; }

        /// <summary>Default 20 seconds.</summary>
        public double MostOvertime { get => Filled().mostOvertime; set => Filled().mostOvertime = value; }

        /// <summary>1 (the default) if timers follow edits by themselves, 0 if only on <c>Requote</c>.</summary>
        public uint FollowsEdits { get => Filled().followsEdits; set => Filled().followsEdits = value; }

        /// <summary>1 (the default) if an edit may shorten a timer.</summary>
        public uint MayShorten { get => Filled().mayShorten; set => Filled().mayShorten = value; }

        /// <summary>
        /// True to time a courier with a body from cell to cell, as a square of cells is, and not along its straight
        /// line.
        /// </summary>
        public bool ByCells
        {
            get => Filled().byCells != 0;
            set => Filled().byCells = value ? 1u : 0u;
        }

        /// <summary>True to time a square of cells along its straight line, as a body is.</summary>
        public bool AnyAngle
        {
            get => Filled().anyAngle != 0;
            set => Filled().anyAngle = value ? 1u : 0u;
        }

        /// <summary>
        /// How many deliveries one step may time again after edits. Default 64. The others have their turn in the next
        /// steps, or when the game reports on them. None expires while it waits.
        /// </summary>
        public uint RequotesPerStep { get => Filled().requotesPerStep; set => Filled().requotesPerStep = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static DeliveryOptions Default
        {
            get
            {
                Library.CheckVersion();
                DeliveryOptions value;
                Library.Check(ww_delivery_options_init((WwDeliveryOptions*)&value, (uint)sizeof(DeliveryOptions)));
                return value;
            }
        }

        internal ref DeliveryOptions Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (DeliveryOptions* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>A package to deliver.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Errand
    {
        internal uint size;
        private Vec3 package;
        private float difficulty;
        private float baseReward;
        internal uint calibrated;
        internal uint courierStride;
        internal uint courierCount;
        internal uint destinationCount;
        private ulong userData;
        internal WwCourier* couriers;
        internal Vec3* destinations;

        /// <summary>Where it lies.</summary>
        public ref Vec3 Package => ref Filled().package;

        /// <summary>The timer and the reward are both multiplied by this. Default 1.</summary>
        public float Difficulty { get => Filled().difficulty; set => Filled().difficulty = value; }

        /// <summary>What it pays at difficulty 1. Default 1.</summary>
        public float BaseReward { get => Filled().baseReward; set => Filled().baseReward = value; }

        /// <summary>True to use the speeds and helper edge times that have been measured.</summary>
        public bool Calibrated
        {
            get => Filled().calibrated != 0;
            set => Filled().calibrated = value ? 1u : 0u;
        }

        /// <summary>The game's own value, which comes back in events.</summary>
        public ulong UserData { get => Filled().userData; set => Filled().userData = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static Errand Default
        {
            get
            {
                Library.CheckVersion();
                Errand value;
                Library.Check(ww_errand_init((WwErrand*)&value, (uint)sizeof(Errand)));
                return value;
            }
        }

        internal ref Errand Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (Errand* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>How a delivery stands.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct DeliveryState
    {
        internal uint size;
        /// <summary>A <c>Leg</c> value.</summary>
        public Leg Leg;
        /// <summary>What is on the timer.</summary>
        public double SecondsLeft;
        internal uint isOvertime;
        internal uint isPossible;

        /// <summary>True if that is overtime.</summary>
        public bool IsOvertime
        {
            readonly get => isOvertime != 0;
            set => isOvertime = value ? 1u : 0u;
        }

        /// <summary>True if the rest of it has a route. The timer runs on either way.</summary>
        public bool IsPossible
        {
            readonly get => isPossible != 0;
            set => isPossible = value ? 1u : 0u;
        }
    }

    /// <summary>Something that happened to a delivery.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct DeliveryEvent
    {
        /// <summary>Which delivery.</summary>
        public ulong Delivery;
        /// <summary>The errand's own value.</summary>
        public ulong UserData;
        /// <summary>As the kind says; otherwise 0.</summary>
        public double Seconds;
        /// <summary>A <c>DeliveryEventKind</c> value.</summary>
        public DeliveryEventKind Kind;
        internal uint reserved;
    }

    /// <summary>What an errand should take and pay.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct QuoteInfo
    {
        internal uint size;
        /// <summary>base reward × difficulty.</summary>
        public float Reward;
        /// <summary>(fetch time + carry time + buffer) × difficulty, in seconds.</summary>
        public double Timer;
        /// <summary>The time from the courier to the package.</summary>
        public double FetchSeconds;
        /// <summary>The time from there to the destination.</summary>
        public double CarrySeconds;
        /// <summary>Which courier goes.</summary>
        public uint Courier;
        /// <summary>Which destination is the quickest.</summary>
        public uint Destination;
    }

    /// <summary>How desire paths are worn.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct DesireOptions
    {
        internal uint size;
        private float fuzz;
        private float trafficWeight;
        internal uint anyAngle;
        private double trafficHalfLife;

        /// <summary>The share of a route's value that goes to the floors beside it. Default 0.5.</summary>
        public float Fuzz { get => Filled().fuzz; set => Filled().fuzz = value; }

        /// <summary>How much real traffic counts beside the plausible. Default 0.</summary>
        public float TrafficWeight { get => Filled().trafficWeight; set => Filled().trafficWeight = value; }

        /// <summary>True to wear paths along routes at any angle, and not along rows and diagonals.</summary>
        public bool AnyAngle
        {
            get => Filled().anyAngle != 0;
            set => Filled().anyAngle = value ? 1u : 0u;
        }

        /// <summary>The seconds in which real traffic fades by half, or 0 for never. Default 600.</summary>
        public double TrafficHalfLife { get => Filled().trafficHalfLife; set => Filled().trafficHalfLife = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static DesireOptions Default
        {
            get
            {
                Library.CheckVersion();
                DesireOptions value;
                Library.Check(ww_desire_options_init((WwDesireOptions*)&value, (uint)sizeof(DesireOptions)));
                return value;
            }
        }

        internal ref DesireOptions Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (DesireOptions* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>Somewhere that people would have walked to.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct InterestPoint
    {
        /// <summary>Its cell. If that is solid, it is reached from the floors on its four sides.</summary>
        public Cell Cell;
        internal uint hasImportance;
        /// <summary>A <c>PointKinds</c> value, or a kind that was added.</summary>
        public ulong Kind;
        /// <summary>The game's own value, such as its number within a prefab.</summary>
        public ulong UserData;
        /// <summary>Its id, when it is listed. Ignored when it is added.</summary>
        public ulong Id;
        /// <summary>Its own importance.</summary>
        public float Importance;
        internal uint reserved;

        /// <summary>True if <c>Importance</c> counts in place of its kind's.</summary>
        public bool HasImportance
        {
            readonly get => hasImportance != 0;
            set => hasImportance = value ? 1u : 0u;
        }
    }

    /// <summary>
    /// Where a prefab is stamped into the map. It is flipped, then turned about its cell (0, 0, 0), then moved.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Placement
    {
        internal uint size;
        private Cell offset;
        private uint quarterTurns;
        internal uint flipped;

        /// <summary>Where its cell (0, 0, 0) goes.</summary>
        public ref Cell Offset => ref Filled().offset;

        /// <summary>Quarter turns, each taking +z to +x.</summary>
        public uint QuarterTurns { get => Filled().quarterTurns; set => Filled().quarterTurns = value; }

        /// <summary>True if its x is mirrored.</summary>
        public bool Flipped
        {
            get => Filled().flipped != 0;
            set => Filled().flipped = value ? 1u : 0u;
        }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static Placement Default
        {
            get
            {
                Library.CheckVersion();
                Placement value;
                Library.Check(ww_placement_init((WwPlacement*)&value, (uint)sizeof(Placement)));
                return value;
            }
        }

        internal ref Placement Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (Placement* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>How worn one floor is.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Wear
    {
        /// <summary>The floor's cell.</summary>
        public Cell Cell;
        /// <summary>The sum over the routes on and beside it, plus real traffic.</summary>
        public float Value;
        /// <summary>That as a share of the greatest value.</summary>
        public float Normalised;
    }

    /// <summary>Two points that are joined by a route.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct JoinedPair
    {
        /// <summary>The point in the lesser cell.</summary>
        public ulong First;
        /// <summary>The other.</summary>
        public ulong Second;
        /// <summary>The route's length, counting cost factors.</summary>
        public float Length;
        /// <summary>What it adds to each of its floors.</summary>
        public float Value;
    }

    /// <summary>A waypoint or a crossroads.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GraphNode
    {
        internal uint size;
        private Vec3 position;
        private NodeFlags flags;
        internal uint reserved;
        private ulong userData;
        internal byte* name;

        /// <summary>Where it is.</summary>
        public ref Vec3 Position => ref Filled().position;

        /// <summary>Any <c>NodeFlags</c> bits.</summary>
        public NodeFlags Flags { get => Filled().flags; set => Filled().flags = value; }

        /// <summary>The game's own value.</summary>
        public ulong UserData { get => Filled().userData; set => Filled().userData = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static GraphNode Default
        {
            get
            {
                Library.CheckVersion();
                GraphNode value;
                Library.Check(ww_node_init((WwNode*)&value, (uint)sizeof(GraphNode)));
                return value;
            }
        }

        internal ref GraphNode Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (GraphNode* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>A one-way link. A two-way link is two edges.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GraphEdge
    {
        internal uint size;
        private float weight;
        private ulong from;
        private ulong to;
        private ulong userData;
        internal uint hasLength;
        private float length;

        /// <summary>
        /// How likely a walker is to take it, relative to the other edges from its node. Default 1; 0 for never.
        /// </summary>
        public float Weight { get => Filled().weight; set => Filled().weight = value; }

        /// <summary>The node where it starts.</summary>
        public ulong From { get => Filled().from; set => Filled().from = value; }

        /// <summary>The node where it ends.</summary>
        public ulong To { get => Filled().to; set => Filled().to = value; }

        /// <summary>The game's own value.</summary>
        public ulong UserData { get => Filled().userData; set => Filled().userData = value; }

        /// <summary>
        /// True if <c>Length</c> counts, and false for the straight distance between its nodes, wherever they are
        /// moved.
        /// </summary>
        public bool HasLength
        {
            get => Filled().hasLength != 0;
            set => Filled().hasLength = value ? 1u : 0u;
        }

        /// <summary>Its length.</summary>
        public float Length { get => Filled().length; set => Filled().length = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static GraphEdge Default
        {
            get
            {
                Library.CheckVersion();
                GraphEdge value;
                Library.Check(ww_edge_init((WwEdge*)&value, (uint)sizeof(GraphEdge)));
                return value;
            }
        }

        internal ref GraphEdge Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (GraphEdge* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>A node, as it is listed.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct NodeInfo
    {
        /// <summary>Its id.</summary>
        public ulong Id;
        /// <summary>The game's own value.</summary>
        public ulong UserData;
        /// <summary>Where it is.</summary>
        public Vec3 Position;
        /// <summary>Its <c>NodeFlags</c> bits.</summary>
        public NodeFlags Flags;
    }

    /// <summary>An edge, as it is listed.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct EdgeInfo
    {
        /// <summary>Its id.</summary>
        public ulong Id;
        /// <summary>The node where it starts.</summary>
        public ulong From;
        /// <summary>The node where it ends.</summary>
        public ulong To;
        /// <summary>The game's own value.</summary>
        public ulong UserData;
        /// <summary>Its length.</summary>
        public float Length;
        /// <summary>The designer's weight.</summary>
        public float Weight;
    }

    /// <summary>
    /// How walkers choose and learn. An edge's weight is the designer's times a learnt factor, which starts at 1.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct WalkerOptions
    {
        internal uint size;
        private uint turnsBack;
        private ulong seed;
        private float danger;
        private float reinforcement;
        private float leastFactor;
        private float greatestFactor;
        private double halfLife;

        /// <summary>1 (the default) if a walker turns back where that is the only way on, 0 if it stops.</summary>
        public uint TurnsBack { get => Filled().turnsBack; set => Filled().turnsBack = value; }

        /// <summary>Every draw follows from this, the walker's id and how many it has made.</summary>
        public ulong Seed { get => Filled().seed; set => Filled().seed = value; }

        /// <summary>
        /// What a death multiplies the factors of its edge, and of the one taken at the last fork, by. Default 0.7; 1
        /// for no effect.
        /// </summary>
        public float Danger { get => Filled().danger; set => Filled().danger = value; }

        /// <summary>
        /// What an arrival multiplies its edge's factor by. Default 1, for no effect. The edge taken at a fork has to
        /// wait until the walker gets to the next fork, finishes or stops.
        /// </summary>
        public float Reinforcement { get => Filled().reinforcement; set => Filled().reinforcement = value; }

        /// <summary>Default 0.05.</summary>
        public float LeastFactor { get => Filled().leastFactor; set => Filled().leastFactor = value; }

        /// <summary>Default 20.</summary>
        public float GreatestFactor { get => Filled().greatestFactor; set => Filled().greatestFactor = value; }

        /// <summary>The seconds in which a factor fades half way back to 1, or 0 (the default) for never.</summary>
        public double HalfLife { get => Filled().halfLife; set => Filled().halfLife = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static WalkerOptions Default
        {
            get
            {
                Library.CheckVersion();
                WalkerOptions value;
                Library.Check(ww_walker_options_init((WwWalkerOptions*)&value, (uint)sizeof(WalkerOptions)));
                return value;
            }
        }

        internal ref WalkerOptions Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (WalkerOptions* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>What new walkers are like.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Spawn
    {
        internal uint size;
        private float speed;
        private ulong node;
        private ulong userData;
        internal uint isSteered;
        internal uint reserved;

        /// <summary>How fast the library moves them. Default 1.</summary>
        public float Speed { get => Filled().speed; set => Filled().speed = value; }

        /// <summary>Where they start, or 0 for a random start node each.</summary>
        public ulong Node { get => Filled().node; set => Filled().node = value; }

        /// <summary>The game's own value.</summary>
        public ulong UserData { get => Filled().userData; set => Filled().userData = value; }

        /// <summary>True if the game moves them instead, and calls <c>ReportArrivals</c>.</summary>
        public bool IsSteered
        {
            get => Filled().isSteered != 0;
            set => Filled().isSteered = value ? 1u : 0u;
        }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static Spawn Default
        {
            get
            {
                Library.CheckVersion();
                Spawn value;
                Library.Check(ww_spawn_init((WwSpawn*)&value, (uint)sizeof(Spawn)));
                return value;
            }
        }

        internal ref Spawn Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (Spawn* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>A walker, as it is now.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Walker
    {
        /// <summary>Its id.</summary>
        public ulong Id;
        /// <summary>The game's own value.</summary>
        public ulong UserData;
        /// <summary>The waypoint that it is heading for, or has stopped at.</summary>
        public ulong Next;
        /// <summary>The edge that it is on, or 0 while it is stopped or turning back from a removed one.</summary>
        public ulong Edge;
        /// <summary>Where it is. One that the game steers stays at the waypoint that it last reached.</summary>
        public Vec3 Position;
        /// <summary>Where its next waypoint is.</summary>
        public Vec3 Target;
        internal uint isStopped;
        internal uint reserved;

        /// <summary>True if it has no way on. It tries again when the graph changes.</summary>
        public bool IsStopped
        {
            readonly get => isStopped != 0;
            set => isStopped = value ? 1u : 0u;
        }
    }

    /// <summary>One edge's part in a flow preview.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Flow
    {
        /// <summary>The edge.</summary>
        public ulong Edge;
        /// <summary>Its expected share of all crossings.</summary>
        public float Share;
        internal uint reserved;
    }

    /// <summary>Something that happened to a walker.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct WalkerEvent
    {
        /// <summary>Which walker.</summary>
        public ulong Walker;
        /// <summary>Its own value.</summary>
        public ulong UserData;
        /// <summary>Where.</summary>
        public ulong Node;
        /// <summary>A <c>WalkerEventKind</c> value.</summary>
        public WalkerEventKind Kind;
        internal uint reserved;
    }

    /// <summary>One route of a plan, and its score. Each part is about 0 to 1, before its weight.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct PlannedRoute
    {
        /// <summary>The sum of its edges' lengths.</summary>
        public double Length;
        /// <summary>How many stops it has.</summary>
        public uint StopCount;
        /// <summary>The weighted virtues less the weighted faults. More is better.</summary>
        public float Score;
        /// <summary>How far it misses the wanted length, as a share of that.</summary>
        public float LengthError;
        /// <summary>How near the centre it runs on average.</summary>
        public float Centrality;
        /// <summary>The distance between its ends, as a share of the level's diameter.</summary>
        public float Separation;
        /// <summary>The share of its turns that are sharper than 100 degrees.</summary>
        public float SharpTurns;
        /// <summary>How much it climbs along the graph's up, for its length.</summary>
        public float Climb;
        /// <summary>The share of its length that recent routes took too.</summary>
        public float Overlap;
        /// <summary>
        /// What it has given up of the request, as the graph had nothing better: any <c>Concessions</c> bits.
        /// </summary>
        public Concessions Concessions;
        internal uint reserved;
    }

    /// <summary>One node of a route.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Stop
    {
        /// <summary>The node, or 0 for the start of a route that begins on the road.</summary>
        public ulong Node;
        /// <summary>The edge that leads to it from the node before, or 0.</summary>
        public ulong Edge;
        /// <summary>How far along the route it is.</summary>
        public double Distance;
        /// <summary>Where it was when the route was made.</summary>
        public Vec3 Position;
        internal uint reserved;
    }

    /// <summary>What kind of convoy route is wanted.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct ConvoyRequest
    {
        internal uint size;
        private float length;
        private ulong seed;
        private ulong start;
        private ulong end;
        private ConvoyStrategy strategy;
        private uint candidates;
        private uint best;
        internal uint isOnRoad;
        private Vec3 position;
        private float lengthErrorWeight;
        private float centralityWeight;
        private float separationWeight;
        private float sharpTurnsWeight;
        private float climbWeight;
        private float overlapWeight;
        internal uint viaCount;
        internal ulong* via;

        /// <summary>About how long it should be.</summary>
        public float Length { get => Filled().length; set => Filled().length = value; }

        /// <summary>The same request on the same graph gives the same routes.</summary>
        public ulong Seed { get => Filled().seed; set => Filled().seed = value; }

        /// <summary>The node where it starts, or 0 for any start node.</summary>
        public ulong Start { get => Filled().start; set => Filled().start = value; }

        /// <summary>The node where it ends, or 0 for any end node.</summary>
        public ulong End { get => Filled().end; set => Filled().end = value; }

        /// <summary>A <c>ConvoyStrategy</c> value.</summary>
        public ConvoyStrategy Strategy { get => Filled().strategy; set => Filled().strategy = value; }

        /// <summary>How many candidates to make, up to 4096. Default 64.</summary>
        public uint Candidates { get => Filled().candidates; set => Filled().candidates = value; }

        /// <summary>How many of the best to keep. Default 3.</summary>
        public uint Best { get => Filled().best; set => Filled().best = value; }

        /// <summary>
        /// True if it is at <c>Position</c>, and first drives to <c>Start</c>: the node ahead, or after a rockfall
        /// behind.
        /// </summary>
        public bool IsOnRoad
        {
            get => Filled().isOnRoad != 0;
            set => Filled().isOnRoad = value ? 1u : 0u;
        }

        /// <summary>Where on the road it is.</summary>
        public ref Vec3 Position => ref Filled().position;

        /// <summary>Against missing the wanted length. Default 6.</summary>
        public float LengthErrorWeight { get => Filled().lengthErrorWeight; set => Filled().lengthErrorWeight = value; }

        /// <summary>For keeping near the centre. Default 1.</summary>
        public float CentralityWeight { get => Filled().centralityWeight; set => Filled().centralityWeight = value; }

        /// <summary>For ending far from the start. Default 1.</summary>
        public float SeparationWeight { get => Filled().separationWeight; set => Filled().separationWeight = value; }

        /// <summary>Against sharp turns. Default 0.5.</summary>
        public float SharpTurnsWeight { get => Filled().sharpTurnsWeight; set => Filled().sharpTurnsWeight = value; }

        /// <summary>Against climbing. Default 0.5.</summary>
        public float ClimbWeight { get => Filled().climbWeight; set => Filled().climbWeight = value; }

        /// <summary>Against using recent routes' edges. Default 1. With 0 or less, missions may repeat.</summary>
        public float OverlapWeight { get => Filled().overlapWeight; set => Filled().overlapWeight = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static ConvoyRequest Default
        {
            get
            {
                Library.CheckVersion();
                ConvoyRequest value;
                Library.Check(ww_convoy_request_init((WwConvoyRequest*)&value, (uint)sizeof(ConvoyRequest)));
                return value;
            }
        }

        internal ref ConvoyRequest Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (ConvoyRequest* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>What an audit looks for.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct AuditOptions
    {
        internal uint size;
        private float leap;
        private float farSnap;
        private uint leastFloors;
        internal uint placeStride;
        internal uint placeCount;
        internal WwPlace* places;

        /// <summary>
        /// A helper edge is proposed for an island or a pit this near the mainland, up to 32 cells. Default 3.
        /// </summary>
        public float Leap { get => Filled().leap; set => Filled().leap = value; }

        /// <summary>A helper edge or fence that snapped farther than this is reported. Default 0.5.</summary>
        public float FarSnap { get => Filled().farSnap; set => Filled().farSnap = value; }

        /// <summary>Islands and pits with fewer floors than this are passed over. Default 1.</summary>
        public uint LeastFloors { get => Filled().leastFloors; set => Filled().leastFloors = value; }

        /// <summary>The defaults, which one that is made with <c>new</c> has too.</summary>
        public static AuditOptions Default
        {
            get
            {
                Library.CheckVersion();
                AuditOptions value;
                Library.Check(ww_audit_options_init((WwAuditOptions*)&value, (uint)sizeof(AuditOptions)));
                return value;
            }
        }

        internal ref AuditOptions Filled()
        {
            if (size == 0)
            {
                this = Default;
            }
            fixed (AuditOptions* self = &this)
            {
                return ref *self;
            }
        }
    }

    /// <summary>One mistake in a level.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct Finding
    {
        /// <summary>A <c>FindingKind</c> value.</summary>
        public FindingKind Kind;
        /// <summary>Where to look.</summary>
        public Vec3 Position;
        /// <summary>The feature at fault, or 0.</summary>
        public ulong Feature;
        /// <summary>For an island, a pit or a stranded floor: how many floors are cut off.</summary>
        public uint FloorCount;
        internal uint hasProposal;
        /// <summary>Its end on the cut-off floors.</summary>
        public Vec3 ProposalFrom;
        /// <summary>Its end on the mainland.</summary>
        public Vec3 ProposalTo;

        /// <summary>
        /// True if a two-way helper edge between the next two positions would join them to the mainland.
        /// </summary>
        public bool HasProposal
        {
            readonly get => hasProposal != 0;
            set => hasProposal = value ? 1u : 0u;
        }
    }

    /// <summary>Option structs as the library takes them, with their defaults filled in.</summary>
    internal static unsafe class Options
    {
        public static WwMover* AsNative(Mover* options)
        {
            options->Filled();
            return (WwMover*)options;
        }

        public static WwGridOptions* AsNative(GridOptions* options)
        {
            options->Filled();
            return (WwGridOptions*)options;
        }

        public static WwBody* AsNative(Body* options)
        {
            options->Filled();
            return (WwBody*)options;
        }

        public static WwLayout* AsNative(Layout* options)
        {
            options->Filled();
            return (WwLayout*)options;
        }

        public static WwTextOptions* AsNative(TextOptions* options)
        {
            options->Filled();
            return (WwTextOptions*)options;
        }

        public static WwFloorMap* AsNative(FloorMap* options)
        {
            options->Filled();
            return (WwFloorMap*)options;
        }

        public static WwMesh* AsNative(TriangleMesh* options)
        {
            options->Filled();
            return (WwMesh*)options;
        }

        public static WwBakeOptions* AsNative(BakeOptions* options)
        {
            options->Filled();
            return (WwBakeOptions*)options;
        }

        public static WwHelperEdge* AsNative(HelperEdge* options)
        {
            options->Filled();
            return (WwHelperEdge*)options;
        }

        public static WwFence* AsNative(Fence* options)
        {
            options->Filled();
            return (WwFence*)options;
        }

        public static WwExtraFloor* AsNative(ExtraFloor* options)
        {
            options->Filled();
            return (WwExtraFloor*)options;
        }

        public static WwArea* AsNative(Area* options)
        {
            options->Filled();
            return (WwArea*)options;
        }

        public static WwBreakable* AsNative(Breakable* options)
        {
            options->Filled();
            return (WwBreakable*)options;
        }

        public static WwScatter* AsNative(Scatter* options)
        {
            options->Filled();
            return (WwScatter*)options;
        }

        public static WwSightOptions* AsNative(SightOptions* options)
        {
            options->Filled();
            return (WwSightOptions*)options;
        }

        public static WwRouteQuery* AsNative(RouteQuery* options)
        {
            options->Filled();
            return (WwRouteQuery*)options;
        }

        public static WwFieldQuery* AsNative(FieldQuery* options)
        {
            options->Filled();
            return (WwFieldQuery*)options;
        }

        public static WwCoverOptions* AsNative(CoverOptions* options)
        {
            options->Filled();
            return (WwCoverOptions*)options;
        }

        public static WwFollowerOptions* AsNative(FollowerOptions* options)
        {
            options->Filled();
            return (WwFollowerOptions*)options;
        }

        public static WwColliderOptions* AsNative(ColliderOptions* options)
        {
            options->Filled();
            return (WwColliderOptions*)options;
        }

        public static WwBakeRequest* AsNative(BakeRequest* options)
        {
            options->Filled();
            return (WwBakeRequest*)options;
        }

        public static WwSwarmOptions* AsNative(SwarmOptions* options)
        {
            options->Filled();
            return (WwSwarmOptions*)options;
        }

        public static WwGroupOptions* AsNative(GroupOptions* options)
        {
            options->Filled();
            return (WwGroupOptions*)options;
        }

        public static WwAgentOptions* AsNative(AgentOptions* options)
        {
            options->Filled();
            return (WwAgentOptions*)options;
        }

        public static WwHandling* AsNative(Handling* options)
        {
            options->Filled();
            return (WwHandling*)options;
        }

        public static WwTeamRules* AsNative(TeamRules* options)
        {
            options->Filled();
            return (WwTeamRules*)options;
        }

        public static WwOrderOptions* AsNative(OrderOptions* options)
        {
            options->Filled();
            return (WwOrderOptions*)options;
        }

        public static WwMoveOptions* AsNative(MoveOptions* options)
        {
            options->Filled();
            return (WwMoveOptions*)options;
        }

        public static WwPawnOptions* AsNative(PawnOptions* options)
        {
            options->Filled();
            return (WwPawnOptions*)options;
        }

        public static WwDeliveryOptions* AsNative(DeliveryOptions* options)
        {
            options->Filled();
            return (WwDeliveryOptions*)options;
        }

        public static WwErrand* AsNative(Errand* options)
        {
            options->Filled();
            return (WwErrand*)options;
        }

        public static WwDesireOptions* AsNative(DesireOptions* options)
        {
            options->Filled();
            return (WwDesireOptions*)options;
        }

        public static WwPlacement* AsNative(Placement* options)
        {
            options->Filled();
            return (WwPlacement*)options;
        }

        public static WwNode* AsNative(GraphNode* options)
        {
            options->Filled();
            return (WwNode*)options;
        }

        public static WwEdge* AsNative(GraphEdge* options)
        {
            options->Filled();
            return (WwEdge*)options;
        }

        public static WwWalkerOptions* AsNative(WalkerOptions* options)
        {
            options->Filled();
            return (WwWalkerOptions*)options;
        }

        public static WwSpawn* AsNative(Spawn* options)
        {
            options->Filled();
            return (WwSpawn*)options;
        }

        public static WwConvoyRequest* AsNative(ConvoyRequest* options)
        {
            options->Filled();
            return (WwConvoyRequest*)options;
        }

        public static WwAuditOptions* AsNative(AuditOptions* options)
        {
            options->Filled();
            return (WwAuditOptions*)options;
        }
    }
}
