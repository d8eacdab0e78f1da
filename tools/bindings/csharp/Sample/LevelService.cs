namespace Landweave.Sample;

/// <summary>What the service needs of an ECS: a way to make an entity from its components.</summary>
public interface IEntities
{
    void Create<T1, T2>(T1 first, T2 second);
    void Create<T1, T2, T3>(T1 first, T2 second, T3 third);
}

/// <summary>Turns the floors of one run into entities. Every decision about a level is the pipeline's.</summary>
public sealed class LevelService(Pipeline pipeline, Seed run)
{
    /// <summary>Generates in the background, and spawns on the caller's synchronization context.</summary>
    public async Task<LevelSeed> EnterFloorAsync(
        int depth, IEntities entities, IProgress<double>? progress = null, CancellationToken cancellation = default)
    {
        using World world = await GenerateFloorAsync(depth, progress, cancellation);
        return Spawn(world, entities);
    }

    /// <summary>For a game loop with no synchronization context: poll the task, and then call Spawn.</summary>
    public async Task<World> GenerateFloorAsync(
        int depth, IProgress<double>? progress = null, CancellationToken cancellation = default)
    {
        using Pipeline floor = pipeline.With(new() { Knobs = { ["depth"] = depth } });
        return await floor.GenerateAsync(run.Child(depth), progress, cancellation).ConfigureAwait(false);
    }

    /// <summary>Makes one entity for the level, and one for each feature that has a component.</summary>
    public static LevelSeed Spawn(World world, IEntities entities)
    {
        var seed = new LevelSeed(world.Seed.Value, world.Seed.Code, world.Hash);
        entities.Create(seed, new TileMap(world.Tiles().Cells.ToArray(), world.Area, world.Palette));
        foreach (Feature feature in world.Features()) Spawn(feature, entities);
        return seed;
    }

    /// <summary>Also serves for loot that is rolled during play.</summary>
    public static Item ItemFrom(Feature item) => new(
        item.Get<string>("name"), item.Get<string>("rarity"),
        item.Get<IReadOnlyList<object?>>("affixes").Cast<IReadOnlyDictionary<string, object?>>()
            .Select(affix => new Affix((string)affix["stat"]!, Convert.ToDouble(affix["value"]))).ToArray());

    private static void Spawn(Feature feature, IEntities entities)
    {
        void Place<T>(T component) =>
            entities.Create(new Origin(feature.Id), new Position(feature.Anchor.X, feature.Anchor.Y), component);

        switch (feature.Kind)
        {
            case "start": Place(new Start()); break;
            case "exit": Place(new Exit()); break;
            case "room": Place(new Room(feature.Bounds, feature.Get("role", ""))); break;
            case "door": Place(new Door(feature.Get("lock", ""))); break;
            case "key": Place(new Key(feature.Get<string>("lock"))); break;
            case "item": Place(ItemFrom(feature)); break;
            case "enemy":
                Place(new Enemy(feature.Get<string>("type"), (int)feature.Get<long>("level"),
                    feature.Get<bool>("elite"), feature.Get<bool>("boss")));
                break;
        }
    }
}
