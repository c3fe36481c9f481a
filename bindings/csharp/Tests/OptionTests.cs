using System;
using System.Linq;
using System.Reflection;
using static Wendway.Tests.Suite;

namespace Wendway.Tests
{
    /// <summary>Option structs that are made with <c>new</c>.</summary>
    internal static class OptionTests
    {
        public static void NoneHasAFieldThatWouldPassItsDefaultsBy()
        {
            var types = typeof(Library).Assembly.GetExportedTypes().Where(type => type.GetProperty("Default") != null).ToList();
            Expect(types.Count > 25);
            foreach (var type in types)
            {
                Expect(type.GetFields(BindingFlags.Instance | BindingFlags.Public).Length == 0, type.Name);
            }
        }

        public static void AFieldThatIsNamedCountsEvenIfItIsZero()
        {
            using var grid = NavGrid.Create(new GridOptions { JumpHeight = 0 });
            grid.SetFloors(default, 3, 1, default, new[] { 0, 0.5f, 0.5f });
            var top = new Vec3(2.5f, 0.5f, 0.5f);
            Expect(!grid.IsReachable(At(0, 0), top));
            Expect(grid.IsReachable(top, At(0, 0)));
            Expect(!new HelperEdge { Enabled = false }.Enabled);
            Expect(new HelperEdge { TwoWay = true }.Enabled);
        }

        public static void OneThatIsUntouchedOrSetInPlaceWorks()
        {
            using var grid = Level("....");
            Near(grid.ShortestTime(At(0, 0), At(3, 0), new Mover()), 3);
            var crate = new Area();
            crate.Shape.Center = At(1, 0);
            crate.Shape.Extent = new Vec3(0.5f, 1, 0.5f);
            grid.AddArea(crate);
            Expect(!grid.IsReachable(At(0, 0), At(3, 0)));
            using var ofBodies = NavGrid.CreateForBodies(new[] { new Body(), new Body { Radius = 1 } });
            Near(ofBodies.GetBody(1).Radius, 0.4);
            Near(ofBodies.GetBody(2).Height, 1.8);
            using var graph = Graph.Create();
            graph.AddNodes(new GraphNode[2]);
            Expect(graph.ListNodes().Length == 2);
        }

        public static void TheListsOfAnUntouchedOneAreKept()
        {
            using var grid = Level("....");
            using var route = Route.Create(grid);
            route.Find(new RouteQuery(), null, goals: new[] { At(3, 0) });
            Near(route.GetInfo().Seconds, 3);
        }
    }
}
