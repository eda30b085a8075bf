"""Enchanting, anvils, smithing and brewing, by order."""

import pytest

from sapwood.bridge.senses import Stack
from sapwood.sim import World, enchanted
from tests.behaviours.skills.errands import Errands, startled_at

STATION = (5, 64, 0)
TEMPLATE = "netherite_upgrade_smithing_template"


def workshop(block, inventory, levels=30, **options):
    world = World.flat()
    if block:
        world.set_block(STATION, block)
    errands = Errands(world, inventory, **options)
    errands.bot.levels = levels
    return errands


def held(errands, item):
    [stack] = [stack for stack in errands.bot.inventory.stacks if stack.item == item]
    return stack


def stands(errands, *blocks):
    return list(errands.world.terrain.find(blocks, (0, 64, 0), 32))


def test_it_enchants_its_best_pickaxe_at_the_table_with_the_most_shelves():
    errands = workshop("enchanting_table", {"stone_pickaxe": 1, "diamond_pickaxe": 1, "lapis_lazuli": 9})
    errands.world.set_block((20, 64, 0), "enchanting_table")
    for z in -2, 2:
        errands.world.fill((18, 64, z), (22, 65, z), "bookshelf")

    task = errands.does("enchant my pickaxe")

    name, level = held(errands, "diamond_pickaxe").enchantments[0]
    assert f"{name.replace('_', ' ')} {level}" in task.reason
    assert (errands.bot.levels, errands.bot.inventory["lapis_lazuli"]) == (27, 6)
    assert not held(errands, "stone_pickaxe").enchantments


def test_with_no_levels_lapis_or_table_it_gets_all_three_and_takes_the_table_along():
    kit = {"iron_sword": 1, "iron_pickaxe": 1, "obsidian": 4, "diamond": 2, "book": 1, "crafting_table": 1}
    errands = workshop(None, kit, levels=0)
    errands.world.fill((8, 64, 0), (8, 64, 9), "lapis_ore")

    errands.does("enchant your sword")

    assert held(errands, "iron_sword").enchantments
    assert errands.bot.inventory["enchanting_table"] == 1 and not stands(errands, "enchanting_table")


def test_it_enchants_each_piece_of_the_armour_that_it_wears_and_puts_it_back_on():
    errands = workshop("enchanting_table", {"iron_helmet": 1, "iron_boots": 1, "lapis_lazuli": 9})
    errands.run(3)

    errands.does("enchant your armor")
    errands.run(5)

    worn = errands.bot.sense().inventory.equipment
    assert worn.head.enchantments and worn.feet.enchantments


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("enchant my axe", "I have no axe"),
        ("enchant the dirt", "cannot be enchanted"),
        ("enchant my bow", "enchanted already"),
        ("enchant my sword with power", "does not take power"),
        ("enchant my sword with mending", "the table offers only"),
        ("enchant my sword at level 30", "the table offers only"),
        ("repair my sword", "needs no repair"),
        ("repair", "needs no repair"),
        ("combine my swords", "no other one"),
        ("upgrade my sword", "only diamond"),
        ("drink a potion of healing", "I have no"),
    ],
)
def test_what_cannot_be_done_is_said_and_costs_nothing(order, why):
    kit = {"iron_sword": 1, "dirt": 1, enchanted("bow", power=1): 1, "lapis_lazuli": 3}
    errands = workshop("enchanting_table", kit)
    before = errands.bot.inventory.copy()

    assert why in errands.cannot(order)
    errands.run(1)

    assert (errands.bot.inventory.copy(), errands.bot.levels) == (before, 30)


def test_it_repairs_the_worn_pickaxe_that_its_owner_named_with_no_more_than_that_takes():
    faithful = enchanted("diamond_pickaxe", fortune=3, name="Faithful", wear=700)
    errands = workshop("anvil", {faithful: 1, Stack("stone_axe", wear=120): 1, "diamond": 5})

    errands.does("repair")

    assert held(errands, "diamond_pickaxe").is_like(faithful) and not held(errands, "diamond_pickaxe").wear
    assert (errands.bot.inventory["diamond"], errands.bot.levels) == (3, 28)


def test_a_bow_is_mended_with_a_new_one():
    errands = workshop(
        "anvil", {enchanted("bow", power=4, wear=300): 1, "string": 3, "stick": 3, "crafting_table": 1}
    )

    errands.does("fix my bow")

    assert (held(errands, "bow").wear, held(errands, "bow").level("power")) == (0, 4)


@pytest.mark.parametrize("order", ["combine my sword with the book", "enchant my sword with sharpness"])
def test_a_book_goes_on_to_a_sword(order):
    books = {enchanted("enchanted_book", power=1): 1, enchanted("enchanted_book", sharpness=2): 1}
    errands = workshop("anvil", {enchanted("iron_sword", sharpness=2): 1, **books})

    errands.does(order)

    assert held(errands, "iron_sword").level("sharpness") == 3 and held(errands, "enchanted_book").level(
        "power"
    )


def test_it_tells_its_level():
    errands = workshop(None, {}, levels=7)

    errands.alex.say("how many levels do you have?")

    assert errands.said() == ["I am at level 7."]


