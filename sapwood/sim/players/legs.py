"""Moving. A waypoint is only ever reached by the physics, so what a player could not do cannot be done."""

from itertools import pairwise
from math import atan2, hypot, inf

from sapwood.bridge.commands import Failure, Jump, Move, Sneak
from sapwood.game.geometry import Pos, feet_cell
from sapwood.sim.entities.collision import LADDER, LIQUID
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.players.script import Refusal, Script

PATIENCE = 30
"""Ticks without gaining ground before a move is given up."""
_PASSING, _ARRIVED, _STILL, _GAIN = 0.35, 0.1, 0.04, 0.02
_TAKE_OFF = 1.3  # How far from a higher waypoint the jump begins.
_FIRST_STEP = 2  # A route may have been planned from where the body was a moment ago.
_SWIM_STROKE = 8


def move(player: Avatar, command: Move) -> Script:
    _check_steps(feet_cell(player.position), command.waypoints)
    player.sprinting = command.sprint
    try:
        for count, waypoint in enumerate(command.waypoints, start=1):
            yield from _go_to(player, waypoint, last=count == len(command.waypoints))
    finally:
        player.sprinting = False


def jump(player: Avatar, command: Jump) -> Script:
    if not (player.on_ground or player.touching & (LIQUID | LADDER)):
        raise Refusal(Failure.REFUSED, "there is nothing to jump from")
    for _ in range(_SWIM_STROKE if player.touching & (LIQUID | LADDER) else 1):
        player.jumping = True
        yield
    while player.vy > 0 and not player.touching & LIQUID:
        yield


def sneak(player: Avatar, command: Sneak) -> None:
    player.crouch(command.on)


def _check_steps(start: Pos, waypoints: tuple[Pos, ...]) -> None:
    slack = _FIRST_STEP
    for before, after in pairwise((start, *waypoints)):
        if max(abs(after[0] - before[0]), abs(after[2] - before[2]), after[1] - before[1]) > slack:
            raise Refusal(Failure.BLOCKED, f"{after} is more than a step from {before}")
        slack = 1


def _go_to(player: Avatar, waypoint: Pos, *, last: bool) -> Script:
    x, level, z = waypoint[0] + 0.5, waypoint[1], waypoint[2] + 0.5
    nearest, stalled = inf, 0
    if hypot(x - player.x, z - player.z) > _PASSING:
        player.yaw, player.pitch = atan2(player.x - x, player.z - z), 0.0
    while stalled < PATIENCE:
        dx, dz, rise = x - player.x, z - player.z, level - player.y
        gap, held = hypot(dx, dz), player.touching & (LIQUID | LADDER)
        if gap < _PASSING and (-0.45 < rise <= (0.1 if held and not player.on_ground else 0.55)):
            if not last:
                return
            if gap < _ARRIVED and abs(player.vx) + abs(player.vz) < _STILL and (player.on_ground or held):
                player.vx = player.vz = 0.0
                return
        player.heading = dx, dz, last or not -0.45 < rise <= 0.55
        if held:
            player.jumping = rise > (0 if player.on_ground else -0.2)
        elif rise > player.step_height and player.on_ground and gap < _TAKE_OFF:
            player.jumping = player.level.walker_paths.floor(waypoint) - player.y > player.step_height
        if gap + abs(rise) < nearest - _GAIN:
            nearest, stalled = gap + abs(rise), 0
        else:
            stalled += 1
        yield
    raise Refusal(Failure.BLOCKED, f"there is no way to {waypoint}")
