"""What it costs to stand where a blow would send the body over a deadly edge."""

from collections.abc import Mapping

from sapwood.game import blocks
from sapwood.game.geometry import Pos, Vec, feet_cell
from sapwood.game.terrain import Terrain

_DEADLY_FALL = 9


class Brinks(dict[Pos, float]):
    """For `Means.avoid`: the costs that it is given, and so many `ticks` for each such edge of any cell."""

    def __init__(self, terrain: Terrain, avoid: Mapping[Pos, float], ticks: float) -> None:
        self._terrain, self._avoid, self._ticks = terrain, avoid, ticks
        self._deadly: dict[Pos, bool] = {}

    def __bool__(self) -> bool:
        return True

    def __contains__(self, pos: object) -> bool:
        return True

    def __missing__(self, pos: Pos) -> float:
        (x, y, z), deadly = pos, self._deadly
        edges = 0
        for side in (x + 1, y, z), (x - 1, y, z), (x, y, z + 1), (x, y, z - 1):
            if (known := deadly.get(side)) is None:
                known = deadly[side] = is_deadly(self._terrain, side)
            edges += known
        cost = self[pos] = self._avoid.get(pos, 0) + edges * self._ticks
        return cost


def ground_under(terrain: Terrain, point: Vec) -> Vec:
    """Where something would land from a point, if that is not far. Otherwise the point itself."""
    x, y, z = feet_cell(point)
    floors = (
        level for level in range(y, y - _DEADLY_FALL, -1) if blocks.SOLID[terrain.state(x, level - 1, z)]
    )
    return point[0], next(floors, point[1]), point[2]


def is_deadly(terrain: Terrain, pos: Pos) -> bool:
    """Whether a body that is pushed into a cell falls far, or into lava."""
    x, y, z = pos
    for state in reversed(terrain.shaft(x, z, y - _DEADLY_FALL, y + 1)):
        if state and (blocks.SOLID[state] or blocks.LAVA[state]):
            return bool(blocks.LAVA[state])
    return True
