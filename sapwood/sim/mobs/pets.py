"""Wolves, cats and parrots: they are tamed with a treat, sit when told, and otherwise keep by their owner."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from msgspec.structs import replace

from sapwood.bridge.senses import Entity
from sapwood.game import blocks
from sapwood.game.geometry import feet_cell, shift, standing_in
from sapwood.game.husbandry import TAMING
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.animals import Animal

if TYPE_CHECKING:
    from sapwood.sim.players.avatar import Avatar

SETS_OFF, STOPS, LEAPS = 10, 2, 12
"""How far from its owner it starts to follow, stops, and is brought to their side at once."""
TAME_WOLF_HEALTH = 40
_GLANCE_TICKS, _CHASE_TICKS, _BITE_TICKS = 10, 3, 20
_BITE_REACH, _GRUDGE = 1.6, 400
_BESIDE = [at for at in product(range(-3, 4), (0, 1, -1), range(-3, 4)) if max(abs(at[0]), abs(at[2])) > 1]


class Pet(Animal, plays="cat parrot"):
    owner: str | None = None
    sitting = False

    def describe(self) -> Entity:
        return replace(super().describe(), owner=self.owner, sitting=self.sitting)

    def tend(self, player: Avatar, hand: int) -> bool:
        treats, odds = TAMING[self.name]
        if self.owner == player.name:
            self.sitting = not self.sitting
        elif self.tamed or self.angry or player.pack.item_in(hand) not in treats:
            return False
        else:
            player.pack.use_up(hand)
            if self.level.random.randrange(odds) == 0:
                self.tame(player)
        self.halt()
        self.show()
        self.notice()
        return True

    def tame(self, player: Avatar) -> None:
        self.tamed, self.owner, self.sitting = True, player.name, True

    def think(self, now: int) -> int:
        if self.sitting:
            return 10 * _GLANCE_TICKS
        if (owner := self._owner_here()) is None:
            return super().think(now)
        gap = self.distance(owner)
        if gap >= LEAPS:
            self._leap_to(owner)
        elif gap >= SETS_OFF or (self._is_drawn and gap > STOPS):
            self._is_drawn = True
            self._draw_near(owner, STOPS, 1.0)
        elif self._is_drawn:
            self._is_drawn = False
            self.halt()
        else:
            self.idle(now, gap)
        return _GLANCE_TICKS

    def provoke(self, by: Living | None) -> None:
        self.sitting = False
        self.show()
        if not self.tamed:
            super().provoke(by)

    def _owner_here(self) -> Avatar | None:
        return next((p for p in self.level.players if p.name == self.owner), None) if self.owner else None

    def _leap_to(self, owner: Avatar) -> None:
        state, feet = self.level.terrain.state, feet_cell(owner.position)
        for pos in (shift(feet, *offset) for offset in self.level.random.sample(_BESIDE, 10)):
            there = state(*pos)
            if blocks.FULL[state(*shift(pos, dy=-1))] and not (blocks.SOLID[there] or blocks.HARMFUL[there]):
                self.halt()
                self.teleport(standing_in(pos))
                return


class Wolf(Pet, plays="wolf"):
    """It goes for whoever hurts it, and for any monster but a creeper that its owner hits or is hit by."""

    _foe: Living | None = None
    _forgives_at = _bites_at = 0

    def tame(self, player: Avatar) -> None:
        super().tame(player)
        self.max_health = TAME_WOLF_HEALTH
        self.health = TAME_WOLF_HEALTH

    def think(self, now: int) -> int:
        owner = None if self.sitting or self._foe else self._owner_here()
        if (
            owner
            and (foe := owner.quarrel)
            and getattr(foe, "kind", "") == "hostile"
            and foe.name != "creeper"
        ):
            self._go_for(foe)
        foe = self._foe
        if foe and (self.sitting or now >= self._forgives_at or not foe.is_prey or self.distance(foe) > 16):
            self._go_for(foe := None)
        if foe is None:
            return super().think(now)
        self._draw_near(foe, _BITE_REACH, 1.0)
        if now >= self._bites_at and self.distance(foe) <= _BITE_REACH:
            self._bites_at = now + _BITE_TICKS
            foe.hurt(self.species.damage, "mob_attack", self, self.position)
        return _CHASE_TICKS

    def provoke(self, by: Living | None) -> None:
        self.sitting = False
        if by and by.name != self.owner:
            self._go_for(by)

    def _go_for(self, foe: Living | None) -> None:
        self._foe, self._forgives_at = foe, self.level.clock.tick + _GRUDGE
        self._is_drawn = self.angry = foe is not None
        self.halt()
        self.show()
