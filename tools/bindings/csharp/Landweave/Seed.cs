using System.Globalization;
using Landweave.Interop;
using static Landweave.Interop.Native;

namespace Landweave;

/// <summary>The 64 bits that decide a world.</summary>
public readonly record struct Seed(ulong Value)
{
    /// <summary>LW- and groups of letters and digits, the last of which checks the rest.</summary>
    public unsafe string Code
    {
        get
        {
            byte* code = stackalloc byte[TextSize];
            Check(lw_seed_code(Value, code));
            return Decode(code);
        }
    }

    public static implicit operator Seed(ulong value) => new(value);

    /// <summary>Reads a whole number, a share code or any other words.</summary>
    public static unsafe Seed Parse(string text)
    {
        using var arguments = new Arguments();
        Check(lw_seed_parse(arguments.Text(text), out ulong seed));
        return seed;
    }

    /// <summary>An unrelated seed for a part of the game.</summary>
    public unsafe Seed Child(string name)
    {
        using var arguments = new Arguments();
        Check(lw_seed_child(Value, arguments.Text(name), out ulong child));
        return child;
    }

    public Seed Child(long number) => Child(number.ToString(CultureInfo.InvariantCulture));

    public override string ToString() => Value.ToString(CultureInfo.InvariantCulture);
}
