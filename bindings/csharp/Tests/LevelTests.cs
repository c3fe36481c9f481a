using System;
using System.Linq;
using System.Numerics;
using Wendway.Scenes;
using static Wendway.Tests.Suite;

namespace Wendway.Tests
{
    /// <summary>What outlasts a rebake, and when a stored bake is out of date.</summary>
    internal static class LevelTests
    {
        private static readonly Vec3 West = new(-6.5f, 0, 0.5f);
        private static readonly Vec3 East = new(6.5f, 0, 0.5f);

        public static void NewCellsKeepFeaturesAgentsTimersAndNavigators()
        {
            using var baker = new LevelBaker();
            using var grid = baker.Bake(Yard(cell: 1));
            var fence = Fence.Default;
            fence.Place = FencePlace.AlongSegment;
            fence.From = new Vec3(0, 0, -11);
            fence.To = new Vec3(0, 0, 11);
            var slot = new FeatureSlot();
            slot.Put(grid, Edit.Put(fence));
            var fenceId = slot.Id;
            var lift = HelperEdge.Default;
            lift.From = West;
            lift.To = East;
            var liftId = grid.AddHelperEdge(lift);
            using var swarm = Swarm.Create(grid);
            var (group, ids) = (swarm.AddGroup(), new ulong[1]);
            swarm.AddAgents(group, new[] { West }, null, ids);
            swarm.SetTargets(group, new[] { East });
            using var deliveries = Deliveries.Create(grid);
            using var quote = Quote.Create();
            var errand = Errand.Default;
            errand.Package = West;
            Expect(deliveries.TryStart(errand, new[] { new Courier(West, 5, 3) }, new[] { East }, quote, out var delivery));
            using var walker = new Navigator(grid, West);
            walker.SetDestination(East);

            Expect(baker.Rebake(grid, Yard(cell: 0.75f)) == 0);
            Near(grid.GetInfo().CellSize.X, 0.75);
            slot.Put(grid, Edit.Put(fence));
            Expect(slot.Id == fenceId);
            for (var frame = 0; frame < 200; frame++)
            {
                swarm.Step(0.02);
                walker.Step(0.02f);
            }
            deliveries.Step(1);
            Expect(swarm.GetAgent(ids[0]).State == AgentState.Arrived);
            Expect(walker.Position.X > 6, walker.Position.ToString());
            Expect(deliveries.GetState(delivery).IsPossible);
            grid.RemoveFeature(liftId);
            Expect(!grid.IsReachable(West, East));
        }

        public static void AGridThatLacksABodyInUseIsRefusedAndNothingIsLost()
        {
            using var grid = Level("....");
            using var bare = Level("......");
            var mover = Mover.Default;
            mover.Body = grid.AddBody(Body.Default);
            using var plain = Swarm.Create(grid);
            using var bodily = Swarm.Create(grid);
            var group = bodily.AddGroup(null, mover);
            Throws(() => grid.Become(bare), Status.InvalidArgument, "lacks");
            Expect(grid.GetInfo().FloorCount == 4);
            bare.Dispose();
            plain.AddAgents(plain.AddGroup(), new[] { At(1, 0) });
            bodily.AddAgents(group, new[] { At(1, 0) });
        }

        public static void SystemsAreMovedByHandAndThenBelongToTheNewGrid()
        {
            using var fresh = Level("....");
            var old = Level("..");
            using var swarm = Swarm.Create(old);
            using var deliveries = Deliveries.Create(old);
            using var paths = DesirePaths.Create(old);
            Expect(fresh.AdoptFeatures(old) == 0);
            swarm.MoveTo(fresh);
            deliveries.MoveTo(fresh);
            paths.MoveTo(fresh);
            Expect(old.Become(Level(".")) == 0);
            old.Dispose();
            swarm.AddAgents(swarm.AddGroup(), new[] { At(3, 0) });
            Expect(swarm.Owner == fresh);
        }

        public static void AnUnchangedLevelKeepsEditsAndNewBoundsReplaceAllTheGround()
        {
            using var baker = new LevelBaker();
            using var first = baker.Bake(Yard(cell: 1));
            using var grid = baker.Adopt(NavGrid.Load(first.Save()), Yard(cell: 1));
            grid.SetFloor(grid.CellAt(East), 0, 7, 0);
            baker.Rebake(grid, Yard(cell: 1));
            baker.Finish();
            Near(grid.GetFloor(grid.CellAt(East)).Cost, 7);
            baker.Rebake(grid, Yard(cell: 1, reach: 2));
            baker.Finish();
            Expect(grid.GetInfo().FloorCount == 16);
        }

