"""Which chest each item belongs in, and the trips that get it there."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sapwood.game.items import ITEMS
from sapwood.game.stacks import Stack, tally
from sapwood.game.tags import FUNGI, TAGS, TREES, words

_WOODS = tuple(f"{wood}_" for wood in (*TREES, *FUNGI, "stripped"))
_KINDS = {
    "minerals": words(
        "ore raw ingot nugget coal charcoal diamond emerald lapis redstone quartz amethyst netherite scrap "
        "debris iron gold copper"
    ),
    "stone": words(
        "stone cobblestone deepslate granite diorite andesite tuff calcite basalt blackstone netherrack "
        "obsidian brick bricks sandstone"
    ),
    "earth": words("dirt sand gravel clay mud flint podzol terracotta glass"),
    "plants": words("seeds wheat cane pumpkin melon cactus bamboo kelp mushroom wart beans sapling"),
    "drops": words("bone string flesh eye gunpowder leather feather slime pearl egg wool ink blaze hide"),
    "gear": words("arrow torch bucket"),
}


class Haul(NamedTuple):
    """Some of an item, out of a chest or into it."""

    out: bool
    chest: int
    item: str
    number: int


def kind_of(name: str) -> str:
    """What an item is kept with."""
    item = ITEMS[name]
    if item.durability:
        return "gear"
    if item.food and not item.unsafe:
        return "food"
    if name in TAGS["flowers"]:
        return "plants"
    if name.startswith(_WOODS) or name == "stick":
        return "wood"
    return next(
        (kind for kind, signs in _KINDS.items() if not {*name.split("_")}.isdisjoint(signs)), "others"
    )


def movable(slots: Sequence[Stack | None]) -> Counter[str]:
    """Enchanted and named things stay where a player put them, as do those of a newer game or a mod."""
    return tally(stack for stack in slots if stack and stack.item in ITEMS and not stack.special)


def arrangement(
    chests: Sequence[Sequence[Stack | None]], pinned: Mapping[str, Sequence[int]] = {}
) -> list[Counter[str]]:
    """What each chest should hold. A `pinned` item goes to those chests only, and is not taken from them.

    Each kind has a chest to itself while there are enough, by preference the one that has most of it.
    A chest with a pinned item takes the rest of that kind, and no other while there is room elsewhere.
    """
    held = [movable(slots) for slots in chests]
    free = [_capacity(slots) for slots in chests]
    wanted = [Counter[str]() for _ in chests]
    totals = sum(held, Counter[str]())
    kinds: list[set[str]] = [set() for _ in chests]

    def allot(item: str, count: int, chest: int) -> None:
        slack = -wanted[chest][item] % ITEMS[item].stack_size
        if count := min(count, slack + free[chest] * ITEMS[item].stack_size):
            free[chest] -= _stacks(item, count - slack)
            wanted[chest][item] += count
            totals[item] -= count
            kinds[chest].add(kind_of(item))

    stocked = {chest for places in pinned.values() for chest in places}
    for item in filter(ITEMS.__contains__, pinned):  # A kept stock has its place even while it has run out.
        for chest in pinned[item]:
            kinds[chest].add(kind_of(item))
    pins = [(item, chest) for item in totals for chest in pinned.get(item, ())]
    for item, chest in pins:
        allot(item, held[chest][item], chest)
    for item, chest in pins:
        allot(item, totals[item], chest)
    groups: dict[str, list[str]] = {}
    for item in sorted(+totals, key=lambda item: (-_stacks(item, totals[item]), item)):
        groups.setdefault(kind_of(item), []).append(item)
    sizes = {kind: sum(_stacks(item, totals[item]) for item in items) for kind, items in groups.items()}
    for kind in sorted(groups, key=lambda kind: (-sizes[kind], kind)):
        ranks = [
            (
                room < sizes[kind],
                kind not in kinds[at],
                at in stocked,
                len(kinds[at] - {kind}),
                -sum(held[at][item] for item in groups[kind]),
                at,
            )
            for at, room in enumerate(free)
        ]
        order = [rank[-1] for rank in sorted(ranks)]
        for item in groups[kind]:
            whole = [chest for chest in order if free[chest] >= _stacks(item, totals[item])]
            for chest in whole[:1] or order:
                allot(item, totals[item], chest)
    return wanted


def trips(
    chests: Sequence[Sequence[Stack | None]], wanted: Sequence[Counter[str]], room: int
) -> Iterator[list[Haul]]:
    """How to get there with `room` free slots to carry things in. Each trip ends empty-handed.

    They stop short if the chests are too full to shuffle.
    """
    stores = [_Store(slots, goal) for slots, goal in zip(chests, wanted, strict=True)]
    while room and (trip := _trip(stores, room)):
        yield trip


class _Store:
    """A chest, or the hands, as the plan goes on. It never counts on a slot that may not be free."""

    def __init__(self, slots: Sequence[Stack | None], wanted: Counter[str]) -> None:
        self.held, self.wanted, self.capacity = movable(slots), wanted, _capacity(slots)
        self.used = Counter(stack.item for stack in slots if stack and movable([stack]))

    def fits(self, item: str) -> int:
        slots = self.capacity - self.used.total() + self.used[item]
        return slots * ITEMS[item].stack_size - self.held[item]

    def change(self, item: str, by: int) -> None:
        self.held[item] += by
        needed = _stacks(item, self.held[item])
        emptied = max(-by, 0) // ITEMS[item].stack_size
        self.used[item] = max(needed, self.used[item] - emptied) if needed else 0


def _trip(stores: Sequence[_Store], room: int) -> list[Haul]:
    """One slot is kept free, so that it can take something out of a full chest to make room there."""
    hands, trip = _Store([None] * room, Counter()), list[Haul]()

    def take(chest: int, spare: int) -> bool:
        store, before = stores[chest], len(trip)
        for item, surplus in sorted((store.held - store.wanted).items()):
            if (count := min(surplus, hands.fits(item) - spare * ITEMS[item].stack_size)) > 0:
                move(Haul(True, chest, item, count))
        return len(trip) > before

    def put(chest: int) -> bool:
        store, before = stores[chest], len(trip)
        for item, lacking in sorted((hands.held & (store.wanted - store.held)).items()):
            if count := min(lacking, store.fits(item)):
                move(Haul(False, chest, item, count))
        return len(trip) > before

    def move(haul: Haul) -> None:
        gain = haul.number if haul.out else -haul.number
        hands.change(haul.item, gain)
        stores[haul.chest].change(haul.item, -gain)
        trip.append(haul)

    everywhere = range(len(stores))
    if not any(take(chest, min(1, room - 1)) for chest in everywhere):
        return []
    while +hands.held:
        awaited = (at for at in everywhere if hands.held & (stores[at].wanted - stores[at].held))
        if not (any(map(put, everywhere)) or any(take(chest, 0) for chest in awaited)):
            return []
    return trip


def _capacity(slots: Sequence[Stack | None]) -> int:
    return sum(stack is None or bool(movable([stack])) for stack in slots)


def _stacks(item: str, count: int) -> int:
    return max(0, math.ceil(count / ITEMS[item].stack_size))
