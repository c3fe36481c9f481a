using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Wendway.Tests
{
    /// <summary>Runs every public static method of the classes whose names end in Tests.</summary>
    public static class Suite
    {
        internal static string Root { get; private set; } = "";

        public static int Run(string root)
        {
            Root = root;
            if (root == "--without-library")
            {
                Throws(() => NavGrid.Create(), Status.NotReady, "0.2.0 or later is wanted, but no library");
                return 0;
            }
            if (root == "--spy")
            {
                SpyCalls.Run();
                return 0;
            }
            if (root == "--interface")
            {
                var assemblies = new[] { typeof(Library).Assembly, Assembly.Load("UnityCheck") };
                Console.WriteLine(string.Join("\n", assemblies.SelectMany(Interface.Of)));
                return 0;
            }
            var tests = typeof(Suite).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToList();
            var failed = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Count - failed} passed, {failed} failed");
            return failed == 0 && tests.Count > 0 ? 0 : 1;
        }

        internal static void Expect(bool holds, string what = "", [CallerLineNumber] int line = 0)
        {
            if (!holds)
            {
                throw new InvalidOperationException($"line {line} does not hold {what}");
            }
        }

        internal static void Near(double value, double expected, [CallerLineNumber] int line = 0) =>
            Expect(Math.Abs(value - expected) < 1e-3, $"for {value}", line);

        internal static void Throws(Action call, Status status, string words, [CallerLineNumber] int line = 0)
        {
            try
            {
                call();
            }
            catch (WendwayException error)
            {
                Expect(error.Status == status && error.Message.Contains(words), error.Message, line);
                return;
            }
            Expect(false, "as nothing was thrown", line);
        }

        internal static Vec3 At(float x, float z) => new(x + 0.5f, 0, z + 0.5f);

        internal static NavGrid Level(string text)
        {
            var grid = NavGrid.Create();
            grid.LoadText(text);
            return grid;
        }

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException error)
            {
                Console.WriteLine($"{test.Name} FAILED: {error.InnerException}");
                return false;
            }
        }
    }
}
