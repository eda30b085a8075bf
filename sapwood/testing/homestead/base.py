"""A lived-in base, laid out on whatever land lies around the spawn point."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import product
from random import Random

from sapwood.game import blocks
from sapwood.game.geometry import Pos, shift
from sapwood.sim import World
from sapwood.sim.mobs.mob import Mob

YARD = 19
"""How far the level ground reaches from home. It holds nine plots, of which home is the middle one."""

_PLOT = 13
_BANK = 10  # blocks over which the yard slopes to the land around it
_TALLEST_TREE = 32
_BUILT = ("oak_planks", "spruce_planks", "cobblestone", "stone_bricks", "bricks")
_NATURAL = ("stone", "dirt", "oak_log", "sandstone", "andesite")
_VALUABLES = ("iron_ingot", "gold_ingot", "oak_log", "cobblestone", "coal", "cooked_beef", "leather")


@dataclass
class Pen:
    low: Pos
    high: Pos
    animals: list[Mob]

    def holds(self, mob: Mob) -> bool:
        x, _, z = mob.position
        return self.low[0] < x < self.high[0] + 1 and self.low[2] < z < self.high[2] + 1


@dataclass
class Base:
    """`home` is the cell at its middle, beside the `store`: the one chest that the bot is told to use."""

    home: Pos
    store: Pos
    blocks: dict[Pos, str] = field(default_factory=dict)
    """Every block that its players laid."""
    private: dict[Pos, Counter[str]] = field(default_factory=dict)
    """The other chests, with what they hold."""
    doors: list[Pos] = field(default_factory=list)
    """Doors and gates, all shut."""
    pens: list[Pen] = field(default_factory=list)
    rooms: list[Pos] = field(default_factory=list)
    """A cell inside each house, the one with a door first."""
    crops: list[Pos] = field(default_factory=list)


def lay_out(world: World, random: Random) -> Base:
    """Level a yard, and put two houses, pens, fields, rows and paths on it, all as chance has it."""
    _level(world, world.spawn)
    builder = _Builder(world, random)
    features: list[Callable[[Pos], None]] = [builder.house, builder.hut, builder.pen, builder.field]
    features += [builder.rows, *random.sample([builder.pen, builder.field, builder.hut, builder.grove], 2)]
    plots = [shift(world.spawn, _PLOT * x, 0, _PLOT * z) for x, z in product((-1, 0, 1), repeat=2) if x or z]
    for feature, middle in zip(features, random.sample(plots, len(features)), strict=True):
        feature(middle)
    builder.paths()
    return builder.base


def ground_at(world: World, x: int, z: int) -> int:
    """The height of the top block that a player would land on or in, trees and stalks apart."""
    y = world.terrain.surface(x, z) or 0
    while not _is_ground(world.terrain.state(x, y, z)):
        y -= 1
    return y


def _is_ground(state: int) -> bool:
    firm = blocks.SOLID[state] or blocks.WATER[state] or blocks.LAVA[state]
    return bool(firm) and not blocks.name_of(state).endswith(("_leaves", "_log", "cocoa", "bamboo", "cactus"))


def _level(world: World, home: Pos) -> None:
    reach, floor = YARD + _BANK, home[1] - 1
    for dx, dz in product(range(-reach, reach + 1), repeat=2):
        x, z, slack = home[0] + dx, home[2] + dz, max(abs(dx), abs(dz), YARD) - YARD
        was = ground_at(world, x, z)
        top = max(floor - slack, min(floor + slack, was))
        if top != was or not slack:
            bottom = min(top, was) - 3
            while not blocks.SOLID[world.terrain.state(x, bottom, z)] and bottom > top - 12:
                bottom -= 1
            world.fill((x, bottom, z), (x, top - 1, z), "dirt")
            world.set_block((x, top, z), "grass_block")
        world.fill((x, top + 1, z), (x, max(top, was) + _TALLEST_TREE, z), "air")


class _Builder:
    def __init__(self, world: World, random: Random) -> None:
        self._world, self._random = world, random
        self.base = Base(world.spawn, shift(world.spawn, 2, 0, 2))
        self._lay(self.base.store, "chest")
        world.chest(self.base.store, {"bread": 64, "flint": 40})

    def house(self, middle: Pos) -> None:
        inside = self._walls(middle, self._random.choice(_BUILT), door=True)
        self._lay(shift(middle, 1, 0, 0), "red_bed", facing="north")
        self._lay(shift(inside, 0, 0, 1), self._random.choice(["red_carpet", "white_carpet"]))

    def hut(self, middle: Pos) -> None:
        """Of what the land itself is made of, and as often as not with a gap for a door."""
        self._walls(middle, self._random.choice(_NATURAL), door=self._random.random() < 0.5)

    def pen(self, middle: Pos) -> None:
        low, high = self._outline(middle, 3, 4)
        for pos in _ring(low, high):
            self._lay(pos, "oak_fence")
        self._lay(gate := (middle[0], middle[1], high[2]), "oak_fence_gate", facing="south")
        self.base.doors.append(gate)
        kind = self._random.choice(["cow", "sheep", "pig", "chicken"])
        spots = self._random.sample(list(product((-1, 0, 1), repeat=2)), self._random.randint(3, 6))
        animals = [self._world.summon(kind, shift(middle, dx, 0, dz)) for dx, dz in spots]
        self.base.pens.append(Pen(low, high, animals))

    def field(self, middle: Pos) -> None:
        crop, (low, high) = self._random.choice(["wheat", "carrots", "potatoes"]), self._outline(middle, 2, 3)
        for x, z in product(range(low[0], high[0] + 1), range(low[2], high[2] + 1)):
            if x == middle[0]:
                self._lay((x, middle[1] - 1, z), "water")
            else:
                self._lay((x, middle[1] - 1, z), "farmland", moisture=7)
                self._lay((x, middle[1], z), crop, age=self._random.choice([3, 7, 7]))
                self.base.crops.append((x, middle[1], z))

    def rows(self, middle: Pos) -> None:
        for dx in range(-2, 3):
            self._lay(shift(middle, dx, 0, -3), "sweet_berry_bush", age=3)
            self._lay(shift(middle, dx, -1, 2), "water")
            self._lay(shift(middle, dx, -1, 1), "sand")
            self._lay(shift(middle, dx, 0, 1), "sugar_cane")
            self._world.fill(shift(middle, dx, 1, 1), shift(middle, dx, 2, 1), "sugar_cane")

    def grove(self, middle: Pos) -> None:
        """Wild trees, which are there for the felling."""
        for dx, dz in (-3, -2), (3, 2):
            self._world.grow_tree(self._random.choice(["oak", "birch"]), shift(middle, dx, 0, dz))

    def paths(self) -> None:
        """Along the lanes between the plots, with torches beside them."""
        home, paving = self.base.home, self._random.choice(["dirt_path", "gravel", "cobblestone"])
        lanes = -(_PLOT // 2), _PLOT // 2
        for lane, along in product(lanes, range(-YARD + 2, YARD - 1)):
            self._lay(shift(home, lane, -1, along), paving)
            self._lay(shift(home, along, -1, lane), paving)
        for dx, dz in product((-YARD + 1, lanes[0] + 1, lanes[1] - 1, YARD - 1), repeat=2):
            self._lay(shift(home, dx, 0, dz), "torch")

    def _walls(self, middle: Pos, material: str, *, door: bool) -> Pos:
        low, high = self._outline(middle, 2, 4)
        height = self._random.randint(3, 4)
        for x, z in product(range(low[0], high[0] + 1), range(low[2], high[2] + 1)):
            self._lay((x, middle[1] - 1, z), material)
            self._lay((x, middle[1] + height, z), material)
        entrance = middle[0], middle[1], high[2]
        for pos, up in product(_ring(low, high), range(height)):
            if pos != entrance or up > 1:
                self._lay(shift(pos, dy=up), material)
        if door:
            self._lay(entrance, "oak_door", facing="north")
            self.base.doors.append(entrance)
        self._lay(chest := shift(low, 1, 0, 1), "chest", facing="south")
        self._lay((low[0] + 1, middle[1], high[2] - 1), "torch")
        kept = Counter({item: self._random.randint(1, 40) for item in self._random.sample(_VALUABLES, 4)})
        self._world.chest(chest, kept)
        self.base.private[chest] = kept
        self.base.rooms.append(middle)
        return middle

    def _outline(self, middle: Pos, least: int, most: int) -> tuple[Pos, Pos]:
        dx, dz = self._random.randint(least, most), self._random.randint(least, most)
        return shift(middle, -dx, 0, -dz), shift(middle, dx, 0, dz)

    def _lay(self, pos: Pos, block: str, **properties: str | int) -> None:
        self._world.set_block(pos, block, **properties)
        self.base.blocks[pos] = block


def _ring(low: Pos, high: Pos) -> Iterator[Pos]:
    for x, z in product(range(low[0], high[0] + 1), range(low[2], high[2] + 1)):
        if x in (low[0], high[0]) or z in (low[2], high[2]):
            yield x, low[1], z
