"""The chunks around a player."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from . import _structs as c
from ._arguments import integer
from ._errors import BadInput, Error
from ._features import Point
from ._native import StreamHandle, WorldHandle, check, last_error, lib
from ._world import World

EventKind = Literal["loaded", "unloaded", "failed"]
_KINDS: dict[int, EventKind] = {1: "loaded", 2: "unloaded", 3: "failed"}


@dataclass(frozen=True)
class ChunkEvent:
    kind: EventKind
    index: Point
    """In chunks."""
    world: World | None
    error: Error | None


@dataclass(frozen=True)
class StreamStats:
    chunks: int
    bytes: int
    missing: int
    generated: int
    budget_reached: bool


class ChunkStream:
    """Keeps the chunks around a player generated, on background threads. `Pipeline.stream` makes one."""

    def __init__(self, handle: StreamHandle) -> None:
        self._handle: StreamHandle | None = handle

    @property
    def seed(self) -> int:
        return int(self._describe().seed)

    @property
    def stats(self) -> StreamStats:
        info = self._describe()
        return StreamStats(info.chunks, info.bytes, info.missing, info.generated, bool(info.budget_reached))

    def move_to(self, x: int, y: int) -> None:
        """Gives the player's position, in cells."""
        check(lib.lw_stream_move_to(self._open(), integer(x, "x"), integer(y, "y")))

    def poll(self) -> Iterator[ChunkEvent]:
        """The events that can be had at once. It never blocks."""
        return self._events(lib.lw_stream_poll)

    def wait(self) -> Iterator[ChunkEvent]:
        """Each event as it comes, until there is nothing left to do at this position."""
        return self._events(lib.lw_stream_wait)

    def find(self, x: int, y: int) -> World | None:
        """The chunk at this index, if the stream holds it."""
        world = WorldHandle()
        check(lib.lw_stream_find(self._open(), integer(x, "x"), integer(y, "y"), world))
        return World(world) if world else None

    def cancel(self) -> None:
        """Drops the work under way, and starts no more until the next move."""
        check(lib.lw_stream_cancel(self._open()))

    def close(self) -> None:
        """Ends the threads. The worlds that you were given stay valid."""
        handle, self._handle = self._handle, None
        if handle is not None:
            check(lib.lw_stream_cancel(handle))

    def __enter__(self) -> "ChunkStream":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open(self) -> StreamHandle:
        if (handle := self._handle) is None:
            raise BadInput("the stream is closed")
        return handle

    def _describe(self) -> c.StreamInfo:
        info = c.StreamInfo()
        check(lib.lw_stream_describe(self._open(), info))
        return info

    def _events(self, take: Any) -> Iterator[ChunkEvent]:
        event = c.ChunkEvent()
        while True:
            check(take(self._open(), event))
            if event.kind not in _KINDS:
                return
            yield ChunkEvent(_KINDS[event.kind], Point(event.index.x, event.index.y),
                             World(WorldHandle(event.world)) if event.world else None,
                             last_error(event.status) if event.status else None)
