"""Features as plain Python values."""

from ctypes import POINTER, cast, string_at
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from . import _structs as c
from ._native import decoded

Shape = Literal["point", "rectangle", "polyline", "polygon"]
_SHAPES: tuple[Shape, ...] = ("point", "rectangle", "polyline", "polygon")
_BOOL, _INTEGER, _NUMBER, _TEXT, _LIST, _RECORD, _REFERENCE = range(1, 8)


class Point(NamedTuple):
    x: int
    y: int


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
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


def points_from(points: list[c.Point]) -> tuple[Point, ...]:
    return tuple(Point(point.x, point.y) for point in points)


def _record_from(values: list[c.Value]) -> dict[str, Any]:
    return {decoded(value.key): _value_from(value) for value in values}


def _value_from(value: c.Value) -> Any:
    kind, content = value.type, value.content
    if kind == _TEXT:
        return decoded(string_at(content.pointer, value.count))
    if kind in (_LIST, _RECORD):
        items = cast(content.pointer, POINTER(c.Value))[:value.count]
        return _record_from(items) if kind == _RECORD else [_value_from(item) for item in items]
    scalars = {_BOOL: content.integer != 0, _INTEGER: content.integer, _NUMBER: content.number, _REFERENCE: content.id}
    return scalars.get(kind)


def _feature_from(feature: c.Feature) -> Feature:
    anchor = feature.anchor
    return Feature(feature.id, decoded(feature.kind), _SHAPES[feature.shape], Point(anchor.x, anchor.y),
                   rect_from(feature.bounds), points_from(feature.points[:feature.point_count]),
                   _record_from(feature.properties[:feature.property_count]))


def features_from(layer: c.Layer) -> list[Feature]:
    return [_feature_from(item.contents) for item in cast(layer.data, POINTER(POINTER(c.Feature)))[:layer.count]]
