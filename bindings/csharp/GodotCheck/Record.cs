using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace GodotCheck;

internal sealed record Argument(string Type, string? Default = null);
internal sealed record Method(string Name, List<Argument> Arguments, string Gives);
internal sealed record Property(string Name, string Type, List<string> Choices);
internal sealed record Signal(string Name, string[] Types);

/// <summary>One class of the record of what Godot sees, read without the generator's help.</summary>
internal sealed record Record(string Name, string Base)
{
    public List<Method> Methods { get; } = new();
    public List<Property> Properties { get; } = new();
    public List<Signal> Signals { get; } = new();
    public Dictionary<string, long> Constants { get; } = new();
    public bool HasDefaults { get; private set; }

    public static List<Record> Read(string path)
    {
        var classes = new Dictionary<string, Record>();
        foreach (string line in File.ReadLines(path))
        {
            if (Matches(line, @"^(\w+) extends (\w+)$", out string[] parts))
            {
                classes.Add(parts[0], new Record(parts[0], parts[1]));
            }
            else
            {
                classes[Regex.Match(line, @"(\w+)\.").Groups[1].Value].Add(line);
            }
        }
        return classes.Values.ToList();
    }

    private void Add(string line)
    {
        if (Matches(line, @"^signal \w+\.(\w+)\((.*)\)$", out string[] parts))
        {
            Signals.Add(new Signal(parts[0], Split(parts[1])));
        }
        else if (Matches(line, @"^\w+\.(\w+)\((.*)\) -> (.*)$", out parts))
        {
            Methods.Add(new Method(parts[0], Split(parts[1]).Select(type => new Argument(type)).ToList(), parts[2]));
        }
        else if (Matches(line, @"^\w+\.(\w+) argument \d+: (\S+) = (.*)$", out parts))
        {
            Methods.Single(method => method.Name == parts[0]).Arguments.Add(new Argument(parts[1], parts[2]));
        }
        else if (Matches(line, @"^\w+\.(\w+) choice \d+: (.*)$", out parts))
        {
            Properties.Single(property => property.Name == parts[0]).Choices.Add(parts[1]);
        }
        else if (Matches(line, @"^\w+\.(\w+): (\S+)", out parts))
        {
            Properties.Add(new Property(parts[0], parts[1], new()));
            HasDefaults |= line.Contains(" = ");
        }
        else if (Matches(line, @"^\w+\.(\w+) = (-?\d+)$", out parts))
        {
            Constants.Add(parts[0], long.Parse(parts[1]));
        }
        else
        {
            throw new InvalidDataException($"the record's line {line} is of no known kind");
        }
    }

    private static string[] Split(string list) => list.Split(", ", StringSplitOptions.RemoveEmptyEntries);

    private static bool Matches(string line, string pattern, out string[] parts)
    {
        Match match = Regex.Match(line, pattern);
        parts = match.Groups.Values.Skip(1).Select(group => group.Value).ToArray();
        return match.Success;
    }
}
