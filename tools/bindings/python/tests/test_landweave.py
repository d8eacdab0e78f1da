"""Run by tools/bindings/test, against an installed copy of the package and with `landweave` on the PATH."""

import asyncio
import copy
import gc
import json
import os
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

import landweave

DUNGEON = landweave.load("dungeon")
OVERWORLD = landweave.load("overworld")


def run_program(*arguments: str) -> Any:
    return json.loads(subprocess.check_output(["landweave", "run", *arguments, "--json"]))


def slow_job() -> landweave.Job:
    """Seconds of work in little memory."""
    step = "use: noise, out: height, where: height > -9, with: {octaves: 8, frequency: 0.3, type: cellular}"
    passes = "".join(f", {{id: n{i}, {step}}}" for i in range(200))
    text = f"landweave: 1\nsize: [4096, 4096]\npasses: [{{use: noise, out: height}}{passes}]"
    return landweave.load_text(text).start(1, threads=1)


class Worlds(unittest.TestCase):
    def test_hashes_and_metrics_equal_the_programs(self) -> None:
        report = run_program("roguelike", "--seed", "two words", "--set", "depth=4", "--size", "70x50")
        world = landweave.load("roguelike", {"depth": np.int64(4)}, size=(70, 50)).generate("two words")
        self.assertEqual((world.hash, world.metrics, world.attempts, str(world.seed)),
                         (report["hash"], report["metrics"], report["attempts"], report["seed"]))
        self.assertEqual(landweave.share_code("two words"), report["code"])
        self.assertEqual(landweave.parse_seed(report["code"]), world.seed)

    def test_a_chunk_equals_the_programs_region(self) -> None:
        expected = run_program("overworld", "--seed", str(2**64 - 1), "--region", f"-64,{2**39},64,64")["hash"]
        self.assertEqual(OVERWORLD.chunk(2**64 - 1, -1, 2**33).hash, expected)
        self.assertEqual(OVERWORLD.generate(-1, region=(-64, 2**39, 64, 64)).hash, expected)

    def test_layers_and_features_equal_the_world_file(self) -> None:
        world = landweave.load("roguelike").generate(3)
        file = json.loads(world.export("json"))
        self.assertEqual(world.layers, {name: layer["type"] for name, layer in file["layers"].items()})
        self.assertEqual([(tile.name, f"#{tile.color:06x}", tile.glyph, tile.walkable) for tile in world.palette],
                         [tuple(tile.values()) for tile in file["tiles"]])
        self.assertEqual(world.tiles().ravel().tolist(), file["layers"]["terrain"]["data"])
        self.assertEqual(world.field("distance").ravel().tolist(), file["layers"]["distance"]["data"])
        for layer in "enemies", "items", "rooms", "navmesh":
            self.assertTrue(world[layer])
            for feature, written in zip(world[layer], file["layers"][layer]["items"], strict=True):
                self.assertEqual((f"{feature.id:016x}", feature.kind, *feature.anchor, list(map(list, feature.points))),
                                 (*(written[key] for key in ("id", "kind", "x", "y")), written.get("points", [])))
                if layer in ("enemies", "items"):
                    self.assertEqual(feature.properties | {"room": f"{feature['room']:016x}"}, written["properties"])

    def test_an_array_is_a_read_only_view_that_outlives_its_world(self) -> None:
        world = OVERWORLD.generate(1, region=(0, 0, 700, 300))
        tiles = world.tiles()
        self.assertEqual((tiles.shape, tiles.dtype), ((300, 700), np.uint8))
        self.assertTrue(np.shares_memory(tiles, world["terrain"]))
        with self.assertRaises(ValueError):
            tiles[0, 0] = 1
        corner, expected = tiles[100:, 5:], tiles[100:, 5:].copy()
        del world, tiles
        gc.collect()
        others = [OVERWORLD.generate(seed, region=(0, 0, 700, 300)) for seed in range(2, 6)]
        self.assertFalse(np.array_equal(others[0].tiles()[100:, 5:], expected))
        self.assertTrue(np.array_equal(corner, expected))

    def test_dropped_worlds_give_their_memory_back(self) -> None:
        def resident() -> int:
            return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")

        before = resident()
        for x in range(1000):
            OVERWORLD.chunk(1, x, 0, 256).tiles()
        self.assertLess(resident() - before, 20 << 20)

    def test_a_notebook_gets_the_picture_that_save_writes(self) -> None:
        world = DUNGEON.generate(1)
        with tempfile.TemporaryDirectory() as folder:
            world.save(file := Path(folder, "caf\u00e9.png"))
            self.assertEqual(world._repr_png_(), file.read_bytes())
            self.assertEqual(file.read_bytes()[:4], b"\x89PNG")

    def test_settings_make_another_pipeline(self) -> None:
        knob = DUNGEON.with_settings({"loops": 1}).knobs["loops"]
        self.assertEqual((knob.value, knob.min, knob.max, DUNGEON.knobs["loops"].value), ("1", 0, 1, "0.3"))
        self.assertEqual(landweave.load("examples/loot").knobs["table"].choices, ("early", "late", "boss"))
        self.assertEqual(DUNGEON.generate(1, keep="rooms").layers, {"rooms": "features"})

    def test_threads_share_a_pipeline(self) -> None:
        seeds = [landweave.child_seed(1, floor) for floor in range(40)]
        with ThreadPoolExecutor(4) as pool:
            hashes = list(pool.map(lambda seed: DUNGEON.generate(seed).hash, seeds))
        self.assertEqual(hashes, [DUNGEON.generate(seed).hash for seed in seeds])
        self.assertEqual(len(set(hashes)), 40)


