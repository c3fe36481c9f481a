using System;
using System.Collections;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Godot;
using GodotArray = Godot.Collections.Array;

namespace GodotCheck;

/// <summary>Values of the record's types, as the engine holds them and as a C# program does.</summary>
internal static class Examples
{
    private static int count;

    /// <summary>Each differs from the one before, so that arguments that changed places show.</summary>
    public static object? InEngine(string type)
    {
        if (ItemType(type) is string item)
        {
            return new GodotArray { ItemType = item, Items = { InEngine(item), InEngine(item) } };
        }
        return type switch
        {
            // Neither fits into 32 bits.
            "int" or "Nil" => (1L << 40) + ++count,
            "float" => ++count + 0.1,
            _ => Variant.Types.TryGetValue(type, out Type? known) ? Make(known) : ClassDB.Make(type),
        };
    }

    /// <summary>The value of a default, which is as <c>var_to_str</c> prints it.</summary>
    public static object? Parse(string type, string text)
    {
        if (text == "null")
        {
            return null;
        }
        if (type == "Array" || ItemType(type) is not null)
        {
            return new GodotArray { ItemType = ItemType(type) };
        }
        Type known = Variant.Types[type];
        string inside = Regex.Replace(text, @"^\w+\((.*)\)$", "$1").TrimStart('&');
        string[] items = inside.Split(", ", StringSplitOptions.RemoveEmptyEntries);
        return type switch
        {
            "Dictionary" => new Godot.Collections.Dictionary(),
            "String" => inside.Trim('"'),
            "StringName" or "NodePath" => Activator.CreateInstance(known, inside.Trim('"')),
            _ when known.IsPrimitive => Number(text, known),
            _ when known.IsArray => ArrayOf(known, items.Select(item => Number(item, known.GetElementType()!)).ToArray()),
            _ => Construct(known, parameter => Number(items[parameter.Position], parameter.ParameterType)),
        };
    }

    public static object? InCSharp(object? value, Type type)
    {
        if (value is GodotArray array && type.IsArray)
        {
            return ArrayOf(type, array.Items.Select(item => InCSharp(item, type.GetElementType()!)).ToArray());
        }
        if (value is GodotObject { ExtensionClass: not null })
        {
            return type.GetMethod("Wrap")!.Invoke(null, new[] { value });
        }
        if (type == typeof(Variant))
        {
            return new Variant(value);
        }
        return type.IsEnum ? Enum.ToObject(type, value!) : value;
    }

    /// <summary>Whether they have the same type and the same contents.</summary>
    public static bool AreSame(object? a, object? b) => a?.GetType() == b?.GetType() && (a, b) switch
    {
        (Variant x, Variant y) => AreSame(x.Value, y.Value),
        (GodotArray x, GodotArray y) => x.ItemType == y.ItemType && AreSame(x.Items, y.Items),
        (IList x, IList y) => x.Count == y.Count && Enumerable.Range(0, x.Count).All(i => AreSame(x[i], y[i])),
        (Godot.Collections.Dictionary, _) => true,
        _ => Equals(a, b),
    };

    private static string? ItemType(string type) => type.StartsWith("Array[") ? type[6..^1] : null;

    private static object Make(Type type) => type switch
    {
        _ when type == typeof(bool) => ++count % 2 == 0,
        _ when type == typeof(string) => $"text {++count}",
        { IsPrimitive: true } => Convert.ChangeType(++count % 256, type),
        { IsArray: true } => ArrayOf(type, Make(type.GetElementType()!), Make(type.GetElementType()!)),
        _ => Construct(type, parameter => Make(parameter.ParameterType)),
    };

    private static object Construct(Type type, Func<ParameterInfo, object> argument)
    {
        ConstructorInfo constructor = type.GetConstructors().Single();
        return constructor.Invoke(constructor.GetParameters().Select(argument).ToArray());
    }

    private static Array ArrayOf(Type type, params object?[] items)
    {
        Array array = Array.CreateInstance(type.GetElementType()!, items.Length);
        items.CopyTo(array, 0);
        return array;
    }

    private static object Number(string text, Type type) =>
        Convert.ChangeType(text.Replace("inf_neg", "-inf").Replace("inf", "Infinity"), type);
}
