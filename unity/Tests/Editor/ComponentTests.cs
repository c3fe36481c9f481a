using NUnit.Framework;
using UnityEngine;

namespace Wendway.Unity.Tests
{
    public sealed class ComponentTests
    {
        private static readonly Vector3 West = new Vector3(0.5f, 0, 0.5f);
        private static readonly Vector3 East = new Vector3(7.5f, 0, 0.5f);
        private GameObject level;
        private WendwayGrid grid;

        [SetUp]
        public void LayACorridor()
        {
            level = new GameObject("level");
            var ground = level.AddComponent<BoxCollider>();
            ground.center = new Vector3(4, -0.5f, 0.5f);
            ground.size = new Vector3(8, 1, 1);
            var ofCells = level.AddComponent<WendwayColliderGrid>();
            grid = ofCells;
            ofCells.cellSize = Vector3.one;
        }

        [TearDown]
        public void ClearUp()
        {
            Object.DestroyImmediate(level);
            Library.DisposeAll();
        }

        [Test]
        public void CollidersBakeIntoFloors()
        {
            Assert.IsTrue(grid.TryShortestTime(West, East, 2, out var seconds));
            Assert.AreEqual(3.5, seconds, 1e-3);
        }

        [Test]
        public void ABlockerCutsTheCorridor()
        {
            var crate = new GameObject("crate").AddComponent<WendwayBlocker>();
            crate.transform.SetParent(level.transform);
            crate.transform.position = new Vector3(3.5f, 0.5f, 0.5f);
            crate.Apply();
            Assert.IsTrue(!grid.TryShortestTime(West, East, 2, out _));
        }

        [Test]
        public void ACharactersCapsuleAndWhatIsBelowABlockerAreNotBaked()
        {
            Part("hero", 2.5f).AddComponent<CapsuleCollider>().gameObject.AddComponent<WendwayNavAgent>();
            var crate = Part("crate", 5.5f);
            crate.AddComponent<WendwayBlocker>().enabled = false;
            var lid = Part("lid", 5.5f);
            lid.transform.SetParent(crate.transform);
            lid.AddComponent<BoxCollider>();
            Assert.IsTrue(grid.TryShortestTime(West, East, 2, out _));
        }

        [Test]
        public void AStoredBakeOfAnotherLevelIsBakedAgain()
        {
            grid.storedBake = ScriptableObject.CreateInstance<WendwayStoredBake>();
            using (var baked = grid.BakeApart())
            {
                grid.Store(baked);
            }
            Part("wall", 3.5f).AddComponent<BoxCollider>();
            Assert.IsTrue(!grid.TryShortestTime(West, East, 2, out _));
        }

        [Test]
        public void ANavAgentFindsTheGridAndItsRoute()
        {
            var agent = new GameObject("agent").AddComponent<WendwayNavAgent>();
            agent.transform.SetParent(level.transform);
            agent.Warp(West);
            agent.destination = East;
            Assert.IsTrue(agent.pathStatus == Scenes.PathStatus.Complete);
            Assert.AreEqual(7, agent.remainingDistance, 1e-3);
        }

        [Test]
        public void AGridFromCodeMeasuresACharacterAndKeepsThatInItsStoredBake()
        {
            ((WendwayColliderGrid)grid).cellSize = Vector3.zero;
            var hero = Hero(0.25f);
            grid.storedBake = ScriptableObject.CreateInstance<WendwayStoredBake>();
            using (var baked = grid.BakeApart())
            {
                grid.Store(baked);
            }
            Object.DestroyImmediate(hero);
            Assert.AreEqual(0.25, grid.Grid.GetBody(1).Radius, 1e-6);
            Assert.AreEqual(-Physics.gravity.y, grid.Grid.GetBody(1).Gravity, 1e-6);
        }

        [Test]
        public void AnAgentBelowACapsulePutsThatOnItsFeet()
        {
            var hero = Hero(0.25f);
            hero.GetComponentsInChildren<WendwayNavAgent>()[0].Warp(East);
            Assert.AreEqual(7.5, hero.transform.position.x, 1e-3);
            Assert.AreEqual(0.8, hero.transform.position.y, 1e-2);
        }

        [Test]
        public void AnAgentWaitsWhileItsGridIsDisabled()
        {
            var agent = Part("agent", 0.5f).AddComponent<WendwayNavAgent>();
            grid.enabled = false;
            agent.destination = East;
            Assert.IsTrue(agent.pathPending);
            grid.enabled = true;
            Assert.AreEqual(7, agent.remainingDistance, 1e-3);
        }

        [Test]
        public void ASwarmReachesItsTarget()
        {
            var (swarm, arrivals) = (level.AddComponent<WendwaySwarm>(), 0);
            swarm.grid = grid;
            swarm.target = new GameObject("target").transform;
            swarm.target.SetParent(level.transform);
            swarm.target.position = East;
            swarm.Happened += happening => arrivals += happening.Kind == SwarmEventKind.Arrived ? 1 : 0;
            swarm.Spawn(new[] { West });
            swarm.Step(3);
            Assert.AreEqual(1, arrivals, 0);
        }

        private GameObject Hero(float radius)
        {
            var hero = Part("hero", 2.5f);
            var capsule = hero.AddComponent<CapsuleCollider>();
            capsule.radius = radius;
            capsule.height = 1.6f;
            var brain = Part("brain", 2.5f);
            brain.transform.SetParent(hero.transform);
            brain.AddComponent<WendwayNavAgent>();
            return hero;
        }

        private GameObject Part(string name, float x)
        {
            var part = new GameObject(name);
            part.transform.SetParent(level.transform);
            part.transform.position = new Vector3(x, 0.5f, 0.5f);
            return part;
        }
    }
}
