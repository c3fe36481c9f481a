using System;
using System.Linq;
using System.Numerics;
using Wendway.Scenes;
using static Wendway.Tests.Suite;

namespace Wendway.Tests
{
    internal static class SystemTests
    {
        public static void AGridIsBuiltEditedPreviewedAuditedAndSaved()
        {
            using var grid = NavGrid.Create();
            grid.LoadText("..x#..", default, new[] { new Symbol { Character = 'x', Cost = 3 } });
            var (lift, ids, reachable) = (HelperEdge.Default, new ulong[2], new bool[1]);
            lift.From = At(2, 0);
            lift.To = At(4, 0);
            lift.Price = 5;
            grid.ApplyEdits(new[] { Edit.Put(lift), Edit.SetFloor(new Cell(6, 0, 0)) }, ids);
            Near(grid.ShortestTime(At(0, 0), At(6, 0)), 10);
            Expect(grid.NearestGoal(At(0, 0), new[] { At(6, 0), At(1, 0) }, out var seconds) == 1 && seconds == 1);
            grid.PreviewEdits(new[] { Edit.RemoveFeature(ids[0]) }, new[] { new Pair { From = At(0, 0), To = At(6, 0) } }, reachable);
            Expect(!reachable[0] && grid.GetHelperEdge(ids[0]).Enabled);
            using var audit = Audit.Create();
            audit.Run(grid, null, null, ("café", At(0, 0)), ("mill", At(6, 0)));
            var cutOff = audit.ListFindings().ToList().FindIndex(finding => finding.Kind == FindingKind.CutOffPlace);
            Expect(audit.GetMessage((uint)cutOff).Contains("café") && audit.GetMessage((uint)cutOff).Contains("mill"));
            using var copy = NavGrid.Load(grid.Save());
            using var field = Field.Create(copy);
            field.Start(FieldQuery.Default, new[] { At(6, 0) });
            Expect(field.NextStep(At(2, 0)).HelperEdge == ids[0] && field.ListReached().Length == 6);
        }

        public static void ADeliveryIsQuotedAndExpires()
        {
            using var grid = Level(".....#.");
            var (options, errand, events) = (DeliveryOptions.Default, Errand.Default, new DeliveryEvent[4]);
            options.OvertimeChance = 0;
            errand.Package = At(2, 0);
            using var deliveries = Deliveries.Create(grid, options);
            using var quote = Quote.Create();
            var couriers = new[] { new Courier(At(0, 0), 1, 1), new Courier(At(4, 0), 2, 0.5f) };
            Expect(!deliveries.TryQuote(errand, couriers, new[] { At(6, 0) }, quote));
            var id = deliveries.Start(errand, couriers, new[] { At(0, 0) }, quote);
            Expect(quote.GetInfo().Courier == 1 && quote.GetInfo().Timer == 15 && quote.ListPoints(Leg.Carry).Length == 3);
            using var copy = Deliveries.Load(grid, deliveries.Save());
            copy.Step(16);
            Expect(copy.PollEvents(events) == 1 && events[0].Delivery == id && events[0].Kind == DeliveryEventKind.Expired);
            Expect(!copy.TryMeasuredSpeed(Leg.Fetch, out _));
        }

        public static void ASwarmArrivesAndRollsBack()
        {
            using var grid = Level("...#...\n.......\n...#...");
            using var swarm = Swarm.Create(grid);
            using var workers = Workers.Create(2);
            var (group, ids) = (swarm.AddGroup(), new ulong[2]);
            swarm.AddAgents(group, new[] { At(0, 0), At(0, 2) }, null, ids);
            swarm.SetTargets(group, new[] { At(6, 1) });
            var start = swarm.Save();
            swarm.Step(4);
            var end = swarm.Checksum();
            Expect(swarm.ListAgents().Any(agent => agent.State == AgentState.Arrived));
            swarm.Restore(start);
            Near(swarm.GetAgent(ids[1]).Position.Z, 2.5);
            swarm.StepOn(workers, 4);
            Expect(swarm.Checksum() == end);
            var agents = new Agent[ids.Length];
            Expect(swarm.ListAgentsOn(workers, 1, agents) == ids.Length && agents.SequenceEqual(swarm.ListAgents()));
        }

