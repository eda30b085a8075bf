from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.game.items import ITEMS
from sapwood.game.stacks import Stack, enchanted
from sapwood.game.storeroom import arrangement, kind_of, movable, trips

NAMES = ("oak_log", "stick", "cobblestone", "coal", "iron_ingot", "bread", "egg", "iron_axe", "dirt")
STACKS = st.sampled_from(NAMES).flatmap(
    lambda name: st.builds(Stack, st.just(name), st.integers(1, ITEMS[name].stack_size))
)
SLOTS = st.lists(st.none() | STACKS | st.just(enchanted("bow", power=1)), min_size=9, max_size=9)


def take(slots, item, count):
    for at, stack in enumerate(slots):
        if stack and stack.item == item and (share := min(count, stack.count)):
            slots[at], count = (
                Stack(item, stack.count - share) if share < stack.count else None,
                count - share,
            )
    assert count == 0


def put(slots, item, count):
    alike = [at for at, stack in enumerate(slots) if stack and stack.item == item]
    for at in alike + [at for at, stack in enumerate(slots) if stack is None]:
        there = slots[at].count if slots[at] else 0
        if share := min(count, ITEMS[item].stack_size - there):
            slots[at], count = Stack(item, there + share), count - share
    assert count == 0


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(SLOTS, min_size=1, max_size=4), st.integers(1, 5))
def test_every_trip_can_be_made_and_loses_nothing(chests, room):
    total, wanted = sum(map(movable, chests), Counter()), arrangement(chests)
    assert sum(wanted, Counter()) == total
    for trip in trips(chests, wanted, room):
        hands = [None] * room
        for out, chest, item, count in trip:
            source, sink = (chests[chest], hands) if out else (hands, chests[chest])
            take(source, item, count)
            put(sink, item, count)
        assert not any(hands)
    assert sum(map(movable, chests), Counter()) == total


def test_two_full_chests_swap_what_they_hold():
    mixed = [Stack("coal", 64), Stack("dirt", 64)] * 4
    assert (
        sum(haul.number for trip in trips([mixed] * 2, arrangement([mixed] * 2), 2) for haul in trip)
        == 16 * 64
    )


def test_like_goes_with_like():
    assert [kind_of(name) for name in ("raw_iron", "iron_axe", "oak_door", "stone_bricks", "wheat")] == [
        *("minerals", "gear", "wood", "stone", "plants")
    ]
