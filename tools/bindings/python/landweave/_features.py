"""Features as plain Python values."""

from collections.abc import Iterator
from ctypes import c_char, string_at
from dataclasses import dataclass
from struct import Struct
from typing import Any, Literal, NamedTuple

from . import _structs as c
from ._native import decoded

Shape = Literal["point", "rectangle", "polyline", "polygon"]
_SHAPES: tuple[Shape, ...] = ("point", "rectangle", "polyline", "polygon")
_BOOL, _INTEGER, _NUMBER, _TEXT, _LIST, _RECORD, _REFERENCE = range(1, 8)
# lw_feature, lw_value and lw_point. Unpacking is several times faster than reading each field through ctypes.
_FEATURE, _VALUE, _POINT, _POINTER = Struct("QPIIIqqqqqqPP"), Struct("IIPQq"), Struct("qq"), Struct("P")
_INTEGER_BITS, _NUMBER_BITS = Struct("q"), Struct("d")
# Skips the constructors of named tuples, which are written in Python.
_new_tuple = tuple.__new__


class Point(NamedTuple):
    x: int
    y: int


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int


@dataclass(slots=True)
class Feature:
    """A point, rectangle, polyline or polygon in world coordinates. `feature["role"]` reads a property."""

    id: int
    kind: str
    shape: Shape
    anchor: Point
    bounds: Rect
    points: tuple[Point, ...]
    properties: dict[str, Any]
    """A property that refers to another feature holds its `id`."""

    def __getitem__(self, name: str) -> Any:
        return self.properties[name]

    def __contains__(self, name: str) -> bool:
        return name in self.properties

    def __hash__(self) -> int:
        return hash(self.id)


def rect_from(rect: c.Rect) -> Rect:
    return Rect(rect.x, rect.y, rect.width, rect.height)


def _unpack(layout: Struct, address: int, count: int) -> Iterator[Any]:
    return layout.iter_unpack(string_at(address, count * layout.size))


def points_from(address: int, count: int) -> tuple[Point, ...]:
    return tuple([_new_tuple(Point, point) for point in _unpack(_POINT, address, count)])


class _Names(dict[int, str]):
    """By address: features share the texts of their kinds and keys."""

    def __missing__(self, address: int) -> str:
        name = self[address] = decoded(string_at(address))
        return name


def _value_from(kind: int, count: int, content: int, names: _Names) -> Any:
    if kind == _INTEGER:
        return content
    if kind == _REFERENCE:
        return content & 0xffff_ffff_ffff_ffff
    if kind == _TEXT:
        return decoded(string_at(content, count))
    if kind == _LIST:
        return [_value_from(of, size, item, names) for of, size, _, _, item in _unpack(_VALUE, content, count)]
    if kind == _RECORD:
        return {names[key]: _value_from(of, size, item, names)
                for of, size, key, _, item in _unpack(_VALUE, content, count)}
    if kind == _NUMBER:
        return _NUMBER_BITS.unpack(_INTEGER_BITS.pack(content))[0]
    return content != 0 if kind == _BOOL else None


def features_from(layer: c.Layer, wanted: str | None = None) -> list[Feature]:
    names = _Names()
    features = []
    view = (c_char * _FEATURE.size).from_address
    for address, in _unpack(_POINTER, layer.data, layer.count):
        raw = _FEATURE.unpack(view(address))
        identity, kind, shape, point_count, property_count = raw[:5]
        if wanted is None or wanted == names[kind]:
            features.append(Feature(
                identity, names[kind], _SHAPES[shape], _new_tuple(Point, raw[5:7]), _new_tuple(Rect, raw[7:11]),
                points_from(raw[11], point_count) if point_count else (),
                _value_from(_RECORD, property_count, raw[12], names) if property_count else {}))
    return features
