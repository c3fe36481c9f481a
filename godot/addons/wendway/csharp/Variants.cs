#nullable enable

namespace Wendway;

using System;
using Godot;

/// <summary>
/// The wrappers' calls and conversions. Each disposes of the variants that it is given, as the engine's copy of an array
/// would otherwise stay until the garbage collector had run.
/// </summary>
internal static class Variants
{
    /// <summary>The C# object holds a reference of its own, so a <c>RefCounted</c> outlives the variant.</summary>
    public static GodotObject Instantiate(string className) =>
        Take<GodotObject?>(ClassDB.Instantiate(className))
        ?? throw new InvalidOperationException($"Godot cannot make a {className}. Has the Wendway extension loaded?");

    public static Variant Call(GodotObject target, StringName method, params Variant[] arguments)
    {
        Variant result = target.Call(method, arguments);
        foreach (Variant argument in arguments)
        {
            argument.Dispose();
        }
        return result;
    }

    public static void Set(GodotObject target, StringName property, Variant value)
    {
        target.Set(property, value);
        value.Dispose();
    }

    public static T Take<[MustBeVariant] T>(Variant variant)
    {
        T value = variant.As<T>();
        variant.Dispose();
        return value;
    }

    public static T? TakeWrapper<T>(Variant variant, Func<GodotObject, T> wrap) where T : class
    {
        GodotObject? native = Take<GodotObject?>(variant);
        return native is null ? null : wrap(native);
    }

    public static T[] TakeArray<T>(Variant variant, Func<Variant, T> take)
    {
        using var array = Take<Godot.Collections.Array>(variant);
        var items = new T[array.Count];
        for (int i = 0; i < items.Length; i++)
        {
            items[i] = take(array[i]);
        }
        return items;
    }

    /// <summary>
    /// The extension refuses an array that the engine does not know to be typed. C# has no constructor that names the type of
    /// the items as the engine does, so the empty array is parsed.
    /// </summary>
    public static Variant TypedArray<T>(string itemType, T[] items, Func<T, Variant> convert)
    {
        ArgumentNullException.ThrowIfNull(items);
        using var array = Take<Godot.Collections.Array>(GD.StrToVar($"Array[{itemType}]([])"));
        foreach (T item in items)
        {
            using Variant variant = convert(item);
            array.Add(variant);
        }
        return Variant.From(array);
    }
}
