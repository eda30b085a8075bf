"""Portals, obsidian and work in another dimension."""

import math

import pytest

from sapwood import Agent
from sapwood.behaviours.actions.shelter import gaps
from sapwood.bridge.commands import Move
from sapwood.debug import Recorder, replay
from sapwood.game.geometry import feet_cell
from sapwood.game.portals import doorway_at
from sapwood.sim import World
from tests.sim.test_portals import frame, portal

ARMOUR = dict.fromkeys(("golden_helmet", "iron_chestplate", "iron_leggings", "iron_boots"), 1)
GEAR = {**ARMOUR, "iron_sword": 1, "diamond_pickaxe": 1, "shield": 1, "cooked_beef": 30, "cobblestone": 64}


def cast(inventory=None, difficulty="normal", **options):
    world = World.flat(difficulty=difficulty)
    bot, alex = world.join("Bot", inventory=inventory), world.join("Alex", (-3, 64, 0), creative=True)
    return world, bot, alex, Agent(bot, owners=["Alex"], **options)


def carry_out(world, agent, order, seconds=60):
    task = agent.submit(order)
    assert world.run(agent, seconds=seconds, until=lambda: not task.open)
    assert task.state.name == "DONE", world.chat


def pool(world, depth):
    world.fill((6, 64 - depth, -2), (10, 63, 2), "lava")


@pytest.mark.parametrize("depth", [1, 3])
def test_it_gets_obsidian_from_a_pool_of_lava_unharmed_and_keeps_its_water(depth):
    world, bot, _, agent = cast({"diamond_pickaxe": 1, "water_bucket": 1})
    pool(world, depth)
    carry_out(world, agent, "get 3 obsidian")
    assert (bot.inventory["obsidian"], bot.inventory["water_bucket"], bot.health) == (3, 1, 20)
    assert not any(world.terrain.find(["water"], (8, 64, 0), 16))


def test_it_takes_no_obsidian_from_a_frame():
    world, _, _, agent = cast({"diamond_pickaxe": 1, "water_bucket": 1})
    doorway = frame(world, (-2, 64, 3))
    pool(world, 1)
    carry_out(world, agent, "get 1 obsidian")
    assert doorway_at(world.terrain, doorway.corner)


def test_it_builds_and_lights_a_portal_goes_through_and_comes_back():
    world, bot, _, agent = cast({"obsidian": 10, "flint_and_steel": 1, "dirt": 4})
    carry_out(world, agent, "go to the nether")
    world.run(agent, seconds=10)
    assert (bot.dimension, world.nether.block(bot.position)) == ("the_nether", "air")

    carry_out(world, agent, "go to the overworld")
    assert (bot.dimension, bot.inventory["obsidian"]) == ("overworld", 0)


def test_it_lights_a_frame_that_someone_has_built():
    world, _, _, agent = cast({"flint_and_steel": 1})
    frame(world, (10, 64, 3), "z", 3, 4)
    carry_out(world, agent, "light the portal")
    assert world.block((10, 67, 5)) == "nether_portal"


def test_it_lights_its_way_home_again_after_the_portal_is_put_out():
    world, bot, _, agent = cast({"flint_and_steel": 1})
    portal(world, (4, 64, 0))
    carry_out(world, agent, "go to the nether")
    cells = list(world.nether.terrain.find(["nether_portal"], bot.position))
    carry_out(world, agent, "goto 30 64 0")
    world.nether.fill(min(cells), max(cells), "air")
    carry_out(world, agent, "go to the overworld")


def test_it_follows_its_owner_through_a_portal_and_back():
    world, bot, alex, agent = cast()
    portal(world, (8, 64, 0), "z")
    alex.say("follow me")
    alex.start(Move(tuple((x, 64, 0) for x in range(-2, 9))))
    assert world.run(agent, seconds=5, until=lambda: alex.dimension == "the_nether")
    door = tuple(map(math.floor, alex.position))
    alex.walk_to((door[0], 64, door[2] + 12))
    assert world.run(agent, seconds=20, until=lambda: bot.level is alex.level and bot.distance(alex) < 4)

    alex.position = door[0], 64, door[2] + 1
    world.run(agent, seconds=2)
    alex.start(Move((door,)))
    assert world.run(agent, seconds=2, until=lambda: alex.dimension == "overworld")
    alex.walk_to((-8, 64, 0))
    assert world.run(agent, seconds=20, until=lambda: bot.level is alex.level and bot.distance(alex) < 4)


