using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Godot;

namespace GodotCheck;

internal static class Program
{
    private static int passed;
    private static int failed;

    /// <summary>Takes the path of the record.</summary>
    private static int Main(string[] arguments)
    {
        List<Record> classes = Record.Read(arguments[0]);
        foreach (Record record in classes)
        {
            ClassDB.Bases.Add(record.Name, record.Base);
        }
        foreach (Record record in classes)
        {
            new MemberTests(record).RunAll();
        }
        foreach (MethodInfo test in typeof(WrapperTests).GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            Run(test.Name, test.CreateDelegate<Action>());
        }
        Console.WriteLine($"{passed} passed, {failed} failed");
        return failed == 0 ? 0 : 1;
    }

    public static void Run(string name, Action test)
    {
        try
        {
            test();
            passed++;
        }
        catch (Exception error)
        {
            Console.WriteLine($"{name} failed: {error}");
            failed++;
        }
    }

    public static void Expect(bool isSo, string otherwise)
    {
        if (!isSo)
        {
            throw new InvalidOperationException(otherwise);
        }
    }

    public static void ExpectSame(object? actual, object? expected) =>
        Expect(Examples.AreSame(actual, expected), $"expected {Describe(expected)}, but got {Describe(actual)}");

    private static string Describe(object? value) => value switch
    {
        null => "null",
        Godot.Collections.Array array => $"Array[{array.ItemType}] {Describe(array.Items)}",
        IList list => $"[{string.Join(", ", list.Cast<object?>().Select(Describe))}]",
        _ => $"{value.GetType().Name} {value}",
    };
}
