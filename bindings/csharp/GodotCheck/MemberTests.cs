using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;
using Godot;
using static GodotCheck.Examples;
using static GodotCheck.Program;

namespace GodotCheck;

/// <summary>Uses every member that the record gives a class through its wrapper, and looks at what reaches the engine.</summary>
internal sealed class MemberTests
{
    private const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly;

    private readonly Record record;
    private readonly Type type;
    private readonly GodotObject native;
    private readonly object wrapper;

    public MemberTests(Record record)
    {
        this.record = record;
        type = Type.GetType($"Wendway.{record.Name}", throwOnError: true)!;
        native = ClassDB.Make(record.Name);
        wrapper = InCSharp(native, type)!;
    }

    public void RunAll()
    {
        Run(record.Name, ItIsMadeAsItsOwnClass);
        Run(record.Name, ItHasNothingThatIsNotOnRecord);
        foreach (Property property in record.Properties)
        {
            Run($"{record.Name}.{property.Name}", () => ItIsReadAndWritten(property));
        }
        foreach (Method method in record.Methods.Where(method => !IsCoveredByAProperty(method)))
        {
            Run($"{record.Name}.{method.Name}", () => ItIsCalled(method));
        }
        foreach (Signal signal in record.Signals)
        {
            Run($"{record.Name}.{signal.Name}", () => ItConnectsAndDisconnects(signal));
        }
        foreach ((string name, long value) in record.Constants)
        {
            Run($"{record.Name}.{name}", () => ExpectSame(Convert.ToInt64(type.GetField(name)!.GetValue(null)), value));
        }
    }

    private void ItIsMadeAsItsOwnClass()
    {
        PropertyInfo inner = type.GetProperty("Native")!;
        ExpectSame(inner.PropertyType, native.GetType());
        // The record gives a default to each stored property of a class that scripts can make.
        Expect(type.GetConstructors().Length == 1 || !record.HasDefaults, "it has no constructor");
        foreach (ConstructorInfo constructor in type.GetConstructors())
        {
            ExpectSame(((GodotObject)inner.GetValue(constructor.Invoke(null))!).GetClass(), record.Name);
        }
    }

    private void ItHasNothingThatIsNotOnRecord()
    {
        ExpectSame(type.GetProperties(Own).Length, record.Properties.Count);
        ExpectSame(Methods().Count(), record.Methods.Count(method => !IsCoveredByAProperty(method)));
        ExpectSame(type.GetEvents(Own).Length, record.Signals.Count);
        ExpectSame(type.GetFields().Length, record.Constants.Count);
    }

    private void ItIsReadAndWritten(Property property)
    {
        PropertyInfo info = Named(type.GetProperties(Own), property.Name).Single();
        Method? setter = record.Methods.Find(method => method.Name == $"set_{property.Name}");
        Method? getter = record.Methods.Find(method => method.Name == $"get_{property.Name}");
        Expect(info.CanWrite || setter is null, "it cannot be written");
        foreach (object? value in Variations(getter?.Gives ?? property.Type))
        {
            object? inCSharp = InCSharp(value, info.PropertyType);
            ExpectSame(Use(() => info.GetValue(wrapper), value, $"get {property.Name}"), inCSharp);
            if (info.CanWrite)
            {
                Use(() => info.SetMethod!.Invoke(wrapper, new[] { inCSharp }), null, $"set {property.Name}", value);
            }
        }
        ItHasTheChoices(info.PropertyType, property.Choices);
    }

    private static void ItHasTheChoices(Type choices, List<string> onRecord)
    {
        ExpectSame(choices.IsEnum ? Enum.GetNames(choices).Length : 0, onRecord.Count);
        for (int place = 0; place < onRecord.Count; place++)
        {
            string[] parts = onRecord[place].Split(':');
            long implied = choices.IsDefined(typeof(FlagsAttribute)) ? 1L << place : place;
            FieldInfo field = Named(choices.GetFields(), parts[0]).Single();
            ExpectSame(field.GetRawConstantValue(), parts.Length == 2 ? long.Parse(parts[1]) : implied);
        }
    }

