"""The piglin: it sets on anyone who wears no gold or touches its own, and barters for ingots."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapwood.bridge.senses import Stack
from sapwood.game.difficulty import inaccuracy
from sapwood.game.geometry import Pos
from sapwood.game.items import ITEMS
from sapwood.game.piglins import ADMIRING_TICKS, CURRENCY, OFFERS, is_in_gold
from sapwood.sim.entities.dropped import scatter
from sapwood.sim.entities.living import Living
from sapwood.sim.entities.projectiles import MOB_SHOT_SPEED, Arrow, lob
from sapwood.sim.mobs.monster import Monster
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.players.pack import ARMOUR

if TYPE_CHECKING:
    from sapwood.sim.level import Level

YOUNG_CHANCE, CROSSBOW_CHANCE, ARMOUR_CHANCE = 0.2, 0.5, 0.1
ANGER_TICKS = 600
GUARDS_WITHIN = 16
CROSSBOW_RANGE, CROSSBOW_TICKS = 8, (45, 64)
IDLE_PACE = 0.6**2
_GLANCE = 10


class Piglin(Monster, plays="piglin"):
    rallies = True
    _grudge_until = 0
    _pays_at: int | None = None

    @classmethod
    def likes_light(cls, level: Level, pos: Pos, *, lucky: bool = False) -> bool:
        return True

    def arrive(self) -> None:
        super().arrive()
        random = self.level.random
        if random.random() < YOUNG_CHANCE:
            self.held = None
            return self.make_young()
        if random.random() < CROSSBOW_CHANCE:
            self.equip("crossbow")
        for piece in "helmet", "chestplate", "leggings", "boots":
            if random.random() < ARMOUR_CHANCE:
                self.equip(f"golden_{piece}")
        return None

    def wants(self, prey: Living) -> bool:
        in_gold = isinstance(prey, Avatar) and is_in_gold(map(prey.pack.item_in, ARMOUR))
        return not self.baby and (self.level.clock.tick < self._grudge_until or not in_gold)

    def anger(self, target: Living, ticks: int | None = None) -> None:
        """With no `ticks`, it has been wronged, and gold is no protection."""
        if ticks is None:
            self._grudge_until, self._pays_at = self.level.clock.tick + ANGER_TICKS, None
        super().anger(target, ticks or ANGER_TICKS)

    def tend(self, player: Avatar, hand: int) -> bool:
        """Take an ingot, if it is free to."""
        if player.pack.item_in(hand) != CURRENCY or self.baby or self._pays_at is not None:
            return False
        player.pack.use_up(hand)
        self._pays_at = self.level.clock.tick + ADMIRING_TICKS
        self.sound("admiring_item")
        self.give_up()
        self.notice()
        return True

    def think(self, now: int) -> int:
        if self._pays_at is None:
            return super().think(now)
        if now < self._pays_at:
            return self._pays_at - now
        self._pays_at, random = None, self.level.random
        [offer] = random.choices(OFFERS, [offer.weight for offer in OFFERS])
        if offer.item in ITEMS:
            scatter(self.level, Stack(offer.item, random.randint(offer.fewest, offer.most)), self.eyes)
        return 1

    def stroll(self, pace: float = IDLE_PACE, reach: int = 10) -> None:
        super().stroll(pace, reach)

    def engage(self, target: Living, gap: float, now: int) -> int:
        if self.held != "crossbow":
            return super().engage(target, gap, now)
        if gap > CROSSBOW_RANGE or not self.sees(target):
            self.ready_at = max(self.ready_at, now + _GLANCE)
            self.chase(target)
            return _GLANCE // 2
        self.halt()
        if now >= self.ready_at:
            self.ready_at = now + self.level.random.randint(*CROSSBOW_TICKS)
            Arrow(self, lob(self, target), MOB_SHOT_SPEED, inaccuracy(self.level.difficulty))
        return _GLANCE


def offend(player: Avatar, *, unseen: bool) -> None:
    """A player has broken or opened what piglins guard. Only a breaking angers those who do not see it."""
    for thing in player.level.sectors.around(player.position, GUARDS_WITHIN) if player.is_prey else ():
        if isinstance(thing, Piglin) and thing.target is None and (unseen or thing.sees(player)):
            thing.anger(player)
