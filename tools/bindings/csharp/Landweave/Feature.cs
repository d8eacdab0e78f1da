using System.Collections.ObjectModel;
using System.Runtime.InteropServices;
using System.Text;
using Landweave.Interop;

namespace Landweave;

public enum Shape { Point, Rectangle, Polyline, Polygon }

/// <summary>
/// A copy of a feature, in world coordinates. A property is a bool, a long, a double, a string, a ulong for the id of
/// another feature, an IReadOnlyList of these or an IReadOnlyDictionary of them by name.
/// </summary>
public sealed record Feature(
    ulong Id, string Kind, Shape Shape, Cell Anchor, Area Bounds, IReadOnlyList<Cell> Points,
    IReadOnlyDictionary<string, object?> Properties)
{
    /// <summary>Throws if there is no such property, or it has another type. A long may be read as a double.</summary>
    public T Get<T>(string name) => Properties.GetValueOrDefault(name) switch
    {
        T value => value,
        long whole when (double)whole is T number => number,
        null => throw new KeyNotFoundException(
            $"This {Kind} has no property \"{name}\"; it has: {string.Join(", ", Properties.Keys)}."),
        object other => throw new InvalidCastException(
            $"The property \"{name}\" of this {Kind} is a {other.GetType().Name}, not a {typeof(T).Name}."),
    };

    /// <summary>The same, with a value for a property that is absent.</summary>
    public T Get<T>(string name, T fallback) => Properties.GetValueOrDefault(name) is null ? fallback : Get<T>(name);
}

/// <summary>Copies the features of one layer, which share the texts of their kinds and keys.</summary>
internal sealed unsafe class FeatureCopier
{
    private static readonly IReadOnlyDictionary<string, object?> NoProperties = ReadOnlyDictionary<string, object?>.Empty;
    private readonly Dictionary<nint, string> names = [];

    public Feature Copy(RawFeature* raw) => new(
        raw->Id, Name(raw->Kind), raw->Shape, raw->Anchor, raw->Bounds,
        new ReadOnlySpan<Cell>(raw->Points, raw->PointCount).ToArray(),
        raw->PropertyCount == 0 ? NoProperties : RecordFrom(raw->Properties, raw->PropertyCount));

    private string Name(byte* text) =>
        CollectionsMarshal.GetValueRefOrAddDefault(names, (nint)text, out _) ??= Native.Decode(text);

    private Dictionary<string, object?> RecordFrom(RawValue* values, int count)
    {
        var record = new Dictionary<string, object?>(count);
        for (int i = 0; i < count; i++) record[Name(values[i].Key)] = ValueFrom(values + i);
        return record;
    }

    private object?[] ListFrom(RawValue* values, int count)
    {
        var list = new object?[count];
        for (int i = 0; i < count; i++) list[i] = ValueFrom(values + i);
        return list;
    }

    private object? ValueFrom(RawValue* value) => value->Kind switch
    {
        ValueKind.Bool => value->Integer != 0,
        ValueKind.Integer => value->Integer,
        ValueKind.Number => value->Number,
        ValueKind.Text => Encoding.UTF8.GetString(value->Text, value->Count),
        ValueKind.List => ListFrom(value->Items, value->Count),
        ValueKind.Record => RecordFrom(value->Items, value->Count),
        ValueKind.Reference => (ulong)value->Integer,
        _ => null,
    };
}
