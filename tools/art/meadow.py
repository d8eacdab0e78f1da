#!/usr/bin/env python3
"""Draws the built-in tileset: writes pipelines/tilesets/meadow.png and meadow.tsx.

Each terrain has the 47 shapes that a cell can take over the terrain below it, and a few variants of its full tile.
"""
import itertools
import math
import pathlib
import struct
import zlib

SIDE, COLUMNS = 16, 16
AROUND = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
# name: the terrain below it, its base, light and dark colours, and its rim's
TERRAINS = {
    "water": (None, "3f7fc1", "6aa6dc", "3873b3", None),
    "sand": ("water", "ead7a1", "f4e6bb", "dcc489", "cdb27a"),
    "grass": ("sand", "6db04f", "86c45e", "5b9c45", "4c883f"),
    "dirt": ("grass", "ab8355", "bd9665", "97704a", "86643f"),
    "stone": ("grass", "92959d", "b1b4ba", "7c7f89", "4f515c"),
}
PAINTS = {"f": "fff6e0", "y": "f5cf4d", "r": "e2686a", "k": "4f515c", "s": "a5a7ad", "g": "3c7438", "G": "54a04a"}
# name: (probability, rows), where l and d are the terrain's own light and dark
DETAILS = {
    "water": [(0.25, [" ll  ", "l  ll"]), (0.15, ["ll ll", "  l  ", "", "   dddd"])],
    "sand": [(0.03, [" ff ", "frrf", " dd "]), (0.08, ["dd  ", "  dd", "", "   ll"])],
    "grass": [(0.7, ["l l l", "d d d", " ddd "]), (0.15, [" f ", "fyf", " f ", " d "]), (0.15, ["r   y", "d r d", "  d  "]),
              (0.15, ["  gggg  ", " gGGllg ", "gGGGGlGg", "gGGGGGGg", "ggGGGGgg", " gggggg ", "  dddd  "])],
    "dirt": [(0.15, [" ss ", "ssss", " dd "]), (0.2, ["dd   ", "  ddd", "ll   "])],
    "stone": [(0.25, ["k    ", " kk  ", " l kk", "   l "]), (0.2, [" lll ", "lsssk", " kkk "])],
}


def texture(name, x, y, salt):
    _, base, light, dark, _ = TERRAINS[name]
    roll = zlib.crc32(f"{name} {x // 2} {y} {salt}".encode()) * 2654435761 >> 8 & 63
    return light if roll == 0 and name != "water" else dark if roll < 3 else base


def depth(ring, x, y):
    """How many pixels a spot lies inside the terrain. It agrees along the sides of tiles that fit together."""
    x, y = x + 0.5, y + 0.5
    dx, dy = min(x, SIDE - x), min(y, SIDE - y)
    sx, sy = (1 if x > 8 else -1), (1 if y > 8 else -1)
    across, down, corner = (ring[AROUND.index(step)] for step in ((sx, 0), (0, sy), (sx, sy)))
    if across and down:
        inside = 99 if corner else math.hypot(dx, dy)
    elif across or down:
        inside = dy if across else dx
    else:
        inside = 8 - math.hypot(8 - dx, 8 - dy)
    return inside - 2.6 + 0.45 * (math.sin(x * math.pi / 4) + math.sin(y * math.pi / 4))


def draw(name, ring, salt=0, detail=()):
    below, _, light, dark, rim = TERRAINS[name]
    pixels = {}
    for x, y in itertools.product(range(SIDE), repeat=2):
        inside = depth(ring, x, y)
        if inside >= 1:
            cliff = name == "stone" and y < 13 and depth(ring, x, y + 3) < 1 or name == "stone" and y >= 13 and inside < 3 and not ring[4]
            pixels[x, y] = "666975" if cliff else light if name == "stone" and inside < 2 else texture(name, x, y, salt)
        elif inside >= 0:
            pixels[x, y] = rim
        elif below == "water":
            pixels[x, y] = "d9eef5" if inside > -1 else "6aa6dc" if inside > -2 else texture(below, x, y, salt)
        else:
            pixels[x, y] = texture(below, x, y, salt)
    for y, row in enumerate(detail):
        for x, paint in enumerate(row):
            if paint != " ":
                pixels[x + 2 + salt * 3 % 6, y + 2 + salt * 5 % 7] = {**PAINTS, "l": light, "d": dark}[paint]
    return pixels


def tiles():
    """Yields each tile's terrain, ring, probability and pixels."""
    full = (True,) * 8
    for name, (below, *_) in TERRAINS.items():
        for salt in range(3):
            yield name, full, 1, draw(name, full, salt)
        for salt, (probability, detail) in enumerate(DETAILS[name], 3):
            yield name, full, probability, draw(name, full, salt, detail)
        for ring in itertools.product((False, True), repeat=8) if below else ():
            if ring != full and all(ring[spot - 1] and ring[(spot + 1) % 8] for spot in (1, 3, 5, 7) if ring[spot]):
                yield name, ring, 1, draw(name, ring)


def png(width, height, color_at):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + bytes.fromhex("".join(color_at(x, y) for x in range(width))) for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")


def main():
    sheet = list(tiles())
    rows = -(-len(sheet) // COLUMNS)
    folder = pathlib.Path(__file__).resolve().parents[2] / "pipelines" / "tilesets"

    def color_at(x, y):
        index = y // SIDE * COLUMNS + x // SIDE
        return sheet[index][3][x % SIDE, y % SIDE] + "ff" if index < len(sheet) else "00000000"

    (folder / "meadow.png").write_bytes(png(COLUMNS * SIDE, rows * SIDE, color_at))
    number = {name: index for index, name in enumerate(TERRAINS, 1)}
    lines = ['<?xml version="1.0" encoding="UTF-8"?>',
             f'<tileset version="1.8" name="meadow" tilewidth="{SIDE}" tileheight="{SIDE}" tilecount="{rows * COLUMNS}" columns="{COLUMNS}">',
             f' <image source="meadow.png" width="{COLUMNS * SIDE}" height="{rows * SIDE}"/>']
    for index, (name, _, probability, _) in enumerate(sheet):
        lines.append(f' <tile id="{index}" type="{name}"' + (f' probability="{probability}"/>' if probability != 1 else "/>"))
    lines += [" <wangsets>", '  <wangset name="ground" type="mixed" tile="-1">']
    lines += [f'   <wangcolor name="{name}" color="#{colors[1]}" tile="-1" probability="1"/>' for name, colors in TERRAINS.items()]
    for index, (name, ring, _, _) in enumerate(sheet):
        colors = ",".join(str(number[name if own else TERRAINS[name][0]]) for own in ring)
        lines.append(f'   <wangtile tileid="{index}" wangid="{colors}"/>')
    (folder / "meadow.tsx").write_text("\n".join(lines + ["  </wangset>", " </wangsets>", "</tileset>", ""]))


if __name__ == "__main__":
    main()
