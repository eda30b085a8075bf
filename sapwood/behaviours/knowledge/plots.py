"""The cells that the bot has reaped, or has seen trampled close by, and has not yet sown again."""

import math
from collections import Counter
from collections.abc import Iterator

from sapwood.behaviours.words import written
from sapwood.bridge import Senses
from sapwood.bridge.events import BlockChanged
from sapwood.game import blocks
from sapwood.game.geometry import Pos, centre, shift
from sapwood.game.items import item_for_block
from sapwood.game.nature import BEDS
from sapwood.game.terrain import Terrain
from sapwood.mind.memory import Memory

_KEPT = 256
_FRAY = 16  # a mob that tramples a crop so close was most likely after the body, or knocked back by it
_UNDERFOOT = 2


class Plots:
    """They outlast a restart."""

    def __init__(self, terrain: Terrain, memory: Memory, dimension: str) -> None:
        self.in_hand: Pos | None = None
        """The one that it is reaping or sowing now."""
        self._terrain, self._memory = terrain, memory
        self._crops = memory.shelf(f"unsown plots in {dimension}", tuple[Pos, str], _KEPT)

    def __bool__(self) -> bool:
        return bool(self._crops)

    def __iter__(self) -> Iterator[tuple[Pos, str]]:
        return iter(list(self._crops.values()))

    @property
    def seeds(self) -> Counter[str]:
        """What it takes to sow them all."""
        return Counter(item_for_block(crop) or crop for _, crop in self)

    def observe(self, change: BlockChanged, senses: Senses) -> None:
        """Call this for a change that was nobody's work. What a player tramples is their own affair."""
        crop, at = blocks.name_of(change.before), centre(change.at)
        if BEDS.get(crop) != "farmland" or self._terrain.name(shift(change.at, dy=-1)) != "dirt":
            return
        players = (entity.position for entity in senses.entities if entity.kind == "player")
        if math.dist(at, senses.me.position) <= _FRAY and all(math.dist(at, p) > _UNDERFOOT for p in players):
            self.owe(change.at, crop)

    def owe(self, pos: Pos, crop: str) -> None:
        self._crops[written(pos)] = pos, crop
        self._memory.save_within(0)

    def settle(self, pos: Pos) -> None:
        self._crops.pop(written(pos), None)
