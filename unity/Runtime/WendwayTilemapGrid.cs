using System;
using UnityEngine;
using UnityEngine.Tilemaps;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>A grid from tile maps: a cell is a floor where the first has a tile and none of the others does.</summary>
    [AddComponentMenu("Wendway/Tilemap Grid")]
    public sealed class WendwayTilemapGrid : WendwayGrid
    {
        [Tooltip("Its tiles are the floors.")]
        public Tilemap floor;

        [Tooltip("Their tiles are solid.")]
        public Tilemap[] walls = Array.Empty<Tilemap>();

        public override bool Is2D => Mathf.Abs(floor.transform.forward.z) > 0.5f && floor.cellSwizzle is GridLayout.CellSwizzle.XYZ or GridLayout.CellSwizzle.YXZ;

        private bool IsRaised => floor.cellLayout == GridLayout.CellLayout.IsometricZAsY && (floor.cellBounds.zMin < 0 || floor.cellBounds.zMax > 1);

        /// <summary>Reads one cell again after its tiles were changed.</summary>
        public void Refresh(Vector3Int cell)
        {
            var (bounds, top) = (floor.cellBounds, TopAt(cell.x, cell.y));
            for (var z = IsRaised ? bounds.zMin : 0; z < (IsRaised ? bounds.zMax : 1); z++)
            {
                Grid.SetFloors(new Cell(cell.x, z, cell.y), 1, 1, stackalloc[] { z == top ? 1f : 0f });
            }
        }

        protected override NavGrid Bake()
        {
            if (floor == null)
            {
                throw new InvalidOperationException($"{name} needs a floor tile map");
            }
            var (options, bounds, corner) = (GridOptions.Default, floor.cellBounds, floor.CellToWorld(new Vector3Int(0, 0, 0)));
            Vec3 Step(int x, int y, int z) => (floor.CellToWorld(new Vector3Int(x, y, z)) - corner).ToVec3();
            options.Diagonals = diagonals;
            // Flat hexagons are pointy ones with the axes swizzled, so both have their odd rows shifted.
            var middle = floor.GetCellCenterWorld(new Vector3Int(0, 0, 0)).ToVec3();
            var grid = floor.cellLayout == GridLayout.CellLayout.Hexagon
                ? FlatFrame.CreateHexagonGrid(middle, Step(1, 0, 0), Step(0, 2, 0), options)
                : IsRaised
                ? FlatFrame.CreateRaisedGrid(corner.ToVec3(), Step(1, 0, 0), Step(0, 1, 0), Step(0, 0, 1), options)
                : FlatFrame.CreateGrid(corner.ToVec3(), Step(1, 0, 0), Step(0, 1, 0), options);
            var (costs, heights) = (new float[bounds.size.x * bounds.size.y], new float[bounds.size.x * bounds.size.y]);
            var storey = grid.GetInfo().CellSize.Y;
            for (var index = 0; index < costs.Length; index++)
            {
                var top = TopAt(bounds.xMin + (index % bounds.size.x), bounds.yMin + (index / bounds.size.x));
                costs[index] = top != null ? 1 : 0;
                heights[index] = top.GetValueOrDefault() * storey;
            }
            if (costs.Length > 0)
            {
                grid.SetFloors(new Cell(bounds.xMin, 0, bounds.yMin), (uint)bounds.size.x, (uint)bounds.size.y, costs, heights);
            }
            return grid;
        }

        /// <summary>The z of the highest floor tile in a column, unless a wall is on it.</summary>
        private int? TopAt(int x, int y)
        {
            var (lowest, highest) = IsRaised ? (floor.cellBounds.zMin, floor.cellBounds.zMax - 1) : (0, 0);
            for (var z = highest; z >= lowest; z--)
            {
                var (cell, above) = (new Vector3Int(x, y, z), new Vector3Int(x, y, IsRaised ? z + 1 : z));
                if (floor.HasTile(cell))
                {
                    return Array.Exists(walls, wall => wall.HasTile(cell) || wall.HasTile(above)) ? null : z;
                }
            }
            return null;
        }
    }
}
