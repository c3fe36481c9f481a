using System;
using System.Numerics;
using Wendway.Scenes;
using static Wendway.Tests.Suite;

namespace Wendway.Tests
{
    /// <summary>What Unity's Nav Agent leaves to this layer, alone and in a swarm.</summary>
    internal static class AgentTests
    {
        private const float Tick = 0.02f;

        public static void TheUsualTestOfArrivalHoldsOnceItHasStoppedAndNotBefore()
        {
            foreach (var isInASwarm in new[] { false, true })
            {
                foreach (var stopDistance in new[] { 0, 0.5f })
                {
                    MakeFiftyTrips(isInASwarm, stopDistance);
                }
            }
        }

        public static void ItHoldsAtTheEndOfAPartialRouteToo()
        {
            using var grid = Level("......#.");
            using var swarm = Swarm.Create(grid);
            foreach (var agent in new[] { new Navigator(grid, At(0, 0)), new Navigator(swarm, swarm.AddGroup(), At(0, 0)) })
            {
                agent.Configure(new Mover { Speed = 4 }, new FollowerOptions { StopDistance = 0 });
                agent.SetDestination(At(7, 0));
                Expect(RunUntil(() => agent.RemainingDistance <= 0, swarm, agent), agent.RemainingDistance.ToString());
                Expect(agent.Position.X > 5, agent.Position.ToString());
                Expect(agent.Status == PathStatus.Partial, agent.Status.ToString());
            }
        }

        public static void AChaseInASwarmIsNotPendingForGood()
        {
            using var grid = Yard();
            using var swarm = Swarm.Create(grid);
            using var agent = new Navigator(swarm, swarm.AddGroup(), new Vec3(-8, 0, -8));
            var pending = 0;
            for (var frame = 0; frame < 50; frame++)
            {
                agent.SetDestination(new Vec3(-8 + (0.3f * frame), 0, 8));
                pending += agent.IsPending ? 1 : 0;
                Step(swarm, agent);
            }
            Expect(pending is > 0 and < 5, pending.ToString());
        }

        public static void OneInASwarmStopsWithinReachOfADestinationThatItWasGivenWhileItWaited()
        {
            using var grid = Yard();
            using var swarm = Swarm.Create(grid);
            using var agent = new SceneAgent { Extent = new Extent { Shape = ExtentShape.Disc, Radius = 1, Reach = 2 } };
            var giant = new Vec3(5, 0, 6);
            agent.Destination = giant;
            agent.Join(swarm, swarm.AddGroup(), new Vec3(-8, 0, 6), 0);
            var navigator = agent.Navigator!;
            Expect(RunUntil(() => agent.RemainingDistance <= FollowerOptions.Default.StopDistance, swarm, navigator));
            var gap = Vector3.Distance(navigator.Position, giant) - 1 - Body.Default.Radius;
            Expect(gap is > 1 and < 2.2f, gap.ToString());
        }

        public static void TwoInASwarmPassEachOther()
        {
            using var grid = Yard();
            using var swarm = Swarm.Create(grid);
            var group = swarm.AddGroup();
            using var east = new Navigator(swarm, group, new Vec3(-5, 0, 6));
            using var west = new Navigator(swarm, group, new Vec3(5, 0, 6));
            east.SetDestination(west.Position);
            west.SetDestination(east.Position);
            var nearest = float.MaxValue;
            for (var frame = 0; frame < 400; frame++)
            {
                Step(swarm, east, west);
                nearest = MathF.Min(nearest, Vector3.Distance(east.Position, west.Position));
            }
            Expect(nearest > 1.8f * Body.Default.Radius, nearest.ToString());
            Expect(east.Position.X > 4.8f);
            Expect(west.Position.X < -4.8f);
            Throws(() => east.Save(), Status.InvalidArgument, "with that swarm");
        }

        public static void OneInASwarmTakesOrdersAndKeepsTheSpeedThatCodeGaveIt()
        {
            using var grid = Level("..........");
            using var swarm = Swarm.Create(grid);
            using var agent = new Navigator(swarm, swarm.AddGroup(), At(0, 0));
            swarm.SetSpeeds(new[] { agent.Id }, new[] { 1f });
            swarm.OrderMove(new[] { agent.Id }, At(9, 0));
            for (var frame = 0; frame < 100; frame++)
            {
                agent.Acceleration = 0;
                Step(swarm, agent);
            }
            Expect(MathF.Abs(agent.Position.X - 2.5f) < 0.15f, agent.Position.ToString());
            Near(agent.Position.X - agent.PositionBetween(0.5f).X, Tick / 2);
        }

        public static void OneAboveTheFloorIsPutOnTheGround()
        {
            using var grid = Yard();
            using var agent = new Navigator(grid, new Vec3(5, 1, 5));
            agent.Settle();
            Expect(Vector3.Distance(agent.Position, new Vector3(5, 0, 5)) < 0.01f, agent.Position.ToString());
        }

