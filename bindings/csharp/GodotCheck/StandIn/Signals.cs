using System;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Godot;

public enum Error : long { Ok }

/// <summary>As in Godot, two are equal if their delegates are.</summary>
public readonly struct Callable
{
    private Callable(Delegate action) => Action = action;

    internal Delegate Action { get; }

    public static Callable From(Action action) => new(action);
    public static Callable From<T0>(Action<T0> action) => new(action);
    public static Callable From<T0, T1>(Action<T0, T1> action) => new(action);
    public static Callable From<T0, T1, T2>(Action<T0, T1, T2> action) => new(action);
    public static Callable From<T0, T1, T2, T3>(Action<T0, T1, T2, T3> action) => new(action);
    public static Callable From<T0, T1, T2, T3, T4>(Action<T0, T1, T2, T3, T4> action) => new(action);

    internal void Invoke(object?[] arguments)
    {
        Type[] types = Action.GetType().GenericTypeArguments;
        Action.DynamicInvoke(arguments.Select((argument, place) => new Variant(argument).As(types[place])).ToArray());
    }
}

public sealed class SignalAwaiter : INotifyCompletion
{
    private Action? continuation;
    private Variant[] result = Array.Empty<Variant>();

    public bool IsCompleted { get; private set; }

    public SignalAwaiter GetAwaiter() => this;
    public void OnCompleted(Action continuation) => this.continuation = continuation;
    public Variant[] GetResult() => result;

    internal void Complete(object?[] arguments)
    {
        IsCompleted = true;
        result = arguments.Select(argument => new Variant(argument)).ToArray();
        continuation?.Invoke();
    }
}
