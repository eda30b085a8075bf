"""The traders that the bot has seen, and the offers that they have shown it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from cachetools import FIFOCache

from sapwood.behaviours.knowledge.sites import Sites
from sapwood.bridge.senses import Offer, Senses
from sapwood.game.geometry import Vec, feet_cell
from sapwood.game.trading import VILLAGER, WANDERER

VILLAGE_SITE = "village"
VILLAGE_WIDTH = 96

_KEPT = 128
_SURELY_IN_VIEW = 32
_A_CELL = 12  # one that has come further since it was found shut in is judged again
_A_VILLAGE = 2  # villagers


@dataclass(eq=False)
class KnownTrader:
    """`offers` and `experience` are as its window last showed them. `offers` is None until it has."""

    id: int
    profession: str
    rank: int
    position: Vec
    offers: tuple[Offer, ...] | None = None
    experience: int = 0
    is_kept: bool | None = None
    """Whether a player keeps it, once that has been worked out."""
    judged_at: Vec = (0.0, 0.0, 0.0)

    @property
    def wanders(self) -> bool:
        return self.profession == WANDERER


class Traders:
    """A server numbers its entities afresh, so only where the villages are outlasts a restart."""

    def __init__(self, sites: Sites) -> None:
        self._sites = sites
        self._known: FIFOCache[int, KnownTrader] = FIFOCache(_KEPT)
        self.shopping = False
        """It is getting what a trade costs, which it must not plan to buy in turn."""

    def __iter__(self) -> Iterator[KnownTrader]:
        return iter(list(self._known.values()))

    def glance(self, senses: Senses) -> None:
        folk = {each.id: each for each in senses.entities if each.profession or each.name == VILLAGER}
        for trader in self:
            is_near = math.dist(trader.position, senses.me.position) < _SURELY_IN_VIEW
            if not folk[trader.id].profession if trader.id in folk else is_near:
                del self._known[trader.id]
        for each in folk.values():
            if each.profession and not each.baby:
                known = self._known.get(each.id)
                if known is None or (known.profession, known.rank) != (each.profession, each.rank or 1):
                    known = self._known[each.id] = KnownTrader(
                        each.id, each.profession, each.rank or 1, each.position
                    )
                known.position = each.position
                if known.is_kept and not each.label and math.dist(known.judged_at, each.position) > _A_CELL:
                    known.is_kept = None
        if len(villagers := [each for each in folk.values() if each.name == VILLAGER]) >= _A_VILLAGE:
            self._sites.note(VILLAGE_SITE, feet_cell(villagers[0].position), apart=2 * VILLAGE_WIDTH)
