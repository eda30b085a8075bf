"""Refusing a wrong name with the nearest right ones."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from heapq import nlargest
from itertools import chain
from operator import add

from sapwood.errors import SapwoodError

LONGEST_NAME = 64
MOST_SUGGESTIONS = 3
_SHORTLIST = 20


class UnknownName(SapwoodError, ValueError):
    """No block, item, mob or property goes by this name, or several do: all those that it `fits`."""

    def __init__(
        self,
        message: str,
        suggestions: Sequence[str] = (),
        *,
        kind: str = "",
        typed: str = "",
        fits: Sequence[str] = (),
    ) -> None:
        super().__init__(message)
        self.kind, self.typed, self.fits = kind, typed, tuple(fits)
        self.suggestions = tuple(suggestions)


def either(names: Sequence[str]) -> str:
    """The names as a choice: "a, b or c"."""
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def nearest(name: str, known: Iterable[str]) -> list[str]:
    """The known names most like this one, best first."""
    typed = name[:LONGEST_NAME].strip().lower().removeprefix("minecraft:").replace(" ", "_")
    return list(_nearest(typed, tuple(known)))


@lru_cache(maxsize=256)
def _nearest(typed: str, names: tuple[str, ...]) -> list[str]:
    # difflib takes a whole tick over every item, so it sees only those that share the most pairs of letters.
    holders = _holders(names)
    shared = Counter(chain.from_iterable(holders.get(pair, ()) for pair in _pairs(typed)))
    most = shared if len(names) > _SHORTLIST else names
    likely = nlargest(_SHORTLIST, most, key=lambda each: shared[each] / (len(each) + len(typed)))
    return get_close_matches(typed, likely, n=MOST_SUGGESTIONS, cutoff=0.6)


def _pairs(name: str) -> dict[str, None]:
    return dict.fromkeys(map(add, name, name[1:]))


@lru_cache(maxsize=16)
def _holders(names: tuple[str, ...]) -> dict[str, list[str]]:
    """For each pair of letters, the names that have it."""
    holders = defaultdict(list)
    for name in names:
        for pair in _pairs(name):
            holders[pair].append(name)
    return holders


def unknown(kind: str, name: object, known: Iterable[str]) -> UnknownName:
    """The error for a name that is not among the known ones."""
    shown = str(name)[:LONGEST_NAME]
    suggestions = nearest(shown, known)
    hint = f"did you mean {either(suggestions)}?" if suggestions else "use the name that Minecraft gives it."
    return UnknownName(f"There is no {kind} called {shown!r}; {hint}", suggestions, kind=kind, typed=shown)