        public static void AHeavyAgentIsKnockedBackAndTellsItsProgress()
        {
            using var grid = Level("..........");
            using var swarm = Swarm.Create(grid);
            var (group, ids, tank) = (swarm.AddGroup(), new ulong[1], Handling.Default);
            swarm.AddAgents(group, new[] { At(0, 0) }, null, ids);
            tank.Mass = 8;
            swarm.SetHandling(ids, tank);
            swarm.AddImpulses(ids, new[] { new Vec3(32, 0, 0) });
            swarm.Step(3);
            Expect(System.Math.Abs(swarm.GetAgent(ids[0]).Position.X - 1.5) < 0.1);
            swarm.SetTargets(group, new[] { At(9, 0) });
            swarm.Step(0.1);
            Expect(swarm.GetProgress(ids[0]).Arrival == Arrival.Pending && swarm.ListRouteAhead(ids[0]).Length == 1);
            swarm.Step(3);
            Expect(swarm.GetProgress(ids[0]).Arrival == Arrival.AtGoal);
        }

        public static void AgentsStopWithinReachOfAGoalThatHasASize()
        {
            using var grid = Level("..........\n..........\n..........");
            using var swarm = Swarm.Create(grid);
            var (group, ids, options) = (swarm.AddGroup(), new ulong[2], OrderOptions.Default);
            swarm.AddAgents(group, new[] { At(0, 0), At(0, 2) }, null, ids);
            var tower = new Extent { Shape = ExtentShape.Box, Width = 2, Depth = 3, Reach = 2 };
            swarm.SetSizedTargets(group, new[] { At(9, 1) }, new[] { tower });
            options.Extent = new Extent { Reach = 5 };
            swarm.OrderMove(new[] { ids[1] }, At(8, 2), options);
            swarm.Step(3);
            Expect(System.Math.Abs(swarm.GetAgent(ids[0]).Position.X - 6.3) < 0.3);
            Expect(System.Math.Abs(swarm.GetAgent(ids[1]).Position.X - 3.3) < 0.3);
        }

        public static void OrdersTakeSlotsAndQueue()
        {
            using var grid = Level("..........\n..........\n..........");
            using var swarm = Swarm.Create(grid);
            var (ids, options) = (new ulong[2], OrderOptions.Default);
            swarm.AddAgents(swarm.AddGroup(), new[] { At(0, 0), At(0, 2) }, null, ids);
            options.Formation = Formation.Slots;
            options.Facing = new Vec3(1, 0, 0);
            var slots = new[] { new Vec3(-1, 0, 1), new Vec3(1, 0, 0) };
            var move = swarm.OrderMove(ids, At(7, 1), options, slots);
            swarm.Step(3);
            swarm.Step(0.1);
            var order = swarm.GetOrder(ids[1]);
            Expect(order.Order == move && order.IsDone && order.Slot.X == 8.5f && order.Slot.Z == 2.5f);
            var escort = swarm.OrderFollow(new[] { ids[0] }, ids[1]);
            options.IsQueued = true;
            var patrol = swarm.OrderPatrol(ids, new[] { At(2, 1), At(5, 1) }, options, slots);
            Expect(swarm.GetOrder(ids[0]).Order == escort && swarm.GetOrder(ids[0]).Queued == 1);
            Expect(swarm.GetOrder(ids[1]).Order == patrol && swarm.GetOrder(ids[1]).Slot.X == 3.5f);
        }

        public static void DesirePathsJoinTwoExits()
        {
            using var grid = Level(".....");
            using var desire = DesirePaths.Create(grid);
            desire.AddPoints(new[] { 0, 4 }.Select(x => new InterestPoint { Cell = new Cell(x, 0, 0), Kind = PointKinds.Exit }).ToArray());
            using var copy = DesirePaths.Load(grid, desire.Save());
            Expect(copy.ListPairs().Single().Length == 4 && copy.ListWear().Count(wear => wear.Value == 4) == 5);
        }

