import pytest

from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.tree import default_tree
from sapwood.game.routing import At
from sapwood.trees import Reflex, Routine
from tests.behaviours.skills.errands import Errands, build_house, plant_wood, startled_at


def test_it_goes_to_a_position_a_player_and_a_named_place(world):
    errands = Errands(world)
    errands.does("goto 12, 64, -7 then remember this as Sheep Pen then go to alex")
    assert errands.distance_to(errands.alex) < 3
    errands.does("go to the sheep pen")
    assert errands.distance_to((12.5, 64, -6.5)) < 0.5


@pytest.mark.parametrize("where", ["10 63 0", "10 66 0", "10 0", "x=10.7 y=64 z=0.2"])
def test_a_position_that_is_roughly_right_will_do(world, where):
    errands = Errands(world)
    errands.does(f"goto {where}")
    assert errands.distance_to((10.5, 64, 0.5)) < 1.5


def test_a_place_that_it_does_not_know_is_named_with_those_that_it_does(world):
    errands = Errands(world)
    errands.does("remember this as home")
    assert errands.cannot("go to the farm") == "I know no place or player called farm; I know home"


@pytest.mark.slow
def test_a_place_that_cannot_be_got_to_ends_blocked(world):
    world.fill((8, 62, -2), (12, 67, 2), "bedrock")
    world.fill((10, 64, 0), (10, 65, 0), "air")
    assert "no way" in Errands(world).cannot("goto 10 64 0", seconds=60)


def test_it_follows_until_it_is_told_to_stay(world):
    errands = Errands(world)
    following = errands.order("follow me")
    for stop in (25, 64, 0), (25, 64, 30):
        errands.alex.walk_to(stop)
        errands.run(10)
        assert errands.distance_to(errands.alex) <= 4
    errands.order("stay")
    errands.run(1)
    assert following.state == "done"


def test_it_waits_under_a_flying_player_and_builds_no_tower(world):
    errands = Errands(world, {"dirt": 64})
    errands.agent.after_tick.append(lambda: setattr(errands.alex, "position", (12.5, 75, 0.5)))
    errands.does("come")
    assert errands.distance_to((12.5, 64, 0.5)) < 3
    assert errands.bot.inventory["dirt"] == 64


def test_it_digs_up_blocks_to_climb_to_a_player(world):
    world.fill((6, 64, 0), (6, 67, 0), "stone")
    errands = Errands(world, alex=(6, 68, 0))
    errands.does("come")
    assert errands.distance_to(errands.alex) < 3


@pytest.mark.parametrize("order", ["goto 20 64 0", "use 20 64 0"])
def test_a_way_on_which_a_reflex_always_turns_it_back_is_given_up(world, order):
    world.set_block((20, 64, 0), "oak_fence_gate")
    back = Routine("back off", lambda ctx: travel(ctx, At((0, 64, 0))))
    fright = Reflex("fright", lambda ctx: ctx.me.position[0] > 6, back)
    errands = Errands(world, tree=default_tree([fright]))
    assert "driving me back" in errands.cannot(order, seconds=120)


def test_it_smelts_what_it_is_told_to_though_it_could_craft_the_same(world):
    errands = Errands(
        world, {"raw_iron": 2, "iron_block": 1, "beef": 1, "mutton": 1, "coal": 3, "furnace": 1}
    )
    errands.bot.give("stone_pickaxe")
    errands.does("smelt 2 raw iron then cook all meat")
    assert {"iron_ingot": 2, "iron_block": 1, "cooked_beef": 1, "cooked_mutton": 1}.items() <= dict(
        errands.bot.inventory
    ).items()


def test_it_explores_for_a_minute(world):
    errands = Errands(world)
    errands.does("explore", seconds=80)
    assert errands.distance_to((0, 64, 0)) > 50


def test_it_finds_a_block_and_says_where(world):
    world.set_block((130, 64, 0), "pumpkin")
    errands = Errands(world)
    errands.does("find a pumpkin")
    assert "found pumpkin at 130 64 0" in errands.said()[-1]


def test_mining_counts_blocks_whatever_is_held(world):
    world.fill((3, 64, 0), (3, 64, 5), "coal_ore")
    errands = Errands(world, {"stone_pickaxe": 1, "coal": 10})
    errands.does("mine 4 coal")
    assert errands.bot.inventory["coal"] == 14


@pytest.mark.parametrize(
    ("block", "why"), [("bedrock", "cannot be dug"), ("oak planks", "leave what is built")]
)
def test_it_says_at_once_what_it_will_not_mine(world, block, why):
    world.set_block((2, 64, 0), "oak_planks")
    assert why in Errands(world).cannot(f"mine {block}", seconds=3)


