using System.Diagnostics;
using System.Globalization;
using System.Runtime.CompilerServices;
using System.Text.Json.Nodes;
using Landweave.Sample;
using static Landweave.Tests.Expect;

namespace Landweave.Tests;

/// <summary>Run by tools/bindings/test, with `landweave` on the PATH.</summary>
internal static class BindingTests
{
    private static readonly Pipeline Dungeon = Pipeline.Load("dungeon");
    private static readonly Pipeline Overworld = Pipeline.Load("overworld");

    public static void HashesAndMetricsEqualThePrograms()
    {
        JsonNode report = RunProgram("roguelike", "--seed", "zwei Wörter", "--set", "depth=4", "--size", "70x50");
        using var pipeline = Pipeline.Load("roguelike", new() { Knobs = { ["depth"] = 4 }, Size = (70, 50) });
        using World world = pipeline.Generate(Seed.Parse("zwei Wörter"));
        Equal(world.Hash, (string?)report["hash"]);
        Equal(world.Seed.Code, (string?)report["code"]);
        Equal(world.Attempts, (int)report["attempts"]!);
        Equal(world.Metrics["bsp.rooms"], (long)report["metrics"]!["bsp.rooms"]!);
    }

    public static void AChunkEqualsTheProgramsRegion()
    {
        const long Far = 1L << 39;
        JsonNode report = RunProgram("overworld", "--seed", $"{ulong.MaxValue}", "--region", $"-64,{Far},64,64");
        using World chunk = Overworld.Chunk(ulong.MaxValue, -1, Far / 64);
        using World region = Overworld.Generate(new() { Seed = ulong.MaxValue, Region = new(-64, Far, 64, 64) });
        Equal(chunk.Hash, (string?)report["hash"]);
        Equal(region.Hash, chunk.Hash);
        Equal(chunk.Tiles()[-1, Far + 2], chunk.Tiles().Cells[2 * 64 + 63]);
    }

    public static void LayersAndFeaturesEqualTheWorldFile()
    {
        using var pipeline = Pipeline.Load("roguelike");
        using World world = pipeline.Generate(3);
        JsonNode layers = JsonNode.Parse(world.Export("json"))!["layers"]!;
        That(world.Tiles().Cells.SequenceEqual(layers["terrain"]!["data"]!.AsArray().GetValues<byte>().ToArray()));
        That(world.Field("distance").Cells.SequenceEqual(
            layers["distance"]!["data"]!.AsArray().GetValues<float>().ToArray()));
        Equal(world.Palette[world.Tile("wall")], new TileKind("wall", 0x2b2833, "#", false));
        JsonNode written = layers["navmesh"]!["items"]![5]!;
        Feature polygon = world.Features("navmesh")[5];
        Equal($"{polygon.Id:x16}", (string?)written["id"]);
        Equal(polygon.Points[2], new Cell((long)written["points"]![2]![0]!, (long)written["points"]![2]![1]!));
        Equal($"{polygon.Get<IReadOnlyList<object?>>("neighbours")[0]:x16}",
            (string?)written["properties"]!["neighbours"]![0]);
    }

    public static void AGridSurvivesTheCollectionOfItsWorld()
    {
        Grid<byte> tiles = TilesOfAForgottenWorld();
        byte[] expected = tiles.Cells.ToArray();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        for (ulong seed = 2; seed < 10; seed++) Overworld.Chunk(seed, 0, 0).Dispose();
        That(tiles.Cells.SequenceEqual(expected));
    }

    public static void KnobsIgnoreTheCulture()
    {
        var commas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        commas.NumberFormat.NumberDecimalSeparator = ",";
        CultureInfo.CurrentCulture = commas;
        using Pipeline changed = Dungeon.With(new() { Knobs = { ["loops"] = 0.75 } });
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        Knob loops = changed.Knobs.Single(knob => knob.Name == "loops");
        Equal((loops.Value, loops.Min, loops.Max), ("0.75", 0, 1));
    }

    public static async Task ATaskGivesTheSameWorldAndReportsProgress()
    {
        var shares = new Shares();
        using World later = await Overworld.GenerateAsync(5, shares);
        using World now = Overworld.Generate(5);
        Equal(later.Hash, now.Hash);
        That(shares.SequenceEqual(shares.Order()) && shares[^1] == 1);
    }

    public static void ATaskIsCancelledByItsToken()
    {
        // Seconds of work in little memory.
        const string Step = "use: noise, out: h, where: h > -9, with: {octaves: 8, frequency: 0.3, type: cellular}";
        string passes = string.Concat(Enumerable.Range(0, 200).Select(i => $", {{id: n{i}, {Step}}}"));
        using var slow = Pipeline.LoadText($"landweave: 1\nsize: [4096, 4096]\npasses: [{{use: noise, out: h}}{passes}]");
        using var source = new CancellationTokenSource(20);
        Task<World> task = slow.GenerateAsync(new() { Threads = 1 }, cancellation: source.Token);
        Throws<OperationCanceledException>("", () => task.GetAwaiter().GetResult());
        That(task.IsCanceled);
    }

