using System.Runtime.InteropServices;

// The structs of landweave.h, field for field. The library fills in many fields that C# only reads.
#pragma warning disable CS0649

namespace Landweave.Interop;

[StructLayout(LayoutKind.Explicit)]
internal unsafe struct RawValue
{
    [FieldOffset(0)] public ValueKind Kind;
    [FieldOffset(4)] public int Count;
    [FieldOffset(8)] public byte* Key;
    [FieldOffset(24)] public long Integer;
    [FieldOffset(24)] public double Number;
    [FieldOffset(24)] public byte* Text;
    [FieldOffset(24)] public RawValue* Items;
}

internal enum ValueKind { None, Bool, Integer, Number, Text, List, Record, Reference }

internal unsafe struct RawFeature
{
    public ulong Id;
    public byte* Kind;
    public Shape Shape;
    public int PointCount, PropertyCount;
    public Cell Anchor;
    public Area Bounds;
    public Cell* Points;
    public RawValue* Properties;
}

internal unsafe struct RawSettings
{
    public int Size;
    public byte** Set;
    public Cell* MapSize;
    public byte** Plugins;
}

internal unsafe struct RawKnob
{
    public byte* Name, Doc, Value;
    public double Min, Max;
    public byte** Choices;
}

internal unsafe struct RawPipelineInfo
{
    public byte* Name;
    public Area Area;
    public int Infinite, KnobCount;
    public RawKnob* Knobs;
}

internal unsafe struct RawRequest
{
    public int Size, Threads;
    public ulong* Seed;
    public Area* Region;
    public byte** Keep;
}

internal struct RawWorldInfo
{
    public ulong Seed;
    public Area Area;
    public int Attempts, LayerCount, TileCount, MetricCount;
}

internal unsafe struct RawLayer
{
    public byte* Name;
    public void* Data;
    public nint Count;
    public Area Area;
    public LayerType Type;
}

internal unsafe struct RawTileKind
{
    public byte* Name, Glyph;
    public int Color, Walkable;
}

internal unsafe struct RawMeasure
{
    public byte* Name;
    public long Value;
}

internal unsafe struct RawExportOptions
{
    public int Size, Scale;
    public byte* Layer;
}

internal unsafe struct RawBytes
{
    public byte* Data;
    public nint Count;
}

internal unsafe struct RawStreamOptions
{
    public int Size, Threads;
    public ulong* Seed;
    public long Chunk;
    public int LoadRadius, UnloadRadius;
    public long MemoryBudget;
    public byte** Keep;
}

internal struct RawChunkEvent
{
    public ChunkEventKind Kind;
    public Status Status;
    public Cell Index;
    public nint World;
}

internal struct RawStreamInfo
{
    public ulong Seed;
    public long Chunks, Bytes, Missing, Generated;
    public int BudgetReached;
}

internal unsafe struct RawTileCost
{
    public byte* Tile;
    public double Cost;
}

internal unsafe struct RawPathRules
{
    public int Size, Diagonal;
    public byte* Layer;
    public RawTileCost* Costs;
    public nint CostCount;
    public Cell* Closed;
    public nint ClosedCount;
}

internal unsafe struct RawPath
{
    public Cell* Cells;
    public nint Count;
    public double Cost;
}
