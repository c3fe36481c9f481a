using System;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;
using Wendway.Scenes;

namespace Wendway.Unity
{
    /// <summary>A grid from tile maps: a cell is a floor where the first has a tile and none of the others does.</summary>
    [AddComponentMenu("Wendway/Tilemap Grid")]
    public sealed class WendwayTilemapGrid : WendwayGrid
    {
        [Tooltip("Its tiles are the floors. With none, it takes the largest tile map that has no collider, and those that have one are the walls.")]
        public Tilemap floor;

        [Tooltip("Their tiles are solid.")]
        public Tilemap[] walls = Array.Empty<Tilemap>();

        private Tilemap foundFloor;
        private Tilemap[] foundWalls = Array.Empty<Tilemap>();
        private TileFloors tiles;
        private TileFloors lastLaid;

        public override string Choice =>
            floor == null && foundFloor != null ? $"Its floor is {foundFloor.name}. Its walls are: {string.Join(", ", Walls.Select(wall => wall.name).DefaultIfEmpty("none"))}." : null;

        public override bool Is2D => Mathf.Abs(Floor.transform.forward.z) > 0.5f && Floor.cellSwizzle is GridLayout.CellSwizzle.XYZ or GridLayout.CellSwizzle.YXZ;

        private protected override bool HasFollowed => Tiles.HasEdited;

        private Tilemap Floor => floor != null ? floor : foundFloor != null ? foundFloor : FindMaps();

        private Tilemap[] Walls => floor != null || walls.Length > 0 ? walls : foundWalls;

        private TileFloors Tiles => tiles ??= new TileFloors(TopAt);

        private bool IsRaised => Floor.cellLayout == GridLayout.CellLayout.IsometricZAsY && (Floor.cellBounds.zMin < 0 || Floor.cellBounds.zMax > 1);

        /// <summary>Reads one cell again after its tiles were changed. From Unity 2022.1 on, it does that by itself.</summary>
        public void Refresh(Vector3Int cell)
        {
            var own = Grid;
            Tiles.Refresh(own, cell.x, cell.y);
        }

        // Before Unity 2022.1 only the editor has this event, and a game must not work there and then fail in a player.
#if UNITY_2022_1_OR_NEWER
        protected override void OnEnable()
        {
            base.OnEnable();
            Tilemap.tilemapTileChanged += Note;
        }

        protected override void OnDisable()
        {
            base.OnDisable();
            Tilemap.tilemapTileChanged -= Note;
        }

        private void Note(Tilemap map, Tilemap.SyncTile[] changes)
        {
            if (IsOpen && (map == floor || map == foundFloor || Array.IndexOf(Walls, map) >= 0))
            {
                foreach (var change in changes)
                {
                    Tiles.Note(change.position.x, change.position.y);
                }
            }
        }
#endif

        private protected override void Follow(NavGrid own, bool isSliced) => Tiles.CatchUp(own, isSliced);

        private protected override void Adopt() => tiles = lastLaid;

        protected override NavGrid Bake()
        {
            if (floor == null)
            {
                FindMaps();
            }
            var (options, bounds, corner) = (GridOptions.Default, Floor.cellBounds, Floor.CellToWorld(new Vector3Int(0, 0, 0)));
            Vec3 Step(int x, int y, int z) => (Floor.CellToWorld(new Vector3Int(x, y, z)) - corner).ToVec3();
            options.Diagonals = diagonals;
            options.DiagonalCountsAsStraight = diagonalCountsAsStraight;
            // Flat hexagons are pointy ones with the axes swizzled, so both have their odd rows shifted.
            var middle = Floor.GetCellCenterWorld(new Vector3Int(0, 0, 0)).ToVec3();
            var grid = Floor.cellLayout == GridLayout.CellLayout.Hexagon
                ? FlatFrame.CreateHexagonGrid(middle, Step(1, 0, 0), Step(0, 2, 0), options)
                : IsRaised
                ? FlatFrame.CreateRaisedGrid(corner.ToVec3(), Step(1, 0, 0), Step(0, 1, 0), Step(0, 0, 1), options)
                : FlatFrame.CreateGrid(corner.ToVec3(), Step(1, 0, 0), Step(0, 1, 0), options);
            lastLaid = new TileFloors(TopAt);
            lastLaid.Lay(grid, bounds.xMin, bounds.yMin, bounds.size.x, bounds.size.y);
            return grid;
        }

        private static bool IsSolid(Tilemap map) => map.TryGetComponent<TilemapCollider2D>(out var collider) && !collider.isTrigger;

        /// <summary>Among the maps below it, or else all in the scene. Gives the floor.</summary>
        private Tilemap FindMaps()
        {
            var maps = GetComponentsInChildren<Tilemap>();
            maps = maps.Length > 0 ? maps : Stage.Find<Tilemap>(this).ToArray();
            foundWalls = Array.FindAll(maps, IsSolid);
            foundFloor = maps.Except(foundWalls).Except(walls).OrderByDescending(map => map.cellBounds.size.x * map.cellBounds.size.y).ThenBy(map => map.name).FirstOrDefault();
            return foundFloor != null
                ? foundFloor
                : throw new InvalidOperationException($"{name} found no tile map without a collider. Give it a floor, or use a Collider 2D Grid");
        }

        private bool IsWalled(Vector3Int cell, Vector3Int above)
        {
            foreach (var wall in Walls)
            {
                if (wall != null && (wall.HasTile(cell) || wall.HasTile(above)))
                {
                    return true;
                }
            }
            return false;
        }

        /// <summary>The z of the highest floor tile in a column, unless a wall is on it.</summary>
        private int? TopAt(int x, int y)
        {
            var (lowest, highest) = IsRaised ? (Floor.cellBounds.zMin, Floor.cellBounds.zMax - 1) : (0, 0);
            for (var z = highest; z >= lowest; z--)
            {
                var (cell, above) = (new Vector3Int(x, y, z), new Vector3Int(x, y, IsRaised ? z + 1 : z));
                if (Floor.HasTile(cell))
                {
                    return IsWalled(cell, above) ? null : z;
                }
            }
            return null;
        }
    }
}