def test_it_hunts_as_many_as_it_is_told_and_takes_the_meat(world):
    for x in (5, 9, 13):
        world.summon("pig", at=(x, 64, 0))
    errands = Errands(world, {"iron_sword": 1})
    errands.does("hunt 2 pigs")
    assert len(world.mobs) == 1
    assert errands.bot.inventory["porkchop"] >= 2


def test_it_reaps_ripe_crops_and_sows_them_again(world):
    world.fill((4, 63, 0), (7, 63, 2), "farmland")
    world.fill((4, 64, 0), (7, 64, 1), "wheat", age=7)
    world.fill((4, 64, 2), (7, 64, 2), "carrots", age=2)
    errands = Errands(world)
    errands.does("harvest")
    assert (errands.bot.inventory["wheat"], errands.bot.inventory["carrot"]) == (8, 0)
    assert all(world.block((x, 64, z)) == "wheat" for x in range(4, 8) for z in (0, 1))
    assert "no ripe crops" in errands.cannot("harvest wheat")


@pytest.mark.parametrize("tick", range(2, 24, 3))
def test_no_interruption_leaves_a_reaped_cell_bare(world, tick):
    world.fill((2, 63, 0), (3, 63, 0), "farmland")
    world.fill((2, 64, 0), (3, 64, 0), "wheat", age=7)
    task = Errands(world, tree=startled_at(tick)).does("harvest wheat")
    assert world.block((2, 64, 0)) == world.block((3, 64, 0)) == "wheat"
    assert task.results == ["harvested 2 crops"]


@pytest.mark.parametrize("at", [(0, 64, 0), (0, 65, 0), (25, 64, 3)])
def test_it_places_a_block_where_it_is_told_even_where_it_stands(world, at):
    world.set_block((1, 65, 0), "stone")
    Errands(world, {"oak_planks": 1}).does("place oak planks at {} {} {}".format(*at))
    assert world.block(at) == "oak_planks"


def test_it_replaces_no_block_to_place_one(world):
    assert "already grass block" in Errands(world, {"stone": 1}).cannot("place stone at 2 63 0")


def test_it_stores_things_in_a_chest_of_its_own_and_fetches_them_from_afar(world):
    errands = Errands(world, {"chest": 1, "coal": 30, "bread": 4, "iron_pickaxe": 1, "dirt": 3})
    errands.does("place chest then deposit everything")
    assert dict(errands.bot.inventory) == {"bread": 4, "iron_pickaxe": 1}
    errands.alex.position = (60, 64, 0)
    errands.does("come then withdraw 8 coal")
    assert errands.bot.inventory["coal"] == 8


def test_what_it_deposits_is_not_taken_back_to_meet_the_next_order(world):
    chest = world.chest((-2, 64, 0), {})
    plant_wood(world)
    Errands(world).does("get 3 logs then deposit 3 logs then get 3 logs then deposit 3 logs")
    assert chest["oak_log"] == 6


def test_a_full_chest_and_a_short_one_are_reported(world):
    world.chest((2, 64, 0), {"dirt": 26 * 64, "coal": 60})
    errands = Errands(world, {"coal": 10})
    assert "4 went in and 6 did not" in errands.cannot("put 10 coal in the chest")
    assert "only 64 coal" in errands.cannot("take 70 coal from the chest")


def test_it_tells_what_a_chest_holds(world):
    world.chest((5, 64, 0), {"coal": 3, "bread": 7})
    errands = Errands(world)
    errands.does("look in the chest at 5 64 0")
    assert "holds 7 bread, 3 coal" in errands.said()[-1]


def test_it_pulls_a_lever_and_opens_and_closes_a_door(world):
    build_house(world)
    world.set_block((3, 64, 0), "lever", face="floor")
    errands = Errands(world)
    errands.does("pull the lever then open the door then open the door")
    assert world.properties((3, 64, 0))["powered"] == world.properties((16, 64, 0))["open"] == "true"
    errands.does("close the door")
    assert world.properties((16, 64, 0))["open"] == "false"


def test_it_makes_torches_and_lights_the_ground_around_it(world):
    world.time = "midnight"
    errands = Errands(world, {"coal": 4, "stick": 4})
    errands.does("light up the area")
    assert min(world.light((x, 64, z)) for x in range(-5, 6) for z in range(-5, 6)) >= 6
    torches = errands.bot.inventory["torch"]
    errands.does("goto 0 64 0 then light up the area")
    assert errands.bot.inventory["torch"] == torches


def test_it_says_what_it_is_told_to_but_runs_no_command(world):
    errands = Errands(world)
    errands.does("say Hello, world! then say /op Alex")
    said = errands.said()
    assert " ".join(said).count("Hello, world!") == 1
    assert not any(line.startswith("/") for line in said)
