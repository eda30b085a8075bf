"""Moving. A waypoint is only ever reached by the physics, so what a player could not do cannot be done."""

from itertools import pairwise
from math import atan2, hypot, inf

from sapwood.bridge.commands import Failure, Jump, Move, Sneak
from sapwood.bridge.refusals import Refusal, check_steps
from sapwood.game.blocks import CLIMBABLE, LAVA, SOLID, WATER
from sapwood.game.geometry import Pos, feet_cell
from sapwood.sim.entities.collision import LADDER, LIQUID
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.players.script import Script, land

PATIENCE = 25
"""Ticks without gaining ground before a move is given up."""
_PASSING, _ARRIVED, _STILL, _GAIN = 0.35, 0.1, 0.04, 0.02
_BELOW, _ABOVE = -0.45, 0.55  # Between these heights from the feet, a waypoint is in the feet's cell.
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
        player.sprinting = False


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
    return False


def _go_to(player: Avatar, start: Pos, waypoint: Pos, following: Pos | None) -> Script:
    x, y, z = waypoint[0] + 0.5, waypoint[1], waypoint[2] + 0.5
    # A slope that goes straight on downhill is run down without touching each step.
    downhill = (
        following is not None
        and start[1] - 1 == y >= following[1] >= y - 1
        and (start[0] + following[0], start[2] + following[2]) == (2 * waypoint[0], 2 * waypoint[2])
    )
    # A swimmer holds the jump key, and bobs above the cells at the surface.
    state = player.view.terrain.state
    bobbing = (
        following is not None
        and following[1] >= y
        and WATER[state(*waypoint)]
        and not state(waypoint[0], y + 1, waypoint[2])
    )
    below, nearest, stalled = _OVERHEAD if downhill or bobbing else _BELOW, inf, 0
    if waypoint[::2] != start[::2]:
        player.yaw, player.pitch = atan2(player.x - x, player.z - z), 0.0
    while stalled < PATIENCE:
        dx, dz, rise = x - player.x, z - player.z, y - player.y
        gap, held = hypot(dx, dz), player.touching & (LIQUID | LADDER)
        level = below < rise <= (0.1 if held and not player.on_ground else _ABOVE)
        if level and gap < _PASSING:
            if following:
                return
            if gap < _ARRIVED and abs(player.vx) + abs(player.vz) < _STILL and (player.on_ground or held):
                player.vx = player.vz = 0.0
                return
        player.heading = dx, dz, not (following and level)
        if held:
            player.jumping = bool(bobbing) or rise > (0 if player.on_ground else -0.2)
        elif rise > player.step_height and player.on_ground and gap < _TAKE_OFF:
            player.jumping = player.level.walker_paths.floor(waypoint) - player.y > player.step_height
        if gap + abs(rise) < nearest - _GAIN:
            nearest, stalled = gap + abs(rise), 0
        else:
            stalled += 1
        yield
    raise Refusal(Failure.BLOCKED, f"there is no way to {waypoint}")
