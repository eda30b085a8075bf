"""Names and amounts as people type them: `Iron Pickaxe`, `stone pick`, `a stack of cobble`, `wood`.

A name that could mean several things is refused with them as suggestions; nothing is guessed.
One that the release `version` does not have yet is refused too, and is never suggested.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import cache, cached_property, lru_cache
from typing import Literal

import msgspec

from sapwood.errors import SapwoodError
from sapwood.game.blocks import BLOCKS, Block
from sapwood.game.groups import GROUPS, members
from sapwood.game.items import ITEMS, Item
from sapwood.game.mobs import MOBS, Species
from sapwood.game.nature import ORES, TRUNKS
from sapwood.game.potions import FORMS, POTIONS
from sapwood.game.spelling import LONGEST_NAME, UnknownName, either, unknown
from sapwood.game.tags import TAGS, TREES, words
from sapwood.game.versions import NEWEST, NotInVersion, has, too_new

MOST_ITEMS = 36 * 64
SETS = {"tools": words("pickaxe axe shovel sword"), "armor": words("helmet chestplate leggings boots")}
_LONGEST_PHRASE = 2 * LONGEST_NAME
_MOST_WORDS_GUESSED_AT = 4
_MOST_CHOICES = 6

_SYNONYMS = {
    "pick": "pickaxe",
    "pickax": "pickaxe",
    "ax": "axe",
    "spade": "shovel",
    "cobble": "cobblestone",
    "wooden": "wood",
    "golden": "gold",
    "grey": "gray",
    "armour": "armor",
    "pant": "legging",
    "trouser": "legging",
    "shoe": "boot",
    "leave": "leaf",
    "bookshelve": "bookshelf",
    "wolve": "wolf",
    "endermen": "enderman",
    "loave": "loaf",
    "cactuse": "cactu",
    "cacti": "cactu",
}
_NOT_IN_A_NAME = frozenset(words("me us you it them i we to for from in at and is if"))
_DEFINITE = words("the this that these those my your our")
_SEVERAL = words("some several enough")
_VAGUE = words("like about around roughly maybe extra spare nearby closest best")
_FILLERS = (
    *_DEFINITE,
    *_SEVERAL,
    *words("a an nearest of any more please piece loaf pair bit another new fresh"),
    *_VAGUE,
)
_ITEM_ALIASES = {
    "log": "wood, wood log, tree, timber, lumber",
    "planks": "wood planks",
    "door": "wood door",
    "fence": "wood fence",
    "fence_gate": "gate",
    "building_block": "block",
    "food": "something to eat",
    "crafting_table": "workbench, crafting bench, table",
    "wheat_seeds": "seed",
    "lapis_lazuli": "lapis",
    "porkchop": "pork, raw pork",
    "cooked_porkchop": "cooked pork",
    "cooked_beef": "cooked steak",
    "milk_bucket": "milk",
    "water_bucket": "water",
    "lava_bucket": "lava",
    "sugar_cane": "reed",
    "glass_bottle": "bottle",
    "iron_chain": "chain",
    "potion": "water bottle, water potion",
    "fishing_rod": "fishing pole",
    "enchanting_table": "enchantment table",
    "netherite_upgrade_smithing_template": "netherite template, netherite upgrade",
    "flint_and_steel": "flint n steel, flint steel",
    "sweet_berries": "berry",
    **{f"{tree}_log": f"{tree}, {tree} tree" for tree in TREES},
    **{f"{tree}_planks": f"{tree} wood planks" for tree in TREES},
}
_BLOCK_GROUPS = {
    **{name: GROUPS[name] for name in GROUPS if all(item in BLOCKS for item in GROUPS[name])},
    "log": TRUNKS,
    "crop": TAGS["crops"],
    "button": tuple(name for name in BLOCKS if name.endswith("_button")),
    **{blocks[0]: blocks for blocks in ORES.values()},
}
_BLOCK_ALIASES = {
    **{name: aliases for name, aliases in _ITEM_ALIASES.items() if name in BLOCKS or name in _BLOCK_GROUPS},
    **{blocks[0]: ore for ore, blocks in ORES.items()},
}
_NUMBERS = {
    **{word: n for n, word in enumerate(words("zero one two three four five six seven eight nine ten"))},
    **{word: n for n, word in enumerate(words("eleven twelve thirteen fourteen fifteen sixteen"), 11)},
    **{word: n for n, word in enumerate(words("seventeen eighteen nineteen"), 17)},
    **{
        word: 10 * n
        for n, word in enumerate(words("twenty thirty forty fifty sixty seventy eighty ninety"), 2)
    },
}
_MULTIPLES = {
    "half": 0.5,
    "couple": 2,
    "few": 3,
    "dozen": 12,
    "bunch": 16,
    "lot": 32,
    "load": 32,
    "ton": 64,
    "hundred": 100,
    "thousand": 1000,
}
_DIGITS = re.compile(r"x?(-?\d+(?:\.\d+)?)x?")


class BadAmount(SapwoodError, ValueError):
    """A count that is not a whole number of things that an inventory could hold."""


class Amount(msgspec.Struct, frozen=True):
    """So many of an item or of a group."""

    name: str
    count: int | None = None
    """None when no number was said."""
    everything: bool = False
    """Whether "all" was said."""


def _tokens(text: str) -> list[str]:
    if len(text) > _LONGEST_PHRASE:
        raise UnknownName(f"That name is over {_LONGEST_PHRASE} characters long; give just the name.")
    plain = unicodedata.normalize("NFKC", text).casefold().replace("minecraft:", "").replace("\u00d7", "x")
    plain = re.sub(r"(?<=\d),(?=\d{3})|['\u2019]", "", plain)
    return re.findall(r"(?<!\w)-\d+|\d+\.\d+|[^\W_]+", plain)


@lru_cache(maxsize=4096)
def _singular(word: str) -> str:
    """Not always English, but the same for a word and its plural."""
    if word.endswith(("ches", "shes", "sses", "toes", "oxes")):
        word = word[:-2]
    elif word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    word = _SYNONYMS.get(word, word)
    return f"{word[:-2]}y" if word.endswith("ie") else word


def _is_filler(token: str) -> bool:
    return token in _FILLERS or _singular(token) in _FILLERS


def _stems(tokens: Iterable[str]) -> list[str]:
    return [_singular(token) for token in tokens if not _is_filler(token)]


class _Lexicon:
    """Finds one of some names whatever the case, number, spacing or order of the words."""

    def __init__(
        self,
        kind: str,
        names: Iterable[str],
        aliases: Mapping[str, str],
        table: Mapping[str, Block | Item | Species],
    ) -> None:
        self._kind = kind
        self._table = table
        self._names = dict.fromkeys(names)
        self._aliases = aliases
        self._existing = lru_cache(16)(
            lambda version: tuple(n for n in self._names if self.exists(n, version))
        )

    @cached_property
    def _stems(self) -> dict[str, list[str]]:
        return {name: _stems(name.split("_")) for name in self._names}

    @cached_property
    def _known(self) -> dict[str, dict[str, None]]:
        """The names that each loose spelling may mean. Most are spelt exactly, so this is made on demand."""
        spellings = list(self._stems.items())
        for name, aliases in self._aliases.items():
            spellings += [(name, _stems(_tokens(alias))) for alias in aliases.split(",")]
        known: dict[str, dict[str, None]] = {}
        for name, stems in spellings:
            for key in self._keys(stems):
                known.setdefault(key, {})[name] = None
        return known

    @staticmethod
    def _keys(stems: list[str]) -> tuple[str, str]:
        return _singular("".join(stems)), " " + " ".join(sorted(stems))

    def matches(self, tokens: list[str]) -> list[str]:
        """The names that these words spell in full."""
        for exact in ("_".join(tokens), "_".join(token for token in tokens if not _is_filler(token))):
            if exact in self._names:
                return [exact]
        return next((list(self._known[key]) for key in self._keys(_stems(tokens)) if key in self._known), [])

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name, stems in self._stems.items():
            for stem in dict.fromkeys(stems):
                names.setdefault(stem, []).append(name)
        return names

    def containing(self, stems: list[str]) -> list[str]:
        """The names that have all of these words, and perhaps others."""
        return [name for name in self._by_stem.get(stems[0], ()) if set(stems) <= set(self._stems[name])]

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word of a name, and its plural."""
        spelt = " ".join([*self._names, *self._aliases.values(), *_SYNONYMS, *SETS])
        return frozenset(
            word + ending for word in re.findall("[a-z]+", spelt.casefold()) for ending in ("", "s")
        )

    def exists(self, name: str, version: str) -> bool:
        return name not in self._table or has(version, self._table[name].since)

    def find(self, tokens: list[str], version: str, among: Collection[str] = ()) -> str:
        stems = _stems(tokens)
        if not stems:
            raise UnknownName(f"Which {self._kind}? Give its name.")
        spelt = self.matches(tokens)
        found = [name for name in spelt if self.exists(name, version)]
        if len(found) == 1:
            return found[0]
        if not found:
            partly = self.containing(stems)
            found = [name for name in partly if self.exists(name, version)]
            if partly + spelt and not found:
                newer = (spelt or partly)[0]
                raise NotInVersion(
                    f"{too_new(newer, self._table[newer].since, version)}; name something else."
                )
        at_hand = [name for name in found if name in among]
        if len(at_hand) == 1:
            return at_hand[0]
        if not found:
            # Each way of reading a long line asks about a different run of its words.
            is_a_name = len(stems) <= _MOST_WORDS_GUESSED_AT and _NOT_IN_A_NAME.isdisjoint(tokens)
            known = self._existing(version) if is_a_name else ()
            raise unknown(self._kind, " ".join(tokens), known)
        likeliest = sorted(
            at_hand or found, key=lambda name: (not name.endswith("_ingot"), len(self._stems[name]))
        )
        choices = likeliest[:_MOST_CHOICES]
        typed = " ".join(tokens)
        message = f"By {typed!r}, do you mean {either(choices)}?"
        raise UnknownName(message, choices, kind=self._kind, typed=typed, fits=likeliest)