class Background(unittest.TestCase):
    def test_a_job_gives_the_same_world(self) -> None:
        job = DUNGEON.start(5)
        self.assertEqual((job.result().hash, job.progress, job.done()), (DUNGEON.generate(5).hash, 1, True))

    def test_a_job_times_out_and_is_cancelled(self) -> None:
        job = slow_job()
        self.assertRaises(TimeoutError, job.result, 0.001)
        job.cancel()
        self.assertRaises(landweave.Cancelled, job.result)

    def test_a_job_is_awaited_and_cancelled_with_its_task(self) -> None:
        async def play() -> None:
            self.assertEqual((await DUNGEON.start(5)).hash, DUNGEON.generate(5).hash)
            job = slow_job()
            with self.assertRaises(asyncio.TimeoutError):
                await asyncio.wait_for(job, 0.01)
            self.assertRaises(landweave.Cancelled, job.result)

        asyncio.run(play())

    def test_a_stream_follows_the_player(self) -> None:
        with OVERWORLD.stream(7, chunk=32, load_radius=1) as stream:
            stream.move_to(-1, 0)
            chunks = {event.index: event.world for event in stream.wait() if event.world}
            self.assertEqual((len(chunks), stream.stats.chunks, stream.seed, list(stream.poll())), (9, 9, 7, []))
            self.assertIsNotNone(stream.find(-2, 1))
            stream.move_to(10_000, 0)
            self.assertEqual({event.index for event in stream.wait() if event.kind == "unloaded"}, set(chunks))
            self.assertIsNone(stream.find(-2, 1))
        self.assertRaisesRegex(landweave.BadInput, "closed", stream.move_to, 0, 0)
        for index, world in chunks.items():
            self.assertEqual(world.hash, OVERWORLD.chunk(7, index.x, index.y, 32).hash)

    def test_a_failed_chunk_carries_its_error(self) -> None:
        with OVERWORLD.stream(load_radius=0, memory_budget=100) as stream:
            stream.move_to(0, 0)
            [event] = stream.wait()
        self.assertEqual(event.kind, "failed")
        self.assertIn("memory budget is 100", str(event.error))


class Play(unittest.TestCase):
    def test_a_path_is_as_long_as_the_guarantee_measured(self) -> None:
        world = DUNGEON.generate(1)
        start, goal = (world.features("spawns", kind)[0].anchor for kind in ("start", "exit"))
        path = world.find_path(start, goal)
        dug = world.find_path(start, goal, diagonal=True, costs={"wall": 1})
        assert path and dug
        self.assertEqual((path.cells[0], path.cells[-1], path.cost), (start, goal, world.metrics["path.length"]))
        self.assertLess(dug.cost, path.cost)
        self.assertIsNone(world.find_path(start, goal, closed=[goal]))

    def test_loot_carries_on_from_a_saved_state(self) -> None:
        loot = landweave.load("examples/loot")
        whole = loot.roll_loot(4, knobs={"count": 15, "table": "late"})
        first = loot.roll_loot(4, knobs={"count": 6, "table": "late"})
        rest = landweave.load("examples/loot").roll_loot(4, first.state, {"count": 9, "table": "late"})
        self.assertEqual((len(whole.items), first.items + rest.items, rest.state), (15, whole.items, whole.state))


class Mistakes(unittest.TestCase):
    def test_each_says_what_is_wrong(self) -> None:
        world = DUNGEON.generate(1)
        wrong: Any = 1.5
        cases: list[tuple[type[Exception], str, Callable[[], object]]] = [
            (landweave.BadInput, 'did you mean "dungeon"', lambda: landweave.load("dungon")),
            (landweave.BadInput, "^mine.yaml:3:",
             lambda: landweave.load_text("landweave: 1\nsize: [4, 4]\npasses: [{use: nois}]", path="mine.yaml")),
            (landweave.BadInput, "loops", lambda: DUNGEON.with_settings({"loops": 7})),
            (landweave.NoValidWorld, "room_count", lambda: DUNGEON.with_settings({"room_count.min": 900}).generate()),
            (landweave.BadInput, "is of type tiles, not field", lambda: world.field("terrain")),
            (landweave.BadInput, "NUL", lambda: world.tiles("terrain\0x")),
            (landweave.BadInput, "the chunk size is 0", lambda: OVERWORLD.stream(chunk=0)),
            (landweave.BadInput, "memory budget is -1", lambda: OVERWORLD.stream(memory_budget=-1)),
            (landweave.BadInput, "2\\^40", lambda: OVERWORLD.chunk(1, 2**40, 0)),
            (landweave.BadInput, "past its limit", lambda: OVERWORLD.chunk(1, 2**64, 0)),
            (landweave.BadInput, "past its limit", lambda: DUNGEON.generate(2**64)),
            (landweave.BadInput, "is empty", lambda: DUNGEON.generate(region=(0, 0, 0, 0))),
            (TypeError, "seed must be a whole number", lambda: DUNGEON.generate(wrong)),
            (TypeError, "must be a str", lambda: world.tiles(wrong)),
            (TypeError, "x, y, width, height", lambda: DUNGEON.generate(region=(4, 4))),
            (TypeError, "cannot be pickled", lambda: copy.deepcopy(world)),
        ]
        for error, words, attempt in cases:
            with self.subTest(words):
                self.assertRaisesRegex(error, words, attempt)

    def test_a_missing_library_says_how_to_name_it(self) -> None:
        result = subprocess.run([sys.executable, "-c", "import landweave"], capture_output=True, text=True,
                                env={**os.environ, "LANDWEAVE_LIBRARY": "no-such-library.so"})
        self.assertIn("set LANDWEAVE_LIBRARY", result.stderr)
