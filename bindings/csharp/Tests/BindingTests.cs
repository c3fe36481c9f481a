using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using static Wendway.Tests.Suite;

namespace Wendway.Tests
{
    internal static class BindingTests
    {
        private const BindingFlags AllFields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
        private static readonly Type[] Types = typeof(Library).Assembly.GetTypes();

        // The C tests hold this record to what the C compiler sees.
        private static string Abi => File.ReadAllText(Path.Combine(Root, "tests/interfaces/abi.txt"));

        public static void EveryFunctionOfTheHeaderIsWrapped()
        {
            var files = Directory.GetFiles(Path.Combine(Root, "bindings/csharp/Wendway"), "*.cs", SearchOption.AllDirectories);
            var source = string.Concat(files.Where(file => !file.EndsWith(".g.cs", StringComparison.Ordinal)).Select(File.ReadAllText));
            var functions = Regex.Matches(Abi, @"^ww_\w+\(", RegexOptions.Multiline).Select(match => match.Value).ToList();
            var missing = functions.Where(function => !source.Contains(function)).ToList();
            Expect(functions.Count > 150 && missing.Count == 0, string.Join(" ", missing));
        }

        // The compiler lists each method that this assembly calls, overload by overload, in one table.
        public static void EveryMethodIsCalledByATest()
        {
            const int FirstMemberReference = 0x0A000001;
            var called = new HashSet<MemberInfo>();
            for (var token = FirstMemberReference; ; token++)
            {
                try
                {
                    called.Add(typeof(Suite).Module.ResolveMember(token));
                }
                catch (ArgumentOutOfRangeException)
                {
                    break;
                }
                catch (Exception error) when (error is ArgumentException or BadImageFormatException)
                {
                    // It is generic, and has a meaning only within its caller.
                }
            }
            var classes = Types.Where(type => type.IsSubclassOf(typeof(NativeObject)) || type == typeof(Edit));
            var methods = classes.SelectMany(type => type.GetMethods().Where(method => method.DeclaringType == type)).ToList();
            var missing = methods.Where(method => !called.Contains(method)).ToList();
            Expect(methods.Count > 150 && missing.Count == 0, string.Join(", ", missing));
        }

        public static void EveryStructHasTheSizeAndOffsetsThatItHasInC()
        {
            var names = new[] { "Node GraphNode", "Edge GraphEdge", "Mesh TriangleMesh", "Time TripTime", "Point InterestPoint" }
                .Select(pair => pair.Split(' ')).ToDictionary(pair => pair[0], pair => pair[1]);
            var structs = Regex.Matches(Abi, @"^Ww(\w+)\.(\w+): .* at (\d+)", RegexOptions.Multiline).GroupBy(match => match.Groups[1].Value);
            Expect(structs.Count() > 60);
            foreach (var fields in structs)
            {
                var native = Types.Single(type => type.Name == "Ww" + fields.Key);
                var isPassedAsItIs = fields.Count() > 1 && fields.Key is not ("Edit" or "Courier" or "Place");
                var own = isPassedAsItIs ? Types.Single(type => type.Name == names.GetValueOrDefault(fields.Key, fields.Key)) : native;
                foreach (var type in new[] { native, own })
                {
                    var found = type.GetFields(AllFields).Select(field => $"{Plain(field.Name)} {Marshal.OffsetOf(type, field.Name)}");
                    Expect(found.SequenceEqual(fields.Select(field => $"{Plain(field.Groups[2].Value)} {field.Groups[3].Value}")), type.Name);
                    // C's structs have no padding, so each ends where its last field does.
                    var last = native.GetFields(AllFields).Last();
                    var lastSize = last.FieldType.IsPointer ? IntPtr.Size : Marshal.SizeOf(last.FieldType);
                    Expect(Marshal.SizeOf(type) == (int)Marshal.OffsetOf(native, last.Name) + lastSize, type.Name);
                }
            }
        }

        public static void EveryEnumHasTheValuesThatItHasInC()
        {
            var constants = Regex.Matches(Abi, @"^WW_(\w+) (\d+)", RegexOptions.Multiline);
            var members = Types.Where(type => type.IsEnum).SelectMany(type => type.GetFields(BindingFlags.Public | BindingFlags.Static));
            var known = members.Concat(typeof(PointKinds).GetFields()).Select(member => $"{Plain(member.Name)} {member.GetRawConstantValue()}").ToList();
            foreach (var constant in constants.Select(match => Plain(match.Value)).Where(constant => !Regex.IsMatch(constant, "^WW(EDIT|UNLIMITED)")))
            {
                Expect(known.Any(member => constant.EndsWith(member, StringComparison.Ordinal)), constant);
            }
        }

        public static void AnOlderLibraryIsNamed()
        {
            Throws(() => Library.CheckVersion(() => 3), Status.NotReady, "0.2.0 or later is wanted, but the library is 0.0.3");
            Expect(Library.Version == Library.WantedVersion && Library.SimulationVersion > 0);
        }

        public static void ObjectsAreDisposedInAnyOrderOrAllAtOnce()
        {
            var grid = Level("..");
            var swarm = Swarm.Create(grid);
            grid.Dispose();
            grid.Dispose();
            Throws(() => swarm.Step(1), Status.OwnerDestroyed, "destroyed");
            Library.DisposeAll();
            Throws(() => swarm.Checksum(), Status.InvalidHandle, "stale");
        }

        public static void BadInputThrowsWithTheCause()
        {
            using var grid = Level("..");
            using var swarm = Swarm.Create(grid);
            Throws(() => grid.LoadText("..\n.é"), Status.BadText, "é");
            Throws(() => grid.ShortestTime(At(0, 0), At(float.NaN, 0)), Status.InvalidArgument, "NaN");
            Throws(() => grid.SetFloors(default, 2, 2, new float[3]), Status.InvalidArgument, "costs has 3");
            Throws(() => grid.ShortestTimes(new Pair[2], null, new TripTime[1]), Status.BufferTooSmall, "times");
            Throws(() => swarm.SetSpeeds(new ulong[2], new float[1]), Status.InvalidArgument, "speeds has 1");
            Throws(() => swarm.Restore(grid.Save()), Status.BadSave, "holds a grid");
        }

        public static void AFrameMakesNoGarbage()
        {
            using var grid = Level("......\n......");
            using var swarm = Swarm.Create(grid);
            using var route = Route.Create(grid);
            var (group, slot, area, query) = (swarm.AddGroup(), new Scenes.FeatureSlot(), Area.Default, RouteQuery.Default);
            var (agents, events, points) = (new Agent[1], new SwarmEvent[8], new RoutePoint[16]);
            swarm.AddAgents(group, new[] { At(0, 0) });
            query.From = At(0, 0);
            query.To = At(5, 0);
            area.Shape.Extent = new Vec3(1, 1, 1);
            long Frames()
            {
                var before = GC.GetAllocatedBytesForCurrentThread();
                for (var frame = 0; frame < 100; frame++)
                {
                    area.Shape.Center = At(frame % 5, 1);
                    slot.Put(grid, Edit.Put(area));
                    grid.Prepare(null, 1000);
                    swarm.SetTargets(group, stackalloc[] { At(5, 0) });
                    swarm.Step(0.02);
                    swarm.PollEvents(events);
                    Expect(swarm.ListAgents(agents) == 1 && route.TryFind(query) && route.ListPoints(points) == 6);
                    Expect(!grid.TryShortestTime(At(0, 0), At(frame % 5, 1), out _));
                }
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }
            Frames();
            Expect(Frames() == 0);
        }

        private static string Plain(string name) => name.Replace("_", "").ToUpperInvariant();
    }
}
