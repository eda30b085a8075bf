"""Launching a boat, and rowing it."""

from math import atan2, dist, hypot, inf, radians, remainder, tau

from sapwood.bridge.commands import Failure, Row
from sapwood.bridge.refusals import Refusal
from sapwood.game import blocks, boats
from sapwood.game.geometry import PLAYER_WIDTH, Pos, cell, standing_in
from sapwood.sim.entities.boat import Boat
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.players.script import Script

PATIENCE = 60
"""Ticks without gaining way before a course is given up. Turning about takes half of them."""
_COASTING = boats.INERTIA / (1 - boats.INERTIA)  # times its speed, or its spin, with the paddles still
_ON_COURSE, _ROUGHLY = radians(6), radians(20)
_NEAR, _AT_REST, _GAIN = 0.7, 0.03, 0.05


def launch(player: Avatar, hand: int, item: str, pos: Pos) -> bool:
    """Put a boat on a cell of water, if it has room there. Nobody can aim at the surface from under it."""
    level, middle = player.level, standing_in(pos)
    if not boats.has_sea_room(level.terrain, pos) or blocks.WATER[level.terrain.state(*cell(player.eyes))]:
        return False
    for thing in level.sectors.around(middle, boats.WIDTH):
        clearance = (boats.WIDTH + max(thing.width, PLAYER_WIDTH)) / 2
        if thing.name != "item" and max(abs(thing.x - middle[0]), abs(thing.z - middle[2])) < clearance:
            return False
    Boat(level, item, pos, player.yaw)
    player.pack.use_up(hand)
    return True


def row(player: Avatar, command: Row) -> Script:
    if player.vehicle is None:
        raise Refusal(Failure.NO_TARGET, "it is in no boat")
    for count, waypoint in enumerate(command.waypoints, 1):
        yield from _row_to(player, player.vehicle, waypoint, stop=count == len(command.waypoints))


def _row_to(player: Avatar, boat: Boat, waypoint: Pos, *, stop: bool) -> Script:
    """It steers from where the boat would come to rest, which takes care of its drift."""
    x, _, z = standing_in(waypoint)
    nearest, stalled = inf, 0
    while stalled < PATIENCE and player.vehicle is boat:
        dx, dz = x - boat.x - boat.vx * _COASTING, z - boat.z - boat.vz * _COASTING
        gap = dist((x, z), (boat.x, boat.z))
        if hypot(dx, dz) > _NEAR:
            off = remainder(atan2(-dx, -dz) - boat.yaw, tau)
            left = off - boat.spin * _COASTING
            boat.paddles = (left > _ON_COURSE) - (left < -_ON_COURSE), abs(off) < _ROUGHLY
            boat.wake()
        elif hypot(boat.vx, boat.vz) < _AT_REST or (not stop and gap < 3 * _NEAR):
            return
        nearest, stalled = (gap, 0) if gap < nearest - _GAIN else (nearest, stalled + 1)
        yield
    raise Refusal(Failure.BLOCKED, f"there is no way to {waypoint}")
