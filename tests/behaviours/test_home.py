"""Home, coming back to it, and its storeroom."""

from collections import Counter

import pytest

from sapwood.game.stacks import enchanted
from sapwood.sim import World
from tests.behaviours.skills.errands import Errands, build_house
from tests.behaviours.skills.test_kills import kill

ROW = (-2, 64, 0), (-2, 64, 2), (-2, 64, 4)
JUMBLE = (
    {"oak_log": 70, "coal": 3, "bread": 2, "diamond_helmet": 1},
    {"coal": 9, "stick": 5, "iron_ingot": 4},
    {"bread": 8, "oak_log": 1, "raw_iron": 2},
)


def storeroom(**options):
    world = World.flat(difficulty="peaceful")
    for pos, items in zip(ROW, JUMBLE, strict=True):
        world.chest(pos, items)
    return Errands(world, {"coal": 1, "bread": 1}, alex=(1, 64, 2), **options)


def contents(e):
    return [dict(e.world.chest(pos)) for pos in ROW]


def is_sorted(e):
    whole = sum(map(Counter, contents(e)), Counter()) == sum(map(Counter, JUMBLE), Counter())
    together = sum(map(len, contents(e))) == len({item for items in JUMBLE for item in items})
    return whole and together and dict(e.bot.inventory) == {"coal": 1, "bread": 1}


def test_it_puts_like_with_like_and_a_second_sorting_moves_nothing():
    e = storeroom()
    e.does("sort chests")
    assert is_sorted(e)
    assert {"coal": 12, "iron_ingot": 4, "raw_iron": 2} in contents(e)
    moves = len([line for line in e.journal("action") if line.startswith("transfer")])
    e.does("sort my chests")
    assert len([line for line in e.journal("action") if line.startswith("transfer")]) == moves


@pytest.mark.parametrize("tick", [9, 16, 23, 31, 38])
def test_a_kill_while_sorting_loses_nothing(tick, tmp_path):
    e = storeroom(memory=tmp_path / "memory.db")
    task = e.order("sort chests")
    e.world.run(e.agent, ticks=tick)
    assert task.open
    kill(e)
    e.run(1)
    assert e.run(90, lambda: not e.agent.busy)
    e.agent.close()
    assert is_sorted(e) and e.agent.tasks[0].state == "done"


def test_it_plans_again_when_a_player_takes_something_meanwhile():
    e = storeroom()
    task = e.order("sort chests")
    assert e.run(30, lambda: "trips" in task.notes)
    for pos in ROW:
        e.world.chest(pos)["bread"] = e.world.chest(pos)["coal"] = 0
    assert e.finish(task).state == "done"
    assert dict(e.bot.inventory) == {"coal": 1, "bread": 1}
    assert sum(map(len, contents(e))) == 5


def test_it_sorts_only_its_own_chests_and_leaves_kept_and_special_things():
    e = storeroom()
    e.world.chest(ROW[1], {enchanted("bow", power=1): 1})
    e.does("use chest at -2 64 0")
    e.does("keep 2 coal in chest at -2 64 2")
    e.run(5)
    assert "left 1 more alone" in e.does("sort chests").reason
    assert contents(e)[2] == JUMBLE[2]
    assert (contents(e)[1]["coal"], contents(e)[1]["bow"]) == (12, 1)


def test_it_says_where_things_are_and_looks_again_before_it_says_nowhere():
    e = storeroom()
    e.does("use these chests")
    told = e.does("where is the iron?").reason
    assert "4 iron ingot in the chest at -2 64 2" in told and "2 raw iron in the chest at -2 64 4" in told
    e.run(5)
    e.world.chest(ROW[0], {"emerald": 1})
    assert "1 emerald in the chest at -2 64 0" in e.does("where are my emeralds").reason
    assert "no gold" in e.does("where is the gold").reason


def test_the_house_that_it_builds_is_home_until_it_is_told_another():
    e = Errands(World.flat(difficulty="peaceful"), {"oak_planks": 400, "oak_log": 64, "torch": 8, "coal": 4})
    e.does("build house", 600)
    places = e.agent.mind.places
    assert places.find("home").at == places.find("house").at
    e.does("goto 40 64 40")
    e.does("go home")
    assert e.distance_to(places.find("house").at) < 2
    e.does("goto -4 64 -4")
    e.does("this is home")
    assert e.distance_to(places.find("home").at) < 2


@pytest.mark.parametrize("has_a_bed", [True, False])
def test_it_goes_home_for_the_night(world, has_a_bed):
    build_house(world)
    if has_a_bed:
        world.set_block((12, 64, 1), "red_bed")
    e = Errands(world, at=(-30, 64, 0))
    e.does("remember 13 64 0 as home")
    world.time = 12_600
    assert e.run(40, lambda: e.agent.context.me.sleeping if has_a_bed else e.distance_to((13.5, 64, 0.5)) < 1)
    assert e.distance_to((13, 64, 0)) < 3


@pytest.mark.parametrize("home", [None, (45, 64, 0)])
def test_it_comes_back_after_a_trip_below_ground(home):
    world = World.flat(difficulty="peaceful")
    for step in range(1, 11):
        world.fill((step, 64 - step, 0), (step, 67 - step, 0), "air")
    world.fill((11, 54, -1), (16, 56, 1), "air")
    world.set_block((17, 54, 0), "coal_ore")
    e = Errands(world, {"stone_pickaxe": 1})
    if home:
        e.does("remember 45 64 0 as home")
    e.does("get 1 coal")
    assert e.bot.position[1] < 56
    assert e.run(120, lambda: e.distance_to(home) < 2 if home else e.bot.position[1] >= 63)


def test_it_stays_below_ground_where_it_was_sent():
    e = Errands(World.flat(difficulty="peaceful"), {"stone_pickaxe": 1})
    e.does("goto 6 52 0")
    e.run(40)
    assert e.bot.position[1] < 54