        public static void AnEditDuringABackgroundBakeHolds()
        {
            using var baker = new LevelBaker();
            using var grid = baker.Bake(Yard(cell: 1));
            baker.Rebake(grid, Yard(cell: 1, reach: 9));
            grid.SetFloor(grid.CellAt(East), 0, 7, 0);
            baker.Finish();
            Near(grid.GetFloor(grid.CellAt(East)).Cost, 7);
        }

        public static void ALevelsChecksumFollowsItsCollidersAndSettings()
        {
            var levels = new[] { Yard(cell: 1), Yard(cell: 1), Yard(cell: 0.5f), Yard(cell: 1, reach: 5), Yard(cell: 1, width: 21) };
            var sums = Array.ConvertAll(levels, level => level.Checksum());
            Expect(sums[0] == sums[1]);
            Expect(sums.Distinct().Count() == 4);
            using var scenery = Scenery.Create();
            using var grid = NavGrid.Create();
            var empty = scenery.Checksum(grid);
            scenery.AddSphere(1);
            Expect(scenery.Checksum(grid) != empty);
        }

        public static void APlaneIsTrimmedAndSaidToBeButATerrainIsNot()
        {
            foreach (var isATerrain in new[] { false, true })
            {
                var (scenery, request) = (Scenery.Create(), BakeRequest.Default);
                request.TrimsVastColliders = true;
                scenery.AddBox(new Vec3(1, 1, 1));
                if (isATerrain)
                {
                    Colliders.AddTerrain(scenery, default, new Vec3(2100, 1, 4), new float[3, 3]);
                }
                else
                {
                    scenery.AddBox(new Vec3(5000, 1, 5000), Colliders.At(Matrix4x4.Identity, new Vec3(0, -1, 0)));
                }
                using var baker = new LevelBaker();
                using var grid = baker.Bake(new LevelReading(NavGrid.Create(), scenery, request));
                Expect(baker.Trimmed == (isATerrain ? 0 : 1));
                Expect(grid.GetInfo().Max.X > 2000 == isATerrain);
            }
        }

        public static void ANavigatorGoesTheSameWayAfterASaveOrARollback()
        {
            using var grid = Level("......\n.####.\n......");
            using var agent = new Navigator(grid, At(0, 1)) { Acceleration = 1 };
            using var snapshot = new NavigatorSnapshot();
            Vec3[] Walk(Navigator who) => Enumerable.Range(0, 40).Select(_ => who.Step(0.02f) >= 0 ? who.Position : default).ToArray();
            agent.SetDestination(At(5, 1));
            Walk(agent);
            var save = agent.Save();
            agent.TakeSnapshot(snapshot);
            var way = Walk(agent);
            Expect(!way[0].Equals(way[39]));
            agent.SetDestination(null);
            agent.RollBack(snapshot);
            Expect(Walk(agent).SequenceEqual(way));
            using var twin = new Navigator(grid, default) { Acceleration = 1 };
            twin.Restore(save);
            Expect(Walk(twin).SequenceEqual(way));
            Throws(() => twin.Restore(save.Take(30).ToArray()), Status.BadSave, "navigator");
        }

        public static void TheCollectorIsToldOfAnObjectsMemoryUntilItIsFreed()
        {
            var grid = NavGrid.Create();
            var empty = grid.NativeBytes;
            grid.SetFloors(default, 512, 512);
            Expect(grid.NativeBytes > empty + (512 * 512), grid.NativeBytes.ToString());
            using var scenery = Scenery.Create();
            Colliders.AddTerrain(scenery, default, new Vec3(9, 1, 9), new float[500, 500]);
            Expect(scenery.NativeBytes >= 4 * 500 * 500);
            grid.Dispose();
            Expect(grid.NativeBytes == 0);
        }

        public static void ForgottenObjectsAreCollectedThoughTheyMakeLittleGarbage()
        {
            // Mono's collector takes no notice of memory pressure.
            if (Type.GetType("Mono.Runtime") != null)
            {
                return;
            }
            var heights = new float[1000 * 1000];
            WeakReference Forget()
            {
                var scenery = Scenery.Create();
                scenery.AddHeightMap(1000, heights);
                return new WeakReference(scenery);
            }
            var forgotten = Enumerable.Range(0, 50).Select(_ => Forget()).ToList();
            Expect(forgotten.Any(scenery => !scenery.IsAlive));
        }

        private static LevelReading Yard(float cell, float reach = 0, float width = 20)
        {
            var (options, request, scenery) = (GridOptions.Default, BakeRequest.Default, Scenery.Create());
            options.CellSize = new Vec3(cell, 1, cell);
            request.HasBounds = reach > 0;
            request.BoundsMin = new Vector3(-reach);
            request.BoundsMax = new Vector3(reach);
            scenery.AddBox(new Vec3(width, 1, 20), Colliders.At(Matrix4x4.Identity, new Vec3(0, -0.5f, 0)));
            return new LevelReading(NavGrid.Create(options), scenery, request);
        }
    }
}
