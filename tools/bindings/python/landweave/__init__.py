"""Generates 2D game worlds from YAML pipelines, through liblandweave.

    world = landweave.load("dungeon").generate(seed=7)
    floor = world.tiles() == world.tile("floor")
"""

from ._errors import BadInput, Cancelled, Error, Fault, NoValidWorld
from ._features import Feature, Point, Rect
from ._job import Job
from ._native import lib as _lib
from ._pipeline import Drops, Knob, Pipeline, load, load_text
from ._seeds import child_seed, parse_seed, share_code
from ._stream import ChunkEvent, ChunkStream, StreamStats
from ._world import Path, TileKind, World

__version__: str = _lib.lw_version().decode()

__all__ = [
    "BadInput", "Cancelled", "ChunkEvent", "ChunkStream", "Drops", "Error", "Fault", "Feature", "Job", "Knob",
    "NoValidWorld", "Path", "Pipeline", "Point", "Rect", "StreamStats", "TileKind", "World",
    "child_seed", "load", "load_text", "parse_seed", "share_code",
]
