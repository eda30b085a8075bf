"""The dragon: how it flies, what it does to whatever it touches, and what hurts it."""

from __future__ import annotations

import math
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from msgspec.structs import replace

from sapwood.bridge.senses import Entity
from sapwood.game import blocks, mobs
from sapwood.game.ballistics import box_at
from sapwood.game.end import PERCHED, DragonPhase, PartBox, dragon_parts
from sapwood.game.geometry import Vec, aim, cell, gaze, shift
from sapwood.game.sight import can_see
from sapwood.game.tags import words
from sapwood.game.vitals import IMMUNE_TICKS
from sapwood.sim.clock import NEVER
from sapwood.sim.end import phases
from sapwood.sim.end.crystal import Crystal
from sapwood.sim.end.flyways import OUTER_RING, Flyways
from sapwood.sim.entities.collision import overlap, shifted
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.mob import Mob
from sapwood.sim.players.avatar import Avatar

if TYPE_CHECKING:
    from sapwood.sim.end.level import EndLevel
    from sapwood.sim.level import Level

WING_DAMAGE, BITE_DAMAGE, CRYSTAL_BACKLASH = 5, 10, 10
HEALING_RANGE, HEALING_TICKS = 32, 10
PATIENCE = 50
"""It leaves its perch once it has lost more than so much there."""

_THRUST, _LIFT, _SINK_DRAG, _IN_A_WALL = 0.06, 0.01, 0.91, 0.8
_SHARPEST_TURN = math.radians(50)
_STEEPEST = {"landing": 1.5, "charging": 3.0, "dying": 3.0}
_PASSES_THROUGH = blocks.mask(words("air cave_air void_air light fire soul_fire"))
_WITHSTANDS = blocks.mask(
    words(
        "barrier bedrock end_portal end_portal_frame end_gateway obsidian crying_obsidian end_stone "
        "iron_bars respawn_anchor reinforced_deepslate"
    )
)


class DragonPart(Living):
    """What is really hit. It is in no sector, since a server tells nobody of it."""

    def __init__(self, dragon: Dragon, box: PartBox) -> None:
        super().__init__(dragon.level, dragon.name, box.position, box.width, box.height, 1)
        self.level.sectors.remove(self)
        self.dragon, self.is_head, self.half = dragon, box.name == "head", box.width / 2

    def act(self) -> int:
        return NEVER

    def describe(self) -> Entity:
        return self.dragon.describe()

    def hurt(self, amount: float, cause: str, by: Living | None = None, origin: Vec | None = None) -> bool:
        return self.dragon.wound(amount, cause, by, on_the_head=self.is_head)

    def die(self, cause: str, by: Living | None) -> None:
        """Only the whole does."""


