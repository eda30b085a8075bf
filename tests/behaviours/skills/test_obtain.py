import pytest

from sapwood import Agent
from sapwood.behaviours.conduct import Conduct
from sapwood.behaviours.tree import default_tree
from sapwood.bridge.commands import Craft, Dig, Transfer
from sapwood.trees import Reflex, Routine, to_text
from tests.behaviours.skills.errands import TREASURES, Errands, plant_wood

IRON_PICK = {"iron_pickaxe": 1}


def test_it_goes_from_nothing_to_an_iron_pickaxe_and_hands_it_over(world):
    plant_wood(world)
    world.fill((5, 50, 5), (6, 51, 6), "iron_ore")
    errands = Errands(world)
    errands.does("get 1 iron pickaxe then give me 1 iron pickaxe")
    assert errands.alex.inventory["iron_pickaxe"] == 1
    assert errands.bot.position[1] >= 63


@pytest.mark.world(seed=7)
def test_it_gets_a_diamond_pickaxe_in_a_generated_world(world):
    errands = Errands(world, at=world.spawn, alex=world.spawn)
    errands.alex.close()
    errands.agent.order("get 1 diamond pickaxe")
    assert errands.run(1200, lambda: errands.bot.inventory["diamond_pickaxe"])


def test_the_plan_is_a_visible_subtree(world):
    plant_wood(world)
    errands = Errands(world)
    errands.order("get 1 wooden pickaxe")
    errands.run(2)
    tree = to_text(errands.agent.root)
    assert "mine 3 oak log" in tree
    assert "craft 1 wooden pickaxe" in tree


def test_get_means_hold_and_craft_means_make_more(world):
    errands = Errands(world, {"stick": 4, "oak_planks": 2})
    errands.does("get 4 sticks")
    assert errands.bot.inventory["stick"] == 4
    errands.does("craft 4 sticks")
    assert errands.bot.inventory["stick"] == 8


def test_it_takes_whichever_wood_is_near(world):
    plant_wood(world, species="spruce")
    world.grow_tree("oak", at=(-60, 64, 0))
    errands = Errands(world)
    errands.does("get 3 wood")
    assert errands.bot.inventory["spruce_log"] >= 3
    assert "oak_log" not in errands.bot.inventory


def test_what_cannot_be_had_is_refused_at_once_with_the_missing_link(world):
    errands = Errands(world)
    assert "nether star" in errands.cannot("get a beacon", seconds=3)


def test_more_than_it_could_carry_is_refused_at_once(world):
    assert "40 slots" in Errands(world).cannot("get 40 stone axes", seconds=3)


def test_it_digs_the_ground_from_under_nobody_and_nothing(world):
    world.set_block((0, 64, 1), "torch")
    errands = Errands(world, alex=(1, 64, 0))
    errands.does("get 12 dirt")
    assert world.block((1, 63, 0)) == world.block((0, 63, 1)) == "grass_block"


def test_it_takes_its_table_along_and_leaves_other_peoples(world):
    errands = Errands(world, {"oak_planks": 16})
    errands.does("get 1 wooden axe")
    assert errands.bot.inventory["crafting_table"] == 1
    world.set_block((2, 64, 2), "crafting_table")
    errands.does("get 1 wooden shovel")
    assert world.block((2, 64, 2)) == "crafting_table"


@pytest.mark.parametrize("by", ["owner", "server"])
def test_it_steps_out_of_a_protected_region_to_set_up_its_table(world, by):
    errands = Errands(world, {"oak_planks": 9})
    if by == "owner":
        errands.does("protect here")
    else:
        world.protect((-16, -64, -16), (16, 319, 16))
    errands.does("get 1 wooden axe")


def test_it_swims_ashore_to_set_up_its_table(world):
    world.fill((-9, 58, -9), (9, 63, 9), "water")
    Errands(world, {"oak_planks": 9}, at=(0, 63, 0), alex=(20, 64, 0)).does("get 1 wooden axe")


def test_work_that_is_always_interrupted_ends_blocked(world):
    fidget = Reflex(
        "fidget", lambda ctx: ctx.senses.tick % 3 == 0, Routine("twitch", lambda ctx: ctx.wait(1))
    )
    errands = Errands(world, {"oak_planks": 9}, tree=default_tree([fidget]))
    errands.link.late(Craft, ticks=10, times=None)
    assert "keep being interrupted" in errands.cannot("get 4 sticks", seconds=30)


def test_it_digs_a_niche_for_its_table_in_a_shaft(world):
    world.fill((0, 40, 0), (0, 41, 0), "air")
    errands = Errands(world, {"oak_planks": 9, **IRON_PICK}, at=(0, 40, 0))
    errands.does("get 1 wooden axe")


