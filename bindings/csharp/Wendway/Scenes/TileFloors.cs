using System;
using System.Collections.Generic;

namespace Wendway.Scenes
{
    /// <summary>Keeps a grid's floors in step with a tile map. A tile that changes only its looks is no edit.</summary>
    public sealed class TileFloors
    {
        private readonly Func<int, int, int?> storeyAt;
        private readonly Queue<(int X, int Y)> noted = new();
        private readonly Dictionary<(int X, int Y), int?> edited = new();
        private int?[]? laid;
        private (int X, int Y, int Width, int Depth) bounds;

        /// <summary><paramref name="storeyAt"/> gives the storey of the floor in a cell of the map, or null for none.</summary>
        public TileFloors(Func<int, int, int?> storeyAt) => this.storeyAt = storeyAt;

        /// <summary>Whether any cell has been set since the map was laid.</summary>
        public bool HasEdited => edited.Count > 0;

        /// <summary>Lays the whole map, which lies in a rectangle of cells, on an empty grid.</summary>
        public void Lay(NavGrid grid, int leastX, int leastY, int width, int depth)
        {
            var storeyHeight = grid.GetInfo().CellSize.Y;
            var costs = new float[width * depth];
            var heights = new float[costs.Length];
            bounds = (leastX, leastY, width, depth);
            laid = new int?[costs.Length];
            edited.Clear();
            for (var index = 0; index < costs.Length; index++)
            {
                laid[index] = storeyAt(leastX + (index % width), leastY + (index / width));
                costs[index] = laid[index].HasValue ? 1 : 0;
                heights[index] = laid[index].GetValueOrDefault() * storeyHeight;
            }
            if (costs.Length > 0)
            {
                grid.SetFloors(new Cell(leastX, 0, leastY), (uint)width, (uint)depth, costs, heights);
            }
        }

        /// <summary>Reads a cell of the map again, and sets its floor now.</summary>
        public void Refresh(NavGrid grid, int x, int y)
        {
            var storey = storeyAt(x, y);
            var height = storey.GetValueOrDefault() * grid.GetInfo().CellSize.Y;
            grid.SetFloors(new Cell(x, 0, y), 1, 1, stackalloc[] { storey.HasValue ? 1f : 0f }, stackalloc[] { height });
            edited[(x, y)] = storey;
        }

        /// <summary>Notes that a cell's tiles have changed.</summary>
        public void Note(int x, int y) => noted.Enqueue((x, y));

        /// <summary>Reads the noted cells again: all of them, or as many as a frame has time for.</summary>
        public void CatchUp(NavGrid grid, bool isSliced)
        {
            var slice = isSliced ? Slice.OfAFrame : Slice.Endless;
            while (noted.TryDequeue(out var cell))
            {
                if (IsOutOfDate(cell.X, cell.Y))
                {
                    Refresh(grid, cell.X, cell.Y);
                }
                if (slice.IsOver)
                {
                    return;
                }
            }
        }

        private bool IsOutOfDate(int x, int y)
        {
            if (edited.TryGetValue((x, y), out var storey))
            {
                return storey != storeyAt(x, y);
            }
            var column = x - bounds.X;
            var row = y - bounds.Y;
            var isWithin = column >= 0 && column < bounds.Width && row >= 0 && row < bounds.Depth;
            // Of a stored bake that is taken on trust, nothing is known.
            return laid == null || (isWithin ? laid[(row * bounds.Width) + column] : null) != storeyAt(x, y);
        }
    }
}
