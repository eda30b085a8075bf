"""Moving. A waypoint is only ever reached by the physics, so what a player could not do cannot be done."""

from itertools import pairwise
from math import atan2, hypot, inf

from sapwood.bridge.commands import Failure, Jump, Move, Sneak
from sapwood.bridge.refusals import Refusal, check_steps
from sapwood.game.blocks import CLIMBABLE, FULL, LAVA, SOLID, WATER, name_of
from sapwood.game.geometry import Pos, feet_cell
from sapwood.game.routing import shapes
from sapwood.game.staring import WALKING_PITCH
from sapwood.sim.entities.collision import LADDER, LIQUID
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.players.script import Script, land

PATIENCE = 25
"""Ticks without gaining ground before a move is given up."""
_PASSING, _ARRIVED, _STILL, _GAIN = 0.35, 0.1, 0.04, 0.02
_BELOW, _ABOVE = -0.45, 0.55  # Between these heights from the feet, a waypoint is in the feet's cell.
_LEVEL = 0.1
_CLING, _HEADROOM = 0.02, 0.19
_HOPPING = 0.2
_STUMBLE = 2  # Ticks without gaining ground on stairs before it jumps.
_OVERHEAD = -1.3
_TAKE_OFF = 1.3  # How far from a higher waypoint the jump begins.
_LOOKAHEAD = 4  # A route may have been planned from where the body was a moment ago.
_SWIM_STROKE = 6


def move(player: Avatar, command: Move) -> Script:
    here, waypoints = feet_cell(player.position), command.waypoints
    if here in waypoints[:_LOOKAHEAD]:
        waypoints = waypoints[waypoints.index(here) :]
        if waypoints[1:] and waypoints[1][::2] != here[::2]:
            waypoints = waypoints[1:]
    check_steps(here, waypoints)
    player.sprinting = command.sprint
    try:
        for waypoint, following in pairwise((*waypoints, None)):
            assert waypoint is not None
            if not (_has_footing(player, waypoint) or (following and following[::2] == waypoint[::2])):
                raise Refusal(Failure.BLOCKED, f"there is no floor at {waypoint}")
            yield from _go_to(player, here, waypoint, following)
            here = waypoint
    finally:
        player.sprinting, player.sinking = False, player.sneaking


def jump(player: Avatar, command: Jump) -> Script:
    yield from land(player)
    held = player.touching & (LIQUID | LADDER)
    if not (player.on_ground or held):
        raise Refusal(Failure.REFUSED, "there is nothing to jump from")
    for _ in range(_SWIM_STROKE if held else 1):
        player.jumping = True
        yield
    while player.vy > 0 and not player.touching & LIQUID:
        yield


def sneak(player: Avatar, command: Sneak) -> None:
    player.crouch(command.on)


def _has_footing(player: Avatar, waypoint: Pos) -> bool:
    x, y, z = waypoint
    for level in (y - 1, y):
        state = player.view.terrain.state(x, level, z)
        if SOLID[state] or WATER[state] or CLIMBABLE[state] or LAVA[state]:
            return True
    return player.view.terrain.name(waypoint) == "end_portal"


def _go_to(player: Avatar, start: Pos, waypoint: Pos, following: Pos | None) -> Script:
    state, shaft = player.view.terrain.state, shapes.shaft_at(player.view.terrain, waypoint)
    posture, (east, south) = shapes.posture(shaft), shapes.elbow_room(shaft)
    x, z = waypoint[0] + 0.5 + east, waypoint[2] + 0.5 + south
    y = waypoint[1] + (posture.height if posture else 0)
    plain = shapes.is_plain(shaft)
    hangs = posture and not posture.standing and not WATER[shaft[1]]
    soil = name_of(shaft[0]) == "farmland"
    # A slope that goes straight on downhill is run down without touching each step.
    downhill = (
        following is not None
        and start[1] - 1 == waypoint[1] >= following[1] >= waypoint[1] - 1
        and (start[0] + following[0], start[2] + following[2]) == (2 * waypoint[0], 2 * waypoint[2])
        and plain
        and FULL[state(following[0], following[1] - 1, following[2])]
    )
    # A swimmer holds the jump key, and bobs above the cells at the surface.
    bobbing = (
        following is not None
        and following[1] >= waypoint[1]
        and WATER[state(*waypoint)]
        and not state(waypoint[0], waypoint[1] + 1, waypoint[2])
    )
    heading = waypoint[0] - start[0], waypoint[2] - start[2]
    walks_up = y - player.y > player.step_height and shapes.is_ramp(player.view.terrain, start, heading)
    below, nearest, stalled = _OVERHEAD if downhill or bobbing else _BELOW, inf, 0
    if any(heading):
        player.yaw, player.pitch = atan2(player.x - x, player.z - z), WALKING_PITCH
    while stalled < PATIENCE:
        dx, dz, rise = x - player.x, z - player.z, y - player.y
        gap, held = hypot(dx, dz), player.touching & (LIQUID | LADDER)
        slack = _ABOVE if plain and (player.on_ground or not held) else _LEVEL * (1 + player.on_ground)
        level = below < rise <= (0 if hangs else slack)
        if level and gap < _PASSING:
            if following:
                return
            if gap < _ARRIVED and abs(player.vx) + abs(player.vz) < _STILL and (player.on_ground or held):
                player.vx = player.vz = 0.0
                return
        player.heading = dx, dz, not (following and level)
        player.sinking = bool(player.sneaking or (shapes.DECK[shaft[1]] and rise < _BELOW and gap < _PASSING))
        if held == LADDER:
            hold = max(y, start[1]) if any(heading) and gap > 0.5 else y  # It lets go only once it is across.
            player.jumping = hold - player.y > (
                player.step_height if player.on_ground and any(heading) else -_CLING
            )
            if any(heading) and not player.on_ground and player.y > hold + _HEADROOM:
                player.heading = None  # Against the lintel of a way out, it would only climb.
        elif held and soil and player.vy > _HOPPING:
            player.heading = None  # A second push off the bank would bring it down hard enough to trample.
        elif held:
            player.jumping = bool(bobbing) or rise > (0 if player.on_ground else -0.2)
        elif rise > player.step_height and player.on_ground and gap < _TAKE_OFF:
            player.jumping = not walks_up or stalled > _STUMBLE
        if gap + abs(rise) < nearest - _GAIN:
            nearest, stalled = gap + abs(rise), 0
        else:
            stalled += 1
        yield
    raise Refusal(Failure.BLOCKED, f"there is no way to {waypoint}")
