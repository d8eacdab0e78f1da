using System.Reflection;
using Landweave.Tests;

// Runs each public method of BindingTests. A test framework would be the binding's only package.
MethodInfo[] tests = typeof(BindingTests).GetMethods(BindingFlags.Public | BindingFlags.Static);
int failures = 0;
foreach (MethodInfo test in tests)
{
    try
    {
        if (test.Invoke(null, BindingFlags.DoNotWrapExceptions, null, null, null) is Task task) await task;
    }
    catch (Exception error)
    {
        Console.Error.WriteLine($"FAILED {test.Name}: {error}");
        failures++;
    }
}
Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests passed");
return failures == 0 && tests.Length > 0 ? 0 : 1;
