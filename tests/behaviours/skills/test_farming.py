"""Fields and plantings."""

import itertools
import math

import pytest

from sapwood.game.husbandry import is_watered
from sapwood.sim import World
from tests.behaviours.skills.errands import Errands, blocks_in, build_house, plant_wood

KIT = {"iron_hoe": 1, "wheat_seeds": 64, "water_bucket": 1}


def find(world, name, within=40, around=(0, 64, 0)):
    return list(world.terrain.find([name], around, within))


def ripen(world, crop="wheat"):
    for pos in find(world, crop):
        world.set_block(pos, crop, age=7)


def test_a_farm_is_made_near_home_and_spoils_nothing():
    world = World.flat()
    house = build_house(world)
    before, e = house(), Errands(world, KIT, at=(-40, 64, 0), alex=(-42, 64, 0))
    e.agent.mind.places.mark("home", (13, 64, 0), region="overworld")
    task = e.does("make a farm")
    e.run(30)
    wheat = find(world, "wheat")
    assert len(wheat) == 48 and "all 48 plots" in task.reason
    assert all(
        is_watered(world.terrain, (x, y - 1, z)) and math.dist((x, z), (13, 0)) < 20 for x, y, z in wheat
    )
    assert house() == before


def test_with_no_bucket_it_farms_a_bank_with_a_hoe_and_seed_that_it_gets():
    world = World.flat()
    plant_wood(world, 1, west=-12)
    world.fill((8, 63, 0), (9, 63, 1), "water")
    world.fill((-6, 64, 6), (0, 64, 12), "short_grass")
    Errands(world).does("make a small wheat farm")
    wheat = find(world, "wheat")
    assert wheat and all(is_watered(world.terrain, (x, y - 1, z)) for x, y, z in wheat)


def test_a_dry_field_is_said_to_be_and_is_watered_once_there_is_a_bucket():
    world = World.flat()
    e = Errands(world, {"iron_hoe": 1, "carrot": 8})
    assert "dry" in e.does("make a farm size 3").reason
    e.bot.give("water_bucket", 1)
    assert "dry" not in e.does("tend the farm").reason
    assert (len(find(world, "carrots")), len(find(world, "water"))) == (8, 1)


@pytest.mark.parametrize("order", ["tend", "harvest"])
def test_after_a_restart_it_walks_back_reaps_and_mends_but_leaves_what_a_player_put_there(order, tmp_path):
    world = World.flat()
    e = Errands(world, KIT, memory=tmp_path / "memory.db")
    e.does("make a farm size 5")
    e.does("goto 70 64 0")
    e.order("goto 72 64 9")
    e.restart()
    ripen(world)
    (x, y, z), built, *_ = find(world, "wheat")
    world.set_block((x, y - 1, z), "dirt")
    world.set_block(built, "oak_planks")
    e.does(order)
    assert len(find(world, "wheat")) == 23 and e.bot.inventory["wheat"] >= 22
    assert world.block(built) == "oak_planks"
    e.agent.close()


def test_a_second_order_makes_no_second_farm_unless_it_says_where():
    world = World.flat()
    e = Errands(world, {**KIT, "water_bucket": 2})
    e.does("make a farm size 3")
    e.does("build a farm")
    assert len(find(world, "wheat")) == 8
    e.does("make a farm here")
    assert len(find(world, "wheat")) == 56


def test_get_sows_the_owners_empty_farmland_rather_than_roam():
    world = World.flat()
    world.fill((2, 63, 0), (5, 63, 2), "farmland", moisture=7)
    world.fill((2, 63, 1), (5, 63, 1), "water")
    e = Errands(world, KIT)
    task = e.order("get 6 wheat")
    e.run(30)
    assert len(find(world, "wheat")) == 6 and e.distance_to((0, 64, 0)) < 12
    ripen(world)
    assert e.finish(task).state == "done"


def test_get_goes_back_to_its_own_field_and_waits_for_it():
    world = World.flat()
    e = Errands(world, {"iron_hoe": 1, "carrot": 8, "water_bucket": 1})
    e.does("make a carrot farm size 3")
    e.does("goto 120 64 0")
    task = e.order("get 5 carrots")
    e.run(60)
    assert e.distance_to((0, 64, 0)) < 16
    ripen(world, "carrots")
    assert e.finish(task).state == "done"


def test_plant_sows_bare_farmland_and_makes_a_field_only_if_there_is_none():
    world = World.flat()
    world.fill((2, 63, 0), (5, 63, 0), "farmland", moisture=7)
    e = Errands(world, {**KIT, "potato": 9})
    e.does("plant 1 potato")
    e.does("plant some wheat")
    assert (len(find(world, "potatoes")), len(find(world, "wheat"))) == (1, 3)
    e.does("plant potatoes")
    assert len(find(world, "potatoes")) == 9


@pytest.mark.parametrize(
    ("order", "count"), [("plant saplings", 5), ("plant a tree", 1), ("plant 3 birch trees", 3)]
)
def test_trees_are_planted_apart_and_clear_of_the_house(order, count):
    world = World.flat()
    build_house(world)
    e = Errands(world, {"birch_sapling": 5}, alex=(8, 64, 0))
    before = blocks_in(world, (7, 63, -6), (19, 67, 6))
    e.does(order)
    saplings = find(world, "birch_sapling")
    assert len(saplings) == count and blocks_in(world, (7, 63, -6), (19, 67, 6)) == before
    assert all(math.dist(*pair) >= 4 for pair in itertools.combinations(saplings, 2))


@pytest.mark.parametrize(
    ("order", "hint"),
    [("make a farm size 40", "3 to 9"), ("plant stone", "cannot plant"), ("breed zombies", "I keep cows")],
)
def test_what_cannot_be_farmed_is_refused_with_the_reason(order, hint):
    e = Errands(World.flat())
    e.alex.say(order)
    assert hint in e.said()[-1] and not e.agent.tasks


def test_a_farm_that_is_taken_down_is_no_longer_tended():
    world = World.flat()
    e = Errands(world, {**KIT, "dirt": 16})
    e.does("make a farm size 3")
    e.does("take down the farm")
    assert "no field" in e.cannot("tend")
    assert not find(world, "farmland")


@pytest.mark.parametrize("seconds", [0.3, 0.8, 1.5, 3])
def test_a_restart_at_any_moment_leaves_one_whole_field(seconds, tmp_path):
    world = World.flat()
    e = Errands(world, KIT, memory=tmp_path / "memory.db")
    e.order("make a farm here")
    e.run(seconds)
    assert e.finish(e.restart()).state == "done"
    e.agent.close()
    assert [len(find(world, name)) for name in ("wheat", "farmland", "water")] == [48, 48, 1]
