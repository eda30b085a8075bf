import math

import pytest

from sapwood.behaviours.actions import roaming
from sapwood.behaviours.conduct import Conduct
from sapwood.game import solve
from sapwood.sim import World
from sapwood.sim.end import phases
from sapwood.sim.end.breath import BreathCloud
from tests.behaviours.skills.endgame import KIT, lit_fountain, portal
from tests.behaviours.skills.errands import TREASURES, Errands

RING = 12, 64, 0


def in_the_end(kit=KIT, crystals=lambda crystal: False, **options):
    """The bot near the fountain, with no endermen, and only such crystals as are asked for."""
    world = World.generate(seed=2)
    world.spawning = False
    errands = Errands(world, kit, at=world.spawn, alex=world.spawn, **options)
    errands.bot.enter("the_end", (14, world.end.terrain.surface(14, 0) + 1, 0))
    [errands.dragon] = world.end.mobs
    for crystal in errands.dragon.crystals:
        if not crystals(crystal):
            crystal.remove()
    return errands


def stage(errands):
    """The skill that beating the game is running."""
    return next((str(job.skill) for job in errands.agent.context.conscious.in_hand()[1:]), None)


def test_it_sets_only_the_eyes_that_are_missing_and_goes_through():
    errands = Errands(World.flat(), {"ender_eye": 12})
    portal(errands.world, RING, eyes=3)

    errands.does("go to the end", seconds=60)

    assert (errands.bot.dimension, errands.bot.inventory["ender_eye"]) == ("the_end", 3)


def test_it_digs_away_what_hangs_over_the_portal():
    errands = Errands(World.flat(), {"ender_eye": 1})
    portal(errands.world, RING, eyes=11)
    errands.world.fill((10, 66, -2), (14, 66, 2), "dirt")

    errands.does("go to the end", seconds=30)


def test_it_digs_through_a_strongholds_walls_but_not_through_a_players():
    errands = Errands(World.flat(), {"iron_pickaxe": 1})
    errands.world.fill((-8, 40, -8), (8, 47, 8), "stone_bricks")
    errands.world.fill((-7, 41, -7), (7, 46, 7), "air")
    errands.world.fill((-2, 47, -2), (2, 47, 2), "oak_planks")
    portal(errands.world, (0, 41, 0), eyes=2)

    task = errands.does("find the stronghold", seconds=90)

    assert "0 41 0, with 10 frames empty" in " ".join(errands.said()), task
    assert errands.bot.y < 47
    assert len(list(errands.world.terrain.find(["oak_planks"], (0, 47, 0), 5))) == 25


def test_it_goes_down_ashore_to_a_portal_that_lies_under_a_lake():
    errands = Errands(World.flat(), {"diamond_pickaxe": 1, "iron_shovel": 1})
    errands.world.fill((6, 52, -14), (34, 63, 14), "water")
    errands.world.fill((16, 30, -4), (24, 34, 4), "air")
    portal(errands.world, (20, 30, 0))

    errands.does("find the stronghold", seconds=150)

    assert errands.bot.y < 40
    assert not any("surface" in line for line in errands.journal("reflex"))


@pytest.mark.parametrize(
    ("order", "kit", "difficulty", "reason"),
    [
        ("find the stronghold", {"ender_eye": 2}, "normal", "no stronghold"),
        ("beat the game", {}, "peaceful", "no blazes"),
    ],
)
def test_it_says_why_it_cannot(order, kit, difficulty, reason):
    assert reason in Errands(World.flat(difficulty=difficulty), kit).cannot(order, seconds=10)


def test_it_fetches_the_last_eye_from_the_nether_and_comes_back_to_the_portal():
    world = World.flat()
    portal(world, RING, eyes=11)
    world.fill((-8, 64, 0), (-5, 68, 0), "obsidian")
    world.fill((-7, 65, 0), (-6, 67, 0), "nether_portal", axis="x")
    gear = {"ender_pearl": 1, "golden_helmet": 1, "shield": 1, "flint_and_steel": 1, "diamond_pickaxe": 1}
    errands = Errands(world, {**KIT, **gear})

    task = errands.order("go to the end")
    assert errands.run(30, lambda: errands.bot.dimension == "the_nether")
    errands.run(10)
    assert errands.bot.dimension == "the_nether"
    errands.bot.inventory["blaze_rod"] = 1

    assert errands.finish(task, seconds=200).state == "done", task.reason
    assert errands.bot.dimension == "the_end"


def test_there_is_no_way_home_while_the_dragon_lives():
    assert "once the dragon is dead" in in_the_end().cannot("go to the overworld", seconds=10)


