using Landweave.Interop;
using static Landweave.Interop.Native;

namespace Landweave;

/// <summary>Changes to a pipeline's file, made as it loads.</summary>
public sealed record Settings
{
    /// <summary>Values by the name of a knob, or by ID.PARAMETER.</summary>
    public Dictionary<string, object> Knobs { get; init; } = [];
    public (long Width, long Height)? Size { get; init; }
    /// <summary>Further libraries, or folders of them.</summary>
    public IReadOnlyList<string> Plugins { get; init; } = [];
}

public sealed record Request
{
    /// <summary>By default the file's seed or, if it has none, a fresh one.</summary>
    public Seed? Seed { get; init; }
    /// <summary>By default the whole of a finite map, or the window of an infinite one.</summary>
    public Area? Region { get; init; }
    /// <summary>Layers to return in place of the file's keep.</summary>
    public IReadOnlyList<string> Keep { get; init; } = [];
    /// <summary>0: one for each core.</summary>
    public int Threads { get; init; }

    public static implicit operator Request(Seed seed) => new() { Seed = seed };
    public static implicit operator Request(ulong seed) => new() { Seed = seed };
}

/// <summary>A bound is infinite where there is none.</summary>
public sealed record Knob(string Name, string Doc, string Value, double Min, double Max, IReadOnlyList<string> Choices);

/// <summary>The state is for the next roll, and for the saved game.</summary>
public sealed record Drops(IReadOnlyList<Feature> Items, string State);

/// <summary>A checked, immutable pipeline. Any number of threads may use it, and what it makes outlives it.</summary>
public sealed class Pipeline : IDisposable
{
    private const uint ProgressMilliseconds = 15;
    private readonly PipelineHandle handle;

    private unsafe Pipeline(PipelineHandle handle)
    {
        this.handle = handle;
        using Handle.Loan loan = handle.Borrow();
        Check(lw_pipeline_describe(handle, out RawPipelineInfo info));
        Name = Decode(info.Name);
        Area = info.Area;
        Infinite = info.Infinite != 0;
        Knobs = new Span<RawKnob>(info.Knobs, info.KnobCount).ToArray().Select(KnobFrom).ToArray();
    }

    public string Name { get; }
    /// <summary>What a request without a region gets.</summary>
    public Area Area { get; }
    public bool Infinite { get; }
    public IReadOnlyList<Knob> Knobs { get; }

    /// <summary>The exception lists every mistake in the file.</summary>
    public static unsafe Pipeline Load(string fileOrPreset, Settings? settings = null)
    {
        using var arguments = new Arguments();
        Check(lw_pipeline_load(arguments.Text(fileOrPreset), Copy(arguments, settings), out PipelineHandle loaded));
        return new(loaded);
    }

    /// <summary>The path names the text in errors, and other files are found relative to it.</summary>
    public static unsafe Pipeline LoadText(string yaml, Settings? settings = null, string path = "pipeline.yaml")
    {
        using var arguments = new Arguments();
        Check(lw_pipeline_load_text(
            arguments.Text(yaml), arguments.Text(path), Copy(arguments, settings), out PipelineHandle loaded));
        return new(loaded);
    }

    /// <summary>Another pipeline from the same text, with further settings.</summary>
    public unsafe Pipeline With(Settings settings)
    {
        ArgumentNullException.ThrowIfNull(settings);
        using var arguments = new Arguments();
        Check(lw_pipeline_with(handle, Copy(arguments, settings), out PipelineHandle changed));
        return new(changed);
    }

    /// <summary>A seed alone will do as the request.</summary>
    public unsafe World Generate(Request? request = null)
    {
        using var arguments = new Arguments();
        Check(lw_generate(handle, Copy(arguments, request), out WorldHandle world));
        return new(world);
    }

    /// <summary>x and y count chunks of this size.</summary>
    public World Chunk(Seed seed, long x, long y, int size = 64)
    {
        Check(lw_generate_chunk(handle, seed.Value, x, y, size, out WorldHandle world));
        return new(world);
    }

    /// <summary>Generates in the background. Progress never falls, and ends at 1.</summary>
    public async Task<World> GenerateAsync(
        Request? request = null, IProgress<double>? progress = null, CancellationToken cancellation = default)
    {
        cancellation.ThrowIfCancellationRequested();
        using JobHandle job = Start(request);
        using CancellationTokenRegistration link = cancellation.Register(() => Check(lw_job_cancel(job)));
        return await Task.Factory.StartNew(
            () => Finish(job, progress, cancellation), cancellation, TaskCreationOptions.LongRunning,
            TaskScheduler.Default).ConfigureAwait(false);
    }

    /// <summary>Starts the threads that keep the chunks around a player generated.</summary>
    public ChunkStream Stream(StreamOptions? options = null) => new(handle, options ?? new());

    /// <summary>Rolls on a pipeline such as examples/loot. Keep the seed the same, and pass the last state.</summary>
    public unsafe Drops RollLoot(Seed seed, string state = "", IReadOnlyDictionary<string, object>? knobs = null)
    {
        using var arguments = new Arguments();
        Check(lw_roll_loot(
            handle, seed.Value, arguments.Text(state), arguments.Knobs(knobs), out WorldHandle rolled, out byte* next));
        using var drops = new World(rolled);
        return new(drops.Features(), Decode(next));
    }

    public void Dispose() => handle.Dispose();

    private unsafe JobHandle Start(Request? request)
    {
        using var arguments = new Arguments();
        Check(lw_job_start(handle, Copy(arguments, request), out JobHandle job));
        return job;
    }

    private static World Finish(JobHandle job, IProgress<double>? progress, CancellationToken cancellation)
    {
        for (double share = 0; progress != null && share < 1;)
        {
            Check(lw_job_progress(job, ProgressMilliseconds, out share));
            cancellation.ThrowIfCancellationRequested();
            progress.Report(share);
        }
        Status status = lw_job_result(job, out WorldHandle world);
        if (status == Status.Cancelled) cancellation.ThrowIfCancellationRequested();
        Check(status);
        return new(world);
    }

    private static unsafe Knob KnobFrom(RawKnob raw)
    {
        var choices = new List<string>();
        for (byte** choice = raw.Choices; *choice != null; choice++) choices.Add(Decode(*choice));
        return new(Decode(raw.Name), Decode(raw.Doc), Decode(raw.Value), raw.Min, raw.Max, choices);
    }

    private static unsafe RawSettings* Copy(Arguments arguments, Settings? settings) =>
        settings is null ? null : arguments.Optional<RawSettings>(new RawSettings
        {
            Size = sizeof(RawSettings),
            Set = arguments.Knobs(settings.Knobs),
            MapSize = arguments.Optional<Cell>(settings.Size is var (width, height) ? new Cell(width, height) : null),
            Plugins = arguments.Texts(settings.Plugins),
        });

    private static unsafe RawRequest* Copy(Arguments arguments, Request? request) =>
        request is null ? null : arguments.Optional<RawRequest>(new RawRequest
        {
            Size = sizeof(RawRequest),
            Threads = request.Threads,
            Seed = arguments.Optional(request.Seed?.Value),
            Region = arguments.Optional(request.Region),
            Keep = arguments.Texts(request.Keep),
        });
}
