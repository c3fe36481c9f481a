using UnityEngine;
using Wendway.Unity;

/// <summary>Scatters footprints between the points of interest below a grid, more where more people walked.</summary>
public sealed class DesireSample : MonoBehaviour
{
    public WendwayGrid grid;
    public GameObject footprint;

    private void Start()
    {
        using var paths = WendwayPointOfInterest.Gather(grid);
        foreach (var wear in paths.ListWear())
        {
            if (Random.value < wear.Normalised)
            {
                Instantiate(footprint, transform).transform.position = grid.Grid.PositionOf(wear.Cell).ToUnity();
            }
        }
    }
}
