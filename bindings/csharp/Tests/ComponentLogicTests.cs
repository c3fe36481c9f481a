using System;
using System.Linq;
using System.Numerics;
using Wendway.Scenes;
using static Wendway.Tests.Suite;

namespace Wendway.Tests
{
    /// <summary>What Unity's components leave to this layer.</summary>
    internal static class ComponentLogicTests
    {
        public static void ANavigatorGathersSpeedStopsAndArrives()
        {
            using var grid = Level("..........#.");
            using var agent = new Navigator(grid, At(0, 0)) { Acceleration = 4 };
            var mover = Mover.Default;
            mover.Speed = 4;
            agent.Configure(mover, FollowerOptions.Default);
            Expect(agent.Status == PathStatus.Invalid);
            agent.SetDestination(At(9, 0));
            Expect(agent.Status == PathStatus.Complete && agent.Outlook.DistanceLeft == 9 && agent.Route.Length == 2);
            Run(agent, 50);
            Expect(MathF.Abs(agent.Position.X - 2.5f) < 0.1f, agent.Position.ToString());
            agent.IsStopped = true;
            Expect(Run(agent, 200) == 0 && agent.Position.X < 2.6f && agent.Velocity.X == 0);
            agent.IsStopped = false;
            Expect(Run(agent, 200) == FollowerEvents.Arrived && agent.Position.X > 9.3f);
            agent.SetDestination(At(11, 0));
            agent.Move(new Vec3(5, 0, 0));
            Expect(agent.Status == PathStatus.Partial && agent.Position.X <= 10);
            Expect(!agent.Warp(At(50, 0)) && agent.Warp(At(11, 0)) && agent.Destination == null);
        }

        public static void AGridPreparesForTheMoversOfItsNavigators()
        {
            using var grid = Level(string.Join("\n", Enumerable.Repeat(new string('.', 40), 40)));
            using var first = new Navigator(grid, At(5, 5));
            using var second = new Navigator(grid, At(9, 9));
            var (wide, wider) = (Mover.Default, Mover.Default);
            wide.SizeInCells = 2;
            wider.SizeInCells = 3;
            first.Configure(wide, FollowerOptions.Default);
            second.Configure(wider, FollowerOptions.Default);
            for (var frame = 0; frame < 200; frame++)
            {
                first.Step(0.02f);
                second.Step(0.02f);
                grid.KeepPrepared(null, 4000);
            }
            Expect(grid.Prepare(null, 1));
            Expect(grid.Prepare(wide, 1));
            Expect(grid.Prepare(wider, 1));
        }

        public static void ANavigatorAndItsDestinationMoveWithAShip()
        {
            using var grid = Level("......");
            using var agent = new Navigator(grid, At(0, 0));
            agent.SetDestination(At(5, 0));
            Run(agent, 50);
            grid.SetTransform(new Vec3(0, 0, -1), new Vec3(0, 1, 0), new Vec3(1, 0, 0), new Vec3(20, 0, 0));
            Expect(Run(agent, 250).HasFlag(FollowerEvents.Arrived));
            Expect(Vector3.Distance(agent.Position, new Vector3(20.5f, 0, -5.5f)) < 0.16f, agent.Position.ToString());
            Expect(Vector3.Distance(agent.Destination!.Value, new Vector3(20.5f, 0, -5.5f)) < 0.001f);
        }

        public static void ANavigatorWaitsForAVehicleAndRidesIt()
        {
            using var grid = Level("..______..");
            var (ferry, deck, leg) = (new VehicleSlot(), ExtraFloor.Default.Shape, HelperEdge.Default);
            deck.Extent = new Vec3(2, 0.5f, 1);
            using var agent = new Navigator(grid, At(0, 0));
            agent.SetDestination(At(9, 0));
            var events = (FollowerEvents)0;
            for (var frame = 0; frame < 900; frame++)
            {
                // It comes from the far side, stays, and goes back.
                var x = Math.Clamp(Math.Abs(frame - 300) / 25f - 1, 3, 7);
                deck.Center = new Vec3(x, -0.25f, 0.5f);
                ferry.Put(grid, deck, new[] { At(1, 0), At(8, 0) }, leg);
                events |= agent.Step(0.02f);
                Expect(agent.Position.X <= 2 || agent.Position.X >= 8 || MathF.Abs(agent.Position.X - x) <= 1.01f, $"{frame}: {agent.Position}");
            }
            Expect(events.HasFlag(FollowerEvents.RideEnded | FollowerEvents.Arrived), agent.Position.ToString());
            ferry.Remove();
            Expect(!grid.TryShortestTime(At(0, 0), At(9, 0), out _));
        }

