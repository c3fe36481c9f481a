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
        public Tilemap floor;
        public Tilemap[] walls = Array.Empty<Tilemap>();

        public override bool Is2D => Mathf.Abs(floor.transform.forward.z) > 0.5f && floor.cellSwizzle == GridLayout.CellSwizzle.XYZ;

        /// <summary>Reads one cell again after its tiles were changed.</summary>
        public void Refresh(Vector3Int cell)
        {
            Grid.SetFloors(new Cell(cell.x, 0, cell.y), 1, 1, stackalloc[] { IsFloor(cell) ? 1f : 0f });
        }

        protected override NavGrid Bake()
        {
            if (floor == null || floor.cellLayout == GridLayout.CellLayout.Hexagon)
            {
                throw new InvalidOperationException($"{name} needs a floor tile map, and hexagons are not supported yet");
            }
            var (options, bounds, corner) = (GridOptions.Default, floor.cellBounds, floor.CellToWorld(new Vector3Int(0, 0, 0)));
            Vec3 Step(int x, int y) => (floor.CellToWorld(new Vector3Int(x, y, 0)) - corner).ToVec3();
            options.Diagonals = diagonals;
            var costs = new float[bounds.size.x * bounds.size.y];
            for (var index = 0; index < costs.Length; index++)
            {
                var cell = new Vector3Int(bounds.xMin + (index % bounds.size.x), bounds.yMin + (index / bounds.size.x), 0);
                costs[index] = IsFloor(cell) ? 1 : 0;
            }
            var grid = FlatFrame.CreateGrid(corner.ToVec3(), Step(1, 0), Step(0, 1), options);
            if (costs.Length > 0)
            {
                grid.SetFloors(new Cell(bounds.xMin, 0, bounds.yMin), (uint)bounds.size.x, (uint)bounds.size.y, costs);
            }
            return grid;
        }

        private bool IsFloor(Vector3Int cell) => floor.HasTile(cell) && !Array.Exists(walls, wall => wall.HasTile(cell));
    }
}
