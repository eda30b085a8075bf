"""The chests of one dimension: what was last seen in each, and which the bot may take from."""

from collections import Counter
from collections.abc import Iterator
from typing import cast

from cachetools import FIFOCache

from sapwood.behaviours.words import written
from sapwood.game.geometry import Pos, Vec
from sapwood.game.versions import present_name
from sapwood.mind import Mind

_KEPT = 1000
_FRESH_TICKS = 40


class Chests:
    """A double chest is known by one of its cells."""

    def __init__(self, mind: Mind, dimension: str) -> None:
        self._dimension = dimension
        self._journal = mind.journal
        self._looked: FIFOCache[Pos, int] = FIFOCache(_KEPT)
        self._seen = mind.containers
        self._permissions = mind.memory.shelf("chests allowed", bool, _KEPT)  # true: even when not asked to
        self._latest = mind.memory.shelf("chest last used", cast(type[Pos], Pos))

    def saw(self, pos: Pos, contents: dict[str, int], special: dict[str, int] | None = None) -> None:
        """`special` is how much of the contents is enchanted or named."""
        self._seen.saw(pos, contents, self._dimension, special)
        self._looked[pos] = self._journal.tick

    def is_fresh(self, pos: Pos) -> bool:
        """Whether it looked in a chest only a moment ago."""
        return pos in self._looked and self._journal.tick - self._looked[pos] <= _FRESH_TICKS

    def contents(self, pos: Pos) -> dict[str, int] | None:
        """What a chest last held; None if it has not been looked in."""
        chest = self._seen.at(pos, self._dimension)
        return chest.contents if chest else None

    def plain(self, pos: Pos) -> Counter[str]:
        """What a chest last held that is neither enchanted nor named."""
        chest = self._seen.at(pos, self._dimension)
        return _by_present_names(chest.contents) - Counter(chest.special) if chest else Counter()

    def forget(self, pos: Pos) -> None:
        self._seen.forget(pos, self._dimension)
        self._permissions.pop(self._key(pos), None)

    def allow(self, pos: Pos, *, unasked: bool = False) -> None:
        """Let the bot take from a chest when told to withdraw; with `unasked`, for any work too."""
        self._permissions[self._key(pos)] = unasked or self.is_allowed(pos, unasked=True)
        self._latest[self._dimension] = pos

    @property
    def latest(self) -> Pos | None:
        """The chest that it was last told to use."""
        return self._latest.get(self._dimension)

    def is_allowed(self, pos: Pos, *, unasked: bool = False) -> bool:
        permission = self._permissions.get(self._key(pos))
        return permission is not None and (permission or not unasked)

    def nearest(self, to: Vec) -> Iterator[tuple[Pos, dict[str, int]]]:
        """The chests that it has looked in, nearest first, with what they then held."""
        for chest in self._seen.nearest(to, self._dimension):
            x, y, z = chest.at
            yield (x, y, z), _by_present_names(chest.contents)

    def _key(self, pos: Pos) -> str:
        return f"{self._dimension} {written(pos)}"


def _by_present_names(contents: dict[str, int]) -> Counter[str]:
    """The game has renamed an item since some memory files were written."""
    return Counter({present_name(item): count for item, count in contents.items()})
