"""What "half your bread", "your junk" and "everything but the food" come to, given what is carried."""

from collections.abc import Mapping, Sequence

from sapwood.behaviours.actions.room import JUNK
from sapwood.behaviours.conscious.orders import english
from sapwood.behaviours.conscious.orders.patterns import Phrases
from sapwood.behaviours.conscious.orders.phrasebook import Mending
from sapwood.behaviours.words import spoken
from sapwood.game.names import items_called

_EVERYTHING = Phrases("everything [you have|got]", "all [of] [your] [stuff|things|items|loot]")
_BUT = Phrases("except [for]", "but [not|keep]", "apart from", "other than", "besides")
_HALF = Phrases("half [of] your|the")
_JUNK = Phrases("[all] [of] [your|the|that] junk|trash|rubbish|garbage|crap")
_IN_A_CHEST = Phrases("from|of [the|this|that|my] chest|chests|barrel", "withdraw")
_JOINTS = ("and", "or")
_FILLERS = ("the", "your", "my", "a", "some", "any")
_LONGEST_NAME = 3


def portion(words: Sequence[str], carried: Mapping[str, int]) -> Mending | None:
    """The amounts that some of the words stand for, if they speak of a part of what is carried."""
    if _IN_A_CHEST.find(words):
        return None
    return _all_but(words, carried) or _half(words, carried) or _junk(words, carried)


def _all_but(words: Sequence[str], carried: Mapping[str, int]) -> Mending | None:
    if not (but := _BUT.find(words)) or not (length := _EVERYTHING.closing(words[: but[0]])):
        return None
    kept, start, end = set[str](), but[1], but[1]
    while named := _name_at(words, start):
        end = start + named
        kept |= items_called(" ".join(words[start + (words[start] in _FILLERS) : end]))
        start = end + (end < len(words) and words[end] in _JOINTS)
    if not kept:
        return None
    rest = [f"all {spoken(item)}" for item in carried if item not in kept]
    return Mending(" ".join(words[but[0] - length : end]), rest, "" if rest else "I have nothing else.")


def _half(words: Sequence[str], carried: Mapping[str, int]) -> Mending | None:
    if not (half := _HALF.find(words)) or not (length := _name_at(words, half[1])):
        return None
    name = " ".join(words[half[1] : half[1] + length])
    meant = items_called(name)
    halves = [f"{(count + 1) // 2} {spoken(item)}" for item, count in carried.items() if item in meant]
    return Mending(
        " ".join(words[half[0] : half[1] + length]), halves, "" if halves else f"I have no {name}."
    )


def _junk(words: Sequence[str], carried: Mapping[str, int]) -> Mending | None:
    if not (span := _JUNK.find(words)) or span[0] == 0:  # "trash the dirt"
        return None
    junk = [f"all {spoken(item)}" for item in carried if item in JUNK]
    return Mending(" ".join(words[slice(*span)]), junk, "" if junk else "I have no junk.")


def _name_at(words: Sequence[str], start: int) -> int:
    """How many words the longest name that begins there has, with any "the" before it."""
    skipped = int(start < len(words) and words[start] in _FILLERS)
    for length in range(min(_LONGEST_NAME, len(words) - start - skipped), 0, -1):
        name = words[start + skipped : start + skipped + length]
        if (
            english.NO_NAMES.isdisjoint(name)
            and "and" not in (name[0], name[-1])
            and items_called(" ".join(name))
        ):
            return skipped + length
    return 0
