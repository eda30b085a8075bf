"""The shapes of trees, and of the other tall things that stand where a tree could."""

import random
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.geometry import FACES, OPPOSITE, SIDES, Pos, beside, shift
from sapwood.game.spelling import unknown
from sapwood.game.terrain import Terrain

Shape = dict[Pos, int]
"""States by their offset from the foot of the trunk."""

REACH = 6
"""No shape strays farther than this from its trunk."""

_state = cache(blocks.state)
_FARTHEST_LEAF = 6
"""A leaf any farther from a log decays."""


class _Sketch:
    """A tree being drawn."""

    def __init__(self, wood: str, rng: random.Random, leaves: str = "") -> None:
        self.rng = rng
        self.extras: Shape = {}
        self._wood, self._leaf = wood, leaves or f"{wood}_leaves"
        self._logs: Shape = {}
        self._leaves: dict[Pos, None] = {}

    def log(self, at: Pos, axis: str = "y") -> None:
        self._logs[at] = _state(f"{self._wood}_log", axis=axis)

    def trunk(self, low: int, high: int, x: int = 0, z: int = 0) -> None:
        for y in range(low, high):
            self.log((x, y, z))

    def layer(self, middle: Pos, radius: int, corners: float = 0.0) -> None:
        """A level of leaves: a square that has each of its corners by chance, or if wide a disc."""
        for dx, dz in _square(radius):
            if radius > 2 and dx * dx + dz * dz > radius * (radius + 1):
                continue
            if abs(dx) != radius or abs(dz) != radius or not radius or self.rng.random() < corners:
                self._leaves[shift(middle, dx, 0, dz)] = None

    def crown(self, top: int, radius: int = 2) -> None:
        """The round head that oaks and birches have, over a trunk of `top` logs."""
        self.layer((0, top - 3, 0), radius, 0.5)
        self.layer((0, top - 2, 0), radius, 0.5)
        self.layer((0, top - 1, 0), radius - 1, 0.5)
        self.layer((0, top, 0), radius - 1)

    def drape(self, chance: float, hanging: Callable[[str], int]) -> None:
        """Hang strands beside the lowest leaves. `hanging` is given the side on which the leaf lies."""
        lowest = min(y for _, y, _ in self._leaves)
        for leaf in [leaf for leaf in self._leaves if leaf[1] == lowest]:
            for side in SIDES:
                if beside(leaf, side) not in self._leaves and self.rng.random() < chance:
                    for drop in range(min(lowest, self.rng.randint(1, 4))):
                        self.extras[shift(beside(leaf, side), dy=-drop)] = hanging(OPPOSITE[side])

    def dangle(self, chance: float, state: int) -> None:
        """Hang single blocks under the leaves."""
        for leaf in self._leaves:
            if shift(leaf, dy=-1) not in self._leaves and self.rng.random() < chance:
                self.extras[shift(leaf, dy=-1)] = state

    def shape(self) -> Shape:
        """Each leaf gets its distance from a log; those that would decay are left out."""
        shape = dict(self._logs)
        edge = list(shape)
        for distance in range(1, _FARTHEST_LEAF + 1):
            touching = ((x + dx, y + dy, z + dz) for x, y, z in edge for dx, dy, dz in FACES.values())
            leaf = _state(self._leaf, distance=distance, persistent=False)
            reached = {at: leaf for at in touching if at in self._leaves and at not in shape}
            shape |= reached
            edge = list(reached)
        return self.extras | shape


def _square(radius: int) -> Iterator[tuple[int, int]]:
    return ((dx, dz) for dx in range(-radius, radius + 1) for dz in range(-radius, radius + 1))


def _vine(side: str) -> int:
    return _state("vine", **{side: True})


def _round(wood: str, rng: random.Random, height: int, radius: int = 2, leaves: str = "") -> _Sketch:
    tree = _Sketch(wood, rng, leaves)
    tree.trunk(0, height)
    tree.crown(height, radius)
    return tree


def _oak(rng: random.Random) -> Shape:
    return _round("oak", rng, rng.randint(4, 6)).shape()


def _birch(rng: random.Random) -> Shape:
    return _round("birch", rng, rng.randint(5, 7)).shape()


