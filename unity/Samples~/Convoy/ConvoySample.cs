using UnityEngine;
using Wendway;
using Wendway.Unity;

/// <summary>Put it above waypoints with starts and ends among them. It drives a truck along a planned route.</summary>
public sealed class ConvoySample : MonoBehaviour
{
    public Transform truck;
    public float length = 100;
    public float speed = 5;

    private Plan plan;
    private float distance;

    private void Start()
    {
        using var graph = WendwayWaypoint.Gather(transform);
        using var convoys = Convoys.Create(graph);
        var request = ConvoyRequest.Default;
        request.Length = length;
        plan = Plan.Create();
        enabled = convoys.TryPlan(request, plan);
    }

    private void Update()
    {
        distance += speed * Time.deltaTime;
        truck.position = plan.Sample(0, distance, out var heading).ToUnity();
        truck.forward = heading.ToUnity();
    }

    private void OnDestroy() => plan?.Dispose();
}
