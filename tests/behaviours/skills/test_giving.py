import pytest

from sapwood.bridge.commands import Toss
from tests.behaviours.skills.errands import Errands, plant_wood, startled_at


@pytest.mark.parametrize("alex", [(0, 64, 0), (1, 64, 0), (2, 64, 2), (20, 64, -9)])
def test_a_gift_is_done_once_it_is_picked_up(world, alex):
    errands = Errands(world, {"bread": 5}, alex=alex)
    errands.does("give me 3 bread", seconds=20)
    assert (errands.alex.inventory["bread"], errands.bot.inventory["bread"]) == (3, 2)


def test_a_gift_reaches_someone_who_is_up_a_step(world):
    world.fill((2, 64, -3), (6, 64, 3), "stone")
    world.fill((1, 63, -3), (1, 63, 3), "air")
    errands = Errands(world, {"bread": 1}, alex=(2, 65, 0))
    errands.does("give me 1 bread", seconds=5)


def test_it_climbs_out_of_a_hole_beside_the_player_before_it_throws(world):
    world.fill((1, 62, 0), (1, 63, 0), "air")
    errands = Errands(world, {"bread": 1}, alex=(0, 64, 0))
    errands.bot.position = (1, 62, 0)
    errands.does("give me 1 bread", seconds=10)


@pytest.mark.parametrize("floor", ["dirt", "sand"])
def test_coming_up_from_below_it_leaves_the_ground_under_the_player(world, floor):
    world.fill((-4, 60, -4), (4, 63, 4), floor)
    world.fill((0, 52, 0), (0, 53, 0), "air")
    errands = Errands(world, {"bread": 1, "dirt": 30, "stone_pickaxe": 1}, alex=(0, 64, 0))
    errands.bot.position = (0, 52, 0)
    errands.does("give me 1 bread", seconds=120)
    assert errands.alex.position == (0.5, 64, 0.5)


def test_it_does_not_craft_with_what_it_is_to_give(world):
    plant_wood(world)
    errands = Errands(world, {"oak_planks": 10})
    errands.does("get 1 wooden sword then give me 10 planks", seconds=120)


def test_all_of_something_means_what_is_left_after_the_steps_before(world):
    errands = Errands(world, {"oak_planks": 10})
    errands.does("get 4 sticks then give me all your planks", seconds=30)
    assert errands.alex.inventory["oak_planks"] == 8


def test_a_gift_is_not_thrown_past_a_cactus(world):
    world.set_block((1, 63, 1), "sand")
    world.set_block((1, 64, 1), "cactus")
    errands = Errands(world, {"diamond": 1}, alex=(2, 64, 1))
    errands.does("give me 1 diamond", seconds=10)


def test_it_does_not_build_with_the_blocks_that_it_is_to_give(world):
    world.fill((0, 56, 0), (0, 63, 0), "air")
    errands = Errands(world, {"cobblestone": 20, "stone_pickaxe": 1}, alex=(6, 64, 0))
    errands.bot.position = (0, 56, 0)
    errands.does("come then give me 20 cobblestone", seconds=120)


@pytest.mark.parametrize(("food", "arrives"), [(12, True), (4, False)])
def test_it_eats_what_it_is_to_give_only_when_starving(world, food, arrives):
    errands = Errands(world, {"bread": 3}, alex=(20, 64, 0))
    task = errands.order("give me 3 bread")
    errands.run(1)
    errands.bot.food = food
    assert (errands.finish(task).state == "done") == arrives


@pytest.mark.parametrize("tick", [*range(2, 14), 25, 45])
def test_no_interruption_makes_it_give_twice(world, tick):
    errands = Errands(world, {"bread": 9}, alex=(2, 64, 1), tree=startled_at(tick))
    errands.does("give me 3 bread")
    errands.run(5)
    assert (errands.alex.inventory["bread"], errands.bot.inventory["bread"]) == (3, 6)


@pytest.mark.parametrize("ticks", [0, 1, 2, 3, 10, 42])
def test_no_restart_makes_it_give_twice(world, tmp_path, ticks):
    errands = Errands(world, {"bread": 9}, alex=(2, 64, 1), memory=tmp_path / "memory.db")
    task = errands.order("give me 3 bread")
    world.run(errands.agent, ticks=ticks)
    errands.finish(errands.restart() if task.open else task)
    assert (errands.alex.inventory["bread"], errands.bot.inventory["bread"]) == (3, 6)


@pytest.mark.parametrize("fault", ["lose", "fake"])
def test_a_throw_that_never_happened_is_made_again(world, fault):
    errands = Errands(world, {"bread": 9})
    getattr(errands.link, fault)(Toss)
    errands.does("give me 3 bread")
    assert errands.alex.inventory["bread"] == 3


def test_a_gift_that_nobody_picks_up_is_taken_back(world):
    errands = Errands(world, {"diamond": 2})
    errands.alex.give("dirt", 36 * 64)
    assert "did not pick it up" in errands.cannot("give me 2 diamonds")
    assert errands.bot.inventory["diamond"] == 2


def test_a_gift_that_someone_else_snatches_is_not_replaced(world):
    errands = Errands(world, {"diamond": 4})
    errands.alex.give("dirt", 36 * 64)
    thief = world.join("Mallory", at=errands.alex.position)
    assert "picked it up instead" in errands.cannot("give me 2 diamonds")
    assert (thief.inventory["diamond"], errands.bot.inventory["diamond"]) == (2, 2)


def test_a_gift_to_someone_under_water_ends_though_it_must_keep_surfacing(world):
    world.fill((4, 58, -6), (16, 63, 6), "water")
    errands = Errands(world, {"bread": 3}, alex=(10, 58, 0))
    errands.finish(errands.order("give me 2 bread"), seconds=300)
    assert not errands.bot.deaths


def test_it_gives_nothing_if_it_has_too_few(world):
    errands = Errands(world, {"bread": 2})
    assert errands.cannot("give me 5 bread", seconds=2) == "I have only 2 bread"


def test_it_gives_all_of_a_group_to_another_player(world):
    errands = Errands(world, {"oak_log": 100, "birch_log": 3})
    sam = world.join("Sam", at=(9, 64, 0))
    errands.does("give all your logs to sam")
    assert (sam.inventory["oak_log"], sam.inventory["birch_log"]) == (100, 3)


def test_it_brings_what_it_must_first_get(world):
    plant_wood(world)
    errands = Errands(world)
    errands.does("bring me 2 logs")
    assert errands.alex.inventory["oak_log"] == 2


def test_it_climbs_out_of_a_deep_mine_to_hand_something_over(world):
    world.fill((30, 5, 0), (31, 5, 1), "diamond_ore")
    errands = Errands(world, {"iron_pickaxe": 1})
    errands.does("bring me 3 diamonds", seconds=600)
    assert errands.alex.inventory["diamond"] == 3


def test_what_it_drops_stays_dropped(world):
    world.fill((-1, 64, -2), (1, 66, 1), "stone")
    world.fill((0, 64, -1), (0, 65, 6), "air")
    errands = Errands(world, {"dirt": 70}, alex=(20, 64, 0))
    errands.does("drop a stack of dirt")
    errands.run(5)
    assert errands.bot.inventory["dirt"] == 6


@pytest.mark.parametrize("tick", range(2, 12))
def test_no_interruption_makes_it_deposit_or_withdraw_twice(world, tick):
    chest = world.chest((2, 64, 0), {"coal": 20})
    errands = Errands(world, {"bread": 9}, tree=startled_at(tick))
    errands.does("deposit 3 bread then withdraw 5 coal")
    assert (chest["bread"], chest["coal"]) == (3, 15)
