using System;
using System.Collections.Generic;
using System.Linq;

namespace Godot;

[AttributeUsage(AttributeTargets.GenericParameter)]
public sealed class MustBeVariantAttribute : Attribute { }

/// <summary>Stricter than Godot's: it converts no type into another, and cannot be read once it is disposed of.</summary>
public readonly struct Variant : IDisposable
{
    /// <summary>What a variant can hold besides objects, by the engine's names.</summary>
    internal static readonly Dictionary<string, Type> Types = new()
    {
        ["bool"] = typeof(bool),
        ["int"] = typeof(long),
        ["float"] = typeof(double),
        ["String"] = typeof(string),
        ["StringName"] = typeof(StringName),
        ["NodePath"] = typeof(NodePath),
        ["Vector2"] = typeof(Vector2),
        ["Vector2i"] = typeof(Vector2I),
        ["Vector3"] = typeof(Vector3),
        ["Vector3i"] = typeof(Vector3I),
        ["Rect2"] = typeof(Rect2),
        ["Rect2i"] = typeof(Rect2I),
        ["AABB"] = typeof(Aabb),
        ["Transform2D"] = typeof(Transform2D),
        ["Transform3D"] = typeof(Transform3D),
        ["Color"] = typeof(Color),
        ["Dictionary"] = typeof(Collections.Dictionary),
        ["Array"] = typeof(Collections.Array),
        ["PackedByteArray"] = typeof(byte[]),
        ["PackedInt32Array"] = typeof(int[]),
        ["PackedInt64Array"] = typeof(long[]),
        ["PackedFloat32Array"] = typeof(float[]),
        ["PackedFloat64Array"] = typeof(double[]),
        ["PackedStringArray"] = typeof(string[]),
        ["PackedVector2Array"] = typeof(Vector2[]),
        ["PackedVector3Array"] = typeof(Vector3[]),
        ["PackedColorArray"] = typeof(Color[]),
    };

    /// <summary>Those that hold something and have not been disposed of.</summary>
    internal static readonly HashSet<object> Live = new();

    private readonly object? value;
    private readonly object? ticket;

    internal Variant(object? value)
    {
        this.value = value;
        ticket = value is null ? null : new object();
        if (ticket is not null)
        {
            Live.Add(ticket);
        }
    }

    internal object? Value => ticket is null || Live.Contains(ticket) ? value : throw new ObjectDisposedException("Variant");

    public static Variant From<[MustBeVariant] T>(in T from)
    {
        RequireSupport(typeof(T));
        return from switch
        {
            Variant other => new(other.Value),
            Enum choice => new(Convert.ToInt64(choice)),
            _ => new(from),
        };
    }

    public T As<[MustBeVariant] T>() => (T)As(typeof(T))!;

    public void Dispose() => Live.Remove(ticket!);

    internal object? As(Type type)
    {
        RequireSupport(type);
        if (type == typeof(Variant))
        {
            return new Variant(Value);
        }
        if (type.IsEnum)
        {
            return Enum.ToObject(type, (long)Value!);
        }
        bool fits = Value is null ? type.IsAssignableTo(typeof(GodotObject)) : type.IsInstanceOfType(Value);
        return fits ? Value : throw new InvalidCastException($"{Value ?? "null"} is not a {type}");
    }

    private static void RequireSupport(Type type)
    {
        if (!Types.Values.Append(typeof(Variant)).Contains(type) && !type.IsEnum && !type.IsAssignableTo(typeof(GodotObject)))
        {
            throw new InvalidOperationException($"a variant cannot hold a {type}");
        }
    }
}
