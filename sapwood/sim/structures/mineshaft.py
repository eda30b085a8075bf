"""Abandoned mineshafts: timbered corridors, some with a nest of cave spiders."""

import random
from collections.abc import Iterator

from sapwood.game import blocks
from sapwood.game.geometry import Pos, shift
from sapwood.game.terrain import ChunkKey
from sapwood.sim.structures.drawing import Drawing
from sapwood.sim.structures.structure import Structure

SPACING = 16
"""One in each square of so many chunks, as the game starts one in 250."""
NEST_CHANCE, WEB_CHANCE, CHEST_CHANCE = 2 / 3 / 23, 0.6, 0.02
_FLOORS = -48, 10
_SECTION, _SECTIONS = 5, 3
_SPAN, _CORRIDORS = 4, 50
_HEADINGS = (1, 0), (-1, 0), (0, 1), (0, -1)
_LENGTH = _SECTION * _SECTIONS
_WET, _OPEN = blocks.mask(("water", "lava")), blocks.mask("air")


class Mineshaft(Structure):
    name, reach = "mineshaft", _SPAN

    def starts(self, low: ChunkKey, high: ChunkKey) -> Iterator[ChunkKey]:
        return self.spread(low, high, SPACING, 0)

    def draw(self, drawing: Drawing, start: ChunkKey, rng: random.Random) -> None:
        """The corridors branch over a level grid, and never meet again."""
        middle = start[0] * 16 + 8, rng.randint(*_FLOORS), start[1] * 16 + 8
        crossings = [(0, 0)]
        while len(crossings) <= _CORRIDORS:
            (x, z), (dx, dz) = rng.choice(crossings), rng.choice(_HEADINGS)
            if (x + dx, z + dz) not in crossings and max(abs(x + dx), abs(z + dz)) <= _SPAN:
                crossings.append((x + dx, z + dz))
                _corridor(drawing, shift(middle, x * _LENGTH, 0, z * _LENGTH), dx, dz, rng)


def _corridor(drawing: Drawing, start: Pos, dx: int, dz: int, rng: random.Random) -> None:
    def at(ahead: int, aside: int, up: int = 0) -> Pos:
        return shift(start, ahead * dx + aside * dz, up, ahead * dz + aside * dx)

    drawing.fill(at(-2, -2, -1), at(_LENGTH + 2, 2, 3), "stone", over=_WET)
    drawing.fill(at(-1, -1), at(_LENGTH + 1, 1, 2), "air")
    drawing.fill(at(-1, -1, -1), at(_LENGTH + 1, 1, -1), "oak_planks", over=_OPEN)
    for ahead in range(_SECTION // 2 + 1, _LENGTH - 1, _SECTION):
        drawing.fill(at(ahead, -1, 2), at(ahead, 1, 2), "oak_planks")
        for aside in -1, 1:
            drawing.fill(at(ahead, aside), at(ahead, aside, 1), "oak_fence")
        if rng.random() < CHEST_CHANCE:
            drawing.chest(at(ahead + 1, 1), "abandoned_mineshaft")
    if rng.random() < NEST_CHANCE:
        cells = [
            at(ahead, aside, up) for ahead in range(2, _LENGTH - 1) for aside in (-1, 0, 1) for up in (0, 1)
        ]
        for pos in rng.sample(cells, int(len(cells) * WEB_CHANCE)):
            drawing.fill(pos, pos, "cobweb", over=_OPEN)
        drawing.spawner(at(_LENGTH // 2, 0), "cave_spider")