        public static void ANavigatorWaitsOnALinkUntilTheGameCompletesIt()
        {
            using var grid = Level("..#..");
            var (lift, options) = (HelperEdge.Default, FollowerOptions.Default);
            lift.From = At(1, 0);
            lift.To = At(3, 0);
            options.GameEndsRides = true;
            grid.AddHelperEdge(lift);
            using var agent = new Navigator(grid, At(0, 0));
            agent.Configure(Mover.Default, options);
            agent.SetDestination(At(4, 0));
            Expect(Run(agent, 200).HasFlag(FollowerEvents.RideStarted) && agent.IsOnALink && agent.Position.X < 1.6f);
            agent.CompleteRide();
            Expect(Run(agent, 100).HasFlag(FollowerEvents.Arrived));
        }

        public static void APlatformerOf2DCollidersIsJumpedUpUnderTheGamesGravity()
        {
            var (body, layout) = (Body.Default, Layout.Default);
            body.JumpHeight = 2.5f;
            layout.SideView = true;
            using var grid = Colliders2D.CreateGrid(new[] { body }, layout);
            using var scenery = Scenery.Create();
            var bar = new[] { new Vec2(), new Vec2 { X = 9 } };
            Colliders2D.Add(scenery, Matrix4x4.Identity, bar, 0, false, ColliderRole.Solid, true);
            Colliders2D.Add(scenery, Matrix4x4.CreateTranslation(0, 2, 7), bar, 0, false, ColliderRole.OneWay, true);
            BakeJob.Create(grid, scenery).Finish();
            using var agent = new Navigator(grid, new Vec3(4, 0, 0));
            agent.SetDestination(new Vec3(6, 2, 0));
            var (velocity, isGrounded, events) = (new Vec3(), true, (FollowerEvents)0);
            for (var frame = 0; frame < 300; frame++)
            {
                events |= agent.Step(0.02f, isGrounded ? Footing.Grounded : Footing.Airborne);
                velocity = agent.Steer(new Vec3(0, isGrounded ? 0 : velocity.Y - (9.8f * 0.02f), 0));
                var (floor, next) = (agent.Position.Y >= 2 ? 2 : 0, (Vector3)agent.Position + ((Vector3)velocity * 0.02f));
                isGrounded = next.Y <= floor;
                agent.Position = new Vec3(next.X, MathF.Max(next.Y, floor), 0);
            }
            Expect(events.HasFlag(FollowerEvents.LeapStarted | FollowerEvents.Arrived) && agent.Position.Y == 2, events.ToString());
        }

        public static void From2DCollidersSeenFromAboveRoutesGoRound()
        {
            using var grid = Colliders2D.CreateGrid(new[] { Body.Default }, Layout.Default);
            using var scenery = Scenery.Create();
            Colliders2D.Add(scenery, Matrix4x4.CreateTranslation(5, 3, 0), new Vec2[1], 2, false, ColliderRole.Solid, false);
            var bounds = scenery.GetBounds(grid);
            Expect(bounds.From.Y == 1 && bounds.To.X == 7);
            Colliders2D.AddGround(scenery, default, new Vec3(10, 9, 0));
            BakeJob.Create(grid, scenery).Finish();
            var hit = grid.CastRay(new Vec3(5, 8, 0), new Vec3(5, 0, 0));
            Expect(hit.IsHit && MathF.Abs(hit.Position.Y - 5.5f) < 0.15f, hit.Position.ToString());
        }

        public static void ABakerRedoesOnlyWhatMovedOnAThreadOrInSlices()
        {
            foreach (var onAThread in new[] { true, false })
            {
                using var grid = NavGrid.CreateForBodies(new[] { Body.Default });
                using var baker = new LevelBaker();
                baker.Begin(grid, Yard(0), BakeRequest.Default, onAThread);
                baker.Finish();
                var far = grid.CellAt(new Vec3(12, 0, 12));
                grid.SetFloor(far, 0, 7, 0);
                baker.Begin(grid, Yard(-4), BakeRequest.Default, onAThread);
                Expect(baker.IsBaking && !grid.IsVisible(new Vec3(-3, 1, 0), new Vec3(3, 1, 0)));
                while (!baker.Poll())
                {
                }
                Expect(grid.IsVisible(new Vec3(-3, 1, 0), new Vec3(3, 1, 0)) && grid.GetFloor(far).Cost == 7 && baker.Progress == 1);
                baker.Begin(grid, Yard(9000), BakeRequest.Default, onAThread);
                Expect(grid.ListFloorPatches().Any(patch => patch.Region == 1));
            }
        }

