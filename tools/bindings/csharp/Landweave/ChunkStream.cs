using Landweave.Interop;
using static Landweave.Interop.Native;

namespace Landweave;

public sealed record StreamOptions
{
    /// <summary>By default the file's seed or, if it has none, a fresh one.</summary>
    public Seed? Seed { get; init; }
    /// <summary>The side of a chunk, in cells.</summary>
    public int Chunk { get; init; } = 64;
    /// <summary>In chunks: 3 gives a square of 7 by 7.</summary>
    public int LoadRadius { get; init; } = 3;
    /// <summary>It must exceed the load radius, and by default does so by 1.</summary>
    public int? UnloadRadius { get; init; }
    /// <summary>The most bytes that finished chunks may hold.</summary>
    public long MemoryBudget { get; init; } = 256 << 20;
    /// <summary>0: one for each core but the game's own.</summary>
    public int Threads { get; init; }
    /// <summary>Layers to return in place of the file's keep.</summary>
    public IReadOnlyList<string> Keep { get; init; } = [];
}

public enum ChunkEventKind { None, Loaded, Unloaded, Failed }

/// <summary>The index counts chunks. The world of a loaded chunk is yours to dispose.</summary>
public readonly record struct ChunkEvent(ChunkEventKind Kind, Cell Index, World? World, LandweaveException? Error);

public readonly record struct StreamStats(long Chunks, long Bytes, long Missing, long Generated, bool BudgetReached);

/// <summary>Keeps the chunks around a player generated, on background threads, nearest first.</summary>
public sealed class ChunkStream : IDisposable
{
    private readonly StreamHandle handle;

    internal unsafe ChunkStream(PipelineHandle pipeline, StreamOptions options)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(options.MemoryBudget);
        using var arguments = new Arguments();
        var raw = new RawStreamOptions
        {
            Size = sizeof(RawStreamOptions),
            Threads = options.Threads,
            Seed = arguments.Optional(options.Seed?.Value),
            Chunk = options.Chunk,
            LoadRadius = options.LoadRadius,
            UnloadRadius = options.UnloadRadius ?? -1,
            MemoryBudget = options.MemoryBudget,
            Keep = arguments.Texts(options.Keep),
        };
        Check(lw_stream_open(pipeline, &raw, out handle));
        Check(lw_stream_describe(handle, out RawStreamInfo info));
        Seed = info.Seed;
    }

    public Seed Seed { get; }

    public StreamStats Stats
    {
        get
        {
            Check(lw_stream_describe(handle, out RawStreamInfo info));
            return new(info.Chunks, info.Bytes, info.Missing, info.Generated, info.BudgetReached != 0);
        }
    }

    /// <summary>Gives the player's position, in cells. Cheap enough for every frame.</summary>
    public void MoveTo(long x, long y) => Check(lw_stream_move_to(handle, x, y));

    /// <summary>Never blocks, and allocates nothing unless there is an event.</summary>
    public bool TryPoll(out ChunkEvent next) => Take(lw_stream_poll(handle, out RawChunkEvent raw), raw, out next);

    /// <summary>Blocks until the next event. False once there is nothing left to do at this position.</summary>
    public bool TryWait(out ChunkEvent next) => Take(lw_stream_wait(handle, out RawChunkEvent raw), raw, out next);

    /// <summary>The chunk at this index, yours to dispose, if the stream holds it.</summary>
    public World? Find(long x, long y)
    {
        Check(lw_stream_find(handle, x, y, out WorldHandle world));
        if (!world.IsInvalid) return new(world);
        world.Dispose();
        return null;
    }

    /// <summary>Drops the work under way, and starts no more until the next move.</summary>
    public void Cancel() => Check(lw_stream_cancel(handle));

    /// <summary>Ends the threads. The worlds that you were given stay valid.</summary>
    public void Dispose() => handle.Dispose();

    private static bool Take(Status status, in RawChunkEvent raw, out ChunkEvent next)
    {
        Check(status);
        next = new(raw.Kind, raw.Index, raw.World == 0 ? null : new World(WorldHandle.Adopt(raw.World)),
            raw.Status == Status.Ok ? null : LastError(raw.Status));
        return raw.Kind != ChunkEventKind.None;
    }
}
