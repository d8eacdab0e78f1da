namespace Landweave;

/// <summary>A position in world coordinates, where y grows downwards; or the index of a chunk.</summary>
public readonly record struct Cell(long X, long Y);

/// <summary>A rectangle of cells.</summary>
public readonly record struct Area(long X, long Y, long Width, long Height)
{
    public bool Contains(Cell cell) => cell.X >= X && cell.X < X + Width && cell.Y >= Y && cell.Y < Y + Height;
}

/// <summary>A view of a layer's own memory. It is valid until its world is disposed.</summary>
public readonly ref struct Grid<T>(ReadOnlySpan<T> cells, Area area)
{
    /// <summary>In reading order, with no gaps.</summary>
    public ReadOnlySpan<T> Cells { get; } = cells;
    public Area Area { get; } = area;

    /// <summary>By world coordinates.</summary>
    public T this[long x, long y] => Row(y)[Offset(x, Area.X, Area.Width, nameof(x))];
    public T this[Cell cell] => this[cell.X, cell.Y];

    public ReadOnlySpan<T> Row(long y) =>
        Cells.Slice(Offset(y, Area.Y, Area.Height, nameof(y)) * (int)Area.Width, (int)Area.Width);

    private static int Offset(long at, long start, long length, string name) => at >= start && at < start + length
        ? (int)(at - start)
        : throw new ArgumentOutOfRangeException(name, at, $"The grid runs from {start} to {start + length - 1}.");
}