class Dragon(Mob, plays="ender_dragon"):
    """One that is not part of the End's own `fight` only hovers, as when the game summons one."""

    solid = False

    def __init__(self, level: Level, species: mobs.Species, at: Vec, fight: EndLevel | None = None) -> None:
        super().__init__(level, species, at)
        self.fight = fight
        self.phase: DragonPhase = "circling" if fight else "hovering"
        self.heading_for: Vec | None = None
        self.way_round = 1
        self.parts = [DragonPart(self, box) for box in dragon_parts(at, self.yaw, self.phase)]
        self.head, self.neck, self.body, *_, self.right_wing, self.left_wing = self.parts
        level.parts.update((part.id, part) for part in self.parts)
        self._flight = phases.circle(self) if fight else phases.hover(self)
        self._healer: Crystal | None = None
        self._turning = self._lost_on_the_perch = 0.0
        self._flinches_until = 0
        self._in_a_wall = False

    @cached_property
    def flyways(self) -> Flyways:
        return Flyways(self.level.terrain)

    @property
    def crystals(self) -> list[Crystal]:
        return [crystal for crystal in self.fight.crystals if not crystal.gone] if self.fight else []

    @property
    def first_point(self) -> int:
        return 0 if self.crystals else OUTER_RING

    @property
    def perch(self) -> Vec:
        """On whatever is highest in the middle of the island."""
        return 0.5, (self.level.terrain.surface(0, 0) or 0) + 1, 0.5

    def describe(self) -> Entity:
        return replace(super().describe(), phase=self.phase, velocity=(self.vx, self.vy, self.vz))

    def act(self) -> int:
        """The fight goes on while anyone is in the End, whether or not they can see it."""
        if self.gone or not self.level.players:
            return NEVER if self.gone else 20
        try:
            next(self._flight)
        except StopIteration as end:
            self._flight = end.value
        if self.gone:
            return NEVER
        if self.heading_for:
            self._fly(self.heading_for)
        for part, box in zip(self.parts, dragon_parts(self.position, self.yaw, self.phase), strict=True):
            (part.x, part.y, part.z), part.sector = box.position, self.sector
        if not self.dead:
            self._draw_on_a_crystal()
            if self.level.clock.tick >= self._flinches_until:
                self._buffet()
            self._in_a_wall = sum(map(self._plough, (self.head, self.neck, self.body))) > 0
        return 1

    def enter(self, phase: DragonPhase, heading_for: Vec | None = None) -> None:
        self.phase, self.heading_for = phase, heading_for
        if phase in PERCHED or (phase == "dying" and not heading_for):
            self.vx = self.vy = self.vz = 0.0
        self.show()

    def prey(self, near: Vec, within: float = math.inf, *, seen: bool = False) -> Avatar | None:
        players = [
            player
            for player in self.level.players
            if player.is_prey
            and math.dist(near, player.position) <= within
            and (not seen or can_see(self.level.terrain, self.eyes, player.eyes))
        ]
        return min(players, key=lambda player: math.dist(near, player.position), default=None)

    def route_to(self, point: Vec) -> list[Vec]:
        nearest, first = self.flyways.nearest, self.first_point
        return self.flyways.route(nearest(self.position, first), nearest(point, first), first)

    def bearing(self, point: Vec) -> float:
        """How far it would have to turn left to face a point."""
        return math.remainder(aim(self.position, point)[0] - self.yaw, math.tau)

    def turn_to(self, point: Vec) -> None:
        """On its perch, where it turns the slower the farther a player is from its head."""
        if abs(bearing := self.bearing(point)) > phases.AIMED:
            gap = math.dist(self.head.position[::2], point[::2]) + 1
            self._turning = 0.8 * self._turning + _within(bearing, 2 * _SHARPEST_TURN) * 0.7 / gap**2
            self.yaw = math.remainder(self.yaw + self._turning, math.tau)
            self.show()

    def hurt(self, amount: float, cause: str, by: Living | None = None, origin: Vec | None = None) -> bool:
        return self.wound(amount, cause, by, on_the_head=False)

    def wound(self, amount: float, cause: str, by: Living | None, *, on_the_head: bool) -> bool:
        """Only players and blasts hurt it, about a quarter as much anywhere but on the head."""
        perched, before = self.phase in PERCHED, self.health
        if not (isinstance(by, Avatar) or cause.endswith("explosion")) or (perched and cause == "arrow"):
            return False
        if not Living.hurt(self, amount if on_the_head else amount / 4 + min(amount, 1), cause, by):
            return False
        self.sound("hurt")
        self._flinches_until = self.level.clock.tick + IMMUNE_TICKS
        if perched and self.fight and not self.dead:
            self._lost_on_the_perch += before - self.health
            if self._lost_on_the_perch > PATIENCE:
                self._lost_on_the_perch = 0.0
                self.begin(phases.take_off(self))
        return True

    def lose(self, crystal: Crystal, by: Living | None) -> None:
        """A crystal has been destroyed."""
        prey = by if isinstance(by, Avatar) and by.is_prey else self.prey(crystal.position, 64)
        if crystal is self._healer:
            self.wound(CRYSTAL_BACKLASH, "explosion", prey, on_the_head=True)
        if prey and self.phase == "circling" and not self.dead:
            self.begin(phases.strafe(self, prey))

    def launch(self, vx: float, vy: float, vz: float) -> None:
        """Nothing throws it."""

    def die(self, cause: str, by: Living | None) -> None:
        self.sound("death")
        self.begin(phases.die(self))

    def vanish(self) -> None:
        self.remove()
        if self.fight:
            self.fight.open_the_way_home()

    def remove(self) -> None:
        for part in self.parts:
            self.level.parts.pop(part.id, None)
        super().remove()

    def begin(self, flight: phases.Phase) -> None:
        self._flight.close()
        self._flight = flight

    def _fly(self, mark: Vec) -> None:
        """It pushes the way it faces, and turns the wider the faster it goes. No block stops it."""
        rise, run = mark[1] - self.y, math.dist(self.position[::2], mark[::2])
        self.vy += _LIFT * _within(rise / (run or 1.0), _STEEPEST.get(self.phase, 0.6))
        east, _, south = gaze(self.yaw, 0)
        facing = east, self.vy, south
        agility = 1.0 if self.phase == "landing" else 0.7 / (math.hypot(self.vx, self.vz) + 1) ** 2
        self._turning = 0.8 * self._turning + _within(self.bearing(mark), _SHARPEST_TURN) * agility
        self.yaw = math.remainder(self.yaw + 0.1 * self._turning, math.tau)

        closeness = 2 / (rise**2 + run**2 + 1)
        on_course = max(_cosine(facing, (mark[0] - self.x, rise, mark[2] - self.z)) + 0.5, 0) / 1.5
        push = _THRUST * (1 - closeness + closeness * on_course)
        east, _, south = gaze(self.yaw, 0)
        self.vx, self.vz = self.vx + east * push, self.vz + south * push
        pace = _IN_A_WALL if self._in_a_wall else 1.0
        self.put(self.x + self.vx * pace, self.y + self.vy * pace, self.z + self.vz * pace)
        glide = 0.875 + 0.075 * _cosine(facing, (self.vx, self.vy, self.vz))
        self.vx, self.vy, self.vz = self.vx * glide, self.vy * _SINK_DRAG, self.vz * glide

    def _draw_on_a_crystal(self) -> None:
        if self._healer and not self._healer.gone and self.level.clock.tick % HEALING_TICKS == 0:
            self.health += 1
        if self.level.random.random() < 0.1:
            reach = box_at(self.position, self.width, self.height, HEALING_RANGE)
            near = [crystal for crystal in self.crystals if overlap(crystal.box, reach)]
            self._healer = min(near, key=self.distance, default=None)

    def _buffet(self) -> None:
        """Its wings throw whatever is about them, and hurt unless it is perched. Its head always bites."""
        sweeps = [
            shifted(box_at(wing.position, 12, 6), 0, -4, 0) for wing in (self.left_wing, self.right_wing)
        ]
        jaws = [box_at(part.position, part.width, part.height, 1) for part in (self.head, self.neck)]
        for thing in self.level.sectors.around(self.position, 12):
            if not isinstance(thing, Living) or isinstance(thing, Dragon | Crystal):
                continue
            if isinstance(thing, Avatar) and not thing.is_prey:
                continue
            for sweep in sweeps:
                if overlap(thing.box, sweep):
                    east, south = thing.x - self.body.x, thing.z - self.body.z
                    force = 4 / max(east**2 + south**2, 0.1)
                    thing.launch(thing.vx + east * force, thing.vy + 0.2, thing.vz + south * force)
                    if self.phase not in PERCHED:
                        thing.hurt(WING_DAMAGE, "mob_attack", self, self.position)
            if any(overlap(thing.box, jaw) for jaw in jaws):
                thing.hurt(BITE_DAMAGE, "mob_attack", self, self.position)

    def _plough(self, part: DragonPart) -> bool:
        """Destroy the blocks that a part is in, and say whether any withstood it."""
        box = part.box
        low = cell(box[:3])
        states = self.level.terrain.box(low, cell(box[3:]))
        if not states.any():
            return False
        firm = _WITHSTANDS.take(states)
        for y, z, x in np.argwhere(~firm & ~_PASSES_THROUGH.take(states)).tolist():
            self.level.set_block(shift(low, x, y, z), blocks.AIR)
        return bool(firm.any())


def _within(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)


def _cosine(one: Vec, other: Vec) -> float:
    return sum(a * b for a, b in zip(one, other, strict=True)) / (
        math.hypot(*one) * math.hypot(*other) or 1.0
    )
