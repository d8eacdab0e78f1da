"""What a chunk costs through Python beyond its cost through C++. Run by tools/bindings/bench."""

import ctypes
import statistics
import sys
import time

import landweave

BATCH, ROUNDS = 50, 400

baseline = ctypes.CDLL(sys.argv[1]).microseconds_per_chunk
baseline.restype = ctypes.c_double
pipeline = landweave.load("overworld")


def through_python(row: int) -> float:
    start = time.perf_counter()
    for x in range(BATCH):
        pipeline.chunk(1, x, row).tiles()[0, 0]
    return (time.perf_counter() - start) * 1e6 / BATCH


pairs = [(baseline(row, BATCH), through_python(row)) for row in range(ROUNDS)]
native, python = map(statistics.median, zip(*pairs))
extra = statistics.median(python - native for native, python in pairs)
print(f"Python: {python:.1f} us a chunk, C++ {native:.1f} us, overhead {extra:.1f} us (target: at most 10)")
