"""Scenes from small text maps."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from textwrap import dedent

from sapwood.errors import SapwoodError
from sapwood.game import blocks
from sapwood.game.geometry import Pos
from sapwood.game.items import item_named
from sapwood.game.mobs import MOBS
from sapwood.game.spelling import unknown
from sapwood.sim.generation import SPECIES
from sapwood.sim.mobs.mob import Mob
from sapwood.sim.world import World

LEGEND: Mapping[str, str] = {
    ".": "air",
    "#": "stone",
    "%": "dirt",
    ":": "sand",
    "=": "oak_planks",
    "O": "oak_log",
    "&": "oak_leaves",
    "X": "bedrock",
    "~": "water",
    "!": "lava",
    "*": "torch",
    "H": "ladder",
    "D": "oak_door",
    "C": "chest",
    "W": "crafting_table",
    "F": "furnace",
    "T": "oak tree",
    "z": "zombie",
    "s": "skeleton",
    "k": "creeper",
    "c": "cow",
}
MARKS = "@0123456789"
"""Air, and a place to be looked up afterwards."""
MOST_CELLS = 100_000

_WITH_PROPERTIES = re.compile(r"(\w+)\[(\w+=\w+(?:,\w+=\w+)*)\]")
_ITEMS = re.compile(r"(\d+) (\w+)")


@dataclass
class Scene:
    """Where each symbol was put: `scene["@"]` is the first such cell, and `scene.cells["#"]` all of them."""

    cells: dict[str, list[Pos]] = field(default_factory=dict)
    mobs: list[Mob] = field(default_factory=list)

    def __getitem__(self, symbol: str) -> Pos:
        if symbol not in self.cells:
            raise SapwoodError(f"The scene has no {symbol!r}; it has {' '.join(self.cells)}.")
        return self.cells[symbol][0]


def lay_scene(
    world: World,
    *layers: str,
    legend: Mapping[str, str] | None = None,
    at: Pos = (0, 64, 0),
    height: int = 1,
    side: bool = False,
) -> Scene:
    """Build maps seen from above, north up, the lowest first. `at` is the first map's top left cell.

    Each map's blocks are `height` tall. With `side`, maps are upright slices from north to south, and `at` is
    the bottom left cell. A space leaves the world as it is. A value in `legend` is a block ("stone",
    "oak_door[facing=east]"), a mob ("zombie"), a tree ("birch tree") or dropped items ("3 bread").
    """
    if height < 1 or (side and height > 1):
        raise SapwoodError("A scene's height must be 1 or more, and a map seen from the side takes none.")
    if sum(map(len, layers)) * height > MOST_CELLS:
        raise SapwoodError(f"A scene takes at most {MOST_CELLS:,} cells; use world.fill for large parts.")
    meanings = {**dict.fromkeys(MARKS, "air"), **LEGEND, **(legend or {})}
    scene, placed = Scene(), list(_cells(layers, at, height, side))
    for symbol, pos in placed:
        if symbol not in meanings:
            raise SapwoodError(
                f"The map's {symbol!r} means nothing; add it, as in legend={{{symbol!r}: 'clay'}}."
            )
        scene.cells.setdefault(symbol, []).append(pos)

    # Every meaning is read before the world is touched, so a wrong name leaves no half-built scene.
    parts = {symbol: _read(meanings[symbol].strip(), world, scene, height) for symbol in scene.cells}
    for symbol, pos in sorted(placed, key=lambda each: (parts[each[0]].turn, each[1][1])):
        parts[symbol].put(pos)
    return scene


@dataclass(frozen=True)
class _Part:
    """Whole blocks go first, then whatever leans on them or has two halves, then trees, then entities."""

    turn: int
    put: Callable[[Pos], object]


def _cells(layers: tuple[str, ...], at: Pos, height: int, side: bool) -> Iterator[tuple[str, Pos]]:
    x, y, z = at
    for number, layer in enumerate(layers):
        rows = dedent("\n".join(row.rstrip() for row in layer.splitlines())).strip("\n").splitlines()
        for down, row in enumerate(rows):
            for across, symbol in enumerate(row):
                if symbol != " " and side:
                    yield symbol, (x + across, y + len(rows) - 1 - down, z + number)
                elif symbol != " ":
                    yield symbol, (x + across, y + number * height, z + down)


def _read(meaning: str, world: World, scene: Scene, height: int) -> _Part:
    def column(pos: Pos, tall: int, name: str, /, **properties: str) -> None:
        world.fill(pos, (pos[0], pos[1] + tall - 1, pos[2]), name, **properties)

    def summon(pos: Pos) -> None:
        column(pos, height, "air")
        scene.mobs.append(world.summon(meaning, pos))

    if meaning in MOBS:
        return _Part(3, summon)
    if items := _ITEMS.fullmatch(meaning):
        item, count = item_named(items[2]).name, int(items[1])
        return _Part(3, lambda pos: world.drop(item, count, at=pos))
    if meaning.endswith(" tree"):
        if (species := meaning.removesuffix(" tree").replace(" ", "_")) not in SPECIES:
            raise unknown("tree", species, SPECIES)
        return _Part(2, partial(world.grow_tree, species))

    name, properties = meaning, {}
    if detailed := _WITH_PROPERTIES.fullmatch(meaning.replace(" ", "")):
        name, properties = detailed[1], dict(pair.split("=") for pair in detailed[2].split(","))
    if name not in blocks.BLOCKS:
        raise unknown("block or mob", name, [*blocks.BLOCKS, *MOBS])
    state = blocks.state(name, **properties)
    bulk = name in ("air", "water", "lava") or blocks.FULL[state]
    stacks = (bulk or blocks.CLIMBABLE[state]) and name not in ("crafting_table", "furnace", "barrel")
    return _Part(0 if bulk else 1, lambda pos: column(pos, height if stacks else 1, name, **properties))
