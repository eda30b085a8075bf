"""Whom an event is for."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

STAGE = ("character", "proj-airi:stage-*")  # AIRI's documents say the first; only the second reaches it

_ANY_BOT = {"minecraft", "mc", "game", "gaming", "bot", "agent", "sub", "module", "service", "player", "all"}


def addresses(destinations: Sequence[str], *names: str) -> bool:
    """Whether any of the destinations, each a glob over a whole name, matches one of a peer's names."""
    for destination in destinations:
        prefix, _, rest = destination.partition(":")
        glob = rest if prefix in ("module", "plugin", "instance") else destination
        if any(fnmatchcase(name, glob) for name in names):
            return True
    return False


def is_stage(name: str) -> bool:
    """Whether a module of this name is the character."""
    return addresses(STAGE, name)


def means(destinations: Sequence[str], names: Sequence[str], others: Sequence[str]) -> bool:
    """Whether destinations that a model wrote, and no server has applied, are meant for a bot of these names.

    Models guess at names, so "minecraft" and "game-agent" will do, unless one of the `others` is named.
    """
    if not destinations or addresses(destinations, *names):
        return True
    if addresses(destinations, *(other for other in others if not is_stage(other))):
        return False
    own = _ANY_BOT.union(*map(_words, names))
    for words in map(_words, destinations):
        strange = words - own
        if words and (not strange or ("minecraft" in words and all(map(str.isalpha, strange)))):
            return True
    return False


def _words(name: str) -> set[str]:
    return {word.casefold() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", name[:200])}