@cache
def _items() -> _Lexicon:
    aliases = {name: f"{item.title},{_ITEM_ALIASES.get(name, name)}" for name, item in ITEMS.items()}
    for name in POTIONS.keys() - FORMS:
        aliases[name] = ",".join(POTIONS[name].wordings())
    del aliases["air"]
    return _Lexicon("item", [*aliases, *GROUPS], {**_ITEM_ALIASES, **aliases}, ITEMS)


@cache
def _blocks() -> _Lexicon:
    return _Lexicon("block", [*BLOCKS, *_BLOCK_GROUPS], _BLOCK_ALIASES, BLOCKS)


@cache
def _mobs() -> _Lexicon:
    return _Lexicon(
        "mob", MOBS, {"wolf": "dog", "iron_golem": "golem", "zombified_piglin": "zombie pigman"}, MOBS
    )


def read_item(text: str, among: Collection[str] = (), version: str = NEWEST) -> str:
    """The item or group that a name means. `among`, such as what is carried, settles "pickaxe"."""
    return _items().find(_tokens(text), version, among)


def read_blocks(text: str, version: str = NEWEST) -> tuple[str, ...]:
    """The blocks that a name means: every trunk for "wood", both kinds of ore for "iron"."""
    name = _blocks().find(_tokens(text), version)
    return _BLOCK_GROUPS.get(name, (name,))


