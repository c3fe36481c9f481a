using System.Runtime.InteropServices;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>What is fixed when a grid is made.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct GridOptions
    {
        internal uint size;
        /// <summary>The world position of the least corner of cell (0, 0, 0).</summary>
        public Vec3 Origin;
        /// <summary>Default (1, 1, 1). No side may be over 100 times another.</summary>
        public Vec3 CellSize;
        /// <summary>A <c>Diagonals</c> value. Default <c>Diagonals.BothSidesOpen</c>.</summary>
        public Diagonals Diagonals;
        internal uint diagonalCountsAsStraight;
        /// <summary>The tallest step up. Default 1.</summary>
        public float JumpHeight;
        /// <summary>The tallest step down. Default 1.</summary>
        public float DropHeight;
        /// <summary>The free height that a mover needs above a floor. Default 1.</summary>
        public float Headroom;
        /// <summary>How far up or down a position may move to land on a floor. Default 1.</summary>
        public float SnapHeight;
        /// <summary>How far sideways a position may move to land on a floor. Default 0.25.</summary>
        public float SnapSideways;

        /// <summary>Whether a diagonal step is no longer than a straight one, as in most roguelikes.</summary>
        public bool DiagonalCountsAsStraight { readonly get => diagonalCountsAsStraight != 0; set => diagonalCountsAsStraight = value ? 1u : 0u; }

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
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
    }

    /// <summary>Who is travelling. Wherever a call takes one, null stands for the defaults.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Mover
    {
        internal uint size;
        /// <summary>World units a second on plain ground. Default 1.</summary>
        public float Speed;
        /// <summary>The side of its square body, from 1 (the default) to 16 cells.</summary>
        public uint SizeInCells;
        /// <summary>It keeps off floors and helper edges that have any of these tags.</summary>
        public uint BarredTags;
        /// <summary>It passes fences that have any of these tags.</summary>
        public uint KeyTags;

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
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
    }

    /// <summary>How large a grid is.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct GridInfo
    {
        internal uint size;
        /// <summary>How many combinations of mover size and tags have links.</summary>
        public uint ClassCount;
        /// <summary>The least cell that has ever been part of it.</summary>
        public Cell Min;
        /// <summary>The greatest; less than <c>min</c> while it is empty.</summary>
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
    }

    /// <summary>A position, moved onto a floor.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Snap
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
    public struct FloorInfo
    {
        internal uint size;
        /// <summary>Its middle, at its true height.</summary>
        public Vec3 Position;
        /// <summary>Its cost factor, or 0 under a blocker.</summary>
        public float Cost;
        /// <summary>Its tags.</summary>
        public uint Tags;
    }

    /// <summary>How a map's text is read.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct TextOptions
    {
        internal uint size;
        /// <summary>The cell of the first character.</summary>
        public Cell First;
        internal uint symbolStride;
        internal uint symbolCount;
        internal Symbol* symbols;

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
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
    }

    /// <summary>What one character of a map means.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Symbol
    {
        /// <summary>A visible ASCII character.</summary>
        public uint Character;
        /// <summary>Its floor's cost factor, or 0 for a wall.</summary>
        public float Cost;
        /// <summary>Its floor's tags.</summary>
        public uint Tags;
    }

    /// <summary>A rectangle of floors.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct FloorMap
    {
        internal uint size;
        /// <summary>The cell of the first entry.</summary>
        public Cell First;
        /// <summary>Cells along x.</summary>
        public uint Width;
        /// <summary>Cells along z.</summary>
        public uint Depth;
        internal float* costs;
        internal float* heights;
        internal uint* tags;

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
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
    }

    /// <summary>A solid cell, as a voxel world gives it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Block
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
    internal unsafe struct TriangleMesh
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
        /// Whether (b - a) × (c - a) points into a solid rather than out of it, as with Godot's triangles.
        /// </summary>
        public bool Clockwise { readonly get => clockwise != 0; set => clockwise = value ? 1u : 0u; }

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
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
    }

    /// <summary>How triangles become floors. The headroom is the grid's own.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct BakeOptions
    {
        internal uint size;
        /// <summary>The steepest floor, in degrees. Default 50.</summary>
        public float MaxSlope;
        /// <summary>A thin wall no taller than this is stepped over and makes no fence. Default 0.25.</summary>
        public float KerbHeight;
        internal uint hasRegion;
        /// <summary>One corner of the box.</summary>
        public Vec3 RegionMin;
        /// <summary>The opposite corner.</summary>
        public Vec3 RegionMax;

        /// <summary>
        /// True to bake only the box below again. With 0, all the ground in the mesh's columns is replaced.
        /// </summary>
        public bool HasRegion { readonly get => hasRegion != 0; set => hasRegion = value ? 1u : 0u; }

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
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
    }

    /// <summary>A connection between any two floors: a lift, ladder, trampoline or teleporter.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct HelperEdge
    {
        internal uint size;
        /// <summary>Where it starts, snapped to a floor.</summary>
        public Vec3 From;
        /// <summary>Where it ends, snapped to a floor.</summary>
        public Vec3 To;
        /// <summary>A <c>PriceUnit</c> value. Default <c>PriceUnit.Seconds</c>.</summary>
        public PriceUnit PriceUnit;
        /// <summary>What it takes to use, in that unit. Default 1.</summary>
        public double Price;
        /// <summary>The game's own value.</summary>
        public ulong UserData;
        internal uint twoWay;
        internal uint enabled;
        /// <summary>The tags that a mover may be barred from.</summary>
        public uint Tags;
        /// <summary>How many of a swarm's agents can be on it at once. Default 0, which is any number.</summary>
        public uint Capacity;

        /// <summary>Whether it also leads back. Default false.</summary>
        public bool TwoWay { readonly get => twoWay != 0; set => twoWay = value ? 1u : 0u; }
        /// <summary>False switches it off. Default true.</summary>
        public bool Enabled { readonly get => enabled != 0; set => enabled = value ? 1u : 0u; }

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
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
    }

    /// <summary>A forbidden connection: it cuts the step between floors that both stay walkable.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Fence
    {
        internal uint size;
        /// <summary>A <c>FencePlace</c> value, which says which of the next four fields count.</summary>
        public FencePlace Place;
        /// <summary>The cell on one hand.</summary>
        public Cell FromCell;
        /// <summary>The cell on the other.</summary>
        public Cell ToCell;
        /// <summary>The position, or the segment's start.</summary>
        public Vec3 From;
        /// <summary>The segment's end.</summary>
        public Vec3 To;
        internal uint oneWay;
        /// <summary>A mover that holds one of these tags as a key passes.</summary>
        public uint Tags;
        /// <summary>The game's own value.</summary>
        public ulong UserData;

        /// <summary>Whether it stops steps in one direction only.</summary>
        public bool OneWay { readonly get => oneWay != 0; set => oneWay = value ? 1u : 0u; }

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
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
    }

    /// <summary>Scaffolding, a roof or a platform: a solid whose top joins the grid as if it were terrain.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct ExtraFloor
    {
        internal uint size;
        /// <summary>The solid. It covers the cells whose centres it holds.</summary>
        public Shape Shape;
        /// <summary>Its top's cost factor. Default 1.</summary>
        public float Cost;
        /// <summary>Its top's tags.</summary>
        public uint Tags;
        /// <summary>The game's own value.</summary>
        public ulong UserData;

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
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
    }

    /// <summary>An upright box or cylinder.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Shape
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

    /// <summary>A blocker or a cost area. Areas stack, and removing one restores what was beneath it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Area
    {
        internal uint size;
        /// <summary>It acts on every floor that this overlaps, from the floor up to the headroom.</summary>
        public Shape Shape;
        /// <summary>What those floors' cost factors are multiplied by, or 0 (the default) to block them.</summary>
        public float Cost;
        /// <summary>The tags that they gain.</summary>
        public uint Tags;
        /// <summary>The game's own value.</summary>
        public ulong UserData;

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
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
    }

    /// <summary>The two ends of a trip.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Pair
    {
        /// <summary>Where it starts.</summary>
        public Vec3 From;
        /// <summary>Where it ends.</summary>
        public Vec3 To;
    }

    /// <summary>One answer of a batch.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct TripTime
    {
        /// <summary>How long the trip takes, if it has a route.</summary>
        public double Seconds;
        /// <summary><c>Status.Ok</c> or <c>Status.NoRoute</c>.</summary>
        public Status Status;
        internal uint reserved;
    }

    /// <summary>A place where three or more ways meet.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Junction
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
}
