"""Places that are worth finding again, such as portals and fortresses."""

import math
from collections import Counter

from sapwood.behaviours.words import written
from sapwood.game.geometry import Pos, Vec
from sapwood.mind.memory import Memory

PORTAL_SITE = "portal"
"""The kind of a nether portal that it has used, lit or seen on its way to one."""

_KEPT = 512


class Sites:
    """Each has a kind, which is any word. They outlast a restart."""

    def __init__(self, memory: Memory, where: str) -> None:
        self._sites = memory.shelf(f"sites{where}", tuple[str, Pos], _KEPT)

    def note(self, kind: str, pos: Pos, *, apart: float = 4) -> None:
        """One that is no more than `apart` from a known one is taken to be the same.

        When there is no more room, the commonest kind gives way, so a long search never costs it its portal.
        """
        known = self.nearest(kind, pos)
        if known is None or math.dist(known, pos) > apart:
            if len(self._sites) >= _KEPT:
                [(commonest, _)] = Counter(its_kind for its_kind, _ in self._sites.values()).most_common(1)
                self.forget(commonest, self.all(commonest)[0])
            self._sites[f"{kind} {written(pos)}"] = kind, pos

    def forget(self, kind: str, pos: Pos) -> None:
        self._sites.pop(f"{kind} {written(pos)}", None)

    def all(self, kind: str) -> list[Pos]:
        """Oldest first."""
        return [pos for its_kind, pos in self._sites.values() if its_kind == kind]

    def nearest(self, kind: str, to: Vec) -> Pos | None:
        return min(self.all(kind), key=lambda pos: math.dist(pos, to), default=None)
