import pytest
from msgspec.structs import replace

from sapwood.game.stacks import enchanted
from sapwood.sim import World
from tests.behaviours.skills.errands import Errands, plant_wood

SILK = enchanted("diamond_pickaxe", silk_touch=1)
QUICK = enchanted("iron_pickaxe", efficiency=3)


def carrying(*special, **plain):
    world = World.flat()
    world.fill((4, 64, 2), (6, 65, 4), "stone")
    plant_wood(world)
    errands = Errands(world, plain)
    for stack in special:
        errands.bot.give(stack, stack.count)
    errands.bot.equip(special[0])
    return errands


def still_has(errands, stack):
    return stack in errands.bot.inventory.stacks


@pytest.mark.parametrize("plain", ["iron_pickaxe", "wooden_pickaxe"])
def test_a_plain_tool_digs_though_an_enchanted_one_is_in_the_hand(plain):
    errands = carrying(QUICK, **{plain: 1})
    errands.does("get 5 cobblestone")
    errands.does("get 2 dirt")
    assert still_has(errands, QUICK)


def test_with_only_silk_touch_it_makes_a_pickaxe_for_cobblestone():
    errands = carrying(SILK)
    errands.does("get 3 cobblestone")
    assert still_has(errands, SILK)


def test_silk_touch_gathers_what_nothing_else_can():
    errands = carrying(SILK, iron_pickaxe=1, iron_shovel=1)
    errands.world.set_block((3, 64, -2), "coal_ore")
    errands.does("get 2 grass block")
    errands.does("get 1 coal ore")


def test_the_last_uses_of_an_enchanted_tool_are_kept():
    errands = carrying(replace(QUICK, wear=234))
    errands.does("get 10 cobblestone")
    errands.does("mine 2 stone")
    assert errands.bot.inventory[QUICK] == 1


def test_a_gift_is_a_plain_one_even_if_that_has_to_be_made():
    errands = carrying(QUICK, iron_ingot=3)
    errands.does("bring me 1 iron pickaxe")
    assert still_has(errands, QUICK)
    assert errands.alex.inventory["iron_pickaxe"] == 1


def test_named_things_are_not_burnt_crafted_or_put_away_while_others_will_do():
    coal, log = enchanted("coal", name="Lucky"), enchanted("oak_log", name="First")
    errands = carrying(coal, log, raw_iron=1, furnace=1)
    chest = errands.world.chest((-2, 64, 1), {})
    errands.does("smelt 1 raw iron")
    errands.does("deposit everything")
    assert chest["iron_ingot"] == 1
    assert still_has(errands, coal)
    assert still_has(errands, log)


def test_it_fights_with_the_plain_sword():
    sword = enchanted("diamond_sword", sharpness=5)
    errands = carrying(sword, copper_sword=1)
    errands.world.summon("cow", at=(3, 64, -2))
    errands.does("hunt 1 cow")
    assert still_has(errands, sword)


@pytest.mark.parametrize("order", ["get 1 copper sword", "mine 1 firefly bush", "hunt 1 parched"])
def test_what_the_server_does_not_have_yet_is_refused_with_the_release(order):
    errands = Errands(World.flat())
    sense = errands.bot.sense
    errands.bot.sense = lambda: replace(sense(), version="1.21.4")
    task = errands.finish(errands.order(order))
    assert "this server runs 1.21.4" in task.reason
