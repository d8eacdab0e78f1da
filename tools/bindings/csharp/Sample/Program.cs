using Landweave;
using Landweave.Sample;

// Descends three floors of `roguelike`. The argument is the run's seed: a number, a share code or any words.
using Pipeline pipeline = Pipeline.Load("roguelike");
var levels = new LevelService(pipeline, Seed.Parse(args.FirstOrDefault() ?? "1"));
for (int depth = 1; depth <= 3; depth++)
{
    var entities = new EntityList();
    LevelSeed seed = await levels.EnterFloorAsync(depth, entities);
    Console.WriteLine($"floor {depth} ({seed.ShareCode}): {entities.All<Room>().Length} rooms, " +
        $"{entities.All<Enemy>().Length} enemies and {entities.All<Item>().Length} items, " +
        $"such as {entities.All<Item>().MaxBy(item => item.Affixes.Count).Name}");
}
