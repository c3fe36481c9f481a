#nullable enable

namespace Wendway;

using System;
using System.Diagnostics.CodeAnalysis;
using Godot;

/// <summary>
/// A typed view of one of the addon's objects. It has no state of its own, so two wrappers of one object are equal.
/// </summary>
/// <typeparam name="TNative">The engine's class that the object extends.</typeparam>
public abstract class WendwayObject<TNative> where TNative : GodotObject
{
    private protected WendwayObject(GodotObject native, string className)
    {
        if (native is null)
        {
            throw new ArgumentNullException(nameof(native), $"There is no {className} to wrap.");
        }
        if (!native.IsClass(className))
        {
            string subject = native is Node node ? $"The node {node.Name}" : "The object";
            throw new ArgumentException($"{subject} is a {native.GetClass()}, not a {className}.", nameof(native));
        }
        Native = (TNative)native;
    }

    /// <summary>The object itself, with all that it inherits from the engine.</summary>
    public TNative Native { get; }

    /// <summary>Lets a wrapper go wherever Godot takes the object, as in <c>AddChild(agent)</c>.</summary>
    [return: NotNullIfNotNull("wrapper")]
    public static implicit operator TNative?(WendwayObject<TNative>? wrapper) => wrapper?.Native;

    /// <summary>Lets a wrapper go into Godot's arrays and dictionaries.</summary>
    public static implicit operator Variant(WendwayObject<TNative>? wrapper) => Variant.From<GodotObject?>(wrapper?.Native);

    /// <summary>Whether they wrap the same object.</summary>
    public static bool operator ==(WendwayObject<TNative>? a, WendwayObject<TNative>? b) => Equals(a, b);

    /// <summary>Whether they wrap different objects.</summary>
    public static bool operator !=(WendwayObject<TNative>? a, WendwayObject<TNative>? b) => !Equals(a, b);

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is WendwayObject<TNative> other && ReferenceEquals(Native, other.Native);

    /// <inheritdoc/>
    public override int GetHashCode() => Native.GetHashCode();

    /// <inheritdoc/>
    public override string ToString() => Native.ToString();
}