def read_mob(text: str, version: str = NEWEST) -> str:
    """The mob that a name means."""
    return _mobs().find(_tokens(text), version)


def name_words(kind: str) -> frozenset[str]:
    """The words that the names of an "item", a "block" or a "mob" are made of."""
    return {"item": _items, "block": _blocks, "mob": _mobs}[kind]().words


def read_set(text: str) -> tuple[str, str, list[str]] | None:
    """For "a full set of iron armour", one of `SETS`, its material and its pieces; none with no material."""
    stems = [
        stem
        for stem in _stems(_tokens(text))
        if stem not in ("full", "whole", "complete", "set", "suit", "all")
    ]
    if len(stems) == 1 and stems != ["tool"] and "full" in text.casefold():  # "full iron"
        stems = [*dict.fromkeys([*stems, "armor"])]
    name = next((name for name in SETS if stems[-1:] == [_singular(name)]), None)
    if name is None or len(stems) > 2:
        return None
    material = " ".join(stems[:-1])
    pieces = [item for piece in SETS[name] for item in _items().matches([material, piece]) if material]
    return (name, material, pieces) if pieces or not material else None


def items_called(text: str) -> set[str]:
    """Every item that a loose name covers, such as each pickaxe for "pickaxe". Empty if it is no name."""
    if len(text) > LONGEST_NAME or not (stems := _stems(tokens := _tokens(text))):
        return set()
    if found := read_set(text):
        return set(found[2] or (item for piece in SETS[found[0]] for item in items_called(piece)))
    return {item for name in _items().matches(tokens) or _items().containing(stems) for item in members(name)}


