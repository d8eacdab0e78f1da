"""Finds liblandweave, declares its functions and owns its handles."""

import ctypes
import os
import shutil
import sys
from ctypes import POINTER, c_char_p, c_double, c_int32, c_int64, c_uint8, c_uint32, c_uint64, c_void_p
from typing import Any, NoReturn

from . import _structs as c
from ._errors import BY_STATUS, Error

API_VERSION = 1


def _library_file() -> str:
    if named := os.environ.get("LANDWEAVE_LIBRARY"):
        return named
    program = shutil.which("landweave")
    prefixes = [os.path.dirname(os.path.dirname(os.path.realpath(program)))] if program else []
    files = (os.path.join(prefix, "lib", "liblandweave.so") for prefix in [*prefixes, sys.prefix])
    return next(filter(os.path.exists, files), "liblandweave.so")


def _open() -> ctypes.CDLL:
    file = _library_file()
    try:
        library = ctypes.CDLL(file)
        version = library.lw_api_version()
    except (OSError, AttributeError) as error:
        raise ImportError(f"cannot load liblandweave ({error}); put the program `landweave` on the PATH, or set "
                          "LANDWEAVE_LIBRARY to the library's file") from None
    if version != API_VERSION:
        raise ImportError(f"{file} has version {version} of the C API, and this package needs {API_VERSION}")
    return library


lib = _open()

_Out = POINTER(c_void_p)
_ARGUMENTS: dict[str, list[Any]] = {
    "seed_parse": [c_char_p, POINTER(c_uint64)],
    "seed_code": [c_uint64, c_char_p],
    "seed_child": [c_uint64, c_char_p, POINTER(c_uint64)],
    "pipeline_load": [c_char_p, POINTER(c.Settings), _Out],
    "pipeline_load_text": [c_char_p, c_char_p, POINTER(c.Settings), _Out],
    "pipeline_with": [c_void_p, POINTER(c.Settings), _Out],
    "pipeline_describe": [c_void_p, POINTER(c.PipelineInfo)],
    "generate": [c_void_p, POINTER(c.Request), _Out],
    "generate_chunk": [c_void_p, c_uint64, c_int64, c_int64, c_int64, _Out],
    "job_start": [c_void_p, POINTER(c.Request), _Out],
    "job_progress": [c_void_p, c_uint32, POINTER(c_double)],
    "job_cancel": [c_void_p],
    "job_result": [c_void_p, _Out],
    "world_describe": [c_void_p, POINTER(c.WorldInfo)],
    "world_layer": [c_void_p, c_char_p, c_int32, POINTER(c.Layer)],
    "world_layer_at": [c_void_p, c_uint32, POINTER(c.Layer)],
    "world_tile_at": [c_void_p, c_uint32, POINTER(c.TileKind)],
    "world_find_tile": [c_void_p, c_char_p, POINTER(c_uint8)],
    "world_metric_at": [c_void_p, c_uint32, POINTER(c.Measure)],
    "world_hash": [c_void_p, c_char_p],
    "world_save": [c_void_p, c_char_p, POINTER(c.ExportOptions)],
    "world_export": [c_void_p, c_char_p, POINTER(c.ExportOptions), POINTER(c.Bytes)],
    "stream_open": [c_void_p, POINTER(c.StreamOptions), _Out],
    "stream_move_to": [c_void_p, c_int64, c_int64],
    "stream_poll": [c_void_p, POINTER(c.ChunkEvent)],
    "stream_wait": [c_void_p, POINTER(c.ChunkEvent)],
    "stream_find": [c_void_p, c_int64, c_int64, _Out],
    "stream_cancel": [c_void_p],
    "stream_describe": [c_void_p, POINTER(c.StreamInfo)],
    "find_path": [c_void_p, POINTER(c.Point), POINTER(c.Point), POINTER(c.PathRules), POINTER(c.Path)],
    "roll_loot": [c_void_p, c_uint64, c_char_p, c.Texts, _Out, POINTER(c_char_p)],
    "bytes_free": [POINTER(c.Bytes)],
    "path_free": [POINTER(c.Path)],
    **{f"{kind}_free": [c_void_p] for kind in ("pipeline", "job", "world", "stream")},
}
for _name, _types in _ARGUMENTS.items():
    getattr(lib, f"lw_{_name}").argtypes = _types
    getattr(lib, f"lw_{_name}").restype = None if _name.endswith("_free") else ctypes.c_int
lib.lw_version.restype = lib.lw_last_error.restype = c_char_p


def decoded(text: bytes) -> str:
    return text.decode(errors="replace")


def last_error(status: int) -> Error:
    return BY_STATUS.get(status, Error)(decoded(lib.lw_last_error()))


def check(status: int) -> None:
    if status:
        raise last_error(status)


class Handle(c_void_p):
    """Frees its object with the last reference. A call holds one, so no thread can free what another is using."""

    _free: Any

    def __del__(self) -> None:
        self._free(self)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Landweave object cannot be pickled or deeply copied; pass the seed, or the arrays")


class PipelineHandle(Handle):
    _free = lib.lw_pipeline_free


class JobHandle(Handle):
    _free = lib.lw_job_free


class WorldHandle(Handle):
    _free = lib.lw_world_free


class StreamHandle(Handle):
    _free = lib.lw_stream_free
