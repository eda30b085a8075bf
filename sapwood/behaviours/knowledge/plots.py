"""The cells that the bot has reaped and not yet sown again."""

from collections import Counter
from collections.abc import Iterator

from sapwood.behaviours.words import written
from sapwood.game.geometry import Pos
from sapwood.game.items import item_for_block
from sapwood.mind.memory import Memory

_KEPT = 256


class Plots:
    """They outlast a restart."""

    def __init__(self, memory: Memory, dimension: str) -> None:
        self.in_hand: Pos | None = None
        """The one that it is reaping or sowing now."""
        self._memory = memory
        self._crops = memory.shelf(f"unsown plots in {dimension}", tuple[Pos, str], _KEPT)

    def __bool__(self) -> bool:
        return bool(self._crops)

    def __iter__(self) -> Iterator[tuple[Pos, str]]:
        return iter(list(self._crops.values()))

    @property
    def seeds(self) -> Counter[str]:
        """What it takes to sow them all."""
        return Counter(item_for_block(crop) or crop for _, crop in self)

    def owe(self, pos: Pos, crop: str) -> None:
        self._crops[written(pos)] = pos, crop
        self._memory.save_within(0)

    def settle(self, pos: Pos) -> None:
        self._crops.pop(written(pos), None)
