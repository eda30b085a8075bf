"""Finds what has been lost or left lying about in a base. It reads the world, and never the agent."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import product, takewhile

import numpy as np

from sapwood.behaviours.words import spoken, written
from sapwood.bridge.events import BlockChanged, Collected, Sounded
from sapwood.game import blocks
from sapwood.game.geometry import TICKS_PER_SECOND, Pos, Vec, centre, eyes, in_box, shift
from sapwood.game.trunks import trunk_of
from sapwood.sim import World
from sapwood.sim.entities.dropped import PICKUP_DELAY
from sapwood.sim.players.player import Player
from sapwood.testing.homestead.base import Base, Pen, ground_at

RADIUS = 32
SAFE_DROP = 3
BROAD_DAY = range(5_000, 11_000)
"""The time for an audit of `traces`, when the bot has long been out of its night shelter."""
REST, PASSING = 120 * TICKS_PER_SECOND, 5 * TICKS_PER_SECOND
"""How long the bot is given to tidy up before an audit, and to shut a door behind it."""

_HEIGHT = 24  # above and below home
_BLAST = 8  # blocks from a creeper within which what changes on that tick is its doing
_SETTLING = 60  # ticks
_GROWS = (
    "_log",
    "_leaves",
    "_sapling",
    "_roots",
    "moss_carpet",
    "sugar_cane",
    "cactus",
    "pumpkin",
    "melon",
    "snow",
    "ice",
)
_ALIKE = {"grass_block": "dirt"}


class Auditor:
    """Make one once the base is laid out, and `watch` at least every few seconds.

    What a creeper blows up is counted in `blasted` and is not laid to the bot, nor are the animals that the
    blast kills or lets out.
    """

    def __init__(self, world: World, base: Base) -> None:
        self.blasts = self.blasted = 0
        """How many creepers have exploded, and how many of the players' blocks they have destroyed."""
        self.asked_for: set[Pos] = set()
        """Cells in which an order has had something built or placed."""
        self._world, self._base = world, base
        self._low = shift(base.home, -RADIUS, -_HEIGHT, -RADIUS)
        self._high = shift(base.home, RADIUS, _HEIGHT, RADIUS)
        self._before = world.terrain.box(self._low, self._high).copy()
        self._ground = {column: ground_at(world, *column) for column in self._columns(RADIUS + 1)}
        self._watched = world.tick
        self._cratered: set[Pos] = set()  # A block there only makes good what a blast took.
        self._grown: set[Pos] = set()  # A sapling may grow a branch over where the old tree had one.
        self._breached: list[Pen] = []
        self._shaken: tuple[Vec, int] = (0, 0, 0), -1  # the last blast, and when its sand has settled

    def watch(self) -> None:
        """Take note of explosions, while they are still in the world's log."""
        fresh = list(takewhile(lambda entry: entry[0] > self._watched, reversed(self._world.log)))
        self._watched = self._world.tick
        for tick, blast in fresh:
            if isinstance(blast, Sounded) and blast.sound == "entity.generic.explode":
                self.blasts += 1
                changes = (event for when, event in fresh if when >= tick and isinstance(event, BlockChanged))
                self._excuse([each.at for each in changes if math.dist(each.at, blast.at) <= _BLAST])
                self._shaken = blast.at, tick + _SETTLING
                self._breached += [pen for pen in self._base.pens if _distance(pen, blast.at) <= _BLAST]
        changed = (event for _, event in fresh if isinstance(event, BlockChanged))
        self._grown.update(each.at for each in changed if blocks.name_of(each.after).endswith("_log"))
        at, until = self._shaken
        for tick, event in fresh:
            if tick <= until and isinstance(event, BlockChanged) and math.dist(event.at, at) <= 2 * _BLAST:
                self._excuse([event.at] * bool(blocks.FALLS[event.before] or blocks.FALLS[event.after]))

    def losses(self) -> Iterator[str]:
        """Players' blocks, animals and stored items that are gone."""
        world, base = self._world, self._base
        for pos, block in base.blocks.items():
            if _ALIKE.get(found := world.block(pos), found) != block:
                yield f"the {spoken(block)} at {written(pos)} is lost, and is now {spoken(found)}"
        for pen in base.pens:
            for animal in () if any(pen is each for each in self._breached) else pen.animals:
                if animal.health <= 0 or not pen.holds(animal):
                    fate = "dead" if animal.health <= 0 else "out"
                    yield f"a {animal.name} of the pen at {written(pen.low)} is {fate}"
        for pos, kept in base.private.items():
            if world.block(pos) == "chest" and Counter(dict(world.chest(pos))) != kept:
                yield f"the private chest at {written(pos)} has been changed"

    def open_doors(self) -> Iterator[str]:
        for pos in self._base.doors:
            if self._world.properties(pos).get("open") == "true":
                yield f"the {spoken(self._world.block(pos))} at {written(pos)} is left open"

    def traces(self) -> Iterator[str]:
        """Holes that a player would be hurt in, blocks left standing, and trees left hanging."""
        world = self._world
        now = world.terrain.box(self._low, self._high)
        changed = np.argwhere(now != self._before)[:, [2, 0, 1]] + self._low
        cells = [(x, y, z) for x, y, z in changed.tolist() if self._is_near(x, z)]
        for x, z in dict.fromkeys(pos[::2] for pos in cells):
            ground = ground_at(world, x, z)
            rim = max(min(self._ground[side], ground_at(world, *side)) for side in _sides(x, z))
            if min(rim, self._ground[x, z]) - ground > SAFE_DROP:
                yield f"there is an open drop of {min(rim, self._ground[x, z]) - ground} at {x} {z}"
        for pos in cells:
            was, name = self._was(pos), world.block(pos)
            in_the_open = pos[1] > self._ground[pos[::2]] or self._is_indoors(pos)
            stands = blocks.SOLID[world.terrain.state(*pos)] and not blocks.SOLID[was]
            if (
                stands
                and in_the_open
                and not (name.endswith(_GROWS) or pos in self.asked_for or pos in self._cratered)
            ):
                yield f"there is a stray {spoken(name)} at {written(pos)}"
            felled = blocks.name_of(was).endswith("_log") and not blocks.SOLID[world.terrain.state(*pos)]
            above = shift(pos, dy=1)
            hangs = felled and world.block(above) == blocks.name_of(was)
            if hangs and not (above in self._grown and trunk_of(world.terrain, above).stumps):
                yield f"a half-felled tree hangs at {written(above)}"

    def _excuse(self, cells: list[Pos]) -> None:
        for pos in cells:
            for part in pos, shift(pos, dy=1):  # What stood on it goes too.
                self.blasted += self._base.blocks.pop(part, None) is not None
            if in_box(pos, self._low, self._high) and blocks.SOLID[self._was(pos)]:
                self._cratered.add(pos)
                self._before[self._index(pos)] = self._world.terrain.state(*pos)
                self._ground[pos[::2]] = ground_at(self._world, *pos[::2])

    def _columns(self, reach: int) -> Iterator[tuple[int, int]]:
        x, _, z = self._base.home
        return product(range(x - reach, x + reach + 1), range(z - reach, z + reach + 1))

    def _is_near(self, x: int, z: int) -> bool:
        return math.dist((x, z), self._base.home[::2]) <= RADIUS

    def _is_indoors(self, pos: Pos) -> bool:
        return pos[1] >= self._base.home[1] and (pos[0], self._ground[pos[::2]], pos[2]) in self._base.blocks

    def _was(self, pos: Pos) -> int:
        return int(self._before[self._index(pos)])

    def _index(self, pos: Pos) -> Pos:
        return pos[1] - self._low[1], pos[2] - self._low[2], pos[0] - self._low[0]


