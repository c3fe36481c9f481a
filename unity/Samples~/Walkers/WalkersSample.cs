using UnityEngine;
using Wendway;
using Wendway.Unity;

/// <summary>Put it above some waypoints, one of them a start. It sends a body wandering along them.</summary>
public sealed class WalkersSample : MonoBehaviour
{
    public Transform body;

    private readonly Walker[] walker = new Walker[1];
    private readonly WalkerEvent[] events = new WalkerEvent[1];
    private Walkers walkers;

    private void Start() => walkers = Walkers.Create(WendwayWaypoint.Gather(transform));

    private void Update()
    {
        walkers.Step(Time.deltaTime);
        while (walkers.PollEvents(events) > 0)
        {
            if (events[0].Kind == WalkerEventKind.Finished)
            {
                Debug.Log("The body has come to an end of the way");
            }
        }
        if (walkers.List(walker) == 0)
        {
            walkers.Spawn(null, 1);
            return;
        }
        body.position = walker[0].Position.ToUnity();
    }

    private void OnDestroy()
    {
        walkers?.Owner.Dispose();
        walkers?.Dispose();
    }
}