        public static void WalkersAndConvoysTravelAGraph()
        {
            using var graph = Graph.Create();
            var (node, edge, request, events) = (GraphNode.Default, GraphEdge.Default, ConvoyRequest.Default, new WalkerEvent[4]);
            node.Flags = NodeFlags.Start;
            edge.From = graph.AddNode(node, "gate");
            node.Flags = NodeFlags.End;
            node.Position = new Vec3(8, 0, 0);
            request.Length = 8;
            edge.To = graph.AddNode(node);
            graph.AddEdge(edge);
            using var copy = Graph.Load(graph.Save());
            using var walkers = Walkers.Create(copy);
            walkers.Spawn(null, 3);
            walkers.Restore(walkers.Save());
            walkers.Step(9);
            Expect(walkers.PollEvents(events) == 3 && events[0].Kind == WalkerEventKind.Finished && copy.GetNodeName(edge.From) == "gate");
            using var convoys = Convoys.Create(graph);
            using var plan = Plan.Create();
            Expect(convoys.TryPlan(request, plan) && plan.Sample(0, 2, out var heading).X == 2 && heading.X == 1);
            Expect(!graph.TryShortestRoute(edge.To, edge.From, plan));
        }

        public static void AGraphIsBuiltInBulkAndPlannedInSlices()
        {
            using var graph = Graph.Create();
            var (nodes, ids, road) = (new[] { GraphNode.Default, GraphNode.Default }, new ulong[2], GraphEdge.Default);
            nodes[0].Flags = NodeFlags.Start;
            nodes[1].Flags = NodeFlags.End;
            nodes[1].Position = new Vec3(3, 0, 4);
            graph.AddNodes(nodes, ids);
            road.From = ids[0];
            road.To = ids[1];
            graph.AddEdge(road);
            using var convoys = Convoys.Create(graph);
            using var plan = Plan.Create();
            var request = ConvoyRequest.Default;
            request.Length = 5;
            using var job = ConvoyJob.Create(convoys, request);
            Expect(!job.Advance(0, plan) && job.Advance(100000, plan) && plan.ListStops(0).Length == 2);
        }

        public static void ARegionIsStreamedAndTheGridRollsBack()
        {
            using var grid = Level("..#.");
            using var snapshot = Snapshot.Create();
            var (bytes, before) = (grid.SaveRegion(new Cell(0, 0, 0), new Cell(3, 0, 0)), grid.Checksum());
            grid.TakeSnapshot(snapshot);
            grid.ClearRegion(new Cell(0, 0, 0), new Cell(3, 0, 0));
            using var job = RegionJob.Create(grid, bytes, new Cell(40, 0, 0));
            Expect(job.Advance(100000) && grid.IsLoaded(At(42, 0)) && !grid.IsLoaded(At(2, 0)));
            Expect(grid.IsReachable(At(40, 0), At(41, 0)) && !grid.IsReachable(At(40, 0), At(43, 0)));
            grid.RollBack(snapshot);
            Expect(grid.Checksum() == before && !grid.IsLoaded(At(42, 0)));
        }

        public static void CollidersBakeEvenWhenMirrored()
        {
            using var scenery = Scenery.Create();
            var mirrored = Colliders.At(Matrix4x4.CreateScale(-1, 1, 1), new Vec3(-2, -0.5f, 0.5f));
            scenery.AddBox(new Vec3(4, 1, 1), mirrored);
            Colliders.AddTerrain(scenery, new Vec3(4, 0, 0), new Vec3(4, 2, 1), new float[,] { { 0, 0.5f }, { 0, 0.5f } });
            using var grid = NavGrid.Create();
            using var job = BakeJob.Create(grid, scenery);
            job.Finish();
            Expect(grid.ListFloors().Length == 8 && grid.IsReachable(At(0, 0), new Vec3(7.5f, 0.9f, 0.5f)));
            Near(grid.Snap(At(1, 0)).Position.Y, 0);
        }

