using System.Diagnostics;
using System.Runtime.InteropServices;
using Landweave;

// What a chunk costs through C# beyond its cost through C++. Run by tools/bindings/bench.
const int Batch = 50, Rounds = 400;
var baseline = Marshal.GetDelegateForFunctionPointer<Baseline>(
    NativeLibrary.GetExport(NativeLibrary.Load(args[0]), "microseconds_per_chunk"));
using Pipeline pipeline = Pipeline.Load("overworld");

double ThroughCSharp(int row)
{
    long start = Stopwatch.GetTimestamp();
    for (int x = 0; x < Batch; x++)
    {
        using World world = pipeline.Chunk(1, x, row);
        _ = world.Tiles().Cells[0];
    }
    return Stopwatch.GetElapsedTime(start).TotalMicroseconds / Batch;
}

var pairs = Enumerable.Range(0, Rounds).Select(row => (Cpp: baseline(row, Batch), Ours: ThroughCSharp(row))).ToArray();
double Median(Func<(double Cpp, double Ours), double> of) => pairs.Select(of).Order().ElementAt(Rounds / 2);
Console.WriteLine($"C#: {Median(pair => pair.Ours):F1} us a chunk, C++ {Median(pair => pair.Cpp):F1} us, " +
    $"overhead {Median(pair => pair.Ours - pair.Cpp):F1} us (target: at most 10)");

internal delegate double Baseline(int row, int count);
