"""Endermen, phantoms, long falls, and what hard difficulty changes."""

import math

import pytest

from sapwood.behaviours.actions.shelter import enclosed
from sapwood.bridge.commands import Look
from sapwood.game.geometry import feet_cell
from sapwood.game.mobs import SLEEPLESS_TICKS
from sapwood.game.staring import WALKING_PITCH
from sapwood.sim import World
from tests.behaviours.reflexes.stage import dark, enter, fired


def still_enderman(world, at):
    enderman = world.summon("enderman", at=at)
    enderman.speed = 0
    return enderman


@pytest.mark.parametrize("gap", [20, 60])
def test_it_walks_toward_an_enderman_without_angering_it(world, gap):
    bot, agent = enter(dark(world))
    bot.pitch = -1
    enderman = still_enderman(world, (gap, 64, 0))
    agent.order("go to 12 64 0")
    assert not world.run(agent, seconds=6, until=lambda: enderman.angry)
    assert bot.position[0] > 11


@pytest.mark.parametrize("at", [(30, 64, 0), (4, 64, 3), (50, 70, 9), (-9, 40, 0)])
def test_it_takes_its_eyes_off_an_enderman_in_time(world, at):
    dark(world).fill((-12, 40, -2), (-1, 63, 2), "air")
    world.set_block((at[0], at[1] - 1, at[2]), "stone")
    bot, agent = enter(world, at=(0.1, 64.0, 0.5))
    bot.yaw, bot.pitch = 0, 1.5
    enderman = still_enderman(world, at)
    world.run(agent, ticks=23)
    bot.start(Look(enderman.eyes))
    assert not world.run(agent, seconds=2, until=lambda: enderman.angry)
    assert fired(agent) == ["look away"]


def test_one_glance_aside_is_enough_for_an_enderman_at_its_feet(world):
    bot, agent = enter(dark(world))
    world.fill((1, 62, -1), (3, 63, 1), "air")
    enderman = still_enderman(world, (1, 62, 0))
    bot.yaw, bot.pitch = -math.pi / 2, WALKING_PITCH
    world.run(agent, seconds=2)
    assert (fired(agent), enderman.angry) == (["look away"], False)


def test_it_meets_an_angry_enderman_with_its_sword_before_the_first_blow(world):
    bot, agent = enter(dark(world), iron_sword=1)
    enderman = world.summon("enderman", at=(12, 64, 0))
    enderman.anger(bot)
    assert world.run(agent, seconds=15, until=lambda: enderman.health < 40 or bot.health < 20)
    assert (fired(agent)[0], bot.health) == ("fight", 20)


def sleepless(world):
    world.step(SLEEPLESS_TICKS)


@pytest.mark.parametrize("due", [False, True])
def test_it_breaks_off_an_order_for_its_bed_only_when_phantoms_are_due(world, due):
    world.time = "night"
    if due:
        sleepless(world)
    bot, agent = enter(world, red_bed=1)
    agent.order("go to 80 64 0")
    assert world.run(agent, seconds=45, until=lambda: bot.position[0] > 79)
    assert (world.time < 1000, bot.inventory["red_bed"]) == (due, 1)


@pytest.mark.parametrize("due", [False, True])
def test_in_armour_it_takes_cover_only_when_phantoms_are_due(world, due):
    world.time = "night"
    if due:
        sleepless(world)
    _, agent = enter(world, iron_sword=1, diamond_chestplate=1, diamond_leggings=1)
    world.run(agent, seconds=15)
    assert ("shelter" in fired(agent)) == due


@pytest.mark.parametrize("height", [7, 25, 70])
def test_it_breaks_a_fall_with_water_and_takes_the_water_back(world, height):
    bot, agent = enter(world, at=(0.9, 64.0 + height, 0.9), bread=1, water_bucket=1)
    world.set_block((1, 64, 1), "stone")
    world.run(agent, seconds=5)
    assert (bot.health, bot.inventory["water_bucket"], fired(agent)) == (20, 1, ["cushion"])
    assert not list(world.terrain.find(["water"], bot.position, 16))


def test_it_pours_nothing_for_a_short_drop_or_a_dive(world):
    world.fill((8, 61, -1), (10, 63, 1), "water")
    bot, agent = enter(world, at=(0, 68, 0), water_bucket=1)
    world.run(agent, seconds=2)
    bot.position = (9, 90, 0)
    world.run(agent, seconds=3)
    assert "cushion" not in fired(agent)


@pytest.mark.parametrize(("difficulty", "answer"), [("normal", "fight"), ("hard", "flee")])
def test_it_gives_up_a_fight_sooner_on_hard(difficulty, answer):
    world = dark(World.flat(difficulty=difficulty))
    bot, agent = enter(world, iron_sword=1)
    bot.health, bot.food = 9, 15
    world.summon("zombie", at=(6, 64, 0))
    world.run(agent, ticks=5)
    assert fired(agent) == [answer]


def test_it_runs_from_a_warden_however_it_is_armed(world):
    _, agent = enter(world, netherite_sword=1)
    world.summon("warden", at=(7, 64, 0)).health = 1
    world.run(agent, ticks=5)
    assert fired(agent) == ["flee"]


def test_it_pays_no_heed_to_a_slime_too_small_to_hurt(world):
    bot, agent = enter(world)
    world.summon("slime", at=(3, 64, 0)).resize(1)
    world.run(agent, seconds=4)
    assert (fired(agent), bot.health) == ([], 20)


def test_in_a_desert_it_makes_a_lid_of_sand_and_digs_for_no_dirt(world):
    world.fill((-70, 44, -70), (70, 59, 70), "sandstone")
    world.fill((-70, 60, -70), (70, 63, 70), "sand")
    world.set_block((0, 45, 0), "dirt")
    world.time = "night"
    bot, agent = enter(world)
    assert world.run(agent, seconds=30, until=lambda: enclosed(world.terrain, feet_cell(bot.position)))
    assert bot.position[1] >= 60


def test_too_hungry_to_sprint_it_still_lets_a_creepers_fuse_go_out_before_turning_back(world):
    bot, agent = enter(world, stone_sword=1)
    bot.health, bot.food = 13, 6
    for mob, at in ("creeper", (5, 64, 0)), ("husk", (7, 64, 2)), ("husk", (8, 64, -2)):
        world.summon(mob, at=at)
    world.run(agent, seconds=35)
    assert (fired(agent).count("dodge creeper") < 15, bot.deaths) == (True, 0)
