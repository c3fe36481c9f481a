using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Wendway.Tests
{
    /// <summary>What an assembly offers to scripts and to saved scenes, one fact a line.</summary>
    internal static class Interface
    {
        private const BindingFlags Declared =
            BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        public static IEnumerable<string> Of(Assembly assembly) =>
            assembly.GetExportedTypes().Where(IsOurs).SelectMany(type => Members(type).Concat(Headings(type)));

        private static bool IsOurs(Type type) =>
            type.Namespace is { } space && space.StartsWith("Wendway", StringComparison.Ordinal) && !space.EndsWith("Tests", StringComparison.Ordinal);

        // One for each of our classes above it too, so that a class may be put between two.
        private static IEnumerable<string> Headings(Type type)
        {
            var flags = type.IsDefined(typeof(FlagsAttribute)) ? "flags " : "";
            var above = type.IsEnum ? type.GetEnumUnderlyingType() : type.BaseType ?? typeof(object);
            do
            {
                yield return $"{flags}{type.FullName} : {Name(above)}";
                above = above.BaseType;
            }
            while (above != null && IsOurs(above));
        }

        private static IEnumerable<string> Members(Type type)
        {
            var fields = type.GetFields(Declared).Where(field => !field.IsSpecialName && (field.IsPublic || IsSerialized(field)));
            var methods = type.GetMethods(Declared).Concat<MethodBase>(type.GetConstructors()).Where(method => method.IsPublic || method.IsFamily);
            return fields.Select(Describe).Concat(methods.Select(Describe)).Select(member => $"{type.Name}.{member}");
        }

        private static bool IsSerialized(FieldInfo field) => field.CustomAttributes.Any(mark => mark.AttributeType.Name == "SerializeField");

        private static string Describe(FieldInfo field) =>
            $"{field.Name}: {Name(field.FieldType)}" + (field.IsLiteral ? $" = {field.GetRawConstantValue()}" : "");

        private static string Describe(MethodBase method)
        {
            var result = method is MethodInfo info ? Name(info.ReturnType) : "new";
            return $"{method.Name}({string.Join(", ", method.GetParameters().Select(Describe))}) -> {(method.IsStatic ? "static " : "")}{result}";
        }

        // Callers may name their arguments, so the names count too.
        private static string Describe(ParameterInfo parameter)
        {
            var way = parameter.IsOut ? "out " : parameter.IsDefined(typeof(ParamArrayAttribute)) ? "params " : "";
            var fallback = parameter.IsOptional ? $" = {parameter.RawDefaultValue ?? "default"}" : "";
            return $"{way}{Name(parameter.ParameterType)} {parameter.Name}{fallback}";
        }

        private static string Name(Type type)
        {
            if (type.IsByRef)
            {
                return Name(type.GetElementType());
            }
            return type.IsGenericType ? $"{type.Name.Split('`')[0]}<{string.Join(";", type.GetGenericArguments().Select(Name))}>" : type.Name;
        }
    }
}