        public static void TheWallsThatTheEditorDrawsKeepARadiusFromTheRealOnes()
        {
            using var grid = NavGrid.CreateForBodies(new[] { Body.Default });
            using var baker = new LevelBaker();
            baker.Begin(grid, Yard(0), BakeRequest.Default, false);
            baker.Finish();
            var edges = grid.ListFloorEdges();
            Expect(edges.Any(edge => !edge.IsWall));
            var corners = edges.Where(edge => edge.IsWall).Select(edge => edge.From);
            var roundTheWall = corners.Where(at => at.Y < 1 && MathF.Abs(at.X) < 10 && MathF.Abs(at.Z) < 10).ToArray();
            Expect(roundTheWall.Length >= 8);
            foreach (var at in roundTheWall)
            {
                var beyond = Vector2.Max(new Vector2(MathF.Abs(at.X) - 1, MathF.Abs(at.Z) - 1.5f), Vector2.Zero);
                Expect(MathF.Abs(beyond.Length() - Body.Default.Radius) < 0.06f, at.ToString());
            }
        }

        public static void AFeaturesBoxCoversWhatItsGizmoShowsWhenTurnedOrFlipped()
        {
            using var grid = FlatFrame.CreateGrid(Vector3.Zero, new(0.5f, 0.25f, 0), new(-0.5f, 0.25f, 0), GridOptions.Default);
            grid.SetFloors(new Cell(-10, 0, -10), 20, 20);
            var crate = Area.Default;
            crate.Shape = Boxes.On(grid, Matrix4x4.CreateScale(-2, 1, 1), new Vec3(3, 1, 1), is2D: true);
            grid.AddArea(crate);
            var beyond = grid.ListFloors().Select(cell => grid.PositionOf(cell)).Select(at => MathF.Max(MathF.Abs(at.X) - 3, MathF.Abs(at.Y) - 0.5f));
            Expect(beyond.Min() > 0 && beyond.Count() > 340);
            using var flat = Level("..");
            var box = Boxes.On(flat, Matrix4x4.CreateScale(-2, 1, -1) * Matrix4x4.CreateRotationY(0.5f), new Vec3(3, 2, 1), is2D: false);
            Near(box.Extent.X, 6);
            Near(MathF.Tan(box.Yaw), MathF.Tan(0.5f));
        }

        public static void ARaisedTileLiesWhereItIsDrawn()
        {
            using var grid = FlatFrame.CreateRaisedGrid(default, new(0.5f, 0.25f, 0), new(-0.5f, 0.25f, 0), new(0, 0.25f, 1), GridOptions.Default);
            grid.SetFloors(default, 1, 1);
            grid.SetFloors(new Cell(1, 1, 0), 1, 1);
            Expect(grid.IsReachable(new Vec3(0, 0.25f, 0), new Vec3(0.5f, 0.75f, 1)));
        }

        public static void TheLargestTerrainBakesWithItsTrees()
        {
            using var scenery = Scenery.Create();
            var size = new Vec3(1000, 600, 1000);
            Colliders.AddTerrain(scenery, default, size, new float[4097, 4097]);
            Colliders.AddCapsule(scenery, Colliders.TreeToWorld(default, size, new Vec3(0.5f, 0, 0.25f), 1, 2, 3), new Vec3(0, 1, 0), 0.5f, 2, 1);
            using var grid = NavGrid.Create();
            BakeJob.Create(grid, scenery).Finish();
            Expect(grid.GetInfo().FloorCount > 999_000 && !grid.IsVisible(new Vec3(490, 3, 250.2f), new Vec3(510, 3, 250.2f)));
        }

        private static Scenery Yard(float wallAt)
        {
            var scenery = Scenery.Create();
            scenery.AddBox(new Vec3(30, 1, 30), Colliders.At(Matrix4x4.Identity, new Vec3(0, -0.5f, 0)));
            scenery.AddBox(new Vec3(2, 4, 3), Colliders.At(Matrix4x4.Identity, new Vec3(0, 0, wallAt)));
            return scenery;
        }

        private static FollowerEvents Run(Navigator agent, int frames) =>
            Enumerable.Range(0, frames).Aggregate((FollowerEvents)0, (events, _) => events | agent.Step(0.02f));
    }
}
