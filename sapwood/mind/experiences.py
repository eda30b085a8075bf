"""What an agent lives through, and what each kind of thing means to it."""

from collections.abc import Mapping
from types import MappingProxyType

from msgspec import Struct

from sapwood.mind.emotion import Feeling
from sapwood.mind.privacy import EVERYONE

LONGEST_TEXT = 200


class Kind(Struct, frozen=True):
    """How memorable a kind of experience is, what it does to trust in whoever caused it, and how it feels."""

    importance: float
    trust: float = 0.0
    feelings: tuple[tuple[Feeling, float], ...] = ()


KINDS: Mapping[str, Kind] = MappingProxyType(
    {
        "theft": Kind(0.9, trust=-0.5, feelings=(("anger", 0.6),)),
        "death": Kind(0.9, trust=-0.8, feelings=(("sorrow", 0.6),)),
        "hit": Kind(0.8, trust=-0.3, feelings=(("anger", 0.3), ("fear", 0.15))),
        "insight": Kind(0.8),
        "gift": Kind(0.7, trust=0.3, feelings=(("joy", 0.5),)),
        "failure": Kind(0.6, feelings=(("sorrow", 0.25),)),
        "success": Kind(0.45, feelings=(("joy", 0.25),)),
        "discovery": Kind(0.5, feelings=(("joy", 0.15),)),
        "danger": Kind(0.45, feelings=(("fear", 0.25),)),
        "talk": Kind(0.4, trust=0.01),
        "walk": Kind(0.3),
        # A stranger's words. They move neither trust nor feelings, as both change what the agent does.
        "hearsay": Kind(0.2),
    }
)
ORDINARY = Kind(0.4)


class Experience(Struct, frozen=True, omit_defaults=True, gc=False):
    """One memory. Saving gives it an `id`. `at` is the agent's age in ticks, counted over all its runs."""

    kind: str
    text: str
    importance: float
    who: str | None = None
    id: int = 0
    at: int = 0
    confidant: str = EVERYONE


class Insight(Struct, frozen=True, omit_defaults=True):
    """A conclusion, with the memories that it was drawn from."""

    text: str
    evidence: tuple[Experience, ...]
    confidant: str = EVERYONE


class Recollection(Struct, frozen=True, omit_defaults=True):
    """What comes to mind, most salient first."""

    memories: tuple[Experience, ...] = ()
    insights: tuple[Insight, ...] = ()
    about: dict[str, tuple[Experience, ...]] = {}


def one_line(text: str, limit: int = LONGEST_TEXT) -> str:
    """Text fit to store or to quote: printable, on one line and of bounded length."""
    words = "".join(char if char.isprintable() else " " for char in text[: limit * 4]).split()
    line = " ".join(words)
    return line if len(line) <= limit else line[: limit - 3] + "..."
