"""Where things are."""

import math
from collections.abc import Callable, Sequence

from msgspec import Struct

from sapwood.mind.privacy import EVERYONE
from sapwood.mind.shelf import Shelf

Point = tuple[int, ...]


class Place(Struct, frozen=True, omit_defaults=True):
    """A named spot. A `region` is a part of the world with coordinates of its own."""

    name: str
    at: Point
    region: str = ""
    confidant: str = EVERYONE


class KnownContainer(Struct, frozen=True, omit_defaults=True):
    """Somewhere that things are kept, and what was last seen in it."""

    at: Point
    contents: dict[str, int]
    region: str = ""
    special: dict[str, int] = {}  # how much of the contents is unlike others of its kind
    confidant: str = EVERYONE


class Places(Shelf[Place]):
    """Named places. Case and spacing do not matter in a name."""

    def mark(self, name: str, at: Sequence[int], region: str = "", confidant: str = EVERYONE) -> None:
        self[_plain(name)] = Place(_plain(name), tuple(at), region, confidant)

    def find(self, name: str) -> Place | None:
        return self.get(_plain(name))

    def forget(self, name: str) -> None:
        self.pop(_plain(name), None)


class Containers(Shelf[KnownContainer]):
    """Containers that the agent has looked into."""

    confidant: Callable[[], str] = staticmethod(lambda: EVERYONE)
    """That of the errand in hand, and so of a container that is first seen on it."""

    def saw(
        self,
        at: Sequence[int],
        contents: dict[str, int],
        region: str = "",
        special: dict[str, int] | None = None,
    ) -> None:
        present = {item: count for item, count in contents.items() if count}
        known = self.at(at, region)
        confidant = known.confidant if known else self.confidant()
        self[_key(at, region)] = KnownContainer(tuple(at), present, region, dict(special or {}), confidant)

    def at(self, at: Sequence[int], region: str = "") -> KnownContainer | None:
        return self.get(_key(at, region))

    def forget(self, at: Sequence[int], region: str = "") -> None:
        self.pop(_key(at, region), None)

    def nearest(
        self, to: Sequence[float], region: str = "", holding: str | None = None
    ) -> list[KnownContainer]:
        """The containers of a region, or those last seen `holding` an item, nearest first."""
        found = [
            c
            for c in self.values()
            if c.region == region and len(c.at) == len(to) and (holding is None or holding in c.contents)
        ]
        return sorted(found, key=lambda container: math.dist(container.at, to))


def _plain(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


def _key(at: Sequence[int], region: str) -> str:
    return " ".join([region, *map(str, at)])
