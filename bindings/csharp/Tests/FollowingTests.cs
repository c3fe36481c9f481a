using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Threading;
using Wendway.Scenes;
using static Wendway.Tests.Suite;

namespace Wendway.Tests
{
    /// <summary>How grids, and what is on them, follow a scene that changes.</summary>
    internal static class FollowingTests
    {
        public static void ARotaCostsTheSameAtAnySizeAndMissesNoChange()
        {
            var items = Enumerable.Range(0, 30_000).Select(_ => new object()).ToArray();
            var moving = new HashSet<object>();
            var visited = new List<object>();
            var rota = new Rota<object>(item =>
            {
                visited.Add(item);
                return moving.Contains(item);
            });
            Array.ForEach(items, rota.Add);
            rota.Remove(items[5]);
            rota.VisitNewcomers();
            Expect(visited.Count == items.Length - 1);

            int VisitsIn(int turns, object? item = null)
            {
                visited.Clear();
                Enumerable.Range(0, turns).ToList().ForEach(_ => rota.TakeTurn());
                return visited.Count(other => item == null || other == item);
            }
            Expect(VisitsIn(1) == Rota<object>.VisitsInATurn);
            moving.Add(items[77]);
            VisitsIn((items.Length / Rota<object>.VisitsInATurn) + 1);
            Expect(visited.Distinct().Count() == items.Length - 1);
            Expect(VisitsIn(10, items[77]) == 10);
            moving.Clear();
            VisitsIn(100);
            Expect(VisitsIn(1) == Rota<object>.VisitsInATurn);
        }

        public static void ABakeThatThrowsIsTriedOnce()
        {
            var attempt = new Attempt<NavGrid>();
            var tries = 0;
            NavGrid Bake() => NavGrid.CreateForBodies(new[] { new Body { Radius = tries++ } });
            Throws(() => attempt.Get(Bake), Status.InvalidArgument, "radius");
            Throws(() => attempt.Get(Bake), Status.InvalidArgument, "radius");
            Expect(attempt.HasFailed);
            Expect(tries == 1);
            attempt.ForgetFailure();
            using var grid = attempt.Get(Bake);
            Expect(attempt.Get(Bake) == grid);
        }

        public static void TilesAreFollowedAndOnesThatOnlyChangeTheirLooksAreNoEdit()
        {
            var map = new Dictionary<(int, int), int> { [(-1, 0)] = 0, [(0, 0)] = 0, [(1, 0)] = 0 };
            var tiles = new TileFloors((x, y) => map.TryGetValue((x, y), out var storey) ? storey : null);
            using var grid = NavGrid.Create();
            tiles.Lay(grid, -1, 0, 3, 1);
            var revision = grid.GetInfo().Revision;
            tiles.Note(0, 0);
            tiles.Note(9, 9);
            tiles.CatchUp(grid, isSliced: false);
            Expect(grid.GetInfo().Revision == revision);
            Expect(!tiles.HasEdited);

            map[(2, 0)] = 1;
            map[(1, 0)] = 1;
            map.Remove((-1, 0));
            Array.ForEach(new[] { -1, 1, 2 }, x => tiles.Note(x, 0));
            tiles.CatchUp(grid, isSliced: false);
            Expect(grid.ListFloors().SequenceEqual(new[] { new Cell(0, 0, 0), new Cell(1, 1, 0), new Cell(2, 1, 0) }));
            map[(-1, 0)] = 0;
            tiles.Note(-1, 0);
            tiles.CatchUp(grid, isSliced: true);
            Expect(grid.GetInfo().FloorCount == 4);
        }

        public static void SlowTilesAreReadAFewInEachFrame()
        {
            var tiles = new TileFloors((_, _) =>
            {
                Thread.Sleep(5);
                return 0;
            });
            using var grid = NavGrid.Create();
            tiles.Note(0, 0);
            tiles.Note(1, 0);
            tiles.CatchUp(grid, isSliced: true);
            Expect(grid.GetInfo().FloorCount == 1);
            tiles.CatchUp(grid, isSliced: true);
            Expect(grid.GetInfo().FloorCount == 2);
        }

        public static void ALevelIsReadAFewCollidersInEachFrameAndBakesTheSame()
        {
            foreach (var onAThread in new[] { true, false })
            {
                using var baker = new LevelBaker();
                using var apart = new LevelBaker();
                using var grid = baker.Bake(Slabs(1));
                using var whole = apart.Bake(Slabs(4));
                var read = 0;
                baker.RebakeInSlices(grid, Slabs(4, () => read++), onAThread);
                Expect(read == 0);
                Expect(!baker.Poll());
                Expect(read == 1);
                while (!baker.Poll())
                {
                    Expect(baker.IsBaking);
                }
                Expect(grid.ListFloors().SequenceEqual(whole.ListFloors()));
            }
        }