def test_it_fetches_quartz_from_the_nether_and_brings_it_to_its_owner():
    world, _, alex, agent = cast({"diamond_pickaxe": 1, "dirt": 32}, "peaceful")
    portal(world, (4, 64, 0))
    world.nether.fill((20, 63, 0), (21, 63, 1), "nether_quartz_ore")
    carry_out(world, agent, "get 3 quartz then give me 3 quartz")
    assert alex.inventory["quartz"] == 3


def test_a_trip_through_a_portal_and_back_replays_as_it_was_recorded(tmp_path):
    world, _, _, agent = cast({"diamond_pickaxe": 1, "dirt": 32}, "peaceful")
    portal(world, (4, 64, 0))
    world.nether.fill((8, 63, 0), (9, 63, 0), "nether_quartz_ore")
    Recorder(agent, tmp_path / "trip.rec")
    with agent:
        carry_out(world, agent, "get 1 quartz then go to the overworld")
    assert replay(tmp_path / "trip.rec") is None


def test_a_portal_and_a_place_in_another_dimension_are_known_after_a_restart(tmp_path):
    world, bot, _, agent = cast(memory=tmp_path / "bot.db")
    portal(world, (4, 64, 0))
    carry_out(world, agent, "remember this as home then go to the nether")
    world.run(agent, seconds=2)
    agent.close()

    bot = world.nether.join("Bot", (120, 64, 0)) if bot.gone else bot
    bot.position = 120, 64, 0
    with Agent(bot, owners=["Alex"], memory=tmp_path / "bot.db") as agent:
        carry_out(world, agent, "go home")
        assert (bot.dimension, bot.position) == ("overworld", pytest.approx((0.5, 64, 0.5), abs=0.3))


def test_it_goes_back_through_the_portal_for_what_it_dropped_beside_it():
    world, bot, _, agent = cast({"diamond": 3, "iron_sword": 1})
    portal(world, (4, 64, 0))
    carry_out(world, agent, "go to the nether then goto 20 64 0")
    bot.health = 0
    assert world.run(agent, seconds=40, until=lambda: bot.deaths and bot.inventory["diamond"] == 3)


def test_it_barters_gold_for_what_only_piglins_have():
    world = World.flat().nether
    bot = world.join("Bot", inventory={**GEAR, "gold_ingot": 40})
    bot.equip("golden_helmet")
    piglin = world.summon("piglin", (6, 64, 0))
    carry_out(world, Agent(bot), "get 1 crying obsidian", 300)
    assert bot.inventory["gold_ingot"] < 40
    assert piglin.health == 16


def test_in_the_nether_it_wears_gold_rather_than_better_armour():
    world = World.flat()
    bot = world.join("Bot", inventory={"diamond_boots": 1, "golden_boots": 1})
    agent = Agent(bot)
    world.run(agent, seconds=1)
    assert bot.sense().inventory.equipment.feet.item == "diamond_boots"
    bot.enter("the_nether")
    world.run(agent, seconds=32)
    assert bot.sense().inventory.equipment.feet.item == "golden_boots"


def in_the_nether(inventory=GEAR):
    world = World.flat().nether
    bot = world.join("Bot", inventory=inventory)
    agent = Agent(bot)
    world.run(agent, ticks=20)
    return world, bot, agent


def test_it_fetches_a_rod_from_a_spawner():
    world, bot, agent = in_the_nether()
    world.fill((20, 63, -4), (28, 63, 4), "nether_bricks")
    world.spawner("blaze", at=(24, 64, 0))
    carry_out(world, agent, "get 1 blaze rod", 120)
    assert bot.deaths == 0


def test_hurt_under_fire_it_shuts_itself_in_and_heals():
    world, bot, agent = in_the_nether()
    world.summon("blaze", (10, 64, 0))
    bot.health, bot.food = 8, 14
    assert world.run(agent, seconds=4, until=lambda: not gaps(world.terrain, feet_cell(bot.position)))
    assert world.run(agent, seconds=30, until=lambda: bot.health >= 19)


def test_knocked_off_a_bridge_it_does_not_fall():
    world, bot, agent = in_the_nether()
    world.fill((-8, 40, -8), (8, 63, 8), "air")
    world.fill((-8, 63, 0), (8, 63, 0), "netherrack")
    bot.hurt(1, "mob_attack", world.summon("cow", (40, 64, 0)), (0.5, 64, -2.0))
    world.run(agent, seconds=3)
    assert bot.y > 60


def test_thrown_unhurt_from_the_top_of_a_pillar_it_does_not_fall():
    world, bot, agent = in_the_nether()
    world.fill((0, 64, 0), (0, 83, 0), "netherrack")
    bot.position = 0, 84, 0
    world.run(agent, ticks=5)
    bot.launch(0.25, 0.6, -0.11)
    world.run(agent, seconds=3)
    assert bot.y > 80


