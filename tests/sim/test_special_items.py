"""Enchanted and named stacks."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapwood.bridge.commands import Craft, Dig, Equip, Failure, Toss, Transfer, Use
from sapwood.game.stacks import Stack, enchanted
from tests.sim.play import do, lying, scene

SILK = enchanted("iron_pickaxe", silk_touch=1, name="Velvet")
LUCKY_COAL = enchanted("coal", name="Lucky")
BLOCK, CHEST = (2, 64, 0), (0, 64, 2)


def carrying(*stacks):
    world, bot = scene()
    for stack in stacks:
        bot.give(stack, stack.count)
    return world, bot


def test_the_most_worn_plain_tool_is_taken_unless_another_is_asked_for():
    worn = Stack("iron_pickaxe", wear=9)
    world, bot = carrying(SILK, Stack("iron_pickaxe"))
    bot.pack.add(worn)
    do(world, bot, Equip("iron_pickaxe"))
    assert bot.sense().inventory.equipment.hand == worn
    do(world, bot, Equip("iron_pickaxe", like=SILK))
    assert bot.sense().inventory.equipment.hand == SILK
    other = enchanted("iron_pickaxe", silk_touch=1)
    assert do(world, bot, Equip("iron_pickaxe", like=other)) is Failure.MISSING_ITEM


@pytest.mark.parametrize(
    "command", [Toss("coal"), Transfer("coal", 1, "container"), Craft("torch", (("coal",), ("stick",)))]
)
def test_a_plain_one_goes_first(command):
    world, bot = carrying(LUCKY_COAL, Stack("coal"), Stack("stick"))
    world.chest(CHEST, {})
    do(world, bot, Use(CHEST))
    assert do(world, bot, command) is None
    assert (bot.inventory["coal"], bot.inventory[LUCKY_COAL]) == (1, 1)


@given(st.lists(st.tuples(st.sampled_from(["container", "inventory"]), st.integers(1, 90)), max_size=6))
def test_passing_through_a_double_chest_neither_loses_a_name_nor_spreads_it(moves):
    world, bot = carrying(Stack("coal", 40, name="Lucky"), Stack("coal", 70))
    world.fill(CHEST, (1, 64, 2), "chest")
    chest = world.chest(CHEST)
    do(world, bot, Use(CHEST))
    for to, count in moves:
        source = bot.inventory if to == "container" else chest
        plain, named = source[Stack("coal")], source[LUCKY_COAL]
        do(world, bot, Transfer("coal", count, to))
        assert source[LUCKY_COAL] == max(0, named - max(0, count - plain))
        assert [bot.inventory[like] + chest[like] for like in (LUCKY_COAL, "coal")] == [40, 110]


def test_it_outlasts_a_broken_chest_a_death_and_being_picked_up():
    world, bot = scene()
    world.chest((4, 64, 0), {SILK: 1})
    do(world, bot, Dig((4, 64, 0)))
    for _ in range(2):
        world.step(60)
        (drop,) = (drop for drop in world.drops if drop.stack == SILK)
        bot.position = drop.position
        world.step(2)
        assert bot.sense().inventory.special == (SILK,)
        bot.position, bot.health = (30, 64, 30), 0
    assert bot.deaths == 1


def test_silk_touch_keeps_a_block_whole_and_ice_from_melting():
    world, bot = carrying(SILK)
    for name in ("iron_ore", "ice"):
        world.set_block(BLOCK, name)
        do(world, bot, Dig(BLOCK))
        assert (world.block(BLOCK), lying(world, name) + bot.inventory[name]) == ("air", 1)
    assert bot.pack.in_hand == enchanted("iron_pickaxe", silk_touch=1, name="Velvet", wear=2)


def test_fortune_efficiency_and_unbreaking_act_as_in_the_game():
    world, bot = carrying(enchanted("diamond_pickaxe", fortune=3, efficiency=5, unbreaking=3))
    for _ in range(400):
        world.set_block(BLOCK, "coal_ore")
        do(world, bot, Dig(BLOCK))
    assert world.tick == 400 * 3
    assert lying(world, "coal") + bot.inventory["coal"] == pytest.approx(400 * 2.2, rel=0.1)
    assert bot.pack.in_hand.wear == pytest.approx(400 / 4, rel=0.25)


def test_unbreaking_does_less_for_armour():
    world, bot = carrying(boots := enchanted("diamond_boots", unbreaking=3))
    bot.equip(boots)
    for _ in range(400):
        bot.absorb(1, "mob_attack")
    assert bot.sense().inventory.equipment.feet.wear == pytest.approx(400 * 0.7, rel=0.1)
    assert world.drops == []


def test_the_senses_give_the_game_mode_and_the_release():
    world, bot = scene()
    senses = world.join("Alex", creative=True).sense()
    assert (bot.sense().game_mode, senses.game_mode, senses.version) == ("survival", "creative", "26.1")
