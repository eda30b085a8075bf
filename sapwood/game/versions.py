"""The releases of Minecraft that the tables cover, and what each of them has."""

import re
from functools import lru_cache

from sapwood.errors import SapwoodError

OLDEST, NEWEST = "1.21", "26.1"
RENAMED = {"chain": "iron_chain", "grass": "short_grass", "grass_path": "dirt_path", "scute": "turtle_scute"}
"""The present name of each block and item that the game has renamed. Sapwood uses it on every server."""
_SAVED_AS = {**RENAMED, "sign": "oak_sign", "wall_sign": "oak_wall_sign"}  # Typed, these mean any sign.


class NotInVersion(SapwoodError, ValueError):
    """A block, item or mob came to the game in a later release than the server's."""


@lru_cache(maxsize=64)
def _numbers(version: str) -> tuple[int, ...]:
    found = re.match(r"\d{1,4}(\.\d{1,4})+", version)
    if not found:
        raise SapwoodError(f"{version[:32]!r} is not a release of Minecraft; give one such as {NEWEST}.")
    return tuple(map(int, found[0].split(".")))


def has(version: str, since: str) -> bool:
    """Whether a release has what came in `since`."""
    return since == OLDEST or _numbers(version) >= _numbers(since)


def too_new(name: str, since: str, version: str) -> str:
    return f"{name} came in Minecraft {since}, and this server runs {version}"


def present_name(name: str) -> str:
    """A block's or an item's name from any release, with or without "minecraft:", as the tables have it."""
    name = name.removeprefix("minecraft:")
    return _SAVED_AS.get(name, name)
