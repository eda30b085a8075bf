"""The shortest way out through lava, fire or deep water, which the router refuses to plan in."""

from collections import deque
from collections.abc import Callable

from sapwood.game import blocks
from sapwood.game.geometry import Pos, shift
from sapwood.game.routing.ground import RUG, kind_of
from sapwood.game.terrain import Terrain

_MOST_CELLS = 4000
_SIDEWAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))


def way_out(
    terrain: Terrain, start: Pos, safe: Callable[[Pos], bool], limit: int = _MOST_CELLS
) -> tuple[Pos, ...]:
    """Waypoints to the nearest other cell that is `safe`; none if there is no way."""

    def fits(pos: Pos) -> bool:
        feet, head = terrain.state(*pos), terrain.state(*shift(pos, dy=1))
        return (not blocks.SOLID[feet] or kind_of(feet) == RUG) and not blocks.SOLID[head]

    def afloat(pos: Pos) -> bool:
        state = terrain.state(*pos)
        return bool(blocks.WATER[state] or blocks.LAVA[state])

    def holds(pos: Pos) -> bool:
        return fits(pos) and (afloat(pos) or bool(blocks.SOLID[terrain.state(*shift(pos, dy=-1))]))

    came_from, edge = {start: start}, deque([start])
    while edge and len(came_from) < limit:
        pos = edge.popleft()
        if pos != start and safe(pos):
            way = [pos]
            while came_from[way[-1]] != start:
                way.append(came_from[way[-1]])
            return tuple(reversed(way))
        steps = [shift(pos, dy=1), shift(pos, dy=-1)] if afloat(pos) else []
        for dx, dz in _SIDEWAYS:
            level = shift(pos, dx, 0, dz)
            steps.append(level)
            if fits(level):
                steps.append(shift(level, dy=-1))
            elif fits(shift(pos, dy=1)):
                steps.append(shift(level, dy=1))
        for step in steps:
            if step not in came_from and holds(step):
                came_from[step] = pos
                edge.append(step)
    return ()


def harmless(terrain: Terrain, pos: Pos) -> bool:
    """Whether nothing hurts a player who stands in a cell."""
    return not any(blocks.HARMFUL[terrain.state(*shift(pos, dy=up))] for up in (-1, 0, 1))
