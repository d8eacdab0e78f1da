using Landweave.Interop;
using static Landweave.Interop.Native;

namespace Landweave;

public enum LayerType { Tiles, Field, Ids, Features }

public sealed record LayerInfo(string Name, LayerType Type);

/// <summary>The colour is 0xRRGGBB.</summary>
public sealed record TileKind(string Name, int Color, string Glyph, bool Walkable);

/// <summary>How a walker moves. By default it steps up, down, left and right over walkable tiles.</summary>
public sealed record PathRules
{
    public string Layer { get; init; } = "terrain";
    public bool Diagonal { get; init; }
    /// <summary>By the name of a tile. A cost opens one that is not walkable, and infinity closes one that is.</summary>
    public Dictionary<string, double> Costs { get; init; } = [];
    /// <summary>Cells that are shut whatever their tile, such as locked doors.</summary>
    public IReadOnlyList<Cell> Closed { get; init; } = [];
}

/// <summary>A cheapest path, with both ends included.</summary>
public sealed record Route(IReadOnlyList<Cell> Cells, double Cost);

/// <summary>
/// An immutable rectangle of a world. Dispose it, and use no grid of it afterwards. Once it has given out a grid, the
/// garbage collector no longer frees it.
/// </summary>
public sealed unsafe class World : IDisposable
{
    private readonly WorldHandle handle;
    private readonly RawWorldInfo info;
    private LayerInfo[]? layers;
    private TileKind[]? palette;
    private Dictionary<string, long>? metrics;

    internal World(WorldHandle handle)
    {
        this.handle = handle;
        Check(lw_world_describe(handle, out info));
    }

    public Seed Seed => info.Seed;
    public Area Area => info.Area;
    public int Attempts => info.Attempts;

    /// <summary>The hash that `landweave run --json` prints.</summary>
    public string Hash
    {
        get
        {
            byte* digits = stackalloc byte[TextSize];
            Check(lw_world_hash(handle, digits));
            return Decode(digits);
        }
    }

    public IReadOnlyList<LayerInfo> Layers => layers ??= Each(info.LayerCount, index =>
    {
        Check(lw_world_layer_at(handle, index, out RawLayer layer));
        return new LayerInfo(Decode(layer.Name), layer.Type);
    });

    /// <summary>The cells of a tiles layer are indices into this.</summary>
    public IReadOnlyList<TileKind> Palette => palette ??= Each(info.TileCount, index =>
    {
        Check(lw_world_tile_at(handle, index, out RawTileKind tile));
        return new TileKind(Decode(tile.Name), tile.Color, Decode(tile.Glyph), tile.Walkable != 0);
    });

    public IReadOnlyDictionary<string, long> Metrics => metrics ??= new(Each(info.MetricCount, index =>
    {
        Check(lw_world_metric_at(handle, index, out RawMeasure metric));
        return KeyValuePair.Create(Decode(metric.Name), metric.Value);
    }));

    /// <summary>The index of a tile in the palette.</summary>
    public byte Tile(string name)
    {
        using var arguments = new Arguments();
        Check(lw_world_find_tile(handle, arguments.Text(name), out byte index));
        return index;
    }

    public Grid<byte> Tiles(string layer = "terrain") => Lend<byte>(layer, LayerType.Tiles);
    public Grid<float> Field(string layer) => Lend<float>(layer, LayerType.Field);
    public Grid<uint> Ids(string layer) => Lend<uint>(layer, LayerType.Ids);

    /// <summary>Copies, which outlive the world.</summary>
    public IReadOnlyList<Feature> Features(string layer)
    {
        RawLayer found = Find(layer, LayerType.Features);
        var copier = new FeatureCopier();
        return Each((int)found.Count, index => copier.Copy(((RawFeature**)found.Data)[index]));
    }

    /// <summary>The features of every layer.</summary>
    public IReadOnlyList<Feature> Features() =>
        Layers.Where(layer => layer.Type == LayerType.Features).SelectMany(layer => Features(layer.Name)).ToArray();

    /// <summary>Null if either end is shut or nothing joins them.</summary>
    public Route? FindPath(Cell from, Cell to, PathRules? rules = null)
    {
        rules ??= new();
        using var arguments = new Arguments();
        RawTileCost[] costs =
            [.. rules.Costs.Select(cost => new RawTileCost { Tile = arguments.Text(cost.Key), Cost = cost.Value })];
        Cell[] closed = [.. rules.Closed];
        var raw = new RawPathRules
        {
            Size = sizeof(RawPathRules),
            Diagonal = rules.Diagonal ? 1 : 0,
            Layer = arguments.Text(rules.Layer),
            Costs = arguments.Array<RawTileCost>(costs),
            CostCount = costs.Length,
            Closed = arguments.Array<Cell>(closed),
            ClosedCount = closed.Length,
        };
        Check(lw_find_path(handle, &from, &to, &raw, out RawPath path));
        try
        {
            return path.Count == 0 ? null : new(new Span<Cell>(path.Cells, (int)path.Count).ToArray(), path.Cost);
        }
        finally
        {
            lw_path_free(&path);
        }
    }

    /// <summary>The extension picks the format. The scale is the pixels for each cell of a picture.</summary>
    public void Save(string path, string layer = "", int scale = 0)
    {
        using var arguments = new Arguments();
        Check(lw_world_save(handle, arguments.Text(path), ExportOptions(arguments, layer, scale)));
    }

    /// <summary>The bytes of a format that is a single file, such as "png" or "json".</summary>
    public byte[] Export(string format, string layer = "", int scale = 0)
    {
        using var arguments = new Arguments();
        Check(lw_world_export(handle, arguments.Text(format), ExportOptions(arguments, layer, scale), out var bytes));
        try
        {
            return new Span<byte>(bytes.Data, checked((int)bytes.Count)).ToArray();
        }
        finally
        {
            lw_bytes_free(&bytes);
        }
    }

    public void Dispose() => handle.Dispose();

    private static RawExportOptions* ExportOptions(Arguments arguments, string layer, int scale) =>
        arguments.Optional<RawExportOptions>(
            new RawExportOptions { Size = sizeof(RawExportOptions), Scale = scale, Layer = arguments.Text(layer) });

    private T[] Each<T>(int count, Func<int, T> read)
    {
        using Handle.Loan loan = handle.Borrow();
        return Enumerable.Range(0, count).Select(read).ToArray();
    }

    private RawLayer Find(string layer, LayerType type)
    {
        using var arguments = new Arguments();
        Check(lw_world_layer(handle, arguments.Text(layer), type, out RawLayer found));
        return found;
    }

    private Grid<T> Lend<T>(string layer, LayerType type) where T : unmanaged
    {
        handle.Lent = true;
        RawLayer found = Find(layer, type);
        return new(new ReadOnlySpan<T>(found.Data, (int)found.Count), found.Area);
    }
}
