"""Moves among shapes: over carpets and stairs, up ladders and vines, and through doors and hatches."""

import itertools
import math
from collections.abc import Iterator, Mapping

from sapwood.game import blocks, wiring
from sapwood.game.falling import TRAMPLING_FALL
from sapwood.game.geometry import Pos, eyes, shift, standing_in
from sapwood.game.routing import shapes
from sapwood.game.routing.ground import (
    DOOR,
    FIELD,
    FLOOR,
    LADDER,
    LOOSE,
    NEVER,
    OPEN,
    TRIGGER,
    VINE,
    WATER,
    Ground,
)
from sapwood.game.routing.shapes import LEVELS, Shaft
from sapwood.game.sight import can_reach_block

LEAP = 5.4  # what a jump adds to a stride
CLIMB = 9.0
FALL = 2.0
_DOOR_TICKS, _HATCH_TICKS = 16, 30  # to swing it and swing it back; most hatches are only for show
_CLINGING = 6.0
_PERCHING = 20.0  # added for standing on a post, a lantern or the like
_RISKING = 150.0  # added for a plate or a field that the traveller would rather not touch
_MAX_PLUNGE = 16
_BOBBING = 0.4  # how far above its cell a body that holds on, or floats, may be
_MOST_SWUNG = 2
_STONE = blocks.state("stone")

_Swung = Mapping[Pos, int]
"""The states that some doors would have, by cell."""
_AS_IT_IS: _Swung = {}


