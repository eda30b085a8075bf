"""What a player means by a name that is no one item's: "iron", "the pickaxe", "stone tools", "dimonds"."""

from collections.abc import Collection, Sequence
from difflib import SequenceMatcher

from sapwood.behaviours.conscious.orders import english
from sapwood.behaviours.conscious.orders.phrasebook import Mending
from sapwood.behaviours.conscious.orders.slips import surely_meant
from sapwood.behaviours.words import spoken
from sapwood.game.items import ITEMS
from sapwood.game.names import SETS, items_called, name_words, read_set
from sapwood.game.spelling import UnknownName, either

_MOST_CHOICES = 4
_WORTH_SUGGESTING = 0.72
_LONG_WORD, _ALIKE = 9, 0.85  # A word of so many letters that is so like a name can be nothing else.
_NOT_IN_A_NAME = (english.HEDGES | english.PREPOSITIONS | {"me", "us", "you", "and"}) - {"of", "on"}
_USUAL = ("wooden", "stone", "leather", "iron", "diamond")


def mend_name(error: UnknownName, at_hand: Collection[str] | None, *, raw: bool = False) -> Mending | None:
    """`at_hand` is what the order has to work with, or None if it is to get something new."""
    typed = error.typed
    if error.kind == "item" and (mending := _a_set(typed, at_hand) or _one_of(error, at_hand, raw=raw)):
        return mending
    if error.fits:
        return _which(typed, error.fits)
    if typed in english.PRONOUNS:
        return Mending(typed, [], f"Which {error.kind} do you mean?", True)
    if not _NOT_IN_A_NAME.isdisjoint(typed.split()):
        return Mending(typed, [], f'I did not follow "{typed}". Which {error.kind} do you mean?', True)
    known = name_words(error.kind)
    meant = [word if word in known else surely_meant(word, known) or word for word in typed.split()]
    if meant != typed.split():
        return Mending(typed, [" ".join(meant)])
    likeness = {
        spoken(name): SequenceMatcher(None, typed, spoken(name)).ratio() for name in error.suggestions
    }
    if names := [name for name in likeness if likeness[name] >= _WORTH_SUGGESTING]:
        is_long = len(typed) >= _LONG_WORD and typed.isalpha() and typed not in known
        if is_long and typed[0] == names[0][0] and likeness[names[0]] >= _ALIKE:
            return Mending(typed, names[:1])
        return Mending(
            typed, names, f"There is no {error.kind} called {typed!r}; did you mean {either(names)}?", True
        )
    return (
        Mending(typed, [], f"I know no {error.kind} called {typed!r}. Which do you mean?", True)
        if typed
        else None
    )


def _a_set(typed: str, at_hand: Collection[str] | None) -> Mending | None:
    if (found := read_set(typed)) is None:
        return None
    name, material, pieces = found
    if at_hand is not None:
        held = [piece for piece in items_called(f"{material} {name}") if piece in at_hand]
        return Mending(
            typed, [*map(spoken, held)], "" if held else f"I have no {material} {name}.".replace("  ", " ")
        )
    if pieces:
        return Mending(typed, [*map(spoken, pieces)])
    materials = [each for each in _USUAL if f"{each}_{SETS[name][0]}" in ITEMS]
    return Mending(typed, [f"{each} {name}" for each in materials], f"Which {name}: {either(materials)}?")


def _one_of(error: UnknownName, at_hand: Collection[str] | None, *, raw: bool) -> Mending | None:
    typed, fits = error.typed, error.fits
    metal = next((name for name in fits if name.removesuffix("_ingot") == typed.split()[-1]), None)
    if metal and len(fits) > 1 and not any(name.startswith("raw") and "raw" in typed for name in fits):
        ore = f"raw_{metal.removesuffix('_ingot')}"
        held = [name for name in (metal, ore) if name in (at_hand or ())]
        return Mending(typed, [spoken(ore if ore in ITEMS and (raw or held == [ore]) else metal)])
    if at_hand is None or not fits:
        return None
    if not (held := [name for name in fits if name in at_hand]):
        return Mending(typed, [], f"I have no {spoken(typed).split()[-1]}.")
    return Mending(typed, [spoken(held[0])]) if len(held) == 1 else _which(typed, held)


def _which(typed: str, names: Sequence[str]) -> Mending:
    usual = [name for material in _USUAL for name in names if name.partition("_")[0] == material]
    is_gear = all(name in ITEMS and ITEMS[name].durability for name in names) and len(names) > _MOST_CHOICES
    choices = [*map(spoken, (usual if is_gear and usual else names)[:_MOST_CHOICES])]
    kinds, nouns = zip(*(choice.rpartition(" ")[::2] for choice in choices), strict=True)
    if len(choices) > 1 and len(set(nouns)) == 1 and all(kinds):
        return Mending(typed, choices, f"Which {nouns[0]}: {either(kinds)}?")
    return Mending(typed, choices, f"Do you mean {either(choices)}?")
