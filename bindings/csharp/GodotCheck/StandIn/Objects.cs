// Godot's classes say nothing of what may be null.
#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace Godot;

/// <summary>It does nothing but note how it is used, and give the answers that a test has laid ready.</summary>
public class GodotObject
{
    private readonly List<(string Signal, Callable Callable)> connections = new();
    private readonly List<(string Signal, SignalAwaiter Awaiter)> awaiters = new();

    /// <summary>As in Godot, an extension's object has the C# type of the engine's class that it extends.</summary>
    internal string ExtensionClass { get; set; }
    internal List<(string What, object[] Arguments)> Uses { get; } = new();
    internal object Answer { get; set; }

    public string GetClass() => ExtensionClass ?? GetType().Name;
    public bool IsClass(string @class) => @class == GetClass();
    public override string ToString() => GetClass();

    public Variant Call(StringName method, params Variant[] args) => Note($"call {method}", args);
    public Variant Get(StringName property) => Note($"get {property}");
    public void Set(StringName property, Variant value) => Note($"set {property}", value).Dispose();

    public Error Connect(StringName signal, Callable callable, uint flags = 0)
    {
        connections.Add((signal.Text, callable));
        return Error.Ok;
    }

    public void Disconnect(StringName signal, Callable callable) =>
        connections.Remove(connections.Single(it => it.Signal == signal.Text && it.Callable.Action.Equals(callable.Action)));

    public SignalAwaiter ToSignal(GodotObject source, StringName signal)
    {
        var awaiter = new SignalAwaiter();
        source.awaiters.Add((signal.Text, awaiter));
        return awaiter;
    }

    internal void Emit(string signal, params object[] arguments)
    {
        foreach (var connection in connections.FindAll(it => it.Signal == signal))
        {
            connection.Callable.Invoke(arguments);
        }
        foreach (var waiting in awaiters.FindAll(it => it.Signal == signal && !it.Awaiter.IsCompleted))
        {
            waiting.Awaiter.Complete(arguments);
        }
    }

    private Variant Note(string what, params Variant[] arguments)
    {
        Uses.Add((what, arguments.Select(argument => argument.Value).ToArray()));
        return new Variant(Answer);
    }
}

public class RefCounted : GodotObject { }
public class Resource : RefCounted { }
public class Mesh : Resource { }
public class NavigationMesh : Resource { }
public class NavigationPolygon : Resource { }
public class Shape2D : Resource { }
public class Shape3D : Resource { }

public class Node : GodotObject
{
    internal List<Node> Children { get; } = new();

    public StringName Name { get; set; } = "";

    public void AddChild(Node node) => Children.Add(node);
    public Node GetNode(NodePath path) => Children.Find(child => child.Name.Text == path.Text);
    public virtual void _Ready() { }
    public virtual void _PhysicsProcess(double delta) { }
}

public class Node2D : Node
{
    public Vector2 GlobalPosition { get; set; }
}

public class Node3D : Node { }

public class CharacterBody2D : Node2D
{
    public Vector2 Velocity { get; set; }

    public bool MoveAndSlide() => false;
}

[AttributeUsage(AttributeTargets.Field | AttributeTargets.Property)]
public sealed class ExportAttribute : Attribute { }

public static class ClassDB
{
    /// <summary>The extension's classes, and the class that each extends.</summary>
    internal static readonly Dictionary<string, string> Bases = new();

    public static Variant Instantiate(StringName @class) => new(Bases.ContainsKey(@class.Text) ? Make(@class.Text) : null);

    internal static GodotObject Make(string name)
    {
        string inEngine = Bases.GetValueOrDefault(name, name);
        Type type = inEngine == "Object" ? typeof(GodotObject) : Type.GetType($"Godot.{inEngine}", throwOnError: true);
        var made = (GodotObject)Activator.CreateInstance(type);
        made.ExtensionClass = Bases.ContainsKey(name) ? name : null;
        return made;
    }
}

public static class GD
{
    internal static readonly List<string> Printed = new();

    public static void Print(string what) => Printed.Add(what);

    /// <summary>It parses only an empty typed array.</summary>
    public static Variant StrToVar(string str)
    {
        Match match = Regex.Match(str, @"^Array\[(\w+)\]\(\[\]\)$");
        return match.Success ? new(new Collections.Array { ItemType = match.Groups[1].Value }) : default;
    }
}
