using System;
using System.Linq;
using Godot;
using Wendway;
using static GodotCheck.Program;

namespace GodotCheck;

/// <summary>What all wrappers have in common, and the manual's sample.</summary>
internal static class WrapperTests
{
    public static void ANodeOfAnotherClassIsRefusedByName()
    {
        var grid = new WendwayGrid2D();
        grid.Native.Name = "Level";
        string message = Throws<ArgumentException>(() => WendwayAgent2D.Wrap(grid));
        Expect(message.StartsWith("The node Level is a WendwayGrid2D, not a WendwayAgent2D."), message);
    }

    public static void AMissingNodeIsRefused()
    {
        string message = Throws<ArgumentNullException>(() => WendwayAgent2D.Wrap(new Node().GetNode("Agent")));
        Expect(message.StartsWith("There is no WendwayAgent2D to wrap."), message);
    }

    public static void WithoutTheExtensionNothingIsMade()
    {
        ClassDB.Bases.Remove("WendwayMover", out string? inEngine);
        try
        {
            string message = Throws<InvalidOperationException>(() => new WendwayMover());
            Expect(message.StartsWith("Godot cannot make a WendwayMover."), message);
        }
        finally
        {
            ClassDB.Bases.Add("WendwayMover", inEngine!);
        }
    }

    public static void OnlyAGridMakesARoute() => ExpectSame(typeof(WendwayRoute2D).GetConstructors().Length, 0);

    public static void FlagsAreToldFromOtherChoices()
    {
        ExpectSame(typeof(WendwaySwarm2D.TechniquesEnum).IsDefined(typeof(FlagsAttribute), false), true);
        ExpectSame(typeof(WendwayPointOfInterest2D.KindEnum).IsDefined(typeof(FlagsAttribute), false), false);
    }

    public static void WrappersOfOneObjectAreEqual()
    {
        var mover = new WendwayMover();
        WendwayMover again = WendwayMover.Wrap(mover.Native);
        Expect(mover == again, "they differ");
        ExpectSame(mover.GetHashCode(), again.GetHashCode());
        Expect(mover != new WendwayMover(), "two movers are equal");
        Expect(mover != null, "it equals null");
    }

    public static void AWrapperGoesIntoAGodotArray()
    {
        var extent = new WendwayExtent();
        var extents = new Godot.Collections.Array();
        extents.Add(extent);
        ExpectSame(extents.Items.Single(), extent.Native);
    }

    public static void TheSampleChasesThePlayer()
    {
        var player = new Node2D { GlobalPosition = new Vector2(40, 8) };
        var enemy = new Enemy { Player = player };
        enemy._Ready();
        Node agent = enemy.Children.Single();
        ExpectSame(agent.GetClass(), "WendwayAgent2D");

        agent.Answer = new Vector2(80, 0);
        enemy._PhysicsProcess(1.0 / 60);
        ExpectSame(agent.Uses.Single(use => use.What == "call set_destination").Arguments.Single(), player.GlobalPosition);
        ExpectSame(enemy.Velocity, new Vector2(80, 0));

        agent.Emit("unreachable");
        ExpectSame(GD.Printed.Single(), "Where did you go?");
        agent.Emit("arrived");
        ExpectSame(GD.Printed.Last(), "Caught you!");
    }

    private static string Throws<T>(Func<object> action) where T : Exception
    {
        try
        {
            return $"nothing was thrown for {action()}";
        }
        catch (T error)
        {
            return error.Message;
        }
    }
}
