using System;
using System.Numerics;

namespace Wendway.Scenes
{
    /// <summary>Lays a grid over a tile map in any plane, square, isometric or hexagonal.</summary>
    public static class FlatFrame
    {
        /// <summary>Makes an empty grid whose cell (x, 0, z) is the map's cell (x, z).</summary>
        /// <param name="corner">The least corner of the map's cell (0, 0).</param>
        /// <param name="across">From one cell to the next along the map's x.</param>
        /// <param name="along">From one cell to the next along the map's y.</param>
        /// <param name="options">The rules. Its cell size and heights are replaced.</param>
        public static NavGrid CreateGrid(Vector3 corner, Vector3 across, Vector3 along, GridOptions options)
        {
            var side = across.Length();
            options.CellSize = new Vec3(side, side, along.Length());
            options.SnapSideways = side / 4;
            options.JumpHeight = options.DropHeight = options.Headroom = options.SnapHeight = side;
            var grid = NavGrid.Create(options);
            var up = Vector3.Normalize(Vector3.Cross(along, across));
            grid.SetTransform(Vector3.Normalize(across), up, Vector3.Normalize(along), corner);
            return grid;
        }

        /// <summary>The same for hexagons whose odd rows lie half a cell farther along x. They may be stretched.</summary>
        /// <param name="middle">The middle of the map's cell (0, 0).</param>
        /// <param name="across">From there to the middle of (1, 0).</param>
        /// <param name="twoRows">From there to the middle of (0, 2).</param>
        /// <param name="options">The rules. Its cell size and heights are replaced.</param>
        public static NavGrid CreateHexagonGrid(Vector3 middle, Vector3 across, Vector3 twoRows, GridOptions options)
        {
            var (side, along) = (across.Length(), twoRows / MathF.Sqrt(3));
            options.Hexagons = Hexagons.OddRows;
            options.CellSize = new Vec3(side, side, side);
            options.SnapSideways = side / 4;
            options.JumpHeight = options.DropHeight = options.Headroom = options.SnapHeight = side;
            var grid = NavGrid.Create(options);
            var up = Vector3.Normalize(Vector3.Cross(along, across));
            grid.SetTransform(across / side, up, along / side, middle - ((across + along) / 2));
            return grid;
        }

        /// <summary>The same for a map with raised tiles. Movers step one level up or down.</summary>
        /// <param name="corner">The least corner of the map's cell (0, 0, 0).</param>
        /// <param name="across">From one cell to the next along the map's x.</param>
        /// <param name="along">From one cell to the next along the map's y.</param>
        /// <param name="up">From one cell to the next along the map's z, which is a cell's height.</param>
        /// <param name="options">The rules. Its cell size and heights are replaced.</param>
        public static NavGrid CreateRaisedGrid(Vector3 corner, Vector3 across, Vector3 along, Vector3 up, GridOptions options)
        {
            options.CellSize = new Vec3(across.Length(), up.Length(), along.Length());
            options.SnapSideways = across.Length() / 4;
            options.JumpHeight = options.DropHeight = options.Headroom = options.SnapHeight = up.Length();
            var grid = NavGrid.Create(options);
            grid.SetTransform(Vector3.Normalize(across), Vector3.Normalize(up), Vector3.Normalize(along), corner);
            return grid;
        }
    }
}