def test_struck_on_a_ledge_it_gets_back_to_its_sword_and_shield():
    world, bot, agent = in_the_nether()
    world.fill((-14, 40, -8), (30, 63, -1), "air")
    enderman = world.summon("enderman", (-1, 64, 1.6))
    enderman.anger(bot)
    assert world.run(agent, seconds=8, until=lambda: enderman.health < 25)
    assert (bot.deaths, bot.y > 60) == (0, True)


def test_it_fights_a_blaze_that_appears_inside_its_walls():
    world, bot, agent = in_the_nether()
    world.summon("blaze", (10, 64, 0))
    bot.health, bot.food = 8, 14
    world.run(agent, seconds=5)
    intruder = world.summon("blaze", bot.position)
    assert world.run(agent, seconds=5, until=lambda: intruder.health <= 0)


def lake_of_lava(world):
    """East of x=2, under a bank that is too high to climb."""
    world.fill((2, 57, -14), (20, 63, 14), "air")
    world.fill((2, 57, -14), (20, 60, 14), "lava")


def test_with_lava_behind_it_it_strikes_hoglins_only_between_their_charges():
    world, bot, agent = in_the_nether()
    lake_of_lava(world)
    hoglins = [world.summon("hoglin", at) for at in ((-6, 64, -3), (-9, 64, 2))]
    assert world.run(agent, seconds=30, until=lambda: bot.health < 20 or all(each.gone for each in hoglins))
    assert bot.health == 20


def test_in_lava_under_a_high_bank_it_lays_stones_to_climb_on():
    armour = dict.fromkeys(("diamond_chestplate", "diamond_leggings", "diamond_boots"), 1)
    world, bot, agent = in_the_nether({"golden_helmet": 1, "cobblestone": 16, "cooked_beef": 8, **armour})
    lake_of_lava(world)
    bot.position = 4, 64, 0
    world.run(agent, seconds=22)
    assert (bot.deaths, bot.fire_ticks) == (0, 0)


def test_its_sword_does_not_sweep_a_calm_zombified_piglin():
    world, _, agent = in_the_nether()
    foe, bystander = world.summon("wither_skeleton", (2, 64, 0)), world.summon("zombified_piglin", (2, 64, 1))
    assert world.run(agent, seconds=15, until=lambda: foe.gone)
    assert bystander.health == 20


def test_a_long_search_does_not_make_it_forget_its_portal():
    sites = in_the_nether()[2].context.land.sites
    sites.note("portal", (0, 64, 0))
    for x in range(600):
        sites.note("basalt", (40 * x, 64, 0))
    assert sites.all("portal") == [(0, 64, 0)]
    assert sites.all("basalt")[-1] == (40 * 599, 64, 0)


def test_it_digs_through_a_fortress_but_not_through_a_house_of_the_same_bricks():
    world, _, agent = in_the_nether()
    world.fill((2, 50, 2), (12, 64, 6), "nether_bricks")
    assert agent.context.claims.may_break((5, 64, 4))
    world.set_block((4, 65, 4), "red_bed")
    world.run(agent, seconds=3)
    assert not agent.context.claims.may_break((5, 64, 4))


def test_it_digs_room_for_a_portal_where_there_is_none():
    world, bot, agent = in_the_nether({**GEAR, "obsidian": 10, "flint_and_steel": 1})
    world.fill((0, 30, 0), (0, 31, 0), "air")
    bot.position = 0, 30, 0
    carry_out(world, agent, "make a portal")


@pytest.mark.parametrize(("x", "follows"), [(4, True), (1, False)])
def test_one_who_drops_off_the_list_of_players_is_followed_only_from_inside_a_portal(x, follows):
    world = World.flat()
    portal(world, (4, 64, 0), "z")
    bot, alex = world.join("Bot"), world.join("Alex", (x, 64, 1))
    agent = Agent(bot, owners=["Alex"])
    alex.say("follow me")
    world.run(agent, seconds=3)
    alex.close()
    assert world.run(agent, seconds=10, until=lambda: bot.dimension == "the_nether") == follows


def test_stranded_in_the_nether_it_says_so_and_does_not_go_home_for_the_way_home():
    world = World.flat()
    kit = {"flint_and_steel": 1, "diamond_pickaxe": 1, "water_bucket": 1, "dirt": 20}
    agent = Agent(world.nether.join("Bot", inventory=kit), owners=["Alex"])
    task = agent.submit("go to the overworld")
    assert world.run(agent, seconds=20, until=lambda: not task.open)
    assert task.state == "blocked" and "cannot get" in task.reason
