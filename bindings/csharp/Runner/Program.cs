internal static class Program
{
    private static int Main(string[] arguments)
    {
        return Wendway.Tests.Suite.Run(arguments[0]);
    }
}