def test_it_replaces_a_pickaxe_that_wears_out(world):
    errands = Errands(world, {"wooden_pickaxe": 1, "oak_log": 4})
    errands.does("get 70 cobblestone", seconds=900)


def test_it_plans_again_when_its_pickaxe_is_taken_away(world):
    errands = Errands(world, {"wooden_pickaxe": 1, "oak_log": 4})
    task = errands.order("get 6 cobblestone")
    errands.run(60, lambda: errands.bot.inventory["cobblestone"] >= 2)
    errands.bot.inventory["wooden_pickaxe"] = 0
    assert errands.finish(task).state == "done"


def test_with_a_full_inventory_it_throws_away_only_junk(world):
    plant_wood(world)
    errands = Errands(world, {**dict.fromkeys(TREASURES[:34], 1), "dirt": 64, "rotten_flesh": 3})
    errands.does("get 3 oak logs")
    assert all(errands.bot.inventory[item] for item in TREASURES[:34])


def test_with_a_full_inventory_and_no_junk_it_says_so(world):
    plant_wood(world)
    errands = Errands(world, dict.fromkeys(TREASURES[:36], 1))
    assert "inventory is full" in errands.cannot("get 3 oak logs")
    assert all(errands.bot.inventory[item] for item in TREASURES[:36])


def test_a_drop_out_of_reach_is_given_up_for_a_tree(world):
    world.fill((3, 63, 3), (5, 66, 5), "glass")
    world.set_block((4, 64, 4), "air")
    world.fill((2, 63, 2), (6, 67, 6), "glass")
    world.set_block((4, 64, 4), "air")
    world.drop("oak_log", 5, at=(4.5, 64, 4.5))
    plant_wood(world, west=12)
    Errands(world).does("get 3 oak logs")


def test_it_picks_up_what_lies_about_rather_than_make_it(world):
    world.drop("bread", 2, at=(6, 64, 2))
    Errands(world).does("get 2 bread", seconds=10)


def test_after_a_death_it_goes_back_for_its_things_and_carries_on(world):
    plant_wood(world, trees=4, west=40)
    errands = Errands(world, {"diamond": 5})
    task = errands.order("get 12 oak logs")
    errands.run(60, lambda: errands.bot.inventory["oak_log"] >= 3)
    errands.bot.hurt(100, "generic")
    assert errands.finish(task).state == "done"
    assert (errands.bot.deaths, errands.bot.inventory["diamond"]) == (1, 5)


def test_stop_calls_off_the_walk_back_after_a_death(world):
    errands = Errands(world, {"diamond": 5}, at=(70, 64, 0))
    errands.run(2)
    errands.bot.hurt(100, "generic")
    assert errands.run(3, lambda: errands.agent.reflex == "recover")
    errands.alex.say("stop")
    errands.run(30)
    assert not errands.bot.inventory["diamond"]


def test_a_long_smelt_is_honest_waiting(world):
    errands = Errands(world, {"raw_iron": 70, "coal": 9, "furnace": 1, **IRON_PICK})
    errands.does("smelt all raw iron", seconds=800)
    assert errands.bot.inventory["iron_ingot"] == 70
    assert errands.bot.inventory["furnace"] == 1


def test_after_a_restart_it_goes_back_to_what_it_left_in_the_furnace(world, tmp_path):
    errands = Errands(world, {"raw_iron": 3, "coal": 1, "furnace": 1}, memory=tmp_path / "memory.db")
    errands.order("get 3 iron ingots")
    errands.run(12)
    errands.bot.position = (30.5, 64, 0.5)
    assert errands.finish(errands.restart(), 60).state == "done"
    assert errands.bot.inventory["iron_ingot"] == 3


def test_it_leaves_a_furnace_that_someone_else_is_using(world):
    world.set_block((2, 64, 0), "furnace")
    theirs = world.chest((2, 64, 0), {"raw_gold": 5})
    errands = Errands(world, {"beef": 2, "coal": 1, "furnace": 1})
    errands.does("cook 2 beef")
    assert (errands.bot.inventory["cooked_beef"], theirs["raw_gold"]) == (2, 5)


@pytest.mark.parametrize("command", [Dig, Craft, Transfer])
@pytest.mark.parametrize("fault", ["lose", "fake"])
def test_one_lost_or_falsely_successful_command_is_got_over(world, command, fault):
    plant_wood(world)
    errands = Errands(world, {"furnace": 1})
    struck = getattr(errands.link, fault)(command).struck
    errands.does("get 1 charcoal")
    assert struck


def test_it_hunts_shears_and_milks(world):
    for x in (6, 9, 12):
        world.summon("cow", at=(x, 64, 4))
        world.summon("sheep", at=(x, 64, -4))
    errands = Errands(world, {"shears": 1, "bucket": 1})
    errands.does("get 3 wool then get milk then get 2 beef")
    assert sum(mob.name == "sheep" for mob in world.mobs) == 3