    public static void AStreamFollowsThePlayer()
    {
        using ChunkStream stream = Overworld.Stream(new() { Seed = 7, Chunk = 32, LoadRadius = 1 });
        var chunks = new HashSet<Cell>();
        foreach (long x in new[] { -1, 10_000 })
        {
            stream.MoveTo(x, 0);
            while (stream.TryWait(out ChunkEvent next))
            {
                That(next.Kind == ChunkEventKind.Loaded ? chunks.Add(next.Index) : chunks.Remove(next.Index));
                using World? world = next.World;
                using World twin = Overworld.Chunk(7, next.Index.X, next.Index.Y, 32);
                Equal(world?.Hash, next.Kind == ChunkEventKind.Loaded ? twin.Hash : null);
            }
        }
        using World? held = stream.Find(312, 0);
        Equal((chunks.Count, stream.Stats.Chunks, stream.Stats.Generated, held?.Area.X), (9, 9, 18, 9984));
        That(stream.Find(0, 0) is null && !stream.TryPoll(out _));
    }

    public static void AFailedChunkCarriesItsError()
    {
        using ChunkStream stream = Overworld.Stream(new() { LoadRadius = 0, MemoryBudget = 100 });
        stream.MoveTo(0, 0);
        That(stream.TryWait(out ChunkEvent next) && next.Error!.Message.Contains("memory budget is 100"));
    }

    public static void APathIsAsLongAsTheGuaranteeMeasured()
    {
        using World world = Dungeon.Generate(1);
        Cell Find(string kind) => world.Features("spawns").Single(feature => feature.Kind == kind).Anchor;
        Route route = world.FindPath(Find("start"), Find("exit"))!;
        Equal((route.Cells[^1], route.Cost), (Find("exit"), world.Metrics["path.length"]));
        That(world.FindPath(Find("start"), Find("exit"), new() { Costs = { ["wall"] = 1 } })!.Cost < route.Cost);
        That(world.FindPath(Find("start"), Find("exit"), new() { Closed = [Find("exit")] }) is null);
    }

    public static void LootCarriesOnFromASavedState()
    {
        using var loot = Pipeline.Load("examples/loot");
        Drops Roll(string state, int count) =>
            loot.RollLoot(4, state, new Dictionary<string, object> { ["count"] = count, ["table"] = "late" });
        Drops whole = Roll("", 15), first = Roll("", 6), rest = Roll(first.State, 9);
        Equal((whole.Items.Count, rest.State), (15, whole.State));
        That(whole.Items.Select(Name).SequenceEqual(first.Items.Concat(rest.Items).Select(Name)));
        static string Name(Feature item) => LevelService.ItemFrom(item).Name;
    }

    public static async Task TheLevelServiceSpawnsEveryEnemyAndItem()
    {
        using var pipeline = Pipeline.Load("roguelike");
        var entities = new EntityList();
        LevelSeed seed = await new LevelService(pipeline, 9).EnterFloorAsync(3, entities);
        JsonNode report = RunProgram("roguelike", "--seed", seed.ShareCode, "--set", "depth=3");
        int Metric(string name) => (int)report["metrics"]![name]!;
        Equal(seed.Hash, (string?)report["hash"]);
        Equal((entities.All<Room>().Length, entities.All<Enemy>().Length, entities.All<Item>().Length),
            (Metric("bsp.rooms"), Metric("enemies.count"), Metric("loot.count")));
        Equal((entities.All<Start>().Length, entities.All<Enemy>().Count(enemy => enemy.Boss)), (1, 1));
        Equal(entities.All<TileMap>().Single().Cells.Length, 80 * 60);
    }

    public static void EachMistakeSaysWhatIsWrong()
    {
        World world = Dungeon.Generate(1);
        Feature room = world.Features("rooms").First(feature => feature.Kind == "room");
        using Pipeline crowded = Dungeon.With(new() { Knobs = { ["room_count.min"] = 900 } });
        Equal(Throws<LandweaveException>("\"dungeon\"", () => Pipeline.Load("dungon")).Status, Status.BadInput);
        Equal(Throws<LandweaveException>("room_count", () => crowded.GenerateAsync(1).GetAwaiter().GetResult()).Status,
            Status.NoValidWorld);
        Throws<LandweaveException>("is of type tiles, not field", () => world.Field("terrain"));
        Throws<LandweaveException>("the chunk size is 0", () => Overworld.Stream(new() { Chunk = 0 }));
        Throws<LandweaveException>("2^40", () => Overworld.Chunk(1, long.MaxValue, 0));
        Throws<ArgumentNullException>("fileOrPreset", () => Pipeline.Load(null!));
        Throws<ArgumentException>("NUL", () => world.Tiles("terrain\0x"));
        Throws<ArgumentOutOfRangeException>("from 0 to 79", () => _ = world.Tiles()[80, 0]);
        Throws<InvalidCastException>("is a String, not a Int64", () => room.Get<long>("role"));
        Throws<KeyNotFoundException>("it has:", () => room.Get<string>("rolle"));
        world.Dispose();
        world.Dispose();
        Throws<ObjectDisposedException>("", () => world.Tiles());
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Grid<byte> TilesOfAForgottenWorld() => Overworld.Chunk(1, 0, 0).Tiles();

    private static JsonNode RunProgram(params string[] arguments)
    {
        using Process program = Process.Start(
            new ProcessStartInfo("landweave", ["run", .. arguments, "--json"]) { RedirectStandardOutput = true })!;
        return JsonNode.Parse(program.StandardOutput.ReadToEnd())!;
    }

    private sealed class Shares : List<double>, IProgress<double>
    {
        public void Report(double value) => Add(value);
    }
}