        public static void ItGoesWithATransformThatSomethingElseMoves()
        {
            using var grid = Yard();
            using var agent = new SceneAgent();
            agent.Join(grid, new Vec3(5, 0, 5));
            agent.Destination = new Vec3(8, 0, 5);
            agent.Navigator!.Step(1);
            agent.Follow(new Vec3(5, 0, 5));
            Near(agent.Navigator.Position.X, 6);
            agent.Show(agent.Navigator.Position);
            agent.Follow(new Vec3(-5, 1, 5));
            Expect(Vector3.Distance(agent.Navigator.Position, new Vector3(-5, 0, 5)) < 0.01f);
            Near(agent.RemainingDistance, 13);
        }

        public static void ItWaitsForAGridAndKeepsItsDestinationFromOneToTheNext()
        {
            using var first = Level("......");
            using var second = Level("......\n......");
            using var swarm = Swarm.Create(second);
            using var agent = new SceneAgent { Destination = At(5, 0) };
            Expect(agent.IsPending);
            Expect(float.IsPositiveInfinity(agent.RemainingDistance));
            Expect(agent.Join(first, At(0, 0)));
            Near(agent.RemainingDistance, 5);
            agent.Wait();
            agent.Destination = At(4, 0);
            Expect(!agent.Join(first, At(0, 0)));
            Near(agent.RemainingDistance, 4);
            first.Dispose();
            Expect(agent.Join(second, At(1, 0)));
            Near(agent.RemainingDistance, 3);
            Expect(agent.Join(swarm, swarm.AddGroup(), At(1, 0), 0));
            Expect(RunUntil(() => agent.RemainingDistance <= 0.1f, swarm, agent.Navigator!));
            Expect(agent.Navigator!.Position.X > 4.3f);
            agent.Join(second, At(1, 0));
            Expect(swarm.GetInfo().AgentCount == 0);
        }

        public static void ASwarmThatRefusesItSaysSoOnceAndIsAskedAgain()
        {
            using var grid = Level("..");
            using var swarm = Swarm.Create(grid);
            using var agent = new SceneAgent();
            var group = swarm.AddGroup();
            Throws(() => agent.Join(swarm, group, At(50, 0), 0), Status.OffGrid, "");
            Expect(!agent.Join(swarm, group, At(50, 0), 0));
            Expect(agent.Join(swarm, group, At(1, 0), Figure.RadiusWithin(grid, Mover.Default, 3)));
        }

        public static void OneInASwarmCarriesOnInNewCells()
        {
            using var grid = Level("..#...");
            using var swarm = Swarm.Create(grid);
            using var agent = new Navigator(swarm, swarm.AddGroup(), At(0, 0));
            agent.SetDestination(At(5, 0));
            grid.Become(Level("......"));
            Expect(RunUntil(() => agent.Position.X > 5.3f, swarm, agent));
        }

        private static void MakeFiftyTrips(bool isInASwarm, float stopDistance)
        {
            using var grid = Yard();
            using var swarm = Swarm.Create(grid);
            using var agent = isInASwarm ? new Navigator(swarm, swarm.AddGroup(), new Vec3(5, 0, 5)) : new Navigator(grid, new Vec3(5, 0, 5));
            agent.Configure(new Mover { Speed = 3.5f }, new FollowerOptions { StopDistance = stopDistance }, 8, false);
            var goals = new Vec3[50];
            grid.RandomPoints(new Scatter { Seed = 7 }, 50, null, goals);
            foreach (var goal in goals)
            {
                agent.SetDestination(goal);
                Expect(RunUntil(() => agent.RemainingDistance <= stopDistance, swarm, agent), $"{isInASwarm} {goal}");
                Expect(Vector3.Distance(agent.Position, goal) < stopDistance + 0.1f, $"{isInASwarm} {agent.Position} {goal}");
                Step(swarm, agent);
                Expect(agent.RemainingDistance <= stopDistance);
            }
        }

        private static bool RunUntil(Func<bool> isDone, Swarm swarm, Navigator agent)
        {
            for (var frame = 0; frame < 1000 && !isDone(); frame++)
            {
                Step(swarm, agent);
            }
            return isDone();
        }

        private static void Step(Swarm swarm, params Navigator[] agents)
        {
            foreach (var agent in agents)
            {
                agent.Step(Tick);
            }
            swarm.Step(Tick);
        }

        private static NavGrid Yard()
        {
            var grid = NavGrid.CreateForBodies(new[] { Body.Default });
            using var scenery = Scenery.Create();
            scenery.AddBox(new Vec3(20, 1, 20), Colliders.At(Matrix4x4.Identity, new Vec3(0, -0.5f, 0)));
            scenery.AddBox(new Vec3(2, 4, 6));
            using var job = BakeJob.Create(grid, scenery);
            job.Finish();
            return grid;
        }
    }
}
