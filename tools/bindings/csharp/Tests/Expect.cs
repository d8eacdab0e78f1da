using System.Runtime.CompilerServices;

namespace Landweave.Tests;

internal static class Expect
{
    public static void That(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = "")
    {
        if (!holds) throw new InvalidOperationException($"expected {claim}");
    }

    public static void Equal<T>(T actual, T expected) =>
        That(EqualityComparer<T>.Default.Equals(actual, expected), $"{expected}, and got {actual}");

    public static T Throws<T>(string words, Action attempt) where T : Exception
    {
        try
        {
            attempt();
        }
        catch (T error)
        {
            That(error.Message.Contains(words), $"\"{words}\" in \"{error.Message}\"");
            return error;
        }
        throw new InvalidOperationException($"expected a {typeof(T).Name} about \"{words}\"");
    }
}
