"""Telling a slip of the fingers from another word."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from sapwood.behaviours.conscious.orders.english import PAST, QUESTION_WORDS

_SHORTEST_TO_LOSE_A_LETTER = 4
_SHORTEST_TO_CHANGE_A_LETTER = 7  # "nine" is no "mine", but little else is one letter from "cobblestone"


def surely_meant(typed: str, known: Iterable[str]) -> str | None:
    """The known word that this is a slip for, if there is just one."""
    found = slip_for(typed, known)
    return found[0] if len(found) == 1 else None


def slip_for(typed: str, known: Iterable[str]) -> list[str]:
    """The known words that this may be a slip for, where it could hardly be a word of its own."""
    by_initial, letters = _by_initial(frozenset(known)), set(typed)
    alike = {word for initial in typed[:2] for word in by_initial.get(initial, ())}
    return sorted(w for w in alike if len(letters.symmetric_difference(w)) <= 2 and _is_a_slip(typed, w))


def perhaps_meant(typed: str, known: Iterable[str]) -> list[str]:
    """The known words that are one letter away, other than by an ending or a tense."""
    if typed in PAST or len(typed) < 3:
        return []
    near = (word for word in known if _is_one_letter_off(typed, word))
    return sorted(word for word in near if typed not in (f"{word}s", f"{word}d"))


@lru_cache(maxsize=64)
def _by_initial(known: frozenset[str]) -> dict[str, list[str]]:
    words: dict[str, list[str]] = {}
    for word in filter(None, known):
        words.setdefault(word[0], []).append(word)
    return words


def _is_a_slip(typed: str, word: str) -> bool:
    if typed == word or typed in PAST or typed in QUESTION_WORDS or len(word) < 3:
        return False
    if _squeezed(typed) == _squeezed(word):  # "folow", "stoooop"
        return len(typed) > len(word) + 1 or len(word) >= _SHORTEST_TO_LOSE_A_LETTER
    if len(typed) == len(word):
        swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))
        if typed in swaps:
            return True
    if not _is_one_letter_off(typed, word) or typed.startswith(word):
        return False
    if len(typed) < len(word):
        return len(word) >= _SHORTEST_TO_LOSE_A_LETTER and typed[0] == word[0] and typed[-1] == word[-1]
    return len(word) >= _SHORTEST_TO_CHANGE_A_LETTER


def _squeezed(word: str) -> str:
    return "".join(letter for letter, _ in groupby(word))


def _is_one_letter_off(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if one == other or len(long) - len(short) > 1:
        return False
    at = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
    return short[at + (len(short) == len(long)) :] == long[at + 1 :]
