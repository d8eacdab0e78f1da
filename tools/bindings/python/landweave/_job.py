"""Generation in the background."""

import asyncio
import math
import time
from collections.abc import Generator
from ctypes import c_double
from typing import Any

from ._native import JobHandle, WorldHandle, check, lib
from ._world import World

# Python sees Ctrl-C only between calls into the library.
_LONGEST_CALL = 0.05


class Job:
    """A world that is being generated. It can be awaited, and dropping it cancels it."""

    def __init__(self, handle: JobHandle) -> None:
        self._handle = handle

    @property
    def progress(self) -> float:
        """From 0 to 1. It never falls, and is 1 exactly when the job has ended."""
        return self._progress_after(0)

    def done(self) -> bool:
        return self.progress == 1

    def cancel(self) -> None:
        check(lib.lw_job_cancel(self._handle))

    def result(self, timeout: float = math.inf) -> World:
        """Waits for the world. Raises `TimeoutError` after `timeout` seconds, and the job then goes on."""
        end = time.monotonic() + timeout
        while self._progress_after(min(_LONGEST_CALL, max(0, end - time.monotonic()))) < 1:
            if time.monotonic() >= end:
                raise TimeoutError(f"the world was not ready after {timeout} seconds")
        world = WorldHandle()
        check(lib.lw_job_result(self._handle, world))
        return World(world)

    def __await__(self) -> Generator[Any, None, World]:
        try:
            return (yield from asyncio.to_thread(self.result).__await__())
        except asyncio.CancelledError:
            self.cancel()
            raise

    def _progress_after(self, seconds: float) -> float:
        progress = c_double()
        check(lib.lw_job_progress(self._handle, math.ceil(seconds * 1000), progress))
        return progress.value