def test_a_hungry_bot_that_is_sent_for_food_takes_it_raw_and_counts_what_it_eats(world):
    world.fill((8, 63, 0), (8, 63, 3), "farmland")
    world.fill((8, 64, 0), (8, 64, 3), "carrots", age=7)
    errands = Errands(world)
    errands.bot.food = 8
    errands.does("get 6 food", seconds=60)
    assert errands.bot.food > 8


@pytest.mark.parametrize("fluid", ["water", "lava"])
def test_it_fills_a_bucket(world, fluid):
    world.fill((8, 63, 0), (10, 63, 2), fluid)
    errands = Errands(world, {"bucket": 2})
    errands.does(f"get 2 {fluid} buckets")
    assert errands.bot.health == 20


def test_a_post_that_is_put_up_where_it_felled_a_tree_is_left(world):
    world.grow_tree("birch", at=(3, 64, 0))
    world.grow_tree("birch", at=(30, 64, 0))
    errands = Errands(world)
    errands.does("get 4 birch logs")

    world.fill((3, 64, 0), (3, 75, 0), "air")
    world.fill((3, 64, 0), (3, 65, 0), "birch_log")
    errands.does("get 6 birch logs")

    assert world.block((3, 64, 0)) == world.block((3, 65, 0)) == "birch_log"


def test_it_strips_logs(world):
    Errands(world, {"birch_log": 2, "stone_axe": 1}).does("get 2 stripped birch logs")


def test_with_seeds_and_no_field_in_sight_it_grows_wheat(world):
    world.set_block((4, 63, 0), "water")
    errands = Errands(world, {"wheat_seeds": 3, "wooden_hoe": 1, "bone_meal": 20, "crafting_table": 1})
    errands.does("get 1 bread", seconds=120)


def test_it_explores_for_a_tree_beyond_what_it_knows(world):
    world.grow_tree("jungle", at=(-140, 64, 40))
    Errands(world).does("get 1 log", seconds=480)


def test_limited_to_exposed_blocks_it_passes_over_buried_ore(world):
    world.set_block((2, 58, 2), "coal_ore")
    world.set_block((30, 64, 0), "coal_ore")
    errands = Errands(world, IRON_PICK, conduct=Conduct(exposed_only=True))
    errands.does("get 1 coal")
    assert (world.block((2, 58, 2)), world.block((30, 64, 0))) == ("coal_ore", "air")


def test_limited_to_exposed_blocks_it_branch_mines_at_the_right_depth(world):
    world.fill((-30, 14, -30), (30, 18, 30), "iron_ore")
    world.fill((-12, 14, -12), (12, 18, 12), "stone")
    errands = Errands(world, IRON_PICK, conduct=Conduct(exposed_only=True))
    errands.does("get 3 raw iron")
    assert 13 <= errands.bot.position[1] <= 19


def test_it_does_not_dig_ore_that_holds_back_lava_or_that_it_stands_on_over_a_pit(world):
    world.fill((0, 50, 0), (0, 62, 0), "air")
    world.set_block((0, 63, 0), "coal_ore")
    world.set_block((3, 63, 0), "coal_ore")
    world.set_block((4, 63, 0), "lava")
    world.set_block((20, 64, 0), "coal_ore")
    errands = Errands(world, IRON_PICK)
    errands.does("get 1 coal")
    assert (errands.bot.health, world.block((3, 63, 0))) == (20, "coal_ore")


def test_one_agent_does_not_take_anothers_acknowledgement_for_an_order(world):
    errands = Errands(world, {"dirt": 1})
    with Agent(world.join("Other", at=(4, 64, 4)), owners=["Sam"]) as other:
        errands.agent.order("get 2 dirt")
        world.run(errands.agent, other, seconds=3)
    assert world.chat[0] == ("Bot", "OK: get 2 dirt.")
    assert [line for line in world.chat if line[0] == "Other"] == []


def test_it_quarries_the_walls_and_not_a_floor_over_a_cave(world):
    world.fill((-4, 63, -4), (4, 67, 4), "stone")
    world.fill((-4, 50, -4), (4, 62, 4), "air")
    world.fill((0, 64, 0), (0, 67, 0), "air")
    errands = Errands(world, {"wooden_pickaxe": 1}, alex=(9, 64, 9))
    errands.does("get 10 cobblestone")
    assert {world.block((x, 63, z)) for x in (-1, 0, 1) for z in (-1, 0, 1)} == {"stone"}


def test_a_full_inventory_makes_room_for_the_first_of_several_crafts(world):
    errands = Errands(world, {"coal": 2, "stick": 9, "granite": 64 * 34})

    errands.does("get 8 torches")

    assert errands.bot.inventory["torch"] == 8
