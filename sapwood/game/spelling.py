"""Refusing a wrong name with the nearest right ones."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from heapq import nlargest

from sapwood.errors import SapwoodError

LONGEST_NAME = 64
MOST_SUGGESTIONS = 3
_SHORTLIST = 20


class UnknownName(SapwoodError, ValueError):
    """No block, item, mob or property goes by this name, or several do."""

    def __init__(self, message: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.suggestions = tuple(suggestions)


def either(names: Sequence[str]) -> str:
    """The names as a choice: "a, b or c"."""
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def nearest(name: str, known: Iterable[str]) -> list[str]:
    """The known names most like this one, best first."""
    typed = name[:LONGEST_NAME].strip().lower().removeprefix("minecraft:").replace(" ", "_")
    # difflib takes a whole tick over every item, so it sees only those that share the most pairs of letters.
    pairs = {typed[start : start + 2] for start in range(len(typed) - 1)}
    likely = nlargest(
        _SHORTLIST, known, key=lambda each: sum(map(each.__contains__, pairs)) / (len(each) + len(typed))
    )
    return get_close_matches(typed, likely, n=MOST_SUGGESTIONS, cutoff=0.6)


def unknown(kind: str, name: object, known: Iterable[str]) -> UnknownName:
    """The error for a name that is not among the known ones."""
    shown = str(name)[:LONGEST_NAME]
    suggestions = nearest(shown, known)
    hint = f"did you mean {either(suggestions)}?" if suggestions else "use the name that Minecraft gives it."
    return UnknownName(f"There is no {kind} called {shown!r}; {hint}", suggestions)
