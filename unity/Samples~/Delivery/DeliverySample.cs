using UnityEngine;
using Wendway;
using Wendway.Unity;

/// <summary>Put it on the courier. It starts a timer for fetching the package and taking it to the destination.</summary>
public sealed class DeliverySample : MonoBehaviour
{
    public WendwayGrid grid;
    public Transform package;
    public Transform destination;

    private readonly DeliveryEvent[] events = new DeliveryEvent[1];
    private Deliveries deliveries;

    private void Start()
    {
        deliveries = Deliveries.Create(grid.Grid);
        using var quote = Quote.Create();
        var errand = Errand.Default;
        errand.Package = package.position.ToVec3();
        var couriers = new[] { new Courier(transform.position.ToVec3(), 5, 3) };
        var isPossible = deliveries.TryStart(errand, couriers, new[] { destination.position.ToVec3() }, quote, out _);
        Debug.Log(isPossible ? $"You have {quote.GetInfo().Timer:F0} seconds" : "There is no route");
    }

    private void Update()
    {
        deliveries.Step(Time.deltaTime);
        while (deliveries.PollEvents(events) > 0)
        {
            Debug.Log(events[0].Kind);
        }
    }

    private void OnDestroy() => deliveries?.Dispose();
}