        public static void CollidersAreHandedOverAsUnityScalesThem()
        {
            using var scenery = Scenery.Create();
            Matrix4x4 Stretched(float x) => Matrix4x4.CreateScale(-2, 1, 1) * Matrix4x4.CreateTranslation(x, 0, 0);
            var slab = new Vec3[] { new(0, 1, 0), new(0, 1, 4), new(2, 1, 0), new(0, 0, 0) };
            Colliders.AddSphere(scenery, Stretched(-10), new Vec3(0, 1, 0), 2);
            Colliders.AddCapsule(scenery, Stretched(-30), default, 3, 8, direction: 0);
            Colliders.AddMesh(scenery, Stretched(-50), slab, new[] { 0, 1, 2 }, isConvex: false);
            Colliders.AddMesh(scenery, Stretched(-60), slab, Array.Empty<int>(), isConvex: true);
            var (heights, isSolid) = (new float[,] { { 1, 0 }, { 0, 1 }, { 0, 0 } }, new[,] { { true }, { false } });
            Colliders.AddTerrain(scenery, default, new Vec3(8, 2, 16), heights, isSolid);
            using var grid = NavGrid.CreateForBodies(new[] { Body.Default });
            using var job = BakeJob.Create(grid, scenery);
            job.Finish();
            foreach (var top in new Vec3[] { new(-10, 5, 0), new(-34, 3, 0), new(-51, 1, 1), new(-61, 1, 1), new(4, 2, 4) })
            {
                Expect(MathF.Abs(grid.Snap(top).Position.Y - top.Y) < 0.1f, top.ToString());
            }
            Expect(Array.TrueForAll(grid.ListFloors(), cell => grid.PositionOf(cell).Z < 8));
        }

        public static void AnIsometricTileMapKeepsItsCellsAndFacings()
        {
            using var grid = FlatFrame.CreateGrid(Vector3.Zero, new(0.5f, 0.25f, 0), new(-0.5f, 0.25f, 0), GridOptions.Default);
            grid.SetFloors(new Cell(-2, 0, -2), 4, 4);
            var cell = grid.CellAt(new Vec3(1, 0.25f, 0));
            Expect(cell.X == 1 && cell.Z == -1, cell.ToString());
            var (agents, transforms) = (new[] { new Agent { Position = new Vec3(1, 2, 3), Facing = new Vec3(1, 0, 0) } }, new Matrix4x4[1]);
            Instances.Fill(agents, transforms, is2D: false);
            Expect(Vector3.Transform(Vector3.UnitZ, transforms[0]) == new Vector3(2, 2, 3) && transforms[0].GetDeterminant() == 1);
        }

        public static void PawnsMoveAndSeeOnAStretchedMapOfHexagons()
        {
            using var grid = FlatFrame.CreateHexagonGrid(new(5, 5, 0), new(0, 1, 0), new(1.5f, 0, 0), GridOptions.Default);
            grid.SetFloors(new Cell(-3, 0, -3), 7, 7);
            Near(Vector3.Distance(grid.PositionOf(new Cell(2, 0, -1)), new Vector3(4.25f, 7.5f, 0)), 0);
            using var pawns = Pawns.Create(grid);
            var knight = pawns.Add(default);
            Expect(pawns.ListRange(knight, 2).Length == 19 && grid.ListSeen(default).Length == 49);
            pawns.SetGoal(knight, new Cell(1, 0, 0));
            Expect(pawns.TakeTurn() == 1 && pawns.PawnAt(new Cell(1, 0, 0)) == knight);
            using var rooms = Rooms.Create(grid, 0);
            Expect(rooms.RoomAt(new Vec3(5, 5, 0)).Floors == 49);
        }

        public static void AFeatureSlotEditsOnlyOnAChange()
        {
            using var grid = Level("...");
            var (slot, crate) = (new FeatureSlot(), Area.Default);
            crate.Shape.Center = At(1, 0);
            crate.Shape.Extent = new Vec3(1, 1, 1);
            slot.Put(grid, Edit.Put(crate));
            var revision = grid.GetInfo().Revision;
            slot.Put(grid, Edit.Put(crate));
            Expect(grid.GetInfo().Revision == revision && !grid.IsReachable(At(0, 0), At(2, 0)));
            crate.Cost = -1;
            Throws(() => slot.Put(grid, Edit.Put(crate)), Status.InvalidArgument, "cost");
            slot.Put(grid, Edit.Put(crate));
            slot.Remove();
            Expect(grid.GetInfo().FeatureCount == 0);
        }
    }
}
