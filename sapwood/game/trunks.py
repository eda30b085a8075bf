"""Which logs make up one tree, and where it stands."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from sapwood.game import blocks
from sapwood.game.geometry import TOUCHING, Pos, shift
from sapwood.game.tags import TAGS
from sapwood.game.terrain import Terrain

_MOST_LOGS = 400
_SOIL = frozenset(TAGS["dirt"])
_IN_FOURS = ("dark_oak_log", "pale_oak_log")  # one sapling of these never grows


class Trunk(NamedTuple):
    """`stumps` are the cells in which saplings would grow it again."""

    logs: list[Pos]
    stumps: list[Pos]


def trunk_of(terrain: Terrain, log: Pos) -> Trunk:
    """The tree that a log is part of. Where branches touch, each log goes with the nearest foot."""
    name, states = terrain.name(log), blocks.block_of(terrain.state(*log)).states
    joined = _spread({log: log}, lambda pos: terrain.state(*pos) in states)
    feet = sorted(pos for pos in joined if is_soil(terrain, shift(pos, dy=-1)))
    # The feet of a thick trunk touch, and count as one.
    first = {foot: min(_spread({foot: foot}, feet.__contains__)) for foot in feet}
    for foot in feet:  # What stands straight above a foot is its own, whatever branch is nearer.
        above = foot
        while (above := shift(above, dy=1)) in joined:
            first[above] = first[foot]
    tree = _spread(first, joined.__contains__) if feet else joined
    for pos in sorted(tree, key=lambda pos: pos[1]):  # No log is left to hang over one of another tree.
        if (below := shift(pos, dy=-1)) in tree:
            tree[pos] = tree[below]
    own = [foot for foot in feet if tree[foot] == tree[log]]
    return Trunk([pos for pos in tree if tree[pos] == tree[log]], own if name in _IN_FOURS else own[:1])


def sapling_of(log: str) -> str | None:
    sapling = log.replace("_log", "_sapling").replace("mangrove_sapling", "mangrove_propagule")
    return sapling if sapling in TAGS["saplings"] else None


def is_soil(terrain: Terrain, pos: Pos) -> bool:
    return terrain.name(pos) in _SOIL


def _spread(seeds: dict[Pos, Pos], fits: Callable[[Pos], bool]) -> dict[Pos, Pos]:
    """Every fitting cell that is joined to a seed, with the label of the nearest."""
    labels, edge = dict(seeds), deque(seeds)
    while edge:
        pos = edge.popleft()
        for near in _around(pos):
            if near not in labels and len(labels) < _MOST_LOGS and fits(near):
                labels[near] = labels[pos]
                edge.append(near)
    return labels


def _around(pos: Pos) -> Iterator[Pos]:
    x, y, z = pos
    return ((x + dx, y + dy, z + dz) for dx, dy, dz in TOUCHING)
