using System.Linq;
using UnityEngine;
using Wendway;
using Wendway.Unity;

/// <summary>Fills every fourth floor with an agent, and removes each when it reaches the target.</summary>
public sealed class SwarmSample : MonoBehaviour
{
    public WendwaySwarm swarm;

    private void Start()
    {
        var grid = swarm.Level.Grid;
        swarm.Spawn(grid.ListFloors().Where((_, index) => index % 4 == 0).Select(cell => grid.PositionOf(cell).ToUnity()).ToArray());
        swarm.Happened += happening =>
        {
            if (happening.Kind == SwarmEventKind.Arrived)
            {
                swarm.Swarm.RemoveAgents(stackalloc[] { happening.Agent });
            }
        };
    }
}
