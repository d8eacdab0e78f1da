using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.Encodings.Web;
using System.Text.Json;

namespace Landweave.Interop;

/// <summary>Native copies of the arguments of one call.</summary>
internal sealed unsafe class Arguments : IDisposable
{
    private static readonly JsonSerializerOptions Plain = new()
    {
        Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping,
    };

    private readonly List<nint> blocks = [];

    public T* Array<T>(ReadOnlySpan<T> items) where T : unmanaged
    {
        // The zeroed item after the last ends a text or a list.
        var block = (T*)NativeMemory.AllocZeroed((nuint)items.Length + 1, (nuint)sizeof(T));
        blocks.Add((nint)block);
        items.CopyTo(new Span<T>(block, items.Length));
        return block;
    }

    public T* Optional<T>(T? value) where T : unmanaged => value is T given ? Array<T>([given]) : null;

    public byte* Text(string text, [CallerArgumentExpression(nameof(text))] string name = "")
    {
        ArgumentNullException.ThrowIfNull(text, name);
        if (text.Contains('\0')) throw new ArgumentException("The text holds a NUL character.", name);
        return Array<byte>(Encoding.UTF8.GetBytes(text));
    }

    public byte** Texts(IEnumerable<string>? texts, [CallerArgumentExpression(nameof(texts))] string name = "") =>
        (byte**)Array<nint>((texts ?? []).Select(text => (nint)Text(text, name)).ToArray());

    /// <summary>JSON is YAML, ignores the culture, and keeps a text from being read as a list or a comment.</summary>
    public byte** Knobs(IEnumerable<KeyValuePair<string, object>>? knobs) =>
        Texts(knobs?.Select(knob => $"{knob.Key}={JsonSerializer.Serialize(knob.Value, Plain)}"), nameof(knobs));

    public void Dispose()
    {
        foreach (nint block in blocks) NativeMemory.Free((void*)block);
        blocks.Clear();
    }
}