        public static void AnEditOfTheGroundHoldsThoughTheLevelIsStillBeingRead()
        {
            var cell = new Cell(0, 0, 0);
            var edits = new Action<NavGrid>[]
            {
                grid => grid.SetFloor(cell, 0, 7, 0),
                grid => grid.SetFloors(cell, 1, 1, new[] { 7f }),
                grid => grid.ApplyEdits(new[] { Edit.SetFloor(cell, cost: 7) }),
            };
            foreach (var edit in edits)
            {
                using var grid = NavGrid.Create();
                using var baker = new LevelBaker();
                baker.RebakeInSlices(grid, Slabs(3, () => { }));
                baker.Poll();
                edit(grid);
                Expect(!baker.IsComparing);
                baker.Finish();
                Near(grid.GetFloor(cell).Cost, 7);
                Expect(grid.GetInfo().FloorCount == 48);
            }
        }

        public static void AReadingThatIsEmptyOrThrowsLeavesTheGridAsItIs()
        {
            using var baker = new LevelBaker();
            using var grid = baker.Bake(Slabs(1));
            var checksum = grid.Checksum();
            baker.RebakeInSlices(grid, Slabs(0));
            Expect(baker.Poll());
            baker.RebakeInSlices(grid, Slabs(2, () => Level("é")));
            Throws(() => baker.Poll(), Status.BadText, "é");
            Expect(!baker.IsBaking);
            Expect(grid.Checksum() == checksum);
        }

        public static void TargetsFromCodeStayWhileTheComponentHasNone()
        {
            using var grid = Level("..........");
            using var swarm = Swarm.Create(grid);
            var group = swarm.AddGroup();
            var slot = new TargetSlot();
            swarm.AddAgents(group, new[] { At(0, 0) });
            Agent Run(Vec3? target, float reach = 0)
            {
                for (var frame = 0; frame < 200; frame++)
                {
                    slot.Put(swarm, group, target, new Extent { Reach = reach });
                    swarm.Step(0.02);
                }
                return swarm.ListAgents()[0];
            }
            swarm.SetTargets(group, new[] { At(9, 0) });
            Expect(Run(null).Position.X > 8.5f);
            var archer = Run(At(0, 0), reach: 3);
            Expect(archer.Position.X is > 3 and <= 3.8f, archer.Position.ToString());
            Expect(Run(null).State == AgentState.Idle);
        }

        public static void ABreakableIsSetOnlyWhenTheComponentChanges()
        {
            using var grid = Level("....");
            var slot = new FeatureSlot();
            var crate = new Area { Shape = new Shape { Center = At(1, 0), Extent = new Vec3(0.5f, 1, 0.5f) } };
            Breakable Put(Breakable? breakable)
            {
                slot.Put(grid, Edit.Put(crate));
                slot.SetBreakable(breakable);
                return grid.GetBreakable(slot.Id);
            }
            Expect(!Put(null).IsBreakable);
            grid.SetBreakable(slot.Id, new Breakable { Seconds = 7 });
            Near(Put(null).Seconds, 7);
            Expect(slot.EditCount == 1);
            Near(Put(new Breakable { Seconds = 2 }).Seconds, 2);
            crate.Shape.Center = At(2, 0);
            Near(Put(new Breakable { Seconds = 2 }).Seconds, 2);
            slot.Remove();
            Near(Put(new Breakable { Seconds = 2 }).Seconds, 2);
            Expect(!Put(null).IsBreakable);
        }

        public static void APawnKeepsItsPlaceAndItsGoalInNewCells()
        {
            using var grid = Level("......");
            using var board = new SystemSlot<Pawns>();
            var pawn = new PawnSlot();
            Pawns Board()
            {
                var pawns = board.On(grid, level => Pawns.Create(level));
                pawn.Put(pawns, new Vec3(0.5f, 1.2f, 0.5f), new PawnOptions { Team = 3 }, Mover.Default);
                return pawns;
            }
            var first = Board();
            pawn.SetGoal(At(5, 0));
            Expect(Board() == first);
            first.TakeTurn();
            Expect(pawn.Read());
            Expect(!pawn.Read());
            grid.Become(Level("......\n......"));
            Board().TakeTurn();
            Expect(Board().GetPawn(pawn.Id).Cell.X == 2);
            Expect(Board().GetPawn(pawn.Id).Team == 3);
            pawn.Remove();
            Expect(board.On(grid, level => Pawns.Create(level)).ListPawns().Length == 0);
        }

        /// <summary>With <paramref name="onEach"/>, each takes longer than a frame's slice to read.</summary>
        private static LevelReading Slabs(int count, Action? onEach = null)
        {
            var scenery = Scenery.Create();
            IEnumerable Steps()
            {
                for (var index = 0; index < count; index++)
                {
                    onEach?.Invoke();
                    Thread.Sleep(onEach != null ? 5 : 0);
                    scenery.AddBox(new Vec3(4, 1, 4), Colliders.At(Matrix4x4.Identity, new Vec3(4 * index, -0.5f, 0)));
                    yield return null;
                }
            }
            return new LevelReading(NavGrid.Create(), scenery, BakeRequest.Default, Steps());
        }
    }
}
