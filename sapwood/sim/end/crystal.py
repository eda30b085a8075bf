"""An end crystal: it heals the dragon, and blows up at any blow."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapwood.bridge.senses import Entity
from sapwood.game.end import CRYSTAL, DRAGON
from sapwood.game.geometry import Vec
from sapwood.game.mobs import SIZES
from sapwood.sim.clock import NEVER
from sapwood.sim.entities.living import Living
from sapwood.sim.explosion import explode

if TYPE_CHECKING:
    from sapwood.sim.end.level import EndLevel

POWER = 6


class Crystal(Living):
    def __init__(self, fight: EndLevel, at: Vec) -> None:
        super().__init__(fight, CRYSTAL, at, *SIZES[CRYSTAL], health=1)
        self.fight, self.half = fight, self.width / 2

    def act(self) -> int:
        return NEVER

    def describe(self) -> Entity:
        return Entity(self.id, CRYSTAL, "other", self.position)

    def hurt(self, amount: float, cause: str, by: Living | None = None, origin: Vec | None = None) -> bool:
        """Even a snowball will do. A client is told only that it has gone."""
        if self.gone or (by and by.name == DRAGON):
            return False
        self.die(cause, by)
        return True

    def die(self, cause: str, by: Living | None) -> None:
        self.remove()
        if not cause.endswith("explosion"):
            explode(self, POWER)
        self.fight.dragon.lose(self, by)
