"""Checks arguments on their way to C, where ctypes would silently wrap a number or cut a text short."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from ctypes import Array, c_char_p
from operator import index
from typing import Any

from . import _structs as c
from ._errors import BadInput

FilePath = str | os.PathLike[str]


def integer(value: int, name: str, limit: int = 1 << 63) -> int:
    try:
        value = index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}") from None
    if not -limit <= value < limit:
        raise BadInput(f"{name} is {value}, which is far past its limit")
    return value


def small_integer(value: int, name: str) -> int:
    return integer(value, name, 1 << 31)


def integers(values: Sequence[int], name: str, *parts: str) -> list[int]:
    if not hasattr(values, "__len__") or len(values) != len(parts):
        raise TypeError(f"{name} must be ({', '.join(parts)}), not {values!r}")
    return [integer(value, f"the {part} of {name}") for value, part in zip(values, parts)]


def point(cell: Sequence[int], name: str) -> c.Point:
    return c.Point(*integers(cell, name, "x", "y"))


def text(value: str, name: str) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    if "\0" in value:
        raise BadInput(f"{name} holds a NUL character")
    return value.encode(errors="surrogateescape")


def path(value: FilePath, name: str) -> bytes:
    return text(os.fspath(value), name)


def texts(values: str | Iterable[str], name: str) -> "Array[c_char_p]":
    """A lone text stands for a list of one."""
    items = [text(value, f"an item of {name}") for value in ([values] if isinstance(values, str) else values)]
    return (c_char_p * (len(items) + 1))(*items)


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a knob cannot be set to a {type(value).__name__}")


def knob_settings(knobs: Mapping[str, object] | None) -> "Array[c_char_p]":
    """JSON is YAML, and keeps a text from being read as a list or a comment."""
    if not isinstance(knobs, Mapping | None):
        raise TypeError(f"knobs must be a mapping of names to values, not {type(knobs).__name__}")
    settings = (f"{name}={json.dumps(value, ensure_ascii=False, default=_plain)}"
                for name, value in (knobs or {}).items())
    return texts(settings, "knobs")
