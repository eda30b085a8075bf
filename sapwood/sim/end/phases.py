"""What the dragon does. Each phase yields once a tick, and returns the one that follows it."""

from __future__ import annotations

import math
from collections.abc import Generator, Iterable
from typing import TYPE_CHECKING

from sapwood.game.end import DragonPhase
from sapwood.game.geometry import Vec, gaze
from sapwood.game.sight import can_see
from sapwood.sim.end.breath import BreathCloud, DragonFireball
from sapwood.sim.end.flyways import OUTER_RING

if TYPE_CHECKING:
    from sapwood.sim.mobs.ender_dragon import Dragon
    from sapwood.sim.players.avatar import Avatar

Phase = Generator[None, None, "Phase"]

NEAR_ENOUGH = 10
FIRING_RANGE, AIMING_TICKS, AIMED = 64, 5, math.radians(9.5)
NOTICE_RANGE, NOTICE_HEIGHT, CHARGE_RANGE = 20, 10, 150
WATCH_TICKS, IDLE_TICKS, ROAR_TICKS, BREATH_TICKS, BREATHS = 25, 100, 40, 200, 4
DEATH_TICKS = 200
_WAYPOINT_HEIGHT = 20  # It makes for a place up to so far above each point.


def circle(dragon: Dragon) -> Phase:
    """After each stretch of the ring it may land, the likelier the fewer crystals are left, or strafe."""
    dragon.enter("circling")
    rng = dragon.level.random
    while True:
        yield from _fly(dragon, _next_stretch(dragon))
        crystals = len(dragon.crystals)
        if rng.randrange(crystals + 3) == 0:
            return land(dragon)
        if prey := dragon.prey(dragon.perch):
            remoteness = int(math.dist(prey.position, dragon.perch) ** 2 / 512)
            if rng.randrange(remoteness + 2) == 0 or rng.randrange(crystals + 2) == 0:
                return strafe(dragon, prey)


def strafe(dragon: Dragon, prey: Avatar) -> Phase:
    """It flies at a player until it has had them in sight for a moment and faces them, and then spits."""
    dragon.enter("strafing")
    approach, aimed_for = _fly(dragon, dragon.route_to(prey.position)), 0
    while prey.is_prey and prey.level is dragon.level:
        if next(approach, "over") == "over":
            dragon.heading_for = prey.x, prey.y + min(dragon.distance(prey) / 80 - 0.6, 10), prey.z
        seen = dragon.distance(prey) < FIRING_RANGE and can_see(dragon.level.terrain, dragon.eyes, prey.eyes)
        aimed_for = aimed_for + 1 if seen else max(aimed_for - 1, 0)
        if seen and aimed_for >= AIMING_TICKS and abs(dragon.bearing(prey.position)) < AIMED:
            dragon.sound("shoot")
            DragonFireball(dragon, (prey.x, prey.y + prey.height / 2, prey.z))
            break
        yield
    return circle(dragon)


def land(dragon: Dragon) -> Phase:
    """It comes in from the side that is away from the nearest player, and spirals down on to the fountain."""
    dragon.enter("approaching")
    prey = dragon.prey(dragon.perch)
    x, z = (-prey.x, -prey.z) if prey else (1.0, 0.0)
    scale = 40 / (math.hypot(x, z) or 1.0)
    yield from _fly(dragon, dragon.route_to((x * scale, 105, z * scale)))
    dragon.enter("landing", dragon.perch)
    while math.dist(dragon.position, dragon.perch) >= 1:
        yield
    return perch(dragon)


def perch(dragon: Dragon) -> Phase:
    """With someone near it roars and breathes, four times over. With nobody near it charges or leaves."""
    for _ in range(BREATHS):
        dragon.enter("watching")
        for waited in range(IDLE_TICKS + 1):
            prey = dragon.prey(dragon.position, NOTICE_RANGE, seen=True)
            if prey and abs(prey.y - dragon.y) <= NOTICE_HEIGHT:
                if waited >= WATCH_TICKS:
                    break
                dragon.turn_to(prey.position)
            yield
        else:
            prey = dragon.prey(dragon.position, CHARGE_RANGE, seen=True)
            return charge(dragon, prey.position) if prey else take_off(dragon)
        dragon.sound("growl")
        yield from _stay(dragon, "roaring", ROAR_TICKS)
        yield from _stay(dragon, "breathing", 10)
        cloud = BreathCloud.before(dragon)
        try:
            yield from _stay(dragon, "breathing", BREATH_TICKS - 10)
        finally:
            cloud.remove()
    return take_off(dragon)


def take_off(dragon: Dragon) -> Phase:
    x, _, z = gaze(dragon.yaw, 0)
    point = dragon.flyways.points[dragon.flyways.nearest((x * 40, 105, z * 40), dragon.first_point)]
    dragon.enter("taking_off", _above(dragon, point))
    while math.dist(dragon.position, dragon.perch) < NEAR_ENOUGH:
        yield
    return circle(dragon)


def charge(dragon: Dragon, mark: Vec) -> Phase:
    """At where a player stood, and on for half a second."""
    dragon.enter("charging", mark)
    while math.dist(dragon.position, mark) >= NEAR_ENOUGH:
        yield
    for _ in range(10):
        yield
    return circle(dragon)


def hover(dragon: Dragon) -> Phase:
    """As one that was summoned does, for ever."""
    yield from _stay(dragon, "hovering", 1)
    return hover(dragon)


def die(dragon: Dragon) -> Phase:
    """It flies back to the fountain, and rises as it comes apart."""
    dragon.enter("dying", dragon.perch if dragon.fight else None)
    while dragon.heading_for and math.dist(dragon.position, dragon.perch) >= NEAR_ENOUGH:
        yield
    dragon.enter("dying")
    for _ in range(DEATH_TICKS):
        dragon.put(dragon.x, dragon.y + 0.1, dragon.z)
        yield
    dragon.vanish()
    return hover(dragon)


def _stay(dragon: Dragon, phase: DragonPhase, ticks: int) -> Generator[None, None, None]:
    dragon.enter(phase)
    for _ in range(ticks):
        yield


def _fly(dragon: Dragon, points: Iterable[Vec]) -> Generator[None, None, None]:
    yield
    for point in points:
        dragon.heading_for = waypoint = _above(dragon, point)
        while math.dist(dragon.position, waypoint) >= NEAR_ENOUGH:
            yield


def _above(dragon: Dragon, point: Vec) -> Vec:
    return point[0], point[1] + dragon.level.random.uniform(0, _WAYPOINT_HEIGHT), point[2]


def _next_stretch(dragon: Dragon) -> list[Vec]:
    """To the next point of the outer ring. One time in eight it turns about, and crosses the island."""
    flyways, first = dragon.flyways, dragon.first_point
    while True:
        goal = here = flyways.nearest(dragon.position, first)
        if dragon.level.random.randrange(8) == 0:
            dragon.way_round, goal = -dragon.way_round, goal + OUTER_RING // 2
        if route := flyways.route(here, (goal + dragon.way_round) % OUTER_RING, first):
            return route
