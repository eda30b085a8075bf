"""Light, worked out for one cell when it is asked for, and never stored."""

from collections.abc import Callable
from heapq import heappop, heappush

import numpy as np

from sapwood.game import blocks
from sapwood.game.blocks import LIGHT, MAX_LIGHT, OPAQUE
from sapwood.game.geometry import FACES, Pos
from sapwood.game.terrain import MAX_Y, MIN_Y, ChunkKey, Terrain

_SHADES = (np.frombuffer(blocks.SOLID, np.bool_) | np.frombuffer(blocks.WATER, np.bool_)).tobytes()


class LightLevels:
    """Light loses a level for each cell that it passes, around corners but not through opaque blocks."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._lamps: dict[ChunkKey, dict[Pos, int]] = {}

    def note(self, pos: Pos, state: int) -> None:
        """Keep track of a cell that starts or stops giving light."""
        lamps = self._lamps.setdefault((pos[0] >> 4, pos[2] >> 4), {})
        if LIGHT[state]:
            lamps[pos] = LIGHT[state]
        else:
            lamps.pop(pos, None)

    def from_blocks(self, pos: Pos) -> int:
        """The light of torches and whatever else has been put in the world since it was generated."""
        x, y, z = pos
        near = {
            lamp: level
            for dx in (-1, 0, 1)
            for dz in (-1, 0, 1)
            for lamp, level in self._lamps.get(((x >> 4) + dx, (z >> 4) + dz), {}).items()
            if abs(lamp[0] - x) + abs(lamp[1] - y) + abs(lamp[2] - z) < level
        }
        return self._from_lamps(pos, near) if near else 0

    def from_sky(self, pos: Pos, reach: int = MAX_LIGHT) -> int:
        """The light of the noon sky, or 0 where it would have to go round corners for `reach` cells."""
        roofs: dict[tuple[int, int], int] = {}

        def sky(cell: Pos) -> int:
            if cell[1] > roofs.get(place := cell[::2], MIN_Y - 1):
                if (roof := self._roof(cell, OPAQUE)) is None:
                    return MAX_LIGHT
                roofs[place] = roof
            return 0

        return self._brightest(pos, sky, reach)

    def under_open_sky(self, pos: Pos) -> bool:
        """Whether the sun shines straight on a cell. Leaves and water give shade."""
        return self._roof(pos, _SHADES) is None

    def _roof(self, pos: Pos, cover: bytes) -> int | None:
        """The height of the lowest cover that is in a cell or over it."""
        x, y, z = pos
        for level, state in enumerate(self._terrain.shaft(x, z, y, MAX_Y), max(y, MIN_Y)):
            if cover[state]:
                return level
        return None

    def _from_lamps(self, pos: Pos, lamps: dict[Pos, int]) -> int:
        """Head for the lamps, always by the cell through which the most light could still come."""

        def at_most(x: int, y: int, z: int) -> int:
            return max([level - abs(a - x) - abs(b - y) - abs(c - z) for (a, b, c), level in lamps.items()])

        best, seen, frontier = 0, set[Pos](), [(-at_most(*pos), 0, pos)]
        while frontier and -frontier[0][0] > best:
            _, lost, (x, y, z) = heappop(frontier)  # `lost` is negative: of equals, the furthest is first
            if (x, y, z) in seen:
                continue
            seen.add((x, y, z))
            best = max(best, lamps.get((x, y, z), 0) + lost)
            state, *touching = self._terrain.with_neighbours(x, y, z)
            for (dx, dy, dz), other in () if OPAQUE[state] else zip(FACES.values(), touching, strict=True):
                if (LIGHT[other] or not OPAQUE[other]) and (near := (x + dx, y + dy, z + dz)) not in seen:
                    heappush(frontier, (1 - lost - at_most(*near), lost - 1, near))
        return best

    def _brightest(self, pos: Pos, shine: Callable[[Pos], int], reach: int) -> int:
        """Spread out from a cell until nothing further off could be brighter."""
        best, seen, shell = 0, {pos}, [pos]
        for distance in range(reach):
            best = max(best, max(map(shine, shell), default=0) - distance)
            if best >= reach - distance - 1:
                break
            inner, shell = shell, []
            for x, y, z in inner:
                state, *touching = self._terrain.with_neighbours(x, y, z)
                if OPAQUE[state]:
                    continue
                for (dx, dy, dz), other in zip(FACES.values(), touching, strict=True):
                    if (LIGHT[other] or not OPAQUE[other]) and (near := (x + dx, y + dy, z + dz)) not in seen:
                        seen.add(near)
                        shell.append(near)
        return best