def test_a_name_is_kept_as_it_was_typed():
    errands = workshop("anvil", {"iron_sword": 1})

    errands.does("rename my sword to Salt and Pepper")

    assert held(errands, "iron_sword").name == "Salt and Pepper"


def test_it_does_not_risk_anothers_damaged_anvil_and_takes_its_own_along():
    errands = workshop("damaged_anvil", {"iron_sword": 1, "anvil": 1, "stone_pickaxe": 1})

    errands.does("name my sword Sting")

    assert stands(errands, "anvil", "chipped_anvil", "damaged_anvil") == [STATION]
    assert errands.bot.inventory["anvil"] + errands.bot.inventory["chipped_anvil"] == 1


@pytest.mark.parametrize("tick", range(14, 40, 3))
def test_an_interruption_at_the_anvil_loses_nothing_and_repeats_nothing(tick):
    errands = workshop("anvil", {Stack("iron_axe", wear=200): 1, "iron_ingot": 1}, tree=startled_at(tick))

    errands.does("repair my axe")

    assert (errands.bot.inventory.stacks, errands.bot.levels) == (
        [Stack("iron_axe", wear=138, penalty=1)],
        29,
    )


def test_a_netherite_sword_is_made_from_the_raw_things():
    kit = {"diamond": 2, "oak_log": 3, "iron_ingot": 2, "netherite_scrap": 4, "gold_ingot": 4, TEMPLATE: 1}
    errands = workshop(None, kit)

    errands.does("get a netherite sword")

    assert errands.bot.inventory["netherite_sword"] == errands.bot.inventory["smithing_table"] == 1


def test_an_upgrade_keeps_the_enchantments_and_a_trim_shows_its_material():
    kit = {enchanted("diamond_boots", protection=2): 1, "netherite_ingot": 1, TEMPLATE: 1, "gold_ingot": 1}
    errands = workshop("smithing_table", {**kit, "dune_armor_trim_smithing_template": 1})

    errands.does("upgrade my boots to netherite then trim my boots with gold")

    assert errands.bot.inventory.stacks == [
        Stack("netherite_boots", enchantments=(("protection", 2),), trim=("dune", "gold"))
    ]


def brewery(block=None, **more):
    errands = workshop(block, {"glass_bottle": 3, "nether_wart": 2, "sugar": 1, **more})
    errands.world.set_block((0, 63, 6), "water")
    return errands


def test_it_brews_from_glass_and_rods_and_a_second_brew_needs_no_more_powder():
    errands = brewery(blaze_rod=2, cobblestone=3, crafting_table=1, magma_cream=1, redstone=1)

    errands.does("get a potion of swiftness")
    errands.does("brew 2 long fire resistance potions")

    carried = errands.bot.inventory
    assert (carried["swiftness_potion"], carried["long_fire_resistance_potion"]) == (1, 2)
    assert carried["blaze_powder"] == 1 and len(stands(errands, "brewing_stand")) == 1


def test_it_goes_back_to_its_stand_from_a_far_ingredient():
    errands = workshop(None, {"brewing_stand": 1, "potion": 1, "nether_wart": 1, "blaze_powder": 1})
    errands.does("brew an awkward potion")
    errands.bot.position = (120, 64, 0)
    errands.bot.give("sugar")

    errands.does("get a potion of swiftness")

    assert dict(errands.bot.inventory) == {"swiftness_potion": 1}


def test_it_leaves_a_stand_that_someone_is_using():
    errands = brewery("brewing_stand", blaze_powder=1, brewing_stand=1)
    theirs = errands.world.chest(STATION, {"healing_potion": 1})

    errands.does("brew swiftness")

    assert errands.bot.inventory["swiftness_potion"] == 3 and dict(theirs) == {"healing_potion": 1}


def test_it_comes_back_for_a_brew_after_a_restart(tmp_path):
    errands = workshop(
        "brewing_stand", {"awkward_potion": 3, "sugar": 1, "blaze_powder": 1}, memory=tmp_path / "m"
    )
    errands.order("brew 3 potions of speed")
    assert errands.run(20, lambda: not errands.bot.inventory)

    assert errands.finish(errands.restart()).state == "done"
    assert dict(errands.bot.inventory) == {"swiftness_potion": 3}


def test_potions_are_given_stored_and_drunk_by_their_names():
    errands = workshop(
        "chest", {"healing_potion": 2, "long_swiftness_potion": 1, "strong_strength_potion": 1}
    )
    assert "say which" in errands.cannot("drink a potion")

    errands.does("give me a health potion then deposit strength ii potion then drink swiftness")
    errands.run(3)

    assert dict(errands.alex.inventory) == {"healing_potion": 1}
    assert dict(errands.world.chest(STATION)) == {"strong_strength_potion": 1}
    assert errands.bot.effects["speed"] > 9000


def test_unasked_it_drinks_healing_when_badly_hurt_and_fire_resistance_when_burning():
    errands = workshop(None, {"healing_potion": 3, "fire_resistance_potion": 1, "swiftness_potion": 1})
    errands.bot.food, errands.bot.health = 10, 3
    errands.run(6)
    assert (errands.bot.health, errands.bot.inventory["healing_potion"]) == (11, 1)

    errands.bot.ignite(300)
    errands.run(16)

    assert errands.bot.health >= 9 and errands.bot.inventory["swiftness_potion"] == 1
