"""The structs of landweave.h, field for field. Features are unpacked in _features.py."""

from ctypes import (POINTER, Structure, c_char_p, c_double, c_int32, c_int64, c_size_t, c_uint32, c_uint64, c_void_p,
                    sizeof)
from typing import Any

TEXT_SIZE = 32
Texts = POINTER(c_char_p)


class Sized(Structure):
    def __init__(self, **fields: Any) -> None:
        super().__init__(size=sizeof(type(self)), **fields)


class Point(Structure):
    _fields_ = [("x", c_int64), ("y", c_int64)]


class Rect(Structure):
    _fields_ = [("x", c_int64), ("y", c_int64), ("width", c_int64), ("height", c_int64)]


class Settings(Sized):
    _fields_ = [("size", c_uint32), ("set", Texts), ("map_size", POINTER(Point)), ("plugins", Texts)]


class Knob(Structure):
    _fields_ = [("name", c_char_p), ("doc", c_char_p), ("value", c_char_p), ("min", c_double), ("max", c_double),
                ("choices", Texts)]


class PipelineInfo(Structure):
    _fields_ = [("name", c_char_p), ("area", Rect), ("infinite", c_uint32), ("knob_count", c_uint32),
                ("knobs", POINTER(Knob))]


class Request(Sized):
    _fields_ = [("size", c_uint32), ("threads", c_int32), ("seed", POINTER(c_uint64)), ("region", POINTER(Rect)),
                ("keep", Texts)]


class WorldInfo(Structure):
    _fields_ = [("seed", c_uint64), ("area", Rect), ("attempts", c_uint32), ("layer_count", c_uint32),
                ("tile_count", c_uint32), ("metric_count", c_uint32)]


class Layer(Structure):
    # The area is spelt out, since a nested struct costs an object on each access.
    _fields_ = [("name", c_char_p), ("data", c_void_p), ("count", c_size_t), ("x", c_int64), ("y", c_int64),
                ("width", c_int64), ("height", c_int64), ("type", c_uint32)]


class TileKind(Structure):
    _fields_ = [("name", c_char_p), ("glyph", c_char_p), ("color", c_uint32), ("walkable", c_uint32)]


class Measure(Structure):
    _fields_ = [("name", c_char_p), ("value", c_int64)]


class ExportOptions(Sized):
    _fields_ = [("size", c_uint32), ("scale", c_int32), ("layer", c_char_p)]


class Bytes(Structure):
    _fields_ = [("data", c_void_p), ("count", c_size_t)]


class StreamOptions(Sized):
    _fields_ = [("size", c_uint32), ("threads", c_int32), ("seed", POINTER(c_uint64)), ("chunk", c_int64),
                ("load_radius", c_int32), ("unload_radius", c_int32), ("memory_budget", c_uint64), ("keep", Texts)]


class ChunkEvent(Structure):
    _fields_ = [("kind", c_uint32), ("status", c_uint32), ("index", Point), ("world", c_void_p)]


class StreamInfo(Structure):
    _fields_ = [("seed", c_uint64), ("chunks", c_uint64), ("bytes", c_uint64), ("missing", c_uint64),
                ("generated", c_uint64), ("budget_reached", c_uint32)]


class TileCost(Structure):
    _fields_ = [("tile", c_char_p), ("cost", c_double)]


class PathRules(Sized):
    _fields_ = [("size", c_uint32), ("diagonal", c_uint32), ("layer", c_char_p), ("costs", POINTER(TileCost)),
                ("cost_count", c_size_t), ("closed", POINTER(Point)), ("closed_count", c_size_t)]


class Path(Structure):
    _fields_ = [("cells", c_void_p), ("count", c_size_t), ("cost", c_double)]
