"""Loading pipelines, and all that they make."""

import os
from collections.abc import Iterable, Mapping, Sequence
from ctypes import c_char_p, c_uint64, pointer
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from . import _arguments as arguments
from . import _structs as c
from ._arguments import FilePath, integer, small_integer
from ._errors import BadInput
from ._features import Feature, rect_from
from ._job import Job
from ._native import JobHandle, PipelineHandle, StreamHandle, WorldHandle, check, decoded, lib
from ._seeds import Seed, parse_seed
from ._stream import ChunkStream
from ._world import World

Knobs = Mapping[str, object]
"""Values by the name of a knob, or by `ID.PARAMETER`."""


@dataclass(frozen=True)
class Knob:
    doc: str
    value: str
    min: float
    max: float
    choices: tuple[str, ...]


@dataclass(frozen=True)
class Drops:
    items: list[Feature]
    state: str
    """For the next roll, and for the saved game."""


def _settings(knobs: Knobs | None, size: Sequence[int] | None, plugins: FilePath | Iterable[FilePath]) -> c.Settings:
    folders = [plugins] if isinstance(plugins, (str, os.PathLike)) else plugins
    map_size = None if size is None else pointer(c.Point(*arguments.integers(size, "size", "width", "height")))
    return c.Settings(set=arguments.knob_settings(knobs), map_size=map_size,
                      plugins=arguments.texts([os.fspath(folder) for folder in folders], "plugins"))


def _seed_pointer(seed: Seed | None) -> Any:
    return None if seed is None else pointer(c_uint64(parse_seed(seed)))


def _request(seed: Seed | None, region: Sequence[int] | None, keep: Iterable[str], threads: int) -> c.Request:
    request = c.Request(threads=small_integer(threads, "threads"), seed=_seed_pointer(seed),
                        keep=arguments.texts(keep, "keep"))
    if region is not None:
        request.region = pointer(c.Rect(*arguments.integers(region, "region", "x", "y", "width", "height")))
    return request


def _knob_from(knob: c.Knob) -> Knob:
    choices = tuple(decoded(choice) for choice in takewhile(lambda choice: choice is not None, knob.choices))
    return Knob(decoded(knob.doc), decoded(knob.value), knob.min, knob.max, choices)


class Pipeline:
    """A checked, immutable pipeline. Any number of threads may generate from it, and none holds the GIL meanwhile."""

    def __init__(self, handle: PipelineHandle) -> None:
        self._handle = handle
        info = c.PipelineInfo()
        check(lib.lw_pipeline_describe(handle, info))
        self.name = decoded(info.name)
        self.area = rect_from(info.area)
        self.infinite = bool(info.infinite)
        self.knobs = {decoded(knob.name): _knob_from(knob) for knob in info.knobs[:info.knob_count]}

    def with_settings(self, knobs: Knobs | None = None, *, size: Sequence[int] | None = None) -> "Pipeline":
        """Another pipeline from the same text, with further settings."""
        changed = PipelineHandle()
        check(lib.lw_pipeline_with(self._handle, _settings(knobs, size, ()), changed))
        return Pipeline(changed)

    def generate(self, seed: Seed | None = None, *, region: Sequence[int] | None = None, keep: Iterable[str] = (),
                 threads: int = 0) -> World:
        """Without a seed it takes the file's, or a fresh one. `region` is (x, y, width, height)."""
        world = WorldHandle()
        check(lib.lw_generate(self._handle, _request(seed, region, keep, threads), world))
        return World(world)

    def chunk(self, seed: Seed, x: int, y: int, size: int = 64) -> World:
        """`x` and `y` count chunks of `size` cells."""
        world = WorldHandle()
        check(lib.lw_generate_chunk(self._handle, parse_seed(seed), integer(x, "x"), integer(y, "y"),
                                    integer(size, "size"), world))
        return World(world)

    def start(self, seed: Seed | None = None, *, region: Sequence[int] | None = None, keep: Iterable[str] = (),
              threads: int = 0) -> Job:
        """Like `generate`, in the background."""
        job = JobHandle()
        check(lib.lw_job_start(self._handle, _request(seed, region, keep, threads), job))
        return Job(job)

    def stream(self, seed: Seed | None = None, *, chunk: int = 64, load_radius: int = 3,
               unload_radius: int | None = None, memory_budget: int = 256 << 20, threads: int = 0,
               keep: Iterable[str] = ()) -> ChunkStream:
        """The radii count chunks, and the budget bytes."""
        if integer(memory_budget, "memory_budget") < 0:
            raise BadInput(f"the memory budget is {memory_budget}; give it in bytes")
        options = c.StreamOptions(
            threads=small_integer(threads, "threads"), seed=_seed_pointer(seed), chunk=integer(chunk, "chunk"),
            load_radius=small_integer(load_radius, "load_radius"),
            unload_radius=-1 if unload_radius is None else small_integer(unload_radius, "unload_radius"),
            memory_budget=memory_budget, keep=arguments.texts(keep, "keep"))
        stream = StreamHandle()
        check(lib.lw_stream_open(self._handle, options, stream))
        return ChunkStream(stream)

    def roll_loot(self, seed: Seed, state: str = "", knobs: Knobs | None = None) -> Drops:
        """Rolls on a pipeline such as `examples/loot`. Keep the seed the same, and pass the last drops' state."""
        handle, after = WorldHandle(), c_char_p()
        check(lib.lw_roll_loot(self._handle, parse_seed(seed), arguments.text(state, "state"),
                               arguments.knob_settings(knobs), handle, after))
        world = World(handle)
        items = [item for name, kind in world.layers.items() if kind == "features" for item in world.features(name)]
        return Drops(items, decoded(after.value or b""))

    def __repr__(self) -> str:
        return f"<Pipeline {self.name}, {'infinite' if self.infinite else f'{self.area.width}x{self.area.height}'}>"


def load(file_or_preset: FilePath, knobs: Knobs | None = None, *, size: Sequence[int] | None = None,
         plugins: FilePath | Iterable[FilePath] = ()) -> Pipeline:
    """Raises `BadInput` with every mistake in the file."""
    handle = PipelineHandle()
    check(lib.lw_pipeline_load(arguments.path(file_or_preset, "the pipeline's name"), _settings(knobs, size, plugins),
                               handle))
    return Pipeline(handle)


def load_text(yaml: str, knobs: Knobs | None = None, *, size: Sequence[int] | None = None,
              plugins: FilePath | Iterable[FilePath] = (), path: FilePath = "pipeline.yaml") -> Pipeline:
    """`path` names the text in errors, and other files are found relative to it."""
    handle = PipelineHandle()
    check(lib.lw_pipeline_load_text(arguments.text(yaml, "yaml"), arguments.path(path, "path"),
                                    _settings(knobs, size, plugins), handle))
    return Pipeline(handle)