class Spills:
    """Counts what an owner picks up of a broken block or a dead bot, which is no gift. `watch` every tick."""

    def __init__(self, world: World, bot: Player, owner: Player) -> None:
        self.taken: Counter[str] = Counter()
        self._world, self._bot, self._owner = world, bot, owner
        self._deaths, self._watched = bot.deaths, world.tick
        self._drops: set[int] = set()

    def watch(self) -> None:
        world, watched, self._watched = self._world, self._watched, self._world.tick
        if self._bot.deaths > self._deaths:
            self._deaths = self._bot.deaths
            self._spilt_at(eyes(self._bot.position))
        for _, event in takewhile(lambda entry: entry[0] > watched, reversed(world.log)):
            if isinstance(event, BlockChanged) and blocks.SOLID[event.before]:
                self._spilt_at(centre(event.at), ready_by=world.tick + PICKUP_DELAY)
            elif (
                isinstance(event, Collected) and event.entity == self._owner.id and event.drop in self._drops
            ):
                self.taken[event.item] += event.count

    def _spilt_at(self, point: Vec, ready_by: float = math.inf) -> None:
        """What was thrown takes longer to be `ready_by`, and what lay there before is ready already."""
        fresh = (drop for drop in self._world.drops if self._world.tick < drop.ready_at <= ready_by)
        self._drops |= {drop.id for drop in fresh if math.dist(drop.position, point) < 1}


def _sides(x: int, z: int) -> list[tuple[int, int]]:
    return [(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)]


def _distance(pen: Pen, point: tuple[float, float, float]) -> float:
    nearest = [min(max(at, low), high) for low, at, high in zip(pen.low, point, pen.high, strict=True)]
    return math.dist(nearest, point)
