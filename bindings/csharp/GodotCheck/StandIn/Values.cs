// The value types of Godot's C# API, with no more than their names and constructors. Throughout the stand-in, a public
// method has the signature that Godot gives it, and what is internal is for the tests.
using System;
using System.Collections.Generic;

namespace Godot
{
    public record struct Vector2(float X, float Y);
    public record struct Vector2I(int X, int Y);
    public record struct Vector3(float X, float Y, float Z);
    public record struct Vector3I(int X, int Y, int Z);
    public record struct Rect2(float X, float Y, float Width, float Height);
    public record struct Rect2I(int X, int Y, int Width, int Height);
    public record struct Aabb(float X, float Y, float Z, float Width, float Height, float Depth);
    public record struct Color(float R, float G, float B, float A);

    // Only their identity matters here.
    public record struct Transform2D(float Mark);
    public record struct Transform3D(float Mark);

    public sealed record StringName(string Text)
    {
        public static implicit operator StringName(string from) => new(from);
        public override string ToString() => Text;
    }

    public sealed record NodePath(string Text)
    {
        public static implicit operator NodePath(string from) => new(from);
        public override string ToString() => Text;
    }
}

namespace Godot.Collections
{
    public sealed class Dictionary { }

    public sealed class Array : IDisposable
    {
        /// <summary>The engine's name for the type of its items, or null if it is not typed.</summary>
        internal string? ItemType { get; init; }
        internal List<object?> Items { get; init; } = new();

        public int Count => Items.Count;
        public Variant this[int index] => new(Items[index]);
        public void Add(Variant item) => Items.Add(item.Value);
        public void Dispose() { }
    }
}
