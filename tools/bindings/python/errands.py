"""Python's side of the breadth benchmark. tools/bindings/errands runs it, and describes the messages."""

import socket
import time
from functools import cache

import landweave


@cache
def loaded(name: str, width: int, height: int) -> landweave.Pipeline:
    return landweave.load(name, size=(width, height))


def microseconds(name: str, width: str, height: str, seed: str, action: str) -> float:
    pipeline = loaded(name, int(width), int(height))
    start = time.perf_counter()
    world = pipeline.generate(int(seed), threads=1)
    if action != "generate":
        start = time.perf_counter()
        if action == "features":
            for layer in (layer for layer, type in world.layers.items() if type == "features"):
                sum(feature.anchor.x + len(feature.properties) for feature in world.features(layer))
        else:
            world.save(action)
    del world
    return (time.perf_counter() - start) * 1e6


with socket.socket(fileno=3) as parent, parent.makefile("rb") as errands:
    while length := errands.read(8):
        answer = str(microseconds(*errands.read(int.from_bytes(length, "little")).decode().split("\n"))).encode()
        parent.sendall(len(answer).to_bytes(8, "little") + answer)