def _with_nest(wood: str, rng: random.Random) -> Shape:
    """The nest hangs just under the leaves, on the south side."""
    tree = _round(wood, rng, height := rng.randint(5, 6))
    tree.extras[0, height - 4, 1] = _state("bee_nest", facing="south")
    return tree.shape()


def _swamp_oak(rng: random.Random) -> Shape:
    tree = _round("oak", rng, rng.randint(6, 8), radius=3)
    tree.drape(0.25, _vine)
    return tree.shape()


def _azalea(rng: random.Random) -> Shape:
    tree = _round("oak", rng, 5, leaves=rng.choice(("azalea_leaves", "flowering_azalea_leaves")))
    tree.extras[0, -1, 0] = _state("rooted_dirt")
    return tree.shape()


def _jungle(rng: random.Random) -> Shape:
    tree = _round("jungle", rng, rng.randint(6, 11))
    tree.drape(0.2, _vine)
    if rng.random() < 0.2:
        for side in rng.sample(SIDES, 2):
            pod = _state("cocoa", age=rng.randint(0, 2), facing=OPPOSITE[side])
            tree.extras[beside((0, rng.randint(1, 2), 0), side)] = pod
    return tree.shape()


def _jungle_bush(rng: random.Random) -> Shape:
    tree = _Sketch("jungle", rng, "oak_leaves")
    tree.trunk(0, 1)
    tree.layer((0, 0, 0), 1, 0.7)
    tree.layer((0, 1, 0), rng.randint(0, 1))
    return tree.shape()


def _spruce(rng: random.Random) -> Shape:
    tree, height = _Sketch("spruce", rng), rng.randint(6, 9)
    tree.trunk(0, height)
    tree.layer((0, height, 0), 0)
    for down, y in enumerate(range(height - 1, 1, -1)):
        tree.layer((0, y, 0), 2 if down and down % 2 == 0 else 1)
    return tree.shape()


def _acacia(rng: random.Random) -> Shape:
    tree, fork = _Sketch("acacia", rng), rng.randint(3, 4)
    tree.trunk(0, fork)
    for side, radius in zip(rng.sample(SIDES, rng.randint(1, 2)), (3, 2), strict=False):
        tip = (0, fork - 1, 0)
        for _ in range(rng.randint(2, 3)):
            tip = shift(beside(tip, side), dy=1)
            tree.log(tip)
        tree.layer(tip, radius)
        tree.layer(shift(tip, dy=1), radius - 1)
    return tree.shape()


def _thick(wood: str, rng: random.Random) -> _Sketch:
    tree, height = _Sketch(wood, rng), rng.randint(6, 8)
    for x, z in ((0, 0), (0, 1), (1, 0), (1, 1)):
        tree.trunk(-1 if x or z else 0, height, x, z)  # The lowest logs reach down a slope.
        for y, radius in ((height - 2, 2), (height - 1, 3), (height, 2)):
            tree.layer((x, y, z), radius)
    return tree


def _pale_oak(rng: random.Random) -> Shape:
    tree = _thick("pale_oak", rng)
    tree.dangle(0.15, _state("pale_hanging_moss"))
    return tree.shape()


def _with_heart(rng: random.Random) -> Shape:
    """A pale oak whose logs enclose a creaking heart."""
    shape = _pale_oak(rng) | dict.fromkeys(((-1, 4, 0), (0, 4, -1)), _state("pale_oak_log"))
    return shape | {(0, 4, 0): _state("creaking_heart", creaking_heart_state="dormant", natural=True)}


def _cherry(rng: random.Random) -> Shape:
    tree, fork = _Sketch("cherry", rng), rng.randint(3, 4)
    tree.trunk(0, fork + 1)
    first = rng.choice(SIDES)
    for side in (first, OPPOSITE[first])[: rng.randint(1, 2)]:
        tip = (0, fork, 0)
        for _ in range(2):
            tip = beside(tip, side)
            tree.log(tip, "x" if FACES[side][0] else "z")
        top = fork + rng.randint(3, 4)
        tree.trunk(fork + 1, top, tip[0], tip[2])
        for y, radius in ((top - 2, 3), (top - 1, 3), (top, 2)):
            tree.layer((tip[0], y, tip[2]), radius)
    return tree.shape()


