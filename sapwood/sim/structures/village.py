"""Villages: two streets that cross at a bell, lined with homes, workshops and fields."""

import random
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

import numpy as np

from sapwood.game import blocks
from sapwood.game.drops import RIPE_AGE
from sapwood.game.geometry import OPPOSITE, SIDES, Face, Pos, beside, shift
from sapwood.game.nature import PLANTS
from sapwood.game.terrain import ChunkKey
from sapwood.game.trading import JOB_SITES
from sapwood.sim.generation.biomes import BIOMES
from sapwood.sim.generation.landscape import SEA_LEVEL, Landscape
from sapwood.sim.generation.noise import Grid
from sapwood.sim.generation.region import Tree
from sapwood.sim.structures.drawing import Drawing, Resident
from sapwood.sim.structures.structure import Structure

SPACING, SEPARATION = 34, 8
LOTS: Mapping[str | None, int] = {
    **dict.fromkeys(JOB_SITES, 2),
    "cottage": 16,
    "house": 6,
    "farmer": 8,
    "librarian": 6,
    "butcher": 4,
    "cleric": 4,
    "cartographer": 1,
    None: 26,
}
"""The weights of a plains village's buildings in the game. Its stables, pens and squares are left bare."""
PEOPLE = {"grown": 10, "nitwit": 1, "baby": 1}
CHESTS = {"fisherman": "fisher", "leatherworker": "tannery", "cartographer": "cartographer"}
CHESTS |= {"weaponsmith": "weaponsmith"}
_ARM, _CLEARING = 36, 17
_FRONTAGES = (9, 1), (20, 1), (20, -1), (31, 1), (31, -1)
"""How far along a street each lot is, and on which side."""
_STEEPEST = 5
_GROWTH = blocks.mask((*PLANTS, "snow"))


class Style(NamedTuple):
    """`crops` are the shares of a field's rows that are not wheat."""

    variant: str
    wall: str
    post: str
    base: str
    wood: str
    crops: Mapping[str, float]
    yard: str = "grass_block"
    street: str = "dirt_path"


_PLAINS = Style(
    "plains",
    "oak_planks",
    "oak_log",
    "cobblestone",
    "oak",
    {"carrots": 0.3, "potatoes": 0.14, "beetroots": 0.06},
)
_STONE = "smooth_sandstone"
STYLES = {
    "plains": _PLAINS,
    "meadow": _PLAINS,
    "desert": Style("desert", _STONE, "cut_sandstone", _STONE, "jungle", {"beetroots": 0.2}, "sand", _STONE),
    "savanna": Style("savanna", "acacia_planks", "acacia_log", "acacia_planks", "acacia", {}),
    "taiga": Style("taiga", "spruce_planks", "spruce_log", "cobblestone", "spruce", {"potatoes": 0.14}),
    "snowy_plains": Style(
        "snow",
        "spruce_planks",
        "stripped_spruce_log",
        "cobblestone",
        "spruce",
        {"carrots": 0.1, "potatoes": 0.72},
    ),
}
"""By biome."""


