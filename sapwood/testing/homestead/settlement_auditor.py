"""Judges the house, field, pen and storeroom that the bot has made. It reads the world, never the agent."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import product, takewhile

from sapwood.behaviours.words import spoken, written
from sapwood.bridge.events import BlockChanged
from sapwood.bridge.senses import DAY_LENGTH
from sapwood.game import blocks
from sapwood.game.blueprints import Design
from sapwood.game.geometry import SIDES, Pos, beside, feet_cell, shift
from sapwood.game.husbandry import FIELD_CROPS, is_watered
from sapwood.game.storeroom import kind_of
from sapwood.sim import World
from sapwood.testing.inspection import as_drawn, room_around

_NEAR_THE_HOUSE = 64
_FEWEST_PLOTS, _SOWN_SHARE = 24, 0.9
_LARGEST_PEN = 100  # cells
_FOOTING = 6  # blocks under a building that may be filled in to bear it
_FIELD_SPAN = 9
_WATCHED = ("_door", "_fence_gate", "chest", "farmland")


class SettlementAuditor:
    """Make one before the bot begins, and `watch` at least every few seconds."""

    def __init__(self, world: World, animal: str) -> None:
        self._world, self._animal = world, animal
        self._watched = world.tick
        self._made: dict[Pos, None] = {}  # where one of `_WATCHED` has appeared
        self._reaped: dict[Pos, int] = {}  # when a ripe crop was last cut from each plot
        self._born: set[int] = set()

    def watch(self) -> None:
        world, watched, self._watched = self._world, self._watched, self._world.tick
        for tick, event in takewhile(lambda entry: entry[0] > watched, reversed(world.log)):
            if isinstance(event, BlockChanged):
                before, after = blocks.block_of(event.before), blocks.name_of(event.after)
                if after != before.name and after.endswith(_WATCHED):
                    self._made[event.at] = None
                elif before.name in FIELD_CROPS and event.before == before.last_state:
                    self._reaped[shift(event.at, dy=-1)] = tick
        self._born.update(mob.id for mob in world.mobs if mob.baby and mob.name == self._animal)

    def standing(self, ending: str) -> list[Pos]:
        """The doors, gates, chests or farmland that it has made, by the end of their name."""
        return sorted(pos for pos in self._made if self._world.block(pos).endswith(ending))

    def wants(self) -> Iterator[str]:
        """What an owner would find missing or amiss."""
        for check in self._check_house, self._check_field, self._check_pen, self._check_storeroom:
            yield from check()

    def cells(self) -> set[Pos]:
        """Where the orders called for blocks: in the house, the fence and the chests, and in their ground."""
        cells = set(self.standing("chest"))
        footings = [shift(plot, dy=1) for plot in self.field()]
        footings += [beside(plot, side) for plot in footings for side in SIDES]  # as under its water
        if door := self._door():
            usual = Design().draw()
            house = usual.cells(_corner(door))
            cells.update(house)
            footings += [pos for pos in house if pos[1] < door[1]]
        for gate in self.standing("_fence_gate"):
            inside = self._pen(gate)
            ring = {shift(pos, dx, 0, dz) for pos in inside for dx, dz in product((-1, 0, 1), repeat=2)}
            cells |= ring - inside
            footings += [*ring, *(shift(pos, dz=2) for pos in ring)]  # with the ground before the gate
        return cells | {shift(pos, dy=-depth) for pos in footings for depth in range(1, _FOOTING + 1)}

    def field(self) -> list[Pos]:
        """The soil of the largest field, with the plots that are no longer tilled."""
        kept = ("_door", "_fence_gate", "chest")
        tilled = self.standing("farmland")
        soil = [pos for pos in self._made if not self._world.block(pos).endswith(kept)]
        fields = ([pos for pos in soil if _in_one_field(pos, plot)] for plot in tilled)
        return max(fields, key=len, default=[])

    def _door(self) -> Pos | None:
        return min(self.standing("_door"), key=lambda pos: pos[1], default=None)

    def _check_house(self) -> Iterator[str]:
        if (door := self._door()) is None:
            yield "there is no house with a door"
        elif self._is_far(self._world.spawn):
            yield "the house is far from where it was asked for"
        elif (room := room_around(self._world, beside(door, "north"))) is None:
            yield "the house is not closed"
        elif not as_drawn(self._world, _corner(door), but=self.standing("chest")):
            yield "the house differs from its blueprint"
        elif not all(map(self._world.light, room)):
            yield "the house is not lit"

    def _check_field(self) -> Iterator[str]:
        world, soil = self._world, self.field()
        sown = [pos for pos in soil if world.block(shift(pos, dy=1)) in FIELD_CROPS]
        cuts = [self._reaped[pos] for pos in soil if pos in self._reaped]
        if len(sown) < max(_FEWEST_PLOTS, _SOWN_SHARE * len(soil)):
            yield f"the field has {len(sown)} of {len(soil)} plots sown"
        elif not all(is_watered(world.terrain, pos) for pos in sown):
            yield "the field is dry"
        elif 2 * len(cuts) < len(soil) or max(cuts) < world.tick - 2 * DAY_LENGTH:
            yield "the field is not being reaped"
        elif self._is_far(soil[0]):
            yield "the field is far from the house"

    def _check_pen(self) -> Iterator[str]:
        gates = [gate for gate in self.standing("_fence_gate") if self._pen(gate)]
        if not gates:
            yield "there is no pen with a whole fence"
            return
        inside = {pos[::2] for pos in self._pen(gates[0])}
        animals = [mob for mob in self._world.mobs if mob.name == self._animal and mob.health > 0]
        herd = [mob for mob in animals if _is_among(feet_cell(mob.position), inside, gates[0][1])]
        if len(herd) < 3 or self._born.isdisjoint(mob.id for mob in herd):
            yield f"the pen holds no bred {self._animal} with its parents, and {len(herd)} in all"
        elif self._is_far(gates[0]):
            yield "the pen is far from the house"

    def _check_storeroom(self) -> Iterator[str]:
        chests = {pos: +Counter(dict(self._world.chest(pos))) for pos in self.standing("chest")}
        kinds = {pos: {kind_of(item) for item in held} for pos, held in chests.items()}
        spread = Counter(kind for held in kinds.values() for kind in held)
        mixed = [pos for pos, held in kinds.items() if len(held) > 1]
        if len(chests) < 2:
            yield "there is no storeroom of two chests or more"
        elif split := [kind for kind, count in spread.items() if count > 1]:
            yield f"the storeroom has {spoken(min(split))} in more than one chest"
        elif mixed and not all(chests.values()):
            yield f"the chest at {written(mixed[0])} is a jumble, while another is empty"

    def _pen(self, gate: Pos) -> set[Pos]:
        """The cells that are fenced in behind a gate, or none if the fence has a gap."""
        edge = [beside(gate, "north")]
        inside = set(edge)
        while edge and len(inside) <= _LARGEST_PEN:
            pos = edge.pop()
            for cell in (beside(pos, side) for side in SIDES):
                if cell not in inside and not self._world.block(cell).endswith(("_fence", "_fence_gate")):
                    inside.add(cell)
                    edge.append(cell)
        return set() if edge else inside

    def _is_far(self, pos: Pos) -> bool:
        return (door := self._door()) is not None and math.dist(door, pos) > _NEAR_THE_HOUSE


def _corner(door: Pos) -> Pos:
    """That of the usual house, from the lower half of its door."""
    cells = Design().draw().cells((0, 0, 0))
    x, y, z = min(pos for pos, state in cells.items() if blocks.name_of(state).endswith("_door"))
    return shift(door, -x, -y, -z)


def _in_one_field(one: Pos, other: Pos) -> bool:
    return one[1] == other[1] and max(abs(one[0] - other[0]), abs(one[2] - other[2])) < _FIELD_SPAN


def _is_among(pos: Pos, inside: set[tuple[int, int]], level: int) -> bool:
    """An animal that presses against the fence has its middle in the fence's cell."""
    near = ((pos[0] + dx, pos[2] + dz) for dx, dz in product((-1, 0, 1), repeat=2))
    return abs(pos[1] - level) <= 1 and not inside.isdisjoint(near)
