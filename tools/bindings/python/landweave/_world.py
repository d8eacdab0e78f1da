"""A generated world and its layers."""

from collections.abc import Iterable, Mapping, Sequence
from ctypes import c_uint8, create_string_buffer, string_at
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _arguments as arguments
from . import _structs as c
from ._features import Feature, Point, Rect, features_from, points_from, rect_from
from ._native import WorldHandle, check, decoded, lib

LayerType = Literal["tiles", "field", "ids", "features"]
_LAYER_TYPES: tuple[LayerType, ...] = ("tiles", "field", "ids", "features")
_ANY, _TILES, _FIELD, _IDS, _FEATURES = range(-1, 4)
_CELL_TYPES = ("|u1", "<f4", "<u4")
_Struct = TypeVar("_Struct")


@dataclass(frozen=True)
class TileKind:
    name: str
    color: int
    """0xRRGGBB"""
    glyph: str
    walkable: bool


@dataclass(frozen=True)
class Path:
    cells: tuple[Point, ...]
    """Both ends are included."""
    cost: float


class _Cells:
    """The base of a layer's array. NumPy keeps it, and it keeps the world's memory."""

    __slots__ = ("__array_interface__", "owner")

    def __init__(self, layer: c.Layer, owner: WorldHandle) -> None:
        self.__array_interface__ = {"version": 3, "shape": (layer.height, layer.width),
                                    "typestr": _CELL_TYPES[layer.type], "data": (layer.data, True)}
        self.owner = owner


def _export_options(layer: str | None, scale: int) -> c.ExportOptions:
    return c.ExportOptions(scale=arguments.small_integer(scale, "scale"),
                           layer=None if layer is None else arguments.text(layer, "layer"))


class World:
    """An immutable rectangle of a world.

    Grids are read-only arrays over the library's own memory, indexed `[y - area.y, x - area.x]`. They stay valid
    after the world is dropped.
    """

    def __init__(self, handle: WorldHandle) -> None:
        self._handle = handle

    @property
    def seed(self) -> int:
        return int(self._info.seed)

    @property
    def area(self) -> Rect:
        return rect_from(self._info.area)

    @property
    def attempts(self) -> int:
        return int(self._info.attempts)

    @cached_property
    def hash(self) -> str:
        """The `hash` of `landweave run --json`."""
        digits = create_string_buffer(c.TEXT_SIZE)
        check(lib.lw_world_hash(self._handle, digits))
        return digits.value.decode()

    @cached_property
    def palette(self) -> tuple[TileKind, ...]:
        """The cells of a tiles layer are indices into this."""
        return tuple(TileKind(decoded(tile.name), tile.color, decoded(tile.glyph), bool(tile.walkable))
                     for tile in self._each(lib.lw_world_tile_at, c.TileKind, self._info.tile_count))

    @property
    def layers(self) -> dict[str, LayerType]:
        return {decoded(layer.name): _LAYER_TYPES[layer.type]
                for layer in self._each(lib.lw_world_layer_at, c.Layer, self._info.layer_count)}

    @property
    def metrics(self) -> dict[str, int]:
        return {decoded(metric.name): metric.value
                for metric in self._each(lib.lw_world_metric_at, c.Measure, self._info.metric_count)}

    def tile(self, name: str) -> int:
        """The index of a tile in the palette."""
        index = c_uint8()
        check(lib.lw_world_find_tile(self._handle, arguments.text(name, "the tile's name"), index))
        return index.value

    def tiles(self, layer: str = "terrain") -> NDArray[np.uint8]:
        return self._array(self._layer(layer, _TILES))

    def field(self, layer: str) -> NDArray[np.float32]:
        return self._array(self._layer(layer, _FIELD))

    def ids(self, layer: str) -> NDArray[np.uint32]:
        return self._array(self._layer(layer, _IDS))

    def features(self, layer: str, kind: str | None = None) -> list[Feature]:
        """Copies of a layer's features, or of those of one kind."""
        return features_from(self._layer(layer, _FEATURES), kind)

    def __getitem__(self, layer: str) -> Any:
        """A layer of any type."""
        found = self._layer(layer, _ANY)
        return features_from(found) if found.type == _FEATURES else self._array(found)

    def __contains__(self, layer: str) -> bool:
        return layer in self.layers

    def find_path(self, start: Sequence[int], goal: Sequence[int], *, layer: str = "terrain", diagonal: bool = False,
                  costs: Mapping[str, float] | None = None, closed: Iterable[Sequence[int]] = ()) -> Path | None:
        """A cheapest path, or None. A cost opens a tile that is not walkable, and `closed` cells are shut."""
        prices = [c.TileCost(arguments.text(tile, "a key of costs"), cost) for tile, cost in (costs or {}).items()]
        shut = [arguments.point(cell, "a closed cell") for cell in closed]
        rules = c.PathRules(diagonal=bool(diagonal), layer=arguments.text(layer, "layer"),
                            costs=(c.TileCost * len(prices))(*prices), cost_count=len(prices),
                            closed=(c.Point * len(shut))(*shut), closed_count=len(shut))
        path = c.Path()
        try:
            check(lib.lw_find_path(self._handle, arguments.point(start, "start"), arguments.point(goal, "goal"),
                                   rules, path))
            return Path(points_from(path.cells, path.count), path.cost) if path.count else None
        finally:
            lib.lw_path_free(path)

    def save(self, path: arguments.FilePath, *, layer: str | None = None, scale: int = 0) -> None:
        """The extension picks the format. `scale` is the pixels for each cell of a picture."""
        check(lib.lw_world_save(self._handle, arguments.path(path, "path"), _export_options(layer, scale)))

    def export(self, format: str, *, layer: str | None = None, scale: int = 0) -> bytes:
        """The bytes of a format that is a single file, such as "png" or "json"."""
        written = c.Bytes()
        try:
            check(lib.lw_world_export(self._handle, arguments.text(format, "format"), _export_options(layer, scale),
                                      written))
            return string_at(written.data, written.count)
        finally:
            lib.lw_bytes_free(written)

    def _repr_png_(self) -> bytes | None:
        """What a notebook shows. A world with no grid, such as loot, has no picture."""
        return self.export("png") if set(self.layers.values()) - {"features"} else None

    def __repr__(self) -> str:
        x, y, width, height = self.area
        return f"<World {width}x{height} at ({x}, {y}), seed {self.seed}, layers: {', '.join(self.layers)}>"

    @cached_property
    def _info(self) -> c.WorldInfo:
        info = c.WorldInfo()
        check(lib.lw_world_describe(self._handle, info))
        return info

    def _each(self, read: Any, struct: type[_Struct], count: int) -> list[_Struct]:
        items = [struct() for _ in range(count)]
        for index, item in enumerate(items):
            check(read(self._handle, index, item))
        return items

    def _layer(self, name: str, wanted: int) -> c.Layer:
        layer = c.Layer()
        check(lib.lw_world_layer(self._handle, arguments.text(name, "the layer's name"), wanted, layer))
        return layer

    def _array(self, layer: c.Layer) -> NDArray[Any]:
        return np.asarray(_Cells(layer, self._handle))
