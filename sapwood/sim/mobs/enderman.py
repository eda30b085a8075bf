"""The enderman: calm until it is hit or looked in the eye. It teleports, and water hurts it."""

from math import dist, floor

from sapwood.game import blocks
from sapwood.game.geometry import Pos, Vec, standing_in
from sapwood.game.staring import STARE_TICKS, meets_eyes
from sapwood.game.terrain import MIN_Y
from sapwood.sim.entities.collision import WATER
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.habitat import has_room
from sapwood.sim.mobs.monster import Monster
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.players.pack import ARMOUR

ANGRY_PACE = (0.45 / 0.3) ** 2
ANGER_TICKS = 10**9
"""Its anger does not run down while it has a target. Only the sun or a great distance ends it."""
FREEZES_WITHIN, SHIES_WITHIN = 16, 4
CLOSES_IN_AFTER = 30
LEAP, LEAP_TRIES = 32, 64
SUN_PATIENCE, SUN_CHANCE = 600, 0.04
MISSILES = "arrow", "trident", "thrown", "fireball"


class Enderman(Monster, plays="enderman"):
    _starer: Avatar | None = None
    _angered_at = -SUN_PATIENCE
    _far_since: int | None = None

    def think(self, now: int) -> int:
        if self.is_wet(self.position):
            self.hurt(1, "drown")
        elif now >= self._angered_at + SUN_PATIENCE and self._minds_the_sun():
            self.give_up()
            self.leap()
        if self.gone:
            return 1
        if self.target is None:
            self._mind_stares()
        delay = super().think(now)
        return min(delay, STARE_TICKS) if self.nearest_player(prey=True)[1] <= self.species.sight else delay

    def anger(self, target: Living, ticks: int | None = None) -> None:
        if target is not self.target:
            self._angered_at = self.level.clock.tick
        super().anger(target, ticks or ANGER_TICKS)

    def engage(self, target: Living, gap: float, now: int) -> int:
        if gap <= FREEZES_WITHIN and isinstance(target, Avatar) and self._is_stared_at_by(target):
            self.halt()
            if gap < SHIES_WITHIN:
                self.leap()
            return 2
        if gap <= FREEZES_WITHIN:
            self._far_since = None
        elif self._far_since is None:
            self._far_since = now
        elif now >= self._far_since + CLOSES_IN_AFTER and self._leap_toward(target, gap):
            self._far_since = None
        return super().engage(target, gap, now)

    def chase(self, target: Living) -> None:
        super().chase(target)
        self.pace = ANGRY_PACE

    def find_way(self, goal: Pos) -> list[Pos]:
        way = super().find_way(goal)
        wet = [index for index, step in enumerate(way) if self.is_wet(step)]
        return way[wet[-1] + 1 :] if wet else way

    def hurt(self, amount: float, cause: str, by: Living | None = None, origin: Vec | None = None) -> bool:
        if cause in MISSILES:
            any(self.leap() for _ in range(LEAP_TRIES))
            return False
        harmed = super().hurt(amount, cause, by, origin)
        if by is None and not self.gone and self.level.random.random() < 0.9:
            self.leap()
        return harmed

    def endure(self) -> None:
        if self.touching & WATER:
            self.hurt(1, "drown")
        if not self.gone:
            super().endure()

    def leap(self, near: Vec | None = None, spread: float = LEAP) -> bool:
        """One try at teleporting, to dry ground at or under a random point."""
        terrain, random = self.level.terrain, self.level.random
        x, y, z = (floor(part + random.uniform(-spread, spread)) for part in near or self.position)
        if not self.level.sectors.views_of((x >> 4, z >> 4)):
            return False
        shaft = terrain.shaft(x, z, MIN_Y, y)
        ground = next((at for at in range(len(shaft) - 1, -1, -1) if blocks.SOLID[shaft[at]]), None)
        if ground is None or not has_room(
            terrain, pos := (x, MIN_Y + ground + 1, z), self.species, afoot=False
        ):
            return False
        self.sound("teleport")
        self.halt()
        self.touching = 0
        self.teleport(standing_in(pos))
        return True

    def _leap_toward(self, target: Living, gap: float) -> bool:
        share = FREEZES_WITHIN / gap
        x, y, z = (
            mine + (its - mine) * share for mine, its in zip(self.position, target.position, strict=True)
        )
        return self.leap((x, y + 2, z), 4)

    def _minds_the_sun(self) -> bool:
        return self.level.random.random() < SUN_CHANCE * STARE_TICKS and self.in_sunlight()

    def _mind_stares(self) -> None:
        """A glance is forgiven, but not a look that is still there five ticks later."""
        players = (view.player for view in self.sector.views)
        starer = next(
            (player for player in players if player.is_prey and self._is_stared_at_by(player)), None
        )
        if starer and starer is self._starer:
            self.sound("stare")
            self.anger(starer)
        self._starer = starer

    def _is_stared_at_by(self, player: Avatar) -> bool:
        return (
            meets_eyes(player.eyes, player.yaw, player.pitch, self.position)
            and dist(player.position, self.position) <= self.species.sight
            and all(player.pack.item_in(slot) != "carved_pumpkin" for slot in ARMOUR)
            and self.sees(player)
        )
