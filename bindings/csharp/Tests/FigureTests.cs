using System;
using System.Numerics;
using Wendway.Scenes;
using static Wendway.Tests.Suite;

namespace Wendway.Tests
{
    /// <summary>How a character is measured, and the body that a grid makes of that.</summary>
    internal static class FigureTests
    {
        public static void ACharacterHasTheSameSizeWhicheverWayItFaces()
        {
            for (var turn = 0f; turn < 7; turn += 0.37f)
            {
                var toWorld = Matrix4x4.CreateScale(2, 3, -2) * Matrix4x4.CreateRotationY(turn) * Matrix4x4.CreateTranslation(900, 5, 4);
                var figure = Figure.Of(toWorld, new Vec3(0, 0.5f, 0), new Vec3(0.6f, 2, 0.4f), View.InSpace);
                Expect(figure.Radius == 0.6f);
                Expect(figure.Height == 6);
                Expect(Vector3.Distance(figure.Feet, new Vector3(900, 3.5f, 4)) < 0.001f);
            }
        }

        public static void In2DItsFeetAreItsMiddleFromAboveAndItsBaseFromTheSide()
        {
            var size = new Vec3(0.6f, 1, 0);
            var fromAbove = Figure.Of(Matrix4x4.CreateRotationZ(1), default, size, View.FromAbove);
            var fromTheSide = Figure.Of(Matrix4x4.CreateScale(-1, 1, 1), default, size, View.FromTheSide);
            Near(fromAbove.Radius, 0.3);
            Near(fromAbove.Feet.Y, 0);
            Near(fromTheSide.Radius, 0.3);
            Near(fromTheSide.Feet.Y, -0.5);
        }

        public static void NoFigureMakesABodyThatAGridRefuses()
        {
            var lengths = new[] { 0, 0.001f, 0.24f, 0.88f, 2, 300 };
            foreach (var radius in lengths)
            {
                foreach (var height in lengths)
                {
                    foreach (var cell in lengths)
                    {
                        var figure = new Figure(default, radius, height);
                        NavGrid.CreateForBodies(new[] { figure.ToBody(0, cellSize: cell) }, new Layout { CellSize = cell }).Dispose();
                        NavGrid.CreateForBodies(new[] { figure.ToBody(-5, 9, 180, cell) }, new Layout { CellSize = cell }).Dispose();
                    }
                }
            }
            var body = new Figure(default, 0.3f, 1.7f).ToBody(25, 0.4f, 60);
            Expect((body.Radius, body.Height, body.StepHeight, body.MaxSlope, body.Gravity) == (0.3f, 1.7f, 0.4f, 60, 25));
        }

        public static void TheUsualBodyIn2DPassesAGapOfOneTile()
        {
            using var grid = Colliders2D.CreateGrid(new[] { Figure.Usual(View.FromAbove).ToBody(0) }, Layout.Default);
            using var scenery = Scenery.Create();
            Colliders2D.AddGround(scenery, default, new Vec3(6, 1, 0));
            BakeJob.Create(grid, scenery).Finish();
            Expect(grid.IsReachable(new Vec3(0.5f, 0.5f, 0), new Vec3(5.5f, 0.5f, 0)));
        }

        public static void TheCommonestSizeIsChosenInAnyOrderAndEachFindsABodyThatHoldsIt()
        {
            var boss = new Figure(default, 2, 5);
            var minion = new Figure(default, 0.3f, 1);
            Expect(Figure.IndexOfCommonest(new[] { minion, boss, boss }) == 1);
            Expect(Figure.IndexOfCommonest(new[] { boss, minion }) == 1);
            Expect(Figure.IndexOfCommonest(new[] { minion, boss }) == 0);
            Expect(Figure.IndexOfCommonest(Array.Empty<Figure>()) == -1);
            using var grid = NavGrid.CreateForBodies(new[] { minion.ToBody(0), boss.ToBody(0) });
            using var ofCells = Level("..");
            Expect(Figure.BodyFor(grid, 0.3f) == 1);
            Expect(Figure.BodyFor(grid, 1) == 2);
            Expect(Figure.BodyFor(grid, 9) == 2);
            Expect(Figure.BodyFor(ofCells, 1) == 0);
            Near(Figure.RadiusWithin(grid, new Mover { Body = 2 }, 9), 2);
        }
    }
}