    private void ItIsCalled(Method method)
    {
        MethodInfo info = Named(Methods(), method.Name).Single();
        ParameterInfo[] parameters = info.GetParameters();
        ExpectSame(parameters.Length, method.Arguments.Count);
        bool givesNothing = method.Gives == "Nil" && info.ReturnType == typeof(void);
        foreach (object? answer in givesNothing ? new object?[] { null } : Variations(method.Gives))
        {
            object?[] sent = method.Arguments.Select(argument => InEngine(argument.Type)).ToArray();
            object?[] given = parameters.Select(it => InCSharp(sent[it.Position], it.ParameterType)).ToArray();
            object? result = Use(() => info.Invoke(wrapper, given), answer, $"call {method.Name}", sent);
            ExpectSame(result, InCSharp(answer, info.ReturnType));

            foreach (ParameterInfo parameter in parameters)
            {
                Argument argument = method.Arguments[parameter.Position];
                ExpectSame(parameter.IsOptional, argument.Default is not null);
                if (argument.Default is not null)
                {
                    sent[parameter.Position] = Parse(argument.Type, argument.Default);
                    given[parameter.Position] = parameter.DefaultValue;
                }
                else if (sent[parameter.Position] is GodotObject)
                {
                    sent[parameter.Position] = null;
                    given[parameter.Position] = null;
                }
            }
            Use(() => info.Invoke(wrapper, given), answer, $"call {method.Name}", sent);
        }
    }

    private void ItConnectsAndDisconnects(Signal signal)
    {
        EventInfo info = Named(type.GetEvents(Own), signal.Name).Concat(Named(type.GetEvents(Own), $"{signal.Name}_signal")).First();
        var heard = new List<object?[]>();
        Delegate handler = Handler(info.EventHandlerType!, heard.Add);
        object?[] arguments = signal.Types.Select(InEngine).ToArray();

        info.AddEventHandler(wrapper, handler);
        native.Emit(signal.Name, arguments);
        ExpectSame(heard.Single(), arguments);

        // Another wrapper and another delegate, as a method's name makes a new one each time.
        info.RemoveEventHandler(InCSharp(native, type), (Delegate)handler.Clone());
        native.Emit(signal.Name, arguments);
        ExpectSame(heard.Count, 1);
    }

    /// <summary>Expects the engine to be used just once, in this way, and no variant to be left behind.</summary>
    private object? Use(Func<object?> use, object? answer, string what, params object?[] arguments)
    {
        native.Uses.Clear();
        native.Answer = answer;
        int live = Variant.Live.Count;
        object? result = use();
        ExpectSame(native.Uses.Single().What, what);
        ExpectSame(native.Uses.Single().Arguments, arguments);
        Expect(Variant.Live.Count == live + (result is Variant ? 1 : 0), "a variant was not disposed of");
        return result;
    }

    /// <summary>An object may also be null, and a truth may be either.</summary>
    private static object?[] Variations(string type) => InEngine(type) switch
    {
        GodotObject example => new object?[] { example, null },
        bool => new object?[] { true, false },
        var example => new[] { example },
    };

    private static Delegate Handler(Type handler, Action<object?[]> hear)
    {
        ParameterExpression[] parameters = handler.GenericTypeArguments.Select(Expression.Parameter).ToArray();
        Expression boxed = Expression.NewArrayInit(typeof(object), parameters.Select(it => Expression.Convert(it, typeof(object))));
        return Expression.Lambda(handler, Expression.Invoke(Expression.Constant(hear), boxed), parameters).Compile();
    }

    private IEnumerable<MethodInfo> Methods() => type.GetMethods(Own).Where(method => !method.IsSpecialName);

    private bool IsCoveredByAProperty(Method method) =>
        record.Properties.Any(property => method.Name == $"get_{property.Name}" || method.Name == $"set_{property.Name}")
        && !Named(Methods(), method.Name).Any();

    private static IEnumerable<T> Named<T>(IEnumerable<T> members, string name) where T : MemberInfo =>
        members.Where(member => member.Name.Equals(name.Replace("_", "").Replace(" ", ""), StringComparison.OrdinalIgnoreCase));
}
