"""What players shoot and throw."""

from __future__ import annotations

from math import ceil, hypot
from typing import TYPE_CHECKING

from sapwood.bridge.senses import Entity, Stack
from sapwood.game.ballistics import ARM, BOW
from sapwood.game.enchantments import bonus
from sapwood.game.geometry import Vec, gaze
from sapwood.game.stacks import level_of
from sapwood.sim.clock import NEVER
from sapwood.sim.entities.dropped import GRASP, GRASP_ABOVE, GRASP_BELOW
from sapwood.sim.entities.living import Living
from sapwood.sim.entities.projectiles import Projectile
from sapwood.sim.entities.thing import Thing

if TYPE_CHECKING:
    from sapwood.sim.players.avatar import Avatar

ARROW_DAMAGE, FLAME_TICKS, PUNCH = 2.0, 100, 0.6
PEARL_DAMAGE, SNOW_ON_A_BLAZE = 5, 3
STUCK_TICKS = 1_200


class PlayersShot(Projectile):
    """It goes the way that the player faces, and takes on their own motion."""

    def __init__(self, player: Avatar, speed: float) -> None:
        super().__init__(player, gaze(player.yaw, player.pitch), speed)
        self.player = player
        self.vx, self.vz = self.vx + player.vx, self.vz + player.vz
        self.vy += 0 if player.on_ground else player.vy


class BowShot(PlayersShot):
    """`kept` is the arrow that can be picked up again after a miss, if any can."""

    entity = "arrow"

    def __init__(self, player: Avatar, bow: Stack, power: float, kept: str | None) -> None:
        super().__init__(player, BOW.speed * power)
        self._bow, self._critical, self._kept = bow, power >= 1, kept

    def land(self, victim: Living | None) -> None:
        self.level.sound("entity.arrow.hit", self.position)
        if victim is None:
            StuckArrow(self, self._kept)
            return
        damage = ceil(hypot(self.vx, self.vy, self.vz) * (ARROW_DAMAGE + bonus(self._bow, "damage")))
        damage += self.level.random.randrange(damage // 2 + 2) if self._critical else 0
        if self.harm(victim, damage, "arrow") and not victim.gone:
            if level_of(self._bow, "flame"):
                victim.ignite(FLAME_TICKS)
            if punch := bonus(self._bow, "knockback"):
                victim.knock_back((victim.x - self.vx, victim.y, victim.z - self.vz), PUNCH * punch)


class StuckArrow(Thing):
    """For a minute it goes to whoever walks over it."""

    def __init__(self, shot: Projectile, item: str | None) -> None:
        super().__init__(shot.level, "arrow", shot.position, 0.5, 0.5)
        self._item, self._crumbles_at = item, self.level.clock.tick + STUCK_TICKS

    def describe(self) -> Entity:
        return Entity(self.id, self.name, "projectile", self.position)

    def act(self) -> int:
        taken = self._item and any(
            self._is_underfoot(view.player) and not view.player.pack.collect(Stack(self._item))
            for view in self.sector.views
        )
        if taken or self.level.clock.tick >= self._crumbles_at:
            self.remove()
        return NEVER if self.gone else 4

    def _is_underfoot(self, player: Avatar) -> bool:
        beside = max(abs(player.x - self.x), abs(player.z - self.z)) < GRASP
        return beside and -GRASP_BELOW < self.y - player.y < GRASP_ABOVE and not player.dead


class Snowball(PlayersShot):
    entity, gravity, water_drag = "snowball", ARM.gravity, 0.8

    def __init__(self, player: Avatar) -> None:
        super().__init__(player, ARM.speed)

    def land(self, victim: Living | None) -> None:
        if victim:
            self.harm(victim, self.damage_to(victim), "thrown")

    def damage_to(self, victim: Living) -> int:
        return SNOW_ON_A_BLAZE if victim.name == "blaze" else 0


class ThrownEgg(Snowball):
    entity = "egg"

    def damage_to(self, victim: Living) -> int:
        return 0


class Pearl(ThrownEgg):
    """It takes its thrower to where it lands, at the price of a fall."""

    entity = "ender_pearl"

    def land(self, victim: Living | None) -> None:
        super().land(victim)
        if self.player.level is self.level and not (self.player.dead or self.player.gone):
            self.player.teleport(self._landing())
            self.player.hurt(PEARL_DAMAGE, "fall")

    def _landing(self) -> Vec:
        """A little short of the wall that it met, so that its thrower is not inside it."""
        back = self.player.width / (hypot(self.vx, self.vz) or 1.0)
        return self.x - self.vx * back, self.y, self.z - self.vz * back
