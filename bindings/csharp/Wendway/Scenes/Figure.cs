using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Wendway.Scenes
{
    /// <summary>How a level is seen.</summary>
    public enum View
    {
        /// <summary>In three dimensions, with y up.</summary>
        InSpace,

        /// <summary>In the world's x and y, from above.</summary>
        FromAbove,

        /// <summary>In the world's x and y, with y up.</summary>
        FromTheSide,
    }

    /// <summary>The upright cylinder that a character's collider takes up, in world units.</summary>
    public readonly struct Figure
    {
        private const float LeastLength = 0.01f;
        private const float SteepestSlope = 85;

        /// <summary>A body is at most 15 cells wide.</summary>
        private const float MostCellsInARadius = 7.49f;

        /// <summary>One of this size, with its feet at a position.</summary>
        public Figure(Vec3 feet, float radius, float height)
        {
            Feet = feet;
            Radius = radius;
            Height = height;
        }

        /// <summary>The middle of its base.</summary>
        public Vec3 Feet { get; }

        /// <summary>Half its width.</summary>
        public float Radius { get; }

        /// <summary>From its feet to its top.</summary>
        public float Height { get; }

        /// <summary>Measures the box around a collider, which has a center and a size in a transform's space.</summary>
        public static Figure Of(Matrix4x4 toWorld, Vec3 center, Vec3 size, View view)
        {
            var box = Colliders.At(Matrix4x4.CreateScale(size) * Matrix4x4.CreateTranslation(center) * toWorld);
            if (view == View.FromAbove)
            {
                var width = ((Vector3)box.XAxis).Length();
                return new Figure(box.Origin, Rounded(width / 2), Rounded(2 * width));
            }
            var height = MathF.Abs(box.XAxis.Y) + MathF.Abs(box.YAxis.Y) + MathF.Abs(box.ZAxis.Y);
            var widest = MathF.Max(LevelLength(box.XAxis), MathF.Max(LevelLength(box.YAxis), LevelLength(box.ZAxis)));
            return new Figure((Vector3)box.Origin - (Vector3.UnitY * height / 2), Rounded(widest / 2), Rounded(height));
        }

        /// <summary>The figure for a level that has no character. In 2D it fits through a gap of one tile.</summary>
        public static Figure Usual(View view) => view == View.InSpace ? new Figure(default, 0.5f, 2) : new Figure(default, 0.25f, 0.9f);

        /// <summary>The index of one that has the commonest size, or of the smallest such; -1 if there are none.</summary>
        public static int IndexOfCommonest(IReadOnlyList<Figure> figures) =>
            Enumerable.Range(0, figures.Count)
                .GroupBy(index => (figures[index].Radius, figures[index].Height))
                .OrderByDescending(alike => alike.Count())
                .ThenBy(alike => alike.Key)
                .Select(alike => alike.First())
                .DefaultIfEmpty(-1)
                .First();

        /// <summary>The number of a grid's first body that is as wide as a radius, or else of its widest; 0 if it has none.</summary>
        public static uint BodyFor(NavGrid grid, float radius)
        {
            var widest = 0u;
            var count = grid.GetInfo().BodyCount;
            for (var number = 1u; number <= count; number++)
            {
                if (grid.GetBody(number).Radius >= 0.99f * radius)
                {
                    return number;
                }
                if (widest == 0 || grid.GetBody(number).Radius > grid.GetBody(widest).Radius)
                {
                    widest = number;
                }
            }
            return widest;
        }

        /// <summary>As much of a radius as an agent may have in a group with this mover.</summary>
        public static float RadiusWithin(NavGrid grid, Mover mover, float radius)
        {
            var info = grid.GetInfo();
            var ofCells = mover.SizeInCells * MathF.Min(info.CellSize.X, info.CellSize.Z) / 2;
            return MathF.Min(radius, info.BodyCount > 0 ? grid.GetBody(Math.Max(mover.Body, 1)).Radius : ofCells);
        }

        /// <summary>
        /// A body of its size that walks. Each number is brought within what a grid accepts, with cells of
        /// <paramref name="cellSize"/> unless that is 0.
        /// </summary>
        public Body ToBody(float gravity, float? stepHeight = null, float? maxSlope = null, float cellSize = 0)
        {
            var body = Body.Default;
            var widest = cellSize > 0 ? MostCellsInARadius * cellSize : float.MaxValue;
            body.Radius = MathF.Min(MathF.Max(Radius, LeastLength), widest);
            body.Height = MathF.Max(Height, LeastLength);
            body.StepHeight = Math.Clamp(stepHeight ?? (0.6f * body.Radius), 0, body.Height / 2);
            body.MaxSlope = Math.Clamp(maxSlope ?? body.MaxSlope, 0, SteepestSlope);
            body.RunSpeed = MathF.Max(body.RunSpeed, 10 * body.Radius);
            body.Gravity = UsableGravity(gravity);
            return body;
        }

        /// <summary>A project's downward pull, or the Earth's if it has none.</summary>
        public static float UsableGravity(float pull) => pull >= LeastLength ? pull : 9.81f;

        private static float LevelLength(Vec3 axis) => new Vector2(axis.X, axis.Z).Length();

        /// <summary>To a thousandth, so that the way a character faces changes no bit of a bake.</summary>
        private static float Rounded(float length) => (float)Math.Round(length + 1e-5, 3);
    }
}
