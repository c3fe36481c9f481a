using System.Linq;
using static Wendway.Tests.Suite;

namespace Wendway.Tests
{
    /// <summary>The methods that are written by hand, with values that no two arguments share.</summary>
    internal static class ConvenienceTests
    {
        private static Mover At2()
        {
            var mover = Mover.Default;
            mover.Speed = 2;
            return mover;
        }

        public static void TextAndArraysLandWhereTheyAreTold()
        {
            using var grid = NavGrid.Create();
            grid.LoadText("x", new Cell(7, 0, 9), new[] { new Symbol { Character = 'x', Cost = 3, Tags = 5 } });
            Expect(grid.GetFloor(new Cell(7, 0, 9)) is { Cost: 3, Tags: 5 });
            grid.SetFloors(new Cell(1, 0, 2), 2, 1, new[] { 2f, 4f }, new[] { 0.25f, 0.5f }, new[] { 8u, 16u });
            Expect(grid.GetFloor(new Cell(2, 0, 2)) is { Cost: 4, Tags: 16, Position: { Y: 0.5f } });
        }

        public static void TrianglesBakeWithTheirOwnCostsTagsAndWinding()
        {
            using var grid = NavGrid.Create();
            var (vertices, options) = (new[] { new Vec3(0, 0, 0), new Vec3(4, 0, 0), new Vec3(0, 2, 4) }, BakeOptions.Default);
            grid.Bake(vertices, new uint[] { 0, 1, 2 }, options, clockwise: true, new[] { 3f }, new[] { 6u });
            Expect(grid.GetFloor(default) is { Cost: 3, Tags: 6 });
            options.MaxSlope = 10;
            grid.Bake(vertices, options: options, clockwise: true);
            Expect(grid.ListFloors().Length == 0);
            using var scenery = Scenery.Create();
            scenery.AddMesh(vertices, new uint[] { 0, 1, 2 }, null, isTwoSided: false, clockwise: true, new[] { 5f }, new[] { 9u });
            using var job = BakeJob.Create(grid, scenery);
            job.Finish();
            Expect(grid.GetFloor(default) is { Cost: 5, Tags: 9 });
        }

        public static void EachKindOfEditDoesItsOwnWork()
        {
            using var grid = Level("....");
            var (fence, deck, ids) = (Fence.Default, ExtraFloor.Default, new ulong[6]);
            fence.ToCell = new Cell(1, 0, 0);
            deck.Shape.Center = At(9, 0);
            deck.Shape.Extent = new Vec3(1, 0, 1);
            var edits = new[]
            {
                Edit.SetFloor(new Cell(2, 0, 0), 0.5f, 3, 7), Edit.RemoveFloor(new Cell(3, 0, 0)), Edit.SetBlock(new Cell(5, 0, 0), 2, 9),
                Edit.SetBlock(new Cell(7, 0, 0)), Edit.Put(fence), Edit.Put(deck),
            };
            grid.ApplyEdits(edits, ids);
            grid.ApplyEdits(new[] { Edit.RemoveBlock(new Cell(7, 0, 0)) });
            Expect(grid.GetFloor(new Cell(2, 0, 0)) is { Cost: 3, Tags: 7, Position: { Y: 0.5f } });
            Expect(grid.GetFloor(new Cell(5, 1, 0)) is { Cost: 2, Tags: 9 });
            Expect(grid.ListFloors().Select(cell => cell.X).SequenceEqual(new[] { 0, 1, 2, 5, 9 }));

            var (pairs, reachable) = (new[] { new Pair { From = At(0, 0), To = At(1, 0) }, new Pair { From = At(0, 0), To = At(9, 0) } }, new bool[2]);
            grid.PreviewEdits(new[] { Edit.RemoveFeature(ids[4]) }, pairs, reachable, At2());
            Expect(reachable[0] && !reachable[1] && !grid.IsReachable(At(0, 0), At(1, 0)));
        }

        public static void RoutesAndFieldsTellStartsFromGoals()
        {
            using var grid = Level(".........#.");
            using var route = Route.Create(grid);
            var (query, many) = (RouteQuery.Default, new[] { At(3, 0), At(6, 0) });
            query.From = At(0, 0);
            query.To = At(8, 0);
            route.Find(query, At2(), starts: many);
            Expect(route.GetInfo() is { Chosen: 1, Seconds: 1 });
            Expect(route.TryFind(query, At2(), goals: many) && route.GetInfo() is { Chosen: 0, Seconds: 1.5 });
            Expect(!route.TryFind(query, goals: new[] { At(10, 0) }));
            route.Start(query, starts: many);
            Expect(route.GetInfo().Seconds == 1.5 && route.Advance(Library.Unlimited) && route.GetInfo().Seconds == 2);

            using var field = Field.Create(grid);
            field.Start(FieldQuery.Default, many, At2());
            Near(field.TimeAt(At(0, 0)), 1.5);
            field.StartWithTimes(FieldQuery.Default, new[] { At(0, 0), At(1, 0) }, new[] { 7, 4.0 }, At2());
            Near(field.TimeAt(At(0, 0)), 4.5);
        }

        public static void AQuoteTellsFreeFromCarryingAndCouriersFromDestinations()
        {
            using var grid = Level(".........#.");
            using var deliveries = Deliveries.Create(grid);
            using var quote = Quote.Create();
            var (errand, destinations) = (Errand.Default, new[] { At(10, 0), At(8, 0), At(5, 0) });
            var couriers = new[] { new Courier(At(8, 0), 1, 1), new Courier(At(0, 0), 4, 0.5f) };
            errand.Package = At(2, 0);
            deliveries.Quote(errand, couriers, destinations, quote);
            Expect(quote.GetInfo() is { Courier: 1, Destination: 2, FetchSeconds: 0.5, CarrySeconds: 6 });
            Expect(deliveries.TryStart(errand, couriers, destinations, quote, out var id) && deliveries.GetState(id).SecondsLeft == 16.5);
            Expect(!deliveries.TryStart(errand, couriers, new[] { At(10, 0) }, quote, out _));
        }

        public static void NodesKeepTheirNamesAndAConvoyPassesThem()
        {
            using var graph = Graph.Create();
            var (node, edge, request) = (GraphNode.Default, GraphEdge.Default, ConvoyRequest.Default);
            var ids = new[] { "a", "b", "c" }.Select(name => graph.AddNode(node, name)).ToArray();
            node.Position = new Vec3(3, 0, 4);
            graph.SetNode(ids[1], node, "bridge");
            foreach (var (from, to) in new[] { (0, 1), (1, 2), (0, 2) })
            {
                edge.From = ids[from];
                edge.To = ids[to];
                graph.AddEdge(edge);
            }
            using var convoys = Convoys.Create(graph);
            using var plan = Plan.Create();
            request.Start = ids[0];
            request.End = ids[2];
            request.Length = 1;
            convoys.Plan(request, plan, new[] { ids[1] });
            Expect(plan.ListRoutes()[0].Length == 10 && ids.Select(graph.GetNodeName).SequenceEqual(new[] { "a", "bridge", "c" }));
        }
    }
}
