from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapwood.game import enchantments as rules
from sapwood.game.anvil import forge
from sapwood.game.experience import points_in
from sapwood.game.fishing import average_catch, roll_catch
from sapwood.game.items import ITEMS
from sapwood.game.potions import BREWING
from sapwood.game.stacks import Stack, enchanted

GEAR = ["diamond_sword", "iron_pickaxe", "golden_boots", "bow", "fishing_rod", "book"]


@given(st.sampled_from(GEAR), st.integers(1, 30), st.integers(0, 999))
def test_a_table_gives_only_what_suits_the_item_and_goes_together(item, levels, seed):
    rolled = rules.roll_enchantments(item, levels, Random(seed))

    for name, level in rolled.items():
        known = rules.enchantments()[name]
        assert known.at_a_table and 1 <= level <= known.highest and (item == "book" or item in known.items)
    assert not any(rules.clash(*pair) for pair in combinations(rolled, 2))


def test_a_bare_table_offers_up_to_level_8_and_fifteen_shelves_always_level_30():
    bare, shelved = ([rules.offer_levels(n, Random(seed))[2] for seed in range(200)] for n in (0, 15))

    assert (max(bare), set(shelved)) == (8, {30})


@pytest.mark.parametrize(
    ("base", "addition", "levels", "made"),
    [
        (Stack("iron_axe", wear=200), Stack("iron_ingot", 2), 2, Stack("iron_axe", wear=76, penalty=1)),
        (Stack("bow", wear=300, penalty=3), Stack("bow", wear=200), 5, Stack("bow", wear=70, penalty=7)),
        (
            enchanted("iron_sword", sharpness=3, knockback=2, looting=3),
            enchanted("iron_sword", sharpness=3, looting=3),
            16,
            enchanted("iron_sword", sharpness=4, knockback=2, looting=3),
        ),
        (
            enchanted("iron_sword", sharpness=2, looting=2),
            enchanted("iron_sword", smite=5, looting=2),
            13,
            enchanted("iron_sword", sharpness=2, looting=3),
        ),
        (
            enchanted("iron_sword", looting=2),
            enchanted("enchanted_book", protection=3, sharpness=1, looting=2),
            7,
            enchanted("iron_sword", sharpness=1, looting=3),
        ),
    ],
)
def test_an_anvil_charges_as_the_game_does(base, addition, levels, made):
    work = forge(base, addition, None)

    assert (work.levels, work.result.wear) == (levels, made.wear) and work.result.is_like(made)
    assert work.result.penalty == 2 * base.penalty + 1


def test_an_anvil_makes_nothing_of_what_does_not_go_together():
    assert forge(Stack("iron_axe", wear=9), Stack("diamond"), None) is None
    assert forge(Stack("iron_axe"), Stack("iron_ingot"), None) is None
    assert forge(Stack("iron_axe"), enchanted("enchanted_book", power=1), "Biter") is None
    assert forge(Stack("iron_axe", penalty=63), None, "Biter").levels == 39


def test_level_30_is_1395_points():
    assert sum(map(points_in, range(30))) == 1395


def test_catches_come_in_the_games_shares_and_treasure_only_from_open_water():
    rng = Random(0)
    pond = Counter(roll_catch(rng, 0, open_water=False).item for _ in range(1000))

    assert (average_catch("cod"), average_catch("saddle")) == pytest.approx((0.51, 0.05 / 6))
    assert 480 < pond["cod"] < 590 and pond.keys().isdisjoint(["saddle", "bow", "enchanted_book"])


def test_every_brew_is_of_items():
    assert {name for pair, potion in BREWING.items() for name in (*pair, potion)} <= ITEMS.keys()
    assert BREWING["swiftness_potion", "gunpowder"] == "swiftness_splash_potion"