def says_a_number(said: Iterable[str]) -> bool:
    """Whether any of some words counts, as "3", "a" and "stack" do."""
    return any(word in ("a", "an", "another") or _is_count(word) for word in said)


def _is_count(token: str) -> bool:
    said = token in _NUMBERS or _singular(token) in (*_MULTIPLES, "stack", "x", "all", "and")
    return said or _DIGITS.fullmatch(token) is not None


def _evaluate(tokens: list[str], stack_size: int) -> float | None:
    """The number that counting words make: "2 stacks", "half a dozen", "a stack and a half"."""
    total, part, unit = 0.0, None, 1.0
    for token in tokens:
        digits, stem = _DIGITS.fullmatch(token), _singular(token)
        if digits or token in _NUMBERS:
            part = (part or 0) + (float(digits[1]) if digits else _NUMBERS[token])
        elif token == "and":
            total, part = total + (part or 0), None
        elif token == "half" and total:
            part = unit / 2
        elif stem in _MULTIPLES or stem == "stack":
            unit = _MULTIPLES.get(stem, stack_size)
            if total and total < unit:  # "two and a half stacks"
                total, part = 0.0, total + (part or 0)
            part = unit * (1 if part is None else part)
    if part is None and not total:
        return 1 if {"a", "an"} & set(tokens) else None
    return total + (part or 0)


def split_count(text: str) -> tuple[str, str]:
    """The words that count, before or after a name, and the name itself: ("2 stacks of", "dirt")."""
    tokens = _tokens(text)
    start, end = 0, len(tokens)
    while start < end and (_is_count(tokens[start]) or _is_filler(tokens[start])):
        start += 1
    while end > start and (_is_count(tokens[end - 1]) or _is_filler(tokens[end - 1])):
        if _items().matches(tokens[start:end]):  # Such as "music disc 13".
            break
        end -= 1
    return " ".join(tokens[:start] + tokens[end:]), " ".join(tokens[start:end])


def read_count(text: str, stack_size: int = 64) -> int | None:
    """The whole number that counting words make, or None if they make none."""
    tokens = _tokens(text)
    if sum(_DIGITS.fullmatch(token) is not None for token in tokens) > 1 + tokens.count("and"):
        raise BadAmount(f"{text!r} holds more than one number; give one.")
    count = _evaluate(tokens, stack_size)
    if count is not None and not (1 <= count <= MOST_ITEMS and count == int(count)):
        raise BadAmount(f"{count:.15g} is no count of items; give a whole number from 1 to {MOST_ITEMS}.")
    return None if count is None else int(count)


def read_amount(text: str, among: Collection[str] = (), version: str = NEWEST) -> Amount:
    """A count and an item or group: "3 Iron Ingots", "half a stack of cobble", "torch x16", "all my dirt"."""
    counting, typed = split_count(text)
    name = read_item(typed, among, version)
    return Amount(name, read_count(counting, ITEMS[members(name)[0]].stack_size), "all" in counting.split())


def implied_count(text: str) -> Literal["all", "some", "one"] | None:
    """How many an amount with no number means: all of "the beef", some of "some logs", one "your sword"."""
    counting, typed = split_count(text)
    said, name = set(counting.split()), read_item(typed)
    if said.isdisjoint(_DEFINITE + _SEVERAL):
        return None
    is_plural = typed.endswith("s") and not name.endswith("s")  # Boots and shears are one thing each.
    if ITEMS[members(name)[0]].stack_size == 1 and not is_plural:
        return "one"
    return "all" if said.isdisjoint(_SEVERAL) else "some"
