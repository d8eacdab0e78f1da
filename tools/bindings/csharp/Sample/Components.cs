namespace Landweave.Sample;

// Plain data with no behaviour and no native memory, so any ECS can hold it.

public record struct LevelSeed(ulong Value, string ShareCode, string Hash);

/// <summary>The cells are indices into the palette, in reading order.</summary>
public record struct TileMap(byte[] Cells, Area Area, IReadOnlyList<TileKind> Palette);

public record struct Position(long X, long Y);

/// <summary>The id of the feature. It is the same each time the level is made, so a saved game can name it.</summary>
public record struct Origin(ulong Id);

public record struct Room(Area Bounds, string Role);

/// <summary>The lock is empty for a door that is open.</summary>
public record struct Door(string Lock);

public record struct Key(string Lock);

public record struct Enemy(string Type, int Level, bool Elite, bool Boss);

public record struct Affix(string Stat, double Value);

public record struct Item(string Name, string Rarity, IReadOnlyList<Affix> Affixes);

public record struct Start;

public record struct Exit;
