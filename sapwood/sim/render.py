"""A map of a world as a PNG, with the trails of its players."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, pairwise
from pathlib import Path
from typing import BinaryIO

from PIL import Image, ImageDraw

from sapwood.errors import SapwoodError
from sapwood.game.geometry import Vec
from sapwood.game.overhead import overhead
from sapwood.game.terrain import Terrain

MAX_SIDE = 1024
"""Blocks along a side of the map. A longer trail is cut to the part around its end."""

_MARGIN = 32
_IMAGE_SIDE = 900
_TRAIL_COLOURS = ("#ff2d55", "#ffd60a", "#bf5af2", "#64d2ff", "#ff9f0a")
_HERD_PIXELS = 70
"""Entities of one kind this close together share a label."""
_BURIED = 4
"""A trail this far below the surface is drawn thin."""


def render(
    path: str | Path | BinaryIO,
    terrain: Terrain,
    trails: Mapping[str, Sequence[Vec]],
    entities: Iterable[tuple[str, Vec]] = (),
) -> None:
    """Draw the land around the trails, north up. A ring marks where each began, and a name where it ends."""
    trails = {name: trail for name, trail in trails.items() if trail}
    points = [point for trail in trails.values() for point in trail] or [(0.0, 0.0, 0.0)]
    focus = next(iter(trails.values()), points)[-1]
    west, width = _span([point[0] for point in points], focus[0])
    north, length = _span([point[2] for point in points], focus[2])
    scale = max(1, _IMAGE_SIDE // max(width, length))
    image = Image.fromarray(overhead(terrain, west, north, width, length))
    image = image.resize((width * scale, length * scale), Image.Resampling.NEAREST)
    pen = ImageDraw.Draw(image)

    def pixel(point: Vec) -> tuple[float, float]:
        return (point[0] - west) * scale, (point[2] - north) * scale

    def label(at: tuple[float, float], text: str, size: int = 14) -> None:
        pen.text(at, text, "white", anchor="lm", font_size=size, stroke_width=2, stroke_fill="black")

    def mark(point: Vec, name: str, colour: str, radius: int, size: int) -> None:
        x, z = pixel(point)
        pen.ellipse((x - radius, z - radius, x + radius, z + radius), colour, "black")
        label((x + radius + 3, z), name, size)

    named: list[tuple[str, tuple[float, float]]] = []
    for name, position in entities:
        x, z = at = pixel(position)
        if 0 <= x < image.width and 0 <= z < image.height and not _buried(terrain, position):
            in_herd = any(name == other and math.dist(at, there) < _HERD_PIXELS for other, there in named)
            mark(position, "" if in_herd else name, "white", 3, 10)
            named += [] if in_herd else [(name, at)]
    for (name, trail), colour in zip(trails.items(), cycle(_TRAIL_COLOURS)):
        for start, end in pairwise(trail):
            pen.line((pixel(start), pixel(end)), colour, 1 if _buried(terrain, end) else 3)
        x, z = pixel(trail[0])
        pen.ellipse((x - 6, z - 6, x + 6, z + 6), outline=colour, width=2)
        mark(trail[-1], f"{name}, y={math.floor(trail[-1][1])}", colour, 5, 14)
    label((8, 14), f"x {west} to {west + width - 1}, z {north} to {north + length - 1}")
    try:
        image.save(path, "PNG")
    except OSError as error:
        raise SapwoodError(
            f"Cannot write the map to {path}: {error.strerror}. Choose another path."
        ) from error


def _span(values: list[float], focus: float) -> tuple[int, int]:
    """The first block and the number of blocks that the map shows along one axis."""
    first, end = math.floor(min(values)) - _MARGIN, math.ceil(max(values)) + _MARGIN
    size = min(end - first, MAX_SIDE)
    return min(max(first, math.floor(focus) - size // 2), end - size), size


def _buried(terrain: Terrain, point: Vec) -> bool:
    x, y, z = map(math.floor, point)
    surface = terrain.surface(x, z)
    return (
        surface is not None
        and surface - y > _BURIED
        and not terrain.name((x, surface, z)).endswith("_leaves")
    )
