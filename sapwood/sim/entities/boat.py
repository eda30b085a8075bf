"""A boat on still water, with one seat."""

from __future__ import annotations

from math import floor, hypot, radians, remainder, tau
from typing import TYPE_CHECKING

from sapwood.bridge.senses import Entity, Stack
from sapwood.game import blocks, boats
from sapwood.game.geometry import PLAYER_WIDTH, Pos, gaze
from sapwood.sim.clock import NEVER
from sapwood.sim.entities.collision import is_clear, shifted
from sapwood.sim.entities.dropped import scatter
from sapwood.sim.entities.thing import Thing

if TYPE_CHECKING:
    from sapwood.sim.level import Level
    from sapwood.sim.players.avatar import Avatar

TURN = radians(1)
_STILL = 0.003
_BREAKS_AT, _DAMAGE_A_POINT = 40, 10
_STEP_OUT = (boats.WIDTH * 2**0.5 + PLAYER_WIDTH) / 2


class Boat(Thing):
    """Each tick its rower may set `paddles`: which way to turn (1 is left), and whether to go ahead."""

    def __init__(self, level: Level, item: str, water: Pos, yaw: float) -> None:
        x, self.layer, z = water
        super().__init__(
            level, item, (x + 0.5, self.layer + boats.FLOATING, z + 0.5), boats.WIDTH, boats.HEIGHT
        )
        self.yaw, self.spin = yaw, 0.0
        self.paddles = 0, False
        self.rider: Avatar | None = None
        self._damaged_until = 0

    def describe(self) -> Entity:
        return Entity(self.id, self.name, "other", self.position, (self.vx, 0.0, self.vz), self.yaw)

    def act(self) -> int:
        (turn, ahead), self.paddles = self.paddles, (0, False)
        self.spin = self.spin * boats.INERTIA + turn * TURN
        self.yaw = remainder(self.yaw + self.spin, tau)
        thrust = boats.THRUST if ahead else boats.TURNING_THRUST * abs(turn)
        east, _, south = gaze(self.yaw, 0)
        self.vx, self.vz = self.vx * boats.INERTIA + east * thrust, self.vz * boats.INERTIA + south * thrust
        if self.gone or (not thrust and hypot(self.vx, self.vz) < _STILL):
            self.vx = self.vz = self.spin = 0.0
            return NEVER
        self.vx *= boats.floats(self.level.terrain, self.x + self.vx, self.layer, self.z)
        self.vz *= boats.floats(self.level.terrain, self.x + self.vx, self.layer, self.z + self.vz)
        self.put(self.x + self.vx, self.y, self.z + self.vz)
        self._carry()
        return 1

    def seat(self, player: Avatar) -> bool:
        """Take a player on board, unless they crouch or it is taken."""
        if player.sneaking or player.vehicle or (self.rider and not self.rider.gone):
            return False
        self.rider, player.vehicle = player, self
        player.touching, player.fallen, player.on_ground, player.room = 0, 0.0, False, None
        self._carry()
        return True

    def unseat(self) -> None:
        """As in the game, its rider steps to a bank just ahead of them, or else on to the boat."""
        if (player := self.rider) is None:
            return
        self.rider = player.vehicle = None
        east, _, south = gaze(player.yaw, 0)
        scale, terrain = _STEP_OUT / max(abs(east), abs(south)), self.level.terrain
        x, y, z = self.x + east * scale, self.layer + 1.0, self.z + south * scale
        is_bank = blocks.FULL[terrain.state(floor(x), self.layer, floor(z))]
        if not (is_bank and is_clear(terrain, shifted(player.box, x - player.x, y - player.y, z - player.z))):
            x, y, z = self.x, self.y + self.height, self.z
        player.teleport((x, y, z))

    def strike(self, damage: float) -> None:
        """Damage fades by a tenth of a point each tick."""
        now = self.level.clock.tick
        self._damaged_until = max(self._damaged_until, now) + round(damage * _DAMAGE_A_POINT)
        if self._damaged_until - now > _BREAKS_AT:
            self.unseat()
            self.remove()
            scatter(self.level, Stack(self.name), self.position)

    def _carry(self) -> None:
        if (player := self.rider) and not player.gone:
            player.vx, player.vy, player.vz, player.yaw = self.vx, 0.0, self.vz, self.yaw
            player.put(self.x, self.y + boats.SEAT, self.z)