class Village(Structure):
    name, reach = "village", 2

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._site = lru_cache(64)(self._survey)

    def starts(self, low: ChunkKey, high: ChunkKey) -> Iterator[ChunkKey]:
        xs, zs = (range(low[axis] // SPACING, high[axis] // SPACING + 1) for axis in (0, 1))
        return (site[0] for square in product(xs, zs) if (site := self._site(square)))

    def spared(self, trees: list[Tree], key: ChunkKey) -> list[Tree]:
        """Those of a chunk's trees that stand clear of any village's streets and lots."""
        margin = self.reach + 2
        if not (site := self._site(((key[0] + margin) // SPACING, (key[1] + margin) // SPACING))):
            return trees
        x, z = (part * 16 + 8 for part in site[0])

        def is_clear(tree: Tree) -> bool:
            near, far = sorted((abs(tree.at[0] - x), abs(tree.at[2] - z)))
            return near > _CLEARING or far > _ARM + 5

        return list(filter(is_clear, trees))

    def draw(self, drawing: Drawing, start: ChunkKey, rng: random.Random) -> None:
        site = self._site((start[0] // SPACING, start[1] // SPACING))
        assert site is not None
        span, (x, z) = np.arange(-_ARM, _ARM + 1), (start[0] * 16 + 8, start[1] * 16 + 8)
        heights = Landscape(Grid(self.seed, span + x, span + z)).height.tolist()
        _Builder(drawing, site[1], rng, (x, z), heights).build()

    def _survey(self, square: ChunkKey) -> tuple[ChunkKey, Style] | None:
        """As in the game, one place in a square is tried, and has a village if its biome is right."""
        corner = square[0] * SPACING, square[1] * SPACING
        [start] = self.spread(corner, corner, SPACING, SEPARATION)
        land = Landscape(Grid(self.seed, np.array([start[0] * 16 + 8]), np.array([start[1] * 16 + 8])))
        style = STYLES.get(BIOMES[land.biome.item()].name)
        return (start, style) if style and land.height.item() >= SEA_LEVEL else None


class _Lot(NamedTuple):
    """`front` is the ground in the middle of its edge by the street, and `inward` leads away from that."""

    front: Pos
    inward: Face

    @property
    def right(self) -> Face:
        return SIDES[(SIDES.index(self.inward) + 1) % len(SIDES)]

    def at(self, across: int, deep: int, up: int = 0) -> Pos:
        dx, _, dz = beside((0, 0, 0), self.inward)
        return shift(self.front, deep * dx - across * dz, up, deep * dz + across * dx)


class _Builder:
    def __init__(
        self, drawing: Drawing, style: Style, rng: random.Random, middle: ChunkKey, heights: list[list[int]]
    ) -> None:
        self._drawing, self._style, self._rng = drawing, style, rng
        self._middle, self._heights = middle, heights
        self._beds: list[tuple[Pos, Pos | None]] = []
        """Where each villager starts, and its bed."""
        self._jobs: list[tuple[str, Pos]] = []

    def build(self) -> None:
        drawing, rng, (x, z) = self._drawing, self._rng, self._middle
        middle = self._ground((x, 0, z))
        for heading in SIDES:
            street = _Lot(middle, heading)
            self._pave(street)
            for ahead, side in _FRONTAGES:
                inward = street.right if side > 0 else OPPOSITE[street.right]
                level = self._ground(street.at(side, ahead))[1] - middle[1]
                [kind] = rng.choices(list(LOTS), list(LOTS.values()))
                if kind and self._level(lot := _Lot(street.at(2 * side, ahead, level), inward)):
                    self._field(lot) if kind == "farmer" else self._house(lot, kind)
        drawing.put(shift(middle, dy=1), self._style.base)
        drawing.put(bell := shift(middle, dy=2), blocks.state("bell", attachment="floor"))
        for mob, heading in zip(("iron_golem", "cat", "cat"), SIDES, strict=False):
            drawing.inhabitant(shift(self._ground(_Lot(middle, heading).at(0, 5)), dy=1), mob)
        self._beds += [(shift(self._ground(shift(middle, dx)), dy=1), None) for dx in (-2, 2)]
        self._settle(bell)

    def _settle(self, bell: Pos) -> None:
        """The game's villagers start out of work, and take the job sites that there are."""
        self._rng.shuffle(self._jobs)
        for at, bed in self._beds:
            [kind] = self._rng.choices(list(PEOPLE), list(PEOPLE.values()))
            profession, site = self._jobs.pop() if kind == "grown" and self._jobs else (None, None)
            variant = self._style.variant
            self._drawing.furnish(Resident(at, variant, profession, bed, site, bell, baby=kind == "baby"))

    def _ground(self, pos: Pos) -> Pos:
        """The highest block of ground or water in a column."""
        return pos[0], max(self._height(pos), SEA_LEVEL), pos[2]

    def _height(self, pos: Pos) -> int:
        return self._heights[pos[2] - self._middle[1] + _ARM][pos[0] - self._middle[0] + _ARM]

    def _pave(self, street: _Lot) -> None:
        """Over water it is a bridge of planks."""
        fill, style = self._drawing.fill, self._style
        for across in -1, 0, 1:
            line = (street.at(across, ahead) for ahead in range(_ARM + 1))
            for height, stretch in groupby(line, lambda pos: max(self._height(pos), SEA_LEVEL - 1)):
                cells = list(map(self._ground, stretch))
                fill(shift(cells[0], dy=1), shift(cells[-1], dy=3), "air", over=_GROWTH)
                fill(cells[0], cells[-1], style.street if height >= SEA_LEVEL else f"{style.wood}_planks")

    def _level(self, lot: _Lot) -> bool:
        """Make a lot flat, unless it is wet or steep."""
        heights = [self._height(lot.at(*cell)) for cell in product((-4, 0, 4), (0, 4, 8))]
        if min(heights) < SEA_LEVEL or any(abs(height - lot.front[1]) > _STEEPEST for height in heights):
            return False
        fill, yard = self._drawing.fill, self._style.yard
        fill(lot.at(-4, 0, -_STEEPEST - 1), lot.at(4, 8, -1), "sandstone" if yard == "sand" else "dirt")
        fill(lot.at(-4, 0), lot.at(4, 8), yard)
        fill(lot.at(-4, 0, 1), lot.at(4, 8, _STEEPEST + 3), "air")
        return True

    def _field(self, lot: _Lot) -> None:
        drawing, rng, style = self._drawing, self._rng, self._style
        drawing.fill(lot.at(-3, 0), lot.at(3, 8), style.post)
        drawing.fill(lot.at(-2, 1), lot.at(2, 7), blocks.state("farmland", moisture=7))
        drawing.fill(lot.at(0, 1), lot.at(0, 7), "water")
        shares = {**style.crops, "wheat": 1 - sum(style.crops.values())}
        for across in -2, -1, 1, 2:
            [crop] = rng.choices(list(shares), list(shares.values()))
            for deep in range(1, 8):
                drawing.live(lot.at(across, deep, 1), blocks.state(crop, age=rng.randint(0, RIPE_AGE[crop])))
        drawing.put(site := lot.at(3, 0, 1), JOB_SITES["farmer"])
        self._jobs.append(("farmer", site))

    def _house(self, lot: _Lot, kind: str) -> None:
        drawing, style, at = self._drawing, self._style, lot.at
        half = 2 if kind == "cottage" else 3
        back = 2 * half + 1
        self._shell(lot, half)
        if kind in JOB_SITES:
            drawing.put(site := at(0, back - 1, 1), JOB_SITES[kind])
            self._jobs.append((kind, site))
        else:
            for across in (-1,) if kind == "cottage" else (-2, 2):
                for part, deep in ("foot", back - 2), ("head", back - 1):
                    drawing.put(at(across, deep, 1), blocks.state("white_bed", facing=lot.inward, part=part))
                self._beds.append((at(0, back - 2, 1), at(across, back - 1, 1)))
        if kind == "librarian":
            drawing.fill(at(-2, back - 1, 1), at(-1, back - 1, 2), "bookshelf")
        home = f"{'snowy' if style.variant == 'snow' else style.variant}_house"
        if table := home if kind == "house" else CHESTS.get(kind):
            drawing.chest(at(2, 2, 1), f"village_{table}")

    def _shell(self, lot: _Lot, half: int) -> None:
        drawing, style, at, back = self._drawing, self._style, lot.at, 2 * half + 1
        drawing.room(at(-half, 1), at(half, back, 4), style.wall)
        drawing.fill(at(-half, 1), at(half, back), style.base)
        drawing.fill(at(1 - half, 2, 5), at(half - 1, back - 1, 5), style.wall)
        pane = blocks.state("glass_pane", **{lot.inward: True, OPPOSITE[lot.inward]: True})
        for across in -half, half:
            drawing.put(at(across, half + 1, 2), pane)
            for deep in 1, back:
                drawing.fill(at(across, deep, 1), at(across, deep, 4), style.post)
        for up, part in (1, "lower"), (2, "upper"):
            drawing.put(at(0, 1, up), blocks.state(f"{style.wood}_door", facing=lot.inward, half=part))
        drawing.put(at(0, 0), style.street)
        for deep, facing in (0, OPPOSITE[lot.inward]), (2, lot.inward):
            drawing.live(at(0, deep, 3), blocks.state("wall_torch", facing=facing))