def _mangrove(rng: random.Random) -> Shape:
    tree, height = _Sketch("mangrove", rng), rng.randint(8, 10)
    tree.trunk(2, height)
    tree.crown(height, 3)
    tree.extras[0, 1, 0] = roots = _state("mangrove_roots")
    for side in SIDES:
        x, _, z = FACES[side]
        tree.extras |= {(x, 1, z): roots, (x, 0, z): roots, (x, -1, z): _state("muddy_mangrove_roots")}
        if rng.random() < 0.5:
            tree.extras[x, 2, z] = _state("moss_carpet")
    tree.dangle(0.08, _state("mangrove_propagule", hanging=True, age=4))
    tree.drape(0.1, _vine)
    return tree.shape()


def _mushroom(colour: str, rng: random.Random) -> Shape:
    height, cap = rng.randint(4, 6), _state(f"{colour}_mushroom_block")
    shape = {(0, y, 0): _state("mushroom_stem") for y in range(height)}
    if colour == "brown":
        return shape | {(x, height, z): cap for x, z in _square(3) if abs(x * z) < 9}
    skirt = [(x, z) for x, z in _square(2) if (abs(x) == 2) != (abs(z) == 2)]
    shape |= {(x, height - down, z): cap for x, z in skirt for down in (1, 2)}
    return shape | {(x, height, z): cap for x, z in _square(1)}


def _boulder(rng: random.Random) -> Shape:
    cells = [(x, y, z) for x, z in _square(1) for y in (-1, 0, 1) if abs(x) + y + abs(z) <= rng.randint(1, 2)]
    return dict.fromkeys(cells, _state("mossy_cobblestone"))


def _ice_spike(rng: random.Random) -> Shape:
    height = rng.randint(7, 12)
    cells = [(x, y, z) for x, z in _square(1) for y in range(-1, height // (1 + abs(x) + abs(z)))]
    return dict.fromkeys(cells, _state("packed_ice"))


_SPECIES: dict[str, Callable[[random.Random], Shape]] = {
    "oak": _oak,
    "birch": _birch,
    "spruce": _spruce,
    "jungle": _jungle,
    "acacia": _acacia,
    "dark_oak": lambda rng: _thick("dark_oak", rng).shape(),
    "pale_oak": _pale_oak,
    "cherry": _cherry,
    "mangrove": _mangrove,
    "azalea": _azalea,
    "swamp_oak": _swamp_oak,
    "jungle_bush": _jungle_bush,
    "brown_mushroom": lambda rng: _mushroom("brown", rng),
    "red_mushroom": lambda rng: _mushroom("red", rng),
}
_KINDS: dict[str, Callable[[random.Random], Shape]] = {
    **_SPECIES,
    "oak_with_nest": lambda rng: _with_nest("oak", rng),
    "birch_with_nest": lambda rng: _with_nest("birch", rng),
    "pale_oak_with_heart": _with_heart,
    "boulder": _boulder,
    "ice_spike": _ice_spike,
}
SPECIES = tuple(_SPECIES)


def tree_shape(species: str, rng: random.Random) -> Shape:
    """One tree of a species, or a boulder or an ice spike."""
    if species not in _KINDS:
        raise unknown("tree", species, SPECIES)
    return _KINDS[species](rng)


@cache
def firmness() -> NDArray[np.uint8]:
    """By state. Each part of a tree takes the place only of what is less firm than itself."""
    table = np.frombuffer(blocks.SOLID, np.uint8) * np.uint8(3) + np.uint8(1)
    table[blocks.mask([name for name in blocks.BLOCKS if name.endswith("_leaves")] + ["water"])] = 2
    table[blocks.mask(("cocoa", "moss_carpet"))] = 1
    table[blocks.mask(("rooted_dirt", "muddy_mangrove_roots"))] = 5
    table[blocks.AIR] = 0
    return table


def tree_blocks(terrain: Terrain, species: str, at: Pos, rng: random.Random) -> Shape:
    """The cells to set, and their states, for a tree to stand at `at` without cutting into what is there."""
    firm = firmness()
    cells = {shift(at, *offset): state for offset, state in tree_shape(species, rng).items()}
    return {pos: state for pos, state in cells.items() if firm[state] > firm[terrain.state(*pos)]}