class Passages:
    """Kept for one search, or for one look at a leg. `tried` counts the moves that it has worked out."""

    def __init__(self, ground: Ground) -> None:
        self.tried = 0
        self.hesitated = False
        self._ground = ground
        self._terrain = ground.terrain
        self._shafts: dict[Pos, Shaft] = {}
        self._tolls: dict[Pos, float] = {}
        self._switches: dict[Pos, list[Pos]] = {}

    def across(self, pos: Pos, x: int, z: int) -> Iterator[tuple[Pos, float]]:
        """Where a body can get to in the next place, with what that adds to a stride."""
        for doors, swung in self._ways(pos, x, z):
            if end := self._across(pos, x, z, swung):
                yield end[0], end[1] + self._ticks_to_swing(doors)

    def up_and_down(self, pos: Pos) -> Iterator[tuple[Pos, float]]:
        for doors, swung in self._ways(pos, pos[0], pos[2]):
            for end in self._up(pos, swung), self._down(pos, swung):
                if end:
                    yield end[0], end[1] + self._ticks_to_swing(doors)

    def to_swing(self, pos: Pos, to: Pos) -> tuple[Pos, ...] | None:
        """The fewest doors to swing for a move, as they stand now. None if the move cannot be made."""
        for doors, swung in self._ways(pos, to[0], to[2]):
            if to[::2] != pos[::2]:
                end = self._across(pos, to[0], to[2], swung)
            else:
                end = self._up(pos, swung) if to[1] > pos[1] else self._down(pos, swung)
            if end and end[0] == to:
                return doors
        return None

    def doors_by(self, pos: Pos, to: Pos) -> tuple[Pos, ...]:
        """The doors, gates and hatches that a body may touch on its way from a cell to another place."""
        ground, y = self._ground, pos[1]
        cells = [(x, y + level, z) for x, _, z in (pos, to) for level in LEVELS[:-1]]
        return tuple(dict.fromkeys(wiring.foot_of(self._terrain, c) for c in cells if ground[c] == DOOR))

    def handle(self, door: Pos, pos: Pos) -> Pos | None:
        """What a body in a cell works a door by: the door, a switch, or the plate that it stands on."""
        terrain = self._terrain
        if not wiring.IRON[state := terrain.state(*door)]:
            return door if wiring.SWINGS[state] else None
        if door not in self._switches:
            self._switches[door] = list(wiring.switches_of(terrain, door))
            self.tried += 4
        for switch in sorted(self._switches[door], key=lambda at: (at != pos, terrain.name(at) == "lever")):
            kind = terrain.state(*switch)
            # Only the lever that holds a door open shuts it, and from the far side that would be for good.
            holds = terrain.name(switch) == "lever" and wiring.is_on(kind)
            if holds != wiring.is_open(state) or not wiring.on_one_side(terrain, door, switch, pos):
                continue
            if switch == pos and wiring.PLATE[kind]:
                return switch
            if wiring.HAND_SWITCH[kind] and can_reach_block(terrain, eyes(standing_in(pos)), switch):
                return switch
        return None

    def hangs(self, pos: Pos) -> bool:
        """Whether a body in a cell has only a ladder or a vine to keep it there."""
        if not (self._ground[pos] | self._ground[shift(pos, dy=-1)]) & (VINE | LADDER | DOOR):
            return False
        posture = shapes.posture(self._shaft(pos))
        return not (posture and posture.standing) and self._ground[pos] != WATER

    def is_dug(self, pos: Pos) -> bool:
        """Whether a body can be in a cell only because its route has dug the way there."""
        return shapes.posture(self._shaft(pos)) is None

    def landing(
        self, x: int, height: float, z: int, start: float, swung: _Swung = _AS_IT_IS, *, dug: bool = False
    ) -> tuple[Pos, float] | None:
        """Where a body at a height comes down, and the cost, if its fall from `start` is harmless."""
        ground, first, toll = self._ground, math.floor(height) - dug, 0.0
        for level in range(first, first - _MAX_PLUNGE, -1):
            kind = ground[x, level, z]
            if kind == OPEN:
                continue
            if kind == WATER:
                return (x, level, z), toll + FALL * max(start - level, 0)
            if kind >= LOOSE:
                return None
            if kind == TRIGGER:
                toll += self._toll((x, level, z))
                continue
            state = swung.get((x, level, z)) or self._terrain.state(x, level, z)
            top = shapes.top_of(state)
            if top is not None and level + top <= height:
                to, fall = (x, level + (top >= 0.5), z), start - level - top
                if kind != FLOOR:
                    toll += self._alighting(state, kind, fall)
            elif kind == VINE or shapes.can_climb(state, self._terrain.state(x, level - 1, z)):
                to, fall = (x, level, z), start - level
                if ground[x, level - 1, z] == TRIGGER:
                    return None
                if kind == VINE and not self._can_let_go(x, level, z):
                    return None
            elif top is not None:
                return None
            elif blocks.WATER[state]:
                to, fall = (x, level, z), 0
            else:
                continue
            if fall > ground.means.max_drop or (kind != FLOOR and not shapes.posture(self._shaft(to, swung))):
                return None
            return to, toll + FALL * max(fall, 0)
        return None

    def _across(self, pos: Pos, x: int, z: int, swung: _Swung) -> tuple[Pos, float] | None:
        y, start = pos[1], self._start(pos, swung)
        posture = shapes.posture(start)
        crossing = shapes.crossing(start, self._shaft((x, y, z), swung), (x - pos[0], z - pos[2]))
        if posture is None or crossing is None:
            return None
        peak = max(posture.height, crossing.height) if posture.standing else max(crossing.height, _BOBBING)
        end = self.landing(x, y + crossing.height, z, y + peak, swung)
        if end is None or end[0][1] > y + 1:
            return None
        to, ticks = end
        ticks += self._touching(x, y + crossing.height, z)
        soil = self._ground[shift(to, dy=-1)] == FIELD
        if crossing.jumps:
            # A jump peaks at a block and a quarter, so the lower it ends the further it falls.
            fall = posture.height + shapes.JUMP_PEAK - crossing.height
            ticks += LEAP + (_PERCHING + self._trampling(fall) if soil else 0)
        elif not posture.standing and to[1] > y:
            ticks += CLIMB + _PERCHING * soil
        if self.hangs(to):  # a body sags as it catches hold, so the last rung will not do
            ticks += NEVER if self._ground[shift(to, dy=-1)] == OPEN else _CLINGING
        return (to, ticks) if ticks < NEVER else None

    def _up(self, pos: Pos, swung: _Swung) -> tuple[Pos, float] | None:
        """Climb, or jump to catch a ladder that begins at head height."""
        start, to = self._start(pos, swung), shift(pos, dy=1)
        posture, end = shapes.posture(start), shapes.posture(self._shaft(to, swung))
        if posture is None or end is None or end.height > 0 or not shapes.is_clear(start, posture.height, 1):
            return None
        catches = posture.standing and posture.height > -0.2 and shapes.can_climb(start[2], start[1])
        if not (shapes.can_climb(start[1], start[0]) or catches):
            return None
        ticks = CLIMB + self._touching(pos[0], to[1], pos[2])
        return (to, ticks) if ticks < NEVER else None

    def _down(self, pos: Pos, swung: _Swung) -> tuple[Pos, float] | None:
        """Climb down, sink through scaffolding, or drop through a hatch."""
        x, y, z = pos
        start = self._start(pos, swung) if not swung else self._shaft(pos, swung)
        posture = shapes.posture(start)
        if posture and posture.standing and not (shapes.DECK[start[0]] and posture.height == 0):
            return None
        if not shapes.is_clear(start, 0, 0):
            return None
        end = self.landing(x, y - 0.01, z, y + _BOBBING, swung)
        if end is None or end[0][1] >= y or end[1] == NEVER:
            return None
        return end[0], end[1] + CLIMB - FALL

    def _ways(self, pos: Pos, x: int, z: int) -> Iterator[tuple[tuple[Pos, ...], _Swung]]:
        """Each choice of doors that a body could swing before a move, the fewest first."""
        self.tried += 1
        yield (), _AS_IT_IS
        if not self._ground.means.opens or not (near := self.doors_by(pos, (x, pos[1], z))):
            return
        terrain = self._terrain
        # A body that is inside an iron door's cell has had it opened on the way in.
        doors = [
            door
            for door in near
            if self.handle(door, pos) or (door == pos and wiring.IRON[terrain.state(*door)])
        ]
        for count in range(1, _MOST_SWUNG + 1):
            for chosen in itertools.combinations(doors, count):
                self.tried += 1
                parts = (part for door in chosen for part in wiring.parts_of(terrain, door))
                yield chosen, {part: wiring.swung(terrain.state(*part)) for part in parts}

    def _ticks_to_swing(self, doors: tuple[Pos, ...]) -> float:
        return sum(
            _HATCH_TICKS if wiring.HATCH[self._terrain.state(*door)] else _DOOR_TICKS for door in doors
        )

    def _shaft(self, pos: Pos, swung: _Swung = _AS_IT_IS) -> Shaft:
        shaft = self._shafts.get(pos)
        if shaft is None:
            shaft = self._shafts[pos] = shapes.shaft_at(self._terrain, pos)
        if not swung:
            return shaft
        x, y, z = pos
        return tuple(swung.get((x, y + level, z), state) for level, state in zip(LEVELS, shaft, strict=True))

    def _start(self, pos: Pos, swung: _Swung) -> Shaft:
        """The shaft that a body is in, with what its route must have dug and laid to get there."""
        shaft = self._shaft(pos, swung)
        if shapes.posture(shaft) or any(wiring.SWINGS[state] for state in shaft[:3]):
            return shaft
        floor = shaft[0] if blocks.HEIGHT[shaft[0]] >= 8 else _STONE
        return floor, blocks.AIR, blocks.AIR, *shaft[3:]

    def _touching(self, x: int, height: float, z: int) -> float:
        """The cost of what a body is in, above the cell of its feet."""
        cost = 0.0
        for level in range(math.floor(height) + 1, math.ceil(height + 1.8)):
            if (kind := self._ground[x, level, z]) > LOOSE:
                return NEVER
            if kind == TRIGGER:
                cost += self._toll((x, level, z))
        return cost

    def _alighting(self, state: int, kind: int, fall: float) -> float:
        if kind == FIELD:
            return self._trampling(fall)
        if blocks.HEIGHT[state] / 16 - (shapes.top_of(state) or 0) > shapes.STEP_HEIGHT:
            return NEVER  # the inside of a cauldron or a composter
        if shapes.is_narrow(state):
            return _PERCHING if fall <= shapes.STEP_HEIGHT else NEVER
        return 0.0

    def _trampling(self, fall: float) -> float:
        return 0.0 if fall <= TRAMPLING_FALL else self._risking(allowed=self._ground.means.tramples)

    def _toll(self, trigger: Pos) -> float:
        """The cost of a plate or a tripwire. One that works a door is there to be trodden on."""
        if trigger not in self._tolls:
            self.tried += 2
            powered = wiring.sets_off(self._terrain, trigger)
            if any(map(wiring.is_machinery, powered)):
                self._tolls[trigger] = NEVER
            elif any(wiring.SWINGS[state] for state in powered):
                self._tolls[trigger] = _DOOR_TICKS
            else:
                self._tolls[trigger] = self._risking(allowed=self._ground.means.treads)
        return self._tolls[trigger]

    def _risking(self, *, allowed: bool) -> float:
        self.hesitated |= not allowed
        return _RISKING if allowed else NEVER

    def _can_let_go(self, x: int, y: int, z: int) -> bool:
        """Whether a body that slid off the end of a vine would come to no harm."""
        ground = self._ground
        while ground[x, y, z] == VINE:
            y -= 1
        return any(OPEN < ground[x, y - drop, z] < LOOSE for drop in range(ground.means.max_drop + 1))