def test_each_stage_follows_from_what_it_has_and_where_it_is():
    errands = Errands(World.flat(), {**KIT, "ender_eye": 12})
    portal(errands.world, (60, 64, 0))
    errands.order("beat the game")
    assert errands.run(2, lambda: stage(errands) == "find stronghold")

    errands.bot.inventory.clear()
    errands.bot.hurt(100, "out_of_world")
    assert errands.run(5, lambda: stage(errands) == "get 1 iron pickaxe")

    lit_fountain(errands.world.end)
    errands.bot.enter("the_end", (8, 64, 0))
    errands.finish(errands.agent.tasks[-1], seconds=20)
    assert (errands.agent.tasks[-1].state, errands.bot.dimension) == ("done", "overworld")


@pytest.mark.parametrize(
    ("kit", "errand"), [({}, "get 1 iron pickaxe"), ({**KIT, "ender_eye": 12, "arrow": 0}, "get 32 arrow")]
)
def test_one_search_in_vain_does_not_make_it_go_on_without_a_pickaxe_or_arrows(monkeypatch, kit, errand):
    monkeypatch.setattr(roaming, "ROAMING_TICKS", 0)
    monkeypatch.setattr(roaming, "STALKING_TICKS", 0)
    errands = Errands(World.flat(), kit)
    errands.order("beat the game")
    assert errands.run(2, lambda: stage(errands) == errand)
    assert errands.run(20, lambda: stage(errands) is None)
    assert errands.run(30, lambda: stage(errands))
    assert stage(errands) == errand


def test_a_full_inventory_loses_what_it_picked_up_and_not_what_it_set_out_with():
    brought, found = TREASURES[:14], TREASURES[14:]
    errands = Errands(World.flat(), dict.fromkeys(brought, 1))
    errands.world.grow_tree("oak", at=(6, 64, 0))
    errands.order("beat the game")
    errands.run(0.5)
    for item in found[:22]:
        errands.bot.inventory[item] += 1

    assert errands.run(20, lambda: errands.bot.inventory["oak_log"])
    assert all(item in errands.bot.inventory for item in brought)


def test_caged_crystals_are_shot_through_the_corners_of_their_cages():
    errands = in_the_end(crystals=lambda crystal: crystal.y in (80, 83))

    errands.order("kill the dragon")

    assert errands.run(90, lambda: not errands.dragon.crystals)
    assert errands.bot.inventory["arrow"] >= KIT["arrow"] - 8


def test_with_no_bow_it_climbs_to_a_crystal_and_the_blast_goes_over_it():
    errands = in_the_end({**KIT, "bow": 0}, crystals=lambda crystal: crystal.y == 80)
    errands.dragon.position = 0, 200, 0
    errands.dragon.begin(phases.hover(errands.dragon))

    errands.order("kill the dragon")

    assert errands.run(90, lambda: not errands.dragon.crystals)
    assert errands.bot.health > 18


def test_it_runs_out_of_the_dragons_breath():
    errands = in_the_end()
    cloud = BreathCloud(errands.dragon, errands.bot.position, (3, 7), 600, damage=6)

    errands.run(4)

    assert errands.distance_to(cloud) > cloud.radius
    assert errands.bot.health >= 14


def test_an_enderman_that_the_dragon_has_angered_is_left_alone():
    errands = in_the_end()
    enderman = errands.world.end.summon("enderman", at=(errands.bot.x + 3, errands.bot.y + 1, 0))

    enderman.hurt(5, "mob_attack", errands.dragon)
    errands.run(3)

    assert enderman.health == 35


def test_it_kills_the_dragon_from_the_fountain_and_comes_home_across_a_restart(tmp_path):
    errands = in_the_end({**KIT, "bow": 0}, memory=tmp_path / "memory.db")
    dragon = errands.dragon
    dragon.position, dragon.health = (0, 80, 30), 30
    dragon.begin(phases.land(dragon))

    errands.order("beat the game")
    assert errands.run(150, lambda: dragon.health < 20)
    task = errands.finish(errands.restart(), seconds=200)

    assert (task.state, errands.bot.dimension, errands.bot.deaths) == ("done", "overworld", 0)
    assert errands.world.dragon_slain


@pytest.mark.slow
def test_with_gear_and_eyes_it_finds_the_stronghold_by_exposed_blocks_and_wins():
    world = World.generate(seed=4)
    world.spawning = False
    x, _, z = world.locate("stronghold")
    start = x + 400, world.terrain.surface(x + 400, z) + 1, z
    errands = Errands(
        world, {**KIT, "ender_eye": 14}, at=start, alex=start, conduct=Conduct(exposed_only=True)
    )

    errands.does("beat the game", seconds=1_800)

    assert math.dist(errands.agent.mind.places.find("end portal").at[::2], (x, z)) < 130
    assert (world.dragon_slain, errands.bot.dimension) == (True, "overworld")


def test_food_for_a_long_way_is_not_stew_that_fills_every_slot():
    def made(count):
        near = {"brown_mushroom": 1, "red_mushroom": 1, "cow": 200}
        return {step.item for step in solve({"food": count}, {"bowl": 64}, near=near)}

    assert "mushroom_stew" in made(3)
    assert "mushroom_stew" not in made(30)
